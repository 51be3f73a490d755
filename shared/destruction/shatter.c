#include "destruction/shatter.h"

#include "base/hash.h"
#include "destruction/contact.h"
#include "destruction/ruin_parts.h"
#include "destruction/voronoi.h"

enum { PLACE_BITS = 10, LAST_PLACE = (1 << PLACE_BITS) - 1 };

// The innermost seeds' distance from the hit, as a share of that to the furthest corner.
static const float innermost_share = 0.05F;
static const float outermost_share = 0.75F;

// The rectangle around a pane's largest face.
typedef struct {
    rp_vec3 corner;
    rp_vec3 axes[2];
    float lengths[2];
} frame;

static const rp_face *largest_face(const rp_convex *convex) {
    const rp_face *largest = convex->faces;
    float most = 0;
    for (const rp_face *face = convex->faces; face < convex->faces + convex->face_count; face++) {
        rp_vec3 centre;
        float area =
            rp_polygon_measure(convex->corners + face->first_corner, face->corner_count, &centre);
        largest = area > most ? face : largest;
        most = rp_max(most, area);
    }
    return largest;
}

static frame frame_of(const rp_convex *convex) {
    const rp_face *face = largest_face(convex);
    const rp_vec3 *corners = convex->corners + face->first_corner;
    rp_vec3 along = rp_vec3_normalize(rp_vec3_subtract(corners[1], corners[0]));
    frame pane = {.corner = corners[0], .axes = {along, rp_vec3_cross(face->plane.normal, along)}};
    for (int axis = 0; axis < 2; axis++) {
        float lowest = 0;
        float highest = 0;
        for (uint32_t index = 0; index < convex->corner_count; index++) {
            float place =
                rp_vec3_dot(rp_vec3_subtract(convex->corners[index], corners[0]), pane.axes[axis]);
            lowest = rp_min(lowest, place);
            highest = rp_max(highest, place);
        }
        pane.corner = rp_vec3_along(pane.corner, pane.axes[axis], lowest);
        pane.lengths[axis] = highest - lowest;
    }
    return pane;
}

bool rp_ruin_can_shatter(const rp_ruin *ruin, uint32_t site) {
    const rp_wreck *wreck = ruin->wrecks[site];
    // A structure of one part has one bond, which is to the world.
    return ruin->plan->sites[site].structure->shard_count > 0 &&
           (wreck == NULL || (!wreck->is_shattered && rp_bond_holds(wreck, 0)));
}

rp_break rp_shatter_at(const rp_ruin *ruin, uint32_t site, rp_vec3 point, uint32_t chance) {
    const rp_site *placed = &ruin->plan->sites[site];
    frame pane = frame_of(&placed->structure->parts->convex);
    rp_vec3 offset = rp_vec3_subtract(rp_point_into(point, &placed->placement), pane.corner);
    uint32_t seed = chance << 2 * PLACE_BITS;
    for (int axis = 0; axis < 2; axis++) {
        float share = rp_finite(rp_vec3_dot(offset, pane.axes[axis]) / pane.lengths[axis]);
        seed |= (uint32_t)rp_round(rp_clamp(share, 0, 1) * LAST_PLACE) << axis * PLACE_BITS;
    }
    return (rp_break){RP_BREAK_SHATTER, site, seed};
}

// Places Voronoi seeds in the plane of the pane, so that every crack goes straight through it.
typedef struct {
    frame pane;
    rp_vec3 hit;
    float reach; // to the furthest corner
    uint32_t generator;
    rp_vec3 seeds[RP_MAX_SHARDS];
    uint32_t count;
} sowing;

static sowing begin_sowing(const rp_convex *convex, uint32_t seed) {
    sowing self = {.pane = frame_of(convex), .generator = seed};
    self.hit = self.pane.corner;
    for (int axis = 0; axis < 2; axis++) {
        float place =
            (float)(seed >> axis * PLACE_BITS & LAST_PLACE) / LAST_PLACE * self.pane.lengths[axis];
        float furthest = rp_max(place, self.pane.lengths[axis] - place);
        self.hit = rp_vec3_along(self.hit, self.pane.axes[axis], place);
        self.reach += furthest * furthest;
    }
    self.reach = sqrtf(self.reach);
    return self;
}

// `outwardness` is from 0 to 1. Distances grow by a constant factor, and so do the shards.
static rp_vec3 point_at(const sowing *self, float turns, float outwardness) {
    float distance =
        self->reach * innermost_share * rp_pow(outermost_share / innermost_share, outwardness);
    rp_vec3 point =
        rp_vec3_along(self->hit, self->pane.axes[0], distance * rp_cos(2 * RP_PI * turns));
    return rp_vec3_along(point, self->pane.axes[1], distance * rp_sin(2 * RP_PI * turns));
}

// Seeds on common spokes and rings have cracks that run out from the hit, and others across them.
static void sow_spokes(sowing *self, uint32_t most) {
    uint32_t rings = (uint32_t)sqrtf((float)most / 2);
    uint32_t spokes = most / rings;
    float start = rp_random_fraction(&self->generator);
    for (uint32_t spoke = 0; spoke < spokes; spoke++) {
        float turns =
            start + ((float)spoke + 0.6F * rp_random_fraction(&self->generator)) / (float)spokes;
        for (uint32_t ring = 0; ring < rings; ring++) {
            float outwardness =
                ((float)ring + 0.1F * rp_random_fraction(&self->generator)) / ((float)rings - 0.7F);
            self->seeds[self->count++] = point_at(self, turns, outwardness);
        }
    }
}

// A spiral by the golden angle, shaken.
static void sow_cells(sowing *self, uint32_t most) {
    float start = rp_random_fraction(&self->generator);
    for (; self->count < most; self->count++) {
        float turns =
            start + 0.382F * (float)self->count + 0.15F * rp_random_fraction(&self->generator);
        float share = ((float)self->count + rp_random_fraction(&self->generator)) / (float)most;
        self->seeds[self->count] = point_at(self, turns, sqrtf(share));
    }
}

static void *pool_copy(rp_ruin *ruin, const void *bytes, size_t size) {
    return memcpy(rp_pool_take(&ruin->pool, size), bytes, size);
}

// Appends them to the pane, which is the first part, and returns how many parts that makes.
static uint32_t cut_shards(rp_ruin *ruin, rp_part *parts, const sowing *sown) {
    float density = parts->mass.kilograms / rp_convex_mass(&parts->convex, 1).volume;
    uint32_t count = 1;
    uint64_t work = 0;
    for (uint32_t seed = 0; seed < sown->count; seed++) {
        rp_carving cell;
        rp_carving_begin(&cell, &parts->convex);
        rp_voronoi_carve(&cell, sown->seeds, sown->count, seed, &work);
        rp_convex convex = rp_carving_view(&cell);
        rp_mass mass = rp_convex_mass(&convex, density);
        if (convex.face_count < 4 || mass.volume <= 0) {
            continue;
        }
        convex.faces = pool_copy(ruin, cell.faces, sizeof(rp_face) * cell.face_count);
        convex.corners = pool_copy(ruin, cell.corners, sizeof(rp_vec3) * cell.corner_count);
        parts[count] = (rp_part){.box = rp_convex_box(&convex),
                                 .end = count + 1,
                                 .convex = convex,
                                 .mass = mass,
                                 .colour = parts->colour,
                                 .material = parts->material,
                                 .look = parts[count].look};
        count++;
    }
    parts->end = count;
    return count;
}

static void add_bond(rp_ruin *ruin, rp_structure *shards, rp_bond bond, uint32_t first,
                     uint32_t second) {
    rp_bond *bonds =
        rp_ruin_grow(ruin, (rp_bond *)shards->bonds, sizeof bond * (shards->bond_count + 1));
    bond.leaves[0] = first;
    bond.leaves[1] = second;
    bonds[shards->bond_count++] = bond;
    shards->bonds = bonds;
}

static bool is_bonded(const rp_structure *shards, uint32_t shard) {
    for (uint32_t bond = 0; bond < shards->bond_count; bond++) {
        if (shards->bonds[bond].leaves[0] == shard || shards->bonds[bond].leaves[1] == shard) {
            return true;
        }
    }
    return false;
}

// The one that takes over a pane's bond to the world, if no anchor of the structure made that.
static uint32_t heir_of(const rp_structure *shards, const rp_bond *held) {
    uint32_t heir = 1;
    for (uint32_t shard = 1; shard < shards->part_count; shard++) {
        if (rp_contact_with_world(&shards->parts[shard].convex, shards->anchors,
                                  shards->anchor_count)
                .area > 0) {
            return RP_NO_PART;
        }
        rp_vec3 offset =
            rp_vec3_subtract(shards->parts[shard].mass.centre, shards->parts[heir].mass.centre);
        heir = rp_vec3_dot(offset, held->normal) > 0 ? shard : heir;
    }
    return heir;
}

static void find_bonds(rp_ruin *ruin, rp_structure *shards, const rp_bond *held) {
    const rp_part *parts = shards->parts;
    uint32_t heir = heir_of(shards, held);
    uint64_t work = 0;
    for (uint32_t shard = 1; shard < shards->part_count; shard++) {
        rp_box box = rp_box_grow(parts[shard].box, RP_BOND_GAP_METRES);
        for (uint32_t other = shard + 1; other < shards->part_count; other++) {
            rp_bond bond =
                rp_boxes_meet(box, parts[other].box)
                    ? rp_contact_between(&parts[shard].convex, &parts[other].convex, &work)
                    : (rp_bond){0};
            if (bond.area > 0) {
                add_bond(ruin, shards, bond, shard, other);
            }
        }
        rp_bond anchor =
            rp_contact_with_world(&parts[shard].convex, shards->anchors, shards->anchor_count);
        if (anchor.area > 0) {
            add_bond(ruin, shards, anchor, shard, RP_NO_PART);
        } else if (shard == heir || !is_bonded(shards, shard)) {
            rp_bond rest = {.area = shard == heir ? held->area : 0,
                            .centre = parts[shard].mass.centre,
                            .normal = held->normal};
            add_bond(ruin, shards, rest, shard, RP_NO_PART);
        }
    }
}

// Puts last, among a shard's links, one to the world or to a shard that is already led there.
static bool lead_to_world(const rp_structure *shards, uint32_t *links, uint32_t shard,
                          const bool *is_led) {
    uint32_t *own = links + shards->parts[shard].first_link;
    uint32_t count = shards->parts[shard].link_count;
    for (uint32_t index = count; index-- > 0;) {
        uint32_t bond = own[index];
        uint32_t far = rp_far_leaf(shards, shard, bond);
        if (far == RP_NO_PART || is_led[far]) {
            own[index] = own[count - 1];
            own[count - 1] = bond;
            return true;
        }
    }
    return false;
}

// Breadth first, so that last links are a shortest way.
static void order_links(const rp_structure *shards, uint32_t *links) {
    bool is_led[RP_MAX_SHARDS + 1] = {0};
    for (bool has_grown = true; has_grown;) {
        bool was_led[RP_MAX_SHARDS + 1];
        memcpy(was_led, is_led, sizeof was_led);
        has_grown = false;
        for (uint32_t shard = 1; shard < shards->part_count; shard++) {
            if (!is_led[shard] && lead_to_world(shards, links, shard, was_led)) {
                is_led[shard] = true;
                has_grown = true;
            }
        }
    }
}

static void list_links(rp_ruin *ruin, rp_structure *shards, rp_part *parts) {
    uint32_t *links = rp_pool_take(&ruin->pool, sizeof *links * 2 * shards->bond_count);
    uint32_t count = 0;
    for (uint32_t part = 0; part < shards->part_count; part++) {
        parts[part].first_link = count;
        for (uint32_t bond = 0; bond < shards->bond_count; bond++) {
            const uint32_t *leaves = shards->bonds[bond].leaves;
            if (rp_part_holds(shards, part, leaves[0]) != rp_part_holds(shards, part, leaves[1])) {
                links[count++] = bond;
            }
        }
        parts[part].link_count = count - parts[part].first_link;
    }
    order_links(shards, links);
    shards->links = links;
}

// One block of the pool.
typedef struct {
    rp_structure structure;
    rp_part_look look; // the pane's, without its mesh
    rp_part parts[];
} shattered;

const rp_structure *rp_shards_make(rp_ruin *ruin, const rp_structure *whole, uint32_t seed) {
    sowing sown = begin_sowing(&whole->parts->convex, seed);
    (whole->shatter_pattern == RP_SHATTER_RADIAL ? sow_spokes : sow_cells)(&sown,
                                                                           whole->shard_count);
    shattered *made = rp_pool_take(&ruin->pool, sizeof *made + sizeof(rp_part) * (sown.count + 1));
    made->look = *whole->parts->look;
    made->look.triangle_count = 0;
    made->parts[0] = whole->parts[0];
    for (uint32_t shard = 1; shard <= sown.count; shard++) {
        made->parts[shard].look = &made->look;
    }
    rp_structure *shards = &made->structure;
    *shards = *whole;
    shards->parts = made->parts;
    shards->part_count = cut_shards(ruin, made->parts, &sown);
    shards->bonds = NULL;
    shards->bond_count = 0;
    find_bonds(ruin, shards, whole->bonds);
    list_links(ruin, shards, made->parts);
    return shards;
}

void rp_shards_release(rp_ruin *ruin, const rp_structure *shards) {
    for (uint32_t shard = 1; shard < shards->part_count; shard++) {
        rp_pool_give_back(&ruin->pool, (void *)shards->parts[shard].convex.faces);
        rp_pool_give_back(&ruin->pool, (void *)shards->parts[shard].convex.corners);
    }
    rp_pool_give_back(&ruin->pool, (void *)shards->bonds);
    rp_pool_give_back(&ruin->pool, (void *)shards->links);
    rp_pool_give_back(&ruin->pool, (void *)shards);
}
