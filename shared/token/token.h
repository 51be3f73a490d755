// A connect token: a backend's word on who may join where, in the format of docs/tokens.md.
// It is claims and their signature. The signature is a secret that the client never sends, but
// proves that it has.
#ifndef RP_TOKEN_TOKEN_H
#define RP_TOKEN_TOKEN_H

#include "base/credentials.h"
#include "token/keys.h"

#define RP_TOKEN_PREFIX "rp1."

enum {
    RP_TOKEN_ID_BYTES = 16,
    RP_MAX_TOKEN_ADDRESS_BYTES = 255,
    RP_USUAL_TOKEN_SECONDS = 60,
    RP_MAX_TOKEN_SECONDS = 3600,

    // The version, id, time, lifetime, role and team, and four texts with their lengths.
    RP_MAX_CLAIMS_BYTES = 1 + RP_TOKEN_ID_BYTES + 8 + 2 + 1 + 1 + 4 + RP_MAX_TOKEN_ADDRESS_BYTES +
                          RP_MAX_ACCOUNT_BYTES + RP_MAX_PLAYER_NAME_BYTES +
                          RP_MAX_SESSION_NAME_BYTES,
    RP_TOKEN_TEXT_BYTES = 648, // enough for any, with its NUL
};

typedef struct {
    uint8_t id[RP_TOKEN_ID_BYTES];
    uint64_t issued_at_ms; // since 1970
    uint32_t seconds;      // for which it is good
    char address[RP_MAX_TOKEN_ADDRESS_BYTES + 1];
    rp_credentials credentials;
} rp_claims;

typedef struct {
    uint8_t claims[RP_MAX_CLAIMS_BYTES];
    size_t claims_size;
    rp_key signature;
} rp_token;

// What someone asks for. A text that is NULL is empty, and 0 seconds are the usual.
typedef struct {
    const char *address; // HOST:PORT
    const char *account;
    const char *name;
    const char *session;
    rp_visitor_role role;
    uint32_t team;
    uint32_t seconds;
} rp_token_terms;

// Milliseconds since 1970, by the system's clock.
uint64_t rp_token_clock(void);

// Each of these four returns what is wrong, or NULL.
const char *rp_token_issue(const rp_key *key, const rp_token_terms *terms,
                           char text[RP_TOKEN_TEXT_BYTES]);
const char *rp_claims_from_terms(const rp_token_terms *terms, rp_claims *claims);
const char *rp_claims_read(const uint8_t *bytes, size_t size, rp_claims *claims);
// White space around the text is ignored. Only a server can tell whether the signature is right.
const char *rp_token_parse(const char *text, rp_token *token, rp_claims *claims);

void rp_token_write(const rp_key *key, const rp_claims *claims, char text[RP_TOKEN_TEXT_BYTES]);
rp_key rp_claims_sign(const rp_key *key, const uint8_t *bytes, size_t size);

#endif
