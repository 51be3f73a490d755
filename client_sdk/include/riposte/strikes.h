// Projectiles and other strikes, as they are shown. Include riposte/client.h.
#ifndef RIPOSTE_STRIKES_H
#define RIPOSTE_STRIKES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t id; // never 0
    rp_actor_id owner;
    rp_id ability;
    rp_id look; // a tag from the game's files, or 0
    rp_vector position;
    rp_vector velocity;
    float radius;
    uint32_t reserved[5];
} rp_projectile_info;

RP_API size_t rp_client_projectiles(const rp_client *client, rp_projectile_info *projectiles,
                                    size_t capacity);

typedef enum {
    RP_FLIGHT_LAUNCHED, // exactly one of the others follows, with the same id
    RP_FLIGHT_HIT,
    RP_FLIGHT_EXPIRED,
    RP_FLIGHT_REVOKED // it was predicted wrongly
} rp_flight_phase;

typedef struct {
    rp_flight_phase phase;
    rp_actor_id victim; // 0 if it hit the level
    rp_projectile_info info;
} rp_projectile_event;

typedef struct {
    rp_actor_id actor;
} rp_strike_event;

#ifdef __cplusplus
}
#endif

#endif
