#include "voice/trellis.h"

#include "base/scalar.h"

#define IMPOSSIBLE (-1e30F)

// What a frame in a sure pause costs a phone. A pause within a word must remain possible.
#define QUIET_SPEECH_COST 3.0F

typedef struct {
    const rp_trellis *trellis;
    const rp_frames *frames;
    uint32_t frame;
    float senone_scores[RP_SENONE_COUNT];
    uint32_t scored_until[RP_SENONE_COUNT]; // One more than the frame that the score is of.
} search;

uint32_t rp_trellis_add_node(rp_trellis *trellis, rp_node_kind kind, uint32_t phoneme) {
    *RP_LIST_PUSH(trellis->nodes) =
        (rp_node){.kind = kind, .phoneme = phoneme, .first_arc = trellis->arcs.count};
    return trellis->nodes.count - 1;
}

void rp_trellis_add_senone(rp_trellis *trellis, rp_phone phone, uint16_t senone) {
    rp_node *node = &trellis->nodes.items[trellis->nodes.count - 1];
    node->phones[node->senone_count] = (uint8_t)phone;
    node->senones[node->senone_count++] = senone % RP_SENONE_COUNT;
}

void rp_trellis_add_arc(rp_trellis *trellis, uint32_t from, float cost) {
    if (from != RP_NO_NODE) {
        *RP_LIST_PUSH(trellis->arcs) = (rp_arc){from, cost};
        trellis->nodes.items[trellis->nodes.count - 1].arc_count++;
    }
}

uint32_t rp_trellis_add_silence(rp_trellis *trellis) {
    uint32_t node = rp_trellis_add_node(trellis, RP_NODE_SILENCE, 0);
    for (int state = 0; state < RP_PHONE_STATES; state++) {
        rp_trellis_add_senone(trellis, RP_SIL, rp_phone_in_any_context(RP_SIL).senones[state]);
    }
    rp_trellis_add_senone(trellis, RP_NOISE, rp_phone_in_any_context(RP_NOISE).senones[1]);
    rp_trellis_add_arc(trellis, node, 0.3F);
    return node;
}

static float score_node(search *state, const rp_node *node) {
    const rp_frames *frames = state->frames;
    if (frames->is_quiet[state->frame]) {
        return node->kind == RP_NODE_SILENCE ? 0 : -QUIET_SPEECH_COST;
    }
    if (node->kind == RP_NODE_ANY_SPEECH) {
        return 0;
    }
    const rp_codebook_match *matches = &frames->matches[state->frame * RP_PHONE_COUNT];
    float best = IMPOSSIBLE;
    for (uint32_t index = 0; index < node->senone_count; index++) {
        uint16_t senone = node->senones[index];
        if (state->scored_until[senone] != state->frame + 1) {
            state->scored_until[senone] = state->frame + 1;
            state->senone_scores[senone] =
                rp_senone_score(frames->model, senone, &matches[node->phones[index]]);
        }
        best = rp_max(best, state->senone_scores[senone]);
    }
    return best - frames->baselines[state->frame];
}

static float choose_arc(const rp_trellis *trellis, const rp_node *node, const float *totals,
                        uint8_t *choice) {
    float best = IMPOSSIBLE;
    uint32_t chosen = 0;
    for (uint32_t index = 0; index < node->arc_count; index++) {
        const rp_arc *arc = &trellis->arcs.items[node->first_arc + index];
        float total = totals[arc->from] - arc->cost;
        chosen = total > best ? index : chosen;
        best = rp_max(total, best);
    }
    *choice = (uint8_t)chosen;
    return best;
}

// `before` is NULL ahead of the first frame, where only junctions can be reached.
static void advance(search *state, const float *before, float *after, uint8_t *choices) {
    const rp_trellis *trellis = state->trellis;
    after[0] = before == NULL ? 0 : IMPOSSIBLE;
    for (uint32_t index = 1; index < trellis->nodes.count; index++) {
        const rp_node *node = &trellis->nodes.items[index];
        if (node->kind == RP_NODE_JUNCTION) {
            after[index] = choose_arc(trellis, node, after, &choices[index]);
        } else if (before == NULL) {
            after[index] = IMPOSSIBLE;
        } else {
            after[index] =
                choose_arc(trellis, node, before, &choices[index]) + score_node(state, node);
        }
    }
}

static void trace_back(search *state, const uint8_t *choices, rp_path_step *steps) {
    const rp_trellis *trellis = state->trellis;
    uint32_t index = trellis->nodes.count - 1;
    for (uint32_t row = state->frames->frame_count; row > 0;) {
        const rp_node *node = &trellis->nodes.items[index];
        uint8_t choice = choices[(size_t)row * trellis->nodes.count + index];
        index = trellis->arcs.items[node->first_arc + choice].from;
        if (node->kind != RP_NODE_JUNCTION) {
            const rp_node *source = &trellis->nodes.items[index];
            state->frame = --row;
            steps[row] = (rp_path_step){
                .kind = node->kind,
                .phoneme = node->phoneme,
                .is_entry = source->kind != node->kind || source->phoneme != node->phoneme,
                .score = score_node(state, node),
            };
        }
    }
}

rp_path_step *rp_trellis_solve(rp_trellis *trellis, rp_arena *arena, const rp_frames *frames) {
    size_t width = trellis->nodes.count;
    search *state = rp_allocate(1, sizeof *state);
    state->trellis = trellis;
    state->frames = frames;
    uint8_t *choices = rp_allocate(frames->frame_count + 1, width);
    float *totals = rp_allocate(2 * width, sizeof *totals);
    advance(state, NULL, totals, choices);
    for (uint32_t frame = 0; frame < frames->frame_count; frame++) {
        state->frame = frame;
        advance(state, &totals[frame % 2 * width], &totals[(frame + 1) % 2 * width],
                &choices[(frame + 1) * width]);
    }
    rp_path_step *steps = NULL;
    if (totals[frames->frame_count % 2 * width + width - 1] > IMPOSSIBLE / 2) {
        steps = RP_ARENA_NEW(arena, rp_path_step, frames->frame_count);
        trace_back(state, choices, steps);
    }
    rp_free(totals);
    rp_free(choices);
    rp_free(state);
    rp_free(trellis->nodes.items);
    rp_free(trellis->arcs.items);
    return steps;
}
