// The pictures of a batch's lines, the page that shows them, and the list of those flagged.
#ifndef RP_VOICE_CHECKER_H
#define RP_VOICE_CHECKER_H

#include "voice/analysis.h"
#include "voice/picture.h"

// Ready when zeroed and given a folder.
typedef struct {
    const char *folder;
    rp_arena arena;
    RP_LIST(rp_page_line) lines;
} rp_checker;

// Draws a line. The report has its warnings, and gets the cause if that fails.
void rp_checker_draw(rp_checker *checker, const char *name, const rp_analysis *analysis,
                     const rp_value *track, rp_report *report);

// For a line that could not be analysed.
void rp_checker_add_failure(rp_checker *checker, const char *name, const rp_report *report);

// Lists the flagged lines, writes the page and releases the checker.
void rp_checker_finish(rp_checker *checker, FILE *list, rp_report *report);

#endif
