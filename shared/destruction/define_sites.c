// Where a level puts its structures.
#include "character/level_placement.h"
#include "destruction/destruction.h"

const rp_shape rp_site_shape = {"placed structure",
                                RP_WORDS("structure", "name", RP_PLACEMENT_KEYS)};

typedef struct {
    rp_report *report;
    const rp_destruction *destruction;
    RP_LIST(rp_site) sites;
    uint32_t part_count;
} draft;

static rp_site site_at(const rp_structure *structure, const char *name, rp_copy_pose pose) {
    rp_quat turn = rp_quat_about((rp_vec3){0, 1, 0}, pose.yaw_degrees * RP_RADIANS_PER_DEGREE);
    rp_matrix placement = {
        {pose.cosine, 0, -pose.sine}, {0, 1, 0}, {pose.sine, 0, pose.cosine}, pose.offset};
    return (rp_site){
        .structure = structure, .name = name, .pose = {pose.offset, turn}, .placement = placement};
}

static bool has_room(const draft *self, const rp_value *object, uint64_t sites, uint64_t parts) {
    bool has_sites = sites <= RP_MAX_SITES - self->sites.count;
    if (has_sites && sites * parts <= RP_MAX_LEVEL_PARTS - self->part_count) {
        return true;
    }
    rp_report_error(self->report, object->place, "this takes the level past its limit of %d %s",
                    has_sites ? RP_MAX_LEVEL_PARTS : RP_MAX_SITES,
                    has_sites ? "parts" : "structures");
    return false;
}

static bool is_within_bounds(const rp_site *site) {
    rp_box box = rp_box_out_of(site->structure->box, &site->placement);
    rp_box bounds = rp_box_grow((rp_box){0}, RP_MAX_COORDINATE_METRES);
    return rp_boxes_meet(bounds, (rp_box){box.lowest, box.lowest}) &&
           rp_boxes_meet(bounds, (rp_box){box.highest, box.highest});
}

static void add_sites(draft *self, const rp_value *object) {
    rp_report *report = self->report;
    uint32_t number = rp_expect_name(report, rp_expect_member(report, object, "structure"),
                                     &self->destruction->structure_names, "structure");
    const char *name = rp_expect_text(report, rp_value_member(object, "name"), NULL);
    rp_level_placement placement = rp_placement_read(report, object);
    if (number == RP_NO_NAME) {
        return;
    }
    const rp_structure *structure = &self->destruction->structures[number];
    if (!has_room(self, object, rp_placement_copies(&placement), structure->part_count)) {
        return;
    }
    for (uint32_t copy = 0; copy < rp_placement_copies(&placement); copy++) {
        rp_site site = site_at(structure, name, rp_placement_pose(&placement, copy));
        site.place = object->place;
        if (!is_within_bounds(&site)) {
            rp_report_error(report, object->place,
                            "this structure reaches more than %d metres from the origin",
                            RP_MAX_COORDINATE_METRES);
            return;
        }
        *RP_LIST_PUSH(self->sites) = site;
        self->part_count += structure->part_count;
    }
}

static rp_box_tree plant_sites(rp_arena *arena, const rp_site *sites, uint32_t count) {
    rp_box_node *leaves = rp_allocate(count + 1, sizeof *leaves);
    for (uint32_t site = 0; site < count; site++) {
        leaves[site].box = rp_box_out_of(sites[site].structure->box, &sites[site].placement);
        leaves[site].number = site;
    }
    rp_box_tree tree = rp_box_tree_build(arena, leaves, count);
    rp_free(leaves);
    return tree;
}

rp_site_plan rp_site_plan_compile(rp_compiler *compiler, const rp_value *value) {
    draft self = {.report = compiler->report,
                  .destruction = rp_builder_of(compiler)->game->destruction};
    RP_EACH_VALUE (object, rp_expect_list(self.report, value)) {
        if (rp_expect_shape(self.report, object, &rp_site_shape)) {
            add_sites(&self, object);
        }
    }
    rp_site_plan plan = {.site_count = self.sites.count, .part_count = self.part_count};
    plan.sites =
        rp_arena_copy(compiler->arena, self.sites.items, sizeof(rp_site) * self.sites.count);
    plan.tree = plant_sites(compiler->arena, plan.sites, plan.site_count);
    if (plan.site_count > 0 && self.report->error_count == 0) {
        plan.map = rp_ground_map_build(compiler->arena, &plan.tree);
    }
    rp_free(self.sites.items);
    return plan;
}
