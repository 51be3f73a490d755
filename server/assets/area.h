// `riposte assets export-area`: a box of a level as glTF. See docs/assets.md.
#ifndef RP_ASSETS_AREA_H
#define RP_ASSETS_AREA_H

#include "base/box.h"
#include "character/game.h"

enum { RP_AREA_TEXTURE_PIXELS = 512 };

typedef struct {
    const rp_game *game;
    const rp_files *files; // its rules and its art
    uint16_t level;
    const char *stage; // or NULL for the level's own
    rp_box box;
} rp_area_request;

// The .glb, in the arena. It has no bytes after an error.
rp_file rp_area_export(const rp_area_request *request, rp_arena *arena, rp_report *report);

#endif
