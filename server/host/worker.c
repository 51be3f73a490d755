// A thread with one socket and any number of sessions.
#include "host/batching.h"
#include "host/crash.h"
#include "host/parts.h"
#include "host/thread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/prctl.h>

enum {
    // For clients who are being refused, or whose goodbye is under way.
    SPARE_CONNECTIONS = 12,
    OVERRUN_REPORT_SECONDS = 10,
    FAREWELL_STEP_NS = 5000000,
    // With no session to tick, these are how often it wakes while the listener has connections to
    // see off, and while it has none.
    LINGER_STEP_NS = 20000000,
    IDLE_STEP_NS = 1000000000,
    SCREENING_STEP_NS = 4000000,
    STUCK_SECONDS = 3,
};

uint32_t rp_worker_connection_count(const rp_host_options *options) {
    uint32_t sessions = (options->max_sessions + options->worker_count - 1) / options->worker_count;
    return rp_min_u32(sessions * rp_room_seat_count(&options->terms) + SPARE_CONNECTIONS,
                      RP_MAX_LISTENER_CONNECTIONS);
}

bool rp_worker_open(rp_worker *worker, rp_address address, char *error, size_t error_size) {
    uint32_t connection_count = rp_worker_connection_count(&worker->host->options);
    rp_door_policy policy;
    if (!rp_worker_make_policy(worker, &policy, error, error_size)) {
        return false;
    }
    worker->listener = rp_listener_create(address, connection_count, &policy, error, error_size);
    if (worker->listener == NULL) {
        return false;
    }
    worker->routes =
        rp_allocate(rp_worker_connection_limit(&worker->host->options), sizeof *worker->routes);
    worker->first_websocket = connection_count;
    worker->loop = rp_loop_create((rp_loop_options){.socket = rp_listener_socket(worker->listener)},
                                  error, error_size);
    if (worker->loop != NULL) {
        rp_errands_open(&worker->errands, worker, worker->loop);
        rp_figure_set(&worker->figures.awake_at, uv_hrtime());
    }
    return worker->loop != NULL;
}

static void take_arrival(rp_worker *worker, const rp_arrival *arrival) {
    if (arrival->kind != RP_ARRIVAL_PACKET) {
        rp_courier_forget(&worker->courier, arrival->connection);
    }
    if (arrival->kind == RP_ARRIVAL_PACKET && arrival->lane == RP_LANE_ART) {
        rp_courier_hear(&worker->courier, arrival);
    } else if (worker->theatre != NULL) {
        rp_theatre_receive(worker->theatre, arrival);
    } else {
        rp_worker_route(worker, arrival);
    }
}

static void read_socket(rp_worker *worker) {
    double now = (double)uv_hrtime() / RP_NANOSECONDS_IN_SECOND;
    rp_arrival arrival;
    while (rp_listener_poll(worker->listener, now, &arrival)) {
        take_arrival(worker, &arrival);
    }
    while (worker->dock != NULL && rp_dock_poll(worker->dock, now, &arrival)) {
        take_arrival(worker, &arrival);
    }
}

static void flush_socket(rp_worker *worker) {
    rp_listener_flush(worker->listener);
    rp_batching_flush();
    if (worker->dock != NULL && rp_dock_flush(worker->dock)) {
        rp_gateway_wake(worker->host->gateway);
    }
    rp_worker_publish_traffic(worker);
}

static rp_room *next_due(const rp_worker *worker) {
    rp_room *first = NULL;
    for (uint32_t index = 0; index < worker->active.count; index++) {
        rp_room *room = worker->active.items[index];
        first = first == NULL || room->due_at < first->due_at ? room : first;
    }
    return first;
}

static void take_tick(rp_worker *worker, rp_room *room) {
    uint64_t now = rp_timekeeper_enter(&worker->timekeeper, RP_WORK_INPUTS);
    uint64_t due_at = room->due_at;
    rp_figures *figures = &worker->figures;
    rp_histogram_add(&figures->tick_delay, now - due_at);
    rp_overrun overrun = rp_schedule_take(&room->schedule, now);
    rp_figure_add(&figures->late_ticks, overrun.is_late);
    rp_figure_add(&figures->skipped_ticks, (int64_t)overrun.skipped_ticks);
    room->due_at = rp_schedule_deadline(&room->schedule);
    rp_room_tick(room, due_at);
}

// Input is only of use to a tick, so the socket is read here and never wakes a busy worker. A
// session that is behind gets one tick at a time, so that the others are not held up.
static void run_phase(rp_worker *worker, uint64_t due_at) {
    rp_timekeeper_enter(&worker->timekeeper, RP_WORK_RECEIVING);
    read_socket(worker);
    for (rp_room *room; (room = next_due(worker)) != NULL && room->due_at <= due_at;) {
        take_tick(worker, room);
    }
    if (worker->theatre != NULL) {
        rp_timekeeper_enter(&worker->timekeeper, RP_WORK_REPLAY);
        rp_worker_screen(worker);
    }
    rp_timekeeper_enter(&worker->timekeeper, RP_WORK_SENDING);
    rp_worker_deliver_art(worker);
    flush_socket(worker);
}

static void hatch_sessions(rp_worker *worker) {
    for (uint32_t index = 0; worker->incubating_count > 0 && index < worker->rooms.count; index++) {
        rp_room *room = worker->rooms.items[index];
        if (room->incubator != NULL && rp_incubator_is_done(room->incubator)) {
            rp_room_hatch(room);
        }
    }
}

// One that is being made is left until that is done, or the other sessions' ticks would wait too.
static bool outlasts_drain(const rp_room *room) {
    return room->incubator != NULL ||
           (room->session != NULL && rp_session_is_in_match(room->session));
}

static void close_rooms(rp_worker *worker, bool is_draining) {
    for (uint32_t index = worker->rooms.count; index-- > 0;) {
        rp_room *room = worker->rooms.items[index];
        if (!is_draining || !outlasts_drain(room)) {
            rp_room_close(room, RP_CLOSE_SERVER_STOPPED);
        }
    }
}

static void report_overruns(rp_worker *worker, uint64_t now) {
    uint64_t late = rp_figure_get(&worker->figures.late_ticks);
    uint64_t skipped = rp_figure_get(&worker->figures.skipped_ticks);
    if (late + skipped != worker->reported_overruns) {
        worker->reported_overruns = late + skipped;
        worker->next_report_at = now + (uint64_t)OVERRUN_REPORT_SECONDS * RP_NANOSECONDS_IN_SECOND;
        rp_log_write(worker->host->log, RP_LOG_WARNING, NULL,
                     "overruns of worker %u so far: %" PRIu64 " ticks ran late and %" PRIu64
                     " were skipped",
                     worker->number + 1, late, skipped);
    }
}

static void wait_for_work(rp_worker *worker) {
    const rp_room *room = next_due(worker);
    if (room != NULL) {
        rp_loop_sleep(worker->loop, room->due_at);
        return;
    }
    uint64_t busy_step = worker->theatre != NULL ? SCREENING_STEP_NS : LINGER_STEP_NS;
    uint64_t step = rp_worker_has_connections(worker) ? busy_step : IDLE_STEP_NS;
    rp_loop_wait(worker->loop, uv_hrtime() + step, true);
}

static void take_turn(rp_worker *worker) {
    uint64_t now = uv_hrtime();
    const rp_room *room = next_due(worker);
    rp_figure_set(&worker->figures.awake_at, now);
    if (room == NULL || room->due_at <= now) {
        run_phase(worker, room != NULL ? room->due_at : 0);
    }
    rp_timekeeper_enter(&worker->timekeeper, RP_WORK_ERRANDS);
    hatch_sessions(worker);
    rp_errands_run(&worker->errands, false);
    if (rp_host_phase_of(worker->host) == RP_HOST_DRAINING) {
        close_rooms(worker, true);
    }
    rp_worker_take_census(worker, now);
    if (now >= worker->next_report_at) {
        report_overruns(worker, now);
    }
    rp_timekeeper_rest(&worker->timekeeper);
}

static void say_farewell(rp_worker *worker) {
    rp_listener_stop(worker->listener);
    flush_socket(worker);
    uint64_t deadline = uv_hrtime() + RP_NANOSECONDS_IN_SECOND;
    while (!rp_listener_is_empty(worker->listener) && uv_hrtime() < deadline) {
        rp_loop_wait(worker->loop, uv_hrtime() + FAREWELL_STEP_NS, false);
        read_socket(worker);
        rp_batching_flush();
    }
}

static void *work(void *context) {
    rp_worker *worker = context;
    prctl(PR_SET_NAME, "worker");
    prctl(PR_SET_TIMERSLACK, 1UL); // or each tick could start 50 microseconds late
    void *crash_stack = rp_crash_enter_thread();
    rp_batching_begin();
    while (rp_host_phase_of(worker->host) != RP_HOST_STOPPING) {
        wait_for_work(worker);
        take_turn(worker);
    }
    rp_errands_run(&worker->errands, true);
    close_rooms(worker, false);
    report_overruns(worker, 0);
    say_farewell(worker);
    rp_batching_finish();
    rp_crash_leave_thread(crash_stack);
    return NULL;
}

bool rp_worker_start(rp_worker *worker) {
    worker->has_thread = rp_session_thread_start(&worker->thread, work, worker);
    return worker->has_thread;
}

bool rp_worker_is_stuck(const rp_worker *worker) {
    const uint64_t patience = (uint64_t)STUCK_SECONDS * RP_NANOSECONDS_IN_SECOND;
    return rp_figure_get(&worker->figures.awake_at) + patience < uv_hrtime();
}

void rp_worker_join(rp_worker *worker) {
    if (worker->has_thread) {
        pthread_join(worker->thread, NULL);
        worker->has_thread = false;
    }
}

void rp_worker_close(rp_worker *worker) {
    if (worker->loop != NULL) {
        rp_errands_release(&worker->errands);
        rp_loop_destroy(worker->loop);
    }
    rp_theatre_destroy(worker->theatre);
    rp_dock_destroy(worker->dock);
    rp_listener_destroy(worker->listener);
    rp_courier_release(&worker->courier);
    free(worker->routes);
    free(worker->rooms.items);
    free(worker->active.items);
}
