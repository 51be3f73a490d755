#include "src/play.h"

rp_play *rp_play_create(const rp_game *game, const rp_welcome *welcome, rp_mailbox *mailbox,
                        const rp_catalogue *catalogue, bool is_light) {
    rp_play *play = rp_allocate(1, sizeof *play);
    play->wire = rp_wire_of(game, welcome->slot_count, welcome->tick_rate);
    play->surroundings.game = game;
    play->surroundings.level = rp_game_level(game, (uint16_t)welcome->level);
    play->match_rules = rp_game_match(game, (uint16_t)welcome->level);
    play->mailbox = mailbox;
    play->catalogue = catalogue;
    play->is_light = is_light;
    play->edition = welcome->edition;
    play->player = welcome->player;
    play->is_spectator = welcome->role == RP_ROLE_SPECTATOR;
    play->wishes.sent_at = -INFINITY;
    play->others.slots = rp_allocate(welcome->slot_count, sizeof(rp_other *));
    rp_bubbles_obey(&play->told_bubbles, &play->match_rules->slow_motion, welcome->tick_rate);
    rp_bubbles_copy(&play->bubbles, &play->told_bubbles);
    play->surroundings.bubbles = &play->bubbles;
    if (!is_light) {
        rp_ruin_intake_create(play);
    }
    rp_prediction_create(play);
    play->shot_surroundings = play->surroundings;
    return play;
}

void rp_play_end(rp_play *play) {
    rp_show_view_end(play, RP_SHOW_ABANDONED);
    rp_promises_judge(play, UINT32_MAX, false);
    rp_shots_clear(play);
    rp_others_clear(play);
    rp_own_body_change(play, 0, NULL);
    rp_voices_advance(play);
    play->prediction.server_body = 0;
    play->control.stand_in = 0;
    play->told_bubbles.count = 0;
    play->bubbles.count = 0;
    play->roster.count = 0;
    play->death_tick = 0;
    play->match = (rp_match_state){0};
}

void rp_play_destroy(rp_play *play) {
    rp_stagecraft_destroy(play);
    rp_voices_release(play);
    rp_ruin_intake_release(play);
    rp_stage_release(&play->prediction.stage);
    rp_assembler_release(&play->assembler);
    rp_pool_release(&play->pool);
    rp_free(play->draft.items);
    rp_free(play->roster.items);
    rp_free(play->show.roles.items);
    rp_free(play->own_news.items);
    rp_free(play->promises.items);
    rp_free(play->own_cues.items);
    rp_free(play->others.slots);
    rp_free(play->others.news.items);
    rp_shots_release(play);
    rp_free(play);
}

void rp_play_advance(rp_play *play, const rp_transport *transport, double now) {
    if (play->newest == 0) {
        return;
    }
    rp_clocks_steer(&play->clocks, play->elapsed);
    rp_others_advance(play);
    if (play->is_light) {
        rp_hands_send(play, transport, now, rp_prediction_advance(play));
        return;
    }
    rp_ruin_intake_advance(play);
    uint32_t new_ticks = rp_prediction_advance(play);
    rp_own_body_show(play);
    rp_stand_in_follow(play);
    rp_voices_advance(play);
    rp_shots_advance(play);
    rp_hands_send(play, transport, now, new_ticks);
}
