#include "voice/emotion.h"

#include "base/scalar.h"
#include "voice/best_path.h"
#include "voice/emotion_model.h"

// A window is about as long as the shortest sentences that the built-in model is fitted to.
enum { STEP_FRAMES = 25, WINDOW_FRAMES = 150, STEPS_OF_A_LEVEL = 3 };

// In the units of scores, which are summed over the steps.
static const float CHANGE_COST = 8;

// Near an end of the speech the window slides inwards rather than shrinks.
static rp_delivery delivery_around(const rp_prosody *prosody, uint32_t middle) {
    uint32_t first = 0;
    uint32_t end = prosody->frame_count;
    while (first + WINDOW_FRAMES < end && prosody->frames[first].loudness == 0) {
        first++;
    }
    while (first + WINDOW_FRAMES < end && prosody->frames[end - 1].loudness == 0) {
        end--;
    }
    end = rp_min_u32(end, rp_max_u32(middle + WINDOW_FRAMES / 2, first + WINDOW_FRAMES));
    return rp_delivery_of(prosody, end - rp_min_u32(end, WINDOW_FRAMES), end);
}

typedef struct {
    rp_emotion_scores scores;
    bool has_voice;
} step_evidence;

static step_evidence evidence_at(const rp_prosody *prosody, const rp_emotion_model *model,
                                 const rp_delivery *whole, uint32_t step) {
    uint32_t first = step * STEP_FRAMES;
    rp_delivery delivery = delivery_around(prosody, first + STEP_FRAMES / 2);
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        if (isnan(delivery.traits[trait])) {
            delivery.traits[trait] = whole->traits[trait];
        }
    }
    step_evidence evidence = {.scores = rp_emotion_scores_of(model, &delivery)};
    for (uint32_t frame = first; frame < rp_min_u32(first + STEP_FRAMES, prosody->frame_count);
         frame++) {
        evidence.has_voice |= prosody->frames[frame].pitch_hz > 0;
    }
    return evidence;
}

// A pause says nothing, so an emotion lasts through it.
static float worth_of_emotion(const void *context, uint32_t step, uint32_t from, uint32_t to) {
    const step_evidence *evidence = (const step_evidence *)context + step;
    float cost = step > 0 && from != to ? CHANGE_COST : 0;
    return evidence->has_voice ? evidence->scores.of[to] - cost : -2 * cost;
}

static uint32_t list_changes(const rp_emotion_model *model, const step_evidence *steps,
                             const uint8_t *path, uint32_t step_count, rp_heard_emotion *changes) {
    uint32_t count = 0;
    uint32_t changed_at = 0;
    for (uint32_t step = 0; step < step_count; step++) {
        if (!steps[step].has_voice) {
            continue;
        }
        rp_heard_emotion heard = {count == 0 ? 0 : (float)(step * STEP_FRAMES) / RP_PROSODY_RATE,
                                  path[step],
                                  rp_emotion_level(model, &steps[step].scores, path[step])};
        if (count == 0 || heard.emotion != changes[count - 1].emotion ||
            (heard.level != changes[count - 1].level && step - changed_at >= STEPS_OF_A_LEVEL)) {
            changes[count++] = heard;
            changed_at = step;
        }
    }
    return count;
}

static bool is_one_emotion(const rp_heard_emotion *changes, uint32_t count) {
    for (uint32_t index = 1; index < count; index++) {
        if (changes[index].emotion != changes[0].emotion) {
            return false;
        }
    }
    return true;
}

rp_heard_emotions rp_emotions_hear(const rp_prosody *prosody, const rp_emotion_model *model,
                                   rp_arena *arena) {
    rp_delivery delivery = rp_delivery_of(prosody, 0, prosody->frame_count);
    rp_emotion_scores scores = rp_emotion_scores_of(model, &delivery);
    rp_emotion emotion = rp_likeliest_emotion(&scores);
    rp_heard_emotion whole = {0, emotion, rp_emotion_level(model, &scores, emotion)};

    uint32_t step_count = (prosody->frame_count + STEP_FRAMES - 1) / STEP_FRAMES;
    step_evidence *steps = RP_ARENA_NEW(arena, step_evidence, step_count);
    for (uint32_t step = 0; step < step_count; step++) {
        steps[step] = evidence_at(prosody, model, &delivery, step);
    }
    uint8_t *path = rp_best_path(step_count, RP_EMOTION_COUNT, worth_of_emotion, steps);
    rp_heard_emotion *changes = RP_ARENA_NEW(arena, rp_heard_emotion, step_count);
    uint32_t count = list_changes(model, steps, path, step_count, changes);
    if (is_one_emotion(changes, count)) {
        // Then the whole line is the better judge of which.
        memset(path, (int)emotion, step_count);
        changes[0] = whole;
        count = rp_max_u32(list_changes(model, steps, path, step_count, changes), 1);
    }
    rp_free(path);
    return (rp_heard_emotions){whole, changes, count};
}
