// At the end of a calm, each client shows what the server has had within the last moments, and
// predicts a body that is left alone without a correction.
#include "simulation/ordeal.h"

enum { RECENT_SECONDS = 2 };

static const float shown_error_metres = 0.25F;

static uint32_t first_recent(const rp_ordeal *run) {
    return run->newest_truth - RECENT_SECONDS * run->rate / run->session->wire.interval;
}

void rp_convergence_prepare(rp_chair *chair) {
    const rp_play *play = rp_chair_play(chair);
    chair->earlier_corrections = play != NULL ? play->stats.corrections : 0;
}

static void check_roster(rp_ordeal *run, const rp_chair *chair) {
    const rp_play *play = rp_chair_play(chair);
    for (uint32_t index = 0; index < run->session->players.count; index++) {
        const rp_player *player = run->session->players.items[index];
        const rp_roster_entry *known = rp_roster_find(play, player->entry.id);
        if (known == NULL &&
            rp_ordeal_now(run) - player->joined_tick > RECENT_SECONDS * run->rate) {
            rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "its roster lacks player %u",
                           player->entry.id);
        }
    }
}

static void check_own_body(rp_ordeal *run, const rp_chair *chair, const rp_true_body *own) {
    const rp_play *play = rp_chair_play(chair);
    bool is_at_rest = true;
    for (uint32_t number = first_recent(run); number < run->newest_truth; number++) {
        const rp_true_body *earlier = rp_truth_of(run, number, own->id);
        if (earlier == NULL || earlier->pilot != own->pilot) {
            return;
        }
        is_at_rest &= earlier->fingerprint == own->fingerprint;
    }
    rp_actor_info shown;
    if (rp_client_body(chair->client) != own->id ||
        rp_client_actor(chair->client, own->id, &shown) != RP_OK) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it does not have its body %x", own->id);
    } else if (is_at_rest && play->stats.corrections != chair->earlier_corrections) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE,
                       "its body is at rest, and still corrected");
    } else if (is_at_rest &&
               rp_vec3_distance(rp_vec3_of(shown.position), own->position) > shown_error_metres) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE,
                       "its body is at rest, and shown elsewhere");
    }
}

// One that has only just come, or is near the edge of the view, proves nothing.
static void check_other(rp_ordeal *run, const rp_chair *chair, rp_actor_id own, rp_actor_id other) {
    const rp_play *play = rp_chair_play(chair);
    const rp_facts *facts = rp_shown_facts(play, other);
    uint32_t digest = facts != NULL ? rp_facts_digest(facts) : 0;
    const rp_true_body *latest = rp_truth_of(run, run->newest_truth, other);
    bool was_true = false;
    bool is_at_rest = true;
    for (uint32_t number = first_recent(run); number <= run->newest_truth; number++) {
        const rp_true_body *viewer = rp_truth_of(run, number, own);
        const rp_true_body *body = rp_truth_of(run, number, other);
        if (viewer == NULL || body == NULL || viewer->pilot != chair->player ||
            body->pilot == chair->player ||
            rp_vec3_distance(viewer->position, body->position) > play->wire.game->view_distance) {
            return;
        }
        was_true |= digest == (rp_are_allies(viewer->team, body->team) ? body->team_digest
                                                                       : body->public_digest);
        is_at_rest &= !body->is_fallen && rp_vec3_distance(body->position, latest->position) == 0;
    }
    rp_actor_info shown;
    if (rp_client_actor(chair->client, other, &shown) != RP_OK) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it does not show actor %x", other);
    } else if (!was_true) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it shows old facts of actor %x", other);
    } else if (is_at_rest && !shown.is_stowed &&
               rp_vec3_distance(rp_vec3_of(shown.position), latest->position) >
                   shown_error_metres) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it shows actor %x elsewhere", other);
    }
}

void rp_check_convergence(rp_ordeal *run, const rp_chair *chair) {
    const rp_play *play = rp_chair_play(chair);
    const rp_player *player = rp_player_find(run->session, chair->player);
    // One that was cut off as it joined, or for too long, has yet to give up.
    if (chair->heard_tick == 0 || player == NULL) {
        return;
    }
    if (play == NULL || play->newest < first_recent(run) || rp_client_is_resuming(chair->client)) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it has read no snapshot since tick %u",
                       chair->heard_tick);
        return;
    }
    check_roster(run, chair);
    const rp_true_body *own = rp_truth_of(run, run->newest_truth, player->body);
    if (own == NULL) {
        return;
    }
    check_own_body(run, chair, own);
    const rp_truth *truth = &run->truths[run->newest_truth % RP_TRUTH_RING];
    for (uint32_t slot = 0; slot < truth->bodies.count; slot++) {
        check_other(run, chair, own->id, truth->bodies.items[slot].id);
    }
    run->result.tallies[RP_TALLY_CONVERGENCES]++;
}
