// The outlines come from the shell's edges. GLU's tessellator fills them, holes and crossings
// included; that part of GLU makes no call to OpenGL.
#include "fracture/section.h"

#include "fracture/joining.h"

#include <GL/glu.h>
#include <stdlib.h>

typedef RP_LIST(rp_arrow) arrow_list;

typedef struct {
    rp_arena arena;
    rp_points triangles;
} filling;

static bool is_above(const rp_shells *shells, const rp_plane *plane, uint32_t point) {
    return rp_plane_height(plane, shells->points[point]) > 0;
}

// Each arrow leads from one edge that crosses the plane to the next. An edge is named by its point
// below and its point above.
static arrow_list find_outlines(const rp_shells *shells, const rp_shell *shell,
                                const rp_plane *plane) {
    arrow_list arrows = {0};
    for (uint32_t index = 0; index < shell->triangle_count; index++) {
        const uint32_t *points = shell->triangles[index].points;
        bool above[3] = {is_above(shells, plane, points[0]), is_above(shells, plane, points[1]),
                         is_above(shells, plane, points[2])};
        if (above[0] == above[1] && above[1] == above[2]) {
            continue;
        }
        rp_arrow arrow = {0};
        for (int corner = 0; corner < 3; corner++) {
            int next = (corner + 1) % 3;
            if (above[corner] && !above[next]) {
                arrow.from = (uint64_t)points[next] << 32 | points[corner];
            } else if (!above[corner] && above[next]) {
                arrow.to = (uint64_t)points[corner] << 32 | points[next];
            }
        }
        *RP_LIST_PUSH(arrows) = arrow;
    }
    rp_arrows_chain(arrows.items, arrows.count);
    return arrows;
}

static GLdouble *crossing_of(filling *self, const rp_shells *shells, const rp_plane *plane,
                             uint64_t edge) {
    rp_vec3 below = shells->points[edge >> 32];
    rp_vec3 above = shells->points[(uint32_t)edge];
    float depth = rp_plane_height(plane, below);
    rp_vec3 point = rp_vec3_blend(below, above, depth / (depth - rp_plane_height(plane, above)));
    return rp_arena_copy(&self->arena, (GLdouble[]){point.x, point.y, point.z},
                         3 * sizeof(GLdouble));
}

static void take_corner(void *corner, void *context) {
    filling *self = context;
    const GLdouble *place = corner;
    *RP_LIST_PUSH(self->triangles) = (rp_vec3){(float)place[0], (float)place[1], (float)place[2]};
}

static void make_corner(const GLdouble *place, void **neighbours, const GLfloat *weights,
                        void **made, void *context) {
    (void)neighbours;
    (void)weights;
    *made = rp_arena_copy(&((filling *)context)->arena, place, 3 * sizeof *place);
}

// Merely having this callback makes GLU give separate triangles, not fans and strips.
static void ignore_edge(GLboolean is_outline) {
    (void)is_outline;
}

static GLUtesselator *create_tessellator(rp_vec3 normal) {
    GLUtesselator *tessellator = gluNewTess();
    if (tessellator == NULL) {
        abort();
    }
    gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)take_corner);
    gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)make_corner);
    gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)ignore_edge);
    gluTessProperty(tessellator, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessNormal(tessellator, normal.x, normal.y, normal.z);
    return tessellator;
}

rp_points rp_section_of(const rp_shells *shells, const rp_shell *shell, rp_plane plane) {
    arrow_list arrows = find_outlines(shells, shell, &plane);
    filling self = {0};
    GLUtesselator *tessellator = create_tessellator(plane.normal);
    gluTessBeginPolygon(tessellator, &self);
    for (uint32_t index = 0; index < arrows.count; index++) {
        if (index == 0 || arrows.items[index - 1].ends_loop) {
            gluTessBeginContour(tessellator);
        }
        GLdouble *place = crossing_of(&self, shells, &plane, arrows.items[index].from);
        gluTessVertex(tessellator, place, place);
        if (arrows.items[index].ends_loop) {
            gluTessEndContour(tessellator);
        }
    }
    gluTessEndPolygon(tessellator);
    gluDeleteTess(tessellator);
    rp_arena_release(&self.arena);
    free(arrows.items);
    return self.triangles;
}
