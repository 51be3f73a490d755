// Finds out who a request is from: checks its wish, token or ticket.
#ifndef RP_UDP_PASSES_H
#define RP_UDP_PASSES_H

#include "base/compiler.h"
#include "udp/policy.h"
#include "udp/spent.h"
#include "udp/tickets.h"

typedef struct {
    const rp_door_policy *policy;
    rp_spent tokens;
    rp_tickets tickets;
    uint64_t last_visit;
    uint8_t hash_key[16];
} rp_passes;

typedef struct {
    rp_close_reason refusal; // or 0
    char detail[RP_MAX_DETAIL_BYTES + 1];
    bool is_early; // there is no verdict yet, and the client will ask again

    rp_ticket ticket;
    rp_agreement agreement;
    rp_spent_entry token; // zero without one
} rp_verdict;

void rp_passes_open(rp_passes *passes, const rp_door_policy *policy);
void rp_passes_release(rp_passes *passes);

// False if the request is junk. It uses nothing up.
bool rp_passes_judge(rp_passes *passes, const rp_exchange *exchange, const uint8_t *request,
                     double now, rp_verdict *verdict);

// The same for a pass that has come with its secret. The verdict has no agreement.
void rp_passes_judge_whole(rp_passes *passes, const rp_pass *pass, double now, rp_verdict *verdict);

// For a verdict that has just let somebody in.
void rp_passes_use_up(rp_passes *passes, const rp_verdict *verdict);

// A hash that nobody else can compute.
uint64_t rp_passes_hash(const rp_passes *passes, const void *bytes, size_t size);

void rp_verdict_refuse(rp_verdict *verdict, rp_close_reason reason, const char *format, ...)
    RP_PRINTF(3, 4);

#endif
