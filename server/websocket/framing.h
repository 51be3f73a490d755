// The messages of a WebSocket. docs/protocol.md gives every byte.
#ifndef RP_WEBSOCKET_FRAMING_H
#define RP_WEBSOCKET_FRAMING_H

#include "udp/tickets.h"

#define RP_SUBPROTOCOL "riposte"

// A message's first byte is one of these, or the lane of its packet.
enum { RP_MESSAGE_JOIN = 16, RP_MESSAGE_WELCOME, RP_MESSAGE_PULSE };

enum {
    RP_MAX_FRAME_BYTES = 1 + RP_MAX_PACKET_BYTES,
    RP_WHOLE_TICKET_BYTES = RP_TICKET_ID_BYTES + RP_KEY_BYTES,
    RP_CLOSE_CODE_BASE = 4000, // to which a reason is added
};

typedef struct {
    size_t size;
    uint8_t bytes[RP_MAX_FRAME_BYTES];
} rp_web_message;

// Why a connection ends.
typedef struct {
    rp_close_reason reason; // 0 while it goes on
    char detail[RP_MAX_DETAIL_BYTES + 1];
} rp_ending;

rp_ending rp_ending_of(rp_close_reason reason, const char *detail);

// Gives the pass with its secret, or else an ending.
rp_ending rp_join_read(const rp_web_message *message, rp_pass *pass);

rp_web_message rp_web_message_of_packet(rp_lane lane, const uint8_t *bytes, size_t size);
rp_web_message rp_web_message_of_welcome(const rp_ticket *ticket);

#endif
