// The shape whose triangles come from a glTF file.
#include "anim/model.h"
#include "character/level_shapes.h"

static uint32_t mean_colour(const rp_scenery *scenery, const uint32_t *corners) {
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        uint32_t sum = 0;
        for (int corner = 0; corner < 3; corner++) {
            sum += scenery->vertices[corners[corner]].colour[channel];
        }
        colour = colour << 8 | (sum + 1) / 3;
    }
    return colour;
}

void rp_draft_add_model(rp_level_draft *draft, const rp_value *shape) {
    rp_report *report = draft->report;
    float scale = rp_expect_number(report, rp_value_member(shape, "scale"), 1e-4F, 1e4F, 1);
    const rp_value *path = rp_expect_member(report, shape, "model");
    if (!rp_expect_kind(report, path, RP_VALUE_TEXT)) {
        return;
    }
    const rp_scenery *scenery = rp_scenery_load(draft->content, path->text, path->place);
    if (scenery == NULL || !rp_draft_has_room(draft, shape, scenery->index_count / 3)) {
        return;
    }
    if (scenery->index_count == 0) {
        rp_report_error(report, path->place, "the scene of \"%s\" has no triangles", path->text);
    }
    bool is_painted = rp_value_member(shape, "colour") != NULL;
    for (uint32_t first = 0; first < scenery->index_count; first += 3) {
        const uint32_t *corners = scenery->indices + first;
        rp_level_triangle *triangle = RP_LIST_PUSH(draft->triangles);
        for (int corner = 0; corner < 3; corner++) {
            triangle->corners[corner] =
                rp_vec3_scale(scenery->vertices[corners[corner]].position, scale);
        }
        triangle->colour = is_painted ? draft->colour : mean_colour(scenery, corners);
    }
}
