// What `riposte fracture` says of its work. The bonds and anchors are those that a game finds in
// the files.
#include "cli/fracture_job.h"
#include "command/output.h"

#include <cJSON.h>

typedef struct {
    uint32_t leaves;
    uint32_t bonds;
    uint32_t anchors;
    uint32_t floating;
    rp_vec3 floating_at; // one such group
    rp_vec3 size;
    double volume_before;
    double volume_after;
    double hull_volume; // of the parts that are there before anything breaks
} summary;

static summary sum_up(const rp_fracture_job *self, const rp_structure *structure) {
    double unit = pow((double)self->shells.unit * (double)self->asked.scale, 3);
    summary sum = {.volume_before = self->shells.volume * unit, .size = rp_fracture_size(self)};
    for (uint32_t index = 0; index < self->parts.count; index++) {
        const rp_fractured_part *part = &self->parts.items[index];
        sum.leaves += part->is_leaf;
        sum.volume_after += part->is_leaf ? part->fragment.volume * unit : 0;
        sum.hull_volume += part->parent == RP_NO_NODE
                               ? (double)rp_convex_mass(&structure->parts[index].convex, 1).volume
                               : 0;
    }
    for (const rp_bond *bond = structure->bonds; bond < structure->bonds + structure->bond_count;
         bond++) {
        sum.bonds += bond->leaves[1] != RP_NO_PART;
        sum.anchors += bond->leaves[1] == RP_NO_PART && bond->area > 0;
        if (bond->area == 0 && !structure->is_prop) {
            sum.floating++;
            sum.floating_at = bond->centre;
        }
    }
    return sum;
}

static void warn(rp_fracture_job *self, const summary *sum) {
    rp_report *report = &self->input.report;
    if (sum->floating > 0) {
        rp_report_warning(report, self->input.place,
                          "no bonds lead to an anchor from %u group%s of parts, one at [%.4g, "
                          "%.4g, %.4g]; make the mesh's pieces touch, or see --anchors",
                          sum->floating, sum->floating == 1 ? "" : "s", sum->floating_at.x + 0.0,
                          sum->floating_at.y + 0.0, sum->floating_at.z + 0.0);
    }
    if (fabs(sum->volume_after / sum->volume_before - 1) > 0.001) {
        rp_report_warning(report, self->input.place,
                          "the parts have %.1f%% of the mesh's volume: its surface passes through "
                          "itself, or is very thin",
                          100 * sum->volume_after / sum->volume_before);
    }
    if (sum->hull_volume > 2 * sum->volume_before) {
        rp_report_warning(report, self->input.place,
                          "the parts collide as convex hulls of %.1f times the mesh's volume; more "
                          "--cells follow its hollows better",
                          sum->hull_volume / sum->volume_before);
    }
}

static void print_json(const rp_fracture_job *self, const summary *sum) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "model", self->model.shown_path);
    cJSON_AddStringToObject(object, "structure", self->structure.shown_path);
    cJSON_AddNumberToObject(object, "parts", self->parts.count);
    cJSON_AddNumberToObject(object, "leaves", sum->leaves);
    cJSON_AddNumberToObject(object, "bonds", sum->bonds);
    cJSON_AddNumberToObject(object, "anchors", sum->anchors);
    cJSON_AddNumberToObject(object, "floating", sum->floating);
    cJSON_AddItemToObject(
        object, "size",
        cJSON_CreateFloatArray((float[]){sum->size.x, sum->size.y, sum->size.z}, 3));
    cJSON_AddNumberToObject(object, "volume_before", sum->volume_before);
    cJSON_AddNumberToObject(object, "volume_after", sum->volume_after);
    cJSON_AddNumberToObject(object, "hull_volume", sum->hull_volume);
    char *text = cJSON_PrintUnformatted(object);
    printf("%s\n", text);
    cJSON_free(text);
    cJSON_Delete(object);
}

static void print_text(const rp_fracture_job *self, const summary *sum) {
    printf("Size: %.4g by %.4g by %.4g metres\n", (double)sum->size.x, (double)sum->size.y,
           (double)sum->size.z);
    printf("Parts: %u, of which %u are leaves\nBonds: %u\nAnchors: %u\nVolume: %.6g cubic metres "
           "before, %.6g after\n",
           self->parts.count, sum->leaves, sum->bonds, sum->anchors, sum->volume_before,
           sum->volume_after);
    rp_print_line(stdout, "Wrote %s", self->model.shown_path);
    rp_print_line(stdout, "Wrote %s", self->structure.shown_path);
    if (self->material.path != NULL) {
        rp_print_line(stdout, "Wrote %s", self->material.shown_path);
    }
}

void rp_fracture_summarise(rp_fracture_job *self, const rp_structure *structure) {
    summary sum = sum_up(self, structure);
    warn(self, &sum);
    (self->asked.is_json ? print_json : print_text)(self, &sum);
}
