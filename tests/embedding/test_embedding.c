// The server's library, as a game uses it: through its public header, beside the static SDK.
#include "cli/workspace.h"
#include "riposte/client.h"
#include "riposte/module.h"
#include "riposte/server.h"

#include <stdio.h>
#include <time.h>

enum { FRAME_RATE = 60, MOST_FRAMES = 30000 };

typedef struct {
    rp_server *server;
    rp_client *clients[2];
    int frame;
    char farewell[128]; // the latest that any client was given
} party;

static rp_server_game *load_game(workspace *space) {
    workspace_write(space, "game.json", "{`format`: 1, `modules`: {`hill`: {`version`: 1}}}");
    workspace_write(space, "pawns/hero.json", "{`speed`: 5}");
    workspace_write(space, "art/note.json", "{}");
    workspace_write(space, "modes/king.json",
                    "{`module`: `hill.moving_hill`, `score_limit`: 2,"
                    " `with`: {`places`: [[0, 0, 0], [0, 0, 0]], `radius`: 50}}");
    rp_module_entry *const modules[] = {riposte_module, NULL};
    rp_server_game *game = rp_server_game_load(
        &(rp_server_game_options){sizeof(rp_server_game_options), ".", modules, .sends_art = true},
        NULL);
    assert_non_null(game);
    return game;
}

static party open_party(workspace *space, rp_server_options options) {
    options.size = sizeof options;
    options.game = load_game(space);
    party self = {.server = rp_server_create(&options, NULL)};
    rp_server_game_destroy(options.game);
    assert_non_null(self.server);
    for (int index = 0; index < 2; index++) {
        self.clients[index] =
            rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    }
    return self;
}

static void close_party(const party *self) {
    rp_client_destroy(self->clients[0]);
    rp_server_destroy(self->server);
    rp_client_destroy(self->clients[1]);
}

static void join(const party *self, int index) {
    rp_link link = {.size = sizeof link};
    rp_server_open_link(self->server, &link, NULL);
    assert_int_equal(rp_client_join_link(self->clients[index], &link), RP_OK);
}

static void update_at(party *self, double now) {
    if (++self->frame == MOST_FRAMES) {
        fail_msg("it is still waiting; the last farewell was \"%s\"", self->farewell);
    }
    for (int index = 0; index < 2; index++) {
        rp_client_update(self->clients[index], now);
        for (rp_event event; rp_client_poll(self->clients[index], &event);) {
            if (event.kind == RP_EVENT_DISCONNECTED) {
                snprintf(self->farewell, sizeof self->farewell, "%s", event.disconnect.text);
            }
        }
    }
    rp_server_update(self->server, now);
}

static void run_frames(party *self, int count) {
    while (count-- > 0) {
        update_at(self, (double)self->frame / FRAME_RATE);
    }
}

static void run_in_real_time(party *self) {
    struct timespec now;
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    clock_gettime(CLOCK_MONOTONIC, &now);
    update_at(self, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
}

static rp_vector position_of(const rp_client *client) {
    rp_actor_info body;
    assert_int_equal(rp_client_actor(client, rp_client_body(client), &body), RP_OK);
    return body.position;
}

TEST(a_player_runs_alone_on_the_callers_clock) {
    party self = open_party(*state, (rp_server_options){.max_players = 1});
    rp_client *client = self.clients[0];
    join(&self, 0);
    run_frames(&self, FRAME_RATE);
    rp_client_fetch_art(client);
    rp_client_set_input(client, &(rp_input){.forward = 1});
    run_frames(&self, 2 * FRAME_RATE);
    rp_link_stats before;
    rp_link_stats after;
    rp_client_stats(client, &before);
    float start = position_of(client).z;
    run_frames(&self, 2 * FRAME_RATE);
    rp_client_stats(client, &after);
    assert_near(position_of(client).z - start, 2 * 5, 0.5);
    assert_int_equal(after.corrections, before.corrections);
    rp_art *art = rp_client_art(client);
    assert_non_null(rp_art_file(art, "art/note.json", &(size_t){0}));
    rp_art_destroy(art);

    rp_server_status status = rp_server_describe(self.server);
    assert_near(status.tick, 5 * status.tick_rate, 1);
    assert_int_equal(status.port, 0);
    join(&self, 1);
    run_frames(&self, 10);
    assert_contains(self.farewell, "full");
    rp_client_disconnect(client);
    run_frames(&self, 2);
    assert_int_equal(rp_server_describe(self.server).player_count, 0);
    close_party(&self);
}

TEST(a_module_that_is_linked_in_decides_the_match) {
    party self = open_party(*state, (rp_server_options){.mode = "king"});
    join(&self, 0);
    run_frames(&self, 2 * FRAME_RATE);
    assert_true(rp_server_describe(self.server).is_in_match);
    run_frames(&self, FRAME_RATE);
    assert_false(rp_server_describe(self.server).is_in_match);
    close_party(&self);
}

TEST(a_guest_joins_the_host_of_a_server_on_a_thread) {
    party self = open_party(*state, (rp_server_options){.has_thread = true});
    rp_server_listen_options where = {.size = sizeof where, .address = "127.0.0.1:0"};
    join(&self, 0);
    assert_true(rp_server_listen(self.server, &where, NULL));
    assert_false(rp_server_listen(self.server, &where, NULL));
    char address[RP_ADDRESS_BYTES];
    snprintf(address, sizeof address, "127.0.0.1:%u", rp_server_describe(self.server).port);
    assert_int_equal(rp_client_connect(self.clients[1], address), RP_OK);
    while (rp_client_actors(self.clients[0], NULL, 0) < 2 ||
           rp_client_actors(self.clients[1], NULL, 0) < 2) {
        run_in_real_time(&self);
    }
    rp_server_destroy(self.server);
    self.server = NULL;
    for (int index = 0; index < 2; index++) {
        while (rp_client_connection(self.clients[index]) != RP_DISCONNECTED) {
            run_in_real_time(&self);
        }
        assert_contains(self.farewell, "stopped");
    }
    close_party(&self);
}

TEST(each_failure_says_why) {
    rp_server_error error;
    rp_server_options options = {
        .size = sizeof options, .game = load_game(*state), .mode = "queen"};
    assert_null(rp_server_create(&options, &error));
    assert_contains(error.text, "king");
    rp_server_game_destroy(options.game);
    assert_null(rp_server_create(NULL, &error));
    rp_server_game_options source = {.size = sizeof source, .folder = "."};
    assert_null(rp_server_game_load(&source, &error));
    assert_contains(error.text, "game.json:1:27: the game needs the module \"hill\"");
    source.folder = "nowhere";
    assert_null(rp_server_game_load(&source, &error));
    assert_contains(error.text, "nowhere");

    party self = open_party(*state, (rp_server_options){0});
    assert_false(rp_server_listen(
        self.server,
        &(rp_server_listen_options){sizeof(rp_server_listen_options), "nowhere", false}, &error));
    assert_contains(error.text, "is not A.B.C.D:PORT");
    close_party(&self);
}

TEST(the_library_exports_only_its_header_and_the_example_plays) {
    workspace_run(*state, 0,
                  "nm -D --defined-only " PROGRAM_FOLDER
                  "/../lib/libriposte-server.so | cut -d' ' -f3 > exported; "
                  "grep -o 'rp_server_[a-z_]*(' " SOURCE_FOLDER
                  "/server/include/riposte/server.h | tr -d '(' | sort > declared; "
                  "sort exported | diff - declared");
    assert_contains(
        workspace_run(*state, 0, PROGRAM_FOLDER "/solo " SOURCE_FOLDER "/server/games/starter"),
        "played 60 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_player_runs_alone_on_the_callers_clock),
        WORKSPACE_TEST(a_module_that_is_linked_in_decides_the_match),
        WORKSPACE_TEST(a_guest_joins_the_host_of_a_server_on_a_thread),
        WORKSPACE_TEST(each_failure_says_why),
        WORKSPACE_TEST(the_library_exports_only_its_header_and_the_example_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
