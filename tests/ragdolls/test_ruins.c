// Ragdolls on structures and rubble.
#include "anim/solver_math.h"
#include "physics/physics.h"
#include "ragdolls/yard.h"
#include "riposte/ruins.h"
#include "sim/breaking/breaking.h"

enum { POST, FLOOR };

static const rp_vec3 deck = {-20, 1.5F, 15};
static const float floor_thickness = 0.3F;

// A dummy's hips are about this high above what it lies on.
static const float lying_height = 0.2F;

static rp_actor *lay_down(table *self, const char *pawn, rp_vec3 place) {
    rp_actor *actor = yard_spawn(self, pawn, place);
    rp_actor_add_tag(&self->world->stage, actor,
                     rp_rules_find_tag(&self->game->rules, "State.Pinned"));
    yard_throw(self, actor, (rp_vec3){0, 1, -1});
    yard_await(self, actor, RP_FALL_LYING);
    table_wait(self, 0.5);
    return actor;
}

static void unpin(const table *self, rp_actor *actor) {
    rp_actor_remove_tag(&self->world->stage, actor,
                        rp_rules_find_tag(&self->game->rules, "State.Pinned"));
}

static void crumble(const table *self, uint32_t part) {
    rp_breaking_break(self->world, (rp_break){RP_BREAK_CRUMBLE, 0, part}, (rp_culprit){0});
}

static void assert_lies_at_height(const table *self, const rp_actor *actor, float height) {
    assert_int_equal(fall_of(self, actor)->phase, RP_FALL_LYING);
    assert_near(hips_of(self, actor).y, height + lying_height, 0.12);
    assert_near(feet_of(actor).y, height, 0.03);
    assert_capsule_fits(self, actor);
}

TEST(it_lies_on_a_structure_and_drops_when_that_is_gone) {
    for (const char *const *pawn = RP_WORDS("dummy", "plain_dummy"); *pawn != NULL; pawn++) {
        table *self = yard_open_match(0);
        rp_actor *actor = lay_down(self, *pawn, rp_vec3_along(deck, RP_LEFT, 1.7F));
        assert_lies_at_height(self, actor, deck.y);
        crumble(self, FLOOR);
        table_wait(self, 0.05);
        assert_int_equal(fall_of(self, actor)->phase, RP_FALL_LIMP);
        table_wait(self, 2);
        assert_lies_at_height(self, actor, 0);
        table_close(self);
    }
}

TEST(a_break_beside_it_leaves_it_lying) {
    table *self = yard_open_match(0);
    rp_actor *actor = lay_down(self, "dummy", (rp_vec3){deck.x + 3.5F, 0, deck.z});
    uint32_t began = fall_of(self, actor)->began;
    rp_vec3 hips = hips_of(self, actor);
    crumble(self, FLOOR);
    table_wait(self, 0.5);
    assert_int_equal(fall_of(self, actor)->began, began);
    assert_near(rp_vec3_distance(hips_of(self, actor), hips), 0, 0);
    table_close(self);
}

// The capsule is put beside the deck, as the last of a slide might leave it.
TEST(one_that_lies_over_a_drop_goes_limp_again) {
    table *self = yard_open_match(0);
    rp_actor *actor = lay_down(self, "dummy", deck);
    server_place(self, actor, rp_vec3_along(deck, RP_LEFT, 4));
    table_wait(self, 0.3);
    assert_int_equal(fall_of(self, actor)->phase, RP_FALL_LIMP);
    table_wait(self, 2);
    assert_lies_at_height(self, actor, 0);
    table_close(self);
}

TEST(it_comes_down_with_a_floor_and_gets_up_on_the_rubble) {
    table *self = yard_open_match(0);
    guest *watcher = table_join(self, bad_link(5));
    table_settle(self);
    rp_actor *actor = lay_down(self, "dummy", deck);
    crumble(self, POST);
    table_wait(self, 4);
    assert_true(rp_ruin_piece_of(self->world->ruin, 0, FLOOR)->is_resting);
    assert_lies_at_height(self, actor, floor_thickness);
    assert_int_equal(rp_physics_body_count(self->world->physics), 0);

    rp_ragdoll_info shown;
    assert_int_equal(rp_client_ragdoll(watcher->client, actor->id, &shown), RP_OK);
    assert_near(shown.hips.y, hips_of(self, actor).y, 0.018);

    unpin(self, actor);
    yard_await(self, actor, RP_FALL_NONE);
    assert_near(feet_of(actor).y, floor_thickness, 0.03);
    assert_true(rp_body_of(actor->state)->motion.is_grounded);
    table_close(self);
}

static float shown_floor_height(const guest *watcher) {
    rp_part_hit hit;
    assert_int_equal(rp_client_trace_part(watcher->client, (rp_vector){deck.x, 3, deck.z},
                                          (rp_vector){deck.x, 0, deck.z}, 0, &hit),
                     RP_OK);
    return 3 * (1 - hit.fraction);
}

// The first bone is left out: a root may stay at the actor's feet.
static float lowest_shown_bone(const guest *watcher, rp_actor_id actor) {
    rp_posing_options options = {.size = sizeof options, .full_rate_metres = INFINITY};
    assert_int_equal(rp_client_pose(watcher->client, &options, NULL), RP_OK);
    rp_matrix4 bones[16];
    size_t count = rp_client_model_pose(watcher->client, actor, bones, RP_COUNT_OF(bones));
    assert_in_range(count, 2, RP_COUNT_OF(bones));
    float lowest = FLT_MAX;
    for (size_t bone = 1; bone < count; bone++) {
        lowest = rp_min(lowest, bones[bone].values[13]);
    }
    return shown_actor(watcher, actor).position.y + lowest;
}

TEST(its_limbs_stay_on_a_floor_that_is_shown_falling) {
    table *self = yard_open_match(0);
    guest *watcher = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *actor = lay_down(self, "dummy", deck);
    assert_near(shown_floor_height(watcher), deck.y, 0.001);
    crumble(self, POST);
    for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
        table_tick(self);
        assert_near(lowest_shown_bone(watcher, actor->id), shown_floor_height(watcher) + 0.1F, 0.2);
    }
    assert_near(shown_floor_height(watcher), floor_thickness, 0.03);
    table_close(self);
}

// It is put inside the crate, as if that had come to rest on it. The crate is 3 m wide.
TEST(one_that_is_buried_stays_there_until_it_gets_up_outside) {
    const rp_vec3 crate = {-20, 0, 25};
    for (int is_thrown = 0; is_thrown < 2; is_thrown++) {
        table *self = yard_open_match(0);
        rp_actor *actor = lay_down(self, "dummy", (rp_vec3){0});
        server_place(self, actor, rp_vec3_along(crate, RP_LEFT, 0.5F));
        table_wait(self, 0.5);
        assert_near(feet_of(actor).x, crate.x + 0.5F, 0.01);
        if (is_thrown) {
            rp_body_throw(self->game, actor->state, (rp_vec3){0, 0, 2});
            yard_await(self, actor, RP_FALL_LIMP);
        }
        unpin(self, actor);
        yard_await(self, actor, RP_FALL_NONE);
        rp_vec3 away = rp_vec3_subtract(feet_of(actor), crate);
        assert_true(rp_max(fabsf(away.x), fabsf(away.z)) > 1.5F || away.y > 2.4F);
        assert_near(rp_vec3_length(away), 0, 5);
        assert_capsule_fits(self, actor);
        table_close(self);
    }
}

TEST(a_falling_floor_leaves_one_beneath_it_able_to_get_up) {
    table *self = yard_open_match(0);
    rp_actor *actor = lay_down(self, "dummy", (rp_vec3){deck.x + 3.5F, 0, deck.z});
    server_place(self, actor, (rp_vec3){deck.x + 1.5F, 0, deck.z});
    crumble(self, POST);
    table_wait(self, 7);
    assert_true(rp_ruin_piece_of(self->world->ruin, 0, FLOOR)->is_resting);
    assert_int_equal(fall_of(self, actor)->phase, RP_FALL_LYING);
    assert_true(hips_of(self, actor).y > 0);
    unpin(self, actor);
    yard_await(self, actor, RP_FALL_NONE);
    assert_capsule_fits(self, actor);
    table_close(self);
}

// A drop of 1.5 m ends at under 8 m/s.
TEST(its_position_does_not_jump_when_its_floor_goes) {
    table *self = yard_open_match(60);
    rp_actor *actor = lay_down(self, "dummy", rp_vec3_along(deck, RP_LEFT, 1.7F));
    crumble(self, FLOOR);
    for (uint32_t tick = 0; tick < self->rate; tick++) {
        float before = feet_of(actor).y;
        table_tick(self);
        assert_near(feet_of(actor).y, before, 10.0 / self->rate);
    }
    assert_near(feet_of(actor).y, 0, 0.03);
    table_close(self);
}

TEST(a_falling_floor_hurts_one_that_lies_beneath_it) {
    table *self = yard_open_match(0);
    rp_actor *actor = lay_down(self, "dummy", (rp_vec3){deck.x + 3.5F, 0, deck.z});
    server_place(self, actor, (rp_vec3){deck.x + 1.5F, 0, deck.z});
    float health = server_attribute(self, actor, "Health");
    crumble(self, POST);
    table_wait(self, 2);
    // The floor weighs 4,500 kg, and is above the usual `crush.speed` after half a metre.
    assert_true(server_attribute(self, actor, "Health") < health - 20);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lies_on_a_structure_and_drops_when_that_is_gone),
        cmocka_unit_test(a_break_beside_it_leaves_it_lying),
        cmocka_unit_test(one_that_lies_over_a_drop_goes_limp_again),
        cmocka_unit_test(it_comes_down_with_a_floor_and_gets_up_on_the_rubble),
        cmocka_unit_test(its_limbs_stay_on_a_floor_that_is_shown_falling),
        cmocka_unit_test(one_that_is_buried_stays_there_until_it_gets_up_outside),
        cmocka_unit_test(a_falling_floor_leaves_one_beneath_it_able_to_get_up),
        cmocka_unit_test(its_position_does_not_jump_when_its_floor_goes),
        cmocka_unit_test(a_falling_floor_hurts_one_that_lies_beneath_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
