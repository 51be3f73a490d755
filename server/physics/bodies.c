#include "physics/parts.h"

static const float usual_friction = 0.6F;
static const float core_depth_metres = 0.025F;

// A needle would spin about its length faster than a step can follow.
static const float least_share_of_inertia = 0.01F;

// Bullet takes a body of half as much again for immovable, and solves none of its contacts.
static const float most_kilograms = 1e7F;

static void *copy_of(rp_physics *physics, const void *items, size_t size) {
    return memcpy(rp_pool_take(&physics->pool, size), items, size);
}

static rp_vec3 mean_of(const rp_vec3 *points, uint32_t count) {
    rp_vec3 sum = {0};
    for (uint32_t index = 0; index < count; index++) {
        sum = rp_vec3_add(sum, points[index]);
    }
    return rp_vec3_scale(sum, 1 / (float)count);
}

static uint32_t drop_repeats(rp_vec3 *points, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        bool is_repeat = false;
        for (uint32_t other = 0; other < kept && !is_repeat; other++) {
            rp_vec3 apart = rp_vec3_subtract(points[index], points[other]);
            is_repeat = rp_vec3_dot(apart, apart) < 1e-6F;
        }
        points[kept] = points[index];
        kept += !is_repeat;
    }
    return kept;
}

static rp_collider hull_collider(rp_physics *physics, const rp_convex *hull) {
    rp_vec3 middle = mean_of(hull->corners, hull->corner_count);
    float radius = core_depth_metres;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        radius = rp_clamp(-rp_plane_height(&hull->faces[face].plane, middle) / 2, 0, radius);
    }
    rp_carving core;
    rp_carving_begin(&core, hull);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        rp_plane plane = hull->faces[face].plane;
        rp_carving_cut(&core, (rp_plane){plane.normal, plane.distance - radius}, false);
    }
    if (core.face_count == 0) {
        rp_carving_begin(&core, hull);
    }
    uint32_t count = drop_repeats(core.corners, core.corner_count);
    return (rp_collider){
        .hull = {copy_of(physics, hull->faces, sizeof(rp_face) * hull->face_count),
                 copy_of(physics, hull->corners, sizeof(rp_vec3) * hull->corner_count),
                 hull->face_count, hull->corner_count},
        .core = {.points = copy_of(physics, core.corners, sizeof(rp_vec3) * count), .count = count},
        .radius = radius};
}

static void add_fixture(rp_physics *physics, rp_rigid *body, rp_fixture *fixture,
                        const rp_rigid_shape *shape) {
    rp_collider *collider = &fixture->collider;
    if (shape->hull.face_count > 0) {
        *collider = hull_collider(physics, &shape->hull);
    } else {
        collider->core.points = copy_of(physics, shape->ends, sizeof shape->ends);
        collider->core.count = 2;
        collider->radius = shape->radius;
    }
    collider->core.placement = &body->placement;
    fixture->middle = mean_of(collider->core.points, collider->core.count);
    for (uint32_t index = 0; index < collider->core.count; index++) {
        float distance = rp_vec3_distance(collider->core.points[index], body->options.mass.centre);
        body->reach = rp_max(body->reach, distance + collider->radius);
    }
}

static void set_mass(rp_rigid *body, const rp_mass *mass) {
    const rp_inertia_tensor *inertia = &mass->inertia;
    rp_matrix tensor = {.x = {inertia->xx, inertia->xy, inertia->xz},
                        .y = {inertia->xy, inertia->yy, inertia->yz},
                        .z = {inertia->xz, inertia->yz, inertia->zz}};
    rp_vec3 moments;
    body->principal_axes = rp_back_end_principal_axes(&tensor, &moments);
    moments = rp_vec3_scale(moments, most_kilograms / rp_max(mass->kilograms, most_kilograms));
    float least = rp_max(rp_max(rp_max(moments.x, moments.y), moments.z), 1e-6F);
    least *= least_share_of_inertia;
    body->dynamics.inertia =
        (rp_vec3){rp_max(moments.x, least), rp_max(moments.y, least), rp_max(moments.z, least)};
    body->dynamics.kilograms = rp_clamp(mass->kilograms, 1e-3F, most_kilograms);
}

rp_rigid *rp_rigid_add(rp_physics *physics, const rp_rigid_options *options) {
    if (physics->body_count == RP_MAX_RIGID_BODIES) {
        return NULL;
    }
    rp_rigid *body = rp_pool_take_zeroed(&physics->pool,
                                         sizeof *body + sizeof(rp_fixture) * options->shape_count);
    body->options = *options;
    body->options.shapes = NULL;
    body->options.friction = options->friction > 0 ? options->friction : usual_friction;
    body->dynamics.gravity = options->gravity > 0 ? options->gravity : RP_GRAVITY;
    body->serial = ++physics->last_serial;
    body->is_new = true;
    set_mass(body, &options->mass);
    rp_rigid_set_pose(body, options->pose);
    rp_rigid_set_velocity(body, options->velocity, options->spin);
    for (uint32_t index = 0; index < options->shape_count; index++) {
        add_fixture(physics, body, &body->fixtures[index], &options->shapes[index]);
    }
    physics->bodies[physics->body_count++] = body;
    return body;
}

void rp_rigid_remove(rp_physics *physics, rp_rigid *body) {
    rp_joints_remove(physics, body);
    for (uint32_t index = 0; index < body->options.shape_count; index++) {
        rp_fixture *fixture = &body->fixtures[index];
        rp_pairs_release(physics, &fixture->pairs);
        rp_pool_give_back(&physics->pool, (void *)fixture->collider.hull.faces);
        rp_pool_give_back(&physics->pool, (void *)fixture->collider.hull.corners);
        rp_pool_give_back(&physics->pool, (void *)fixture->collider.core.points);
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < physics->body_count; index++) {
        physics->bodies[kept] = physics->bodies[index];
        kept += physics->bodies[index] != body;
    }
    physics->body_count = kept;
    body->options.owner = NULL;
    body->next_removed = physics->removed;
    physics->removed = body;
}

void rp_rigid_place(rp_rigid *body) {
    rp_quat rotation =
        rp_quat_multiply(body->dynamics.rotation, rp_quat_inverse(body->principal_axes));
    rp_vec3 position = rp_vec3_subtract(body->dynamics.centre,
                                        rp_quat_rotate(rotation, body->options.mass.centre));
    body->options.pose = (rp_rigid_pose){position, rotation};
    body->placement = rp_matrix_of(&(rp_transform){position, rotation, {1, 1, 1}});
}

void *rp_rigid_owner(const rp_rigid *body) {
    return body->options.owner;
}

rp_collision_class rp_rigid_class(const rp_rigid *body) {
    return body->options.collision_class;
}

rp_rigid_pose rp_rigid_pose_of(const rp_rigid *body) {
    return body->options.pose;
}

rp_vec3 rp_rigid_centre(const rp_rigid *body) {
    return body->dynamics.centre;
}

rp_vec3 rp_rigid_velocity(const rp_rigid *body) {
    return body->dynamics.velocity;
}

rp_vec3 rp_rigid_spin(const rp_rigid *body) {
    return body->dynamics.spin;
}

void rp_rigid_set_pose(rp_rigid *body, rp_rigid_pose pose) {
    body->dynamics.centre =
        rp_vec3_add(pose.position, rp_quat_rotate(pose.rotation, body->options.mass.centre));
    body->dynamics.rotation = rp_quat_multiply(pose.rotation, body->principal_axes);
    rp_rigid_place(body);
}

// Not a number, or too large to measure, gives nothing.
static rp_vec3 no_longer_than(rp_vec3 vector, float limit) {
    float length = rp_vec3_length(vector);
    if (length <= limit) {
        return vector;
    }
    return length < FLT_MAX ? rp_vec3_scale(vector, limit / length) : (rp_vec3){0};
}

void rp_rigid_set_velocity(rp_rigid *body, rp_vec3 velocity, rp_vec3 spin) {
    const float fastest_spin = 30;
    body->dynamics.velocity = no_longer_than(velocity, RP_MAX_RIGID_SPEED);
    body->dynamics.spin = no_longer_than(spin, fastest_spin);
}

void rp_rigid_push(rp_rigid *body, rp_vec3 impulse, rp_vec3 place) {
    const rp_dynamics *dynamics = &body->dynamics;
    rp_vec3 moment = rp_vec3_cross(rp_vec3_subtract(place, dynamics->centre), impulse);
    rp_vec3 own = rp_quat_rotate(rp_quat_inverse(dynamics->rotation), moment);
    rp_vec3 gain = {own.x / dynamics->inertia.x, own.y / dynamics->inertia.y,
                    own.z / dynamics->inertia.z};
    rp_rigid_set_velocity(body, rp_vec3_along(dynamics->velocity, impulse, 1 / dynamics->kilograms),
                          rp_vec3_add(dynamics->spin, rp_quat_rotate(dynamics->rotation, gain)));
}

rp_mass rp_capsule_mass(rp_vec3 from, rp_vec3 to, float radius, float kilograms) {
    float length = rp_vec3_distance(from, to);
    float square = radius * radius;
    float filled_length = length + radius * 4 / 3;
    float tube = kilograms * length / filled_length;
    float caps = kilograms - tube;
    float along = tube * square / 2 + caps * square * 2 / 5;
    float across = tube * (length * length / 12 + square / 4) +
                   caps * (square * 2 / 5 + length * length / 4 + length * radius * 3 / 8);
    rp_vec3 axis = rp_vec3_normalize(rp_vec3_subtract(to, from));
    rp_vec3 less = rp_vec3_scale(axis, along - across);
    return (rp_mass){kilograms,
                     RP_PI * square * filled_length,
                     rp_vec3_blend(from, to, 0.5F),
                     {across + less.x * axis.x, across + less.y * axis.y, across + less.z * axis.z,
                      less.x * axis.y, less.x * axis.z, less.y * axis.z}};
}
