// Seeded random running and jumping, with what must hold after every tick.
#include "base/hash.h"
#include "movement/scene.h"

#define JUMP_SPEED 6.9282032F

enum { TICKS = 1200 };

// Piles of tilted, overlapping things make the creases and wedges that the arena lacks.
static scene scene_of_rubble(uint32_t seed) {
    const char *const kinds[] = {"'box'", "'ramp'", "'ramp'", "'stairs','steps':5"};
    rp_arena scratch = {0};
    const char *shapes = "";
    for (int index = 0; index < 40; index++) {
        double numbers[7];
        for (size_t number = 0; number < RP_COUNT_OF(numbers); number++) {
            numbers[number] = rp_random_fraction(&seed);
        }
        shapes = rp_arena_format(
            &scratch, "%s{'kind':%s,'at':[%f,%f,%f],'yaw':%f,'size':[%f,%f,%f]},", shapes,
            kinds[index % 4], numbers[0] * 20 - 10, index % 7 == 0 ? numbers[1] * 3 : 0,
            numbers[2] * 20 - 10, numbers[3] * 360, 1 + numbers[4] * 3, 0.1 + numbers[5] * 2.5,
            0.5 + numbers[6] * 4);
    }
    scene world = scene_of_shapes(
        "%s{'kind':'floor','size':[40,40]},"
        "{'kind':'pillar','at':[0,0,6],'radius':2,'top_radius':0,'height':3,'ring':{'count':3}},"
        "{'kind':'pillar','at':[0,0,3],'radius':0.3,'top_radius':2,'height':3,'ring':{'count':2}},"
        "{'kind':'box','at':[0,0,12],'size':[26,20,1],'ring':{'count':5}}",
        shapes);
    rp_arena_release(&scratch);
    return world;
}

static bool can_get_away(const scene *world) {
    for (int attempt = 0; attempt < 32; attempt++) {
        scene trial = *world;
        rp_vec3 velocity = rp_vec3_scale(rp_vec3_facing((float)attempt * RP_PI / 8, 0), 5);
        for (int tick = 0; tick < 20; tick++) {
            if (attempt >= 16 && trial.motion.is_grounded) {
                trial.motion.velocity.y = JUMP_SPEED;
            }
            scene_step(&trial, velocity.x, velocity.z, 1.0F / 60);
        }
        if (rp_vec3_distance(trial.motion.position, world->motion.position) > 0.2F) {
            return true;
        }
    }
    return false;
}

static rp_vec3 centre_of(const scene *world) {
    return rp_vec3_add(world->motion.position, (rp_vec3){0, world->walker.height / 2, 0});
}

static void check_tick(scene *world, rp_vec3 velocity, float seconds, float bounds) {
    rp_motion before = world->motion;
    float covered = scene_step(world, velocity.x, velocity.z, seconds);
    rp_vec3 feet = world->motion.position;
    // Steep slopes and edges push a falling capsule aside, by at most half as much again.
    float allowed = rp_vec3_length(velocity) * seconds;
    if (!before.is_grounded || before.velocity.y > 0 || !world->motion.is_grounded) {
        allowed = 1.5F * (allowed + (fabsf(before.velocity.y) + 20 * seconds) * seconds) + 0.003F;
    }
    assert_true(covered <= allowed + 1e-5F);
    assert_true(feet.y > -0.003F && hypotf(feet.x, feet.z) < bounds);
    assert_true(world->motion.velocity.y <= rp_max(before.velocity.y, 0));
    assert_true(scene_clearance(world) > -0.005);
}

static void roam(scene *world, uint32_t seed, float bounds) {
    float seconds = 1 / (float)(20 + rp_random_below(&seed, 109));
    rp_vec3 velocity = {0};
    float airborne_seconds = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 0 || rp_random_fraction(&seed) < seconds * 0.7F) {
            velocity = rp_vec3_facing(rp_random_fraction(&seed) * 2 * RP_PI, 0);
            velocity = rp_vec3_scale(velocity, 3 + rp_random_fraction(&seed) * 11);
            assert_true(can_get_away(world));
        }
        if (world->motion.is_grounded && rp_random_fraction(&seed) < seconds * 0.5F) {
            world->motion.velocity.y = JUMP_SPEED;
            airborne_seconds = 0;
        }
        check_tick(world, velocity, seconds, bounds);
        airborne_seconds = world->motion.is_grounded ? 0 : airborne_seconds + seconds;
        assert_true(airborne_seconds < 2);
    }
}

TEST(the_arena_has_clear_spawn_points_that_face_the_middle) {
    scene world = scene_of_arena();
    assert_in_range(world.level->triangle_count, 3000, 6000);
    assert_true(world.level->spawn_count >= 64);
    for (uint32_t index = 0; index < world.level->spawn_count; index++) {
        rp_spawn_point spawn = world.level->spawns[index];
        rp_vec3 facing = rp_vec3_facing(spawn.yaw, 0);
        assert_near(rp_vec3_dot(facing, rp_vec3_normalize(spawn.position)), -1, 1e-4);
        scene_stand(&world, spawn.position.x, spawn.position.y, spawn.position.z);
        assert_near(rp_vec3_distance(world.motion.position, spawn.position), 0, 1e-4);
        assert_near(scene_distance(&world, centre_of(&world)), 0.9, 1e-3);
    }
    scene_release(&world);
}

TEST(roaming_the_arena_breaks_no_rule) {
    scene world = scene_of_arena();
    for (uint32_t seed = 0; seed < 32; seed++) {
        world.motion =
            (rp_motion){.position = world.level->spawns[seed % world.level->spawn_count].position};
        roam(&world, seed, 34);
    }
    scene_release(&world);
}

TEST(roaming_rubble_breaks_no_rule) {
    for (uint32_t seed = 0; seed < 32; seed++) {
        scene world = scene_of_rubble(seed);
        scene_stand(&world, 0, 7, 0);
        roam(&world, seed, 14);
        scene_release(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arena_has_clear_spawn_points_that_face_the_middle),
        cmocka_unit_test(roaming_the_arena_breaks_no_rule),
        cmocka_unit_test(roaming_rubble_breaks_no_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
