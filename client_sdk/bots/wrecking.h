// Which part of a structure a bot shoots at.
#ifndef RP_BOTS_WRECKING_H
#define RP_BOTS_WRECKING_H

#include "senses.h"

// Ready when zeroed.
typedef struct {
    bool has_mark;
    uint32_t site;
    rp_vector mark; // just inside a part
} rp_wrecking;

// Each of these sets `has_mark`.

// On any structure that is near and in sight.
void rp_wrecking_begin(rp_wrecking *wrecking, const rp_senses *senses);

// On whatever hides the foe, if that can be broken.
void rp_wrecking_aim_at_cover(rp_wrecking *wrecking, const rp_senses *senses);

// Keeps its mark while a part is there, and then looks for another on the same site.
void rp_wrecking_go_on(rp_wrecking *wrecking, const rp_senses *senses);

#endif
