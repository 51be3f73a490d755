#include "cli/bench_cutscene.h"

#include "base/system.h"
#include "cli/bench.h"
#include "command/output.h"
#include "content/text.h"
#include "cutscene/build.h"
#include "cutscene/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CUTS = 100, CHARACTERS = 10, BONES = 60, FRAMES = 120, RATE = 30, BONES_IN_LIMB = 6 };

#define SCENE "art/cutscenes/siege"

// As exporters bake them: a view, an accessor, a sampler and a channel for each property of each
// bone.
typedef struct {
    rp_arena arena;
    rp_text nodes;
    rp_text views;
    rp_text accessors;
    rp_text samplers;
    rp_text channels;
    RP_LIST(float) numbers;
    uint32_t accessor_count;
} motion_draft;

typedef struct {
    rp_arena arena;
    const char *root;
    double bytes;
    bool has_failed;
} studio;

static void add_item(rp_text *list, const char *item) {
    rp_text_add(list, list->count > 0 ? "," : "");
    rp_text_add(list, item);
}

// For the numbers that were added last.
static void add_accessor(motion_draft *draft, uint32_t width) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    size_t size = sizeof(float) * width * FRAMES;
    add_item(&draft->views,
             rp_arena_format(&draft->arena, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
                             draft->numbers.count * sizeof(float) - size, size));
    add_item(
        &draft->accessors,
        rp_arena_format(&draft->arena,
                        "{\"bufferView\":%u,\"componentType\":5126,\"count\":%d,\"type\":\"%s\"}",
                        draft->accessor_count++, FRAMES, types[width]));
}

static void add_channel(motion_draft *draft, uint32_t bone, uint32_t property, float phase) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    uint32_t width = property == 1 ? 4 : 3;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        float sway = 0.3F * rp_sin(phase + (float)bone + (float)frame / 10);
        const float values[][4] = {
            {sway, 0.1F, sway * sway}, {0, sway, 0, sqrtf(1 - sway * sway)}, {1, 1, 1}};
        for (uint32_t part = 0; part < width; part++) {
            *RP_LIST_PUSH(draft->numbers) = values[property][part];
        }
    }
    add_item(&draft->samplers,
             rp_arena_format(&draft->arena,
                             "{\"input\":0,\"interpolation\":\"LINEAR\",\"output\":%u}",
                             draft->accessor_count));
    add_item(&draft->channels,
             rp_arena_format(&draft->arena,
                             "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
                             draft->accessor_count - 1, bone, paths[property]));
    add_accessor(draft, width);
}

// One bone is a camera. More make limbs.
static const char *draft_json(motion_draft *draft, uint32_t bones, float phase) {
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        *RP_LIST_PUSH(draft->numbers) = (float)frame / RATE;
    }
    add_accessor(draft, 1);
    for (uint32_t bone = 0; bone < bones; bone++) {
        const char *rest = (bone + 1) % BONES_IN_LIMB != 0
                               ? rp_arena_format(&draft->arena, ",\"children\":[%u]", bone + 1)
                               : "";
        add_item(&draft->nodes,
                 rp_arena_format(&draft->arena,
                                 "{\"name\":\"bone_%u\",\"translation\":[0,0.1,0]%s}", bone,
                                 bones == 1 ? ",\"camera\":0" : rest));
        for (uint32_t property = 0; property < 3; property++) {
            add_channel(draft, bone, property, phase);
        }
    }
    rp_arena *arena = &draft->arena;
    return rp_arena_format(
        arena,
        "{\"asset\":{\"version\":\"2.0\"},\"cameras\":[{\"type\":\"perspective\",\"perspective\":"
        "{\"yfov\":0.6,\"znear\":0.1}}],\"nodes\":[%s],\"buffers\":[{\"byteLength\":%zu}],"
        "\"bufferViews\":[%s],\"accessors\":[%s],\"animations\":[{\"samplers\":[%s],\"channels\":[%"
        "s]}]}   ",
        rp_text_finish(&draft->nodes, arena), draft->numbers.count * sizeof(float),
        rp_text_finish(&draft->views, arena), rp_text_finish(&draft->accessors, arena),
        rp_text_finish(&draft->samplers, arena), rp_text_finish(&draft->channels, arena));
}

static void write_file(studio *work, const char *path, const void *bytes, size_t size) {
    const char *on_disk = rp_path_join(&work->arena, work->root, path);
    if (!work->has_failed && !rp_disk_write(on_disk, bytes, size, false)) {
        rp_complain("cannot write %s: %s", on_disk, strerror(errno));
        work->has_failed = true;
    }
    work->bytes += (double)size;
}

static void deliver(studio *work, const char *who, uint32_t cut, float phase) {
    motion_draft draft = {0};
    const char *json = draft_json(&draft, strcmp(who, "camera") == 0 ? 1 : BONES, phase);
    rp_text file = {0};
    uint32_t json_size = (uint32_t)strlen(json) / 4 * 4;
    uint32_t data_size = draft.numbers.count * (uint32_t)sizeof(float);
    const uint32_t start[] = {0x46546c67, 2, 28 + json_size + data_size, json_size, 0x4e4f534a};
    const uint32_t between[] = {data_size, 0x004e4942};
    rp_text_add_bytes(&file, (const char *)start, sizeof start);
    rp_text_add_bytes(&file, json, json_size);
    rp_text_add_bytes(&file, (const char *)between, sizeof between);
    rp_text_add_bytes(&file, (const char *)draft.numbers.items, data_size);
    write_file(work, rp_arena_format(&draft.arena, SCENE "/%s_siege_%03u0.glb", who, cut),
               file.items, file.count);
    rp_free(file.items);
    rp_free(draft.numbers.items);
    rp_arena_release(&draft.arena);
}

static void deliver_all(studio *work, uint32_t cut_count) {
    rp_arena *arena = &work->arena;
    for (const char *const *folder = RP_WORDS("art", "art/cutscenes", SCENE); *folder != NULL;
         folder++) {
        mkdir(rp_path_join(arena, work->root, *folder), 0700);
    }
    write_file(work, "game.json", "{}", 2);
    const char *assets = "name,pawn\n";
    const char *cast = "";
    const char *cuts = "cut,frames,cast\n";
    for (uint32_t character = 0; character < CHARACTERS; character++) {
        const char *name = rp_arena_format(arena, "soldier_%u", character);
        assets = rp_arena_format(arena, "%s%s,default\n", assets, name);
        cast = rp_arena_format(arena, "%s %s", cast, name);
        for (uint32_t cut = 1; cut <= cut_count; cut++) {
            deliver(work, name, cut, (float)(cut * CHARACTERS + character));
        }
    }
    for (uint32_t cut = 1; cut <= cut_count; cut++) {
        cuts = rp_arena_format(arena, "%s%03u0,%d,%s\n", cuts, cut, FRAMES, cast);
        deliver(work, "camera", cut, (float)cut);
    }
    write_file(work, SCENE "/assets.csv", assets, strlen(assets));
    write_file(work, SCENE "/cuts.csv", cuts, strlen(cuts));
}

static rp_build_figures time_build(studio *work) {
    rp_build_figures figures = {-rp_system_seconds(), -rp_bench_seconds(), 0};
    rp_report report = {0};
    rp_transaction transaction;
    rp_build_options options = {.cache_folder = work->root};
    if (!rp_transaction_open(&transaction, rp_path_join(&work->arena, work->root, SCENE),
                             &report) ||
        work->has_failed || !rp_cutscene_build(&transaction, &options) ||
        !rp_transaction_commit(&transaction)) {
        work->has_failed = true;
    }
    for (uint32_t index = 0; index < transaction.changes.count; index++) {
        figures.changed_files += rp_change_is_real(transaction.changes.items[index]);
    }
    rp_print_findings(stderr, &report);
    rp_transaction_close(&transaction);
    rp_report_release(&report);
    figures.seconds += rp_system_seconds();
    figures.processor_seconds += rp_bench_seconds();
    return figures;
}

static void remove_folder(rp_arena *arena, const char *path) {
    rp_paths names = {0};
    rp_report ignored = {0};
    if (unlink(path) != 0) {
        rp_disk_list(arena, path, &names, &ignored);
    }
    for (uint32_t index = 0; index < names.count; index++) {
        remove_folder(arena, rp_path_join(arena, path, names.items[index]));
    }
    rmdir(path);
    rp_report_release(&ignored);
    rp_free((void *)names.items);
}

bool rp_bench_cutscene(uint32_t haste, rp_cutscene_figures *figures) {
    studio work = {0};
    work.root = rp_make_scratch_folder(&work.arena);
    if (work.root == NULL) {
        rp_complain("cannot make a temporary folder: %s", strerror(errno));
        rp_arena_release(&work.arena);
        return false;
    }
    *figures = (rp_cutscene_figures){.cuts = CUTS / haste, .characters = CHARACTERS};
    deliver_all(&work, figures->cuts);
    figures->delivered_bytes = work.bytes;
    figures->first = time_build(&work);
    deliver(&work, "soldier_3", figures->cuts, -1);
    figures->after_motion = time_build(&work);
    deliver(&work, "camera", figures->cuts / 2, -1);
    figures->after_camera = time_build(&work);
    remove_folder(&work.arena, work.root);
    rp_arena_release(&work.arena);
    return !work.has_failed;
}
