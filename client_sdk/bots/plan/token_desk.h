// Fetches connect tokens from servers' admin APIs.
#ifndef RP_BOTS_PLAN_TOKEN_DESK_H
#define RP_BOTS_PLAN_TOKEN_DESK_H

#include "entry.h"

typedef struct rp_token_desk rp_token_desk;

// The bearer token is in the file or, if the path is NULL, in RIPOSTE_ADMIN_TOKEN. NULL after
// printing why not.
rp_token_desk *rp_token_desk_open(const char *bearer_path);

// Accepts NULL.
void rp_token_desk_close(rp_token_desk *desk);

// Neither waits. The pass comes back with its token and address, or with a fault.
void rp_token_desk_ask(rp_token_desk *desk, const rp_bot_seat *seat, const char *account,
                       const rp_bots_pass *pass);
bool rp_token_desk_collect(rp_token_desk *desk, rp_bots_pass *pass);

#endif
