#include "poses/puppet_model.h"

#include "anim/transform.h"

enum { ROOT, HIPS, CHEST, HEAD, HAND, LEFT_THIGH, RIGHT_THIGH = 8 };

// At rest the hand is at (0.2, 1.35, 0.6), and the feet at (0.1, 0.06, 0) and (-0.1, 0.06, 0).
static const char nodes[] =
    "{'name': 'root', 'children': [1], 'mesh': 0, 'skin': 0},"
    "{'name': 'hips', 'translation': [0, 0.95, 0], 'children': [2, 5, 8]},"
    "{'name': 'chest', 'translation': [0, 0.3, 0], 'children': [3, 4]},"
    "{'name': 'head', 'translation': [0, 0.35, 0]},"
    "{'name': 'hand', 'translation': [0.2, 0.1, 0.6]},"
    "{'name': 'left_thigh', 'translation': [0.1, -0.05, 0], 'children': [6]},"
    "{'name': 'left_shin', 'translation': [0, -0.42, 0.12], 'children': [7]},"
    "{'name': 'left_foot', 'translation': [0, -0.42, -0.12]},"
    "{'name': 'right_thigh', 'translation': [-0.1, -0.05, 0], 'children': [9]},"
    "{'name': 'right_shin', 'translation': [0, -0.42, 0.12], 'children': [10]},"
    "{'name': 'right_foot', 'translation': [0, -0.42, -0.12]}";

typedef enum { TURNS, TURNS_IN_STEPS, MOVES } manner;

// Three evenly spaced keys, in radians about the axis or metres along it.
typedef struct {
    uint32_t node;
    manner manner;
    rp_vec3 axis;
    float keys[3];
} channel;

static const struct {
    const char *name;
    float seconds;
    channel tracks[2];
} animations[] = {
    {"idle", 2, {{HIPS, MOVES, {1, 0, 0}, {0, 0.03F, 0}}}},
    {"walk",
     1,
     {{LEFT_THIGH, TURNS, {1, 0, 0}, {-0.5F, 0.5F, -0.5F}},
      {RIGHT_THIGH, TURNS, {1, 0, 0}, {0.5F, -0.5F, 0.5F}}}},
    {"fall", 1, {{LEFT_THIGH, TURNS, {1, 0, 0}, {-1, -1, -1}}}},
    {"sweep",
     1,
     {{CHEST, TURNS, {0, 1, 0}, {-1, 0, 1}}, {HIPS, MOVES, {0, 1, 0}, {-0.2F, -0.1F, 0}}}},
    {"bow", 1, {{CHEST, TURNS, {1, 0, 0}, {1, 0.6F, 0.2F}}}},
    {"rest", 1, {{CHEST, TURNS, {0, 1, 0}, {0, 0, 0}}}},
    {"whip", 0.5F, {{CHEST, TURNS, {0, 1, 0}, {3, 0, -3}}}},
    {"jerk", 1, {{CHEST, TURNS_IN_STEPS, {0, 1, 0}, {0, 0.5F, 0.5F}}}},
    {"wave",
     1,
     {{CHEST, TURNS, {0, 0, 1}, {0.5F, 0.7F, 0.9F}}, {LEFT_THIGH, TURNS, {1, 0, 0}, {1, 1, 1}}}},
    {"twist", 1, {{CHEST, TURNS, {0, 1, 0}, {0.3F, 0.5F, 0.7F}}}},
};

typedef struct {
    rp_arena *arena;
    uint8_t bytes[4096];
    size_t size;
    uint32_t accessor_count;
    const char *views;
    const char *accessors;
} writer;

static const char *joined(writer *file, const char *list, const char *item) {
    return list == NULL ? item : rp_arena_format(file->arena, "%s, %s", list, item);
}

static uint32_t add_accessor(writer *file, const void *bytes, size_t size, const char *fields) {
    memcpy(file->bytes + file->size, bytes, size);
    const char *view = rp_arena_format(
        file->arena, "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", file->size, size);
    const char *accessor =
        rp_arena_format(file->arena, "{'bufferView': %u, %s}", file->accessor_count, fields);
    file->views = joined(file, file->views, view);
    file->accessors = joined(file, file->accessors, accessor);
    file->size += size;
    return file->accessor_count++;
}

#define FLOATS(type) "'componentType': 5126, 'count': 3, 'type': '" type "'"

static const char *add_sampler(writer *file, const channel *track, float seconds) {
    const float times[] = {0, seconds / 2, seconds};
    rp_quat turns[3];
    rp_vec3 places[3];
    for (size_t key = 0; key < 3; key++) {
        turns[key] = rp_quat_about(track->axis, track->keys[key]);
        places[key] = rp_vec3_along((rp_vec3){0, 0.95F, 0}, track->axis, track->keys[key]);
    }
    uint32_t input =
        add_accessor(file, times, sizeof times,
                     rp_arena_format(file->arena, FLOATS("SCALAR") ", 'min': [0], 'max': [%g]",
                                     (double)seconds));
    uint32_t output = track->manner == MOVES
                          ? add_accessor(file, places, sizeof places, FLOATS("VEC3"))
                          : add_accessor(file, turns, sizeof turns, FLOATS("VEC4"));
    return rp_arena_format(file->arena, "{'input': %u, 'output': %u, 'interpolation': '%s'}", input,
                           output, track->manner == TURNS_IN_STEPS ? "STEP" : "LINEAR");
}

static const char *add_animation(writer *file, size_t number) {
    const char *samplers = NULL;
    const char *channels = NULL;
    for (uint32_t index = 0; index < 2 && animations[number].tracks[index].node != ROOT; index++) {
        const channel *track = &animations[number].tracks[index];
        samplers = joined(file, samplers, add_sampler(file, track, animations[number].seconds));
        const char *target = rp_arena_format(
            file->arena, "{'sampler': %u, 'target': {'node': %u, 'path': '%s'}}", index,
            track->node, track->manner == MOVES ? "translation" : "rotation");
        channels = joined(file, channels, target);
    }
    return rp_arena_format(file->arena, "{'name': '%s', 'samplers': [%s], 'channels': [%s]}",
                           animations[number].name, samplers, channels);
}

// One triangle, with a corner that follows each of the hips, the head and the hand.
static void add_skin(writer *file) {
    const float places[3][3] = {{0, 0.95F, 0}, {0, 1.6F, 0}, {0.2F, 1.35F, 0.6F}};
    const uint8_t joints[3][4] = {{0}, {1}, {2}};
    const float weights[3][4] = {{1}, {1}, {1}};
    float inverse_binds[3][16] = {0};
    for (size_t joint = 0; joint < 3; joint++) {
        for (size_t axis = 0; axis < 3; axis++) {
            inverse_binds[joint][5 * axis] = 1;
            inverse_binds[joint][12 + axis] = -places[joint][axis];
        }
        inverse_binds[joint][15] = 1;
    }
    add_accessor(file, places, sizeof places,
                 FLOATS("VEC3") ", 'min': [0, 0.95, 0], 'max': [0.2, 1.6, 0.6]");
    add_accessor(file, joints, sizeof joints, "'componentType': 5121, 'count': 3, 'type': 'VEC4'");
    add_accessor(file, weights, sizeof weights, FLOATS("VEC4"));
    add_accessor(file, inverse_binds, sizeof inverse_binds, FLOATS("MAT4"));
}

const char *puppet_model(rp_files *files, rp_arena *arena) {
    writer file = {.arena = arena};
    add_skin(&file);
    const char *list = NULL;
    for (size_t number = 0; number < RP_COUNT_OF(animations); number++) {
        list = joined(&file, list, add_animation(&file, number));
    }
    rp_files_add(files, "models/puppet.bin", NULL, file.bytes, file.size);
    return rp_arena_format(
        arena,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': "
        "2}}]}],"
        "'skins': [{'joints': [1, 3, 4], 'inverseBindMatrices': 3},"
        "          {'joints': [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}], 'animations': [%s],"
        "'buffers': [{'uri': 'puppet.bin', 'byteLength': %zu}], 'bufferViews': [%s],"
        "'accessors': [%s]}",
        nodes, list, file.size, file.views, file.accessors);
}
