#include "net/inputs.h"

#include "base/compiler.h"

enum {
    COUNT_BITS = 4,
    ACKNOWLEDGED_ORDER = 3,
    ANGLE_ORDER = 8,
    LAG_ORDER = 4,
    SEQUENCE_ORDER = 8,
    AGE_ORDER = 3,
    SPOT_ORDER = 2,
};

static uint32_t button_count(const rp_wire *wire) {
    return wire->game->rules.button_names.list.count;
}

static void write_change(rp_writer *writer, int32_t before, int32_t after, uint32_t order) {
    if (rp_write_flag(writer, after != before)) {
        rp_write_signed(writer, (int16_t)(after - before), order);
    }
}

static uint16_t read_change(rp_reader *reader, int32_t before, uint32_t order) {
    uint32_t change = rp_read_flag(reader) ? (uint32_t)rp_read_signed(reader, order) : 0;
    return (uint16_t)((uint32_t)before + change);
}

static void write_target(rp_writer *writer, const rp_controls *before,
                         const rp_controls *controls) {
    if (rp_write_flag(writer, controls->target != before->target)) {
        rp_write_actor_id(writer, controls->target);
    }
    if (controls->target != 0) {
        rp_write_signed(writer, controls->target_spot.x - before->target_spot.x, SPOT_ORDER);
        rp_write_signed(writer, controls->target_spot.y - before->target_spot.y, 0);
        rp_write_signed(writer, controls->target_spot.z - before->target_spot.z, SPOT_ORDER);
    }
}

static void read_target(rp_reader *reader, rp_controls *controls) {
    rp_spot *spot = &controls->target_spot;
    if (rp_read_flag(reader)) {
        controls->target = rp_read_actor_id(reader);
    }
    if (controls->target == 0) {
        *spot = (rp_spot){0};
        return;
    }
    spot->x = rp_read_sum(reader, spot->x, SPOT_ORDER);
    spot->y = rp_read_sum(reader, spot->y, 0);
    spot->z = rp_read_sum(reader, spot->z, SPOT_ORDER);
}

static void write_controls(rp_writer *writer, uint32_t buttons, const rp_controls *before,
                           const rp_controls *controls) {
    const rp_steering *steering = &controls->steering;
    if (rp_write_flag(writer, steering->forward != before->steering.forward ||
                                  steering->right != before->steering.right)) {
        rp_write_bits(writer, (uint8_t)steering->forward, 8);
        rp_write_bits(writer, (uint8_t)steering->right, 8);
    }
    write_change(writer, before->steering.yaw, steering->yaw, ANGLE_ORDER);
    write_change(writer, before->steering.pitch, steering->pitch, ANGLE_ORDER);
    write_change(writer, before->view_lag, controls->view_lag, LAG_ORDER);
    if (rp_write_flag(writer, controls->held != before->held)) {
        uint32_t low_count = rp_min_u32(buttons, 32);
        rp_write_bits(writer, controls->held, low_count);
        rp_write_bits(writer, controls->held >> 32, buttons - low_count);
    }
    write_target(writer, before, controls);
}

static rp_controls read_controls(rp_reader *reader, uint32_t buttons, rp_controls controls) {
    rp_steering *steering = &controls.steering;
    if (rp_read_flag(reader)) {
        steering->forward = (int8_t)rp_read_bits(reader, 8);
        steering->right = (int8_t)rp_read_bits(reader, 8);
    }
    steering->yaw = read_change(reader, steering->yaw, ANGLE_ORDER);
    steering->pitch = (int16_t)read_change(reader, steering->pitch, ANGLE_ORDER);
    controls.view_lag = read_change(reader, controls.view_lag, LAG_ORDER);
    if (rp_read_flag(reader)) {
        uint32_t low_count = rp_min_u32(buttons, 32);
        controls.held = rp_read_bits(reader, low_count);
        controls.held |= (uint64_t)rp_read_bits(reader, buttons - low_count) << 32;
    }
    read_target(reader, &controls);
    rp_require(reader, steering->pitch >= -RP_QUARTER_TURN && steering->pitch <= RP_QUARTER_TURN);
    return controls;
}

static uint32_t subject_count(const rp_wire *wire, rp_command_kind kind) {
    if (kind == RP_COMMAND_NOTHING) {
        return 1;
    }
    if (kind == RP_COMMAND_ACTIVATE) {
        return wire->game->rules.ability_count;
    }
    return kind == RP_COMMAND_ACTIVATE_TAG ? wire->game->rules.tag_count : button_count(wire);
}

static bool has_target(rp_command_kind kind) {
    return kind == RP_COMMAND_ACTIVATE || kind == RP_COMMAND_ACTIVATE_TAG;
}

static void write_commands(rp_writer *writer, const rp_wire *wire, const rp_input_packet *packet) {
    rp_write_number(writer, packet->command_count, 0);
    if (packet->command_count > 0) {
        rp_write_number(writer, packet->commands[0].sequence, SEQUENCE_ORDER);
    }
    for (uint32_t index = 0; index < packet->command_count; index++) {
        const rp_command *command = &packet->commands[index];
        rp_write_number(writer, packet->newest_tick - command->tick, AGE_ORDER);
        rp_write_index(writer, command->kind, RP_COMMAND_KIND_COUNT);
        rp_write_index(writer, command->subject, subject_count(wire, command->kind));
        if (has_target(command->kind) && rp_write_flag(writer, command->target != 0)) {
            rp_write_bits(writer, command->target, 32);
        }
    }
}

static void read_commands(rp_reader *reader, const rp_wire *wire, rp_input_packet *packet) {
    packet->command_count = rp_read_number(reader, 0);
    if (!rp_require(reader, packet->command_count <= RP_MAX_PENDING_COMMANDS)) {
        return;
    }
    uint32_t first = packet->command_count > 0 ? rp_read_number(reader, SEQUENCE_ORDER) : 0;
    for (uint32_t index = 0; index < packet->command_count; index++) {
        rp_command *command = &packet->commands[index];
        command->sequence = first + index;
        command->tick = packet->newest_tick - rp_read_number(reader, AGE_ORDER);
        command->kind = (rp_command_kind)rp_read_index(reader, RP_COMMAND_KIND_COUNT);
        command->subject = (uint16_t)rp_read_index(reader, subject_count(wire, command->kind));
        command->target =
            has_target(command->kind) && rp_read_flag(reader) ? rp_read_bits(reader, 32) : 0;
    }
}

size_t rp_inputs_write(const rp_wire *wire, const rp_input_packet *packet, uint8_t *buffer) {
    rp_writer writer = rp_writer_on(buffer, RP_PACKET_BUFFER_BYTES);
    rp_write_bits(&writer, packet->newest_tick, 32);
    rp_write_signed(&writer, (int32_t)(packet->newest_tick / wire->interval - packet->acknowledged),
                    ACKNOWLEDGED_ORDER);
    rp_write_bits(&writer, packet->lost_count % (1U << RP_LOST_COUNT_BITS), RP_LOST_COUNT_BITS);
    rp_write_flag(&writer, packet->wants_hit_tests);
    rp_write_flag(&writer, packet->lacks_basis);
    if (rp_write_flag(&writer, packet->has_forecast)) {
        rp_write_bits(&writer, packet->forecast, 32);
    }
    write_commands(&writer, wire, packet);
    rp_write_bits(&writer, packet->control_count, COUNT_BITS);
    const rp_controls *before = &(rp_controls){0};
    for (uint32_t index = 0; index < packet->control_count; index++) {
        write_controls(&writer, button_count(wire), before, &packet->controls[index]);
        before = &packet->controls[index];
    }
    return rp_writer_size(&writer);
}

static uint32_t read_acknowledged(rp_reader *reader, const rp_wire *wire, uint32_t newest_tick) {
    return newest_tick / wire->interval - (uint32_t)rp_read_signed(reader, ACKNOWLEDGED_ORDER);
}

uint32_t rp_inputs_acknowledged(const rp_wire *wire, const uint8_t *bytes, size_t size) {
    rp_reader reader = rp_reader_on(bytes, size);
    uint32_t newest_tick = rp_read_bits(&reader, 32);
    return read_acknowledged(&reader, wire, newest_tick);
}

// With every call inlined, the reader stays in registers.
RP_INLINES_ALL bool rp_inputs_read_after(const rp_wire *wire, rp_input_packet *packet,
                                         const uint8_t *bytes, size_t size, uint32_t known_tick) {
    rp_reader reader = rp_reader_on(bytes, size);
    packet->newest_tick = rp_read_bits(&reader, 32);
    packet->acknowledged = read_acknowledged(&reader, wire, packet->newest_tick);
    packet->lost_count = rp_read_bits(&reader, RP_LOST_COUNT_BITS);
    packet->wants_hit_tests = rp_read_flag(&reader);
    packet->lacks_basis = rp_read_flag(&reader);
    packet->has_forecast = rp_read_flag(&reader);
    packet->forecast = packet->has_forecast ? rp_read_bits(&reader, 32) : 0;
    read_commands(&reader, wire, packet);
    uint32_t count = rp_read_bits(&reader, COUNT_BITS);
    uint32_t unknown = packet->newest_tick > known_tick ? packet->newest_tick - known_tick : 1;
    packet->control_count = known_tick != 0 ? rp_min_u32(count, unknown) : count;
    rp_controls controls = {0};
    for (uint32_t index = 0; index < packet->control_count; index++) {
        controls = read_controls(&reader, button_count(wire), controls);
        packet->controls[index] = controls;
    }
    return packet->control_count == count ? rp_read_to_end(&reader) : !reader.failed;
}
