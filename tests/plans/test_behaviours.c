// Each behaviour plays a session on the simulated link.
#include "bots/plan/conduct.h"
#include "replay/studio.h"
#include "replay/takes.h"

#include <stdlib.h>

// A rifle, a wall at which to shoot, and a button for an ability that takes no time.
#define RANGE(speed)                                                                          \
    "'attributes': {'Health': {'base': 10000}},"                                              \
    "'materials': {'clay': {'strength': 100000, 'debris_size': 10}},"                         \
    "'structures': {'wall': {'material': 'clay', 'parts': [{'size': [4, 2, 0.3]}]}},"         \
    "'weapons': {'rifle': {'strike': {'hitscan': {'range': 99}, 'damage': 20},"               \
    "            'trigger': 'automatic', 'interval': 0.2}},"                                  \
    "'abilities': {'shoot': {'input': 'trigger', 'steps': [{'fire': 'right'}]}},"             \
    "'pawns': {'player': {'speed': " speed ", 'health': 'Health',"                            \
    "          'weapons': {'right': ['rifle']}, 'abilities': ['shoot']}},"                    \
    "'levels': {'plain': {'spawns': [{}], 'shapes': [{'kind': 'floor', 'size': [400, 400]}]," \
    "           'structures': [{'structure': 'wall', 'at': [0, 0, 10]}]}}"

static table *open_range(const table_options *options) {
    table *self = table_open(options);
    table_join(self, steady_link(0.05));
    table_settle(self);
    return self;
}

static double now_of(const table *self) {
    return (double)self->world->stage.tick / self->rate;
}

static void play(table *self, rp_load_plan_group group, double seconds) {
    guest *player = self->guests;
    rp_lore *lore = rp_allocate(1, sizeof *lore);
    rp_load_plan plan = rp_load_plan_blank();
    rp_conduct conduct =
        rp_conduct_begin(&plan, &(rp_bot_seat){.group = &group}, lore, (rp_dice){7}, now_of(self));
    assert_true(rp_conduct_fits(&conduct, player->client));
    for (uint32_t tick = 0, seen = player->events.count; tick < seconds * self->rate; tick++) {
        rp_conduct_play(&conduct, player->client, now_of(self));
        table_tick(self);
        for (; seen < player->events.count; seen++) {
            rp_conduct_notice(&conduct, &player->events.items[seen], now_of(self));
        }
    }
    free(lore);
}

static rp_vec3 place_of_first(const table *self) {
    rp_vector place = shown_actor(self->guests, rp_client_body(self->guests->client)).position;
    return (rp_vec3){place.x, place.y, place.z};
}

// Returns the harm done to a foe that stands on the other side from the wall.
static float harm_beside_wall(rp_behaviour behaviour, uint32_t *shots) {
    table *self = open_range(&(table_options){.define = RANGE("0.001")});
    const guest *foe = table_join(self, steady_link(0.05));
    table_settle(self);
    server_place(self, server_body(self, self->guests), (rp_vec3){0, 0, 0});
    server_place(self, server_body(self, foe), (rp_vec3){0, 0, -8});
    table_wait(self, 1);
    play(self, (rp_load_plan_group){.behaviour = behaviour}, 20);
    float harm = 10000 - server_attribute(self, server_body(self, foe), "Health");
    *shots = count_activations(self->guests, RP_ACTIVATION_CONFIRMED);
    table_close(self);
    return harm;
}

TEST(a_fighter_shoots_its_foe_a_demolisher_the_wall_and_a_wanderer_nothing) {
    uint32_t shots = 0;
    assert_true(harm_beside_wall(RP_BEHAVIOUR_FIGHTER, &shots) > 0);
    assert_near(harm_beside_wall(RP_BEHAVIOUR_DEMOLISHER, &shots), 0, 0);
    assert_true(shots > 0);
    assert_near(harm_beside_wall(RP_BEHAVIOUR_WANDERER, &shots), 0, 0);
    assert_int_equal(shots, 0);
}

TEST(a_wanderer_goes_far) {
    table *self = open_range(&(table_options){.define = RANGE("5")});
    play(self, (rp_load_plan_group){.behaviour = RP_BEHAVIOUR_WANDERER}, 2);
    assert_true(hypotf(place_of_first(self).x, place_of_first(self).z) > 2);
    table_close(self);
}

TEST(an_idler_stirs_just_enough_not_to_be_dropped) {
    table *self = open_range(&(table_options){.define = RANGE("1"), .idle_seconds = 20});
    play(self, (rp_load_plan_group){.behaviour = RP_BEHAVIOUR_IDLER}, 45);
    assert_in_range(count_events(self->guests, RP_EVENT_IDLE_WARNING), 3, 6);
    assert_int_equal(rp_client_connection(self->guests->client), RP_PLAYING);
    assert_true(hypotf(place_of_first(self).x, place_of_first(self).z) < 3);
    table_close(self);
}

static void steer_for(studio *stage, rp_input input, double seconds) {
    rp_client_set_input(stage->table->guests->client, &input);
    studio_wait(stage, seconds);
}

// It walks for a second towards +x, shoots three times and strafes for two. Returns where it ends.
static rp_vec3 record_ana(studio *stage) {
    const float quarter_turn = (float)M_PI / 2;
    studio_open_archive(stage, (rp_archive_options){0});
    studio_begin(stage, "range", &(table_options){.define = RANGE("2")});
    guest *ana = table_join_as(stage->table, bad_link(1), (rp_credentials){.name = "ana"});
    studio_wait(stage, 6);
    steer_for(stage, (rp_input){.forward = 1, .yaw = quarter_turn}, 1);
    for (int shot = 0; shot < 3; shot++) {
        tap(ana, "trigger");
        steer_for(stage, (rp_input){.yaw = quarter_turn}, 0.5);
    }
    steer_for(stage, (rp_input){.right = -1, .yaw = quarter_turn}, 2);
    steer_for(stage, (rp_input){.yaw = quarter_turn}, 2);
    rp_vec3 place = place_of_first(stage->table);
    studio_end(stage);
    studio_close_archive(stage);
    return place;
}

TEST(a_recorded_bot_does_what_the_player_did_once_although_packets_were_lost_and_repeated) {
    studio *stage = studio_open();
    rp_vec3 recorded = record_ana(stage);
    assert_near(recorded.x, 2, 0.3);
    assert_near(recorded.z, -4, 0.3);
    rp_replay_file file = {0};
    rp_takes takes;
    assert_true(rp_replay_open(&file, studio_only_file(stage)));
    assert_true(rp_replay_read_takes(&file, "bob", &stage->arena, &takes));
    assert_int_equal(takes.count, 0);
    assert_true(rp_replay_read_takes(&file, "ana", &stage->arena, &takes));
    assert_int_equal(takes.count, 1);
    rp_replay_close(&file);

    table *self = open_range(&(table_options){.define = RANGE("2")});
    rp_load_plan_group group = {
        .behaviour = RP_BEHAVIOUR_RECORDED, .takes = takes.items, .take_count = 1};
    play(self, group, 2 * takes.items->seconds);
    assert_near(place_of_first(self).x, 2 * recorded.x, 0.3);
    assert_near(place_of_first(self).z, 2 * recorded.z, 0.3);
    assert_int_equal(count_activations(self->guests, RP_ACTIVATION_CONFIRMED), 2 * 3);
    table_close(self);

    self = open_range(&(table_options){.define = PLAIN_GAME});
    rp_mimic mimic = rp_mimic_begin(takes.items, 0, 0);
    assert_false(rp_mimic_fits(&mimic, self->guests->client));
    assert_contains(rp_client_error(self->guests->client), "trigger");
    table_close(self);
    studio_close(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fighter_shoots_its_foe_a_demolisher_the_wall_and_a_wanderer_nothing),
        cmocka_unit_test(a_wanderer_goes_far),
        cmocka_unit_test(an_idler_stirs_just_enough_not_to_be_dropped),
        cmocka_unit_test(
            a_recorded_bot_does_what_the_player_did_once_although_packets_were_lost_and_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
