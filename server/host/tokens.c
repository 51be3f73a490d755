#include "host/tokens.h"

#include "host/parts.h"
#include "host/places.h"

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
    const rp_claims *claims;
    bool has_room; // these are of the best so far
    char session[RP_MAX_SESSION_NAME_BYTES + 1];
    uint32_t worker;
    uint32_t merit;
    bool is_reserved;
} room_choice;

static void weigh_room(void *context, rp_room *room) {
    room_choice *choice = context;
    uint32_t merit = rp_room_merit(room, &choice->claims->credentials);
    if (!choice->has_room || merit > choice->merit) {
        snprintf(choice->session, sizeof choice->session, "%s", room->terms.name);
        choice->has_room = true;
        choice->worker = room->worker_number;
        choice->merit = merit;
    }
}

static void reserve_place(void *context, rp_room *room) {
    room_choice *choice = context;
    choice->is_reserved =
        room->worker_number == choice->worker &&
        rp_room_reserve(room, &choice->claims->credentials, choice->claims->seconds);
}

// One who names a full session gets a token all the same, since a place may yet come free.
static rp_issuing find_place(rp_host *host, room_choice *choice) {
    const char *wanted = choice->claims->credentials.session;
    bool is_named = wanted[0] != '\0';
    rp_visits visits = rp_host_try_visit(host, is_named ? wanted : NULL, weigh_room, choice);
    if (rp_host_phase_of(host) != RP_HOST_SERVING && choice->merit != RP_MERIT_OF_PRESENCE) {
        return RP_ISSUING_DRAINING;
    }
    if (is_named ? !choice->has_room : choice->merit == 0) {
        rp_issuing lack = is_named ? RP_ISSUING_NO_SUCH_SESSION : RP_ISSUING_NO_PLACE;
        return visits.has_missed_worker ? RP_ISSUING_WORKER_STUCK : lack;
    }
    rp_host_try_visit(host, choice->session, reserve_place, choice);
    choice->is_reserved |= is_named;
    return RP_ISSUING_DONE;
}

static void sign(rp_host *host, const room_choice *choice, rp_issued_token *issued) {
    rp_public_address reached = rp_host_address(host, choice->worker);
    rp_claims *claims = &issued->claims;
    snprintf(claims->address, sizeof claims->address, "%.249s:%u", reached.host, reached.port);
    memcpy(claims->credentials.session, choice->session, sizeof choice->session);
    issued->worker = choice->worker;
    rp_key_ring ring = rp_host_keys(host);
    rp_token_write(&ring.keys[0], claims, issued->text);
}

rp_issued_token rp_host_issue_token(rp_host *host, const rp_token_terms *terms) {
    static const char *const errors[] = {
        [RP_ISSUING_NO_SUCH_SESSION] = "there is no such session",
        [RP_ISSUING_NO_PLACE] = "no session has a place",
        [RP_ISSUING_DRAINING] = "the server is about to stop, and the account is not in it",
        [RP_ISSUING_WORKER_STUCK] = RP_STUCK_TEXT};
    rp_token_terms provisional = *terms;
    provisional.address = "localhost:1";
    rp_issued_token issued = {.outcome = RP_ISSUING_BAD_TERMS};
    issued.error = rp_claims_from_terms(&provisional, &issued.claims);
    // Another caller may take the last place between the weighing and the reserving.
    room_choice choice = {0};
    while (issued.error == NULL && !choice.is_reserved) {
        choice = (room_choice){.claims = &issued.claims};
        issued.outcome = find_place(host, &choice);
        issued.error = errors[issued.outcome];
    }
    if (issued.error == NULL) {
        sign(host, &choice, &issued);
    }
    return issued;
}
