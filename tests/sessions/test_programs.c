// A real server, with bots and with clients of the test's own on loopback.
#include "programs/lab.h"
#include "riposte/client.h"
#include "udp/tap.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { CLIENTS = 3, PAUSE_MICROSECONDS = 5000, MOST_UPDATES = 6000 };

typedef struct {
    udp_tap relay;
    char relay_address[RP_ADDRESS_BYTES];
    rp_client *clients[CLIENTS];
    uint32_t resumptions[CLIENTS];
    rp_disconnect_reason reasons[CLIENTS];
} party;

static party gather(const test_lab *lab) {
    rp_address server;
    assert_true(rp_address_parse(lab->address, &server));
    party self = {.relay = tap_open(server)};
    rp_address_print(tap_address(&self.relay), self.relay_address, sizeof self.relay_address);
    return self;
}

// As a NAT may: the server sees the client at another port, and what it sends to the old one is
// lost.
static void move_relay(party *self, const test_lab *lab) {
    rp_address server;
    assert_true(rp_address_parse(lab->address, &server));
    int former = self->relay.far_side.socket;
    self->relay.far_side = raw_open_towards(server, RP_ADDRESS_LOOPBACK);
    close(former);
}

static void update(party *self) {
    usleep(PAUSE_MICROSECONDS);
    tap_relay(&self->relay);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    for (int index = 0; index < CLIENTS && self->clients[index] != NULL; index++) {
        rp_client_update(self->clients[index], (double)now.tv_sec + (double)now.tv_nsec / 1e9);
        for (rp_event event; rp_client_poll(self->clients[index], &event);) {
            self->resumptions[index] += event.kind == RP_EVENT_RESUMED;
            if (event.kind == RP_EVENT_DISCONNECTED) {
                self->reasons[index] = event.disconnect.reason;
            }
        }
    }
}

#define AWAIT(self, condition)                       \
    for (int updates = 0; !(condition); updates++) { \
        assert_in_range(updates, 0, MOST_UPDATES);   \
        update(self);                                \
    }

static rp_client *dial(party *self, int index, const char *address) {
    self->clients[index] =
        rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    assert_int_equal(rp_client_connect(self->clients[index], address), RP_OK);
    return self->clients[index];
}

static void disband(party *self) {
    for (int index = 0; index < CLIENTS; index++) {
        rp_client_destroy(self->clients[index]);
    }
    tap_close(&self->relay);
}

static float taps_of(const rp_client *client) {
    rp_attribute_info taps = {0};
    rp_client_attribute(client, rp_client_body(client),
                        rp_client_find(client, RP_KIND_ATTRIBUTE, "Taps"), &taps);
    return taps.current;
}

static void write_game(test_lab *lab, const char *settings) {
    lab_write(lab, "game/game.json", settings);
    lab_write(lab, "game/attributes/all.json", "{`Taps`: {}}");
    lab_write(lab, "game/effects/count.json", "{`modifiers`: [{`attribute`: `Taps`, `value`: 1}]}");
    lab_write(lab, "game/abilities/tap.json",
              "{`input`: `tap`, `net`: `server`, `steps`: [{`apply`: `count`}]}");
    lab_write(lab, "game/pawns/hero.json", "{`abilities`: [`tap`]}");
}

static void tap(rp_client *client) {
    rp_id button = rp_client_find(client, RP_KIND_BUTTON, "tap");
    assert_int_equal(rp_client_press(client, button), RP_OK);
    assert_int_equal(rp_client_release(client, button), RP_OK);
}

// The two join at once, and fill two sessions without naming either. Only the server counts taps.
TEST_IN_LAB(a_client_keeps_its_character_from_a_new_address_during_a_drain) {
    write_game(lab, "{`format`: 1}");
    lab_process *server = lab_serve(lab, WORDS("game", "--sessions", "2", "--max-players", "1"));
    party self = gather(lab);
    rp_client *stayer = dial(&self, 0, lab->address);
    rp_client *mover = dial(&self, 1, self.relay_address);
    AWAIT(&self, rp_client_body(stayer) != 0 && rp_client_body(mover) != 0)
    rp_actor_id body = rp_client_body(mover);
    tap(mover);
    AWAIT(&self, taps_of(mover) == 1)

    kill(server->id, SIGTERM);
    move_relay(&self, lab);
    tap(mover);
    AWAIT(&self, self.resumptions[1] > 0 && taps_of(mover) == 2)
    dial(&self, 2, lab->address);
    AWAIT(&self, self.reasons[2] != 0)
    assert_int_equal(self.reasons[2], RP_DISCONNECT_DRAINING);
    assert_int_equal(rp_client_body(mover), body);
    assert_near(taps_of(mover), 2, 0);
    assert_near(taps_of(stayer), 0, 0);

    rp_client_disconnect(stayer);
    rp_client_disconnect(mover);
    update(&self);
    lab_assert_exit(lab, server, 0);
    disband(&self);
}

TEST_IN_LAB(the_flag_drops_an_idle_player) {
    write_game(lab, "{`format`: 1}");
    lab_serve(lab, WORDS("game", "--idle-seconds", "1"));
    party self = gather(lab);
    dial(&self, 0, lab->address);
    AWAIT(&self, self.reasons[0] != 0)
    assert_int_equal(self.reasons[0], RP_DISCONNECT_IDLE);
    disband(&self);
}

TEST_IN_LAB(bots_get_ready_for_each_match) {
    write_game(lab, "{`format`: 1, `match`: {`min_players`: 2, `needs_ready`: true, `seconds`: 1,"
                    "`intermission_seconds`: 0.1, `warm_up_seconds`: 0.1}}");
    lab_process *server = lab_serve(lab, WORDS("game", "--matches", "2"));
    lab_start_bots(lab, WORDS("--count", "2"));
    lab_assert_exit(lab, server, 0);
    assert_near(lab_query(lab, "SELECT count(*) FROM matches"), 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_client_keeps_its_character_from_a_new_address_during_a_drain),
        LAB_TEST(the_flag_drops_an_idle_player),
        LAB_TEST(bots_get_ready_for_each_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
