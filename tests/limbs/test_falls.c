// Falls as a frontend sees them, through the public API and over a link.
#include "limbs/film.h"
#include "src/play.h"

TEST(the_hips_are_those_sent_and_no_limb_stays_in_a_ledge_or_stairs) {
    const rp_vec3 places[] = {ON_LEDGE, ABOVE_STAIRS};
    for (uint32_t trial = 0; trial < 2 * RP_COUNT_OF(places); trial++) {
        table *self = yard_open(places[trial / 2], steady_link(0.1));
        film take = film_of(self, trial % 2, 60);
        throw_down(self, (rp_vec3){0, 3, 4.5F});
        roll_until(&take, RP_RAGDOLL_LIMP);
        uint32_t frames_apart = 0;
        uint32_t frames_pressed = 0;
        for (uint32_t frame = 0; is_limp(&take); frame++) {
            float off = rp_vec3_distance(place_of(&take, "hips"), rp_vec3_of(take.ragdoll.hips));
            frames_apart += frame > 15 && off > 1e-4F;
            assert_near(off, 0, 0.3);
            frames_pressed += clearance_of(&take) < 0;
            assert_near(rp_min(clearance_of(&take), 0), 0, 0.03);
            roll(&take);
        }
        assert_in_range(frames_apart, 0, 45); // while limbs are jammed in a landing
        assert_in_range(frames_pressed, 0, 6);
        assert_true(place_of(&take, "hips").y < 2);
        table_close(self);
    }
}

TEST(a_powered_death_stumbles_clutches_falls_and_lies_quite_still) {
    table *self = yard_open(OPEN_FLOOR, steady_link(0.1));
    film take = film_of(self, ONLOOKER, 60);
    rp_body_of(server_body(self, &self->guests[0])->state)->is_dead = true;
    stumble(self, "spine");
    roll_until(&take, RP_RAGDOLL_POWERED);
    roll_for(&take, 0.5);
    assert_true(place_of(&take, "head").y > 1.1F);
    assert_near(rp_vec3_distance(place_of(&take, "left_hand"), place_of(&take, "spine")), 0, 0.32);

    // The hands get to the ground before the head does.
    while (place_of(&take, "head").y > 0.5F) {
        roll(&take);
    }
    assert_true(place_of(&take, "left_hand").y < 0.25F && place_of(&take, "right_hand").y < 0.25F);

    roll_until(&take, RP_RAGDOLL_LYING);
    roll_for(&take, 3);
    assert_true(place_of(&take, "head").y < 0.35F && clearance_of(&take) > 0);
    skeleton rest = take.shown;
    roll_for(&take, 1);
    assert_near(largest_step(&rest, &take.shown), 0, 1e-5);

    rp_vec3 hand = place_of(&take, "left_hand");
    rp_client_push(take.screen.player->client, take.actor, rp_vector_of(hand),
                   (rp_vector){0, 5, 0});
    roll_for(&take, 0.1);
    assert_true(largest_step(&rest, &take.shown) > 0.02F);
    table_close(self);
}

TEST(one_who_first_looks_or_has_stalled_sees_it_lying) {
    for (int has_looked = 0; has_looked < 2; has_looked++) {
        table *self = yard_open(OPEN_FLOOR, steady_link(0.1));
        const guest *onlooker = &self->guests[ONLOOKER];
        rp_actor *body = server_body(self, &self->guests[0]);
        if (has_looked) {
            pose_all(onlooker);
        }
        rp_body_of(body->state)->is_dead = true;
        throw_down(self, (rp_vec3){3, 2, 0});
        table_wait(self, 4);
        film take = film_of(self, ONLOOKER, 60);
        assert_int_equal(take.ragdoll.phase, RP_RAGDOLL_LYING);
        assert_true(place_of(&take, "head").y < 0.35F && place_of(&take, "left_foot").y < 0.4F);
        assert_true(clearance_of(&take) > 0);
        roll(&take);
        assert_near(take.speed, 0, 1);
        table_close(self);
    }
}

static double slow_clock(void *context) {
    return *(double *)context += 1;
}

TEST(far_away_or_over_the_budget_the_hips_still_keep_up) {
    for (int is_far = 0; is_far < 2; is_far++) {
        table *self = yard_open(OPEN_FLOOR, steady_link(0.1));
        for (int more = 0; more < 3; more++) {
            table_join(self, steady_link(0.1));
        }
        table_settle(self);
        film take = film_of(self, ONLOOKER, 60);
        double clock = 0;
        take.options.full_rate_metres = is_far ? 2 : INFINITY;
        take.options.budget_seconds = is_far ? 0 : 0.5F;
        take.options.clock = slow_clock;
        take.options.context = &clock;
        throw_down(self, (rp_vec3){4, 5, 0});
        roll_until(&take, RP_RAGDOLL_LIMP);
        roll_for(&take, 0.45);
        while (is_limp(&take)) {
            assert_near(rp_vec3_distance(place_of(&take, "hips"), rp_vec3_of(take.ragdoll.hips)), 0,
                        0.1);
            assert_true(is_far || take.stats.posed <= 2);
            roll(&take);
        }
        assert_true(place_of(&take, "head").y < 0.4F);
        roll_until(&take, RP_RAGDOLL_NONE);
        roll_for(&take, 0.5);
        assert_near(place_of(&take, "head").y, 1.5, 0.1);
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hips_are_those_sent_and_no_limb_stays_in_a_ledge_or_stairs),
        cmocka_unit_test(a_powered_death_stumbles_clutches_falls_and_lies_quite_still),
        cmocka_unit_test(one_who_first_looks_or_has_stalled_sees_it_lying),
        cmocka_unit_test(far_away_or_over_the_budget_the_hips_still_keep_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
