// An embedded server: one session, its clock, and perhaps a thread.
#include "embed/game.h"
#include "embed/switchboard.h"
#include "game/mode.h"
#include "host/schedule.h"
#include "net/version.h"
#include "sim/summary.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { USUAL_PLAYERS = 8, SPARE_CONNECTIONS = 16, GRACE_SECONDS = 30 };

struct rp_server {
    pthread_mutex_t lock; // of all but the thread's two fields
    rp_arena names;
    rp_edition *edition;
    rp_switchboard board;
    rp_session *session;

    bool has_begun;
    double first_seconds;
    uint64_t now; // in nanoseconds since then
    rp_schedule schedule;

    bool has_thread;
    pthread_t thread;
    atomic_bool is_stopping;
};

rp_result rp_server_version(rp_version_info *version) {
    return rp_tell_version(version, RP_FEATURE_UDP);
}

// Returns the nanoseconds until the next tick.
static uint64_t update(rp_server *server, double now_seconds) {
    const double longest_seconds = 1e9;
    pthread_mutex_lock(&server->lock);
    if (!server->has_begun) {
        server->has_begun = true;
        server->first_seconds = now_seconds;
    }
    double elapsed = fmin(now_seconds - server->first_seconds, longest_seconds);
    if (elapsed > rp_seconds_of(server->now)) {
        server->now = (uint64_t)(elapsed * RP_NANOSECONDS_IN_SECOND);
    }
    rp_switchboard_receive(&server->board, server->session, rp_seconds_of(server->now));
    while (rp_schedule_deadline(&server->schedule) <= server->now) {
        rp_schedule_take(&server->schedule, server->now);
        rp_session_tick(server->session);
    }
    rp_switchboard_flush(&server->board);
    uint64_t wait = rp_schedule_deadline(&server->schedule) - server->now;
    pthread_mutex_unlock(&server->lock);
    return wait;
}

void rp_server_update(rp_server *server, double now_seconds) {
    if (server != NULL && !server->has_thread && isfinite(now_seconds)) {
        update(server, now_seconds);
    }
}

static void *run_thread(void *context) {
    const uint64_t longest_nap = 2000000;
    rp_server *server = context;
    while (!atomic_load(&server->is_stopping)) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        uint64_t wait = update(server, (double)now.tv_sec + rp_seconds_of((uint64_t)now.tv_nsec));
        nanosleep(&(struct timespec){.tv_nsec = (long)(wait < longest_nap ? wait : longest_nap)},
                  NULL);
    }
    return NULL;
}

static bool check_options(const rp_server_options *options, rp_server_error *error) {
    if (options == NULL || options->size < sizeof *options || options->game == NULL) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "the options are NULL, or lack their size or a game");
    }
    if (options->max_players > RP_MAX_PLAYERS || options->max_spectators > RP_MAX_SPECTATORS) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "a session has at most %d players and %d spectators", RP_MAX_PLAYERS,
                             RP_MAX_SPECTATORS);
    }
    char cause[sizeof error->text];
    rp_mode_wish wish = {options->mode, options->difficulty, options->level, options->pawn};
    return rp_mode_wish_check(options->game->rules->game, &wish, cause, sizeof cause) ||
           rp_embed_fail(error, RP_ERROR_ARGUMENT, "%s", cause);
}

static const char *keep(rp_server *server, const char *name) {
    return name != NULL ? rp_arena_copy(&server->names, name, strlen(name)) : NULL;
}

static void open_session(rp_server *server, const rp_server_options *options) {
    uint32_t max_players = options->max_players != 0 ? options->max_players : USUAL_PLAYERS;
    uint32_t line_count = max_players + options->max_spectators + SPARE_CONNECTIONS;
    server->edition = rp_edition_hold(options->game->rules);
    rp_switchboard_create(&server->board, line_count, rp_edition_hold(options->game->art));
    server->session =
        rp_session_create(&(rp_session_options){.game = server->edition->game,
                                                .bundle = &server->edition->bundle,
                                                .mode = keep(server, options->mode),
                                                .difficulty = keep(server, options->difficulty),
                                                .level = keep(server, options->level),
                                                .pawn = keep(server, options->pawn),
                                                .max_players = max_players,
                                                .max_spectators = options->max_spectators,
                                                .max_connections = 2 * line_count,
                                                .grace_seconds = GRACE_SECONDS,
                                                .seed = options->seed,
                                                .outlet = rp_switchboard_outlet(&server->board),
                                                .context = options->log_context,
                                                .log = options->log});
    server->schedule = (rp_schedule){.tick_rate = rp_session_tick_rate(server->session)};
}

rp_server *rp_server_create(const rp_server_options *options, rp_server_error *error) {
    if (!check_options(options, error)) {
        return NULL;
    }
    rp_server *server = rp_allocate(1, sizeof *server);
    pthread_mutex_init(&server->lock, NULL);
    open_session(server, options);
    server->has_thread =
        options->has_thread && pthread_create(&server->thread, NULL, run_thread, server) == 0;
    if (options->has_thread && !server->has_thread) {
        rp_server_destroy(server);
        rp_embed_fail(error, RP_ERROR_SYSTEM, "the system gives no thread");
        return NULL;
    }
    return server;
}

void rp_server_destroy(rp_server *server) {
    if (server == NULL) {
        return;
    }
    if (server->has_thread) {
        atomic_store(&server->is_stopping, true);
        pthread_join(server->thread, NULL);
    }
    rp_session_destroy(server->session);
    rp_switchboard_release(&server->board);
    rp_edition_let_go(server->edition);
    rp_arena_release(&server->names);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

bool rp_server_open_link(rp_server *server, rp_link *link, rp_server_error *error) {
    if (server == NULL || link == NULL || link->size < sizeof *link) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "an argument is NULL, or the link lacks its size");
    }
    pthread_mutex_lock(&server->lock);
    *link = rp_switchboard_open_link(&server->board);
    pthread_mutex_unlock(&server->lock);
    return true;
}

bool rp_server_listen(rp_server *server, const rp_server_listen_options *options,
                      rp_server_error *error) {
    if (server == NULL || options == NULL || options->size < sizeof *options ||
        options->address == NULL) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "an argument is NULL, or the options lack their size or address");
    }
    pthread_mutex_lock(&server->lock);
    bool is_listening = rp_switchboard_listen(&server->board, options, error);
    pthread_mutex_unlock(&server->lock);
    return is_listening;
}

rp_server_status rp_server_describe(rp_server *server) {
    if (server == NULL) {
        return (rp_server_status){0};
    }
    pthread_mutex_lock(&server->lock);
    const rp_listener *listener = server->board.listener;
    rp_session_summary summary = rp_session_summarize(server->session);
    rp_server_status status = {.tick = summary.tick,
                               .tick_rate = rp_session_tick_rate(server->session),
                               .player_count = summary.player_count,
                               .spectator_count = summary.spectator_count,
                               .match_number = summary.match_number,
                               .port = listener != NULL ? rp_listener_address(listener).port : 0,
                               .is_in_match = rp_session_is_in_match(server->session)};
    pthread_mutex_unlock(&server->lock);
    return status;
}
