#include "content/folder.h"

#include "base/limits.h"
#include "content/file_order.h"
#include "content/names.h"

#include <string.h>

rp_folder rp_folder_open(const rp_content *content, const char *name) {
    rp_folder folder = {.content = content,
                        .arena = content->arena,
                        .report = content->report,
                        .defined = rp_value_member(content->define, name)};
    size_t length = strlen(name);
    for (uint32_t index = 0; index < content->files->list.count; index++) {
        const rp_file *file = &content->files->list.items[index];
        if (strncmp(file->path, name, length) == 0 && file->path[length] == '/' &&
            strstr(file->path, "/.") == NULL) {
            *RP_LIST_PUSH(folder.files) = *file;
        }
    }
    rp_files_sort_by_path(folder.files.items, folder.files.count);
    return folder;
}

void rp_folder_close(rp_folder *folder) {
    rp_names_release(&folder->old_tags);
    rp_free((void *)folder->new_tags.items);
    rp_free(folder->files.items);
}

bool rp_folder_spend(rp_folder *folder, size_t count, rp_place place) {
    if (folder->spent_values > RP_MAX_FOLDER_VALUES) {
        return false;
    }
    folder->spent_values += count;
    if (folder->spent_values > RP_MAX_FOLDER_VALUES) {
        rp_report_error(folder->report, place,
                        "the files of this folder come to more than %d values",
                        RP_MAX_FOLDER_VALUES);
        return false;
    }
    return true;
}

bool rp_file_has_extension(const rp_file *file, const char *extension) {
    const char *dot = strrchr(file->path, '.');
    return dot != NULL && rp_name_compare(dot, extension) == 0;
}

rp_place rp_file_place(rp_arena *arena, const rp_file *file) {
    return (rp_place){rp_arena_copy(arena, file->shown_path, strlen(file->shown_path)), 1, 1};
}

bool rp_value_is_remark(const rp_value *member) {
    return strcmp(member->key, "$schema") == 0 ||
           (strcmp(member->key, "about") == 0 && member->kind == RP_VALUE_TEXT);
}

void rp_report_redefinition(rp_report *report, const char *noun, const char *name, rp_place place,
                            rp_place first_place) {
    rp_report_error(report, place, "the %s \"%s\" is already defined at %s:%u:%u", noun, name,
                    first_place.file, first_place.line, first_place.column);
}
