// What damage does to one part.
#include "base/hash.h"
#include "destruction/shatter.h"
#include "sim/breaking/works.h"

// In the tick's count of parts.
enum { LINKS_FOR_PART = 8, PARTS_FOR_SHARD = 8 };

// So that ten blows of a tenth break a part, however they are rounded.
static const float rounding = 1e-4F;

const rp_matrix *rp_part_placement(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    const rp_piece *piece = rp_ruin_piece_of(ruin, site, part);
    return piece != NULL ? &piece->placement : &ruin->plan->sites[site].placement;
}

static float box_distance(const rp_box *box, rp_vec3 place) {
    return rp_vec3_distance(place, (rp_vec3){rp_clamp(place.x, box->lowest.x, box->highest.x),
                                             rp_clamp(place.y, box->lowest.y, box->highest.y),
                                             rp_clamp(place.z, box->lowest.z, box->highest.z)});
}

float rp_part_distance(const rp_part *part, rp_vec3 place) {
    float outside = box_distance(&part->box, place);
    float distance = outside > 0 ? outside : -FLT_MAX;
    for (uint32_t face = 0; face < part->convex.face_count; face++) {
        distance = rp_max(distance, rp_plane_height(&part->convex.faces[face].plane, place));
    }
    return distance;
}

static void shatter(rp_world *world, const rp_job *job) {
    const rp_site *site = &world->ruin->plan->sites[job->site];
    rp_ruin_break(world->ruin,
                  rp_shatter_at(world->ruin, job->site,
                                rp_matrix_point(&site->placement, job->place),
                                rp_hash_pair(rp_world_present_tick(world), job->site)));
    world->breaking->parts_left -= (int32_t)(PARTS_FOR_SHARD * site->structure->shard_count);
}

static void break_spent(rp_world *world, const rp_job *job, const rp_material *material) {
    rp_ruin *ruin = world->ruin;
    const rp_part *part = &rp_ruin_structure(ruin, job->site)->parts[job->part];
    rp_vec3 centre =
        rp_matrix_point(rp_part_placement(ruin, job->site, job->part), part->mass.centre);
    rp_breaking_cue(world, material, RP_MATERIAL_BREAK, centre, part->mass.kilograms);
    if (rp_ruin_can_shatter(ruin, job->site)) {
        shatter(world, job);
    } else {
        rp_ruin_break(ruin,
                      (rp_break){.kind = RP_BREAK_PART, .site = job->site, .subject = job->part});
    }
}

static float share_taken(const rp_ruin *ruin, const rp_job *job) {
    return rp_material_share(ruin->game, rp_material_of(ruin, job->site, job->part),
                             job->battering.strike, job->battering.element);
}

static float endurance_of(const rp_ruin *ruin, const rp_job *job) {
    return rp_material_endurance(rp_material_of(ruin, job->site, job->part),
                                 rp_ruin_structure(ruin, job->site)->parts[job->part].mass.volume);
}

float rp_wear_down(rp_world *world, const rp_job *job, float amount) {
    const rp_material *material = rp_material_of(world->ruin, job->site, job->part);
    const rp_battering *battering = &job->battering;
    float share = share_taken(world->ruin, job);
    float endurance = endurance_of(world->ruin, job);
    float *wear = &rp_record_of(world, job->site)->wear[job->part];
    // A spent part that is still there has its fuse burning.
    if (amount * share <= 0 || *wear == endurance) {
        return -1;
    }
    rp_record_blame(world, job->site, job->part, battering->culprit);
    float surplus = amount * share - (endurance - *wear);
    if (surplus < -rounding * endurance) {
        *wear += amount * share;
        return -1;
    }
    *wear = endurance;
    rp_tally_count(world, battering->culprit.body);
    if (material->explosion.strike != NULL) {
        rp_fuse_light(world, job->site, job->part, battering->culprit);
        return -1;
    }
    break_spent(world, job, material);
    return rp_max(surplus, 0) / share;
}

// Broken ones count too, so that a blow on what has just gone is not passed to its neighbour.
static uint32_t nearest_child(const rp_structure *structure, uint32_t part, rp_vec3 place) {
    uint32_t nearest = part + 1;
    float least = FLT_MAX;
    RP_EACH_CHILD (child, structure, part) {
        float distance = rp_part_distance(&structure->parts[child], place);
        if (distance < least) {
            least = distance;
            nearest = child;
        }
    }
    return nearest;
}

bool rp_wear_would_hole(rp_world *world, const rp_job *job, float amount) {
    const rp_structure *structure = rp_ruin_structure(world->ruin, job->site);
    const float *wear = rp_record_of(world, job->site)->wear;
    for (rp_job inner = *job;; inner.part = nearest_child(structure, inner.part, job->place)) {
        float share = share_taken(world->ruin, &inner);
        float needed = (1 - rounding) * endurance_of(world->ruin, &inner) - wear[inner.part];
        if (share <= 0 || amount * share < needed) {
            return false;
        }
        if (rp_is_leaf(structure, inner.part)) {
            return true;
        }
        amount -= needed / share;
    }
}

uint32_t rp_wear_through(rp_world *world, const rp_job *job) {
    const rp_wreck *wreck = rp_ruin_touch(world->ruin, job->site);
    rp_job inner = *job;
    float amount = job->battering.amount;
    while (true) {
        world->breaking->parts_left--;
        if (!rp_part_is_broken(wreck, inner.part)) {
            amount = rp_wear_down(world, &inner, amount);
        }
        if (!rp_part_is_broken(wreck, inner.part) || rp_is_leaf(wreck->structure, inner.part)) {
            return inner.part;
        }
        inner.part = nearest_child(wreck->structure, inner.part, job->place);
    }
}

void rp_wear_bonds(rp_world *world, const rp_job *job, const rp_blast *blast) {
    rp_ruin *ruin = world->ruin;
    const rp_wreck *wreck = rp_ruin_touch(ruin, job->site);
    const rp_structure *structure = wreck->structure;
    const rp_material *material = rp_material_of(ruin, job->site, job->part);
    float amount = job->battering.amount * share_taken(ruin, job);
    world->breaking->parts_left -=
        (int32_t)(structure->parts[job->part].link_count / LINKS_FOR_PART);
    RP_EACH_LINK (link, structure, job->part) {
        const rp_bond *bond = &structure->bonds[*link];
        float distance = rp_vec3_distance(bond->centre, blast->centre);
        if (bond->area > 0 && distance <= blast->radius &&
            amount * rp_falloff_share(&blast->falloff, distance) >=
                material->bonds.strength * sqrtf(bond->area)) {
            rp_ruin_break(ruin,
                          (rp_break){.kind = RP_BREAK_BOND, .site = job->site, .subject = *link});
        }
    }
}

void rp_wear_tear_out(rp_world *world, const rp_job *job) {
    const rp_structure *structure = rp_ruin_structure(world->ruin, job->site);
    world->breaking->parts_left -=
        (int32_t)(structure->parts[job->part].link_count / LINKS_FOR_PART);
    RP_EACH_LINK (link, structure, job->part) {
        rp_ruin_break(world->ruin, (rp_break){RP_BREAK_BOND, job->site, *link});
    }
}
