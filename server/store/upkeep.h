// Checks and copies the database of a data folder. Neither changes it, or holds up a server.
#ifndef RP_STORE_UPKEEP_H
#define RP_STORE_UPKEEP_H

#include <limits.h>
#include <stdbool.h>

typedef struct {
    bool is_done;
    char text[2 * PATH_MAX + 512]; // what was found, or why it failed
} rp_upkeep_report;

rp_upkeep_report rp_upkeep_check(const char *folder);

// The copy is of one moment, and has its name only once it is checked and on the disk. It replaces
// no file.
rp_upkeep_report rp_upkeep_back_up(const char *folder, const char *destination);

#endif
