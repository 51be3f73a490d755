// Loads a cut: fits its motions to its roles' models, and checks the names that its tracks use.
#include "src/cutscene.h"

typedef struct {
    rp_opened_cutscene *cutscene;
    rp_content content; // with the cut's arena
} cut_loader;

// A file with a named clip serves many cuts, so it is kept. Any other goes with its cut.
static const rp_opened_model *open_source(const cut_loader *loader, const rp_performer *performer,
                                          const rp_cutscene_track *track) {
    const char *path = rp_track_text(track, RP_SET_MOTION);
    const rp_file *file = path[0] != '\0' ? rp_files_find(loader->content.files, path) : NULL;
    if (file == NULL) {
        return NULL;
    }
    if (track->settings[RP_SET_CLIP] != NULL || strcmp(path, performer->role->model) == 0) {
        return (const rp_opened_model *)rp_inner_art_open_model(loader->cutscene->art, path, NULL);
    }
    rp_opened_model *opened = RP_ARENA_NEW(loader->content.arena, rp_opened_model, 1);
    rp_art_read_model(opened, &loader->content, *file);
    return opened->model != NULL ? opened : NULL;
}

static const float *property_of(const rp_transform *transform, rp_property property) {
    return property == RP_TRANSLATION ? &transform->translation.x
           : property == RP_ROTATION  ? &transform->rotation.x
                                      : &transform->scale.x;
}

// Exporters leave out a channel that never changes, and put its value in the node.
static uint32_t list_stills(const rp_skeleton *source, rp_channel *channels) {
    static const rp_transform unset = {.rotation.w = 1, .scale = {1, 1, 1}};
    static const float start = 0;
    uint32_t count = 0;
    for (uint32_t index = 0; index < source->bone_count * RP_PROPERTIES; index++) {
        const rp_bone *bone = &source->bones[index / RP_PROPERTIES];
        rp_property property = (rp_property)(index % RP_PROPERTIES);
        const float *value = property_of(&bone->rest, property);
        if (memcmp(value, property_of(&unset, property),
                   rp_property_width(property) * sizeof(float)) != 0) {
            channels[count++] =
                (rp_channel){&start, value, 1, bone->node, property, RP_KEYS_LINEAR};
        }
    }
    return count;
}

static bool shifts(const rp_channel *channel, const rp_bone *bone) {
    if (channel->property != RP_TRANSLATION) {
        return false;
    }
    rp_vec3 first = {channel->values[0], channel->values[1], channel->values[2]};
    return channel->key_count > 1 || rp_vec3_distance(first, bone->rest.translation) > 0.001F;
}

// Bakes the channels of a copy of the source, in which they move the model's own bones.
static void fit_bones(const cut_loader *loader, const rp_performer *performer, rp_place place,
                      rp_fitted_motion *motion) {
    const rp_model *source = ((const rp_opened_model *)motion->source)->model;
    const rp_model *model = performer->opened->model;
    const rp_channels *moving = &source->source->animations[motion->clip];
    rp_channel *channels =
        RP_ARENA_NEW(loader->content.arena, rp_channel,
                     source->skeleton.bone_count * RP_PROPERTIES + moving->count);
    uint32_t still_count = list_stills(&source->skeleton, channels);
    memcpy(channels + still_count, moving->items, moving->count * sizeof *channels);
    rp_channels fitted = {channels, 0};
    const char *stray = NULL;
    for (uint32_t index = 0; index < still_count + moving->count; index++) {
        rp_channel channel = channels[index];
        uint16_t own = source->source->node_bones[channel.node];
        uint16_t bone = rp_match_bone(&model->skeleton, &source->skeleton, own);
        if (bone != RP_NO_BONE) {
            bool is_root = bone < motion->root && shifts(&channel, &model->skeleton.bones[bone]);
            motion->root = is_root ? bone : motion->root;
            channel.node = model->skeleton.bones[bone].node;
            channels[fitted.count++] = channel;
        } else if (index >= still_count && stray == NULL) {
            stray = source->skeleton.bones[own].name;
        }
    }
    if (stray != NULL) {
        rp_report_warning(loader->content.report, place,
                          "this moves \"%s\", but the model of \"%s\" has no bone of that name",
                          stray, performer->role->name);
    }
    rp_model copy = {.skeleton = model->skeleton,
                     .animations = &source->animations[motion->clip],
                     .animation_count = 1,
                     .source = &(rp_model_source){source->source->path, &fitted,
                                                  .node_bones = model->source->node_bones}};
    motion->keys = rp_model_bake(&loader->content, &copy, 0, &model->skeleton, place);
}

// One that has no name goes by its number, if the two files have equally many.
static uint32_t moving_morph(const rp_fitted_motion *motion, const rp_art_model *model,
                             uint32_t morph) {
    const rp_art_model *source = motion->source;
    const rp_opened_clip *clip = &((const rp_opened_model *)source)->clips[motion->clip];
    const char *name = model->morphs[morph].name;
    bool has_twin =
        source->morph_count == model->morph_count && strcmp(source->morphs[morph].name, name) == 0;
    for (uint32_t index = 0; index < clip->channel_count; index++) {
        rp_morph_run run = clip->channels[index].morphs;
        for (uint32_t other = run.first; other < run.first + run.count; other++) {
            if (has_twin ? other == morph
                         : name[0] != '\0' && strcmp(source->morphs[other].name, name) == 0) {
                return other;
            }
        }
    }
    return RP_NO_NAME;
}

static void fit_morphs(rp_arena *arena, const rp_art_model *model, rp_fitted_motion *motion) {
    uint32_t *morphs = RP_ARENA_NEW(arena, uint32_t, model->morph_count);
    for (uint32_t index = 0; index < model->morph_count; index++) {
        morphs[index] = moving_morph(motion, model, index);
    }
    motion->morphs = morphs;
    motion->weights = RP_ARENA_NEW(arena, float, motion->source->morph_count);
}

static rp_fitted_motion fit_motion(const cut_loader *loader, const rp_performer *performer,
                                   const rp_cutscene_track *track) {
    const rp_opened_model *source = open_source(loader, performer, track);
    if (source == NULL || rp_cutscene_accept(loader->content.report, &source->shown,
                                             track->settings[RP_SET_MOTION]->place) == NULL) {
        return (rp_fitted_motion){0};
    }
    const rp_track_setting *clip = track->settings[RP_SET_CLIP];
    rp_place place = (clip != NULL ? clip : track->settings[RP_SET_MOTION])->place;
    rp_fitted_motion motion = {.source = &source->shown,
                               .clip =
                                   clip != NULL ? rp_art_find_clip(&source->shown, clip->text) : 0,
                               .root = RP_NO_BONE};
    if (motion.clip == RP_AT_REST || source->shown.clip_count == 0) {
        rp_report_warning(loader->content.report, place, "%s has no %sanimation",
                          rp_track_text(track, RP_SET_MOTION), clip != NULL ? "such " : "");
        return (rp_fitted_motion){0};
    }
    fit_bones(loader, performer, place, &motion);
    fit_morphs(loader->content.arena, &performer->opened->shown, &motion);
    uint16_t named_root = rp_performer_bone(performer, performer->role->root);
    motion.root = named_root != RP_NO_BONE ? named_root : motion.root;
    motion.root = motion.root != RP_NO_BONE ? motion.root : 0;
    return motion;
}

static void check_weights(rp_report *report, const rp_art_model *model,
                          const rp_cutscene_track *track) {
    const rp_track_setting *weights = track->settings[RP_SET_WEIGHTS];
    for (uint32_t index = 0; weights != NULL && index < weights->member_count; index++) {
        const rp_track_setting *weight = weights->members[index];
        uint32_t morph = 0;
        while (morph < model->morph_count && strcmp(model->morphs[morph].name, weight->name) != 0) {
            morph++;
        }
        if (morph == model->morph_count) {
            rp_report_warning(report, weight->place,
                              "the model of \"%s\" has no morph target \"%s\"", track->target,
                              weight->name);
        }
    }
}

static void check_names(const rp_opened_cutscene *cutscene, const rp_cutscene_track *track) {
    rp_report *report = &cutscene->art->report;
    const rp_track_setting *bone = track->settings[RP_SET_BONE];
    if (bone != NULL) {
        rp_performer_need_bone(report, &cutscene->performers[rp_track_named_role(track)],
                               bone->text, bone->place);
    }
    const rp_performer *target =
        track->role != RP_NO_NAME ? &cutscene->performers[track->role] : NULL;
    if (target == NULL || target->opened == NULL) {
        return;
    }
    const rp_track_setting *node = track->settings[RP_SET_NODE];
    if (node != NULL) {
        rp_performer_need_bone(report, target, node->text, node->place);
    }
    check_weights(report, &target->opened->shown, track);
}

static void load(rp_opened_cutscene *cutscene, const rp_screenplay_cut *cut,
                 rp_loaded_cut *loaded) {
    const rp_screenplay *screenplay = cutscene->screenplay;
    cut_loader loader = {cutscene,
                         {.files = &cutscene->art->files,
                          .arena = &loaded->arena,
                          .report = &cutscene->art->report}};
    rp_arena_release(&loaded->arena);
    loaded->cut = cut;
    loaded->parts = RP_ARENA_NEW(&loaded->arena, rp_cut_part, screenplay->role_count);
    for (uint32_t role = 0; role < screenplay->role_count; role++) {
        rp_cut_part *part = &loaded->parts[role];
        for (uint32_t kind = 0; kind < RP_COUNT_OF(part->tracks); kind++) {
            part->tracks[kind] = rp_cut_track(cut, (rp_track_kind)kind, role);
        }
        if (cutscene->performers[role].opened != NULL) {
            part->motion =
                fit_motion(&loader, &cutscene->performers[role], part->tracks[RP_TRACK_ANIMATION]);
        }
    }
    for (uint32_t index = 0; index < cut->track_count; index++) {
        check_names(cutscene, cut->tracks[index]);
    }
    for (uint32_t index = 0; index < screenplay->span_count; index++) {
        if (screenplay->spans[index].frame - cut->first_frame < cut->frame_count) {
            check_names(cutscene, screenplay->spans[index].track);
        }
    }
}

const rp_loaded_cut *rp_cutscene_loaded(rp_opened_cutscene *cutscene, uint32_t cut) {
    const rp_screenplay_cut *wanted = &cutscene->screenplay->cuts[cut];
    rp_loaded_cut *chosen = cutscene->loaded;
    for (size_t index = 0; index < RP_LOADED_CUTS && chosen->cut != wanted; index++) {
        rp_loaded_cut *loaded = &cutscene->loaded[index];
        chosen = loaded->cut == wanted || loaded->used_at < chosen->used_at ? loaded : chosen;
    }
    if (chosen->cut != wanted) {
        load(cutscene, wanted, chosen);
    }
    chosen->used_at = ++cutscene->use_count;
    return chosen;
}
