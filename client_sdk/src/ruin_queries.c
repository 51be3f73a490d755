// The public functions that read structures and their ruin.
#include "destruction/solids.h"
#include "destruction/triangles.h"
#include "src/client.h"
#include "src/public_geometry.h"
#include "src/ruin_display.h"

// NULL, after recording why if that is a mistake, if there is nothing to list.
static rp_ruin_display *display_for_list(rp_inner_client *client, const void *array,
                                         size_t capacity) {
    rp_play *play = rp_client_play_for_list(client, array, capacity);
    return play != NULL ? rp_ruin_display_of(play) : NULL;
}

static rp_result check_number(const rp_inner_client *client, const char *noun, uint32_t number,
                              uint32_t count) {
    return number < count
               ? RP_OK
               : rp_client_fail(client, RP_ERROR_ARGUMENT, "there is no %s %u, only %u of them",
                                noun, number, count);
}

static uint32_t site_count(const rp_play *play) {
    return play->ruin != NULL ? play->ruin->plan->site_count : 0;
}

static uint32_t material_count(const rp_game *game) {
    return game->destruction != NULL ? game->destruction->material_names.list.count : 0;
}

static rp_ruin_display *display_for_site(rp_inner_client *client, uint32_t site, const void *array,
                                         size_t capacity) {
    rp_play *play = rp_client_play_for_list(client, array, capacity);
    bool is_there = play != NULL && check_number(client, "site", site, site_count(play)) == RP_OK;
    return is_there ? rp_ruin_display_of(play) : NULL;
}

rp_result rp_inner_client_ruin(rp_inner_client *client, rp_ruin_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_ruin_display *display = rp_ruin_display_of(client->play);
    *info = (rp_ruin_info){.site_count = site_count(client->play),
                           .material_count = material_count(client->play->wire.game),
                           .revision = display != NULL ? display->revision : 1,
                           .is_catching_up = client->play->intake.is_catching_up};
    return RP_OK;
}

rp_result rp_inner_client_material(const rp_inner_client *client, uint32_t material,
                                   rp_material_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result == RP_OK) {
        result =
            check_number(client, "material", material, material_count(client->play->wire.game));
    }
    if (result == RP_OK) {
        const rp_material *found = &client->play->wire.game->destruction->materials[material];
        *info = (rp_material_info){.name = found->name,
                                   .density = found->density,
                                   .is_transparent = found->is_transparent};
    }
    return result;
}

rp_result rp_inner_client_site(rp_inner_client *client, uint32_t site, rp_site_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result == RP_OK) {
        result = check_number(client, "site", site, site_count(client->play));
    }
    if (result != RP_OK) {
        return result;
    }
    const rp_ruin_display *display = rp_ruin_display_of(client->play);
    const rp_destruction *destruction = client->play->wire.game->destruction;
    const rp_site *placed = &display->ruin->plan->sites[site];
    const rp_shown_site *shown = &display->sites[site];
    uint32_t structure = (uint32_t)(placed->structure - destruction->structures);
    rp_box box = rp_box_out_of(placed->structure->box, &placed->placement);
    *info = (rp_site_info){.name = placed->name != NULL ? placed->name : "",
                           .structure = destruction->structure_names.list.items[structure].text,
                           .shape = shown->shape != 0 ? shown->shape : structure,
                           .part_count = rp_ruin_structure(display->ruin, site)->part_count,
                           .revision = rp_max_u32(shown->revision, 1),
                           .pose = rp_ruin_pose_of(placed->pose),
                           .lowest = rp_vector_of(box.lowest),
                           .highest = rp_vector_of(box.highest)};
    return RP_OK;
}

static void add_number(uint32_t *numbers, size_t capacity, size_t *count, uint32_t number) {
    if (*count < capacity) {
        numbers[*count] = number;
    }
    ++*count;
}

size_t rp_inner_client_changed_sites(rp_inner_client *client, uint32_t revision, uint32_t *sites,
                                     size_t capacity) {
    const rp_ruin_display *display = display_for_list(client, sites, capacity);
    size_t count = 0;
    if (display != NULL && revision == 0) {
        for (uint32_t site = 0; site < site_count(display->play); site++) {
            add_number(sites, capacity, &count, site);
        }
    } else if (display != NULL) {
        for (uint32_t site = display->latest_site;
             site != RP_NO_SITE && display->sites[site].revision > revision;
             site = display->sites[site].earlier) {
            add_number(sites, capacity, &count, site);
        }
    }
    return count;
}

size_t rp_inner_client_standing_parts(rp_inner_client *client, uint32_t site, uint32_t *parts,
                                      size_t capacity) {
    const rp_ruin_display *display = display_for_site(client, site, parts, capacity);
    if (display == NULL) {
        return 0;
    }
    const rp_wreck *wreck = display->ruin->wrecks[site];
    const rp_structure *structure = rp_ruin_structure(display->ruin, site);
    size_t count = 0;
    for (uint32_t part = 0; part < structure->part_count;) {
        if (wreck != NULL && rp_part_is_broken(wreck, part)) {
            part++;
            continue;
        }
        if (wreck == NULL || wreck->parts[part].piece == NULL) {
            add_number(parts, capacity, &count, part);
        }
        part = structure->parts[part].end;
    }
    return count;
}

static rp_ruin_triangle public_triangle(const rp_part_triangle *own, uint32_t material) {
    rp_ruin_triangle triangle = {.material = material, .is_inner = own->is_inner};
    for (int corner = 0; corner < 3; corner++) {
        triangle.corners[corner] = rp_vector_of(own->corners[corner]);
        triangle.normals[corner] = rp_vector_of(own->normals[corner]);
        triangle.colours[corner] = own->colours[corner];
    }
    return triangle;
}

size_t rp_ruin_triangles_of(const rp_part *part, rp_ruin_triangle *triangles, size_t capacity) {
    uint32_t count = rp_part_triangles(part, NULL, 0);
    uint32_t wanted = capacity < count ? (uint32_t)capacity : count;
    rp_part_triangle *own = rp_allocate(wanted + 1, sizeof *own);
    rp_part_triangles(part, own, wanted);
    for (uint32_t index = 0; index < wanted; index++) {
        triangles[index] = public_triangle(&own[index], part->material);
    }
    rp_free(own);
    return count;
}

size_t rp_inner_client_part_triangles(rp_inner_client *client, uint32_t site, uint32_t part,
                                      rp_ruin_triangle *triangles, size_t capacity) {
    const rp_ruin_display *display = display_for_site(client, site, triangles, capacity);
    const rp_structure *structure = display != NULL ? rp_ruin_structure(display->ruin, site) : NULL;
    if (structure == NULL || check_number(client, "part", part, structure->part_count) != RP_OK) {
        return 0;
    }
    return rp_ruin_triangles_of(&structure->parts[part], triangles, capacity);
}

static rp_piece_info info_of(const rp_piece *piece) {
    return (rp_piece_info){.id = rp_shown_piece_id(piece),
                           .site = piece->site,
                           .parts = piece->parts,
                           .part_count = piece->part_count,
                           .pose = rp_ruin_pose_of(piece->pose),
                           .centre = rp_vector_of(rp_piece_centre(piece)),
                           .velocity = rp_vector_of(piece->velocity),
                           .kilograms = piece->mass.kilograms,
                           .is_resting = piece->is_resting};
}

size_t rp_inner_client_pieces(rp_inner_client *client, rp_piece_info *pieces, size_t capacity) {
    const rp_ruin_display *display = display_for_list(client, pieces, capacity);
    size_t count = 0;
    for (uint32_t site = 0; display != NULL && site < display->ruin->touched.count; site++) {
        const rp_wreck *wreck = display->ruin->touched.items[site];
        for (uint32_t index = 0; index < wreck->pieces.count; index++) {
            const rp_piece *piece = wreck->pieces.items[index];
            if (rp_shown_piece_of(piece)->is_placed && count++ < capacity) {
                pieces[count - 1] = info_of(piece);
            }
        }
    }
    return count;
}

size_t rp_inner_client_debris(rp_inner_client *client, rp_debris_info *debris, size_t capacity) {
    const rp_ruin_display *display = display_for_list(client, debris, capacity);
    return display != NULL ? rp_debris_list(&display->debris, debris, capacity) : 0;
}

rp_result rp_inner_client_trace_part(rp_inner_client *client, rp_vector from, rp_vector to,
                                     float radius, rp_part_hit *hit) {
    rp_result result = rp_client_check_pointer(client, hit);
    if (result == RP_OK) {
        result = rp_client_check_sweep(client, from, to, radius);
    }
    if (result != RP_OK) {
        return result;
    }
    const rp_ruin_display *display = rp_ruin_display_of(client->play);
    if (display == NULL) {
        *hit = (rp_part_hit){.fraction = rp_inner_client_trace(client, from, to, radius)};
        return RP_OK;
    }
    const rp_level *bare = rp_game_level(display->ruin->game, display->ruin->level.number);
    rp_level shown = rp_ruin_level_at(display->ruin, RP_PRESENT);
    rp_pill sphere = {.base = rp_vec3_of(from), .radius = radius};
    rp_hit met = {.fraction = rp_level_trace(bare, sphere.base, rp_vec3_of(to), radius)};
    rp_solid_part solid;
    *hit = (rp_part_hit){.fraction = met.fraction};
    if (rp_solids_trace(&shown.obstacles, &sphere, rp_vec3_subtract(rp_vec3_of(to), sphere.base),
                        &met, &solid)) {
        *hit = (rp_part_hit){.fraction = met.fraction,
                             .has_part = true,
                             .site = solid.site,
                             .part = solid.part,
                             .piece = rp_shown_piece_id(solid.piece),
                             .material = solid.structure->parts[solid.part].material,
                             .point = rp_vector_of(met.point),
                             .normal = rp_vector_of(met.normal)};
    }
    return RP_OK;
}
