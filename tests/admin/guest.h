// One client of the SDK, in the test's own process. Each wait fails the test after a minute.
#ifndef RP_TESTS_ADMIN_GUEST_H
#define RP_TESTS_ADMIN_GUEST_H

#include "admin/http.h"
#include "riposte/client.h"

// A small game whose matches last until they are ended. Returns its folder. `match` is more members
// for that object, each followed by a comma.
const char *guest_write_game(test_lab *lab, const char *match);

// `terms` is the body of a request for a token.
const char *guest_token(const api_server *server, const char *terms);

// It only begins to join.
rp_client *guest_dial(const char *token);

// With a new token, until it plays.
rp_client *guest_join(const api_server *server, const char *terms);

void guest_update(rp_client *guest);
rp_event guest_await(rp_client *guest, rp_event_kind kind);

// Until it is disconnected, which must be for that reason. Destroys it.
void guest_expect_parting(rp_client *guest, rp_disconnect_reason reason);

#endif
