#include "sim/boxes/search.h"

#include "sim/boxes/chart.h"
#include "sim/boxes/fittings.h"
#include "sim/boxes/witness.h"

static rp_moment moment_of(const rp_world *world, const rp_search *search) {
    return rp_trail_moment(&world->history->trail, world->stage.tick, search->view_lag);
}

static bool is_sought(const rp_world *world, const rp_search *search, const rp_actor *actor) {
    return actor->state != NULL && actor->id != search->seeker &&
           !rp_are_allies(search->team, rp_body_of(actor->state)->team) &&
           rp_body_is_tangible(world->surroundings.game, actor->state);
}

// Leads are kept as a heap, with the least fraction first. Around a sphere, that is a distance.
static void sift_down(rp_lead *leads, uint32_t count, uint32_t place) {
    rp_lead sinking = leads[place];
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && leads[child + 1].fraction < leads[child].fraction;
        if (leads[child].fraction >= sinking.fraction) {
            break;
        }
        leads[place] = leads[child];
    }
    leads[place] = sinking;
}

static void make_heap(rp_lead *leads, uint32_t count) {
    for (uint32_t place = count / 2; place-- > 0;) {
        sift_down(leads, count, place);
    }
}

static uint32_t take_least(rp_lead *leads, uint32_t *count) {
    uint32_t slot = leads[0].slot;
    leads[0] = leads[--*count];
    sift_down(leads, *count, 0);
    return slot;
}

// That of a tilted body is stood upright about its centre. A ragdoll's is a ball on its hips.
static rp_capsule capsule_at(const rp_world *world, const rp_moment *moment, uint32_t slot) {
    const rp_pawn *pawn = rp_pawn_of(world->surroundings.game, world->stage.actors[slot].state);
    rp_vec3 feet = rp_moment_position(moment, slot);
    if (moment->later[slot].is_fallen) {
        feet = rp_vec3_along(feet, rp_moment_up(moment, slot), pawn->rig->resting_hips.y);
        return (rp_capsule){feet, pawn->walker.radius, 2 * pawn->walker.radius};
    }
    if (moment->later[slot].has_attitude) {
        feet = rp_vec3_along(feet, rp_moment_up(moment, slot), pawn->walker.height / 2);
        feet.y -= pawn->walker.height / 2;
    }
    return rp_pawn_capsule(pawn, feet);
}

rp_capsule rp_body_capsule_seen(rp_world *world, const rp_search *search, const rp_actor *actor) {
    rp_moment moment = moment_of(world, search);
    return capsule_at(world, &moment, rp_actor_slot(actor->id));
}

bool rp_body_seen(rp_world *world, const rp_search *search, rp_actor_id body, rp_capsule *capsule) {
    const rp_actor *actor = rp_stage_find(&world->stage, body);
    if (actor == NULL || !is_sought(world, search, actor)) {
        return false;
    }
    *capsule = rp_body_capsule_seen(world, search, actor);
    return true;
}

// Less than 0 inside it.
static float distance_to(const rp_capsule *capsule, rp_vec3 point) {
    rp_vec3 axis = capsule->feet;
    axis.y =
        rp_clamp(point.y, axis.y + capsule->radius, axis.y + capsule->height - capsule->radius);
    return rp_vec3_distance(axis, point) - capsule->radius;
}

// Of those whose bounds the sphere touches, the ones whose capsules are within `most_metres`.
static uint32_t find_neighbours(rp_world *world, const rp_search *search, const rp_stroke *sphere,
                                float most_metres, rp_neighbour *found, uint32_t capacity) {
    rp_moment moment = moment_of(world, search);
    rp_lead *leads = world->history->leads;
    uint32_t lead_count = rp_chart_search(world, &moment, sphere, search->team);
    uint32_t count = 0;
    for (uint32_t index = 0; index < lead_count; index++) {
        uint32_t slot = leads[index].slot;
        if (is_sought(world, search, &world->stage.actors[slot])) {
            rp_capsule capsule = capsule_at(world, &moment, slot);
            leads[count] = (rp_lead){slot, distance_to(&capsule, sphere->from)};
            count += leads[count].fraction <= most_metres;
        }
    }
    make_heap(leads, count);
    uint32_t written = rp_min_u32(count, capacity);
    for (uint32_t index = 0; index < written; index++) {
        uint32_t slot = take_least(leads, &count);
        found[index] =
            (rp_neighbour){world->stage.actors[slot].id, capsule_at(world, &moment, slot)};
    }
    return written;
}

uint32_t rp_bodies_near(rp_world *world, const rp_search *search, rp_vec3 centre, float radius,
                        rp_neighbour *found, uint32_t capacity) {
    return find_neighbours(world, search, &(rp_stroke){centre, centre, radius}, radius, found,
                           capacity);
}

uint32_t rp_bodies_in_reach(rp_world *world, const rp_search *search, rp_vec3 centre, float radius,
                            rp_neighbour *found, uint32_t capacity) {
    return find_neighbours(world, search, &(rp_stroke){centre, centre, radius}, FLT_MAX, found,
                           capacity);
}

// Of boxes that are touched at once, the first in the pawn's list counts.
static bool test_boxes(rp_world *world, const rp_search *search, const rp_moment *moment,
                       const rp_actor *actor, const rp_stroke *stroke, rp_touch *touch) {
    const rp_hit_boxes *boxes = rp_boxes_of(world, actor);
    const rp_placed_box *placed = rp_boxes_at(world, moment, actor);
    uint32_t first = boxes->count;
    float least = 1;
    for (uint32_t index = 0; index < boxes->count; index++) {
        float fraction = rp_hit_box_trace(&boxes->items[index], &placed[index], stroke->from,
                                          stroke->to, stroke->radius);
        first = fraction < least ? index : first;
        least = rp_min(fraction, least);
    }
    rp_witness_tell(world,
                    &(rp_trial){search, stroke, moment, actor, placed, least < 1 ? first + 1 : 0});
    if (first == boxes->count) {
        return false;
    }
    const rp_hit_box *box = &boxes->items[first];
    rp_vec3 centre = rp_vec3_blend(stroke->from, stroke->to, least);
    *touch =
        (rp_touch){actor->id, least, rp_hit_box_nearest(box, &placed[first], centre), box->zone};
    return true;
}

bool rp_body_along(rp_world *world, const rp_search *search, rp_actor_id body,
                   const rp_stroke *stroke, rp_touch *touch) {
    const rp_actor *actor = rp_stage_find(&world->stage, body);
    rp_moment moment = moment_of(world, search);
    return actor != NULL && is_sought(world, search, actor) &&
           rp_bounds_are_touched(world, &moment, actor, stroke) &&
           test_boxes(world, search, &moment, actor, stroke, touch);
}

static bool is_sooner(const rp_touch *first, const rp_touch *second) {
    return first->fraction != second->fraction
               ? first->fraction < second->fraction
               : rp_actor_slot(first->body) < rp_actor_slot(second->body);
}

// Returns the new count.
static uint32_t insert_touch(rp_touch *found, uint32_t count, uint32_t capacity, rp_touch touch) {
    if (count == capacity && !is_sooner(&touch, &found[count - 1])) {
        return count;
    }
    uint32_t place = rp_min_u32(count, capacity - 1);
    for (; place > 0 && is_sooner(&touch, &found[place - 1]); place--) {
        found[place] = found[place - 1];
    }
    found[place] = touch;
    return rp_min_u32(count + 1, capacity);
}

// The nearest bounds come first, so that nobody is posed who stands behind enough others.
uint32_t rp_bodies_along(rp_world *world, const rp_search *search, const rp_stroke *stroke,
                         rp_touch *found, uint32_t capacity) {
    rp_moment moment = moment_of(world, search);
    rp_lead *leads = world->history->leads;
    uint32_t lead_count = capacity > 0 ? rp_chart_search(world, &moment, stroke, search->team) : 0;
    uint32_t count = 0;
    make_heap(leads, lead_count);
    while (lead_count > 0 && (count < capacity || leads->fraction <= found[count - 1].fraction)) {
        const rp_actor *actor = &world->stage.actors[take_least(leads, &lead_count)];
        rp_touch touch;
        if (is_sought(world, search, actor) &&
            test_boxes(world, search, &moment, actor, stroke, &touch)) {
            count = insert_touch(found, count, capacity, touch);
        }
    }
    return count;
}
