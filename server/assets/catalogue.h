// All that a game is made of, as items that can be copied one by one: files, and entries of files
// that many assets share. See docs/assets.md.
#ifndef RP_ASSETS_CATALOGUE_H
#define RP_ASSETS_CATALOGUE_H

#include "content/content.h"

typedef struct {
    const char *kind;    // "ability", "look"; "file" for a file that is no asset
    const char *name;    // of a "file", its path
    const char *id;      // "kind:name"
    const char *path;    // in the game
    bool is_entry;       // of that file, and not all of it
    const char *section; // the object of that file that holds the entry: see rp_find_section
    const char *key;     // of the entry
    // An asset with its inheritance resolved, or an entry as it is written; else NULL.
    const rp_value *value;
    const char *parent; // what an asset extends, or NULL
    bool is_abstract;
    bool is_implied; // a tag that is declared only by its descendants
} rp_item;

typedef struct {
    const char *folder;
    rp_report *report;
    rp_files rules;
    rp_files others; // as far as they have been read
    rp_arena arena;
    rp_names ids;
    RP_LIST(rp_item) items; // by the number of the id
    rp_names paths;         // of all files
    uint32_t rig_count;
    const char *last_rig;
} rp_catalogue;

// False after reporting why not. It must be closed either way.
bool rp_catalogue_open(rp_catalogue *catalogue, const char *folder, rp_report *report);
void rp_catalogue_close(rp_catalogue *catalogue);

// NULL if there is none.
const rp_item *rp_catalogue_find(rp_catalogue *catalogue, const char *kind, const char *name);

// What the user means by "KIND:NAME" or a path. NULL after reporting that there is no such thing.
const rp_item *rp_catalogue_resolve(rp_catalogue *catalogue, const char *wanted);

// NULL after reporting that it cannot be read. Its bytes last as long as the catalogue.
const rp_file *rp_catalogue_read(rp_catalogue *catalogue, const char *path);

// The JSON of a .json, .gltf or .glb file, or NULL.
const rp_value *rp_catalogue_json(rp_catalogue *catalogue, const char *path);

// The one that it names, or else the game's only one, or else "".
const char *rp_rig_of_clip(const rp_catalogue *catalogue, const rp_item *clip);

// The object at a path of keys such as "damage/ailments", or NULL. The empty path is the root.
const rp_value *rp_find_section(rp_arena *arena, const rp_value *root, const char *section);

// Whether the game's loader reads this file.
bool rp_is_rule_file(const char *path);

bool rp_item_is(const rp_item *item, const char *kind);

typedef RP_LIST(const rp_item *) rp_items;

// Adds, once each, all that the items depend on.
void rp_add_dependencies(rp_catalogue *catalogue, rp_items *items);

#endif
