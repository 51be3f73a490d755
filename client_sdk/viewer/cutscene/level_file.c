#include "cutscene/level_file.h"

#include "destruction/destruction.h"
#include "destruction/probe.h"
#include "disk/reader.h"
#include "game/load.h"
#include "src/debris.h"
#include "src/public_geometry.h"

#include <stdio.h>

struct rp_level_file {
    rp_game *game;
    const rp_level *level; // these two may be NULL
    const rp_site_plan *plan;
    rp_triangle *triangles;
    rp_ruin_pose *sites;
    rp_ruin_triangle *part_triangles;
};

static rp_game *read_game(const char *folder, char *error, size_t error_size) {
    rp_files files = {0};
    rp_report report = {0};
    rp_game *game = rp_disk_read_game(&files, folder, &report)
                        ? rp_game_load_for_client(&files, &report)
                        : NULL;
    for (uint32_t index = report.findings.count; game == NULL && index-- > 0;) {
        if (!report.findings.items[index].is_warning) {
            snprintf(error, error_size, "%s",
                     rp_report_describe(&report, &report.findings.items[index]));
        }
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return game;
}

rp_level_file *rp_level_file_open(const char *game_folder, const char *name, char *error,
                                  size_t error_size) {
    rp_game *game = read_game(game_folder, error, error_size);
    if (game == NULL) {
        return NULL;
    }
    uint32_t number = name[0] != '\0' ? rp_names_find(&game->level_names, name) : game->match.level;
    if (name[0] != '\0' && number >= game->level_names.list.count) {
        snprintf(error, error_size, "%s: the game has no level \"%s\"", game_folder, name);
        rp_game_destroy(game);
        return NULL;
    }
    rp_level_file *file = rp_allocate(1, sizeof *file);
    file->game = game;
    file->level = rp_game_level(game, (uint16_t)number);
    file->plan = rp_site_plan_of(game, file->level);
    size_t count = file->level != NULL ? file->level->triangle_count : 0;
    file->triangles = rp_allocate(count + 1, sizeof *file->triangles);
    for (size_t index = 0; index < count; index++) {
        file->triangles[index] = rp_triangle_of(&file->level->triangles[index]);
    }
    count = file->plan != NULL ? file->plan->site_count : 0;
    file->sites = rp_allocate(count + 1, sizeof *file->sites);
    for (size_t index = 0; index < count; index++) {
        file->sites[index] = rp_ruin_pose_of(file->plan->sites[index].pose);
    }
    return file;
}

void rp_level_file_close(rp_level_file *file) {
    if (file != NULL) {
        rp_game_destroy(file->game);
        rp_free(file->triangles);
        rp_free(file->sites);
        rp_free(file->part_triangles);
        rp_free(file);
    }
}

const char *rp_level_file_name(const rp_level_file *file) {
    return file->level != NULL ? file->game->level_names.list.items[file->level->number].text : "";
}

const rp_triangle *rp_level_file_triangles(const rp_level_file *file, size_t *count) {
    *count = file->level != NULL ? file->level->triangle_count : 0;
    return file->triangles;
}

const rp_ruin_pose *rp_level_file_sites(const rp_level_file *file, uint32_t *count) {
    *count = file->plan != NULL ? file->plan->site_count : 0;
    return file->sites;
}

static bool is_reached(const rp_site *site, rp_box box, const rp_breach *breaches, size_t count) {
    for (const rp_breach *breach = breaches; breach < breaches + count; breach++) {
        rp_vec3 centre = rp_point_into(rp_vec3_of(breach->centre), &site->placement);
        rp_vec3 nearest = {fminf(fmaxf(centre.x, box.lowest.x), box.highest.x),
                           fminf(fmaxf(centre.y, box.lowest.y), box.highest.y),
                           fminf(fmaxf(centre.z, box.lowest.z), box.highest.z)};
        if (rp_vec3_length(rp_vec3_subtract(nearest, centre)) <= breach->radius) {
            return true;
        }
    }
    return false;
}

bool rp_level_file_is_reached(const rp_level_file *file, uint32_t site, const rp_breach *breaches,
                              size_t breach_count) {
    const rp_site *placed = &file->plan->sites[site];
    return is_reached(placed, placed->structure->box, breaches, breach_count);
}

// Parts are numbered depth first, so the one after a part that is reached is its first child.
bool rp_level_file_next_part(rp_level_file *file, uint32_t site, const rp_breach *breaches,
                             size_t breach_count, uint32_t *cursor, rp_level_file_part *part) {
    const rp_site *placed = &file->plan->sites[site];
    const rp_structure *structure = placed->structure;
    while (*cursor < structure->part_count &&
           is_reached(placed, structure->parts[*cursor].box, breaches, breach_count)) {
        ++*cursor;
    }
    if (*cursor == structure->part_count) {
        return false;
    }
    const rp_part *found = &structure->parts[*cursor];
    size_t count = rp_ruin_triangles_of(found, NULL, 0);
    rp_free(file->part_triangles);
    file->part_triangles = rp_allocate(count + 1, sizeof *file->part_triangles);
    rp_ruin_triangles_of(found, file->part_triangles, count);
    *part =
        (rp_level_file_part){*cursor, file->part_triangles, count,
                             file->game->destruction->materials[found->material].is_transparent};
    *cursor = found->end;
    return true;
}
