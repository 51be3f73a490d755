// A disguised body really is the pawn that it passes for, until the server puts the true one in its
// place. So no system can let the truth out: none of them has it.
#ifndef RP_PILOTS_DISGUISE_H
#define RP_PILOTS_DISGUISE_H

#include "pilots/mind.h"

typedef struct rp_disguise {
    uint16_t pawn;
    uint32_t team;       // 0: that pawn's
    uint16_t tag;        // that reveals it, or RP_NONE
    const rp_mind *mind; // NULL: that pawn's
    rp_expression condition;
    bool is_revealed_by_death;
    rp_place place;
} rp_disguise;

extern const rp_shape rp_disguise_shape;

void rp_disguise_compile(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value);

// Once every pawn is compiled.
void rp_disguises_check(rp_compiler *compiler);

#endif
