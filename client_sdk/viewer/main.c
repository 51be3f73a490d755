#include "app/viewer.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

int main(int count, char **arguments) {
    rp_view_options options;
    if (!rp_view_options_parse(&options, count, arguments)) {
        return EXIT_USAGE;
    }
    if (options.wants_help || options.wants_version) {
        fputs(options.wants_help ? rp_view_usage : "riposte-view " RP_VERSION "\n", stdout);
        return EXIT_SUCCESS;
    }
    return rp_viewer_run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
