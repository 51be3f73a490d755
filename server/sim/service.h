// A service is the server's side of one subject of a world. Any member may be NULL.
#ifndef RP_SIM_SERVICE_H
#define RP_SIM_SERVICE_H

#include "sim/stopwatch.h"
#include "sim/world.h"

typedef struct {
    uint32_t (*extra_slots)(const rp_game *game, uint16_t level, uint32_t max_players);
    void (*create)(rp_world *world);      // takes its memory from the pool's arena
    void (*release)(rp_world *world);     // whatever it took from elsewhere
    void (*begin_match)(rp_world *world); // in a world without bodies
    void (*body_added)(rp_world *world, rp_actor *actor);
    void (*body_removed)(rp_world *world, rp_actor *actor); // just before it goes
    void (*before_step)(rp_world *world);
    void (*after_step)(rp_world *world);
    rp_work_phase phase;                                    // in which those two are timed
    void (*hear)(rp_world *world, const rp_notice *notice); // must not change any actor
    uint64_t (*hash)(const rp_world *world, uint64_t hash);
    rp_ruin_listener ruin; // its functions get the world as their context

    // Carries out what that system's steps delegate.
    rp_system_id system;
    void (*perform)(rp_world *world, rp_step *step, const void *deed);
} rp_service;

// In the order in which they run. Ends with NULL.
extern const rp_service *const rp_services[];

#define EACH_SERVICE_WITH(service, member)                                                  \
    for (const rp_service *const *(service) = rp_services; *(service) != NULL; (service)++) \
        if ((*(service))->member != NULL)

extern const rp_service rp_ruin_service;
extern const rp_service rp_possession_service;
extern const rp_service rp_crowd_service;
extern const rp_service rp_ragdoll_service;
extern const rp_service rp_history_service;
extern const rp_service rp_interaction_service;
extern const rp_service rp_targeting_service;
extern const rp_service rp_strike_service;
extern const rp_service rp_breaking_service;
extern const rp_service rp_rubble_service;
extern const rp_service rp_fate_service;
extern const rp_service rp_bubble_service;
extern const rp_service rp_mind_service;
extern const rp_service rp_refusal_service;
extern const rp_service rp_module_service;
extern const rp_service rp_cutscene_service;

#endif
