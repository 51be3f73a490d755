// Reads a plan's file. docs/load-tests.md describes it.
#ifndef RP_BOTS_PLAN_READER_H
#define RP_BOTS_PLAN_READER_H

#include "content/read.h"
#include "plan.h"

// Ends with NULL.
extern const rp_shape *const rp_load_plan_shapes[];

// Fills a blank plan, and reports every mistake. Paths in it are relative to its folder. Its
// servers may still lack their addresses.
void rp_load_plan_read(rp_load_plan *plan, const char *path, rp_report *report);

// Without a slash at its end; or NULL if it is not the URL of an API.
const char *rp_load_plan_admin_url(rp_load_plan *plan, const char *text);

#endif
