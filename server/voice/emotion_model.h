// A linear discriminant of emotions over the traits of a delivery, and its file.
#ifndef RP_VOICE_EMOTION_MODEL_H
#define RP_VOICE_EMOTION_MODEL_H

#include "voice/delivery.h"
#include "voice/emotion.h"

#include <stdio.h>

struct rp_emotion_model {
    rp_delivery least; // a trait beyond these counts as if it were at them
    rp_delivery most;
    rp_delivery centres[RP_EMOTION_COUNT];
    rp_delivery weights[RP_EMOTION_COUNT]; // the centre times the inverse of the covariance
};

// Logarithms of the emotions' odds, but for a constant. A trait that is not known is taken as calm.
typedef struct {
    float of[RP_EMOTION_COUNT];
} rp_emotion_scores;

rp_emotion_scores rp_emotion_scores_of(const rp_emotion_model *model, const rp_delivery *delivery);

rp_emotion rp_likeliest_emotion(const rp_emotion_scores *scores);

// 1 where it borders on calm, and 6 for a delivery that is typical of it. Calm's own level is
// taken from its border with the nearest of the others.
uint32_t rp_emotion_level(const rp_emotion_model *model, const rp_emotion_scores *scores,
                          rp_emotion emotion);

void rp_emotion_model_write(const rp_emotion_model *model, FILE *stream);

#endif
