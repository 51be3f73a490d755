// The public functions that read slow motion.
#include "base/hash.h"
#include "src/client.h"

// Whole ticks of it are the last that has begun.
static double present_tick(const rp_play *play) {
    const rp_prediction *prediction = &play->prediction;
    return prediction->actor.id != 0 ? prediction->stage.tick + (double)prediction->fraction
                                     : play->others.tick;
}

static float scale_as_float(uint32_t scale) {
    return (float)scale / RP_NORMAL_SCALE;
}

static rp_bubble_info info_of(const rp_play *play, const rp_bubble *bubble) {
    uint32_t delay = bubble->owner == play->prediction.actor.id ? 0 : play->bubbles.delay;
    double tick = present_tick(play) - delay;
    return (rp_bubble_info){.id = rp_hash_pair(bubble->owner, bubble->begins) | 1,
                            .owner = bubble->owner,
                            .centre = rp_vector_of(rp_spot_position(bubble->centre)),
                            .radius = rp_bubble_metres(bubble),
                            .scale = scale_as_float(bubble->scale),
                            .own_scale = scale_as_float(bubble->own_scale),
                            .seconds = (float)((tick - bubble->begins) / play->wire.tick_rate),
                            .seconds_left = (float)((bubble->ends - tick) / play->wire.tick_rate)};
}

size_t rp_inner_client_bubbles(const rp_inner_client *client, rp_bubble_info *bubbles,
                               size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, bubbles, capacity);
    size_t count = 0;
    for (uint32_t index = 0; play != NULL && index < play->bubbles.count; index++) {
        const rp_bubble *bubble = &play->bubbles.items[index];
        rp_bubble_info info = info_of(play, bubble);
        bool is_listed = info.seconds_left > 0 && bubble->ends > bubble->begins;
        if (is_listed && count < capacity) {
            bubbles[count] = info;
        }
        count += is_listed;
    }
    return count;
}

float rp_inner_client_time_scale_at(const rp_inner_client *client, rp_vector place) {
    const rp_play *play = rp_client_play(client);
    if (play == NULL) {
        return 0;
    }
    const rp_bubbles *bubbles = &play->bubbles;
    uint32_t tick = (uint32_t)fmax(present_tick(play), 0);
    uint32_t scale = RP_NORMAL_SCALE;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        const rp_bubble *bubble = &bubbles->items[index];
        if (rp_bubble_is_on(bubbles, bubble, play->prediction.actor.id, tick) &&
            rp_bubble_contains(bubble, rp_vec3_of(place))) {
            scale = rp_min_u32(scale, bubble->scale);
        }
    }
    return scale_as_float(scale);
}

float rp_inner_client_time_scale_of(const rp_inner_client *client, rp_actor_id actor) {
    const rp_play *play = rp_client_play(client);
    rp_actor_info info;
    if (play == NULL || !rp_shown_actor(play, actor, &info)) {
        return 0;
    }
    if (actor == play->prediction.actor.id) {
        return rp_state_time_scale(play->prediction.actor.state);
    }
    const rp_other *other = rp_shown_other(play, actor);
    if (other != NULL && other->animation.rig != NULL) {
        return scale_as_float(other->animation.clock.scale);
    }
    uint32_t tick = (uint32_t)fmax(play->others.tick, 0);
    return scale_as_float(rp_bubbles_scale(&play->bubbles, actor, rp_vec3_of(info.position), tick));
}
