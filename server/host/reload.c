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

typedef struct {
    rp_edition *edition;
    rp_reload *reload;
    const rp_worker *worker; // of the last room
    uint32_t count;          // of that worker's rooms that are to switch
} round_of_orders;

static void note_holdout(rp_reload *reload, const rp_room *room, const char *cause) {
    rp_arena *arena = &reload->report.arena;
    const char *name = room->terms.name;
    *RP_LIST_PUSH(reload->holdouts) = (rp_holdout){rp_arena_copy(arena, name, strlen(name)),
                                                   rp_arena_copy(arena, cause, strlen(cause))};
    rp_log_write(room->worker->host->log, RP_LOG_WARNING, name,
                 "keeps its game until it has emptied: %s", cause);
}

// Each of a worker's sessions switches a tick later than the one before, to spread the work.
static void order_switch(void *context, rp_room *room) {
    round_of_orders *round = context;
    char cause[RP_RELOAD_CAUSE_BYTES];
    if (room->session == NULL || room->edition == round->edition) {
        return;
    }
    if (!rp_session_can_take(room->session, round->edition->game, cause, sizeof cause)) {
        note_holdout(round->reload, room, cause);
        return;
    }
    round->count = room->worker == round->worker ? round->count : 0;
    round->worker = room->worker;
    round->reload->switching_count += rp_room_offer(room, round->edition, round->count++);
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
    rp_host_visit(host, NULL, order_switch, &(round_of_orders){.edition = edition, .reload = reload});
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
