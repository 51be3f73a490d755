// Writes the files of `riposte fracture`, unless that would lose another.
#include "cli/fracture_job.h"
#include "disk/walk.h"
#include "draft/draft.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

rp_file rp_fracture_file_for(rp_fracture_job *self, const char *path, const void *bytes,
                             size_t size) {
    return (rp_file){path, rp_path_join(&self->input.arena, self->asked.folder, path), bytes, size};
}

static bool has_other_text(const rp_file *file) {
    FILE *stream = fopen(file->shown_path, "rb");
    if (stream == NULL) {
        return false;
    }
    size_t same = 0;
    while (same < file->size && fgetc(stream) == file->bytes[same]) {
        same++;
    }
    bool differs = same < file->size || fgetc(stream) != EOF;
    fclose(stream);
    return differs;
}

static bool is_input(const rp_fracture_job *self, const rp_file *file) {
    struct stat input;
    struct stat output;
    return stat(self->input.place.file, &input) == 0 && stat(file->shown_path, &output) == 0 &&
           input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

// None of them takes the place of another file until all have been written.
static bool write_files(rp_fracture_job *self, const rp_file *const *files) {
    const rp_file *file = files[0];
    if (file == NULL) {
        return true;
    }
    const char *path = file->shown_path;
    if (!rp_make_folders_for(path, &self->input.report)) {
        return false;
    }
    rp_draft draft = rp_draft_open(path);
    bool is_drafted = draft.stream != NULL &&
                      fwrite(file->bytes, 1, file->size, draft.stream) == file->size &&
                      fflush(draft.stream) == 0;
    bool has_later_failed = is_drafted && !write_files(self, files + 1);
    bool is_written = rp_draft_close(&draft, is_drafted && !has_later_failed);
    if (!is_written && !has_later_failed) {
        rp_report_error(&self->input.report, (rp_place){path, 1, 1}, "cannot write this file: %s",
                        strerror(errno));
    }
    return is_written;
}

// A file that would be lost, or NULL. A model beside the same structure is from an earlier run.
static const rp_file *find_clash(const rp_fracture_job *self) {
    if (has_other_text(&self->structure)) {
        return &self->structure;
    }
    if (access(self->structure.shown_path, F_OK) != 0 && has_other_text(&self->model)) {
        return &self->model;
    }
    return self->material.path != NULL && has_other_text(&self->material) ? &self->material : NULL;
}

bool rp_fracture_write_files(rp_fracture_job *self) {
    rp_report *report = &self->input.report;
    if (is_input(self, &self->model) || is_input(self, &self->structure)) {
        rp_report_error(report, self->input.place,
                        "the output would replace this file; choose another --name or --out");
        return false;
    }
    const rp_file *clash = self->asked.is_forced ? NULL : find_clash(self);
    if (clash != NULL) {
        rp_report_error(report, (rp_place){clash->shown_path, 1, 1},
                        "this file is there already, and says something else; replace it with "
                        "--force, or choose another --name");
        return false;
    }
    const rp_file *material = self->material.path != NULL ? &self->material : NULL;
    return write_files(self, (const rp_file *[]){&self->structure, &self->model, material, NULL});
}
