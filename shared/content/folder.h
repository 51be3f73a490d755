// The reading of one folder of a game: its files, and a bound on the work that they may cause.
#ifndef RP_CONTENT_FOLDER_H
#define RP_CONTENT_FOLDER_H

#include "content/content.h"
#include "content/names.h"

typedef struct {
    const rp_content *content;
    rp_arena *arena;
    rp_report *report;
    RP_LIST(rp_file) files;  // in order of path, without the hidden ones
    const rp_value *defined; // the scenario's additions, or NULL
    size_t spent_values;

    // The redirects of tags, once a merge has needed them.
    bool has_redirects;
    rp_names old_tags;
    RP_LIST(const char *) new_tags; // by the number of the old name
} rp_folder;

rp_folder rp_folder_open(const rp_content *content, const char *name);
void rp_folder_close(rp_folder *folder);

// Counts values made or visited. False from RP_MAX_FOLDER_VALUES on, which is reported once.
bool rp_folder_spend(rp_folder *folder, size_t count, rp_place place);

// The extension includes its dot, and matches without regard to case.
bool rp_file_has_extension(const rp_file *file, const char *extension);

// The file's first character, under a name that the arena owns.
rp_place rp_file_place(rp_arena *arena, const rp_file *file);

// Whether a member of a file's outermost object is "$schema" or a comment, and so names nothing.
bool rp_value_is_remark(const rp_value *member);

void rp_report_redefinition(rp_report *report, const char *noun, const char *name, rp_place place,
                            rp_place first_place);

#endif
