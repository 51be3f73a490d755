#include "base/hash.h"
#include "base/memory.h"
#include "physics/parts.h"

#include <stdlib.h>

// Set aside so that a step takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 96 << 20 };

enum { STEPS_IN_SECOND = 60, MAX_CONTACTS = 2 * RP_MAX_TOUCHES };

_Static_assert((int)RP_MAX_RIGID_BODIES <= (int)RP_MAX_SOLVED_BODIES, "the solver takes them all");

void rp_physics_name(char *name, size_t size) {
    rp_back_end_name(name, size);
}

rp_physics *rp_physics_create(const rp_level *level) {
    rp_physics *physics = rp_allocate(1, sizeof *physics);
    physics->level = level;
    rp_arena_reserve(&physics->pool.arena, RESERVE_BYTES);
    physics->back_end = rp_back_end_create(&physics->pool);
    physics->contacts = rp_pool_take(&physics->pool, sizeof(rp_rigid_contact) * MAX_CONTACTS);
    return physics;
}

void rp_physics_destroy(rp_physics *physics) {
    if (physics != NULL) {
        rp_pool_release(&physics->pool);
        free(physics);
    }
}

// How much of the way a point gets before it would pass through one of the level's triangles.
static float free_share(const rp_level *level, rp_vec3 from, rp_vec3 to) {
    if (level == NULL) {
        return from.y > 0 && to.y <= 0 ? from.y / (from.y - to.y) : 1;
    }
    return rp_level_trace(&(rp_level){.bvh = level->bvh}, from, to, 0);
}

// Under a heavy pile the solver gives way. A triangle pushes a shape back for as long as its middle
// has not crossed, so that is never allowed.
static void place_within_level(const rp_level *level, rp_rigid *body) {
    rp_matrix before = body->placement;
    rp_rigid_place(body);
    for (uint32_t index = 0; index < body->options.shape_count; index++) {
        rp_vec3 from = rp_matrix_point(&before, body->fixtures[index].middle);
        rp_vec3 to = rp_matrix_point(&body->placement, body->fixtures[index].middle);
        float share = free_share(level, from, to);
        if (share > 0 && share < 1) {
            body->dynamics.centre = rp_vec3_add(body->dynamics.centre, rp_vec3_subtract(from, to));
            rp_rigid_place(body);
        }
    }
}

static void slow_down(rp_rigid *body, float seconds) {
    const rp_dynamics *dynamics = &body->dynamics;
    rp_rigid_set_velocity(
        body, rp_vec3_scale(dynamics->velocity, 1 / (1 + body->options.drag * seconds)),
        rp_vec3_scale(dynamics->spin, 1 / (1 + body->options.spin_drag * seconds)));
}

// The solver spreads a blow over two steps: one to close the gap exactly, and one to stop. It is
// reported whole, after the second.
static void report(rp_physics *physics, rp_pair *pair) {
    const rp_touch *touch = &pair->touch;
    rp_rigid_contact *contact = &pair->contact;
    float impulse = 0;
    rp_vec3 offset = {0};
    for (const rp_touch_point *point = touch->points; point < touch->points + touch->count;
         point++) {
        offset = rp_vec3_along(offset, rp_vec3_subtract(point->place, touch->points[0].place),
                               point->impulse);
        impulse += point->impulse;
    }
    bool is_close = touch->points[0].gap < RP_NEAR_METRES / 2;
    contact->impulse += impulse;
    contact->place = rp_vec3_along(touch->points[0].place, offset, 1 / rp_max(impulse, 1e-9F));
    pair->is_arriving = !pair->is_arriving && !is_close && impulse > 0;
    if (!pair->is_arriving && (is_close || contact->impulse > 0) &&
        physics->contact_count < MAX_CONTACTS) {
        physics->contacts[physics->contact_count++] = *contact;
    }
}

static void take_step(rp_physics *physics, float seconds) {
    rp_pairs_find(physics, seconds);
    rp_problem problem = {physics->dynamics,   physics->touches,     physics->linkages,
                          physics->body_count, physics->touch_count, 0};
    for (uint32_t index = 0; index < physics->body_count; index++) {
        rp_rigid *body = physics->bodies[index];
        physics->dynamics[index] = &body->dynamics;
        for (rp_rigid_joint *joint = body->joints[1]; joint != NULL; joint = joint->next[1]) {
            rp_joint_prepare(joint, seconds);
            physics->linkages[problem.linkage_count++] = &joint->linkage;
        }
    }
    // The last to be solved are the best met, and those should be the scenery's.
    for (uint32_t index = 0; index < physics->touch_count; index++) {
        physics->touches[physics->touch_count - 1 - index] = &physics->touching[index]->touch;
    }
    rp_back_end_step(physics->back_end, &problem, seconds);
    for (uint32_t index = 0; index < physics->body_count; index++) {
        place_within_level(physics->level, physics->bodies[index]);
        slow_down(physics->bodies[index], seconds);
    }
    for (uint32_t index = 0; index < physics->touch_count; index++) {
        report(physics, physics->touching[index]);
    }
}

void rp_physics_step(rp_physics *physics, uint32_t tick_rate) {
    physics->contact_count = 0;
    while (physics->removed != NULL) {
        rp_rigid *body = physics->removed;
        physics->removed = body->next_removed;
        rp_pool_give_back(&physics->pool, body);
    }
    uint32_t steps = (STEPS_IN_SECOND + tick_rate - 1) / tick_rate;
    for (uint32_t step = 0; step < steps && physics->body_count > 0; step++) {
        take_step(physics, 1 / (float)(tick_rate * steps));
    }
}

const rp_rigid_contact *rp_physics_contacts(const rp_physics *physics, uint32_t *count) {
    *count = physics->contact_count;
    return physics->contacts;
}

uint32_t rp_physics_body_count(const rp_physics *physics) {
    return physics->body_count;
}

uint64_t rp_physics_hash(const rp_physics *physics, uint64_t hash) {
    for (uint32_t index = 0; index < physics->body_count; index++) {
        uint32_t words[offsetof(rp_dynamics, number) / sizeof(uint32_t)];
        memcpy(words, &physics->bodies[index]->dynamics, sizeof words);
        for (size_t word = 0; word < RP_COUNT_OF(words); word++) {
            hash = rp_scramble(hash + words[word]);
        }
    }
    return hash;
}
