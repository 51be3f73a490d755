#include "cutscene/reader.h"

#include "base/limits.h"
#include "content/folder.h"

#define REACH RP_MAX_COORDINATE_METRES
#define LONGEST RP_MAX_CUTSCENE_FRAMES

// What a key may hold, besides the forms of curves.
enum {
    NUMBER = RP_CURVE_OF_FLAGS + 1,
    WHOLE,
    FLAG,
    ROLE,
    SHAPE,
    TEXT,
    PATH,
    OBJECT,
    WEIGHTS,
    PARAMETERS,
    TEXTS
};

typedef struct {
    const char *name;
    uint32_t form;
    float minimum;
    float maximum;
    float fallback; // of each part
} key_rule;

static const key_rule rules[RP_SET_KEYS] = {
    [RP_SET_POSITION] = {"position", RP_CURVE_OF_VECTORS, -REACH, REACH, 0},
    [RP_SET_ROTATION] = {"rotation", RP_CURVE_OF_ROTATIONS, -2, 2, 0},
    [RP_SET_ANGLES] = {"angles", RP_CURVE_OF_VECTORS, -1e5F, 1e5F, 0},
    [RP_SET_TOWARDS] = {"towards", RP_CURVE_OF_VECTORS, -REACH, REACH, 0},
    [RP_SET_ROLE] = {"role", ROLE, 0, 0, 0},
    [RP_SET_BONE] = {"bone", TEXT, 0, 0, 0},
    [RP_SET_MUTED] = {"muted", FLAG, 0, 0, 0},
    [RP_SET_FILM_BACK] = {"film_back", RP_CURVE_OF_PAIRS, 1, 1000, 0},
    [RP_SET_FOCAL_LENGTH] = {"focal_length", RP_CURVE_OF_NUMBERS, 1, 10000, 35},
    [RP_SET_FOCUS_DISTANCE] = {"focus_distance", RP_CURVE_OF_NUMBERS, 0.01F, 1e6F, 10},
    [RP_SET_APERTURE] = {"aperture", RP_CURVE_OF_NUMBERS, 0, 1000, 0},
    [RP_SET_FADE] = {"fade", RP_CURVE_OF_NUMBERS, 0, 1, 0},
    [RP_SET_FADE_COLOUR] = {"fade_colour", RP_CURVE_OF_COLOURS, 0, 0, 0},
    [RP_SET_EXPOSURE] = {"exposure", RP_CURVE_OF_NUMBERS, 0, 100, 1},
    [RP_SET_BLOOM] = {"bloom", RP_CURVE_OF_NUMBERS, 0, 100, 1},
    [RP_SET_SATURATION] = {"saturation", RP_CURVE_OF_NUMBERS, 0, 2, 1},
    [RP_SET_TINT] = {"tint", RP_CURVE_OF_COLOURS, 0, 0, 255},
    [RP_SET_VIGNETTE] = {"vignette", RP_CURVE_OF_NUMBERS, 0, 1, 0},
    [RP_SET_VIGNETTE_COLOUR] = {"vignette_colour", RP_CURVE_OF_COLOURS, 0, 0, 0},
    [RP_SET_BARS] = {"bars", RP_CURVE_OF_NUMBERS, 0, 0.5F, 0},
    [RP_SET_BLUR] = {"blur", RP_CURVE_OF_NUMBERS, 0, 100, 1},
    [RP_SET_SHAPE] = {"shape", SHAPE, 0, 0, 0},
    [RP_SET_COLOUR] = {"colour", RP_CURVE_OF_COLOURS, 0, 0, 255},
    [RP_SET_STRENGTH] = {"strength", RP_CURVE_OF_NUMBERS, 0, 1000, 1},
    [RP_SET_RANGE] = {"range", RP_CURVE_OF_NUMBERS, 0.01F, 1000, 8},
    [RP_SET_CONE] = {"cone", RP_CURVE_OF_NUMBERS, 1, 160, 40},
    [RP_SET_SOFTNESS] = {"softness", RP_CURVE_OF_NUMBERS, 0, 1, 0.25F},
    [RP_SET_BEAM] = {"beam", RP_CURVE_OF_NUMBERS, 0, 100, 0},
    [RP_SET_SCALE] = {"scale", RP_CURVE_OF_NUMBERS, 0.001F, 1000, 1},
    [RP_SET_MOTION] = {"motion", PATH, 0, 0, 0},
    [RP_SET_CLIP] = {"clip", TEXT, 0, 0, 0},
    [RP_SET_SOURCE_FIRST] = {"source_first", NUMBER, -LONGEST, LONGEST, 0},
    [RP_SET_SPEED] = {"speed", NUMBER, 0, 100, 1},
    [RP_SET_LOOP] = {"loop", FLAG, 0, 0, 0},
    [RP_SET_VISIBLE] = {"visible", RP_CURVE_OF_FLAGS, 0, 0, 1},
    [RP_SET_WEIGHTS] = {"weights", WEIGHTS, -10, 10, 0},
    [RP_SET_NODE] = {"node", TEXT, 0, 0, 0},
    [RP_SET_FRAME] = {"frame", WHOLE, 0, LONGEST, 0},
    [RP_SET_STEP] = {"step", NUMBER, 0.01F, 1000, 1},
    [RP_SET_ON] = {"on", RP_CURVE_OF_FLAGS, 0, 0, 1},
    [RP_SET_RESET] = {"reset", FLAG, 0, 0, 1},
    [RP_SET_VALENCE] = {"valence", RP_CURVE_OF_NUMBERS, -1, 1, 0},
    [RP_SET_AROUSAL] = {"arousal", RP_CURVE_OF_NUMBERS, -1, 1, 0},
    [RP_SET_MATERIAL] = {"material", TEXT, 0, 0, 0},
    [RP_SET_PARAMETERS] = {"parameters", PARAMETERS, -1e6F, 1e6F, 0},
    [RP_SET_FRAMES] = {"frames", WHOLE, 1, LONGEST, 0},
    [RP_SET_CUE] = {"cue", TEXT, 0, 0, 0},
    [RP_SET_FILE] = {"file", PATH, 0, 0, 0},
    [RP_SET_VOLUME] = {"volume", RP_CURVE_OF_NUMBERS, 0, 4, 1},
    [RP_SET_LINE] = {"line", TEXT, 0, 0, 0},
    [RP_SET_TEXT] = {"text", TEXTS, 0, 0, 0},
    [RP_SET_DO] = {"do", OBJECT, 0, 0, 0},
};

#define KEYS(...) RP_WORDS("kind", "target", "muted", __VA_ARGS__)
#define PLACE "position", "rotation", "angles", "towards", "role", "bone"

const rp_shape rp_cutscene_track_shapes[RP_TRACK_KINDS] = {
    {"transform track", KEYS(PLACE, "scale")},
    {"animation track", KEYS("motion", "clip", "source_first", "speed", "loop")},
    {"visibility track", KEYS("visible")},
    {"morph track", KEYS("weights")},
    {"cloth track", KEYS("on", "reset")},
    {"face track", KEYS("towards", "role", "bone", "valence", "arousal")},
    {"vertices track", KEYS("node", "frame", "step", "loop")},
    {"material track", KEYS("material", "parameters")},
    {"camera track",
     RP_WORDS("kind", "muted", PLACE, "film_back", "focal_length", "focus_distance", "aperture")},
    {"post track", RP_WORDS("kind", "muted", "fade", "fade_colour", "exposure", "bloom",
                            "saturation", "tint", "vignette", "vignette_colour", "bars", "blur")},
    {"light track",
     KEYS(PLACE, "shape", "colour", "strength", "range", "cone", "softness", "beam")},
    {"effect track", KEYS("frame", "frames", "cue", PLACE, "scale", "colour")},
    {"sound track", KEYS("frame", "frames", "file", PLACE, "volume", "loop")},
    {"line track", KEYS("frame", "frames", "role", "line", "text", "volume")},
    {"subtitle track", KEYS("frame", "frames", "role", "text")},
    {"event track", KEYS("frame", "do")},
};

static const char *const kinds[RP_TRACK_KINDS + 1] = {
    "transform", "animation", "visibility", "morph",  "cloth", "face", "vertices", "material",
    "camera",    "post",      "light",      "effect", "sound", "line", "subtitle", "event"};

static const struct {
    uint8_t kind;
    uint8_t key;
} needs[] = {{RP_TRACK_ANIMATION, RP_SET_MOTION}, {RP_TRACK_EFFECT, RP_SET_CUE},
             {RP_TRACK_SOUND, RP_SET_FILE},       {RP_TRACK_LINE, RP_SET_FRAMES},
             {RP_TRACK_SUBTITLE, RP_SET_FRAMES},  {RP_TRACK_SUBTITLE, RP_SET_TEXT},
             {RP_TRACK_EVENT, RP_SET_DO}};

rp_curve_value rp_setting_at(const rp_track_setting *setting, double frame) {
    return rp_cutscene_curve_at(&setting->curve, frame - setting->first_frame);
}

rp_curve_value rp_track_at(const rp_cutscene_track *track, rp_setting_key key, double frame) {
    const rp_track_setting *setting = rp_track_find(track, key);
    float fallback = rules[key].fallback;
    return setting != NULL ? rp_setting_at(setting, frame)
                           : (rp_curve_value){{fallback, fallback, fallback}};
}

float rp_track_number(const rp_cutscene_track *track, rp_setting_key key, double frame) {
    return rp_track_at(track, key, frame).parts[0];
}

rp_setting_bounds rp_setting_bounds_of(rp_setting_key key) {
    return (rp_setting_bounds){rules[key].name, rules[key].minimum, rules[key].maximum};
}

float rp_track_constant(const rp_cutscene_track *track, rp_setting_key key) {
    return rp_track_number(track, key, 0);
}

const char *rp_track_text(const rp_cutscene_track *track, rp_setting_key key) {
    const rp_track_setting *setting = rp_track_find(track, key);
    return setting != NULL ? setting->text : "";
}

uint32_t rp_track_named_role(const rp_cutscene_track *track) {
    return rp_track_find(track, RP_SET_ROLE) != NULL
               ? (uint32_t)rp_track_constant(track, RP_SET_ROLE)
               : RP_NO_NAME;
}

const rp_track_setting *rp_setting_member(const rp_track_setting *setting, const char *name) {
    for (uint32_t index = 0; setting != NULL && index < setting->member_count; index++) {
        if (strcmp(setting->members[index]->name, name) == 0) {
            return setting->members[index];
        }
    }
    return NULL;
}

static float read_constant(rp_screenplay_reader *reader, const rp_value *value,
                           const key_rule *rule) {
    rp_report *report = reader->report;
    switch (rule->form) {
    case NUMBER:
        return rp_expect_number(report, value, rule->minimum, rule->maximum, rule->fallback);
    case WHOLE:
        return (float)rp_expect_whole(report, value, (uint32_t)rule->minimum,
                                      (uint32_t)rule->maximum, 0);
    case FLAG:
        return rp_expect_flag(report, value, false) ? 1 : 0;
    case ROLE: {
        uint32_t role = rp_expect_name(report, value, &reader->role_names, "role");
        return (float)rp_min_u32(role, RP_MAX_SCREENPLAY_ROLES);
    }
    default:
        return (float)rp_expect_choice(report, value, RP_WORDS("point", "spot", "sun"), 0);
    }
}

static rp_track_setting *new_setting(rp_screenplay_reader *reader, const rp_value *value) {
    rp_track_setting *setting = RP_ARENA_NEW(reader->arena, rp_track_setting, 1);
    *setting = (rp_track_setting){.name = rp_arena_format(reader->arena, "%s", value->key),
                                  .place = rp_reader_place(reader, value->place),
                                  .first_frame = reader->cut != NULL ? reader->cut->first_frame : 0,
                                  .is_in_cut = reader->cut != NULL,
                                  .text = ""};
    return setting;
}

static void read_members(rp_screenplay_reader *reader, const rp_value *object, const key_rule *rule,
                         rp_track_setting *setting) {
    setting->members = RP_ARENA_NEW(reader->arena, const rp_track_setting *, object->count);
    RP_EACH_VALUE (value, rp_expect_object(reader->report, object)) {
        if (rp_value_is_remark(value)) {
            continue;
        }
        rp_track_setting *member = new_setting(reader, value);
        bool has_colours = rule->form == PARAMETERS && rp_cutscene_curve_has_colours(value);
        rp_curve_range range = {has_colours ? RP_CURVE_OF_COLOURS : RP_CURVE_OF_NUMBERS,
                                rule->minimum, rule->maximum};
        if (rule->form == TEXTS) {
            member->text = rp_reader_text(reader, value);
        } else {
            member->curve = rp_cutscene_curve_read(reader->arena, reader->report, value, range);
        }
        setting->members[setting->member_count++] = member;
    }
}

// Adds those of the earlier members that it does not have itself.
static void inherit_members(rp_screenplay_reader *reader, rp_track_setting *setting,
                            const rp_track_setting *earlier) {
    const rp_track_setting own = *setting;
    if (earlier != NULL && own.member_count <= RP_MAX_TRACK_NAMES) {
        setting->members = RP_ARENA_NEW(reader->arena, const rp_track_setting *,
                                        own.member_count + earlier->member_count);
        memcpy((void *)setting->members, (const void *)own.members,
               own.member_count * sizeof(void *));
        for (uint32_t index = 0; index < earlier->member_count; index++) {
            if (rp_setting_member(&own, earlier->members[index]->name) == NULL) {
                setting->members[setting->member_count++] = earlier->members[index];
            }
        }
    }
    if (setting->member_count > RP_MAX_TRACK_NAMES) {
        rp_report_error(reader->report, setting->place, "a track has at most %d names in \"%s\"",
                        RP_MAX_TRACK_NAMES, setting->name);
        setting->member_count = 0;
    }
}

static const rp_track_setting *read_setting(rp_screenplay_reader *reader, const rp_value *value,
                                            const key_rule *rule, const rp_track_setting *earlier) {
    rp_track_setting *setting = new_setting(reader, value);
    if (rule->form < NUMBER) {
        rp_curve_range range = {(rp_curve_form)rule->form, rule->minimum, rule->maximum};
        setting->curve = rp_cutscene_curve_read(reader->arena, reader->report, value, range);
    } else if (rule->form < TEXT) {
        rp_cutscene_key key = {.value.parts = {read_constant(reader, value, rule)}};
        setting->curve = (rp_cutscene_curve){rp_arena_copy(reader->arena, &key, sizeof key), 1,
                                             RP_CURVE_OF_NUMBERS};
    } else if (rule->form == TEXT) {
        setting->text = rp_reader_text(reader, value);
    } else if (rule->form == PATH) {
        setting->text = rp_reader_path(reader, value);
    } else if (rule->form == OBJECT) {
        setting->object = rp_reader_keep(reader, rp_expect_object(reader->report, value));
    } else {
        read_members(reader, value, rule, setting);
        inherit_members(reader, setting, earlier);
    }
    return setting;
}

// Whichever way a later track turns a thing takes the place of every earlier one.
static void forget_turns(rp_screenplay_reader *reader, const rp_value *value,
                         rp_cutscene_track *track) {
    uint32_t count = 0;
    for (uint32_t key = RP_SET_ROTATION; key <= RP_SET_TOWARDS; key++) {
        count += rp_value_member(value, rules[key].name) != NULL;
    }
    for (uint32_t key = RP_SET_ROTATION; count > 0 && key <= RP_SET_TOWARDS; key++) {
        track->settings[key] = NULL;
    }
    if (count > 1) {
        rp_report_error(reader->report, value->place,
                        "a track has only one of \"rotation\", \"angles\" and \"towards\"");
    }
}

void rp_track_read_settings(rp_screenplay_reader *reader, const rp_value *value,
                            rp_cutscene_track *track) {
    forget_turns(reader, value, track);
    for (uint32_t key = 0; key < RP_SET_KEYS; key++) {
        const rp_value *member = rp_value_member(value, rules[key].name);
        if (member != NULL) {
            track->settings[key] = read_setting(reader, member, &rules[key], track->settings[key]);
        }
    }
}

rp_cutscene_track *rp_reader_begin_track(rp_screenplay_reader *reader, const rp_value *value) {
    rp_report *report = reader->report;
    const rp_value *kind_name = rp_expect_member(report, rp_expect_object(report, value), "kind");
    uint32_t kind = rp_expect_choice(report, kind_name, kinds, RP_TRACK_KINDS);
    if (kind == RP_TRACK_KINDS) {
        return NULL;
    }
    rp_expect_shape(report, value, &rp_cutscene_track_shapes[kind]);
    bool needs_target = kind < RP_TRACK_MATERIAL || kind == RP_TRACK_LIGHT;
    const rp_value *target =
        needs_target ? rp_expect_member(report, value, "target") : rp_value_member(value, "target");
    rp_cutscene_track *track = RP_ARENA_NEW(reader->arena, rp_cutscene_track, 1);
    *track = (rp_cutscene_track){.kind = (rp_track_kind)kind,
                                 .target = rp_reader_text(reader, target),
                                 .role = RP_NO_NAME,
                                 .place = rp_reader_place(reader, value->place),
                                 .first_frame = reader->cut != NULL ? reader->cut->first_frame : 0};
    track->target_number = rp_names_add(&reader->target_names, track->target);
    if (kind <= RP_TRACK_MATERIAL && rp_value_is(target, RP_VALUE_TEXT)) {
        track->role = rp_expect_name(report, target, &reader->role_names, "role");
    }
    return track;
}

void rp_track_check(rp_report *report, const rp_cutscene_track *track) {
    for (size_t index = 0; index < RP_COUNT_OF(needs); index++) {
        if (needs[index].kind == track->kind && track->settings[needs[index].key] == NULL) {
            rp_report_error(report, track->place, "the key \"%s\" is missing",
                            rules[needs[index].key].name);
        }
    }
    const rp_track_setting *bone = track->settings[RP_SET_BONE];
    if (bone != NULL && track->settings[RP_SET_ROLE] == NULL) {
        rp_report_error(report, bone->place, "a \"bone\" needs a \"role\"");
    }
}
