#include "voice/alignment.h"

#include "voice/text_fit.h"

#include <stdlib.h>
#include <string.h>

// A shorter silence within a line is the closure of the sound that follows.
enum { LEAST_SILENT_FRAMES = 7 };

struct rp_aligner {
    rp_acoustic_model *model;
};

rp_aligner *rp_aligner_create(rp_arena *arena, const char **problem) {
    const char *folder = getenv("RIPOSTE_ACOUSTIC_MODEL");
    rp_acoustic_model *model =
        rp_acoustic_model_open(arena, folder != NULL ? folder : RP_ACOUSTIC_MODEL_FOLDER, problem);
    if (model == NULL) {
        return NULL;
    }
    rp_aligner *aligner = rp_allocate(1, sizeof *aligner);
    aligner->model = model;
    return aligner;
}

void rp_aligner_destroy(rp_aligner *aligner) {
    if (aligner != NULL) {
        rp_acoustic_model_close(aligner->model);
        rp_free(aligner);
    }
}

// NULL for silence. The free loop stands in wherever the text's path has no answer.
static const rp_text_phoneme *phoneme_at(const rp_hearing *hearing, const rp_pronunciation *text,
                                         const rp_path_step *steps, uint32_t frame) {
    if (steps == NULL || steps[frame].kind == RP_NODE_ANY_SPEECH) {
        steps = hearing->steps;
        text = &hearing->inventory;
    }
    if (hearing->frames.is_quiet[frame] || steps[frame].kind == RP_NODE_SILENCE) {
        return NULL;
    }
    return &text->phonemes[steps[frame].phoneme];
}

static void list_phonemes(rp_arena *arena, const rp_hearing *hearing, const rp_pronunciation *text,
                          const rp_path_step *steps, rp_alignment *alignment) {
    uint32_t frame_count = hearing->frames.frame_count;
    rp_phoneme *phonemes = RP_ARENA_NEW(arena, rp_phoneme, frame_count);
    uint32_t count = 0;
    float start_seconds = 0;
    for (uint32_t first = 0, end = 0; first < frame_count; first = end) {
        const rp_text_phoneme *heard = phoneme_at(hearing, text, steps, first);
        while (end < frame_count && phoneme_at(hearing, text, steps, end) == heard) {
            end++;
        }
        if (heard == NULL && first > 0 && end < frame_count && end - first < LEAST_SILENT_FRAMES) {
            continue;
        }
        float end_seconds = end < frame_count ? (float)end * RP_FRAME_SECONDS : hearing->seconds;
        phonemes[count++] = (rp_phoneme){
            .start_seconds = start_seconds,
            .end_seconds = end_seconds,
            .symbol = heard != NULL ? heard->symbol : RP_SILENCE_SYMBOL,
            .is_vowel = heard != NULL && rp_phone_is_vowel(heard->letter->nearest),
            .is_stressed = heard != NULL && heard->is_stressed,
        };
        start_seconds = end_seconds;
    }
    alignment->phonemes = phonemes;
    alignment->phoneme_count = count;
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
    if (utterance->sample_count > RP_MAX_ALIGNED_SECONDS * RP_ALIGNMENT_SAMPLE_RATE) {
        return rp_arena_format(arena, "the recording is longer than %d s; split the line",
                               RP_MAX_ALIGNED_SECONDS);
    }
    rp_pronunciation text = {0};
    const char *problem =
        utterance->text != NULL ? rp_pronounce(arena, language, utterance->text, &text) : NULL;
    if (problem != NULL) {
        return problem;
    }
    rp_hearing hearing =
        rp_hear(arena, aligner->model, language, utterance->samples, utterance->sample_count);
    const rp_path_step *steps =
        utterance->text != NULL ? rp_text_fit_judge(arena, &hearing, &text, alignment) : NULL;
    list_phonemes(arena, &hearing, &text, steps, alignment);
    return NULL;
}
