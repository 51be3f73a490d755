// What the files of the breaking service share.
#ifndef RP_BREAKING_WORKS_H
#define RP_BREAKING_WORKS_H

#include "destruction/load.h"
#include "sim/breaking/breaking.h"

// First in, first out, without a limit. Its items are a block of a pool. It is empty when zeroed.
typedef struct {
    uint8_t *items;
    size_t first; // in bytes
    size_t end;
} rp_backlog;

// What is kept for a site that has been damaged.
typedef struct {
    float *wear;          // by part: the damage that it has taken
    rp_culprit *culprits; // by a piece's first leaf; NULL until there is a piece
    uint32_t part_count;
    rp_culprit culprit;
    bool awaits_load_test;
} rp_record;

typedef enum {
    RP_JOB_HIT,
    RP_JOB_BLAST,
    RP_JOB_COLLISION,
    RP_JOB_LOOSENING,
    RP_JOB_FOOTINGS
} rp_job_kind;

// Damage that waits. Places on parts are in their structure's space, since a piece may move on.
typedef struct {
    rp_job_kind kind;
    rp_battering battering;
    uint32_t site;
    uint32_t part;
    rp_vec3 place;
    rp_vec3 direction; // in the world
    rp_blast blast;
    rp_box lost; // in the world: what the part stood on
} rp_job;

// A part that a blast has yet to reach.
typedef struct {
    uint32_t site;
    uint32_t part;
    float absorbed; // by its ancestors
} rp_exposure;

typedef struct {
    uint32_t site;
    uint32_t part;
    uint32_t due_tick;
    rp_culprit culprit;
} rp_fuse;

// The parts that one body has spent in this tick.
typedef struct {
    rp_actor_id body;
    uint32_t parts;
} rp_tally;

typedef struct rp_breaking {
    rp_pool pool;
    rp_record **records; // by site, or NULL
    rp_backlog jobs;
    rp_backlog exposures;  // of the first job, if that is a blast which has begun
    rp_backlog pushes;     // jobs that are done but for moving the pieces that they have made
    rp_backlog fuses;      // in the order of their lighting
    rp_backlog load_tests; // sites
    rp_backlog tallies;
    rp_load_test load_test;
    uint32_t tested_site;
    bool is_testing;
    bool is_test_stale; // something that it has weighed has fallen since
    int32_t parts_left; // of this tick's count
    uint32_t cues_left[RP_MATERIAL_CUES];
    bool has_refused_job; // since the last fault
} rp_breaking;

// backlog.c

// Each item of one backlog has the same size. A pointer is good until the next is added.
void *rp_backlog_add(rp_pool *pool, rp_backlog *backlog, size_t size);

static inline bool rp_backlog_is_empty(const rp_backlog *backlog) {
    return backlog->first == backlog->end;
}

static inline void *rp_backlog_first(const rp_backlog *backlog) {
    return backlog->items + backlog->first;
}

static inline void *rp_backlog_take(rp_backlog *backlog, size_t size) {
    backlog->first += size;
    return backlog->items + backlog->first - size;
}

#define RP_BACKLOG_ADD(breaking, backlog, type) \
    (*(type *)rp_backlog_add(&(breaking)->pool, &(breaking)->backlog, sizeof(type)))
#define RP_BACKLOG_TAKE(breaking, backlog, type) \
    (*(type *)rp_backlog_take(&(breaking)->backlog, sizeof(type)))

// A job beyond RP_MAX_WAITING_JOBS is refused, which the tick reports as a fault.
void rp_job_add(rp_world *world, const rp_job *job);

// records.c

// Touches the site. The record's arrays are good until the next break.
rp_record *rp_record_of(rp_world *world, uint32_t site);
void rp_records_clear(rp_world *world);
uint64_t rp_records_hash(const rp_world *world, uint64_t hash);

// Blames it for the piece that the part is in, or for the site if the part stands.
void rp_record_blame(rp_world *world, uint32_t site, uint32_t part, rp_culprit culprit);
void rp_record_inherit(rp_world *world, const rp_piece *piece, const rp_piece *parent);

// wear.c

// Whether that would spend a solid part, and each descendant at the place down to a leaf.
bool rp_wear_would_hole(rp_world *world, const rp_job *job, float amount);

// Deals damage to a solid part at a place. Returns what is left for its children if that has
// broken it, and otherwise less than 0.
float rp_wear_down(rp_world *world, const rp_job *job, float amount);

// Deals a job's damage to its part, and what is left to each child at its place in turn. Returns
// the last part that this reached.
uint32_t rp_wear_through(rp_world *world, const rp_job *job);

// Breaks the bonds that lead out of a solid part and cannot bear a blast, whose centre is in the
// structure's space.
void rp_wear_bonds(rp_world *world, const rp_job *job, const rp_blast *blast);

// Breaks every bond that leads out of a solid part.
void rp_wear_tear_out(rp_world *world, const rp_job *job);

// cues.c
void rp_breaking_cues_renew(rp_breaking *breaking);

// Does nothing if the material has none of that kind, or this tick has had enough of them.
void rp_breaking_cue(rp_world *world, const rp_material *material, rp_material_cue kind,
                     rp_vec3 place, float magnitude);

// tallies.c
void rp_tally_count(rp_world *world, rp_actor_id body);

// Events can lead to strikes, so they wait until the tick's damage has been dealt.
void rp_tallies_tell(rp_world *world);

// props.c

// Cuts a standing part's anchor if that only stands for resting there.
void rp_prop_loosen(rp_world *world, uint32_t site, uint32_t part);

// For a part that stood until now: queues the loosening of the props on it, and a test of the
// anchors that it held.
void rp_props_undermine(rp_world *world, uint32_t lost_site, uint32_t lost_part);

// footings.c

// Whether any leaf of a part is anchored within a box of the world.
bool rp_footings_touch(const rp_ruin *ruin, uint32_t site, uint32_t root, rp_box lost);

// Breaks those anchors of the job's part which were on what is lost, and are on nothing now.
void rp_footings_test(rp_world *world, const rp_job *job);

// blasts.c

// Goes on with the first job. Returns whether it is done.
bool rp_blast_advance(rp_world *world, const rp_job *job);
void rp_blast_throw(rp_world *world, const rp_job *job);

// collisions.c
void rp_collision_deal(rp_world *world, rp_job job);

// Loosens the parts near the job's place, among the descendants of one.
void rp_crater_dig(rp_world *world, rp_job job, uint32_t around);

// fuses.c
void rp_fuse_light(rp_world *world, uint32_t site, uint32_t part, rp_culprit culprit);
void rp_fuses_burn(rp_world *world);

// loads.c
void rp_loads_suspect(rp_world *world, uint32_t site);
void rp_loads_test(rp_world *world);
void rp_loads_clear(rp_world *world);

#endif
