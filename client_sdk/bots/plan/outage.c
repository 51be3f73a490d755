#include "outage.h"

#include <math.h>

static const double recovery_seconds = 1;

static void await_next(rp_outage *outage, double now) {
    double mean_seconds = outage->seat->group->seconds_between_outages;
    outage->phase = RP_OUTAGE_NONE;
    outage->changes_at = now + mean_seconds * rp_dice_between(&outage->dice, 0.5F, 1.5F);
}

rp_outage rp_outage_schedule(const rp_bot_seat *seat, rp_dice dice, double now) {
    rp_outage outage = {.changes_at = INFINITY, .seat = seat, .dice = dice};
    if (seat->group->behaviour == RP_BEHAVIOUR_RECONNECTING) {
        await_next(&outage, now);
    }
    return outage;
}

static void cut_link(rp_outage *outage, rp_client *client, double now) {
    rp_client_impair(client,
                     &(rp_impairment){.size = sizeof(rp_impairment), .loss_up = 1, .loss_down = 1});
    outage->phase = RP_OUTAGE_UNNOTICED;
    outage->changes_at = INFINITY;
    outage->ends_at = now + outage->seat->group->outage_seconds;
}

bool rp_outage_update(rp_outage *outage, rp_client *client, double now) {
    if (now < outage->changes_at) {
        return outage->phase != RP_OUTAGE_ASLEEP;
    }
    if (outage->phase == RP_OUTAGE_NONE) {
        cut_link(outage, client, now);
    } else if (outage->phase == RP_OUTAGE_ASLEEP) {
        outage->phase = RP_OUTAGE_RESUMING;
        outage->changes_at = INFINITY;
    } else {
        await_next(outage, now);
    }
    return true;
}

bool rp_outage_note_interruption(rp_outage *outage, rp_client *client) {
    if (outage->phase == RP_OUTAGE_UNNOTICED) {
        rp_impairment usual = rp_seat_impairment(outage->seat, rp_dice_roll(&outage->dice));
        rp_client_impair(client, &usual);
        outage->phase = RP_OUTAGE_ASLEEP;
        outage->changes_at = outage->ends_at;
    }
    return outage->phase == RP_OUTAGE_ASLEEP || outage->phase == RP_OUTAGE_RESUMING;
}

bool rp_outage_note_resumption(rp_outage *outage, double now) {
    bool was_planned = outage->phase == RP_OUTAGE_RESUMING;
    if (was_planned) {
        outage->phase = RP_OUTAGE_RECOVERING;
        outage->changes_at = now + recovery_seconds;
    }
    return was_planned;
}
