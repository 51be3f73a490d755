// Signs a webhook's messages in the manner of Standard Webhooks.
#ifndef RP_STORE_SIGNATURE_H
#define RP_STORE_SIGNATURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RP_MIN_SECRET_BYTES = 16, RP_MAX_SECRET_BYTES = 256, RP_SIGNATURE_BYTES = 48 };

typedef struct {
    uint8_t bytes[RP_MAX_SECRET_BYTES];
    size_t size;
} rp_webhook_key;

// The secret's own bytes, or those that follow "whsec_" in base64. False if there are too few or
// too many.
bool rp_webhook_key_read(rp_webhook_key *key, const char *secret);

// "v1,", and the HMAC-SHA256 of "ID.TIMESTAMP.BODY" in base64.
void rp_webhook_sign(const rp_webhook_key *key, const char *id, int64_t timestamp, const char *body,
                     char signature[RP_SIGNATURE_BYTES]);

#endif
