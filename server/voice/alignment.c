#include "voice/alignment.h"

#include "voice/timing.h"

#include <stdlib.h>

rp_aligner *rp_aligner_create(rp_arena *arena, const char **problem) {
    const char *folder = getenv("RIPOSTE_ACOUSTIC_MODEL");
    return rp_acoustic_model_open(arena, folder != NULL ? folder : RP_ACOUSTIC_MODEL_FOLDER,
                                  problem);
}

void rp_aligner_destroy(rp_aligner *aligner) {
    if (aligner != NULL) {
        rp_acoustic_model_close(aligner);
    }
}

const char *rp_align(rp_aligner *aligner, rp_arena *arena, const rp_utterance *utterance,
                     rp_alignment *alignment) {
    *alignment = (rp_alignment){0};
    const rp_language *language = rp_language_find(utterance->language);
    if (language == NULL) {
        return rp_arena_format(arena, "unknown language \"%s\"; use en, ja, fr or de",
                               utterance->language);
    }
    if (utterance->sample_count < RP_FRAME_SAMPLES) {
        return "the recording is shorter than 10 ms";
    }
    if (utterance->sample_count > RP_MAX_RECORDING_SECONDS * RP_RECORDING_RATE) {
        return rp_arena_format(arena, "the recording is longer than %d s; split the line",
                               RP_MAX_RECORDING_SECONDS);
    }
    rp_pronunciation text = {0};
    const char *problem =
        utterance->text != NULL ? rp_pronounce(arena, language, utterance->text, &text) : NULL;
    if (problem != NULL) {
        return problem;
    }
    rp_hearing hearing =
        rp_hear(arena, aligner, language, utterance->samples, utterance->sample_count);
    if (utterance->text != NULL && utterance->trusts_text &&
        rp_align_trusted(arena, &hearing, &text, alignment)) {
        return NULL;
    }
    *alignment = rp_align_heard(arena, &hearing, utterance->text != NULL ? &text : NULL);
    return NULL;
}
