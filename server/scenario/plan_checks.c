// Reads what an expect step says, as a list of checks.
#include "character/speech.h"
#include "scenario/reader.h"

#include <stdlib.h>

static const float near_enough_metres = 0.05F;

const rp_shape rp_cue_counts_shape = {
    "count of cues", RP_WORDS("executed", "added", "present", "removed", "revoked")};

const rp_shape rp_denial_counts_shape = {
    "count of denials",
    RP_WORDS("nothing_there", "too_far", "out_of_sight", "taken", "not_allowed", "no_room")};

typedef struct {
    const rp_plan_reader *reader;
    const rp_value *step;
    RP_LIST(rp_check) checks;
} expectation;

static rp_check *add_check(expectation *out, rp_check_kind kind, const rp_value *given) {
    rp_check *check = RP_LIST_PUSH(out->checks);
    *check = (rp_check){.kind = kind, .place = given->place};
    return check;
}

static rp_check *add_count(expectation *out, rp_check_kind kind, const rp_value *given) {
    rp_check *check = add_check(out, kind, given);
    check->number = rp_expect_whole(out->reader->report, given, 0, UINT32_MAX, 0);
    return check;
}

static const rp_value *object_at(const expectation *out, const char *key) {
    return rp_expect_object(out->reader->report, rp_value_member(out->step, key));
}

static void read_values(expectation *out, const char *key, rp_check_kind kind) {
    RP_EACH_VALUE (member, object_at(out, key)) {
        rp_check *check = add_check(out, kind, member);
        check->subject = rp_plan_key(out->reader, member, RP_NAMES_ATTRIBUTE);
        check->number = rp_plan_number(out->reader, member, 0);
    }
}

static void read_facts(expectation *out, const char *key, rp_check_kind kind, bool holds) {
    RP_EACH_VALUE (name, rp_expect_list(out->reader->report, rp_value_member(out->step, key))) {
        rp_check *check = add_check(out, kind, name);
        check->subject = rp_plan_name(out->reader, name,
                                      kind == RP_CHECK_TAG ? RP_NAMES_TAG : RP_NAMES_ATTRIBUTE);
        check->number = holds;
    }
}

static void read_abilities(expectation *out, const char *key, rp_check_kind kind) {
    const rp_value *list = rp_value_member(out->step, key);
    if (list != NULL) {
        add_check(out, kind, list)->abilities = rp_plan_names(out->reader, list, RP_NAMES_ABILITY);
    }
}

static void read_cues(expectation *out, const rp_value *counts) {
    uint16_t tag = rp_plan_key(out->reader, counts, RP_NAMES_TAG);
    rp_expect_shape(out->reader->report, counts, &rp_cue_counts_shape);
    for (rp_cue_phase phase = 0; rp_cue_counts_shape.keys[phase] != NULL; phase++) {
        const rp_value *count = rp_value_member(counts, rp_cue_counts_shape.keys[phase]);
        if (count != NULL) {
            rp_check *check = add_count(out, RP_CHECK_CUES, count);
            check->subject = tag;
            check->phase = phase;
        }
    }
}

static void read_counts(expectation *out) {
    RP_EACH_VALUE (member, object_at(out, "stacks")) {
        add_count(out, RP_CHECK_STACKS, member)->subject =
            rp_plan_key(out->reader, member, RP_NAMES_EFFECT);
    }
    RP_EACH_VALUE (member, object_at(out, "cues")) {
        read_cues(out, member);
    }
    RP_EACH_VALUE (member, object_at(out, "faults")) {
        add_count(out, RP_CHECK_FAULTS, member)->text = member->key;
    }
}

static void require_key(const expectation *out, const char *key, const char *needed) {
    const rp_value *given = rp_value_member(out->step, key);
    if (given != NULL && rp_value_member(out->step, needed) == NULL) {
        rp_report_error(out->reader->report, given->key_place, "\"%s\" needs \"%s\"", key, needed);
    }
}

static rp_check *add_place(expectation *out, rp_check_kind kind, const rp_value *given) {
    rp_check *check = add_check(out, kind, given);
    check->position = rp_expect_vector(out->reader->report, given, (rp_vec3){0});
    check->number = rp_expect_number(out->reader->report, rp_value_member(out->step, "within"), 0,
                                     FLT_MAX, near_enough_metres);
    return check;
}

static void read_position(expectation *out) {
    const rp_value *position = rp_value_member(out->step, "at");
    if (rp_value_member(out->step, "bones") == NULL &&
        rp_value_member(out->step, "beam_to") == NULL) {
        require_key(out, "within", "at");
    }
    if (position != NULL) {
        add_place(out, RP_CHECK_POSITION, position);
    }
}

static void read_terms(expectation *out) {
    rp_names terms = {0};
    for (const rp_term *term = out->reader->game->rules.terms; term->name != NULL; term++) {
        rp_names_add(&terms, term->name);
    }
    RP_EACH_VALUE (member, object_at(out, "values")) {
        rp_value name = rp_key_as_text(member);
        rp_check *check = add_check(out, RP_CHECK_TERM, member);
        check->subject = (uint16_t)rp_expect_name(out->reader->report, &name, &terms, "term");
        check->number = rp_plan_number(out->reader, member, 0);
    }
    rp_names_release(&terms);
}

static void read_flag(expectation *out, const char *key, rp_check_kind kind) {
    const rp_value *flag = rp_value_member(out->step, key);
    if (flag != NULL) {
        add_check(out, kind, flag)->number = rp_expect_flag(out->reader->report, flag, false);
    }
}

static void read_pawns(expectation *out) {
    const rp_value *pawn = rp_value_member(out->step, "pawn");
    if (pawn != NULL) {
        add_check(out, RP_CHECK_PAWN, pawn)->number =
            rp_plan_name(out->reader, pawn, RP_NAMES_PAWN);
    }
    RP_EACH_VALUE (member, object_at(out, "bodies")) {
        add_count(out, RP_CHECK_BODIES, member)->subject =
            rp_plan_key(out->reader, member, RP_NAMES_PAWN);
    }
}

static void read_control(expectation *out, uint16_t actor) {
    const rp_plan_reader *reader = out->reader;
    const rp_value *body = rp_value_member(out->step, "controls");
    if (body == NULL) {
        return;
    }
    rp_check *check = add_check(out, RP_CHECK_CONTROLS, body);
    check->subject = rp_plan_name(reader, body, RP_NAMES_ACTOR);
    check->number = 1;
    if (actor != RP_NONE && !reader->plan.roles[actor].is_player) {
        rp_report_error(reader->report, body->key_place,
                        "\"controls\" needs a player, and \"%s\" is none",
                        reader->plan.roles[actor].name);
    }
}

static void read_denials(expectation *out) {
    const rp_value *counts = rp_value_member(out->step, "denied");
    if (!rp_expect_shape(out->reader->report, counts, &rp_denial_counts_shape)) {
        return;
    }
    for (uint16_t index = 0; rp_denial_counts_shape.keys[index] != NULL; index++) {
        const rp_value *count = rp_value_member(counts, rp_denial_counts_shape.keys[index]);
        if (count != NULL) {
            add_count(out, RP_CHECK_DENIALS, count)->subject = index + 1;
        }
    }
}

// The object, or NULL after reporting that the actor has no rig.
static const rp_value *object_for_rig(const expectation *out, const char *key, const rp_rig *rig) {
    const rp_value *object = object_at(out, key);
    if (object != NULL && rig == NULL) {
        rp_report_error(out->reader->report, object->key_place,
                        "\"%s\" needs an actor whose pawn has a rig", key);
    }
    return rig != NULL ? object : NULL;
}

static void read_animation(expectation *out, const rp_role *role) {
    rp_report *report = out->reader->report;
    const rp_rig *rig = out->reader->game->pawns[role->pawn != RP_NONE ? role->pawn : 0].rig;
    RP_EACH_VALUE (member, object_for_rig(out, "states", rig)) {
        rp_value layer = rp_key_as_text(member);
        rp_check *check = add_check(out, RP_CHECK_STATE, member);
        check->rig = rig;
        check->subject = (uint16_t)rp_expect_name(report, &layer, &rig->layer_names, "layer");
        check->number = rp_expect_name(report, member, &rig->state_names, "state");
    }
    RP_EACH_VALUE (member, object_for_rig(out, "bones", rig)) {
        rp_value bone = rp_key_as_text(member);
        rp_check *check = add_place(out, RP_CHECK_BONE, member);
        check->rig = rig;
        check->text = member->key;
        check->subject = rp_rig_bone(rig, &bone, report);
    }
}

static bool says_none(const rp_value *given) {
    return rp_value_is(given, RP_VALUE_FLAG) && !given->flag;
}

static void read_name_or_none(expectation *out, const char *key, rp_check_kind kind,
                              rp_named_kind names) {
    const rp_value *name = rp_value_member(out->step, key);
    if (name != NULL) {
        add_check(out, kind, name)->number =
            says_none(name) ? RP_NONE : rp_plan_name(out->reader, name, names);
    }
}

static void read_speech(expectation *out) {
    read_name_or_none(out, "line", RP_CHECK_LINE, RP_NAMES_LINE);
    read_name_or_none(out, "looks_at", RP_CHECK_GAZE, RP_NAMES_ACTOR);
    const rp_value *mood = rp_value_member(out->step, "mood");
    if (mood != NULL) {
        add_check(out, RP_CHECK_MOOD, mood)->number =
            says_none(mood) ? 0
                            : rp_expect_choice(out->reader->report, mood, rp_emotion_names, 0) + 1;
    }
    const rp_value *level = rp_value_member(out->step, "mood_level");
    if (level != NULL) {
        add_count(out, RP_CHECK_MOOD_LEVEL, level);
    }
}

static void read_client_count(expectation *out, const char *key, rp_check_kind kind) {
    const rp_value *count = rp_value_member(out->step, key);
    require_key(out, key, "on");
    if (count != NULL) {
        add_count(out, kind, count);
    }
}

static void read_beam_end(expectation *out) {
    const rp_value *place = rp_value_member(out->step, "beam_to");
    require_key(out, "beam_to", "on");
    if (place != NULL) {
        add_place(out, RP_CHECK_BEAM_END, place);
    }
}

void rp_plan_require_client(const rp_plan_reader *reader, uint16_t viewer, const rp_value *on) {
    if (viewer == RP_NONE) {
        return;
    }
    if (!reader->plan.has_link) {
        rp_report_error(reader->report, on->key_place, "\"on\" needs a scenario with a \"link\"");
    } else if (!reader->plan.roles[viewer].is_player) {
        rp_report_error(reader->report, on->place,
                        "\"%s\" has no client: give that actor \"player\": true", on->text);
    }
}

void rp_plan_read_checks(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given) {
    expectation out = {.reader = reader, .step = given};
    rp_plan_require_client(reader, step->other, rp_value_member(given, "on"));
    require_key(&out, "hidden", "on");
    read_values(&out, "attributes", RP_CHECK_CURRENT);
    read_values(&out, "base", RP_CHECK_BASE);
    read_facts(&out, "hidden", RP_CHECK_HIDDEN, true);
    read_facts(&out, "tags", RP_CHECK_TAG, true);
    read_facts(&out, "no_tags", RP_CHECK_TAG, false);
    read_abilities(&out, "active", RP_CHECK_ACTIVE);
    read_abilities(&out, "granted", RP_CHECK_GRANTED);
    read_counts(&out);
    read_position(&out);
    read_flag(&out, "dead", RP_CHECK_DEAD);
    read_flag(&out, "gone", RP_CHECK_GONE);
    read_pawns(&out);
    read_control(&out, step->actor);
    read_denials(&out);
    read_terms(&out);
    read_speech(&out);
    if (step->actor != RP_NONE) {
        read_animation(&out, &reader->plan.roles[step->actor]);
    }
    read_client_count(&out, "hits", RP_CHECK_HITS);
    read_client_count(&out, "kills", RP_CHECK_KILLS);
    read_client_count(&out, "projectiles", RP_CHECK_PROJECTILES);
    read_beam_end(&out);
    read_client_count(&out, "confirmed", RP_CHECK_CONFIRMED);
    read_client_count(&out, "rejected", RP_CHECK_REJECTED);
    read_client_count(&out, "corrections", RP_CHECK_CORRECTIONS);
    if (out.checks.count > 0) {
        step->checks =
            rp_arena_copy(reader->arena, out.checks.items, out.checks.count * sizeof(rp_check));
        step->check_count = out.checks.count;
    }
    free(out.checks.items);
}
