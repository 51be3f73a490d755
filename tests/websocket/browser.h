// A WebSocket client written from RFC 6455 and docs/protocol.md, which can also misbehave. Each
// wait fails the test after a minute.
#ifndef RP_TESTS_WEBSOCKET_BROWSER_H
#define RP_TESTS_WEBSOCKET_BROWSER_H

#include "admin/guest.h"

// A frame's first byte.
enum { FINAL = 0x80, TEXT = FINAL | 1, BINARY = FINAL | 2, CLOSE = FINAL | 8, PING, PONG };

enum { TICKET_BYTES = 48 };

typedef struct {
    uint8_t kind;
    size_t size;
    uint8_t bytes[2048]; // followed by a NUL
} web_frame;

typedef struct {
    test_lab *lab;
    uint16_t port;
    const char *target;  // NULL: "/"
    const char *headers; // more of them, each with its line break; or NULL
    int socket;
    bool ignores_pings;
    bool is_welcome;
    web_frame frame; // the latest
    uint8_t ticket[TICKET_BYTES];
} browser;

// For the WebSocket port that this server has printed. It has not yet connected.
browser browser_for(test_lab *lab, const lab_process *server);

// With a small game, the API, and a listener for browsers on a free port.
api_server serve_browsers(test_lab *lab, const char *const *words);

void browser_connect(browser *self);

// Both return the HTTP status. The second connects first.
int browser_upgrade(browser *self);
int browser_open(browser *self);

void browser_write(const browser *self, const void *bytes, size_t size);
void browser_send(const browser *self, uint8_t kind, const void *bytes, size_t size);
void browser_say_goodbye(browser *self, uint16_t code);

// Into `frame`, passing over pings. False if there is none yet, and it is not to wait.
bool browser_read(browser *self, bool waits);

// Each opens the socket and joins.
void browser_wish(browser *self, uint8_t role, const char *session);
void browser_show_token(browser *self, const char *token);
void browser_show_ticket(browser *self);

void browser_expect_welcome(browser *self);

// Reads up to the close, whose text must have `part` in it, and closes the socket.
void browser_expect_close(browser *self, rp_disconnect_reason reason, const char *part);

// A client of the SDK that plays through a browser which has sent its join.
rp_client *browser_play(browser *self);

// Without a close, as when a network fails.
void browser_lose_socket(browser *self);

double metric_of(const api_server *server, const char *series);

#endif
