// `riposte fracture`: writes a model of nested parts, and the structure that uses it.
#include "cli/commands.h"
#include "cli/fracture_job.h"
#include "destruction/define_parts.h"
#include "destruction/voronoi.h"
#include "game/load.h"

#include <stdlib.h>

enum { MAX_LEAVES = 4096 };

static bool make_files(rp_fracture_job *self) {
    rp_opened_model *input = &self->input;
    const rp_scenery *scenery = rp_scenery_load(&input->content, input->path, input->place);
    if (scenery == NULL ||
        !rp_shells_find(&self->shells, &input->arena, scenery, &input->report, input->place)) {
        return false;
    }
    rp_fracture_choose_names(self);
    rp_fracture_check_size(self);
    if (input->report.error_count > 0) {
        return false;
    }
    self->parts = rp_fracture(&input->arena, &self->shells, self->asked.options);
    if (self->parts.count == 0) {
        rp_report_error(&input->report, input->place, "the mesh is too thin to split");
        return false;
    }
    rp_file model = rp_fracture_write(&input->arena, &self->shells, &self->parts);
    if (model.size > RP_MAX_FILE_BYTES) {
        rp_report_error(&input->report, input->place,
                        "its parts take %.1f MiB, but a game's file may have %d; use a lower "
                        "--depth, fewer --cells, or a mesh with fewer than its %u triangles",
                        (double)model.size / (1 << 20), RP_MAX_FILE_BYTES >> 20,
                        scenery->index_count / 3);
        return false;
    }
    self->model = rp_fracture_file_for(
        self, rp_arena_format(&input->arena, "models/%s_parts.glb", self->asked.name), model.bytes,
        model.size);
    const char *text = rp_fracture_describe_structure(self);
    self->structure = rp_fracture_file_for(
        self, rp_arena_format(&input->arena, "structures/%s.json", self->asked.name), text,
        strlen(text));
    return input->report.error_count == 0;
}

// A game that has nothing else. NULL after reporting why the files would not load.
static rp_game *load_trial(rp_fracture_job *self) {
    const char *settings = "{\"format\": 1, \"name\": \"trial\"}";
    const char *material =
        rp_arena_format(&self->input.arena, "materials/%s.json", self->asked.material);
    rp_files files = {0};
    rp_files_add(&files, RP_GAME_FILE, RP_GAME_FILE, settings, strlen(settings));
    rp_files_add(&files, material, material, rp_plain_material, strlen(rp_plain_material));
    rp_files_add(&files, self->model.path, self->model.shown_path, self->model.bytes,
                 self->model.size);
    rp_files_add(&files, self->structure.path, self->structure.shown_path, self->structure.bytes,
                 self->structure.size);
    rp_game *game = rp_game_load(&files, &self->input.report);
    rp_files_release(&files);
    return game;
}

static int run(const rp_fracture_request *asked, const char *on_disk) {
    rp_fracture_job self = {.asked = *asked};
    rp_game *trial =
        rp_opened_model_read(&self.input, on_disk) && make_files(&self) ? load_trial(&self) : NULL;
    if (trial != NULL && rp_fracture_write_files(&self)) {
        rp_fracture_summarise(&self, trial->destruction->structures);
    }
    rp_game_destroy(trial);
    free(self.parts.items);
    return rp_opened_model_close(&self.input);
}

static bool read_sides(const char *list, bool *sides) {
    if (strcmp(list, "none") == 0) {
        return true;
    }
    for (;; list += 3) {
        uint32_t side = 0;
        while (side < RP_BOX_SIDES && strncmp(list, rp_box_side_names[side], 2) != 0) {
            side++;
        }
        if (side == RP_BOX_SIDES) {
            return false;
        }
        sides[side] = true;
        if (list[2] != ',') {
            return list[2] == '\0';
        }
    }
}

// Returns what is wrong, or NULL.
static const char *finish_request(rp_fracture_request *asked, const char *sides,
                                  const char *scale) {
    char *end = NULL;
    asked->scale = strtof(scale, &end);
    if (*end != '\0' || !(asked->scale >= 1e-4F && asked->scale <= 1e4F)) {
        return "--scale needs a number from 0.0001 to 10000";
    }
    if (!read_sides(sides, asked->anchored_sides)) {
        return "--anchors needs \"none\", or some of -x,+x,-y,+y,-z,+z with commas between";
    }
    if (pow(asked->options.cells, asked->options.depth) > MAX_LEAVES) {
        return "--cells to the power of --depth may be at most 4096";
    }
    if ((asked->name != NULL && !rp_fracture_is_name(asked->name)) ||
        (asked->material != NULL && !rp_fracture_is_name(asked->material))) {
        return "--name and --material need up to 64 letters, digits and underscores";
    }
    return asked->folder != NULL && asked->folder[0] == '\0' ? "--out needs a folder" : NULL;
}

int rp_run_fracture(rp_arguments arguments) {
    rp_fracture_request asked = {.options = {.cells = 8, .depth = 2}};
    const char *sides = "-y";
    const char *scale = "1";
    const rp_flag flags[] = {
        {"--cells", "N", "How many parts each level splits into (default 8)",
         .whole = &asked.options.cells, .minimum = 2, .maximum = RP_MAX_VORONOI_SEEDS},
        {"--depth", "N", "How many levels (default 2)", .whole = &asked.options.depth, .minimum = 1,
         .maximum = RP_MAX_PART_DEPTH},
        {"--seed", "N", "Chooses other cells (default 0)", .whole = &asked.options.seed,
         .maximum = UINT32_MAX},
        {"--material", "NAME", "What it is made of (default: the first in materials/)",
         .text = &asked.material},
        {"--anchors", "SIDES", "Such as -x,+x or none (default -y, its base)", .text = &sides},
        {"--scale", "METRES", "The size of the file's unit (default 1)", .text = &scale},
        {"--out", "FOLDER", "Where to write (default: the mesh's game, or here)",
         .text = &asked.folder},
        {"--name", "NAME", "The structure's name (default: the file's)", .text = &asked.name},
        {"--force", NULL, "Replace files that say something else", .is_given = &asked.is_forced},
        {"--json", NULL, "Report as JSON", .is_given = &asked.is_json},
        {0},
    };
    const rp_usage usage = {.command = "fracture",
                            .operands = "MESH.glb",
                            .about = "Splits a mesh into nested Voronoi parts. Writes "
                                     "models/NAME_parts.glb and\nstructures/NAME.json.",
                            .fewest_operands = 1,
                            .most_operands = 1,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    const char *mistake = finish_request(&asked, sides, scale);
    return mistake != NULL ? rp_usage_error(usage.command, "%s", mistake)
                           : run(&asked, arguments.words[0]);
}
