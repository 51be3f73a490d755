// A shape is the outline of something convex on the ground, with the height of its top. One that
// stands on edge has only two corners.
#include "admin/dashboard_json.h"
#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    rp_spot corners[RP_MAX_CONVEX_CORNERS + 1];
    uint32_t count;
    int32_t top;
} outline;

static int compare_spots(const void *first, const void *second) {
    const rp_spot *a = first;
    const rp_spot *b = second;
    return a->x != b->x ? a->x - b->x : a->z - b->z;
}

static bool bends_outwards(const rp_spot *last_two, rp_spot next) {
    rp_spot a = last_two[0];
    rp_spot b = last_two[1];
    return (int64_t)(b.x - a.x) * (next.z - a.z) > (int64_t)(b.z - a.z) * (next.x - a.x);
}

// The first `fixed_count` corners stay.
static void extend(outline *shape, rp_spot next, uint32_t fixed_count) {
    while (shape->count > fixed_count && !bends_outwards(&shape->corners[shape->count - 2], next)) {
        shape->count--;
    }
    shape->corners[shape->count++] = next;
}

// Andrew's monotone chain, in whole numbers so that it is exact. Reorders the spots.
static void wrap(outline *shape, rp_spot *spots, uint32_t count) {
    qsort(spots, count, sizeof *spots, compare_spots);
    shape->count = 0;
    shape->top = INT32_MIN;
    for (uint32_t index = 0; index < count; index++) {
        extend(shape, spots[index], 1);
        shape->top = spots[index].y > shape->top ? spots[index].y : shape->top;
    }
    uint32_t first_half = shape->count;
    for (uint32_t index = count; index > 1; index--) {
        extend(shape, spots[index - 2], first_half);
    }
    shape->count -= shape->count > 1; // it has come round to the first again
}

static double metres_of(int32_t coordinate) {
    return (double)coordinate / RP_SPOTS_IN_METRE;
}

static cJSON *add_shape(cJSON *list, const outline *shape, uint32_t colour) {
    cJSON *json = rp_json_append_object(list);
    cJSON *numbers = cJSON_AddArrayToObject(json, "outline");
    for (uint32_t index = 0; index < shape->count; index++) {
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(metres_of(shape->corners[index].x)));
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(metres_of(shape->corners[index].z)));
    }
    cJSON_AddNumberToObject(json, "top", metres_of(shape->top));
    char text[sizeof "#rrggbb"];
    snprintf(text, sizeof text, "#%06x", colour & 0xffffffU);
    cJSON_AddStringToObject(json, "colour", text);
    return json;
}

static void add_part(cJSON *list, const rp_sketched_part *part) {
    rp_spot spots[RP_MAX_CONVEX_CORNERS];
    for (uint32_t index = 0; index < part->convex.corner_count; index++) {
        spots[index] = rp_spot_of(rp_matrix_point(&part->placement, part->convex.corners[index]));
    }
    outline shape;
    wrap(&shape, spots, part->convex.corner_count);
    cJSON *json = add_shape(list, &shape, part->colour);
    if (part->is_loose) {
        cJSON_AddTrueToObject(json, "is_loose");
    }
}

static cJSON *add_site(cJSON *sites, uint32_t number) {
    cJSON *json = rp_json_append_object(sites);
    rp_json_add_count(json, "site", number);
    return cJSON_AddArrayToObject(json, "shapes");
}

cJSON *rp_json_wrecks(const rp_sketch *sketch) {
    cJSON *wrecks = cJSON_CreateArray();
    for (uint32_t index = 0; index < sketch->wreck_count; index++) {
        const rp_sketched_wreck *wreck = &sketch->wrecks[index];
        cJSON *shapes = add_site(wrecks, wreck->site);
        for (uint32_t part = 0; part < wreck->part_count; part++) {
            add_part(shapes, &wreck->parts[part]);
        }
    }
    return wrecks;
}

static uint64_t hash_part(uint64_t hash, const rp_sketched_part *part) {
    hash = rp_hash_bytes(hash + part->is_loose, &part->placement, sizeof part->placement);
    return rp_hash_bytes(hash, part->convex.corners, part->convex.corner_count * sizeof(rp_vec3));
}

uint64_t rp_wrecks_revision(const rp_sketch *sketch) {
    uint64_t hash = 0;
    for (uint32_t index = 0; index < sketch->wreck_count; index++) {
        const rp_sketched_wreck *wreck = &sketch->wrecks[index];
        hash = rp_scramble(hash + wreck->site + 1);
        for (uint32_t part = 0; part < wreck->part_count; part++) {
            hash = hash_part(hash, &wreck->parts[part]);
        }
    }
    return hash;
}

// Returns how many shapes had no room.
static uint32_t add_whole_sites(cJSON *sites, const rp_site_plan *plan) {
    uint32_t count = 0;
    for (uint32_t number = 0; plan != NULL && number < plan->site_count; number++) {
        const rp_site *site = &plan->sites[number];
        const rp_structure *structure = site->structure;
        cJSON *shapes = count < RP_MAX_LEVEL_SHAPES ? add_site(sites, number) : NULL;
        for (uint32_t root = 0; root < structure->part_count; root = structure->parts[root].end) {
            const rp_part *part = &structure->parts[root];
            if (count++ < RP_MAX_LEVEL_SHAPES) {
                add_part(shapes,
                         &(rp_sketched_part){part->convex, site->placement, part->colour, false});
            }
        }
    }
    return count - rp_min_u32(count, RP_MAX_LEVEL_SHAPES);
}

typedef struct {
    const rp_level_triangle *triangle;
    float area;
} surface;

static int compare_surfaces(const void *first, const void *second) {
    const surface *a = first;
    const surface *b = second;
    if (a->area != b->area) {
        return a->area < b->area ? 1 : -1;
    }
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

// Those that do not face down, the largest first.
static uint32_t list_surfaces(const rp_level *level, surface *surfaces) {
    const float least_rise = -0.01F;
    uint32_t count = 0;
    for (uint32_t index = 0; index < level->triangle_count; index++) {
        const rp_vec3 *corners = level->triangles[index].corners;
        rp_vec3 normal = rp_vec3_cross(rp_vec3_subtract(corners[1], corners[0]),
                                       rp_vec3_subtract(corners[2], corners[0]));
        float length = rp_vec3_length(normal);
        if (normal.y > least_rise * length) {
            surfaces[count++] = (surface){&level->triangles[index], length / 2};
        }
    }
    qsort(surfaces, count, sizeof *surfaces, compare_surfaces);
    return count;
}

// Returns how many had no room.
static uint32_t add_triangles(cJSON *shapes, const rp_level *level) {
    if (level == NULL) {
        return 0;
    }
    surface *surfaces = rp_allocate(level->triangle_count + 1, sizeof *surfaces);
    uint32_t count = list_surfaces(level, surfaces);
    uint32_t shown_count = rp_min_u32(count, RP_MAX_LEVEL_SHAPES);
    for (uint32_t index = 0; index < shown_count; index++) {
        const rp_level_triangle *triangle = surfaces[index].triangle;
        rp_spot spots[] = {rp_spot_of(triangle->corners[0]), rp_spot_of(triangle->corners[1]),
                           rp_spot_of(triangle->corners[2])};
        outline shape;
        wrap(&shape, spots, RP_COUNT_OF(spots));
        add_shape(shapes, &shape, triangle->colour);
    }
    free(surfaces);
    return count - shown_count;
}

cJSON *rp_json_level(const rp_game *game, const rp_level *level) {
    cJSON *json = cJSON_CreateObject();
    rp_json_add_text(json, "name",
                     level != NULL ? game->level_names.list.items[level->number].text : NULL);
    uint32_t omitted_count = add_triangles(cJSON_AddArrayToObject(json, "shapes"), level);
    omitted_count +=
        add_whole_sites(cJSON_AddArrayToObject(json, "sites"), rp_site_plan_of(game, level));
    rp_json_add_count(json, "omitted_shapes", omitted_count);
    return json;
}
