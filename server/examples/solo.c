// Plays a game alone, with the server in the same process and no socket: runs forward for a second.
// Usage: solo GAME
#include <riposte/client.h>
#include <riposte/server.h>

#include <stdio.h>

static rp_server *start_server(const char *folder, rp_server_error *error) {
    rp_server_game *game = rp_server_game_load(
        &(rp_server_game_options){.size = sizeof(rp_server_game_options), .folder = folder}, error);
    if (game == NULL) {
        return NULL;
    }
    rp_server *server = rp_server_create(
        &(rp_server_options){.size = sizeof(rp_server_options), .game = game, .max_players = 1},
        error);
    rp_server_game_destroy(game);
    return server;
}

// The caller owns the clock: a real game passes the time of each frame, and holds it to pause.
static void run_frame(rp_server *server, rp_client *client, double now) {
    rp_client_update(client, now);
    rp_server_update(server, now);
    for (rp_event event; rp_client_poll(client, &event);) {
        if (event.kind == RP_EVENT_ACTOR_ENTERED && event.actor.is_new_life) {
            printf("playing as %s\n", rp_client_name(client, event.actor.pawn));
            rp_client_set_input(client, &(rp_input){.forward = 1, .yaw = event.actor.yaw});
        }
    }
}

int main(int count, char **arguments) {
    rp_server_error error;
    rp_server *server = start_server(count > 1 ? arguments[1] : ".", &error);
    if (server == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    rp_link link = {.size = sizeof link};
    rp_server_open_link(server, &link, NULL);
    rp_client_join_link(client, &link);

    int frames_played = 0;
    for (int frame = 0; frames_played < 60 && rp_client_connection(client) != RP_DISCONNECTED;
         frame++) {
        run_frame(server, client, frame / 60.0);
        frames_played += rp_client_body(client) != 0;
    }
    printf("played %d frames\n", frames_played);
    rp_client_destroy(client);
    rp_server_destroy(server);
    return frames_played == 60 ? 0 : 1;
}
