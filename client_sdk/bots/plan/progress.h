// The live line on standard error: in place on a terminal, and otherwise line after line, less
// often as a stage goes on.
#ifndef RP_BOTS_PLAN_PROGRESS_H
#define RP_BOTS_PLAN_PROGRESS_H

#include "fleet.h"

// Ready when zeroed.
typedef struct {
    uint32_t shown_seconds;
} rp_progress_line;

void rp_progress_line_update(rp_progress_line *line, const rp_fleet *fleet);
void rp_progress_line_clear(const rp_progress_line *line);

#endif
