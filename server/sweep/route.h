// A way to start an ability from nothing: who stands where, and what happens in which tick.
#ifndef RP_SWEEP_ROUTE_H
#define RP_SWEEP_ROUTE_H

#include "character/game.h"

// What undoes a press, an application or an added tag comes right after it.
typedef enum {
    // What a player does.
    RP_DEED_PRESS,
    RP_DEED_RELEASE,
    RP_DEED_REQUEST,
    RP_DEED_STEER, // with a tilt of `amount`, towards `angle`, looking up by `pitch`

    // What the server does to a body.
    RP_DEED_STRIKE, // for `amount` of the element `subject`, from `angle`, lifting by `pitch`
    RP_DEED_LIFT,   // by `amount` metres
    RP_DEED_SET_BASE,
    RP_DEED_SEND,
    RP_DEED_GRANT,
    RP_DEED_APPLY,
    RP_DEED_REMOVE,
    RP_DEED_ADD_TAG,
    RP_DEED_REMOVE_TAG
} rp_deed_kind;

// Angles are radians, to the left of forward and above the level.
typedef struct {
    rp_deed_kind kind;
    uint32_t tick;
    uint16_t subject; // the button, ability, attribute, tag or effect
    bool is_for_partner;
    float amount;
    float force;
    float angle;
    float pitch;
} rp_deed;

enum { RP_MAX_DEEDS = 64 };

// The hero is the body that starts the ability. Its partner only stands within reach.
typedef struct {
    uint16_t ability; // or RP_NONE
    uint16_t pawn;
    uint16_t partner_pawn; // or RP_NONE
    bool is_partner_allied;
    bool is_partner_riding; // in the hero, which is a vehicle
    uint32_t spot;          // in the yard
    uint32_t start_tick;    // of the ability
    uint32_t deed_count;
    rp_deed deeds[RP_MAX_DEEDS]; // in order of tick
} rp_route;

static inline bool rp_deed_is_input(const rp_deed *deed) {
    return deed->kind < RP_DEED_STRIKE;
}

// After those of its tick. A full route stays as it is.
void rp_route_add(rp_route *route, rp_deed deed);

// Without the deeds of that tick and later ones.
rp_route rp_route_before(const rp_route *route, uint32_t tick);

// With only the input of that tick and later ones.
rp_route rp_route_unhelped_from(const rp_route *route, uint32_t tick);

// "knight: press jump at 0, press attack at 3".
const char *rp_route_describe(const rp_route *route, const rp_game *game, rp_arena *arena);

#endif
