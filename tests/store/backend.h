// A webhook's receiver, on a free port of loopback. It answers only when the test tells it to.
#ifndef RP_TESTS_STORE_BACKEND_H
#define RP_TESTS_STORE_BACKEND_H

#include "base/arena.h"

typedef struct {
    int socket;
    const char *url;
    rp_arena *arena;
} mock_backend;

typedef struct {
    int connection;
    const char *head;
    const char *id;
    const char *timestamp;
    const char *signature;
    const char *body;
} mock_request;

mock_backend backend_open(rp_arena *arena);

// Fails the test if none comes.
mock_request backend_receive(const mock_backend *backend);
void backend_answer(const mock_request *request, int status);

// Both at once.
mock_request backend_serve(const mock_backend *backend, int status);

#endif
