// A client that sends what no SDK would, to a session with a mock outlet.
#include "link/table.h"
#include "net/inputs.h"
#include "net/letters.h"

#include <stdlib.h>

enum { ROGUE, VICTIM, SEATS = 2, RATE = 60 };

// The rogue stands at the origin and faces +z. A wall hides what lies beyond x = 5 with z under 0.
static const table_options yard = {
    .define =
        "'tags': ['Marked'],"
        "'attributes': {'Taken': {}},"
        "'effects': {'hurt': {'modifiers': [{'attribute': 'Taken', 'value': 1}]},"
        "            'mark': {'duration': 'infinite', 'granted_tags': ['Marked']}},"
        "'levels': {'yard': {'spawns': [{'at': [0, 0, 0]}, {'at': [0, 0, 5]}], 'shapes': ["
        "  {'kind': 'floor', 'size': [99, 99]},"
        "  {'kind': 'box', 'at': [5, 0, -5], 'size': [0.2, 4, 10]}]}},"
        "'weapons': {"
        "  'rifle': {'strike': {'hitscan': {'range': 50}, 'effects': ['hurt']},"
        "            'trigger': 'automatic', 'interval': 0.1, 'magazine': 60, 'reserve': 15,"
        "            'reload': {'seconds': 2}},"
        "  'minigun': {'extends': 'rifle', 'interval': 0.01}},"
        "'abilities': {"
        "  'fire': {'input': 'fire', 'retrigger': true, 'steps': [{'fire': 'right'}]},"
        "  'reload': {'retrigger': true, 'steps': [{'reload': 'right'}]},"
        "  'loot': {'input': 'loot', 'steps': [{'give_weapon': 'minigun'}, {'give_ammo': 99}]},"
        "  'hex': {'steps': [{'target_sphere': {'range': 10}}, {'apply': 'hurt', 'to': 'target'}]},"
        "  'zap': {'steps': [{'target_ray': {'range': 10}}, {'apply': 'hurt', 'to': 'target'}]},"
        "  'cone': {'steps': [{'target_cone': {'range': 10}}, {'apply': 'hurt', 'to': 'target'}]},"
        "  'heal': {'steps': [{'target_sphere': {'range': 10, 'team': 'allies'}},"
        "                     {'apply': 'hurt', 'to': 'target'}]},"
        "  'finish': {'steps': [{'target_sphere': {'range': 10, 'tags': ['Marked']}},"
        "                       {'apply': 'hurt', 'to': 'target'}]},"
        "  'lock': {'steps': [{'lock_on': {'range': 10, 'unseen_seconds': 0}}]},"
        "  'homing': {'steps': [{'target_lock': 'required'}, {'apply': 'hurt', 'to': 'target'}]}},"
        "'pawns': {'soldier': {'weapons': {'right': ['rifle']}, 'abilities':"
        "  ['fire', 'reload', 'hex', 'zap', 'cone', 'heal', 'finish', 'lock', 'homing']}}"};

typedef struct {
    table *loaded;
    rp_session *session;
    rp_wire wire;
    rp_controls controls;
    rp_input_packet packet; // the commands of the next tick
    uint32_t sequence;
} mock;

static void on_send(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                    size_t size) {
    (void)context;
    (void)connection;
    (void)lane;
    (void)bytes;
    (void)size;
}

static void on_close(void *context, uint32_t connection, rp_close_reason reason) {
    (void)context;
    fail_msg("connection %u was closed for reason %d", connection, (int)reason);
}

static void send_letter(mock *self, uint32_t connection, rp_letter letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    size_t size = rp_letter_write(&letter, buffer);
    rp_session_receive(self->session, &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                    .connection = connection,
                                                    .lane = RP_LANE_MESSAGES,
                                                    .bytes = buffer,
                                                    .size = size});
}

static void send_inputs(mock *self, uint32_t connection, const rp_input_packet *packet) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    size_t size = rp_inputs_write(&self->wire, packet, buffer);
    rp_session_receive(self->session, &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                    .connection = connection,
                                                    .lane = RP_LANE_STATE,
                                                    .bytes = buffer,
                                                    .size = size});
}

static uint32_t next_tick(const mock *self) {
    return self->loaded->world->stage.tick + 1;
}

static void run(mock *self, uint32_t ticks) {
    for (uint32_t count = 0; count < ticks; count++) {
        self->packet.newest_tick = next_tick(self);
        self->packet.control_count = 1;
        self->packet.controls[0] = self->controls;
        send_inputs(self, ROGUE, &self->packet);
        send_inputs(self, VICTIM, &(rp_input_packet){.newest_tick = next_tick(self)});
        self->packet.command_count = 0;
        rp_session_tick(self->session);
    }
}

static rp_actor *body_of(const mock *self, uint32_t seat) {
    return &self->loaded->world->stage.actors[seat];
}

static void place_victim(mock *self, rp_vec3 place) {
    server_place(self->loaded, body_of(self, VICTIM), place);
    run(self, RATE / 2);
}

static mock *open_mock(void) {
    mock *self = rp_allocate(1, sizeof *self);
    table *loaded = table_load(&yard);
    self->loaded = loaded;
    loaded->bundle = rp_files_pack(&loaded->files);
    self->wire = rp_wire_of(loaded->game, SEATS, RATE);
    self->session = rp_session_create(&(rp_session_options){.game = loaded->game,
                                                            .bundle = &loaded->bundle,
                                                            .max_players = SEATS,
                                                            .max_connections = SEATS,
                                                            .outlet = {self, on_send, on_close}});
    loaded->world = rp_session_world(self->session);
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        rp_session_receive(self->session, &(rp_arrival){.connection = seat});
        send_letter(self, seat,
                    (rp_letter){.kind = RP_LETTER_HELLO,
                                .hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, "ana"}});
        send_letter(self, seat, (rp_letter){.kind = RP_LETTER_READY});
    }
    server_place(loaded, body_of(self, ROGUE), (rp_vec3){0});
    place_victim(self, (rp_vec3){0, 0, 5});
    return self;
}

static void close_mock(mock *self) {
    rp_session_destroy(self->session);
    table_close(self->loaded);
    free(self);
}

static void command(mock *self, rp_command_kind kind, const char *name) {
    const rp_rules *rules = &self->loaded->game->rules;
    bool is_ability = kind == RP_COMMAND_ACTIVATE;
    uint32_t subject =
        rp_names_find(is_ability ? &rules->ability_names : &rules->button_names, name);
    self->packet.commands[self->packet.command_count++] =
        (rp_command){++self->sequence, next_tick(self), kind, (uint16_t)subject,
                     is_ability ? body_of(self, VICTIM)->id : 0};
}

static float taken(const mock *self) {
    return server_attribute(self->loaded, body_of(self, VICTIM), "Taken");
}

static void spam_fire(mock *self, uint32_t ticks) {
    for (uint32_t count = 0; count < ticks; count++) {
        command(self, RP_COMMAND_PRESS, "fire");
        command(self, RP_COMMAND_RELEASE, "fire");
        command(self, RP_COMMAND_PRESS, "fire");
        command(self, RP_COMMAND_ACTIVATE, "fire");
        command(self, RP_COMMAND_ACTIVATE, "fire");
        run(self, 1);
    }
}

TEST(firing_too_fast_gains_no_shot) {
    mock *self = open_mock();
    spam_fire(self, 5 * RATE);
    assert_near(taken(self), 50, 0);
    close_mock(self);
}

TEST(no_round_comes_from_nothing) {
    mock *self = open_mock();
    spam_fire(self, 7 * RATE);
    assert_near(taken(self), 60, 0);
    for (int count = 0; count < 3 * RATE; count++) {
        command(self, RP_COMMAND_ACTIVATE, "reload");
        spam_fire(self, 1);
    }
    assert_near(taken(self), 60, 0);
    spam_fire(self, 4 * RATE);
    assert_near(taken(self), 75, 0);
    command(self, RP_COMMAND_ACTIVATE, "reload");
    spam_fire(self, 4 * RATE);
    assert_near(taken(self), 75, 0);
    close_mock(self);
}

TEST(an_ability_that_it_lacks_gives_no_weapon) {
    mock *self = open_mock();
    command(self, RP_COMMAND_ACTIVATE, "loot");
    command(self, RP_COMMAND_PRESS, "loot");
    spam_fire(self, RATE);
    assert_near(taken(self), 10, 0);
    close_mock(self);
}

// Whether the ability reaches a victim that is at one place and is claimed to be at another.
static bool reaches(mock *self, const char *ability, rp_vec3 truth, rp_vec3 claim) {
    self->controls.target = body_of(self, VICTIM)->id;
    self->controls.target_spot = rp_spot_of(claim);
    place_victim(self, truth);
    float before = taken(self);
    command(self, RP_COMMAND_ACTIVATE, ability);
    run(self, 1);
    return taken(self) > before;
}

static const rp_vec3 ahead = {0, 0, 10.3F}; // its capsule is just within range
static const rp_vec3 too_far = {0, 0, 10.5F};

TEST(a_target_out_of_range_is_refused) {
    static const char *const abilities[] = {"hex", "zap", "cone"};
    mock *self = open_mock();
    for (size_t index = 0; index < RP_COUNT_OF(abilities); index++) {
        assert_true(reaches(self, abilities[index], ahead, ahead));
        assert_false(reaches(self, abilities[index], too_far, too_far));
        assert_false(reaches(self, abilities[index], too_far, ahead));
        assert_false(reaches(self, abilities[index], (rp_vec3){0, 0, 40}, ahead));
    }
    close_mock(self);
}

TEST(a_target_behind_a_wall_is_refused) {
    const rp_vec3 open = {7, 0, 0.5F};
    const rp_vec3 hidden = {7, 0, -0.5F};
    mock *self = open_mock();
    assert_true(reaches(self, "hex", open, open));
    assert_false(reaches(self, "hex", hidden, hidden));
    assert_false(reaches(self, "hex", hidden, open));
    self->controls.steering.yaw = rp_angle_of(rp_atan2(hidden.x, hidden.z));
    assert_false(reaches(self, "zap", hidden, hidden));
    assert_false(reaches(self, "cone", hidden, open));
    close_mock(self);
}

TEST(a_target_with_the_wrong_angle_team_or_tags_is_refused) {
    const rp_vec3 aside = {-5, 0, 5};
    mock *self = open_mock();
    assert_false(reaches(self, "zap", (rp_vec3){0.6F, 0, 5}, (rp_vec3){0, 0, 5}));
    assert_false(reaches(self, "cone", aside, ahead));
    assert_false(reaches(self, "heal", ahead, ahead));
    assert_false(reaches(self, "finish", ahead, ahead));
    server_apply(self->loaded, body_of(self, VICTIM), "mark");
    assert_true(reaches(self, "finish", ahead, ahead));
    close_mock(self);
}

TEST(a_false_place_keeps_no_lock) {
    const rp_vec3 escapes[] = {too_far, {7, 0, -0.5F}};
    mock *self = open_mock();
    for (size_t index = 0; index < RP_COUNT_OF(escapes); index++) {
        reaches(self, "lock", ahead, ahead);
        assert_true(reaches(self, "homing", ahead, ahead));
        assert_false(reaches(self, "homing", escapes[index], ahead));
    }
    close_mock(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(firing_too_fast_gains_no_shot),
        cmocka_unit_test(no_round_comes_from_nothing),
        cmocka_unit_test(an_ability_that_it_lacks_gives_no_weapon),
        cmocka_unit_test(a_target_out_of_range_is_refused),
        cmocka_unit_test(a_target_behind_a_wall_is_refused),
        cmocka_unit_test(a_target_with_the_wrong_angle_team_or_tags_is_refused),
        cmocka_unit_test(a_false_place_keeps_no_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
