// Turns the frontend's input into that of numbered ticks, and sends it.
#include "base/compiler.h"
#include "combat/targeting.h"
#include "net/inputs.h"
#include "src/play.h"

// An input is repeated for as long as it could still be in time, within these bounds.
enum { LEAST_REPEATS = 3, MOST_REPEATS = 12 };

// For so long after an activation, the place of its target goes with the input.
enum { TARGET_SECONDS = 2 };

// Acknowledgements must go on while no tick is due.
static const double longest_silence_seconds = 0.06;

static bool enqueue(rp_hands *hands, rp_command command) {
    if (hands->issued - hands->run == RP_MAX_PENDING_COMMANDS) {
        return false;
    }
    command.sequence = hands->issued + 1;
    hands->commands[hands->issued++ % RP_MAX_PENDING_COMMANDS] = command;
    return true;
}

// A press that was still waiting would otherwise hold its button down for good.
static void settle_releases(rp_hands *hands) {
    while (hands->owed_releases != 0) {
        uint16_t button = (uint16_t)rp_lowest_bit(hands->owed_releases);
        if (!enqueue(hands, (rp_command){.kind = RP_COMMAND_RELEASE, .subject = button})) {
            return;
        }
        hands->owed_releases &= hands->owed_releases - 1;
    }
}

bool rp_hands_issue(rp_hands *hands, rp_command command) {
    settle_releases(hands);
    return enqueue(hands, command);
}

static void note_taking(rp_hands *hands, double now) {
    while (hands->taken != hands->issued) {
        hands->taken_at[hands->taken++ % RP_MAX_PENDING_COMMANDS] = now;
    }
}

void rp_hands_confirm(rp_play *play, uint32_t run) {
    rp_hands *hands = &play->hands;
    for (; hands->run != run; hands->run++) {
        uint32_t place = hands->run % RP_MAX_PENDING_COMMANDS;
        if (hands->commands[place].kind != RP_COMMAND_RELEASE) {
            rp_mailbox_post_sample(play->mailbox, RP_SAMPLE_CONFIRMATION,
                                   play->now - hands->taken_at[place]);
        }
    }
}

static void schedule_commands(rp_hands *hands, uint32_t tick, uint32_t tick_rate) {
    settle_releases(hands);
    for (int count = 0; count < RP_MAX_COMMANDS_IN_TICK && hands->scheduled != hands->issued;
         count++) {
        rp_command *command = &hands->commands[hands->scheduled++ % RP_MAX_PENDING_COMMANDS];
        command->tick = tick;
        if (command->target != 0) {
            hands->requested_target = command->target;
            hands->requested_until = tick + TARGET_SECONDS * tick_rate;
        }
        if (command->kind == RP_COMMAND_PRESS) {
            hands->held |= UINT64_C(1) << command->subject;
        } else if (command->kind == RP_COMMAND_RELEASE) {
            hands->held &= ~(UINT64_C(1) << command->subject);
        }
    }
}

static void add_target(const rp_play *play, uint32_t tick, rp_controls *controls) {
    const rp_hands *hands = &play->hands;
    rp_actor_id target = tick < hands->requested_until ? hands->requested_target : hands->target;
    const rp_state *state = play->prediction.actor.state;
    if (target == 0 && state != NULL) {
        target = rp_locked_target(play->wire.game, state);
    }
    rp_actor_info seen;
    if (target != 0 && rp_shown_actor(play, target, &seen) && !seen.is_own) {
        controls->target = target;
        controls->target_spot = rp_spot_of(rp_vec3_of(seen.position));
    }
}

// A shot goes where the player aimed as it pressed, even if its tick is some frames later.
static rp_controls controls_for(const rp_play *play, uint32_t tick) {
    const rp_eyesight *sight = &play->sight;
    double seen = play->has_predicted ? sight->tick : play->others.tick;
    double view_lag = (tick - seen) * RP_LAG_STEPS_IN_TICK + 0.5;
    rp_controls controls = {.held = play->hands.held,
                            .steering = play->hands.steering,
                            .view_lag = (uint16_t)fmin(fmax(view_lag, 0), UINT16_MAX)};
    if (sight->sighting == RP_SEEN_AND_AIMED) {
        controls.steering.yaw = sight->yaw;
        controls.steering.pitch = sight->pitch;
    }
    add_target(play, tick, &controls);
    return controls;
}

static double last_drawn_tick(const rp_play *play) {
    double oldest = play->others.tick - RP_STALL_SECONDS * play->wire.tick_rate;
    bool is_held = play->sight.holds_moment && play->sight.steered_tick >= oldest;
    return is_held ? play->sight.steered_tick : play->others.tick;
}

static void end_frame(rp_play *play, uint32_t new_ticks) {
    rp_eyesight *sight = &play->sight;
    if (new_ticks > 0) {
        sight->sighting = RP_SEEN_LAST_FRAME;
    } else if (sight->sighting == RP_SEEN_WHEN_PRESSING) {
        sight->sighting = RP_SEEN_AND_AIMED;
        sight->yaw = play->hands.steering.yaw;
        sight->pitch = play->hands.steering.pitch;
    }
    rp_sight_note(sight, RP_SEEN_LAST_FRAME, last_drawn_tick(play));
}

void rp_hands_fill(rp_play *play, uint32_t tick, bool is_last) {
    rp_hands *hands = &play->hands;
    rp_past_tick *past = &play->prediction.history[tick % RP_HISTORY_TICKS];
    past->tick = tick;
    // Input for the ticks of a stall would come too late, so the server's guess is predicted.
    if (!is_last && (play->elapsed > RP_STALL_SECONDS || !play->has_predicted)) {
        past->kind = rp_missing_turn(tick - hands->last_given_tick, play->wire.tick_rate);
        return;
    }
    if (is_last) {
        schedule_commands(hands, tick, play->wire.tick_rate);
    }
    past->kind = RP_TURN_GIVEN;
    past->controls = controls_for(play, tick);
    past->due = fmax(rp_clocks_due(&play->clocks, tick), play->now - play->elapsed);
    hands->last_given_tick = tick;
}

static void add_controls(const rp_play *play, rp_input_packet *packet, uint32_t new_ticks) {
    double in_time = fmin(rp_clock_margin(&play->clocks.lead) + 1, MOST_REPEATS);
    uint32_t repeats = rp_max_u32((uint32_t)in_time, LEAST_REPEATS);
    uint32_t wanted = rp_min_u32(rp_max_u32(repeats, new_ticks), RP_MAX_INPUTS_IN_PACKET);
    for (packet->control_count = 0; packet->control_count < wanted; packet->control_count++) {
        uint32_t tick = packet->newest_tick - packet->control_count;
        const rp_past_tick *past = &play->prediction.history[tick % RP_HISTORY_TICKS];
        if (past->tick != tick || past->kind != RP_TURN_GIVEN) {
            return;
        }
        packet->controls[packet->control_count] = past->controls;
    }
}

void rp_hands_send(rp_play *play, const rp_transport *transport, double now, uint32_t new_ticks) {
    rp_hands *hands = &play->hands;
    note_taking(hands, play->now);
    end_frame(play, new_ticks);
    if (new_ticks == 0 && now - hands->sent_at < longest_silence_seconds) {
        return;
    }
    hands->sent_at = now;
    rp_input_packet packet;
    packet.newest_tick = play->prediction.stage.tick;
    packet.acknowledged = play->newest;
    packet.lost_count = play->unheard_count;
    packet.lacks_basis = play->intake.lacks_basis;
    packet.wants_hit_tests = play->sight.wants_hit_tests;
    packet.has_forecast = rp_forecast_make(play, &packet.forecast);
    add_controls(play, &packet, new_ticks);
    packet.command_count = hands->scheduled - hands->run;
    for (uint32_t index = 0; index < packet.command_count; index++) {
        packet.commands[index] = hands->commands[(hands->run + index) % RP_MAX_PENDING_COMMANDS];
    }
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    transport->send(transport->context, now, RP_LANE_STATE, buffer,
                    rp_inputs_write(&play->wire, &packet, buffer));
}
