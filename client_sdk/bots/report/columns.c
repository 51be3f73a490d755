#include "report/columns.h"

#include <math.h>
#include <stdlib.h>

// A rate over less time than this is mostly noise.
static const double least_seconds = 0.5;

// Readings do not come exactly a second apart, so CPU time is divided by the time between them.
static void add_server(rp_load_columns *columns, const rp_load_server *server, uint32_t span) {
    double cpu_seconds = 0;
    uint32_t since_ms = server->readings.count > 0 ? server->readings.items[0].at_ms : 0;
    uint32_t unfilled = since_ms / 1000 / span;
    for (uint32_t index = 0; index < server->readings.count; index++) {
        const rp_server_reading *reading = &server->readings.items[index];
        uint32_t column = reading->at_ms / 1000 / span;
        rp_period_merge(&columns->items[column].period, &reading->period);
        cpu_seconds += (double)reading->period.totals[RP_TOTAL_SERVER_CPU_US] / 1e6;
        double seconds = (reading->at_ms - since_ms) / 1000.0;
        bool is_last_of_column =
            index + 1 == server->readings.count || reading[1].at_ms / 1000 / span != column;
        if (is_last_of_column && seconds >= least_seconds) {
            for (; unfilled <= column; unfilled++) {
                double *cores = &columns->items[unfilled].server_cores;
                *cores = fmax(*cores, 0) + cpu_seconds / seconds;
            }
            cpu_seconds = 0;
            since_ms = reading->at_ms;
        }
    }
}

static void add_seconds(rp_load_columns *columns, const rp_load_record *record, uint32_t span) {
    for (uint32_t second = 0; second < record->timeline.count; second++) {
        if (second % span == 0) {
            *RP_LIST_PUSH(*columns) = (rp_load_column){.middle = second, .server_cores = NAN};
        }
        const rp_load_second *more = &record->timeline.items[second];
        rp_load_column *column = &columns->items[columns->count - 1];
        double seconds = fmin(fmax(rp_load_record_seconds(record) - second, 0), 1);
        column->seconds += seconds;
        column->middle += seconds / 2;
        column->players = more->players > column->players ? more->players : column->players;
        rp_period_merge(&column->period, &more->period);
    }
}

// A last column that had hardly begun joins the one before it.
static void fold_stub(rp_load_columns *columns) {
    if (columns->count > 1 && columns->items[columns->count - 1].seconds < least_seconds) {
        rp_load_column *stub = &columns->items[--columns->count];
        stub[-1].seconds += stub->seconds;
        stub[-1].server_cores =
            isnan(stub[-1].server_cores) ? stub->server_cores : stub[-1].server_cores;
        rp_period_merge(&stub[-1].period, &stub->period);
        rp_period_release(&stub->period);
    }
}

rp_load_columns rp_load_columns_of(const rp_load_record *record) {
    uint32_t span = (record->timeline.count + RP_MAX_COLUMNS - 1) / RP_MAX_COLUMNS;
    rp_load_columns columns = {0};
    add_seconds(&columns, record, span);
    for (uint32_t index = 0; columns.count > 0 && index < record->servers.count; index++) {
        add_server(&columns, &record->servers.items[index], span);
    }
    fold_stub(&columns);
    return columns;
}

void rp_load_columns_release(rp_load_columns *columns) {
    for (uint32_t index = 0; index < columns->count; index++) {
        rp_period_release(&columns->items[index].period);
    }
    free(columns->items);
}
