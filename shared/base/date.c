#include "base/date.h"

void rp_date_print(time_t seconds, char *text, size_t size) {
    struct tm parts;
    if (gmtime_r(&seconds, &parts) == NULL ||
        strftime(text, size, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
        text[0] = '\0';
    }
}
