// A server's way through its Fleet: ready, allocated, and then ready again or shut down.
//
// An allocation may choose a server that is already allocated, and could do so just as that one
// leaves. So allocations ask for a label, and a server leaves only when it has seen that label
// turned off and still has no session. Kubernetes refuses an allocation that was chosen before.
#include "agones/parts.h"

static bool is_in_state(const rp_agones *agones, const char *state) {
    return strcmp(rp_sidecar_text(agones->status, "state"), state) == 0;
}

static bool is_serving(const rp_agones *agones) {
    return rp_host_phase_of(agones->host) == RP_HOST_SERVING;
}

static void say(const rp_agones *agones, const char *text) {
    rp_log_write(rp_host_log(agones->host), RP_LOG_INFO, NULL, "Agones: %s", text);
}

bool rp_agones_enter_pool(rp_agones *agones) {
    if (agones->phase != RP_POOL_STARTING) {
        return true;
    }
    if (rp_sidecar_text(agones->status, "address")[0] == '\0' || !is_serving(agones)) {
        return false;
    }
    const char *error = rp_agones_fit(agones);
    if (error != NULL) {
        rp_log_write(rp_host_log(agones->host), RP_LOG_ERROR, NULL, "Agones: %s", error);
        agones->is_unfit = true;
        rp_host_advance(agones->host, RP_HOST_STOPPING);
    } else if (is_in_state(agones, "Allocated") || rp_sidecar_tell(&agones->sidecar, "ready")) {
        say(agones, "ready");
        agones->phase = RP_POOL_OFFERED;
    }
    return agones->phase != RP_POOL_STARTING;
}

// True once the GameServer has it.
static bool show_label(rp_agones *agones, bool is_accepting) {
    const char *wanted = is_accepting ? "true" : "false";
    const rp_value *labels = rp_value_member(agones->metadata, "labels");
    bool is_shown = strcmp(rp_sidecar_text(labels, "agones.dev/sdk-accepting"), wanted) == 0;
    if (!is_shown || is_accepting != agones->has_asked_to_accept) {
        if (rp_sidecar_label(&agones->sidecar, "accepting", wanted)) {
            agones->has_asked_to_accept = is_accepting;
        }
        return false;
    }
    return true;
}

// The state alone could go from allocated to ready and back between two rounds.
static bool notice_allocation(rp_agones *agones) {
    const rp_value *annotations = rp_value_member(agones->metadata, "annotations");
    char allocation[sizeof agones->allocation] = "";
    if (is_in_state(agones, "Allocated")) {
        snprintf(allocation, sizeof allocation, "at %s",
                 rp_sidecar_text(annotations, "agones.dev/last-allocated"));
    }
    bool is_new = allocation[0] != '\0' && strcmp(allocation, agones->allocation) != 0;
    memcpy(agones->allocation, allocation, sizeof allocation);
    return is_new;
}

static void leave(rp_agones *agones) {
    if (!agones->options.is_reused) {
        say(agones, "no session is left, so the server shuts down");
        rp_host_advance(agones->host, RP_HOST_DRAINING);
    } else if (rp_sidecar_tell(&agones->sidecar, "ready")) {
        say(agones, "no session is left, so the server returns to the pool");
        agones->phase = RP_POOL_RETURNING;
    }
}

static void follow_allocations(rp_agones *agones) {
    bool is_new = notice_allocation(agones);
    if (is_new || !is_in_state(agones, "Allocated")) {
        agones->phase = RP_POOL_OFFERED;
    }
    if (is_new) {
        say(agones, "allocated");
        agones->allocated_at = agones->now;
        agones->expects_session = true;
        rp_agones_open_unbooked_sessions(agones);
    }
    if (agones->inventory.sessions.count > 0 ||
        rp_agones_has_waited(agones, agones->allocated_at)) {
        agones->expects_session = false;
    }
}

void rp_agones_tend_pool(rp_agones *agones) {
    if (!is_serving(agones)) {
        show_label(agones, false);
        return;
    }
    follow_allocations(agones);
    if (agones->phase == RP_POOL_RETURNING) {
        return;
    }
    bool has_sessions = agones->inventory.sessions.count > 0;
    if (has_sessions && is_in_state(agones, "Ready")) {
        // Or else the Fleet would feel free to delete it.
        rp_sidecar_tell(&agones->sidecar, "allocate");
    }
    bool is_done = is_in_state(agones, "Allocated") && !has_sessions && !agones->expects_session;
    if (show_label(agones, !is_done) && is_done) {
        leave(agones);
    }
}
