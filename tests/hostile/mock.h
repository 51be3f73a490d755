// A server that is only a link, which gives a client whatever a test has written.
#ifndef RP_TESTS_HOSTILE_MOCK_H
#define RP_TESTS_HOSTILE_MOCK_H

#include "link/table.h"
#include "net/delay_line.h"
#include "src/client.h"

enum { MOCK_TICK_RATE = 60, MOCK_SLOTS = 1024 };

typedef struct {
    rp_client *client;
    rp_delay_line line;
    double now;
    rp_welcome terms;
    bool forces_rollback; // by saying in each snapshot that all bubbles are gone
    size_t held_bytes;    // by the SDK, as its allocator sees it
    size_t peak_bytes;
    uint32_t reason; // these two of its disconnection, or 0
    char text[RP_ERROR_TEXT_BYTES];
    rp_writer writer; // of the snapshot that is being written
    uint8_t snapshot[RP_MAX_SNAPSHOT_BYTES];
} mock;

rp_link_message message_of(const rp_arrival *arrival);

// Its client has said hello.
mock *mock_open(size_t memory_limit, rp_client_options options);

// Fails if the SDK still holds anything afterwards.
void mock_close(mock *self);

rp_play *mock_play(const mock *self);

// Also takes the events.
void mock_update(mock *self);
void mock_send(mock *self, rp_lane lane, const uint8_t *bytes, size_t size);
void mock_send_letter(mock *self, rp_letter letter);

// Sends the files as a session's game, until the client has loaded or refused them.
void mock_welcome(mock *self, const rp_files *files);

// The same for a game of one file, with ' for ".
void mock_welcome_to(mock *self, const char *define);

// Writes a head without a body, and no numbered news. Fleeting news comes next.
rp_writer *mock_begin_snapshot(mock *self, uint32_t number);

// Ends the entities, and sends it in as many pieces as it takes.
void mock_send_snapshot(mock *self, uint32_t number);
void mock_send_empty_snapshot(mock *self, uint32_t number);

#endif
