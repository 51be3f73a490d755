#include "voice/hearing.h"

#include "base/scalar.h"
#include "voice/pauses.h"

// Keeps the loop from chopping speech into ever shorter phonemes.
#define PHONEME_COST 5.0F

static void add_phoneme(rp_trellis *trellis, const rp_acoustic_model *model, uint32_t phoneme,
                        const rp_ipa_letter *letter, uint32_t hub) {
    for (uint32_t state = 0; state < RP_PHONE_STATES; state++) {
        uint32_t node = rp_trellis_add_node(trellis, RP_NODE_PHONE, phoneme);
        rp_trellis_add_senone(trellis, letter->nearest,
                              rp_phone_in_any_context(letter->nearest).senones[state]);
        rp_trellis_add_senone(trellis, letter->second,
                              rp_phone_in_any_context(letter->second).senones[state]);
        rp_trellis_add_arc(trellis, node, -logf(rp_chance_to_stay(model, letter->nearest, state)));
        rp_trellis_add_arc(trellis, state == 0 ? hub : node - 1, state == 0 ? PHONEME_COST : 1);
    }
}

static const rp_path_step *follow_loop(rp_arena *arena, const rp_hearing *hearing) {
    const rp_pronunciation *inventory = &hearing->inventory;
    rp_trellis trellis = {0};
    uint32_t start = rp_trellis_add_node(&trellis, RP_NODE_JUNCTION, 0);
    uint32_t silence = rp_trellis_add_silence(&trellis);
    uint32_t hub = silence + inventory->phoneme_count * RP_PHONE_STATES + 1;
    rp_trellis_add_arc(&trellis, start, 0);
    rp_trellis_add_arc(&trellis, hub, 2 * PHONEME_COST);
    for (uint32_t index = 0; index < inventory->phoneme_count; index++) {
        add_phoneme(&trellis, hearing->frames.model, index, inventory->phonemes[index].letter, hub);
    }
    rp_trellis_add_node(&trellis, RP_NODE_JUNCTION, 0);
    rp_trellis_add_arc(&trellis, start, 0);
    for (uint32_t last = silence; last < hub; last += RP_PHONE_STATES) {
        rp_trellis_add_arc(&trellis, last, 0);
    }
    return rp_trellis_solve(&trellis, arena, &hearing->frames);
}

rp_hearing rp_hear(rp_arena *arena, const rp_acoustic_model *model, const rp_language *language,
                   const float *samples, uint32_t sample_count) {
    uint32_t count = sample_count / RP_FRAME_SAMPLES;
    const bool *is_quiet = rp_pauses_find(arena, samples, count);
    const rp_cepstrum *cepstra = rp_cepstra_measure(arena, samples, count, is_quiet);
    rp_codebook_match *matches = RP_ARENA_NEW(arena, rp_codebook_match, count * RP_PHONE_COUNT);
    for (uint32_t phone = RP_NOISE; phone < RP_PHONE_COUNT; phone++) {
        for (uint32_t frame = 0; frame < count; frame++) {
            if (!is_quiet[frame]) {
                matches[frame * RP_PHONE_COUNT + phone] =
                    rp_codebook_compare(model, phone, &cepstra[frame]);
            }
        }
    }
    float *baselines = RP_ARENA_NEW(arena, float, count);
    rp_hearing hearing = {
        .frames = {model, count, is_quiet, matches, baselines},
        .seconds = (float)sample_count / RP_RECORDING_RATE,
        .inventory = rp_pronunciation_parse(arena, language, language->inventory),
    };
    hearing.steps = follow_loop(arena, &hearing);
    for (uint32_t frame = 0; frame < count; frame++) {
        baselines[frame] = hearing.steps[frame].score;
    }
    return hearing;
}
