// A call into a module, and the functions that the module is given.
#ifndef RP_MODULE_CALL_H
#define RP_MODULE_CALL_H

#include "module/use.h"

struct rp_call {
    const rp_module_use *use;
    rp_report *report;          // only while the game loads
    rp_stage *stage;            // only once it runs
    const rp_step *step;        // only for a step
    struct rp_session *session; // only for a mode
    bool may_change;            // bodies
    bool may_rearrange;         // spawn, move and remove them
    uint32_t change_count;
};

extern const rp_engine rp_module_engine;

// The ability step {"module": "MODULE.NAME", "with": {...}}.
extern const rp_step_kind rp_module_step_kind;

// NULL if the body is not on the stage, or the call may change nothing.
rp_actor *rp_call_changeable(const rp_call *call, rp_actor_id body);

// The number behind an id, or RP_NONE if it is not one of that kind.
uint16_t rp_call_number_of(const rp_call *call, rp_key_kind kind, uint32_t id);

// Copies as much of a struct as the module's own, which starts with its size, has room for.
bool rp_call_fill(void *theirs, const void *ours, size_t size);

static inline rp_module_vector rp_module_vector_of(rp_vec3 vector) {
    return (rp_module_vector){vector.x, vector.y, vector.z};
}

// Finite, and with no part beyond `limit`.
rp_vec3 rp_module_vector_within(rp_module_vector vector, float limit);

#endif
