// An engine may round otherwise, or flush tiny numbers to zero, and the server does not. Each
// thread has a mode of its own.
#ifndef RP_SDK_FLOAT_MODE_H
#define RP_SDK_FLOAT_MODE_H

#include "base/heap.h"

#include <fenv.h>

// MinGW's fesetenv neither resets nor restores the mode of SSE.
#if defined(_WIN32) && defined(__x86_64__)
#define RP_SETS_SSE_MODE
#include <xmmintrin.h>
#endif

typedef struct {
    fenv_t callers;
    unsigned callers_sse;
    rp_undo undo;
} rp_float_mode;

static inline void rp_float_mode_restore(void *subject) {
    const rp_float_mode *mode = subject;
    fesetenv(&mode->callers);
#ifdef RP_SETS_SSE_MODE
    _mm_setcsr(mode->callers_sse);
#endif
}

// Sets the default mode, until the end or a jump to the guard.
static inline void rp_float_mode_begin(rp_float_mode *mode) {
    fegetenv(&mode->callers);
#ifdef RP_SETS_SSE_MODE
    mode->callers_sse = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
#endif
    fesetenv(FE_DFL_ENV);
    rp_undo_begin(&mode->undo, rp_float_mode_restore, mode);
}

static inline void rp_float_mode_end(rp_float_mode *mode) {
    rp_undo_end(&mode->undo);
    rp_float_mode_restore(mode);
}

#endif
