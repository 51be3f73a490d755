// Times as the server shows and stores them: UTC, as 2026-01-31T18:04:05Z.
#ifndef RP_BASE_DATE_H
#define RP_BASE_DATE_H

#include <stddef.h>
#include <time.h>

enum { RP_DATE_BYTES = sizeof "2026-01-31T18:04:05Z" };

// Of seconds since 1970. The text is empty if there is no such date, or no room for it.
void rp_date_print(time_t seconds, char *text, size_t size);

#endif
