#include "fracture/fracture.h"

#include "base/hash.h"
#include "destruction/voronoi.h"

#include <stdlib.h>

enum { CANDIDATES = 4, ATTEMPTS = 24 };

// In the shells' standard size. Anything thinner is dust, of which no hull could be made.
static const double least_thickness = 1e-4;

typedef struct {
    rp_arena *arena;
    const rp_shells *shells;
    rp_fracture_options options;
    uint32_t generator;
    rp_fractured_parts parts;
} splitter;

// One that fills little of its box gets a point of its surface instead.
static rp_vec3 any_point(splitter *self, const rp_fragment *fragment) {
    rp_vec3 size = rp_vec3_subtract(fragment->box.highest, fragment->box.lowest);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        rp_vec3 point = fragment->box.lowest;
        point.x += size.x * rp_random_fraction(&self->generator);
        point.y += size.y * rp_random_fraction(&self->generator);
        point.z += size.z * rp_random_fraction(&self->generator);
        if (rp_fragment_holds(fragment, point)) {
            return point;
        }
    }
    const rp_vec3 *corners =
        fragment->patches[rp_random_below(&self->generator, fragment->patch_count)].corners;
    rp_vec3 point = rp_vec3_blend(corners[0], corners[1], rp_random_fraction(&self->generator));
    return rp_vec3_blend(point, corners[2], rp_random_fraction(&self->generator));
}

// Each seed is the candidate that is furthest from the earlier ones.
static void scatter(splitter *self, const rp_fragment *fragment, rp_vec3 *seeds, uint32_t count) {
    for (uint32_t seed = 0; seed < count; seed++) {
        float most_room = -1;
        for (int candidate = 0; candidate < CANDIDATES; candidate++) {
            rp_vec3 point = any_point(self, fragment);
            float room = FLT_MAX;
            for (uint32_t other = 0; other < seed; other++) {
                room = rp_min(room, rp_vec3_distance(point, seeds[other]));
            }
            if (room > most_room) {
                most_room = room;
                seeds[seed] = point;
            }
        }
    }
}

// What is much smaller than is usual at its level gets fewer.
static uint32_t count_cells(const splitter *self, const rp_fragment *fragment, uint32_t level) {
    double cells = self->options.cells;
    double share = fragment->volume / self->shells->volume * pow(cells, level);
    return (uint32_t)fmax(round(cells * fmin(level == 0 ? share : 1.5 * share, 1)), 1);
}

static bool is_dust(const rp_fragment *fragment) {
    double size = rp_vec3_distance(fragment->box.lowest, fragment->box.highest);
    return fragment->patch_count == 0 || fragment->volume < least_thickness * size * size / 4;
}

static void divide(splitter *self, const rp_fragment *whole, uint32_t parent, uint32_t level);

static void add_part(splitter *self, const rp_fragment *fragment, uint32_t parent, uint32_t level) {
    if (is_dust(fragment)) {
        return;
    }
    *RP_LIST_PUSH(self->parts) = (rp_fractured_part){*fragment, parent, true};
    if (parent != RP_NO_NODE) {
        self->parts.items[parent].is_leaf = false;
    }
    divide(self, fragment, self->parts.count - 1, level + 1);
}

// False if a cell has too many faces.
static bool carve_cells(const rp_fragment *whole, const rp_vec3 *seeds, uint32_t count,
                        rp_carving *cells) {
    uint64_t work = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        rp_carving_begin(&cells[seed], &whole->cell);
        if (!rp_voronoi_carve(&cells[seed], seeds, count, seed, &work)) {
            return false;
        }
    }
    return true;
}

// The depth bounds the recursion.
static void divide(splitter *self, const rp_fragment *whole, uint32_t parent, uint32_t level) {
    if (level == self->options.depth) {
        return;
    }
    uint32_t count = count_cells(self, whole, level);
    rp_vec3 seeds[RP_MAX_VORONOI_SEEDS];
    scatter(self, whole, seeds, count);
    rp_carving *cells = rp_allocate(count, sizeof *cells);
    bool is_cut = count > 1 && carve_cells(whole, seeds, count, cells);
    for (uint32_t seed = 0; is_cut && seed < count; seed++) {
        rp_convex cell = rp_carving_view(&cells[seed]);
        rp_fragments fragments = cell.face_count > 0
                                     ? rp_fragment_cut(self->arena, self->shells, whole, &cell)
                                     : (rp_fragments){0};
        for (uint32_t index = 0; index < fragments.count; index++) {
            add_part(self, &fragments.items[index], parent, level);
        }
    }
    free(cells);
    if (!is_cut && parent == RP_NO_NODE) {
        add_part(self, whole, parent, level);
    } else if (!is_cut) {
        divide(self, whole, parent, level + 1);
    }
}

rp_fractured_parts rp_fracture(rp_arena *arena, const rp_shells *shells,
                               rp_fracture_options options) {
    splitter self = {arena, shells, options, rp_hash_pair(options.seed, 0), {0}};
    for (uint32_t shell = 0; shell < shells->shell_count; shell++) {
        rp_fragment whole = rp_fragment_whole(arena, shells, &shells->shells[shell]);
        if (!is_dust(&whole)) {
            divide(&self, &whole, RP_NO_NODE, 0);
        }
    }
    return self.parts;
}
