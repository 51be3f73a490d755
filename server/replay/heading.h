// A file's first chunk: what made it, and when.
#ifndef RP_REPLAY_HEADING_H
#define RP_REPLAY_HEADING_H

#include "replay/spool.h"

enum { RP_HEADING_TEXT_BYTES = 256 };

typedef struct {
    uint32_t format;
    uint32_t track;
    uint32_t rules;
    uint32_t protocol;
    uint32_t part; // of its session's recording, from 1
    char riposte[RP_HEADING_TEXT_BYTES];
    char physics[RP_HEADING_TEXT_BYTES];
    char processor[RP_HEADING_TEXT_BYTES];
    char session[RP_HEADING_TEXT_BYTES];
    char began[RP_HEADING_TEXT_BYTES];    // as 2026-12-31T23:59:59Z
    char previous[RP_HEADING_TEXT_BYTES]; // the file of the part before, or ""
} rp_heading;

// The first part of a recording that this program begins now.
rp_heading rp_heading_of_now(const char *session);

struct cJSON *rp_heading_to_json(const rp_heading *heading);

// False if the body is malformed.
bool rp_heading_read(rp_heading *heading, const rp_bytes *body);

#endif
