#include "base/credentials.h"

#include <string.h>

const char *const rp_role_names[RP_ROLE_COUNT + 1] = {"player", "spectator", NULL};

bool rp_is_session_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return length >= 1 && length <= RP_MAX_SESSION_NAME_BYTES && name[length] == '\0' &&
           name[0] != '.';
}
