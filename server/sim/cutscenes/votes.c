// Whether the players want a show skipped. The count is taken afresh in each tick, so those who
// join and leave need no word of their own.
#include "sim/parts.h"

bool rp_show_take_vote(rp_player *player, rp_vote vote) {
    player->vote = vote;
    return vote.choice < RP_VOTE_COUNT;
}

static uint32_t votes_needed(rp_skip_rule rule, uint32_t voter_count) {
    switch (rule) {
    case RP_SKIP_MAJORITY:
        return voter_count / 2 + 1;
    case RP_SKIP_ALL:
        return rp_max_u32(voter_count, 1);
    case RP_SKIP_ANY:
        return 1;
    default:
        return 0;
    }
}

void rp_show_count_votes(rp_session *session) {
    rp_stagehand *show = &session->show;
    uint32_t voter_count = 0;
    uint32_t votes = 0;
    RP_EACH_CONTENDER (player, session) {
        uint32_t choice =
            player->vote.show == show->news.number ? player->vote.choice : RP_VOTE_WATCH;
        if (!rp_player_is(player, RP_ROSTER_AWAY) && choice != RP_VOTE_ABSTAIN) {
            voter_count++;
            votes += choice == RP_VOTE_SKIP;
        }
    }
    uint32_t needed = votes_needed(show->request.rules->skip, voter_count);
    votes = needed != 0 ? votes : 0;
    show->has_untold_votes |= votes != show->news.votes || needed != show->news.votes_needed;
    show->news.votes = votes;
    show->news.votes_needed = needed;
    show->is_skipping |= needed != 0 && votes >= needed;
}
