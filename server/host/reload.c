#include "host/reload.h"

#include "disk/reader.h"
#include "game/load.h"
#include "host/parts.h"
#include "module/modules.h"

#include <inttypes.h>
#include <stdlib.h>

// NULL after reporting why not.
static rp_edition *read_edition(const rp_host_options *options, rp_report *report) {
    rp_files files = {0};
    rp_disk_read_game(&files, options->game_folder, report);
    rp_modules_attach(options->modules, &files);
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

// A room whose session is to switch.
typedef struct {
    const char *name;
    rp_world_options plan;
    rp_world *world;
    uint32_t stagger_ticks;
} follower;

typedef struct {
    rp_edition *edition;
    rp_reload *reload;
    RP_LIST(follower) followers;
    follower *in_hand;
    uint32_t counts[RP_MAX_WORKERS]; // of followers
    bool is_any_incubating;
} campaign;

static const char *keep_text(rp_reload *reload, const char *text) {
    return rp_arena_copy(&reload->report.arena, text, strlen(text));
}

static bool has_other_session(const campaign *self, const rp_room *room) {
    return room->session != NULL && room->edition != self->edition;
}

static void note_incubation(void *context, rp_room *room) {
    campaign *self = context;
    self->is_any_incubating |= room->incubator != NULL && room->edition != self->edition;
}

// Each of a worker's sessions switches a tick later than the one before, to spread the work.
static void enlist(void *context, rp_room *room) {
    campaign *self = context;
    const rp_game *game = self->edition->game;
    char cause[RP_RELOAD_CAUSE_BYTES];
    if (!has_other_session(self, room)) {
        return;
    }
    const char *name = keep_text(self->reload, room->terms.name);
    if (rp_session_can_take(room->session, game, cause, sizeof cause)) {
        *RP_LIST_PUSH(self->followers) =
            (follower){.name = name,
                       .plan = rp_session_plan_world(room->session, game),
                       .stagger_ticks = self->counts[room->worker_number]++};
        return;
    }
    *RP_LIST_PUSH(self->reload->holdouts) = (rp_holdout){name, keep_text(self->reload, cause)};
    rp_log_write(room->worker->host->log, RP_LOG_WARNING, name,
                 "keeps its game until it has emptied: %s", cause);
}

static void order_switch(void *context, rp_room *room) {
    campaign *self = context;
    follower *next = self->in_hand;
    if (has_other_session(self, room)) {
        self->reload->switching_count +=
            rp_room_offer(room, self->edition, next->world, next->stagger_ticks);
        next->world = NULL;
    }
}

// A session that is still being made of an older edition must not be passed over.
static void await_incubations(rp_host *host, campaign *self) {
    const unsigned pause_ms = 5;
    for (;; uv_sleep(pause_ms)) {
        self->is_any_incubating = false;
        rp_host_visit(host, NULL, note_incubation, self);
        if (!self->is_any_incubating) {
            return;
        }
    }
}

// Each new world is made here, since mapping a level would hold up a worker for many ticks.
static void order_switches(rp_host *host, rp_edition *edition, rp_reload *reload) {
    campaign self = {.edition = edition, .reload = reload};
    await_incubations(host, &self);
    rp_host_visit(host, NULL, enlist, &self);
    for (uint32_t index = 0;
         index < self.followers.count && rp_host_phase_of(host) != RP_HOST_STOPPING; index++) {
        self.in_hand = &self.followers.items[index];
        self.in_hand->world = rp_world_create(&self.in_hand->plan);
        rp_host_visit(host, self.in_hand->name, order_switch, &self);
        rp_world_destroy(self.in_hand->world);
    }
    free(self.followers.items);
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
    order_switches(host, edition, reload);
}

static rp_reload_outcome load(rp_host *host, rp_reload *reload) {
    if (host->options.game_folder == NULL) {
        return RP_RELOAD_NO_FOLDER;
    }
    rp_edition *edition = read_edition(&host->options, &reload->report);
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
    if (reload.outcome == RP_RELOAD_LOADED || reload.outcome == RP_RELOAD_UNCHANGED) {
        rp_host_read_art(host, host->options.game_folder);
    }
    rp_edition_let_go(present);
    host->has_freed_much = true;
    uv_mutex_unlock(&host->reload_lock);
    return reload;
}

void rp_reload_release(rp_reload *reload) {
    rp_report_release(&reload->report);
    free(reload->holdouts.items);
    *reload = (rp_reload){0};
}
