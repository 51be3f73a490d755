#include "base/hash.h"
#include "game/mode.h"
#include "host/crash.h"
#include "host/parts.h"

#include <stdlib.h>

// For clients who are being told that the session is full, or take over from another connection.
enum { SPARE_SEATS = 4 };

uint32_t rp_room_seat_count(const rp_session_terms *terms) {
    return terms->max_players + terms->max_spectators + SPARE_SEATS;
}

static const char *keep_text(rp_room *room, const char *text) {
    return text != NULL ? rp_arena_copy(&room->arena, text, strlen(text)) : NULL;
}

rp_room *rp_room_open(rp_worker *worker, const rp_session_terms *terms, uint32_t seed) {
    rp_room *room = rp_allocate(1, sizeof *room);
    *room =
        (rp_room){.worker = worker, .worker_number = worker->number, .terms = *terms, .seed = seed};
    room->terms.name = keep_text(room, terms->name);
    room->terms.mode = keep_text(room, terms->mode);
    room->terms.difficulty = keep_text(room, terms->difficulty);
    room->terms.level = keep_text(room, terms->level);
    room->terms.pawn = keep_text(room, terms->pawn);
    room->connections = RP_ARENA_NEW(&room->arena, uint32_t, rp_room_seat_count(terms));
    for (uint32_t seat = 0; seat < rp_room_seat_count(terms); seat++) {
        room->connections[seat] = RP_NO_CONNECTION;
    }
    *RP_LIST_PUSH(worker->rooms) = room;
    rp_figure_add(&worker->figures.sessions, 1);
    return room;
}

rp_room *rp_room_find(const rp_worker *worker, const char *name) {
    for (uint32_t index = 0; index < worker->rooms.count; index++) {
        if (strcmp(worker->rooms.items[index]->terms.name, name) == 0) {
            return worker->rooms.items[index];
        }
    }
    return NULL;
}

bool rp_room_player(const rp_room *room, uint32_t index, rp_player_summary *summary) {
    return room->session != NULL && rp_session_player(room->session, index, summary);
}

rp_address rp_room_peer(const rp_room *room, uint32_t seat) {
    return rp_worker_peer(room->worker, room->connections[seat]);
}

bool rp_room_has_websocket(const rp_room *room, uint32_t seat) {
    return rp_worker_is_websocket(room->worker, room->connections[seat]);
}

// Some clients are turned away only once the session has heard who they are.
static void count_closing(rp_figures *figures, rp_close_reason reason) {
    bool is_refusal = reason == RP_CLOSE_SERVER_FULL || reason == RP_CLOSE_WRONG_VERSION ||
                      reason == RP_CLOSE_MATCH_IN_PROGRESS || reason == RP_CLOSE_GRACE_OVER;
    if (reason < RP_CLOSE_REASON_END) {
        rp_figure_add(is_refusal ? &figures->refusals[reason] : &figures->departures[reason], 1);
    }
}

static void vacate(rp_room *room, uint32_t seat, rp_close_reason reason) {
    count_closing(&room->worker->figures, reason);
    room->worker->routes[room->connections[seat]].room = NULL;
    room->connections[seat] = RP_NO_CONNECTION;
    room->connection_count--;
    rp_figure_add(&room->worker->figures.connections, -1);
}

static void send_packet(void *context, uint32_t seat, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    rp_room *room = context;
    if (room->connections[seat] != RP_NO_CONNECTION) {
        rp_outlet outlet = rp_worker_outlet(room->worker);
        outlet.send(outlet.context, room->connections[seat], lane, bytes, size);
        room->totals.bytes_sent += size;
        if (lane != RP_LANE_STATE) {
            room->totals.sent
                .bits[lane == RP_LANE_MESSAGES ? RP_FIELD_LETTERS : RP_FIELD_DOWNLOADS] += 8 * size;
        }
    }
}

static void count_snapshots(void *context, const rp_field_totals *ledger) {
    rp_room *room = context;
    for (rp_field_kind kind = RP_FIRST_SNAPSHOT_FIELD; kind < RP_FIELD_KIND_COUNT; kind++) {
        room->totals.sent.bits[kind] += ledger->bits[kind];
        room->worker->snapshots_sent.bits[kind] += ledger->bits[kind];
    }
}

static void close_seat(void *context, uint32_t seat, rp_close_reason reason) {
    rp_room *room = context;
    if (room->connections[seat] != RP_NO_CONNECTION) {
        rp_outlet outlet = rp_worker_outlet(room->worker);
        outlet.close(outlet.context, room->connections[seat], reason);
        vacate(room, seat, reason);
    }
}

static void write_log_line(void *context, const char *line) {
    const rp_room *room = context;
    rp_log_write(room->worker->host->log, RP_LOG_INFO, room->terms.name, "%s", line);
}

// Of the least loaded, the first in an order that keeps few sessions far apart.
static uint32_t choose_phase(const rp_worker *worker) {
    const uint32_t stride = 11;
    uint32_t best = 0;
    for (uint32_t turn = 1; turn < RP_TICK_PHASES; turn++) {
        uint32_t phase = turn * stride % RP_TICK_PHASES;
        best = worker->phase_loads[phase] < worker->phase_loads[best] ? phase : best;
    }
    return best;
}

// Workers are offset within a phase too, in case they share a core.
static void schedule_ticks(rp_room *room) {
    rp_worker *worker = room->worker;
    uint64_t worker_count = worker->host->options.worker_count;
    uint32_t rate = rp_session_tick_rate(room->session);
    room->phase = choose_phase(worker);
    worker->phase_loads[room->phase]++;
    uint64_t offset = (room->phase * worker_count + worker->number) * RP_NANOSECONDS_IN_SECOND /
                      (RP_TICK_PHASES * worker_count * rate);
    room->schedule = (rp_schedule){.start = worker->host->started_at + offset, .tick_rate = rate};
    rp_schedule_begin(&room->schedule, uv_hrtime());
    room->due_at = rp_schedule_deadline(&room->schedule);
}

// A reload may have taken them away since the room was opened.
static void warn_of_missing(const rp_room *room, const rp_names *names, const char *name,
                            const char *noun) {
    if (name != NULL && rp_names_find(names, name) == RP_NO_NAME) {
        rp_log_write(room->worker->host->log, RP_LOG_WARNING, room->terms.name,
                     "the game no longer has the %s \"%s\", so its usual one is played", noun,
                     name);
    }
}

static void incubate(rp_room *room) {
    rp_worker *worker = room->worker;
    room->edition = rp_host_edition(worker->host);
    warn_of_missing(room, &room->edition->game->level_names, room->terms.level, "level");
    warn_of_missing(room, &room->edition->game->pawn_names, room->terms.pawn, "pawn");
    const rp_modes *modes = room->edition->game->modes;
    warn_of_missing(room, modes != NULL ? &modes->names : &(rp_names){0}, room->terms.mode, "mode");
    room->options = (rp_session_options){
        .game = room->edition->game,
        .bundle = &room->edition->bundle,
        .mode = room->terms.mode,
        .difficulty = room->terms.difficulty,
        .level = room->terms.level,
        .pawn = room->terms.pawn,
        .tick_rate = worker->host->options.tick_rate,
        .max_players = room->terms.max_players,
        .max_spectators = room->terms.max_spectators,
        .idle_seconds = worker->host->options.idle_seconds,
        .grace_seconds = worker->host->options.grace_seconds,
        .max_connections = rp_room_seat_count(&room->terms),
        .seed = room->seed,
        .outlet = {.context = room, .send = send_packet, .close = close_seat},
        .context = room,
        .log = write_log_line,
        .snapshots_sent = count_snapshots,
        .match_ended = rp_room_keep_result,
        .profile_wanted = rp_room_fetch_profile,
        .loadout_chosen = rp_room_keep_loadout,
    };
    room->seed = (uint32_t)rp_scramble(room->seed + 1ULL);
    rp_room_begin_recording(room, &room->options);
    room->incubator = rp_incubator_start(&room->options, room->terms.name, worker->loop);
    worker->incubating_count++;
}

static void begin_session(rp_room *room, rp_session *session) {
    rp_worker *worker = room->worker;
    room->session = session;
    rp_recorder_watch(room->recorder, session);
    schedule_ticks(room);
    *RP_LIST_PUSH(worker->active) = room;
    rp_figure_add(&worker->figures.active_sessions, 1);
}

// Returns the new count.
static uint32_t remove_room(rp_room **rooms, uint32_t count, const rp_room *room) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        rooms[kept] = rooms[index];
        kept += rooms[index] != room;
    }
    return kept;
}

static void end_session(rp_room *room) {
    rp_worker *worker = room->worker;
    rp_recorder_end(room->recorder);
    room->recorder = NULL;
    rp_session_destroy(room->session);
    rp_edition_let_go(room->edition);
    rp_room_drop_editions(room);
    room->session = NULL;
    room->edition = NULL;
    worker->phase_loads[room->phase]--;
    worker->active.count = remove_room(worker->active.items, worker->active.count, room);
    rp_figure_add(&worker->figures.active_sessions, -1);
    worker->host->has_freed_much = true;
}

static void note_for_crash(const rp_room *room) {
    rp_crash_note(room->terms.name, rp_session_world(room->session)->stage.tick + 1);
}

static void deliver(rp_room *room, const rp_arrival *arrival) {
    note_for_crash(room);
    rp_recorder_arrival(room->recorder, arrival);
    rp_session_receive(room->session, arrival);
    rp_crash_note(NULL, 0);
}

void rp_room_hatch(rp_room *room) {
    rp_incubator *incubator = room->incubator;
    room->incubator = NULL;
    room->worker->incubating_count--;
    begin_session(room, rp_incubator_take_session(incubator));
    uint32_t count;
    const rp_arrival *arrivals = rp_incubator_arrivals(incubator, &count);
    for (uint32_t index = 0; index < count; index++) {
        deliver(room, &arrivals[index]);
    }
    rp_incubator_destroy(incubator);
}

void rp_room_receive(rp_room *room, uint32_t seat, const rp_arrival *arrival) {
    rp_arrival own = *arrival;
    own.connection = seat;
    if (arrival->kind == RP_ARRIVAL_CLOSED) {
        vacate(room, seat, arrival->reason);
    } else if (arrival->kind == RP_ARRIVAL_PACKET) {
        room->totals.bytes_received += arrival->size;
    }
    if (room->incubator != NULL) {
        rp_incubator_keep(room->incubator, &own);
    } else {
        deliver(room, &own);
    }
}

bool rp_room_admit(rp_room *room, const rp_arrival *arrival) {
    if (room->connection_count == rp_room_seat_count(&room->terms)) {
        return false;
    }
    if (room->session == NULL && room->incubator == NULL) {
        incubate(room);
    }
    uint32_t seat = 0;
    while (room->connections[seat] != RP_NO_CONNECTION) {
        seat++;
    }
    room->connections[seat] = arrival->connection;
    room->connection_count++;
    room->worker->routes[arrival->connection] = (rp_route){room, seat};
    rp_figure_add(&room->worker->figures.connections, 1);
    rp_room_receive(room, seat, arrival);
    return true;
}

bool rp_room_order(rp_room *room, const rp_order *order) {
    if (room->session == NULL) {
        return false;
    }
    note_for_crash(room);
    bool was_obeyed = rp_session_obey(room->session, order);
    if (was_obeyed) {
        rp_room_record_order(room, order);
    }
    rp_crash_note(NULL, 0);
    return was_obeyed;
}

void rp_room_close(rp_room *room, rp_close_reason reason) {
    rp_worker *worker = room->worker;
    if (room->incubator != NULL) {
        rp_room_hatch(room);
    }
    if (room->session != NULL) {
        rp_room_order(room, &(rp_order){.kind = RP_ORDER_STOP, .reason = reason});
        end_session(room);
    }
    worker->rooms.count = remove_room(worker->rooms.items, worker->rooms.count, room);
    rp_figure_add(&worker->figures.sessions, -1);
    rp_loop_wake(worker->host->loop); // a drain waits for the last
    rp_arena_release(&room->arena);
    free(room->editions.items);
    free(room->reservations.items);
    free(room);
}

static bool has_played_enough(const rp_room *room) {
    return room->terms.match_limit != 0 && room->totals.finished_matches >= room->terms.match_limit;
}

static void count_tick(rp_room *room, rp_traced_tick tick) {
    rp_worker *worker = room->worker;
    uint64_t nanoseconds = tick.ended_at - tick.began_at;
    room->totals.ticks++;
    room->totals.tick_nanoseconds += nanoseconds;
    rp_histogram_add(&worker->figures.tick_time, nanoseconds);
    if (worker->timekeeper.timeline != NULL) {
        tick.number = rp_session_world(room->session)->stage.tick;
        rp_timeline_add_tick(worker->timekeeper.timeline, tick, room->terms.name);
    }
}

void rp_room_tick(rp_room *room, uint64_t due_at) {
    rp_timekeeper *timekeeper = &room->worker->timekeeper;
    rp_stopwatch stopwatch = rp_timekeeper_stopwatch(timekeeper);
    rp_traced_tick tick = {due_at, .began_at = rp_timekeeper_enter(timekeeper, RP_WORK_INPUTS)};
    note_for_crash(room);
    rp_session_tick_timed(room->session, &stopwatch);
    rp_timekeeper_enter(timekeeper, RP_WORK_REPLAY);
    rp_recorder_tick(room->recorder);
    tick.ended_at = rp_timekeeper_enter(timekeeper, RP_WORK_ERRANDS);
    rp_room_review_editions(room, tick.began_at);
    rp_crash_note(NULL, 0);
    count_tick(room, tick);
    if (has_played_enough(room)) {
        rp_log_write(room->worker->host->log, RP_LOG_INFO, room->terms.name,
                     "the session has played its matches, and ends");
        rp_room_close(room, RP_CLOSE_SESSION_ENDED);
    } else if (room->connection_count == 0 && rp_session_is_empty(room->session)) {
        end_session(room);
    }
}
