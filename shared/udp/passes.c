#include "udp/passes.h"

#include "content/names.h"

#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// A token from a clock that is ahead waits until its time has come. Were it let in early, it could
// still be from after the start of the server's next life, and be used again.
enum { MAX_EARLY_MS = 3000 };

void rp_passes_open(rp_passes *passes, const rp_door_policy *policy) {
    *passes = (rp_passes){.policy = policy};
    rp_crypto_prepare();
    randombytes_buf(passes->hash_key, sizeof passes->hash_key);
    randombytes_buf(&passes->last_visit, sizeof passes->last_visit);
    passes->last_visit >>= 2;
}

void rp_passes_release(rp_passes *passes) {
    rp_spent_release(&passes->tokens);
    rp_free(passes->tickets.items);
}

uint64_t rp_passes_hash(const rp_passes *passes, const void *bytes, size_t size) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, bytes, size, passes->hash_key);
    return hash;
}

void rp_verdict_refuse(rp_verdict *verdict, rp_close_reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->detail, sizeof verdict->detail, format, arguments);
    va_end(arguments);
    verdict->refusal = reason;
}

static bool is_same_address(const char *one, const char *other) {
    rp_address first;
    rp_address second;
    if (rp_address_parse(one, &first) && rp_address_parse(other, &second)) {
        return first.host == second.host && first.port == second.port;
    }
    return rp_name_compare(one, other) == 0;
}

static void judge_claims(rp_passes *passes, const rp_claims *claims, const rp_token_rules *rules,
                         rp_verdict *verdict) {
    uint64_t until = claims->issued_at_ms + (uint64_t)claims->seconds * 1000;
    verdict->token = (rp_spent_entry){rp_passes_hash(passes, claims->id, sizeof claims->id), until};
    verdict->ticket.credentials = claims->credentials;
    if (!is_same_address(claims->address, rules->address)) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_INVALID, "it is for %.45s, and this is %.45s",
                          claims->address, rules->address);
    } else if (claims->issued_at_ms > rules->now_ms + MAX_EARLY_MS) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_INVALID,
                          "its issuer's clock is ahead of the server's");
    } else if (until <= rules->now_ms) {
        verdict->refusal = RP_CLOSE_TOKEN_EXPIRED;
    } else if (until <= passes->tokens.forgotten_until) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_EXPIRED, "the server's clock has been set back");
    } else if (claims->issued_at_ms < rules->started_at_ms) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_EXPIRED,
                          "it was issued before the server started");
    } else if (rp_spent_has(&passes->tokens, verdict->token.mark)) {
        verdict->refusal = RP_CLOSE_TOKEN_USED;
    } else if (!rp_spent_make_room(&passes->tokens, rules->now_ms)) {
        rp_verdict_refuse(verdict, RP_CLOSE_SERVER_FULL, "it can remember no more tokens");
    } else {
        verdict->is_early = claims->issued_at_ms > rules->now_ms;
    }
}

// How a client shows that it has its pass's secret: by a request's proof, or by the secret itself.
typedef struct {
    const rp_exchange *exchange;
    const uint8_t *request; // or NULL
    rp_key secret;
} evidence;

static bool proves(const evidence *given, const rp_key *secret) {
    return given->request != NULL ? rp_request_proves(given->exchange, given->request, secret)
                                  : crypto_verify_32(given->secret.bytes, secret->bytes) == 0;
}

static bool find_signature(const rp_key_ring *ring, const evidence *given, rp_pass *pass) {
    for (uint32_t index = 0; index < ring->count; index++) {
        pass->secret = rp_claims_sign(&ring->keys[index], pass->bytes, pass->size);
        if (proves(given, &pass->secret)) {
            return true;
        }
    }
    return false;
}

static void judge_token(rp_passes *passes, const evidence *given, rp_pass *pass,
                        rp_verdict *verdict) {
    rp_token_rules rules = {0};
    if (passes->policy->token_rules != NULL) {
        passes->policy->token_rules(passes->policy->context, &rules);
    }
    if (!find_signature(&rules.keys, given, pass)) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_INVALID,
                          "it was altered, or signed with a key that the server does not have");
        return;
    }
    rp_claims claims;
    const char *fault = rp_claims_read(pass->bytes, pass->size, &claims);
    if (fault != NULL) {
        rp_verdict_refuse(verdict, RP_CLOSE_TOKEN_INVALID, "%s", fault);
        return;
    }
    judge_claims(passes, &claims, &rules, verdict);
}

// Whoever lacks the secret learns nothing of whether there is such a ticket.
static void judge_ticket(const rp_ticket *ticket, const evidence *given, rp_pass *pass,
                         rp_verdict *verdict) {
    if (ticket == NULL || !proves(given, &ticket->secret)) {
        rp_verdict_refuse(verdict, RP_CLOSE_SESSION_ENDED,
                          "the server no longer knows this client");
        return;
    }
    pass->secret = ticket->secret;
    verdict->ticket = *ticket;
    verdict->ticket.credentials.is_resuming = true;
}

// Fills in the pass's secret. False if it is junk.
static bool judge_pass(rp_passes *passes, const evidence *given, rp_pass *pass, double now,
                       rp_verdict *verdict) {
    if (pass->kind == RP_PASS_TICKET) {
        judge_ticket(rp_tickets_find(&passes->tickets, pass->bytes, now), given, pass, verdict);
        return true;
    }
    if (pass->kind == RP_PASS_TOKEN) {
        judge_token(passes, given, pass, verdict);
    } else if (!proves(given, &pass->secret) ||
               !rp_pass_read_wish(pass, &verdict->ticket.credentials)) {
        return false;
    } else if (passes->policy->needs_token) {
        verdict->refusal = RP_CLOSE_TOKEN_NEEDED;
    }
    verdict->ticket.credentials.visit = ++passes->last_visit;
    return true;
}

bool rp_passes_judge(rp_passes *passes, const rp_exchange *exchange, const uint8_t *request,
                     double now, rp_verdict *verdict) {
    const evidence given = {.exchange = exchange, .request = request};
    rp_pass pass;
    if (!rp_request_open(exchange, request, &pass) ||
        !judge_pass(passes, &given, &pass, now, verdict)) {
        return false;
    }
    verdict->agreement = rp_exchange_agree(exchange, &pass.secret);
    if (pass.kind != RP_PASS_TICKET) {
        memcpy(verdict->ticket.id, verdict->agreement.ticket_id, RP_TICKET_ID_BYTES);
        verdict->ticket.secret = verdict->agreement.ticket_secret;
    }
    return true;
}

void rp_passes_judge_whole(rp_passes *passes, const rp_pass *pass, double now,
                           rp_verdict *verdict) {
    rp_pass judged = *pass;
    if (!judge_pass(passes, &(evidence){.secret = pass->secret}, &judged, now, verdict)) {
        rp_verdict_refuse(verdict, RP_CLOSE_BAD_PACKET, "a wish is a role and a session's name");
    } else if (pass->kind != RP_PASS_TICKET) {
        randombytes_buf(verdict->ticket.id, sizeof verdict->ticket.id);
        randombytes_buf(&verdict->ticket.secret, sizeof verdict->ticket.secret);
    }
}

void rp_passes_use_up(rp_passes *passes, const rp_verdict *verdict) {
    if (verdict->token.until != 0) {
        rp_spent_add(&passes->tokens, verdict->token.mark, verdict->token.until);
    }
}
