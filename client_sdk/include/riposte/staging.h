// The cutscene that a session plays, and who is in it. See docs/staging.md.
#ifndef RIPOSTE_STAGING_H
#define RIPOSTE_STAGING_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// While none plays, the name is "" and all else is zero. Texts last until the next update.
typedef struct {
    const char *name; // of its rules in cutscenes/, and of its folder in art/cutscenes/
    uint32_t number;  // counts the cutscenes that the session has started, from 1
    float seconds;    // since its start, by the server's clock: the same on every client
    float length_seconds;
    rp_vector origin;      // its own space is turned by `yaw`, and then moved here
    float yaw;             // radians
    uint32_t votes;        // for skipping it
    uint32_t votes_needed; // 0: it cannot be skipped
    bool has_voted;        // this player
    uint32_t reserved[8];
} rp_staging_info;

// Which cutscene plays as of the last update, how far it is, and how the vote stands.
RP_API rp_result rp_client_staging(const rp_client *client, rp_staging_info *info);

typedef struct {
    const char *name;
    rp_actor_id actor; // 0: draw a stand-in. It may also be one that is gone, or out of view
    rp_id pawn;        // the actor's, or else that which the role names, or 0
    uint32_t reserved[4];
} rp_staging_role;

// The roles of the cutscene that plays. Returns how many there are.
RP_API size_t rp_client_staging_roles(const rp_client *client, rp_staging_role *roles,
                                      size_t capacity);

// Votes to skip the cutscene that plays, or takes that vote back. While none plays it does nothing.
// A spectator has no vote.
RP_API rp_result rp_client_vote_to_skip(rp_client *client, bool wants_to_skip);

// Leaves this player out of the count for the cutscene that plays, as a bot should be.
RP_API rp_result rp_client_abstain(rp_client *client);

typedef uint32_t rp_staging_phase;
enum {
    RP_STAGING_STARTED = 0, // exactly one of the next three follows, before another start
    RP_STAGING_ENDED = 1,
    RP_STAGING_SKIPPED = 2,
    RP_STAGING_ABANDONED = 3, // by the end of its match or a reload, or this client lost it
    RP_STAGING_CHANGED = 4    // the votes, or the actor of a role
};

typedef struct {
    rp_staging_phase phase;
    const char *name;
    uint32_t number;
    float seconds; // how far it had got; a late joiner's start is not at 0
    float yaw; // at any end: which way it has left the player's body facing; take it for the input
    uint32_t reserved[7];
} rp_staging_event;

#ifdef __cplusplus
}
#endif

#endif
