// The game of haunt.h with vehicles that shoot and have cues, for the tests of predicted boarding.
#ifndef RP_TESTS_POSSESSION_GARAGE_H
#define RP_TESTS_POSSESSION_GARAGE_H

#include "possession/haunt.h"

// Has the pawns `buggy`, `panzer` and `limousine`. The last admits nobody.
table *garage_open(const char *population);

// Joins, is put at a place, and waits until its client shows that.
guest *garage_join(table *self, rp_impairment link, rp_vec3 place);

// The second body that the client predicts, or 0.
rp_actor_id companion_of(const guest *player);

// The client's moves of its own player that were predicted, revoked or neither.
typedef struct {
    uint32_t predicted;
    uint32_t revoked;
    uint32_t told;
} own_moves;

own_moves moves_of(const guest *player);

// Fails unless there has been just one.
rp_denial_reason only_denial_of(const guest *player);

// The client has the server's body, at the server's place, and its events add up.
void assert_agrees(const table *self, const guest *player);

#endif
