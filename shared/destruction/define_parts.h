// What the files that read a structure share.
#ifndef RP_DESTRUCTION_DEFINE_PARTS_H
#define RP_DESTRUCTION_DEFINE_PARTS_H

#include "destruction/assembly.h"
#include "destruction/destruction.h"

// How far from its origin a structure may reach. Further out, floats are too coarse to cut with.
#define RP_MAX_STRUCTURE_METRES 512.0F
#define RP_MIN_PART_METRES 0.001F

enum {
    RP_MAX_ANCHORS = 64,
    RP_MAX_GRID_CELLS = 1024,
    RP_MAX_HULL_POINTS = 4096,
    RP_MAX_PILLAR_SIDES = 64
};

typedef struct {
    const rp_content *content;
    rp_report *report;
    const rp_destruction *destruction;
    rp_assembly assembly;
    uint32_t earlier_errors; // in the report, before this structure
    bool is_full;            // a limit has been reported
    bool has_own_anchors;    // a model has given some
} rp_structure_draft;

// What a part takes from the group or the part around it.
typedef struct {
    const rp_value *part; // which errors point at
    rp_matrix placement;
    rp_part_traits traits;
    uint32_t depth; // how many parts it is inside
    const rp_value *split;
    bool has_colour;
    bool has_inner_colour;
} rp_part_setting;

static inline bool rp_draft_has_failed(const rp_structure_draft *draft) {
    return draft->report->error_count > draft->earlier_errors;
}

// define_structure.c

// Whether the work can go on. If not, this reports it.
bool rp_draft_spend(rp_structure_draft *draft, const rp_value *cause, uint64_t work);

// Places a solid and makes a part of it. Returns RP_NO_PART after reporting why not.
uint32_t rp_draft_add_part(rp_structure_draft *draft, const rp_part_setting *setting,
                           const rp_convex *convex);

// define_solids.c: each reads a kind of part. One that fails leaves the carving empty.
typedef void rp_solid_reader(rp_structure_draft *draft, const rp_value *part, rp_carving *carving);
rp_solid_reader rp_read_box, rp_read_ramp, rp_read_pillar, rp_read_arc, rp_read_hull;

// [x, y, z], each from `least` to `most`.
rp_vec3 rp_read_triple(rp_report *report, const rp_value *value, float least, float most);

// define_splits.c: adds the solid, and its descendants by the levels of "split" from `level` on.
uint32_t rp_draft_add_split(rp_structure_draft *draft, rp_part_setting setting,
                            const rp_convex *convex, const rp_value *level);

// define_anchors.c: from a structure's "anchored" and "anchors", once it has its parts. Returns
// whether it is a prop.
bool rp_draft_add_anchors(rp_structure_draft *draft, const rp_value *structure);

// define_model.c
void rp_draft_add_nodes(rp_structure_draft *draft, const rp_part_setting *setting);

#endif
