// Finds the shapes that are near each other, in an order that depends only on the bodies' ages and
// on the level. A back end's own broad phase would have to be given every standing part, and
// Bullet's orders its tree by address.
#include "destruction/solids.h"
#include "physics/parts.h"

static const float forgiven_depth_metres = 0.04F;

// A point takes over the impulse of one of the last step that was this near.
static const float same_point_metres = 0.05F;

static const uint64_t triangle_key = 1ULL << 62;
static const uint64_t part_key = 2ULL << 62;

typedef struct {
    rp_physics *physics;
    rp_rigid *body;
    rp_fixture *fixture;
    float seconds;
} search;

typedef struct {
    const rp_collider *collider;
    uint64_t key;
    rp_rigid *body;
    uint32_t site;
    uint32_t part;
} neighbour;

void rp_pairs_release(rp_physics *physics, rp_pair **pairs) {
    while (*pairs != NULL) {
        rp_pair *pair = *pairs;
        *pairs = pair->next;
        rp_pool_give_back(&physics->pool, pair);
    }
}

static rp_pair *renew_pair(const search *self, uint64_t key) {
    rp_pair **link = &self->fixture->old_pairs;
    while (*link != NULL && (*link)->key != key) {
        link = &(*link)->next;
    }
    rp_pair *pair = *link;
    if (pair != NULL) {
        *link = pair->next;
    } else {
        pair = rp_pool_take_zeroed(&self->physics->pool, sizeof *pair);
        pair->key = key;
    }
    pair->next = self->fixture->pairs;
    self->fixture->pairs = pair;
    return pair;
}

static void inherit_impulses(rp_touch *touch, rp_touch *old) {
    for (rp_touch_point *point = touch->points; point < touch->points + touch->count; point++) {
        for (rp_touch_point *last = old->points; last < old->points + old->count; last++) {
            if (rp_vec3_distance(point->place, last->place) < same_point_metres) {
                point->impulse += last->impulse;
                point->rub = rp_vec3_add(point->rub, last->rub);
                *last = (rp_touch_point){.place = last->place};
            }
        }
    }
}

static float closing_speed(const rp_touch *touch) {
    float fastest = 0;
    for (uint32_t index = 0; index < touch->count; index++) {
        rp_vec3 place = touch->points[index].place;
        rp_vec3 velocity = rp_dynamics_velocity_at(touch->bodies[0], place);
        if (touch->bodies[1] != NULL) {
            velocity = rp_vec3_subtract(velocity, rp_dynamics_velocity_at(touch->bodies[1], place));
        }
        fastest = rp_max(fastest, -rp_vec3_dot(velocity, touch->normal));
    }
    return fastest;
}

static bool begins_forgiving(const rp_rigid *body) {
    return body != NULL && body->is_new && body->options.forgives_overlaps;
}

static bool is_forgiven(const search *self, const neighbour *other, const rp_pair *pair,
                        float gap) {
    if (pair->is_forgiven) {
        return gap < -RP_NEAR_METRES / 2;
    }
    return gap < -forgiven_depth_metres && (other->body != NULL || other->part != RP_NO_PART) &&
           (begins_forgiving(self->body) || begins_forgiving(other->body));
}

static void keep_touch(const search *self, const neighbour *other, rp_touch *touch) {
    rp_pair *pair = renew_pair(self, other->key);
    pair->is_forgiven = is_forgiven(self, other, pair, touch->points[0].gap);
    if (pair->is_forgiven) {
        return;
    }
    // The impulse of a blow would throw them apart if it were tried again.
    if (pair->contact.speed < 1) {
        inherit_impulses(touch, &pair->touch);
    }
    pair->touch = *touch;
    rp_rigid_contact earlier = pair->is_arriving ? pair->contact : (rp_rigid_contact){0};
    pair->contact = (rp_rigid_contact){.body = self->body,
                                       .other = other->body,
                                       .site = other->site,
                                       .part = other->part,
                                       .normal = touch->normal,
                                       .impulse = earlier.impulse,
                                       .speed = rp_max(closing_speed(touch), earlier.speed)};
    self->physics->touching[self->physics->touch_count++] = pair;
}

static float swing_speed(const rp_rigid *body) {
    return rp_vec3_length(body->dynamics.spin) * body->reach;
}

static void meet(const search *self, const neighbour *other) {
    if (self->physics->touch_count == RP_MAX_TOUCHES) {
        return;
    }
    rp_rigid *body = self->body;
    rp_touch touch = {.bodies = {&body->dynamics}, .friction = body->options.friction};
    rp_vec3 velocity = body->dynamics.velocity;
    float swing = swing_speed(body);
    if (other->body != NULL) {
        touch.bodies[1] = &other->body->dynamics;
        touch.friction = sqrtf(touch.friction * other->body->options.friction);
        velocity = rp_vec3_subtract(velocity, other->body->dynamics.velocity);
        swing += swing_speed(other->body);
    }
    float reach = RP_NEAR_METRES + (rp_vec3_length(velocity) + swing) * self->seconds;
    rp_touch_find(&self->fixture->collider, other->collider, rp_vec3_scale(velocity, self->seconds),
                  reach, &touch);
    if (touch.count > 0) {
        keep_touch(self, other, &touch);
    }
}

// A triangle is solid from both sides. It pushes towards the one that the shape's middle is on.
static void meet_triangle(const search *self, rp_facet facet, uint64_t number) {
    rp_vec3 middle = rp_matrix_point(&self->body->placement, self->fixture->middle);
    if (rp_vec3_dot(facet.normal, rp_vec3_subtract(middle, facet.corners[0])) < 0) {
        facet = (rp_facet){{facet.corners[0], facet.corners[2], facet.corners[1]},
                           rp_vec3_scale(facet.normal, -1)};
    }
    rp_face face = {.plane = {facet.normal, rp_vec3_dot(facet.normal, facet.corners[0])},
                    .corner_count = 3};
    rp_collider collider = {{&face, facet.corners, 1, 3}, {facet.corners, 3, &RP_IDENTITY}, 0};
    meet(self, &(neighbour){&collider, triangle_key | number, NULL, 0, RP_NO_PART});
}

static void meet_endless_floor(const search *self) {
    rp_box box = self->fixture->box;
    rp_vec3 middle = rp_box_middle(box);
    float size = 2 * rp_vec3_distance(box.lowest, box.highest);
    rp_facet facet = {{{middle.x - size, 0, middle.z - size},
                       {middle.x, 0, middle.z + size},
                       {middle.x + size, 0, middle.z - size}},
                      {0, 1, 0}};
    if (box.lowest.y <= 0) {
        meet_triangle(self, facet, 0);
    }
}

static void meet_part(void *context, const rp_solid_part *solid, rp_probe *probe) {
    (void)probe;
    const search *self = context;
    if (solid->piece != NULL && solid->piece == self->body->options.ghost_of) {
        return;
    }
    const rp_convex *hull = &solid->structure->parts[solid->part].convex;
    rp_collider collider = {*hull, {hull->corners, hull->corner_count, solid->placement}, 0};
    uint64_t key = part_key | (uint64_t)solid->site << 32 | solid->part;
    meet(self, &(neighbour){&collider, key, NULL, solid->site, solid->part});
}

static void meet_scenery(search *self) {
    const rp_level *level = self->physics->level;
    if (level == NULL) {
        meet_endless_floor(self);
        return;
    }
    rp_box box = self->fixture->box;
    rp_nearby nearby;
    rp_level_gather(&(rp_level){.bvh = level->bvh}, box, &nearby);
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        if (rp_boxes_meet(box, rp_box_around(facet->corners))) {
            meet_triangle(self, *facet, (uint64_t)(facet - level->bvh->facets));
        }
    }
    if (level->obstacles.ruin != NULL) {
        rp_obstacles view = level->obstacles;
        view.has_moving_pieces = self->body->options.ghost_of != NULL;
        rp_solids_visit(&view, rp_probe_of_box(box), meet_part, self);
    }
}

static bool may_meet(const rp_rigid *first, const rp_rigid *second) {
    const rp_rigid_options *one = &first->options;
    const rp_rigid_options *other = &second->options;
    return one->ghost_of == NULL && other->ghost_of == NULL &&
           (one->ignored_classes & other->collision_class) == 0 &&
           (other->ignored_classes & one->collision_class) == 0 &&
           (one->family == 0 || one->family != other->family) &&
           !rp_rigids_are_joined(first, second);
}

static void meet_body(search *self, rp_rigid *other) {
    for (uint32_t own = 0; own < self->body->options.shape_count; own++) {
        self->fixture = &self->body->fixtures[own];
        for (uint32_t index = 0; index < other->options.shape_count; index++) {
            const rp_fixture *fixture = &other->fixtures[index];
            if (rp_boxes_meet(self->fixture->box, fixture->box)) {
                uint64_t key = (uint64_t)other->serial << 16 | index;
                meet(self, &(neighbour){&fixture->collider, key, other, 0, RP_NO_PART});
            }
        }
    }
}

static rp_box swept_box(const rp_rigid *body, const rp_collider *collider, float seconds) {
    rp_box box = RP_NO_BOX;
    for (uint32_t index = 0; index < collider->core.count; index++) {
        rp_vec3 from = rp_matrix_point(&body->placement, collider->core.points[index]);
        rp_vec3 to = rp_vec3_along(from, rp_dynamics_velocity_at(&body->dynamics, from), seconds);
        box = rp_box_join(box, rp_box_join((rp_box){from, from}, (rp_box){to, to}));
    }
    return rp_box_grow(box, collider->radius + RP_NEAR_METRES);
}

static void begin_search(search *self) {
    rp_rigid *body = self->body;
    body->box = RP_NO_BOX;
    for (uint32_t index = 0; index < body->options.shape_count; index++) {
        rp_fixture *fixture = &body->fixtures[index];
        fixture->old_pairs = fixture->pairs;
        fixture->pairs = NULL;
        fixture->box = swept_box(body, &fixture->collider, self->seconds);
        body->box = rp_box_join(body->box, fixture->box);
        self->fixture = fixture;
        meet_scenery(self);
    }
}

void rp_pairs_find(rp_physics *physics, float seconds) {
    search self = {.physics = physics, .seconds = seconds};
    physics->touch_count = 0;
    for (uint32_t index = 0; index < physics->body_count; index++) {
        self.body = physics->bodies[index];
        begin_search(&self);
        physics->boxes[index] = self.body->box;
    }
    for (uint32_t index = 0; index < physics->body_count; index++) {
        self.body = physics->bodies[index];
        rp_box box = self.body->box;
        for (uint32_t other = index + 1; other < physics->body_count; other++) {
            if (rp_boxes_meet(box, physics->boxes[other]) &&
                may_meet(self.body, physics->bodies[other])) {
                meet_body(&self, physics->bodies[other]);
            }
        }
        for (uint32_t own = 0; own < self.body->options.shape_count; own++) {
            rp_pairs_release(physics, &self.body->fixtures[own].old_pairs);
        }
        self.body->is_new = false;
    }
}
