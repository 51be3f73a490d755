// With its input, the client tells the server the hash of the state that it predicts for a
// snapshot's tick. If that is right, the snapshot need not bring the state.
#include "net/state_delta.h"
#include "src/play.h"

static rp_forecast *forecast_for(rp_play *play, uint32_t number) {
    return &play->forecasts[number % RP_SNAPSHOT_RING];
}

// A rollback changes the history, so the state is copied, and each is told of only once.
bool rp_forecast_make(rp_play *play, uint32_t *hash) {
    uint32_t number = play->prediction.stage.tick / play->wire.interval;
    const rp_past_tick *past = rp_past_tick_of(play, number * play->wire.interval);
    const rp_kept_state *body = &past->states.body;
    if (number <= rp_max_u32(play->last_forecast, play->newest) ||
        number >= play->newest + RP_SNAPSHOT_RING || past->tick != number * play->wire.interval ||
        body->id == 0) {
        return false;
    }
    rp_forecast *forecast = forecast_for(play, number);
    play->last_forecast = number;
    forecast->number = number;
    forecast->body.id = body->id;
    rp_state_copy(&play->pool, &forecast->body.state, body->state);
    *hash = rp_state_fingerprint(body->state, body->id);
    return true;
}

bool rp_forecast_take(rp_play *play, uint32_t number, rp_kept_state *body) {
    rp_forecast *forecast = forecast_for(play, number);
    if (forecast->number != number || forecast->body.id != body->id) {
        return false;
    }
    *body = forecast->body;
    *forecast = (rp_forecast){0};
    return true;
}

void rp_forecasts_forget_until(rp_play *play, uint32_t number) {
    for (uint32_t age = 0; age < rp_min_u32(number - play->newest, RP_SNAPSHOT_RING); age++) {
        rp_state_forget(&play->pool, &forecast_for(play, number - age)->body);
    }
}
