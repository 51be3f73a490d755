#include "tokens/backend.h"

rp_key make_key(const char *path) {
    char error[256];
    rp_key_ring ring;
    assert_true(rp_key_file_create(path, error, sizeof error));
    assert_true(rp_keys_load(path, &ring, error, sizeof error));
    return ring.keys[0];
}

rp_claims claims_for(const test_lab *lab, const char *account, const char *session) {
    rp_claims claims;
    rp_token_terms terms = {.address = lab->address, .account = account, .session = session};
    assert_null(rp_claims_from_terms(&terms, &claims));
    return claims;
}

void write_token(test_lab *lab, const rp_key *key, rp_claims claims) {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_token_write(key, &claims, text);
    lab_write(lab, "token", text);
}

rp_address server_address(const test_lab *lab) {
    rp_address address;
    assert_true(rp_address_parse(lab->address, &address));
    return address;
}
