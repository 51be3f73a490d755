#include "pilots/reach.h"

#include "pilots/interaction.h"
#include "pilots/possession.h"

const rp_shape rp_reach_shape = {"reach", RP_WORDS("range", "arc", "sight", "teams", "tags")};

static const rp_query *query_at(rp_compiler *compiler, const rp_value *object, const char *key) {
    return rp_compile_query(compiler, rp_value_member(object, key), RP_MENTION_TAG_TESTED);
}

static rp_demand compile_demand(rp_compiler *compiler, const rp_value *object) {
    uint32_t teams = rp_expect_choice(compiler->report, rp_value_member(object, "teams"),
                                      RP_WORDS("any", "allies", "enemies"), RP_FOR_ANY_TEAM);
    return (rp_demand){teams, query_at(compiler, object, "tags")};
}

const rp_reach *rp_reach_compile(rp_compiler *compiler, const rp_value *object,
                                 rp_purpose purpose) {
    rp_report *report = compiler->report;
    rp_possession_rules *rules = rp_possession_rules_for(compiler);
    object = rp_expect_shape(report, object, &rp_reach_shape) ? object : NULL;
    float arc = rp_expect_number(report, rp_value_member(object, "arc"), 0, 360, 360);
    rp_reach *reach = RP_ARENA_NEW(compiler->arena, rp_reach, 1);
    reach->purpose = purpose;
    reach->ability = (uint16_t)(compiler->ability - compiler->rules->abilities);
    reach->range =
        rp_expect_number(report, rp_value_member(object, "range"), 0, RP_MAX_REACH_METRES, 1.5F);
    reach->least_cosine = arc < 360 ? rp_cos(arc / 2 * RP_RADIANS_PER_DEGREE) : RP_ANY_COSINE;
    reach->needs_sight = rp_expect_flag(report, rp_value_member(object, "sight"), true);
    reach->host = compile_demand(compiler, object);
    reach->next = rules->reaches;
    rules->reaches = reach;
    return reach;
}

rp_admission rp_admission_compile(rp_compiler *compiler, const rp_value *object) {
    rp_admission admission = {.visitor = compile_demand(compiler, object)};
    admission.own_tags = query_at(compiler, object, "while");
    admission.prompt =
        rp_compile_tag(compiler, rp_value_member(object, "prompt"), RP_MENTION_TAG_CUE);
    return admission;
}

const rp_admission *rp_admission_of(const rp_pawn *pawn, rp_purpose purpose) {
    if (purpose == RP_TO_INTERACT) {
        return pawn->interaction != NULL ? &pawn->interaction->admission : NULL;
    }
    bool serves = pawn->vessel != NULL && (purpose == RP_TO_POSSESS || pawn->vessel->has_seat);
    return serves ? &pawn->vessel->admission : NULL;
}

static bool state_has_tag(const void *state, const rp_rules *rules, uint16_t tag) {
    return rp_state_has_tag(state, rules, tag);
}

static rp_host_view view_of(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    return (rp_host_view){.pawn = rp_pawn_of(game, state),
                          .team = body->team,
                          .feet = rp_body_capsule(game, state).feet,
                          .is_dead = body->is_dead != 0,
                          .is_stowed = body->is_stowed != 0,
                          .is_spent = rp_body_is_spent(game, state),
                          .tags = state,
                          .has_tag = state_has_tag};
}

rp_host_view rp_host_view_of(const rp_game *game, const rp_actor *actor) {
    rp_host_view view = view_of(game, actor->state);
    view.id = actor->id;
    return view;
}

static bool satisfies(const rp_rules *rules, const rp_host_view *body, const rp_query *query) {
    if (query == NULL) {
        return true;
    }
    if (query->kind == RP_QUERY_TAG) {
        return body->has_tag(body->tags, rules, query->tag);
    }
    uint32_t held = 0;
    for (uint32_t index = 0; index < query->part_count; index++) {
        held += satisfies(rules, body, &query->parts[index]);
    }
    return query->kind == RP_QUERY_ALL ? held == query->part_count
                                       : (held > 0) == (query->kind == RP_QUERY_ANY);
}

static bool meets(const rp_rules *rules, const rp_host_view *body, const rp_demand *demand,
                  bool is_ally) {
    return (demand->teams == RP_FOR_ANY_TEAM || is_ally == (demand->teams == RP_FOR_ALLIED_TEAM)) &&
           satisfies(rules, body, demand->tags);
}

static bool is_allowed(const rp_rules *rules, const rp_reach *reach, const rp_host_view *visitor,
                       const rp_host_view *host) {
    const rp_admission *admission = rp_admission_of(host->pawn, reach->purpose);
    bool is_ally = rp_are_allies(visitor->team, host->team);
    bool is_for_dead = reach->purpose == RP_TO_INTERACT && host->pawn->interaction->is_for_dead;
    return host->is_dead == is_for_dead && !visitor->is_dead && !visitor->is_stowed &&
           (reach->purpose != RP_TO_BOARD || visitor->pawn->is_solid) &&
           meets(rules, host, &reach->host, is_ally) &&
           meets(rules, visitor, &admission->visitor, is_ally) &&
           satisfies(rules, host, admission->own_tags);
}

static bool is_in_arc(const rp_reach *reach, const rp_body *visitor, rp_vec3 place) {
    rp_vec3 way = rp_vec3_subtract(place, visitor->motion.position);
    way.y = 0;
    rp_vec3 forward = rp_vec3_facing(rp_angle_radians(visitor->steering.yaw), 0);
    return rp_vec3_dot(forward, way) >= reach->least_cosine * rp_vec3_length(way);
}

static rp_denial judge_in_range(const rp_surroundings *surroundings, const rp_reach *reach,
                                const rp_state *visitor, const rp_host_view *host) {
    const rp_game *game = surroundings->game;
    rp_capsule capsule = rp_pawn_capsule(host->pawn, host->feet);
    if (!is_in_arc(reach, rp_body_of(visitor), host->feet) ||
        (reach->needs_sight &&
         rp_surroundings_trace(surroundings, rp_body_aim_origin(game, visitor),
                               rp_middle_of(&capsule), 0) < 1)) {
        return RP_DENIAL_OUT_OF_SIGHT;
    }
    if (reach->purpose == RP_TO_INTERACT ? host->is_spent : host->has_pilot) {
        return RP_DENIAL_TAKEN;
    }
    rp_host_view own = view_of(game, visitor);
    return is_allowed(&game->rules, reach, &own, host) ? RP_DENIAL_NONE : RP_DENIAL_NOT_ALLOWED;
}

rp_reckoning rp_reach_judge(const rp_surroundings *surroundings, const rp_reach *reach,
                            const rp_state *visitor, const rp_host_view *host) {
    if (host->is_stowed || rp_admission_of(host->pawn, reach->purpose) == NULL) {
        return (rp_reckoning){host->id, RP_DENIAL_NOT_ALLOWED, FLT_MAX};
    }
    rp_capsule own = rp_body_capsule(surroundings->game, visitor);
    rp_capsule other = rp_pawn_capsule(host->pawn, host->feet);
    rp_vec3 nearest = rp_capsule_nearest(&other, rp_middle_of(&own));
    float gap = rp_vec3_distance(nearest, rp_capsule_nearest(&own, nearest));
    rp_denial denial = gap <= reach->range ? judge_in_range(surroundings, reach, visitor, host)
                                           : RP_DENIAL_TOO_FAR;
    return (rp_reckoning){host->id, denial, gap};
}

rp_host_choice rp_host_choice_begin(const rp_surroundings *surroundings, const rp_reach *reach,
                                    const rp_state *visitor, rp_actor_id preferred) {
    return (rp_host_choice){
        surroundings, reach, visitor, preferred, {0, RP_DENIAL_NOTHING_THERE, FLT_MAX}};
}

// Higher is better. Of those that cannot be had, the most telling is kept for the refusal; one out
// of range or sight is never named, since its player may not know of it.
static uint32_t merit_of(const rp_host_choice *choice, const rp_reckoning *found) {
    static const uint32_t merits[RP_DENIAL_COUNT] = {[RP_DENIAL_NOTHING_THERE] = 1,
                                                     [RP_DENIAL_NOT_ALLOWED] = 2,
                                                     [RP_DENIAL_TAKEN] = 3,
                                                     [RP_DENIAL_NONE] = 4};
    return merits[found->denial] +
           (found->denial == RP_DENIAL_NONE && found->host == choice->preferred);
}

void rp_host_choice_offer(rp_host_choice *choice, const rp_host_view *host) {
    rp_reckoning found = rp_reach_judge(choice->surroundings, choice->reach, choice->visitor, host);
    uint32_t merit = merit_of(choice, &found);
    uint32_t best = merit_of(choice, &choice->best);
    if (found.gap < FLT_MAX && (merit > best || (merit == best && found.gap < choice->best.gap))) {
        choice->best = found;
    }
}
