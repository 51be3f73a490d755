// Minds take cover, fire from it, and leave it when it no longer hides them. The threat is at
// z = 15, and each wall is 3 m wide.
#include "minds/yard.h"

static const char game_format[] =
    "'materials': {'stone': {}, 'glass': {'transparent': true}},"
    "'structures': {"
    "  'wall': {'material': 'stone', 'parts': [{'size': [3, 2.2, 0.3]}]},"
    "  'kerb': {'material': 'stone', 'parts': [{'size': [3, 0.8, 0.3]}]},"
    "  'pane': {'material': 'glass', 'parts': [{'size': [3, 2.2, 0.3]}]}},"
    "'abilities': {'shoot': {}, 'rest': {}},"
    "'minds': {'hider': {'senses': {'awareness': 50},"
    "    'moves': [{'do': 'take_cover'}, {'do': 'flee'}],"
    "    'actions': [{'activate': 'rest', 'needs': 'nothing', 'if': 'in_cover'}]},"
    "  'sniper': {'senses': {'awareness': 50}, 'reaction_seconds': 0.1, 'moves': ["
    "    {'do': 'take_cover', 'peek_seconds': 1, 'pause_seconds': 1, 'peek_if': 'distance > 10'}],"
    "    'actions': [{'activate': 'shoot', 'if': 'peeking'}]}},"
    "'pawns': {'hero': {'team': 1}, 'hider': {'team': 2, 'mind': 'hider', 'abilities': ['rest']},"
    "  'sniper': {'team': 2, 'mind': 'sniper', 'abilities': ['shoot']}},"
    "'levels': {'yard': {'spawns': [{}], 'structures': [%s],"
    "  'shapes': [{'kind': 'floor', 'size': [60, 60]}, %s]}}";

#define WALL "{'structure': 'wall'}"
#define TWO_WALLS WALL ", {'structure': 'wall', 'at': [-7, 0, 0]}"

typedef struct {
    table *table;
    rp_actor *threat;
    rp_actor *body;
} standoff;

static standoff open_standoff(const char *pawn, const char *structures, const char *shapes) {
    rp_arena arena = {0};
    table *self = table_open(
        &(table_options){.define = rp_arena_format(&arena, game_format, structures, shapes),
                         .settings = "'match': {'pawn': 'hero'}",
                         .max_players = 64});
    rp_arena_release(&arena);
    rp_actor *threat = admit(self, "hero", (rp_vec3){0, 0, 15});
    return (standoff){self, threat, admit(self, pawn, (rp_vec3){4, 0, -3})};
}

// Whether it is close to the wall at that x, with the wall across its line to the threat.
static bool is_behind(const standoff *self, const rp_actor *body, float wall_x) {
    rp_vec3 feet = feet_of(body);
    rp_vec3 threat = feet_of(self->threat);
    float crossing = feet.x + (threat.x - feet.x) * feet.z / (feet.z - threat.z);
    return feet.z * threat.z < 0 && fabsf(feet.z) < 2 && fabsf(crossing - wall_x) < 1.5F;
}

static bool has_cover(const standoff *self, const rp_actor *body) {
    return memory_of(self->table, body)->cover.phase != RP_COVER_NONE;
}

TEST(a_mind_hides_behind_the_nearest_wall_and_stays) {
    standoff self = open_standoff("hider", TWO_WALLS, "");
    table_wait(self.table, 0.5);
    assert_int_equal(server_starts(self.table, "rest"), 0);
    table_wait(self.table, 1.5);
    rp_vec3 place = feet_of(self.body);
    table_wait(self.table, 5);
    assert_true(is_behind(&self, self.body, 0));
    assert_near(rp_vec3_distance(place, feet_of(self.body)), 0, 0.01);
    assert_true(server_starts(self.table, "rest") >= 5 / 0.2);
    table_close(self.table);
}

TEST(the_level_itself_is_cover_too) {
    standoff self = open_standoff("hider", "", "{'kind': 'box', 'size': [3, 2.2, 0.3]}");
    table_wait(self.table, 2);
    assert_true(is_behind(&self, self.body, 0));
    table_close(self.table);
}

TEST(what_is_low_transparent_or_too_far_is_no_cover) {
    const char *structures[] = {"{'structure': 'kerb'}", "{'structure': 'pane'}",
                                "{'structure': 'wall', 'at': [-14, 0, 5]}"};
    for (size_t index = 0; index < RP_COUNT_OF(structures); index++) {
        standoff self = open_standoff("hider", structures[index], "");
        table_wait(self.table, 2);
        assert_false(has_cover(&self, self.body));
        assert_true(feet_of(self.body).z < -10);
        table_close(self.table);
    }
}

// It is in a pen of low fences, beside the wall.
TEST(cover_that_cannot_be_walked_to_is_not_taken) {
    standoff self = open_standoff(
        "hider", WALL,
        "{'kind': 'group', 'at': [4, 0, -3], 'shapes': [{'kind': 'box', 'at': [0, 0, 1.5],"
        "  'size': [3.2, 0.8, 0.2], 'ring': {'count': 4}}]}");
    table_wait(self.table, 0.5);
    assert_false(has_cover(&self, self.body));
    table_close(self.table);
}

TEST(broken_cover_is_left_in_the_next_tick_for_other_cover) {
    for (int delay = 0; delay < 4; delay++) {
        standoff self = open_standoff("hider", TWO_WALLS, "");
        table_wait(self.table, 2 + delay / 60.0);
        raze(self.table, 0);
        table_tick(self.table);
        const rp_memory *memory = memory_of(self.table, self.body);
        assert_int_not_equal(memory->cover.phase, RP_COVER_HIDING);
        assert_int_not_equal(memory->legs, RP_LEGS_STILL);
        table_wait(self.table, 3.5);
        assert_true(is_behind(&self, self.body, -7));
        table_close(self.table);
    }
}

TEST(without_other_cover_it_makes_its_next_move) {
    standoff self = open_standoff("hider", WALL, "");
    table_wait(self.table, 0.5);
    assert_true(has_cover(&self, self.body));
    raze(self.table, 0);
    table_wait(self.table, 2.5);
    assert_true(feet_of(self.body).z < -10);
    assert_int_equal(server_starts(self.table, "rest"), 0);
    table_close(self.table);
}

TEST(a_mind_that_is_outflanked_changes_sides) {
    standoff self = open_standoff("hider", WALL, "");
    table_wait(self.table, 2);
    server_place(self.table, self.threat, (rp_vec3){0, 0, -15});
    table_wait(self.table, 3);
    assert_true(is_behind(&self, self.body, 0));
    table_close(self.table);
}

TEST(cover_is_given_up_with_the_target) {
    standoff self = open_standoff("hider", WALL, "");
    table_wait(self.table, 2);
    rp_world_remove(self.table->world, self.threat);
    raze(self.table, 0);
    table_tick(self.table);
    assert_false(has_cover(&self, self.body));
    table_close(self.table);
}

TEST(a_squad_shares_out_the_places_and_the_rest_go_without) {
    standoff self = open_standoff("hider", TWO_WALLS, "");
    const rp_actor *squad[12] = {self.body};
    for (size_t index = 1; index < RP_COUNT_OF(squad); index++) {
        squad[index] = admit(self.table, "hider", (rp_vec3){4 - (float)index, 0, -3});
    }
    table_wait(self.table, 6);
    uint32_t hidden = 0;
    for (size_t index = 0; index < RP_COUNT_OF(squad); index++) {
        bool is_hidden = is_behind(&self, squad[index], 0) || is_behind(&self, squad[index], -7);
        assert_true(is_hidden == has_cover(&self, squad[index]));
        hidden += is_hidden;
    }
    assert_in_range(hidden, 3, 6);
    table_close(self.table);
}

// A round is a second out, a second in on average, and two short walks.
TEST(a_mind_steps_out_to_fire_and_back_again) {
    standoff self = open_standoff("sniper", WALL, "");
    table_wait(self.table, 1.5);
    uint32_t returns = 0;
    bool was_behind = true;
    for (uint32_t tick = 0; tick < 30 * self.table->rate; tick++) {
        table_tick(self.table);
        returns += !was_behind && is_behind(&self, self.body, 0);
        was_behind = is_behind(&self, self.body, 0);
    }
    assert_in_range(returns, 7, 14);
    assert_true(server_starts(self.table, "shoot") >= 3 * returns);
    table_close(self.table);
}

TEST(it_stays_in_while_its_condition_fails) {
    standoff self = open_standoff("sniper", WALL, "");
    server_place(self.table, self.threat, (rp_vec3){0, 0, 6});
    table_wait(self.table, 10);
    assert_true(is_behind(&self, self.body, 0));
    assert_int_equal(server_starts(self.table, "shoot"), 0);
    table_close(self.table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mind_hides_behind_the_nearest_wall_and_stays),
        cmocka_unit_test(the_level_itself_is_cover_too),
        cmocka_unit_test(what_is_low_transparent_or_too_far_is_no_cover),
        cmocka_unit_test(cover_that_cannot_be_walked_to_is_not_taken),
        cmocka_unit_test(broken_cover_is_left_in_the_next_tick_for_other_cover),
        cmocka_unit_test(without_other_cover_it_makes_its_next_move),
        cmocka_unit_test(a_mind_that_is_outflanked_changes_sides),
        cmocka_unit_test(cover_is_given_up_with_the_target),
        cmocka_unit_test(a_squad_shares_out_the_places_and_the_rest_go_without),
        cmocka_unit_test(a_mind_steps_out_to_fire_and_back_again),
        cmocka_unit_test(it_stays_in_while_its_condition_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
