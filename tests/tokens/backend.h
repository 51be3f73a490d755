// What a game's backend does, for the latest server of a lab.
#ifndef RP_TESTS_TOKENS_BACKEND_H
#define RP_TESTS_TOKENS_BACKEND_H

#include "programs/lab.h"
#include "token/token.h"
#include "udp/address.h"

rp_key make_key(const char *path);
rp_claims claims_for(const test_lab *lab, const char *account, const char *session);

// To the file `token`.
void write_token(test_lab *lab, const rp_key *key, rp_claims claims);
rp_address server_address(const test_lab *lab);

#endif
