#include "sim/service.h"

const rp_service *const rp_services[] = {
    &rp_ruin_service,
    &rp_crowd_service,
    &rp_possession_service,
    &rp_ragdoll_service,
    &rp_history_service,
    &rp_interaction_service,
    &rp_targeting_service,
    &rp_strike_service,
    &rp_breaking_service,
    &rp_rubble_service,
    &rp_fate_service,
    &rp_bubble_service,
    &rp_mind_service,
    &rp_refusal_service,
    &rp_module_service,
    &rp_cutscene_service,
    NULL,
};
