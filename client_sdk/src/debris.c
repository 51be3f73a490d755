#include "src/debris.h"

#include "base/hash.h"
#include "combat/strike_surface.h"

enum { FEWEST_IN_FRAME = 5, MOST_IN_FRAME = 10, FEWEST_CHIPS = 3, MOST_CHIPS = 8 };

// A chip has steps of its own, so its path does not depend on the frame rate.
static const float step_seconds = 1.0F / 60;
static const float gravity = 9.81F;
static const float burst_speed = 2;
static const float most_spin = 10;
static const float bounce = 0.35F;
static const float sliding = 0.6F; // what a bounce leaves of the speed along the surface
static const float lying_speed = 0.5F;
static const float clearance_metres = 0.005F;
static const float dust_drag = 0.94F; // in a step
static const float chip_seconds = 2.5F;
static const float dust_seconds = 1.2F;
static const float fade_seconds = 0.6F;

// A part that is no longer solid must not seem so for longer.
static const float longest_wait_seconds = 0.5F;

static void drop_first_crumbling(rp_debris *debris) {
    memmove(debris->crumblings, debris->crumblings + 1,
            sizeof(rp_crumbling) * --debris->crumbling_count);
}

static float width_of(const rp_part *part) {
    return rp_pow(rp_max(part->mass.volume, 1e-9F), 1.0F / 3);
}

void rp_debris_add(rp_debris *debris, rp_crumbling crumbling) {
    if (debris->crumbling_count == RP_MAX_CRUMBLINGS) {
        drop_first_crumbling(debris);
    }
    float chips = rp_clamp(width_of(crumbling.part) * 12, FEWEST_CHIPS, MOST_CHIPS);
    crumbling.chips_left = (uint32_t)chips + 1;
    crumbling.age = 0;
    debris->crumblings[debris->crumbling_count++] = crumbling;
}

void rp_debris_clear(rp_debris *debris) {
    debris->crumbling_count = 0;
    debris->chip_count = 0;
}

static float random_between(uint32_t *generator, float low, float high) {
    return low + (high - low) * rp_random_fraction(generator);
}

static rp_vec3 random_vector(uint32_t *generator, float low, float high) {
    rp_vec3 vector;
    vector.x = random_between(generator, low, high);
    vector.y = random_between(generator, low, high);
    vector.z = random_between(generator, low, high);
    return vector;
}

static rp_debris_info info_of(const rp_crumbling *crumbling, rp_debris_kind kind) {
    return (rp_debris_info){.kind = kind,
                            .site = crumbling->site,
                            .part = crumbling->leaf,
                            .material = crumbling->part->material,
                            .colour = crumbling->part->colour,
                            .opacity = 1};
}

static rp_vec3 origin_of(const rp_crumbling *crumbling) {
    return rp_vec3_along(crumbling->pose.position, crumbling->velocity, crumbling->age);
}

// A chip begins between the part's centre and one of its corners, and flies outwards. Its path is
// the same however long it has had to wait.
static rp_chip chip_of(rp_crumbling *crumbling) {
    const rp_part *part = crumbling->part;
    uint32_t *generator = &crumbling->generator;
    bool is_dust = --crumbling->chips_left == 0;
    rp_chip chip = {.info = info_of(crumbling, is_dust ? RP_DEBRIS_DUST : RP_DEBRIS_CHIP),
                    .rotation = crumbling->pose.rotation};
    chip.info.seed = rp_random_bits(generator);
    rp_vec3 corner = part->convex.corners[rp_random_below(generator, part->convex.corner_count)];
    float reach = is_dust ? 0 : random_between(generator, 0.3F, 0.8F);
    rp_vec3 start = rp_vec3_blend(part->mass.centre, corner, reach);
    rp_vec3 outwards = rp_quat_rotate(
        chip.rotation, rp_vec3_normalize(rp_vec3_subtract(corner, part->mass.centre)));
    float width = width_of(part);
    rp_vec3 size =
        is_dust ? (rp_vec3){width, width, width} : random_vector(generator, width / 8, width / 3);
    chip.info.size = (rp_vector){size.x, size.y, size.z};
    chip.position = rp_vec3_add(crumbling->pose.position, rp_quat_rotate(chip.rotation, start));
    chip.earlier_position = chip.position;
    chip.velocity = rp_vec3_along(crumbling->velocity, outwards, burst_speed * reach);
    chip.velocity = rp_vec3_add(chip.velocity, random_vector(generator, -reach, reach));
    chip.spin = is_dust ? (rp_vec3){0} : random_vector(generator, -most_spin, most_spin);
    chip.lifetime = (is_dust ? dust_seconds : chip_seconds) * random_between(generator, 0.8F, 1.2F);
    return chip;
}

// More in a frame when more parts are waiting.
static void release_chips(rp_debris *debris) {
    uint32_t count = rp_min_u32(FEWEST_IN_FRAME + debris->crumbling_count / 2, MOST_IN_FRAME);
    if (debris->crumbling_count > 0 && debris->chip_count + count > RP_MAX_CHIPS) {
        debris->chip_count -= count;
        memmove(debris->chips, debris->chips + count, sizeof(rp_chip) * debris->chip_count);
    }
    for (; count > 0 && debris->crumbling_count > 0; count--) {
        debris->chips[debris->chip_count++] = chip_of(debris->crumblings);
        if (debris->crumblings[0].chips_left == 0) {
            drop_first_crumbling(debris);
        }
    }
}

static void rebound(rp_chip *chip, const rp_level *level, rp_vec3 end, float fraction) {
    rp_vec3 normal = rp_surface_normal(level, chip->position, end, 0, fraction);
    float inwards = rp_vec3_dot(chip->velocity, normal);
    rp_vec3 along = rp_vec3_along(chip->velocity, normal, -inwards);
    chip->position =
        rp_vec3_along(rp_vec3_blend(chip->position, end, fraction), normal, clearance_metres);
    chip->velocity = rp_vec3_along(rp_vec3_scale(along, sliding), normal, fabsf(inwards) * bounce);
    chip->spin = rp_vec3_scale(chip->spin, sliding);
    chip->is_lying = rp_vec3_length(chip->velocity) < lying_speed && normal.y > 0.5F;
}

static void step(rp_chip *chip, const rp_level *level) {
    chip->earlier_position = chip->position;
    if (chip->is_lying) {
        return;
    }
    if (chip->info.kind == RP_DEBRIS_DUST) {
        chip->velocity = rp_vec3_scale(chip->velocity, dust_drag);
    } else {
        chip->velocity.y -= gravity * step_seconds;
    }
    chip->rotation = rp_quat_normalize(rp_quat_multiply(
        rp_quat_from_vector(rp_vec3_scale(chip->spin, step_seconds)), chip->rotation));
    rp_vec3 end = rp_vec3_along(chip->position, chip->velocity, step_seconds);
    float fraction = rp_level_trace(level, chip->position, end, 0);
    if (fraction < 1) {
        rebound(chip, level, end, fraction);
    } else {
        chip->position = end;
    }
}

static void age_chips(rp_debris *debris, const rp_level *level, float seconds) {
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < debris->chip_count; index++) {
        rp_chip *chip = &debris->chips[index];
        chip->age += seconds;
        if (chip->age >= chip->lifetime) {
            continue;
        }
        for (; (float)chip->step_count * step_seconds < chip->age; chip->step_count++) {
            step(chip, level);
        }
        debris->chips[kept_count++] = *chip;
    }
    debris->chip_count = kept_count;
}

void rp_debris_advance(rp_debris *debris, const rp_level *level, float seconds) {
    while (debris->crumbling_count > 0 && debris->crumblings[0].age > longest_wait_seconds) {
        drop_first_crumbling(debris);
    }
    age_chips(debris, level, seconds);
    release_chips(debris);
    for (uint32_t index = 0; index < debris->crumbling_count; index++) {
        debris->crumblings[index].age += seconds;
    }
}

static rp_debris_info shown_chip(const rp_chip *chip) {
    rp_debris_info info = chip->info;
    float fraction = rp_clamp(chip->age / step_seconds + 1 - (float)chip->step_count, 0, 1);
    rp_vec3 position = rp_vec3_blend(chip->earlier_position, chip->position, fraction);
    info.pose = rp_ruin_pose_of((rp_rigid_pose){position, chip->rotation});
    info.opacity = rp_min((chip->lifetime - chip->age) / fade_seconds, 1);
    if (info.kind == RP_DEBRIS_DUST) {
        float width = info.size.x * (1 + chip->age);
        info.size = (rp_vector){width, width, width};
        info.opacity = 1 - chip->age / chip->lifetime;
    }
    return info;
}

size_t rp_debris_list(const rp_debris *debris, rp_debris_info *infos, size_t capacity) {
    size_t count = (size_t)debris->crumbling_count + debris->chip_count;
    for (size_t index = 0; index < count && index < capacity; index++) {
        if (index >= debris->crumbling_count) {
            infos[index] = shown_chip(&debris->chips[index - debris->crumbling_count]);
            continue;
        }
        const rp_crumbling *crumbling = &debris->crumblings[index];
        infos[index] = info_of(crumbling, RP_DEBRIS_PART);
        infos[index].pose =
            rp_ruin_pose_of((rp_rigid_pose){origin_of(crumbling), crumbling->pose.rotation});
    }
    return count;
}
