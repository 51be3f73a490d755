// Random animations, in which every channel has its own times and interpolation, are compared with
// the formulas of the glTF specification in double precision.
#include "models/draft.h"

enum { NODES = 21, MOST_KEYS = 6, ROUNDS = 12 };
enum { LINEAR, STEP, CUBIC, ABSENT };

typedef struct {
    int kind;
    uint32_t width;
    uint32_t count;
    float times[MOST_KEYS];
    float values[MOST_KEYS * 3 * 4];
} channel;

typedef struct {
    channel channels[NODES][3];
    uint32_t parents[NODES]; // a later node, but for the last
    const rp_model *model;
    const rp_keys *keys;
} puppet;

static const double rest[3][4] = {{0, 0.5, 0}, {0, 0.6, 0, 0.8}, {1, 1, 1}};

static void normalise(double *rotation) {
    double length = hypot(hypot(rotation[0], rotation[1]), hypot(rotation[2], rotation[3]));
    for (int part = 0; part < 4; part++) {
        rotation[part] /= length;
    }
}

static void slerp(double *from, double *to, double part, double *out) {
    normalise(from);
    normalise(to);
    double dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    double arc = acos(fmin(fabs(dot), 1 - 1e-15));
    for (int index = 0; index < 4; index++) {
        out[index] =
            sin(arc * (1 - part)) * from[index] + copysign(sin(arc * part), dot) * to[index];
    }
}

static void evaluate(const channel *keys, double time, double *out) {
    uint32_t key = 0;
    while (key + 1 < keys->count && keys->times[key + 1] <= time) {
        key++;
    }
    bool is_held = key + 1 == keys->count || time <= keys->times[0] || keys->kind == STEP;
    double span = is_held ? 1 : (double)keys->times[key + 1] - keys->times[key];
    double t = is_held ? 0 : (time - keys->times[key]) / span;
    uint32_t width = keys->width;
    uint32_t stride = keys->kind == CUBIC ? 3 * width : width;
    const float *from = keys->values + key * stride + (keys->kind == CUBIC ? width : 0);
    const float *to = is_held ? from : from + stride;
    double ends[2][4] = {{0}};
    for (uint32_t part = 0; part < width; part++) {
        ends[0][part] = from[part];
        ends[1][part] = to[part];
        out[part] = (1 - t) * from[part] + t * to[part];
        if (keys->kind == CUBIC) {
            out[part] = (2 * t * t * t - 3 * t * t + 1) * from[part] +
                        span * (t * t * t - 2 * t * t + t) * from[width + part] +
                        (-2 * t * t * t + 3 * t * t) * to[part] +
                        span * (t * t * t - t * t) * (to - width)[part];
        }
    }
    if (width == 4 && keys->kind == LINEAR) {
        slerp(ends[0], ends[1], t, out);
    }
}

static void rotate(const double *q, double *point) {
    double x = point[0];
    double y = point[1];
    double z = point[2];
    double dot = q[0] * x + q[1] * y + q[2] * z;
    double keep = 2 * q[3] * q[3] - 1;
    point[0] = keep * x + 2 * dot * q[0] + 2 * q[3] * (q[1] * z - q[2] * y);
    point[1] = keep * y + 2 * dot * q[1] + 2 * q[3] * (q[2] * x - q[0] * z);
    point[2] = keep * z + 2 * dot * q[2] + 2 * q[3] * (q[0] * y - q[1] * x);
}

static void carry_to_world(const puppet *doll, uint32_t node, double time, double *point) {
    for (; node < NODES; node = doll->parents[node]) {
        double local[3][4];
        memcpy(local, rest, sizeof local);
        for (int property = 0; property < 3; property++) {
            if (doll->channels[node][property].kind != ABSENT) {
                evaluate(&doll->channels[node][property], time, local[property]);
            }
        }
        normalise(local[1]);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] *= local[2][axis];
        }
        rotate(local[1], point);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] += local[0][axis];
        }
    }
}

// Times are on a coarse grid, so that channels share some of them.
static channel random_channel(draft *file, int property) {
    channel keys = {.kind = (int)draft_random(file, 0, 3.99F),
                    .width = property == 1 ? 4 : 3,
                    .count = (uint32_t)draft_random(file, 1, MOST_KEYS + 0.99F)};
    float tenths = -1;
    for (uint32_t key = 0; key < keys.count; key++) {
        tenths += floorf(draft_random(file, 1, 7));
        keys.times[key] = tenths / 10;
    }
    for (size_t index = 0; index < RP_COUNT_OF(keys.values); index++) {
        keys.values[index] =
            property == 2 ? draft_random(file, 0.7F, 1.3F) : draft_random(file, -1, 1);
    }
    return keys;
}

static const char *sampler_of(draft *file, const channel *keys) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    size_t size = keys->count * sizeof(float);
    uint32_t input = draft_data(file, keys->times, size, 5126, 1, "");
    size *= keys->width * (keys->kind == CUBIC ? 3 : 1);
    uint32_t output = draft_data(file, keys->values, size, 5126, keys->width, "");
    return rp_arena_format(&file->arena, "{`input`:%u,`output`:%u,`interpolation`:`%s`},", input,
                           output, names[keys->kind]);
}

static const char *nodes_of(draft *file, const puppet *doll) {
    rp_text nodes = {0};
    for (uint32_t node = 0; node < NODES; node++) {
        rp_text_add(&nodes, "{`mesh`:0,`translation`:[0,0.5,0],`rotation`:[0,0.6,0,0.8],"
                            "`children`:[");
        for (uint32_t child = 0; child < node; child++) {
            rp_text_add(&nodes, doll->parents[child] == node
                                    ? rp_arena_format(&file->arena, "%u,", child)
                                    : "");
        }
        rp_text_add(&nodes, "]},");
    }
    return rp_text_finish(&nodes, &file->arena);
}

static void make_puppet(draft *file, puppet *doll) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    rp_text samplers = {0};
    rp_text channels = {0};
    uint32_t count = 0;
    draft_reset(file);
    for (uint32_t node = 0; node < NODES; node++) {
        doll->parents[node] = node + (uint32_t)draft_random(file, 1, 6);
        for (int property = 0; property < 3; property++) {
            doll->channels[node][property] = random_channel(file, property);
            if (doll->channels[node][property].kind != ABSENT) {
                rp_text_add(&samplers, sampler_of(file, &doll->channels[node][property]));
                rp_text_add(&channels,
                            rp_arena_format(&file->arena,
                                            "{`sampler`:%u,`target`:{`node`:%u,`path`:`%s`}},",
                                            count++, node, paths[property]));
            }
        }
    }
    doll->model = draft_load(
        file, rp_arena_format(&file->arena,
                              "`meshes`:[{`primitives`:[]}],`nodes`:[%s],"
                              "`animations`:[{`samplers`:[%s],`channels`:[%s]}]",
                              nodes_of(file, doll), rp_text_finish(&samplers, &file->arena),
                              rp_text_finish(&channels, &file->arena)));
    doll->keys = rp_model_bake(&file->content, doll->model, 0, &doll->model->skeleton, DRAFT_PLACE);
    assert_non_null(doll->keys);
}

static void assert_true_at(const puppet *doll, rp_pose *pose, float time) {
    rp_matrix matrices[NODES];
    rp_pose_sample(pose, doll->keys, time);
    rp_pose_to_model(pose, &RP_IDENTITY, matrices);
    for (uint32_t bone = 0; bone < NODES; bone++) {
        double expected[] = {0.5, -0.25, 1};
        carry_to_world(doll, doll->model->skeleton.bones[bone].node, time, expected);
        rp_vec3 actual = rp_matrix_point(&matrices[bone], (rp_vec3){0.5F, -0.25F, 1});
        // The puppet is about 5 across.
        assert_near(actual.x, expected[0], 1e-4);
        assert_near(actual.y, expected[1], 1e-4);
        assert_near(actual.z, expected[2], 1e-4);
    }
}

TEST(poses_follow_the_specification_at_keys_beside_them_and_between) {
    draft *file = *state;
    for (int round = 0; round < ROUNDS; round++) {
        puppet doll;
        make_puppet(file, &doll);
        rp_pose *pose = rp_pose_create(&file->arena, &doll.model->skeleton);
        for (int tenths = -1; tenths < 40; tenths++) {
            float time = (float)tenths / 10;
            assert_true_at(&doll, pose, time);
            assert_true_at(&doll, pose, nextafterf(time, -1));
            assert_true_at(&doll, pose, nextafterf(time, 100));
            assert_true_at(&doll, pose, time + draft_random(file, 0, 0.1F));
        }
    }
}

typedef struct {
    rp_transform locals[NODES];
    rp_matrix matrices[NODES];
} outcome;

static bool work_with(draft *file, const puppet *doll, rp_pose_code code, const float *numbers,
                      outcome *result) {
    const rp_skeleton *skeleton = &doll->model->skeleton;
    rp_pose *poses[3];
    for (int index = 0; index < 3; index++) {
        poses[index] = rp_pose_create(&file->arena, skeleton);
        if (!rp_pose_use(poses[index], code)) {
            return false;
        }
        rp_pose_sample(poses[index], doll->keys, 3 * numbers[index]);
    }
    const rp_mask *mask = rp_mask_create(&file->arena, skeleton, numbers);
    rp_pose_blend(poses[0], poses[0], poses[1], numbers[3], NULL);
    rp_pose_blend(poses[1], poses[2], poses[1], numbers[4], mask);
    rp_pose_add(poses[0], poses[0], poses[1], poses[2], numbers[5], mask);
    rp_matrix root = rp_matrix_of(&(rp_transform){{1, 2, 3}, {0.6F, 0, 0, 0.8F}, {2, 2, -2}});
    rp_pose_to_model(poses[0], &root, result->matrices);
    for (uint32_t bone = 0; bone < NODES; bone++) {
        result->locals[bone] = rp_pose_get(poses[0], bone);
    }
    return true;
}

TEST(vector_code_gives_the_bits_of_scalar_code) {
    draft *file = *state;
    puppet doll;
    make_puppet(file, &doll);
    for (int round = 0; round < 500; round++) {
        float numbers[NODES];
        for (int index = 0; index < NODES; index++) {
            numbers[index] = draft_random(file, 0, 1);
        }
        outcome scalar;
        outcome vector;
        assert_true(work_with(file, &doll, RP_POSE_SCALAR, numbers, &scalar));
        assert_true(work_with(file, &doll, RP_POSE_VECTOR, numbers, &vector));
        assert_memory_equal(&vector, &scalar, sizeof scalar);
        if (work_with(file, &doll, RP_POSE_AVX2, numbers, &vector)) {
            assert_memory_equal(&vector, &scalar, sizeof scalar);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRAFT_TEST(poses_follow_the_specification_at_keys_beside_them_and_between),
        DRAFT_TEST(vector_code_gives_the_bits_of_scalar_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
