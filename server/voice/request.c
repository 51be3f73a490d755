#include "voice/request.h"

#include "content/decode.h"
#include "disk/reader.h"
#include "voice/track_file.h"
#include "voice/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define BLANKS " \t\n"

static const char *const languages[] = {"en", "ja", "fr", "de", NULL};

static const char *find_language(const char *name, size_t length) {
    const char *const *known = languages;
    while (*known != NULL && (strlen(*known) != length || strncasecmp(*known, name, length) != 0)) {
        known++;
    }
    return *known;
}

const char *rp_language_read(const rp_value *name, rp_report *report) {
    // A region, as in "fr-CA", makes no difference.
    const char *language = find_language(name->text, strcspn(name->text, "-_"));
    if (language == NULL) {
        rp_report_error(report, name->place,
                        "unknown language \"%s\"; the languages are en, ja, fr and de", name->text);
    }
    return language;
}

// That of the nearest folder with a language's name.
static const char *language_of_folder(rp_arena *arena, const char *path) {
    char *folder = realpath(rp_folder_of(arena, path), NULL);
    const char *language = NULL;
    while (folder != NULL && folder[0] != '\0' && language == NULL) {
        char *slash = strrchr(folder, '/');
        language = find_language(slash + 1, strlen(slash + 1));
        *slash = '\0';
    }
    free(folder);
    return language;
}

static const char *choose_language(const rp_line_request *request, const rp_script_line *line,
                                   rp_arena *arena, rp_report *report) {
    if (line->wishes.language != NULL) {
        return rp_language_read(line->wishes.language, report);
    }
    // That of a track without a text may be only the default.
    if (rp_text_in(request->old_track, "language") != NULL &&
        rp_text_in(request->old_track, "text") != NULL) {
        return rp_language_read(rp_value_member(request->old_track, "language"), report);
    }
    const char *language = language_of_folder(arena, line->recording_path);
    if (language == NULL && request->text != NULL) {
        rp_report_error(report, line->place,
                        "the text's language is unknown; give --language en, ja, fr or de");
    }
    return language != NULL ? language : languages[0];
}

const rp_value *rp_override_read(const rp_value *words, rp_arena *arena, rp_report *report) {
    if (strcasecmp(words->text, "auto") == 0) {
        return NULL;
    }
    size_t length = strcspn(words->text, " :");
    const char *name = rp_arena_copy(arena, words->text, length);
    const char *const *emotion = rp_emotion_names;
    while (*emotion != NULL && strcasecmp(*emotion, name) != 0) {
        emotion++;
    }
    char *end = (char *)words->text + length;
    long level = *end != '\0' ? strtol(end + 1, &end, 10) : RP_DEFAULT_EMOTION_LEVEL;
    if (*emotion == NULL || *end != '\0' || level < 1 || level > RP_EMOTION_LEVELS) {
        rp_report_error(report, words->place,
                        "unknown emotion \"%s\"; give joy, anger, sadness, calm or excitement, "
                        "with a level from 1 to %d if need be, as in anger:7; or auto",
                        words->text, RP_EMOTION_LEVELS);
        return NULL;
    }
    rp_value *override = rp_new_object(arena);
    rp_put(override, "emotion", rp_new_text(arena, *emotion));
    rp_put(override, "level", rp_new_number(arena, (float)level));
    return override;
}

// That of LINE.txt, or NULL.
static const rp_value *text_beside(const rp_script_line *line, rp_arena *arena, rp_report *report) {
    const char *path = rp_with_extension(arena, line->recording_path, ".txt");
    struct stat status;
    rp_files files = {0};
    rp_cursor start;
    char *decoded = NULL;
    if (stat(path, &status) == 0 && rp_disk_read_file(&files, "", path, report)) {
        decoded = rp_file_decode(&(rp_folder){.arena = arena, .report = report}, files.list.items,
                                 RP_UNICODE_OR_WINDOWS_1252, &start);
    }
    const rp_value *text =
        decoded != NULL ? rp_value_new_text(arena, start.at, strlen(start.at), start.place) : NULL;
    rp_free(decoded);
    rp_files_release(&files);
    return text;
}

static const char *read_text(const rp_value *given, rp_arena *arena, rp_report *report) {
    const char *start = given->text + strspn(given->text, BLANKS);
    size_t length = strlen(start);
    while (length > 0 && strchr(BLANKS, start[length - 1]) != NULL) {
        length--;
    }
    const char *text = rp_arena_copy(arena, start, length);
    if (length == 0) {
        rp_report_error(report, given->place,
                        "the text is empty; give \"" RP_NO_TEXT "\" to work from the sound alone");
    } else if (strcmp(rp_text_mend(arena, text), text) != 0) {
        rp_report_error(report, given->place, "the text is not valid UTF-8");
    }
    return length > 0 && strcmp(text, RP_NO_TEXT) != 0 ? text : NULL;
}

// A track that cannot be read may hold a designer's work, or be some other file.
static const rp_value *read_old_track(const char *path, rp_arena *arena, rp_report *report) {
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return NULL;
    }
    const rp_value *track = rp_track_file_read(path, arena, report);
    if (track == NULL) {
        rp_report_error(report, (rp_place){path, 1, 1},
                        "this is not a valid track, and is left as it is; mend or delete it");
    }
    return track;
}

bool rp_line_request_read(rp_line_request *request, const rp_script_line *line, bool keeps_text,
                          rp_arena *arena, rp_report *report) {
    *request = (rp_line_request){0};
    if (line->fault != NULL) {
        rp_report_error(report, line->place, "%s", line->fault);
        return false;
    }
    uint32_t earlier_errors = report->error_count;
    const rp_line_wishes *wishes = &line->wishes;
    request->old_track = read_old_track(line->track_path, arena, report);
    const rp_value *text = wishes->text != NULL ? wishes->text : text_beside(line, arena, report);
    if (text != NULL) {
        request->text = read_text(text, arena, report);
    } else if (keeps_text) {
        request->text = rp_text_in(request->old_track, "text");
    }
    request->language = choose_language(request, line, arena, report);
    request->override = wishes->override != NULL ? rp_override_read(wishes->override, arena, report)
                                                 : rp_value_member(request->old_track, "override");
    return report->error_count == earlier_errors;
}
