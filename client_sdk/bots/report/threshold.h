// A condition on a run's figures, as a plan writes it: "confirmation_ms.p99 <= 150 in hold".
#ifndef RP_BOTS_REPORT_THRESHOLD_H
#define RP_BOTS_REPORT_THRESHOLD_H

#include "content/report.h"
#include "report/period.h"

typedef enum {
    RP_STATISTIC_TOTAL,
    RP_STATISTIC_RATIO, // of two totals
    RP_STATISTIC_PLAYERS,
    RP_STATISTIC_PERCENTILE,
    RP_STATISTIC_MEAN,
    RP_STATISTIC_SAMPLES
} rp_statistic;

typedef enum {
    RP_RELATION_AT_MOST,
    RP_RELATION_AT_LEAST,
    RP_RELATION_EQUAL,
    RP_RELATION_BELOW,
    RP_RELATION_ABOVE
} rp_threshold_relation;

typedef struct {
    char *text;
    const char *stage; // the end of `text`; NULL for the whole run
    rp_statistic statistic;
    rp_total total;
    rp_total divisor;
    rp_measure measure;
    double percent;
    rp_threshold_relation relation;
    double limit;
} rp_threshold;

// False after reporting what is wrong. Otherwise the caller frees `threshold->text`.
bool rp_threshold_read(rp_threshold *threshold, const char *text, rp_place place,
                       rp_report *report);

// What it is about, given the most players that there were at once. NAN if nothing was measured.
double rp_threshold_value(const rp_threshold *threshold, const rp_period *period, uint32_t players);

// NAN keeps no threshold.
bool rp_threshold_is_kept(const rp_threshold *threshold, double value);

// Whether a late tool distorts what it is about.
bool rp_threshold_is_timed(const rp_threshold *threshold);

#endif
