// Where each actor is shown: the player's own between its last two predicted ticks, and the others
// between two snapshots.
#include "src/rotation.h"

static const rp_other *other_in_slot_of(const rp_play *play, rp_actor_id actor) {
    uint32_t slot = rp_actor_slot(actor);
    return slot < play->others.slots_in_use ? play->others.slots[slot] : NULL;
}

const rp_other *rp_shown_other(const rp_play *play, rp_actor_id actor) {
    const rp_other *other = other_in_slot_of(play, actor);
    return other != NULL && other->shown.id == actor ? other : NULL;
}

const rp_facts *rp_shown_facts(const rp_play *play, rp_actor_id actor) {
    if (actor == play->prediction.actor.id) {
        return play->prediction.facts;
    }
    const rp_other *other = rp_shown_other(play, actor);
    return other != NULL ? other->shown.facts : NULL;
}

rp_actor_id rp_shown_id(const rp_play *play, rp_actor_id short_id) {
    const rp_other *other = other_in_slot_of(play, short_id);
    rp_actor_id candidates[] = {play->prediction.actor.id, other != NULL ? other->shown.id : 0,
                                play->prediction.companion.id, play->prediction.last_body};
    for (size_t index = 0; index < RP_COUNT_OF(candidates); index++) {
        if (((candidates[index] ^ short_id) & RP_SHORT_ID_MASK) == 0) {
            return candidates[index];
        }
    }
    return 0;
}

// From -pi to pi.
static float radians_of(float angle) {
    float turns = angle / RP_FULL_TURN;
    return (turns - floorf(turns + 0.5F)) * 2 * RP_PI;
}

_Static_assert((int)RP_MOVEMENT_MECH == (int)RP_MOVES_AS_MECH, "the kinds are in the same order");

static void set_rotation(rp_actor_info *info, rp_quat rotation) {
    memcpy(info->rotation, &rotation, sizeof info->rotation);
}

static void set_attitude(rp_actor_info *info, rp_quat from, rp_quat to, float fraction) {
    rp_quat rotation = rp_rotation_blend(from, to, fraction);
    set_rotation(info, rotation);
    info->facing = rp_rotation_heading(rotation);
}

const rp_state *rp_earlier_own_state(const rp_prediction *prediction) {
    uint32_t tick = prediction->stage.tick - 1;
    const rp_past_tick *past = &prediction->history[tick % RP_HISTORY_TICKS];
    const rp_state *earlier =
        past->tick == tick ? rp_state_pair_find(&past->states, prediction->actor.id) : NULL;
    const rp_state *present = prediction->actor.state;
    return earlier != NULL && rp_body_of(earlier)->pawn == rp_body_of(present)->pawn ? earlier
                                                                                     : present;
}

static void turn_own(const rp_play *play, rp_actor_info *info) {
    const rp_game *game = play->wire.game;
    const rp_state *present = play->prediction.actor.state;
    const rp_state *earlier = rp_earlier_own_state(&play->prediction);
    float fraction = play->prediction.fraction;
    const rp_own_error *error = &play->prediction.error;
    rp_quat turn = rp_quat_from_vector(error->turn);
    set_attitude(info, rp_quat_multiply(turn, rp_attitude_of(game, earlier)->rotation),
                 rp_quat_multiply(turn, rp_attitude_of(game, present)->rotation), fraction);
    if (rp_pawn_has_hull(rp_pawn_of(game, present))) {
        const rp_steering *from = &rp_body_of(earlier)->steering;
        const rp_steering *to = &rp_body_of(present)->steering;
        info->yaw = radians_of((float)from->yaw + (float)(int16_t)(to->yaw - from->yaw) * fraction);
        info->pitch = radians_of((float)from->pitch + (float)(to->pitch - from->pitch) * fraction);
        info->yaw = rp_wrap_angle(info->yaw + error->yaw);
        info->pitch += error->pitch;
    }
}

// This and place_other return whether the body has an attitude.
static bool place_own(const rp_play *play, rp_actor_info *info) {
    const rp_prediction *prediction = &play->prediction;
    const rp_body *body = rp_body_of(prediction->actor.state);
    const rp_steering *aim = body->is_dead ? &body->steering : &play->hands.steering;
    rp_vec3 position = rp_vec3_blend(prediction->earlier_positions[0], body->motion.position,
                                     prediction->fraction);
    info->position = rp_vector_of(rp_vec3_add(position, prediction->error.place));
    info->velocity = rp_vector_of(body->motion.velocity);
    info->yaw = radians_of(aim->yaw);
    info->pitch = radians_of(aim->pitch);
    info->is_own = true;
    info->is_grounded = body->motion.is_grounded != 0;
    info->is_dead = body->is_dead != 0;
    info->is_stowed = body->is_stowed != 0;
    bool is_turned = rp_attitude_of(play->wire.game, prediction->actor.state) != NULL;
    if (is_turned) {
        turn_own(play, info);
    }
    return is_turned;
}

const rp_sample *rp_next_sample(const rp_play *play, const rp_other *other) {
    uint32_t number = rp_max_u32(other->shown_number, play->others.shown_number);
    uint32_t last = rp_min_u32(other->newest_number, number + RP_SNAPSHOT_RING);
    while (number++ < last) {
        const rp_sample *sample = &other->samples[number % RP_SNAPSHOT_RING];
        if (sample->number == number) {
            return sample->entity.id == other->shown.id ? sample : NULL;
        }
    }
    return NULL;
}

// A point on an actor's way.
typedef struct {
    rp_vec3 position;
    double tick;
} waypoint;

// Where it was shown at a tick, or the oldest place that is known if that is later.
static waypoint retrace(const rp_play *play, const rp_other *other, waypoint later, double tick) {
    uint32_t count = rp_min_u32(other->shown_number, RP_SNAPSHOT_RING);
    for (uint32_t age = 0; age < count; age++) {
        const rp_sample *sample = &other->samples[(other->shown_number - age) % RP_SNAPSHOT_RING];
        if (sample->number != other->shown_number - age || sample->entity.id != other->shown.id) {
            continue;
        }
        waypoint earlier = {rp_spot_position(sample->entity.placement.spot),
                            sample->number * play->wire.interval};
        if (earlier.tick <= tick) {
            float fraction = (float)((tick - earlier.tick) / (later.tick - earlier.tick));
            return (waypoint){rp_vec3_blend(earlier.position, later.position, fraction), tick};
        }
        later = earlier;
    }
    return later;
}

// Places come in steps of 2 cm, so that between two snapshots speed would be out by 0.6 m/s, and
// would jump at each. Over a longer way the error is less, and there are no jumps.
static rp_vec3 mean_velocity(const rp_play *play, const rp_other *other, rp_vec3 position) {
    const double span_seconds = 0.1;
    double rate = play->wire.tick_rate;
    waypoint now = {position, play->others.tick};
    waypoint then = retrace(play, other, now, now.tick - span_seconds * rate);
    return rp_vec3_scale(rp_vec3_subtract(position, then.position),
                         (float)(rate / fmax(now.tick - then.tick, 1)));
}

static bool place_other(const rp_play *play, const rp_other *other, rp_actor_info *info) {
    const rp_sample *next = rp_next_sample(play, other);
    const rp_placement *from = &other->shown.placement;
    const rp_placement *to = next != NULL ? &next->entity.placement : from;
    uint32_t snapshots = next != NULL ? next->number - other->shown_number : 1;
    float ticks = (float)(snapshots * play->wire.interval);
    float passed = (float)(play->others.tick - other->shown_number * play->wire.interval);
    float fraction = rp_clamp(passed / ticks, 0, 1);
    rp_vec3 start = rp_spot_position(from->spot);
    rp_vec3 travel = rp_vec3_subtract(rp_spot_position(to->spot), start);
    float yaw = (float)from->yaw + (float)(int8_t)(to->yaw - from->yaw) * fraction;
    float pitch = (float)from->pitch + (float)(to->pitch - from->pitch) * fraction;
    rp_vec3 position = rp_vec3_along(start, travel, fraction);
    info->position = rp_vector_of(position);
    info->velocity = rp_vector_of(mean_velocity(play, other, position));
    info->yaw = radians_of(yaw * RP_PLACED_ANGLE_STEP);
    info->pitch = radians_of(pitch * RP_PLACED_ANGLE_STEP);
    info->is_grounded = (from->flags & RP_PLACED_GROUNDED) != 0;
    info->is_dead = (from->flags & RP_PLACED_DEAD) != 0;
    info->is_stowed = (from->flags & RP_PLACED_STOWED) != 0;
    bool is_turned = (from->flags & to->flags & RP_PLACED_TURNED) != 0;
    if (is_turned) {
        set_attitude(info, rp_attitude_unpack(from->attitude), rp_attitude_unpack(to->attitude),
                     fraction);
    }
    return is_turned;
}

bool rp_shown_may_see(const rp_play *play, rp_actor_id actor, rp_visibility visibility) {
    const rp_facts *own = play->prediction.facts;
    if (visibility == RP_SEEN_BY_ALL || actor == play->prediction.actor.id) {
        return true;
    }
    return visibility == RP_SEEN_BY_TEAM && own != NULL &&
           rp_are_allies(own->items[0].values[1], rp_shown_facts(play, actor)->items[0].values[1]);
}

static void add_health(const rp_play *play, const rp_facts *facts, uint16_t health,
                       rp_actor_info *info) {
    const rp_rules *rules = rp_play_rules(play);
    if (health == RP_NONE ||
        !rp_shown_may_see(play, info->id, rules->attributes[health].visibility)) {
        return;
    }
    rp_limit limit = rules->attributes[health].maximum;
    info->health = rp_facts_attribute(facts, rules, health).current;
    if (limit.attribute != RP_NONE) {
        limit.number = rp_facts_attribute(facts, rules, limit.attribute).current;
    } else if (limit.number >= FLT_MAX) {
        limit.number = rules->attributes[health].initial.current;
    }
    info->max_health = rp_max(limit.number, info->health);
}

static void stand_upright(const rp_play *play, rp_actor_info *info) {
    rp_playback playback;
    double time;
    bool is_animated = rp_shown_playback(play, info->id, &playback, &time);
    info->facing = is_animated ? rp_playback_facing(&playback, time, info->yaw) : info->yaw;
    set_rotation(info, rp_quat_about((rp_vec3){0, 1, 0}, info->facing));
}

bool rp_shown_actor(const rp_play *play, rp_actor_id actor, rp_actor_info *info) {
    const rp_facts *facts = rp_shown_facts(play, actor);
    if (facts == NULL) {
        return false;
    }
    const uint32_t *identity = facts->items[0].values;
    const rp_pawn *pawn = &play->wire.game->pawns[identity[0]];
    *info = (rp_actor_info){.id = actor,
                            .pawn = rp_id_of(play, RP_KIND_PAWN, identity[0]),
                            .team = rp_team_id(play, identity[1]),
                            .player = identity[2],
                            .radius = pawn->walker.radius,
                            .height = pawn->walker.height,
                            .aim_height = pawn->aim_height,
                            .movement = (rp_movement)rp_pawn_movement(pawn),
                            .weight = pawn->weight};
    add_health(play, facts, pawn->health, info);
    info->rig = pawn->rig != NULL ? rp_id_of(play, RP_KIND_RIG, pawn->rig->number) : 0;
    bool is_turned = actor == play->prediction.actor.id
                         ? place_own(play, info)
                         : place_other(play, rp_shown_other(play, actor), info);
    if (!is_turned) {
        stand_upright(play, info);
    }
    rp_vec3 offset = rp_quat_rotate(rp_shown_rotation(info), rp_pawn_aim_offset(pawn));
    info->aim_origin = rp_vector_of(rp_vec3_add(rp_vec3_of(info->position), offset));
    rp_control_adjust(play, info);
    return true;
}

void rp_post_actor(rp_play *play, rp_event_kind kind, rp_actor_id actor) {
    rp_event event = {.kind = kind};
    rp_shown_actor(play, actor, &event.actor);
    // The frontend takes this for its input, so it is not that of a turret that is on its way.
    if (kind == RP_EVENT_ACTOR_ENTERED && event.actor.is_own) {
        event.actor.yaw = radians_of(play->hands.steering.yaw);
        event.actor.is_new_life = actor != play->returning_body;
    }
    rp_mailbox_post(play->mailbox, &event);
}
