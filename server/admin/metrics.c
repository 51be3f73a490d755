// What Prometheus scrapes. All of it is read from counters, so no worker or disk can hold it up,
// and every label has a fixed set of values.
#include "admin/exposition.h"
#include "admin/parts.h"
#include "store/records.h"

#define FIGURE(member) offsetof(rp_figures, member)

typedef struct {
    void (*expose)(rp_text *text, const char *name, const char *help, double value);
    const char *name;
    size_t offset;
    const char *help;
} plain_metric;

static const plain_metric plain_metrics[] = {
    {rp_expose_gauge, "riposte_sessions", FIGURE(sessions), "Open sessions."},
    {rp_expose_gauge, "riposte_sessions_active", FIGURE(active_sessions),
     "Sessions that somebody is in."},
    {rp_expose_gauge, "riposte_players", FIGURE(players), "Players, with those who are away."},
    {rp_expose_gauge, "riposte_spectators", FIGURE(spectators), "Spectators."},
    {rp_expose_gauge, "riposte_connections", FIGURE(connections), "Connections to sessions."},
    {rp_expose_counter, "riposte_ticks_late_total", FIGURE(late_ticks),
     "Ticks that began when the next was already due."},
    {rp_expose_counter, "riposte_ticks_skipped_total", FIGURE(skipped_ticks),
     "Ticks that were never run, because a session was too far behind."},
    {rp_expose_counter, "riposte_matches_finished_total", FIGURE(finished_matches),
     "Matches played to their end."},
    {rp_expose_counter, "riposte_network_sent_bytes_total", FIGURE(wire_bytes_sent),
     "Bytes sent, without the headers of UDP, TCP and TLS."},
    {rp_expose_counter, "riposte_network_received_bytes_total", FIGURE(wire_bytes_received),
     "Bytes received, likewise."},
    {rp_expose_counter, "riposte_network_sent_datagrams_total", FIGURE(datagrams_sent),
     "Datagrams and WebSocket messages sent."},
    {rp_expose_counter, "riposte_network_received_datagrams_total", FIGURE(datagrams_received),
     "Datagrams and WebSocket messages received."},
    {rp_expose_counter, "riposte_network_junk_datagrams_total", FIGURE(junk_datagrams),
     "Datagrams dropped as malformed, forged or replayed."},
    {rp_expose_gauge, "riposte_websocket_connections", FIGURE(websockets),
     "Connections that are WebSockets."},
    {rp_expose_counter, "riposte_websocket_dropped_snapshots_total", FIGURE(dropped_snapshots),
     "Packets of snapshots that newer ones replaced before a WebSocket could take them."},
};

static const struct {
    const char *name;
    size_t offset;
    const uint64_t *bounds;
    const char *help;
} histograms[] = {
    {"riposte_tick_duration_seconds", FIGURE(tick_time), rp_histogram_bounds,
     "How long a tick of one session took."},
    {"riposte_tick_delay_seconds", FIGURE(tick_delay), rp_histogram_bounds,
     "How long after its deadline a tick began."},
    {"riposte_round_trip_seconds", FIGURE(round_trip), rp_round_trip_bounds,
     "Each client's round trip, sampled once a second."},
    {"riposte_packet_loss_ratio", FIGURE(loss), rp_loss_bounds,
     "The share of its snapshots that each client missed, sampled once a second."},
};

static const char *const reason_labels[] = {
    [RP_CLOSE_LEFT] = "left",
    [RP_CLOSE_TIMED_OUT] = "timed_out",
    [RP_CLOSE_UNREACHABLE] = "unreachable",
    [RP_CLOSE_SERVER_FULL] = "server_full",
    [RP_CLOSE_WRONG_VERSION] = "wrong_version",
    [RP_CLOSE_SERVER_STOPPED] = "server_stopped",
    [RP_CLOSE_BAD_PACKET] = "bad_packet",
    [RP_CLOSE_FLOODING] = "flooding",
    [RP_CLOSE_TOO_SLOW] = "too_slow",
    [RP_CLOSE_BAD_GAME] = "bad_game",
    [RP_CLOSE_NO_SUCH_SESSION] = "no_such_session",
    [RP_CLOSE_SESSION_ENDED] = "session_ended",
    [RP_CLOSE_DRAINING] = "draining",
    [RP_CLOSE_KICKED] = "kicked",
    [RP_CLOSE_BANNED] = "banned",
    [RP_CLOSE_IDLE] = "idle",
    [RP_CLOSE_REPLACED] = "replaced",
    [RP_CLOSE_TOKEN_NEEDED] = "token_needed",
    [RP_CLOSE_TOKEN_INVALID] = "token_invalid",
    [RP_CLOSE_TOKEN_EXPIRED] = "token_expired",
    [RP_CLOSE_TOKEN_USED] = "token_used",
    [RP_CLOSE_RATE_LIMITED] = "rate_limited",
    [RP_CLOSE_MATCH_IN_PROGRESS] = "match_in_progress",
    [RP_CLOSE_GRACE_OVER] = "grace_over",
};
_Static_assert(RP_COUNT_OF(reason_labels) == RP_CLOSE_REASON_END, "each reason needs a label");

static void expose_figures(rp_text *text, const rp_host *host) {
    for (size_t index = 0; index < RP_COUNT_OF(plain_metrics); index++) {
        const plain_metric *metric = &plain_metrics[index];
        metric->expose(text, metric->name, metric->help,
                       (double)rp_host_total(host, metric->offset));
    }
    for (size_t index = 0; index < RP_COUNT_OF(histograms); index++) {
        size_t offset = histograms[index].offset;
        rp_distribution distribution = {
            histograms[index].bounds,
            .sum = rp_host_total(host, offset + offsetof(rp_histogram, nanoseconds))};
        for (size_t bucket = 0; bucket <= RP_HISTOGRAM_BOUNDS; bucket++) {
            distribution.counts[bucket] = rp_host_total(
                host, offset + offsetof(rp_histogram, counts) + bucket * sizeof(rp_figure));
        }
        rp_expose_histogram(text, histograms[index].name, histograms[index].help, &distribution);
    }
}

static void expose_by_reason(rp_text *text, const rp_host *host, const char *name, size_t offset,
                             const char *help) {
    rp_expose_heading(text, name, "counter", help);
    for (size_t reason = RP_CLOSE_LEFT; reason < RP_CLOSE_REASON_END; reason++) {
        rp_expose_sample(text, name, "reason", reason_labels[reason],
                         (double)rp_host_total(host, offset + reason * sizeof(rp_figure)));
    }
}

static void expose_phases(rp_text *text, const rp_host *host) {
    const char *name = "riposte_phase_seconds_total";
    rp_expose_heading(text, name, "counter",
                      "How long the workers have spent on each kind of work.");
    for (rp_work_phase phase = 0; phase < RP_WORK_PHASE_COUNT; phase++) {
        rp_expose_sample(text, name, "phase", rp_work_phase_names[phase],
                         rp_host_phase_seconds(host, phase));
    }
}

static void expose_fields(rp_text *text, const rp_host *host) {
    const char *name = "riposte_sent_field_bytes_total";
    rp_expose_heading(text, name, "counter", "Bytes sent, by what it held.");
    for (rp_field_kind kind = 0; kind < RP_FIELD_KIND_COUNT; kind++) {
        uint64_t bits = rp_host_total(host, FIGURE(bits_sent) + kind * sizeof(rp_figure));
        rp_expose_sample(text, name, "kind", rp_field_kind_name(kind), (double)bits / 8);
    }
}

static void expose_store(rp_text *text, rp_store_figures store) {
    rp_expose_gauge(text, "riposte_store_queue_length", "Writes that wait for the disk.",
                    (double)store.queued_writes);
    rp_expose_gauge(text, "riposte_store_failing", "1 while the latest write has failed.",
                    store.is_failing);
    rp_expose_counter(text, "riposte_store_results_saved_total", "Results that are on the disk.",
                      (double)store.saved_results);
    rp_expose_counter(text, "riposte_store_write_failures_total", "Attempts to write that failed.",
                      (double)store.failed_writes);
    rp_expose_counter(text, "riposte_store_writes_lost_total",
                      "Writes that were given up, and logged instead.", (double)store.lost_writes);
    rp_expose_gauge(text, "riposte_webhooks_waiting", "Results that are yet to be delivered.",
                    (double)store.waiting_webhooks);
    rp_expose_counter(text, "riposte_webhooks_sent_total", "Results that were delivered.",
                      (double)store.sent_webhooks);
    rp_expose_counter(text, "riposte_webhook_failures_total", "Attempts to deliver that failed.",
                      (double)store.failed_webhooks);
}

static void expose_server(rp_text *text, rp_admin *admin) {
    rp_expose_heading(text, "riposte_build_info", "gauge", "Always 1.");
    rp_expose_sample(text, "riposte_build_info", "version", RP_VERSION, 1);
    rp_expose_gauge(text, "riposte_healthy", "1 unless a worker is stuck.",
                    rp_host_is_healthy(admin->host));
    rp_expose_gauge(text, "riposte_draining", "1 once the server takes no new players.",
                    rp_host_phase_of(admin->host) != RP_HOST_SERVING);
    rp_expose_counter(text, "riposte_websocket_rejections_total",
                      "Sockets that ended without a well-formed join.",
                      (double)rp_host_websocket_rejections(admin->host));
    const char *requests = "riposte_admin_requests_total";
    rp_expose_heading(text, requests, "counter", "Requests that this API has answered.");
    rp_expose_sample(text, requests, "status", "2xx", (double)admin->answer_counts[2]);
    rp_expose_sample(text, requests, "status", "4xx", (double)admin->answer_counts[4]);
    rp_expose_sample(text, requests, "status", "5xx", (double)admin->answer_counts[5]);
}

static void get_metrics(rp_request *request) {
    rp_text text = {0};
    expose_server(&text, request->admin);
    expose_figures(&text, request->host);
    expose_fields(&text, request->host);
    expose_phases(&text, request->host);
    expose_by_reason(&text, request->host, "riposte_rejections_total", FIGURE(refusals),
                     "Clients who were not let in.");
    expose_by_reason(&text, request->host, "riposte_disconnections_total", FIGURE(departures),
                     "Connections to sessions that have ended.");
    expose_store(&text, rp_store_measure(rp_host_store(request->host)));
    rp_expose_process(&text, (double)request->admin->start_time);
    size_t size = text.count;
    rp_request_answer_bytes(request, 200, "text/plain; version=0.0.4; charset=utf-8",
                            rp_text_finish(&text, &request->arena), size);
}

const rp_endpoint rp_metric_endpoints[] = {
    {"GET", "/metrics", get_metrics, .is_public = true},
    {0},
};
