// The compiled form of expressions and of an ability's steps.
#ifndef RP_ABILITY_PROGRAM_H
#define RP_ABILITY_PROGRAM_H

#include "ability/rules.h"

// Operations of a stack machine.
typedef enum {
    RP_PUSH_NUMBER,
    RP_PUSH_CURRENT,
    RP_PUSH_BASE,
    RP_PUSH_HAS_TAG,
    RP_PUSH_STACKS,
    RP_PUSH_LEVEL,
    RP_PUSH_LOCAL,
    RP_PUSH_CALLER,
    RP_PUSH_EVENT_MAGNITUDE,
    RP_PUSH_EVENT_IS,
    RP_PUSH_ELAPSED,
    RP_PUSH_TIMED_OUT,
    RP_PUSH_CANCELLED,
    RP_PUSH_INTERRUPTED,
    RP_PUSH_TERM,
    RP_PUSH_RANDOM,

    RP_UNARY_NEGATE,
    RP_UNARY_NOT,
    RP_UNARY_TRUTH,
    RP_UNARY_ABS,
    RP_UNARY_FLOOR,
    RP_UNARY_CURVE,

    RP_BINARY_ADD,
    RP_BINARY_SUBTRACT,
    RP_BINARY_MULTIPLY,
    RP_BINARY_DIVIDE,
    RP_BINARY_LESS,
    RP_BINARY_LESS_OR_EQUAL,
    RP_BINARY_GREATER,
    RP_BINARY_GREATER_OR_EQUAL,
    RP_BINARY_EQUAL,
    RP_BINARY_UNEQUAL,
    RP_BINARY_MIN,
    RP_BINARY_MAX,
    RP_BINARY_POW,

    RP_TERNARY_CLAMP,
    RP_SKIP,        // to the operation `id`
    RP_SKIP_UNLESS, // the same, if the value that it takes is 0
} rp_operation_code;

struct rp_operation {
    uint8_t code;
    bool is_of_source;
    uint16_t id;
    float number;
};

typedef struct rp_step rp_step;

// What a step that takes no time does, given what its compiler made of it.
typedef void rp_action(rp_step *step, const void *details);

typedef enum {
    RP_DO_WAIT, // for `value` seconds, or for ever if that is not given
    RP_DO_WAIT_EVENT,
    RP_DO_WAIT_PRESS,
    RP_DO_WAIT_RELEASE,
    RP_DO_AWAIT, // runs `action` again whenever the actor wakes, for as long as it says to wait
    RP_DO_WAIT_UNTIL,
    RP_DO_LISTEN, // parks the thread `slot` here; its block follows, and ends with RP_DO_RETURN
    RP_DO_FORK,   // the threads from `slot` up to `id`; the first branch follows
    RP_DO_BRANCH, // heads a branch on the thread `slot`; `jump` is the next one
    RP_DO_JOIN,   // ends a branch of the fork at `jump`, whose own thread is `id`
    RP_DO_BEGIN_TURN,
    RP_DO_END_TURN, // of a loop without end, whose local `slot` holds the time at which it began
    RP_DO_SET_COUNT,
    RP_DO_COUNT_DOWN,
    RP_DO_LOOP,
    RP_DO_LET,
    RP_DO_JUMP,
    RP_DO_JUMP_UNLESS,
    RP_DO_ACT,
    RP_DO_RETURN,
    RP_DO_END
} rp_instruction_code;

struct rp_instruction {
    rp_instruction_code code;
    bool is_race;
    uint16_t id;
    uint16_t slot;
    uint16_t jump;
    rp_expression value;
    rp_action *action;
    const void *details;
};

#endif
