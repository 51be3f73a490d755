// A display of a test's own, with the software driver. A test never uses the display of whoever
// runs it, which would get its windows and key presses.
#ifndef RP_TESTS_SUPPORT_DISPLAY_H
#define RP_TESTS_SUPPORT_DISPLAY_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The first thing in main. It starts the program again under Xvfb.
static inline void move_to_own_display(int count, char **arguments) {
    enum { EXIT_SKIPPED = 77 };
    // D-Bus and Mesa, which SDL loads, never free some memory.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    if (count == 1) {
        execlp("xvfb-run", "xvfb-run", "--auto-servernum",
               "--server-args=-screen 0 640x480x24 -noreset", arguments[0], "on-own-display", NULL);
        int cause = errno;
        perror("Nothing is drawn without xvfb-run (Debian: xvfb)");
        exit(cause == ENOENT ? EXIT_SKIPPED : EXIT_FAILURE);
    }
}

#endif
