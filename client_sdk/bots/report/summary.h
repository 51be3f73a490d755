// The sheet of one run. The record must outlive it.
#ifndef RP_BOTS_REPORT_SUMMARY_H
#define RP_BOTS_REPORT_SUMMARY_H

#include "report/sheet.h"

rp_sheet rp_sheet_of_run(const rp_load_record *record);

#endif
