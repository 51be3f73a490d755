// What moving pieces and characters do to one another. Characters are not in the physics, since
// clients could not predict that; each meeting is an inelastic collision of two masses.
#include "anim/solver_math.h"
#include "base/hash.h"
#include "character/movement.h"
#include "sim/damage/landing.h"
#include "sim/rubble/chunks.h"

enum { MOST_TESTS = 384 }; // of a part against a character, in one tick

// Between a piece and the ground a body cannot give way, as if it were this many times as heavy.
static const float pinned_weights = 5;

// A piece with less than this share of a body's weight is kicked aside, and does not shove.
static const float shoving_share = 0.5F;

// Of the blows within this time, only the hardest counts: a wall is one blow, not one a brick.
static const float bruise_seconds = 0.25F;

// Metres a second.
static const float fastest_shove = 12;
static const float slipping_speed = 1.5F; // at which a piece and a head beneath it part
static const float throwing_speed = 1;    // a body that would gain less keeps its feet

static const float level_normal_y = 0.6F;
static const float joules_in_share = 1000;

typedef struct {
    rp_world *world;
    rp_actor *actor;
    rp_chunk *chunk;
    rp_brush brush;
    float seconds;
} meeting;

static rp_body *body_in(const meeting *self) {
    return rp_body_of(self->actor->state);
}

static const rp_pawn *pawn_in(const meeting *self) {
    return rp_pawn_of(self->world->surroundings.game, self->actor->state);
}

static float reduced_mass(float first, float second) {
    return first * second / (first + second);
}

static float excess_over_bruise(const meeting *self, float joules) {
    const rp_stage *stage = &self->world->stage;
    rp_bruise *bruise = &self->world->rubble->bruises[rp_actor_slot(self->actor->id)];
    if (bruise->body != self->actor->id ||
        stage->tick - bruise->tick > rp_ticks_of(bruise_seconds, stage->tick_rate)) {
        *bruise = (rp_bruise){self->actor->id, stage->tick, 0};
    }
    float excess = joules - bruise->joules;
    bruise->joules = rp_max(bruise->joules, joules);
    return excess;
}

static void hurt(const meeting *self, float speed, float kilograms) {
    rp_world *world = self->world;
    const rp_piece *piece = self->chunk->piece;
    const rp_material *material = rp_material_of(world->ruin, piece->site, self->brush.part);
    if (speed < material->crush.speed) {
        return;
    }
    float joules = excess_over_bruise(self, kilograms * speed * speed / 2);
    if (joules <= 0) {
        return;
    }
    rp_culprit culprit = rp_breaking_piece_culprit(world, piece);
    rp_blow blow = {.strike = &material->crush.strike,
                    .striker = culprit.body,
                    .pilot = culprit.pilot,
                    .cause = rp_stage_new_cause(&world->stage),
                    .level = 1};
    rp_blow_land(world, &blow,
                 &(rp_impact){.victim = self->actor->id,
                              .place = self->brush.place,
                              .direction = self->brush.normal,
                              .zone = RP_NONE,
                              .share = joules / joules_in_share,
                              .cause = blow.cause});
}

static void gain_speed(const meeting *self, float speed) {
    rp_motion *motion = &body_in(self)->motion;
    rp_vec3 velocity = rp_vec3_along(motion->velocity, self->brush.normal, speed);
    if (speed >= throwing_speed || !motion->is_grounded) {
        rp_body_throw(self->world->surroundings.game, self->actor->state, velocity);
    }
}

static void lift(const meeting *self, float height) {
    rp_motion *motion = &body_in(self)->motion;
    rp_motion rise = {.position = motion->position, .velocity = {0, height, 0}};
    rp_motion_glide(&rise, &pawn_in(self)->walker, self->world->surroundings.level, 1);
    motion->position = rise.position;
    motion->is_grounded = false;
}

// Level, from the piece's centre of mass towards the body.
static rp_vec3 way_out(const meeting *self) {
    rp_vec3 offset =
        rp_vec3_subtract(body_in(self)->motion.position, rp_piece_centre(self->chunk->piece));
    return rp_direction_or(rp_vec3_level(offset), (rp_vec3){1, 0, 0});
}

static void shove_out(const meeting *self) {
    rp_vec3 normal = self->brush.normal;
    float depth = rp_min(-self->brush.gap, fastest_shove * self->seconds);
    if (depth <= 0) {
        return;
    }
    if (normal.y > level_normal_y) {
        lift(self, depth);
    } else {
        rp_vec3 way =
            normal.y < -level_normal_y ? way_out(self) : rp_vec3_normalize(rp_vec3_level(normal));
        rp_character_shove(&self->world->stage, self->actor, rp_vec3_scale(way, depth));
    }
}

static void slip_off(const meeting *self) {
    const rp_piece *piece = self->chunk->piece;
    rp_vec3 way = rp_vec3_scale(way_out(self), -1);
    float lacking = rp_max(slipping_speed - rp_vec3_dot(piece->velocity, way), 0);
    rp_chunk_push(self->chunk, rp_vec3_scale(way, lacking * piece->mass.kilograms),
                  rp_piece_centre(piece));
}

// A push off the centre turns a piece, so less of its mass is behind that place.
static float mass_behind(const rp_piece *piece, rp_vec3 place, rp_vec3 normal) {
    rp_vec3 lever = rp_vec3_cross(rp_vec3_subtract(place, rp_piece_centre(piece)), normal);
    return 1 / (1 / piece->mass.kilograms + rp_vec3_dot(lever, rp_piece_spin_from(piece, lever)));
}

// Only the piece's own speed hurts, so that running into one does not.
static void collide(const meeting *self) {
    const rp_piece *piece = self->chunk->piece;
    const rp_body *body = body_in(self);
    rp_vec3 normal = self->brush.normal;
    float weight = pawn_in(self)->weight;
    float coming = rp_vec3_dot(rp_piece_velocity_at(piece, self->brush.place), normal);
    float closing = rp_max(coming - rp_vec3_dot(body->motion.velocity, normal), 0);
    bool is_overhead = normal.y < -level_normal_y;
    bool is_pinned = is_overhead && (body->motion.is_grounded || body->is_fallen);
    bool is_heavy = piece->mass.kilograms >= shoving_share * weight;
    float kilograms = reduced_mass(mass_behind(piece, self->brush.place, normal),
                                   is_pinned ? pinned_weights * weight : weight);
    hurt(self, rp_min(coming, closing), kilograms);
    // The blow's effects may have moved the body's state.
    if (body_in(self)->is_fallen) {
        return;
    }
    rp_chunk_push(self->chunk, rp_vec3_scale(normal, -kilograms * closing), self->brush.place);
    if (!is_pinned) {
        gain_speed(self, kilograms * closing / weight);
    }
    if (is_heavy) {
        shove_out(self);
    } else if (is_overhead) {
        slip_off(self);
    }
}

static rp_box swept_box(const rp_chunk *chunk, float seconds) {
    const rp_piece *piece = chunk->piece;
    float speed = rp_vec3_length(piece->velocity) + rp_vec3_length(piece->spin) * chunk->reach;
    return rp_box_grow(piece->box, speed * seconds);
}

// One that has fallen is met as a ball on the ground.
static rp_capsule capsule_of(const rp_game *game, const rp_state *state) {
    rp_capsule capsule = rp_body_capsule(game, state);
    capsule.height = rp_body_of(state)->is_fallen ? 2 * capsule.radius : capsule.height;
    return capsule;
}

enum { MOST_CHUNKS = 2 * RP_MAX_MOVING_HULLS };

typedef struct {
    rp_chunk *chunks[MOST_CHUNKS];
    rp_box boxes[MOST_CHUNKS];
    rp_box box; // around them all
    uint32_t count;
    int32_t tests_left;
} hail;

static void expose(meeting *self, hail *pieces) {
    const rp_game *game = self->world->surroundings.game;
    rp_capsule capsule = capsule_of(game, self->actor->state);
    rp_box box = rp_capsule_box(&capsule);
    uint32_t count = rp_boxes_meet(box, pieces->box) ? pieces->count : 0;
    for (uint32_t index = 0; index < count; index++) {
        self->chunk = pieces->chunks[index];
        if (rp_boxes_meet(box, pieces->boxes[index]) &&
            rp_body_is_tangible(game, self->actor->state) &&
            rp_piece_brushes(self->world->ruin, self->chunk->piece, &capsule, self->seconds,
                             &pieces->tests_left, &self->brush)) {
            collide(self);
            capsule = capsule_of(game, self->actor->state);
        }
    }
}

// The first slot changes from tick to tick, so that running out of tests spares nobody for long.
void rp_rubble_crush(rp_world *world) {
    meeting self = {.world = world, .seconds = 1 / (float)world->stage.tick_rate};
    hail pieces = {.box = RP_NO_BOX, .tests_left = MOST_TESTS};
    for (rp_chunk *chunk = world->rubble->lists[RP_CHUNK_MOVING].first;
         chunk != NULL && pieces.count < MOST_CHUNKS; chunk = chunk->next) {
        pieces.chunks[pieces.count] = chunk;
        pieces.boxes[pieces.count] = swept_box(chunk, self.seconds);
        pieces.box = rp_box_join(pieces.box, pieces.boxes[pieces.count++]);
    }
    uint32_t count = pieces.count > 0 ? world->stage.actor_count : 0;
    uint64_t first = rp_scramble(world->stage.tick) >> 32;
    for (uint32_t turn = 0; turn < count; turn++) {
        self.actor = &world->stage.actors[(first + turn) % count];
        if (self.actor->state != NULL) {
            expose(&self, &pieces);
        }
    }
}
