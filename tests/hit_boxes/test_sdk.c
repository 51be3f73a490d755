// What a client is shown of hit boxes is what the server tests.
#include "hit_boxes/range.h"
#include "sim/boxes/witness.h"

#include <stdlib.h>

typedef struct {
    table *table;
    guest *shooter;
    rp_actor *target;
} duel;

static rp_vec3 vec3_of(rp_vector vector) {
    return (rp_vec3){vector.x, vector.y, vector.z};
}

static float distance(rp_vector first, rp_vector second) {
    return rp_vec3_distance(vec3_of(first), vec3_of(second));
}

static duel open_duel(const char *pawn, uint32_t tick_rate, rp_impairment link) {
    duel self = {.table = range_open(2, tick_rate)};
    self.shooter = table_join(self.table, link);
    table_settle(self.table);
    range_embody(self.table, self.shooter, "ball", (rp_vec3){0});
    self.target = range_spawn(self.table, pawn, (rp_vec3){0, 0, 20});
    self.shooter->input.flags = RP_INPUT_WANTS_HIT_TESTS;
    table_wait(self.table, 1);
    return self;
}

static void aim_at(const duel *self, rp_vector point) {
    rp_input *input = &self->shooter->input;
    assert_int_equal(rp_client_aim_at(self->shooter->client, point, &input->yaw, &input->pitch),
                     RP_OK);
    assert_int_equal(rp_client_set_input(self->shooter->client, input), RP_OK);
}

static void shoot(const duel *self) {
    rp_client_activate(self->shooter->client, id_of(self->shooter, RP_KIND_ABILITY, "shoot"), 0);
}

static rp_hit_box_info shown_box(const duel *self, size_t index) {
    rp_hit_box_info boxes[DUMMY_BOXES];
    assert_true(rp_client_hit_boxes(self->shooter->client, self->target->id, boxes, DUMMY_BOXES) >
                index);
    return boxes[index];
}

static const rp_hit_test_event *last_test(const duel *self, uint32_t box) {
    for (uint32_t index = self->shooter->events.count; index-- > 0;) {
        const rp_event *event = &self->shooter->events.items[index];
        if (event->kind == RP_EVENT_HIT_TEST && event->hit_test.index == box) {
            return &event->hit_test;
        }
    }
    fail_msg("no test was told of");
    abort();
}

TEST(a_standing_head_is_where_the_model_has_it) {
    duel self = open_duel("dummy", 60, steady_link(0));
    rp_hit_box_info head = shown_box(&self, 0);
    assert_int_equal(rp_client_hit_boxes(self.shooter->client, self.target->id, NULL, 0),
                     DUMMY_BOXES);
    assert_int_equal(head.shape, RP_HIT_SPHERE);
    assert_int_equal(head.zone, id_of(self.shooter, RP_KIND_TAG, "Range.Head"));
    assert_int_equal(head.bone, rp_rig_role(self.table->game->rigs, "head"));
    assert_near(head.radius, HEAD_RADIUS, 0);
    assert_near(distance(head.centre, (rp_vector){0, 1.62F, 20}), 0, 0.08);
    table_close(self.table);
}

TEST(a_barrel_follows_the_aim_and_a_plain_pawn_is_its_capsule) {
    duel self = open_duel("panzer", 60, steady_link(0));
    range_controls(self.table, self.target)->steering =
        (rp_steering){.yaw = RP_QUARTER_TURN, .pitch = RP_QUARTER_TURN / 2};
    table_wait(self.table, 2);
    float side = 4 * sqrtf(0.5F);
    assert_near(distance(shown_box(&self, 2).to, (rp_vector){side, 1.5F + side, 20}), 0, 0.01);
    assert_near(shown_box(&self, 0).rotation[3], 1, 1e-4);
    rp_hit_box_info turret = shown_box(&self, 1);
    assert_near(distance(turret.size, (rp_vector){1, 0.8F, 1.5F}), 0, 0);
    assert_near(turret.rotation[1] * turret.rotation[3], 0.5, 1e-4);

    rp_client *client = self.shooter->client;
    rp_hit_box_info own;
    assert_int_equal(rp_client_hit_boxes(client, rp_client_body(client), &own, 1), 1);
    assert_int_equal(own.shape, RP_HIT_CAPSULE);
    assert_int_equal(own.zone, 0);
    assert_int_equal(own.bone, -1);
    assert_near(own.from.y, 0.4, 0.02);
    assert_near(own.to.y, 1.4, 0.02);
    table_close(self.table);
}

static void strafe_for(const duel *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->table->rate); ticks > 0; ticks--) {
        bool goes_right = self->table->world->stage.tick * 10 / self->table->rate % 14 < 7;
        range_controls(self->table, self->target)->steering.right =
            goes_right ? RP_FULL_TILT : -RP_FULL_TILT;
        table_tick(self->table);
    }
}

// Others' places are sent to 2 cm, and an abrupt turn between two snapshots is cut short.
static void check_shown_against_tested(uint32_t tick_rate, float within_metres) {
    rp_impairment link = steady_link(0.1);
    link.jitter_seconds = 0.02;
    duel self = open_duel("dummy", tick_rate, link);
    self.shooter->input.right = 0.5F;
    for (uint32_t shot = 1; shot <= 20; shot++) {
        rp_hit_box_info shown[] = {shown_box(&self, 0), shown_box(&self, 1)};
        aim_at(&self, shown[0].centre);
        shoot(&self);
        strafe_for(&self, 0.55);
        assert_int_equal(count_events(self.shooter, RP_EVENT_HIT_TEST), shot * DUMMY_BOXES);
        const rp_hit_test_event *test = last_test(&self, 0);
        assert_int_equal(test->actor, self.target->id);
        assert_int_equal(test->count, DUMMY_BOXES);
        assert_int_equal(test->touched, 0);
        assert_near(distance(test->from, test->to), 500, 0.01);
        assert_near(test->rewind_seconds, 0.24, 0.14);
        assert_near(distance(test->box.centre, shown[0].centre), 0, within_metres);
        float likeness = 0;
        for (int part = 0; part < 4; part++) {
            likeness += last_test(&self, 1)->box.rotation[part] * shown[1].rotation[part];
        }
        assert_near(fabsf(likeness), 1, 1e-3);
    }
    assert_int_equal(stats_of(self.shooter).corrections, 0);
    table_close(self.table);
}

TEST(the_server_tests_the_boxes_that_were_shown_at_any_tick_rate) {
    check_shown_against_tested(20, 0.04F);
    check_shown_against_tested(60, 0.04F);
    check_shown_against_tested(128, 0.04F);
}

TEST(a_frontend_at_20_frames_a_second_hits_the_head_that_it_shows) {
    enum { WARMING_FRAMES = 100, SHOTS = 40, FRAMES_BETWEEN_SHOTS = 7 };
    duel self = open_duel("dummy", 60, steady_link(0.05));
    rp_rehearsal_stall(self.table->rehearsal, self.shooter->client, true);
    for (int frame = -WARMING_FRAMES; frame < (SHOTS + 2) * FRAMES_BETWEEN_SHOTS; frame++) {
        rp_client_update(self.shooter->client, (self.table->world->stage.tick + 0.9) / 60);
        aim_at(&self, shown_box(&self, 0).centre);
        if (frame >= 0 && frame < SHOTS * FRAMES_BETWEEN_SHOTS &&
            frame % FRAMES_BETWEEN_SHOTS == 0) {
            shoot(&self);
        }
        strafe_for(&self, 0.05);
    }
    uint32_t head_hits = 0;
    for (uint32_t index = 0; index < self.shooter->events.count; index++) {
        const rp_event *event = &self.shooter->events.items[index];
        head_hits += event->kind == RP_EVENT_HIT_TEST && event->hit_test.index == 0 &&
                     event->hit_test.touched == 0;
    }
    assert_int_equal(head_hits, SHOTS);
    table_close(self.table);
}

// At 20 ticks, the frame after a press is seldom the one that has a tick.
TEST(a_shot_keeps_the_aim_of_its_press_however_the_hand_moves_on) {
    duel self = open_duel("dummy", 20, steady_link(0.1));
    rp_client *client = self.shooter->client;
    uint32_t flicks = 0;
    for (int frame = 0; frame < 3; frame++) {
        double now = (double)self.table->world->stage.tick / 20;
        for (int passed = 1; passed <= frame; passed++) {
            rp_client_update(client, now + passed / 60.0);
        }
        uint32_t tick = stats_of(self.shooter).tick;
        aim_at(&self, shown_box(&self, 0).centre);
        shoot(&self);
        rp_client_update(client, now + frame / 60.0 + 0.001);
        flicks += stats_of(self.shooter).tick == tick;
        aim_at(&self, (rp_vector){20, 1, 0});
        table_wait(self.table, 1);
    }
    assert_true(flicks >= 2);
    assert_int_equal(count_cues(self.shooter, "Range.Hit", RP_CUE_EXECUTED), 3);
    table_close(self.table);
}

TEST(tests_are_told_only_when_asked_for_and_misses_too) {
    duel self = open_duel("dummy", 60, steady_link(0.1));
    aim_at(&self, (rp_vector){0.3F, 1.9F, 20});
    shoot(&self);
    table_wait(self.table, 1);
    assert_int_equal(last_test(&self, 0)->touched, -1);
    self.shooter->input.flags = 0;
    aim_at(&self, shown_box(&self, 0).centre);
    shoot(&self);
    table_wait(self.table, 1);
    assert_int_equal(count_cues(self.shooter, "Range.Hit", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_events(self.shooter, RP_EVENT_HIT_TEST), DUMMY_BOXES);
    table_close(self.table);
}

TEST(a_storm_of_shots_brings_no_more_tests_than_the_limit) {
    const uint32_t seconds = 4;
    const uint32_t news_for_test = 1 + DUMMY_BOXES / RP_BOXES_IN_NEWS;
    duel self = open_duel("dummy", 60, steady_link(0));
    aim_at(&self, shown_box(&self, 1).centre);
    for (uint32_t tick = 0; tick < seconds * 60; tick++) {
        shoot(&self);
        table_tick(self.table);
    }
    uint32_t news = count_events(self.shooter, RP_EVENT_HIT_TEST) / DUMMY_BOXES * news_for_test;
    assert_in_range(news, RP_MAX_HIT_TEST_NEWS_IN_SECOND,
                    (seconds + 1) * RP_MAX_HIT_TEST_NEWS_IN_SECOND);
    table_close(self.table);
}

static uint32_t tests_of_target_at(float metres) {
    table *self = table_open(&(table_options){
        .settings = "'view_distance': 30",
        .define = "'attributes': {'Count': {}},"
                  "'effects': {'count': {'modifiers': [{'attribute': 'Count', 'value': 1}]}},"
                  "'abilities': {'shoot': {'input': 'shoot', 'steps': ["
                  "{'strike': {'hitscan': {'range': 500}, 'effects': ['count']}}]}}"});
    guest *shooter = table_join(self, steady_link(0));
    guest *target = table_join(self, steady_link(0));
    table_settle(self);
    server_place(self, server_body(self, shooter), (rp_vec3){0});
    server_place(self, server_body(self, target), (rp_vec3){0, 0, metres});
    rp_client_set_input(shooter->client, &(rp_input){.flags = RP_INPUT_WANTS_HIT_TESTS});
    table_wait(self, 1);
    tap(shooter, "shoot");
    table_wait(self, 1);
    assert_near(server_attribute(self, server_body(self, target), "Count"), 1, 0);
    assert_int_equal(count_events(target, RP_EVENT_HIT_TEST), 0);
    uint32_t count = count_events(shooter, RP_EVENT_HIT_TEST);
    table_close(self);
    return count;
}

TEST(no_test_tells_of_a_body_that_is_out_of_view) {
    assert_int_equal(tests_of_target_at(20), 1);
    assert_int_equal(tests_of_target_at(100), 0);
}

TEST(wrong_arguments_are_refused) {
    duel self = open_duel("dummy", 60, steady_link(0));
    rp_client *client = self.shooter->client;
    rp_hit_box_info box;
    float angle;
    assert_int_equal(rp_client_hit_boxes(NULL, self.target->id, &box, 1), 0);
    assert_int_equal(rp_client_hit_boxes(client, self.target->id, NULL, 1), 0);
    assert_int_equal(rp_client_hit_boxes(client, 0, &box, 1), 0);
    assert_int_equal(rp_client_hit_boxes(client, UINT32_MAX, &box, 1), 0);
    assert_contains(rp_client_error(client), "is not in view");
    assert_int_equal(rp_client_aim_at(NULL, (rp_vector){0}, &angle, &angle), RP_ERROR_HANDLE);
    assert_int_equal(rp_client_aim_at(client, (rp_vector){0}, NULL, &angle), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_aim_at(client, (rp_vector){0}, &angle, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_aim_at(client, (rp_vector){NAN, 0, 0}, &angle, &angle),
                     RP_ERROR_ARGUMENT);
    table_close(self.table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standing_head_is_where_the_model_has_it),
        cmocka_unit_test(a_barrel_follows_the_aim_and_a_plain_pawn_is_its_capsule),
        cmocka_unit_test(the_server_tests_the_boxes_that_were_shown_at_any_tick_rate),
        cmocka_unit_test(a_frontend_at_20_frames_a_second_hits_the_head_that_it_shows),
        cmocka_unit_test(a_shot_keeps_the_aim_of_its_press_however_the_hand_moves_on),
        cmocka_unit_test(tests_are_told_only_when_asked_for_and_misses_too),
        cmocka_unit_test(a_storm_of_shots_brings_no_more_tests_than_the_limit),
        cmocka_unit_test(no_test_tells_of_a_body_that_is_out_of_view),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
