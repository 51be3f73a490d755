// Real sessions, whose packets are altered on their way to clients that play and draw everything.
// The sanitizers are the judge. HOSTILE_SEED gives other runs, and HOSTILE_ROUNDS more of them.
#include "hostile/forger.h"
#include "hostile/frontend.h"
#include "hostile/mock.h"
#include "reload/editing.h"
#include "riposte/director.h"
#include "soak/soak.h"
#include "src/context.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEATS = 4, SPECTATOR_SEAT = SEATS - 1, ROUND_SECONDS = 10 };

typedef struct theatre theatre;

typedef struct {
    theatre *hall;
    guest player;
    rp_director *director;
    rp_delay_line down;
    rp_credentials credentials;
    bool is_connected; // as the session sees it
    uint32_t odds;     // against a snapshot's being forged
    uint32_t patience; // ticks until it leaves
    uint8_t packet[RP_PACKET_BUFFER_BYTES];
} seat;

struct theatre {
    table *game;
    rp_context *context;
    const rp_game *preloaded;
    rp_art *art;
    forger forger;
    rp_delay_line up;
    seat seats[SEATS];
    double now;
    uint32_t visits;
    uint32_t refusals; // visits that the client ended
    uint32_t drawn_actors;
};

static uint32_t number_of(const seat *place) {
    return (uint32_t)(place - place->hall->seats);
}

static void send_down(seat *place, rp_arrival arrival) {
    const double seconds_on_the_way = 0.06;
    rp_delay_line_put(&place->down, place->hall->now + seconds_on_the_way, &arrival);
}

static void send_up(seat *place, rp_arrival arrival) {
    arrival.connection = number_of(place);
    if (place->is_connected) {
        rp_delay_line_put(&place->hall->up, 0, &arrival);
    }
}

static void server_sends(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    theatre *self = context;
    seat *place = &self->seats[connection];
    if (lane == RP_LANE_MESSAGES) {
        forger_read_letters(&self->forger, bytes, size);
    }
    if (place->is_connected) {
        send_down(
            place,
            (rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size});
    }
}

static void server_closes(void *context, uint32_t connection, rp_close_reason reason) {
    seat *place = &((theatre *)context)->seats[connection];
    place->is_connected = false;
    send_down(place, (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = reason});
}

static void forge(seat *place, rp_arrival *packet) {
    forger *by = &place->hall->forger;
    const rp_inner_client *client = rp_inner_client_of(place->player.client);
    packet->bytes = memcpy(place->packet, packet->bytes, packet->size);
    bool is_snapshot = packet->lane == RP_LANE_STATE && client->connection == RP_PLAYING;
    if (packet->lane != RP_LANE_FILES && one_in(by, 100 * place->odds)) {
        packet->size = forge_bytes(by, place->packet, packet->size);
    } else if (is_snapshot && one_in(by, 30 * place->odds)) {
        packet->lane = RP_LANE_MESSAGES;
        packet->size = forge_letter(by, place->packet);
    } else if (is_snapshot && one_in(by, 300)) {
        *packet = (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_TIMED_OUT};
    } else if (is_snapshot && one_in(by, place->odds)) {
        packet->size = forge_snapshot(by, client->play, place->packet, packet->size);
    }
}

static bool client_receives(void *context, rp_link_message *message) {
    seat *place = context;
    rp_arrival arrival;
    if (!rp_delay_line_take(&place->down, place->hall->now, &arrival)) {
        return false;
    }
    if (arrival.kind == RP_ARRIVAL_PACKET) {
        forge(place, &arrival);
    }
    *message = message_of(&arrival);
    return true;
}

static void client_sends(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    send_up(context,
            (rp_arrival){
                .kind = RP_ARRIVAL_PACKET, .lane = (rp_lane)lane, .bytes = bytes, .size = size});
}

static void hang_up(seat *place, rp_close_reason reason) {
    send_up(place, (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = reason});
    place->is_connected = false;
    for (rp_arrival unread; rp_delay_line_take(&place->down, INFINITY, &unread);) {
    }
}

static void client_closes(void *context) {
    hang_up(context, RP_CLOSE_LEFT);
}

static void dial(seat *place) {
    place->is_connected = true;
    send_up(place, (rp_arrival){.kind = RP_ARRIVAL_OPENED, .credentials = &place->credentials});
    send_down(place, (rp_arrival){.kind = RP_ARRIVAL_OPENED});
}

static bool client_redials(void *context) {
    seat *place = context;
    hang_up(place, RP_CLOSE_TIMED_OUT);
    place->credentials.is_resuming = true;
    dial(place);
    return true;
}

static void join(seat *place) {
    theatre *self = place->hall;
    bool watches = number_of(place) == SPECTATOR_SEAT && one_in(&self->forger, 2);
    place->credentials = (rp_credentials){.role = watches ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER,
                                          .visit = ++self->visits};
    place->odds = 1U << rp_random_below(&self->forger.generator, 4);
    place->patience =
        rp_random_below(&self->forger.generator, 2 * ROUND_SECONDS * self->game->rate);
    dial(place);
    rp_link link = {.size = sizeof link,
                    .context = place,
                    .receive = client_receives,
                    .send = client_sends,
                    .close = client_closes,
                    .redial = client_redials};
    assert_int_equal(rp_client_join_link(place->player.client, &link), RP_OK);
}

static void choose_a_pawn(seat *place) {
    rp_client *client = place->player.client;
    rp_id pawns[RP_MAX_PAWNS];
    uint32_t count = (uint32_t)rp_client_ids(client, RP_KIND_PAWN, pawns, RP_MAX_PAWNS);
    const char *name =
        rp_client_name(client, pawns[rp_random_below(&place->player.generator, count)]);
    rp_client_send(client, rp_client_find(client, RP_KIND_MESSAGE, "choose_hero"), name,
                   strlen(name));
}

static void take_events(seat *place) {
    rp_client *client = place->player.client;
    for (rp_event event; rp_client_poll(client, &event);) {
        frontend_hear(client, &event);
        if (event.kind == RP_EVENT_CONNECTED) {
            rp_director_destroy(place->director);
            place->director = rp_director_create(client, place->hall->art, "art/cameras.json");
            choose_a_pawn(place);
        }
        rp_director_hear(place->director, &event);
        place->hall->refusals += event.kind == RP_EVENT_DISCONNECTED &&
                                 event.disconnect.reason == RP_DISCONNECT_BAD_PACKET;
    }
}

static void run_frame(seat *place) {
    theatre *self = place->hall;
    rp_client *client = place->player.client;
    if (place->patience-- == 0) {
        rp_client_disconnect(client);
    }
    if (rp_client_connection(client) == RP_DISCONNECTED) {
        join(place);
    }
    assert_int_equal(rp_client_update(client, self->now), RP_OK);
    take_events(place);
    for (int presses = 0; presses < 3 && rp_client_body(client) != 0; presses++) {
        play_at_random(&place->player);
    }
    if (one_in(&self->forger, 4)) {
        self->drawn_actors += frontend_draw(client, &place->player.generator);
        rp_director_update(place->director, rp_client_body(client), 0.06F,
                           &(rp_director_view){.field_of_view = 1}, &(rp_director_view){0});
    }
}

static void run_tick(theatre *self) {
    self->now += 1.0 / self->game->rate;
    for (seat *place = self->seats; place < self->seats + SEATS; place++) {
        run_frame(place);
    }
    for (rp_arrival arrival; rp_delay_line_take(&self->up, 0, &arrival);) {
        rp_session_receive(self->game->session, &arrival);
    }
    rp_session_tick(self->game->session);
}

static void add_cameras(rp_art *art) {
    static char text[1 << 16];
    FILE *file = fopen(SOURCE_FOLDER "/server/games/arena/art/cameras.json", "rb");
    assert_non_null(file);
    rp_art_add(art, "art/cameras.json", text, fread(text, 1, sizeof text, file));
    fclose(file);
}

// It is handed back only at the end, so that no client has to fetch or compile it.
static const rp_game *preload(const theatre *self) {
    char error[RP_ERROR_TEXT_BYTES];
    return rp_context_load_game(rp_inner_context_of(self->context), &self->game->bundle, error,
                                sizeof error);
}

static theatre *open_theatre(table *game, const char *level, uint32_t seed) {
    theatre *self = rp_allocate(1, sizeof *self);
    self->game = game;
    self->forger.generator = rp_hash_pair(seed, 0);
    self->context = rp_context_create(NULL);
    self->preloaded = preload(self);
    self->art = rp_art_create(NULL);
    add_cameras(self->art);
    game->session =
        rp_session_create(&(rp_session_options){.game = game->game,
                                                .bundle = &game->bundle,
                                                .level = level,
                                                .max_players = SEATS,
                                                .max_spectators = 1,
                                                .max_connections = SEATS,
                                                .grace_seconds = 1,
                                                .seed = seed,
                                                .outlet = {self, server_sends, server_closes}});
    game->rate = rp_session_tick_rate(game->session);
    for (seat *place = self->seats; place < self->seats + SEATS; place++) {
        place->hall = self;
        place->player.generator = rp_hash_pair(seed, number_of(place) + 1);
        place->player.client = rp_client_create(
            &(rp_client_options){.size = sizeof(rp_client_options), .context = self->context});
    }
    return self;
}

static void close_theatre(theatre *self) {
    for (seat *place = self->seats; place < self->seats + SEATS; place++) {
        rp_director_destroy(place->director);
        rp_client_destroy(place->player.client);
        rp_delay_line_release(&place->down);
    }
    rp_session_destroy(self->game->session);
    rp_context_hand_back(rp_inner_context_of(self->context), self->preloaded);
    rp_context_destroy(self->context);
    rp_art_destroy(self->art);
    rp_delay_line_release(&self->up);
    forger_release(&self->forger);
    free(self);
}

static void play_rounds(table *game, const char *level, bool reloads) {
    uint32_t rounds = soak_setting("HOSTILE_ROUNDS");
    theatre *self = open_theatre(game, level, soak_setting("HOSTILE_SEED"));
    edition *editions[] = {edition_draft(game), edition_draft(game)};
    edition_write(editions[0], "tags/aaa.json", "{'Aaa.First': 'Unused.'}");
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t tick = 0; tick < ROUND_SECONDS * game->rate; tick++) {
            if (reloads && tick == game->rate) {
                edition_order(game, editions[round % 2]);
            }
            run_tick(self);
        }
    }
    print_message("%u forgeries, %u visits, %u refusals, %u actors drawn\n", self->forger.forgeries,
                  self->visits, self->refusals, self->drawn_actors);
    assert_true(self->forger.forgeries > 10 * self->refusals);
    assert_true(self->refusals > 0 && self->drawn_actors > 100);
    close_theatre(self);
    editing_close(game);
}

TEST(a_game_with_every_system) {
    table_options options = {.add_files = soak_lay_over_sample};
    play_rounds(table_open(&options), NULL, true);
}

TEST(a_game_that_is_wrecked) {
    play_rounds(table_open(&(table_options){.folder = SOURCE_FOLDER "/tests/wrecking/game"}), NULL,
                false);
}

TEST(the_sample_game) {
    const char *level = soak_setting("HOSTILE_SEED") % 2 == 0 ? "outpost" : "street";
    play_rounds(table_open(&(table_options){.folder = SOURCE_FOLDER "/server/games/arena"}), level,
                false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_every_system),
        cmocka_unit_test(a_game_that_is_wrecked),
        cmocka_unit_test(the_sample_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
