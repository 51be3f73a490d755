#include "host/reload.h"

#include "disk/reader.h"
#include "game/load.h"
#include "host/parts.h"

#include <inttypes.h>
#include <stdlib.h>

// NULL after reporting why not.
static rp_edition *read_edition(const char *folder, rp_report *report) {
    rp_files files = {0};
    rp_disk_read_game(&files, folder, report);
    rp_game *game =
        rp_files_find(&files, RP_GAME_FILE) != NULL ? rp_game_load(&files, report) : NULL;
    rp_edition *edition = NULL;
    if (game != NULL && report->error_count == 0) {
        edition = rp_edition_create(game, &files);
    } else {
        rp_game_destroy(game);
    }
    rp_files_release(&files);
    rp_report_tidy(report);
    return edition;
}

static void log_findings(rp_log *log, rp_report *report) {
    for (uint32_t index = 0; index < report->findings.count; index++) {
        const rp_finding *finding = &report->findings.items[index];
        rp_log_write(log, finding->is_warning ? RP_LOG_WARNING : RP_LOG_ERROR, NULL, "%s",
                     rp_report_describe(report, finding));
    }
}

static void publish(rp_host *host, rp_edition *edition, rp_reload *reload) {
    uv_mutex_lock(&host->lock);
    rp_edition *former = host->edition;
    host->edition = rp_edition_hold(edition);
    uv_mutex_unlock(&host->lock);
    rp_edition_let_go(former);
    reload->hash = edition->bundle.hash;
    rp_log_write(host->log, RP_LOG_INFO, NULL, "loaded edition %016" PRIx64 " of the game",
                 reload->hash);
}

static rp_reload_outcome load(rp_host *host, rp_reload *reload) {
    if (host->options.game_folder == NULL) {
        return RP_RELOAD_NO_FOLDER;
    }
    rp_edition *edition = read_edition(host->options.game_folder, &reload->report);
    if (edition == NULL) {
        log_findings(host->log, &reload->report);
        rp_log_write(host->log, RP_LOG_ERROR, NULL,
                     "the game was not reloaded: the old one goes on");
        return RP_RELOAD_BROKEN;
    }
    bool has_changed = edition->bundle.hash != reload->hash;
    if (has_changed) {
        log_findings(host->log, &reload->report);
        publish(host, edition, reload);
    } else {
        rp_log_write(host->log, RP_LOG_INFO, NULL, "the game's files are those being played");
    }
    rp_edition_let_go(edition);
    return has_changed ? RP_RELOAD_LOADED : RP_RELOAD_UNCHANGED;
}

rp_reload rp_host_reload(rp_host *host) {
    uv_mutex_lock(&host->reload_lock);
    rp_edition *present = rp_host_edition(host);
    rp_reload reload = {.hash = present->bundle.hash};
    reload.outcome = load(host, &reload);
    rp_edition_let_go(present);
    uv_mutex_unlock(&host->reload_lock);
    return reload;
}

void rp_reload_release(rp_reload *reload) {
    rp_report_release(&reload->report);
    free(reload->holdouts.items);
    *reload = (rp_reload){0};
}
