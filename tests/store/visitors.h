// SDK clients of a lab's latest server, with tokens, in a small game with progression.
#ifndef RP_TESTS_STORE_VISITORS_H
#define RP_TESTS_STORE_VISITORS_H

#include "programs/lab.h"
#include "riposte/client.h"

#include <sqlite3.h>
#include <unistd.h>

#define VISITED_GAME "game", "--key-file", "key"

// Writes those two. A match lasts `seconds`, and earns 1,000 points a second and 7 for finishing.
// Level 2 begins at 500. The loadouts "sturdy" and, from level 2, "elder" give 25 and 99 Health.
void write_game(test_lab *lab, uint32_t seconds);

// It has only begun to connect. `session` may be NULL.
rp_client *visit(const test_lab *lab, const char *account, const char *session);

// One plays in each of the first sessions, with the account "player-" and the session's number.
void fill_sessions(test_lab *lab, rp_client **clients, int count);

// Until the connection is closed.
sqlite3 *lock_database(void);

// Updates it, and discards its events.
void visitor_update(rp_client *client);

// Fails the test after half a minute.
#define AWAIT(client, condition)                                               \
    for (double deadline = visitor_clock() + 30; !(condition); usleep(2000)) { \
        assert_true(visitor_clock() < deadline);                               \
        visitor_update(client);                                                \
    }

double visitor_clock(void);

// Zero until it plays.
rp_profile_info profile_of(const rp_client *client);
float health_of(const rp_client *client);

#endif
