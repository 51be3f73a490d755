// Who is at the other end of a connection, as far as the transport can vouch for it.
#ifndef RP_BASE_CREDENTIALS_H
#define RP_BASE_CREDENTIALS_H

#include "base/limits.h"

#include <stdbool.h>
#include <stdint.h>

// These numbers are in tokens and replays.
typedef enum { RP_ROLE_PLAYER, RP_ROLE_SPECTATOR, RP_ROLE_COUNT } rp_visitor_role;

extern const char *const rp_role_names[RP_ROLE_COUNT + 1]; // ends with NULL

// When zeroed, an unknown player who will take any session.
typedef struct {
    char account[RP_MAX_ACCOUNT_BYTES + 1];      // the backend's id; "" without a token
    char name[RP_MAX_PLAYER_NAME_BYTES + 1];     // "" leaves it to the client
    char session[RP_MAX_SESSION_NAME_BYTES + 1]; // "" leaves it to the server
    rp_visitor_role role;
    uint32_t team;    // from 1; 0 leaves it to the session
    uint64_t visit;   // the same for a connection and those that resume it; 0 if none can
    bool is_resuming; // it takes the place of an earlier connection, and must not begin afresh
} rp_credentials;

// 1 to RP_MAX_SESSION_NAME_BYTES of ASCII letters, digits, "-", "_" and ".", which is not first.
bool rp_is_session_name(const char *name);

#endif
