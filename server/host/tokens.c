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
    rp_credentials credentials;
    uint32_t merits[RP_MAX_WORKERS]; // 0 for one that has no place
    uint32_t best;
    bool has_best;
} worker_choice;

// Its free places; or more than any worker has, if the account is already there.
static uint32_t merit_of(const rp_room *room, const rp_credentials *credentials) {
    if (room->session != NULL && rp_session_knows(room->session, credentials)) {
        return RP_MAX_SESSIONS * RP_MAX_PLAYERS;
    }
    if (room->session != NULL && !rp_session_has_place(room->session, credentials->role)) {
        return 0;
    }
    uint32_t most = room->terms.max_players;
    return room->connection_count < most ? most - room->connection_count : 1;
}

static void weigh_room(void *context, rp_room *room) {
    worker_choice *choice = context;
    uint32_t *merit = &choice->merits[room->worker_number];
    *merit = rp_min_u32(*merit + merit_of(room, &choice->credentials), UINT32_MAX / 2);
    if (!choice->has_best || *merit > choice->merits[choice->best]) {
        choice->best = room->worker_number;
        choice->has_best = true;
    }
}

rp_issued_token rp_host_issue_token(rp_host *host, const rp_token_terms *terms) {
    const char *session =
        terms->session != NULL && terms->session[0] != '\0' ? terms->session : NULL;
    worker_choice choice = {.credentials.role = terms->role};
    snprintf(choice.credentials.account, sizeof choice.credentials.account, "%s",
             terms->account != NULL ? terms->account : "");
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
    } else if (session == NULL && choice.merits[choice.best] == 0) {
        issued.outcome = RP_ISSUING_NO_PLACE;
        issued.error = "no session has a place";
    } else {
        rp_key_ring ring = rp_host_keys(host);
        rp_token_write(&ring.keys[0], &issued.claims, issued.text);
    }
    return issued;
}
