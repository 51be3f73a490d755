// Each notify fires once: for abilities on the server, and for every frontend.
#include "game/systems.h"
#include "link/puppet.h"

static const uint32_t rates[] = {20, 24, 30, 60, 90, 128};

static table *open_pair(uint32_t rate, rp_impairment link) {
    table *self = open_puppets(rate);
    table_join(self, link);
    table_join(self, bad_link(rate));
    table_settle(self);
    server_place(self, server_body(self, &self->guests[1]), (rp_vec3){-5, 0, 0});
    table_wait(self, 1);
    return self;
}

static void assert_all_count(const table *self, const char *tag, const char *attribute,
                             uint32_t count) {
    const rp_actor *body = server_body(self, self->guests);
    assert_near(server_attribute(self, body, attribute), count, 0);
    assert_int_equal(count_notifies(&self->guests[0], body->id, tag), count);
    assert_int_equal(count_notifies(&self->guests[1], body->id, tag), count);
}

// A walk of 2 m/s has a step at 0 s and then each half second.
TEST(footsteps_fire_once_in_each_loop_at_every_tick_rate) {
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        table *self = open_pair(rates[index], steady_link(0.1));
        steer(self->guests, 0.4F, RP_PI);
        table_wait(self, 10.25);
        steer(self->guests, 0, RP_PI);
        table_wait(self, 2);
        assert_all_count(self, "Step", "Steps", 21);
        table_close(self);
    }
}

TEST(changes_of_gait_neither_drop_nor_double_a_footstep) {
    table *self = open_pair(60, steady_link(0.1));
    for (int count = 0; count < 300; count++) {
        steer(self->guests, count % 3 == 0 ? 0.3F : 0.55F, RP_PI * (float)(count / 30 % 2));
        table_wait(self, 0.13 + 0.01 * (count % 7));
    }
    steer(self->guests, 0, 0);
    table_wait(self, 2);
    uint32_t steps = (uint32_t)server_attribute(self, server_body(self, self->guests), "Steps");
    // 48 s at 1.5 or 2.75 m/s, where a cycle of two steps is 2 or 2.19 m.
    assert_near(steps, 48 * (1.5 / 3 + 2.75 / 1.094 * 2 / 3), 3);
    assert_all_count(self, "Step", "Steps", steps);
    table_close(self);
}

// The section that loops begins at 0.25 s and lasts as long, and the chant leaves it after 1.9 s.
TEST(a_section_fires_its_own_notifies_in_each_turn_and_no_others) {
    static const uint32_t even_rates[] = {20, 60, 128};
    for (size_t index = 0; index < RP_COUNT_OF(even_rates); index++) {
        table *self = open_pair(even_rates[index], steady_link(0.1));
        tap(self->guests, "chant");
        table_wait(self, 4);
        assert_all_count(self, "Turn", "Turns", 7);
        assert_all_count(self, "Hit", "Hits", 1);
        table_close(self);
    }
}

TEST(rollbacks_do_not_repeat_a_notify) {
    table *self = open_pair(60, bad_link(3));
    rp_actor *body = server_body(self, self->guests);
    for (int count = 0; count < 20; count++) {
        rp_impairment link = bad_link(3);
        link.loss_up = 1;
        rp_client_impair(self->guests->client, &link);
        tap(self->guests, "lunge");
        for (int tick = 0; tick < 150; tick++) {
            link.loss_up = tick < count ? 1 : 0.1;
            rp_client_impair(self->guests->client, &link);
            server_apply(self, body, "cut");
            table_tick(self);
        }
    }
    assert_true(stats_of(self->guests).corrections > 1000);
    assert_all_count(self, "Hit", "Hits", 20);
    table_close(self);
}

TEST(random_play_with_clips_predicts_without_a_correction) {
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        rp_impairment link = bad_link(rates[index]);
        link.loss_up = 0;
        table *self = open_puppets(rates[index]);
        guest *hero = table_join(self, link);
        table_settle(self);
        for (uint32_t tick = 0; tick < 200 * self->rate; tick++) {
            play_at_random(hero);
            table_tick(self);
        }
        stop_playing(hero);
        table_wait(self, 4);
        const rp_actor *body = server_body(self, hero);
        assert_true(rp_character_is_sound(body->state, self->game));
        assert_int_equal(stats_of(hero).corrections, 0);
        assert_near(count_notifies(hero, body->id, "Step"), server_attribute(self, body, "Steps"),
                    0);
        assert_false(server_has_tag(self, body, "Safe") || server_has_tag(self, body, "Free"));
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footsteps_fire_once_in_each_loop_at_every_tick_rate),
        cmocka_unit_test(changes_of_gait_neither_drop_nor_double_a_footstep),
        cmocka_unit_test(a_section_fires_its_own_notifies_in_each_turn_and_no_others),
        cmocka_unit_test(rollbacks_do_not_repeat_a_notify),
        cmocka_unit_test(random_play_with_clips_predicts_without_a_correction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
