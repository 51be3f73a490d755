// Picks the first move that applies, and draws an action by weight among those that could start.
#include "ability/runtime.h"
#include "sim/minds/thought.h"

// For a distance or a time that there is none of.
static const float very_large = 1e9F;

static float seconds_since(const rp_thought *thought, uint32_t tick) {
    return tick != 0 ? (float)(thought->now - tick) / (float)thought->world->stage.tick_rate
                     : very_large;
}

static void recall_cover(const rp_thought *thought, float *known) {
    known[RP_KNOWN_HAS_COVER] = thought->memory->cover.phase != RP_COVER_NONE ? 1.0F : 0.0F;
    known[RP_KNOWN_IN_COVER] = rp_cover_hides(thought);
    known[RP_KNOWN_PEEKING] = rp_cover_is_peeking(&thought->memory->cover);
}

static void recall(const rp_thought *thought, float *known) {
    const rp_memory *memory = thought->memory;
    known[RP_KNOWN_HAS_TARGET] = thought->target != NULL ? 1.0F : 0.0F;
    known[RP_KNOWN_IN_SIGHT] = memory->is_in_sight;
    known[RP_KNOWN_DISTANCE] = thought->target != NULL ? rp_senses_distance(thought) : very_large;
    known[RP_KNOWN_SINCE_SENSED] = seconds_since(thought, memory->sensed_tick);
    known[RP_KNOWN_SINCE_HURT] = seconds_since(thought, memory->hurt_tick);
    known[RP_KNOWN_FROM_HOME] = rp_vec3_distance(thought->body->motion.position, memory->home);
    recall_cover(thought, known);
}

static bool has_summoner(const rp_thought *thought) {
    const rp_actor *summoner =
        rp_stage_find(&thought->world->stage, rp_thought_origin(thought)->summoner);
    return summoner != NULL && !rp_body_of(summoner->state)->is_dead;
}

static bool applies(rp_thought *thought, rp_scope *scope, const rp_mind_move *move) {
    bool is_possible = true;
    if (move->kind == RP_MIND_CHASE || move->kind == RP_MIND_KEEP_DISTANCE ||
        move->kind == RP_MIND_TAKE_COVER) {
        is_possible = thought->target != NULL;
    } else if (move->kind == RP_MIND_FLEE) {
        is_possible = scope->locals[RP_KNOWN_DISTANCE] < move->distance;
    } else if (move->kind == RP_MIND_FOLLOW) {
        is_possible = has_summoner(thought);
    }
    return is_possible && rp_evaluate(scope, &move->condition) != 0 &&
           (move->kind != RP_MIND_TAKE_COVER || rp_cover_seek(thought, move));
}

static void choose_move(rp_thought *thought, rp_scope *scope) {
    const rp_mind *mind = thought->mind;
    const rp_mind_move *chosen = NULL;
    for (uint32_t index = 0; index < mind->move_count && chosen == NULL; index++) {
        chosen = applies(thought, scope, &mind->moves[index]) ? &mind->moves[index] : NULL;
    }
    if (chosen != thought->memory->move) {
        thought->memory->move = chosen;
        thought->memory->legs = RP_LEGS_STILL;
        thought->memory->detour_until = 0;
    }
}

// The time of its next search outlasts a move of another kind.
static void use_cover(rp_thought *thought, rp_scope *scope) {
    const rp_mind_move *move = thought->memory->move;
    if (move != NULL && move->kind == RP_MIND_TAKE_COVER) {
        rp_cover_advance(thought,
                         move->peek_seconds > 0 && rp_evaluate(scope, &move->peek_condition) != 0);
    } else if (thought->memory->cover.phase != RP_COVER_NONE) {
        thought->memory->cover = (rp_cover){0};
    }
}

// A button may also be meant for an ability that is waiting for it, or for a weapon.
static bool could_start(const rp_thought *thought, const rp_mind_action *action) {
    const rp_state *state = thought->actor->state;
    bool has_none = true;
    for (uint32_t index = 0; index < action->abilities.count; index++) {
        uint16_t ability = action->abilities.items[index];
        rp_answer answer = rp_ability_check(&thought->world->stage, thought->actor, ability).answer;
        if (answer == RP_ANSWER_ACTIVATED ||
            (action->button != RP_NONE && rp_state_running(state, ability) != NULL)) {
            return true;
        }
        has_none &= answer == RP_ANSWER_NOT_GRANTED;
    }
    return has_none && action->button != RP_NONE;
}

static bool has_what_it_needs(const rp_thought *thought, const rp_mind_action *action) {
    return action->need == RP_NEEDS_NOTHING ||
           (action->need == RP_NEEDS_SIGHT ? thought->memory->is_in_sight
                                           : thought->target != NULL);
}

static float weight_of(const rp_thought *thought, rp_scope *scope, uint32_t index) {
    const rp_mind_action *action = &thought->mind->actions[index];
    float distance = scope->locals[RP_KNOWN_DISTANCE];
    bool is_in_range = action->need == RP_NEEDS_NOTHING ||
                       (distance >= action->nearest && distance <= action->furthest);
    if (!is_in_range || thought->now < thought->memory->ready_ticks[index] ||
        !has_what_it_needs(thought, action) || rp_evaluate(scope, &action->condition) == 0 ||
        !could_start(thought, action)) {
        return 0;
    }
    return rp_clamp(rp_evaluate(scope, &action->weight), 0, very_large);
}

static const rp_mind_action *draw_action(const rp_thought *thought, rp_scope *scope) {
    const rp_mind_action *chosen = NULL;
    float total = 0;
    for (uint32_t index = 0; index < thought->mind->action_count; index++) {
        float weight = weight_of(thought, scope, index);
        total += weight;
        if (weight > 0 && rp_random_fraction(scope->generator) * total < weight) {
            chosen = &thought->mind->actions[index];
        }
    }
    return chosen;
}

static void choose_action(rp_thought *thought, rp_scope *scope) {
    rp_memory *memory = thought->memory;
    if (!memory->is_holding) {
        memory->action = thought->now >= memory->rests_until ? draw_action(thought, scope) : NULL;
    } else if (!has_what_it_needs(thought, memory->action)) {
        memory->releases_tick = thought->now;
    }
}

static void draw_aim_error(rp_memory *memory) {
    float size = memory->mind->aim_error * sqrtf(rp_random_fraction(&memory->generator));
    float angle = 2 * RP_PI * rp_random_fraction(&memory->generator);
    memory->aim_errors[0] = size * rp_cos(angle);
    memory->aim_errors[1] = size * rp_sin(angle);
}

void rp_judgement_make(rp_thought *thought) {
    float known[RP_KNOWN_COUNT];
    recall(thought, known);
    const rp_actor *target = thought->target != NULL ? thought->target : thought->actor;
    rp_scope scope = {.stage = &thought->world->stage,
                      .source = {thought->actor->id, thought->actor->state},
                      .target = {target->id, target->state},
                      .level = 1,
                      .locals = known,
                      .occasion = rp_occasion_on(thought->memory->target),
                      .generator = &thought->memory->generator};
    choose_move(thought, &scope);
    use_cover(thought, &scope);
    recall_cover(thought, known);
    choose_action(thought, &scope);
    if (thought->mind->aim_error > 0 && thought->target != NULL) {
        draw_aim_error(thought->memory);
    }
    rp_origin *origin = rp_thought_origin(thought);
    if (origin->secret != NULL) {
        origin->wants_to_show = rp_evaluate(&scope, &origin->secret->disguise->condition) != 0;
    }
}
