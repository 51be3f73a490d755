// Jolt's library uses AVX2 as soon as it is loaded, so this runs even before that. Only a program
// can have such a function, and no library.
#include <stdbool.h>
#include <stdlib.h>
#include <sys/platform/x86.h>
#include <unistd.h>

static void check_processor(void) {
    static const char text[] =
        "riposte: this build uses Jolt for physics, which needs a processor with AVX2, BMI1, F16C "
        "and LZCNT. Build with -DRIPOSTE_PHYSICS=bullet for this one.\n";
    if (!CPU_FEATURE_ACTIVE(AVX2) || !CPU_FEATURE_ACTIVE(BMI1) || !CPU_FEATURE_ACTIVE(F16C) ||
        !CPU_FEATURE_ACTIVE(LZCNT)) {
        __attribute__((unused)) ssize_t size = write(STDERR_FILENO, text, sizeof text - 1);
        _exit(EXIT_FAILURE);
    }
}

__attribute__((section(".preinit_array"), used)) static void (*const first)(void) = check_processor;
