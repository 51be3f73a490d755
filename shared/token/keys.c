#include "token/keys.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It fails only if the system has no source of chance, without which nothing can be secret.
void rp_crypto_prepare(void) {
    if (sodium_init() < 0) {
        abort();
    }
}

// Returns what is wrong, or NULL.
static const char *add_key(rp_key_ring *ring, const char *word, size_t length) {
    if (ring->count == RP_MAX_KEYS) {
        return "there may be at most 8 keys";
    }
    uint8_t *bytes = ring->keys[ring->count++].bytes;
    bool is_key = length == RP_KEY_DIGITS &&
                  sodium_hex2bin(bytes, RP_KEY_BYTES, word, length, NULL, NULL, NULL) == 0;
    return is_key ? NULL : "a key is 64 hexadecimal digits";
}

bool rp_keys_parse(const char *text, const char *origin, rp_key_ring *ring, char *error,
                   size_t error_size) {
    *ring = (rp_key_ring){0};
    for (uint32_t line = 1; *text != '\0';) {
        size_t length = strcspn(text, " \t\r\n,#");
        const char *fault = length > 0 ? add_key(ring, text, length) : NULL;
        if (fault != NULL) {
            snprintf(error, error_size, "%s:%u: %s", origin, line, fault);
            return false;
        }
        if (length == 0) {
            line += *text == '\n';
            length = *text == '#' ? strcspn(text, "\n") : 1;
        }
        text += length;
    }
    if (ring->count == 0) {
        snprintf(error, error_size, "%s: there is no key in it", origin);
    }
    return ring->count > 0;
}
