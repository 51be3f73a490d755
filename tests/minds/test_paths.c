// Minds find their way in the sample game's level, and in levels that strain the navmesh.
#include "base/hash.h"
#include "minds/yard.h"
#include "sim/minds/navmesh.h"

#define HUNTER                                                                                \
    "'minds': {'hunter': {'senses': {'awareness': 8000, 'sight': 100}, 'far_distance': 8000," \
    "  'moves': [{'do': 'chase', 'distance': 0.3}]}},"                                        \
    "'pawns': {'hero': {'team': 1}, 'hound': {'team': 2, 'mind': 'hunter'}}"

static void add_arena(rp_files *files) {
    table *sample = table_load(&(table_options){0});
    const rp_file *level = rp_files_find(&sample->files, "levels/arena.json");
    rp_files_add(files, level->path, NULL, level->bytes, level->size);
    table_close(sample);
}

static table *open_level(const char *define, void (*add_files)(rp_files *files)) {
    return table_open(
        &(table_options){.define = define, .max_players = 64, .add_files = add_files});
}

// Or 0 if it does not get there.
static double seconds_to_meet(table *self, rp_vec3 from, rp_vec3 to, double most_seconds) {
    rp_actor *hound = admit(self, "hound", from);
    rp_actor *hero = admit(self, "hero", to);
    double seconds = seconds_until_near(self, hound, hero, most_seconds);
    rp_world_remove(self->world, hound);
    rp_world_remove(self->world, hero);
    return seconds;
}

// Anywhere in the court or on a terrace that can be walked to from a spawn point.
static rp_vec3 draw_reachable(const rp_navmesh *navmesh, uint32_t *generator) {
    uint32_t room = rp_navmesh_locate(navmesh, (rp_vec3){0, 0, 20});
    for (int step = 0; step < 3000; step++) {
        const rp_room *here = &navmesh->rooms.items[room];
        room = here->doors[rp_random_below(generator, here->door_count)].room;
    }
    const rp_door *door = navmesh->rooms.items[room].doors;
    rp_navmesh_point point;
    point.on[door->axis] = door->line;
    point.on[1 - door->axis] = (float)door->from + 0.5F;
    return rp_navmesh_place(navmesh, point, door->height + 0.3F);
}

TEST(a_hunter_gets_from_anywhere_to_anywhere_in_the_arena) {
    table *self = open_level(HUNTER, add_arena);
    rp_navmesh navmesh = rp_navmesh_build(self->game->levels[0], &self->game->pawns[0].walker);
    uint32_t generator = 1;
    double straight = 0;
    double taken = 0;
    for (int pair = 0; pair < 300; pair++) {
        rp_vec3 from = draw_reachable(&navmesh, &generator);
        rp_vec3 to = draw_reachable(&navmesh, &generator);
        double seconds = seconds_to_meet(self, from, to, rp_vec3_distance(from, to) / 5 + 8);
        if (seconds == 0) {
            fail_msg("no way from %g %g %g to %g %g %g", from.x, from.y, from.z, to.x, to.y, to.z);
        }
        straight += rp_vec3_distance(from, to) / 5;
        taken += seconds;
    }
    assert_true(taken < 1.2 * straight);
    rp_navmesh_release(&navmesh);
    table_close(self);
}

// Ten walls 4 m apart, each open for 3 m at alternate ends of 40 m: about 34 m along each.
TEST(a_winding_way_is_taken_close_to_its_shortest_length) {
    table *self = open_level(HUNTER ", 'levels': {'maze': {'spawns': [{}], 'shapes': ["
                                    "  {'kind': 'floor', 'at': [0, 0, 18], 'size': [40, 50]},"
                                    "  {'kind': 'box', 'at': [-1.5, 0, 0], 'size': [37, 3, 0.1],"
                                    "    'row': {'count': 5, 'step': [0, 0, 8]}},"
                                    "  {'kind': 'box', 'at': [1.5, 0, 4], 'size': [37, 3, 0.1],"
                                    "    'row': {'count': 5, 'step': [0, 0, 8]}}]}}",
                             NULL);
    double shortest = 9 * sqrt(34.0 * 34 + 4 * 4) / 5;
    double seconds = seconds_to_meet(self, (rp_vec3){17, 0, -1}, (rp_vec3){-17, 0, 37}, 100);
    assert_near(seconds, 1.05 * shortest, 0.05 * shortest);
    table_close(self);
}

// Cells are then 2 m wide: several steps long, and wider than the wall is thick.
TEST(stairs_and_thin_walls_count_in_a_level_of_two_kilometres) {
    table *self = open_level(
        HUNTER
        ", 'levels': {'plain': {'spawns': [{}], 'shapes': ["
        "  {'kind': 'floor', 'size': [2000, 2000]},"
        "  {'kind': 'box', 'at': [0, 0, -30], 'size': [40, 3, 0.1]},"
        "  {'kind': 'box', 'size': [12, 3, 12]},"
        "  {'kind': 'stairs', 'at': [0, 0, 9], 'yaw': 180, 'size': [6, 3, 6], 'steps': 12}]}}",
        NULL);
    assert_near(seconds_to_meet(self, (rp_vec3){0, 0, -35}, (rp_vec3){0, 3, 0}, 30), 18, 3);
    table_close(self);
}

TEST(a_level_without_ground_has_an_empty_navmesh) {
    table *self = open_level(HUNTER ", 'levels': {'void': {'spawns': [{}], 'shapes': []}}", NULL);
    assert_true(seconds_to_meet(self, (rp_vec3){0}, (rp_vec3){0, 0, 9}, 1) == 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hunter_gets_from_anywhere_to_anywhere_in_the_arena),
        cmocka_unit_test(a_winding_way_is_taken_close_to_its_shortest_length),
        cmocka_unit_test(stairs_and_thin_walls_count_in_a_level_of_two_kilometres),
        cmocka_unit_test(a_level_without_ground_has_an_empty_navmesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
