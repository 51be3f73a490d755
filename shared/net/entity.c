#include "net/entity.h"

enum {
    GENERATION_ORDER = 3,
    WHOLE_SPOT_ORDER = 10,
    YAW_ORDER = 4,
    PITCH_ORDER = 2,
    FLAG_BITS = 2,
};

rp_pose rp_pose_of(const rp_body *body) {
    const int32_t half_step = RP_POSE_ANGLE_STEP / 2;
    return (rp_pose){
        .spot = rp_spot_of(body->motion.position),
        .yaw = (uint8_t)((body->steering.yaw + half_step) / RP_POSE_ANGLE_STEP),
        .pitch = (int8_t)((body->steering.pitch + RP_FULL_TURN + half_step) / RP_POSE_ANGLE_STEP),
        .flags = (uint16_t)((body->motion.is_grounded ? RP_POSE_GROUNDED : 0) |
                            (body->is_dead ? RP_POSE_DEAD : 0)),
    };
}

// The older the baseline, the further a runner has come: a bit more for each doubling.
static uint32_t spot_order(uint32_t age) {
    return age == 0 ? WHOLE_SPOT_ORDER : 4 + rp_bits_for(age);
}

static void write_pose(rp_writer *writer, const rp_pose *before, const rp_pose *pose,
                       uint32_t order) {
    rp_write_signed(writer, pose->spot.x - before->spot.x, order);
    rp_write_signed(writer, pose->spot.z - before->spot.z, order);
    if (rp_write_flag(writer, pose->spot.y != before->spot.y)) {
        rp_write_signed(writer, pose->spot.y - before->spot.y, order - 1);
    }
    if (rp_write_flag(writer, pose->yaw != before->yaw)) {
        rp_write_signed(writer, (int8_t)(pose->yaw - before->yaw), YAW_ORDER);
    }
    if (rp_write_flag(writer, pose->pitch != before->pitch)) {
        rp_write_signed(writer, (int8_t)(pose->pitch - before->pitch), PITCH_ORDER);
    }
    if (rp_write_flag(writer, pose->flags != before->flags)) {
        rp_write_bits(writer, pose->flags, FLAG_BITS);
    }
}

// Wraps rather than overflows, whatever the packet says.
static int32_t read_sum(rp_reader *reader, int32_t before, uint32_t order) {
    return (int32_t)((uint32_t)before + (uint32_t)rp_read_signed(reader, order));
}

static void read_pose(rp_reader *reader, rp_pose *pose, uint32_t order) {
    pose->spot.x = read_sum(reader, pose->spot.x, order);
    pose->spot.z = read_sum(reader, pose->spot.z, order);
    if (rp_read_flag(reader)) {
        pose->spot.y = read_sum(reader, pose->spot.y, order - 1);
    }
    if (rp_read_flag(reader)) {
        pose->yaw = (uint8_t)read_sum(reader, pose->yaw, YAW_ORDER);
    }
    if (rp_read_flag(reader)) {
        pose->pitch = (int8_t)read_sum(reader, pose->pitch, PITCH_ORDER);
    }
    if (rp_read_flag(reader)) {
        pose->flags = (uint16_t)rp_read_bits(reader, FLAG_BITS);
    }
}

void rp_entity_write(rp_writer *writer, const rp_entity *baseline, uint32_t age,
                     const rp_entity *entity) {
    const rp_entity none = {0};
    if (age == 0) {
        baseline = &none;
        rp_write_number(writer, entity->id >> 16, GENERATION_ORDER);
    }
    if (rp_write_flag(writer, memcmp(&entity->pose, &baseline->pose, sizeof(rp_pose)) != 0)) {
        write_pose(writer, &baseline->pose, &entity->pose, spot_order(age));
    }
    if (rp_write_flag(writer, entity->facts != baseline->facts)) {
        rp_facts_write(writer, baseline->facts, entity->facts);
    }
}

rp_entity rp_entity_read(rp_reader *reader, const rp_entity_room *room, uint32_t slot,
                         const rp_entity *baseline, uint32_t age) {
    rp_entity entity = age != 0 ? *baseline : (rp_entity){0};
    if (age == 0) {
        entity.id = rp_actor_id_of(slot, rp_read_number(reader, GENERATION_ORDER));
    }
    if (rp_read_flag(reader)) {
        read_pose(reader, &entity.pose, spot_order(age));
    }
    if (rp_read_flag(reader)) {
        entity.facts = rp_facts_read(reader, room->game, room->pool, room->draft, entity.facts);
    } else if (rp_require(reader, entity.facts != NULL)) {
        rp_facts_share(entity.facts);
    } else {
        entity.facts = NULL;
    }
    return entity;
}
