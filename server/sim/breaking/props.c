// What only rests where it was put, until it is pushed or loses its ground.
#include "sim/breaking/works.h"

// A prop's parts are never so many bonds from the one that it rests on.
enum { LONGEST_WAY_TO_REST = 256 };

// As far as `riposte check` lets a prop be from what it rests on.
static const float resting_metres = 0.05F;

// A leaf's last link leads towards the nearest anchor.
static uint32_t anchor_below(const rp_structure *structure, uint32_t leaf) {
    for (uint32_t step = 0; step < LONGEST_WAY_TO_REST; step++) {
        const rp_part *part = &structure->parts[leaf];
        if (part->link_count == 0) {
            break;
        }
        uint32_t bond = structure->links[part->first_link + part->link_count - 1];
        leaf = rp_far_leaf(structure, leaf, bond);
        if (leaf == RP_NO_PART) {
            return bond;
        }
    }
    return RP_NO_PART;
}

void rp_prop_loosen(rp_world *world, uint32_t site, uint32_t part) {
    const rp_structure *structure = rp_ruin_structure(world->ruin, site);
    if (rp_ruin_piece_of(world->ruin, site, part) != NULL) {
        return;
    }
    uint32_t anchor = anchor_below(structure, rp_first_leaf(structure, part));
    if (anchor != RP_NO_PART && structure->bonds[anchor].area == 0) {
        rp_ruin_break(world->ruin,
                      (rp_break){.kind = RP_BREAK_BOND, .site = site, .subject = anchor});
    }
}

static bool is_undermined(const rp_ruin *ruin, const rp_job *job) {
    const rp_site *site = &ruin->plan->sites[job->site];
    if (job->kind == RP_JOB_FOOTINGS) {
        return rp_footings_touch(ruin, job->site, job->part, job->lost);
    }
    return rp_ruin_piece_of(ruin, job->site, job->part) == NULL &&
           rp_box_out_of(site->structure->box, &site->placement).lowest.y >
               job->lost.lowest.y + RP_TOUCH_METRES;
}

static void undermine_site(rp_world *world, rp_job job, const rp_probe *gap) {
    const rp_site *site = &world->ruin->plan->sites[job.site];
    rp_probe probe = rp_probe_into(gap, &site->placement);
    job.kind = site->structure->is_prop ? RP_JOB_LOOSENING : RP_JOB_FOOTINGS;
    for (uint32_t cursor = 0;
         rp_box_tree_next(&site->structure->roots, &probe, &cursor, &job.part);) {
        if (is_undermined(world->ruin, &job)) {
            rp_job_add(world, &job);
        }
    }
}

// A prop that still has other ground only settles again.
void rp_props_undermine(rp_world *world, uint32_t lost_site, uint32_t lost_part) {
    const rp_site_plan *plan = world->ruin->plan;
    rp_job job = {.battering.culprit = rp_breaking_site_culprit(world, lost_site),
                  .lost =
                      rp_box_out_of(rp_ruin_structure(world->ruin, lost_site)->parts[lost_part].box,
                                    &plan->sites[lost_site].placement)};
    rp_probe gap = rp_probe_of_box(rp_box_grow(job.lost, resting_metres));
    for (uint32_t cursor = 0; rp_box_tree_next(&plan->tree, &gap, &cursor, &job.site);) {
        if (job.site != lost_site) {
            undermine_site(world, job, &gap);
        }
    }
}
