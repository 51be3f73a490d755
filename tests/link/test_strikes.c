// Projectiles and lag compensation, as players see them.
#include "link/table.h"
#include "sim/strikes/hits.h"

static const char *const range =
    "'tags': ['Cue.Hit', 'Cue.Bolt', 'State.Stun'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}},"
    "'effects': {'hurt': {'modifiers': [{'attribute': 'Health', 'value': -1}]},"
    "  'stun': {'duration': 2, 'granted_tags': ['State.Stun']}},"
    "'abilities': {"
    "  'bolt': {'input': 'bolt', 'activation_blocked_tags': ['State.Stun'], 'steps': [{'strike': {"
    "    'projectile': {'speed': 30, 'radius': 0.1, 'seconds': 4, 'look': 'Cue.Bolt'},"
    "    'effects': ['hurt'], 'cue': 'Cue.Hit'}}]},"
    "  'beam': {'input': 'beam', 'steps': [{'strike': {"
    "    'sweep': {'reach': 50, 'radius': 0}, 'effects': ['hurt'], 'cue': 'Cue.Hit'}}]}}";

static table *open_range(rp_impairment link) {
    table *self = table_open(&(table_options){.define = range});
    table_join(self, link);
    table_join(self, steady_link(0.05));
    table_settle(self);
    server_place(self, server_body(self, &self->guests[0]), (rp_vec3){0, 0, 0});
    server_place(self, server_body(self, &self->guests[1]), (rp_vec3){-20, 0, 15});
    steer(self->guests, 0, 0);
    table_wait(self, 1);
    return self;
}

TEST(a_projectile_that_ends_early_has_one_launch_and_one_impact) {
    table *self = open_range(steady_link(0.2));
    guest *shooter = self->guests;
    uint64_t corrections = stats_of(shooter).corrections;
    for (uint32_t ticks = 3; ticks <= 22; ticks++) {
        // It starts 1.35 m up, and touches the floor 0.1 m above it, after so many half metres.
        float pitch = -asinf(1.25F / (0.5F * (float)ticks));
        rp_client_set_input(shooter->client, &(rp_input){.pitch = pitch});
        tap(shooter, "bolt");
        table_wait(self, 1);
        for (uint32_t index = 0; index < 2; index++) {
            const guest *player = &self->guests[index];
            assert_int_equal(count_events(player, RP_EVENT_PROJECTILE), 2 * (ticks - 2));
            const rp_projectile_event *impact =
                &last_event(player, RP_EVENT_PROJECTILE)->projectile;
            assert_int_equal(impact->phase, RP_FLIGHT_HIT);
            assert_near(impact->info.position.z, 1.25F / tanf(-pitch), 0.1);
            assert_int_equal(impact->info.look, id_of(player, RP_KIND_TAG, "Cue.Bolt"));
        }
    }
    assert_int_equal(stats_of(shooter).corrections, corrections);
    table_close(self);
}

TEST(a_held_press_whose_next_packets_are_lost_fires_once) {
    table *self = open_range(steady_link(0.2));
    guest *shooter = self->guests;
    rp_impairment link = steady_link(0.2);
    press(shooter, "bolt");
    table_tick(self);
    link.loss_up = 1;
    rp_client_impair(shooter->client, &link);
    table_wait(self, 10 / 60.0);
    link.loss_up = 0;
    rp_client_impair(shooter->client, &link);
    table_wait(self, 1);
    assert_int_equal(server_starts(self, "bolt"), 1);
    assert_int_equal(self->world->hits->projectile_count, 1);
    assert_int_equal(count_flights(shooter, RP_FLIGHT_LAUNCHED), 1);

    const guest *joiner = table_join(self, steady_link(0));
    table_wait(self, 0.5);
    rp_projectile_info seen;
    assert_int_equal(rp_client_projectiles(joiner->client, &seen, 1), 1);
    assert_near(seen.position.z, 0.5 * self->world->hits->projectiles->ticks_flown - 2, 2);
    assert_int_equal(seen.owner, rp_client_body(shooter->client));
    table_wait(self, 4);
    assert_int_equal(count_flights(joiner, RP_FLIGHT_EXPIRED), 1);
    table_close(self);
}

TEST(a_wrongly_predicted_projectile_is_revoked) {
    table *self = open_range(bad_link(1));
    server_apply(self, server_body(self, self->guests), "stun");
    tap(self->guests, "bolt");
    table_wait(self, 1);
    assert_int_equal(count_flights(self->guests, RP_FLIGHT_LAUNCHED), 1);
    assert_int_equal(count_flights(self->guests, RP_FLIGHT_REVOKED), 1);
    assert_int_equal(count_events(&self->guests[1], RP_EVENT_PROJECTILE), 0);
    table_close(self);
}

// The victim runs across at 5 m/s. Returns how many of five shots hit.
static float shoot_at_runner(table *self, const char *button, float lead_seconds_for_metre) {
    guest *shooter = &self->guests[0];
    guest *runner = &self->guests[1];
    rp_actor *victim = server_body(self, runner);
    steer(runner, 1, RP_PI / 2);
    table_wait(self, 1.5);
    for (int count = 0; count < 5; count++) {
        rp_vector seen = shown_actor(shooter, victim->id).position;
        float aim_x = seen.x;
        for (int pass = 0; pass < 4; pass++) {
            aim_x = seen.x + 5 * lead_seconds_for_metre * hypotf(aim_x, seen.z);
        }
        steer(shooter, 0, atan2f(aim_x, seen.z));
        tap(shooter, button);
        table_wait(self, 1);
    }
    table_wait(self, 1);
    return 100 - server_attribute(self, victim, "Health");
}

TEST(a_player_hits_what_it_sees) {
    table *self = open_range(steady_link(0.2));
    assert_near(shoot_at_runner(self, "beam", 0), 5, 0);
    const rp_cue_event *hit = &last_event(self->guests, RP_EVENT_CUE)->cue;
    assert_int_equal(hit->source, rp_client_body(self->guests->client));
    assert_near(hit->place.y, 1.35, 0.02);
    assert_near(hit->place.z, 15, 0.41);
    table_close(self);

    self = open_range(steady_link(0.2));
    assert_near(shoot_at_runner(self, "bolt", 1 / 30.0F), 5, 0);
    for (uint32_t index = 0; index < 2; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(count_flights(player, RP_FLIGHT_HIT), 5);
        assert_int_equal(last_event(player, RP_EVENT_PROJECTILE)->projectile.victim,
                         rp_client_body(self->guests[1].client));
        assert_int_equal(count_cues(player, "Cue.Hit", RP_CUE_EXECUTED), 5);
    }
    table_close(self);
}

// A quarter of a second beyond the cap puts the runner 1.25 m further, three times its radius.
TEST(lag_beyond_the_cap_is_not_made_up_for) {
    table *self = open_range(steady_link(0.6));
    assert_near(shoot_at_runner(self, "beam", 0), 0, 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_projectile_that_ends_early_has_one_launch_and_one_impact),
        cmocka_unit_test(a_held_press_whose_next_packets_are_lost_fires_once),
        cmocka_unit_test(a_wrongly_predicted_projectile_is_revoked),
        cmocka_unit_test(a_player_hits_what_it_sees),
        cmocka_unit_test(lag_beyond_the_cap_is_not_made_up_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
