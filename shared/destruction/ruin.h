// What has become of a level's structures in one match. The server and each client keep one.
//
// Its state is the set of broken parts and bonds, which only grows, and the poses of loose pieces.
// Which pieces there are follows from that set alone, in whatever order it was filled.
//
// A part is *solid* while it is not broken and has no parent, or a broken one. Only solid parts
// are hit, walked on and drawn. A broken leaf has turned to debris.
#ifndef RP_DESTRUCTION_RUIN_H
#define RP_DESTRUCTION_RUIN_H

#include "base/pool.h"
#include "destruction/destruction.h"

typedef enum {
    RP_BREAK_BOND,    // also breaks the parts that hold both of its leaves
    RP_BREAK_PART,    // into its children, or a leaf into debris; also breaks its ancestors
    RP_BREAK_CRUMBLE, // a part with all its descendants, likewise
    RP_BREAK_SHATTER, // a whole pane, into new shards; see shatter.h
    RP_BREAK_KINDS
} rp_break_kind;

typedef struct {
    rp_break_kind kind;
    uint32_t site;
    uint32_t subject; // the bond, the part, or the seed of the shards
} rp_break;

// Where a piece has come to rest, in the whole numbers that both sides derive its pose from.
typedef struct {
    int32_t place[3];    // of the centre of its first leaf, in 1024ths of a metre
    int16_t rotation[3]; // a unit quaternion without its largest component
    uint16_t largest;
} rp_resting_pose;

// Solid parts that are bonded to one another, and no longer to the world. Any break in a piece
// ends it, and makes new ones of what is left.
typedef struct rp_piece {
    rp_box box; // in the world
    rp_matrix placement;
    bool is_resting; // only then is it walked on
    bool is_cracked; // it will end when the ruin is next sorted out
    uint32_t site;
    uint32_t first_leaf; // which names it in its site
    uint32_t formed_tick;
    rp_rigid_pose pose; // from its structure's space to the world
    rp_resting_pose rest;
    rp_vec3 velocity; // of its centre of mass
    rp_vec3 spin;     // radians a second, about the world's axes
    rp_mass mass;     // these two in its structure's space
    rp_box own_box;
    void *keeper; // whatever the ruin's owner keeps for it
    uint32_t part_count;
    uint32_t parts[]; // in rising order
} rp_piece;

typedef struct {
    rp_piece *piece;      // of a solid part; NULL while it stands
    uint32_t broken_tick; // or RP_NEVER
    uint32_t loosed_tick; // when it left its place in a piece, or RP_NEVER
    uint32_t mark;        // of the last search to reach it
} rp_part_state;

// A list whose items are a block of a pool.
typedef struct {
    void **items;
    uint32_t count;
} rp_pointers;

// The state of a site that has been touched.
typedef struct {
    const rp_structure *structure;
    uint32_t site;
    rp_part_state *parts;
    uint64_t *broken_bonds; // a bit for each; see rp_bond_holds
    rp_pointers pieces;     // in the order of their first leaves
    rp_box rubble_box;      // around all its pieces, wherever they have been
    uint32_t tree_node;     // its leaf in the tree of the sites, once it has had a piece
    bool is_shattered;      // its structure is then its own, made from the seed
    uint32_t shatter_seed;
    bool is_unsorted;
    uint32_t *suspects; // standing leaves that may have lost their hold since it was sorted out
    uint32_t suspect_count;
    void *keeper; // whatever the ruin's owner keeps for it
} rp_wreck;

// Each function may be NULL. None may change the ruin.
typedef struct {
    void *context;
    void (*will_break)(void *context,
                       const rp_break *change); // only for one that changes something
    // A leaf has turned to debris. `piece` is the one that it was in, or NULL.
    void (*crumbled)(void *context, uint32_t site, uint32_t leaf, const rp_piece *piece);
    // `parent` is the piece that it was in, which ends afterwards; or NULL if it stood.
    void (*piece_formed)(void *context, rp_piece *piece, const rp_piece *parent);
    void (*piece_ended)(void *context, rp_piece *piece);
    void (*ground_changed)(void *context, rp_box box); // what is walked on, in the world
} rp_ruin_listener;

typedef struct rp_ruin {
    rp_level level; // with the standing parts and the resting pieces as its obstacles
    const rp_game *game;
    const rp_site_plan *plan;
    rp_ruin_listener listener;
    uint32_t tick;        // with which breaks are stamped; its owner sets it
    rp_wreck **wrecks;    // by site; NULL while it is untouched
    rp_pointers touched;  // the wrecks, in the order of their sites
    rp_pointers unsorted; // those with breaks that have not been followed up
    uint32_t piece_count;
    rp_box_node *rubble_nodes; // see rubble_tree.c; NULL until there has been a piece
    uint32_t
        gathered_count; // of parts whose triangles were asked for: a measure of work that wraps
    rp_pool pool;

    // Scratch for searches. Each is a block of the pool.
    uint32_t last_mark;
    uint32_t *found;
    uint32_t *waiting;
    rp_facet *facets;
} rp_ruin;

// NULL if the level has no structures. It takes nothing from the heap until it has used up
// `reserve_bytes`.
rp_ruin *rp_ruin_create(const rp_game *game, const rp_level *level, rp_ruin_listener listener,
                        size_t reserve_bytes);
void rp_ruin_destroy(rp_ruin *ruin);

// Makes everything whole again. Every piece ends.
void rp_ruin_mend(rp_ruin *ruin);

// The state of a site, which this makes if it is untouched.
rp_wreck *rp_ruin_touch(rp_ruin *ruin, uint32_t site);

// Whether it names something that there is, for a break from outside.
bool rp_break_is_sound(const rp_ruin *ruin, const rp_break *change);

// Returns whether that changed anything. Pieces are out of date until rp_ruin_sort_out.
bool rp_ruin_break(rp_ruin *ruin, rp_break change);

// Makes pieces of what the breaks since the last call have cut off. It searches only from where
// they were. A new piece is awake, and moves as that place of its parent did.
void rp_ruin_sort_out(rp_ruin *ruin);

// Of the broken set and the poses of the resting pieces, which a client ends up sharing.
uint64_t rp_ruin_hash(const rp_ruin *ruin);

static inline const rp_structure *rp_ruin_structure(const rp_ruin *ruin, uint32_t site) {
    const rp_wreck *wreck = ruin->wrecks[site];
    return wreck != NULL ? wreck->structure : ruin->plan->sites[site].structure;
}

// The part in which a break lies: for a bond, its first leaf.
static inline uint32_t rp_break_part(const rp_ruin *ruin, const rp_break *change) {
    if (change->kind == RP_BREAK_BOND) {
        return rp_ruin_structure(ruin, change->site)->bonds[change->subject].leaves[0];
    }
    return change->kind == RP_BREAK_SHATTER ? 0 : change->subject;
}

static inline bool rp_part_is_broken(const rp_wreck *wreck, uint32_t part) {
    return wreck->parts[part].broken_tick != RP_NEVER;
}

static inline bool rp_bond_is_marked(const rp_wreck *wreck, uint32_t bond) {
    return wreck->broken_bonds[bond / 64] >> bond % 64 & 1;
}

// A bond goes with either of its leaves, without being marked.
static inline bool rp_bond_holds(const rp_wreck *wreck, uint32_t bond) {
    const uint32_t *leaves = wreck->structure->bonds[bond].leaves;
    return !rp_bond_is_marked(wreck, bond) && !rp_part_is_broken(wreck, leaves[0]) &&
           (leaves[1] == RP_NO_PART || !rp_part_is_broken(wreck, leaves[1]));
}

// The solid part that holds one which is not broken.
static inline uint32_t rp_solid_around(const rp_wreck *wreck, uint32_t part) {
    const rp_part *parts = wreck->structure->parts;
    while (parts[part].parent != RP_NO_PART && !rp_part_is_broken(wreck, parts[part].parent)) {
        part = parts[part].parent;
    }
    return part;
}

// rubble_tree.c: gives the next wreck whose pieces a probe may meet, from a cursor that begins at
// 0. False if there are no more.
bool rp_rubble_tree_next(const rp_ruin *ruin, const rp_probe *probe, uint32_t *cursor,
                         const rp_wreck **wreck);

// pieces.c

// The piece that holds a part; NULL if that stands or is broken.
rp_piece *rp_ruin_piece_of(const rp_ruin *ruin, uint32_t site, uint32_t part);

// Wakes it, if it was resting, and puts it there.
void rp_piece_move(rp_ruin *ruin, rp_piece *piece, rp_rigid_pose pose);

// The nearest to where it is now.
rp_resting_pose rp_piece_resting_pose(const rp_ruin *ruin, const rp_piece *piece);
void rp_piece_rest(rp_ruin *ruin, rp_piece *piece, rp_resting_pose rest);

static inline rp_vec3 rp_piece_centre(const rp_piece *piece) {
    return rp_matrix_point(&piece->placement, piece->mass.centre);
}

static inline rp_vec3 rp_piece_velocity_at(const rp_piece *piece, rp_vec3 place) {
    return rp_vec3_add(piece->velocity,
                       rp_vec3_cross(piece->spin, rp_vec3_subtract(place, rp_piece_centre(piece))));
}

#endif
