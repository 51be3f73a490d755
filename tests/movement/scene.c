#include "movement/scene.h"

#include "content/content.h"

#include <stdio.h>

static const rp_walker fighter = {.radius = 0.4F,
                                  .height = 1.8F,
                                  .step_height = 0.4F,
                                  .min_ground_normal_y = 0.69465837F,
                                  .gravity = 20,
                                  .max_fall_speed = 50};

static scene compile(const char *text) {
    scene world = {.walker = fighter};
    rp_content content = {.arena = &world.arena, .report = &world.report};
    rp_file file = {"level.json", "level.json", (const uint8_t *)text, strlen(text)};
    world.level = rp_level_compile(&content, rp_content_json(&content, &file));
    return world;
}

static scene without_mistakes(scene world) {
    if (world.report.findings.count > 0) {
        fail_msg("%s", rp_report_describe(&world.report, world.report.findings.items));
    }
    return world;
}

scene scene_from_text(const char *text) {
    rp_arena scratch = {0};
    char *json = rp_arena_copy(&scratch, text, strlen(text));
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    scene world = compile(json);
    rp_arena_release(&scratch);
    return world;
}

scene scene_of_shapes(const char *format, ...) {
    rp_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *shapes = rp_arena_format_list(&scratch, format, arguments);
    va_end(arguments);
    scene world =
        scene_from_text(rp_arena_format(&scratch, "{'spawns':[{}],'shapes':[%s]}", shapes));
    rp_arena_release(&scratch);
    return without_mistakes(world);
}

scene scene_of_arena(void) {
    char text[1 << 15] = {0};
    FILE *file = fopen(SOURCE_FOLDER "/tests/games/skirmish/levels/arena.json", "rb");
    assert_non_null(file);
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    fclose(file);
    return without_mistakes(compile(text));
}

void scene_release(scene *world) {
    rp_arena_release(&world->arena);
    rp_report_release(&world->report);
}

void scene_stand(scene *world, float x, float y, float z) {
    world->motion = (rp_motion){.position = {x, y, z}};
    for (int tick = 0; tick < 300 && !world->motion.is_grounded; tick++) {
        scene_step(world, 0, 0, 1.0F / 60);
    }
    assert_true(world->motion.is_grounded);
}

float scene_step(scene *world, float x, float z, float seconds) {
    rp_vec3 before = world->motion.position;
    world->motion.velocity.x = x;
    world->motion.velocity.z = z;
    rp_motion_advance(&world->motion, &world->walker, world->level, seconds);
    return hypotf(world->motion.position.x - before.x, world->motion.position.z - before.z);
}

static float distance_to_edge(rp_vec3 point, rp_vec3 from, rp_vec3 to) {
    rp_vec3 edge = rp_vec3_subtract(to, from);
    float fraction = rp_vec3_dot(rp_vec3_subtract(point, from), edge) / rp_vec3_dot(edge, edge);
    return rp_vec3_distance(point, rp_vec3_along(from, edge, rp_clamp(fraction, 0, 1)));
}

// By barycentric coordinates, which the engine does not use.
static double distance_to_triangle(rp_vec3 point, const rp_vec3 corners[3]) {
    rp_vec3 first = rp_vec3_subtract(corners[1], corners[0]);
    rp_vec3 second = rp_vec3_subtract(corners[2], corners[0]);
    rp_vec3 offset = rp_vec3_subtract(point, corners[0]);
    rp_vec3 normal = rp_vec3_cross(first, second);
    float square = rp_vec3_dot(normal, normal);
    float u = rp_vec3_dot(rp_vec3_cross(offset, second), normal) / square;
    float v = rp_vec3_dot(rp_vec3_cross(first, offset), normal) / square;
    if (u >= 0 && v >= 0 && u + v <= 1) {
        return fabsf(rp_vec3_dot(offset, normal)) / sqrtf(square);
    }
    return rp_min(distance_to_edge(point, corners[0], corners[1]),
                  rp_min(distance_to_edge(point, corners[1], corners[2]),
                         distance_to_edge(point, corners[2], corners[0])));
}

double scene_distance(const scene *world, rp_vec3 point) {
    double nearest = INFINITY;
    for (uint32_t index = 0; index < world->level->triangle_count; index++) {
        nearest =
            fmin(nearest, distance_to_triangle(point, world->level->triangles[index].corners));
    }
    return nearest;
}

static bool is_beyond(float first, float second, float third, float centre, float reach) {
    return rp_min(first, rp_min(second, third)) > centre + reach ||
           rp_max(first, rp_max(second, third)) < centre - reach;
}

// The capsule is taken as a stack of spheres.
double scene_clearance(const scene *world) {
    enum { SPHERES = 9 };
    rp_vec3 feet = world->motion.position;
    float radius = world->walker.radius;
    float spacing = (world->walker.height - 2 * radius) / (SPHERES - 1);
    double nearest = 2 * radius;
    for (uint32_t index = 0; index < world->level->triangle_count; index++) {
        const rp_vec3 *corners = world->level->triangles[index].corners;
        if (is_beyond(corners[0].x, corners[1].x, corners[2].x, feet.x, 2 * radius) ||
            is_beyond(corners[0].z, corners[1].z, corners[2].z, feet.z, 2 * radius)) {
            continue;
        }
        for (int sphere = 0; sphere < SPHERES; sphere++) {
            rp_vec3 centre = {feet.x, feet.y + radius + spacing * (float)sphere, feet.z};
            nearest = fmin(nearest, distance_to_triangle(centre, corners));
        }
    }
    return nearest - radius;
}
