// What can be broken, and what has become of it. Include riposte/client.h.
//
// A level places structures at *sites*, numbered from 0. A structure is a tree of convex *parts*,
// numbered from 0 too. To draw a ruin, draw each site's standing parts, the pieces and the debris.
// All of it is as of the last update, on the clock by which other actors are shown.
//
// The SDK shows nothing until one of the functions that take a client which is not const has been
// called. From then on it simulates debris, and gives RP_EVENT_RUIN.
#ifndef RIPOSTE_RUINS_H
#define RIPOSTE_RUINS_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Takes a structure's space to the world: it turns, and then moves.
typedef struct {
    rp_vector position;
    float rotation[4]; // x, y, z, w
} rp_ruin_pose;

typedef struct {
    uint32_t site_count; // 0 in a level without structures
    uint32_t material_count;
    uint32_t revision;   // rises whenever any site's does
    bool is_catching_up; // the server is still telling of what broke before
    uint32_t reserved[6];
} rp_ruin_info;

// How many sites and materials there are, and whether any site has changed.
RP_API rp_result rp_client_ruin(rp_client *client, rp_ruin_info *info);

// Names and numbers hold until the next RP_RELOAD_DONE or rp_client_connect.
typedef struct {
    const char *name;
    float density; // kilograms a cubic metre
    bool is_transparent;
    uint32_t reserved[5];
} rp_material_info;

// `material` is below the ruin's `material_count`.
RP_API rp_result rp_client_material(const rp_client *client, uint32_t material,
                                    rp_material_info *info);

typedef struct {
    const char *name;      // "" if the level gives none
    const char *structure; // its name
    // Equal shapes have the same parts, so meshes can be kept by shape and part. A site that
    // fractures at run time gets a shape of its own.
    uint32_t shape;
    uint32_t part_count;
    uint32_t revision; // the ruin's, when its shape or its standing parts last changed; from 1
    rp_ruin_pose pose;
    rp_vector lowest; // the box around it when whole, in the world
    rp_vector highest;
    uint32_t reserved[6];
} rp_site_info;

// `site` is below the ruin's `site_count`.
RP_API rp_result rp_client_site(rp_client *client, uint32_t site, rp_site_info *info);

// The sites whose revision is above that one, so all for 0. It takes time only for those.
RP_API size_t rp_client_changed_sites(rp_client *client, uint32_t revision, uint32_t *sites,
                                      size_t capacity);

// The parts to draw at the site's pose.
RP_API size_t rp_client_standing_parts(rp_client *client, uint32_t site, uint32_t *parts,
                                       size_t capacity);

// In its structure's space.
typedef struct {
    rp_vector corners[3]; // counter-clockwise seen from outside
    rp_vector normals[3];
    uint32_t colours[3]; // 0xRRGGBB
    uint32_t material;
    bool is_inner; // a break laid it open
    uint32_t reserved[5];
} rp_ruin_triangle;

// The surface of one part, whether it stands, is in a piece or has crumbled.
RP_API size_t rp_client_part_triangles(rp_client *client, uint32_t site, uint32_t part,
                                       rp_ruin_triangle *triangles, size_t capacity);

// Parts that have come loose together. A break in a piece ends it, and makes new ones.
typedef struct {
    uint32_t id; // never 0, and never used again; its parts do not change
    uint32_t site;
    const uint32_t *parts; // until the next update
    uint32_t part_count;
    rp_ruin_pose pose;
    rp_vector centre; // of mass
    rp_vector velocity;
    float kilograms;
    bool is_resting; // only then is it walked on
    uint32_t reserved[6];
} rp_piece_info;

// Every piece, moving or at rest.
RP_API size_t rp_client_pieces(rp_client *client, rp_piece_info *pieces, size_t capacity);

typedef uint32_t rp_debris_kind;
enum {
    RP_DEBRIS_PART = 1, // has crumbled, but its chips are not all out: draw its triangles
    RP_DEBRIS_CHIP = 2,
    RP_DEBRIS_DUST = 3
};

// It is only to be looked at, and touches no actor.
typedef struct {
    rp_debris_kind kind;
    uint32_t site; // these two are the part that it is, or that it came from
    uint32_t part;
    uint32_t material;
    uint32_t colour; // 0xRRGGBB
    uint32_t seed;   // the same on every client, for choosing a mesh
    rp_ruin_pose pose;
    rp_vector size; // of a chip or a cloud, along its own axes, about the pose's position
    float opacity;
    uint32_t reserved[4];
} rp_debris_info;

// All the debris that there is to draw.
RP_API size_t rp_client_debris(rp_client *client, rp_debris_info *debris, size_t capacity);

typedef struct {
    float fraction; // as from rp_client_trace
    bool has_part;  // else it met the level or nothing, and what follows is zero
    uint32_t site;
    uint32_t part;
    uint32_t piece; // 0 if the part stands
    uint32_t material;
    rp_vector point;
    rp_vector normal;
    uint32_t reserved[4];
} rp_part_hit;

// Like rp_client_trace, but it meets the parts as they are shown, moving pieces too.
RP_API rp_result rp_client_trace_part(rp_client *client, rp_vector from, rp_vector to, float radius,
                                      rp_part_hit *hit);

typedef uint32_t rp_ruin_event_kind;
enum {
    RP_RUIN_CRACKED = 1,  // a bond broke, or a part broke into its children
    RP_RUIN_CRUMBLED = 2, // a part turned to debris
    RP_RUIN_LOOSED = 3,   // a piece formed
    RP_RUIN_IMPACT = 4,   // a piece was stopped or turned aside
    RP_RUIN_SETTLED = 5,  // a piece came to rest
    RP_RUIN_MENDED = 6    // all is whole again, for a new match; nothing else is set
};

// None comes for what happened before the client joined.
typedef struct {
    rp_ruin_event_kind kind;
    uint32_t site;
    uint32_t part;  // for a piece, its first
    uint32_t piece; // or 0
    uint32_t material;
    rp_vector place;
    float kilograms; // of the part or the piece
    float speed;     // of an impact: by how much the velocity changed
    uint32_t reserved[4];
} rp_ruin_event;

#ifdef __cplusplus
}
#endif

#endif
