// Sight and paths follow the ruin. Bodies walk at 5 m/s, and are 0.8 m wide.
#include "base/hash.h"
#include "minds/yard.h"

#include <stdlib.h>

static const char game_format[] =
    "'materials': {'stone': {}, 'glass': {'transparent': true}},"
    "'structures': {"
    "  'wall': {'material': 'stone', 'parts': [{'size': [4, 3, 0.3], 'split': [[4, 3, 1]]}]},"
    "  'rampart': {'material': 'stone', 'parts': [{'size': [1, 1, 0.3], 'at': [-49.5, 0, 0],"
    "    'row': {'count': 100, 'step': [1, 0, 0]}}]},"
    "  'stack': {'material': 'stone', 'parts': [{'size': [5, 0.1, 5],"
    "    'row': {'count': 400, 'step': [0, 0.1, 0]}}]},"
    "  'pane': {'material': 'glass', 'parts': [{'size': [4, 3, 0.05]}]},"
    "  'crate': {'material': 'stone', 'parts': [{'size': [1.5, 1.2, 1.5]}]},"
    "  'bridge': {'material': 'stone', 'anchors': ['-y'], 'parts': [{'size': [3, 0.3, 8]}]}},"
    "'minds': {'watcher': {'think_seconds': 5},"
    "  'hunter': {'senses': {'awareness': 8000, 'sight': 100}, 'far_distance': 8000,"
    "    'moves': [{'do': 'chase', 'distance': 0.3}]}},"
    "'pawns': {'hero': {'team': 1}, 'hound': {'team': 2, 'mind': 'hunter'},"
    "  'sentry': {'team': 2, 'mind': 'watcher'}},"
    "'levels': {'yard': {'kill_height': -10, 'spawns': [{'at': [0, 0, -10]}], %s}}";

#define FLOOR "{'kind': 'floor', 'size': [60, 60]}"
#define ONE_WALL "'shapes': [" FLOOR "], 'structures': [{'structure': 'wall'}]"

// Eleven walls in a line of 44 m, of which number 5 is in the middle.
#define LONG_WALL                                                                    \
    "'shapes': [" FLOOR "], 'structures': [{'structure': 'wall', 'at': [-20, 0, 0]," \
    "  'row': {'count': 11, 'step': [4, 0, 0]}}]"

// Two banks, 8 m apart, with a bridge straight across and another 12 m along.
#define BRIDGES                                                                           \
    "'shapes': [{'kind': 'box', 'at': [0, -1, -9], 'size': [40, 1, 10],"                  \
    "  'row': {'count': 2, 'step': [0, 0, 18]}}], 'structures': [{'structure': 'bridge'," \
    "  'at': [0, -0.3, 0], 'row': {'count': 2, 'step': [12, 0, 0]}}]"

static table *open_yard(const char *level) {
    rp_arena arena = {0};
    table *self = table_open(&(table_options){.define = rp_arena_format(&arena, game_format, level),
                                              .settings = "'match': {'pawn': 'hero'}",
                                              .max_players = 64});
    rp_arena_release(&arena);
    // A level without a population is mapped by the first mind at work.
    rp_actor *surveyor = admit(self, "hound", (rp_vec3){0, 0, -10});
    table_tick(self);
    rp_world_remove(self->world, surveyor);
    return self;
}

static void finish_surveys(table *self) {
    do {
        table_tick(self);
    } while (rp_chart_is_busy(chart_of(self, "hound")));
}

TEST(a_mind_sees_through_a_break_in_the_next_tick_however_seldom_it_thinks) {
    for (int delay = 0; delay < 4; delay++) {
        table *self = open_yard(ONE_WALL);
        const rp_actor *sentry = admit(self, "sentry", (rp_vec3){0, 0, -5});
        const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
        table_wait(self, 6 + delay / 60.0);
        assert_int_equal(memory_of(self, sentry)->target, 0);
        raze(self, 0);
        table_tick(self);
        assert_int_equal(memory_of(self, sentry)->target, hero->id);
        table_close(self);
    }
}

TEST(glass_hides_nothing_but_is_walked_around) {
    table *self = open_yard("'shapes': [" FLOOR "], 'structures': [{'structure': 'pane'}]");
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -2});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 2});
    table_wait(self, 0.25);
    assert_true(memory_of(self, hound)->is_in_sight);
    assert_near(seconds_until_near(self, hound, hero, 5), 1.1, 0.4);
    table_close(self);
}

TEST(a_standing_wall_is_walked_around) {
    table *self = open_yard(LONG_WALL);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    assert_near(seconds_until_near(self, hound, hero, 20), 2 * hypot(22.4, 5) / 5, 0.6);
    table_close(self);
}

TEST(a_mind_heads_through_a_breach_in_the_next_tick) {
    table *self = open_yard(LONG_WALL);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    table_wait(self, 0.5);
    assert_true(memory_of(self, hound)->heading.z < 0.3F);
    raze(self, 5);
    table_tick(self);
    assert_int_equal(memory_of(self, hound)->legs, RP_LEGS_AT_TARGET);
    double metres = rp_vec3_distance(feet_of(hound), feet_of(hero)) - 1.2;
    assert_near(seconds_until_near(self, hound, hero, 20), metres / 5, 0.3);
    table_close(self);
}

// The breach is from 6 to 10 m along.
TEST(a_breach_off_the_straight_line_is_made_for_in_the_next_tick) {
    table *self = open_yard(LONG_WALL);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    table_wait(self, 0.5);
    float metres = rp_vec3_distance(feet_of(hound), (rp_vec3){6.4F, 0, 0}) + hypotf(6.4F, 5) - 1.2F;
    raze(self, 7);
    table_tick(self);
    assert_near(memory_of(self, hound)->waypoint.x, 6.4, 0.5);
    assert_near(seconds_until_near(self, hound, hero, 20), metres / 5, 0.5);
    table_close(self);
}

// A wall's parts are 1 m square. Its one root is part 0.
static void knock_out(const table *self, uint32_t site, rp_vec3 place) {
    rp_ruin *ruin = self->world->ruin;
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    for (uint32_t part = 1; part < structure->part_count; part++) {
        if (rp_vec3_distance(structure->parts[part].mass.centre, place) < 0.1F) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_CRUMBLE, site, part});
        }
    }
    rp_ruin_sort_out(ruin);
}

TEST(a_window_is_seen_through_but_is_no_way) {
    table *self = open_yard(LONG_WALL);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0.5F, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0.5F, 0, 5});
    table_wait(self, 0.05);
    knock_out(self, 5, (rp_vec3){0.5F, 1.5F, 0});
    table_tick(self);
    assert_true(memory_of(self, hound)->is_in_sight);
    assert_near(seconds_until_near(self, hound, hero, 20), 2 * hypot(21.9, 5) / 5, 0.7);
    table_close(self);
}

TEST(a_new_match_closes_the_breach_again) {
    table *self = open_yard(LONG_WALL);
    raze(self, 5);
    finish_surveys(self);
    rp_world_begin_match(self->world);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    assert_near(seconds_until_near(self, hound, hero, 20), 2 * hypot(22.4, 5) / 5, 0.6);
    table_close(self);
}

// Cells are then 2 m wide, and the wall is thinner than one. It is 204 m long.
TEST(walls_and_breaches_count_in_a_level_of_two_kilometres) {
    table *self = open_yard("'shapes': [{'kind': 'floor', 'size': [2000, 2000]}], 'structures': ["
                            "{'structure': 'wall', 'at': [-100, 0, 0],"
                            "  'row': {'count': 51, 'step': [4, 0, 0]}}]");
    rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    assert_near(seconds_until_near(self, hound, hero, 60), 2 * 104.0 / 5, 3);
    server_place(self, hound, (rp_vec3){0, 0, -5});
    raze(self, 27);
    raze(self, 28);
    assert_near(seconds_until_near(self, hound, hero, 20), 2 * hypot(8, 5) / 5, 1);
    table_close(self);
}

// 28 walls of 100 m, of which the last is 112 m from the spawn point.
TEST(structures_beyond_the_first_survey_are_measured_when_a_mind_comes) {
    table *self = open_yard(
        "'shapes': [{'kind': 'floor', 'at': [0, 0, 50], 'size': [110, 130]}], 'structures': ["
        "{'structure': 'rampart', 'at': [0, 0, -6], 'row': {'count': 28, 'step': [0, 0, 4]}}]");
    const rp_chart *chart = chart_of(self, "hound");
    table_wait(self, 1);
    assert_true(rp_chart_is_stale_near(chart, (rp_vec3){0, 0, 102}, 1));
    assert_false(rp_chart_is_busy(chart));
    const rp_actor *hound = admit(self, "hound", (rp_vec3){20, 0, 100});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){20, 0, 104});
    assert_near(seconds_until_near(self, hound, hero, 30), 2 * hypot(30.4, 2) / 5, 2);
    assert_true(rp_chart_is_stale_near(chart, (rp_vec3){-45, 0, 70}, 1));
    table_close(self);
}

TEST(a_chart_at_its_limit_of_rooms_still_lets_minds_through) {
    table *self = open_yard(LONG_WALL);
    rp_navmesh *navmesh = &chart_of(self, "hound")->navmesh;
    navmesh->room_limit = navmesh->rooms.count;
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    for (uint32_t site = 1; site < 11; site += 2) {
        raze(self, site);
    }
    assert_true(seconds_until_near(self, hound, hero, 5) > 0);
    assert_int_equal(navmesh->rooms.count, navmesh->room_limit);
    table_close(self);
}

static const rp_actor *run_at_bridge(table *self) {
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -9});
    while (feet_of(hound).z < -5.5F) {
        table_tick(self);
    }
    raze(self, 0);
    return hound;
}

TEST(a_bridge_that_goes_just_ahead_is_given_up_for_another) {
    table *self = open_yard(BRIDGES);
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 6});
    const rp_actor *hound = run_at_bridge(self);
    assert_near(seconds_until_near(self, hound, hero, 20), (11 + 8 + 11) / 5.0, 0.8);
    table_close(self);
}

TEST(with_no_bridge_left_a_mind_stays_on_its_bank) {
    table *self = open_yard(BRIDGES);
    admit(self, "hero", (rp_vec3){0, 0, 6});
    const rp_actor *hound = run_at_bridge(self);
    raze(self, 1);
    table_wait(self, 10);
    assert_near(feet_of(hound).y, 0, 0.05);
    assert_true(feet_of(hound).z < -4);
    table_close(self);
}

TEST(nobody_spawns_inside_a_structure) {
    table *self = open_yard("'shapes': [" FLOOR "], 'population': [{'pawn': 'sentry'}],"
                            "'structures': [{'structure': 'crate'},"
                            "  {'structure': 'crate', 'at': [0, 0, -10]}]");
    const guest *player = table_join(self, steady_link(0.05));
    table_settle(self);
    const rp_vec3 offsets[] = {
        feet_of(find_body(self, "sentry", 0)),
        rp_vec3_subtract(feet_of(server_body(self, player)), (rp_vec3){0, 0, -10})};
    for (size_t index = 0; index < RP_COUNT_OF(offsets); index++) {
        rp_vec3 offset = offsets[index];
        assert_true(offset.y > 1.15F || rp_max(fabsf(offset.x), fabsf(offset.z)) > 1);
        assert_true(rp_vec3_length(offset) < 2.5F);
    }
    table_close(self);
}

// Measuring the 400 layers of a stack keeps a chart behind for a while, as a collapse would.
static table *open_yard_with_stack(const char *level) {
    rp_arena arena = {0};
    table *self =
        open_yard(rp_arena_format(&arena, "%.*s, {'structure': 'stack', 'at': [-16.5, 0, 11]}]",
                                  (int)strlen(level) - 1, level));
    rp_arena_release(&arena);
    finish_surveys(self);
    return self;
}

static void swamp_chart(table *self) {
    rp_chart_note_change(chart_of(self, "hound"), (rp_box){{-19, 0, 8.5F}, {-14, 40, 13.5F}});
    table_tick(self);
}

TEST(a_breach_is_taken_before_the_chart_has_it) {
    table *self = open_yard_with_stack(LONG_WALL);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){4, 0, -5});
    admit(self, "hero", (rp_vec3){4, 0, 5});
    table_wait(self, 0.4);
    swamp_chart(self);
    raze(self, 6);
    table_tick(self);
    assert_true(rp_chart_is_stale_near(chart_of(self, "hound"), (rp_vec3){4, 0, 0}, 0));
    assert_int_equal(memory_of(self, hound)->legs, RP_LEGS_AT_TARGET);
    table_close(self);
}

TEST(a_mind_stops_at_a_gap_before_the_chart_has_it) {
    table *self = open_yard_with_stack(BRIDGES);
    admit(self, "hero", (rp_vec3){0, 0, 6});
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -9});
    table_wait(self, 0.8);
    swamp_chart(self);
    raze(self, 0);
    table_wait(self, 0.7);
    assert_true(rp_chart_is_stale_near(chart_of(self, "hound"), (rp_vec3){0, 0, -4}, 0));
    assert_near(feet_of(hound).z, -4.6, 0.6);
    table_close(self);
}

// For each column, whether its floor can be walked to from the spawn point.
static bool *reachable_columns(const rp_navmesh *navmesh) {
    bool *rooms = rp_allocate(navmesh->rooms.count, sizeof *rooms);
    uint32_t *waiting = rp_allocate(navmesh->rooms.count, sizeof *waiting);
    uint32_t count = 1;
    waiting[0] = rp_navmesh_locate(navmesh, (rp_vec3){0, 0, -25});
    rooms[waiting[0]] = true;
    while (count > 0) {
        const rp_room *room = &navmesh->rooms.items[waiting[--count]];
        for (uint32_t door = 0; door < room->door_count; door++) {
            uint32_t next = room->doors[door].room;
            if (next != RP_NO_ROOM && !rooms[next]) {
                rooms[next] = true;
                waiting[count++] = next;
            }
        }
    }
    const uint32_t *size = navmesh->size;
    bool *columns = rp_allocate((size_t)size[0] * size[1], sizeof *columns);
    for (uint32_t index = 0; index < size[0] * size[1]; index++) {
        rp_column column = rp_navmesh_column(navmesh, index % size[0], index / size[0]);
        columns[index] = column.count > 0 && rooms[column.items[0].room];
    }
    free(rooms);
    free(waiting);
    return columns;
}

static void assert_same_reach(const table *first, const table *second) {
    const rp_navmesh *navmesh = &chart_of(first, "hound")->navmesh;
    bool *expected = reachable_columns(navmesh);
    bool *found = reachable_columns(&chart_of(second, "hound")->navmesh);
    assert_memory_equal(expected, found, (size_t)navmesh->size[0] * navmesh->size[1]);
    free(expected);
    free(found);
}

enum { CRATES_IN_ROW = 12, CRATES = CRATES_IN_ROW * CRATES_IN_ROW };

// Those that are not gone, too close together to pass between, each with these keys.
static const char *list_crates(rp_arena *arena, const char *keys, const bool *are_gone) {
    const char *list = "";
    for (uint32_t crate = 0; crate < CRATES; crate++) {
        uint32_t row = crate / CRATES_IN_ROW;
        if (!are_gone[crate]) {
            list = rp_arena_format(arena, "%s{%s, 'at': [%g, 0, %g]},", list, keys,
                                   1.8 * (crate % CRATES_IN_ROW) - 9.03, 1.8 * row - 7.03);
        }
    }
    return list;
}

// Crates go at random while minds run among them. The other level has boxes for those that stay.
TEST(a_chart_that_has_followed_a_ruin_equals_one_made_for_it) {
    for (uint32_t seed = 1; seed <= 3; seed++) {
        rp_arena arena = {0};
        bool are_gone[CRATES] = {0};
        table *self =
            open_yard(rp_arena_format(&arena, "'shapes': [" FLOOR "], 'structures': [%s]",
                                      list_crates(&arena, "'structure': 'crate'", are_gone)));
        admit(self, "hero", (rp_vec3){0, 0, 20});
        uint32_t generator = seed;
        for (uint32_t tick = 0; tick < 120; tick++) {
            uint32_t crate = rp_random_below(&generator, CRATES);
            raze(self, crate);
            are_gone[crate] = true;
            if (tick % 8 == 0) {
                admit(self, "hound", (rp_vec3){(float)tick / 8 - 7, 0, -9});
            }
            table_tick(self);
        }
        finish_surveys(self);
        table *other = open_yard(rp_arena_format(
            &arena, "'shapes': [%s" FLOOR "]",
            list_crates(&arena, "'kind': 'box', 'size': [1.5, 1.2, 1.5]", are_gone)));
        assert_same_reach(other, self);
        table_close(other);
        table_close(self);
        rp_arena_release(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mind_sees_through_a_break_in_the_next_tick_however_seldom_it_thinks),
        cmocka_unit_test(glass_hides_nothing_but_is_walked_around),
        cmocka_unit_test(a_standing_wall_is_walked_around),
        cmocka_unit_test(a_mind_heads_through_a_breach_in_the_next_tick),
        cmocka_unit_test(a_breach_off_the_straight_line_is_made_for_in_the_next_tick),
        cmocka_unit_test(a_window_is_seen_through_but_is_no_way),
        cmocka_unit_test(a_new_match_closes_the_breach_again),
        cmocka_unit_test(walls_and_breaches_count_in_a_level_of_two_kilometres),
        cmocka_unit_test(structures_beyond_the_first_survey_are_measured_when_a_mind_comes),
        cmocka_unit_test(a_chart_at_its_limit_of_rooms_still_lets_minds_through),
        cmocka_unit_test(a_bridge_that_goes_just_ahead_is_given_up_for_another),
        cmocka_unit_test(with_no_bridge_left_a_mind_stays_on_its_bank),
        cmocka_unit_test(nobody_spawns_inside_a_structure),
        cmocka_unit_test(a_breach_is_taken_before_the_chart_has_it),
        cmocka_unit_test(a_mind_stops_at_a_gap_before_the_chart_has_it),
        cmocka_unit_test(a_chart_that_has_followed_a_ruin_equals_one_made_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
