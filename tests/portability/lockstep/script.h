// Plays by a seed alone, and sums up all that the client gives back.
#ifndef LOCKSTEP_SCRIPT_H
#define LOCKSTEP_SCRIPT_H

#include <riposte/client.h>

enum { MAX_ITEMS = 256 };

typedef struct {
    uint64_t sent;  // every packet to the server, which carries the hash of the predicted state
    uint64_t shown; // actors, attributes and events
    uint64_t poses; // bones, in their parents and in actor space
} digests;

typedef struct {
    const char *pawn;
    uint32_t random;
    rp_input input;
    float turn;
    rp_id held;
    uint32_t frame;
    uint32_t idle_frames; // since the stick was let go

    digests sums;
    uint32_t moving_frames;
    uint32_t airborne_frames;
    uint32_t carried_frames; // moving along the ground, long after the stick was let go
    uint32_t posed_bones;
    uint32_t confirmations;
    uint32_t ability_count;
    rp_id abilities[MAX_ITEMS]; // that the server has confirmed
    bool has_had_pawn;
} script;

void digest_add(uint64_t *digest, const void *bytes, size_t size);

// Around each update.
void script_act(script *self, rp_client *client);
void script_watch(script *self, rp_client *client);

#endif
