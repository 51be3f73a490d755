// With AVX2, libsodium makes eight blocks of ChaCha20 in the time of two, but only when it is asked
// for all eight at once. Its own AEAD asks for the tag's key by itself, and for no spare block.
#include "udp/cipher.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64, BATCH_BYTES = 8 * BLOCK_BYTES, TAG_BLOCK_BYTES = 16 };

// The key stream is laid over this.
typedef struct {
    uint8_t tag_key[BLOCK_BYTES];
    uint8_t text[RP_CIPHER_MAX_BYTES];
} sheet;

_Static_assert(sizeof(sheet) % BATCH_BYTES == 0, "the last batch fits");
_Static_assert(RP_CIPHER_NONCE_BYTES == crypto_stream_chacha20_ietf_NONCEBYTES &&
                   RP_CIPHER_TAG_BYTES == crypto_onetimeauth_poly1305_BYTES,
               "the sizes are libsodium's");

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static void apply_key_stream(const rp_key *key, const uint8_t *nonce, const uint8_t *text,
                             size_t size, sheet *result) {
    size_t used = BLOCK_BYTES + size;
    bool is_batch_quicker =
        used % BATCH_BYTES > (size_t)2 * BLOCK_BYTES && sodium_runtime_has_avx2();
    size_t length = round_up(used, is_batch_quicker ? BATCH_BYTES : BLOCK_BYTES);
    memset(result, 0, length);
    memcpy(result->text, text, size);
    crypto_stream_chacha20_ietf_xor((uint8_t *)result, (uint8_t *)result, length, nonce,
                                    key->bytes);
}

// Over the text, zeros up to a whole block, and the lengths of the associated data and of the text,
// each with its lowest byte first. The key serves only once, and is wiped.
static void make_tag(uint8_t *tag_key, const uint8_t *hidden, size_t size, uint8_t *tag) {
    uint8_t message[RP_CIPHER_MAX_BYTES + 2 * TAG_BLOCK_BYTES];
    memcpy(message, hidden, size);
    memset(message + size, 0, (size_t)2 * TAG_BLOCK_BYTES);
    size_t length = round_up(size, TAG_BLOCK_BYTES) + TAG_BLOCK_BYTES;
    uint8_t *text_length = message + length - sizeof(uint64_t);
    text_length[0] = (uint8_t)size;
    text_length[1] = (uint8_t)(size >> 8);
    crypto_onetimeauth_poly1305(tag, message, length, tag_key);
    sodium_memzero(tag_key, crypto_onetimeauth_poly1305_KEYBYTES);
}

void rp_cipher_encrypt(const rp_key *key, const uint8_t nonce[RP_CIPHER_NONCE_BYTES],
                       const uint8_t *plain, size_t size, uint8_t *hidden) {
    if (size > RP_CIPHER_MAX_BYTES) {
        abort();
    }
    sheet result;
    apply_key_stream(key, nonce, plain, size, &result);
    memcpy(hidden, result.text, size);
    make_tag(result.tag_key, result.text, size, hidden + size);
}

bool rp_cipher_decrypt(const rp_key *key, const uint8_t nonce[RP_CIPHER_NONCE_BYTES],
                       const uint8_t *hidden, size_t size, uint8_t *plain) {
    if (size > RP_CIPHER_MAX_BYTES) {
        return false;
    }
    sheet result;
    uint8_t tag[RP_CIPHER_TAG_BYTES];
    apply_key_stream(key, nonce, hidden, size, &result);
    make_tag(result.tag_key, hidden, size, tag);
    if (crypto_verify_16(tag, hidden + size) != 0) {
        return false;
    }
    memcpy(plain, result.text, size);
    return true;
}
