// The metrics that Prometheus's own libraries give for a process. What the system does not tell is
// left out.
#include "admin/exposition.h"

#include <dirent.h>
#include <sys/resource.h>
#include <uv.h>

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void expose_descriptors(rp_text *text) {
    DIR *folder = opendir("/proc/self/fd");
    if (folder == NULL) {
        return;
    }
    int count = -1; // the listing has one of its own
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    rp_expose_gauge(text, "process_open_fds", "Open file descriptors.", count);
}

void rp_expose_process(rp_text *text, double start_seconds) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0) {
        rp_expose_counter(text, "process_cpu_seconds_total", "User and system CPU time.",
                          seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime));
    }
    size_t resident_bytes = 0;
    if (uv_resident_set_memory(&resident_bytes) == 0) {
        rp_expose_gauge(text, "process_resident_memory_bytes", "Resident memory.",
                        (double)resident_bytes);
    }
    rp_expose_gauge(text, "process_start_time_seconds", "When it started, since 1970.",
                    start_seconds);
    expose_descriptors(text);
}
