#include "base/system.h"

#ifdef _WIN32

#include <windows.h>

double rp_system_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

// Windows counts tenths of a microsecond since 1601.
uint64_t rp_system_date_ms(void) {
    const uint64_t before_1970_ms = 11644473600000;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) / 10000 - before_1970_ms;
}

bool rp_system_split_time(time_t seconds, struct tm *parts) {
    return gmtime_s(parts, &seconds) == 0;
}

#else

#include <sys/mman.h>

double rp_system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint64_t rp_system_date_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

bool rp_system_split_time(time_t seconds, struct tm *parts) {
    return gmtime_r(&seconds, parts) != NULL;
}

#endif

void rp_system_use_large_pages(void *start, size_t size) {
#ifdef __linux__
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size;
#endif
}
