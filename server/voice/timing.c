#include "voice/timing.h"

#include "voice/text_fit.h"
#include "voice/text_path.h"

// A shorter silence within a line is the closure of the sound that follows.
enum { LEAST_SILENT_FRAMES = 7 };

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

rp_alignment rp_align_heard(rp_arena *arena, const rp_hearing *hearing,
                            const rp_pronunciation *text) {
    rp_alignment alignment = {0};
    const rp_path_step *steps =
        text != NULL ? rp_text_fit_judge(arena, hearing, text, &alignment) : NULL;
    list_phonemes(arena, hearing, text, steps, &alignment);
    return alignment;
}

bool rp_align_trusted(rp_arena *arena, const rp_hearing *hearing, const rp_pronunciation *text,
                      rp_alignment *alignment) {
    const rp_path_step *steps = rp_text_path_find(arena, &hearing->frames, text, RP_WORD_FOR_WORD);
    if (steps != NULL) {
        list_phonemes(arena, hearing, text, steps, alignment);
    }
    return steps != NULL;
}
