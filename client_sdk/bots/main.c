#include "report.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// They stay blocked, and are only ever taken while waiting, so the summary is never cut short.
static sigset_t block_stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

// Returns false if a signal came first.
static bool wait_until(double deadline, const sigset_t *signals) {
    struct timespec pause = {.tv_nsec = (long)(fmax(deadline - read_clock(), 0) * 1e9)};
    return sigtimedwait(signals, NULL, &pause) < 0;
}

static void play(rp_fleet *fleet) {
    sigset_t signals = block_stop_signals();
    rp_live_line line = {.began_at = read_clock()};
    double deadline = line.began_at;
    do {
        rp_fleet_update(fleet, read_clock);
        rp_live_line_update(&line, fleet);
        deadline = fmax(deadline + rp_fleet_update_seconds(fleet), fleet->now);
    } while (!rp_fleet_is_done(fleet) && wait_until(deadline, &signals));
    rp_live_line_clear(&line);
    rp_fleet_disband(fleet, fleet->now);
}

static void complain_of_file(const char *path) {
    fprintf(stderr, "riposte-bots: cannot write %s: %s\n", path, strerror(errno));
}

static bool save(const rp_fleet *fleet, FILE *file) {
    bool is_written = rp_write_summary(fleet, file);
    if (fclose(file) != 0 || !is_written) {
        complain_of_file(fleet->commons.options->json_path);
        return false;
    }
    return true;
}

// The file is opened first, so that a long run does not end with nowhere to put its figures.
static int run(rp_fleet *fleet) {
    const char *path = fleet->commons.options->json_path;
    FILE *file = path != NULL ? fopen(path, "w") : NULL;
    if (path != NULL && file == NULL) {
        complain_of_file(path);
        return RP_BOTS_EXIT_USAGE;
    }
    play(fleet);
    rp_print_summary(fleet);
    bool is_saved = file == NULL || save(fleet, file);
    return is_saved && rp_fleet_is_untroubled(fleet) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_IGN);
    rp_bots_options options = rp_bots_options_read(count, arguments);
    rp_bots_entry *entry = rp_bots_entry_open(&options);
    if (entry == NULL) {
        return RP_BOTS_EXIT_USAGE;
    }
    rp_fleet *fleet = rp_fleet_create(&options, entry);
    if (fleet == NULL) {
        fputs("riposte-bots: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    int status = run(fleet);
    rp_fleet_destroy(fleet);
    rp_bots_entry_close(entry);
    return status;
}
