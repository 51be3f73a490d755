// A token's text, its claims, and a file of keys. Claims that are read can be written and read
// again.
#include "token/token.h"
#include "fuzz/fuzz.h"

#include <string.h>

bool fuzz(const rp_file *input) {
    const char *text = (const char *)input->bytes;
    char error[256];
    rp_token token;
    rp_claims claims;
    rp_crypto_prepare();
    rp_keys_parse(text, "keys", &(rp_key_ring){0}, error, sizeof error);
    if (rp_token_parse(text, &token, &claims) != NULL &&
        rp_claims_read(input->bytes, input->size, &claims) != NULL) {
        return false;
    }
    char written[RP_TOKEN_TEXT_BYTES];
    rp_claims again;
    rp_token_write(&(rp_key){0}, &claims, written);
    FUZZ_REQUIRE(rp_token_parse(written, &token, &again) == NULL);
    FUZZ_REQUIRE(strcmp(claims.address, again.address) == 0);
    FUZZ_REQUIRE(claims.issued_at_ms == again.issued_at_ms);
    return true;
}
