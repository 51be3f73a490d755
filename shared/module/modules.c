#include "module/modules.h"

#include "base/compiler.h"
#include "content/content.h"
#include "module/part.h"

#include <stdio.h>
#include <string.h>

RP_PRINTF(2, 3) static bool refuse(char *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error, RP_MODULE_ERROR_BYTES, format, arguments);
    va_end(arguments);
    return false;
}

bool rp_is_module_name(const char *name) {
    size_t length = name != NULL ? strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") : 0;
    return length > 0 && length <= RP_MAX_MODULE_NAME_BYTES && name[length] == '\0';
}

// What is wrong with the key at that place in a table, or NULL.
static const char *key_fault(rp_part_kind part, const rp_module_key *keys, uint32_t index) {
    static const rp_module_key blank;
    const rp_module_key *key = &keys[index];
    for (uint32_t earlier = 0; earlier < index; earlier++) {
        if (strcmp(keys[earlier].name, key->name) == 0) {
            return "comes twice";
        }
    }
    if (index == RP_MAX_MODULE_KEYS) {
        return "is one too many";
    }
    if (!rp_is_module_name(key->name)) {
        return "is not a name of lower-case letters, digits and \"_\"";
    }
    if (key->kind < RP_KEY_NUMBER || key->kind > RP_KEY_PAWN ||
        (key->flags & ~(uint32_t)(RP_KEY_REQUIRED | RP_KEY_LIST)) != 0 ||
        memcmp(key->reserved, blank.reserved, sizeof blank.reserved) != 0) {
        return "has an unknown kind, flag or reserved word";
    }
    if (key->kind == RP_KEY_VALUE && part != RP_PART_STEP) {
        return "is an expression, which only a step can have";
    }
    return key->minimum <= key->maximum ? NULL : "has a minimum above its maximum";
}

static bool check_part(const rp_module *module, rp_part_kind kind, uint32_t index, char *error) {
    const char *noun = rp_part_nouns[kind];
    rp_module_part part = rp_module_part_at(module, kind, index);
    if (!part.is_whole || !rp_is_module_name(part.name)) {
        return refuse(error, "%s %u of the module \"%s\" lacks its size, its name or its `run`",
                      noun, index + 1, module->name);
    }
    if (rp_module_part_named(module, kind, part.name).table != part.table) {
        return refuse(error, "the module \"%s\" has the %s \"%s\" twice", module->name, noun,
                      part.name);
    }
    for (uint32_t key = 0; part.keys != NULL && part.keys[key].name != NULL; key++) {
        const char *fault = key_fault(kind, part.keys, key);
        if (fault != NULL) {
            return refuse(error, "the key \"%s\" of the %s \"%s.%s\" %s", part.keys[key].name, noun,
                          module->name, part.name, fault);
        }
    }
    return true;
}

static bool check_parts(const rp_module *module, char *error) {
    for (rp_part_kind kind = 0; kind < RP_PART_KINDS; kind++) {
        for (uint32_t index = 0; rp_module_part_at(module, kind, index).table != NULL; index++) {
            if (!check_part(module, kind, index, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_module(const rp_module *module, char *error) {
    if (module == NULL) {
        return refuse(error, "the module declines to work with module API %d", RP_MODULE_API);
    }
    if (module->api == 0 || module->api > RP_MODULE_API) {
        return refuse(error, "the module was built for module API %u, but this is API %d",
                      module->api, RP_MODULE_API);
    }
    if (module->size < sizeof *module || module->version == 0) {
        return refuse(error, "the module has not set its `size` or its `version`");
    }
    if (!rp_is_module_name(module->name)) {
        return refuse(error, "a module's name is 1 to %d lower-case letters, digits and \"_\"",
                      RP_MAX_MODULE_NAME_BYTES);
    }
    if (module->state_bytes > RP_MAX_MODULE_STATE_BYTES ||
        module->extra_bodies > RP_MAX_MODULE_BODIES) {
        return refuse(error, "the module \"%s\" asks for more than %d bytes of state or %d bodies",
                      module->name, RP_MAX_MODULE_STATE_BYTES, RP_MAX_MODULE_BODIES);
    }
    return check_parts(module, error);
}

bool rp_modules_add(rp_modules *modules, rp_module_entry *entry,
                    char error[RP_MODULE_ERROR_BYTES]) {
    const rp_module *module = entry(RP_MODULE_API);
    if (!check_module(module, error)) {
        return false;
    }
    if (rp_modules_find(modules, module->name) != NULL) {
        return refuse(error, "the module \"%s\" is given twice", module->name);
    }
    if (modules->count == RP_MAX_MODULES) {
        return refuse(error, "one module too many: there may be at most %d", RP_MAX_MODULES);
    }
    modules->items[modules->count++] = module;
    return true;
}

const rp_module *rp_modules_find(const rp_modules *modules, const char *name) {
    for (uint32_t index = 0; modules != NULL && index < modules->count; index++) {
        if (strcmp(modules->items[index]->name, name) == 0) {
            return modules->items[index];
        }
    }
    return NULL;
}

void rp_modules_attach(const rp_modules *modules, rp_files *files) {
    if (modules == NULL || modules->count == 0) {
        return;
    }
    const char *text = "{";
    for (uint32_t index = 0; index < modules->count; index++) {
        const rp_module *module = modules->items[index];
        text = rp_arena_format(&files->arena, "%s\"%s\": %u%s", text, module->name, module->version,
                               index + 1 < modules->count ? ", " : "}");
    }
    rp_files_add(files, RP_MODULE_RECORD_FILE, NULL, text, strlen(text));
    files->modules = modules;
}

const rp_value *rp_modules_recorded(const rp_files *files, rp_arena *arena) {
    const rp_file *file = rp_files_find(files, RP_MODULE_RECORD_FILE);
    rp_report unread = {0};
    rp_content content = {.files = files, .arena = arena, .report = &unread};
    const rp_value *record = file != NULL ? rp_content_json(&content, file) : NULL;
    rp_report_release(&unread);
    return rp_value_is(record, RP_VALUE_OBJECT) ? record : NULL;
}
