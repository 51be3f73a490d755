#include "net/entity.h"

enum {
    WHOLE_SPOT_ORDER = 10,
    YAW_ORDER = 4,
    PITCH_ORDER = 2,
    FLAG_BITS = 2,
};

rp_placement rp_placement_of(const rp_body *body) {
    const int32_t half_step = RP_PLACED_ANGLE_STEP / 2;
    return (rp_placement){
        .spot = rp_spot_of(body->motion.position),
        .yaw = (uint8_t)((body->steering.yaw + half_step) / RP_PLACED_ANGLE_STEP),
        .pitch = (int8_t)((body->steering.pitch + RP_FULL_TURN + half_step) / RP_PLACED_ANGLE_STEP),
        .flags = (uint16_t)((body->motion.is_grounded ? RP_PLACED_GROUNDED : 0) |
                            (body->is_dead ? RP_PLACED_DEAD : 0)),
    };
}

// The older the baseline, the further a runner has come: a bit more for each doubling.
static uint32_t spot_order(uint32_t age) {
    return age == 0 ? WHOLE_SPOT_ORDER : 4 + rp_bits_for(age);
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
        rp_write_bits(writer, placement->flags, FLAG_BITS);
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
        placement->flags = (uint16_t)rp_read_bits(reader, FLAG_BITS);
    }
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
