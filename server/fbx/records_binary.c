#include "fbx/records.h"

#include <string.h>
#include <zlib.h>

enum {
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500,
    ARRAY_HEAD_BYTES = 13,
    MOST_INFLATION = 1032
};

typedef struct {
    rp_fbx_source *source;
    size_t offset;
    size_t offset_bytes;
} reader;

static const uint8_t *take(reader *self, uint64_t size) {
    if (size > self->source->file.size - self->offset) {
        rp_fbx_refuse_damage(self->source, "it ends within a record");
    }
    self->offset += size;
    return self->source->file.bytes + self->offset - size;
}

static uint64_t unsigned_at(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}

static uint64_t take_unsigned(reader *self, size_t size) {
    return unsigned_at(take(self, size), size);
}

// Capitals are single numbers, and small letters arrays of them.
static size_t size_of(rp_fbx_source *source, int type) {
    static const char types[] = "BCZYIFDLbcifdl";
    static const uint8_t sizes[] = {1, 1, 1, 2, 4, 4, 8, 8, 1, 1, 4, 4, 8, 8};
    const char *found = memchr(types, type, sizeof sizes);
    if (found == NULL) {
        rp_fbx_refuse_damage(source, "a value is of no known type");
    }
    return sizes[found - types];
}

static rp_fbx_field number_at(const uint8_t *bytes, int type, size_t size) {
    rp_fbx_field field = {.text = ""};
    if (type == 'F' || type == 'f') {
        float number = 0;
        memcpy(&number, bytes, size);
        field.number = (double)number;
    } else if (type == 'D' || type == 'd') {
        memcpy(&field.number, bytes, size);
    } else {
        uint64_t bits = unsigned_at(bytes, size);
        field.whole = size == 4 ? (int32_t)bits : size == 2 ? (int16_t)bits : (int64_t)bits;
        field.number = (double)field.whole;
    }
    return field;
}

rp_fbx_array rp_fbx_unpack(rp_fbx_source *source, const uint8_t *packed) {
    size_t size = size_of(source, packed[0]);
    uint32_t count = (uint32_t)unsigned_at(packed + 1, 4);
    bool is_compressed = unsigned_at(packed + 5, 4) != 0;
    uLong stored = unsigned_at(packed + 9, 4);
    uLong length = count * size;
    const uint8_t *bytes = packed + ARRAY_HEAD_BYTES;
    if (length > stored * (is_compressed ? MOST_INFLATION : 1)) {
        rp_fbx_refuse_damage(source, "an array is shorter than it says");
    }
    if (is_compressed && count > 0) {
        uint8_t *inflated = rp_arena_take(&source->arena, length);
        if (uncompress(inflated, &length, bytes, stored) != Z_OK || length != count * size) {
            rp_fbx_refuse_damage(source, "an array cannot be decompressed");
        }
        bytes = inflated;
    }
    double *numbers = RP_ARENA_NEW(&source->arena, double, count);
    for (size_t index = 0; index < count; index++) {
        numbers[index] = number_at(bytes + index * size, packed[0], size).number;
    }
    return (rp_fbx_array){numbers, count};
}

// An object's name is followed by a NUL and its class, so the copy reads as the name alone.
static void read_field(reader *self, rp_fbx_record *record) {
    const uint8_t *type = take(self, 1);
    if (*type == 'S' || *type == 'R') {
        size_t size = take_unsigned(self, 4);
        const char *text = rp_arena_copy(&self->source->arena, take(self, size), size);
        *RP_LIST_PUSH(record->fields) = (rp_fbx_field){.text = text};
        return;
    }
    size_t size = size_of(self->source, *type);
    if (*type >= 'a') {
        take(self, 8);
        take(self, take_unsigned(self, 4));
        record->packed = type;
    } else {
        *RP_LIST_PUSH(record->fields) = number_at(take(self, size), *type, size);
    }
}

static void read_children(reader *self, rp_fbx_record *parent, uint64_t limit, uint32_t depth) {
    for (rp_fbx_record **link = &parent->first; self->offset < limit; link = &(*link)->next) {
        uint64_t end = take_unsigned(self, self->offset_bytes);
        uint64_t field_count = take_unsigned(self, self->offset_bytes);
        take(self, self->offset_bytes);
        size_t name_size = take_unsigned(self, 1);
        if (end == 0) {
            return;
        }
        rp_fbx_record *record = RP_ARENA_NEW(&self->source->arena, rp_fbx_record, 1);
        *link = record;
        record->name = rp_arena_copy(&self->source->arena, take(self, name_size), name_size);
        for (; field_count > 0; field_count--) {
            read_field(self, record);
        }
        if (end > limit || end < self->offset || depth > RP_FBX_MAX_DEPTH) {
            rp_fbx_refuse_damage(self->source, "a record does not end where it says");
        }
        read_children(self, record, end, depth + 1);
        self->offset = end;
    }
    if (depth == 0) {
        rp_fbx_refuse_damage(self->source, "its end is missing");
    }
}

void rp_fbx_read_binary(rp_fbx_source *source) {
    reader self = {.source = source};
    if (take(&self, VERSION_OFFSET)[VERSION_OFFSET - 1] != 0) {
        rp_fbx_refuse(source, "it is big-endian; export it again as FBX 2011 or later");
    }
    self.offset_bytes = take_unsigned(&self, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    read_children(&self, &source->root, source->file.size, 0);
}
