// A way to call every public function of both libraries. write_calls.py makes it from the headers.
#ifndef RP_TESTS_ABI_CALLS_H
#define RP_TESTS_ABI_CALLS_H

#include "riposte/director.h"
#include "riposte/server.h"

// A datum, a model and a function are always NULL.
typedef struct {
    rp_context *context;
    rp_client *client;
    rp_art *art;
    rp_director *director;
    rp_server_game *server_game;
    rp_server *server;
    void *pointer; // any other
    size_t size;
    uint32_t whole;
    float real;
} call_arguments;

typedef struct {
    const char *name;
    const char *handle; // that it takes first, as named above; or ""
    bool gives_result;
    uint32_t (*call)(const call_arguments *given); // that result, or whether it gave any value
} public_call;

// Ends with one that has no name.
extern const public_call public_calls[];

static inline bool has_set_bit(const void *value, size_t size) {
    unsigned bits = 0;
    for (size_t index = 0; index < size; index++) {
        bits |= ((const uint8_t *)value)[index];
    }
    return bits != 0;
}

#endif
