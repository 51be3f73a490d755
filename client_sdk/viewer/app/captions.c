#include "app/captions.h"

#include "hud/utf8.h"

enum { CAPTION_BYTES = 2048 };

static void write_time(FILE *file, double seconds, const char *after) {
    long whole = lround(seconds * 1000);
    fprintf(file, "%02ld:%02ld:%02ld,%03ld%s", whole / 3600000, whole / 60000 % 60,
            whole / 1000 % 60, whole % 1000, after);
}

// SubRip has no escapes. A word joiner, which is not seen, breaks up whatever would be read as a
// tag, a style, a time or the number of the next caption.
static void write_text(FILE *file, const char *text) {
    for (const char *rest = text; *rest != '\0';) {
        const char *start = rest;
        bool is_printable = rp_utf8_take_printable(&rest) != RP_REPLACEMENT_CHARACTER;
        bool begins_line = start == text || start[-1] == '\n';
        if (is_printable) {
            fwrite(start, 1, (size_t)(rest - start), file);
        } else if (!begins_line) {
            fputc(*start == '\n' ? '\n' : ' ', file);
        }
        bool ends_line = *rest == '\n' || *rest == '\0';
        if (strchr("<{\\", *start) != NULL || (*start == '-' && *rest == '>') ||
            (ends_line && SDL_isdigit(*start))) {
            fputs("\u2060", file);
        }
    }
}

// A track shows one caption at a time, so texts that overlap are its lines.
static bool gather(char *caption, const rp_cutscene_frame *frame, const char *language) {
    bool has_own = false;
    for (uint32_t index = 0; index < frame->span_count; index++) {
        const rp_cutscene_span *span = &frame->spans[index];
        if (span->text[0] != '\0') {
            SDL_strlcat(caption, caption[0] != '\0' ? "\n" : "", CAPTION_BYTES);
            SDL_strlcat(caption, span->text, CAPTION_BYTES);
            has_own |= strcmp(span->language, language) == 0;
        }
    }
    return has_own;
}

bool rp_captions_write(FILE *file, const rp_cutscene *cutscene, rp_cutscene_time time,
                       const rp_reel *reel, const char *language) {
    char shown[CAPTION_BYTES] = "";
    int64_t shown_since = 0;
    int count = 0;
    bool has_own = false;
    time.subtitle_language = language;
    for (int64_t index = 0; index <= reel->count; index++) {
        char caption[CAPTION_BYTES] = "";
        rp_cutscene_frame frame;
        time.seconds = rp_reel_seconds(reel, index);
        time.is_jump = index == 0;
        if (index < reel->count && rp_cutscene_evaluate(cutscene, &time, &frame) == RP_OK) {
            has_own |= gather(caption, &frame, language);
        }
        if (strcmp(caption, shown) == 0) {
            continue;
        }
        if (shown[0] != '\0') {
            fprintf(file, "%d\n", ++count);
            write_time(file, (double)shown_since / reel->rate, " --> ");
            write_time(file, (double)index / reel->rate, "\n");
            write_text(file, shown);
            fputs("\n\n", file);
        }
        SDL_strlcpy(shown, caption, sizeof shown);
        shown_since = index;
    }
    return has_own;
}
