#include "app/bench.h"
#include "app/local_match.h"
#include "app/rendering.h"
#include "app/viewer.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

static bool run_in_own_match(const rp_view_options *options) {
    rp_local_match match = {0};
    rp_view_options joining = *options;
    joining.address = match.address;
    bool has_succeeded =
        rp_local_match_start(&match, RP_BENCH_CHARACTERS - 1) && rp_viewer_run(&joining);
    rp_local_match_stop(&match);
    return has_succeeded;
}

int main(int count, char **arguments) {
    rp_view_options options;
    if (!rp_view_options_parse(&options, count, arguments)) {
        return EXIT_USAGE;
    }
    if (options.wants_help) {
        rp_view_print_usage();
        return EXIT_SUCCESS;
    }
    if (options.wants_version) {
        puts("riposte-view " RP_VERSION);
        return EXIT_SUCCESS;
    }
    if (options.render != NULL) {
        return rp_viewer_render(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    bool needs_match = options.address == NULL && options.token == NULL && options.cutscene == NULL;
    return (needs_match ? run_in_own_match(&options) : rp_viewer_run(&options)) ? EXIT_SUCCESS
                                                                                : EXIT_FAILURE;
}
