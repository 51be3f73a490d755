#include "module/part.h"

#include <string.h>

const char *const rp_part_nouns[RP_PART_KINDS] = {"step", "stage", "mode"};

// Nothing is read from a table that is too short to hold it.
#define PART_OF(given, condition)             \
    ((given)->size < sizeof *(given)          \
         ? (rp_module_part){.table = (given)} \
         : (rp_module_part){given, condition, (given)->name, (given)->keys, (given)->check})

rp_module_part rp_module_part_at(const rp_module *module, rp_part_kind kind, uint32_t index) {
    if (kind == RP_PART_STEP && module->steps != NULL && module->steps[index] != NULL) {
        return PART_OF(module->steps[index], module->steps[index]->run != NULL);
    }
    if (kind == RP_PART_STAGE && module->stages != NULL && module->stages[index] != NULL) {
        return PART_OF(module->stages[index], module->stages[index]->run != NULL);
    }
    if (kind == RP_PART_MODE && module->modes != NULL && module->modes[index] != NULL) {
        return PART_OF(module->modes[index], true);
    }
    return (rp_module_part){0};
}

rp_module_part rp_module_part_named(const rp_module *module, rp_part_kind kind, const char *name) {
    for (uint32_t index = 0;; index++) {
        rp_module_part part = rp_module_part_at(module, kind, index);
        if (part.table == NULL || strcmp(part.name, name) == 0) {
            return part;
        }
    }
}
