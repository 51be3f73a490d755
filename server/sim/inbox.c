#include "sim/inbox.h"

static void receive_commands(rp_inbox *inbox, const rp_input_packet *packet) {
    for (uint32_t index = 0; index < packet->command_count; index++) {
        const rp_command *command = &packet->commands[index];
        if (command->sequence == inbox->received_commands + 1 &&
            inbox->received_commands - inbox->run_commands < RP_MAX_PENDING_COMMANDS) {
            inbox->commands[inbox->received_commands++ % RP_MAX_PENDING_COMMANDS] = *command;
        }
    }
}

uint32_t rp_inbox_known_tick(const rp_inbox *inbox, uint32_t tick) {
    while (inbox->inputs[(tick + 1) % RP_INBOX_TICKS].tick == tick + 1) {
        tick++;
    }
    return tick;
}

void rp_inbox_receive(rp_inbox *inbox, const rp_input_packet *packet, uint32_t tick) {
    if (packet->acknowledged >= inbox->acknowledged) {
        inbox->acknowledged = packet->acknowledged;
        inbox->wants_hit_tests = packet->wants_hit_tests;
    }
    uint32_t newest = rp_max_u32(packet->newest_tick, inbox->newest_tick);
    uint32_t new_inputs = inbox->newest_tick != 0 ? newest - inbox->newest_tick : 1;
    rp_delivery delivery = {tick, packet->newest_tick, new_inputs, inbox->acknowledged};
    for (uint32_t index = 0; index < packet->control_count; index++) {
        uint32_t meant_for = packet->newest_tick - index;
        if (meant_for - tick - 1 < RP_INBOX_TICKS &&
            inbox->inputs[meant_for % RP_INBOX_TICKS].tick != meant_for) {
            inbox->inputs[meant_for % RP_INBOX_TICKS].delivery = delivery;
            inbox->inputs[meant_for % RP_INBOX_TICKS].controls = packet->controls[index];
            inbox->inputs[meant_for % RP_INBOX_TICKS].tick = meant_for;
        }
    }
    if (packet->control_count > 0) {
        inbox->newest_tick = rp_max_u32(inbox->newest_tick, packet->newest_tick);
    }
    receive_commands(inbox, packet);
}

static void note_earliness(rp_inbox *inbox, uint32_t tick) {
    int64_t earliness = (int64_t)inbox->newest_tick - tick;
    int64_t least = (int64_t)inbox->reported_newest - inbox->reported_tick;
    if (inbox->newest_tick != 0 && (!inbox->has_report || earliness <= least)) {
        inbox->has_report = true;
        inbox->reported_tick = tick;
        inbox->reported_newest = inbox->newest_tick;
    }
}

void rp_inbox_take_turn(rp_inbox *inbox, uint32_t tick, uint32_t tick_rate, rp_turn *turn) {
    note_earliness(inbox, tick);
    if (inbox->inputs[tick % RP_INBOX_TICKS].tick == tick) {
        turn->kind = RP_TURN_GIVEN;
        turn->controls = inbox->inputs[tick % RP_INBOX_TICKS].controls;
        inbox->last_given_tick = tick;
    } else {
        turn->kind = rp_missing_turn(tick - inbox->last_given_tick, tick_rate);
    }
    turn->command_count = 0;
    while (inbox->run_commands != inbox->received_commands &&
           turn->command_count < RP_MAX_COMMANDS_IN_TICK) {
        const rp_command *command = &inbox->commands[inbox->run_commands % RP_MAX_PENDING_COMMANDS];
        if (command->tick > tick) {
            break;
        }
        turn->commands[turn->command_count++] = *command;
        inbox->run_commands++;
    }
}

void rp_inbox_report(rp_inbox *inbox, rp_snapshot_head *head) {
    head->has_report = inbox->has_report;
    head->reported_tick = inbox->reported_tick;
    head->newest_input = inbox->reported_newest;
    head->last_command = inbox->run_commands;
    inbox->has_report = false;
}
