// Compares what an expect step says with what the server or a client has.
#include "content/text.h"
#include "scenario/run.h"
#include "src/client.h"

static const double relative_tolerance = 0.0001;
static const double absolute_tolerance = 0.001;

static void list_abilities(const rp_state *state, rp_check_kind kind, rp_sight *sight) {
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        if (kind == RP_CHECK_GRANTED && rp_state_is_granted(state, grant->ability)) {
            sight->abilities[sight->ability_count++] = grant->ability;
        }
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        if (kind == RP_CHECK_ACTIVE) {
            sight->abilities[sight->ability_count++] = running->ability;
        }
    }
}

static void look_at_state(const rp_state *state, const rp_rules *rules, const rp_check *check,
                          rp_sight *sight) {
    switch (check->kind) {
    case RP_CHECK_CURRENT:
        sight->number = rp_state_attribute(state, rules, check->subject)->current;
        break;
    case RP_CHECK_BASE:
        sight->number = rp_state_attribute(state, rules, check->subject)->base;
        break;
    case RP_CHECK_TAG:
        sight->number = rp_state_has_tag(state, rules, check->subject);
        break;
    case RP_CHECK_STACKS:
        sight->number = rp_state_stacks(state, check->subject);
        break;
    case RP_CHECK_DEAD:
        sight->number = rp_body_of(state)->is_dead;
        break;
    case RP_CHECK_PAWN:
        sight->number = rp_body_of(state)->pawn;
        break;
    case RP_CHECK_POSITION:
        sight->position = rp_body_of(state)->motion.position;
        break;
    default:
        list_abilities(state, check->kind, sight);
        break;
    }
}

static void look_at_term(const rp_run *run, const rp_plan_step *step, const rp_check *check,
                         rp_sight *sight) {
    const rp_stage *stage =
        step->other != RP_NONE
            ? &rp_inner_client_of(run->cast[step->other].client)->play->prediction.stage
            : &run->world->stage;
    const rp_actor *actor = rp_stage_find(stage, rp_run_id(run, step->actor));
    if (actor == NULL) {
        sight->obstacle = "nothing: a client has these values only for its own body";
    } else {
        sight->number = stage->rules->terms[check->subject].read(stage, actor->state);
    }
}

static void look(rp_run *run, const rp_plan_step *step, const rp_check *check, rp_sight *sight) {
    if (rp_cast_look(run, step, check, sight)) {
        return;
    }
    const rp_actor *actor = rp_run_actor(run, step->actor);
    if (actor == NULL) {
        sight->obstacle = "nothing: the actor is gone";
    } else if (check->kind == RP_CHECK_TERM) {
        look_at_term(run, step, check, sight);
    } else if (check->kind == RP_CHECK_STATE || check->kind == RP_CHECK_BONE) {
        rp_animation_look(run, step, check, sight);
    } else if (check->kind >= RP_CHECK_LINE && check->kind <= RP_CHECK_GAZE) {
        rp_speech_look(run, step, check, sight);
    } else if (step->other != RP_NONE) {
        rp_link_look(run, step, check, sight);
    } else {
        look_at_state(actor->state, &run->game->rules, check, sight);
    }
}

static const char *topic_of(rp_run *run, const rp_check *check) {
    const rp_rules *rules = &run->game->rules;
    rp_arena *arena = &run->arena;
    switch (check->kind) {
    case RP_CHECK_CURRENT:
    case RP_CHECK_HIDDEN:
        return rules->attributes[check->subject].name;
    case RP_CHECK_BASE:
        return rp_arena_format(arena, "base %s", rules->attributes[check->subject].name);
    case RP_CHECK_TAG:
        return rp_arena_format(arena, "the tag %s", rules->tags[check->subject].name);
    case RP_CHECK_STACKS:
        return rp_arena_format(arena, "stacks of %s", rules->effects[check->subject].name);
    case RP_CHECK_ACTIVE:
        return "active";
    case RP_CHECK_GRANTED:
        return "granted";
    case RP_CHECK_POSITION:
        return "position";
    case RP_CHECK_DEAD:
        return "life";
    case RP_CHECK_GONE:
        return "its body";
    case RP_CHECK_PAWN:
        return "pawn";
    case RP_CHECK_CONTROLS:
        return "controls";
    case RP_CHECK_BODIES:
        return rp_arena_format(arena, "bodies of %s", run->game->pawns[check->subject].name);
    case RP_CHECK_DENIALS:
        return rp_arena_format(arena, "denied as %s",
                               rp_denial_counts_shape.keys[check->subject - 1]);
    case RP_CHECK_HITS:
        return "hits";
    case RP_CHECK_KILLS:
        return "kills";
    case RP_CHECK_PROJECTILES:
        return "projectiles";
    case RP_CHECK_BEAM_END:
        return "the end of its beam";
    case RP_CHECK_TERM:
        return rules->terms[check->subject].name;
    case RP_CHECK_STATE:
        return rp_arena_format(arena, "the state of %s", check->rig->layers[check->subject].name);
    case RP_CHECK_BONE:
        return check->text;
    case RP_CHECK_LINE:
        return "its line";
    case RP_CHECK_MOOD:
        return "its mood";
    case RP_CHECK_MOOD_LEVEL:
        return "the level of its mood";
    case RP_CHECK_GAZE:
        return "whom it looks at";
    case RP_CHECK_CUES:
        return rp_arena_format(arena, "the cue %s, %s", rules->tags[check->subject].name,
                               rp_cue_counts_shape.keys[check->phase]);
    case RP_CHECK_FAULTS:
        return rp_arena_format(arena, "faults that say \"%s\"", check->text);
    case RP_CHECK_CONFIRMED:
        return "confirmed";
    case RP_CHECK_REJECTED:
        return "rejected";
    default:
        return "corrections";
    }
}

static bool includes(rp_ids whole, rp_ids part) {
    for (uint32_t index = 0; index < part.count; index++) {
        if (!rp_ids_have(whole, part.items[index])) {
            return false;
        }
    }
    return true;
}

static bool agrees(const rp_check *check, const rp_sight *sight) {
    rp_ids seen = {sight->abilities, sight->ability_count};
    switch (check->kind) {
    case RP_CHECK_CURRENT:
    case RP_CHECK_BASE:
    case RP_CHECK_TERM:
        return fabs(sight->number - check->number) <=
               fmax(absolute_tolerance, relative_tolerance * fabs(check->number));
    case RP_CHECK_ACTIVE:
    case RP_CHECK_GRANTED:
        return includes(seen, check->abilities) && includes(check->abilities, seen);
    case RP_CHECK_POSITION:
    case RP_CHECK_BONE:
    case RP_CHECK_BEAM_END:
        return rp_vec3_length(rp_vec3_along(sight->position, check->position, -1)) <= check->number;
    default:
        return sight->number == check->number;
    }
}

static const char *spell_abilities(rp_run *run, rp_ids abilities) {
    const rp_rules *rules = &run->game->rules;
    rp_text text = {0};
    rp_text_add(&text, "[");
    for (uint32_t id = 0; id < rules->ability_count; id++) {
        if (rp_ids_have(abilities, (uint16_t)id)) {
            rp_text_add(&text, text.count > 1 ? ", " : "");
            rp_text_add(&text, rules->abilities[id].name);
        }
    }
    rp_text_add(&text, "]");
    return rp_text_finish(&text, &run->arena);
}

static const char *spell(rp_run *run, const rp_check *check, double number, rp_vec3 position,
                         rp_ids abilities) {
    switch (check->kind) {
    case RP_CHECK_TAG:
        return number != 0 ? "present" : "absent";
    case RP_CHECK_DEAD:
        return number != 0 ? "dead" : "alive";
    case RP_CHECK_GONE:
        return number != 0 ? "gone" : "there";
    case RP_CHECK_PAWN:
        return run->game->pawns[(size_t)number].name;
    case RP_CHECK_CONTROLS:
        return run->plan->roles[check->subject].name;
    case RP_CHECK_HIDDEN:
        return number != 0 ? "hidden" : "shown";
    case RP_CHECK_ACTIVE:
    case RP_CHECK_GRANTED:
        return spell_abilities(run, abilities);
    case RP_CHECK_LINE:
    case RP_CHECK_MOOD:
    case RP_CHECK_GAZE:
        return rp_speech_spell(run, check->kind, (uint32_t)number);
    case RP_CHECK_STATE:
        return check->rig->states[(size_t)number].name;
    case RP_CHECK_POSITION:
    case RP_CHECK_BONE:
    case RP_CHECK_BEAM_END:
        return rp_arena_format(&run->arena, "[%.3f, %.3f, %.3f]", (double)position.x,
                               (double)position.y, (double)position.z);
    default:
        return rp_arena_format(&run->arena, "%.7g", number);
    }
}

static void report_failure(rp_run *run, const rp_plan_step *step, const rp_check *check,
                           const rp_sight *sight) {
    const char *who = run->plan->roles[step->actor].name;
    if (step->other != RP_NONE) {
        who = rp_arena_format(&run->arena, "%s, on %s's client", who,
                              run->plan->roles[step->other].name);
    }
    const char *expected = spell(run, check, check->number, check->position, check->abilities);
    const char *actual = sight->text != NULL
                             ? sight->text
                             : spell(run, check, sight->number, sight->position,
                                     (rp_ids){sight->abilities, sight->ability_count});
    rp_run_fail(run, check->place, "%s: %s: expected %s, got %s", who, topic_of(run, check),
                expected, sight->obstacle != NULL ? sight->obstacle : actual);
}

void rp_run_expect(rp_run *run, const rp_plan_step *step) {
    for (uint32_t index = 0; index < step->check_count; index++) {
        rp_sight sight = {0};
        look(run, step, &step->checks[index], &sight);
        if (sight.obstacle != NULL || !agrees(&step->checks[index], &sight)) {
            report_failure(run, step, &step->checks[index], &sight);
        }
    }
}
