// Poses in the past: that they are right, and how few are made.
#include "base/hash.h"
#include "hit_boxes/range.h"
#include "sim/boxes/bones.h"
#include "sim/boxes/chart.h"
#include "sim/boxes/fittings.h"

enum { MOST_LAG_TICKS = 24 };

static uint16_t head_of(const table *self) {
    return rp_rig_role(self->game->rigs, "head");
}

// Turns all the time, and now and then changes direction or starts an ability.
static void caper(table *self, rp_actor *actor, uint32_t *generator) {
    static const char *const abilities[] = {"jump", "dodge", "slash", "heal"};
    rp_steering *steering = &range_controls(self, actor)->steering;
    steering->yaw += 300;
    if (rp_random_fraction(generator) < 0.06F) {
        steering->forward = (int8_t)(((int)(rp_random_fraction(generator) * 3) - 1) * RP_FULL_TILT);
        steering->right = (int8_t)(((int)(rp_random_fraction(generator) * 3) - 1) * RP_FULL_TILT);
        steering->pitch = (int16_t)((rp_random_fraction(generator) - 0.5F) * 2 * RP_QUARTER_TURN);
    }
    if (rp_random_fraction(generator) < 0.03F) {
        const char *name = abilities[(int)(rp_random_fraction(generator) * 4)];
        rp_stage *stage = &self->world->stage;
        rp_ability_activate(stage, actor,
                            (uint16_t)rp_names_find(&self->game->rules.ability_names, name), 0,
                            rp_stage_new_cause(stage));
    }
    rp_world_tick(self->world);
}

static rp_vec3 head_centre(table *self, const rp_actor *actor, float fraction) {
    rp_matrix head = rp_world_bone_matrix(self->world, actor, head_of(self), fraction);
    return rp_matrix_point(&head, (rp_vec3){0, 0.1F, 0});
}

static const rp_placed_box *boxes_then(table *self, const rp_actor *actor, uint32_t lag) {
    rp_moment moment = rp_trail_moment(&self->world->history->trail, self->world->stage.tick, lag);
    return rp_boxes_at(self->world, &moment, actor);
}

TEST(a_head_is_hit_where_it_was_even_between_ticks) {
    enum { TICKS = 900 };
    static rp_vec3 heads[TICKS + 1][2];
    table *self = range_open(1, 60);
    rp_actor *actor = range_spawn(self, "dummy", (rp_vec3){0});
    uint32_t generator = 1;
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        caper(self, actor, &generator);
        heads[tick][0] = head_centre(self, actor, 1);
        heads[tick][1] = head_centre(self, actor, 0.5F);
        uint32_t ago = tick % MOST_LAG_TICKS;
        for (uint32_t half = 0; tick > 2 * MOST_LAG_TICKS && half < 2; half++) {
            uint32_t lag = ago * RP_LAG_STEPS_IN_TICK + half * RP_LAG_STEPS_IN_TICK / 2;
            rp_vec3 centre = boxes_then(self, actor, lag)->frame.origin;
            assert_near(rp_vec3_distance(centre, heads[tick - ago][half]), 0, 1e-3);
        }
    }
    table_close(self);
}

TEST(no_pose_leaves_the_bounds) {
    table *self = range_open(2, 60);
    rp_actor *actors[] = {range_spawn(self, "dummy", (rp_vec3){0}),
                          range_spawn(self, "panzer", (rp_vec3){500, 0, 0})};
    uint32_t generator = 2;
    for (uint32_t tick = 0; tick < 6000; tick++) {
        rp_actor *actor = actors[tick % 4 == 0];
        caper(self, actor, &generator);
        const rp_hit_boxes *boxes = rp_boxes_of(self->world, actor);
        uint32_t slot = rp_actor_slot(actor->id);
        uint32_t lag = tick % 23;
        rp_moment moment = rp_trail_moment(&self->world->history->trail, tick + 1, lag);
        const rp_placed_box *placed = boxes_then(self, actor, lag);
        rp_vec3 centre = rp_moment_position(&moment, slot);
        centre.y += boxes->centre_height;
        for (uint32_t index = 0; index < boxes->count; index++) {
            assert_true(rp_hit_box_reach(&boxes->items[index], &placed[index], centre) <=
                        moment.later[slot].reach);
        }
    }
    table_close(self);
}

TEST(a_bones_path_has_no_gap_from_tick_to_tick) {
    table *self = range_open(1, 60);
    rp_actor *actor = range_spawn(self, "dummy", (rp_vec3){0});
    range_controls(self, actor)->steering.forward = RP_FULL_TILT;
    table_wait(self, 1);
    for (int tick = 0; tick < 60; tick++) {
        rp_vec3 end = head_centre(self, actor, 1);
        rp_world_tick(self->world);
        assert_near(rp_vec3_distance(head_centre(self, actor, 0), end), 0, 1e-4);
        assert_near(head_centre(self, actor, 0.5F).z - end.z, 5.0 / 60 / 2, 0.01);
    }
    table_close(self);
}

static uint32_t poses_for(table *self, uint16_t view_lag, rp_stroke stroke, uint32_t capacity) {
    rp_touch found[8];
    uint64_t before = self->world->history->pose_count;
    rp_bodies_along(self->world, &(rp_search){.view_lag = view_lag}, &stroke, found, capacity);
    return (uint32_t)(self->world->history->pose_count - before);
}

TEST(only_those_whose_bounds_are_touched_are_posed_and_once_for_each_moment) {
    table *self = range_open(25, 60);
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 5; column++) {
            range_spawn(self, "dummy", (rp_vec3){(float)column * 10, 0, (float)row * 10});
        }
    }
    table_wait(self, 1);
    rp_neighbour all[25];
    assert_int_equal(rp_bodies_near(self->world, &(rp_search){0}, (rp_vec3){0}, 99, all, 25), 25);
    assert_int_equal(self->world->history->pose_count, 0);

    rp_stroke between_rows = {{-10, 1.2F, 5}, {60, 1.2F, 5}, 0};
    rp_stroke along_a_row = {{-10, 1.2F, 10}, {60, 1.2F, 10}, 0};
    assert_int_equal(poses_for(self, 40, between_rows, 8), 0);
    assert_int_equal(poses_for(self, 40, along_a_row, 1), 1);
    assert_int_equal(poses_for(self, 40, along_a_row, 8), 4);
    assert_int_equal(poses_for(self, 41, along_a_row, 8), 5);
    assert_int_equal(poses_for(self, 40, along_a_row, 8), 0);
    rp_world_tick(self->world);
    assert_int_equal(poses_for(self, 40, along_a_row, 8), 5);
    table_close(self);
}

static uint32_t count_takes(const table *self, const rp_actor *actor) {
    uint32_t count = 0;
    for (const rp_take *take = self->world->history->pasts[rp_actor_slot(actor->id)].takes;
         take != NULL; take = take->older) {
        count++;
    }
    return count;
}

TEST(a_timeline_is_kept_only_when_it_changes_and_while_it_can_be_asked_for) {
    table *self = range_open(2, 60);
    rp_actor *still = range_spawn(self, "dummy", (rp_vec3){500, 0, 0});
    rp_actor *busy = range_spawn(self, "dummy", (rp_vec3){0});
    uint32_t generator = 3;
    for (int tick = 0; tick < 1200; tick++) {
        caper(self, busy, &generator);
        assert_in_range(count_takes(self, busy), 1, MOST_LAG_TICKS + 3);
    }
    assert_in_range(count_takes(self, still), 1, 2);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_is_hit_where_it_was_even_between_ticks),
        cmocka_unit_test(no_pose_leaves_the_bounds),
        cmocka_unit_test(a_bones_path_has_no_gap_from_tick_to_tick),
        cmocka_unit_test(only_those_whose_bounds_are_touched_are_posed_and_once_for_each_moment),
        cmocka_unit_test(a_timeline_is_kept_only_when_it_changes_and_while_it_can_be_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
