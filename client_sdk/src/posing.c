// Chooses whom to pose in a frame, by distance and within the budget, and takes the hints.
#include "base/system.h"
#include "src/float_mode.h"
#include "src/secondary.h"

#include <stdlib.h>

static const float default_full_rate_metres = 25;

// Just beyond the full rate's distance. It grows in proportion, up to the longest.
static const double shortest_period_seconds = 1.0 / 30;
static const double longest_period_seconds = 1.0 / 8;

// However slight an actor is, it waits no longer than one this far away.
static const float furthest_metres = 1000;

// The cost of posing an actor is a running mean over about this many.
enum { REMEMBERED_ACTORS = 8 };

typedef struct {
    rp_play *play;
    rp_stagecraft *stagecraft;
    rp_posing_options options;
    rp_posing_stats stats;
    double started;
} posing;

static double monotonic_seconds(void *context) {
    (void)context;
    return rp_system_seconds();
}

static double seconds_spent(const posing *frame) {
    return frame->options.clock(frame->options.context) - frame->started;
}

// Waiting counts by its square, so that the far soon outweigh the near that have just been posed.
static float urgency_of(const rp_due_actor *due) {
    float waited = (float)due->posed->frames_put_off + 1;
    if (due->info.is_own) {
        return INFINITY;
    }
    float urgency = waited * waited / rp_clamp(due->metres, 1, furthest_metres);
    return due->posed->pose == NULL ? urgency * furthest_metres : urgency;
}

static void meet(posing *frame, rp_actor_id actor) {
    rp_due_actor due = {0};
    rp_playback playback;
    double time;
    if (!rp_shown_playback(frame->play, actor, &playback, &time)) {
        return;
    }
    rp_shown_actor(frame->play, actor, &due.info);
    rp_posed_actor *posed = rp_posed_actor_of(frame->play, &due.info);
    float distance =
        rp_vec3_distance(rp_vec3_of(due.info.position), rp_vec3_of(frame->options.camera));
    due.posed = posed;
    due.metres = posed->significance > 0 ? distance / posed->significance : FLT_MAX;
    due.metres = due.info.is_own ? 0 : due.metres;
    posed->frame = frame->stagecraft->frame;
    rp_troupe_equip(frame->stagecraft, posed->troupe, frame->options.threads);

    // One that was posed ahead to save the budget is not hurried, however near it is.
    if (posed->is_ahead && frame->play->now < posed->goal_at) {
        *RP_LIST_PUSH(frame->stagecraft->under_way) = due;
        return;
    }
    due.urgency = urgency_of(&due);
    *RP_LIST_PUSH(frame->stagecraft->due) = due;
}

static int compare_urgency(const void *first_item, const void *second_item) {
    const rp_due_actor *first = first_item;
    const rp_due_actor *second = second_item;
    if (first->urgency != second->urgency) {
        return first->urgency > second->urgency ? -1 : 1;
    }
    return (first->info.id > second->info.id) - (first->info.id < second->info.id);
}

// One that has had to wait will likely wait as long again, so it is given that much to move
// through.
static double ahead_seconds_of(const posing *frame, const rp_due_actor *due) {
    double frame_seconds = frame->play->now - frame->stagecraft->frame_at;
    double ranges = due->metres / frame->options.full_rate_metres;
    double by_distance = ranges > 1 ? ranges * shortest_period_seconds : 0;
    double by_budget = due->posed->frames_put_off * frame_seconds;
    double period = fmin(fmax(by_distance, by_budget), longest_period_seconds);
    return period > frame_seconds ? period : 0;
}

// Alone, it looks at the clock after each actor. Threads are given at once all that should fit.
// The player's own body and the most urgent other are posed whatever they cost.
static uint32_t count_affordable(const posing *frame, double spent) {
    const rp_stagecraft *stagecraft = frame->stagecraft;
    uint32_t left = stagecraft->due.count - frame->stats.posed;
    if (frame->options.budget_seconds == 0 || left == 0) {
        return left;
    }
    double cost = stagecraft->posing_seconds;
    double room = frame->options.budget_seconds - spent;
    double fitting = cost > 0 ? room / cost : room >= 0 ? REMEMBERED_ACTORS : 0;
    uint32_t certain = stagecraft->due.items[0].info.is_own ? 2 : 1;
    double least = frame->stats.posed < certain ? 1 : 0;
    return (uint32_t)fmin(fmax(fitting, least), frame->options.threads > 1 ? left : 1);
}

static void pose_next(posing *frame, uint32_t count) {
    rp_due_actor *first = &frame->stagecraft->due.items[frame->stats.posed];
    for (rp_due_actor *due = first; due < first + count; due++) {
        due->ahead_seconds = ahead_seconds_of(frame, due);
        due->posed->frames_put_off = 0;
    }
    rp_pose_together(frame->play, &frame->options, first, count);
    frame->stats.posed += count;
}

static void note_cost(posing *frame, double seconds, uint32_t count) {
    double cost = fmin(fmax(seconds, 0), frame->options.budget_seconds) / count;
    double *mean = &frame->stagecraft->posing_seconds;
    *mean += (cost - *mean) * fmin((double)count / REMEMBERED_ACTORS, 1);
}

static void pose_those_due(posing *frame) {
    rp_stagecraft *stagecraft = frame->stagecraft;
    bool has_budget = frame->options.budget_seconds > 0;
    if (has_budget && stagecraft->due.count > 1) {
        qsort(stagecraft->due.items, stagecraft->due.count, sizeof(rp_due_actor), compare_urgency);
    }
    double spent = has_budget ? seconds_spent(frame) : 0;
    for (uint32_t count; (count = count_affordable(frame, spent)) > 0;) {
        pose_next(frame, count);
        if (has_budget) {
            double before = spent;
            spent = seconds_spent(frame);
            note_cost(frame, spent - before, count);
        }
    }
    for (uint32_t index = frame->stats.posed; index < stagecraft->due.count; index++) {
        const rp_due_actor *due = &stagecraft->due.items[index];
        rp_collapse_end_frame(frame->play, due->posed, &due->info, false);
        if (due->posed->collapse != NULL) {
            rp_outfit_hold(frame->play, due->posed);
        }
        due->posed->frames_put_off++;
        frame->stats.put_off++;
    }
}

static void pose_everyone(posing *frame) {
    const rp_play *play = frame->play;
    rp_stagecraft *stagecraft = frame->stagecraft;
    stagecraft->frame++;
    stagecraft->due.count = 0;
    stagecraft->under_way.count = 0;
    rp_actor_id own = play->prediction.actor.id;
    meet(frame, own);
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        if (other != NULL && other->shown.id != own) {
            meet(frame, other->shown.id);
        }
    }
    rp_stagecraft_sweep(stagecraft);
    frame->stats.interpolated = stagecraft->under_way.count;
    rp_interpolate_together(play, &frame->options, stagecraft->under_way.items,
                            stagecraft->under_way.count);
    pose_those_due(frame);
    stagecraft->frame_at = play->now;
}

// False for NaN too.
static bool is_in_reach(rp_vector point) {
    const float limit = 1e6F;
    return fabsf(point.x) <= limit && fabsf(point.y) <= limit && fabsf(point.z) <= limit;
}

static rp_result check_options(const rp_inner_client *client, const rp_posing_options *options) {
    rp_result result = rp_client_check_pointer(client, options);
    if (result != RP_OK) {
        return result;
    }
    if (options->size < sizeof *options) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "the options' size is not set");
    }
    if (!is_in_reach(options->camera)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the camera must be within 1,000 km of the origin");
    }
    if (!(options->full_rate_metres >= 0 && options->budget_seconds >= 0)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "full_rate_metres and budget_seconds must be 0 or more");
    }
    if (options->parallel_for != NULL &&
        (options->threads == 0 || options->threads > RP_MAX_POSING_THREADS)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "with a parallel_for, threads must be from 1 to %d",
                              RP_MAX_POSING_THREADS);
    }
    return RP_OK;
}

rp_result rp_inner_client_pose(rp_inner_client *client, const rp_posing_options *options,
                               rp_posing_stats *stats) {
    if (stats != NULL) {
        *stats = (rp_posing_stats){0};
    }
    rp_result result = check_options(client, options);
    if (result != RP_OK) {
        return result;
    }
    posing frame = {
        .play = client->play, .stagecraft = rp_stagecraft_of(client->play), .options = *options};
    frame.options.clock = options->clock != NULL ? options->clock : monotonic_seconds;
    frame.options.full_rate_metres =
        options->full_rate_metres > 0 ? options->full_rate_metres : default_full_rate_metres;
    frame.options.threads = options->parallel_for != NULL ? options->threads : 1;
    frame.started = frame.options.clock(options->context);

    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    pose_everyone(&frame);
    rp_float_mode_end(&mode);
    if (stats != NULL) {
        *stats = frame.stats;
        stats->seconds = (float)seconds_spent(&frame);
    }
    return RP_OK;
}

rp_result rp_find_hinted(rp_inner_client *client, rp_actor_id actor, rp_posed_actor **posed) {
    *posed = NULL;
    rp_result result = rp_client_check_pointer(client, client);
    if (result != RP_OK) {
        return result;
    }
    rp_actor_info info;
    if (!rp_shown_actor(client->play, actor, &info)) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    *posed = info.rig != 0 ? rp_posed_actor_of(client->play, &info) : NULL;
    return RP_OK;
}

rp_result rp_inner_client_look_at(rp_inner_client *client, rp_actor_id actor,
                                  const rp_vector *point) {
    if (point != NULL && !is_in_reach(*point)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the point must be within 1,000 km of the origin");
    }
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed != NULL) {
        posed->has_gaze = point != NULL;
        posed->gaze = point != NULL ? rp_vec3_of(*point) : (rp_vec3){0};
    }
    return result;
}

rp_result rp_inner_client_set_significance(rp_inner_client *client, rp_actor_id actor,
                                           float factor) {
    if (!(factor >= 0 && factor <= FLT_MAX)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the factor must be finite, and 0 or more");
    }
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed != NULL) {
        posed->significance = factor;
    }
    return result;
}

rp_result rp_inner_client_push(rp_inner_client *client, rp_actor_id actor, rp_vector place,
                               rp_vector impulse) {
    if (!is_in_reach(place) || !(rp_vec3_length(rp_vec3_of(impulse)) <= RP_MAX_SPEED)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the place must be within 1,000 km of the origin, and the impulse at "
                              "most %d metres a second",
                              RP_MAX_SPEED);
    }
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed == NULL || rp_collapse_push(posed, rp_vec3_of(place), rp_vec3_of(impulse))) {
        return result;
    }
    rp_control_memory *memory = rp_posed_actor_memory(posed);
    if (memory != NULL) {
        rp_control_push(memory, rp_vec3_of(place), rp_vec3_of(impulse));
    }
    return result;
}
