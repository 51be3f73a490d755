// One player's inputs, from their arrival until their tick.
#ifndef RP_SIM_INBOX_H
#define RP_SIM_INBOX_H

#include "net/inputs.h"
#include "net/snapshot.h"
#include "sim/boxes/gauge.h"
#include "sim/boxes/witness.h"

// An input for a tick further ahead is ignored.
enum { RP_INBOX_TICKS = 128 };

// Ready when zeroed.
typedef struct {
    uint32_t newest_tick; // of any input
    uint32_t last_given_tick;
    uint32_t received_commands;
    uint32_t run_commands;
    bool has_report;
    uint32_t reported_tick;
    uint32_t reported_newest;
    uint32_t acknowledged;
    bool wants_hit_tests;
    rp_gauge gauge;
    rp_witness witness;
    struct {
        rp_controls controls;
        rp_delivery delivery;
        uint32_t tick;
    } inputs[RP_INBOX_TICKS];
    rp_command commands[RP_MAX_PENDING_COMMANDS];
} rp_inbox;

// `tick` is the last that has run. Of two inputs for one tick, the first stands.
void rp_inbox_receive(rp_inbox *inbox, const rp_input_packet *packet, uint32_t tick);

// Without an input for the tick, the turn keeps its controls.
void rp_inbox_take_turn(rp_inbox *inbox, uint32_t tick, uint32_t tick_rate, rp_turn *turn);

// Says how early the inputs came since the last report, and which commands have run.
void rp_inbox_report(rp_inbox *inbox, rp_snapshot_head *head);

// After that tick has run: the last one up to which no more input is needed.
uint32_t rp_inbox_known_tick(const rp_inbox *inbox, uint32_t tick);

#endif
