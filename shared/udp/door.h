// Answers strangers. It keeps nothing for one, and sends none more than it got, until a cookie has
// come back to show that the address is the sender's own.
#ifndef RP_UDP_DOOR_H
#define RP_UDP_DOOR_H

#include "udp/guard.h"
#include "udp/passes.h"

typedef struct {
    uint32_t host;
    rp_allowance joins;
} rp_door_caller;

// Must not move while it is open.
typedef struct rp_door {
    rp_door_policy policy;
    rp_guard *guard;
    rp_key_pair keys;
    rp_passes passes;
    rp_spent attempts; // that were let in
    rp_allowance exchanges;
    rp_door_caller *callers; // NULL until somebody has a limit
} rp_door;

void rp_door_open(rp_door *door, const rp_door_policy *policy, rp_guard *guard);
void rp_door_release(rp_door *door);

// For a datagram that is not sealed.
rp_greeting_outcome rp_door_greet(rp_door *door, rp_address sender, const uint8_t *bytes,
                                  size_t size);

// For a client that has shown its whole pass, secret and all, over a link that is itself secure.
// It is let in, and its token used up, unless the verdict is a refusal or early. `has_room` is
// whether there is a connection for it.
rp_verdict rp_door_answer(rp_door *door, uint32_t host, const rp_pass *pass, bool has_room);

// `ticket` is that of the verdict that let the connection in. A connection that came another way
// must have a number that none of the listener's has.
void rp_door_grant_ticket(rp_door *door, rp_ticket *ticket, uint32_t connection,
                          const rp_credentials *credentials);
void rp_door_drop_ticket(rp_door *door, const rp_ticket *ticket, uint32_t connection,
                         rp_close_reason reason);

#endif
