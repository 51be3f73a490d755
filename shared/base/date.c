#include "base/date.h"

#include "base/system.h"

void rp_date_print(time_t seconds, char *text, size_t size) {
    struct tm parts;
    if (!rp_system_split_time(seconds, &parts) ||
        strftime(text, size, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
        text[0] = '\0';
    }
}
