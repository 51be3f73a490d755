// The public functions that pose a model by one of its clips.
#include "base/display.h"
#include "src/art_model.h"
#include "src/matrices.h"

#include <string.h>

// NULL if an argument is wrong.
static const rp_opened_model *opened_for_list(const rp_art_model *model, const void *array,
                                              size_t capacity) {
    return RP_HAS_DISPLAY && (array != NULL || capacity == 0) ? (const rp_opened_model *)model
                                                              : NULL;
}

static rp_opened_clip *clip_of(const rp_opened_model *opened, int32_t clip) {
    return clip >= 0 && (uint32_t)clip < opened->shown.clip_count ? &opened->clips[clip] : NULL;
}

int32_t rp_art_find_clip(const rp_art_model *model, const char *name) {
    for (uint32_t index = 0; model != NULL && name != NULL && index < model->clip_count; index++) {
        if (strcmp(model->clips[index].name, name) == 0) {
            return (int32_t)index;
        }
    }
    return RP_AT_REST;
}

typedef struct {
    const rp_opened_model *opened;
    uint32_t index;
} baking;

static void bake(void *subject) {
    const baking *work = subject;
    const rp_opened_model *opened = work->opened;
    rp_opened_clip *clip = &opened->clips[work->index];
    rp_content content = rp_art_content(opened->art);
    clip->keys = rp_model_bake(&content, opened->model, work->index, &opened->model->skeleton,
                               (rp_place){opened->shown.path, 1, 1});
    clip->is_baked = true;
}

// A clip is baked when it is first played, since a file often has many that never are.
static const rp_keys *keys_of(const rp_opened_model *opened, int32_t index) {
    const rp_opened_clip *clip = clip_of(opened, index);
    if (clip != NULL && !clip->is_baked && rp_object_status(opened->art) == RP_OK) {
        rp_heap_run(opened->art->object.heap, bake, &(baking){opened, (uint32_t)index});
    }
    return clip != NULL ? clip->keys : NULL;
}

static const rp_matrix *bone_matrices(const rp_opened_model *opened, int32_t clip, float seconds) {
    const rp_keys *keys = keys_of(opened, clip);
    if (keys != NULL) {
        rp_pose_sample(opened->pose, keys, isnan(seconds) ? 0 : seconds);
    } else {
        rp_pose_rest(opened->pose);
    }
    rp_pose_to_model(opened->pose, &RP_IDENTITY, opened->matrices);
    return opened->matrices;
}

size_t rp_art_pose(const rp_art_model *model, int32_t clip, float seconds, rp_matrix4 *matrices,
                   size_t capacity) {
    const rp_opened_model *opened = opened_for_list(model, matrices, capacity);
    if (opened == NULL) {
        return 0;
    }
    const rp_matrix *bones = bone_matrices(opened, clip, seconds);
    for (size_t index = 0; index < model->bone_count && index < capacity; index++) {
        matrices[index] = rp_matrix4_of(&bones[index]);
    }
    return model->bone_count;
}

size_t rp_art_skinning(const rp_art_model *model, int32_t clip, float seconds, rp_matrix4 *matrices,
                       size_t capacity) {
    const rp_opened_model *opened = opened_for_list(model, matrices, capacity);
    return opened != NULL ? rp_list_skinning(opened->model, bone_matrices(opened, clip, seconds),
                                             matrices, capacity)
                          : 0;
}

// The last that is not after the time, or else the first.
static size_t key_at(const rp_morph_channel *channel, float seconds) {
    size_t low = 0;
    size_t high = channel->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (channel->times[middle] <= seconds) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static float weight_at(const rp_morph_channel *channel, size_t morph, float seconds) {
    size_t key = key_at(channel, seconds);
    size_t width = channel->morphs.count;
    bool is_cubic = channel->interpolation == RP_KEYS_CUBIC;
    const float *value = channel->values + (is_cubic ? 3 * key + 1 : key) * width + morph;
    if (channel->interpolation == RP_KEYS_STEP || key + 1 == channel->key_count ||
        !(seconds > channel->times[key])) {
        return *value;
    }
    float span = channel->times[key + 1] - channel->times[key];
    float part = (seconds - channel->times[key]) / span;
    if (!is_cubic) {
        return *value + (value[width] - *value) * part;
    }
    float rest = 1 - part;
    return rest * rest * ((1 + 2 * part) * *value + part * span * value[width]) +
           part * part * ((1 + 2 * rest) * value[3 * width] - rest * span * value[2 * width]);
}

size_t rp_art_morph_weights(const rp_art_model *model, int32_t clip, float seconds, float *weights,
                            size_t capacity) {
    const rp_opened_model *opened = opened_for_list(model, weights, capacity);
    if (opened == NULL) {
        return 0;
    }
    for (size_t index = 0; index < model->morph_count && index < capacity; index++) {
        weights[index] = model->morphs[index].weight;
    }
    const rp_opened_clip *played = clip_of(opened, clip);
    for (uint32_t index = 0; played != NULL && index < played->channel_count; index++) {
        const rp_morph_channel *channel = &played->channels[index];
        size_t first = channel->morphs.first;
        for (size_t morph = 0; morph < channel->morphs.count && first + morph < capacity; morph++) {
            weights[first + morph] = weight_at(channel, morph, seconds);
        }
    }
    return model->morph_count;
}
