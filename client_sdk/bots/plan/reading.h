// What the parts of the plan's reader share.
#ifndef RP_BOTS_PLAN_READING_H
#define RP_BOTS_PLAN_READING_H

#include "reader.h"

typedef struct {
    rp_load_plan *plan;
    rp_report *report;
    const char *path;
} rp_load_plan_reading;

extern const rp_shape rp_load_plan_group_shape;
extern const rp_shape rp_load_plan_link_shape;
extern const rp_shape rp_load_plan_stage_shape;
extern const rp_shape rp_load_plan_capacity_shape;

// The list at that key, if it has from one entry to `most`; else NULL.
const rp_value *rp_load_plan_read_list(const rp_load_plan_reading *reading, const rp_value *object,
                                       const char *key, uint32_t most);

// As rp_expect_number, with all the digits that the file gives. `least` is not negative.
double rp_load_plan_read_number(const rp_load_plan_reading *reading, const rp_value *object,
                                const char *key, float least, float most, double fallback);

// One text, or a list of them.
rp_load_plan_texts rp_load_plan_read_texts(const rp_load_plan_reading *reading,
                                           const rp_value *value);

// NULL if the value is.
const char *rp_load_plan_read_path(const rp_load_plan_reading *reading, const rp_value *value);

// Reports the key if the object has it. `owners` says what it is for.
void rp_load_plan_forbid(const rp_load_plan_reading *reading, const rp_value *object,
                         const char *key, const char *owners);

// Each takes the file's outermost object.
void rp_load_plan_read_groups(const rp_load_plan_reading *reading, const rp_value *root);
void rp_load_plan_read_links(const rp_load_plan_reading *reading, const rp_value *root);
void rp_load_plan_read_stages(const rp_load_plan_reading *reading, const rp_value *root);
void rp_load_plan_read_capacity(const rp_load_plan_reading *reading, const rp_value *root);
void rp_load_plan_read_thresholds(const rp_load_plan_reading *reading, const rp_value *root);

#endif
