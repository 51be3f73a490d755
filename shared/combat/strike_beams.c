#include "combat/strike_beams.h"

_Static_assert((int)RP_MAX_BEAMS <= (int)RP_PUBLISHED_NUMBERS, "each beam has a number");

const rp_strike *rp_beam_strike(const rp_game *game, uint32_t number) {
    if (number == 0 || number > game->strikes->list.count) {
        return NULL;
    }
    const rp_strike *strike = game->strikes->list.items[number - 1];
    return strike->kind == RP_STRIKE_BEAM ? strike : NULL;
}

static uint32_t place_for(const rp_beam *beams, const rp_strike *strike, uint32_t hand) {
    uint32_t best = 0;
    for (uint32_t index = 0; index < RP_MAX_BEAMS; index++) {
        if (beams[index].strike == strike->number + 1 && beams[index].hand == hand) {
            return index;
        }
        bool is_better = beams[index].strike == 0 || beams[index].started < beams[best].started;
        best = beams[best].strike != 0 && is_better ? index : best;
    }
    return best;
}

uint32_t rp_beam_begin(const rp_step *step, const rp_strike *strike, uint32_t hand) {
    rp_beam *beams = rp_beams_of(rp_stage_game(step->stage), step->actor->state);
    uint32_t place = place_for(beams, strike, hand);
    beams[place] = (rp_beam){.strike = strike->number + 1,
                             .hand = hand,
                             .run = strike->ability != NULL ? step->serial : 0,
                             .started = rp_actor_time(step->stage, step->actor)};
    step->actor->has_news = true;
    return place;
}

void rp_beams_end_with_ability(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    (void)was_cancelled;
    rp_beam *beams = rp_beams_of(rp_stage_game(stage), actor->state);
    for (uint32_t index = 0; beams != NULL && index < RP_MAX_BEAMS; index++) {
        if (beams[index].strike != 0 && beams[index].run == run) {
            beams[index] = (rp_beam){0};
            actor->has_news = true;
        }
    }
}

// One that was begun in `on_end` has missed its ability's end.
static bool is_over(const rp_stage *stage, const rp_actor *actor, const rp_beam *beam) {
    float seconds = rp_beam_strike(rp_stage_game(stage), beam->strike)->seconds;
    uint32_t age = rp_actor_time(stage, actor) - beam->started;
    return rp_body_of(actor->state)->is_dead ||
           (beam->run != 0 && !rp_state_is_running(actor->state, beam->run)) ||
           (seconds > 0 && age >= rp_ticks_of(seconds, stage->tick_rate));
}

void rp_beams_expire(rp_stage *stage, rp_actor *actor) {
    rp_beam *beams = rp_beams_of(rp_stage_game(stage), actor->state);
    for (uint32_t index = 0; index < RP_MAX_BEAMS; index++) {
        if (beams[index].strike != 0 && is_over(stage, actor, &beams[index])) {
            beams[index] = (rp_beam){0};
            actor->has_news = true;
        }
    }
}

bool rp_beams_are_sound(const rp_game *game, const rp_state *state) {
    const rp_beam *beams = rp_beams_of(game, state);
    for (uint32_t index = 0; index < RP_MAX_BEAMS; index++) {
        if (beams[index].strike != 0 && rp_beam_strike(game, beams[index].strike) == NULL) {
            return false;
        }
    }
    return true;
}

void rp_beams_publish(const rp_game *game, const rp_state *state, rp_visibility audience,
                      uint32_t *numbers) {
    (void)audience;
    const rp_beam *beams = rp_beams_of(game, state);
    for (uint32_t index = 0; index < RP_MAX_BEAMS; index++) {
        const rp_strike *strike = rp_beam_strike(game, beams[index].strike);
        numbers[index] = strike != NULL && strike->look != RP_NONE ? beams[index].strike : 0;
    }
}

bool rp_beams_show_point(const rp_game *game, const rp_state *state) {
    const rp_beam *beams = rp_beams_of(game, state);
    for (uint32_t index = 0; beams != NULL && index < RP_MAX_BEAMS; index++) {
        const rp_strike *strike = rp_beam_strike(game, beams[index].strike);
        if (strike != NULL && strike->ends_at_point && strike->look != RP_NONE) {
            return true;
        }
    }
    return false;
}

float rp_beam_turn(const rp_strike *strike, rp_vec3 point, rp_aim *aim) {
    rp_vec3 way = rp_vec3_subtract(point, aim->origin);
    float metres = rp_vec3_length(way);
    *aim = rp_aim_turned(*aim, way);
    return metres < strike->reach ? metres / strike->reach : 1;
}
