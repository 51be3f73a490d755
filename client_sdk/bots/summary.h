// The means and totals that end a run by flags.
#ifndef RP_BOTS_SUMMARY_H
#define RP_BOTS_SUMMARY_H

#include "fleet.h"

#include <stdio.h>

// The figures go to standard output, and the troubles to standard error.
void rp_print_summary(const rp_fleet *fleet);

// False if there is no memory, or the file refuses it.
bool rp_write_summary(const rp_fleet *fleet, FILE *file);

#endif
