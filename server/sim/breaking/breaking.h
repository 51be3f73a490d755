// Decides what breaks. Damage is queued by anyone at any time, and is dealt after the tick's
// strikes, in order and under a fixed count. Each function needs a world with a ruin.
#ifndef RP_BREAKING_BREAKING_H
#define RP_BREAKING_BREAKING_H

#include "destruction/solids.h"
#include "sim/damage/credit.h"
#include "sim/world.h"

// In one tick. What is over waits.
enum {
    RP_MAX_DAMAGED_PARTS = 512,
    RP_MAX_LOAD_STEPS = 4096,
    RP_MAX_EXPLOSIONS = 4,
};

// Hits, blasts and collisions.
enum { RP_MAX_WAITING_JOBS = 8192 };

typedef struct {
    float amount;
    float impulse;           // newton seconds; of a blast, on each square metre
    uint16_t element;        // or RP_NONE
    const rp_strike *strike; // by which a weapon is known, or NULL
    rp_culprit culprit;      // nobody, when zeroed
} rp_battering;

// Places and directions are in the world.
void rp_breaking_hit(rp_world *world, const rp_solid_part *solid, rp_vec3 place, rp_vec3 direction,
                     const rp_battering *battering);

typedef struct {
    rp_vec3 centre;
    float radius;
    rp_falloff falloff;
    float cover; // the share that reaches a part which the unbreakable level hides
} rp_blast;

void rp_breaking_blast(rp_world *world, const rp_blast *blast, const rp_battering *battering);

// One side of a collision. Report each side that is a part, with the same energy.
typedef struct {
    uint32_t site;
    uint32_t part; // solid; any of a piece will do, since the nearest to the place is taken
    rp_vec3 place;
    float speed;  // at which the two closed
    float joules; // that the collision took: half of the impulse times the speed
    rp_culprit culprit;
} rp_collision;

// It only queues, so it may be called from the physics. It also gives the cue of a landing.
void rp_breaking_collide(rp_world *world, const rp_collision *collision);

// Breaks it now, as that culprit's doing. The ruin is sorted out later in the tick, or in the next.
void rp_breaking_break(rp_world *world, rp_break change, rp_culprit culprit);

// Whoever last damaged what stands of a site; and whoever set a piece loose or last hit it.
rp_culprit rp_breaking_site_culprit(const rp_world *world, uint32_t site);
rp_culprit rp_breaking_piece_culprit(const rp_world *world, const rp_piece *piece);

// For a piece that another has knocked into motion. Nobody takes nothing from somebody.
void rp_breaking_blame(rp_world *world, const rp_piece *piece, rp_culprit culprit);

// Whether no damage, fuse or examination of loads is waiting.
bool rp_breaking_is_idle(const rp_world *world);

// From the structure's space to where the part is now.
const rp_matrix *rp_part_placement(const rp_ruin *ruin, uint32_t site, uint32_t part);

// Never more than the true distance, and below 0 inside.
float rp_part_distance(const rp_part *part, rp_vec3 place);

static inline const rp_material *rp_material_of(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    return &ruin->game->destruction->materials[rp_ruin_structure(ruin, site)->parts[part].material];
}

#endif
