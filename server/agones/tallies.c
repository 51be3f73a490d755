// Tells Agones where the sessions are and who is playing, in the lists and the counter that the
// Fleet declares.
#include "agones/parts.h"

#include <stdlib.h>

static int64_t least(int64_t first, int64_t second) {
    return first < second ? first : second;
}

// Returns how many values are left. One that the server has had goes when the server no longer has
// it; one that an allocation added is given time to come true.
static int64_t remove_stale_values(rp_agones *agones, const char *name, const rp_value *list,
                                   rp_notebook *notebook) {
    int64_t count = 0;
    uint32_t changes = 0;
    RP_EACH_VALUE (value, rp_value_member(list, "values")) {
        const char *text = value->text != NULL ? value->text : "";
        const rp_notebook_entry *known = rp_notebook_find(notebook, text);
        bool is_true = known != NULL && known->was_sighted;
        rp_notebook_entry *entry = rp_notebook_sight(notebook, text, agones->now);
        bool is_stale =
            !is_true && (entry->is_marked || rp_agones_has_waited(agones, entry->since));
        bool is_removed = is_stale && changes++ < RP_MOST_CHANGES_A_ROUND &&
                          rp_sidecar_remove_value(&agones->sidecar, name, text);
        entry->was_sighted = !is_removed;
        count += !is_removed;
    }
    return count;
}

static void mirror(rp_agones *agones, const char *name, const rp_texts *truths,
                   rp_notebook *notebook) {
    const rp_value *list =
        rp_agones_declares(agones, "lists", name) ? rp_sidecar_list(&agones->sidecar, name) : NULL;
    if (list == NULL) {
        return;
    }
    for (uint32_t index = 0; index < truths->count; index++) {
        rp_notebook_sight(notebook, truths->items[index], agones->now)->is_marked = true;
    }
    // The notebook has each of them once, though an account may be in two sessions.
    rp_texts missing = {0};
    for (uint32_t index = 0; index < notebook->count; index++) {
        const rp_notebook_entry *entry = &notebook->items[index];
        if (entry->was_sighted && !rp_sidecar_list_has(list, entry->text)) {
            *RP_LIST_PUSH(missing) = entry->text;
        }
    }
    int64_t count = remove_stale_values(agones, name, list, notebook);
    int64_t room = least(rp_sidecar_number(list, "capacity") - count, RP_MOST_CHANGES_A_ROUND);
    for (int64_t index = 0; index < missing.count && index < room; index++) {
        rp_sidecar_add_value(&agones->sidecar, name, missing.items[index]);
    }
    free(missing.items);
    rp_notebook_sweep(notebook);
}

void rp_agones_report_addresses(rp_agones *agones) {
    rp_texts addresses = {0};
    for (uint32_t index = 0; index < agones->inventory.sessions.count; index++) {
        const rp_counted_session *session = &agones->inventory.sessions.items[index];
        rp_public_address address = rp_host_address(agones->host, session->worker);
        *RP_LIST_PUSH(addresses) = rp_arena_format(&agones->sidecar.arena, "%s %s:%u",
                                                   session->name, address.host, address.port);
    }
    mirror(agones, "addresses", &addresses, &agones->addresses);
    free(addresses.items);
}

// Whatever others have added to the counter is a promise of players. Those who then come make it
// good, and are not counted twice.
static void follow_promises(rp_agones *agones, int64_t count) {
    rp_head_count *heads = &agones->head_count;
    int64_t newcomers = agones->inventory.player_count - heads->player_count;
    if (count > heads->count) {
        heads->promised_at = agones->now;
    }
    heads->promised += count - heads->count - (newcomers > 0 ? newcomers : 0);
    if (heads->promised < 0 || rp_agones_has_waited(agones, heads->promised_at)) {
        heads->promised = 0;
    }
    heads->count = count;
    heads->player_count = agones->inventory.player_count;
}

static void report_head_count(rp_agones *agones) {
    const char *name = "players";
    const rp_value *counter = rp_agones_declares(agones, "counters", name)
                                  ? rp_sidecar_counter(&agones->sidecar, name)
                                  : NULL;
    if (counter == NULL) {
        return;
    }
    rp_head_count *heads = &agones->head_count;
    follow_promises(agones, rp_sidecar_number(counter, "count"));
    int64_t wanted =
        least(heads->player_count + heads->promised, rp_sidecar_number(counter, "capacity"));
    if (wanted != heads->count &&
        rp_sidecar_add_count(&agones->sidecar, name, wanted - heads->count)) {
        heads->count = wanted;
    }
}

void rp_agones_report_players(rp_agones *agones) {
    mirror(agones, "players", &agones->inventory.accounts, &agones->players);
    report_head_count(agones);
}
