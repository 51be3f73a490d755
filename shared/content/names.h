// Names, numbered in the order in which they were added, and found without regard to letter case.
// A table is ready when zeroed.
#ifndef RP_CONTENT_NAMES_H
#define RP_CONTENT_NAMES_H

#include "content/report.h"

#define RP_NO_NAME UINT32_MAX

typedef struct {
    const char *text;
    uint32_t hash;
} rp_name;

typedef struct {
    RP_LIST(rp_name) list;
    uint32_t *buckets;
    uint32_t bucket_count;
} rp_names;

// Orders names as strcmp does, but for letter case and whatever the locale.
int rp_name_compare(const char *first, const char *second);
bool rp_name_begins_with(const char *name, const char *start);

// How many insertions, deletions, replacements and swaps of neighbours part the two.
size_t rp_name_distance(const char *first, const char *second);

// Returns its number, new or not. The text is not copied.
uint32_t rp_names_add(rp_names *names, const char *text);
uint32_t rp_names_find(const rp_names *names, const char *text);

// The name that takes the fewest edits to reach; NULL only if the table is empty.
const char *rp_names_nearest(const rp_names *names, const char *text);

// Each search for the nearest reads a whole table, so only a report's first findings get one.
bool rp_report_wants_suggestions(const rp_report *report);

// Finds a name, or reports: unknown NOUN "text"; did you mean "nearest"?
uint32_t rp_names_resolve(const rp_names *names, const char *text, const char *noun, rp_place place,
                          rp_report *report);

void rp_names_release(rp_names *names);

#endif
