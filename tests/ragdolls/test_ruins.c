// Ragdolls on structures and rubble.
#include "anim/solver_math.h"
#include "physics/physics.h"
#include "ragdolls/yard.h"
#include "sim/breaking/breaking.h"

enum { POST, FLOOR };

static const rp_vec3 deck = {-20, 1.5F, 15};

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
    for (const char *const *pawn = RP_WORDS("dummy"); *pawn != NULL; pawn++) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lies_on_a_structure_and_drops_when_that_is_gone),
        cmocka_unit_test(a_break_beside_it_leaves_it_lying),
        cmocka_unit_test(one_that_lies_over_a_drop_goes_limp_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
