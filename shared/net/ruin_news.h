// A *parcel* is what one snapshot tells of a ruin. It has a head and four lists: a stretch of a
// survey of the broken set, breaks in their order, resting poses, and motions. No coding depends on
// the state of the ruin, so a parcel can be read by a client that cannot use it.
#ifndef RP_NET_RUIN_NEWS_H
#define RP_NET_RUIN_NEWS_H

#include "destruction/ruin.h"
#include "net/wire.h"

enum {
    RP_MAX_PARCEL_NEWS = 16384,
    RP_MAX_RUIN_NEWS_BITS = 512, // of any one item, with the flag before it
    RP_MAX_FALL = 31,
};

// As the tick of news: it happened before the client's time.
#define RP_LONG_AGO 0U

// An awake piece at one moment, in the world.
typedef struct {
    rp_vec3 centre; // of mass
    rp_quat rotation;
    rp_vec3 velocity;
    rp_vec3 spin;
    float fall; // its acceleration downwards
} rp_piece_motion;

typedef enum { RP_RUIN_NEWS_BREAK, RP_RUIN_NEWS_REST, RP_RUIN_NEWS_MOTION } rp_ruin_news_kind;

typedef struct {
    rp_ruin_news_kind kind;
    uint32_t tick;
    uint32_t site;
    uint32_t first_leaf; // of a piece
    bool needs_basis;    // a motion of a piece that only this parcel or its basis may tell of
    union {
        rp_break change;
        rp_resting_pose rest;
        rp_piece_motion motion;
    };
} rp_ruin_news;

typedef struct {
    uint32_t era;       // how often the ruin has been mended
    uint32_t basis_age; // of the snapshot whose parcel this continues; 0: it needs none
    bool is_catching_up;
    RP_LIST(rp_ruin_news) news;
} rp_parcel;

// What an item is coded against: the snapshot, and the items before it in the parcel.
typedef struct {
    const rp_site_plan *plan;
    uint32_t snapshot_tick;
    uint32_t tick;
    uint32_t site;
    uint32_t subjects[2]; // the last part and bond
    uint32_t next_place;  // of a survey
    uint32_t usual_gap;   // likewise, in eighths
} rp_parcel_coder;

static inline rp_parcel_coder rp_parcel_coder_of(const rp_site_plan *plan, uint32_t tick) {
    return (rp_parcel_coder){.plan = plan, .snapshot_tick = tick, .tick = tick};
}

// A survey lists the *places* of a wreck that are broken: its parts, and after them its bonds.
// A shattered wreck's seed comes before them.
static inline uint32_t rp_survey_length(const rp_wreck *wreck) {
    return wreck->structure->part_count + wreck->structure->bond_count;
}

// Leaves out a bond that has gone with one of its leaves.
bool rp_survey_lists(const rp_wreck *wreck, uint32_t place);
rp_break rp_survey_break(const rp_wreck *wreck, uint32_t place);

// In this order. After each list comes rp_parcel_end_list.
void rp_parcel_write_head(rp_writer *writer, uint32_t era, uint32_t basis_age);
void rp_parcel_begin_site(rp_writer *writer, rp_parcel_coder *coder, const rp_wreck *wreck);
void rp_parcel_write_place(rp_writer *writer, rp_parcel_coder *coder, uint32_t place);
void rp_parcel_end_site(rp_writer *writer, const rp_parcel_coder *coder);
void rp_parcel_write_break(rp_writer *writer, rp_parcel_coder *coder, const rp_break *change,
                           uint32_t tick);
void rp_parcel_write_rest(rp_writer *writer, rp_parcel_coder *coder, const rp_piece *piece,
                          uint32_t tick);
// What rp_motion_write gives follows it.
void rp_parcel_begin_motion(rp_writer *writer, rp_parcel_coder *coder, uint32_t site,
                            bool needs_basis);
void rp_parcel_write_foot(rp_writer *writer, bool is_catching_up);

static inline void rp_parcel_end_list(rp_writer *writer) {
    rp_write_flag(writer, false);
}

// It is the same for every client.
void rp_motion_write(rp_writer *writer, const rp_site_plan *plan, const rp_piece *piece,
                     float fall);

// False if the snapshot has none. Whether its parts, bonds and pieces exist is left to the caller.
bool rp_parcel_read(rp_reader *reader, const rp_site_plan *plan, uint32_t tick, rp_parcel *parcel);

// The piece that news of a rest or a motion is about, or NULL. The ruin must be sorted out.
rp_piece *rp_ruin_news_piece(const rp_ruin *ruin, const rp_ruin_news *news);

// Half the diagonal of its box.
static inline float rp_piece_radius(const rp_piece *piece) {
    return rp_vec3_distance(piece->own_box.lowest, piece->own_box.highest) / 2;
}

static inline rp_rigid_pose rp_motion_pose(const rp_piece_motion *motion, const rp_piece *piece) {
    rp_vec3 arm = rp_quat_rotate(motion->rotation, piece->mass.centre);
    return (rp_rigid_pose){rp_vec3_subtract(motion->centre, arm), motion->rotation};
}

static inline rp_piece_motion rp_motion_of(const rp_piece *piece) {
    return (rp_piece_motion){rp_piece_centre(piece), piece->pose.rotation, piece->velocity,
                             piece->spin, 0};
}

static inline bool rp_piece_rests_at(const rp_piece *piece, const rp_resting_pose *rest) {
    return piece->is_resting && memcmp(&piece->rest, rest, sizeof *rest) == 0;
}

#endif
