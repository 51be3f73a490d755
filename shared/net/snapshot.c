#include "net/snapshot.h"

enum { MARGIN_ORDER = 3, COMMAND_BITS = 8 };

// No baseline is so old, so a snapshot without news of bubbles or of a voice pays nothing for them.
enum { BUBBLES_MARK = RP_MAX_BASELINE_AGE + 1, VOICE_MARK = RP_MAX_BASELINE_AGE + 1 };

static const uint32_t piece_mark = 1U << 31;

void rp_snapshot_write_head(rp_writer *writer, const rp_snapshot_head *head, uint32_t tick) {
    if (rp_write_flag(writer, head->has_report)) {
        rp_write_number(writer, tick - head->reported_tick, 0);
        rp_write_signed(writer, (int32_t)(head->newest_input - head->reported_tick), MARGIN_ORDER);
    }
    rp_write_bits(writer, head->last_command, COMMAND_BITS);
    if (head->has_bubbles) {
        rp_write_bits(writer, BUBBLES_MARK, RP_AGE_BITS);
    }
    rp_write_bits(writer, head->usual_age, RP_AGE_BITS);
    rp_write_actor_id(writer, head->body);
    if (head->body == 0) {
        return;
    }
    if (!rp_write_flag(writer, head->is_as_forecast && !head->has_voice)) {
        rp_write_bits(writer, head->has_voice ? VOICE_MARK : head->body_age, RP_AGE_BITS);
    }
    if (rp_write_flag(writer, head->companion != 0)) {
        rp_write_actor_id(writer, head->companion);
        rp_write_bits(writer, head->companion_age, RP_AGE_BITS);
    }
}

rp_snapshot_head rp_snapshot_read_head(rp_reader *reader, uint32_t tick) {
    rp_snapshot_head head = {.has_report = rp_read_flag(reader)};
    if (head.has_report) {
        head.reported_tick = tick - rp_read_number(reader, 0);
        head.newest_input = head.reported_tick + (uint32_t)rp_read_signed(reader, MARGIN_ORDER);
    }
    head.last_command = rp_read_bits(reader, COMMAND_BITS);
    head.usual_age = rp_read_bits(reader, RP_AGE_BITS);
    head.has_bubbles = head.usual_age == BUBBLES_MARK;
    if (head.has_bubbles) {
        head.usual_age = rp_read_bits(reader, RP_AGE_BITS);
    }
    head.body = rp_read_actor_id(reader);
    if (head.body == 0) {
        return head;
    }
    head.is_as_forecast = rp_read_flag(reader);
    head.body_age = head.is_as_forecast ? 0 : rp_read_bits(reader, RP_AGE_BITS);
    if (head.body_age == VOICE_MARK) {
        head.is_as_forecast = true;
        head.has_voice = true;
        head.body_age = 0;
    }
    if (rp_read_flag(reader)) {
        head.companion = rp_read_actor_id(reader);
        head.companion_age = rp_read_bits(reader, RP_AGE_BITS);
        rp_require(reader, head.companion != 0 &&
                               rp_actor_slot(head.companion) != rp_actor_slot(head.body));
    }
    return head;
}

void rp_write_end_of_records(rp_writer *writer) {
    rp_write_number(writer, 0, RP_SLOT_GAP_ORDER);
}

static bool read_run(rp_reader *reader, rp_record_cursor *cursor, uint32_t slot_count) {
    uint32_t code = rp_read_number(reader, RP_SLOT_GAP_ORDER);
    if (code == 0) {
        return false;
    }
    uint32_t further = 0;
    cursor->age = cursor->usual_age;
    if (rp_read_flag(reader)) {
        cursor->age = rp_read_flag(reader) ? rp_read_bits(reader, RP_AGE_BITS) : cursor->age;
        further = rp_read_number(reader, 0);
    }
    bool fits = (uint64_t)cursor->next_slot + code + further <= slot_count;
    cursor->next_slot += code - 1;
    cursor->left = further + 1;
    return rp_require(reader, fits);
}

bool rp_read_record(rp_reader *reader, rp_record_cursor *cursor, uint32_t slot_count,
                    uint32_t *slot, uint32_t *age) {
    if (reader->failed || (cursor->left == 0 && !read_run(reader, cursor, slot_count))) {
        return false;
    }
    cursor->left--;
    *slot = cursor->next_slot++;
    *age = cursor->age;
    return true;
}

size_t rp_snapshot_piece(uint32_t number, const uint8_t *bytes, size_t size, uint32_t index,
                         uint8_t *packet) {
    uint32_t count = rp_snapshot_piece_count(size);
    if (count == 1) {
        memcpy(packet, &number, RP_WHOLE_HEADER_BYTES);
        memcpy(packet + RP_WHOLE_HEADER_BYTES, bytes, size);
        return RP_WHOLE_HEADER_BYTES + size;
    }
    uint32_t header[] = {number | piece_mark, count << 16 | index};
    uint32_t part = rp_min_u32((uint32_t)size - index * RP_PIECE_BYTES, RP_PIECE_BYTES);
    memcpy(packet, header, RP_PIECE_HEADER_BYTES);
    memcpy(packet + RP_PIECE_HEADER_BYTES, bytes + index * RP_PIECE_BYTES, part);
    return RP_PIECE_HEADER_BYTES + part;
}

// The one with that number, or else the oldest, emptied. NULL if the number is older still.
static struct rp_assembly *assembly_for(rp_assembler *assembler, uint32_t number, uint32_t count) {
    struct rp_assembly *oldest = assembler->assemblies;
    for (size_t index = 0; index < RP_COUNT_OF(assembler->assemblies); index++) {
        struct rp_assembly *assembly = &assembler->assemblies[index];
        if (assembly->number == number) {
            return assembly;
        }
        oldest = assembly->number < oldest->number ? assembly : oldest;
    }
    if (number < oldest->number) {
        return NULL;
    }
    oldest->number = number;
    oldest->piece_count = count;
    oldest->missing_count = count;
    memset(oldest->has_piece, 0, count);
    RP_LIST_RESERVE(oldest->bytes, count * RP_PIECE_BYTES);
    return oldest;
}

static rp_piece_result take_piece(rp_assembler *assembler, uint32_t number, rp_reader *reader) {
    uint32_t index = rp_read_bits(reader, 16);
    uint32_t count = rp_read_bits(reader, 16);
    uint32_t size = (reader->size_bits - reader->position) / 8;
    bool fills_its_place = size == RP_PIECE_BYTES || (index + 1 == count && size < RP_PIECE_BYTES);
    if (reader->failed || index >= count || count > RP_MAX_PIECES || !fills_its_place) {
        return RP_PIECE_MALFORMED;
    }
    struct rp_assembly *assembly = assembly_for(assembler, number, count);
    if (assembly == NULL || assembly->piece_count != count || assembly->has_piece[index]) {
        return RP_PIECE_TAKEN;
    }
    assembly->has_piece[index] = true;
    memcpy(assembly->bytes.items + index * RP_PIECE_BYTES, reader->bytes + RP_PIECE_HEADER_BYTES,
           size);
    if (index + 1 == count) {
        assembly->size = index * RP_PIECE_BYTES + size;
    }
    if (--assembly->missing_count > 0) {
        return RP_PIECE_TAKEN;
    }
    *reader = rp_reader_on(assembly->bytes.items, assembly->size);
    return RP_PIECE_COMPLETES;
}

uint32_t rp_snapshot_number(const uint8_t *packet, size_t size) {
    rp_reader reader = rp_reader_on(packet, size);
    return rp_read_bits(&reader, 32) & ~piece_mark;
}

rp_piece_result rp_assembler_take(rp_assembler *assembler, const uint8_t *packet, size_t size,
                                  uint32_t *number, rp_reader *reader) {
    *reader = rp_reader_on(packet, size);
    uint32_t header = rp_read_bits(reader, 32);
    *number = header & ~piece_mark;
    if (*number == 0) {
        return RP_PIECE_MALFORMED;
    }
    return header == *number ? RP_PIECE_COMPLETES : take_piece(assembler, *number, reader);
}

void rp_assembler_release(rp_assembler *assembler) {
    for (size_t index = 0; index < RP_COUNT_OF(assembler->assemblies); index++) {
        rp_free(assembler->assemblies[index].bytes.items);
    }
}
