#include "sim/boxes/history.h"

#include "character/animator.h"
#include "character/attitude.h"
#include "character/hips.h"
#include "combat/targeting.h"
#include "sim/boxes/chart.h"
#include "sim/boxes/fittings.h"
#include "sim/service.h"

static void create(rp_world *world) {
    rp_arena *arena = &world->pool.arena;
    uint32_t ticks =
        rp_ticks_of(world->surroundings.game->max_rewind_seconds, world->stage.tick_rate);
    rp_history *history = RP_ARENA_NEW(arena, rp_history, 1);
    world->history = history;
    history->trail = rp_trail_create(arena, world->slot_count, ticks);
    history->pasts = RP_ARENA_NEW(arena, rp_past, world->slot_count);
    history->charts = RP_ARENA_NEW(arena, rp_chart, history->trail.row_count);
    history->leads = RP_ARENA_NEW(arena, rp_lead, world->slot_count);
    history->fittings = rp_fittings_create(arena, world->slot_count);
}

static int16_t part_of(float value) {
    return (int16_t)rp_round(rp_clamp(value, -1, 1) * INT16_MAX);
}

static void turn_footprint(rp_footprint *footprint, rp_quat rotation, uint32_t packed) {
    rp_vec3 up = rp_rotation_up(rotation);
    footprint->has_attitude = true;
    footprint->attitude = packed;
    footprint->up[0] = part_of(up.x);
    footprint->up[1] = part_of(up.y);
    footprint->up[2] = part_of(up.z);
}

static void fell_footprint(rp_footprint *footprint, const rp_pawn *pawn, const rp_hips *hips) {
    turn_footprint(footprint, hips->rotation, rp_attitude_pack(hips->rotation));
    footprint->is_fallen = true;
    footprint->position =
        rp_fallen_feet(pawn->rig, rp_vec3_add(footprint->position, hips->offset), hips->rotation);
}

static rp_footprint footprint_of(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    const rp_attitude *attitude = rp_attitude_of(game, state);
    rp_footprint footprint = {.position = body->motion.position,
                              .yaw = body->steering.yaw,
                              .pitch = body->steering.pitch};
    if (attitude != NULL) {
        turn_footprint(&footprint, attitude->rotation, attitude->packed);
    } else if (rp_fallen_hips(game, state) != NULL) {
        fell_footprint(&footprint, rp_pawn_of(game, state), rp_fallen_hips(game, state));
    }
    return footprint;
}

static void forget_takes(rp_world *world, rp_take **link) {
    while (*link != NULL) {
        rp_take *take = *link;
        *link = take->older;
        rp_pool_give_back(&world->pool, take);
    }
}

static void add_take(rp_world *world, rp_past *past, const rp_state *state) {
    uint32_t tick = world->stage.tick;
    rp_take *last = past->takes;
    while (last != NULL && tick - last->tick < world->history->trail.row_count) {
        last = last->older;
    }
    if (last != NULL) {
        forget_takes(world, &last->older);
    }
    rp_take *take = rp_pool_take(&world->pool, sizeof *take);
    *take =
        (rp_take){past->takes, tick, rp_header_of(state)->clock, rp_animator_of(state)->timeline};
    past->takes = take;
}

static void note_animation(rp_world *world, rp_past *past, const rp_state *state) {
    const rp_clock *clock = &rp_header_of(state)->clock;
    const rp_pawn *pawn = rp_pawn_of(world->surroundings.game, state);
    rp_playback playback = {pawn->rig, &rp_animator_of(state)->timeline, world->stage.tick_rate};
    double last_time = rp_clock_reading(clock, (double)world->stage.tick - 1);
    if (past->takes == NULL || memcmp(&past->takes->clock, clock, sizeof *clock) != 0 ||
        memcmp(&past->takes->timeline, playback.timeline, sizeof(rp_timeline)) != 0) {
        add_take(world, past, state);
        past->settles_at =
            rp_clock_reading(clock, world->stage.tick) + RP_MAX_BLEND_SECONDS * playback.tick_rate;
    } else if (last_time >= past->settles_at) {
        past->settles_at = INFINITY;
    } else {
        return;
    }
    past->reach = rp_hit_boxes_reach_from(pawn->hit_boxes, &playback, last_time);
}

// The capsule looks the same whatever its body plays.
static bool shows_animation(const rp_pawn *pawn) {
    return pawn->rig != NULL && !pawn->hit_boxes->is_capsule;
}

static void forget_body(rp_world *world, rp_actor *actor) {
    forget_takes(world, &world->history->pasts[rp_actor_slot(actor->id)].takes);
}

static void void_charted_bounds(rp_history *history, uint32_t slot) {
    history->pasts[slot].restart = ++history->restart_count;
    history->restarted_slots[history->restart_count % RP_RECENT_RESTARTS] = slot;
}

void rp_history_note_team(rp_world *world, const rp_actor *actor) {
    uint32_t slot = rp_actor_slot(actor->id);
    rp_past *past = &world->history->pasts[slot];
    if (past->team != rp_body_of(actor->state)->team) {
        past->team = rp_body_of(actor->state)->team;
        void_charted_bounds(world->history, slot);
    }
}

void rp_history_restart(rp_world *world, rp_actor *actor) {
    const rp_game *game = world->surroundings.game;
    rp_history *history = world->history;
    uint32_t slot = rp_actor_slot(actor->id);
    const rp_pawn *pawn = rp_pawn_of(game, actor->state);
    rp_past *past = &history->pasts[slot];
    rp_footprint footprint = footprint_of(game, actor->state);
    footprint.reach = past->reach = pawn->hit_boxes->reach;
    rp_trail_begin(&history->trail, slot, &footprint);
    forget_body(world, actor);
    if (shows_animation(pawn)) {
        note_animation(world, past, actor->state);
    }
    past->centre_height = pawn->hit_boxes->centre_height;
    past->girth = pawn->hit_boxes->is_capsule && !footprint.has_attitude ? pawn->walker.radius : 0;
    past->team = rp_body_of(actor->state)->team;
    void_charted_bounds(history, slot);
    rp_fittings_forget(history->fittings, slot);
}

static void prefetch_take_ahead(const rp_world *world, uint32_t slot) {
    const uint32_t ahead = slot + 4;
    if (ahead < world->stage.actor_count && world->history->pasts[ahead].takes != NULL) {
        rp_prefetch(world->history->pasts[ahead].takes, sizeof(rp_take));
    }
}

static void record(rp_world *world) {
    const rp_game *game = world->surroundings.game;
    rp_history *history = world->history;
    rp_footprint *row = rp_trail_record(&history->trail, world->stage.tick);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_stage_prefetch_ahead(&world->stage, slot, RP_BODY_PREFETCH_BYTES);
        prefetch_take_ahead(world, slot);
        const rp_state *state = world->stage.actors[slot].state;
        if (state == NULL) {
            continue;
        }
        if (history->pasts[slot].takes != NULL) {
            note_animation(world, &history->pasts[slot], state);
        }
        rp_history_note_team(world, &world->stage.actors[slot]);
        row[slot] = footprint_of(game, state);
        row[slot].reach = history->pasts[slot].reach;
        if (row[slot].is_fallen) {
            row[slot].reach = rp_pawn_of(game, state)->hit_boxes->reach;
        }
    }
    history->charts[history->trail.newest_row].is_drawn = false;
    rp_fittings_clear(history->fittings);
}

static rp_figure figure_between(const rp_footprint *from, const rp_footprint *to, float fraction) {
    rp_figure figure = {.position = rp_vec3_blend(from->position, to->position, fraction),
                        .aim_yaw =
                            rp_angle_radians(to->yaw) -
                            rp_angle_radians((int16_t)(to->yaw - from->yaw)) * (1 - fraction),
                        .aim_pitch = rp_angle_radians(to->pitch) -
                                     rp_angle_radians(to->pitch - from->pitch) * (1 - fraction),
                        .has_attitude = to->has_attitude,
                        .is_fallen = to->is_fallen};
    if (figure.has_attitude) {
        figure.attitude =
            rp_rotation_blend(rp_attitude_unpack((from->has_attitude ? from : to)->attitude),
                              rp_attitude_unpack(to->attitude), fraction);
    }
    return figure;
}

// The oldest stands for all before it.
static const rp_take *take_at(const rp_take *take, double tick) {
    while (take->older != NULL && take->tick > tick) {
        take = take->older;
    }
    return take;
}

// Only the mark's place is rewound, and not who it is.
static rp_vec3 way_to_mark(const rp_world *world, const rp_moment *moment, const rp_actor *actor,
                           rp_vec3 feet) {
    const rp_sights *sights = rp_sights_of(world->surroundings.game, actor->state);
    if (sights == NULL || rp_stage_find(&world->stage, sights->mark) == NULL) {
        return (rp_vec3){0};
    }
    uint32_t slot = rp_actor_slot(sights->mark);
    rp_vec3 way = rp_vec3_subtract(rp_moment_position(moment, slot), feet);
    way.y += world->history->pasts[slot].centre_height;
    return way;
}

rp_figure rp_history_figure(const rp_world *world, const rp_moment *moment, const rp_actor *actor) {
    const rp_history *history = world->history;
    uint32_t slot = rp_actor_slot(actor->id);
    rp_figure figure =
        figure_between(&moment->earlier[slot], &moment->later[slot], moment->fraction);
    if (history->pasts[slot].takes == NULL) {
        return figure;
    }
    figure.way_to_mark = way_to_mark(world, moment, actor, figure.position);
    uint32_t ticks_ago = moment->lag / RP_LAG_STEPS_IN_TICK;
    double tick = (double)history->trail.newest_tick - ticks_ago;
    const rp_take *later = take_at(history->pasts[slot].takes, tick);
    double from = rp_clock_reading(&take_at(later, tick - 1)->clock, tick - 1);
    double time = from + (rp_clock_reading(&later->clock, tick) - from) * moment->fraction;
    figure.playback = (rp_playback){rp_pawn_of(world->surroundings.game, actor->state)->rig,
                                    &later->timeline, world->stage.tick_rate};

    // A new body has stood in its first pose all along.
    double first = rp_clock_reading(&later->clock, later->tick);
    figure.time = later->tick > tick - 1 && later->older == NULL && time < first ? first : time;
    return figure;
}

rp_figure rp_passing_figure(const rp_world *world, const rp_actor *actor, float fraction) {
    const rp_game *game = world->surroundings.game;
    const rp_trail *trail = &world->history->trail;
    uint32_t slot = rp_actor_slot(actor->id);
    rp_moment newest = rp_trail_moment(trail, trail->newest_tick, 0);
    rp_footprint from = newest.earlier[slot];

    // Within the step the aim has turned already, but the body is yet to move.
    if (trail->newest_tick != world->stage.tick) {
        from.yaw = newest.later[slot].yaw;
        from.pitch = newest.later[slot].pitch;
    }
    rp_footprint to = footprint_of(game, actor->state);
    rp_figure figure = figure_between(&from, &to, fraction);
    const rp_rig *rig = rp_pawn_of(game, actor->state)->rig;
    if (rig != NULL) {
        figure.way_to_mark = way_to_mark(world, &newest, actor, figure.position);
        figure.playback =
            (rp_playback){rig, &rp_animator_of(actor->state)->timeline, world->stage.tick_rate};
        figure.time = rp_clock_reading(&rp_header_of(actor->state)->clock,
                                       (double)world->stage.tick - 1 + fraction);
    }
    return figure;
}

const rp_service rp_history_service = {.create = create,
                                       .body_added = rp_history_restart,
                                       .body_removed = forget_body,
                                       .after_step = record,
                                       .phase = RP_WORK_HIT_BOXES};
