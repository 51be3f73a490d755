// A timeline and the servers' readings, gathered into as many columns as a plot can show.
#ifndef RP_BOTS_REPORT_COLUMNS_H
#define RP_BOTS_REPORT_COLUMNS_H

#include "report/record.h"

enum { RP_MAX_COLUMNS = 300 };

typedef struct {
    double middle; // in seconds
    double seconds;
    uint32_t players;    // the most
    double server_cores; // of all servers together; NAN without a reading
    rp_period period;
} rp_load_column;

typedef RP_LIST(rp_load_column) rp_load_columns;

rp_load_columns rp_load_columns_of(const rp_load_record *record);
void rp_load_columns_release(rp_load_columns *columns);

#endif
