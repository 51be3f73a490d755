// The latest activations that each body was refused. They are kept for whoever inspects a session:
// no rule reads them, and they are no part of the world's hash.
#ifndef RP_SIM_INSPECTION_REFUSALS_H
#define RP_SIM_INSPECTION_REFUSALS_H

#include "sim/world.h"

enum { RP_KEPT_REFUSALS = 8 };

// Those of one ability for one reason share a record, so that a hammered button hides no others.
typedef struct {
    uint32_t tick; // of the latest
    uint32_t count;
    uint16_t ability;
    uint16_t culprit;
    uint8_t answer; // an rp_answer
    uint8_t blame;  // an rp_blame
} rp_refusal_record;

typedef struct rp_refusals {
    rp_refusal_record records[RP_KEPT_REFUSALS]; // the latest first
    uint32_t count;
} rp_refusals;

#endif
