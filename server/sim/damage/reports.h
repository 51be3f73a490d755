// Tells players of hits and kills: those whom they concern, and no more than each may know.
#ifndef RP_DAMAGE_REPORTS_H
#define RP_DAMAGE_REPORTS_H

#include "sim/damage/fates.h"
#include "sim/parts.h"

// A hit is left out for a player who has this much news unacknowledged.
enum {
    RP_MAX_WAITING_HITS_DEALT = 32,
    RP_MAX_WAITING_HITS_TAKEN = 16,
    RP_MAX_WAITING_HITS_SEEN = 16
};

void rp_report_hit(rp_session *session, const rp_notice *notice);
void rp_report_kill(const rp_session *session, const rp_demise *demise);

#endif
