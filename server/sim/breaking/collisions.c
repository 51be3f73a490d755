// What a collision does to one of its sides. Half of the damage is dealt at the place. The other
// half cracks a piece right through, or loosens what stands around the place. A collision pushes
// nothing, so all that follows from it is paid for by falling.
#include "sim/breaking/works.h"

enum { MOST_HALVINGS = 3, BONDS_FOR_PART = 32 };

// For damage that would just break a cubic metre; it grows with the root of that.
static const float crater_metres = 0.25F;
static const float widest_crater_metres = 1.5F;

void rp_breaking_collide(rp_world *world, const rp_collision *collision) {
    const rp_ruin *ruin = world->ruin;
    const rp_material *material = rp_material_of(ruin, collision->site, collision->part);
    const rp_piece *piece = rp_ruin_piece_of(ruin, collision->site, collision->part);
    if (piece != NULL) {
        rp_breaking_cue(world, material, RP_MATERIAL_LAND, collision->place, collision->joules);
    }
    if (collision->speed < material->impact.speed) {
        return;
    }
    rp_job job = {.kind = RP_JOB_COLLISION,
                  .battering = {.amount = collision->joules / material->impact.joules,
                                .element = RP_NONE,
                                .culprit = collision->culprit},
                  .site = collision->site,
                  .part = collision->part,
                  .place = rp_point_into(
                      collision->place, rp_part_placement(ruin, collision->site, collision->part))};
    const rp_part *parts = rp_ruin_structure(ruin, job.site)->parts;
    float least = FLT_MAX;
    for (uint32_t index = 0; piece != NULL && index < piece->part_count; index++) {
        float distance = rp_part_distance(&parts[piece->parts[index]], job.place);
        job.part = distance < least ? piece->parts[index] : job.part;
        least = rp_min(least, distance);
    }
    rp_job_add(world, &job);
}

static float *along(rp_vec3 *vector, uint32_t axis) {
    float *coordinates[3] = {&vector->x, &vector->y, &vector->z};
    return coordinates[axis];
}

// Where a crack would run: square to an axis of the structure, within a region.
typedef struct {
    rp_box region;
    uint32_t axis;
    float level;
} crack;

static bool is_crossed(const crack *self, const rp_structure *structure, const rp_bond *bond) {
    if (bond->leaves[1] == RP_NO_PART ||
        !rp_boxes_meet(self->region, (rp_box){bond->centre, bond->centre})) {
        return false;
    }
    rp_vec3 first = structure->parts[bond->leaves[0]].mass.centre;
    rp_vec3 second = structure->parts[bond->leaves[1]].mass.centre;
    return (*along(&first, self->axis) < self->level) !=
           (*along(&second, self->axis) < self->level);
}

// Returns the damage that the bonds across it can bear in all, and breaks them if told to.
static float follow_crack(rp_world *world, const rp_piece *piece, const crack *self, bool breaks) {
    const rp_wreck *wreck = world->ruin->wrecks[piece->site];
    const rp_structure *structure = wreck->structure;
    uint32_t bond_count = 0;
    float strength = 0;
    for (uint32_t index = 0; index < piece->part_count; index++) {
        uint32_t solid = piece->parts[index];
        if (!rp_boxes_meet(self->region, structure->parts[solid].box)) {
            continue;
        }
        for (uint32_t leaf = solid; leaf < structure->parts[solid].end; leaf++) {
            bond_count += structure->parts[leaf].link_count;
            RP_EACH_LINK (link, structure, leaf) {
                const rp_bond *bond = &structure->bonds[*link];
                if (bond->leaves[0] != leaf || !is_crossed(self, structure, bond) ||
                    !rp_bond_holds(wreck, *link)) {
                    continue;
                }
                const rp_material *material = rp_material_of(world->ruin, piece->site, leaf);
                if (material->explosion.strike != NULL) {
                    return FLT_MAX;
                }
                strength += material->bonds.strength * sqrtf(bond->area);
                if (breaks) {
                    rp_ruin_break(
                        world->ruin,
                        (rp_break){.kind = RP_BREAK_BOND, .site = piece->site, .subject = *link});
                }
            }
        }
    }
    world->breaking->parts_left -= (int32_t)(bond_count / BONDS_FOR_PART);
    return strength;
}

// Across the longest side of the region, in its middle third, as near to the place as that allows.
static crack crack_through(rp_box region, rp_vec3 place) {
    rp_vec3 size = rp_vec3_subtract(region.highest, region.lowest);
    uint32_t axis = size.x >= size.z ? 0 : 2;
    axis = size.y >= *along(&size, axis) ? 1 : axis;
    float third = *along(&size, axis) / 3;
    return (crack){region, axis,
                   rp_clamp(*along(&place, axis), *along(&region.lowest, axis) + third,
                            *along(&region.highest, axis) - third)};
}

// What one crack leaves of the damage is shared by the halves. MOST_HALVINGS bounds the recursion.
static void cleave(rp_world *world, const rp_piece *piece, const crack *first, float amount,
                   uint32_t halvings) {
    float strength = follow_crack(world, piece, first, false);
    if (strength == 0 || strength > amount) {
        return;
    }
    follow_crack(world, piece, first, true);
    rp_box halves[2] = {first->region, first->region};
    *along(&halves[0].highest, first->axis) = first->level;
    *along(&halves[1].lowest, first->axis) = first->level;
    for (uint32_t side = 0; side < 2 && halvings < MOST_HALVINGS; side++) {
        crack next = crack_through(halves[side], rp_box_middle(halves[side]));
        cleave(world, piece, &next, (amount - strength) / 2, halvings + 1);
    }
}

void rp_crater_dig(rp_world *world, rp_job job, uint32_t around) {
    const rp_wreck *wreck = world->ruin->wrecks[job.site];
    const rp_part *parts = wreck->structure->parts;
    float strength = rp_material_of(world->ruin, job.site, around)->strength;
    float radius =
        rp_min(crater_metres * sqrtf(job.battering.amount / strength), widest_crater_metres);
    rp_blast blast = {.centre = job.place, .radius = radius, .falloff = {0, radius, 0}};
    for (job.part = around; job.part < parts[around].end;) {
        bool is_near = rp_part_distance(&parts[job.part], job.place) <= radius;
        if (is_near && rp_part_is_broken(wreck, job.part)) {
            job.part++;
            continue;
        }
        if (is_near) {
            rp_wear_bonds(world, &job, &blast);
        }
        job.part = parts[job.part].end;
    }
}

void rp_collision_deal(rp_world *world, rp_job job) {
    const rp_piece *piece = rp_ruin_piece_of(world->ruin, job.site, job.part);
    const rp_material *material = rp_material_of(world->ruin, job.site, job.part);
    job.battering.amount /= 2;
    rp_record_blame(world, job.site, job.part, job.battering.culprit);
    if (piece != NULL) {
        crack first = crack_through(piece->own_box, job.place);
        float share = rp_material_share(world->ruin->game, material, NULL, RP_NONE);
        cleave(world, piece, &first, job.battering.amount * share, 1);
    }
    rp_wear_through(world, &job);
    if (piece == NULL) {
        rp_prop_loosen(world, job.site, job.part);
        rp_crater_dig(world, job, job.part);
    }
}
