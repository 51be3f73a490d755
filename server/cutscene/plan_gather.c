// Finds each cut's camera and motions among the delivered files.
#include "cutscene/plan.h"

#include "content/text.h"

#include <stdlib.h>

static const char *const *camera_names(const rp_build_plan *plan) {
    const char *const names[] = {"camera", "cam", plan->lists.camera_name, NULL};
    return rp_arena_copy(plan->arena, (const void *)names, sizeof names);
}

static const char *stem_of(const rp_build_plan *plan, const char *who, const char *scene,
                           const rp_listed_cut *cut) {
    const rp_value *own_scene = cut->cells[RP_COLUMN_SCENE];
    bool has_own = own_scene != NULL && plan->options->scene == NULL;
    return rp_arena_format(plan->arena, "%s_%s_%s", who, has_own ? own_scene->text : scene,
                           cut->name);
}

static rp_delivery *find_camera(rp_build_plan *plan, const char *scene, const rp_listed_cut *cut) {
    rp_delivery *found = NULL;
    for (const char *const *name = camera_names(plan); found == NULL && *name != NULL; name++) {
        found = rp_delivery_find(&plan->deliveries, stem_of(plan, *name, scene, cut));
    }
    return found;
}

// Adds what stands between `who` and the name of a listed cut in a file's name.
static void add_scenes(const rp_build_plan *plan, const char *stem, const char *who,
                       rp_names *scenes) {
    size_t length = strlen(who);
    if (strlen(stem) <= length + 1 || stem[length] != '_' || !rp_name_begins_with(stem, who)) {
        return;
    }
    const char *scene = stem + length + 1;
    for (const char *mark = strchr(scene + 1, '_'); mark != NULL; mark = strchr(mark + 1, '_')) {
        if (rp_listed_cut_find(&plan->lists, mark + 1) != RP_NO_NAME) {
            rp_names_add(scenes, rp_arena_copy(plan->arena, scene, (size_t)(mark - scene)));
        }
    }
}

static rp_names scenes_in_names(const rp_build_plan *plan) {
    rp_names scenes = {0};
    const char *const *cameras = camera_names(plan);
    for (uint32_t pass = 0; pass < 2 && scenes.list.count == 0; pass++) {
        for (uint32_t index = 0; index < plan->deliveries.files.count; index++) {
            const char *path = plan->deliveries.files.items[index].path;
            const char *stem = rp_with_extension(plan->arena, rp_last_name(path), "");
            for (const char *const *name = cameras; pass == 0 && *name != NULL; name++) {
                add_scenes(plan, stem, *name, &scenes);
            }
            for (uint32_t asset = 0; pass == 1 && asset < plan->lists.asset_count; asset++) {
                add_scenes(plan, stem, plan->lists.assets[asset].name, &scenes);
            }
        }
    }
    return scenes;
}

static uint32_t count_cameras(rp_build_plan *plan, const char *scene) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < plan->lists.cut_count; index++) {
        count += find_camera(plan, scene, &plan->lists.cuts[index]) != NULL;
    }
    return count;
}

// Among several, the last build's, the folder's, or else the one with the most cameras.
static const char *choose_scene(rp_build_plan *plan) {
    const rp_value *noted = rp_build_note(&plan->master, "scene");
    const char *folder = rp_cutscene_name(plan->transaction);
    const char *earlier = rp_value_is(noted, RP_VALUE_TEXT) ? noted->text : folder;
    if (rp_value_is(noted, RP_VALUE_TEXT) && count_cameras(plan, earlier) > 0) {
        return earlier;
    }
    rp_names scenes = scenes_in_names(plan);
    uint32_t own = rp_names_find(&scenes, folder);
    const char *chosen = own != RP_NO_NAME ? scenes.list.items[own].text : earlier;
    const char *rival = NULL;
    uint32_t most = 0;
    for (uint32_t index = 0; own == RP_NO_NAME && index < scenes.list.count; index++) {
        const char *scene = scenes.list.items[index].text;
        uint32_t count = count_cameras(plan, scene) + 1;
        rival = count == most ? scene : rival;
        if (count > most) {
            most = count;
            chosen = scene;
            rival = NULL;
        }
    }
    if (rival != NULL && plan->lists.cuts->cells[RP_COLUMN_SCENE] == NULL) {
        rp_report_error(
            plan->report, rp_transaction_place(plan->transaction, plan->lists.cut_list.path),
            "there are files of the scenes \"%s\" and \"%s\"; choose with --scene", chosen, rival);
    }
    rp_names_release(&scenes);
    return chosen;
}

// A spreadsheet turns 010 into 10, so the master's spelling counts, or else the camera's digits.
static const char *lasting_name(rp_build_plan *plan, const rp_listed_cut *cut,
                                const rp_names *old_cuts, const char *const *old_names) {
    uint32_t number = rp_names_find(old_cuts, rp_loose_name(plan->arena, cut->name));
    if (number != RP_NO_NAME) {
        return old_names[number];
    }
    const rp_delivery *camera = find_camera(plan, plan->scene, cut);
    if (camera == NULL || cut->name[strspn(cut->name, "0123456789")] != '\0') {
        return cut->name;
    }
    const char *stem = rp_with_extension(plan->arena, camera->path, "");
    const char *digits = stem + strlen(stem);
    while (rp_is_digit(digits[-1])) {
        digits--;
    }
    return strlen(digits) > strlen(cut->name) ? digits : cut->name;
}

static void open_cuts(rp_build_plan *plan) {
    const rp_value *old = rp_generated(&plan->master, "cuts");
    const char **old_names = RP_ARENA_NEW(plan->arena, const char *, rp_value_count(old));
    rp_names old_cuts = {0};
    RP_EACH_VALUE (entry, old) {
        const rp_value *name = rp_value_member(entry, "name");
        if (rp_value_is(name, RP_VALUE_TEXT)) {
            old_names[rp_names_add(&old_cuts, rp_loose_name(plan->arena, name->text))] = name->text;
        }
    }
    plan->cuts = RP_ARENA_NEW(plan->arena, rp_planned_cut, plan->lists.cut_count);
    for (uint32_t index = 0; index < plan->lists.cut_count; index++) {
        rp_planned_cut *cut = &plan->cuts[index];
        cut->listed = &plan->lists.cuts[index];
        cut->name = lasting_name(plan, cut->listed, &old_cuts, old_names);
        cut->motions = RP_ARENA_NEW(plan->arena, rp_planned_motion, plan->lists.asset_count);
        for (rp_cut_file kind = 0; kind < RP_CUT_FILES; kind++) {
            rp_document_open(
                &cut->files[kind], plan->transaction,
                rp_arena_format(plan->arena, "cuts/%s/%s", cut->name, rp_cut_file_names[kind]));
        }
    }
    rp_names_release(&old_cuts);
}

// `target` is NULL for a kind that has none.
static bool has_own_track(const rp_planned_cut *cut, const char *kind, const char *target) {
    for (rp_cut_file file = 0; file < RP_CUT_FILES; file++) {
        if (rp_last_track(rp_value_member(cut->files[file].root, "tracks"), kind, target) != NULL) {
            return true;
        }
    }
    return false;
}

// The end of the message about a missing file, which tells of one that is nearly named so.
static const char *near_miss(rp_build_plan *plan, const char *who, const rp_listed_cut *cut) {
    rp_arena *arena = plan->arena;
    const rp_delivery *without_scene =
        rp_delivery_find(&plan->deliveries, rp_arena_format(arena, "%s_%s", who, cut->name));
    if (without_scene != NULL) {
        return rp_arena_format(
            arena, "; %s lacks the scene, or else this row must not have it in the cut's name",
            without_scene->path);
    }
    const char *start =
        rp_loose_name(arena, rp_arena_format(arena, "%s_", stem_of(plan, who, plan->scene, cut)));
    for (uint32_t index = 0; index < plan->deliveries.files.count; index++) {
        const rp_delivery *other = &plan->deliveries.files.items[index];
        if (rp_name_begins_with(other->loose_stem, start)) {
            return rp_arena_format(arena, "; %s has more after the cut's name", other->path);
        }
    }
    return "";
}

static void gather_camera(rp_build_plan *plan, rp_planned_cut *cut) {
    rp_delivery *delivery = find_camera(plan, plan->scene, cut->listed);
    const char *path = delivery != NULL ? rp_delivery_take(&plan->deliveries, delivery) : NULL;
    if (path != NULL && rp_delivered_camera_read(&cut->camera, plan->transaction, path)) {
        cut->camera_path = delivery->path;
        cut->camera.place = rp_transaction_place(plan->transaction, delivery->path);
    } else if (delivery != NULL) {
        rp_report_error(plan->report, cut->listed->row->place,
                        "the camera of cut %s, %s, cannot be used", cut->name, delivery->path);
    } else if (!has_own_track(cut, "camera", NULL)) {
        rp_report_error(plan->report, cut->listed->row->place,
                        "the camera of cut %s is missing: there is no %s.glb, .gltf or .fbx%s",
                        cut->name, stem_of(plan, "camera", plan->scene, cut->listed),
                        near_miss(plan, "camera", cut->listed));
    } else if (cut->listed->frames == 0) {
        rp_report_error(plan->report, cut->listed->row->place,
                        "cut %s has no camera file, so this row must give its length", cut->name);
    }
}

static void gather_motion(rp_build_plan *plan, rp_planned_cut *cut, uint32_t asset) {
    const char *role = plan->lists.assets[asset].name;
    const char *stem = stem_of(plan, role, plan->scene, cut->listed);
    const rp_value *cell = cut->listed->cast[asset];
    rp_place place = cell != NULL ? cell->place : cut->listed->row->place;
    rp_delivery *delivery = rp_delivery_find(&plan->deliveries, stem);
    rp_planned_motion *motion = &cut->motions[asset];
    if (delivery == NULL) {
        if (cell != NULL && plan->lists.assets[asset].needs_motion &&
            !has_own_track(cut, "animation", role) && !has_own_track(cut, "transform", role)) {
            rp_report_error(
                plan->report, place,
                "the motion of %s in cut %s is missing: there is no %s.glb, .gltf or .fbx%s", role,
                cut->name, stem, near_miss(plan, role, cut->listed));
        }
    } else if (cell == NULL && plan->lists.lists_casts) {
        delivery->is_taken = true;
        rp_report_warning(plan->report, place, "%s is not used, since %s is not listed in cut %s",
                          delivery->path, role, cut->name);
    } else if (rp_delivery_summarise(&plan->deliveries, delivery, &motion->keys)) {
        motion->path = delivery->gltf_path;
        if (motion->keys.has_other_clips) {
            rp_report_warning(plan->report, place,
                              "%s has several animations and none is called %s, so the first plays",
                              delivery->path, stem);
        }
    } else {
        rp_report_error(plan->report, place, "the motion of %s in cut %s, %s, cannot be used", role,
                        cut->name, delivery->path);
    }
}

// A file that is named as a motion of a listed cut, for someone whom no list knows.
static void warn_of_strangers(rp_build_plan *plan) {
    const char *middle =
        rp_loose_name(plan->arena, rp_arena_format(plan->arena, "_%s_", plan->scene));
    for (uint32_t index = 0; index < plan->deliveries.files.count; index++) {
        const rp_delivery *delivery = &plan->deliveries.files.items[index];
        const char *found = delivery->is_taken ? NULL : strstr(delivery->loose_stem, middle);
        if (found != NULL &&
            rp_listed_cut_find(&plan->lists, found + strlen(middle)) != RP_NO_NAME) {
            rp_report_warning(plan->report, rp_transaction_place(plan->transaction, delivery->path),
                              "this is not used, since %s does not list \"%.*s\"",
                              plan->lists.asset_list.path, (int)(found - delivery->loose_stem),
                              delivery->loose_stem);
        }
    }
}

// Without a header, a title or a heading that is not known reads as the first role.
static void warn_of_title(const rp_build_plan *plan) {
    const rp_shot_lists *lists = &plan->lists;
    bool is_a_role = lists->asset_count == 0 || lists->asset_list.sheet.table.header != NULL;
    for (uint32_t cut = 0; !is_a_role && cut < lists->cut_count; cut++) {
        is_a_role = lists->cuts[cut].cast[0] != NULL || plan->cuts[cut].motions[0].path != NULL;
    }
    if (!is_a_role) {
        rp_report_warning(
            plan->report, lists->assets->cells[RP_COLUMN_NAME]->place,
            "\"%s\" is read as a role, but is in no cut; if it is not one, head the names \"name\"",
            lists->assets->name);
    }
}

void rp_plan_gather(rp_build_plan *plan) {
    plan->scene = plan->options->scene != NULL ? plan->options->scene : choose_scene(plan);
    open_cuts(plan);
    for (rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        gather_camera(plan, cut);
        for (uint32_t asset = 0; asset < plan->lists.asset_count; asset++) {
            gather_motion(plan, cut, asset);
        }
    }
    warn_of_strangers(plan);
    warn_of_title(plan);
}
