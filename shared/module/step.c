// The ability step that calls a module.
#include "module/call.h"

static const void *compile_step(rp_compiler *compiler, const rp_value *step) {
    return rp_module_use_compile(compiler, RP_PART_STEP, step);
}

static void run_step(rp_step *step, const void *details) {
    const rp_module_use *use = details;
    const rp_module_step *table = use->part.table;
    if (table == NULL) {
        return;
    }
    rp_call call = {.use = use, .stage = step->stage, .step = step, .may_change = true};
    rp_module_activation activation = {.size = sizeof activation,
                                       .owner = step->actor->id,
                                       .target = step->target,
                                       .level = step->level};
    table->run(&rp_module_engine, &call, &activation);
}

const rp_step_kind rp_module_step_kind = {
    {"module step", RP_WORDS("module", "with")}, compile_step, run_step};
