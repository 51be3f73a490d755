// The clock, the gauge of memory and the games that every benchmark uses.
#include "cli/bench.h"
#include "command/output.h"
#include "game/load.h"

#include <malloc.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double rp_bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double rp_bench_resident_bytes(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file != NULL) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static int compare_times(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

double rp_bench_99th_percentile(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count * 99 / 100];
}

void rp_bench_drop_events(rp_client *client) {
    rp_event event;
    while (rp_client_poll(client, &event)) {
    }
}

double rp_bench_tick(rp_rehearsal *rehearsal) {
    rp_rehearsal_tick_clients(rehearsal, 1);
    double start = rp_bench_seconds();
    rp_rehearsal_tick_server(rehearsal);
    return rp_bench_seconds() - start;
}

void rp_bench_add_file(rp_files *files, const char *path, const char *text) {
    size_t size = strlen(text);
    char *json = rp_allocate(size + 1, 1);
    for (size_t index = 0; index < size; index++) {
        json[index] = (char)(text[index] == '`' ? '"' : text[index]);
    }
    rp_files_add(files, path, NULL, json, size);
    free(json);
}

rp_game *rp_bench_load(const rp_files *files) {
    rp_report report = {0};
    rp_game *game = rp_game_load(files, &report);
    if (game == NULL) {
        rp_print_findings(stderr, &report);
    }
    rp_report_release(&report);
    return game;
}
