// Holds copies of arrivals until they are due. A line is ready when zeroed.
#ifndef RP_NET_DELAY_LINE_H
#define RP_NET_DELAY_LINE_H

#include "base/memory.h"
#include "base/pool.h"
#include "base/transport.h"

typedef struct {
    double due;
    rp_arrival arrival;
} rp_delayed;

typedef struct {
    RP_LIST(rp_delayed) waiting; // in order, from `first` on
    uint32_t first;
    rp_pool pool;
    const void *lent; // the bytes of the arrival taken last
} rp_delay_line;

// Arrivals that are due at the same time keep their order.
void rp_delay_line_put(rp_delay_line *line, double due, const rp_arrival *arrival);

// The bytes are valid until the next call of this function.
bool rp_delay_line_take(rp_delay_line *line, double now, rp_arrival *arrival);

void rp_delay_line_release(rp_delay_line *line);

#endif
