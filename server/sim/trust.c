#include "sim/trust.h"

// The streak that earns trust is a second long, and four times longer after each letdown. So a link
// that loses packets in bursts suffers from it a few times at most.
enum { FIRST_STREAK = RP_SNAPSHOTS_IN_SECOND, MOST_LETDOWNS = 8, LONGEST_SILENCE = 3 };

void rp_trust_acknowledge(rp_trust *trust, uint32_t advance, uint32_t newest) {
    trust->heard_at = newest;
    trust->streak++;
    if (advance > 1) {
        trust->letdowns = rp_min_u32(trust->letdowns + trust->is_relied_on, MOST_LETDOWNS);
        trust->streak = 0;
        trust->is_relied_on = false;
    }
}

bool rp_trust_rely(rp_trust *trust, uint32_t number) {
    bool is_earned = trust->streak >= (uint32_t)FIRST_STREAK << (2 * trust->letdowns) &&
                     number - trust->heard_at <= LONGEST_SILENCE;
    trust->is_relied_on |= is_earned;
    return is_earned;
}
