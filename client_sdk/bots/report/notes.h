// The sentences at the head of a report: what ran, and what may make its figures mislead.
#ifndef RP_BOTS_REPORT_NOTES_H
#define RP_BOTS_REPORT_NOTES_H

#include "report/sheet.h"

// Each starts with the prefix.
void rp_sheet_add_notes(rp_sheet *sheet, const rp_load_record *record, const char *prefix);

#endif
