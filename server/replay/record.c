#include "replay/record.h"

enum { DIGIT_BITS = 7, GOES_ON = 1 << DIGIT_BITS, LONGEST_NUMBER_BYTES = 5 };

static uint8_t *write_number(uint8_t *next, uint32_t number) {
    for (; number >= GOES_ON; number >>= DIGIT_BITS) {
        *next++ = (uint8_t)(number | GOES_ON);
    }
    *next++ = (uint8_t)number;
    return next;
}

void rp_record_write(rp_tape *tape, uint32_t kind, const uint32_t *numbers, uint32_t count,
                     const void *bytes, size_t size) {
    while (count > 0 && numbers[count - 1] == 0) {
        count--;
    }
    uint8_t head[(RP_RECORD_NUMBERS + 3) * LONGEST_NUMBER_BYTES];
    uint8_t *next = write_number(write_number(head, kind), count);
    for (uint32_t index = 0; index < count; index++) {
        next = write_number(next, numbers[index]);
    }
    next = write_number(next, (uint32_t)size);
    rp_tape_add(tape, head, (size_t)(next - head));
    rp_tape_add(tape, bytes, size);
}

static uint32_t read_number(rp_record_reader *reader) {
    uint32_t number = 0;
    for (uint32_t place = 0; place < LONGEST_NUMBER_BYTES && reader->left > 0; place++) {
        uint32_t digit = *reader->next++;
        reader->left--;
        number |= (digit % GOES_ON) << place * DIGIT_BITS;
        if (digit < GOES_ON) {
            return number;
        }
    }
    reader->has_failed = true;
    return 0;
}

bool rp_record_read(rp_record_reader *reader, rp_record *record) {
    if (reader->left == 0 || reader->has_failed) {
        return false;
    }
    *record = (rp_record){.kind = read_number(reader)};
    uint32_t count = read_number(reader);
    for (uint32_t index = 0; index < count && !reader->has_failed; index++) {
        uint32_t number = read_number(reader);
        if (index < RP_RECORD_NUMBERS) {
            record->numbers[record->count++] = number;
        }
    }
    record->size = read_number(reader);
    reader->has_failed |= record->size > reader->left;
    if (reader->has_failed) {
        return false;
    }
    record->bytes = reader->next;
    reader->next += record->size;
    reader->left -= record->size;
    return true;
}
