// Parts that explode when they are spent.
#include "sim/breaking/works.h"
#include "sim/strikes/pipeline.h"

// Something of it may have been broken off since. Returns whether anything is left.
static bool find_centre(const rp_ruin *ruin, const rp_fuse *fuse, rp_vec3 *centre) {
    const rp_wreck *wreck = ruin->wrecks[fuse->site];
    const rp_part *parts = wreck->structure->parts;
    for (uint32_t part = fuse->part; part < parts[fuse->part].end; part++) {
        if (!rp_part_is_broken(wreck, part)) {
            *centre = rp_matrix_point(rp_part_placement(ruin, fuse->site, part),
                                      parts[fuse->part].mass.centre);
            return true;
        }
    }
    return false;
}

void rp_fuse_light(rp_world *world, uint32_t site, uint32_t part, rp_culprit culprit) {
    const rp_material *material = rp_material_of(world->ruin, site, part);
    const rp_material_explosion *explosion = &material->explosion;
    uint32_t ticks = explosion->fuse > 0 ? rp_ticks_of(explosion->fuse, world->stage.tick_rate) : 1;
    rp_fuse fuse = {site, part, world->stage.tick + ticks, culprit};
    rp_vec3 centre;
    RP_BACKLOG_ADD(world->breaking, fuses, rp_fuse) = fuse;
    if (find_centre(world->ruin, &fuse, &centre)) {
        rp_breaking_cue(world, material, RP_MATERIAL_FUSE, centre, explosion->fuse);
    }
}

// It must be out of the way first, or it would be cover against itself.
static void explode(rp_world *world, const rp_fuse *fuse) {
    const rp_material *material = rp_material_of(world->ruin, fuse->site, fuse->part);
    rp_vec3 centre;
    if (find_centre(world->ruin, fuse, &centre)) {
        rp_breaking_break(
            world, (rp_break){.kind = RP_BREAK_CRUMBLE, .site = fuse->site, .subject = fuse->part},
            fuse->culprit);
        rp_breaking_cue(world, material, RP_MATERIAL_EXPLOSION, centre, 0);
        rp_strike_set_off(world, material->explosion.strike, centre, fuse->culprit);
    }
}

void rp_fuses_burn(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    uint32_t explosions_left = RP_MAX_EXPLOSIONS;
    for (size_t count = (breaking->fuses.end - breaking->fuses.first) / sizeof(rp_fuse); count > 0;
         count--) {
        rp_fuse fuse = RP_BACKLOG_TAKE(breaking, fuses, rp_fuse);
        if (fuse.due_tick <= world->stage.tick && explosions_left > 0) {
            explosions_left--;
            explode(world, &fuse);
        } else {
            RP_BACKLOG_ADD(breaking, fuses, rp_fuse) = fuse;
        }
    }
}
