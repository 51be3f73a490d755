#include "websocket/browser.h"

#include "base/bytes.h"
#include "riposte/link.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000, JOIN = 16, WELCOME, PULSE, CODE_BASE = 4000 };
enum { SOCKET_CLOSED = -1, SOCKET_LOST = -2 };

browser browser_for(test_lab *lab, const lab_process *server) {
    static const char preface[] = "listening for browsers on ";
    lab_await_text(lab, server->output_path, preface);
    const char *address = strstr(strstr(lab_output(lab, server), preface), "127.0.0.1:");
    assert_non_null(address);
    return (browser){.lab = lab, .port = (uint16_t)strtoul(strchr(address, ':') + 1, NULL, 10)};
}

api_server serve_browsers(test_lab *lab, const char *const *words) {
    const char *all[24] = {guest_write_game(lab, ""), "--websocket", "0"};
    for (size_t count = 3; *words != NULL; count++) {
        assert_true(count + 1 < sizeof all / sizeof *all);
        all[count] = *words++;
    }
    return api_serve(lab, all);
}

void browser_connect(browser *self) {
    self->is_welcome = false;
    self->socket = api_connect(&(api_server){.port = self->port});
    setsockopt(self->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

// The server may have closed by now.
void browser_write(const browser *self, const void *bytes, size_t size) {
    send(self->socket, bytes, size, MSG_NOSIGNAL);
}

static bool is_readable(const browser *self, int milliseconds) {
    return poll(&(struct pollfd){.fd = self->socket, .events = POLLIN}, 1, milliseconds) == 1;
}

static void read_exactly(const browser *self, void *bytes, size_t size) {
    if (size > 0) {
        assert_true(is_readable(self, PATIENCE_MS));
        assert_int_equal(recv(self->socket, bytes, size, MSG_WAITALL), size);
    }
}

// The key and its answer are the example of RFC 6455.
int browser_upgrade(browser *self) {
    const char *request = rp_arena_format(
        &self->lab->arena,
        "GET %s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Protocol: riposte\r\n%s\r\n",
        self->target != NULL ? self->target : "/", self->headers != NULL ? self->headers : "");
    browser_write(self, request, strlen(request));
    char answer[1024] = {0};
    for (size_t size = 0; strstr(answer, "\r\n\r\n") == NULL; size++) {
        assert_true(size + 1 < sizeof answer);
        read_exactly(self, answer + size, 1);
    }
    int status = (int)strtol(answer + strlen("HTTP/1.1 "), NULL, 10);
    if (status == 101) {
        assert_contains(answer, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
        assert_contains(answer, ": riposte\r\n");
    }
    return status;
}

int browser_open(browser *self) {
    browser_connect(self);
    return browser_upgrade(self);
}

void browser_send(const browser *self, uint8_t kind, const void *bytes, size_t size) {
    const uint8_t mask[] = {0x37, 0xfa, 0x21, 0x3d};
    uint8_t frame[4096];
    rp_byte_writer writer = {frame, sizeof frame, 0};
    rp_put_number(&writer, kind, 1);
    rp_put_number(&writer, 0x80 | (size < 126 ? size : 126), 1);
    rp_put_number(&writer, size, size < 126 ? 0 : 2);
    rp_put_bytes(&writer, mask, sizeof mask);
    for (size_t index = 0; index < size; index++) {
        rp_put_number(&writer, ((const uint8_t *)bytes)[index] ^ mask[index % 4], 1);
    }
    browser_write(self, frame, writer.size);
}

static uint16_t number_at(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static void read_frame(browser *self) {
    web_frame *frame = &self->frame;
    uint8_t head[2] = {0};
    read_exactly(self, head, sizeof head);
    frame->kind = head[0];
    frame->size = head[1];
    if (frame->size == 126) {
        read_exactly(self, head, sizeof head);
        frame->size = number_at(head);
    }
    assert_true(frame->size <= 1 + RP_LINK_MAX_PACKET_BYTES);
    read_exactly(self, frame->bytes, frame->size);
    frame->bytes[frame->size] = 0;
}

bool browser_read(browser *self, bool waits) {
    while (waits || is_readable(self, 0)) {
        read_frame(self);
        if (self->frame.kind != PING) {
            return true;
        }
        if (!self->ignores_pings) {
            browser_send(self, PONG, self->frame.bytes, self->frame.size);
        }
    }
    return false;
}

static void read_up_to_close(browser *self) {
    do {
        browser_read(self, true);
    } while (self->frame.kind != CLOSE);
    close(self->socket);
}

void browser_say_goodbye(browser *self, uint16_t code) {
    browser_send(self, CLOSE, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, 2);
    read_up_to_close(self);
}

static void join(browser *self, uint8_t pass_kind, const void *pass, size_t size) {
    uint8_t message[1024] = {JOIN, 1, pass_kind};
    memcpy(message + 3, pass, size);
    assert_int_equal(browser_open(self), 101);
    browser_send(self, BINARY, message, 3 + size);
}

void browser_wish(browser *self, uint8_t role, const char *session) {
    uint8_t wish[128] = {role};
    rp_byte_writer writer = {wish, sizeof wish, 1};
    rp_put_text(&writer, session);
    join(self, 0, wish, writer.size);
}

void browser_show_token(browser *self, const char *token) {
    join(self, 1, token, strlen(token));
}

void browser_show_ticket(browser *self) {
    join(self, 2, self->ticket, sizeof self->ticket);
}

static void take_welcome(browser *self) {
    assert_int_equal(self->frame.kind, BINARY);
    assert_int_equal(self->frame.bytes[0], WELCOME);
    assert_int_equal(self->frame.size, 1 + TICKET_BYTES);
    memcpy(self->ticket, self->frame.bytes + 1, TICKET_BYTES);
    self->is_welcome = true;
}

void browser_expect_welcome(browser *self) {
    browser_read(self, true);
    take_welcome(self);
}

void browser_expect_close(browser *self, rp_disconnect_reason reason, const char *part) {
    read_up_to_close(self);
    assert_int_equal(number_at(self->frame.bytes), CODE_BASE + reason);
    assert_contains((const char *)self->frame.bytes + 2, part);
}

static bool receive(void *context, rp_link_message *message) {
    browser *self = context;
    const web_frame *frame = &self->frame;
    if (self->socket == SOCKET_LOST) {
        self->socket = SOCKET_CLOSED;
        *message = (rp_link_message){.kind = RP_LINK_CLOSED, .reason = RP_DISCONNECT_TIMED_OUT};
        return true;
    }
    do {
        if (self->socket == SOCKET_CLOSED || !browser_read(self, false)) {
            return false;
        }
    } while (frame->kind == BINARY && frame->bytes[0] == PULSE);
    if (frame->kind == CLOSE) {
        close(self->socket);
        self->socket = SOCKET_CLOSED;
        *message = (rp_link_message){.kind = RP_LINK_CLOSED,
                                     .reason = number_at(frame->bytes) - CODE_BASE};
    } else if (frame->bytes[0] == WELCOME) {
        take_welcome(self);
        message->kind = RP_LINK_OPENED;
    } else {
        *message = (rp_link_message){.kind = RP_LINK_PACKET,
                                     .lane = frame->bytes[0],
                                     .bytes = frame->bytes + 1,
                                     .size = frame->size - 1};
    }
    return true;
}

static void send_packet(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    uint8_t message[1 + RP_LINK_MAX_PACKET_BYTES] = {(uint8_t)lane};
    memcpy(message + 1, bytes, size);
    const browser *self = context;
    if (self->is_welcome) {
        browser_send(self, BINARY, message, 1 + size);
    }
}

static void leave(void *context) {
    browser *self = context;
    if (self->socket >= 0) {
        browser_say_goodbye(self, 1000);
    }
}

static bool redial(void *context) {
    browser *self = context;
    close(self->socket);
    browser_show_ticket(self);
    return true;
}

rp_client *browser_play(browser *self) {
    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    const rp_link link = {.size = sizeof link,
                          .context = self,
                          .receive = receive,
                          .send = send_packet,
                          .close = leave,
                          .redial = redial};
    assert_int_equal(rp_client_join_link(client, &link), RP_OK);
    guest_await(client, RP_EVENT_CONNECTED);
    return client;
}

void browser_lose_socket(browser *self) {
    close(self->socket);
    self->socket = SOCKET_LOST;
}

double metric_of(const api_server *server, const char *series) {
    const char *metrics = api_expect(server, "GET /metrics", NULL, 200).body;
    const char *start = rp_arena_format(&server->lab->arena, "\n%s ", series);
    assert_contains(metrics, start);
    return strtod(strstr(metrics, start) + strlen(start), NULL);
}
