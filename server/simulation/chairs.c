// Clients come and go, and all that they are told goes to the checks.
#include "simulation/ordeal.h"

#include <stdlib.h>

// The server gives a connection up after 10 s. Dialing again takes some of them.
enum { BEARABLE_SILENCE_SECONDS = 8, LONGEST_FAREWELL_SECONDS = 20 };

// Going through all that a client shows is too slow for every tick.
enum { TICKS_BETWEEN_COUNTS = 8 };

void rp_chair_fill(rp_ordeal *run, rp_chair *chair) {
    *chair = (rp_chair){.link = {.size = sizeof chair->link}, .upset_tick = rp_ordeal_now(run)};
    chair->link.round_trip_seconds = 0.3 * rp_random_fraction(&run->generator);
    chair->link.seed = rp_random_bits(&run->generator);
    chair->client = rp_rehearsal_join(run->rehearsal, "monkey", &chair->link);
    chair->monkey = (rp_monkey){.client = chair->client,
                                .tick_rate = run->rate,
                                .generator = rp_random_bits(&run->generator)};
    run->result.tallies[RP_TALLY_JOINS]++;
}

rp_chair *rp_chair_of(const rp_ordeal *run, rp_actor_id body) {
    const rp_player *player = rp_player_of(run->session, body);
    RP_EACH_TAKEN_CHAIR(chair, run) {
        if (player != NULL && chair->player == player->entry.id) {
            return chair;
        }
    }
    return NULL;
}

static bool has_cause_to_end(const rp_ordeal *run, const rp_chair *chair,
                             rp_disconnect_reason reason) {
    uint32_t now = rp_ordeal_now(run);
    switch (reason) {
    case RP_DISCONNECT_LEFT:
        return true;
    case RP_DISCONNECT_SERVER_FULL:
    case RP_DISCONNECT_MATCH_IN_PROGRESS:
        return chair->heard_tick == 0;
    case RP_DISCONNECT_TIMED_OUT:
    case RP_DISCONNECT_UNREACHABLE:
    case RP_DISCONNECT_GRACE_OVER:
        return now - chair->upset_tick < LONGEST_FAREWELL_SECONDS * run->rate &&
               (chair->heard_tick == 0 ||
                now - chair->heard_tick > BEARABLE_SILENCE_SECONDS * run->rate);
    default:
        return false;
    }
}

static void take_farewell(rp_ordeal *run, const rp_chair *chair, const rp_disconnect_event *event) {
    run->result.tallies[RP_TALLY_TURNED_AWAY] += event->reason == RP_DISCONNECT_SERVER_FULL;
    if (!has_cause_to_end(run, chair, event->reason)) {
        rp_ordeal_fail(run, chair, RP_CHECK_CONVERGENCE, "it was disconnected: %s", event->text);
    }
}

static void take(rp_ordeal *run, rp_chair *chair, const rp_event *event) {
    run->result.digest = rp_scramble(run->result.digest + event->kind);
    const char *fault = rp_pairing_take(&chair->open, event, rp_ordeal_now(run));
    if (fault != NULL) {
        rp_ordeal_fail(run, chair, event->kind == RP_EVENT_CUE ? RP_CHECK_CUES : RP_CHECK_CAUSES,
                       "%s", fault);
    }
    if (event->kind == RP_EVENT_CONNECTED || event->kind == RP_EVENT_MATCH) {
        rp_client_set_ready(chair->client, true);
    } else if (event->kind == RP_EVENT_CUE) {
        rp_cues_hear_client(run, chair, &event->cue);
    } else if (event->kind == RP_EVENT_DISCONNECTED) {
        take_farewell(run, chair, &event->disconnect);
    } else if (event->kind == RP_EVENT_RESUMED) {
        run->result.tallies[RP_TALLY_RESUMPTIONS]++;
    } else if (event->kind == RP_EVENT_RELOAD && event->reload.phase == RP_RELOAD_DONE) {
        chair->upset_tick = rp_ordeal_now(run);
    }
}

static void take_events(rp_ordeal *run, rp_chair *chair) {
    for (rp_event event; rp_client_poll(chair->client, &event);) {
        take(run, chair, &event);
    }
}

void rp_chair_vacate(rp_ordeal *run, rp_chair *chair) {
    rp_client_disconnect(chair->client);
    take_events(run, chair);
    if (chair->open.count != 0) {
        rp_ordeal_fail(run, chair, RP_CHECK_CAUSES, "%u things had not ended when it left",
                       chair->open.count);
    }
    rp_rehearsal_dismiss(run->rehearsal, chair->client);
    free(chair->open.items);
    free(chair->cues.items);
    *chair = (rp_chair){0};
}

void rp_chair_review(rp_ordeal *run, rp_chair *chair) {
    if (rp_chair_play(chair) != NULL) {
        chair->player = rp_client_player(chair->client);
    }
    take_events(run, chair);
    if (rp_client_connection(chair->client) == RP_DISCONNECTED) {
        rp_chair_vacate(run, chair);
        return;
    }
    if (rp_chair_play(chair) == NULL) {
        return;
    }
    rp_check_snapshots(run, chair);
    if (rp_ordeal_now(run) % TICKS_BETWEEN_COUNTS != 0) {
        return;
    }
    rp_check_missing_cues(run, chair);
    const char *fault = rp_pairing_compare(&chair->open, chair->client);
    if (fault != NULL) {
        rp_ordeal_fail(run, chair, RP_CHECK_CAUSES, "%s", fault);
    }
}
