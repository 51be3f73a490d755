// Formats of whole bytes. A number has its highest byte first, and a text follows a byte of length.
#ifndef RP_BASE_BYTES_H
#define RP_BASE_BYTES_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Its user knows that there is room.
typedef struct {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} rp_byte_writer;

// Once it has failed, it gives zeros.
typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_failed;
} rp_byte_reader;

static inline void rp_put_bytes(rp_byte_writer *writer, const void *bytes, size_t size) {
    assert(size <= writer->capacity - writer->size);
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

static inline void rp_put_number(rp_byte_writer *writer, uint64_t number, size_t size) {
    while (size-- > 0) {
        rp_put_bytes(writer, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
    }
}

static inline void rp_put_text(rp_byte_writer *writer, const char *text) {
    size_t length = strnlen(text, UINT8_MAX);
    rp_put_number(writer, length, 1);
    rp_put_bytes(writer, text, length);
}

static inline void rp_take_bytes(rp_byte_reader *reader, void *bytes, size_t size) {
    reader->has_failed |= size > reader->left;
    if (reader->has_failed) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static inline uint64_t rp_take_number(rp_byte_reader *reader, size_t size) {
    uint64_t number = 0;
    while (size-- > 0) {
        uint8_t byte;
        rp_take_bytes(reader, &byte, 1);
        number = number << 8 | byte;
    }
    return number;
}

// Fails if it does not fit, or has a NUL in it.
static inline void rp_take_text(rp_byte_reader *reader, char *text, size_t capacity) {
    size_t length = rp_take_number(reader, 1);
    reader->has_failed |= length >= capacity;
    length = reader->has_failed ? 0 : length;
    rp_take_bytes(reader, text, length);
    text[length] = '\0';
    reader->has_failed |= strlen(text) != length;
}

static inline bool rp_took_all(const rp_byte_reader *reader) {
    return !reader->has_failed && reader->left == 0;
}

#endif
