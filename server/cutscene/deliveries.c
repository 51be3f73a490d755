#include "cutscene/deliveries.h"

#include "anim/channels.h"
#include "content/folder.h"
#include "cutscene/conversion.h"
#include "cutscene/delivered_gltf.h"
#include "cutscene/lists.h"

bool rp_path_has_extension(const char *path, const char *extension) {
    return rp_file_has_extension(&(rp_file){.path = path}, extension);
}

bool rp_is_motion_path(const char *path) {
    return rp_path_has_extension(path, ".glb") || rp_path_has_extension(path, ".gltf") ||
           rp_path_has_extension(path, ".fbx");
}

static void add_file(rp_deliveries *deliveries, const char *path) {
    rp_arena *arena = &deliveries->transaction->arena;
    const char *stem = rp_loose_name(arena, rp_with_extension(arena, rp_last_name(path), ""));
    uint32_t number = rp_names_add(&deliveries->stems, stem);
    if (number == deliveries->files.count) {
        *RP_LIST_PUSH(deliveries->files) = (rp_delivery){.path = path, .loose_stem = stem};
        return;
    }
    rp_delivery *first = &deliveries->files.items[number];
    if (rp_path_has_extension(first->path, ".fbx")) {
        first->rival = first->path;
        first->path = path;
    } else if (first->rival == NULL || rp_path_has_extension(first->rival, ".fbx")) {
        first->rival = path;
    }
}

void rp_deliveries_open(rp_deliveries *deliveries, rp_transaction *transaction,
                        const rp_value *old_conversions) {
    *deliveries = (rp_deliveries){
        .transaction = transaction,
        .cache = rp_build_cache_empty(transaction),
        .old_conversions = old_conversions,
        .conversions = rp_add_value(&transaction->arena, NULL, NULL, RP_VALUE_OBJECT)};
    rp_paths paths = {0};
    rp_transaction_list(transaction, &paths);
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        if (!rp_name_begins_with(path, RP_CONVERTED_FOLDER "/") && rp_is_motion_path(path)) {
            add_file(deliveries, path);
        }
    }
    rp_free((void *)paths.items);
}

void rp_deliveries_close(rp_deliveries *deliveries, bool saves_cache) {
    rp_build_cache_close(&deliveries->cache, saves_cache);
    rp_names_release(&deliveries->stems);
    rp_free(deliveries->files.items);
}

rp_delivery *rp_delivery_find(rp_deliveries *deliveries, const char *stem) {
    uint32_t number =
        rp_names_find(&deliveries->stems, rp_loose_name(&deliveries->transaction->arena, stem));
    return number != RP_NO_NAME ? &deliveries->files.items[number] : NULL;
}

static const char *convert(rp_deliveries *deliveries, const char *path) {
    rp_transaction *transaction = deliveries->transaction;
    rp_arena *arena = &transaction->arena;
    const char *converted = rp_path_join(arena, RP_CONVERTED_FOLDER,
                                         rp_with_extension(arena, rp_last_name(path), ".glb"));
    const char *digest = rp_fbx_digest(&deliveries->cache, path);
    if (digest == NULL) {
        return NULL;
    }
    rp_add_text(arena, deliveries->conversions, converted, digest);
    bool is_current =
        rp_value_says(rp_value_member(deliveries->old_conversions, converted), digest) &&
        rp_transaction_has(transaction, converted) &&
        (deliveries->reimported == NULL || strcmp(deliveries->reimported, path) != 0);
    return is_current || rp_fbx_convert_within(transaction, path, converted) ? converted : NULL;
}

const char *rp_delivery_take(rp_deliveries *deliveries, rp_delivery *delivery) {
    if (delivery->is_taken) {
        return delivery->gltf_path;
    }
    delivery->is_taken = true;
    rp_report *report = deliveries->transaction->report;
    rp_place place = rp_transaction_place(deliveries->transaction, delivery->path);
    bool is_fbx = rp_path_has_extension(delivery->path, ".fbx");
    if (delivery->rival != NULL && is_fbx == rp_path_has_extension(delivery->rival, ".fbx")) {
        rp_report_error(report, place,
                        "%s has the same name; remove one, or move it to a hidden folder",
                        delivery->rival);
        return NULL;
    }
    if (delivery->rival != NULL) {
        rp_report_warning(report, place, "this is used, and not %s", delivery->rival);
    }
    delivery->gltf_path = is_fbx ? convert(deliveries, delivery->path) : delivery->path;
    return delivery->gltf_path;
}

// The one whose name holds the file's, as "Armature|hero_opening_010" does; or RP_NO_NAME.
static uint32_t choose_clip(rp_arena *arena, const rp_model *model, const char *loose_stem) {
    for (uint32_t index = 0; index < model->animation_count; index++) {
        const char *name = rp_loose_name(arena, model->animations[index].name);
        const char *bar = strrchr(name, '|');
        if (strcmp(bar != NULL ? bar + 1 : name, loose_stem) == 0) {
            return index;
        }
    }
    return RP_NO_NAME;
}

void rp_motion_measure(rp_gltf *gltf, const rp_value *animation, rp_motion_summary *summary) {
    const float *measured = NULL;
    RP_EACH_VALUE (sampler, rp_value_member(animation, "samplers")) {
        rp_gltf_accessor times = rp_gltf_read(gltf, rp_value_member(sampler, "input"), 1, 1);
        if (times.count > 0 && times.numbers != measured) {
            rp_motion_summary_add(summary, times.numbers, times.count);
            measured = times.numbers;
        }
    }
}

void rp_motion_summary_add(rp_motion_summary *summary, const float *times, uint32_t count) {
    summary->first_seconds = summary->has_keys ? fmin(summary->first_seconds, times[0]) : times[0];
    summary->last_seconds =
        summary->has_keys ? fmax(summary->last_seconds, times[count - 1]) : times[count - 1];
    summary->has_keys = true;
    for (uint32_t key = 1; key < count; key++) {
        double step = (double)times[key] - times[key - 1];
        if (summary->step_seconds == 0 || step < summary->step_seconds) {
            summary->step_seconds = step;
        }
    }
}

// NULL after an error.
static const rp_value *note_of(rp_delivered_gltf *opened, const char *loose_stem) {
    rp_arena *arena = &opened->transaction->arena;
    rp_model model = {0};
    rp_motion_summary summary = {0};
    rp_value *note = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_gltf_read_animations(&opened->gltf, &model);
    if (!opened->gltf.has_failed && model.animation_count > 0) {
        uint32_t clip = choose_clip(opened->content.arena, &model, loose_stem);
        rp_add_flag(arena, note, "has_other_clips",
                    clip == RP_NO_NAME && model.animation_count > 1);
        clip = clip != RP_NO_NAME ? clip : 0;
        rp_motion_measure(&opened->gltf, opened->gltf.tables[RP_GLTF_ANIMATIONS].items[clip],
                          &summary);
        if (clip > 0) {
            rp_add_text(arena, note, "clip", model.animations[clip].name);
        }
    }
    if (summary.has_keys) {
        rp_add_number(arena, note, "first", summary.first_seconds);
        rp_add_number(arena, note, "last", summary.last_seconds);
        rp_add_number(arena, note, "step", summary.step_seconds);
    }
    return opened->gltf.has_failed ? NULL : note;
}

bool rp_delivery_summarise(rp_deliveries *deliveries, rp_delivery *delivery,
                           rp_motion_summary *summary) {
    const char *path = rp_delivery_take(deliveries, delivery);
    const rp_value *note = path != NULL ? rp_build_cache_find(&deliveries->cache, path) : NULL;
    if (path != NULL && note == NULL) {
        rp_delivered_gltf opened;
        if (rp_delivered_gltf_open(&opened, deliveries->transaction, path)) {
            note = note_of(&opened, delivery->loose_stem);
        }
        if (note != NULL) {
            rp_build_cache_note(&deliveries->cache, opened.files.list.items,
                                opened.files.list.count, note);
        }
        rp_delivered_gltf_close(&opened);
    }
    const rp_value *clip = rp_value_member(note, "clip");
    const rp_value *others = rp_value_member(note, "has_other_clips");
    *summary = (rp_motion_summary){.has_other_clips = others != NULL && others->flag,
                                   .clip = clip != NULL ? clip->text : NULL,
                                   .first_seconds = rp_member_number(note, "first"),
                                   .last_seconds = rp_member_number(note, "last"),
                                   .step_seconds = rp_member_number(note, "step"),
                                   .has_keys = rp_value_member(note, "first") != NULL};
    return note != NULL;
}

void rp_deliveries_drop_old_conversions(rp_deliveries *deliveries) {
    RP_EACH_VALUE (old, deliveries->old_conversions) {
        const char *prefix = RP_CONVERTED_FOLDER "/";
        if (old->key != NULL && rp_name_begins_with(old->key, prefix) &&
            rp_last_name(old->key) == old->key + strlen(prefix) &&
            rp_value_member(deliveries->conversions, old->key) == NULL) {
            rp_transaction_remove(deliveries->transaction, old->key);
        }
    }
}
