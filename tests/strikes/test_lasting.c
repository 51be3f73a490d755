// Strikes that last, for those who come near later, and when the match does not.
#include "strikes/range.h"

static const char define[] = "'tags': ['Look'],"
                             "'pawns': {'mage': {'abilities': ['orb', 'mist']}},"
                             "'abilities': {"
                             "  'orb': {'input': 'orb', 'steps': [{'strike': {"
                             "    'projectile': {'speed': 2, 'seconds': 20, 'look': 'Look'}}}]},"
                             "  'mist': {'input': 'mist', 'steps': [{'strike': {"
                             "    'zone': {'radius': 1, 'seconds': 20, 'look': 'Look'}}}]}}";

// The shooter, at the origin, has cast both when this returns.
static table *cast_both(const char *settings, rp_vec3 watchers_place) {
    table *self = table_open(&(table_options){.define = define, .settings = settings});
    table_join(self, steady_link(0.2));
    table_join(self, steady_link(0.1));
    table_settle(self);
    server_place(self, server_body(self, &self->guests[SHOOTER]), (rp_vec3){0});
    server_place(self, server_body(self, &self->guests[WATCHER]), watchers_place);
    steer(&self->guests[SHOOTER], 0, 0);
    table_wait(self, 1);
    tap(&self->guests[SHOOTER], "orb");
    tap(&self->guests[SHOOTER], "mist");
    table_wait(self, 1);
    return self;
}

static void assert_shows_of_each(const guest *player, uint32_t count) {
    assert_int_equal(rp_client_projectiles(player->client, NULL, 0), count);
    assert_int_equal(rp_client_strikes(player->client, NULL, 0), count);
}

TEST(one_who_comes_near_later_is_shown_each_once) {
    table *self = cast_both(NULL, (rp_vec3){400, 0, 0});
    guest *watcher = &self->guests[WATCHER];
    assert_shows_of_each(watcher, 0);
    server_place(self, server_body(self, watcher), (rp_vec3){10, 0, 0});
    table_wait(self, 2);
    rp_projectile_info orb;
    assert_int_equal(rp_client_projectiles(watcher->client, &orb, 1), 1);
    assert_near(orb.position.z, 2 * 3, 1);
    table_wait(self, 19);
    for (const guest *player = self->guests; player <= watcher; player++) {
        assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 1);
        assert_int_equal(count_flights(player, RP_FLIGHT_EXPIRED), 1);
        assert_int_equal(count_strikes(player, RP_SHOWN_ZONE, RP_STRIKE_BEGAN), 1);
    }
    table_close(self);
}

TEST(a_new_match_ends_them_and_not_its_own) {
    table *self =
        cast_both("'match': {'seconds': 9, 'intermission_seconds': 2}", (rp_vec3){10, 0, 0});
    table_wait(self, 10 - (double)self->world->stage.tick / self->rate);
    assert_shows_of_each(&self->guests[SHOOTER], 1);
    assert_shows_of_each(&self->guests[WATCHER], 1);
    table_wait(self, 3);
    assert_shows_of_each(&self->guests[SHOOTER], 0);
    assert_shows_of_each(&self->guests[WATCHER], 0);
    server_place(self, server_body(self, &self->guests[WATCHER]), (rp_vec3){30, 0, 30});
    tap(&self->guests[SHOOTER], "orb");
    tap(&self->guests[SHOOTER], "mist");
    table_wait(self, 1);
    assert_shows_of_each(&self->guests[SHOOTER], 1);
    assert_shows_of_each(&self->guests[WATCHER], 1);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_comes_near_later_is_shown_each_once),
        cmocka_unit_test(a_new_match_ends_them_and_not_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
