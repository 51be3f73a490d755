// Chooses what `riposte fracture` calls its files, and the material that they name.
#include "cli/fracture_job.h"
#include "content/folder.h"
#include "disk/reader.h"
#include "disk/walk.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_NAME_BYTES = 64 };

const char *const rp_plain_material = "{\"density\": 2400}\n";

static bool is_plain(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

bool rp_fracture_is_name(const char *text) {
    size_t length = 0;
    while (is_plain(text[length])) {
        length++;
    }
    return length > 0 && length <= MAX_NAME_BYTES && text[length] == '\0';
}

// A file's name, without its folder and extension.
static const char *stem_of(rp_arena *arena, const char *path) {
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    char *stem = rp_arena_format(
        arena, "%.*s", (int)rp_min_u32((uint32_t)strcspn(name, "."), MAX_NAME_BYTES), name);
    for (char *letter = stem; *letter != '\0'; letter++) {
        if (!is_plain(*letter)) {
            *letter = '_';
        }
    }
    return stem[0] != '\0' ? stem : "mesh";
}

static bool is_abstract(rp_fracture_job *self, const char *path, const char *on_disk) {
    rp_opened_model *input = &self->input;
    if (!rp_disk_read_file(&input->files, path, on_disk, &input->report)) {
        return false;
    }
    const rp_value *material = rp_content_json(&input->content, rp_files_find(&input->files, path));
    const rp_value *flag = rp_value_member(material, "abstract");
    return flag != NULL && flag->flag;
}

// Those in the folder that a structure may name.
static rp_names list_materials(rp_fracture_job *self) {
    rp_arena *arena = &self->input.arena;
    const char *folder = rp_path_join(arena, self->asked.folder, "materials");
    rp_paths paths = {0};
    if (rp_path_is_folder(folder)) {
        rp_disk_walk(arena, folder, &paths, &self->input.report);
    }
    rp_names names = {0};
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = rp_path_join(arena, "materials", paths.items[index]);
        const char *stem = strrchr(path, '/') + 1;
        if (rp_file_has_extension(&(rp_file){.path = path}, ".json") &&
            !is_abstract(self, path, rp_path_join(arena, folder, paths.items[index]))) {
            rp_names_add(&names, rp_arena_copy(arena, stem, strlen(stem) - strlen(".json")));
        }
    }
    free((void *)paths.items);
    return names;
}

// The default is the first in the folder. A folder without any is given one.
static void choose_material(rp_fracture_job *self) {
    rp_fracture_request *asked = &self->asked;
    rp_names names = list_materials(self);
    if (names.list.count == 0) {
        asked->material = asked->material != NULL ? asked->material : "stone";
        const char *path =
            rp_arena_format(&self->input.arena, "materials/%s.json", asked->material);
        self->material =
            rp_fracture_file_for(self, path, rp_plain_material, strlen(rp_plain_material));
    } else if (asked->material == NULL) {
        asked->material = names.list.items[0].text;
    } else {
        rp_names_resolve(&names, asked->material, "material", self->input.place,
                         &self->input.report);
    }
    rp_names_release(&names);
}

void rp_fracture_choose_names(rp_fracture_job *self) {
    rp_fracture_request *asked = &self->asked;
    asked->name = asked->name != NULL ? asked->name : stem_of(&self->input.arena, self->input.path);
    if (asked->folder == NULL) {
        asked->folder = self->input.is_in_game ? self->input.folder : ".";
    }
    choose_material(self);
}
