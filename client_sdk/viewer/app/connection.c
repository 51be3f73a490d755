#include "app/connection.h"

#include "scene/clock.h"
#include "scene/say.h"

enum { PAUSE_MS = 3 };

double rp_view_connection_take(rp_view_connection *connection) {
    SDL_LockMutex(connection->lock);
    double now = rp_now_seconds();
    rp_client_update(connection->client, now);
    return now;
}

void rp_view_connection_give(rp_view_connection *connection) {
    SDL_UnlockMutex(connection->lock);
}

static int keep_updating(void *data) {
    rp_view_connection *connection = data;
    while (!SDL_AtomicGet(&connection->is_closing)) {
        rp_view_connection_take(connection);
        rp_view_connection_give(connection);
        SDL_Delay(PAUSE_MS);
    }
    return 0;
}

bool rp_view_connection_join(rp_view_connection *connection, const rp_view_options *options) {
    rp_join_options join = {.size = sizeof join,
                            .token = options->token,
                            .address = connection->resolution.address,
                            .session = options->session,
                            .is_spectator = options->is_spectator};
    return rp_client_join(connection->client, &join) == RP_OK;
}

bool rp_view_connection_open(rp_view_connection *connection, const rp_view_options *options) {
    if (rp_resolve(options->address != NULL ? options->address : options->token,
                   &connection->resolution) != RP_OK) {
        return rp_say_failure("%s", connection->resolution.error);
    }
    rp_client *client = rp_client_create(&(rp_client_options){
        .size = sizeof(rp_client_options), .name = options->name, .keeps_models = true});
    connection->client = client;
    if (options->art == NULL) {
        rp_client_fetch_art(client);
    }
    rp_languages languages = {
        .size = sizeof languages, .voice = options->language, .subtitles = options->subtitles};
    if (rp_client_set_languages(client, &languages) != RP_OK ||
        rp_client_impair(client, &options->impairment) != RP_OK ||
        !rp_view_connection_join(connection, options)) {
        return rp_say_failure("%s", rp_client_error(client));
    }
    connection->lock = SDL_CreateMutex();
    if (connection->lock != NULL) {
        connection->thread = SDL_CreateThread(keep_updating, "connection", connection);
    }
    return connection->thread != NULL ||
           rp_say_failure("cannot start a thread: %s", SDL_GetError());
}

void rp_view_connection_close(rp_view_connection *connection) {
    SDL_AtomicSet(&connection->is_closing, 1);
    SDL_WaitThread(connection->thread, NULL);
    SDL_DestroyMutex(connection->lock);
    rp_client_destroy(connection->client);
}
