// Keeps the host's sessions and the GameServer's list of them in step.
#include "agones/parts.h"
#include "host/room.h"

static const char list_name[] = "sessions";

static void count_again(rp_agones *agones) {
    rp_inventory_take(&agones->inventory, agones->host, &agones->sidecar.arena);
}

// NULL, or why not.
static const char *open_session(rp_agones *agones, const rp_session_terms *terms) {
    rp_opening opening = rp_host_open_session(agones->host, terms);
    if (opening.outcome != RP_OPENING_DONE) {
        return rp_arena_format(&agones->sidecar.arena, "%s", opening.error);
    }
    rp_log_write(rp_host_log(agones->host), RP_LOG_INFO, opening.name, "opened for an allocation");
    return NULL;
}

// A booking that is refused is marked.
static void take_booking(rp_agones *agones, const char *booking) {
    rp_session_terms terms;
    const char *error = rp_booking_read(&agones->sidecar.arena, booking, &terms);
    error = error != NULL ? error : open_session(agones, &terms);
    if (error != NULL) {
        rp_log_write(rp_host_log(agones->host), RP_LOG_ERROR, NULL,
                     "Agones: no session for \"%.200s\": %s", booking, error);
    }
    rp_notebook_sight(&agones->bookings, booking, agones->now)->is_marked = error != NULL;
}

static void take_new_bookings(rp_agones *agones, const rp_value *values) {
    uint32_t known_count = agones->bookings.count;
    RP_EACH_VALUE (value, values) {
        if (value->text != NULL && rp_notebook_find(&agones->bookings, value->text) == NULL) {
            take_booking(agones, value->text);
        }
    }
    if (agones->bookings.count != known_count) {
        count_again(agones);
    }
}

// A booking is remembered for as long as it is listed, so that its session is opened only once.
static void strike_spent_bookings(rp_agones *agones, const rp_value *values) {
    uint32_t changes = 0;
    RP_EACH_VALUE (value, values) {
        if (value->text == NULL) {
            continue;
        }
        const char *name = rp_booking_name(&agones->sidecar.arena, value->text);
        rp_notebook_entry *booking = rp_notebook_sight(&agones->bookings, value->text, agones->now);
        bool is_spent = booking->is_marked || !rp_inventory_has_session(&agones->inventory, name);
        if (is_spent && changes++ < RP_MOST_CHANGES_A_ROUND) {
            rp_sidecar_remove_value(&agones->sidecar, list_name, value->text);
        }
    }
}

static bool is_booked(rp_agones *agones, const rp_value *values, const char *name) {
    size_t length = strlen(name);
    RP_EACH_VALUE (value, values) {
        if (value->text != NULL && strcspn(value->text, " ") == length &&
            strncmp(value->text, name, length) == 0 &&
            !rp_notebook_find(&agones->bookings, value->text)->is_marked) {
            return true;
        }
    }
    return false;
}

// One that was opened through the admin API takes up a place too.
static void list_other_sessions(rp_agones *agones, const rp_value *list) {
    const rp_value *values = rp_value_member(list, "values");
    int64_t room = rp_sidecar_number(list, "capacity") - rp_value_count(values);
    room = room < RP_MOST_CHANGES_A_ROUND ? room : RP_MOST_CHANGES_A_ROUND;
    for (uint32_t index = 0; index < agones->inventory.sessions.count && room > 0; index++) {
        const char *name = agones->inventory.sessions.items[index].name;
        if (!is_booked(agones, values, name) && !rp_sidecar_list_has(list, name)) {
            rp_notebook_sight(&agones->bookings, name, agones->now);
            rp_sidecar_add_value(&agones->sidecar, list_name, name);
            room--;
        }
    }
}

bool rp_agones_follow_bookings(rp_agones *agones) {
    if (!rp_agones_declares(agones, "lists", list_name)) {
        return true;
    }
    const rp_value *list = rp_sidecar_list(&agones->sidecar, list_name);
    if (list == NULL) {
        return false;
    }
    take_new_bookings(agones, rp_value_member(list, "values"));
    strike_spent_bookings(agones, rp_value_member(list, "values"));
    list_other_sessions(agones, list);
    rp_notebook_sweep(&agones->bookings);
    return true;
}

void rp_agones_open_unbooked_sessions(rp_agones *agones) {
    if (rp_agones_declares(agones, "lists", list_name) || agones->inventory.sessions.count > 0) {
        return;
    }
    const char *error = NULL;
    for (uint32_t count = 0; count < agones->options.session_count && error == NULL; count++) {
        error = open_session(agones, &(rp_session_terms){.match_limit = 1});
    }
    if (error != NULL) {
        rp_log_write(rp_host_log(agones->host), RP_LOG_ERROR, NULL,
                     "Agones: no session for an allocation: %s", error);
    }
    count_again(agones);
}

// Somebody may have come since the inventory.
static void end_if_empty(void *context, rp_room *room) {
    if (rp_room_is_empty(room)) {
        rp_log_write(context, RP_LOG_INFO, room->terms.name, "nobody has come, so it ends");
        rp_room_close(room, RP_CLOSE_SESSION_ENDED);
    }
}

void rp_agones_end_unused_sessions(rp_agones *agones) {
    bool has_ended_any = false;
    for (uint32_t index = 0; index < agones->inventory.sessions.count; index++) {
        const rp_counted_session *session = &agones->inventory.sessions.items[index];
        if (!session->is_empty) {
            continue;
        }
        rp_notebook_entry *entry =
            rp_notebook_sight(&agones->empty_sessions, session->name, agones->now);
        if (rp_agones_has_waited(agones, entry->since)) {
            rp_host_visit(agones->host, session->name, end_if_empty, rp_host_log(agones->host));
            entry->was_sighted = false;
            has_ended_any = true;
        }
    }
    rp_notebook_sweep(&agones->empty_sessions);
    if (has_ended_any) {
        count_again(agones);
    }
}
