// Warns of parts that nothing holds, and of structures that a level puts in the air.
#include "destruction/contact.h"
#include "destruction/destruction.h"
#include "review/warnings.h"

// How near to the level a structure must come.
static const float reach_metres = 0.05F;

static bool is_resting_anchor(const rp_bond *bond) {
    return bond->leaves[1] == RP_NO_PART && bond->area == 0;
}

// Each group of bonded leaves without an anchor has been given one resting anchor.
static void review_structure(const rp_structure *structure, const char *name, rp_report *report) {
    const rp_part_look *last = NULL;
    for (uint32_t index = 0; index < structure->bond_count && !structure->is_prop; index++) {
        const rp_bond *bond = &structure->bonds[index];
        const rp_part_look *look = structure->parts[bond->leaves[0]].look;
        if (!is_resting_anchor(bond) || look == last) {
            continue;
        }
        last = look;
        const char *subject = look->node != NULL
                                  ? rp_arena_format(&report->arena, "the node \"%s\"", look->node)
                                  : "this part";
        rp_report_warning(report, look->place,
                          "%s of \"%s\" is floating, at [%.4g, %.4g, %.4g]: no bond leads from it "
                          "to an anchor; move it to touch what should hold it, add to \"anchors\", "
                          "or set \"anchored\" to false",
                          subject, name, bond->centre.x + 0.0, bond->centre.y + 0.0,
                          bond->centre.z + 0.0);
    }
}

// Whether a line on a leaf lies where an anchor is, or passes into it.
static bool is_held_along(const rp_structure *structure, rp_vec3 from, rp_vec3 to) {
    for (uint32_t index = 0; index < structure->anchor_count; index++) {
        const rp_anchor *anchor = &structure->anchors[index];
        float first = rp_plane_height(&anchor->plane, from);
        float second = rp_plane_height(&anchor->plane, to);
        if (anchor->is_box
                ? rp_boxes_meet(anchor->box, rp_box_join((rp_box){from, from}, (rp_box){to, to}))
                : rp_min(first, second) >= -RP_BOND_GAP_METRES || rp_max(first, second) > 0.001F) {
            return true;
        }
    }
    return structure->anchor_count == 0;
}

static bool line_touches(const rp_level *level, const rp_site *site, rp_vec3 from, rp_vec3 to) {
    return is_held_along(site->structure, from, to) &&
           rp_level_trace(level, rp_matrix_point(&site->placement, from),
                          rp_matrix_point(&site->placement, to), reach_metres) < 1;
}

// Feels along each face's edges, and from its middle to its corners and to the middles of its
// edges.
static bool leaf_touches(const rp_level *level, const rp_site *site, const rp_convex *convex) {
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        const rp_vec3 *corners = convex->corners + face->first_corner;
        rp_vec3 middle;
        rp_polygon_measure(corners, face->corner_count, &middle);
        for (uint32_t index = 0; index < face->corner_count; index++) {
            rp_vec3 next = corners[(index + 1) % face->corner_count];
            if (line_touches(level, site, corners[index], next) ||
                line_touches(level, site, middle, next) ||
                line_touches(level, site, middle, rp_vec3_blend(corners[index], next, 0.5F))) {
                return true;
            }
        }
    }
    return false;
}

static bool meets_other_site(const rp_site_plan *plan, const rp_site *site, rp_box box) {
    rp_probe probe =
        rp_probe_of_box(rp_box_grow(rp_box_out_of(box, &site->placement), reach_metres));
    for (uint32_t cursor = 0, other; rp_box_tree_next(&plan->tree, &probe, &cursor, &other);) {
        if (&plan->sites[other] != site) {
            return true;
        }
    }
    return false;
}

static bool is_supported(const rp_level *level, const rp_site_plan *plan, const rp_site *site) {
    const rp_structure *structure = site->structure;
    bool has_anchor = false;
    for (uint32_t index = 0; index < structure->bond_count; index++) {
        const rp_bond *bond = &structure->bonds[index];
        const rp_part *leaf = &structure->parts[bond->leaves[0]];
        if (bond->leaves[1] == RP_NO_PART && (structure->is_prop || bond->area > 0)) {
            has_anchor = true;
            if (leaf_touches(level, site, &leaf->convex) ||
                meets_other_site(plan, site, leaf->box)) {
                return true;
            }
        }
    }
    // Without any, the structure has had its own warning.
    return !has_anchor;
}

static void review_sites(const rp_game *game, const rp_level *level, rp_report *report) {
    const rp_destruction *destruction = game->destruction;
    const rp_site_plan *plan = rp_site_plan_of(game, level);
    const rp_site *warned = NULL;
    for (uint32_t index = 0; plan != NULL && index < plan->site_count; index++) {
        const rp_site *site = &plan->sites[index];
        bool is_copy = warned != NULL && warned->place.line == site->place.line &&
                       warned->place.column == site->place.column;
        if (is_copy || is_supported(level, plan, site)) {
            continue;
        }
        warned = site;
        rp_vec3 at = site->pose.position;
        rp_report_warning(
            report, site->place, "the structure \"%s\" is floating at [%.4g, %.4g, %.4g]: %s",
            destruction->structure_assets.items[site->structure - destruction->structures].name,
            at.x + 0.0, at.y + 0.0, at.z + 0.0,
            site->structure->is_prop ? "it rests on nothing"
                                     : "its anchors touch nothing in the level");
    }
}

void rp_review_floating(const rp_game *game, rp_report *report) {
    const rp_destruction *destruction = game->destruction;
    if (destruction == NULL) {
        return;
    }
    for (uint32_t number = 0; number < destruction->structure_assets.count; number++) {
        review_structure(&destruction->structures[number],
                         destruction->structure_assets.items[number].name, report);
    }
    for (uint32_t level = 0; level < game->level_names.list.count; level++) {
        review_sites(game, game->levels[level], report);
    }
}
