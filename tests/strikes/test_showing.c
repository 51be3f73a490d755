// What the owner of a strike, a watcher and a late joiner are shown.
#include "strikes/range.h"

static rp_vec3 vec3_of(rp_vector vector) {
    return (rp_vec3){vector.x, vector.y, vector.z};
}

static rp_strike_info only_strike(const guest *player) {
    rp_strike_info info;
    assert_int_equal(rp_client_strikes(player->client, &info, 1), 1);
    return info;
}

TEST(a_tracer_is_shown_at_once_and_only_once) {
    table *self = open_range(bad_link(1));
    guest *shooter = &self->guests[SHOOTER];
    guest *watcher = &self->guests[WATCHER];
    tap(shooter, "rifle");
    table_wait(self, 2 / 60.0);
    assert_int_equal(rp_client_strikes(shooter->client, NULL, 0), 2);
    server_apply(self, server_body(self, shooter), "hurt");
    table_wait(self, 1);
    for (const guest *player = shooter; player <= watcher; player++) {
        assert_int_equal(count_strikes(player, RP_SHOWN_TRACER, RP_STRIKE_BEGAN), 2);
        const rp_strike_info *rebound = last_strike(player);
        assert_near(rebound->from.z, WALL_Z, 0.02);
        assert_near(rebound->to.z, 2 * WALL_Z - 50, 0.03);
        assert_int_equal(rebound->ending, RP_ENDS_IN_AIR);
        assert_int_equal(rebound->owner, rp_client_body(shooter->client));
        assert_int_equal(rebound->look, id_of(player, RP_KIND_TAG, "Look"));
        const rp_strike_info *first = &last_event(player, RP_EVENT_STRIKE)[-1].strike.info;
        assert_near(first->from.y, EYE_HEIGHT, 0.02);
        assert_int_equal(first->ending, RP_ENDS_AT_LEVEL);
        assert_near(first->normal.z, -1, 1e-4);
        assert_int_equal(rp_client_strikes(player->client, NULL, 0), 0);
    }
    steer(shooter, 0, RP_PI / 2);
    tap(shooter, "rifle");
    table_wait(self, 1);
    for (const guest *player = shooter; player <= watcher; player++) {
        assert_int_equal(last_strike(player)->ending, RP_ENDS_AT_BODY);
        assert_near(last_strike(player)->to.x, MARK_X - 0.4, 0.03);
    }
    table_close(self);
}

TEST(the_owner_is_told_what_it_cannot_predict_and_nobody_what_has_no_look) {
    table *self = open_range(steady_link(0.2));
    tap(self->guests, "secret");
    table_wait(self, 2);
    tap(self->guests, "judgement");
    table_wait(self, 1);
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        assert_int_equal(count_events(&self->guests[index], RP_EVENT_STRIKE), 1);
        assert_int_equal(count_events(&self->guests[index], RP_EVENT_PROJECTILE), 0);
    }
    table_close(self);
}

TEST(every_pellet_is_shown_once_even_across_a_correction) {
    table *self = open_range(steady_link(0.2));
    tap(self->guests, "shotgun");
    server_apply(self, server_body(self, self->guests), "hurt");
    table_wait(self, 2);
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_strikes(player, RP_SHOWN_TRACER, RP_STRIKE_BEGAN), 20);
        assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 20);
        assert_int_equal(count_flights(player, RP_FLIGHT_HIT), 20);
    }
    table_close(self);
}

// Watches the one projectile until it ends. Returns its longest step from one tick to the next.
static float watch_flight(table *self, const guest *player, rp_vec3 *last) {
    rp_projectile_info info;
    while (rp_client_projectiles(player->client, &info, 1) == 0) {
        table_tick(self);
    }
    float longest = 0;
    for (*last = vec3_of(info.position); rp_client_projectiles(player->client, &info, 1) == 1;
         table_tick(self)) {
        longest = rp_max(longest, rp_vec3_distance(*last, vec3_of(info.position)));
        *last = vec3_of(info.position);
    }
    return longest;
}

TEST(a_projectile_slides_over_to_the_servers_launch) {
    table *self = open_range(steady_link(0.2));
    guest *shooter = self->guests;
    server_place(self, server_body(self, shooter), (rp_vec3){1.5F, 0, 0});
    tap(shooter, "rocket");
    rp_vec3 last;
    assert_true(watch_flight(self, shooter, &last) < 20 / 60.0 + 0.1);
    assert_near(last.x, 1.5, 0.01);
    table_wait(self, 1);
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_events(player, RP_EVENT_PROJECTILE), 2);
        assert_near(last_event(player, RP_EVENT_PROJECTILE)->projectile.normal.z, -1, 1e-4);
        assert_int_equal(count_strikes(player, RP_SHOWN_EXPLOSION, RP_STRIKE_BEGAN), 1);
        assert_near(last_strike(player)->from.x, 1.5, 0.02);
        assert_near(last_strike(player)->from.z, WALL_Z - 0.1, 0.02);
    }
    table_close(self);
}

TEST(a_projectile_is_not_seen_to_pass_its_victim_and_hit_the_wall_behind) {
    table *self = open_range(steady_link(0.2));
    server_place(self, mark_of(self), (rp_vec3){0, 0, WALL_Z - 0.45F});
    table_wait(self, 0.5);
    for (int count = 0; count < 2; count++) {
        tap(self->guests, "dart");
        table_wait(self, 61 / 60.0);
        for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
            const rp_event *hit = last_event(&self->guests[index], RP_EVENT_PROJECTILE);
            assert_int_equal(hit->projectile.victim, mark_of(self)->id);
            assert_near(hit->projectile.info.position.z, WALL_Z - 0.45 - 0.5, 0.03);
        }
    }
    table_close(self);
}

TEST(a_weapons_scattered_pellets_are_shown_once_and_fly_alike_for_all) {
    table *self = open_range(bad_link(3));
    press(self->guests, "scatter");
    table_wait(self, 0.95);
    release(self->guests, "scatter");
    table_wait(self, 2);
    double sums[2] = {0};
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 8 * 8);
        assert_int_equal(count_flights(player, RP_FLIGHT_HIT), 8 * 8);
        for (const rp_event *event = player->events.items;
             event < player->events.items + player->events.count; event++) {
            sums[index] +=
                event->kind == RP_EVENT_PROJECTILE ? fabsf(event->projectile.info.position.x) : 0;
        }
    }
    assert_true(sums[SHOOTER] > 10);
    assert_near(sums[SHOOTER], sums[WATCHER], 1e-3);
    table_close(self);
}

// It falls 1.25 m in half a second, and each hop has half the speed, so a quarter of the length.
TEST(a_grenade_bounces_and_explodes_at_the_same_place_for_all) {
    table *self = open_range(steady_link(0.2));
    tap(self->guests, "grenade");
    rp_vec3 last;
    assert_true(watch_flight(self, self->guests, &last) < 16.5 / 60);
    assert_int_equal(count_strikes(self->guests, RP_SHOWN_EXPLOSION, RP_STRIKE_BEGAN), 1);
    table_wait(self, 1);
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_flights(player, RP_FLIGHT_GLANCED), 4);
        assert_int_equal(count_flights(player, RP_FLIGHT_EXPIRED), 1);
        assert_int_equal(count_strikes(player, RP_SHOWN_EXPLOSION, RP_STRIKE_BEGAN), 1);
        assert_near(last_strike(player)->from.z, 7.5 + 15 * (1 / 4.0 + 1 / 16.0 + 1 / 64.0), 0.15);
        assert_near(last_strike(player)->from.z, last.z, 0.02);
    }
    table_close(self);
}

TEST(a_missile_follows_a_runner_without_jumps) {
    for (uint32_t index = SHOOTER; index <= WATCHER; index++) {
        table *self = open_range(bad_link(2));
        const guest *player = &self->guests[index];
        rp_actor *mark = mark_of(self);
        self->world->turns[rp_actor_slot(mark->id)] =
            (rp_turn){.kind = RP_TURN_GIVEN, .controls.steering.forward = -RP_FULL_TILT};
        rp_client *client = self->guests[SHOOTER].client;
        rp_client_activate(client, id_of(player, RP_KIND_ABILITY, "missile"), mark->id);
        rp_vec3 last;
        assert_true(watch_flight(self, player, &last) < 12 / 60.0 + 0.1);
        table_wait(self, 1);
        assert_near(server_attribute(self, mark, "Health"), 99, 0);
        assert_int_equal(count_events(player, RP_EVENT_PROJECTILE), 2);
        const rp_projectile_event *hit = &last_event(player, RP_EVENT_PROJECTILE)->projectile;
        assert_int_equal(hit->victim, mark->id);
        assert_int_equal(hit->info.target, mark->id);
        assert_true(rp_vec3_distance(last, vec3_of(hit->info.position)) < 1);
        table_close(self);
    }
}

TEST(a_beam_follows_the_aim_for_everybody) {
    table *self = open_range(steady_link(0.2));
    guest *shooter = self->guests;
    uint64_t corrections = stats_of(shooter).corrections;
    tap(shooter, "beam");
    table_wait(self, 2 / 60.0);
    assert_near(only_strike(shooter).to.z, WALL_Z, 0.01);
    assert_int_equal(only_strike(shooter).ending, RP_ENDS_AT_LEVEL);
    steer(shooter, 0, RP_PI / 2);
    table_wait(self, 0.5);
    const guest *joiner = table_join(self, steady_link(0));
    table_wait(self, 0.7);
    for (const guest *player = shooter; player <= joiner; player++) {
        assert_near(only_strike(player).to.x, MARK_X - 0.4, 0.03);
        assert_int_equal(only_strike(player).ending, RP_ENDS_AT_BODY);
    }
    table_wait(self, 3);
    for (const guest *player = shooter; player <= joiner; player++) {
        assert_int_equal(count_strikes(player, RP_SHOWN_BEAM, RP_STRIKE_BEGAN), 1);
        assert_int_equal(count_strikes(player, RP_SHOWN_BEAM, RP_STRIKE_ENDED), 1);
    }
    assert_int_equal(stats_of(shooter).corrections, corrections);
    table_close(self);
}

TEST(a_zone_is_shown_once_even_if_its_owner_has_gone) {
    table *self = open_range(steady_link(0.2));
    guest *shooter = self->guests;
    tap(shooter, "trap");
    table_wait(self, 2 / 60.0);
    assert_near(only_strike(shooter).from.z, 5, 0.02);
    table_wait(self, 5);
    assert_int_equal(count_events(shooter, RP_EVENT_STRIKE), 1);
    rp_client_disconnect(shooter->client);
    table_wait(self, 0.5);
    const guest *joiner = table_join(self, steady_link(0));
    table_wait(self, 0.4);
    assert_near(only_strike(joiner).seconds_left, 12 - 5.9, 0.4);
    table_wait(self, 7);
    for (const guest *player = &self->guests[WATCHER]; player <= joiner; player++) {
        assert_int_equal(count_strikes(player, RP_SHOWN_ZONE, RP_STRIKE_BEGAN), 1);
        assert_int_equal(count_strikes(player, RP_SHOWN_ZONE, RP_STRIKE_ENDED), 1);
    }
    table_close(self);
}

TEST(a_wrongly_predicted_zone_or_beam_is_taken_back) {
    table *self = open_range(bad_link(1));
    server_apply(self, server_body(self, self->guests), "stun");
    tap(self->guests, "trap");
    tap(self->guests, "beam");
    table_wait(self, 1);
    assert_int_equal(count_strikes(self->guests, RP_SHOWN_ZONE, RP_STRIKE_REVOKED), 1);
    assert_int_equal(count_strikes(self->guests, RP_SHOWN_BEAM, RP_STRIKE_ENDED), 1);
    assert_int_equal(rp_client_strikes(self->guests->client, NULL, 0), 0);
    assert_int_equal(count_events(&self->guests[WATCHER], RP_EVENT_STRIKE), 0);
    table_close(self);
}

// The stall is longer than the client's history of two seconds.
TEST(a_zone_is_entered_once_however_long_its_victims_link_stalls) {
    table *self = open_range(steady_link(0.2));
    guest *victim = &self->guests[WATCHER];
    tap(self->guests, "trap");
    server_place(self, server_body(self, victim), (rp_vec3){0, 0, 5});
    table_wait(self, 0.1);
    rp_impairment link = steady_link(0.05);
    link.loss_up = 1;
    link.loss_down = 1;
    rp_client_impair(victim->client, &link);
    table_wait(self, 5);
    link = steady_link(0.05);
    rp_client_impair(victim->client, &link);
    table_wait(self, 3);
    assert_near(server_attribute(self, server_body(self, victim), "Health"), 99, 0);
    assert_near(shown_attribute(victim, rp_client_body(victim->client), "Health"), 99, 0);
    assert_int_equal(count_cues(victim, "Cue.Hit", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_strikes(victim, RP_SHOWN_ZONE, RP_STRIKE_BEGAN), 1);
    table_close(self);
}

// A client may name any body that it is sent.
TEST(naming_a_target_out_of_range_or_behind_a_wall_gains_nothing) {
    table *self = open_range(steady_link(0.1));
    guest *shooter = self->guests;
    rp_actor *mark = mark_of(self);
    const struct {
        rp_vec3 shooter;
        float health;
    } cases[] = {{{0, 0, 0}, 100}, {{MARK_X, 0, WALL_Z + 3}, 100}, {{MARK_X, 0, 15}, 99}};
    server_place(self, mark, (rp_vec3){MARK_X, 0, 25});
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        server_place(self, server_body(self, shooter), cases[index].shooter);
        table_wait(self, 0.5);
        rp_client_activate(shooter->client, id_of(shooter, RP_KIND_ABILITY, "smite"), mark->id);
        table_wait(self, 0.5);
        assert_near(server_attribute(self, mark, "Health"), cases[index].health, 0);
    }
    table_close(self);
}

TEST(no_argument_crashes_the_queries) {
    table *self = open_range(steady_link(0));
    tap(self->guests, "rifle");
    table_wait(self, 0.1);
    rp_strike_info one;
    assert_int_equal(rp_client_strikes(NULL, &one, 1), 0);
    assert_int_equal(rp_client_strikes(self->guests->client, NULL, 1), 0);
    assert_int_equal(rp_client_strikes(self->guests->client, &one, 1), 2);
    rp_client_disconnect(self->guests->client);
    assert_int_equal(rp_client_strikes(self->guests->client, &one, 1), 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tracer_is_shown_at_once_and_only_once),
        cmocka_unit_test(the_owner_is_told_what_it_cannot_predict_and_nobody_what_has_no_look),
        cmocka_unit_test(every_pellet_is_shown_once_even_across_a_correction),
        cmocka_unit_test(a_projectile_slides_over_to_the_servers_launch),
        cmocka_unit_test(a_projectile_is_not_seen_to_pass_its_victim_and_hit_the_wall_behind),
        cmocka_unit_test(a_weapons_scattered_pellets_are_shown_once_and_fly_alike_for_all),
        cmocka_unit_test(a_grenade_bounces_and_explodes_at_the_same_place_for_all),
        cmocka_unit_test(a_missile_follows_a_runner_without_jumps),
        cmocka_unit_test(a_beam_follows_the_aim_for_everybody),
        cmocka_unit_test(a_zone_is_shown_once_even_if_its_owner_has_gone),
        cmocka_unit_test(a_wrongly_predicted_zone_or_beam_is_taken_back),
        cmocka_unit_test(a_zone_is_entered_once_however_long_its_victims_link_stalls),
        cmocka_unit_test(naming_a_target_out_of_range_or_behind_a_wall_gains_nothing),
        cmocka_unit_test(no_argument_crashes_the_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
