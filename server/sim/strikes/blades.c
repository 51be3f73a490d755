// A blade is a line through points on bones. While its window is open, the body is posed several
// times in each tick, and the line is moved from pose to pose in steps no longer than it is thick.
#include "base/hash.h"
#include "character/animator.h"
#include "sim/boxes/bones.h"
#include "sim/strikes/pipeline.h"

enum {
    POSES_IN_SECOND = 240,
    MAX_STEPS_BETWEEN_POSES = 32,
    MAX_OPENINGS_IN_TICK = 4, // of one window of a looping clip
};

static const float shortest_step_metres = 0.05F;

typedef struct rp_live_blade {
    rp_payload *payload;
    double time; // on its body's clock, up to which it has been followed
    uint32_t made_tick;
    uint32_t swings; // how often its window has opened
    uint32_t targets_left;
    bool has_struck_part; // in this swing
    uint32_t met_count;
    rp_actor_id met[2 * RP_MAX_SWEEP_TARGETS]; // in this swing; those who evaded it too
} rp_live_blade;

typedef struct {
    rp_vec3 points[RP_MAX_BLADE_POINTS];
} edge;

// One blade in one tick.
typedef struct {
    rp_world *world;
    const rp_actor *actor;
    rp_live_blade *blade;
    const rp_strike *strike;
    const rp_rig *rig;
    rp_search search;
    double before; // on its body's clock, whose scale a landing may change
    double now;
} swing;

static void destroy_blade(rp_world *world, rp_live_blade *blade) {
    if (blade != NULL) {
        rp_payload_destroy(world, blade->payload);
        rp_pool_give_back(&world->hits->pool, blade);
    }
}

static bool has_bones(const rp_strike *strike, const rp_rig *rig) {
    for (uint32_t index = 0; rig != NULL && index < strike->point_count; index++) {
        if (strike->points[index].bones[rig->number] == RP_NO_BONE) {
            return false;
        }
    }
    return rig != NULL;
}

// That of the same strike, or a free one; or NULL.
static rp_live_blade **place_for(rp_striker *striker, const rp_strike *strike) {
    rp_live_blade **found = NULL;
    for (rp_live_blade **place = striker->blades; place < striker->blades + RP_MAX_BLADES;
         place++) {
        if (*place != NULL && (*place)->payload->blows->strike == strike) {
            return place;
        }
        found = found == NULL && *place == NULL ? place : found;
    }
    return found;
}

static double time_of(const rp_actor *actor, double tick) {
    return rp_clock_reading(&rp_header_of(actor->state)->clock, tick);
}

// In a combo, the blade of each swing takes over from that of the one before.
static bool is_superseded(const rp_live_blade *blade, const rp_blow *later, uint32_t made_tick) {
    const rp_blow *blow = blade->payload->blows;
    return blow->run == later->run && blow->strike->window == later->strike->window &&
           blade->made_tick < made_tick;
}

static void retire_earlier(rp_world *world, rp_striker *striker, const rp_blow *blow) {
    for (rp_live_blade **place = striker->blades; place < striker->blades + RP_MAX_BLADES;
         place++) {
        if (*place != NULL && is_superseded(*place, blow, world->stage.tick)) {
            destroy_blade(world, *place);
            *place = NULL;
        }
    }
}

static bool has_successor(const rp_striker *striker, const rp_live_blade *blade) {
    for (uint32_t index = 0; index < RP_MAX_BLADES; index++) {
        const rp_live_blade *other = striker->blades[index];
        if (other != NULL && is_superseded(blade, other->payload->blows, other->made_tick)) {
            return true;
        }
    }
    return false;
}

void rp_blade_start(rp_world *world, rp_payload *payload) {
    const rp_blow *blow = payload->blows;
    uint32_t slot = rp_actor_slot(blow->striker);
    const rp_rig *rig = rp_pawn_of(world->surroundings.game, world->stage.actors[slot].state)->rig;
    retire_earlier(world, &world->hits->strikers[slot], blow);
    rp_live_blade **place = place_for(&world->hits->strikers[slot], blow->strike);
    if (place == NULL || !has_bones(blow->strike, rig)) {
        rp_world_fault(world, blow->striker,
                       place == NULL ? "a blade was refused: its body swings as many as it can"
                                     : "a blade was refused: its body lacks one of its bones");
        rp_payload_destroy(world, payload);
        return;
    }
    destroy_blade(world, *place);
    *place = rp_pool_take(&world->hits->pool, sizeof **place);
    **place =
        (rp_live_blade){.payload = payload,
                        .made_tick = world->stage.tick,
                        .time = time_of(&world->stage.actors[slot], rp_first_tick(world) - 1.0),
                        .targets_left = blow->strike->max_targets};
    world->hits->wields[slot] = true;
}

static edge edge_at(const swing *self, float fraction) {
    edge line = {0};
    for (uint32_t index = 0; index < self->strike->point_count; index++) {
        const rp_blade_point *point = &self->strike->points[index];
        rp_matrix bone = rp_world_bone_matrix(self->world, self->actor,
                                              point->bones[self->rig->number], fraction);
        // An offset is in metres, whatever the model's scale.
        bone.x = rp_vec3_normalize(bone.x);
        bone.y = rp_vec3_normalize(bone.y);
        bone.z = rp_vec3_normalize(bone.z);
        line.points[index] = rp_matrix_point(&bone, point->offset);
    }
    return line;
}

static bool has_met(const rp_live_blade *blade, rp_actor_id body) {
    for (uint32_t index = 0; index < blade->met_count; index++) {
        if (blade->met[index] == body) {
            return true;
        }
    }
    return false;
}

// A slash comes from the side and a chop from above, but one guards by facing whoever swings it.
static rp_vec3 approach_to(const swing *self, rp_actor_id victim) {
    rp_capsule seen;
    if (!rp_body_seen(self->world, &self->search, victim, &seen)) {
        return (rp_vec3){0};
    }
    return rp_vec3_normalize(
        rp_vec3_subtract(seen.feet, rp_body_of(self->actor->state)->motion.position));
}

static void land(const swing *self, const rp_touch *touch, rp_vec3 travel) {
    rp_live_blade *blade = self->blade;
    const rp_blow *blow = blade->payload->blows;
    rp_aim aim = rp_aim_of(&self->world->surroundings, self->actor->state);
    rp_hindsight hindsight;
    const rp_surroundings *seen =
        rp_surroundings_seen(self->world, self->search.view_lag, &hindsight);
    if (rp_surroundings_trace(seen, aim.origin, touch->place, 0) < 1) {
        return;
    }
    rp_vec3 way = rp_vec3_normalize(travel);
    rp_impact impact = {.victim = touch->body,
                        .place = touch->place,
                        .direction = rp_vec3_length(way) > 0 ? way : rp_aim_direction(&aim),
                        .approach = approach_to(self, touch->body),
                        .zone = touch->zone,
                        .share = 1,
                        .cause = rp_hash_pair(blow->cause + blade->swings, touch->body),
                        .view_lag = self->search.view_lag};
    blade->met[blade->met_count++] = touch->body;
    rp_landing landing = rp_strike_land(self->world, blow, &impact);
    blade->targets_left -= landing == RP_LANDING_HIT;
    if (landing == RP_LANDING_BLOCKED || blade->met_count == RP_COUNT_OF(blade->met)) {
        blade->targets_left = 0;
    }
}

// Tests the blade at one place between two poses. A single point is tested along its step instead.
static void touch_body(const swing *self, rp_actor_id body, const edge *from, const edge *to,
                       const float parts[2]) {
    bool is_point = self->strike->point_count == 1;
    for (uint32_t index = !is_point; index < self->strike->point_count; index++) {
        uint32_t first = is_point ? 0 : index - 1;
        rp_stroke stroke = {rp_vec3_blend(from->points[first], to->points[first], parts[!is_point]),
                            rp_vec3_blend(from->points[index], to->points[index], parts[1]),
                            self->strike->radius};
        rp_touch touch;
        if (rp_body_along(self->world, &self->search, body, &stroke, &touch)) {
            land(self, &touch,
                 rp_vec3_blend(rp_vec3_subtract(to->points[first], from->points[first]),
                               rp_vec3_subtract(to->points[index], from->points[index]),
                               touch.fraction));
            return;
        }
    }
}

// Those near the blade's way between two poses that it has not met yet.
static uint32_t find_candidates(const swing *self, const edge *from, const edge *to,
                                rp_neighbour *near) {
    rp_vec3 centre =
        rp_vec3_blend(from->points[0], to->points[self->strike->point_count - 1], 0.5F);
    float reach = 0;
    for (uint32_t index = 0; index < self->strike->point_count; index++) {
        reach = rp_max(reach, rp_max(rp_vec3_distance(centre, from->points[index]),
                                     rp_vec3_distance(centre, to->points[index])));
    }
    uint32_t count = rp_bodies_in_reach(self->world, &self->search, centre,
                                        reach + self->strike->radius, near, RP_MAX_NEIGHBOURS);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        near[kept] = near[index];
        kept += !has_met(self->blade, near[index].body);
    }
    return kept;
}

static uint32_t steps_between(const rp_strike *strike, const edge *from, const edge *to) {
    float travel = 0;
    for (uint32_t index = 0; index < strike->point_count; index++) {
        travel = rp_max(travel, rp_vec3_distance(from->points[index], to->points[index]));
    }
    float steps = travel / rp_max(2 * strike->radius, shortest_step_metres);
    return (uint32_t)rp_min(steps + 1, MAX_STEPS_BETWEEN_POSES);
}

static void cut_between(const swing *self, const edge *from, const edge *to) {
    rp_neighbour near[RP_MAX_NEIGHBOURS];
    uint32_t count = find_candidates(self, from, to, near);
    uint32_t steps = steps_between(self->strike, from, to);
    for (uint32_t step = 0; step <= steps && count > 0; step++) {
        const float parts[2] = {rp_max((float)step - 1, 0) / (float)steps,
                                (float)step / (float)steps};
        for (uint32_t index = 0; index < count && self->blade->targets_left > 0; index++) {
            if (!has_met(self->blade, near[index].body)) {
                touch_body(self, near[index].body, from, to, parts);
            }
        }
    }
}

// A blade is in a part once that lies between its body and one of its points.
static void strike_part(const swing *self, const edge *from, const edge *to) {
    rp_hindsight hindsight;
    const rp_level *level =
        rp_hindsight_take(self->world, self->search.view_lag, &hindsight)->level;
    rp_vec3 origin = rp_aim_of(&self->world->surroundings, self->actor->state).origin;
    uint32_t steps = steps_between(self->strike, from, to);
    for (uint32_t step = 1; step <= steps; step++) {
        for (uint32_t index = 0; index < self->strike->point_count; index++) {
            rp_vec3 travel = rp_vec3_subtract(to->points[index], from->points[index]);
            rp_vec3 point = rp_vec3_along(from->points[index], travel, (float)step / (float)steps);
            rp_vec3 outwards = rp_vec3_normalize(rp_vec3_subtract(point, origin));
            rp_part_touch touch;
            if (rp_part_along(level, origin, rp_vec3_along(point, outwards, self->strike->radius),
                              &touch)) {
                self->blade->has_struck_part = true;
                rp_strike_batter(self->world, self->blade->payload->blows, &touch,
                                 rp_vec3_normalize(travel), 1);
                return;
            }
        }
    }
}

// Between two fractions of the tick. The others are rewound to each moment of it too.
static void cut(swing *self, float start, float end) {
    double seconds = (end - start) * (self->now - self->before) / self->world->stage.tick_rate;
    uint32_t count = (uint32_t)fmax(seconds * POSES_IN_SECOND + 0.99, 1);
    uint32_t view_lag = rp_turn_of(&self->world->stage, self->actor)->controls.view_lag;
    edge from = edge_at(self, start);
    for (uint32_t pose = 1; pose <= count && self->blade->targets_left > 0; pose++) {
        float fraction = start + (end - start) * (float)pose / (float)count;
        uint32_t earlier = (uint32_t)rp_round((1 - fraction) * RP_LAG_STEPS_IN_TICK);
        self->search.view_lag = (uint16_t)rp_min_u32(view_lag + earlier, UINT16_MAX);
        edge to = edge_at(self, fraction);
        cut_between(self, &from, &to);
        if (self->world->ruin != NULL && !self->blade->has_struck_part &&
            self->blade->targets_left > 0) {
            strike_part(self, &from, &to);
        }
        from = to;
    }
}

// The positions in a clip that a tick has gone through.
typedef struct {
    double before;
    double now;
    double first; // of its segment
    double last;
} passage;

static void cut_in_window(swing *self, const passage *played, double from, double to) {
    double start = fmax(from, fmax(played->before, played->first));
    double end = fmin(to, fmin(played->now, played->last));
    if (start >= end) {
        return;
    }
    if (start == from) {
        self->blade->swings++;
        self->blade->met_count = 0;
        self->blade->has_struck_part = false;
        self->blade->targets_left = self->strike->max_targets;
    }
    double span = played->now - played->before;
    cut(self, (float)((start - played->before) / span), (float)((end - played->before) / span));
}

static void follow_layer(swing *self, uint32_t layer) {
    const rp_stage *stage = &self->world->stage;
    const rp_animator *animator = rp_animator_of(self->actor->state);
    const rp_segment *segment = rp_playing(animator, layer);
    const rp_clip *clip = segment != NULL ? rp_segment_clip(self->rig, segment) : NULL;
    if (clip == NULL) {
        return;
    }
    double pace = animator->tracks[layer].pace;
    passage played = {.before = segment->entry + (self->before - segment->start) * pace,
                      .now = segment->entry + (self->now - segment->start) * pace,
                      .first = segment->entry,
                      .last = (double)rp_segment_end(self->rig, segment)};
    double loop = clip->loops ? floor(fmax(played.before, 0) / RP_WHOLE_CLIP) * RP_WHOLE_CLIP : 0;
    for (uint32_t turn = 0; turn < (clip->loops ? MAX_OPENINGS_IN_TICK : 1); turn++) {
        double shift = loop + (double)turn * RP_WHOLE_CLIP;
        for (const rp_window *window = clip->windows; window < clip->windows + clip->window_count;
             window++) {
            if (window->tag != RP_NONE &&
                rp_tag_matches(stage->rules, window->tag, self->strike->window)) {
                cut_in_window(self, &played, shift + window->from, shift + window->to);
            }
        }
    }
}

// It follows the clip to the end of the tick in which its ability ends.
static bool swing_blade(rp_world *world, const rp_actor *actor, rp_live_blade *blade) {
    const rp_blow *blow = blade->payload->blows;
    swing self = {.world = world,
                  .actor = actor,
                  .blade = blade,
                  .strike = blow->strike,
                  .rig = rp_pawn_of(world->surroundings.game, actor->state)->rig,
                  .search = rp_search_for(world, blow, 0),
                  .before = blade->time,
                  .now = time_of(actor, world->stage.tick)};
    blade->time = self.now;
    for (uint32_t layer = 0; layer < self.rig->layer_count; layer++) {
        follow_layer(&self, layer);
    }
    return rp_state_is_running(actor->state, blow->run);
}

// A landing can make its striker begin blades, so all are out of their places while they cut.
bool rp_blades_run(rp_world *world, rp_striker *striker, const rp_actor *actor) {
    rp_live_blade *blades[RP_MAX_BLADES];
    for (uint32_t index = 0; index < RP_MAX_BLADES; index++) {
        blades[index] = striker->blades[index];
        striker->blades[index] = NULL;
    }
    bool has_any = false;
    for (uint32_t index = 0; index < RP_MAX_BLADES; index++) {
        rp_live_blade *blade = blades[index];
        bool lasts = blade != NULL && actor != NULL && !rp_body_of(actor->state)->is_dead &&
                     swing_blade(world, actor, blade) && !has_successor(striker, blade);
        rp_live_blade **place = lasts ? place_for(striker, blade->payload->blows->strike) : NULL;
        if (place != NULL && *place == NULL) {
            *place = blade;
            has_any = true;
        } else {
            destroy_blade(world, blade);
        }
    }
    return has_any;
}
