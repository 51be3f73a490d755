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

typedef struct {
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
} embedded_server;

rp_result rp_server_version(rp_version_info *version) {
    return rp_tell_version(version, RP_FEATURE_UDP);
}

// Returns the nanoseconds until the next tick.
static uint64_t update(embedded_server *server, double now_seconds) {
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

void rp_server_update(rp_server *handle, double now_seconds) {
    embedded_server *server = rp_handle_find(RP_HANDLE_SERVER, handle);
    if (server != NULL && !server->has_thread && isfinite(now_seconds)) {
        update(server, now_seconds);
    }
}

static void *run_thread(void *context) {
    const uint64_t longest_nap = 2000000;
    embedded_server *server = context;
    while (!atomic_load(&server->is_stopping)) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        uint64_t wait = update(server, (double)now.tv_sec + rp_seconds_of((uint64_t)now.tv_nsec));
        nanosleep(&(struct timespec){.tv_nsec = (long)(wait < longest_nap ? wait : longest_nap)},
                  NULL);
    }
    return NULL;
}

static const rp_embedded_game *game_of(const rp_server_options *options) {
    return rp_handle_find(RP_HANDLE_SERVER_GAME, options->game);
}

static bool fail_for_handle(rp_server_error *error, const char *noun) {
    return rp_embed_fail(error, RP_ERROR_HANDLE, "the %s is NULL, or has been destroyed", noun);
}

static bool check_options(const rp_server_options *options, rp_server_error *error) {
    if (options == NULL || options->size < sizeof *options) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT, "the options are NULL, or lack their size");
    }
    if (game_of(options) == NULL) {
        return fail_for_handle(error, "game");
    }
    if (options->max_players > RP_MAX_PLAYERS || options->max_spectators > RP_MAX_SPECTATORS) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "a session has at most %d players and %d spectators", RP_MAX_PLAYERS,
                             RP_MAX_SPECTATORS);
    }
    char cause[sizeof error->text];
    rp_mode_wish wish = {options->mode, options->difficulty, options->level, options->pawn};
    return rp_mode_wish_check(game_of(options)->rules->game, &wish, cause, sizeof cause) ||
           rp_embed_fail(error, RP_ERROR_ARGUMENT, "%s", cause);
}

static const char *keep(embedded_server *server, const char *name) {
    return name != NULL ? rp_arena_copy(&server->names, name, strlen(name)) : NULL;
}

static void open_session(embedded_server *server, const rp_server_options *options) {
    uint32_t max_players = options->max_players != 0 ? options->max_players : USUAL_PLAYERS;
    uint32_t line_count = max_players + options->max_spectators + SPARE_CONNECTIONS;
    server->edition = rp_edition_hold(game_of(options)->rules);
    rp_switchboard_create(&server->board, line_count, rp_edition_hold(game_of(options)->art));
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

static void destroy_server(embedded_server *server) {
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

rp_server *rp_server_create(const rp_server_options *options, rp_server_error *error) {
    if (!check_options(options, error)) {
        return NULL;
    }
    embedded_server *server = rp_allocate(1, sizeof *server);
    pthread_mutex_init(&server->lock, NULL);
    open_session(server, options);
    server->has_thread =
        options->has_thread && pthread_create(&server->thread, NULL, run_thread, server) == 0;
    bool lacks_thread = options->has_thread && !server->has_thread;
    rp_server *handle = lacks_thread ? NULL : rp_handle_open(RP_HANDLE_SERVER, server);
    if (handle == NULL) {
        destroy_server(server);
        rp_embed_fail(error, RP_ERROR_SYSTEM, "%s",
                      lacks_thread ? "the system gives no thread" : "too many servers exist");
    }
    return handle;
}

void rp_server_destroy(rp_server *handle) {
    embedded_server *server = rp_handle_find(RP_HANDLE_SERVER, handle);
    if (server != NULL) {
        rp_handle_close(handle);
        destroy_server(server);
    }
}

bool rp_server_open_link(rp_server *handle, rp_link *link, rp_server_error *error) {
    embedded_server *server = rp_handle_find(RP_HANDLE_SERVER, handle);
    if (server == NULL) {
        return fail_for_handle(error, "server");
    }
    if (link == NULL || link->size < sizeof *link) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "an argument is NULL, or the link lacks its size");
    }
    pthread_mutex_lock(&server->lock);
    *link = rp_switchboard_open_link(&server->board);
    pthread_mutex_unlock(&server->lock);
    return true;
}

bool rp_server_listen(rp_server *handle, const rp_server_listen_options *options,
                      rp_server_error *error) {
    embedded_server *server = rp_handle_find(RP_HANDLE_SERVER, handle);
    if (server == NULL) {
        return fail_for_handle(error, "server");
    }
    if (options == NULL || options->size < sizeof *options || options->address == NULL) {
        return rp_embed_fail(error, RP_ERROR_ARGUMENT,
                             "an argument is NULL, or the options lack their size or address");
    }
    pthread_mutex_lock(&server->lock);
    bool is_listening = rp_switchboard_listen(&server->board, options, error);
    pthread_mutex_unlock(&server->lock);
    return is_listening;
}

rp_server_status rp_server_describe(rp_server *handle) {
    embedded_server *server = rp_handle_find(RP_HANDLE_SERVER, handle);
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
