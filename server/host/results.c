// Where a match's result goes.
#include "host/parts.h"
#include "store/table.h"

#include <stdlib.h>

void rp_room_keep_result(void *context, const rp_match_result *result) {
    rp_room *room = context;
    rp_host *host = room->worker->host;
    char *table = rp_result_table(result);
    rp_log_write(host->log, RP_LOG_INFO, room->terms.name, "%s", table);
    if (!rp_store_add(host->store, result)) {
        rp_log_write(host->log, RP_LOG_ERROR, room->terms.name,
                     "too many results are waiting for %s; not saved: %s",
                     rp_store_path(host->store), table);
        host->has_lost_result = true;
    }
    free(table);
    if (result->is_finished) {
        room->totals.finished_matches++;
        rp_figure_add(&room->worker->figures.finished_matches, 1);
        if (++host->finished_matches == host->options.match_limit) {
            rp_host_advance(host, RP_HOST_STOPPING);
        }
    }
}
