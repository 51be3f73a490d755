// In any game, each press and request runs once and in order. An invented one also has a toll,
// whose requests are counted against what the server takes and what the client predicts.
#include "simulation/invention.h"
#include "simulation/ordeal.h"

void rp_costs_ask(rp_ordeal *run, rp_chair *chair) {
    if (!rp_ordeal_is_invented(run)) {
        return;
    }
    if (chair->monkey.shunned == 0) {
        chair->monkey.shunned = rp_client_find(chair->client, RP_KIND_ABILITY, RP_TOLL_ABILITY);
    }
    if (rp_once_in(&run->generator, run->rate, 0.5F)) {
        chair->tolls_asked += rp_client_activate(chair->client, chair->monkey.shunned, 0) == RP_OK;
    }
}

static rp_purse *purse_of(rp_ordeal *run, rp_actor_id body) {
    rp_purse *purse = &run->purses[rp_actor_slot(body)];
    if (purse->body != body) {
        *purse = (rp_purse){.body = body};
    }
    return purse;
}

void rp_costs_hear(rp_ordeal *run, const rp_notice *notice) {
    if (notice->kind != RP_NOTICE_ACTIVATION || !rp_ordeal_is_invented(run) ||
        strcmp(run->session->world->stage.rules->abilities[notice->subject].name,
               RP_TOLL_ABILITY) != 0) {
        return;
    }
    rp_chair *chair = rp_chair_of(run, notice->actor);
    rp_purse *purse = purse_of(run, notice->actor);
    if (notice->verdict.answer == RP_ANSWER_ACTIVATED) {
        purse->paid++;
    } else {
        purse->refusal_tick = rp_ordeal_now(run);
    }
    run->result.tallies[RP_TALLY_COSTS]++;
    if (chair != NULL && ++chair->tolls_answered > chair->tolls_asked) {
        rp_ordeal_fail(run, chair, RP_CHECK_COSTS, "%u requests were answered %u times",
                       chair->tolls_asked, chair->tolls_answered);
    }
}

static uint32_t spent_by(const rp_rules *rules, const rp_state *state) {
    uint16_t coins = (uint16_t)rp_names_find(&rules->attribute_names, RP_TOLL_ATTRIBUTE);
    return RP_TOLL_PURSE - (uint32_t)rp_state_attribute(state, rules, coins)->base;
}

static void check_purse(rp_ordeal *run, const rp_chair *chair, const rp_actor *body) {
    uint32_t paid = purse_of(run, body->id)->paid;
    uint32_t spent = spent_by(run->session->world->stage.rules, body->state);
    if (spent != paid) {
        rp_ordeal_fail(run, chair, RP_CHECK_COSTS, "the server took %u for %u tolls", spent, paid);
    }
    const rp_play *play = rp_chair_play(chair);
    // Until it hears of a refusal, it predicts that toll too.
    if (play == NULL || play->prediction.actor.id != body->id ||
        chair->heard_tick < purse_of(run, body->id)->refusal_tick) {
        return;
    }
    uint32_t predicted = spent_by(rp_play_rules(play), play->prediction.actor.state);
    uint32_t most = paid + chair->tolls_asked - chair->tolls_answered;
    if (predicted > most) {
        rp_ordeal_fail(run, chair, RP_CHECK_COSTS, "it predicts %u for %u tolls", predicted, most);
    }
}

// A turn keeps its commands until the next is taken, and those of a tick without a body are lost.
static void check_commands(rp_ordeal *run, rp_chair *chair, const rp_player *player) {
    const rp_turn *turn = &run->session->world->turns[rp_actor_slot(player->body)];
    for (uint32_t index = 0; index < turn->command_count; index++) {
        uint32_t sequence = turn->commands[index].sequence;
        if (sequence <= chair->last_command) {
            rp_ordeal_fail(run, chair, RP_CHECK_COSTS, "its command %u ran after %u", sequence,
                           chair->last_command);
        }
        chair->last_command = sequence;
    }
}

void rp_check_costs(rp_ordeal *run) {
    RP_EACH_TAKEN_CHAIR(chair, run) {
        const rp_player *player = rp_player_find(run->session, chair->player);
        rp_actor_id id = player != NULL ? player->body : 0;
        const rp_actor *body = rp_stage_find(&run->session->world->stage, id);
        if (body != NULL && id == chair->last_body) {
            check_commands(run, chair, player);
        }
        if (body != NULL && rp_ordeal_is_invented(run)) {
            check_purse(run, chair, body);
        }
        chair->last_body = id;
    }
}
