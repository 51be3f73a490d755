#include "face/emotion.h"

rp_feeling rp_feeling_of(rp_emotion emotion, uint32_t level) {
    static const rp_feeling points[RP_EMOTION_COUNT] = {
        [RP_EMOTION_JOY] = {0.9F, 0.4F},         [RP_EMOTION_ANGER] = {-0.7F, 0.7F},
        [RP_EMOTION_SADNESS] = {-0.8F, -0.6F},   [RP_EMOTION_CALM] = {0.3F, -0.7F},
        [RP_EMOTION_EXCITEMENT] = {0.3F, 0.95F},
    };
    float share = (float)level / RP_EMOTION_LEVELS;
    return (rp_feeling){points[emotion].valence * share, points[emotion].arousal * share};
}
