#include "module/links.h"

#include <stdalign.h>

const rp_shape rp_module_link_shape = {"module", RP_WORDS("version", "optional")};

// A client or a replay uses a module only if its server did, and gets by without.
static const rp_module *follow_server(const rp_module_link *link, const rp_module *module) {
    return link->is_recorded && module != NULL && module->version == link->version ? module : NULL;
}

static const rp_module *require(rp_report *report, const rp_value *entry,
                                const rp_module_link *link, const rp_module *module) {
    bool is_optional = rp_expect_flag(report, rp_value_member(entry, "optional"), false);
    if (module == NULL && !is_optional) {
        rp_report_error(report, entry->key_place,
                        "the game needs the module \"%s\": name its library with --module",
                        link->name);
    }
    if (module != NULL && module->version != link->version) {
        rp_report_error(report, entry->key_place,
                        "the game needs version %u of the module \"%s\", but was given version %u",
                        link->version, link->name, module->version);
        return NULL;
    }
    return module;
}

static void make_room(rp_module_links *links, rp_module_link *link) {
    const uint32_t alignment = alignof(max_align_t);
    link->state_offset = links->state_bytes;
    links->state_bytes += (link->module->state_bytes + alignment - 1) / alignment * alignment;
    links->extra_bodies += link->module->extra_bodies;
}

static void add_link(rp_compiler *compiler, rp_module_links *links, const rp_value *entry) {
    const rp_files *files = compiler->content->files;
    rp_report *report = compiler->report;
    rp_module_link *link = &links->items[links->count++];
    link->name = entry->key;
    if (!rp_expect_shape(report, entry, &rp_module_link_shape)) {
        return;
    }
    link->version =
        rp_expect_whole(report, rp_expect_member(report, entry, "version"), 1, 1000000, 1);
    link->is_recorded =
        rp_value_member(rp_modules_recorded(files, compiler->arena), link->name) != NULL;
    const rp_module *module = rp_modules_find(files->modules, link->name);
    link->module =
        files->were_sent ? follow_server(link, module) : require(report, entry, link, module);
    if (link->module != NULL) {
        make_room(links, link);
    }
}

void rp_module_links_compile(rp_compiler *compiler) {
    rp_game_builder *builder = rp_builder_of(compiler);
    const rp_value *entries =
        rp_expect_object(compiler->report, rp_value_member(builder->settings, "modules"));
    if (entries == NULL) {
        return;
    }
    rp_module_links *links = RP_ARENA_NEW(compiler->arena, rp_module_links, 1);
    builder->game->modules = links;
    RP_EACH_VALUE (entry, entries) {
        if (!rp_is_module_name(entry->key)) {
            rp_report_error(compiler->report, entry->key_place,
                            "\"%s\" is not a module's name, which is 1 to %d lower-case letters, "
                            "digits and \"_\", and never a path",
                            entry->key, RP_MAX_MODULE_NAME_BYTES);
        } else if (links->count == RP_MAX_MODULES) {
            rp_report_error(compiler->report, entry->key_place,
                            "one module too many: a game may have at most %d", RP_MAX_MODULES);
        } else {
            add_link(compiler, links, entry);
        }
    }
}

const rp_module_link *rp_module_link_find(const rp_game *game, const char *name) {
    for (uint32_t index = 0; game->modules != NULL && index < game->modules->count; index++) {
        if (strcmp(game->modules->items[index].name, name) == 0) {
            return &game->modules->items[index];
        }
    }
    return NULL;
}

const rp_module_link *rp_module_link_lacking(const rp_game *game) {
    for (uint32_t index = 0; game->modules != NULL && index < game->modules->count; index++) {
        const rp_module_link *link = &game->modules->items[index];
        if (link->is_recorded && link->module == NULL) {
            return link;
        }
    }
    return NULL;
}
