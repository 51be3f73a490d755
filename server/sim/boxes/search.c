#include "sim/boxes/search.h"

#include "sim/boxes/history.h"

static bool find_capsule(const rp_world *world, const rp_search *search, uint32_t slot,
                         rp_capsule *capsule) {
    const rp_game *game = world->surroundings.game;
    const rp_actor *actor = &world->stage.actors[slot];
    if (actor->state == NULL || actor->id == search->seeker ||
        !rp_body_is_tangible(game, actor->state) ||
        rp_are_allies(search->team, rp_body_of(actor->state)->team)) {
        return false;
    }
    rp_moment moment = rp_trail_moment(&world->history->trail, world->stage.tick, search->view_lag);
    *capsule = rp_pawn_capsule(rp_pawn_of(game, actor->state), rp_moment_position(&moment, slot));
    return true;
}

uint32_t rp_bodies_near(rp_world *world, const rp_search *search, rp_vec3 centre, float radius,
                        rp_neighbour *found, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count && count < capacity; slot++) {
        rp_capsule capsule;
        if (find_capsule(world, search, slot, &capsule) &&
            rp_vec3_distance(rp_capsule_nearest(&capsule, centre), centre) <= radius) {
            found[count++] = (rp_neighbour){world->stage.actors[slot].id, capsule};
        }
    }
    return count;
}

bool rp_body_along(rp_world *world, const rp_search *search, rp_actor_id body,
                   const rp_stroke *stroke, rp_touch *touch) {
    rp_capsule capsule;
    if (rp_stage_find(&world->stage, body) == NULL ||
        !find_capsule(world, search, rp_actor_slot(body), &capsule)) {
        return false;
    }
    float fraction = rp_capsule_trace(&capsule, stroke->from, stroke->to, stroke->radius);
    rp_vec3 centre = rp_vec3_blend(stroke->from, stroke->to, fraction);
    *touch = (rp_touch){body, fraction, rp_capsule_nearest(&capsule, centre), RP_NONE};
    return fraction < 1;
}

uint32_t rp_bodies_along(rp_world *world, const rp_search *search, const rp_stroke *stroke,
                         rp_touch *found, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_touch touch;
        if (!rp_body_along(world, search, world->stage.actors[slot].id, stroke, &touch)) {
            continue;
        }
        for (uint32_t place = 0; place < count; place++) {
            if (touch.fraction < found[place].fraction) {
                rp_touch later = found[place];
                found[place] = touch;
                touch = later;
            }
        }
        if (count < capacity) {
            found[count++] = touch;
        }
    }
    return count;
}
