// Answers the A2S_INFO query of server browsers and monitors, for the sessions on a worker's port.
#ifndef RP_HOST_A2S_H
#define RP_HOST_A2S_H

#include "udp/policy.h"

// Longer texts are cut.
enum { RP_MAX_A2S_TEXT_BYTES = 63, RP_MAX_A2S_ANSWER_BYTES = 384 };

// Kept for a moment, so that a flood of queries does not make a worker count its players for each.
typedef struct {
    uint8_t bytes[RP_MAX_A2S_ANSWER_BYTES];
    size_t size;
    uint64_t stale_at;
} rp_a2s_answer;

// A listener's answer_query. `context` is the worker.
size_t rp_a2s_answer_query(void *context, const rp_browser_query *query,
                           uint8_t answer[RP_MAX_QUERY_ANSWER_BYTES]);

#endif
