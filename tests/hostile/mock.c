#include "hostile/mock.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate(void *context, size_t size) {
    mock *self = context;
    self->held_bytes += size;
    self->peak_bytes = self->held_bytes > self->peak_bytes ? self->held_bytes : self->peak_bytes;
    return malloc(size);
}

static void give_back(void *context, void *memory, size_t size) {
    ((mock *)context)->held_bytes -= size;
    free(memory);
}

static bool receive(void *context, rp_link_message *message) {
    rp_arrival arrival;
    if (!rp_delay_line_take(&((mock *)context)->line, 0, &arrival)) {
        return false;
    }
    *message = message_of(&arrival);
    return true;
}

rp_link_message message_of(const rp_arrival *arrival) {
    static const rp_link_message_kind kinds[] = {[RP_ARRIVAL_OPENED] = RP_LINK_OPENED,
                                                 [RP_ARRIVAL_PACKET] = RP_LINK_PACKET,
                                                 [RP_ARRIVAL_CLOSED] = RP_LINK_CLOSED};
    return (rp_link_message){.kind = kinds[arrival->kind],
                             .lane = arrival->lane,
                             .bytes = arrival->bytes,
                             .size = arrival->size,
                             .detail = arrival->detail,
                             .reason = arrival->reason};
}

static void ignore_packet(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    (void)context;
    (void)lane;
    (void)bytes;
    assert_in_range(size, 1, RP_LINK_MAX_PACKET_BYTES);
}

static void ignore_goodbye(void *context) {
    (void)context;
}

mock *mock_open(size_t memory_limit, rp_client_options options) {
    mock *self = rp_allocate(1, sizeof *self);
    options.size = sizeof options;
    options.context = rp_context_create(&(rp_context_options){.size = sizeof(rp_context_options),
                                                              .context = self,
                                                              .allocate = allocate,
                                                              .release = give_back,
                                                              .memory_limit = memory_limit});
    self->client = rp_client_create(&options);
    rp_context_destroy(options.context);
    rp_link link = {.size = sizeof link,
                    .context = self,
                    .receive = receive,
                    .send = ignore_packet,
                    .close = ignore_goodbye};
    assert_int_equal(rp_client_join_link(self->client, &link), RP_OK);
    rp_delay_line_put(&self->line, 0, &(rp_arrival){.kind = RP_ARRIVAL_OPENED});
    mock_update(self);
    return self;
}

void mock_close(mock *self) {
    rp_client_destroy(self->client);
    assert_int_equal(self->held_bytes, 0);
    rp_delay_line_release(&self->line);
    free(self);
}

rp_play *mock_play(const mock *self) {
    return rp_inner_client_of(self->client)->play;
}

void mock_update(mock *self) {
    self->now += 1.0 / MOCK_TICK_RATE;
    rp_client_update(self->client, self->now);
    for (rp_event event; rp_client_poll(self->client, &event);) {
        if (event.kind == RP_EVENT_DISCONNECTED) {
            self->reason = event.disconnect.reason;
            snprintf(self->text, sizeof self->text, "%s", event.disconnect.text);
        }
    }
}

void mock_send(mock *self, rp_lane lane, const uint8_t *bytes, size_t size) {
    rp_arrival packet = {.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size};
    rp_delay_line_put(&self->line, 0, &packet);
}

void mock_send_letter(mock *self, rp_letter letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    mock_send(self, RP_LANE_MESSAGES, buffer, rp_letter_write(&letter, buffer));
}

void mock_welcome(mock *self, const rp_files *files) {
    rp_bundle bundle = rp_files_pack(files);
    self->terms =
        (rp_welcome){.player = 1,
                     .tick_rate = MOCK_TICK_RATE,
                     .slot_count = MOCK_SLOTS,
                     .level = RP_NONE,
                     .bundle_size = bundle.size,
                     .bundle_hash = {(uint32_t)bundle.hash, (uint32_t)(bundle.hash >> 32)}};
    mock_send_letter(self, (rp_letter){.kind = RP_LETTER_WELCOME, .welcome = self->terms});
    mock_update(self);
    for (uint32_t sent = 0; sent < bundle.size; sent += RP_MAX_PACKET_BYTES) {
        mock_send(self, RP_LANE_FILES, bundle.bytes + sent,
                  rp_min_u32(bundle.size - sent, RP_MAX_PACKET_BYTES));
        mock_update(self);
    }
    free(bundle.bytes);
}

void mock_welcome_to(mock *self, const char *define) {
    rp_files files = {0};
    char *json = with_double_quotes(rp_arena_format(&files.arena, "{'define': {%s}}", define));
    rp_files_add(&files, RP_SCENARIO_FILE, NULL, json, strlen(json));
    mock_welcome(self, &files);
    rp_files_release(&files);
}

rp_writer *mock_begin_snapshot(mock *self, uint32_t number) {
    rp_writer *writer = &self->writer;
    *writer = rp_writer_on(self->snapshot, sizeof self->snapshot);
    rp_snapshot_write_head(writer, &(rp_snapshot_head){.has_bubbles = self->forces_rollback},
                           number * mock_play(self)->wire.interval);
    if (self->forces_rollback) {
        rp_write_flag(writer, true);
        rp_write_flag(writer, false);
    }
    for (rp_stream stream = 0; stream < RP_STREAM_COUNT; stream++) {
        rp_write_number(writer, 0, RP_NEWS_COUNT_ORDER);
    }
    return writer;
}

void mock_send_snapshot(mock *self, uint32_t number) {
    rp_write_end_of_records(&self->writer);
    assert_false(self->writer.overran);
    size_t size = rp_writer_size(&self->writer);
    for (uint32_t index = 0; index < rp_snapshot_piece_count(size); index++) {
        uint8_t packet[RP_MAX_PACKET_BYTES];
        mock_send(self, RP_LANE_STATE, packet,
                  rp_snapshot_piece(number, self->snapshot, size, index, packet));
    }
    mock_update(self);
}

void mock_send_empty_snapshot(mock *self, uint32_t number) {
    rp_write_flag(mock_begin_snapshot(self, number), false);
    mock_send_snapshot(self, number);
}
