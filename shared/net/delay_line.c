#include "net/delay_line.h"

#include <string.h>

static void drop_taken(rp_delay_line *line) {
    line->waiting.count -= line->first;
    memmove(line->waiting.items, line->waiting.items + line->first,
            line->waiting.count * sizeof(rp_delayed));
    line->first = 0;
}

void rp_delay_line_put(rp_delay_line *line, double due, const rp_arrival *arrival) {
    if (line->first > line->waiting.count / 2) {
        drop_taken(line);
    }
    rp_delayed delayed = {due, *arrival};
    delayed.arrival.bytes = NULL;
    if (arrival->kind == RP_ARRIVAL_PACKET && arrival->size > 0) {
        delayed.arrival.bytes =
            memcpy(rp_pool_take(&line->pool, arrival->size), arrival->bytes, arrival->size);
    }
    rp_delayed *place = RP_LIST_PUSH(line->waiting);
    for (; place != line->waiting.items + line->first && place[-1].due > due; place--) {
        place[0] = place[-1];
    }
    *place = delayed;
}

bool rp_delay_line_take(rp_delay_line *line, double now, rp_arrival *arrival) {
    rp_pool_give_back(&line->pool, (void *)line->lent);
    line->lent = NULL;
    if (line->first == line->waiting.count || line->waiting.items[line->first].due > now) {
        return false;
    }
    *arrival = line->waiting.items[line->first++].arrival;
    line->lent = arrival->bytes;
    return true;
}

void rp_delay_line_release(rp_delay_line *line) {
    rp_free(line->waiting.items);
    rp_pool_release(&line->pool);
}
