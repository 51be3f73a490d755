// Falls as a frontend sees them, through the public API and over a link.
#include "limbs/yard.h"
#include "src/play.h"

enum { OWNER, ONLOOKER };

typedef struct {
    screen screen;
    rp_posing_options options;
    rp_posing_stats stats;
    rp_actor_id actor;
    skeleton shown;
    rp_ragdoll_info ragdoll;
    float speed;      // of the fastest bone, since the frame before
    float body_speed; // the same without the sword's tip, which swings on a long lever
} film;

static void pose(film *self) {
    const guest *player = self->screen.player;
    assert_int_equal(rp_client_pose(player->client, &self->options, &self->stats), RP_OK);
    self->shown = shown_skeleton(player, self->actor);
    self->ragdoll = shown_ragdoll(player, self->actor);
}

static void roll(film *self) {
    skeleton before = self->shown;
    next_frame(&self->screen);
    pose(self);
    self->speed = largest_step(&before, &self->shown) / (float)self->screen.seconds;
    uint32_t tip = bone_named(self->screen.table, "sword_tip");
    before.places[tip] = self->shown.places[tip];
    self->body_speed = largest_step(&before, &self->shown) / (float)self->screen.seconds;
}

static film film_of(table *self, uint32_t guest_index, double rate) {
    film made = {.screen = screen_of(self, &self->guests[guest_index], rate),
                 .options = {.size = sizeof made.options, .full_rate_metres = INFINITY},
                 .actor = server_body(self, &self->guests[0])->id};
    pose(&made);
    return made;
}

static void roll_for(film *self, double seconds) {
    for (long frame = 0; frame < lround(seconds / self->screen.seconds); frame++) {
        roll(self);
    }
}

static void roll_until(film *self, rp_ragdoll_phase phase) {
    while (self->ragdoll.phase != phase) {
        assert_true(self->screen.frames * self->screen.seconds < 20);
        roll(self);
    }
}

static rp_vec3 place_of(const film *self, const char *bone) {
    return self->shown.places[bone_named(self->screen.table, bone)];
}

static bool is_limp(const film *self) {
    return self->ragdoll.phase != RP_RAGDOLL_NONE && self->ragdoll.phase != RP_RAGDOLL_GETTING_UP;
}

// The least height over the level of the joints at the ends of the body.
static float clearance_of(const film *self) {
    const rp_level *level = self->screen.table->world->surroundings.level;
    float least = FLT_MAX;
    for (const char *const *bone = RP_WORDS("head", "left_hand", "right_hand", "left_foot",
                                            "right_foot", "left_shin", "right_shin");
         *bone != NULL; bone++) {
        rp_vec3 place = place_of(self, *bone);
        rp_vec3 above = {place.x, 10, place.z};
        float ground = 10 - 20 * rp_level_trace(level, above, rp_vec3_along(above, RP_UP, -20), 0);
        least = rp_min(least, place.y - ground);
    }
    return least;
}

static void assert_get_up_has_no_pop(uint32_t guest_index, const char *button, double rate,
                                     float aim) {
    table *self = yard_open(OPEN_FLOOR, steady_link(0.1));
    film take = film_of(self, guest_index, rate);
    tap(&self->guests[0], button);
    float speed_before = 0;
    while (take.ragdoll.phase == RP_RAGDOLL_NONE && take.screen.frames < rate) {
        speed_before = take.speed;
        roll(&take);
    }
    assert_true(is_limp(&take));
    assert_near(take.speed, speed_before, 3);
    roll_until(&take, RP_RAGDOLL_LYING);
    steer(&self->guests[0], 0, aim);
    roll_until(&take, RP_RAGDOLL_GETTING_UP);
    assert_near(take.speed, 0, 0.5);

    // At 144 frames a second, a jump of 2 cm would be more than this gain in speed.
    while (take.ragdoll.seconds < 0.8F) {
        speed_before = take.speed;
        roll(&take);
        assert_near(rp_max(take.speed - speed_before, 0), 0, 400 / rate);
        assert_near(take.body_speed, 0, 10);
        assert_true(clearance_of(&take) > -0.03F);
    }
    roll_until(&take, RP_RAGDOLL_NONE);
    roll_for(&take, 0.3);
    assert_near(place_of(&take, "head").y, 1.5, 0.1);
    table_close(self);
}

TEST(a_knock_down_and_its_get_up_have_no_pop) {
    for (uint32_t guest_index = OWNER; guest_index <= ONLOOKER; guest_index++) {
        assert_get_up_has_no_pop(guest_index, "knock_down", 60, 0);
        assert_get_up_has_no_pop(guest_index, "knock_down", 144, 2.5F);
        assert_get_up_has_no_pop(guest_index, "knock_forward", 60, -2);
        assert_get_up_has_no_pop(guest_index, "knock_forward", 30, 0);
    }
}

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

TEST(a_body_that_is_thrown_again_while_it_rises_has_no_pop) {
    table *self = yard_open(OPEN_FLOOR, steady_link(0.1));
    film take = film_of(self, ONLOOKER, 60);
    tap(&self->guests[0], "knock_down");
    roll_until(&take, RP_RAGDOLL_GETTING_UP);
    throw_down(self, (rp_vec3){1, 0, 0});
    for (int frame = 0; frame < 40; frame++) {
        roll(&take);
        assert_near(take.body_speed, 0, 6);
    }
    assert_true(is_limp(&take));
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knock_down_and_its_get_up_have_no_pop),
        cmocka_unit_test(the_hips_are_those_sent_and_no_limb_stays_in_a_ledge_or_stairs),
        cmocka_unit_test(a_powered_death_stumbles_clutches_falls_and_lies_quite_still),
        cmocka_unit_test(one_who_first_looks_or_has_stalled_sees_it_lying),
        cmocka_unit_test(far_away_or_over_the_budget_the_hips_still_keep_up),
        cmocka_unit_test(a_body_that_is_thrown_again_while_it_rises_has_no_pop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
