#include "assets/area_parts.h"
#include "character/level_placement.h"
#include "content/build.h"
#include "destruction/destruction.h"
#include "destruction/triangles.h"

#include <string.h>

static void add_placed(rp_area *area, const rp_value *shape, rp_matrix outer);

static bool is_textured_model(const rp_value *shape) {
    return rp_value_member(shape, "model") != NULL && rp_value_member(shape, "colour") == NULL;
}

// A level keeps only the colours of its models, so those are read again with their materials.
static void add_models(rp_area *area, const rp_value *shapes, rp_matrix outer) {
    RP_EACH_VALUE (shape, shapes) {
        if (is_textured_model(shape) || rp_value_member(shape, "shapes") != NULL) {
            add_placed(area, shape, outer);
        }
    }
}

static void add_placed(rp_area *area, const rp_value *shape, rp_matrix outer) {
    rp_report *report = area->content.report;
    rp_level_placement placement = rp_placement_read(report, shape);
    float scale = rp_expect_number(report, rp_value_member(shape, "scale"), 1e-4F, 1e4F, 1);
    for (uint32_t copy = 0; copy < rp_placement_copies(&placement); copy++) {
        rp_copy_pose pose = rp_placement_pose(&placement, copy);
        rp_matrix own = {rp_turn_by_degrees((rp_vec3){scale, 0, 0}, pose.yaw_degrees),
                         {0, scale, 0},
                         rp_turn_by_degrees((rp_vec3){0, 0, scale}, pose.yaw_degrees),
                         pose.offset};
        rp_matrix whole = rp_matrix_multiply(&outer, &own);
        if (is_textured_model(shape)) {
            rp_area_add_model(area, rp_value_member(shape, "model"), whole, NULL);
        }
        add_models(area, rp_value_member(shape, "shapes"), whole);
    }
}

// The level or the group without the models that add_models writes.
static rp_value *without_models(rp_arena *arena, const rp_value *group) {
    rp_value *copy = rp_value_new(arena, group->kind, group->place);
    RP_EACH_VALUE (entry, group) {
        if (entry->key == NULL && !is_textured_model(entry)) {
            rp_value_append(copy, without_models(arena, entry));
        } else if (entry->key != NULL) {
            bool is_shapes = strcmp(entry->key, "shapes") == 0;
            rp_value_put(copy, entry->key, entry->key_place,
                         is_shapes ? without_models(arena, entry) : rp_value_share(arena, entry));
        }
    }
    return copy;
}

static void write_coloured(rp_area *area, const char *name, rp_area_triangles *triangles) {
    if (triangles->count > 0) {
        rp_art_material material = rp_area_plain_material("vertex colours");
        rp_area_write(area, &(rp_area_node){.name = name}, triangles,
                      rp_area_material(area, &material, NULL));
    }
    rp_free(triangles->items);
}

static void add_shapes(rp_area *area, const rp_value *asset) {
    rp_report spawns = {0}; // which may now stand on nothing
    rp_content content = area->content;
    content.report = &spawns;
    const rp_level *level = rp_level_compile(&content, without_models(content.arena, asset));
    rp_report_release(&spawns);
    rp_area_triangles triangles = {0};
    for (uint32_t index = 0; index < level->triangle_count; index++) {
        rp_area_vertex corners[3];
        rp_area_make_triangle(corners, level->triangles[index].corners);
        for (int corner = 0; corner < 3; corner++) {
            rp_area_linear_colour(level->triangles[index].colour, corners[corner].colour);
        }
        rp_area_add_clipped(area, &triangles, corners);
    }
    write_coloured(area, "level", &triangles);
    add_models(area, rp_value_member(asset, "shapes"), RP_IDENTITY);
}

static void add_part(rp_area *area, const rp_site *site, const rp_part *part,
                     rp_area_triangles *triangles) {
    uint32_t count = rp_part_triangles(part, NULL, 0);
    rp_part_triangle *given = rp_allocate(count + 1, sizeof *given);
    rp_part_triangles(part, given, count);
    for (uint32_t index = 0; index < count; index++) {
        rp_area_vertex corners[3] = {0};
        for (int corner = 0; corner < 3; corner++) {
            corners[corner].position =
                rp_matrix_point(&site->placement, given[index].corners[corner]);
            corners[corner].normal =
                rp_matrix_direction(&site->placement, given[index].normals[corner]);
            rp_area_linear_colour(given[index].colours[corner], corners[corner].colour);
        }
        rp_area_add_clipped(area, triangles, corners);
    }
    rp_free(given);
}

static void add_structures(rp_area *area) {
    const rp_game *game = area->request->game;
    const rp_site_plan *plan = rp_site_plan_of(game, rp_game_level(game, area->request->level));
    for (uint32_t index = 0; plan != NULL && index < plan->site_count; index++) {
        const rp_site *site = &plan->sites[index];
        const rp_structure *structure = site->structure;
        rp_area_triangles triangles = {0};
        for (uint32_t part = 0; part < structure->part_count; part++) {
            if (rp_is_leaf(structure, part)) {
                add_part(area, site, &structure->parts[part], &triangles);
            }
        }
        const char *kind =
            game->destruction->structure_names.list.items[structure - game->destruction->structures]
                .text;
        write_coloured(area,
                       rp_arena_format(area->content.arena, "structure %s",
                                       site->name != NULL ? site->name : kind),
                       &triangles);
    }
}

static const rp_value *read_art(rp_area *area, const char *path) {
    const rp_file *file = rp_files_find(area->request->files, path);
    return file != NULL ? rp_content_json(&area->content, file) : NULL;
}

static const rp_value *read_stage(rp_area *area, const char *level) {
    const char *wanted = area->request->stage;
    const char *path =
        rp_arena_format(area->content.arena, "art/stages/%s.json", wanted != NULL ? wanted : level);
    bool exists = rp_files_find(area->request->files, path) != NULL;
    if (!exists && wanted != NULL) {
        rp_report_error(area->content.report, (rp_place){path, 1, 1}, "there is no such stage");
    }
    return read_art(area, exists ? path : "art/stages/default.json");
}

static void add_all(rp_area *area) {
    const char *name = area->request->game->level_names.list.items[area->request->level].text;
    rp_assets levels = rp_content_assets(&area->content, "levels", "level");
    rp_place place = {0};
    area->surfaces = read_art(area, "art/materials.json");
    for (const rp_asset *level = levels.items; level < levels.items + levels.count; level++) {
        if (strcmp(level->name, name) == 0) {
            add_shapes(area, level->value);
            place = level->place;
        }
    }
    add_structures(area);
    rp_area_add_props(area, rp_value_member(read_stage(area, name), "props"));
    for (const char *problem; (problem = rp_art_next_problem(area->art)) != NULL;) {
        rp_report_error(area->content.report, place, "its art has a fault: %s", problem);
    }
    if (!cJSON_HasObjectItem(area->glb.root, "meshes")) {
        rp_report_error(area->content.report, place, "nothing of this level lies in the box");
    }
}

rp_file rp_area_export(const rp_area_request *request, rp_arena *arena, rp_report *report) {
    rp_model_shelf shelf = {0};
    rp_area area = {
        .request = request,
        .content = {.files = request->files, .arena = arena, .report = report, .models = &shelf},
        .art = rp_art_create(NULL),
        .glb = rp_glb_open()};
    for (uint32_t index = 0; index < request->files->list.count; index++) {
        const rp_file *file = &request->files->list.items[index];
        rp_art_add(area.art, file->path, file->bytes, file->size);
    }
    add_all(&area);
    rp_file made = rp_glb_close(&area.glb, arena);
    rp_art_destroy(area.art);
    rp_free((void *)area.images.items);
    rp_names_release(&area.textures);
    rp_names_release(&area.materials);
    return report->error_count == 0 ? made : (rp_file){0};
}
