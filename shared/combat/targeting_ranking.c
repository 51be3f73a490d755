// The order of all whom a step finds, and its strike at each. The owner predicts these too.
#include "base/hash.h"
#include "combat/strike.h"
#include "combat/targeting.h"

bool rp_ranking_would_take(const rp_target_ranking *ranking, float misfit) {
    bool is_full = ranking->count == ranking->capacity;
    return misfit < (is_full ? ranking->misfits[ranking->count - 1] : INFINITY);
}

void rp_ranking_add(rp_target_ranking *ranking, rp_candidate candidate, float misfit) {
    uint32_t place = ranking->count;
    for (; place > 0 && ranking->misfits[place - 1] > misfit; place--) {
        ranking->best[place] = ranking->best[place - 1];
        ranking->misfits[place] = ranking->misfits[place - 1];
    }
    ranking->best[place] = candidate;
    ranking->misfits[place] = misfit;
    ranking->count = rp_min_u32(ranking->count + 1, ranking->capacity);
}

rp_step rp_target_turn(const rp_step *step, rp_actor_id target) {
    rp_step turn = *step;
    turn.target = target;
    turn.cause = rp_hash_pair(step->cause, target);
    return turn;
}

void rp_target_strike(rp_step *turn, const rp_target_rule *rule, const rp_viewpoint *view,
                      const rp_capsule *body) {
    if (rule->strike != NULL) {
        rp_vec3 way = rp_vec3_subtract(rp_target_middle(body), view->origin);
        rp_strike_make(turn, rule->strike, rp_aim_turned((rp_aim){.origin = view->origin}, way));
    }
}
