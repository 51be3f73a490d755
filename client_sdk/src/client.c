// A client's connection and its update.
#include "src/client.h"

#include "net/plain_text.h"
#include "src/bounds.h"
#include "src/context.h"
#include "src/float_mode.h"

#include <stdio.h>

_Static_assert((int)RP_DISCONNECT_LEFT == (int)RP_CLOSE_LEFT &&
                   (int)RP_DISCONNECT_SERVER_STOPPED == (int)RP_CLOSE_SERVER_STOPPED &&
                   (int)RP_DISCONNECT_GRACE_OVER == (int)RP_CLOSE_GRACE_OVER,
               "the public reasons are those on the wire");

// Far beyond any clock's reading, and small enough to count ticks from.
static const double max_time_seconds = 1e11;

void rp_client_forget_game(rp_inner_client *client) {
    if (client->play != NULL) {
        const rp_game *game = client->play->wire.game;
        rp_play_destroy(client->play);
        rp_context_hand_back(client->context, game);
        client->play = NULL;
    }
}

rp_result rp_client_check_can_connect(const rp_inner_client *client) {
    if (client->connection != RP_DISCONNECTED) {
        return rp_client_fail(client, RP_ERROR_ALREADY_CONNECTED, "%s",
                              rp_result_text(RP_ERROR_ALREADY_CONNECTED));
    }
    if (!rp_is_player_name(client->name)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "a name is at most %d bytes of UTF-8, without control characters",
                              RP_MAX_PLAYER_NAME_BYTES);
    }
    return RP_OK;
}

rp_result rp_inner_client_connect_through(rp_inner_client *client, rp_transport transport) {
    rp_result result = client != NULL ? rp_client_check_can_connect(client) : RP_ERROR_HANDLE;
    if (result != RP_OK) {
        transport.destroy(transport.context);
        return result;
    }
    rp_client_forget_game(client);
    rp_catalogue_drop(client->catalogue);
    client->catalogue = NULL;
    rp_undo undo;
    rp_undo_begin(&undo, transport.destroy, transport.context);
    client->transport = rp_bad_link(transport, &client->conditions);
    rp_undo_end(&undo);
    client->connection = RP_CONNECTING;
    client->has_time = false;
    client->replay = (rp_replay_view){0};
    client->art.size = 0;
    client->art.bytes.count = 0;
    rp_art_download_reconnect(&client->art);
    client->greeted_at = NAN;
    rp_context_log(client->context, RP_SEVERITY_INFO, "connecting");
    return RP_OK;
}

static void measure_traffic(const rp_inner_client *client) {
    rp_traffic traffic = client->transport.measure(client->transport.context);
    client->play->stats.bytes_received = traffic.bytes_received;
    client->play->stats.bytes_sent = traffic.bytes_sent;
}

void rp_client_close(rp_inner_client *client, rp_close_reason reason, const char *detail) {
    if (client->play != NULL) {
        measure_traffic(client);
        rp_play_end(client->play);
    }
    // The detail may be the transport's own.
    char text[RP_ERROR_TEXT_BYTES];
    snprintf(text, sizeof text, "%s%s%s", rp_close_reason_text(reason), detail != NULL ? ": " : "",
             detail != NULL ? detail : "");
    rp_make_plain_text(text);
    client->transport.destroy(client->transport.context);
    client->connection = RP_DISCONNECTED;
    rp_download_clear(&client->download);
    rp_following_end(client);
    client->resumption = (rp_resumption){0};
    rp_context_log(client->context,
                   reason == RP_CLOSE_LEFT ? RP_SEVERITY_INFO : RP_SEVERITY_WARNING, text);
    rp_mailbox_post(&client->mailbox, &(rp_event){.kind = RP_EVENT_DISCONNECTED,
                                                  .disconnect = {.reason = reason, .text = text}});
}

void rp_inner_client_disconnect(rp_inner_client *client) {
    if (rp_inner_client_connection(client) != RP_DISCONNECTED) {
        rp_client_close(client, RP_CLOSE_LEFT, NULL);
    }
}

rp_connection rp_inner_client_connection(const rp_inner_client *client) {
    return client != NULL ? client->connection : RP_DISCONNECTED;
}

void rp_client_send_letter(const rp_inner_client *client, const rp_letter *letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    client->transport.send(client->transport.context, client->now, RP_LANE_MESSAGES, buffer,
                           rp_letter_write(letter, buffer));
}

static void receive(rp_inner_client *client, double elapsed) {
    const rp_transport *transport = &client->transport;
    rp_arrival arrival;
    for (uint32_t count = 0;
         count < RP_MAX_ARRIVALS_IN_UPDATE && client->connection != RP_DISCONNECTED &&
         transport->poll(transport->context, client->now, &arrival);
         count++) {
        client->heard_at = client->now;
        client->resumption.silent_seconds = 0;
        rp_joining_receive(client, &arrival);
    }
    if (client->connection != RP_DISCONNECTED) {
        rp_resuming_watch(client, elapsed);
    }
}

static void update(rp_inner_client *client, double now) {
    if (!client->has_time) {
        client->has_time = true;
        client->now = now;
        client->heard_at = now;
    }
    if (client->play != NULL) {
        rp_playback_pass_time(client, now);
    }
    // A stall is no part of the round trip that the greeting measures.
    if (now - client->now > RP_STALL_SECONDS) {
        client->greeted_at += now - client->now;
    }
    double elapsed = now - client->now;
    client->now = now;
    receive(client, elapsed);
    if (client->connection == RP_DOWNLOADING ||
        (client->following.is_fetching && !client->resumption.is_under_way)) {
        rp_joining_advance(client);
    }
    if (client->connection == RP_PLAYING) {
        rp_play_advance(client->play, &client->transport, now);
        rp_wishes_send(client);
        rp_show_view_advance(client);
        rp_art_download_advance(client);
    }
    if (client->connection != RP_DISCONNECTED) {
        client->transport.flush(client->transport.context, now);
    }
}

rp_result rp_inner_client_update(rp_inner_client *client, double now_seconds) {
    if (client == NULL || !(fabs(now_seconds) <= max_time_seconds)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "%g is no time in seconds", now_seconds);
    }
    rp_mailbox_tidy(&client->mailbox);
    if (client->connection == RP_DISCONNECTED) {
        return RP_OK;
    }
    if (client->has_time && now_seconds < client->now) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "the time went back from %.6f to %.6f",
                              client->now, now_seconds);
    }
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    update(client, now_seconds);
    rp_float_mode_end(&mode);
    return RP_OK;
}

static void add_clock_figures(const rp_play *play, rp_link_stats *stats) {
    const rp_clocks *clocks = &play->clocks;
    stats->tick = play->prediction.stage.tick;
    stats->tick_rate = play->wire.tick_rate;
    stats->download_fraction = 1;
    stats->snapshot_gap_seconds = rp_snapshots_longest_gap(play);
    if (play->newest != 0) {
        stats->input_margin_seconds = (float)(rp_clock_margin(&clocks->lead) / clocks->rate);
        stats->interpolation_seconds = (float)(rp_clock_margin(&clocks->delay) / clocks->rate);
    }
}

rp_result rp_inner_client_stats(const rp_inner_client *client, rp_link_stats *stats) {
    if (client == NULL || stats == NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "an argument is NULL");
    }
    *stats = (rp_link_stats){0};
    if (client->connection == RP_PLAYING) {
        measure_traffic(client);
    }
    if (client->play != NULL) {
        *stats = client->play->stats;
        add_clock_figures(client->play, stats);
    } else if (client->connection == RP_DOWNLOADING) {
        const rp_download *download = &client->download;
        stats->download_fraction =
            (float)download->bytes.count / (float)download->welcome.bundle_size;
    }
    stats->art_fraction = rp_art_download_fraction(&client->art);
    stats->events_lost = client->mailbox.lost_count;
    return RP_OK;
}

static bool is_between(double value, double highest) {
    return value >= 0 && value <= highest;
}

static const double longest_seconds = 60;

static bool are_bursts_sound(const rp_impairment *impairment) {
    const double shortest_pause_seconds = 0.01;
    const double longest_pause_seconds = 86400;
    double pause = impairment->seconds_between_bursts;
    return is_between(impairment->burst_seconds, longest_seconds) &&
           is_between(pause, longest_pause_seconds) &&
           (impairment->burst_seconds == 0 || pause >= shortest_pause_seconds);
}

rp_result rp_inner_client_impair(rp_inner_client *client, const rp_impairment *impairment) {
    if (client == NULL || impairment == NULL || impairment->size < sizeof *impairment) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the impairment is NULL, or its size is not set");
    }
    if (!is_between(impairment->round_trip_seconds, longest_seconds) ||
        !is_between(impairment->jitter_seconds, longest_seconds) ||
        !is_between(impairment->loss_up, 1) || !is_between(impairment->loss_down, 1) ||
        !is_between(impairment->duplication, 1) || !is_between(impairment->reordering, 1)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "times are from 0 to 60 seconds, and fractions from 0 to 1");
    }
    if (!are_bursts_sound(impairment)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "bursts last from 0 to 60 seconds, and are 0.01 to 86,400 apart");
    }
    client->conditions =
        (rp_link_conditions){.round_trip_seconds = impairment->round_trip_seconds,
                             .jitter_seconds = impairment->jitter_seconds,
                             .loss_up = impairment->loss_up,
                             .loss_down = impairment->loss_down,
                             .duplication = impairment->duplication,
                             .reordering = impairment->reordering,
                             .seed = impairment->seed,
                             .burst_seconds = impairment->burst_seconds,
                             .seconds_between_bursts = impairment->seconds_between_bursts};
    return RP_OK;
}
