// The planned losses of a reconnecting bot's link. Nothing gets through until the client gives the
// connection up. It then sleeps for the rest of the outage, and resumes.
#ifndef RP_BOTS_PLAN_OUTAGE_H
#define RP_BOTS_PLAN_OUTAGE_H

#include "casting.h"
#include "dice.h"

typedef enum {
    RP_OUTAGE_NONE,
    RP_OUTAGE_UNNOTICED,
    RP_OUTAGE_ASLEEP,
    RP_OUTAGE_RESUMING,
    RP_OUTAGE_RECOVERING // the first snapshots and answers still tell of it
} rp_outage_phase;

typedef struct {
    rp_outage_phase phase;
    double changes_at; // infinite if only an event moves it on
    double ends_at;
    const rp_bot_seat *seat;
    rp_dice dice;
} rp_outage;

// For a bot that has just joined. Only one that reconnects ever has an outage.
rp_outage rp_outage_schedule(const rp_bot_seat *seat, rp_dice dice, double now);

// Whether the client is to be updated now.
bool rp_outage_update(rp_outage *outage, rp_client *client, double now);

// For RP_EVENT_INTERRUPTED and RP_EVENT_RESUMED. Each returns whether that was planned.
bool rp_outage_note_interruption(rp_outage *outage, rp_client *client);
bool rp_outage_note_resumption(rp_outage *outage, double now);

#endif
