// Packets that no SDK would send, to a session with a mock outlet.
#include "base/hash.h"
#include "link/table.h"
#include "net/inputs.h"
#include "net/letters.h"

#include <stdlib.h>

enum { HONEST, ROGUE, SEATS = 4 };

typedef struct {
    table *loaded;
    rp_session *session;
    rp_wire wire;
    rp_close_reason closed[SEATS];
    size_t bytes[SEATS][RP_LANE_COUNT];
    rp_letter last_letter[SEATS];
} mock;

static void on_send(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                    size_t size) {
    mock *self = context;
    assert_in_range(size, 1, RP_MAX_PACKET_BYTES);
    assert_int_equal(self->closed[connection], 0);
    self->bytes[connection][lane] += size;
    for (size_t read = 0, length; lane == RP_LANE_MESSAGES && read < size; read += length) {
        length = rp_letter_read_first(&self->last_letter[connection], bytes + read, size - read);
        assert_true(length > 0);
    }
}

static void on_close(void *context, uint32_t connection, rp_close_reason reason) {
    ((mock *)context)->closed[connection] = reason;
}

static void send_bytes(mock *self, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                       size_t size) {
    rp_session_receive(self->session, &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                    .connection = connection,
                                                    .lane = lane,
                                                    .bytes = bytes,
                                                    .size = size});
}

static void send_letter(mock *self, uint32_t connection, rp_letter letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    send_bytes(self, connection, RP_LANE_MESSAGES, buffer, rp_letter_write(&letter, buffer));
}

static void send_inputs(mock *self, uint32_t connection, const rp_input_packet *packet) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    send_bytes(self, connection, RP_LANE_STATE, buffer,
               rp_inputs_write(&self->wire, packet, buffer));
}

static void greet(mock *self, uint32_t connection, rp_hello hello) {
    self->closed[connection] = 0;
    rp_session_receive(self->session, &(rp_arrival){.connection = connection});
    send_letter(self, connection, (rp_letter){.kind = RP_LETTER_HELLO, .hello = hello});
}

static const rp_hello good_hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, "ana"};

static void join(mock *self, uint32_t connection) {
    greet(self, connection, good_hello);
    send_letter(self, connection, (rp_letter){.kind = RP_LETTER_READY});
}

static mock *start_mock(table *loaded) {
    mock *self = rp_allocate(1, sizeof *self);
    self->loaded = loaded;
    loaded->bundle = rp_files_pack(&loaded->files);
    self->wire = rp_wire_of(loaded->game, SEATS, 60);
    self->session = rp_session_create(&(rp_session_options){.game = loaded->game,
                                                            .bundle = &loaded->bundle,
                                                            .max_players = SEATS,
                                                            .max_connections = SEATS,
                                                            .outlet = {self, on_send, on_close}});
    loaded->world = rp_session_world(self->session);
    join(self, HONEST);
    return self;
}

static const table_options counting = {
    .define = "'attributes': {'Count': {}},"
              "'effects': {'count': {'modifiers': [{'attribute': 'Count', 'value': 1}]}},"
              "'abilities': {'tap': {'input': 'tap', 'steps': [{'apply': 'count'}]}}"};

static uint32_t now_of(const mock *self) {
    return self->loaded->world->stage.tick;
}

static void tick(mock *self) {
    send_inputs(self, HONEST, &(rp_input_packet){.newest_tick = now_of(self)});
    rp_session_tick(self->session);
}

static void close_mock(mock *self) {
    assert_int_equal(self->closed[HONEST], 0);
    rp_session_destroy(self->session);
    table_close(self->loaded);
    free(self);
}

TEST(another_version_is_told_the_servers) {
    mock *self = start_mock(table_load(&counting));
    greet(self, ROGUE, (rp_hello){RP_PROTOCOL_VERSION, RP_RULES_VERSION + 1, "ana"});
    assert_int_equal(self->closed[ROGUE], RP_CLOSE_WRONG_VERSION);
    assert_int_equal(self->last_letter[ROGUE].kind, RP_LETTER_WRONG_VERSION);
    assert_int_equal(self->last_letter[ROGUE].hello.rules, RP_RULES_VERSION);
    close_mock(self);
}

TEST(a_name_must_be_plain_text) {
    static const char *const names[] = {"",         "a\nb",     "\x1b[2J",      "\xc2\x9b",
                                        "\xc0\xaf", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    mock *self = start_mock(table_load(&counting));
    for (size_t index = 0; index < RP_COUNT_OF(names); index++) {
        rp_hello hello = good_hello;
        memcpy(hello.name, names[index], strlen(names[index]) + 1);
        greet(self, ROGUE, hello);
        assert_int_equal(self->closed[ROGUE], RP_CLOSE_BAD_PACKET);
    }
    greet(self, ROGUE, (rp_hello){RP_PROTOCOL_VERSION, RP_RULES_VERSION, "Zoë \xf0\x9f\x97\xa1"});
    assert_int_equal(self->last_letter[ROGUE].kind, RP_LETTER_WELCOME);
    close_mock(self);
}

TEST(a_letter_out_of_turn_closes_its_sender) {
    mock *self = start_mock(table_load(&counting));
    for (rp_letter_kind kind = 0; kind < RP_LETTER_KIND_COUNT; kind++) {
        join(self, ROGUE);
        send_letter(self, ROGUE, (rp_letter){.kind = kind});
        assert_int_equal(self->closed[ROGUE], kind == RP_LETTER_READINESS || kind == RP_LETTER_VOTE
                                                  ? 0
                                                  : RP_CLOSE_BAD_PACKET);
        tick(self);
    }
    join(self, ROGUE);
    send_letter(self, ROGUE, (rp_letter){.kind = RP_LETTER_VOTE, .vote = {1, RP_VOTE_COUNT}});
    assert_int_equal(self->closed[ROGUE], RP_CLOSE_BAD_PACKET);
    close_mock(self);
}

TEST(a_download_by_the_byte_does_not_hold_a_place) {
    mock *self = start_mock(table_load(&counting));
    greet(self, ROGUE, good_hello);
    while (self->closed[ROGUE] == 0 && now_of(self) < 60 * 60) {
        if (now_of(self) % 60 == 0) {
            send_letter(
                self, ROGUE,
                (rp_letter){.kind = RP_LETTER_WANT_FILES, .wanted_bytes = now_of(self) / 60 + 1});
        }
        tick(self);
    }
    assert_int_equal(self->closed[ROGUE], RP_CLOSE_TOO_SLOW);
    assert_int_equal(now_of(self) / 60, 30);
    close_mock(self);
}

TEST(a_replayed_press_counts_once) {
    mock *self = start_mock(table_load(&counting));
    join(self, ROGUE);
    rp_input_packet packet = {
        .newest_tick = 1, .command_count = 1, .commands = {{.sequence = 1, .tick = 1}}};
    for (int count = 0; count < 200; count++) {
        send_inputs(self, ROGUE, &packet);
        tick(self);
    }
    assert_near(server_attribute(self->loaded, &self->loaded->world->stage.actors[ROGUE], "Count"),
                1, 0);
    close_mock(self);
}

TEST(no_input_outruns_the_pawns_speed) {
    mock *self = start_mock(table_load(&counting));
    join(self, ROGUE);
    const rp_actor *rogue = &self->loaded->world->stage.actors[ROGUE];
    server_place(self->loaded, (rp_actor *)rogue, (rp_vec3){100, 0, 0});
    rp_input_packet packet = {.control_count = RP_MAX_INPUTS_IN_PACKET};
    for (uint32_t index = 0; index < packet.control_count; index++) {
        packet.controls[index] =
            (rp_controls){.steering = {.forward = -128, .right = -128}, .view_lag = UINT16_MAX};
    }
    for (int count = 0; count < 600; count++) {
        static const uint32_t leads[] = {1, 30, 127, 5000, 1U << 31};
        for (size_t index = 0; index < RP_COUNT_OF(leads); index++) {
            packet.newest_tick = now_of(self) + leads[index];
            send_inputs(self, ROGUE, &packet);
        }
        tick(self);
    }
    // Ten seconds at 5 m/s, less what it takes to get up to speed.
    assert_near(rp_vec3_distance(rp_body_of(rogue->state)->motion.position, (rp_vec3){100, 0, 0}),
                49.8, 0.2);
    close_mock(self);
}

static size_t random_packet(mock *self, uint32_t *generator, uint8_t *buffer) {
    rp_input_packet packet = {.newest_tick = now_of(self) + 2,
                              .acknowledged = now_of(self) / 2 - rp_random_below(generator, 40),
                              .control_count = 3,
                              .command_count = 4};
    for (uint32_t index = 0; index < packet.command_count; index++) {
        packet.commands[index] = (rp_command){rp_random_below(generator, 8), now_of(self),
                                              (rp_command_kind)index, 1, rp_random_bits(generator)};
    }
    size_t size = rp_inputs_write(&self->wire, &packet, buffer);
    for (uint32_t flips = rp_random_below(generator, 4); flips > 0; flips--) {
        buffer[rp_random_below(generator, (uint32_t)size)] ^=
            (uint8_t)(1U << rp_random_below(generator, 8));
    }
    return rp_random_below(generator, 20) == 0 ? rp_random_below(generator, 99) : size;
}

TEST(damaged_packets_cost_only_their_sender) {
    mock *self = start_mock(table_load(&(table_options){0}));
    uint32_t generator = 1;
    uint32_t closings = 0;
    join(self, ROGUE);
    for (int count = 0; count < 20000; count++) {
        uint8_t buffer[RP_PACKET_BUFFER_BYTES] = {0};
        size_t size = random_packet(self, &generator, buffer);
        send_bytes(self, ROGUE, count % 50 == 0 ? RP_LANE_MESSAGES : RP_LANE_STATE, buffer, size);
        if (self->closed[ROGUE] != 0) {
            closings++;
            join(self, ROGUE);
        }
        tick(self);
    }
    assert_in_range(closings, 1000, 19000);
    close_mock(self);
}

static void add_noise(table *loaded, uint32_t size) {
    uint8_t *noise = rp_allocate(size, 1);
    uint32_t generator = 0;
    for (uint32_t index = 0; index < size; index++) {
        noise[index] = (uint8_t)rp_random_bits(&generator);
    }
    rp_files_add(&loaded->files, "noise.bin", NULL, noise, size);
    free(noise);
}

TEST(files_go_only_as_asked_and_a_little_each_tick) {
    table *loaded = table_load(&counting);
    add_noise(loaded, 1 << 20);
    mock *self = start_mock(loaded);
    greet(self, ROGUE, good_hello);
    send_letter(self, ROGUE, (rp_letter){.kind = RP_LETTER_WANT_FILES, .wanted_bytes = 100000});
    tick(self);
    assert_int_equal(self->bytes[ROGUE][RP_LANE_FILES], 16 << 10);
    for (int count = 0; count < 100; count++) {
        tick(self);
    }
    assert_int_equal(self->bytes[ROGUE][RP_LANE_FILES], 100000);
    send_letter(self, ROGUE, (rp_letter){.kind = RP_LETTER_WANT_FILES, .wanted_bytes = 2 << 20});
    assert_int_equal(self->closed[ROGUE], RP_CLOSE_BAD_PACKET);
    close_mock(self);
}

TEST(a_large_game_arrives_over_a_bad_link_and_only_once_for_a_context) {
    table *self = table_load(&counting);
    add_noise(self, 1 << 20);
    table_start(self, &counting);
    const guest *first = table_join(self, bad_link(1));
    table_wait(self, 3);
    assert_int_equal(rp_client_connection(first->client), RP_DOWNLOADING);
    assert_near(stats_of(first).download_fraction, 0.5, 0.49);
    table_settle(self);
    const guest *second = table_join(self, bad_link(2));
    table_settle(self);
    assert_true(stats_of(first).bytes_received > 1 << 20);
    assert_true(stats_of(second).bytes_received < 1 << 14);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_version_is_told_the_servers),
        cmocka_unit_test(a_name_must_be_plain_text),
        cmocka_unit_test(a_letter_out_of_turn_closes_its_sender),
        cmocka_unit_test(a_download_by_the_byte_does_not_hold_a_place),
        cmocka_unit_test(a_replayed_press_counts_once),
        cmocka_unit_test(no_input_outruns_the_pawns_speed),
        cmocka_unit_test(damaged_packets_cost_only_their_sender),
        cmocka_unit_test(files_go_only_as_asked_and_a_little_each_tick),
        cmocka_unit_test(a_large_game_arrives_over_a_bad_link_and_only_once_for_a_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
