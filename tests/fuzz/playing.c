#include "fuzz/playing.h"

#include "game/load.h"
#include "hostile/frontend.h"
#include "link/table.h"
#include "riposte/cutscenes.h"

#include <math.h>
#include <stdlib.h>

enum { PLAYED_TICKS = 40, SHOWN_MOMENTS = 4, SHOWN_FRAMES = 3 };

static void add_new_files(rp_files *files, const fuzz_parts *parts) {
    for (uint32_t index = 0; index < parts->list.count; index++) {
        const rp_file *part = &parts->list.items[index];
        if (rp_files_find(files, part->path) == NULL) {
            rp_files_add(files, part->path, NULL, "", 0);
            files->list.items[files->list.count - 1] = *part; // with its own bytes, not a copy
        }
    }
}

rp_files files_over_backdrop(const fuzz_parts *parts) {
    rp_files files = {0};
    add_new_files(&files, parts);
    add_new_files(&files, backdrop());
    return files;
}

rp_files files_over_part(const char *path, const void *bytes, size_t size) {
    rp_file part = {path, path, bytes, size};
    return files_over_backdrop(&(fuzz_parts){.list = {.items = &part, .count = 1}});
}

static void rehearse(const rp_game *game, const rp_bundle *bundle) {
    rp_rehearsal *rehearsal = rp_rehearsal_create(
        &(rp_session_options){.game = game, .bundle = bundle, .max_players = 1, .seed = 1});
    guest player = {.client = rp_rehearsal_join(rehearsal, "ana", NULL), .generator = 1};
    for (uint32_t tick = 0; tick < PLAYED_TICKS; tick++) {
        rp_rehearsal_tick_clients(rehearsal, 1);
        rp_rehearsal_tick_server(rehearsal);
        for (rp_event event; rp_client_poll(player.client, &event);) {
            frontend_hear(player.client, &event);
        }
        for (int presses = 0; presses < 4 && rp_client_body(player.client) != 0; presses++) {
            play_at_random(&player);
        }
    }
    frontend_draw(player.client, &player.generator);
    rp_rehearsal_destroy(rehearsal);
}

bool play_game(const rp_files *files) {
    rp_game *game = rp_game_load(files, scratch_content(files)->report);
    if (game == NULL) {
        return false;
    }
    rp_bundle bundle = rp_files_pack(files);
    rehearse(game, &bundle);
    free(bundle.bytes);
    rp_game_destroy(game);
    return true;
}

rp_art *art_of_files(const rp_files *files) {
    rp_art *art = rp_art_create(NULL);
    for (uint32_t index = 0; index < files->list.count; index++) {
        const rp_file *file = &files->list.items[index];
        rp_art_add(art, file->path, file->bytes, file->size);
    }
    return art;
}

bool finish_art(rp_art *art) {
    bool is_sound = true;
    for (const char *problem; (problem = rp_art_next_problem(art)) != NULL;) {
        FUZZ_REQUIRE(strlen(problem) > 0);
        is_sound = false;
    }
    rp_art_destroy(art);
    return is_sound;
}

static void require_finite(const void *floats, size_t size) {
    for (size_t index = 0; index < size / sizeof(float); index++) {
        FUZZ_REQUIRE(isfinite(((const float *)floats)[index]));
    }
}

static void read_frame(const rp_cutscene *cutscene, const rp_cutscene_frame *frame) {
    FUZZ_REQUIRE(frame->cut < cutscene->cut_count && frame->frame < cutscene->frame_count);
    require_finite(&frame->camera, offsetof(rp_cutscene_camera, reserved));
    read_all(frame->lights, frame->light_count * sizeof *frame->lights);
    read_all(frame->spans, frame->span_count * sizeof *frame->spans);
    read_all(frame->parameters, frame->parameter_count * sizeof *frame->parameters);
    for (uint32_t role = 0; role < frame->pose_count; role++) {
        const rp_cutscene_pose *pose = &frame->poses[role];
        require_finite(pose->bones, pose->bone_count * sizeof *pose->bones);
        require_finite(pose->skinning, pose->joint_count * sizeof *pose->skinning);
        require_finite(pose->morph_weights, pose->morph_count * sizeof *pose->morph_weights);
    }
}

bool play_cutscene(const rp_files *files) {
    rp_art *art = art_of_files(files);
    const rp_cutscene *cutscene = rp_art_open_cutscene(art, "art/cutscenes/it");
    for (uint32_t moment = 0; cutscene != NULL && moment <= SHOWN_MOMENTS; moment++) {
        for (uint32_t step = 0; step < SHOWN_FRAMES; step++) {
            rp_cutscene_time time = {.size = sizeof time,
                                     .seconds = cutscene->seconds * moment / SHOWN_MOMENTS +
                                                step / cutscene->rate,
                                     .voice_language = "en"};
            rp_cutscene_frame frame;
            if (rp_cutscene_evaluate(cutscene, &time, &frame) == RP_OK) {
                read_frame(cutscene, &frame);
            }
        }
    }
    return finish_art(art);
}
