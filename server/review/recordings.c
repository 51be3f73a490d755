#include "review/recordings.h"

#include "character/speech.h"
#include "content/folder.h"

enum { CHUNK_HEAD_BYTES = 8, PAGE_HEAD_BYTES = 27, OPUS_RATE = 48000 };

// A line's length may be rounded to this.
static const double tolerance_seconds = 0.005;

// Least byte first. 0 beyond the end of the file.
static uint64_t number_at(const rp_file *file, size_t start, size_t size) {
    uint64_t number = 0;
    for (size_t index = size; start + size <= file->size && index-- > 0;) {
        number = number << 8 | ((const uint8_t *)file->bytes)[start + index];
    }
    return number;
}

static bool has_at(const rp_file *file, size_t start, const char *text) {
    return start + strlen(text) <= file->size &&
           memcmp((const uint8_t *)file->bytes + start, text, strlen(text)) == 0;
}

// Each of the next three gives a negative number if the file does not say.
static double seconds_of_wave(const rp_file *file, rp_report *report) {
    (void)report;
    uint64_t bytes_in_second = 0;
    size_t chunk = has_at(file, 0, "RIFF") && has_at(file, 8, "WAVE") ? 12 : file->size;
    while (chunk + CHUNK_HEAD_BYTES <= file->size) {
        size_t body = chunk + CHUNK_HEAD_BYTES;
        uint64_t size = number_at(file, chunk + 4, 4);
        if (has_at(file, chunk, "fmt ")) {
            bytes_in_second = number_at(file, body + 8, 4);
        } else if (has_at(file, chunk, "data") && bytes_in_second > 0) {
            return fmin((double)size, (double)(file->size - body)) / (double)bytes_in_second;
        }
        chunk = body + size + size % 2;
    }
    return -1;
}

static size_t page_body(const rp_file *file, size_t page) {
    return page + PAGE_HEAD_BYTES + number_at(file, page + PAGE_HEAD_BYTES - 1, 1);
}

// The first page names the codec, and each says how many samples have ended by its end.
static double seconds_of_ogg(const rp_file *file, rp_report *report) {
    (void)report;
    size_t first = page_body(file, 0);
    bool is_opus = has_at(file, first, "OpusHead");
    uint64_t rate = has_at(file, first, "\001vorbis") ? number_at(file, first + 12, 4) : 0;
    uint64_t skipped = is_opus ? number_at(file, first + 10, 2) : 0;
    uint64_t samples = 0;
    for (size_t page = 0; has_at(file, page, "OggS");) {
        uint64_t position = number_at(file, page + 6, 8);
        samples = position != UINT64_MAX ? position : samples;
        size_t body = page_body(file, page);
        size_t next = body;
        for (size_t segment = page + PAGE_HEAD_BYTES; segment < body; segment++) {
            next += number_at(file, segment, 1);
        }
        page = next;
    }
    rate = is_opus ? OPUS_RATE : rate;
    return rate > 0 && samples > skipped ? (double)(samples - skipped) / (double)rate : -1;
}

static const rp_value *read_json(const rp_file *file, rp_arena *arena, rp_report *report) {
    return rp_content_json(&(rp_content){.arena = arena, .report = report}, file);
}

static double seconds_of_track(const rp_file *file, rp_report *report) {
    rp_arena arena = {0};
    const rp_value *seconds = rp_value_member(read_json(file, &arena, report), "seconds");
    double number = rp_value_is(seconds, RP_VALUE_NUMBER) ? seconds->number : -1;
    rp_arena_release(&arena);
    return number;
}

typedef struct {
    const char *ending;
    double (*seconds_of)(const rp_file *file, rp_report *report);
} format;

// Or NULL.
static const format *format_of(const char *path) {
    static const format formats[] = {
        {".wav", seconds_of_wave}, {".ogg", seconds_of_ogg}, {".voice.json", seconds_of_track}};
    for (size_t index = 0; index < RP_COUNT_OF(formats); index++) {
        size_t length = rp_min_u32((uint32_t)strlen(formats[index].ending), (uint32_t)strlen(path));
        if (strcmp(path + strlen(path) - length, formats[index].ending) == 0) {
            return &formats[index];
        }
    }
    return NULL;
}

bool rp_is_recording(const char *path) {
    return format_of(path) != NULL;
}

// A client looks for a line's art by its name as the rules spell it. NULL after a warning.
static const rp_line_rule *find_line(const rp_game *game, const char *name, rp_place place,
                                     rp_report *report) {
    uint32_t number = rp_names_find(&game->line_names, name);
    if (number != RP_NO_NAME && strcmp(game->line_names.list.items[number].text, name) == 0) {
        return &game->speech->lines[number];
    }
    if (!rp_report_wants_suggestions(report)) {
        rp_report_warning(report, place, "no line is called \"%s\"", name);
        return NULL;
    }
    const char *nearest = rp_names_nearest(&game->line_names, name);
    if (nearest != NULL) {
        rp_report_warning(report, place, "no line is called \"%s\"; did you mean \"%s\"?", name,
                          nearest);
    } else {
        rp_report_warning(report, place, "no line is called \"%s\": the game has none", name);
    }
    return NULL;
}

void rp_review_recording(const rp_game *game, const rp_file *file, rp_report *report) {
    const format *kind = format_of(file->path);
    rp_place place = rp_file_place(&report->arena, file);
    const char *slash = strchr(file->path, '/');
    if (slash == NULL) {
        rp_report_warning(report, place, "a recording belongs in the folder of its language");
        return;
    }
    const char *name =
        rp_arena_copy(&report->arena, slash + 1, strlen(slash + 1) - strlen(kind->ending));
    const rp_line_rule *line = find_line(game, name, place, report);
    double seconds = kind->seconds_of(file, report);
    if (seconds < 0) {
        rp_report_warning(report, place, "its length cannot be read: it is no whole %s file",
                          kind->ending);
    } else if (line != NULL && seconds > (double)line->seconds + tolerance_seconds) {
        rp_report_warning(report, line->place,
                          "the line \"%s\" lasts %g s, so it cuts off %s, which lasts %.2f s", name,
                          (double)line->seconds, place.file, seconds);
    }
}

void rp_review_subtitles(const rp_game *game, const rp_file *table, rp_report *report) {
    rp_arena arena = {0};
    const rp_value *root = rp_expect_object(report, read_json(table, &arena, report));
    const rp_value *lines = root != NULL ? rp_expect_member(report, root, "lines") : NULL;
    RP_EACH_VALUE (text, rp_expect_object(report, lines)) {
        rp_expect_text(report, text, "");
        find_line(game, text->key, text->key_place, report);
    }
    rp_arena_release(&arena);
}
