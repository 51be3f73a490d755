#include "anim/poser.h"

#include "anim/inertia.h"

// What each layer plays. A segment that is all zero is nothing.
typedef struct {
    rp_segment layers[RP_MAX_LAYERS];
} lineup;

// All that a transition's offset depends on. Segments that start in one tick take turns, from the
// lowest layer up.
typedef struct {
    lineup before;
    rp_segment segment;
} transition;

typedef struct {
    transition items[RP_TIMELINE_SEGMENTS]; // newest first
    uint32_t count;
} transitions;

typedef struct {
    transition transition;
    rp_inertia inertia;
} cached_transition;

struct rp_transition_cache {
    rp_arena *arena;
    cached_transition items[RP_TIMELINE_SEGMENTS];
    uint32_t count;
};

struct rp_poser {
    rp_pose *clip;
    rp_pose *layer;
    rp_handover handover;
    cached_transition last; // for those who have no cache, and often pose one body again
    rp_pose *pose;
    rp_matrix *matrices;
};

rp_poser *rp_poser_create(rp_arena *arena, const rp_rig *rig) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    rp_poser *poser = RP_ARENA_NEW(arena, rp_poser, 1);
    poser->clip = rp_pose_create(arena, skeleton);
    poser->layer = rp_pose_create(arena, skeleton);
    poser->handover = rp_handover_create(arena, skeleton);
    poser->last.inertia = rp_inertia_create(arena, skeleton);
    poser->pose = rp_pose_create(arena, skeleton);
    poser->matrices = RP_ARENA_NEW(arena, rp_matrix, skeleton->bone_count);
    return poser;
}

rp_transition_cache *rp_transition_cache_create(rp_arena *arena) {
    rp_transition_cache *cache = RP_ARENA_NEW(arena, rp_transition_cache, 1);
    cache->arena = arena;
    return cache;
}

static rp_segment segment_at(const rp_playback *playback, uint32_t layer, double time) {
    const rp_segment *segment = rp_timeline_at(playback->timeline, layer, time);
    return segment != NULL ? *segment : (rp_segment){0};
}

static lineup lineup_at(const rp_playback *playback, double time) {
    lineup playing = {0};
    for (uint32_t layer = 0; layer < playback->rig->layer_count; layer++) {
        playing.layers[layer] = segment_at(playback, layer, time);
    }
    return playing;
}

static transition transition_into(const rp_playback *playback, const rp_segment *segment) {
    transition change = {.segment = *segment};
    for (uint32_t layer = 0; layer < playback->rig->layer_count; layer++) {
        double time = segment->start - (layer < segment->layer ? 0 : 0.5);
        change.before.layers[layer] = segment_at(playback, layer, time);
    }
    return change;
}

static float seconds_since(const rp_playback *playback, const rp_segment *segment, double time) {
    return (float)((time - segment->start) / playback->tick_rate);
}

static bool is_blending_in(const rp_playback *playback, const rp_segment *segment, double time) {
    return (segment->flags & RP_SEGMENT_USED) != 0 && segment->layer < playback->rig->layer_count &&
           segment->start <= time &&
           seconds_since(playback, segment, time) <
               rp_segment_blend_seconds(playback->rig, segment) &&
           rp_timeline_at(playback->timeline, segment->layer, segment->start) == segment;
}

static bool is_newer(const rp_segment *first, const rp_segment *second) {
    return first->start != second->start ? first->start > second->start
                                         : first->layer > second->layer;
}

// There is no transition out of a body that played nothing: the actor has just been made.
static transitions transitions_at(const rp_playback *playback, double time) {
    transitions found = {0};
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *segment = &playback->timeline->segments[index];
        if (!is_blending_in(playback, segment, time)) {
            continue;
        }
        transition change = transition_into(playback, segment);
        if (change.before.layers[0].flags == 0) {
            continue;
        }
        uint32_t place = found.count++;
        for (; place > 0 && is_newer(segment, &found.items[place - 1].segment); place--) {
            found.items[place] = found.items[place - 1];
        }
        found.items[place] = change;
    }
    return found;
}

static void blend_clips(rp_poser *poser, const rp_rig *rig, const rp_weighted_clip *clips,
                        uint32_t count, rp_pose *out) {
    rp_clip_sample(out, rig, clips[0].clip, clips[0].seconds);
    float total = clips[0].weight;
    for (uint32_t index = 1; index < count; index++) {
        total += clips[index].weight;
        if (clips[index].weight > 0) {
            rp_clip_sample(poser->clip, rig, clips[index].clip, clips[index].seconds);
            rp_pose_blend(out, out, poser->clip, clips[index].weight / total, NULL);
        }
    }
}

static void compose(rp_poser *poser, const rp_playback *playback, const lineup *playing,
                    double time, rp_pose *out) {
    const rp_rig *rig = playback->rig;
    for (uint32_t index = 0; index < rig->layer_count; index++) {
        const rp_layer *layer = &rig->layers[index];
        const rp_segment *segment = &playing->layers[index];
        rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
        uint32_t count = segment->flags != 0 ? rp_segment_clips(playback, segment, time, clips) : 0;
        if (count == 0) {
            if (index == 0) {
                rp_pose_rest(out);
            }
            continue;
        }
        blend_clips(poser, rig, clips, count, index == 0 ? out : poser->layer);
        if (index > 0 && layer->is_additive) {
            rp_pose_add(out, out, poser->layer, clips[0].clip->first_frame, layer->weight,
                        layer->mask);
        } else if (index > 0) {
            rp_pose_blend(out, out, poser->layer, layer->weight, layer->mask);
        }
    }
}

static void measure(rp_poser *poser, const rp_playback *playback, const transition *change,
                    rp_inertia *inertia) {
    const rp_segment *segment = &change->segment;
    lineup after = change->before;
    after.layers[segment->layer] = *segment;
    bool is_from_later = false;
    for (uint32_t layer = 0; layer < segment->layer; layer++) {
        is_from_later |=
            after.layers[layer].flags != 0 && after.layers[layer].start == segment->start;
    }
    poser->handover.is_from_later = is_from_later;
    for (uint32_t step = 0; step < RP_HANDOVER_SAMPLES; step++) {
        double ticks = (double)RP_HANDOVER_STEP_SECONDS * step * playback->tick_rate;
        compose(poser, playback, &change->before, segment->start + (is_from_later ? ticks : -ticks),
                poser->handover.from[step]);
        compose(poser, playback, &after, segment->start + ticks, poser->handover.to[step]);
    }
    rp_inertia_start(inertia, &poser->handover, rp_segment_blend_seconds(playback->rig, segment));
}

static bool is_same(const transition *first, const transition *second) {
    return memcmp(first, second, sizeof *first) == 0;
}

static bool is_among(const transition *change, const transitions *under_way) {
    for (uint32_t index = 0; index < under_way->count; index++) {
        if (is_same(change, &under_way->items[index])) {
            return true;
        }
    }
    return false;
}

static const rp_inertia *recall(rp_poser *poser, const rp_playback *playback,
                                rp_transition_cache *cache, const transitions *under_way,
                                const transition *change) {
    cached_transition *spare = NULL;
    for (uint32_t index = 0; index < cache->count; index++) {
        cached_transition *item = &cache->items[index];
        if (is_same(&item->transition, change)) {
            return &item->inertia;
        }
        spare = spare == NULL && !is_among(&item->transition, under_way) ? item : spare;
    }
    if (spare == NULL) {
        spare = &cache->items[cache->count++];
        spare->inertia = rp_inertia_create(cache->arena, &playback->rig->model->skeleton);
    }
    spare->transition = *change;
    measure(poser, playback, change, &spare->inertia);
    return &spare->inertia;
}

static const rp_inertia *recall_last(rp_poser *poser, const rp_playback *playback,
                                     const transition *change) {
    if (!is_same(&poser->last.transition, change)) {
        poser->last.transition = *change;
        measure(poser, playback, change, &poser->last.inertia);
    }
    return &poser->last.inertia;
}

void rp_poser_pose(rp_poser *poser, const rp_playback *playback, double time,
                   const rp_stance *stance, rp_transition_cache *cache, rp_pose *pose,
                   rp_matrix *matrices) {
    const rp_rig *rig = playback->rig;
    lineup playing = lineup_at(playback, time);
    compose(poser, playback, &playing, time, pose);

    transitions under_way = transitions_at(playback, time);
    for (uint32_t index = 0; index < under_way.count; index++) {
        const transition *change = &under_way.items[index];
        const rp_inertia *inertia = cache != NULL
                                        ? recall(poser, playback, cache, &under_way, change)
                                        : recall_last(poser, playback, change);
        rp_inertia_apply(inertia, seconds_since(playback, &change->segment, time), pose);
    }

    if (rig->control != NULL) {
        rp_control_shape(rig->control, rig, stance, pose, matrices);
    } else {
        rp_pose_to_model(pose, &rig->placement, matrices);
    }
}

const rp_matrix *rp_poser_matrices(rp_poser *poser, const rp_playback *playback, double time,
                                   const rp_stance *stance) {
    rp_poser_pose(poser, playback, time, stance, NULL, poser->pose, poser->matrices);
    return poser->matrices;
}

static float footing_in(const rp_rig *rig, const rp_segment *segment) {
    if (segment->flags == 0) {
        return 1;
    }
    const rp_clip *clip = rp_segment_clip(rig, segment);
    bool is_free = clip != NULL && clip->root_mode == RP_ROOT_FREE;
    return is_free || segment->state == RP_STATE_JUMP || segment->state == RP_STATE_FALL ? 0 : 1;
}

static float footing_at(const rp_playback *playback, double time) {
    const rp_rig *rig = playback->rig;
    rp_segment body = segment_at(playback, 0, time);
    float footing = footing_in(rig, &body);
    transitions under_way = transitions_at(playback, time);
    for (uint32_t index = 0; index < under_way.count; index++) {
        const rp_segment *segment = &under_way.items[index].segment;
        if (segment->layer == 0) {
            float before = footing_in(rig, &under_way.items[index].before.layers[0]);
            float passed =
                seconds_since(playback, segment, time) / rp_segment_blend_seconds(rig, segment);
            footing += (before - footing_in(rig, segment)) * rp_fade(passed);
        }
    }
    return rp_clamp(footing, 0, 1);
}

void rp_stance_complete(rp_stance *stance, const rp_playback *playback, double time) {
    stance->facing = rp_playback_facing(playback, time, stance->aim_yaw);
    stance->footing = footing_at(playback, time);
    rp_playback_switches(playback, time, stance->switches);
}
