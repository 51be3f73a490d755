// A game's files as checked values, for each system to compile. A function that meets a mistake
// reports it, leaves out what it cannot use and goes on.
#ifndef RP_CONTENT_CONTENT_H
#define RP_CONTENT_CONTENT_H

#include "content/files.h"
#include "content/read.h"

typedef struct rp_model_shelf rp_model_shelf;

typedef struct {
    const rp_files *files;
    rp_arena *arena; // owns every value, and the file names in their places
    rp_report *report;
    const rp_value *define; // a scenario's additions, by folder name; or NULL
    rp_model_shelf *models; // see anim/model.h; or NULL
} rp_content;

// Reads JSON in UTF-8 or UTF-16, with comments and trailing commas. NULL after a syntax error.
const rp_value *rp_content_json(const rp_content *content, const rp_file *file);

typedef struct {
    const char *name;
    rp_place place;
    // An object with inheritance and parameters resolved, and without "extends", "abstract",
    // "params" and "$schema". NULL if that failed; the name is still known, so that one mistake
    // gives one error. An abstract asset keeps its "$name" strings.
    const rp_value *value;
    const char *parent; // what it extends, or NULL
    bool is_abstract;
} rp_asset;

typedef struct {
    rp_asset *items;
    uint32_t count;
} rp_assets;

// The *.json files under a folder and the entries of define[folder], sorted by rp_name_compare.
// A defined asset takes the place of a file of the same name. `noun` is what errors call one.
rp_assets rp_content_assets(const rp_content *content, const char *folder, const char *noun);

// Leaves only the assets that are not abstract, at most `limit`, and numbers them in `names`.
void rp_content_declare(const rp_content *content, rp_assets *assets, rp_names *names,
                        const rp_shape *shape, uint32_t limit);

// Each of the next three gathers one folder, Unreal's formats included, and define[folder] into
// one object. The order of its members depends only on the files' paths and what they hold.

// name: {"about": text, "visibility": text}, both optional and unchecked. A tag declared twice
// occurs twice. Names are not checked. `redirects` becomes an object of old name: new name.
const rp_value *rp_content_tags(const rp_content *content, const rp_value **redirects);

// name: definition. A table's row gives "base", "min" and "max", to which JSON may add.
const rp_value *rp_content_attributes(const rp_content *content);

// name: [[x, y], ...], checked: at least one point, all numbers, in rising order of x.
const rp_value *rp_content_curves(const rp_content *content);

#endif
