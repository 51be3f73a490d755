// What the files of this folder share. A chunk is what is kept of a piece that is not simply at
// rest; one that is has none, and costs nothing.
#ifndef RP_SIM_RUBBLE_CHUNKS_H
#define RP_SIM_RUBBLE_CHUNKS_H

#include "physics/physics.h"
#include "sim/breaking/breaking.h"
#include "sim/rubble/rubble.h"

typedef enum {
    RP_CHUNK_WAITING,  // loose, and without a body yet
    RP_CHUNK_MOVING,   // with a body
    RP_CHUNK_ORPHANED, // left of a piece that was resting, and about to rest where it is
    RP_CHUNK_STIRRED,  // resting, but something beside it has changed
    RP_CHUNK_ON_TRIAL, // resting, with a ghost that finds out whether it still can
    RP_CHUNK_DOOMED,   // crumbled; it ends when the ruin is next sorted out
    RP_CHUNK_STATES
} rp_chunk_state;

typedef struct rp_chunk {
    struct rp_chunk *previous;
    struct rp_chunk *next;
    rp_chunk_state state;
    rp_piece *piece;
    rp_rigid *body;
    uint32_t hull_count;
    float worth; // for a place among the moving
    float reach; // from its centre of mass
    uint32_t woken_tick;
    uint32_t still_tick; // since when it has stayed near `still_pose`
    rp_rigid_pose still_pose;
    rp_box load_box;   // where it was when pieces last rested on it
    bool is_touching;  // anything but limbs, in the last step
    bool is_sleepy;    // it comes to rest in this tick
    bool bears_rubble; // pieces may rest on it, and have to be told as it leaves
    rp_collision blow; // the sum of those in the last step
    float hardest_joules;
} rp_chunk;

typedef struct {
    rp_chunk *first;
    rp_chunk *last;
    uint32_t count;
    uint32_t hull_count;
} rp_chunk_list;

// The hardest that a body has lately been hit.
typedef struct {
    rp_actor_id body;
    uint32_t tick;
    float joules;
} rp_bruise;

// A hull may hold a piece this far from what it lies on.
#define RP_NEIGHBOUR_METRES 0.1F

enum { RP_MAX_CHANGED_BOXES = 32 };

typedef struct rp_rubble {
    rp_pool pool;
    rp_chunk_list lists[RP_CHUNK_STATES];
    rp_box changed[RP_MAX_CHANGED_BOXES]; // where ground has gone since the last step
    uint32_t changed_count;
    bool is_quiet;      // what happens to the ground now stirs nothing
    rp_bruise *bruises; // by slot
} rp_rubble;

// The chunk may leave the list meanwhile.
#define RP_EACH_CHUNK(chunk, world, state)                                        \
    for (rp_chunk * (chunk) = (world)->rubble->lists[state].first, *chunk##_next; \
         (chunk) != NULL && (chunk##_next = (chunk)->next, true); (chunk) = chunk##_next)

// chunks.c
rp_chunk *rp_chunk_create(rp_world *world, rp_piece *piece, rp_chunk_state state);
void rp_chunk_destroy(rp_world *world, rp_chunk *chunk);
void rp_chunk_turn(rp_world *world, rp_chunk *chunk, rp_chunk_state state);
void rp_chunk_give_body(rp_world *world, rp_chunk *chunk, uint32_t most_hulls);
void rp_chunk_wake(rp_world *world, rp_chunk *chunk); // one that is at rest, as it lies
void rp_chunk_crumble(rp_world *world, rp_chunk *chunk);
void rp_chunk_push(rp_chunk *chunk, rp_vec3 impulse, rp_vec3 place);
void rp_chunk_tell_piece(rp_world *world, const rp_chunk *chunk); // where its body is
rp_chunk *rp_chunk_of(const rp_rigid *body); // NULL for NULL, a limb or one that is gone
rp_vec3 rp_piece_spin_from(const rp_piece *piece, rp_vec3 moment); // of an impulse
void rp_rubble_stir(rp_world *world, rp_piece *piece);
void rp_rubble_note_change(rp_world *world, rp_box box);

// hulls.c: the shapes are in the structure's space, and some are kept in `carvings`.
typedef struct {
    rp_rigid_shape shapes[RP_MAX_PIECE_HULLS];
    rp_carving carvings[RP_MAX_PIECE_HULLS];
    uint32_t count;
} rp_hulls;

void rp_hulls_fit(rp_hulls *hulls, const rp_structure *structure, const rp_piece *piece,
                  uint32_t limit, rp_pool *scratch);

// admission.c: gives bodies to chunks, and crumbles those that there is no room for.
void rp_rubble_admit(rp_world *world);

// sleep.c
void rp_rubble_rest_orphans(rp_world *world);
void rp_rubble_stir_changed(rp_world *world);
void rp_rubble_settle(rp_world *world); // after a step
void rp_chunk_load(rp_chunk *bearer);   // notes that pieces rest on it where it is

// 0 at first. It grows for one that stays awake, which then rolls and bounces ever less.
float rp_chunk_weariness(const rp_world *world, const rp_chunk *chunk);

// clumps.c: wakes a resting piece with all that it is wedged in, if nothing else holds them.
bool rp_clump_drop_if_unheld(rp_world *world, rp_piece *piece);

// impacts.c: after a step. It also moves the pieces to where their bodies are.
void rp_rubble_follow_impacts(rp_world *world);

// crushing.c: before a step.
void rp_rubble_crush(rp_world *world);

// underfoot.c
void rp_rubble_drop_unsupported(rp_world *world);
void rp_rubble_free_buried(rp_world *world, const rp_piece *piece);

// nearness.c
typedef struct {
    uint32_t part;
    rp_vec3 place;  // on the part
    rp_vec3 normal; // out of it
    float gap;      // negative for an overlap
} rp_brush;

rp_box rp_capsule_box(const rp_capsule *capsule);

// The part that is nearest to the capsule, of those that touch it now or will within `seconds`.
// Each that has to be measured is taken from `tests_left`.
bool rp_piece_brushes(const rp_ruin *ruin, const rp_piece *piece, const rp_capsule *capsule,
                      float seconds, int32_t *tests_left, rp_brush *brush);

#endif
