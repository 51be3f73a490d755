// Checks what a player's input says that it saw.
#include "sim/boxes/history.h"
#include "sim/parts.h"

static bool is_in_view(const rp_session *session, const rp_player *player, rp_actor_id actor) {
    return rp_actor_slot(actor) < session->wire.slot_count &&
           rp_interest_sees(&player->feed.interest, actor);
}

// Interpolation across lost snapshots, or lag beyond the cap, puts an honest claim a little off.
static void check_place_seen(const rp_session *session, const rp_player *player,
                             rp_controls *controls) {
    const float tolerance_metres = 1.5F;
    if (!is_in_view(session, player, controls->target)) {
        controls->target = 0;
        return;
    }
    rp_moment moment = rp_trail_moment(&session->world->history->trail, rp_session_now(session) + 1,
                                       controls->view_lag);
    rp_vec3 place = rp_moment_position(&moment, rp_actor_slot(controls->target));
    if (rp_vec3_distance(place, rp_spot_position(controls->target_spot)) > tolerance_metres) {
        controls->target_spot = rp_spot_of(place);
    }
}

// Input may name only a target that its player can see.
void rp_claims_check(const rp_session *session, rp_player *player, rp_turn *turn) {
    if (turn->kind == RP_TURN_GIVEN && turn->controls.target != 0) {
        check_place_seen(session, player, &turn->controls);
    }
    for (uint32_t index = 0; index < turn->command_count; index++) {
        rp_actor_id *target = &turn->commands[index].target;
        *target = is_in_view(session, player, *target) || *target == player->body ? *target : 0;
    }
}
