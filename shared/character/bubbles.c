#include "character/bubbles.h"

void rp_bubbles_obey(rp_bubbles *bubbles, const rp_slow_motion_rule *rule, uint32_t tick_rate) {
    bubbles->rule = rule;
    bubbles->delay = rp_ticks_of(rule->delay_seconds, tick_rate);
}

void rp_bubbles_copy(rp_bubbles *copy, const rp_bubbles *bubbles) {
    memcpy(copy, bubbles, offsetof(rp_bubbles, items) + bubbles->count * sizeof(rp_bubble));
}

static void drop(rp_bubbles *bubbles, rp_bubble *bubble) {
    bubbles->forgotten = rp_max_u32(bubbles->forgotten, bubble->changed);
    *bubble = bubbles->items[--bubbles->count];
}

static bool make_room(rp_bubbles *bubbles, uint32_t tick) {
    rp_bubble *oldest = bubbles->items;
    for (uint32_t index = 1; index < bubbles->count; index++) {
        oldest = bubbles->items[index].ends < oldest->ends ? &bubbles->items[index] : oldest;
    }
    if (oldest->ends + bubbles->delay > tick) {
        return false;
    }
    drop(bubbles, oldest);
    return true;
}

rp_bubble *rp_bubbles_find(const rp_bubbles *bubbles, const rp_bubble *like) {
    for (uint32_t index = 0; index < bubbles->count; index++) {
        const rp_bubble *bubble = &bubbles->items[index];
        if (bubble->owner == like->owner && bubble->begins == like->begins) {
            return (rp_bubble *)bubble;
        }
    }
    return NULL;
}

bool rp_bubbles_put(rp_bubbles *bubbles, const rp_bubble *bubble, uint32_t tick) {
    rp_bubble *place = rp_bubbles_find(bubbles, bubble);
    if (place == NULL) {
        if (bubbles->count == RP_MAX_BUBBLES && !make_room(bubbles, tick)) {
            return false;
        }
        place = &bubbles->items[bubbles->count++];
    }
    *place = *bubble;
    place->changed = tick + 1;
    bubbles->changed = tick + 1;
    return true;
}

void rp_bubbles_end(rp_bubbles *bubbles, rp_actor_id owner, uint32_t tick) {
    for (uint32_t index = 0; index < bubbles->count; index++) {
        rp_bubble *bubble = &bubbles->items[index];
        if (bubble->owner == owner && bubble->ends > tick + 1) {
            bubble->ends = tick + 1;
            bubble->changed = tick + 1;
            bubbles->changed = tick + 1;
        }
    }
}

void rp_bubbles_forget(rp_bubbles *bubbles, uint32_t tick, uint32_t tick_rate) {
    uint32_t memory = bubbles->delay + RP_BUBBLE_MEMORY_SECONDS * tick_rate;
    for (uint32_t index = bubbles->count; index-- > 0;) {
        if (bubbles->items[index].ends + memory < tick) {
            drop(bubbles, &bubbles->items[index]);
        }
    }
}

bool rp_bubble_contains(const rp_bubble *bubble, rp_vec3 place) {
    rp_vec3 offset = rp_vec3_subtract(place, rp_spot_position(bubble->centre));
    float metres = rp_bubble_metres(bubble);
    return bubble->radius == 0 || rp_vec3_dot(offset, offset) < metres * metres;
}

uint32_t rp_bubbles_scale(const rp_bubbles *bubbles, rp_actor_id actor, rp_vec3 place,
                          uint32_t tick) {
    uint32_t scale = RP_NORMAL_SCALE;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        const rp_bubble *bubble = &bubbles->items[index];
        if (rp_bubble_is_on(bubbles, bubble, actor, tick) && rp_bubble_contains(bubble, place)) {
            scale = rp_min_u32(scale, bubble->owner == actor ? bubble->own_scale : bubble->scale);
        }
    }
    return scale;
}

void rp_bubbles_slow_actors(const rp_bubbles *bubbles, rp_stage *stage) {
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        rp_actor *actor = &stage->actors[index];
        if (actor->state != NULL) {
            rp_vec3 feet = rp_body_of(actor->state)->motion.position;
            rp_actor_slow(stage, actor, rp_bubbles_scale(bubbles, actor->id, feet, stage->tick));
        }
    }
}

// A part of a line, in shares of its length, and the scale of time along it.
typedef struct {
    float from;
    float to;
    float scale;
} chord;

// False if the line misses the bubble.
static bool find_chord(const rp_bubble *bubble, rp_vec3 from, rp_vec3 travel, chord *found) {
    const float least_squared_metres = 1e-10F;
    float squared_length = rp_vec3_dot(travel, travel);
    *found = (chord){0, 1, (float)bubble->scale / RP_NORMAL_SCALE};
    if (bubble->radius == 0 || squared_length < least_squared_metres) {
        return rp_bubble_contains(bubble, from);
    }
    rp_vec3 offset = rp_vec3_subtract(from, rp_spot_position(bubble->centre));
    float nearest = -rp_vec3_dot(offset, travel) / squared_length;
    rp_vec3 miss = rp_vec3_along(offset, travel, nearest);
    float metres = rp_bubble_metres(bubble);
    float squared_half = (metres * metres - rp_vec3_dot(miss, miss)) / squared_length;
    if (squared_half <= 0) {
        return false;
    }
    found->from = nearest - sqrtf(squared_half);
    found->to = nearest + sqrtf(squared_half);
    return found->from < 1 && found->to > 0;
}

// From a point of the line to the next at which it enters or leaves any bubble.
static chord even_part(const chord *chords, uint32_t count, float from) {
    chord part = {from, 1, 1};
    for (uint32_t index = 0; index < count; index++) {
        if (chords[index].from > from) {
            part.to = rp_min(part.to, chords[index].from);
        } else if (chords[index].to > from) {
            part.to = rp_min(part.to, chords[index].to);
            part.scale = rp_min(part.scale, chords[index].scale);
        }
    }
    return part;
}

float rp_bubbles_share_of_tick(const rp_bubbles *bubbles, rp_actor_id striker, rp_vec3 from,
                               rp_vec3 travel, uint32_t tick) {
    chord chords[RP_MAX_BUBBLES];
    uint32_t count = 0;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        const rp_bubble *bubble = &bubbles->items[index];
        count += rp_bubble_is_on(bubbles, bubble, striker, tick) &&
                 find_chord(bubble, from, travel, &chords[count]);
    }
    float share = 0;
    for (float time_left = 1; share < 1;) {
        chord part = even_part(chords, count, share);
        float time = (part.to - part.from) / part.scale;
        if (time >= time_left) {
            return share + time_left * part.scale;
        }
        time_left -= time;
        share = part.to;
    }
    return 1;
}
