#include "destruction/material.h"

const rp_shape rp_material_shape = {"material", RP_WORDS("density")};

rp_material rp_material_compile(rp_compiler *compiler, const char *name, const rp_value *value) {
    rp_report *report = compiler->report;
    rp_expect_shape(report, value, &rp_material_shape);
    return (rp_material){
        .name = name,
        .density = rp_expect_number(report, rp_value_member(value, "density"), 1, 25000, 2000)};
}
