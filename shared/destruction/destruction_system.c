#include "destruction/destruction.h"

static rp_destruction *destruction_of(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    if (game->destruction == NULL) {
        game->destruction = RP_ARENA_NEW(compiler->arena, rp_destruction, 1);
    }
    return game->destruction;
}

static void declare(rp_compiler *compiler) {
    const rp_content *content = compiler->content;
    rp_assets materials = rp_content_assets(content, "materials", "material");
    rp_assets structures = rp_content_assets(content, "structures", "structure");
    if (materials.count + structures.count == 0) {
        return;
    }
    rp_destruction *destruction = destruction_of(compiler);
    rp_content_declare(content, &materials, &destruction->material_names, &rp_material_shape,
                       RP_MAX_MATERIALS);
    rp_content_declare(content, &structures, &destruction->structure_names, &rp_structure_shape,
                       RP_MAX_STRUCTURES);
    destruction->material_assets = materials;
    destruction->structure_assets = structures;
}

static void compile(rp_compiler *compiler) {
    rp_destruction *destruction = rp_builder_of(compiler)->game->destruction;
    if (destruction == NULL) {
        return;
    }
    rp_assets materials = destruction->material_assets;
    destruction->materials = RP_ARENA_NEW(compiler->arena, rp_material, materials.count);
    for (uint32_t number = 0; number < materials.count; number++) {
        destruction->materials[number] = rp_material_compile(compiler, materials.items[number].name,
                                                             materials.items[number].value);
    }
    rp_assets structures = destruction->structure_assets;
    destruction->structures = RP_ARENA_NEW(compiler->arena, rp_structure, structures.count);
    for (uint32_t number = 0; number < structures.count; number++) {
        destruction->structures[number] =
            rp_structure_compile(compiler, structures.items[number].value);
    }
}

// A level that names a structure in a game without any is a mistake, which this reports.
static void link_all(rp_compiler *compiler) {
    const rp_game *game = rp_builder_of(compiler)->game;
    uint32_t count = game->level_names.list.count;
    rp_site_plan *plans = RP_ARENA_NEW(compiler->arena, rp_site_plan, count);
    for (uint32_t level = 0; level < count; level++) {
        if (game->levels[level] != NULL && game->levels[level]->structures != NULL) {
            destruction_of(compiler);
            plans[level] = rp_site_plan_compile(compiler, game->levels[level]->structures);
        }
    }
    if (game->destruction != NULL) {
        game->destruction->plans = plans;
    }
}

static void release(rp_game *game) {
    if (game->destruction != NULL) {
        rp_names_release(&game->destruction->material_names);
        rp_names_release(&game->destruction->structure_names);
    }
}

static const rp_shape *const shapes[] = {RP_MATERIAL_SHAPES, RP_STRUCTURE_SHAPES, &rp_site_shape,
                                         NULL};

const rp_system rp_destruction_system = {
    .shapes = shapes, .declare = declare, .compile = compile, .link = link_all, .release = release};
