// A clip's file: its animation, and the marks on it.
#include "anim/channels.h"
#include "anim/library.h"

static const rp_shape clip_shape = {"clip", RP_WORDS("rig", "model", "animation", "state", "loop",
                                                     "root_motion", "speed", "direction", "phase",
                                                     "notifies", "windows", "sections", "match")};
static const rp_shape notify_shape = {"notify", RP_WORDS("at", "tag")};
static const rp_shape window_shape = {"window", RP_WORDS("from", "to", "tag", "warp", "entry")};
static const rp_shape section_shape = {"clip section", RP_WORDS("from", "to", "next")};

const rp_shape *const rp_clip_shapes[] = {&clip_shape, &notify_shape, &window_shape, &section_shape,
                                          NULL};

// A single pose is given this length. A time may be this far past the end, as a rounded one is.
static const float shortest_seconds = 0.01F;
static const float rounding_seconds = 0.005F;

static uint32_t position_of(rp_report *report, const rp_clip *clip, const rp_value *value,
                            uint32_t fallback) {
    float seconds = rp_expect_number(report, value, 0, FLT_MAX, -1);
    if (seconds > clip->seconds + rounding_seconds) {
        rp_report_error(report, value->place,
                        "%g is past the end of the clip \"%s\", which lasts %g s", (double)seconds,
                        clip->name, (double)clip->seconds);
    }
    return seconds < 0 ? fallback : (uint32_t)(rp_min(seconds / clip->seconds, 1) * RP_WHOLE_CLIP);
}

// The list, or NULL after reporting that it is too long.
static const rp_value *within(rp_report *report, const rp_value *list, uint32_t limit) {
    if (rp_value_count(list) <= limit) {
        return list;
    }
    rp_report_error(report, list->key_place, "a clip may have at most %u \"%s\"", limit, list->key);
    return NULL;
}

static void define_notifies(rp_compiler *compiler, rp_clip *clip, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *list = within(report, rp_expect_list(report, value), RP_MAX_NOTIFIES);
    rp_notify_mark *notifies = RP_ARENA_NEW(compiler->arena, rp_notify_mark, rp_value_count(list));
    clip->notifies = notifies;
    RP_EACH_VALUE (entry, list) {
        if (!rp_expect_shape(report, entry, &notify_shape)) {
            continue;
        }
        const rp_value *tag = rp_expect_member(report, entry, "tag");
        rp_notify_mark notify = {
            position_of(report, clip, rp_expect_member(report, entry, "at"), 0),
            rp_compile_tag(compiler, tag, RP_MENTION_EVENT_SENT)};
        notify.position = rp_min_u32(notify.position, RP_WHOLE_CLIP - 1);
        uint32_t place = clip->notify_count++;
        for (; place > 0 && notifies[place - 1].position > notify.position; place--) {
            notifies[place] = notifies[place - 1];
        }
        notifies[place] = notify;
    }
}

static void define_span(rp_report *report, const rp_clip *clip, const rp_value *value,
                        uint32_t *from, uint32_t *to) {
    *from = position_of(report, clip, rp_value_member(value, "from"), 0);
    *to = position_of(report, clip, rp_value_member(value, "to"), RP_WHOLE_CLIP);
    if (*from >= *to) {
        rp_report_error(report, value->place, "\"from\" must be before \"to\"");
    }
}

static rp_window define_window(rp_compiler *compiler, const rp_clip *clip, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *tag = rp_value_member(value, "tag");
    const rp_value *warp = rp_value_member(value, "warp");
    rp_window window = {.tag = rp_compile_tag(compiler, tag, RP_MENTION_TAG_GIVEN),
                        .is_entry = rp_expect_flag(report, rp_value_member(value, "entry"), false)};
    define_span(report, clip, value, &window.from, &window.to);
    if (warp != NULL) {
        window.warp = (rp_warp_point)(RP_WARP_TARGET +
                                      rp_expect_choice(report, warp,
                                                       RP_WORDS("target", "ledge", "landing"), 0));
    }
    if (warp != NULL && (clip->root_mode == RP_ROOT_IN_PLACE || clip->loops)) {
        rp_report_error(report, warp->key_place, "\"warp\" needs \"root_motion\", and no \"loop\"");
    }
    if (tag == NULL && warp == NULL && !window.is_entry) {
        rp_report_error(report, value->place, "a window needs \"tag\", \"warp\" or \"entry\"");
    }
    return window;
}

static void define_windows(rp_compiler *compiler, rp_clip *clip, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *list = within(report, rp_expect_list(report, value), RP_MAX_WINDOWS);
    rp_window *windows = RP_ARENA_NEW(compiler->arena, rp_window, rp_value_count(list));
    uint32_t warped_until = 0;
    clip->windows = windows;
    RP_EACH_VALUE (entry, list) {
        if (!rp_expect_shape(report, entry, &window_shape)) {
            continue;
        }
        rp_window window = define_window(compiler, clip, entry);
        windows[clip->window_count++] = window;
        if (window.warp != RP_WARP_NONE && window.from < warped_until) {
            rp_report_error(report, entry->place, "a \"warp\" window must follow the one before");
        }
        warped_until = window.warp != RP_WARP_NONE ? window.to : warped_until;
    }
}

static void define_sections(rp_compiler *compiler, rp_clip *clip, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *object = within(report, rp_expect_object(report, value), RP_MAX_SECTIONS);
    rp_clip_section *sections =
        RP_ARENA_NEW(compiler->arena, rp_clip_section, rp_value_count(object));
    rp_names names = {0};
    RP_EACH_VALUE (entry, object) {
        rp_names_add(&names, entry->key);
    }
    RP_EACH_VALUE (entry, object) {
        rp_clip_section *section = &sections[rp_names_find(&names, entry->key)];
        rp_expect_shape(report, entry, &section_shape);
        section->name = entry->key;
        section->next =
            (uint16_t)rp_expect_name(report, rp_value_member(entry, "next"), &names, "section");
        define_span(report, clip, entry, &section->from, &section->to);
    }
    clip->sections = sections;
    clip->section_count = names.list.count;
    rp_names_release(&names);
}

static void define_match(rp_compiler *compiler, const rp_rig *rig, rp_clip *clip,
                         const rp_value *value) {
    const rp_value *list =
        within(compiler->report, rp_expect_list(compiler->report, value), RP_MAX_MATCH_BONES);
    uint16_t *bones = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(list));
    clip->match_bones.items = bones;
    RP_EACH_VALUE (name, list) {
        bones[clip->match_bones.count] = rp_rig_bone(rig, name, compiler->report);
        clip->match_bones.count += bones[clip->match_bones.count] != RP_NO_BONE;
    }
}

static void define_gait(rp_report *report, rp_clip *clip, const rp_value *value) {
    rp_vec3 travel = rp_clip_root(clip, RP_WHOLE_CLIP).offset;
    float speed = sqrtf(travel.x * travel.x + travel.z * travel.z) / clip->seconds;
    float degrees = rp_atan2(travel.x, travel.z) / RP_RADIANS_PER_DEGREE;
    clip->speed = rp_expect_number(report, rp_value_member(value, "speed"), 0, RP_MAX_SPEED, speed);
    clip->direction =
        RP_RADIANS_PER_DEGREE *
        rp_expect_number(report, rp_value_member(value, "direction"), -360, 360, degrees);
    clip->stride = rp_vec3_scale(rp_vec3_facing(clip->direction, 0), clip->speed * clip->seconds);
    clip->phase = position_of(report, clip, rp_value_member(value, "phase"), 0) % RP_WHOLE_CLIP;
}

// RP_NO_NAME after reporting that there is none.
static uint32_t find_animation(rp_report *report, const rp_model *model, const rp_clip *clip,
                               const rp_value *given) {
    if (rp_value_is(given, RP_VALUE_NUMBER) && model->animation_count > 0) {
        return rp_expect_whole(report, given, 0, model->animation_count - 1, RP_NO_NAME);
    }
    const char *wanted = given != NULL ? rp_expect_text(report, given, "") : clip->name;
    uint32_t name = rp_names_resolve(&model->source->animation_names, wanted, "animation",
                                     given != NULL ? given->place : clip->place, report);
    return name != RP_NO_NAME ? model->source->first_animations[name] : RP_NO_NAME;
}

static void bake(rp_library *library, const rp_rig *rig, rp_clip *clip, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    const rp_value *path = rp_value_member(value, "model");
    const rp_model *model = path != NULL ? rp_library_model(library, path) : rig->model;
    uint32_t index = model != NULL ? find_animation(compiler->report, model, clip,
                                                    rp_value_member(value, "animation"))
                                   : RP_NO_NAME;
    if (index == RP_NO_NAME) {
        return;
    }
    clip->animation = model->animations[index].name;
    clip->seconds = rp_max(model->animations[index].seconds, shortest_seconds);
    if (clip->seconds > RP_MAX_CLIP_SECONDS) {
        rp_report_error(compiler->report, clip->place, "a clip may last at most %d s",
                        RP_MAX_CLIP_SECONDS);
        return;
    }
    clip->keys = rp_model_bake(compiler->content, model, index, &rig->model->skeleton, clip->place);
}

static uint16_t find_rig(const rp_library *library, const rp_value *value) {
    rp_report *report = library->compiler->report;
    if (rp_value_member(value, "rig") == NULL && library->rig_names->list.count == 1) {
        return 0;
    }
    return (uint16_t)rp_expect_name(report, rp_expect_member(report, value, "rig"),
                                    library->rig_names, "rig");
}

static void define_playing(rp_report *report, const rp_rig *rig, rp_clip *clip,
                           const rp_value *value) {
    const rp_value *name = rp_value_member(value, "state");
    const rp_value *root_motion = rp_value_member(value, "root_motion");
    uint32_t state = rp_expect_name(report, name, &rig->state_names, "state");
    if (state < RP_STATE_ACTION) {
        rp_report_error(
            report, name->place,
            "\"%s\" cannot be played: name the clip in the rig's \"packs\" or \"resting\"",
            name->text);
    }
    clip->state = (uint8_t)(state != RP_NO_NAME ? state : RP_STATE_ACTION);
    clip->loops = rp_expect_flag(report, rp_value_member(value, "loop"), false);
    clip->root_mode =
        (rp_root_mode)rp_expect_choice(report, root_motion, RP_WORDS("none", "ground", "free"), 0);
    if (clip->root_mode != RP_ROOT_IN_PLACE && rig->root == RP_NO_BONE) {
        rp_report_error(report, root_motion->key_place,
                        "\"root_motion\" needs the role \"root\" or \"hips\" in the rig \"%s\"",
                        rig->name);
        clip->root_mode = RP_ROOT_IN_PLACE;
    }
}

void rp_define_clip(rp_library *library, rp_clip *clip, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    if (!rp_expect_shape(compiler->report, value, &clip_shape)) {
        return;
    }
    clip->rig = find_rig(library, value);
    if (clip->rig == RP_NONE || library->rigs[clip->rig].model == NULL) {
        return;
    }
    const rp_rig *rig = &library->rigs[clip->rig];
    define_playing(compiler->report, rig, clip, value);
    bake(library, rig, clip, value);
    if (clip->keys == NULL) {
        return;
    }
    rp_bake_root_motion(library, rig, clip);
    define_gait(compiler->report, clip, value);
    define_notifies(compiler, clip, rp_value_member(value, "notifies"));
    define_windows(compiler, clip, rp_value_member(value, "windows"));
    define_sections(compiler, clip, rp_value_member(value, "sections"));
    define_match(compiler, rig, clip, rp_value_member(value, "match"));
}
