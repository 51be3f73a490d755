// Reads a scenario's steps.
#include "scenario/reader.h"

enum { LONGEST_WAIT_SECONDS = 24 * 60 * 60 };

// After a step's name comes the key of the actor that it is about, unless it names that itself.
const rp_shape rp_plan_step_shapes[RP_PLAN_KIND_COUNT] = {
    [RP_PLAN_WAIT] = {"scenario's wait step", RP_WORDS("wait")},
    [RP_PLAN_APPLY] = {"scenario's apply step",
                       RP_WORDS("apply", "to", "from", "level", "caller", "result")},
    [RP_PLAN_REMOVE] = {"scenario's remove step", RP_WORDS("remove", "from", "stacks")},
    [RP_PLAN_ACTIVATE] = {"scenario's activate step",
                          RP_WORDS("activate", "by", "target", "result")},
    [RP_PLAN_ACTIVATE_TAG] = {"scenario's activate_tag step",
                              RP_WORDS("activate_tag", "by", "target", "result")},
    [RP_PLAN_GRANT] = {"scenario's grant step", RP_WORDS("grant", "to", "level", "once")},
    [RP_PLAN_REVOKE] = {"scenario's revoke step", RP_WORDS("revoke", "from")},
    [RP_PLAN_CANCEL] = {"scenario's cancel step", RP_WORDS("cancel", "by")},
    [RP_PLAN_PRESS] = {"scenario's press step", RP_WORDS("press", "by")},
    [RP_PLAN_RELEASE] = {"scenario's release step", RP_WORDS("release", "by")},
    [RP_PLAN_SEND] = {"scenario's send step", RP_WORDS("send", "to", "from", "magnitude")},
    [RP_PLAN_ADD_TAG] = {"scenario's add_tag step", RP_WORDS("add_tag", "to")},
    [RP_PLAN_REMOVE_TAG] = {"scenario's remove_tag step", RP_WORDS("remove_tag", "from")},
    [RP_PLAN_STEER] = {"scenario's steer step",
                       RP_WORDS("steer", "forward", "right", "yaw", "pitch")},
    [RP_PLAN_AIM] = {"scenario's aim step", RP_WORDS("aim", "at", "bone")},
    [RP_PLAN_PLACE] = {"scenario's place step", RP_WORDS("place", "at")},
    [RP_PLAN_EXPECT] = {"scenario's expect step",
                        RP_WORDS("expect", "on", "attributes", "base", "hidden", "tags", "no_tags",
                                 "stacks", "active", "granted", "cues", "faults", "at", "within",
                                 "states", "bones", "dead", "gone", "pawn", "controls", "bodies",
                                 "denied", "hits", "kills", "projectiles", "beam_to", "values",
                                 "line", "mood", "mood_level", "looks_at", "confirmed", "rejected",
                                 "corrections")},
    [RP_PLAN_EXPECT_MATCH] = {"scenario's expect_match step",
                              RP_WORDS("expect_match", "phase", "outcome", "winner", "objective",
                                       "score", "deaths", "lives", "spare_lives", "wave",
                                       "enemies_left", "losses", "done", "goal")},
    [RP_PLAN_START_CUTSCENE] = {"scenario's start_cutscene step",
                                RP_WORDS("start_cutscene", "by", "result")},
    [RP_PLAN_VOTE_TO_SKIP] = {"scenario's vote_to_skip step", RP_WORDS("vote_to_skip")},
    [RP_PLAN_EXPECT_CUTSCENE] = {"scenario's expect_cutscene step",
                                 RP_WORDS("expect_cutscene", "name", "seconds", "within", "votes",
                                          "votes_needed", "roles")},
    [RP_PLAN_DAMAGE_SITE] = {"scenario's damage_site step",
                             RP_WORDS("damage_site", "at", "amount", "radius", "impulse",
                                      "direction", "element", "from")},
    [RP_PLAN_BREAK_SITE] = {"scenario's break_site step",
                            RP_WORDS("break_site", "at", "radius", "bonds", "from")},
    [RP_PLAN_EXPECT_SITE] = {"scenario's expect_site step",
                             RP_WORDS("expect_site", "on", "standing", "broken", "loose", "resting",
                                      "pieces", "blocked", "clear", "agrees", "cues")},
};

static const rp_named_kind subjects[RP_PLAN_KIND_COUNT] = {
    [RP_PLAN_APPLY] = RP_NAMES_EFFECT,     [RP_PLAN_REMOVE] = RP_NAMES_EFFECT,
    [RP_PLAN_ACTIVATE] = RP_NAMES_ABILITY, [RP_PLAN_ACTIVATE_TAG] = RP_NAMES_TAG,
    [RP_PLAN_GRANT] = RP_NAMES_ABILITY,    [RP_PLAN_REVOKE] = RP_NAMES_ABILITY,
    [RP_PLAN_CANCEL] = RP_NAMES_ABILITY,   [RP_PLAN_PRESS] = RP_NAMES_BUTTON,
    [RP_PLAN_RELEASE] = RP_NAMES_BUTTON,   [RP_PLAN_SEND] = RP_NAMES_TAG,
    [RP_PLAN_ADD_TAG] = RP_NAMES_TAG,      [RP_PLAN_REMOVE_TAG] = RP_NAMES_TAG,
    [RP_PLAN_STEER] = RP_NAMES_ACTOR,      [RP_PLAN_EXPECT] = RP_NAMES_ACTOR,
    [RP_PLAN_AIM] = RP_NAMES_ACTOR,        [RP_PLAN_PLACE] = RP_NAMES_ACTOR,
};

static uint16_t actor_at(const rp_plan_reader *reader, const rp_value *given, const char *key) {
    return rp_plan_name(reader, rp_value_member(given, key), RP_NAMES_ACTOR);
}

// A value that no effect reads is left out: it could change nothing.
static void read_callers(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given) {
    given = rp_expect_object(reader->report, given);
    if (rp_value_count(given) > RP_MAX_CALLER_VALUES) {
        rp_report_error(reader->report, given->place, "too many entries: %u, where the limit is %d",
                        given->count, RP_MAX_CALLER_VALUES);
    }
    rp_caller_value *callers = RP_ARENA_NEW(reader->arena, rp_caller_value, rp_value_count(given));
    RP_EACH_VALUE (member, given) {
        uint32_t name = rp_names_find(&reader->game->rules.caller_names, member->key);
        callers[step->caller_count] = (rp_caller_value){name, rp_plan_number(reader, member, 0)};
        step->caller_count += name != RP_NO_NAME;
    }
    step->callers = callers;
}

static rp_answer read_answer(rp_report *report, const rp_value *result) {
    const char *names[RP_ANSWER_TOO_MANY + 2] = {0};
    for (rp_answer answer = 0; answer <= RP_ANSWER_TOO_MANY; answer++) {
        names[answer] = rp_answer_name(answer);
    }
    return rp_expect_choice(report, result, names, RP_ANSWER_ACTIVATED);
}

static rp_input read_steering(const rp_plan_reader *reader, const rp_value *given) {
    rp_input input = {0};
    input.forward = rp_expect_number(reader->report, rp_value_member(given, "forward"), -1, 1, NAN);
    input.right = rp_expect_number(reader->report, rp_value_member(given, "right"), -1, 1, NAN);
    input.yaw = rp_plan_angle(reader, rp_value_member(given, "yaw"), 360, NAN);
    input.pitch = rp_plan_angle(reader, rp_value_member(given, "pitch"), 90, NAN);
    return input;
}

static void read_aim(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given) {
    const rp_value *at = rp_expect_member(reader->report, given, "at");
    const rp_value *bone = rp_value_member(given, "bone");
    const rp_rig *rig = NULL;
    if (rp_value_is(at, RP_VALUE_TEXT)) {
        step->other = rp_plan_name(reader, at, RP_NAMES_ACTOR);
    } else {
        step->position = rp_expect_vector(reader->report, at, (rp_vec3){0});
    }
    if (step->other != RP_NONE) {
        uint16_t pawn = reader->plan.roles[step->other].pawn;
        rig = reader->game->pawns[pawn != RP_NONE ? pawn : 0].rig;
    }
    step->rig = rig;
    step->subject = bone != NULL && rig != NULL ? rp_rig_bone(rig, bone, reader->report) : RP_NONE;
    if (bone != NULL && rig == NULL) {
        rp_report_error(reader->report, bone->key_place,
                        "\"bone\" needs \"at\" to be an actor whose pawn has a rig");
    }
}

static void read_options(const rp_plan_reader *reader, rp_plan_step *step, const rp_value *given) {
    rp_report *report = reader->report;
    const rp_value *result = rp_value_member(given, "result");
    switch (step->kind) {
    case RP_PLAN_APPLY:
        step->other = actor_at(reader, given, "from");
        step->level = rp_plan_number(reader, rp_value_member(given, "level"), 1);
        step->expects_refusal = rp_expect_choice(report, result, RP_WORDS("applied", "refused"), 0);
        read_callers(reader, step, rp_value_member(given, "caller"));
        break;
    case RP_PLAN_REMOVE:
        step->count =
            rp_expect_whole(report, rp_value_member(given, "stacks"), 0, RP_NEVER, RP_NEVER);
        break;
    case RP_PLAN_ACTIVATE:
    case RP_PLAN_ACTIVATE_TAG:
        step->other = actor_at(reader, given, "target");
        step->answer = read_answer(report, result);
        break;
    case RP_PLAN_GRANT:
        step->level = rp_plan_number(reader, rp_value_member(given, "level"), 1);
        step->is_once = rp_expect_flag(report, rp_value_member(given, "once"), false);
        break;
    case RP_PLAN_SEND:
        step->other = actor_at(reader, given, "from");
        step->magnitude = rp_plan_number(reader, rp_value_member(given, "magnitude"), 0);
        break;
    case RP_PLAN_STEER:
        step->steering = read_steering(reader, given);
        break;
    case RP_PLAN_AIM:
        read_aim(reader, step, given);
        break;
    case RP_PLAN_PLACE:
        step->position =
            rp_expect_vector(report, rp_expect_member(report, given, "at"), (rp_vec3){0});
        break;
    case RP_PLAN_EXPECT:
        step->other = actor_at(reader, given, "on");
        rp_plan_read_checks(reader, step, given);
        break;
    default:
        break;
    }
}

static rp_plan_step read_as(const rp_plan_reader *reader, rp_plan_step_kind kind,
                            const rp_value *given, const rp_value *head) {
    const rp_shape *shape = &rp_plan_step_shapes[kind];
    rp_plan_step step = {.kind = kind, .place = given->place, .other = RP_NONE};
    rp_expect_shape(reader->report, given, shape);
    if (kind == RP_PLAN_WAIT) {
        float seconds = rp_expect_number(reader->report, head, 0, LONGEST_WAIT_SECONDS, 0);
        step.count = seconds > 0 ? rp_ticks_of(head->number, reader->plan.tick_rate) : 0;
        return step;
    }
    if (kind == RP_PLAN_EXPECT_MATCH) {
        rp_plan_read_match_step(reader, &step, given, head);
        return step;
    }
    if (rp_concerns_cutscene(kind)) {
        rp_plan_read_cutscene_step(reader, &step, given, head);
        return step;
    }
    if (kind >= RP_PLAN_DAMAGE_SITE) {
        rp_plan_read_site_step(reader, &step, given, head);
        return step;
    }
    step.subject = rp_plan_name(reader, head, subjects[kind]);
    step.actor = step.subject;
    if (subjects[kind] != RP_NAMES_ACTOR) {
        step.actor = rp_plan_name(reader, rp_expect_member(reader->report, given, shape->keys[1]),
                                  RP_NAMES_ACTOR);
    }
    read_options(reader, &step, given);
    return step;
}

static void report_unknown_step(rp_report *report, const rp_value *given) {
    const rp_value *head = given->first;
    if (head != NULL && strcmp(head->key, "about") == 0) {
        head = head->next;
    }
    if (head == NULL) {
        rp_report_error(report, given->place,
                        "a step is empty: give it a key such as \"wait\" or \"expect\"");
        return;
    }
    rp_names names = {0};
    for (rp_plan_step_kind kind = 0; kind < RP_PLAN_KIND_COUNT; kind++) {
        rp_names_add(&names, rp_plan_step_shapes[kind].keys[0]);
    }
    rp_report_error(report, head->key_place, "unknown step \"%s\"; did you mean \"%s\"?", head->key,
                    rp_names_nearest(&names, head->key));
    rp_names_release(&names);
}

rp_plan_step rp_plan_read_step(const rp_plan_reader *reader, const rp_value *given) {
    if (!rp_expect_kind(reader->report, given, RP_VALUE_OBJECT)) {
        return (rp_plan_step){0};
    }
    RP_EACH_VALUE (head, given) {
        for (rp_plan_step_kind kind = 0; kind < RP_PLAN_KIND_COUNT; kind++) {
            if (strcmp(rp_plan_step_shapes[kind].keys[0], head->key) == 0) {
                return read_as(reader, kind, given, head);
            }
        }
    }
    report_unknown_step(reader->report, given);
    return (rp_plan_step){0};
}
