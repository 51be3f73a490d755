// Draws the crowd: one call for each level of detail, and one for the stands. The CPU only sorts
// sections into the levels; shaders work out each spectator's place, look and pose.
#ifndef RP_VIEWER_RENDER_CROWD_PASS_H
#define RP_VIEWER_RENDER_CROWD_PASS_H

#include "render/baked_mesh.h"
#include "render/stand_pass.h"
#include "scene/seating.h"

enum { RP_CROWD_DRAW_CALLS = 8 };

// A painting shows a whole section on one quad.
typedef enum {
    RP_DETAIL_MODEL,
    RP_DETAIL_FAR_MODEL,
    RP_DETAIL_IMPOSTOR,
    RP_DETAIL_PAINTING,
    RP_DETAILS
} rp_crowd_detail;

// It is ready when zeroed.
typedef struct {
    uint32_t revision;
    rp_seating seating;
    rp_stand_pass stands;
    rp_baked_mesh meshes[2]; // the far one is empty if the stage has none
    rp_image impostors;
    rp_table rows;
    rp_table chosen; // the sections of one level of detail
    GLuint quads;    // a vertex array with only indices, for a quad on each seat of a section
    bool has_drawn_own_view; // in this frame
    size_t side_views;

    // Of the last view.
    size_t section_counts[RP_DETAILS];
    float sections[RP_DETAILS][RP_SEATING_SECTIONS];
    uint32_t spectators[RP_DETAILS];
} rp_crowd_pass;

// Once a frame, before any view. Prints why it fails.
bool rp_crowd_pass_prepare(rp_crowd_pass *pass, rp_gpu *gpu, const rp_frame *frame);

// Into a G-buffer that is `height` pixels high. Views other than the frame's own get no meshes, and
// only the first two of them get a crowd.
void rp_crowd_pass_draw(rp_crowd_pass *pass, const rp_drawing *drawing, const rp_lens *lens,
                        int height);

#endif
