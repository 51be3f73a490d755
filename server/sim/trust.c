#include "sim/trust.h"

enum {
    LEAST_COUNTED = RP_SNAPSHOTS_IN_SECOND,
    MOST_COUNTED = 10 * RP_SNAPSHOTS_IN_SECOND,
    MEMORY_OF_RUN = 60 * RP_SNAPSHOTS_IN_SECOND,
};

// Below these, random losses fill a window about once in five minutes, or less.
static const float most_loss[RP_WINDOW_AGE + 1] = {[2] = 0.01F, [3] = 0.048F, [4] = 0.1F};

void rp_trust_acknowledge(rp_trust *trust, uint32_t advance, uint32_t lost, uint32_t newest) {
    const float negligible_loss = 1e-4F;
    trust->heard_at = newest;
    trust->counted = rp_min_u32(trust->counted + advance, rp_max_u32(MOST_COUNTED, advance));
    trust->loss += ((float)lost - trust->loss * (float)advance) / (float)trust->counted;
    trust->loss = trust->loss > negligible_loss ? trust->loss : 0;
    for (uint32_t run = RP_LEAST_WINDOW; run <= rp_min_u32(lost, RP_WINDOW_AGE); run++) {
        trust->remembered_until[run] = newest + MEMORY_OF_RUN;
    }
}

// A client that has lost a whole window reads nothing more, so its acknowledgements stand still.
uint32_t rp_trust_window(const rp_trust *trust, uint32_t number) {
    for (uint32_t window = RP_LEAST_WINDOW; window <= RP_WINDOW_AGE; window++) {
        if (trust->loss <= most_loss[window] && number >= trust->remembered_until[window]) {
            bool is_silent = number - trust->heard_at > window + 1;
            return trust->counted < LEAST_COUNTED || is_silent ? 0 : window;
        }
    }
    return 0;
}
