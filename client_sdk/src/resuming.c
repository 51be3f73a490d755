// Notices that the server has fallen silent, and goes on with the visit over a new connection. All
// that the client holds stays: to snapshots and input it is a spell of loss.
#include "src/client.h"
#include "src/context.h"

static const double patience_seconds = 2;
static const double attempt_seconds = 5;
static const double pause_after_refusal_seconds = 1;

static bool can_resume(const rp_inner_client *client) {
    return client->connection == RP_PLAYING && client->play->newest != 0 &&
           client->resumption.grace_seconds != 0 && client->transport.redial != NULL;
}

// The server's grace begins when it notices, which may take it RP_SILENCE_SECONDS.
static void interrupt(rp_inner_client *client) {
    rp_resumption *resumption = &client->resumption;
    double seconds = RP_SILENCE_SECONDS + resumption->grace_seconds - resumption->silent_seconds;
    resumption->is_under_way = true;
    resumption->gives_up_at = client->now + seconds;
    resumption->redials_at = client->now;
    rp_context_log(client->context, RP_SEVERITY_WARNING, "interrupted, and trying to resume");
    rp_mailbox_post(&client->mailbox,
                    &(rp_event){.kind = RP_EVENT_INTERRUPTED, .seconds_left = (float)seconds});
}

void rp_resuming_lose(rp_inner_client *client, rp_close_reason reason, const char *detail) {
    rp_resumption *resumption = &client->resumption;
    bool is_passing = reason == RP_CLOSE_SERVER_FULL || reason == RP_CLOSE_RATE_LIMITED;
    if (resumption->is_under_way && (is_passing || rp_is_outage(reason))) {
        resumption->redials_at =
            fmin(resumption->redials_at, client->now + pause_after_refusal_seconds);
    } else if (rp_is_outage(reason) && can_resume(client)) {
        interrupt(client);
    } else {
        rp_client_close(client, reason, detail);
    }
}

static void keep_trying(rp_inner_client *client) {
    rp_resumption *resumption = &client->resumption;
    if (client->now >= resumption->gives_up_at) {
        rp_client_close(client, RP_CLOSE_TIMED_OUT, "it could not be resumed");
    } else if (client->now >= resumption->redials_at) {
        bool is_dialing = client->transport.redial(client->transport.context, client->now);
        resumption->redials_at =
            client->now + (is_dialing ? attempt_seconds : pause_after_refusal_seconds);
    }
}

void rp_resuming_watch(rp_inner_client *client, double elapsed) {
    rp_resumption *resumption = &client->resumption;
    if (client->heard_at < client->now) {
        resumption->silent_seconds += fmin(elapsed, RP_STALL_SECONDS);
    }
    if (!resumption->is_under_way && can_resume(client) &&
        resumption->silent_seconds > patience_seconds) {
        interrupt(client);
    }
    if (resumption->is_under_way) {
        keep_trying(client);
    } else if (!can_resume(client) && client->now - client->heard_at > RP_SILENCE_SECONDS) {
        rp_client_close(
            client, isnan(client->greeted_at) ? RP_CLOSE_UNREACHABLE : RP_CLOSE_TIMED_OUT, NULL);
    }
}

void rp_resuming_open(rp_inner_client *client) {
    client->resumption.redials_at = client->now + attempt_seconds;
    rp_roster_doubt(client->play);
    rp_following_reconnect(client);
}

void rp_resuming_finish(rp_inner_client *client) {
    rp_play *play = client->play;
    client->resumption.is_under_way = false;
    play->wishes.owes_view = play->is_spectator;
    play->show.owes_vote = !play->is_spectator;
    rp_roster_settle(play);
    rp_context_log(client->context, RP_SEVERITY_INFO, "resumed");
    rp_mailbox_post(&client->mailbox, &(rp_event){.kind = RP_EVENT_RESUMED});
}
