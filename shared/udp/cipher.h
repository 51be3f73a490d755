// ChaCha20-Poly1305 (RFC 8439) without associated data, for texts that fit in a datagram. The bytes
// are those of libsodium's crypto_aead_chacha20poly1305_ietf, which takes half as long again.
#ifndef RP_UDP_CIPHER_H
#define RP_UDP_CIPHER_H

#include "token/keys.h"

enum { RP_CIPHER_NONCE_BYTES = 12, RP_CIPHER_TAG_BYTES = 16, RP_CIPHER_MAX_BYTES = 1472 };

// Writes `size` bytes and then the tag.
void rp_cipher_encrypt(const rp_key *key, const uint8_t nonce[RP_CIPHER_NONCE_BYTES],
                       const uint8_t *plain, size_t size, uint8_t *hidden);

// Reads `size` bytes and then the tag. False, with nothing written, if the tag is wrong or the text
// is too long.
bool rp_cipher_decrypt(const rp_key *key, const uint8_t nonce[RP_CIPHER_NONCE_BYTES],
                       const uint8_t *hidden, size_t size, uint8_t *plain);

#endif
