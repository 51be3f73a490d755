// All that the SDK's code asks of an operating system beyond C11, but for udp/sockets.h.
#ifndef RP_BASE_SYSTEM_H
#define RP_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

// Since some moment in the past. It never goes back.
double rp_system_seconds(void);

// Since 1970.
uint64_t rp_system_date_ms(void);

// Like gmtime, but any thread may call it.
bool rp_system_split_time(time_t seconds, struct tm *parts);

// A hint, which only Linux takes.
void rp_system_use_large_pages(void *start, size_t size);

#endif
