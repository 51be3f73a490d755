// Reads one file of the cutscenes/ folder.
#include "game/cutscene_rules.h"

#include "pilots/mind.h"

enum { MAX_FRAME_RATE = 240, MAX_RADIUS_METRES = 100, MAX_BODIES = 1024, USUAL_PLAYINGS = 4 };

// Enough for any material.
static const float utter_damage = 1e6F;
static const float largest_amount = 1e9F;

static const rp_shape rules_shape = {"cutscene's rules",
                                     RP_WORDS("version", "generated", "origin", "roles", "events",
                                              "tags", "skip", "once", "when_busy", "holds_minds",
                                              "holds_clock", "max_bodies")};
static const rp_shape generated_shape = {"cutscene's generated rules",
                                         RP_WORDS("frame_rate", "frames", "roles", "events")};
static const rp_shape generated_role_shape = {"generated role", RP_WORDS("pawn", "end")};
static const rp_shape role_shape = {"role's binding",
                                    RP_WORDS("bind", "pawn", "tag", "team", "mind", "end")};
static const rp_shape mark_shape = {"cutscene's mark", RP_WORDS("at", "yaw")};

#define BEAT_KEYS(...) RP_WORDS("frame", "kind", __VA_ARGS__)

static const rp_shape beat_shapes[RP_BEAT_KIND_COUNT] = {
    {"cutscene's effect", BEAT_KEYS("role", "effect", "source")},
    {"cutscene's removal of an effect", BEAT_KEYS("role", "effect")},
    {"cutscene's gameplay event", BEAT_KEYS("role", "tag", "source", "magnitude")},
    {"cutscene's break", BEAT_KEYS("at", "radius", "damage", "impulse")},
    {"cutscene's spawn", BEAT_KEYS("pawn", "at", "yaw", "team", "mind")},
    {"cutscene's despawn", BEAT_KEYS("role")}};

const rp_shape rp_trigger_volume_shape = {"trigger volume",
                                          RP_WORDS("cutscene", "at", "yaw", "size")};
const rp_shape rp_mode_cutscenes_shape = {"mode's cutscenes",
                                          RP_WORDS("start", "victory", "defeat", "end")};

const rp_shape *const rp_cutscene_rules_shapes[] = {&rules_shape,
                                                    &generated_shape,
                                                    &generated_role_shape,
                                                    &role_shape,
                                                    &mark_shape,
                                                    &beat_shapes[0],
                                                    &beat_shapes[1],
                                                    &beat_shapes[2],
                                                    &beat_shapes[3],
                                                    &beat_shapes[4],
                                                    &beat_shapes[5],
                                                    &rp_trigger_volume_shape,
                                                    &rp_mode_cutscenes_shape,
                                                    NULL};

typedef struct {
    rp_compiler *compiler;
    rp_report *report;
    rp_cutscene_rules rules;
    rp_names role_names;
} reading;

rp_stage_mark rp_stage_mark_read(rp_report *report, const rp_value *object) {
    return (rp_stage_mark){rp_expect_vector(report, rp_value_member(object, "at"), (rp_vec3){0}),
                           rp_expect_number(report, rp_value_member(object, "yaw"), -360, 360, 0)};
}

static void check_name(rp_report *report, const char *name, rp_place place) {
    if (name[0] == '\0' || strlen(name) > RP_MAX_CUTSCENE_NAME_BYTES) {
        rp_report_error(report, place, "the name of a cutscene or a role has 1 to %d bytes",
                        RP_MAX_CUTSCENE_NAME_BYTES);
    }
}

static uint16_t read_pawn(const reading *file, const rp_value *name) {
    const rp_names *pawns = &rp_builder_of(file->compiler)->game->pawn_names;
    return (uint16_t)rp_expect_name(file->report, name, pawns, "pawn");
}

static const rp_breed *add_breed(reading *file, uint16_t pawn, const rp_value *object) {
    const rp_value *mind = rp_value_member(object, "mind");
    rp_breed *breed = &file->rules.breeds[file->rules.breed_count++];
    *breed = (rp_breed){.pawn = pawn,
                        .team = rp_compile_team(file->compiler, rp_value_member(object, "team")),
                        .has_own_mind = mind != NULL,
                        .mind = rp_compile_mind_name(file->compiler, mind, pawn),
                        .corpse_seconds = RP_USUAL_CORPSE_SECONDS};
    return breed;
}

// The designer's, or else the generated one.
static const rp_value *either(const rp_value *own, const rp_value *generated, const char *key) {
    const rp_value *member = rp_value_member(own, key);
    return member != NULL ? member : rp_value_member(generated, key);
}

static void read_binding(reading *file, rp_role_rule *role, const rp_value *own,
                         const rp_value *generated) {
    const rp_value *bind = rp_value_member(own, "bind");
    const rp_value *pawn = either(own, generated, "pawn");
    const rp_value *tag = rp_value_member(own, "tag");
    role->pawn = read_pawn(file, pawn);
    role->tag = rp_compile_tag(file->compiler, tag, RP_MENTION_TAG_TESTED);
    role->team = rp_compile_team(file->compiler, rp_value_member(own, "team"));
    role->binding = (rp_binding)rp_expect_choice(
        file->report, bind, RP_WORDS("none", "instigator", "player", "pawn", "spawn"),
        pawn != NULL || tag != NULL ? RP_BIND_PAWN : RP_BIND_NONE);
    if (role->binding == RP_BIND_PAWN && pawn == NULL && tag == NULL) {
        rp_report_error(file->report, bind->place, "this binding needs a \"pawn\" or a \"tag\"");
    } else if (role->binding == RP_BIND_SPAWN && pawn == NULL) {
        rp_report_error(file->report, bind->place, "this binding needs a \"pawn\"");
    } else if (role->binding == RP_BIND_SPAWN) {
        role->breed = add_breed(file, role->pawn, own);
    }
}

static void declare_roles(reading *file, const rp_value *generated) {
    RP_EACH_VALUE (role, generated) {
        check_name(file->report, role->key, role->key_place);
        rp_expect_shape(file->report, role, &generated_role_shape);
        if (rp_name_compare(role->key, "players") == 0) {
            rp_report_error(file->report, role->key_place,
                            "a role cannot be called \"players\", which means all of them");
        } else if (rp_names_find(&file->role_names, role->key) != RP_NO_NAME) {
            rp_report_error(file->report, role->key_place, "there is already a role \"%s\"",
                            role->key);
        } else if (file->role_names.list.count == RP_MAX_CUTSCENE_ROLES) {
            rp_report_error(file->report, role->key_place,
                            "one role too many: a cutscene may have at most %d",
                            RP_MAX_CUTSCENE_ROLES);
        } else {
            file->rules.roles[rp_names_add(&file->role_names, role->key)].name = role->key;
        }
    }
    file->rules.role_count = file->role_names.list.count;
}

static void read_roles(reading *file, const rp_value *own_roles, const rp_value *generated_roles) {
    const rp_value *bindings[RP_MAX_CUTSCENE_ROLES] = {0};
    declare_roles(file, generated_roles);
    RP_EACH_VALUE (own, own_roles) {
        rp_value name = rp_key_as_text(own);
        uint32_t number = rp_expect_name(file->report, &name, &file->role_names, "role");
        if (rp_expect_shape(file->report, own, &role_shape) && number != RP_NO_NAME) {
            bindings[number] = own;
        }
    }
    for (uint32_t number = 0; number < file->rules.role_count; number++) {
        rp_role_rule *role = &file->rules.roles[number];
        const rp_value *generated = rp_value_member(generated_roles, role->name);
        const rp_value *end = either(bindings[number], generated, "end");
        read_binding(file, role, bindings[number], generated);
        role->has_end =
            !rp_value_is(end, RP_VALUE_NULL) && rp_expect_shape(file->report, end, &mark_shape);
        role->end = rp_stage_mark_read(file->report, end);
    }
}

static uint16_t read_role_name(const reading *file, const rp_value *name) {
    return (uint16_t)rp_expect_name(file->report, name, &file->role_names, "role");
}

static void read_recipient(const reading *file, rp_beat *beat, const rp_value *value) {
    const rp_value *role = rp_expect_member(file->report, value, "role");
    bool is_all = rp_value_is(role, RP_VALUE_TEXT) && rp_name_compare(role->text, "players") == 0;
    beat->role = is_all ? RP_EVERY_PLAYER : read_role_name(file, role);
    beat->source = read_role_name(file, rp_value_member(value, "source"));
}

static float read_amount(const reading *file, const rp_value *value, float least, float fallback) {
    return rp_expect_number(file->report, value, least, largest_amount, fallback);
}

static void read_details(reading *file, rp_beat *beat, const rp_value *value) {
    rp_report *report = file->report;
    if (beat->kind == RP_BEAT_BREAK || beat->kind == RP_BEAT_SPAWN) {
        rp_expect_member(report, value, "at");
        beat->mark = rp_stage_mark_read(report, value);
    } else {
        read_recipient(file, beat, value);
    }
    if (beat->kind == RP_BEAT_EFFECT || beat->kind == RP_BEAT_REMOVE_EFFECT) {
        beat->subject = rp_compile_effect_name(
            file->compiler, rp_expect_member(report, value, "effect"),
            beat->kind == RP_BEAT_EFFECT ? RP_MENTION_EFFECT_APPLIED : RP_MENTION_EFFECT_NAMED);
    } else if (beat->kind == RP_BEAT_EVENT) {
        beat->subject = rp_compile_tag(file->compiler, rp_expect_member(report, value, "tag"),
                                       RP_MENTION_EVENT_SENT);
        beat->amount = read_amount(file, rp_value_member(value, "magnitude"), -largest_amount, 0);
    } else if (beat->kind == RP_BEAT_BREAK) {
        beat->radius = rp_expect_number(report, rp_expect_member(report, value, "radius"), 0.01F,
                                        MAX_RADIUS_METRES, 1);
        beat->amount = read_amount(file, rp_value_member(value, "damage"), 0, utter_damage);
        beat->impulse = read_amount(file, rp_value_member(value, "impulse"), 0, 0);
    } else if (beat->kind == RP_BEAT_SPAWN) {
        beat->breed =
            add_breed(file, read_pawn(file, rp_expect_member(report, value, "pawn")), value);
    }
}

// After those of its frame that are there already.
static void insert_beat(rp_cutscene_rules *rules, rp_beat beat) {
    uint32_t place = rules->beat_count++;
    for (; place > 0 && rules->beats[place - 1].frame > beat.frame; place--) {
        rules->beats[place] = rules->beats[place - 1];
    }
    rules->beats[place] = beat;
}

static void read_beat(reading *file, const rp_value *value) {
    rp_report *report = file->report;
    rp_beat beat = {0};
    beat.kind = (rp_beat_kind)rp_expect_choice(
        report, rp_expect_member(report, value, "kind"),
        RP_WORDS("effect", "remove_effect", "event", "break", "spawn", "despawn"),
        RP_BEAT_KIND_COUNT);
    if (beat.kind != RP_BEAT_KIND_COUNT) {
        rp_expect_shape(report, value, &beat_shapes[beat.kind]);
        beat.frame = rp_expect_whole(report, rp_expect_member(report, value, "frame"), 0,
                                     file->rules.frames - 1, 0);
        read_details(file, &beat, value);
        insert_beat(&file->rules, beat);
    }
}

static void read_beats(reading *file, const rp_value *list) {
    RP_EACH_VALUE (value, list) {
        if (file->rules.beat_count == RP_MAX_CUTSCENE_EVENTS) {
            rp_report_error(file->report, value->place,
                            "one event too many: a cutscene may have at most %d",
                            RP_MAX_CUTSCENE_EVENTS);
            return;
        }
        if (rp_expect_object(file->report, value) != NULL) {
            read_beat(file, value);
        }
    }
}

static void read_contents(reading *file, const rp_value *own, const rp_value *generated) {
    rp_report *report = file->report;
    rp_arena *arena = file->compiler->arena;
    const rp_value *roles = rp_expect_object(report, rp_value_member(generated, "roles"));
    const rp_value *events = rp_expect_list(report, rp_value_member(generated, "events"));
    const rp_value *own_events = rp_expect_list(report, rp_value_member(own, "events"));
    uint32_t event_count = rp_value_count(events) + rp_value_count(own_events);
    file->rules.roles = RP_ARENA_NEW(arena, rp_role_rule, rp_value_count(roles));
    file->rules.beats = RP_ARENA_NEW(arena, rp_beat, event_count);
    file->rules.breeds = RP_ARENA_NEW(arena, rp_breed, rp_value_count(roles) + event_count);
    read_roles(file, rp_expect_object(report, rp_value_member(own, "roles")), roles);
    read_beats(file, events);
    read_beats(file, own_events);
}

static void read_length(reading *file, const rp_value *generated) {
    rp_report *report = file->report;
    rp_cutscene_rules *rules = &file->rules;
    rules->frame_rate = rp_expect_number(report, rp_expect_member(report, generated, "frame_rate"),
                                         1, MAX_FRAME_RATE, MAX_FRAME_RATE);
    uint32_t most = (uint32_t)(rules->frame_rate * RP_MAX_CUTSCENE_SECONDS);
    rules->frames =
        rp_expect_whole(report, rp_expect_member(report, generated, "frames"), 1, most, most);
}

static void read_origin(reading *file, const rp_value *origin) {
    if (rp_value_is(origin, RP_VALUE_TEXT)) {
        rp_expect_choice(file->report, origin, RP_WORDS("instigator"), 0);
        file->rules.is_at_instigator = true;
    } else if (rp_expect_shape(file->report, origin, &mark_shape)) {
        file->rules.origin = rp_stage_mark_read(file->report, origin);
    }
}

static void read_settings(reading *file, const rp_value *value) {
    rp_report *report = file->report;
    rp_cutscene_rules *rules = &file->rules;
    read_origin(file, rp_value_member(value, "origin"));
    rules->tags =
        rp_compile_tags(file->compiler, rp_value_member(value, "tags"), RP_MENTION_TAG_GIVEN);
    rules->skip = (rp_skip_rule)rp_expect_choice(report, rp_value_member(value, "skip"),
                                                 RP_WORDS("majority", "all", "any", "never"), 0);
    rules->plays_once = rp_expect_flag(report, rp_value_member(value, "once"), true);
    rules->waits_its_turn = rp_expect_choice(report, rp_value_member(value, "when_busy"),
                                             RP_WORDS("queue", "refuse"), 0) == 0;
    if (rp_expect_flag(report, rp_value_member(value, "holds_minds"), true)) {
        rules->holds |= RP_HOLDS_MINDS;
    }
    if (rp_expect_flag(report, rp_value_member(value, "holds_clock"), true)) {
        rules->holds |= RP_HOLDS_CLOCK;
    }
    rules->max_bodies =
        rp_expect_whole(report, rp_value_member(value, "max_bodies"), 0, MAX_BODIES,
                        rules->breed_count * (rules->plays_once ? 1 : USUAL_PLAYINGS));
}

rp_cutscene_rules rp_cutscene_rules_compile(rp_compiler *compiler, const rp_asset *asset) {
    rp_report *report = compiler->report;
    const rp_value *value = asset->value;
    reading file = {compiler, report, .rules = {.name = asset->name, .resolved = value}};
    check_name(report, asset->name, asset->place);
    if (value == NULL) {
        return file.rules;
    }
    rp_expect_whole(report, rp_expect_member(report, value, "version"), RP_CUTSCENE_RULES_FORMAT,
                    RP_CUTSCENE_RULES_FORMAT, 0);
    const rp_value *generated = rp_expect_member(report, value, "generated");
    if (rp_expect_shape(report, generated, &generated_shape)) {
        read_length(&file, generated);
        read_contents(&file, value, generated);
    }
    read_settings(&file, value);
    rp_names_release(&file.role_names);
    return file.rules;
}
