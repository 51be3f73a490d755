// What every part of the SDK uses. Include riposte/client.h.
#ifndef RIPOSTE_TYPES_H
#define RIPOSTE_TYPES_H

#include "riposte/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Handles.
typedef struct rp_context rp_context;
typedef struct rp_client rp_client;

// A phrase in English, which lasts for ever.
RP_API const char *rp_result_text(rp_result result);

typedef struct {
    float x, y, z;
} rp_vector;

// For each of these three, 0 is none.
typedef uint32_t rp_actor_id;  // a body; a respawn makes a new one
typedef uint32_t rp_player_id; // for as long as the player is connected
typedef uint32_t rp_id;        // something that the game's files name; it knows its own kind

typedef uint32_t rp_kind;
enum {
    RP_KIND_TAG = 1,
    RP_KIND_ATTRIBUTE = 2,
    RP_KIND_EFFECT = 3,
    RP_KIND_ABILITY = 4,
    RP_KIND_BUTTON = 5,
    RP_KIND_PAWN = 6,
    RP_KIND_TEAM = 7,
    RP_KIND_MESSAGE = 8,
    RP_KIND_RIG = 9,
    RP_KIND_CLIP = 10,
    RP_KIND_WEAPON = 11,
    RP_KIND_LINE = 12
};

// Ids and names hold from RP_EVENT_CONNECTED until the next rp_client_connect, also across a
// reload, so look each up once. Letter case does not matter. For an unknown name, rp_client_error
// gives the nearest.
RP_API rp_id rp_client_find(const rp_client *client, rp_kind kind, const char *name);

// Every id of a kind in the game.
RP_API size_t rp_client_ids(const rp_client *client, rp_kind kind, rp_id *ids, size_t capacity);

// "" for an id that is 0 or unknown.
RP_API const char *rp_client_name(const rp_client *client, rp_id id);

// Whether `tag` is `wanted` or lies beneath it.
RP_API bool rp_client_tag_matches(const rp_client *client, rp_id tag, rp_id wanted);

// Why an ability does not start: the first of these that applies.
typedef uint32_t rp_reason;
enum {
    RP_REASON_NONE = 0,
    RP_REASON_NOT_GRANTED = 1,
    RP_REASON_ON_COOLDOWN = 2,
    RP_REASON_CANNOT_AFFORD = 3,
    RP_REASON_BLOCKED = 4,
    RP_REASON_MISSING_TAG = 5,
    RP_REASON_ALREADY_ACTIVE = 6,
    RP_REASON_TOO_MANY = 7,        // the actor runs as many as it can
    RP_REASON_NOT_REQUESTABLE = 8, // by name; a trigger or its button may start it
    RP_REASON_NOT_TRIGGERED = 9,   // the server never tried what was predicted
    RP_REASON_DEAD = 10            // comes before all others
};

typedef struct {
    rp_reason reason;
    rp_id culprit; // the tag, ability, effect or attribute to blame, or 0
} rp_obstacle;

// As scenarios spell it: "on_cooldown".
RP_API const char *rp_reason_text(rp_reason reason);

#ifdef __cplusplus
}
#endif

#endif
