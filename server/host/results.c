// Where a match's result goes.
#include "host/parts.h"
#include "store/table.h"

#include <stdlib.h>

static void report(void *context, rp_store_report_kind kind, const char *session,
                   const char *text) {
    rp_host *host = context;
    if (kind == RP_STORE_LOSS) {
        rp_log_insist(host->log, session, text);
    } else {
        rp_log_write(host->log, kind == RP_STORE_NEWS ? RP_LOG_INFO : RP_LOG_ERROR, session, "%s",
                     text);
    }
    if (kind == RP_STORE_DAMAGE) {
        rp_host_advance(host, RP_HOST_STOPPING);
    }
}

rp_store *rp_host_open_store(rp_host *host, char *error, size_t error_size) {
    rp_store_options options = {.folder = host->options.data_folder,
                                .webhook = host->options.webhook,
                                .report = report,
                                .context = host};
    return rp_store_open(&options, error, error_size);
}

void rp_room_keep_result(void *context, const rp_match_result *result) {
    rp_room *room = context;
    rp_host *host = room->worker->host;
    char *table = rp_result_table(result);
    rp_log_write(host->log, RP_LOG_INFO, room->terms.name, "%s", table);
    rp_store_add(host->store, room->terms.name, result);
    free(table);
    if (result->is_finished) {
        room->totals.finished_matches++;
        rp_figure_add(&room->worker->figures.finished_matches, 1);
        if (++host->finished_matches == host->options.match_limit) {
            rp_host_advance(host, RP_HOST_STOPPING);
        }
    }
}
