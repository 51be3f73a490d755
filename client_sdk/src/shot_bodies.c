// Finds the shown bodies that a shot touches. Only the few whose bounds it enters are posed.
#include "combat/damage.h"
#include "combat/hit_box.h"
#include "src/play.h"

static const rp_pawn *pawn_in(const rp_play *play, const rp_facts *facts) {
    return &play->wire.game->pawns[facts->items[0].values[0]];
}

static uint32_t team_in(const rp_facts *facts) {
    return facts->items[0].values[1];
}

static bool is_tangible(const rp_play *play, rp_actor_id body) {
    const rp_actor *own = &play->prediction.actor;
    if (body == own->id) {
        return own->state != NULL && play->prediction.facts != NULL &&
               rp_body_is_tangible(play->wire.game, own->state);
    }
    const rp_other *other = rp_shown_other(play, body);
    return other != NULL && pawn_in(play, other->shown.facts)->is_solid &&
           (other->shown.placement.flags & (RP_PLACED_DEAD | RP_PLACED_STOWED)) == 0;
}

bool rp_shot_capsule(const rp_play *play, rp_actor_id body, rp_capsule *capsule) {
    rp_actor_info info;
    if (!is_tangible(play, body) || !rp_shown_actor(play, body, &info)) {
        return false;
    }
    *capsule = (rp_capsule){rp_vec3_of(info.position), info.radius, info.height};
    return true;
}

uint32_t rp_shot_spared_team(const rp_play *play, const rp_strike *strike, rp_actor_id owner) {
    const rp_facts *facts = owner != 0 ? rp_shown_facts(play, owner) : NULL;
    bool reaches_allies =
        strike->hits_allies || rp_damage_reaches_allies(play->wire.game, strike->damage);
    return facts != NULL && !reaches_allies ? team_in(facts) : 0;
}

static void add_bounds(rp_play *play, rp_actor_id body, const rp_facts *facts, rp_vec3 feet,
                       float travel) {
    const rp_hit_boxes *boxes = pawn_in(play, facts)->hit_boxes;
    // About the feet, so that it holds a body that is tilted too.
    float radius = boxes->centre_height + boxes->reach + travel;
    *RP_LIST_PUSH(play->shots.bounds) = (rp_body_bounds){body, team_in(facts), feet, radius};
}

static void gather_bounds(rp_play *play) {
    play->shots.bounds.count = 0;
    play->shots.has_bounds = true;
    play->shots.bounds_number = play->others.shown_number;
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        if (other != NULL && other->shown.id != 0) {
            const rp_sample *next = rp_next_sample(play, other);
            rp_vec3 feet = rp_spot_position(other->shown.placement.spot);
            rp_vec3 goal = next != NULL ? rp_spot_position(next->entity.placement.spot) : feet;
            add_bounds(play, other->shown.id, other->shown.facts, feet,
                       rp_vec3_distance(feet, goal));
        }
    }
    rp_capsule own;
    if (rp_shot_capsule(play, play->prediction.actor.id, &own)) {
        add_bounds(play, play->prediction.actor.id, play->prediction.facts, own.feet, 0);
    }
}

static bool has_pierced(const rp_pierced *pierced, rp_actor_id body) {
    for (uint32_t index = 0; index < pierced->count; index++) {
        if (pierced->items[index] == body) {
            return true;
        }
    }
    return false;
}

// As rp_hit_box_trace, for all of a body's boxes.
static float trace_body(rp_play *play, rp_actor_id body, const rp_stretch *stretch, float radius) {
    rp_actor_info info;
    rp_placed_box placed[RP_MAX_HIT_BOXES];
    bool is_there = is_tangible(play, body) && rp_shown_actor(play, body, &info);
    const rp_hit_boxes *boxes = is_there ? rp_shown_boxes(play, &info, placed) : NULL;
    float fraction = 1;
    for (uint32_t index = 0; boxes != NULL && index < boxes->count; index++) {
        fraction = rp_min(fraction, rp_hit_box_trace(&boxes->items[index], &placed[index],
                                                     stretch->from, stretch->to, radius));
    }
    return fraction;
}

// Lowers `fraction` to where it first touches somebody new, and returns whom.
static rp_actor_id find_victim(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                               const rp_pierced *pierced, const rp_stretch *stretch,
                               float *fraction) {
    uint32_t spared_team = rp_shot_spared_team(play, strike, owner);
    rp_actor_id victim = 0;
    for (uint32_t index = 0; index < play->shots.bounds.count; index++) {
        const rp_body_bounds *bounds = &play->shots.bounds.items[index];
        if (rp_stretch_distance(stretch, bounds->centre) <= bounds->radius + strike->radius &&
            bounds->body != owner && !rp_are_allies(spared_team, bounds->team) &&
            !has_pierced(pierced, bounds->body)) {
            float touch = trace_body(play, bounds->body, stretch, strike->radius);
            victim = touch < *fraction ? bounds->body : victim;
            *fraction = rp_min(touch, *fraction);
        }
    }
    return victim;
}

rp_actor_id rp_shot_pass(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                         rp_pierced *pierced, rp_stretch *stretch) {
    if (!strike->hits_bodies) {
        return 0;
    }
    if (!play->shots.has_bounds || play->shots.bounds_number != play->others.shown_number) {
        gather_bounds(play);
    }
    for (;;) {
        float fraction = 1;
        rp_actor_id victim = find_victim(play, strike, owner, pierced, stretch, &fraction);
        if (victim == 0) {
            return 0;
        }
        if (pierced->count >= strike->penetration.bodies) {
            stretch->to = rp_vec3_blend(stretch->from, stretch->to, fraction);
            return victim;
        }
        pierced->items[pierced->count++] = victim;
    }
}
