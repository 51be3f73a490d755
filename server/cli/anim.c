// `riposte anim`: looks into one glTF file, with the code that games use.
#include "anim/pose.h"
#include "base/limits.h"
#include "cli/commands.h"
#include "cli/opened_model.h"
#include "command/output.h"

#include <stdlib.h>

static void open_model(rp_opened_model *opened, const char *on_disk) {
    if (rp_opened_model_read(opened, on_disk)) {
        opened->model = rp_model_load(&opened->content, opened->path, opened->place);
    }
}

static const char *shown_name(const char *name) {
    return name[0] != '\0' ? name : "(no name)";
}

static void print_contents(const rp_model *model) {
    const rp_skeleton *skeleton = &model->skeleton;
    printf("Triangles: %u\nVertices: %u\n\nBones: %u\n  node  name\n", model->index_count / 3,
           model->vertex_count, skeleton->bone_count);
    int depths[RP_MAX_BONES] = {0};
    for (uint32_t index = 0; index < skeleton->bone_count; index++) {
        const rp_bone *bone = &skeleton->bones[index];
        depths[index] = bone->parent != RP_NO_BONE ? depths[bone->parent] + 1 : 0;
        rp_print_line(stdout, "%6u  %*s%s", bone->node, 2 * depths[index], "",
                      shown_name(bone->name));
    }
    printf("\nClips: %u\n%s", model->animation_count,
           model->animation_count > 0 ? " index   seconds  name\n" : "");
    for (uint32_t index = 0; index < model->animation_count; index++) {
        const rp_animation *animation = &model->animations[index];
        rp_print_line(stdout, "%6u  %8.3f  %s", index, animation->seconds,
                      shown_name(animation->name));
    }
}

static int inspect(rp_arguments arguments) {
    const rp_usage usage = {.command = "anim inspect",
                            .operands = "FILE",
                            .about = "Lists the bones and the clips of a .gltf or .glb file.",
                            .fewest_operands = 1,
                            .most_operands = 1};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    rp_opened_model opened = {0};
    open_model(&opened, arguments.words[0]);
    if (opened.model != NULL) {
        print_contents(opened.model);
    }
    return rp_opened_model_close(&opened);
}

// By its index or else by its name. RP_NO_NAME after reporting that there is none.
static uint32_t find_clip(rp_opened_model *opened, const char *word) {
    const rp_model *model = opened->model;
    if (word[0] != '\0' && word[strspn(word, "0123456789")] == '\0') {
        unsigned long long index = strtoull(word, NULL, 10);
        if (index < model->animation_count) {
            return (uint32_t)index;
        }
        rp_report_error(&opened->report, opened->place,
                        "there is no clip %s; the file has %u, counted from 0", word,
                        model->animation_count);
        return RP_NO_NAME;
    }
    for (uint32_t index = 0; index < model->animation_count; index++) {
        if (strcmp(model->animations[index].name, word) == 0) {
            return index;
        }
    }
    rp_report_error(&opened->report, opened->place,
                    "there is no clip \"%s\"; \"riposte anim inspect\" lists them", word);
    return RP_NO_NAME;
}

static void print_positions(rp_opened_model *opened, const rp_pose *pose) {
    const rp_skeleton *skeleton = &opened->model->skeleton;
    rp_matrix *matrices = RP_ARENA_NEW(&opened->arena, rp_matrix, skeleton->bone_count);
    rp_pose_to_model(pose, &RP_IDENTITY, matrices);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (!isfinite(rp_vec3_length(matrices[bone].origin))) {
            rp_report_error(&opened->report, opened->place,
                            "nodes[%u]: at this time it is too far away to compute",
                            skeleton->bones[bone].node);
            return;
        }
    }
    printf("{");
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        rp_vec3 at = matrices[bone].origin;
        printf("%s\n  \"%u\": [%.9g, %.9g, %.9g]", bone > 0 ? "," : "", skeleton->bones[bone].node,
               at.x + 0.0, at.y + 0.0, at.z + 0.0);
    }
    printf("\n}\n");
}

static void print_pose(rp_opened_model *opened, const char *clip, float seconds) {
    const rp_model *model = opened->model;
    rp_pose *pose = rp_pose_create(&opened->arena, &model->skeleton);
    if (clip != NULL) {
        uint32_t index = find_clip(opened, clip);
        const rp_keys *keys = index != RP_NO_NAME ? rp_model_bake(&opened->content, model, index,
                                                                  &model->skeleton, opened->place)
                                                  : NULL;
        if (keys == NULL) {
            return;
        }
        rp_pose_sample(pose, keys, seconds);
    }
    print_positions(opened, pose);
}

static int pose(rp_arguments arguments) {
    const char *clip = NULL;
    const char *time = NULL;
    const rp_flag flags[] = {
        {"--clip", "INDEX", "The clip's index or name (default: the pose at rest)", .text = &clip},
        {"--time", "SECONDS", "The time, which is clamped to the clip (default 0)", .text = &time},
        {0},
    };
    const rp_usage usage = {.command = "anim pose",
                            .operands = "FILE",
                            .about = "Prints a JSON object of world positions by glTF node index.",
                            .fewest_operands = 1,
                            .most_operands = 1,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    char *end = NULL;
    float seconds = time != NULL ? strtof(time, &end) : 0;
    if (time != NULL && (end == time || *end != '\0' || !isfinite(seconds))) {
        return rp_usage_error(usage.command, "--time needs seconds, such as 0.5, not \"%s\"", time);
    }
    if (time != NULL && clip == NULL) {
        return rp_usage_error(usage.command, "--time needs --clip");
    }
    rp_opened_model opened = {0};
    open_model(&opened, arguments.words[0]);
    if (opened.model != NULL) {
        print_pose(&opened, clip, seconds);
    }
    return rp_opened_model_close(&opened);
}

int rp_run_anim(rp_arguments arguments) {
    const char *action = arguments.count > 0 ? arguments.words[0] : "";
    if (strcmp(action, "inspect") == 0 || strcmp(action, "pose") == 0) {
        rp_arguments rest = {.words = arguments.words + 1, .count = arguments.count - 1};
        return strcmp(action, "pose") == 0 ? pose(rest) : inspect(rest);
    }
    const rp_usage usage = {.command = "anim",
                            .operands = "inspect|pose FILE",
                            .about = "Looks into a .gltf or .glb file. \"inspect\" lists its bones "
                                     "and clips, and\n\"pose FILE --clip INDEX --time SECONDS\" "
                                     "prints where its nodes are.",
                            .fewest_operands = 1,
                            .most_operands = UINT32_MAX};
    if (action[0] != '\0' && action[0] != '-') {
        return rp_usage_error("anim", "unknown action \"%s\"; use \"inspect\" or \"pose\"", action);
    }
    return rp_arguments_parse(&arguments, &usage)
               ? rp_usage_error("anim", "\"inspect\" or \"pose\" must come first")
               : arguments.status;
}
