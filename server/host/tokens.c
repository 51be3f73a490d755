#include "host/tokens.h"

#include "host/parts.h"

#include <sodium.h>

enum { ERROR_BYTES = 512 };

bool rp_host_load_keys(rp_host *host, char *error, size_t error_size) {
    const char *path = host->options.door.key_file;
    if (!rp_keys_load(path, &host->keys, error, error_size)) {
        return false;
    }
    if (path != NULL && rp_key_file_is_exposed(path)) {
        rp_log_write(host->log, RP_LOG_WARNING, NULL,
                     "every user of this machine has access to the keys in %s: chmod o-rw it",
                     path);
    }
    host->was_given_keys = host->keys.count > 0;
    if (!host->was_given_keys) {
        rp_crypto_prepare();
        randombytes_buf(&host->keys.keys[host->keys.count++], sizeof(rp_key));
    }
    return true;
}

rp_key_ring rp_host_keys(rp_host *host) {
    uv_mutex_lock(&host->lock);
    rp_key_ring ring = host->keys;
    uv_mutex_unlock(&host->lock);
    return ring;
}

uint32_t rp_host_reload_keys(rp_host *host, char *error, size_t error_size) {
    const char *path = host->options.door.key_file;
    if (path == NULL) {
        snprintf(error, error_size, "the server was started without --key-file");
        return 0;
    }
    rp_key_ring ring;
    if (!rp_keys_load(path, &ring, error, error_size)) {
        return 0;
    }
    uv_mutex_lock(&host->lock);
    bool has_changed = memcmp(&host->keys, &ring, sizeof ring) != 0;
    host->keys = ring;
    uv_mutex_unlock(&host->lock);
    if (has_changed) {
        rp_log_write(host->log, RP_LOG_INFO, NULL, "the keys have changed: %s now has %u", path,
                     ring.count);
    }
    return ring.count;
}

void rp_host_watch_keys(rp_host *host) {
    char error[ERROR_BYTES];
    bool is_broken =
        host->options.door.key_file != NULL && rp_host_reload_keys(host, error, sizeof error) == 0;
    if (is_broken && !host->is_key_file_broken) {
        rp_log_write(host->log, RP_LOG_ERROR, NULL, "%s; the former keys stay in force", error);
    }
    host->is_key_file_broken = is_broken;
}

typedef struct {
    uint32_t free_places[RP_MAX_WORKERS];
    uint32_t best;
    bool has_best;
} worker_choice;

static void weigh_room(void *context, rp_room *room) {
    worker_choice *choice = context;
    uint32_t *places = &choice->free_places[room->worker_number];
    *places += room->terms.max_players - rp_min_u32(room->connection_count, room->terms.max_players);
    if (!choice->has_best || *places > choice->free_places[choice->best]) {
        choice->best = room->worker_number;
        choice->has_best = true;
    }
}

rp_issued_token rp_host_issue_token(rp_host *host, const rp_token_terms *terms) {
    const char *session =
        terms->session != NULL && terms->session[0] != '\0' ? terms->session : NULL;
    worker_choice choice = {0};
    rp_host_visit(host, session, weigh_room, &choice);
    rp_public_address reached = rp_host_address(host, choice.best);
    char address[sizeof reached.host + sizeof ":65535"];
    snprintf(address, sizeof address, "%s:%u", reached.host, reached.port);

    rp_token_terms settled = *terms;
    settled.address = address;
    rp_issued_token issued = {.outcome = RP_ISSUING_DONE};
    issued.error = rp_claims_from_terms(&settled, &issued.claims);
    if (issued.error != NULL) {
        issued.outcome = RP_ISSUING_BAD_TERMS;
    } else if (session != NULL && !choice.has_best) {
        issued.outcome = RP_ISSUING_NO_SUCH_SESSION;
        issued.error = "there is no such session";
    } else {
        rp_key_ring ring = rp_host_keys(host);
        rp_token_write(&ring.keys[0], &issued.claims, issued.text);
    }
    return issued;
}
