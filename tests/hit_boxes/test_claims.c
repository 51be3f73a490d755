// A mock client that lies about what it saw. Its link takes 6 ticks there and back, and its inputs
// come 2 ticks early. With snapshots every other tick, a lag of 10 ticks would be honest.
#include "hit_boxes/range.h"
#include "net/inputs.h"
#include "net/letters.h"

enum { ROUND_TRIP = 6, EARLY = 2, HONEST = 10, CAP = 36 };

// Of the manual, in ticks: 50 ms and a tick beyond the link, and a swing of 25 ms and a tick.
static const double longest_likely = ROUND_TRIP + 1 + EARLY + 3 + 1;
static const double swing = 1.5 + 1;

typedef struct {
    table *table;
    rp_wire wire;
    rp_actor *shooter;
    rp_actor *runner;
    uint32_t round_trip;
    uint32_t acknowledged;
    rp_controls controls;
} mock;

static void on_send(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                    size_t size) {
    (void)context;
    (void)lane;
    (void)bytes;
    assert_int_equal(connection, 0);
    assert_in_range(size, 1, RP_MAX_PACKET_BYTES);
}

static void on_close(void *context, uint32_t connection, rp_close_reason reason) {
    (void)context;
    fail_msg("connection %u was closed for reason %d", connection, reason);
}

static void receive(const mock *self, rp_lane lane, const uint8_t *bytes, size_t size) {
    rp_session_receive(self->table->session, &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                           .connection = 0,
                                                           .lane = lane,
                                                           .bytes = bytes,
                                                           .size = size});
}

static void send_letter(const mock *self, rp_letter letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    receive(self, RP_LANE_MESSAGES, buffer, rp_letter_write(&letter, buffer));
}

static void open_mock(mock *self) {
    table *range = range_open(2, 60);
    *self =
        (mock){.table = range, .wire = rp_wire_of(range->game, 2, 60), .round_trip = ROUND_TRIP};
    range->session = rp_session_create(
        &(rp_session_options){.game = range->game,
                              .bundle = &range->bundle,
                              .max_players = 1,
                              .max_connections = 2,
                              .script = &(rp_script){.actor_count = 2, .level = RP_NONE},
                              .outlet = {self, on_send, on_close}});
    range->world = rp_session_world(range->session);
    rp_session_receive(range->session, &(rp_arrival){0});
    send_letter(self, (rp_letter){.kind = RP_LETTER_HELLO,
                                  .hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, "rogue"}});
    send_letter(self, (rp_letter){.kind = RP_LETTER_READY});
    self->shooter = range_spawn(range, "ball", (rp_vec3){0});
    self->runner = range_spawn(range, "dummy", (rp_vec3){0, 0, 10});
    assert_true(rp_session_possess(range->session, 1, self->shooter->id));
    for (int tick = 0; tick < 60; tick++) {
        rp_session_tick(range->session);
    }
}

static void close_mock(mock *self) {
    rp_session_destroy(self->table->session);
    table_close(self->table);
}

static void send_input(mock *self, double claimed_ticks) {
    uint32_t now = self->table->world->stage.tick;
    if (self->round_trip != RP_NEVER) {
        self->acknowledged = (now - self->round_trip) / self->wire.interval;
    }
    rp_input_packet packet = {.newest_tick = now + EARLY,
                              .acknowledged = self->acknowledged,
                              .control_count = 1,
                              .controls = {self->controls}};
    packet.controls[0].view_lag = (uint16_t)(claimed_ticks * RP_LAG_STEPS_IN_TICK);
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    receive(self, RP_LANE_STATE, buffer, rp_inputs_write(&self->wire, &packet, buffer));
}

// Returns the lag of that tick's turn, in ticks.
static double run_tick(mock *self) {
    rp_session_tick(self->table->session);
    return (double)range_controls(self->table, self->shooter)->view_lag / RP_LAG_STEPS_IN_TICK;
}

// Returns the greatest lag that was granted.
static double keep_claiming(mock *self, double claimed_ticks, int ticks) {
    double greatest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        send_input(self, claimed_ticks);
        greatest = fmax(greatest, run_tick(self));
    }
    return greatest;
}

TEST(an_honest_claim_stands) {
    mock self;
    open_mock(&self);
    assert_near(keep_claiming(&self, HONEST + 0.375, 120), HONEST + 0.375, 0);
    assert_near(run_tick(&self), HONEST + 0.375, 0);
    close_mock(&self);
}

TEST(an_old_moment_gets_only_what_the_link_makes_likely) {
    mock self;
    open_mock(&self);
    assert_near(keep_claiming(&self, CAP, 600), longest_likely, 0);
    close_mock(&self);
}

TEST(acknowledging_nothing_or_the_future_or_the_past_again_buys_no_lag) {
    mock self;
    open_mock(&self);
    self.round_trip = RP_NEVER;
    assert_true(keep_claiming(&self, CAP, 120) < HONEST);
    self.round_trip = ROUND_TRIP;
    for (int tick = 0; tick < 300; tick++) {
        self.round_trip = tick % 3 == 2 ? 50 : ROUND_TRIP;
        assert_true(keep_claiming(&self, CAP, 1) <= longest_likely + 1);
    }
    self.round_trip = RP_NEVER;
    self.acknowledged = 100000;
    assert_true(keep_claiming(&self, CAP, 300) <= longest_likely + 1);
    close_mock(&self);
}

TEST(the_slowest_link_gets_no_more_than_the_cap) {
    mock self;
    open_mock(&self);
    self.round_trip = 50;
    assert_near(keep_claiming(&self, 54, 120), CAP, 0);
    close_mock(&self);
}

// On a slow link, each of these claims would be likely enough by itself.
TEST(a_claim_that_jumps_about_stays_near_the_usual_and_never_goes_back_in_time) {
    mock self;
    open_mock(&self);
    self.round_trip = 20;
    double last = keep_claiming(&self, 12, 60);
    for (int tick = 0; tick < 600; tick++) {
        double lag = keep_claiming(&self, tick / 3 % 2 == 0 ? 0 : CAP, 1);
        assert_true(lag <= last + 1);
        assert_true(lag <= 12 + swing);
        last = lag;
    }
    close_mock(&self);
}

TEST(holding_back_inputs_or_acknowledgements_does_not_freeze_the_target) {
    mock self;
    open_mock(&self);
    keep_claiming(&self, HONEST, 60);
    for (int tick = 0; tick < 60; tick++) {
        assert_true(run_tick(&self) <= HONEST + swing);
    }
    keep_claiming(&self, HONEST, 120);
    self.round_trip = RP_NEVER;
    for (int tick = 0; tick < 12; tick++) {
        // The usual lag follows by at most the swing in a quarter of a second.
        assert_true(keep_claiming(&self, HONEST + tick, 1) <= HONEST + swing * (1 + tick / 15.0));
    }
    close_mock(&self);
}

TEST(an_input_cannot_be_changed_once_it_has_arrived) {
    mock self;
    open_mock(&self);
    send_input(&self, HONEST);
    self.controls.steering.yaw = RP_QUARTER_TURN;
    send_input(&self, HONEST);
    run_tick(&self);
    run_tick(&self);
    assert_int_equal(self.table->world->turns[0].kind, RP_TURN_GIVEN);
    assert_int_equal(rp_body_of(self.shooter->state)->steering.yaw, 0);
    close_mock(&self);
}

static rp_vec3 place_granted(mock *self, rp_vec3 claimed) {
    self->controls.target = self->runner->id;
    self->controls.target_spot = rp_spot_of(claimed);
    keep_claiming(self, HONEST, 4);
    return rp_spot_position(range_controls(self->table, self->shooter)->target_spot);
}

TEST(a_target_is_where_the_server_had_it_unless_the_claim_is_close) {
    mock self;
    open_mock(&self);
    assert_near(place_granted(&self, (rp_vec3){0, 0, 9.8F}).z, 9.8, 0.001);
    assert_near(place_granted(&self, (rp_vec3){0, 0, 9.7F}).z, 10, 0.001);
    assert_near(place_granted(&self, (rp_vec3){0, 0, 1}).z, 10, 0.001);
    self.controls.target = self.runner->id + (1 << 16);
    keep_claiming(&self, HONEST, 4);
    assert_int_equal(range_controls(self.table, self.shooter)->target, 0);
    close_mock(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_claim_stands),
        cmocka_unit_test(an_old_moment_gets_only_what_the_link_makes_likely),
        cmocka_unit_test(acknowledging_nothing_or_the_future_or_the_past_again_buys_no_lag),
        cmocka_unit_test(the_slowest_link_gets_no_more_than_the_cap),
        cmocka_unit_test(a_claim_that_jumps_about_stays_near_the_usual_and_never_goes_back_in_time),
        cmocka_unit_test(holding_back_inputs_or_acknowledgements_does_not_freeze_the_target),
        cmocka_unit_test(an_input_cannot_be_changed_once_it_has_arrived),
        cmocka_unit_test(a_target_is_where_the_server_had_it_unless_the_claim_is_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
