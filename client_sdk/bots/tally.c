#include "tally.h"

#include "senses.h"

static void count_link(rp_tally *tally, const rp_link_stats *before, const rp_link_stats *after) {
    tally->of[RP_TALLY_BYTES_DOWN] += (double)(after->bytes_received - before->bytes_received);
    tally->of[RP_TALLY_BYTES_UP] += (double)(after->bytes_sent - before->bytes_sent);
    tally->of[RP_TALLY_SNAPSHOTS] += (double)(after->snapshots - before->snapshots);
    tally->of[RP_TALLY_SNAPSHOTS_LOST] +=
        (double)after->snapshots_lost - (double)before->snapshots_lost;
    tally->of[RP_TALLY_ACTOR_UPDATES] += (double)(after->actor_updates - before->actor_updates);
    tally->of[RP_TALLY_TICKS] += (double)(after->ticks - before->ticks);
    tally->of[RP_TALLY_CORRECTIONS] += (double)(after->corrections - before->corrections);
}

void rp_tally_sample(rp_tally *tally, const rp_client *client, rp_link_stats *stats,
                     double seconds) {
    rp_link_stats latest;
    if (rp_client_stats(client, &latest) != RP_OK) {
        return;
    }
    count_link(tally, stats, &latest);
    *stats = latest;

    rp_actor_info first = {0};
    size_t count = rp_client_actors(client, &first, 1);
    tally->of[RP_TALLY_SECONDS] += seconds;
    tally->of[RP_TALLY_ROUND_TRIP] += seconds * latest.round_trip_seconds;
    tally->of[RP_TALLY_VISIBLE_ACTORS] += seconds * (double)(count - first.is_own);
    if (first.is_own) {
        tally->of[RP_TALLY_SPEED] += seconds * hypotf(first.velocity.x, first.velocity.z);
    }
}

static void count_activation(rp_tally *tally, rp_activation_phase phase) {
    tally->of[RP_TALLY_ACTIVATIONS] +=
        phase == RP_ACTIVATION_PREDICTED || phase == RP_ACTIVATION_STARTED;
    tally->of[RP_TALLY_CONFIRMED] += phase == RP_ACTIVATION_CONFIRMED;
    tally->of[RP_TALLY_REJECTED] += phase == RP_ACTIVATION_REJECTED;
    tally->of[RP_TALLY_REFUSED] += phase == RP_ACTIVATION_REFUSED;
}

void rp_tally_notice(rp_tally *tally, const rp_client *client, const rp_event *event) {
    if (event->kind == RP_EVENT_ACTIVATION) {
        count_activation(tally, event->activation.phase);
    } else if (event->kind == RP_EVENT_DEATH) {
        rp_player_id player = rp_client_player(client);
        bool is_victim = event->death.victim == player;
        tally->of[RP_TALLY_DEATHS] += is_victim;
        tally->of[RP_TALLY_KILLS] += !is_victim && event->death.killer == player;
    } else if (event->kind == RP_EVENT_KILL && event->kill.victim_player == 0) {
        tally->of[RP_TALLY_KILLS] += event->kill.killer_player == rp_client_player(client);
    } else if (event->kind == RP_EVENT_RELOAD) {
        tally->of[RP_TALLY_RELOADS] += event->reload.phase == RP_RELOAD_DONE;
    } else if (event->kind == RP_EVENT_HIT) {
        tally->of[RP_TALLY_HITS] += rp_is_hit_by(event, rp_client_body(client));
    }
}

void rp_tally_add(rp_tally *tally, const rp_tally *other, double factor) {
    for (int entry = 0; entry < RP_TALLY_COUNT; entry++) {
        tally->of[entry] += factor * other->of[entry];
    }
}

double rp_tally_mean(const rp_tally *tally, rp_tally_entry entry) {
    double seconds = tally->of[RP_TALLY_SECONDS];
    return seconds > 0 ? tally->of[entry] / seconds : 0;
}
