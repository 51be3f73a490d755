// What riposte-bots prints: a live line, a summary and the summary as JSON.
#ifndef RP_BOTS_REPORT_H
#define RP_BOTS_REPORT_H

#include "fleet.h"

#include <stdio.h>

// Ready when zeroed, but for `began_at`.
typedef struct {
    double began_at;
    uint32_t shown_seconds;
    rp_tally shown_tally;
} rp_live_line;

// Writes to standard error once a second: in place on a terminal, and otherwise line after line.
void rp_live_line_update(rp_live_line *line, const rp_fleet *fleet);
void rp_live_line_clear(const rp_live_line *line);

// The figures go to standard output, and the troubles to standard error.
void rp_print_summary(const rp_fleet *fleet);

// False if there is no memory, or the file refuses it.
bool rp_write_summary(const rp_fleet *fleet, FILE *file);

#endif
