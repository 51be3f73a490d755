#include "websocket/framing.h"

#include "base/bytes.h"

#include <stdio.h>

rp_ending rp_ending_of(rp_close_reason reason, const char *detail) {
    rp_ending ending = {.reason = reason};
    snprintf(ending.detail, sizeof ending.detail, "%s", detail);
    return ending;
}

static rp_ending read_token(rp_byte_reader *reader, rp_pass *pass) {
    char text[RP_MAX_FRAME_BYTES] = {0};
    rp_take_bytes(reader, text, reader->left);
    rp_token token;
    rp_claims claims;
    const char *fault = rp_token_parse(text, &token, &claims);
    if (fault != NULL) {
        return rp_ending_of(RP_CLOSE_TOKEN_INVALID, fault);
    }
    *pass = rp_pass_of_token(&token);
    return (rp_ending){0};
}

static rp_ending read_pass(rp_byte_reader *reader, rp_pass *pass) {
    *pass = (rp_pass){.kind = (rp_pass_kind)rp_take_number(reader, 1)};
    if (pass->kind == RP_PASS_TOKEN) {
        return read_token(reader, pass);
    }
    if (pass->kind == RP_PASS_TICKET) {
        pass->size = RP_TICKET_ID_BYTES;
        rp_take_bytes(reader, pass->bytes, pass->size);
        rp_take_bytes(reader, &pass->secret, RP_KEY_BYTES);
    } else if (reader->left <= sizeof pass->bytes) {
        pass->size = reader->left;
        rp_take_bytes(reader, pass->bytes, pass->size);
    }
    if (pass->kind >= RP_PASS_KIND_COUNT || !rp_took_all(reader)) {
        return rp_ending_of(RP_CLOSE_BAD_PACKET, "a join has a wish, a token or a ticket");
    }
    return (rp_ending){0};
}

rp_ending rp_join_read(const rp_web_message *message, rp_pass *pass) {
    rp_byte_reader reader = {message->bytes, message->size, false};
    uint64_t kind = rp_take_number(&reader, 1);
    uint32_t version = (uint32_t)rp_take_number(&reader, 1);
    if (kind != RP_MESSAGE_JOIN || reader.has_failed) {
        return rp_ending_of(RP_CLOSE_BAD_PACKET, "the first message must be a join");
    }
    if (version != RP_TRANSPORT_VERSION) {
        rp_ending ending = {.reason = RP_CLOSE_WRONG_VERSION};
        snprintf(ending.detail, sizeof ending.detail,
                 "the server has transport %d, this client transport %u", RP_TRANSPORT_VERSION,
                 version);
        return ending;
    }
    return read_pass(&reader, pass);
}

rp_web_message rp_web_message_of_packet(rp_lane lane, const uint8_t *bytes, size_t size) {
    assert(lane < RP_LANE_COUNT && size >= 1 && size <= RP_MAX_PACKET_BYTES);
    rp_web_message message;
    message.size = 1 + size;
    message.bytes[0] = (uint8_t)lane;
    memcpy(message.bytes + 1, bytes, size);
    return message;
}

rp_web_message rp_web_message_of_welcome(const rp_ticket *ticket) {
    rp_web_message message = {.size = 1 + RP_WHOLE_TICKET_BYTES};
    rp_byte_writer writer = {message.bytes, message.size, 0};
    rp_put_number(&writer, RP_MESSAGE_WELCOME, 1);
    rp_put_bytes(&writer, ticket->id, sizeof ticket->id);
    rp_put_bytes(&writer, &ticket->secret, RP_KEY_BYTES);
    return message;
}
