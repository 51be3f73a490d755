// `riposte fracture`: writes a model of nested parts, and the structure that uses it. The bonds and
// anchors that it reports are those that a game finds in the two files.
#include "fracture/fracture.h"

#include "cli/commands.h"
#include "cli/opened_model.h"
#include "cli/output.h"
#include "content/folder.h"
#include "destruction/define_parts.h"
#include "destruction/destruction.h"
#include "destruction/voronoi.h"
#include "disk/reader.h"
#include "disk/walk.h"
#include "game/load.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LEAVES = 4096, SIDES = 6, MAX_NAME_BYTES = 64 };

// In the order of a box's faces.
static const char *const side_names[SIDES] = {"-x", "+x", "-y", "+y", "-z", "+z"};
static const char *const new_material = "{\"density\": 2400}\n";

// A side with less flat area than this share is held a little way in, so that it has a grip.
static const float least_flat_share = 0.01F;
static const float grip_share = 0.03F;

// Of a mesh's longest side. An unusual one suggests that the file's unit is not the metre.
static const float least_metres = 0.01F;
static const float least_usual_metres = 0.1F;
static const float most_usual_metres = 100;

typedef struct {
    rp_fracture_options options;
    const char *material;
    const char *folder;
    const char *name;
    float scale;
    bool anchored_sides[SIDES];
    bool is_forced;
    bool is_json;
} request;

typedef struct {
    request asked;
    rp_opened_model input;
    rp_shells shells;
    rp_fractured_parts parts;
    rp_file model;
    rp_file structure;
    rp_file material; // without a path if none is to be written
} job;

static bool is_plain(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool is_name(const char *text) {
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

static rp_file file_for(job *self, const char *path, const void *bytes, size_t size) {
    return (rp_file){path, rp_path_join(&self->input.arena, self->asked.folder, path), bytes, size};
}

static bool is_abstract(job *self, const char *path, const char *on_disk) {
    rp_opened_model *input = &self->input;
    if (!rp_disk_read_file(&input->files, path, on_disk, &input->report)) {
        return false;
    }
    const rp_value *material = rp_content_json(&input->content, rp_files_find(&input->files, path));
    const rp_value *flag = rp_value_member(material, "abstract");
    return flag != NULL && flag->flag;
}

// Those in the folder that a structure may name.
static rp_names list_materials(job *self) {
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
static void choose_material(job *self) {
    request *asked = &self->asked;
    rp_names names = list_materials(self);
    if (names.list.count == 0) {
        asked->material = asked->material != NULL ? asked->material : "stone";
        const char *path =
            rp_arena_format(&self->input.arena, "materials/%s.json", asked->material);
        self->material = file_for(self, path, new_material, strlen(new_material));
    } else if (asked->material == NULL) {
        asked->material = names.list.items[0].text;
    } else {
        rp_names_resolve(&names, asked->material, "material", self->input.place,
                         &self->input.report);
    }
    rp_names_release(&names);
}

static void choose_names(job *self) {
    request *asked = &self->asked;
    asked->name = asked->name != NULL ? asked->name : stem_of(&self->input.arena, self->input.path);
    if (asked->folder == NULL) {
        asked->folder = self->input.is_in_game ? self->input.folder : ".";
    }
    choose_material(self);
}

// In the shells' standard size.
static rp_box box_of(const rp_shells *shells) {
    rp_box box = RP_NO_BOX;
    for (uint32_t shell = 0; shell < shells->shell_count; shell++) {
        box = rp_box_join(box, shells->shells[shell].box);
    }
    return box;
}

static rp_vec3 in_metres(const job *self, rp_vec3 point) {
    return rp_vec3_scale(rp_shells_unscale(&self->shells, point), self->asked.scale);
}

static rp_vec3 size_in_metres(const job *self) {
    rp_box box = box_of(&self->shells);
    return rp_vec3_subtract(in_metres(self, box.highest), in_metres(self, box.lowest));
}

static float largest_of(rp_vec3 vector) {
    return rp_max(fabsf(vector.x), rp_max(fabsf(vector.y), fabsf(vector.z)));
}

static void check_size(job *self) {
    static const char *const advice = "--scale sets the size of the file's unit";
    rp_opened_model *input = &self->input;
    rp_box box = box_of(&self->shells);
    float longest = largest_of(size_in_metres(self));
    float reach =
        rp_max(largest_of(in_metres(self, box.lowest)), largest_of(in_metres(self, box.highest)));
    if (longest < least_metres || longest > RP_MAX_STRUCTURE_METRES) {
        rp_report_error(&input->report, input->place,
                        "the mesh is %.4g metres across, but must be from %g to %g; %s",
                        (double)longest, (double)least_metres, (double)RP_MAX_STRUCTURE_METRES,
                        advice);
    } else if (reach > RP_MAX_STRUCTURE_METRES) {
        rp_report_error(&input->report, input->place,
                        "the mesh reaches %.4g metres from the file's origin, and the limit is %g; "
                        "move it there",
                        (double)reach, (double)RP_MAX_STRUCTURE_METRES);
    } else if (longest < least_usual_metres || longest > most_usual_metres) {
        rp_report_warning(&input->report, input->place, "the mesh is %.4g metres across; %s",
                          (double)longest, advice);
    }
}

static float flat_area_on(const rp_shells *shells, const rp_plane *plane) {
    float area = 0;
    for (const rp_shell *shell = shells->shells; shell < shells->shells + shells->shell_count;
         shell++) {
        for (uint32_t index = 0; index < shell->triangle_count; index++) {
            rp_vec3 corners[3];
            bool is_flat = true;
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = shells->points[shell->triangles[index].points[corner]];
                is_flat &= rp_plane_height(plane, corners[corner]) > -1e-4F;
            }
            area += is_flat ? rp_polygon_measure(corners, 3, &(rp_vec3){0}) : 0;
        }
    }
    return area;
}

static const char *describe_anchor(job *self, rp_box box, uint32_t side, float lift) {
    rp_arena *arena = &self->input.arena;
    rp_carving sides;
    rp_carving_begin_box(&sides, box);
    const rp_face *face = &sides.faces[side];
    rp_vec3 middle;
    float area = rp_polygon_measure(sides.corners + face->first_corner, 4, &middle);
    if (flat_area_on(&self->shells, &face->plane) >= least_flat_share * area) {
        return rp_arena_format(arena, "\"%s\"", side_names[side]);
    }
    rp_vec3 grip = in_metres(self, rp_vec3_blend(middle, rp_box_middle(box), 2 * grip_share));
    rp_vec3 normal = face->plane.normal;
    return rp_arena_format(arena, "{\"at\": [%.5g, %.5g, %.5g], \"normal\": [%g, %g, %g]}",
                           grip.x + 0.0, grip.y + lift + 0.0, grip.z + 0.0, normal.x + 0.0,
                           normal.y + 0.0, normal.z + 0.0);
}

// It puts the lowest point of the mesh at height 0.
static const char *describe_structure(job *self) {
    rp_arena *arena = &self->input.arena;
    rp_box box = box_of(&self->shells);
    float lift = 0 - in_metres(self, box.lowest).y;
    const char *anchors = "";
    for (uint32_t side = 0; side < SIDES; side++) {
        if (self->asked.anchored_sides[side]) {
            anchors = rp_arena_format(arena, "%s%s%s", anchors, anchors[0] != '\0' ? ", " : "",
                                      describe_anchor(self, box, side, lift));
        }
    }
    return rp_arena_format(arena,
                           "{\n  \"material\": \"%s\",\n  \"anchors\": [%s],\n"
                           "  \"parts\": [{\"kind\": \"model\", \"model\": \"%s\", \"scale\": %g, "
                           "\"at\": [0, %.7g, 0]}]\n}\n",
                           self->asked.material, anchors, self->model.path, self->asked.scale + 0.0,
                           lift + 0.0);
}

static bool make_files(job *self) {
    rp_opened_model *input = &self->input;
    const rp_scenery *scenery = rp_scenery_load(&input->content, input->path, input->place);
    if (scenery == NULL ||
        !rp_shells_find(&self->shells, &input->arena, scenery, &input->report, input->place)) {
        return false;
    }
    choose_names(self);
    check_size(self);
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
    self->model =
        file_for(self, rp_arena_format(&input->arena, "models/%s_parts.glb", self->asked.name),
                 model.bytes, model.size);
    const char *text = describe_structure(self);
    self->structure =
        file_for(self, rp_arena_format(&input->arena, "structures/%s.json", self->asked.name), text,
                 strlen(text));
    return input->report.error_count == 0;
}

// A game that has nothing else. NULL after reporting why the files would not load.
static rp_game *load_trial(job *self) {
    const char *settings = "{\"format\": 1, \"name\": \"trial\"}";
    const char *material =
        rp_arena_format(&self->input.arena, "materials/%s.json", self->asked.material);
    rp_files files = {0};
    rp_files_add(&files, RP_GAME_FILE, RP_GAME_FILE, settings, strlen(settings));
    rp_files_add(&files, material, material, new_material, strlen(new_material));
    rp_files_add(&files, self->model.path, self->model.shown_path, self->model.bytes,
                 self->model.size);
    rp_files_add(&files, self->structure.path, self->structure.shown_path, self->structure.bytes,
                 self->structure.size);
    rp_game *game = rp_game_load(&files, &self->input.report);
    rp_files_release(&files);
    return game;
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

static bool is_input(const job *self, const rp_file *file) {
    struct stat input;
    struct stat output;
    return stat(self->input.place.file, &input) == 0 && stat(file->shown_path, &output) == 0 &&
           input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

static bool write_file(job *self, const rp_file *file) {
    const char *path = file->shown_path;
    for (const char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        mkdir(rp_arena_copy(&self->input.arena, path, (size_t)(slash - path)), 0777);
    }
    FILE *stream = fopen(path, "wb");
    bool is_written = stream != NULL && fwrite(file->bytes, 1, file->size, stream) == file->size;
    is_written = stream != NULL && fclose(stream) == 0 && is_written;
    if (!is_written) {
        rp_report_error(&self->input.report, (rp_place){path, 1, 1}, "cannot write this file: %s",
                        strerror(errno));
    }
    return is_written;
}

// A file that would be lost, or NULL. A model beside the same structure is from an earlier run.
static const rp_file *find_clash(const job *self) {
    if (has_other_text(&self->structure)) {
        return &self->structure;
    }
    if (access(self->structure.shown_path, F_OK) != 0 && has_other_text(&self->model)) {
        return &self->model;
    }
    return self->material.path != NULL && has_other_text(&self->material) ? &self->material : NULL;
}

static bool write_files(job *self) {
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
    return write_file(self, &self->model) && write_file(self, &self->structure) &&
           (self->material.path == NULL || write_file(self, &self->material));
}

typedef struct {
    uint32_t leaves;
    uint32_t bonds;
    uint32_t anchors;
    uint32_t floating;
    rp_vec3 floating_at; // one such group
    rp_vec3 size;
    double volume_before;
    double volume_after;
    double hull_volume; // of the parts that are there before anything breaks
} summary;

static summary sum_up(const job *self, const rp_structure *structure) {
    double unit = pow((double)self->shells.unit * (double)self->asked.scale, 3);
    summary sum = {.volume_before = self->shells.volume * unit, .size = size_in_metres(self)};
    for (uint32_t index = 0; index < self->parts.count; index++) {
        const rp_fractured_part *part = &self->parts.items[index];
        sum.leaves += part->is_leaf;
        sum.volume_after += part->is_leaf ? part->fragment.volume * unit : 0;
        sum.hull_volume += part->parent == RP_NO_NODE
                               ? (double)rp_convex_mass(&structure->parts[index].convex, 1).volume
                               : 0;
    }
    for (const rp_bond *bond = structure->bonds; bond < structure->bonds + structure->bond_count;
         bond++) {
        sum.bonds += bond->leaves[1] != RP_NO_PART;
        sum.anchors += bond->leaves[1] == RP_NO_PART && bond->area > 0;
        if (bond->area == 0 && !structure->is_prop) {
            sum.floating++;
            sum.floating_at = bond->centre;
        }
    }
    return sum;
}

static void warn(job *self, const summary *sum) {
    rp_report *report = &self->input.report;
    if (sum->floating > 0) {
        rp_report_warning(report, self->input.place,
                          "no bonds lead to an anchor from %u group%s of parts, one at [%.4g, "
                          "%.4g, %.4g]; make the mesh's pieces touch, or see --anchors",
                          sum->floating, sum->floating == 1 ? "" : "s", sum->floating_at.x + 0.0,
                          sum->floating_at.y + 0.0, sum->floating_at.z + 0.0);
    }
    if (fabs(sum->volume_after / sum->volume_before - 1) > 0.001) {
        rp_report_warning(report, self->input.place,
                          "the parts have %.1f%% of the mesh's volume: its surface passes through "
                          "itself, or is very thin",
                          100 * sum->volume_after / sum->volume_before);
    }
    if (sum->hull_volume > 2 * sum->volume_before) {
        rp_report_warning(report, self->input.place,
                          "the parts collide as convex hulls of %.1f times the mesh's volume; more "
                          "--cells follow its hollows better",
                          sum->hull_volume / sum->volume_before);
    }
}

static void print_json(const job *self, const summary *sum) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "model", self->model.shown_path);
    cJSON_AddStringToObject(object, "structure", self->structure.shown_path);
    cJSON_AddNumberToObject(object, "parts", self->parts.count);
    cJSON_AddNumberToObject(object, "leaves", sum->leaves);
    cJSON_AddNumberToObject(object, "bonds", sum->bonds);
    cJSON_AddNumberToObject(object, "anchors", sum->anchors);
    cJSON_AddNumberToObject(object, "floating", sum->floating);
    cJSON_AddItemToObject(
        object, "size",
        cJSON_CreateFloatArray((float[]){sum->size.x, sum->size.y, sum->size.z}, 3));
    cJSON_AddNumberToObject(object, "volume_before", sum->volume_before);
    cJSON_AddNumberToObject(object, "volume_after", sum->volume_after);
    cJSON_AddNumberToObject(object, "hull_volume", sum->hull_volume);
    char *text = cJSON_PrintUnformatted(object);
    printf("%s\n", text);
    cJSON_free(text);
    cJSON_Delete(object);
}

static void print_text(const job *self, const summary *sum) {
    printf("Size: %.4g by %.4g by %.4g metres\n", (double)sum->size.x, (double)sum->size.y,
           (double)sum->size.z);
    printf("Parts: %u, of which %u are leaves\nBonds: %u\nAnchors: %u\nVolume: %.6g cubic metres "
           "before, %.6g after\n",
           self->parts.count, sum->leaves, sum->bonds, sum->anchors, sum->volume_before,
           sum->volume_after);
    rp_print_line(stdout, "Wrote %s", self->model.shown_path);
    rp_print_line(stdout, "Wrote %s", self->structure.shown_path);
    if (self->material.path != NULL) {
        rp_print_line(stdout, "Wrote %s", self->material.shown_path);
    }
}

static int run(const request *asked, const char *on_disk) {
    job self = {.asked = *asked};
    rp_game *trial =
        rp_opened_model_read(&self.input, on_disk) && make_files(&self) ? load_trial(&self) : NULL;
    if (trial != NULL && write_files(&self)) {
        summary sum = sum_up(&self, trial->destruction->structures);
        warn(&self, &sum);
        (asked->is_json ? print_json : print_text)(&self, &sum);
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
        while (side < SIDES && strncmp(list, side_names[side], 2) != 0) {
            side++;
        }
        if (side == SIDES) {
            return false;
        }
        sides[side] = true;
        if (list[2] != ',') {
            return list[2] == '\0';
        }
    }
}

// Returns what is wrong, or NULL.
static const char *finish_request(request *asked, const char *sides, const char *scale) {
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
    if ((asked->name != NULL && !is_name(asked->name)) ||
        (asked->material != NULL && !is_name(asked->material))) {
        return "--name and --material need up to 64 letters, digits and underscores";
    }
    return asked->folder != NULL && asked->folder[0] == '\0' ? "--out needs a folder" : NULL;
}

int rp_run_fracture(rp_arguments arguments) {
    request asked = {.options = {.cells = 8, .depth = 2}};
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
