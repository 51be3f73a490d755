// The thread and its rounds.
#include "agones/parts.h"
#include "host/schedule.h"

#include <stdlib.h>
#include <sys/prctl.h>

enum { ROUND_MS = 250, COMPLAINT_SECONDS = 10, FAREWELL_SECONDS = 3 };

static uint64_t nanoseconds(uint32_t seconds) {
    return (uint64_t)seconds * RP_NANOSECONDS_IN_SECOND;
}

bool rp_agones_has_waited(const rp_agones *agones, uint64_t since) {
    return agones->now - since >= nanoseconds(agones->options.wait_seconds);
}

bool rp_agones_declares(const rp_agones *agones, const char *kind, const char *name) {
    return rp_value_member(rp_value_member(agones->status, kind), name) != NULL;
}

static void report_health(rp_agones *agones) {
    if (agones->now >= agones->next_health_at && rp_host_is_healthy(agones->host) &&
        rp_sidecar_tell(&agones->sidecar, "health")) {
        agones->next_health_at = agones->now + nanoseconds(1);
    }
}

// The list of sessions is read after the GameServer, on which withdrawing from the pool relies.
static void mend_differences(rp_agones *agones) {
    const rp_value *game_server = rp_sidecar_game_server(&agones->sidecar);
    agones->metadata = rp_value_member(game_server, "object_meta");
    agones->status = rp_value_member(game_server, "status");
    if (game_server == NULL || !rp_agones_enter_pool(agones)) {
        return;
    }
    rp_inventory_take(&agones->inventory, agones->host, &agones->sidecar.arena);
    rp_agones_end_unused_sessions(agones);
    if (rp_agones_follow_bookings(agones)) {
        rp_agones_tend_pool(agones);
    }
    rp_agones_report_addresses(agones);
    rp_agones_report_players(agones);
}

static void take_round(rp_agones *agones) {
    rp_sidecar_begin_round(&agones->sidecar);
    agones->now = uv_hrtime();
    report_health(agones);
    mend_differences(agones);
    if (agones->sidecar.error != NULL && agones->now >= agones->next_complaint_at) {
        agones->next_complaint_at = agones->now + nanoseconds(COMPLAINT_SECONDS);
        rp_log_write(rp_host_log(agones->host), RP_LOG_WARNING, NULL, "Agones: %s; trying again",
                     agones->sidecar.error);
    }
}

// False once it is to stop.
static bool rest(rp_agones *agones) {
    uv_mutex_lock(&agones->lock);
    if (!agones->is_stopping) {
        uv_cond_timedwait(&agones->stopping, &agones->lock, nanoseconds(ROUND_MS) / 1000);
    }
    bool goes_on = !agones->is_stopping;
    uv_mutex_unlock(&agones->lock);
    return goes_on;
}

static void run(void *context) {
    rp_agones *agones = context;
    prctl(PR_SET_NAME, "agones");
    do {
        take_round(agones);
    } while (!agones->is_unfit && rest(agones));
}

static void destroy(rp_agones *agones) {
    rp_sidecar_close(&agones->sidecar);
    rp_inventory_release(&agones->inventory);
    rp_notebook_release(&agones->empty_sessions);
    rp_notebook_release(&agones->bookings);
    rp_notebook_release(&agones->addresses);
    rp_notebook_release(&agones->players);
    uv_cond_destroy(&agones->stopping);
    uv_mutex_destroy(&agones->lock);
    free(agones);
}

rp_agones *rp_agones_start(const rp_agones_options *options, rp_host *host) {
    rp_agones *agones = rp_allocate(1, sizeof *agones);
    agones->options = *options;
    agones->host = host;
    agones->logs_json = rp_host_options_of(host)->logs_json;
    uv_mutex_init(&agones->lock);
    uv_cond_init(&agones->stopping);
    char error[RP_HTTP_ERROR_BYTES] = "cannot start a thread";
    if (!rp_sidecar_open(&agones->sidecar, error, sizeof error) ||
        uv_thread_create(&agones->thread, run, agones) != 0) {
        rp_log_write(rp_host_log(host), RP_LOG_ERROR, NULL, "Agones: %s", error);
        destroy(agones);
        return NULL;
    }
    return agones;
}

bool rp_agones_stop(rp_agones *agones) {
    if (agones == NULL) {
        return true;
    }
    uv_mutex_lock(&agones->lock);
    agones->is_stopping = true;
    uv_cond_signal(&agones->stopping);
    uv_mutex_unlock(&agones->lock);
    uv_thread_join(&agones->thread);
    agones->host = NULL;
    return !agones->is_unfit;
}

// A sidecar that has never answered is not waited for.
static bool ask_for_shutdown(rp_agones *agones) {
    uint64_t deadline = uv_hrtime() + nanoseconds(FAREWELL_SECONDS);
    for (;;) {
        rp_sidecar_begin_round(&agones->sidecar);
        if (rp_sidecar_tell(&agones->sidecar, "shutdown")) {
            return true;
        }
        if (agones->next_health_at == 0 || uv_hrtime() >= deadline) {
            return false;
        }
        uv_sleep(ROUND_MS);
    }
}

void rp_agones_shut_down(rp_agones *agones) {
    if (agones == NULL) {
        return;
    }
    // The host's log has gone with the host.
    rp_log *log = ask_for_shutdown(agones) ? NULL : rp_log_open(agones->logs_json);
    if (log != NULL) {
        rp_log_write(log, RP_LOG_WARNING, NULL, "Agones: %s; leaving without it",
                     agones->sidecar.error);
        rp_log_close(log);
    }
    destroy(agones);
}
