#include "voice/text_path.h"

#include "base/scalar.h"

// In nats.
#define HURRY_COST 7.0F
#define PAUSE_COST 12.0F
#define EXTRA_SPEECH_COST 60.0F
#define EXTRA_FRAME_COST 1.5F
#define MISSING_WORDS_COST 45.0F
#define MISSING_PHONEME_COST 3.0F

typedef struct {
    rp_trellis trellis;
    const rp_acoustic_model *model;
    const rp_pronunciation *text;
    rp_fidelity fidelity;
} builder;

static rp_phone phone_at(const rp_pronunciation *text, uint32_t phoneme) {
    return phoneme < text->phoneme_count ? text->phonemes[phoneme].letter->nearest : RP_SIL;
}

static rp_word_position position_in(const rp_text_word *word, uint32_t phoneme) {
    if (word->phoneme_count == 1) {
        return RP_IS_WORD;
    }
    if (phoneme == word->first_phoneme) {
        return RP_STARTS_WORD;
    }
    return phoneme + 1 == word->first_phoneme + word->phoneme_count ? RP_ENDS_WORD : RP_WITHIN_WORD;
}

// The phone in any context stands in where the neighbours differ from English or are a pause.
static void add_senones(builder *graph, const rp_text_word *word, uint32_t phoneme,
                        uint32_t state) {
    const rp_ipa_letter *letter = graph->text->phonemes[phoneme].letter;
    const rp_phone phones[] = {letter->nearest, letter->second};
    for (int index = 0; index < (letter->second == letter->nearest ? 1 : 2); index++) {
        rp_phone_states states =
            rp_phone_in_context(graph->model, phones[index], phone_at(graph->text, phoneme - 1),
                                phone_at(graph->text, phoneme + 1), position_in(word, phoneme));
        rp_trellis_add_senone(&graph->trellis, phones[index], states.senones[state]);
        rp_trellis_add_senone(&graph->trellis, phones[index],
                              rp_phone_in_any_context(phones[index]).senones[state]);
    }
}

// A hurried speaker skips states, though never all of a phoneme's.
static void add_arcs_from_states(rp_trellis *trellis, uint32_t last, uint32_t count) {
    for (uint32_t skipped = 0; skipped < count; skipped++) {
        rp_trellis_add_arc(trellis, last - skipped, 1 + HURRY_COST * (float)skipped);
    }
}

// Returns the node of its last state.
static uint32_t add_word(builder *graph, const rp_text_word *word, uint32_t entry) {
    rp_trellis *trellis = &graph->trellis;
    uint32_t node = entry;
    for (uint32_t index = 0; index < word->phoneme_count * RP_PHONE_STATES; index++) {
        uint32_t phoneme = word->first_phoneme + index / RP_PHONE_STATES;
        uint32_t state = index % RP_PHONE_STATES;
        node = rp_trellis_add_node(trellis, RP_NODE_PHONE, phoneme);
        add_senones(graph, word, phoneme, state);
        float chance = rp_chance_to_stay(graph->model, phone_at(graph->text, phoneme), state);
        rp_trellis_add_arc(trellis, node, -logf(chance));
        add_arcs_from_states(trellis, node - 1, rp_min_u32(index, RP_PHONE_STATES));
        rp_trellis_add_arc(trellis, index < RP_PHONE_STATES ? entry : RP_NO_NODE,
                           HURRY_COST * (float)index);
    }
    return node;
}

// What may lie between two words. Returns the junction after it.
static uint32_t add_gap(builder *graph, uint32_t entry, float pause_cost) {
    rp_trellis *trellis = &graph->trellis;
    uint32_t silence = rp_trellis_add_silence(trellis);
    rp_trellis_add_arc(trellis, entry, pause_cost);
    uint32_t extra = RP_NO_NODE;
    if (graph->fidelity == RP_WITH_AD_LIBS) {
        extra = silence + 1;
        rp_trellis_add_arc(trellis, extra, 0);
        rp_trellis_add_node(trellis, RP_NODE_ANY_SPEECH, 0);
        rp_trellis_add_arc(trellis, extra, EXTRA_FRAME_COST);
        rp_trellis_add_arc(trellis, entry, EXTRA_SPEECH_COST);
        rp_trellis_add_arc(trellis, silence, EXTRA_SPEECH_COST);
    }
    uint32_t junction = rp_trellis_add_node(trellis, RP_NODE_JUNCTION, 0);
    rp_trellis_add_arc(trellis, entry, 0);
    rp_trellis_add_arc(trellis, silence, 0);
    rp_trellis_add_arc(trellis, extra, 0);
    return junction;
}

const rp_path_step *rp_text_path_find(rp_arena *arena, const rp_frames *frames,
                                      const rp_pronunciation *text, rp_fidelity fidelity) {
    builder graph = {.model = frames->model, .text = text, .fidelity = fidelity};
    rp_trellis *trellis = &graph.trellis;
    uint32_t entry = add_gap(&graph, rp_trellis_add_node(trellis, RP_NODE_JUNCTION, 0), 0);
    uint32_t bypass = RP_NO_NODE;
    for (uint32_t index = 0; index < text->word_count; index++) {
        const rp_text_word *word = &text->words[index];
        uint32_t last = add_word(&graph, word, entry);
        if (fidelity == RP_WITH_AD_LIBS) {
            float cost = MISSING_PHONEME_COST * (float)word->phoneme_count;
            uint32_t earlier_bypass = bypass;
            bypass = rp_trellis_add_node(trellis, RP_NODE_JUNCTION, 0);
            rp_trellis_add_arc(trellis, entry, cost + MISSING_WORDS_COST);
            rp_trellis_add_arc(trellis, earlier_bypass, cost);
        }
        uint32_t end = rp_trellis_add_node(trellis, RP_NODE_JUNCTION, 0);
        add_arcs_from_states(trellis, last, RP_PHONE_STATES);
        rp_trellis_add_arc(trellis, bypass, 0);
        entry = add_gap(&graph, end, index + 1 < text->word_count ? PAUSE_COST : 0);
    }
    return rp_trellis_solve(trellis, arena, frames);
}
