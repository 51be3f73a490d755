// Finds the likeliest path of a recording through a graph of sounds, by Viterbi's method. Nothing
// is pruned, so even a wrong text has a path and a score.
#ifndef RP_VOICE_TRELLIS_H
#define RP_VOICE_TRELLIS_H

#include "base/memory.h"
#include "voice/acoustic_model.h"

#define RP_NO_NODE UINT32_MAX

enum { RP_MAX_NODE_SENONES = 4 };

// A recording, compared with the model's codebooks.
typedef struct {
    const rp_acoustic_model *model;
    uint32_t frame_count;
    const bool *is_quiet;
    const rp_codebook_match *matches; // For each frame that is not quiet, and each phone.
    const float *baselines;           // For each frame, what its scores are relative to.
} rp_frames;

typedef enum {
    RP_NODE_JUNCTION, // Takes no time. Its arcs must come from earlier nodes.
    RP_NODE_PHONE,
    RP_NODE_SILENCE,
    RP_NODE_ANY_SPEECH, // Scores as the baseline does.
} rp_node_kind;

// It sounds like the likeliest of its senones.
typedef struct {
    rp_node_kind kind;
    uint32_t phoneme; // The caller's number.
    uint32_t senone_count;
    uint16_t senones[RP_MAX_NODE_SENONES];
    uint8_t phones[RP_MAX_NODE_SENONES];
    uint32_t first_arc;
    uint32_t arc_count;
} rp_node;

typedef struct {
    uint32_t from;
    float cost;
} rp_arc;

// Empty when zeroed. A path leads from the first node to the last, which are junctions.
typedef struct {
    RP_LIST(rp_node) nodes;
    RP_LIST(rp_arc) arcs;
} rp_trellis;

typedef struct {
    rp_node_kind kind;
    uint32_t phoneme;
    bool is_entry; // The frame before was of another phoneme, or of this one said once before.
    float score;   // Of the sound alone, without the arcs' costs.
} rp_path_step;

// Returns its number.
uint32_t rp_trellis_add_node(rp_trellis *trellis, rp_node_kind kind, uint32_t phoneme);

// These add to the newest node. Costs are in nats; an arc from RP_NO_NODE is left out.
void rp_trellis_add_senone(rp_trellis *trellis, rp_phone phone, uint16_t senone);
void rp_trellis_add_arc(rp_trellis *trellis, uint32_t from, float cost);

// Adds a node of silence or breath that may last any time.
uint32_t rp_trellis_add_silence(rp_trellis *trellis);

// Returns a step for each frame, or NULL if there are too few frames. Releases the trellis.
rp_path_step *rp_trellis_solve(rp_trellis *trellis, rp_arena *arena, const rp_frames *frames);

#endif
