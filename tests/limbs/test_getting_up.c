// Getting up as a frontend sees it, through the public API and over a link.
#include "limbs/film.h"
#include "ragdoll/state.h"

static const char *get_up_clip(table *self) {
    const rp_fall *fall = rp_fall_of(self->game, server_body(self, &self->guests[0])->state);
    return fall->phase == RP_FALL_GETTING_UP ? self->game->clips[fall->clip].name : "";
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
    assert_string_equal(get_up_clip(self), strcmp(button, "knock_down") == 0 ? "get_up_from_back"
                                                                             : "get_up_from_front");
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
        cmocka_unit_test(a_body_that_is_thrown_again_while_it_rises_has_no_pop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
