// A new play in place of the old. Input, clocks and roster go over, so the first snapshot's state
// is predicted on from where the client was, with the input that the server has yet to run.
#include "game/renumbering.h"
#include "src/client.h"
#include "src/context.h"

static void move_hands(const rp_renumbering *games, const rp_play *old, rp_play *play) {
    rp_hands *hands = &play->hands;
    *hands = old->hands;
    hands->held = rp_renumber_buttons(games, hands->held);
    hands->owed_releases = rp_renumber_buttons(games, hands->owed_releases);
    for (uint32_t count = hands->run; count != hands->issued; count++) {
        rp_renumber_command(games, &hands->commands[count % RP_MAX_PENDING_COMMANDS]);
    }
}

static void move_history(const rp_renumbering *games, const rp_play *old, rp_play *play) {
    play->prediction.stage.tick = old->prediction.stage.tick;
    play->prediction.fraction = old->prediction.fraction;
    for (uint32_t index = 0; index < RP_HISTORY_TICKS; index++) {
        rp_past_tick *past = &play->prediction.history[index];
        *past = old->prediction.history[index];
        past->states = (rp_state_pair){0};
        past->controls.held = rp_renumber_buttons(games, past->controls.held);
    }
}

static void move_times(const rp_play *old, rp_play *play) {
    play->ready_at = -INFINITY;
    play->now = old->now;
    play->elapsed = old->elapsed;
    play->newest_heard = old->newest_heard;
    memcpy(play->read_at, old->read_at, sizeof play->read_at);
    play->has_predicted = old->has_predicted;
    play->clocks = old->clocks;
    play->stats = old->stats;
    play->sight.tick = old->sight.tick;
    play->sight.wants_hit_tests = old->sight.wants_hit_tests;
}

// If the teams' order has changed, the server has already told of everyone again.
static void move_company(rp_play *old, rp_play *play) {
    for (uint32_t index = 0; index < old->roster.count; index++) {
        *RP_LIST_PUSH(play->roster) = old->roster.items[index];
    }
    play->player = old->player;
    play->is_spectator = old->is_spectator;
    play->wishes = old->wishes;
    play->match = old->match;
    play->career = old->career;
    rp_play_take_progress(play, &old->progress);
    play->death_tick = old->death_tick;
    play->shots.restart_tick = old->shots.restart_tick;
    play->returning_body = old->prediction.actor.id;
    play->voices = old->voices;
    old->voices = NULL;
    play->show = old->show;
    old->show = (rp_show_view){0};
}

void rp_changeover_make(rp_inner_client *client) {
    rp_following *following = &client->following;
    rp_play *old = client->play;
    const rp_renumbering games = {old->wire.game, following->agreed.game};
    rp_play *play = rp_play_create(games.to, &following->agreed.terms, &client->mailbox,
                                   client->catalogue, client->is_light);
    move_hands(&games, old, play);
    move_history(&games, old, play);
    move_times(old, play);
    move_company(old, play);
    // The last news of the old game may be lost, and is not sent again. But after an outage the
    // presses may not have arrived either, and the new game would show them a second time.
    bool was_in_touch = rp_play_newest_tick(old) + old->wire.tick_rate / 2 >= following->last_tick;
    rp_promises_judge(old, following->last_tick, was_in_touch);
    rp_play_end(old);
    rp_play_destroy(old);
    client->catalogue = rp_catalogue_take(client->catalogue, games.to);
    play->catalogue = client->catalogue;
    rp_context_hand_back(client->context, games.from);
    client->play = play;
    following->agreed = (rp_next_game){0};
    following->first_tick = following->agreed_tick;
    following->last_tick = 0;
}

// The others are shown at once, so that they are not missing while the clock behind catches up.
void rp_changeover_finish(rp_play *play) {
    if (play->newest == 0) {
        return;
    }
    play->returning_body = 0;
    rp_others_show_until(play, play->newest);
}
