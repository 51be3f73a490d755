#include "store/backend.h"

#include "support/check.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REQUEST_BYTES = 8192 };

mock_backend backend_open(rp_arena *arena) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    struct timeval patience = {.tv_sec = 30};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 64), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    return (mock_backend){
        listener, rp_arena_format(arena, "http://127.0.0.1:%u/results", ntohs(address.sin_port)),
        arena};
}

static const char *header_of(rp_arena *arena, const char *head, const char *name) {
    assert_contains(head, name);
    const char *value = strstr(head, name) + strlen(name);
    return rp_arena_copy(arena, value, strcspn(value, "\r"));
}

mock_request backend_receive(const mock_backend *backend) {
    rp_arena *arena = backend->arena;
    char *head = rp_arena_take(arena, REQUEST_BYTES);
    int connection = accept(backend->socket, NULL, NULL);
    assert_true(connection >= 0);
    for (size_t size = 0; strstr(head, "\r\n\r\n") == NULL; size++) {
        assert_true(size + 1 < REQUEST_BYTES && recv(connection, head + size, 1, 0) == 1);
    }
    size_t length = strtoul(header_of(arena, head, "Content-Length: "), NULL, 10);
    char *body = rp_arena_take(arena, length + 1);
    assert_int_equal(recv(connection, body, length, MSG_WAITALL), length);
    return (mock_request){.connection = connection,
                          .head = head,
                          .id = header_of(arena, head, "webhook-id: "),
                          .timestamp = header_of(arena, head, "webhook-timestamp: "),
                          .signature = header_of(arena, head, "webhook-signature: "),
                          .body = body};
}

void backend_answer(const mock_request *request, int status) {
    dprintf(request->connection, "HTTP/1.1 %d -\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
            status);
    close(request->connection);
}

mock_request backend_serve(const mock_backend *backend, int status) {
    mock_request request = backend_receive(backend);
    backend_answer(&request, status);
    return request;
}
