// Where each bot joins, and with what token: it stands in for a game's backend.
#ifndef RP_BOTS_ENTRY_H
#define RP_BOTS_ENTRY_H

#include "plan/casting.h"
#include "token/token.h"

enum { RP_ENTRY_FAULT_BYTES = 240 };

// All that one try to join needs, but for the seat.
typedef struct {
    uint32_t bot;   // its index in the fleet
    uint32_t visit; // how many bots have had the seat, with this one
    char address[RP_ADDRESS_BYTES];
    char token[RP_TOKEN_TEXT_BYTES];  // or ""
    char fault[RP_ENTRY_FAULT_BYTES]; // why there is no way in, or ""
    bool is_server_absent;
} rp_bots_pass;

typedef struct rp_bots_entry rp_bots_entry;

// Looks up names and reads files. NULL after printing why not. The plan must outlive it.
rp_bots_entry *rp_bots_entry_open(const rp_load_plan *plan);

// Accepts NULL.
void rp_bots_entry_close(rp_bots_entry *entry);

// Fills in a pass that has its bot and visit. False if it will instead be collected later.
bool rp_bots_entry_ask(rp_bots_entry *entry, const rp_bot_seat *seat, rp_bots_pass *pass);

// False if no more is ready. It never waits.
bool rp_bots_entry_collect(rp_bots_entry *entry, rp_bots_pass *pass);

#endif
