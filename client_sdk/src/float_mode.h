// An engine may round otherwise, or flush tiny numbers to zero, and the server does not. Each thread
// has a mode of its own.
#ifndef RP_SDK_FLOAT_MODE_H
#define RP_SDK_FLOAT_MODE_H

#include "base/heap.h"

#include <fenv.h>

typedef struct {
    fenv_t callers;
    rp_undo undo;
} rp_float_mode;

static inline void rp_float_mode_restore(void *callers) {
    fesetenv(callers);
}

// Sets the default mode, until the end or a jump to the guard.
static inline void rp_float_mode_begin(rp_float_mode *mode) {
    fegetenv(&mode->callers);
    fesetenv(FE_DFL_ENV);
    rp_undo_begin(&mode->undo, rp_float_mode_restore, &mode->callers);
}

static inline void rp_float_mode_end(rp_float_mode *mode) {
    rp_undo_end(&mode->undo);
    rp_float_mode_restore(&mode->callers);
}

#endif
