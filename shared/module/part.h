// What a module's steps, stages and modes have in common.
#ifndef RP_MODULE_PART_H
#define RP_MODULE_PART_H

#include "riposte/module.h"

typedef enum { RP_PART_STEP, RP_PART_STAGE, RP_PART_MODE, RP_PART_KINDS } rp_part_kind;

extern const char *const rp_part_nouns[RP_PART_KINDS];

typedef struct {
    const void *table; // the rp_module_step, rp_module_stage or rp_module_mode; NULL: there is none
    bool is_whole;     // it has its size, and what it must run
    const char *name;
    const rp_module_key *keys;
    rp_module_check *check;
} rp_module_part;

// `index` is at most the number of parts of that kind.
rp_module_part rp_module_part_at(const rp_module *module, rp_part_kind kind, uint32_t index);
rp_module_part rp_module_part_named(const rp_module *module, rp_part_kind kind, const char *name);

#endif
