// The plots of one run, or of two on the same axes.
#ifndef RP_BOTS_REPORT_PLOTS_H
#define RP_BOTS_REPORT_PLOTS_H

#include "report/record.h"

#include <stdio.h>

void rp_load_plots_write(const rp_load_record *records, uint32_t count, FILE *file);

#endif
