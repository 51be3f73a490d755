// What every part of the SDK uses. Include riposte/client.h.
#ifndef RIPOSTE_TYPES_H
#define RIPOSTE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RP_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_client rp_client;

typedef enum {
    RP_OK,
    RP_ERROR_ARGUMENT,
    RP_ERROR_NOT_PLAYING,
    RP_ERROR_ALREADY_CONNECTED,
    RP_ERROR_ADDRESS,
    RP_ERROR_NETWORK,
    RP_ERROR_UNKNOWN_ID,
    RP_ERROR_NO_SUCH_ACTOR,
    RP_ERROR_HIDDEN,
    RP_ERROR_BUSY
} rp_result;

RP_API const char *rp_result_text(rp_result result);

typedef struct {
    float x, y, z;
} rp_vector;

// For each of these three, 0 is none.
typedef uint32_t rp_actor_id;  // a body; a respawn makes a new one
typedef uint32_t rp_player_id; // for as long as the player is connected
typedef uint32_t rp_id;        // something that the game's files name; it knows its own kind

typedef enum {
    RP_KIND_TAG = 1,
    RP_KIND_ATTRIBUTE,
    RP_KIND_EFFECT,
    RP_KIND_ABILITY,
    RP_KIND_BUTTON,
    RP_KIND_PAWN,
    RP_KIND_TEAM,
    RP_KIND_MESSAGE,
    RP_KIND_RIG,
    RP_KIND_CLIP,
    RP_KIND_WEAPON
} rp_kind;

// Ids and names hold from RP_EVENT_CONNECTED until the next rp_client_connect, also across a
// reload, so look each up once. Letter case does not matter. For an unknown name, rp_client_error
// gives the nearest.
RP_API rp_id rp_client_find(const rp_client *client, rp_kind kind, const char *name);
RP_API size_t rp_client_ids(const rp_client *client, rp_kind kind, rp_id *ids, size_t capacity);

// "" for an id that is 0 or unknown.
RP_API const char *rp_client_name(const rp_client *client, rp_id id);

// Whether `tag` is `wanted` or lies beneath it.
RP_API bool rp_client_tag_matches(const rp_client *client, rp_id tag, rp_id wanted);

// Why an ability does not start: the first of these that applies.
typedef enum {
    RP_REASON_NONE,
    RP_REASON_NOT_GRANTED,
    RP_REASON_ON_COOLDOWN,
    RP_REASON_CANNOT_AFFORD,
    RP_REASON_BLOCKED,
    RP_REASON_MISSING_TAG,
    RP_REASON_ALREADY_ACTIVE,
    RP_REASON_TOO_MANY,        // the actor runs as many as it can
    RP_REASON_NOT_REQUESTABLE, // by name; a trigger or its button may start it
    RP_REASON_NOT_TRIGGERED,   // the server never tried what was predicted
    RP_REASON_DEAD             // comes before all others
} rp_reason;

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
