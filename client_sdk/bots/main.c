#include "clock.h"
#include "complaint.h"
#include "draft/draft.h"
#include "options.h"
#include "plan/command.h"
#include "plan/run.h"
#include "report/commands.h"
#include "summary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int count, char **arguments);
} commands[] = {
    {"run", rp_run_command},
    {"report", rp_report_command},
    {"compare", rp_compare_command},
    {"merge", rp_merge_command},
};

static bool save(const rp_fleet *fleet, const char *path) {
    rp_draft draft = rp_draft_open(path);
    bool is_written = draft.stream != NULL && rp_write_summary(fleet, draft.stream);
    return rp_draft_close(&draft, is_written) ||
           rp_bots_complain("cannot write %s: %s", path, strerror(errno));
}

static int play(rp_load_run *run, const char *json_path) {
    rp_load_run_begin(run, 0);
    rp_load_run_stages(run);
    rp_fleet_fail_untried(run->fleet, rp_bots_now());
    rp_load_run_end(run);
    rp_print_summary(run->fleet);
    bool is_saved = json_path == NULL || save(run->fleet, json_path);
    return is_saved && run->fleet->commons.troubles.count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int play_by_flags(int count, char **arguments) {
    rp_bots_options options;
    rp_bots_options_read(count, arguments, &options);
    rp_load_run run;
    bool is_open = rp_load_run_open(&run, &options.plan, rp_load_plan_peak(&options.plan)) &&
                   rp_bots_check_writable(options.json_path);
    int status = is_open ? play(&run, options.json_path) : RP_BOTS_EXIT_USAGE;
    rp_load_run_close(&run);
    rp_load_plan_release(&options.plan);
    return status;
}

// A reader that has left wants no more, which is no failure.
static void finish_output(void) {
    int cause = fflush(stdout) != 0 ? errno : 0;
    if (cause != 0 && cause != EPIPE) {
        rp_bots_complain("cannot write to standard output: %s", strerror(cause));
        _Exit(RP_BOTS_EXIT_USAGE);
    }
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_IGN);
    atexit(finish_output);
    for (size_t index = 0; count > 1 && index < RP_COUNT_OF(commands); index++) {
        if (strcmp(arguments[1], commands[index].name) == 0) {
            return commands[index].run(count - 1, arguments + 1);
        }
    }
    return play_by_flags(count, arguments);
}
