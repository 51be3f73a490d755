// Opens a cutscene: its screenplay, its roles' models, and all the room that a frame needs.
#include "src/cutscene.h"

const rp_art_model *rp_cutscene_accept(rp_report *report, const rp_art_model *model,
                                       rp_place place) {
    if (model != NULL && model->morph_count > RP_MAX_CUTSCENE_MORPHS) {
        rp_report_error(report, place, "this has %u morph targets; a cutscene's limit is %d",
                        model->morph_count, RP_MAX_CUTSCENE_MORPHS);
        return NULL;
    }
    return model;
}

uint16_t rp_performer_bone(const rp_performer *performer, const char *name) {
    const rp_skeleton *skeleton =
        performer->opened != NULL ? &performer->opened->model->skeleton : NULL;
    return skeleton != NULL ? rp_find_bone(skeleton->bones, skeleton->bone_count, name)
                            : RP_NO_BONE;
}

uint16_t rp_performer_need_bone(rp_report *report, const rp_performer *performer, const char *name,
                                rp_place place) {
    uint16_t bone = rp_performer_bone(performer, name);
    if (bone == RP_NO_BONE && performer->opened != NULL && name[0] != '\0') {
        rp_report_warning(report, place, "the model of \"%s\" has no bone \"%s\"",
                          performer->role->name, name);
    }
    return bone;
}

static void dress(rp_inner_art *art, rp_performer *performer) {
    const rp_model *model = performer->opened->model;
    rp_outfit_recipe recipe = {
        .skeleton = &model->skeleton,
        .placement = RP_IDENTITY,
        .model = model,
        .description = (const rp_value *)rp_inner_art_json(art, performer->role->secondary),
        .nodes = performer->role->nodes};
    performer->wearer =
        rp_wearer_create(&art->arena, rp_outfit_compile(&art->arena, &art->report, &recipe));
}

static void cast(rp_inner_art *art, const rp_art_model *model, rp_performer *performer) {
    rp_arena *arena = &art->arena;
    const rp_screenplay_role *role = performer->role;
    performer->opened = (const rp_opened_model *)model;
    performer->pose = rp_pose_create(arena, &performer->opened->model->skeleton);
    performer->matrices = RP_ARENA_NEW(arena, rp_matrix, model->bone_count);
    rp_pose_to_model(performer->pose, &RP_IDENTITY, performer->matrices);
    performer->rest =
        rp_arena_copy(arena, performer->matrices, model->bone_count * sizeof(rp_matrix));
    performer->bones = RP_ARENA_NEW(arena, rp_matrix4, model->bone_count);
    performer->skinning = RP_ARENA_NEW(arena, rp_matrix4, model->joint_count);
    performer->weights = RP_ARENA_NEW(arena, float, model->morph_count);
    rp_performer_need_bone(&art->report, performer, role->root, role->place);
    rp_performer_bind_face(art, performer);
    if (role->secondary[0] != '\0') {
        dress(art, performer);
    }
}

static void open_roles(rp_opened_cutscene *cutscene) {
    rp_inner_art *art = cutscene->art;
    const rp_screenplay *screenplay = cutscene->screenplay;
    rp_cutscene_role *shown = RP_ARENA_NEW(&art->arena, rp_cutscene_role, screenplay->role_count);
    cutscene->performers = RP_ARENA_NEW(&art->arena, rp_performer, screenplay->role_count);
    cutscene->poses = RP_ARENA_NEW(&art->arena, rp_cutscene_pose, screenplay->role_count);
    for (uint32_t index = 0; index < screenplay->role_count; index++) {
        const rp_screenplay_role *role = &screenplay->roles[index];
        const rp_art_model *model =
            role->model[0] != '\0' ? rp_inner_art_open_model(art, role->model, NULL) : NULL;
        model = rp_cutscene_accept(&art->report, model, role->place);
        shown[index] = (rp_cutscene_role){.name = role->name,
                                          .pawn = role->pawn,
                                          .model = model,
                                          .settings = (const rp_datum *)role->settings};
        cutscene->performers[index].role = role;
        if (model != NULL) {
            cast(art, model, &cutscene->performers[index]);
        }
    }
    cutscene->shown.roles = shown;
    cutscene->shown.role_count = screenplay->role_count;
}

static void open_cuts(rp_opened_cutscene *cutscene) {
    rp_arena *arena = &cutscene->art->arena;
    const rp_screenplay *screenplay = cutscene->screenplay;
    rp_cutscene_cut *shown = RP_ARENA_NEW(arena, rp_cutscene_cut, screenplay->cut_count);
    uint32_t most_lights = 0;
    uint32_t most_parameters = 0;
    for (uint32_t index = 0; index < screenplay->cut_count; index++) {
        const rp_screenplay_cut *cut = &screenplay->cuts[index];
        shown[index] = (rp_cutscene_cut){
            .name = cut->name, .first_frame = cut->first_frame, .frame_count = cut->frame_count};
        uint32_t lights = 0;
        uint32_t parameters = 0;
        for (uint32_t track = 0; track < cut->track_count; track++) {
            const rp_track_setting *setting = cut->tracks[track]->settings[RP_SET_PARAMETERS];
            parameters += setting != NULL ? setting->member_count : 0;
            lights += cut->tracks[track]->kind == RP_TRACK_LIGHT;
        }
        most_lights = rp_max_u32(most_lights, lights);
        most_parameters = rp_max_u32(most_parameters, parameters);
    }
    cutscene->lights = RP_ARENA_NEW(arena, rp_cutscene_light, most_lights);
    cutscene->parameters = RP_ARENA_NEW(arena, rp_cutscene_parameter, most_parameters);
    cutscene->shown.cuts = shown;
    cutscene->shown.cut_count = screenplay->cut_count;
}

static void open_spans(rp_opened_cutscene *cutscene) {
    const rp_screenplay *screenplay = cutscene->screenplay;
    cutscene->spans = RP_ARENA_NEW(&cutscene->art->arena, rp_cutscene_span, screenplay->span_count);
    cutscene->listed_at = RP_ARENA_NEW(&cutscene->art->arena, uint64_t, screenplay->span_count);
    for (uint32_t index = 0; index < screenplay->span_count; index++) {
        const rp_cutscene_track *track = screenplay->spans[index].track;
        uint32_t role = rp_track_named_role(track);
        if (track->kind == RP_TRACK_LINE && role != RP_NO_NAME) {
            cutscene->performers[role].face.is_given = true;
        }
    }
}

static void open_events(rp_opened_cutscene *cutscene) {
    const rp_screenplay *screenplay = cutscene->screenplay;
    rp_cutscene_gameplay *shown =
        RP_ARENA_NEW(&cutscene->art->arena, rp_cutscene_gameplay, screenplay->event_count);
    for (uint32_t index = 0; index < screenplay->event_count; index++) {
        shown[index].action = (const rp_datum *)screenplay->events[index].action;
        shown[index].frame = screenplay->events[index].frame;
    }
    cutscene->shown.events = shown;
    cutscene->shown.event_count = screenplay->event_count;
}

static void read_folder(rp_opened_cutscene *cutscene) {
    rp_content content = rp_art_content(cutscene->art);
    const rp_screenplay *screenplay = rp_screenplay_read(&content, cutscene->shown.folder);
    cutscene->screenplay = screenplay;
    if (screenplay == NULL) {
        return;
    }
    cutscene->shown.movie = screenplay->movie;
    cutscene->shown.stage = screenplay->stage;
    cutscene->shown.level = screenplay->level;
    cutscene->shown.rate = screenplay->rate;
    cutscene->shown.seconds = screenplay->frame_count / screenplay->rate;
    cutscene->shown.frame_count = screenplay->frame_count;
    open_roles(cutscene);
    open_cuts(cutscene);
    open_spans(cutscene);
    open_events(cutscene);
}

const rp_cutscene *rp_inner_art_open_cutscene(rp_inner_art *art, const char *folder) {
    if (art == NULL || folder == NULL) {
        return NULL;
    }
    rp_opened_cutscene *cutscene = art->cutscenes;
    while (cutscene != NULL &&
           (cutscene->edition != art->edition || strcmp(cutscene->shown.folder, folder) != 0)) {
        cutscene = cutscene->next;
    }
    if (cutscene == NULL) {
        cutscene = RP_ARENA_NEW(&art->arena, rp_opened_cutscene, 1);
        *cutscene = (rp_opened_cutscene){.shown.folder = rp_arena_format(&art->arena, "%s", folder),
                                         .next = art->cutscenes,
                                         .art = art,
                                         .edition = art->edition};
        art->cutscenes = cutscene;
        read_folder(cutscene);
    }
    return cutscene->screenplay != NULL ? &cutscene->shown : NULL;
}

void rp_art_release_cutscenes(rp_inner_art *art) {
    for (rp_opened_cutscene *cutscene = art->cutscenes; cutscene != NULL;
         cutscene = cutscene->next) {
        for (size_t index = 0; index < RP_LOADED_CUTS; index++) {
            rp_arena_release(&cutscene->loaded[index].arena);
        }
    }
}
