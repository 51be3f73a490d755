#include "voice/text_fit.h"

#include "base/scalar.h"
#include "voice/text_path.h"

// How much less likely than the free loop a right text may be, in nats for each frame of speech.
#define MOST_LOSS 1.5F

// Where the sound is too short for the text, and so has no path.
#define GREATEST_MISMATCH 10.0F

// Less than these is a breath, a drawl or a slur.
enum { LEAST_EXTRA_FRAMES = 20, LEAST_MISSING_PHONEMES = 4 };

enum { MOST_WORDS_SHOWN = 8 };

typedef struct {
    rp_arena *arena;
    const rp_hearing *hearing;
    const rp_pronunciation *text;
    rp_misfit *misfits;
    uint32_t misfit_count;
} findings;

static uint32_t count_frames(const rp_path_step *steps, uint32_t frame_count, rp_node_kind kind) {
    uint32_t count = 0;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        count += steps[frame].kind == kind;
    }
    return count;
}

static float measure_mismatch(const rp_hearing *hearing, const rp_path_step *steps) {
    if (steps == NULL) {
        return GREATEST_MISMATCH;
    }
    uint32_t frame_count = hearing->frames.frame_count;
    float loss = 0;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        loss -= steps[frame].score;
    }
    float speech = (float)rp_max_u32(count_frames(hearing->steps, frame_count, RP_NODE_PHONE), 1);
    return rp_clamp(loss / speech / MOST_LOSS, 0, GREATEST_MISMATCH);
}

static float seconds_at(uint32_t frame) {
    return (float)frame * RP_FRAME_SECONDS;
}

// Quotes the words that have any of the phonemes from `first` to before `end`.
static const char *quote_words(const findings *found, uint32_t first, uint32_t end) {
    const char *quoted = "";
    uint32_t shown = 0;
    for (uint32_t index = 0; index < found->text->word_count; index++) {
        const rp_text_word *word = &found->text->words[index];
        if (word->first_phoneme < end && word->first_phoneme + word->phoneme_count > first &&
            shown++ <= MOST_WORDS_SHOWN) {
            quoted = rp_arena_format(found->arena, "%s%s%s", quoted, shown > 1 ? " " : "",
                                     shown > MOST_WORDS_SHOWN ? "..." : word->spelling);
        }
    }
    return rp_arena_format(found->arena, "\"%s\"", quoted);
}

static void add_extra_speech(findings *found, uint32_t first, uint32_t end, uint32_t next_phoneme) {
    const char *place = "before the first word";
    if (next_phoneme > 0) {
        place = rp_arena_format(found->arena, "after %s",
                                quote_words(found, next_phoneme - 1, next_phoneme));
    }
    found->misfits[found->misfit_count++] = (rp_misfit){
        RP_MISFIT_EXTRA_SPEECH, seconds_at(first), seconds_at(end),
        rp_arena_format(found->arena, "the speech from %.2f to %.2f s, %s, is not in the text",
                        (double)seconds_at(first), (double)seconds_at(end), place)};
}

static void add_missing_words(findings *found, uint32_t first, uint32_t end, uint32_t frame) {
    found->misfits[found->misfit_count++] =
        (rp_misfit){RP_MISFIT_MISSING_WORDS, seconds_at(frame), seconds_at(frame),
                    rp_arena_format(found->arena, "%s is in the text but is not heard at %.2f s",
                                    quote_words(found, first, end), (double)seconds_at(frame))};
}

// Looks at what lies between each two phonemes of the path, and before and after them all.
static void find_ad_libs(findings *found, const rp_path_step *steps) {
    uint32_t frame_count = found->hearing->frames.frame_count;
    uint32_t expected = 0;
    uint32_t extra_count = 0;
    uint32_t extra_first = 0;
    uint32_t gap_first = 0;
    uint32_t extra_end = 0;
    for (uint32_t frame = 0; frame <= frame_count; frame++) {
        rp_path_step step = {.kind = RP_NODE_PHONE, .phoneme = found->text->phoneme_count};
        step = frame < frame_count ? steps[frame] : step;
        if (step.kind == RP_NODE_ANY_SPEECH) {
            extra_first = extra_count++ == 0 ? frame : extra_first;
            extra_end = frame + 1;
        } else if (step.kind == RP_NODE_PHONE) {
            if (step.phoneme >= expected + LEAST_MISSING_PHONEMES) {
                add_missing_words(found, expected, step.phoneme, gap_first);
            }
            if (extra_count >= LEAST_EXTRA_FRAMES) {
                add_extra_speech(found, extra_first, extra_end, expected);
            }
            expected = step.phoneme + 1;
            extra_count = 0;
            gap_first = frame + 1;
        }
    }
}

// Whether the path explains most of the sound or most of the text.
static bool is_mostly_kept(const findings *found, const rp_path_step *steps) {
    uint32_t frame_count = found->hearing->frames.frame_count;
    uint32_t phonemes_kept = 0;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        phonemes_kept += steps[frame].kind == RP_NODE_PHONE && steps[frame].is_entry;
    }
    return 2 * phonemes_kept > found->text->phoneme_count ||
           count_frames(steps, frame_count, RP_NODE_PHONE) >
               count_frames(steps, frame_count, RP_NODE_ANY_SPEECH);
}

const rp_path_step *rp_text_fit_judge(rp_arena *arena, const rp_hearing *hearing,
                                      const rp_pronunciation *text, rp_alignment *alignment) {
    const rp_path_step *strict = rp_text_path_find(arena, &hearing->frames, text, RP_WORD_FOR_WORD);
    const rp_path_step *lenient = rp_text_path_find(arena, &hearing->frames, text, RP_WITH_AD_LIBS);
    findings found = {arena, hearing, text,
                      RP_ARENA_NEW(arena, rp_misfit, 2 * (text->word_count + 1)), 0};
    find_ad_libs(&found, lenient);
    alignment->mismatch = measure_mismatch(hearing, strict);
    alignment->misfits = found.misfits;
    alignment->misfit_count = found.misfit_count;
    if (found.misfit_count == 0 && alignment->mismatch <= 1) {
        return strict;
    }
    if (found.misfit_count > 0 && is_mostly_kept(&found, lenient)) {
        return lenient;
    }
    found.misfits[0] = (rp_misfit){RP_MISFIT_WRONG_LINE, 0, hearing->seconds,
                                   "the recording does not sound like the text"};
    alignment->misfit_count = 1;
    return NULL;
}
