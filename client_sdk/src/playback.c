// Follows a replay's pace, and steers it.
#include "src/client.h"

bool rp_playback_hear(rp_inner_client *client, const rp_playback_state *state) {
    if (client->connection != RP_PLAYING || !client->play->is_spectator ||
        state->first_tick > state->tick || state->tick > state->last_tick ||
        state->speed > RP_FASTEST_SPEED || state->pace > RP_FASTEST_SPEED) {
        return false;
    }
    client->replay = (rp_replay_view){
        .is_known = true, .state = *state, .tick_rate = client->play->wire.tick_rate};
    return true;
}

void rp_playback_pass_time(rp_inner_client *client, double now) {
    rp_play *play = client->play;
    const rp_replay_view *replay = &client->replay;
    play->elapsed = now - client->now;
    if (replay->is_known) {
        play->elapsed *= (double)replay->state.pace / RP_NORMAL_SPEED;
        play->now += play->elapsed;
    } else {
        play->now = now;
    }
}

static bool is_watching(const rp_inner_client *client) {
    return client != NULL && client->replay.is_known && client->connection != RP_DISCONNECTED;
}

bool rp_inner_client_playback(const rp_inner_client *client, rp_playback_info *info) {
    if (rp_client_check_pointer(client, info) != RP_OK || !is_watching(client)) {
        return false;
    }
    const rp_playback_state *state = &client->replay.state;
    double rate = client->replay.tick_rate;
    *info = (rp_playback_info){.seconds = (state->tick - state->first_tick) / rate,
                               .length_seconds = (state->last_tick - state->first_tick) / rate,
                               .speed = (float)state->speed / RP_NORMAL_SPEED,
                               .is_paused = state->is_paused != 0,
                               .has_ended = state->tick == state->last_tick};
    return true;
}

static rp_result fail_for_no_replay(const rp_inner_client *client) {
    return rp_client_fail(client, RP_ERROR_ARGUMENT, "the client watches no replay");
}

static rp_result send_wish(rp_inner_client *client, rp_playback_wish wish) {
    if (!is_watching(client)) {
        return fail_for_no_replay(client);
    }
    rp_client_send_letter(client,
                          &(rp_letter){.kind = RP_LETTER_PLAYBACK_WISH, .playback_wish = wish});
    return RP_OK;
}

rp_result rp_inner_client_playback_pause(rp_inner_client *client, bool is_paused) {
    return send_wish(client, (rp_playback_wish){RP_WISH_PAUSE, is_paused});
}

rp_result rp_inner_client_playback_speed(rp_inner_client *client, float speed) {
    float steps = speed * RP_NORMAL_SPEED;
    if (!(steps >= RP_SLOWEST_SPEED && steps <= RP_FASTEST_SPEED)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a speed is from 1/16 to 8, not %g",
                              (double)speed);
    }
    return send_wish(client, (rp_playback_wish){RP_WISH_SPEED, (uint32_t)rp_round(steps)});
}

rp_result rp_inner_client_playback_seek(rp_inner_client *client, double seconds) {
    if (!is_watching(client)) {
        return fail_for_no_replay(client);
    }
    if (isnan(seconds)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "the time is NaN");
    }
    const rp_replay_view *replay = &client->replay;
    double tick = replay->state.first_tick + fmax(seconds, 0) * replay->tick_rate + 0.5;
    return send_wish(
        client, (rp_playback_wish){RP_WISH_SEEK, (uint32_t)fmin(tick, replay->state.last_tick)});
}
