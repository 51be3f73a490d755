// The sheet that sets two runs, A and B, side by side. The records must outlive it.
#ifndef RP_BOTS_REPORT_COMPARISON_H
#define RP_BOTS_REPORT_COMPARISON_H

#include "report/sheet.h"

rp_sheet rp_sheet_of_comparison(const rp_load_record records[2], const char *const names[2]);

#endif
