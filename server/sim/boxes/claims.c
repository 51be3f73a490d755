// Checks what a player's input says that it saw.
#include "sim/boxes/history.h"
#include "sim/parts.h"

static bool is_in_view(const rp_session *session, const rp_player *player, rp_actor_id actor) {
    return rp_actor_slot(actor) < session->wire.slot_count &&
           rp_interest_sees(&player->feed.interest, actor);
}

// Interpolation across lost snapshots, or lag beyond the cap, puts an honest claim a little off,
// but only by as much as the target has been moving.
static float place_tolerance(const rp_trail *trail, uint32_t slot, rp_vec3 place) {
    const float least_metres = 0.25F;
    const float most_metres = 1.5F;
    rp_moment oldest = rp_trail_moment(trail, trail->newest_tick, trail->max_lag);
    rp_moment newest = rp_trail_moment(trail, trail->newest_tick, 0);
    float moved = rp_max(rp_vec3_distance(place, oldest.earlier[slot].position),
                         rp_vec3_distance(place, newest.later[slot].position));
    return rp_min(least_metres + moved, most_metres);
}

static void check_place_seen(const rp_session *session, const rp_player *player,
                             rp_controls *controls) {
    if (!is_in_view(session, player, controls->target)) {
        controls->target = 0;
        return;
    }
    const rp_trail *trail = &session->world->history->trail;
    uint32_t slot = rp_actor_slot(controls->target);
    rp_moment moment = rp_trail_moment(trail, rp_session_now(session) + 1, controls->view_lag);
    rp_vec3 place = rp_moment_position(&moment, slot);
    if (rp_vec3_distance(place, rp_spot_position(controls->target_spot)) >
        place_tolerance(trail, slot, place)) {
        controls->target_spot = rp_spot_of(place);
    }
}

static void check_moment_seen(const rp_session *session, rp_inbox *inbox, rp_turn *turn) {
    const rp_delivery *delivery =
        &inbox->inputs[(rp_session_now(session) + 1) % RP_INBOX_TICKS].delivery;
    turn->controls.view_lag =
        turn->kind == RP_TURN_GIVEN
            ? rp_gauge_grant(&inbox->gauge, &session->wire, delivery, turn->controls.view_lag)
            : rp_gauge_guess(&inbox->gauge, &session->wire);
}

// Input may name only a target that its player can see.
void rp_claims_check(const rp_session *session, rp_player *player, rp_turn *turn) {
    check_moment_seen(session, &player->inbox, turn);
    if (player->inbox.wants_hit_tests &&
        rp_stage_find(&session->world->stage, player->body) != NULL) {
        rp_witness_attend(session->world, &player->inbox.witness, &player->feed, player->body);
    }
    if (turn->kind == RP_TURN_GIVEN && turn->controls.target != 0) {
        check_place_seen(session, player, &turn->controls);
    }
    for (uint32_t index = 0; index < turn->command_count; index++) {
        rp_actor_id *target = &turn->commands[index].target;
        *target = is_in_view(session, player, *target) || *target == player->body ? *target : 0;
    }
}
