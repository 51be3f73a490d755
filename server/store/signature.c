#include "store/signature.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

bool rp_webhook_key_read(rp_webhook_key *key, const char *secret) {
    static const char mark[] = "whsec_";
    key->size = strlen(secret);
    if (strncmp(secret, mark, strlen(mark)) == 0) {
        if (sodium_base642bin(key->bytes, sizeof key->bytes, secret + strlen(mark),
                              key->size - strlen(mark), NULL, &key->size, NULL,
                              sodium_base64_VARIANT_ORIGINAL) != 0) {
            return false;
        }
    } else if (key->size <= sizeof key->bytes) {
        memcpy(key->bytes, secret, key->size);
    }
    return key->size >= RP_MIN_SECRET_BYTES && key->size <= RP_MAX_SECRET_BYTES;
}

void rp_webhook_sign(const rp_webhook_key *key, const char *id, int64_t timestamp, const char *body,
                     char signature[RP_SIGNATURE_BYTES]) {
    char middle[32];
    snprintf(middle, sizeof middle, ".%lld.", (long long)timestamp);
    const char *const parts[] = {id, middle, body, NULL};
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, key->size);
    for (const char *const *part = parts; *part != NULL; part++) {
        crypto_auth_hmacsha256_update(&state, (const uint8_t *)*part, strlen(*part));
    }
    uint8_t code[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_final(&state, code);
    size_t start = (size_t)snprintf(signature, RP_SIGNATURE_BYTES, "v1,");
    sodium_bin2base64(signature + start, RP_SIGNATURE_BYTES - start, code, sizeof code,
                      sodium_base64_VARIANT_ORIGINAL);
}
