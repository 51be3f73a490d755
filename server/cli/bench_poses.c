// Times the work of one pose, on a humanoid that is written as glTF and loaded like any other.
#include "anim/pose.h"
#include "cli/bench.h"
#include "command/output.h"
#include "content/text.h"

#include <stdlib.h>

enum { BONES = 64, CLIPS = 2, KEYS = 61, KEYS_IN_SECOND = 30, ROUNDS = 31, POSES_IN_ROUND = 500 };

// The spine and the face, then two arms with twist bones and five fingers, then two legs.
static const uint8_t parents[BONES] = {
    0,  0,  1,  2,  3,  4,  5,  6,  6,  6,  4,  10, 11, 11, 13, 13, 15, 16, 17, 15, 19, 20,
    15, 22, 23, 15, 25, 26, 15, 28, 29, 4,  31, 32, 32, 34, 34, 36, 37, 38, 36, 40, 41, 36,
    43, 44, 36, 46, 47, 36, 49, 50, 1,  52, 52, 54, 54, 56, 1,  58, 58, 60, 60, 62};

static const struct {
    const char *path;
    uint32_t width;
    float middle[4];
    float swing;
} properties[] = {{"translation", 3, {0, 0.1F, 0}, 0.01F},
                  {"rotation", 4, {0, 0, 0, 1}, 0.3F},
                  {"scale", 3, {1, 1, 1}, 0.02F}};

typedef struct {
    rp_arena arena;
    rp_text json;
    rp_text binary;
    rp_text accessors;
    uint32_t accessor_count;
} model_writer;

typedef struct {
    const rp_keys *keys[CLIPS];
    rp_pose *poses[CLIPS];
    rp_matrix matrices[BONES];
} poser;

static void write_number(model_writer *writer, float number) {
    for (int shift = 0; shift < 32; shift += 8) {
        char byte = (char)(rp_float_to_bits(number) >> shift);
        rp_text_add_bytes(&writer->binary, &byte, 1);
    }
}

static void begin_accessor(model_writer *writer, const char *type) {
    rp_text_add(&writer->accessors,
                rp_arena_format(&writer->arena,
                                "%s{`bufferView`: 0, `byteOffset`: %u, `componentType`: 5126, "
                                "`count`: %d, `type`: `%s`}",
                                writer->accessor_count > 0 ? "," : "", writer->binary.count, KEYS,
                                type));
    writer->accessor_count++;
}

static void write_keys(model_writer *writer, uint32_t property) {
    begin_accessor(writer, properties[property].width == 4 ? "VEC4" : "VEC3");
    for (uint32_t key = 0; key < KEYS; key++) {
        for (uint32_t part = 0; part < properties[property].width; part++) {
            float wave = rp_sin(0.2F * (float)key + (float)(writer->accessor_count * (part + 1)));
            write_number(writer,
                         properties[property].middle[part] + properties[property].swing * wave);
        }
    }
}

static void write_clip(model_writer *writer) {
    rp_text channels = {0};
    rp_text_add(&writer->json, "{`samplers`: [");
    for (uint32_t index = 0; index < 3 * BONES; index++) {
        const char *comma = index > 0 ? "," : "";
        rp_text_add(&writer->json, rp_arena_format(&writer->arena, "%s{`input`: 0, `output`: %u}",
                                                   comma, writer->accessor_count));
        rp_text_add(&channels,
                    rp_arena_format(&writer->arena,
                                    "%s{`sampler`: %u, `target`: {`node`: %u, `path`: `%s`}}",
                                    comma, index, index / 3, properties[index % 3].path));
        write_keys(writer, index % 3);
    }
    rp_text_add(&writer->json, rp_arena_format(&writer->arena, "], `channels`: [%s]}",
                                               rp_text_finish(&channels, &writer->arena)));
}

static void write_nodes(model_writer *writer) {
    for (uint32_t node = 0; node < BONES; node++) {
        const char *children = "";
        for (uint32_t child = node + 1; child < BONES; child++) {
            if (parents[child] == node) {
                children = rp_arena_format(&writer->arena, "%s%s%u", children,
                                           children[0] != '\0' ? "," : "", child);
            }
        }
        rp_text_add(&writer->json, rp_arena_format(&writer->arena, "%s{`children`: [%s]}",
                                                   node > 0 ? "," : "", children));
    }
}

static void write_model(rp_files *files) {
    model_writer writer = {0};
    begin_accessor(&writer, "SCALAR");
    for (uint32_t key = 0; key < KEYS; key++) {
        write_number(&writer, (float)key / KEYS_IN_SECOND);
    }
    rp_text_add(&writer.json, "{`asset`: {`version`: `2.0`}, `nodes`: [");
    write_nodes(&writer);
    for (uint32_t clip = 0; clip < CLIPS; clip++) {
        rp_text_add(&writer.json, clip == 0 ? "], `animations`: [" : ",");
        write_clip(&writer);
    }
    uint32_t size = writer.binary.count;
    rp_bench_add_file(files, "humanoid.gltf",
                      rp_arena_format(&writer.arena,
                                      "%s], `accessors`: [%s], "
                                      "`bufferViews`: [{`buffer`: 0, `byteLength`: %u}], "
                                      "`buffers`: [{`uri`: `humanoid.bin`, `byteLength`: %u}]}",
                                      rp_text_finish(&writer.json, &writer.arena),
                                      rp_text_finish(&writer.accessors, &writer.arena), size,
                                      size));
    rp_files_add(files, "humanoid.bin", NULL, writer.binary.items, size);
    free(writer.binary.items);
    rp_arena_release(&writer.arena);
}

// The times jump about, as they do from one actor of a crowd to the next.
static double time_round(poser *posing, rp_pose_code code) {
    rp_pose_use(posing->poses[0], code);
    rp_pose_use(posing->poses[1], code);
    const float length = (float)(KEYS - 1) / KEYS_IN_SECOND;
    double start = rp_bench_seconds();
    for (uint32_t index = 0; index < POSES_IN_ROUND; index++) {
        float part = (float)(index * 40503U % 65536) / 65536;
        rp_pose_sample(posing->poses[0], posing->keys[0], length * part);
        rp_pose_sample(posing->poses[1], posing->keys[1], length * (1 - part));
        rp_pose_blend(posing->poses[0], posing->poses[0], posing->poses[1], part, NULL);
        rp_pose_to_model(posing->poses[0], &RP_IDENTITY, posing->matrices);
    }
    return (rp_bench_seconds() - start) / POSES_IN_ROUND;
}

static int compare_seconds(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static double median(double *seconds) {
    qsort(seconds, ROUNDS, sizeof *seconds, compare_seconds);
    return seconds[ROUNDS / 2];
}

// The three take turns, so that they meet the same conditions.
static void measure(poser *posing, rp_pose_figures *figures) {
    bool has_avx2 = rp_pose_use(posing->poses[0], RP_POSE_AVX2);
    double fastest[ROUNDS];
    double narrow[ROUNDS];
    double scalar[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        fastest[round] = time_round(posing, has_avx2 ? RP_POSE_AVX2 : RP_POSE_VECTOR);
        narrow[round] = time_round(posing, RP_POSE_VECTOR);
        scalar[round] = time_round(posing, RP_POSE_SCALAR);
    }
    figures->lanes = has_avx2 ? 8 : 4;
    figures->fastest_seconds = median(fastest);
    figures->narrow_seconds = median(narrow);
    figures->scalar_seconds = median(scalar);
}

bool rp_bench_poses(rp_pose_figures *figures) {
    rp_files files = {0};
    rp_report report = {0};
    write_model(&files);
    rp_content content = {.files = &files, .arena = &files.arena, .report = &report};
    rp_place place = {"humanoid.gltf", 1, 1};
    const rp_model *model = rp_model_load(&content, place.file, place);
    poser posing = {0};
    for (uint32_t clip = 0; clip < CLIPS && model != NULL; clip++) {
        posing.keys[clip] = rp_model_bake(&content, model, clip, &model->skeleton, place);
        posing.poses[clip] = rp_pose_create(content.arena, &model->skeleton);
    }
    bool is_loaded = model != NULL && report.error_count == 0;
    if (is_loaded) {
        figures->bones = model->skeleton.bone_count;
        measure(&posing, figures);
    }
    rp_print_findings(stderr, &report);
    rp_report_release(&report);
    rp_files_release(&files);
    return is_loaded;
}
