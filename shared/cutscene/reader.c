#include "cutscene/reader.h"

#include "content/folder.h"

static const rp_file *find_in_folder(rp_screenplay_reader *reader, const char *path) {
    return rp_files_find(reader->files,
                         rp_arena_format(&reader->scratch, "%s%s", reader->prefix, path));
}

const rp_value *rp_reader_open(rp_screenplay_reader *reader, const char *path,
                               const rp_shape *shape, const rp_place *needed_at) {
    rp_report *report = reader->report;
    const rp_file *file = find_in_folder(reader, path);
    if (file == NULL) {
        if (needed_at != NULL) {
            rp_report_error(report, *needed_at, "the file \"%s%s\" is missing", reader->prefix,
                            path);
        }
        return NULL;
    }
    reader->shown_path = rp_file_place(reader->arena, file).file;
    rp_content content = {.files = reader->files, .arena = &reader->scratch, .report = report};
    const rp_value *root = rp_expect_object(report, rp_content_json(&content, file));
    const rp_value *version = rp_expect_member(report, root, "version");
    if (version != NULL &&
        (version->kind != RP_VALUE_NUMBER || version->number != RP_SCREENPLAY_VERSION)) {
        rp_report_error(report, version->place, "only version %d of a cutscene's files can be read",
                        RP_SCREENPLAY_VERSION);
        return NULL;
    }
    return rp_expect_shape(report, root, shape) ? root : NULL;
}

const char *rp_reader_text(rp_screenplay_reader *reader, const rp_value *value) {
    const char *text = rp_expect_text(reader->report, value, "");
    return rp_arena_copy(reader->arena, text, strlen(text));
}

const char *rp_reader_path(rp_screenplay_reader *reader, const rp_value *value) {
    if (!rp_expect_kind(reader->report, value, RP_VALUE_TEXT)) {
        return "";
    }
    const rp_file *file = find_in_folder(reader, value->text);
    file = file != NULL ? file : rp_files_find(reader->files, value->text);
    if (file == NULL) {
        rp_report_warning(reader->report, value->place,
                          "\"%.256s\" is neither in the cutscene's folder nor in the game's",
                          value->text);
    }
    return file != NULL ? rp_arena_format(reader->arena, "%s", file->path) : "";
}

static const char *keep_text(rp_screenplay_reader *reader, const char *text) {
    return text != NULL ? rp_arena_copy(reader->arena, text, strlen(text)) : NULL;
}

// The reader of JSON bounds the depth.
rp_value *rp_reader_keep(rp_screenplay_reader *reader, const rp_value *value) {
    if (value == NULL) {
        return NULL;
    }
    rp_value *kept = rp_arena_copy(reader->arena, value, sizeof *value);
    kept->text = keep_text(reader, value->text);
    kept->key = keep_text(reader, value->key);
    kept->place.file = reader->shown_path;
    kept->key_place.file = reader->shown_path;
    kept->next = NULL;
    rp_value **link = &kept->first;
    RP_EACH_VALUE (entry, value) {
        kept->last = rp_reader_keep(reader, entry);
        *link = kept->last;
        link = &kept->last->next;
    }
    return kept;
}
