#include "content/build.h"
#include "content/csv.h"
#include "content/ini.h"
#include "content/json.h"
#include "content/names.h"
#include "content/read.h"

typedef struct {
    rp_folder folder;
    rp_value *tags;
    rp_value *redirects;
} tag_reader;

static void declare(tag_reader *reader, const char *name, rp_place place, const rp_value *comment) {
    rp_arena *arena = reader->folder.arena;
    rp_value *tag = rp_value_new(arena, RP_VALUE_OBJECT, place);
    if (rp_value_is(comment, RP_VALUE_TEXT) && comment->text[0] != '\0') {
        rp_value_put(tag, "about", comment->place, rp_value_share(arena, comment));
    }
    rp_value_put(reader->tags, name, place, tag);
}

static void read_object(tag_reader *reader, const rp_value *object) {
    RP_EACH_VALUE (member, object) {
        if (rp_value_is_remark(member)) {
            continue;
        }
        if (member->kind == RP_VALUE_OBJECT) {
            rp_value_put(reader->tags, member->key, member->key_place,
                         rp_value_share(reader->folder.arena, member));
        } else {
            rp_expect_kind(reader->folder.report, member, RP_VALUE_TEXT);
            declare(reader, member->key, member->key_place, member);
        }
    }
}

static void read_entry(tag_reader *reader, const rp_value *entry) {
    const rp_value *exported = rp_value_member(entry, "Tag");
    const rp_value *comment = rp_value_member(entry, "DevComment");
    if (rp_value_is(exported, RP_VALUE_TEXT) &&
        (comment != NULL || rp_value_member(entry, "Name") != NULL)) {
        declare(reader, exported->text, exported->place, comment);
    } else if (entry->kind == RP_VALUE_OBJECT) {
        read_object(reader, entry);
    } else if (rp_expect_kind(reader->folder.report, entry, RP_VALUE_TEXT)) {
        declare(reader, entry->text, entry->place, NULL);
    }
}

static void read_json(tag_reader *reader, const rp_value *root) {
    if (rp_value_is(root, RP_VALUE_OBJECT)) {
        read_object(reader, root);
    } else if (rp_value_is(root, RP_VALUE_LIST)) {
        RP_EACH_VALUE (entry, root) {
            read_entry(reader, entry);
        }
    } else if (root != NULL) {
        rp_report_error(reader->folder.report, root->place,
                        "tags must be a list of names, or an object of name: comment");
    }
}

static void read_table(tag_reader *reader, const rp_file *file) {
    rp_table table;
    if (!rp_table_read(&reader->folder, file, &table)) {
        return;
    }
    uint32_t names = rp_table_column(&table, "Tag");
    if (names == RP_NO_NAME) {
        rp_report_error(table.report, table.header->place,
                        "a tag table needs a column headed \"Tag\" in its first row");
        return;
    }
    uint32_t comments = rp_table_column(&table, "DevComment");
    for (const rp_value *row = table.header->next; row != NULL; row = row->next) {
        const rp_value *name = rp_table_cell(row, names);
        if (name != NULL) {
            declare(reader, name->text, name->place, rp_table_cell(row, comments));
        }
    }
}

static const rp_value *expect_field(tag_reader *reader, const rp_value *line, const char *name) {
    const rp_value *field = rp_ini_field(line, name);
    if (field == NULL) {
        rp_report_error(reader->folder.report, line->place, "%s needs the field %s", line->key,
                        name);
    }
    return field;
}

static void read_redirect(tag_reader *reader, const rp_value *line) {
    const rp_value *old_name = expect_field(reader, line, "OldTagName");
    const rp_value *new_name = expect_field(reader, line, "NewTagName");
    if (old_name != NULL && new_name != NULL &&
        rp_name_compare(old_name->text, new_name->text) != 0) {
        rp_value_put(reader->redirects, old_name->text, old_name->place,
                     rp_value_share(reader->folder.arena, new_name));
    }
}

static void read_ini(tag_reader *reader, const rp_file *file) {
    static const char *const keys[] = {"GameplayTagList", "RestrictedGameplayTagList",
                                       "GameplayTagRedirects", NULL};
    RP_EACH_VALUE (line, rp_ini_read(&reader->folder, file, keys)) {
        if (strcmp(line->key, "GameplayTagRedirects") == 0) {
            read_redirect(reader, line);
            continue;
        }
        const rp_value *name = expect_field(reader, line, "Tag");
        if (name != NULL) {
            declare(reader, name->text, name->place, rp_ini_field(line, "DevComment"));
        }
    }
}

const rp_value *rp_content_tags(const rp_content *content, const rp_value **redirects) {
    rp_place place = {"tags", 1, 1};
    tag_reader reader = {.folder = rp_folder_open(content, "tags")};
    reader.tags = rp_value_new(content->arena, RP_VALUE_OBJECT, place);
    reader.redirects = rp_value_new(content->arena, RP_VALUE_OBJECT, place);
    for (uint32_t index = 0; index < reader.folder.files.count; index++) {
        const rp_file *file = &reader.folder.files.items[index];
        if (rp_file_has_extension(file, ".json")) {
            read_json(&reader, rp_json_read(&reader.folder, file));
        } else if (rp_file_has_extension(file, ".csv")) {
            read_table(&reader, file);
        } else if (rp_file_has_extension(file, ".ini")) {
            read_ini(&reader, file);
        }
    }
    read_json(&reader, reader.folder.defined);
    rp_folder_close(&reader.folder);
    *redirects = reader.redirects;
    return reader.tags;
}
