// The "modules" of game.json, each linked to the module of that name if the program has it.
#ifndef RP_MODULE_LINKS_H
#define RP_MODULE_LINKS_H

#include "character/system.h"
#include "module/modules.h"

typedef struct {
    const char *name;
    uint32_t version;
    const rp_module *module; // NULL: its steps and stages do nothing here
    bool is_recorded;        // the server that sent or recorded these files had it
    uint32_t state_offset;   // in the state of a session
} rp_module_link;

typedef struct rp_module_links {
    rp_module_link items[RP_MAX_MODULES];
    uint32_t count;
    uint32_t state_bytes;
    uint32_t extra_bodies;
} rp_module_links;

extern const rp_shape rp_module_link_shape;

// Before anything that may use a module.
void rp_module_links_compile(rp_compiler *compiler);

// NULL if the game does not name it.
const rp_module_link *rp_module_link_find(const rp_game *game, const char *name);

// The first module that the files' server had and this program lacks, or NULL.
const rp_module_link *rp_module_link_lacking(const rp_game *game);

#endif
