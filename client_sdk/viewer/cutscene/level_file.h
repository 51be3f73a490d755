// A level as a game's folder has it. The SDK has levels only from a
// server, so this alone of the viewer uses the engine's own reader.
#ifndef RP_VIEWER_CUTSCENE_LEVEL_FILE_H
#define RP_VIEWER_CUTSCENE_LEVEL_FILE_H

#include "riposte/ruins.h"
#include "riposte/world.h"

typedef struct {
    rp_vector centre;
    float radius;
} rp_breach;

typedef struct {
    uint32_t part;
    const rp_ruin_triangle *triangles;
    size_t triangle_count;
    bool is_clear;
} rp_level_file_part;

typedef struct rp_level_file rp_level_file;

// A name of "" stands for the game's own level, which may be none. NULL after writing the error.
rp_level_file *rp_level_file_open(const char *game_folder, const char *name, char *error,
                                  size_t error_size);
void rp_level_file_close(rp_level_file *file);

// These last until it is closed.
const char *rp_level_file_name(const rp_level_file *file);
const rp_triangle *rp_level_file_triangles(const rp_level_file *file, size_t *count);
const rp_ruin_pose *rp_level_file_sites(const rp_level_file *file, uint32_t *count);

bool rp_level_file_is_reached(const rp_level_file *file, uint32_t site, const rp_breach *breaches,
                              size_t breach_count);

// Gives in turn each part of a site that the breaches leave, until the next call. `cursor` starts
// at 0. False after the last.
bool rp_level_file_next_part(rp_level_file *file, uint32_t site, const rp_breach *breaches,
                             size_t breach_count, uint32_t *cursor, rp_level_file_part *part);

#endif
