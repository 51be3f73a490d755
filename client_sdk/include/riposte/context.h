// What clients share: compiled games, modules, and the frontend's allocator and log. Include
// riposte/client.h.
#ifndef RIPOSTE_CONTEXT_H
#define RIPOSTE_CONTEXT_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_severity;
enum {
    RP_SEVERITY_INFO = 1,    // the course of a connection
    RP_SEVERITY_WARNING = 2, // a connection was interrupted or lost
    RP_SEVERITY_ERROR = 3    // a call failed: the line is that of rp_client_error
};

// Zero is the default for every field but `size`. The hooks must work until the context, and all
// that was made with it, are destroyed. They are called only within a call of the SDK, on that
// thread or, one at a time, on those lent to rp_client_pose. They must not call the SDK.
typedef struct {
    size_t size;   // sizeof(rp_context_options)
    void *context; // for each hook

    // Both or neither; default: the C library's. Memory is aligned as malloc's is, and need not be
    // zeroed. `allocate` may give NULL: see RP_ERROR_MEMORY. `release` is given the size that was
    // asked for. docs/abi.md lists what does not come through these.
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);

    // The line lasts only for the call. Default: the SDK prints nothing.
    void (*log)(void *context, rp_severity severity, const char *line);

    // The most bytes that the context and its clients hold together, whatever a server sends. To
    // need more is to run out: see RP_ERROR_MEMORY. Each art that is made with them may hold as
    // much again. Default: 1 GiB, and 16 MiB for each client. SIZE_MAX is no limit.
    size_t memory_limit;
} rp_context_options;

// Clients of one context download and compile a game once. `options` may be NULL. NULL if they are
// wrong, or there is no memory.
RP_API rp_context *rp_context_create(const rp_context_options *options);

// What was made with it goes on working.
RP_API void rp_context_destroy(rp_context *context);

struct rp_module;

// Has the context's clients predict the steps and stages of a module (see riposte/module.h), where
// the server runs the same version of it. Pass its entry point, before any of them connects. If it
// is refused, `error` says why; that may be NULL if its size is 0.
RP_API rp_result rp_context_add_module(rp_context *context,
                                       const struct rp_module *(*entry)(uint32_t api), char *error,
                                       size_t error_size);

#ifdef __cplusplus
}
#endif

#endif
