#include "content/decode.h"

#include "base/limits.h"

#include <string.h>

#define NO_CHARACTER UINT32_MAX

typedef enum { UTF_8, UTF_16_LITTLE, UTF_16_BIG, WINDOWS_1252 } encoding;

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    encoding encoding;
} byte_source;

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

static uint32_t next_utf8(byte_source *source) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = *source->at++;
    if (code < 0x80) {
        return code;
    }
    int following = 1 + (code >= 0xe0) + (code >= 0xf0);
    if (code < 0xc0 || code > 0xf4 || source->end - source->at < following) {
        return NO_CHARACTER;
    }
    code &= 0x3fU >> following;
    for (int index = 0; index < following; index++) {
        if ((*source->at & 0xc0) != 0x80) {
            return NO_CHARACTER;
        }
        code = code << 6 | (*source->at++ & 0x3fU);
    }
    return code < smallest[following] || code > 0x10ffff || is_surrogate(code) ? NO_CHARACTER
                                                                               : code;
}

static uint32_t next_utf16_unit(byte_source *source) {
    if (source->end - source->at < 2) {
        return NO_CHARACTER;
    }
    uint32_t first = *source->at++;
    uint32_t second = *source->at++;
    return source->encoding == UTF_16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t next_utf16(byte_source *source) {
    uint32_t high = next_utf16_unit(source);
    if (!is_surrogate(high)) {
        return high;
    }
    uint32_t low = next_utf16_unit(source);
    if (high >= 0xdc00 || low < 0xdc00 || low > 0xdfff) {
        return NO_CHARACTER;
    }
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

static uint32_t next_windows_1252(byte_source *source) {
    static const uint16_t unlike_latin_1[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    uint32_t code = *source->at++;
    return code >= 0x80 && code < 0xa0 ? unlike_latin_1[code - 0x80] : code;
}

static uint32_t next_character(byte_source *source) {
    if (source->encoding == UTF_8) {
        return next_utf8(source);
    }
    return source->encoding == WINDOWS_1252 ? next_windows_1252(source) : next_utf16(source);
}

static char *put_utf8(char *at, uint32_t code) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *at++ = (char)(leads[following] | code >> (6 * following));
    while (following-- > 0) {
        *at++ = (char)(0x80 | (code >> (6 * following) & 0x3f));
    }
    return at;
}

const char *rp_text_mend(rp_arena *arena, const char *string) {
    size_t size = strlen(string);
    byte_source source = {(const uint8_t *)string, (const uint8_t *)string + size, UTF_8};
    char *mended = rp_arena_take(arena, 3 * size + 1);
    for (char *at = mended; source.at < source.end;) {
        uint32_t code = next_utf8(&source);
        // XML also forbids the last two of the first plane.
        bool is_stray = code == NO_CHARACTER || code == 0xfffe || code == 0xffff;
        at = put_utf8(at, is_stray ? 0xfffd : code);
    }
    return mended;
}

// Without a mark, UTF-16 shows by the zero half of its first character.
static byte_source open_source(const rp_file *file) {
    const uint8_t *bytes = file->bytes;
    byte_source source = {bytes, bytes + file->size, UTF_8};
    if (file->size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        source.at += 3;
    } else if (file->size >= 2 &&
               (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        source.at += 2;
        source.encoding = bytes[0] == 0xff ? UTF_16_LITTLE : UTF_16_BIG;
    } else if (file->size >= 2 && file->size % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0)) {
        source.encoding = bytes[1] == 0 ? UTF_16_LITTLE : UTF_16_BIG;
    }
    return source;
}

const char *rp_mark_complaint(const char *bytes, size_t size) {
    rp_file file = {.bytes = (const uint8_t *)bytes, .size = size};
    return open_source(&file).at != file.bytes
               ? "it begins with a byte order mark; save it as UTF-8 without one"
               : NULL;
}

static bool is_well_formed(byte_source source) {
    while (source.at < source.end) {
        if (next_character(&source) == NO_CHARACTER) {
            return false;
        }
    }
    return true;
}

// Returns NULL, or the fault at which it stopped.
static const char *convert(byte_source source, char *text) {
    for (uint32_t earlier = 0; source.at < source.end;) {
        if (source.encoding == UTF_8 && *source.at >= ' ' && *source.at < 0x80) {
            earlier = *source.at++;
            *text++ = (char)earlier;
            continue;
        }
        uint32_t code = next_character(&source);
        if (code == 0) {
            return "a text file cannot hold a NUL character";
        }
        if (code == NO_CHARACTER) {
            return source.encoding == UTF_8 ? "invalid UTF-8; save the file as UTF-8"
                                            : "invalid UTF-16";
        }
        if (code != '\n' || earlier != '\r') {
            text = put_utf8(text, code == '\r' ? '\n' : code);
        }
        earlier = code;
    }
    return NULL;
}

char *rp_file_decode(rp_folder *folder, const rp_file *file, rp_encodings encodings,
                     rp_cursor *cursor) {
    cursor->place = rp_file_place(folder->arena, file);
    if (file->size > RP_MAX_FILE_BYTES) {
        rp_report_error(folder->report, cursor->place, "the file is larger than %d bytes",
                        RP_MAX_FILE_BYTES);
        return NULL;
    }
    byte_source source = open_source(file);
    if (encodings == RP_UNICODE_OR_WINDOWS_1252 && source.encoding == UTF_8 &&
        !is_well_formed(source)) {
        source.encoding = WINDOWS_1252;
    }
    char *text = rp_allocate(file->size + 1, source.encoding == UTF_8 ? 1 : 3);
    cursor->at = text;
    const char *fault = convert(source, text);
    if (fault != NULL) {
        rp_cursor_advance(cursor, strlen(text));
        rp_report_error(folder->report, cursor->place, "%s", fault);
        rp_free(text);
        return NULL;
    }
    return text;
}
