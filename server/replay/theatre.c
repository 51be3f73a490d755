#include "replay/audience.h"

#include <stdlib.h>

// A client learns a scene from a second of snapshots, so a jump to a standstill lands that early.
static const double run_up_seconds = 1;
static const double longest_wait_seconds = 5; // for clients to begin afresh
static const double telling_seconds = 0.2;
static const double longest_step_seconds = 0.25;
// Each jump reads up to twelve seconds of the track, so those that come sooner are merged.
static const double jump_gap_seconds = 0.05;

struct rp_theatre {
    rp_projector projector;
    rp_audience audience;
    uint32_t tick_rate;
    bool has_failed;

    double clock; // in ticks
    uint32_t speed;
    bool is_paused;
    double paused_at;
    bool wants_jump;
    uint32_t jump_tick;
    double seconds_since_jump;

    rp_playback_state told;
    double seconds_since_told;
};

static uint32_t last_tick(const rp_theatre *theatre) {
    return theatre->projector.file->last_tick;
}

static bool cut_to(rp_theatre *theatre, uint32_t tick) {
    rp_projector *projector = &theatre->projector;
    theatre->has_failed = !rp_projector_jump(projector, tick);
    if (theatre->has_failed) {
        return false;
    }
    projector->scene->tell = rp_audience_tell;
    projector->scene->context = &theatre->audience;
    theatre->tick_rate = projector->legend.terms.tick_rate;
    theatre->clock = projector->scene->world.stage.tick;
    theatre->seconds_since_jump = 0;
    theatre->told.pace = 0;
    rp_audience_restart(&theatre->audience);
    return true;
}

static void jump(rp_theatre *theatre, uint32_t tick) {
    double run_up = run_up_seconds * theatre->tick_rate;
    double halt = theatre->is_paused ? tick : last_tick(theatre);
    theatre->wants_jump = false;
    if (cut_to(theatre, (uint32_t)fmax(fmin(tick, halt - run_up), 0))) {
        theatre->paused_at = fmax(tick, theatre->clock + run_up / 4);
    }
}

rp_theatre *rp_theatre_create(const rp_theatre_options *options) {
    rp_theatre *theatre = rp_allocate(1, sizeof *theatre);
    theatre->projector.file = options->file;
    theatre->audience = (rp_audience){*options, &theatre->projector,
                                      rp_allocate(options->max_connections, sizeof(rp_onlooker))};
    theatre->speed = RP_NORMAL_SPEED;
    if (!cut_to(theatre, options->file->first_tick)) {
        rp_theatre_destroy(theatre);
        return NULL;
    }
    return theatre;
}

void rp_theatre_destroy(rp_theatre *theatre) {
    if (theatre != NULL) {
        rp_projector_release(&theatre->projector);
        free(theatre->audience.onlookers);
        free(theatre);
    }
}

static double halting_tick(const rp_theatre *theatre) {
    return fmin(theatre->is_paused ? theatre->paused_at : INFINITY, last_tick(theatre));
}

static uint32_t pace_of(const rp_theatre *theatre) {
    bool is_waiting = rp_audience_count(&theatre->audience, RP_SEAT_PLAYING) == 0 ||
                      (rp_audience_count(&theatre->audience, RP_SEAT_WELCOMED) > 0 &&
                       theatre->seconds_since_jump < longest_wait_seconds);
    if (is_waiting || theatre->clock >= halting_tick(theatre)) {
        return 0;
    }
    return theatre->is_paused ? RP_NORMAL_SPEED : theatre->speed;
}

// During a run-up, the tick that it is making for.
static uint32_t position_of(const rp_theatre *theatre) {
    if (theatre->wants_jump) {
        return theatre->jump_tick;
    }
    return (uint32_t)(theatre->is_paused ? halting_tick(theatre) : theatre->clock);
}

rp_playback_state rp_theatre_state(const rp_theatre *theatre) {
    return (rp_playback_state){.tick = position_of(theatre),
                               .first_tick = theatre->projector.file->first_tick,
                               .last_tick = last_tick(theatre),
                               .speed = theatre->speed,
                               .is_paused = theatre->is_paused,
                               .pace = pace_of(theatre)};
}

uint32_t rp_theatre_tick_rate(const rp_theatre *theatre) {
    return theatre->tick_rate;
}

static void tell_state(rp_theatre *theatre) {
    theatre->told = rp_theatre_state(theatre);
    theatre->seconds_since_told = 0;
    rp_audience_tell(&theatre->audience,
                     &(rp_letter){.kind = RP_LETTER_PLAYBACK, .playback = theatre->told});
}

static void tell_changes(rp_theatre *theatre) {
    rp_playback_state state = rp_theatre_state(theatre);
    if (state.pace != theatre->told.pace || state.speed != theatre->told.speed ||
        state.is_paused != theatre->told.is_paused ||
        theatre->seconds_since_told >= telling_seconds) {
        tell_state(theatre);
    }
}

bool rp_theatre_obey(rp_theatre *theatre, rp_playback_wish wish) {
    const rp_replay_file *file = theatre->projector.file;
    if (wish.action == RP_WISH_PAUSE) {
        theatre->paused_at = theatre->is_paused ? theatre->paused_at : theatre->clock;
        theatre->is_paused = wish.value != 0;
    } else if (wish.action == RP_WISH_SEEK) {
        theatre->wants_jump = true;
        theatre->jump_tick = rp_min_u32(rp_max_u32(wish.value, file->first_tick), file->last_tick);
    } else if (wish.action == RP_WISH_SPEED && wish.value >= RP_SLOWEST_SPEED &&
               wish.value <= RP_FASTEST_SPEED) {
        theatre->speed = wish.value;
    } else {
        return false;
    }
    return true;
}

// At a standstill, a newcomer would see nothing without a run-up.
static void admit(rp_theatre *theatre, uint32_t connection) {
    if (theatre->clock + run_up_seconds * theatre->tick_rate > halting_tick(theatre)) {
        rp_theatre_obey(theatre, (rp_playback_wish){RP_WISH_SEEK, position_of(theatre)});
        jump(theatre, theatre->jump_tick);
    }
    if (!theatre->has_failed) {
        rp_audience_welcome(&theatre->audience, connection);
    }
}

void rp_theatre_receive(rp_theatre *theatre, const rp_arrival *arrival) {
    rp_playback_wish wish;
    rp_heard heard = theatre->has_failed ? RP_HEARD_NOTHING
                                         : rp_audience_receive(&theatre->audience, arrival, &wish);
    if (heard == RP_HEARD_HELLO) {
        admit(theatre, arrival->connection);
    } else if (heard == RP_HEARD_READY) {
        tell_state(theatre);
    } else if (heard == RP_HEARD_WISH && !rp_theatre_obey(theatre, wish)) {
        rp_audience_close(&theatre->audience, arrival->connection, RP_CLOSE_BAD_PACKET);
    }
}

static void show_frames(rp_theatre *theatre) {
    rp_projector *projector = &theatre->projector;
    rp_scene *scene = projector->scene;
    while ((double)scene->world.stage.tick + scene->wire.interval <= theatre->clock) {
        rp_projector_step step = rp_projector_advance(projector);
        if (step == RP_STEP_NEW_STAGE) {
            cut_to(theatre, projector->next_stage_tick);
        }
        if (step != RP_STEP_FRAME) {
            return;
        }
        if (rp_scene_show(scene)) {
            rp_audience_send_snapshots(&theatre->audience);
        }
    }
}

bool rp_theatre_advance(rp_theatre *theatre, double seconds) {
    theatre->seconds_since_jump += seconds;
    theatre->seconds_since_told += seconds;
    if (theatre->wants_jump && theatre->seconds_since_jump >= jump_gap_seconds &&
        !theatre->has_failed) {
        jump(theatre, theatre->jump_tick);
    }
    if (theatre->has_failed) {
        return false;
    }
    rp_audience_usher(&theatre->audience, seconds);
    // The time that has passed did so at the pace that clients had been told.
    if (theatre->told.pace != 0 && theatre->clock < halting_tick(theatre)) {
        double ticks = fmin(seconds, longest_step_seconds) * theatre->tick_rate *
                       theatre->told.pace / RP_NORMAL_SPEED;
        theatre->clock = fmin(theatre->clock + ticks, halting_tick(theatre));
        show_frames(theatre);
    }
    tell_changes(theatre);
    return !theatre->has_failed;
}
