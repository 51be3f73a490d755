// The seal's cipher against libsodium's own ChaCha20-Poly1305.
#include "support/check.h"
#include "udp/cipher.h"

#include <sodium.h>

enum { ROOM_BYTES = RP_CIPHER_MAX_BYTES + RP_CIPHER_TAG_BYTES + 1 };

typedef struct {
    rp_key key;
    uint8_t nonce[RP_CIPHER_NONCE_BYTES];
    uint8_t plain[ROOM_BYTES];
    uint8_t hidden[ROOM_BYTES];
} sample;

static sample sample_of(size_t size) {
    const uint8_t seed[randombytes_SEEDBYTES] = {(uint8_t)size, (uint8_t)(size >> 8)};
    sample made;
    rp_crypto_prepare();
    randombytes_buf_deterministic(&made, sizeof made, seed);
    memset(made.hidden, 0, sizeof made.hidden);
    crypto_aead_chacha20poly1305_ietf_encrypt(made.hidden, NULL, made.plain, size, NULL, 0, NULL,
                                              made.nonce, made.key.bytes);
    return made;
}

TEST(every_size_gives_the_bytes_of_libsodium_both_ways) {
    for (size_t size = 0; size <= RP_CIPHER_MAX_BYTES; size++) {
        sample given = sample_of(size);
        uint8_t hidden[ROOM_BYTES] = {0};
        rp_cipher_encrypt(&given.key, given.nonce, given.plain, size, hidden);
        assert_memory_equal(hidden, given.hidden, sizeof hidden);
        uint8_t plain[ROOM_BYTES] = {0};
        assert_true(rp_cipher_decrypt(&given.key, given.nonce, given.hidden, size, plain));
        assert_memory_equal(plain, given.plain, size);
        assert_true(sodium_is_zero(plain + size, sizeof plain - size));
    }
}

TEST(a_text_with_any_bit_changed_is_refused_and_not_written) {
    const size_t size = 99;
    sample given = sample_of(size);
    uint8_t plain[ROOM_BYTES] = {0};
    for (size_t bit = 0; bit < 8 * (size + RP_CIPHER_TAG_BYTES); bit++) {
        given.hidden[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(rp_cipher_decrypt(&given.key, given.nonce, given.hidden, size, plain));
        given.hidden[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_true(sodium_is_zero(plain, sizeof plain));
}

TEST(a_text_that_is_too_long_is_refused) {
    const size_t size = RP_CIPHER_MAX_BYTES + 1;
    sample given = sample_of(size);
    assert_false(rp_cipher_decrypt(&given.key, given.nonce, given.hidden, size, given.plain));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_gives_the_bytes_of_libsodium_both_ways),
        cmocka_unit_test(a_text_with_any_bit_changed_is_refused_and_not_written),
        cmocka_unit_test(a_text_that_is_too_long_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
