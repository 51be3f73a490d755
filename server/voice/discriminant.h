// Fits a model of emotions to labelled deliveries: linear discriminant analysis with shrinkage.
#ifndef RP_VOICE_DISCRIMINANT_H
#define RP_VOICE_DISCRIMINANT_H

#include "voice/emotion_model.h"

typedef struct {
    rp_delivery delivery; // with every trait known
    rp_emotion emotion;
    const char *speaker;
} rp_labelled_line;

// There must be a line of each emotion but excitement.
rp_emotion_model rp_discriminant_fit(const rp_labelled_line *lines, uint32_t count);

#endif
