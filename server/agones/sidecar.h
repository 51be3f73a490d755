// The REST API of the Agones SDK. Requests come in rounds: once one has had no answer, the rest of
// its round fail at once. Whatever is returned lasts until the next round begins.
#ifndef RP_AGONES_SIDECAR_H
#define RP_AGONES_SIDECAR_H

#include "content/value.h"
#include "http/client.h"

typedef struct {
    rp_http_client *client;
    uint16_t port;
    rp_arena arena;    // of the round
    const char *error; // the first of the round; or NULL
    bool is_silent;
} rp_sidecar;

// At the port in AGONES_SDK_HTTP_PORT. It does not connect yet.
bool rp_sidecar_open(rp_sidecar *sidecar, char *error, size_t error_size);
void rp_sidecar_close(rp_sidecar *sidecar);
void rp_sidecar_begin_round(rp_sidecar *sidecar);

// `what` is "ready", "health", "allocate" or "shutdown".
bool rp_sidecar_tell(rp_sidecar *sidecar, const char *what);
bool rp_sidecar_label(rp_sidecar *sidecar, const char *key, const char *value);

// NULL if it fails. Unlike the GameServer, a list and a counter include the changes that the
// sidecar has yet to write.
const rp_value *rp_sidecar_game_server(rp_sidecar *sidecar);
const rp_value *rp_sidecar_list(rp_sidecar *sidecar, const char *name);
const rp_value *rp_sidecar_counter(rp_sidecar *sidecar, const char *name);

// All are relative, so that none can undo what an allocation has changed meanwhile.
bool rp_sidecar_add_value(rp_sidecar *sidecar, const char *list, const char *value);
bool rp_sidecar_remove_value(rp_sidecar *sidecar, const char *list, const char *value);
bool rp_sidecar_add_count(rp_sidecar *sidecar, const char *counter, int64_t difference);

// A member of an answer. The sidecar may leave out any that is empty or 0.
const char *rp_sidecar_text(const rp_value *object, const char *key);
int64_t rp_sidecar_number(const rp_value *object, const char *key);
bool rp_sidecar_list_has(const rp_value *list, const char *value);

#endif
