#include "app/viewer.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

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
    return rp_viewer_run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
