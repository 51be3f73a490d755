// The step that asks for a cutscene. Only the server knows their names, and checks this one later.
#include "game/cutscene_rules.h"

static const void *compile(rp_compiler *compiler, const rp_value *step) {
    (void)compiler;
    return rp_value_member(step, "cutscene");
}

static void run(rp_step *step, const void *name) {
    rp_step_delegate(step, RP_CUTSCENE_DEED, name);
}

const rp_step_kind rp_cutscene_step = {{"cutscene step", RP_WORDS("cutscene")}, compile, run};
