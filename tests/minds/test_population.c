// A level's population, and the bodies that abilities spawn, in real matches.
#include "minds/yard.h"

static const char game[] =
    "'attributes': {'Health': {'base': 10}},"
    "'abilities': {"
    "  'call': {'input': 'call', 'steps': [{'spawn': 'imp', 'count': 2, 'offset': [0, 0, 3],"
    "    'seconds': 4, 'max_alive': 5, 'max_each': 3}]},"
    "  'breed': {'triggers': ['granted'], 'steps': [{'spawn': 'cell', 'count': 2,"
    "    'spread': 5, 'max_alive': 20}]}},"
    "'pawns': {'hero': {'abilities': ['call']}, 'imp': {}, 'cell': {'abilities': ['breed']},"
    "  'rat': {'health': 'Health'}, 'boss': {'health': 'Health', 'team': 'red'},"
    "  'coin': {'gravity': 0, 'solid': false}},"
    "'levels': {'yard': {'spawns': [{'at': [-20, 0, -20], 'row': {'count': 4, 'step': [9, 0, 0]}}],"
    "  'shapes': [{'kind': 'floor', 'size': [60, 60]},"
    "    {'kind': 'box', 'at': [3, 0, 0], 'size': [2, 4, 30]}],"
    "  'population': ["
    "    {'pawn': 'rat', 'count': 30, 'spread': 8, 'team': 'blue', 'corpse_seconds': 1,"
    "      'respawn_seconds': 3},"
    "    {'pawn': 'boss', 'at': [20, 0, 0], 'yaw': 90, 'corpse_seconds': 2},"
    "    {'pawn': 'coin', 'at': [0, 1, 25], 'ring': {'count': 4}, 'respawn_seconds': 2}]}}";

static table *open_yard(uint32_t players) {
    table *self = table_open(&(table_options){
        .define = game,
        .settings = "'match': {'pawn': 'hero', 'teams': ['red', 'blue'], 'seconds': 20,"
                    "  'intermission_seconds': 1}"});
    for (uint32_t index = 0; index < players; index++) {
        table_join(self, steady_link(0.2));
    }
    table_settle(self);
    return self;
}

static void slay(rp_actor *actor) {
    rp_body_of(actor->state)->is_dead = true;
}

TEST(a_match_begins_with_every_group_in_its_place) {
    table *self = open_yard(1);
    assert_int_equal(count_bodies(self, "rat"), 30);
    float furthest = 0;
    for (uint32_t index = 0; index < 30; index++) {
        const rp_actor *rat = find_body(self, "rat", index);
        furthest = rp_max(furthest, rp_vec3_length(feet_of(rat)));
        assert_true(feet_of(rat).x < 2); // neither in the wall nor behind it
        assert_near(feet_of(rat).y, 0, 0.02);
        assert_int_equal(rp_body_of(rat->state)->team, 2);
    }
    assert_near(furthest, 7.5, 1.5);
    rp_actor_info boss = shown_actor(self->guests, find_body(self, "boss", 0)->id);
    assert_near(boss.position.x, 20, 0.02);
    assert_near(boss.yaw, RP_PI / 2, 0.02);
    assert_int_equal(rp_body_of(find_body(self, "boss", 0)->state)->team, 1);
    assert_int_equal(count_bodies(self, "coin"), 4);
    assert_near(feet_of(find_body(self, "coin", 1)).x, 25, 0.001);
    assert_near(feet_of(find_body(self, "coin", 1)).y, 1, 0.001);
    table_close(self);
}

TEST(the_dead_are_removed_and_come_back_only_if_their_group_says_so) {
    table *self = open_yard(1);
    slay(find_body(self, "rat", 3));
    slay(find_body(self, "boss", 0));
    table_wait(self, 0.9);
    assert_int_equal(count_bodies(self, "rat"), 30);
    table_wait(self, 0.2);
    assert_int_equal(count_bodies(self, "rat"), 29);
    assert_int_equal(count_bodies(self, "boss"), 1);
    table_wait(self, 1.8);
    assert_int_equal(count_bodies(self, "rat"), 29);
    table_wait(self, 0.2);
    assert_int_equal(count_bodies(self, "rat"), 30);
    assert_int_equal(count_bodies(self, "boss"), 0);
    table_wait(self, 19);
    assert_int_equal(count_bodies(self, "boss"), 1); // in the next match
    assert_int_equal(count_bodies(self, "rat"), 30);
    table_close(self);
}

TEST(a_body_that_is_taken_away_comes_back) {
    table *self = open_yard(1);
    rp_world_remove(self->world, find_body(self, "coin", 0));
    table_wait(self, 1.9);
    assert_int_equal(count_bodies(self, "coin"), 3);
    table_wait(self, 0.2);
    assert_int_equal(count_bodies(self, "coin"), 4);
    table_close(self);
}

static void call(table *self, const guest *player, uint32_t times) {
    for (uint32_t time = 0; time < times; time++) {
        tap(player, "call");
        table_wait(self, 0.05);
    }
    table_wait(self, 0.3);
}

TEST(no_amount_of_pressing_spawns_more_than_the_step_allows) {
    table *self = open_yard(2);
    uint64_t corrections = stats_of(self->guests).corrections;
    call(self, self->guests, 1);
    assert_int_equal(count_bodies(self, "imp"), 2);
    const rp_actor *imp = find_body(self, "imp", 0);
    const rp_actor *owner = server_body(self, self->guests);
    assert_near(feet_of(imp).z - feet_of(owner).z, 3, 0.5);
    assert_int_equal(rp_body_of(imp->state)->team, rp_body_of(owner->state)->team);
    call(self, self->guests, 10);
    assert_int_equal(count_bodies(self, "imp"), 3);
    call(self, &self->guests[1], 10);
    assert_int_equal(count_bodies(self, "imp"), 5);
    table_wait(self, 4);
    assert_int_equal(count_bodies(self, "imp"), 0);
    call(self, &self->guests[1], 1);
    assert_int_equal(count_bodies(self, "imp"), 2);
    assert_int_equal(stats_of(self->guests).corrections, corrections);
    table_close(self);
}

TEST(bodies_that_spawn_their_own_kind_stop_at_the_limit) {
    table *self = open_yard(1);
    admit(self, "cell", (rp_vec3){-15, 0, 15});
    table_wait(self, 0.2);
    assert_int_equal(count_bodies(self, "cell"), 21);
    assert_int_equal(self->world->stage.fault_count, 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_begins_with_every_group_in_its_place),
        cmocka_unit_test(the_dead_are_removed_and_come_back_only_if_their_group_says_so),
        cmocka_unit_test(a_body_that_is_taken_away_comes_back),
        cmocka_unit_test(no_amount_of_pressing_spawns_more_than_the_step_allows),
        cmocka_unit_test(bodies_that_spawn_their_own_kind_stop_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
