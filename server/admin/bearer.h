// The secret that callers of the API must show. Only its hash is kept.
#ifndef RP_ADMIN_BEARER_H
#define RP_ADMIN_BEARER_H

#include "admin/admin.h"

enum { RP_MIN_BEARER_BYTES = 16, RP_MAX_BEARER_BYTES = 512 };

typedef struct {
    uint8_t hash[32];
    const char *file; // that it came from, or NULL
} rp_bearer;

// From the options, or else from admin.token in the data folder, which is made if need be. An error
// never quotes it.
bool rp_bearer_load(rp_bearer *bearer, const rp_admin_options *options, const char *data_folder,
                    rp_arena *arena, char *error, size_t error_size);

// `authorization` is that header, or NULL. The time taken says nothing about the secret.
bool rp_bearer_admits(const rp_bearer *bearer, const char *authorization);

#endif
