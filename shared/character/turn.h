// What a body is told to do in one tick, by a player or by its mind.
#ifndef RP_CHARACTER_TURN_H
#define RP_CHARACTER_TURN_H

#include "character/body.h"

enum { RP_LAG_STEPS_IN_TICK = 8 };

// A player's input for one tick, but for its commands.
typedef struct {
    uint64_t held;
    rp_steering steering;
    uint16_t view_lag;   // how far in the past the player saw the others, in RP_LAG_STEPS_IN_TICK
    rp_actor_id target;  // whom it has picked out, or 0
    rp_spot target_spot; // and where it saw them
} rp_controls;

typedef enum {
    RP_COMMAND_PRESS,
    RP_COMMAND_RELEASE,
    RP_COMMAND_ACTIVATE,
    RP_COMMAND_ACTIVATE_TAG,
    RP_COMMAND_NOTHING, // in place of one whose subject a reload has removed
    RP_COMMAND_KIND_COUNT
} rp_command_kind;

// What must happen exactly once, however late it arrives.
typedef struct {
    uint32_t sequence; // among its player's commands, from 1
    uint32_t tick;
    rp_command_kind kind;
    uint16_t subject; // the button, ability or tag
    rp_actor_id target;
} rp_command;

typedef enum {
    RP_TURN_GUESSED, // there is no input, so what was held stays held
    RP_TURN_GIVEN,
    RP_TURN_SILENT // there has been none for so long that everything is let go
} rp_turn_kind;

struct rp_turn {
    rp_turn_kind kind;
    rp_controls controls;
    uint32_t command_count;
    rp_command commands[RP_MAX_COMMANDS_IN_TICK]; // last, since most turns have none to be read
};

// What a tick without an input is.
static inline rp_turn_kind rp_missing_turn(uint32_t ticks_since_input, uint32_t tick_rate) {
    return (uint64_t)ticks_since_input * 4 > tick_rate ? RP_TURN_SILENT : RP_TURN_GUESSED;
}

#endif
