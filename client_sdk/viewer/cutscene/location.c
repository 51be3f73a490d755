#include "cutscene/location.h"

static bool build_site(rp_location *location, uint32_t site, const rp_breach *breaches,
                       rp_ruins *ruins) {
    rp_part_mesh *mesh = &ruins->meshes[site];
    rp_part_mesh_release(mesh);
    rp_level_file_part part;
    for (uint32_t cursor = 0; rp_level_file_next_part(location->file, site, breaches,
                                                      location->breach_count, &cursor, &part);) {
        if (!rp_part_mesh_add(mesh, part.part, part.triangles, part.triangle_count,
                              part.is_clear)) {
            return false;
        }
    }
    rp_part_mesh_measure(mesh);
    return true;
}

bool rp_location_set(rp_location *location, rp_level_file *file, rp_solids *solids,
                     rp_ruins *ruins) {
    if (file != location->file) {
        rp_level_file_close(location->file);
    }
    *location = (rp_location){.file = file};
    rp_ruin_pass_clear(&solids->ruins);
    rp_ruins_release(ruins);
    if (file == NULL) {
        return rp_level_pass_load(&solids->level, NULL, 0);
    }
    size_t triangle_count = 0;
    uint32_t site_count = 0;
    const rp_triangle *triangles = rp_level_file_triangles(file, &triangle_count);
    const rp_ruin_pose *poses = rp_level_file_sites(file, &site_count);
    bool is_built = site_count == 0 || rp_ruins_make_room(ruins, site_count);
    const rp_breach none = {0};
    for (uint32_t site = 0; is_built && site < site_count; site++) {
        is_built = build_site(location, site, &none, ruins);
        rp_part_mesh_place(&ruins->meshes[site], &poses[site]);
    }
    return is_built && rp_level_pass_load(&solids->level, triangles, triangle_count);
}

bool rp_location_break(rp_location *location, const rp_marks *marks, uint32_t frame,
                       rp_ruins *ruins) {
    size_t count = rp_marks_count_breaches(marks, frame);
    if (count == location->breach_count) {
        return true;
    }
    location->breach_count = count;
    ruins->revision++;
    bool is_built = true;
    for (uint32_t site = 0; is_built && site < ruins->site_count; site++) {
        is_built =
            !rp_level_file_is_reached(location->file, site, marks->breaches, marks->breach_count) ||
            build_site(location, site, marks->breaches, ruins);
    }
    return is_built;
}
