#include "report/threshold.h"

#include "content/read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS_NUMBER = RP_TOTAL_COUNT, FIRST_MEASURE_NUMBER, MAX_WORD_BYTES = 63 };

typedef struct {
    const char *at;
    rp_place place;
    rp_report *report;
    char word[MAX_WORD_BYTES + 1];
} reader;

static bool expected(reader *in, const char *what) {
    if (*in->at == '\0') {
        rp_report_error(in->report, in->place, "expected %s at the end of the threshold", what);
    } else {
        rp_report_error(in->report, in->place, "expected %s, not \"%s\"", what, in->at);
    }
    return false;
}

static void advance(reader *in, size_t size) {
    in->at += size;
    in->at += strspn(in->at, " ");
}

static bool take(reader *in, const char *sign) {
    bool is_next = strncmp(in->at, sign, strlen(sign)) == 0;
    advance(in, is_next ? strlen(sign) : 0);
    return is_next;
}

static bool take_number(reader *in, double *number) {
    size_t size = rp_scan_number(in->at, '.', number);
    if (size == 0 || !isfinite(*number)) {
        return false;
    }
    advance(in, size);
    return true;
}

// Totals are numbered first, then the players, then the measures.
static uint32_t read_figure(reader *in) {
    size_t size = strcspn(in->at, " ./<>=");
    if (size == 0 || size > MAX_WORD_BYTES) {
        expected(in, "the name of a figure");
        return RP_NO_NAME;
    }
    memcpy(in->word, in->at, size);
    in->word[size] = '\0';
    advance(in, size);
    rp_names names = {0};
    for (uint32_t total = 0; total < RP_TOTAL_COUNT; total++) {
        rp_names_add(&names, rp_total_quantities[total].key);
    }
    rp_names_add(&names, "players");
    for (uint32_t measure = 0; measure < RP_MEASURE_COUNT; measure++) {
        rp_names_add(&names, rp_measure_quantities[measure].key);
    }
    uint32_t number = rp_names_resolve(&names, in->word, "figure", in->place, in->report);
    rp_names_release(&names);
    return number;
}

static bool read_statistic(reader *in, rp_threshold *threshold) {
    threshold->statistic = RP_STATISTIC_PERCENTILE;
    const char *start = in->at;
    if (take(in, ".min")) {
        threshold->percent = 0;
    } else if (take(in, ".max")) {
        threshold->percent = 100;
    } else if (take(in, ".mean")) {
        threshold->statistic = RP_STATISTIC_MEAN;
    } else if (take(in, ".count")) {
        threshold->statistic = RP_STATISTIC_SAMPLES;
    } else if (!take(in, ".p") || !take_number(in, &threshold->percent) || threshold->percent < 0 ||
               threshold->percent > 100) {
        in->at = start;
        return expected(in, ".min, .max, .mean, .count or a percentile from .p0 to .p100");
    }
    return true;
}

static bool read_divisor(reader *in, rp_threshold *threshold) {
    uint32_t number = read_figure(in);
    if (number >= RP_TOTAL_COUNT) {
        if (number != RP_NO_NAME) {
            rp_report_error(in->report, in->place, "\"%s\" is no count to divide by", in->word);
        }
        return false;
    }
    threshold->statistic = RP_STATISTIC_RATIO;
    threshold->divisor = (rp_total)number;
    return true;
}

static bool read_subject(reader *in, rp_threshold *threshold) {
    uint32_t number = read_figure(in);
    if (number == RP_NO_NAME) {
        return false;
    }
    if (number >= FIRST_MEASURE_NUMBER) {
        threshold->measure = (rp_measure)(number - FIRST_MEASURE_NUMBER);
        return read_statistic(in, threshold);
    }
    if (number == PLAYERS_NUMBER) {
        threshold->statistic = RP_STATISTIC_PLAYERS;
        return true;
    }
    if (*in->at == '.') {
        rp_report_error(in->report, in->place, "\"%s\" is a count, and has no statistics",
                        in->word);
        return false;
    }
    threshold->total = (rp_total)number;
    return !take(in, "/") || read_divisor(in, threshold);
}

static bool read_condition(reader *in, rp_threshold *threshold) {
    static const char *const signs[] = {[RP_RELATION_AT_MOST] = "<=",
                                        [RP_RELATION_AT_LEAST] = ">=",
                                        [RP_RELATION_EQUAL] = "==",
                                        [RP_RELATION_BELOW] = "<",
                                        [RP_RELATION_ABOVE] = ">"};
    for (uint32_t relation = 0; relation < RP_COUNT_OF(signs); relation++) {
        if (take(in, signs[relation])) {
            threshold->relation = (rp_threshold_relation)relation;
            return take_number(in, &threshold->limit) || expected(in, "a number");
        }
    }
    return expected(in, "<, <=, ==, >= or >");
}

static bool read_stage(reader *in, rp_threshold *threshold) {
    if (*in->at == '\0') {
        return true;
    }
    if (!take(in, "in ")) {
        return expected(in, "\"in STAGE\" or nothing after the number");
    }
    threshold->stage = in->at;
    return *in->at != '\0' || expected(in, "the name of a stage");
}

bool rp_threshold_read(rp_threshold *threshold, const char *text, rp_place place,
                       rp_report *report) {
    *threshold = (rp_threshold){.text = rp_printable_copy(text)};
    reader in = {.at = threshold->text, .place = place, .report = report};
    advance(&in, 0);
    if (read_subject(&in, threshold) && read_condition(&in, threshold) &&
        read_stage(&in, threshold)) {
        return true;
    }
    free(threshold->text);
    *threshold = (rp_threshold){0};
    return false;
}

double rp_threshold_value(const rp_threshold *threshold, const rp_period *period,
                          uint32_t players) {
    switch (threshold->statistic) {
    case RP_STATISTIC_TOTAL:
        return rp_period_total(period, threshold->total);
    case RP_STATISTIC_RATIO:
        return period->totals[threshold->divisor] > 0
                   ? rp_period_total(period, threshold->total) /
                         rp_period_total(period, threshold->divisor)
                   : (double)NAN;
    case RP_STATISTIC_PLAYERS:
        return players;
    case RP_STATISTIC_PERCENTILE:
        return rp_period_percentile(period, threshold->measure, threshold->percent);
    case RP_STATISTIC_MEAN:
        return rp_period_mean(period, threshold->measure);
    case RP_STATISTIC_SAMPLES:
        break;
    }
    return (double)period->measures[threshold->measure].count;
}

bool rp_threshold_is_kept(const rp_threshold *threshold, double value) {
    const bool answers[] = {[RP_RELATION_AT_MOST] = value <= threshold->limit,
                            [RP_RELATION_AT_LEAST] = value >= threshold->limit,
                            [RP_RELATION_EQUAL] = value == threshold->limit,
                            [RP_RELATION_BELOW] = (value < threshold->limit),
                            [RP_RELATION_ABOVE] = (value > threshold->limit)};
    return answers[threshold->relation];
}

bool rp_threshold_is_timed(const rp_threshold *threshold) {
    if (threshold->statistic >= RP_STATISTIC_PERCENTILE) {
        return rp_measure_quantities[threshold->measure].is_timed;
    }
    return threshold->statistic != RP_STATISTIC_PLAYERS &&
           rp_total_quantities[threshold->total].is_timed;
}
