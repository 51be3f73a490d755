#include "progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { LOGGED_EVERY_SECONDS = 10, USUAL_COLUMNS = 80 };

static const char *describe(rp_arena *arena, const char *label, double value, const char *unit) {
    return isnan(value) ? ""
                        : rp_arena_format(arena, "  %s %.*f %s", label, value < 10, value, unit);
}

// By the latest reading of each.
static double of_worst_server(const rp_load_record *record, rp_measure measure) {
    double worst = NAN;
    for (uint32_t index = 0; index < record->servers.count; index++) {
        const rp_load_server *server = &record->servers.items[index];
        if (server->readings.count > 0) {
            const rp_period *latest = &server->readings.items[server->readings.count - 1].period;
            worst = fmax(worst, rp_period_percentile(latest, measure, 99));
        }
    }
    return worst;
}

// What matters most comes first, since a narrow terminal loses the end.
static const char *write_line(rp_arena *arena, const rp_fleet *fleet, uint32_t seconds) {
    const rp_bot_commons *commons = &fleet->commons;
    const rp_load_record *record = commons->record;
    const rp_period *last = &record->timeline.items[seconds - 1].period;
    double lateness_ms = rp_period_percentile(last, RP_MEASURE_LATENESS_MS, 99);
    return rp_arena_format(
        arena, "%4u s %s  %u/%u playing  %u failed %u dropped%s%s%s%s%s", seconds,
        record->stages.items[record->stages.count - 1].name, commons->in_phase[RP_BOT_PLAYING],
        fleet->wanted_count, commons->failed_count, commons->dropped_count,
        describe(arena, "TOOL LATE",
                 lateness_ms > RP_LOAD_TOLERATED_LATENESS_MS ? lateness_ms : NAN, "ms"),
        describe(arena, "down", rp_period_percentile(last, RP_MEASURE_DOWN_KBPS, 99), "kbit/s"),
        describe(arena, "press", rp_period_percentile(last, RP_MEASURE_CONFIRMATION_MS, 99), "ms"),
        describe(arena, "tick", of_worst_server(record, RP_MEASURE_SERVER_TICK_MS), "ms"),
        describe(arena, "memory", of_worst_server(record, RP_MEASURE_SERVER_MEMORY_MB), "MB"));
}

static int terminal_columns(void) {
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

void rp_progress_line_update(rp_progress_line *line, const rp_fleet *fleet) {
    const rp_load_record *record = fleet->commons.record;
    uint32_t seconds = record->timeline.count - 1;
    if (seconds == line->shown_seconds) {
        return;
    }
    line->shown_seconds = seconds;
    uint32_t in_stage = seconds - record->stages.items[record->stages.count - 1].start_ms / 1000;
    rp_arena arena = {0};
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, ERASE_LINE "%.*s", terminal_columns() - 1,
                write_line(&arena, fleet, seconds));
    } else if (in_stage < LOGGED_EVERY_SECONDS || seconds % LOGGED_EVERY_SECONDS == 0) {
        fprintf(stderr, "%s\n", write_line(&arena, fleet, seconds));
    }
    rp_arena_release(&arena);
}

void rp_progress_line_clear(const rp_progress_line *line) {
    if (line->shown_seconds > 0 && isatty(STDERR_FILENO)) {
        fputs(ERASE_LINE, stderr);
    }
}
