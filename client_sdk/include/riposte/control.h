// Possession, vehicles and interaction. Include riposte/client.h.
#ifndef RIPOSTE_CONTROL_H
#define RIPOSTE_CONTROL_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Why the server would not let a body enter, leave or use another.
typedef uint32_t rp_denial_reason;
enum {
    RP_DENIED_NOT = 0,
    RP_DENIED_NOTHING_THERE = 1,
    RP_DENIED_TOO_FAR = 2,
    RP_DENIED_OUT_OF_SIGHT = 3,
    RP_DENIED_TAKEN = 4, // another player is in it, or it has been used up
    RP_DENIED_NOT_ALLOWED = 5,
    RP_DENIED_NO_ROOM = 6 // to get out, or for another body in the session
};

// Each comment gives the event's actor, and then its other.
typedef uint32_t rp_control_event_kind;
enum {
    RP_CONTROL_MOVED = 1, // a player's new body; the one that it came from
    RP_CONTROL_USED = 2,  // the user; what it picked up or used
    RP_CONTROL_DENIED = 3 // this player's body; what it reached for
};

// When control moves, a body that was in view and stays there gives no RP_EVENT_ACTOR_ENTERED or
// RP_EVENT_ACTOR_LEFT, and the input goes on as it is.
typedef struct {
    rp_control_event_kind kind;
    rp_actor_id actor;
    rp_actor_id other; // 0 if there is none, or it is out of view
    bool is_own;       // the actor is this player's body
    bool is_predicted; // this player's move is shown ahead of the server, which will not repeat it
    bool is_revoked;   // this move takes back one that was predicted
    rp_id ability;     // these two for a denial
    rp_denial_reason reason;
    uint32_t reserved[8];
} rp_control_event;

// Where the player's body aims from. When control moves, it glides to the new body, so a camera
// that hangs on it does not jump. RP_ERROR_NO_SUCH_ACTOR while the player has no body.
RP_API rp_result rp_client_camera_anchor(const rp_client *client, rp_vector *anchor);

typedef uint32_t rp_prospect_kind;
enum { RP_PROSPECT_POSSESS = 1, RP_PROSPECT_BOARD = 2, RP_PROSPECT_INTERACT = 3 };

// A body that a step of one of the player's abilities could enter or use now.
typedef struct {
    rp_prospect_kind kind;
    rp_actor_id actor;
    rp_id ability; // rp_client_obstacle says whether it can start
    rp_id button;  // or 0
    rp_id prompt;  // the tag that the body's pawn gives, or 0
    float distance;
    float hold_seconds;
    bool is_chosen; // the one that the step takes if it is given no target
    uint32_t reserved[8];
} rp_prospect_info;

// As far as this client can tell: the server also tests tags that are hidden from it.
RP_API size_t rp_client_prospects(const rp_client *client, rp_prospect_info *prospects,
                                  size_t capacity);

typedef struct {
    rp_actor_id rider;   // who is stowed in this actor, or 0
    rp_actor_id vehicle; // what this actor is stowed in, or 0
    rp_actor_id held;    // what it is holding on to use, or 0
    float progress;      // of that hold, from 0 to 1; predicted for the player's own body
    bool is_spent;       // it has been used, and has yet to recharge
    uint32_t reserved[11];
} rp_control_info;

// How an actor in view is tied to others: riding, carrying or using one.
RP_API rp_result rp_client_control(const rp_client *client, rp_actor_id actor,
                                   rp_control_info *info);

#ifdef __cplusplus
}
#endif

#endif
