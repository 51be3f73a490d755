// A report as one HTML file, which needs no script and no other file.
#ifndef RP_BOTS_REPORT_PAGE_H
#define RP_BOTS_REPORT_PAGE_H

#include "report/sheet.h"

// The sheet is of those records: one, or the two of a comparison.
void rp_load_page_write(const rp_sheet *sheet, const rp_load_record *records, uint32_t count,
                        FILE *file);

#endif
