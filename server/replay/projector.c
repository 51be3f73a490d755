#include "replay/projector.h"

#include <stdlib.h>

static void strike_set(rp_projector *projector) {
    rp_scene_destroy(projector->scene);
    projector->scene = NULL;
    rp_legend_release(&projector->legend);
}

void rp_projector_release(rp_projector *projector) {
    strike_set(projector);
    rp_replay_games_release(&projector->games);
    free(projector->records.items);
}

static bool set_stage(rp_projector *projector) {
    rp_legend *legend = &projector->legend;
    if (!rp_replay_load_legend(projector->file, projector->stage_chunk, legend)) {
        return false;
    }
    projector->game =
        rp_replay_find_game(projector->file, &projector->games, legend->terms.game_hash);
    return projector->game != NULL &&
           (rp_legend_apply(legend, projector->game->game) ||
            rp_replay_fail(projector->file, "its game lacks the level \"%s\"", legend->level_name));
}

// The last key frame up to that tick, and its stage.
static void choose_stage(rp_projector *projector, uint32_t tick) {
    const rp_replay_file *file = projector->file;
    bool has_chosen = false;
    for (uint32_t index = 0, stage = 0; index < file->chunks.count; index++) {
        const rp_chunk_head *head = &file->chunks.items[index].head;
        stage = head->kind == RP_CHUNK_STAGE ? index : stage;
        if (head->kind == RP_CHUNK_KEY_FRAME && (head->tick <= tick || !has_chosen)) {
            has_chosen = true;
            projector->stage_chunk = stage;
            projector->chunk = index;
        }
    }
}

// A key frame has no strikes, so it must be early enough for them all to be told again.
static void leave_time_for_strikes(rp_projector *projector, uint32_t tick) {
    const rp_chunk_place *chunks = projector->file->chunks.items;
    uint32_t needed = RP_RETELLING_SECONDS * projector->legend.terms.tick_rate;
    for (uint32_t index = projector->chunk;
         index > projector->stage_chunk && chunks[projector->chunk].head.tick + needed > tick;
         index--) {
        projector->chunk = chunks[index].head.kind == RP_CHUNK_KEY_FRAME ? index : projector->chunk;
    }
}

static bool load_records(rp_projector *projector) {
    bool is_loaded = rp_replay_load(projector->file, projector->chunk, &projector->records);
    projector->reader = is_loaded ? rp_records_in(&projector->records) : (rp_record_reader){0};
    return is_loaded;
}

bool rp_projector_jump(rp_projector *projector, uint32_t tick) {
    rp_replay_file *file = projector->file;
    strike_set(projector);
    if (file->heading.track > RP_TRACK_VERSION) {
        return rp_replay_fail(file, "it has track %u, from Riposte %s; this program shows up to %d",
                              file->heading.track, file->heading.riposte, RP_TRACK_VERSION);
    }
    choose_stage(projector, tick);
    if (!set_stage(projector)) {
        return false;
    }
    leave_time_for_strikes(projector, tick);
    if (!load_records(projector)) {
        return false;
    }
    rp_scene *scene = rp_scene_create(projector->game->game, &projector->legend,
                                      file->chunks.items[projector->chunk].head.tick);
    projector->scene = scene;
    for (rp_record record; rp_record_read(&projector->reader, &record);) {
        rp_scene_take(scene, &record);
    }
    while (scene->world.stage.tick + scene->wire.interval <= tick &&
           rp_projector_advance(projector) == RP_STEP_FRAME) {
    }
    return true;
}

// RP_STEP_FRAME if there is more of this stage.
static rp_projector_step next_chunk(rp_projector *projector) {
    const rp_replay_file *file = projector->file;
    for (uint32_t index = projector->chunk + 1; index < file->chunks.count; index++) {
        uint32_t kind = file->chunks.items[index].head.kind;
        if (kind == RP_CHUNK_STAGE) {
            uint32_t key_frame = rp_replay_find(file, RP_CHUNK_KEY_FRAME, index);
            projector->next_stage_tick =
                key_frame < file->chunks.count ? file->chunks.items[key_frame].head.tick : 0;
            return key_frame < file->chunks.count ? RP_STEP_NEW_STAGE : RP_STEP_END;
        }
        if (kind == RP_CHUNK_TRACK) {
            projector->chunk = index;
            return load_records(projector) ? RP_STEP_FRAME : RP_STEP_END;
        }
    }
    return RP_STEP_END;
}

rp_projector_step rp_projector_advance(rp_projector *projector) {
    rp_projector_step step = RP_STEP_FRAME;
    for (; step == RP_STEP_FRAME; step = next_chunk(projector)) {
        for (rp_record record; rp_record_read(&projector->reader, &record);) {
            rp_scene_take(projector->scene, &record);
            if (record.kind == RP_TRACK_FRAME) {
                return RP_STEP_FRAME;
            }
        }
    }
    return step;
}
