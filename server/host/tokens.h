// A host's keys, and the connect tokens that it issues with them. For any thread but a worker's.
#ifndef RP_HOST_TOKENS_H
#define RP_HOST_TOKENS_H

#include "host/host.h"
#include "token/token.h"

typedef enum {
    RP_ISSUING_DONE,
    RP_ISSUING_BAD_TERMS,
    RP_ISSUING_NO_SUCH_SESSION,
    RP_ISSUING_NO_PLACE,
    RP_ISSUING_DRAINING,
    RP_ISSUING_WORKER_STUCK
} rp_issuing;

typedef struct {
    rp_issuing outcome;
    const char *error; // unless it is done
    char text[RP_TOKEN_TEXT_BYTES];
    rp_claims claims;
    uint32_t worker;
} rp_issued_token;

// Reserves a place, in the session of the greatest merit (host/places.h) if the terms name none.
// The address in them is ignored: it is that of the session's worker. A host that was given no key
// has made one up.
rp_issued_token rp_host_issue_token(rp_host *host, const rp_token_terms *terms);

// Reads the key file again, as the host does by itself once a second. Those who have joined stay.
// Returns how many keys there are, or 0 with the former ones still in force.
uint32_t rp_host_reload_keys(rp_host *host, char *error, size_t error_size);

#endif
