#include "net/entity.h"

#include "character/attitude.h"
#include "character/hips.h"

enum {
    WHOLE_SPOT_ORDER = 10,
    YAW_ORDER = 4,
    PITCH_ORDER = 2,
    ATTITUDE_ORDER = 4,
    COMMON_FLAG_BITS = 2,
    COMMON_FLAGS = (1 << COMMON_FLAG_BITS) - 1,
    FLAG_BITS = 5,
    LIFT_ORDER = 2,
    FIELD_STEPS = 1 << RP_ATTITUDE_FIELD_BITS,
};

static void place_hips(rp_placement *placement, rp_vec3 position, const rp_hips *hips) {
    rp_spot spot = rp_spot_of(rp_vec3_add(position, hips->offset));
    placement->lift = (uint8_t)rp_clamp((float)(spot.y - placement->spot.y), 0, UINT8_MAX);
    placement->spot = (rp_spot){spot.x, spot.y - placement->lift, spot.z};
    placement->flags |= RP_PLACED_FALLEN;
    placement->attitude = rp_attitude_pack(hips->rotation);
}

rp_placement rp_placement_of(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    const rp_attitude *attitude = rp_attitude_of(game, state);
    const int32_t half_step = RP_PLACED_ANGLE_STEP / 2;
    rp_placement placement = {
        .spot = rp_spot_of(body->motion.position),
        .yaw = (uint8_t)((body->steering.yaw + half_step) / RP_PLACED_ANGLE_STEP),
        .pitch = (int8_t)((body->steering.pitch + RP_FULL_TURN + half_step) / RP_PLACED_ANGLE_STEP),
        .flags = (uint8_t)((body->motion.is_grounded ? RP_PLACED_GROUNDED : 0) |
                           (body->is_dead ? RP_PLACED_DEAD : 0) |
                           (body->is_stowed ? RP_PLACED_STOWED : 0) |
                           (attitude != NULL ? RP_PLACED_TURNED : 0)),
        .attitude = attitude != NULL ? attitude->packed : 0,
    };
    const rp_hips *hips = rp_fallen_hips(game, state);
    if (hips != NULL) {
        place_hips(&placement, body->motion.position, hips);
    }
    return placement;
}

// The older the baseline, the further a runner has come: a bit more for each doubling.
static uint32_t spot_order(uint32_t age) {
    return age == 0 ? WHOLE_SPOT_ORDER : 4 + rp_bits_for(age);
}

// The flags have changed, so the common ones as they were are free to mean that all of them follow.
static void write_flags(rp_writer *writer, uint32_t before, uint32_t flags) {
    bool are_common = (before ^ flags) <= COMMON_FLAGS;
    rp_write_bits(writer, (are_common ? flags : before) & COMMON_FLAGS, COMMON_FLAG_BITS);
    if (!are_common) {
        rp_write_bits(writer, flags, FLAG_BITS);
    }
}

static uint8_t read_flags(rp_reader *reader, uint32_t before) {
    uint32_t flags = (before & ~(uint32_t)COMMON_FLAGS) | rp_read_bits(reader, COMMON_FLAG_BITS);
    return (uint8_t)(flags != before ? flags : rp_read_bits(reader, FLAG_BITS));
}

static int32_t field_of(uint32_t attitude, uint32_t field) {
    return (int32_t)((attitude >> field * RP_ATTITUDE_FIELD_BITS) % FIELD_STEPS);
}

// The shorter way round.
static void write_field(rp_writer *writer, uint32_t before, uint32_t attitude, uint32_t field) {
    int32_t change = field_of(attitude, field) - field_of(before, field);
    rp_write_signed(writer, (change + 3 * FIELD_STEPS / 2) % FIELD_STEPS - FIELD_STEPS / 2,
                    ATTITUDE_ORDER);
}

static uint32_t read_field(rp_reader *reader, uint32_t before, uint32_t field) {
    uint32_t steps = (uint32_t)rp_read_sum(reader, field_of(before, field), ATTITUDE_ORDER);
    return (steps % FIELD_STEPS) << field * RP_ATTITUDE_FIELD_BITS;
}

static void write_attitude(rp_writer *writer, uint32_t before, uint32_t attitude) {
    if (rp_write_flag(writer, field_of(attitude, 0) != field_of(before, 0))) {
        write_field(writer, before, attitude, 0);
    }
    if (rp_write_flag(writer, (before ^ attitude) >= FIELD_STEPS)) {
        write_field(writer, before, attitude, 1);
        write_field(writer, before, attitude, 2);
    }
}

static uint32_t read_attitude(rp_reader *reader, uint32_t before) {
    uint32_t heading = rp_read_flag(reader) ? read_field(reader, before, 0) : before % FIELD_STEPS;
    if (!rp_read_flag(reader)) {
        return heading | (before - before % FIELD_STEPS);
    }
    uint32_t first = read_field(reader, before, 1);
    return heading | first | read_field(reader, before, 2);
}

static void write_placement(rp_writer *writer, const rp_placement *before,
                            const rp_placement *placement, uint32_t order) {
    rp_write_signed(writer, placement->spot.x - before->spot.x, order);
    rp_write_signed(writer, placement->spot.z - before->spot.z, order);
    if (rp_write_flag(writer, placement->spot.y != before->spot.y)) {
        rp_write_signed(writer, placement->spot.y - before->spot.y, order - 1);
    }
    if (rp_write_flag(writer, placement->yaw != before->yaw)) {
        rp_write_signed(writer, (int8_t)(placement->yaw - before->yaw), YAW_ORDER);
    }
    if (rp_write_flag(writer, placement->pitch != before->pitch)) {
        rp_write_signed(writer, (int8_t)(placement->pitch - before->pitch), PITCH_ORDER);
    }
    if (rp_write_flag(writer, placement->flags != before->flags)) {
        write_flags(writer, before->flags, placement->flags);
    }
    if ((placement->flags & (RP_PLACED_TURNED | RP_PLACED_FALLEN)) != 0) {
        write_attitude(writer, before->attitude, placement->attitude);
    }
    if ((placement->flags & RP_PLACED_FALLEN) != 0) {
        rp_write_signed(writer, (int8_t)(placement->lift - before->lift), LIFT_ORDER);
    }
}

static void read_placement(rp_reader *reader, rp_placement *placement, uint32_t order) {
    placement->spot.x = rp_read_sum(reader, placement->spot.x, order);
    placement->spot.z = rp_read_sum(reader, placement->spot.z, order);
    if (rp_read_flag(reader)) {
        placement->spot.y = rp_read_sum(reader, placement->spot.y, order - 1);
    }
    if (rp_read_flag(reader)) {
        placement->yaw = (uint8_t)rp_read_sum(reader, placement->yaw, YAW_ORDER);
    }
    if (rp_read_flag(reader)) {
        placement->pitch = (int8_t)rp_read_sum(reader, placement->pitch, PITCH_ORDER);
    }
    if (rp_read_flag(reader)) {
        placement->flags = read_flags(reader, placement->flags);
    }
    bool is_turned = (placement->flags & (RP_PLACED_TURNED | RP_PLACED_FALLEN)) != 0;
    bool is_fallen = (placement->flags & RP_PLACED_FALLEN) != 0;
    placement->attitude = is_turned ? read_attitude(reader, placement->attitude) : 0;
    placement->lift = is_fallen ? (uint8_t)rp_read_sum(reader, placement->lift, LIFT_ORDER) : 0;
}

void rp_entity_write(rp_writer *writer, const rp_fact_frame *frame, const rp_entity *baseline,
                     uint32_t age, const rp_entity *entity) {
    const rp_entity none = {0};
    if (age == 0) {
        baseline = &none;
        rp_write_number(writer, entity->id >> 16, RP_GENERATION_ORDER);
    }
    if (rp_write_flag(
            writer, memcmp(&entity->placement, &baseline->placement, sizeof(rp_placement)) != 0)) {
        write_placement(writer, &baseline->placement, &entity->placement, spot_order(age));
    }
    if (rp_write_flag(writer, entity->facts != baseline->facts)) {
        rp_facts_write(writer, frame, baseline->facts, entity->facts);
    }
}

rp_entity rp_entity_read(rp_reader *reader, const rp_entity_room *room, uint32_t slot,
                         const rp_entity *baseline, uint32_t age) {
    rp_entity entity = age != 0 ? *baseline : (rp_entity){0};
    if (age == 0) {
        entity.id = rp_actor_id_of(slot, rp_read_number(reader, RP_GENERATION_ORDER));
    }
    if (rp_read_flag(reader)) {
        read_placement(reader, &entity.placement, spot_order(age));
    }
    if (rp_read_flag(reader)) {
        entity.facts = rp_facts_read(reader, &room->frame, room->pool, room->draft, entity.facts);
    } else if (rp_require(reader, entity.facts != NULL)) {
        rp_facts_share(entity.facts);
    } else {
        entity.facts = NULL;
    }
    return entity;
}
