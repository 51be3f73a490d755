// Inner faces are always cut from a section of the uncut shell, so errors never build up from one
// cut to the next.
#include "fracture/fragment.h"

#include "fracture/joining.h"
#include "fracture/section.h"

#include <stdlib.h>

enum { MAX_PATCH_CORNERS = RP_MAX_CONVEX_FACES + 4 };

// In the shells' standard size.
static const float weld_step = 2.5e-4F;
static const double least_volume = 1e-7;
static const float widest_opening = 0.01F; // as a share of the area

typedef RP_LIST(rp_patch) patch_list;

typedef struct {
    rp_arena *arena;
    const rp_shells *shells;
    const rp_shell *shell;
    const rp_convex *cell;
    patch_list patches;
} cutter;

// Returns the area that is left.
static float add_clipped(cutter *self, rp_patch patch, const rp_face *own_face) {
    rp_vec3 polygons[2][MAX_PATCH_CORNERS];
    const rp_convex *cell = self->cell;
    uint32_t turn = 0;
    for (const rp_face *face = cell->faces;
         face < cell->faces + cell->face_count && patch.corner_count > 0; face++) {
        if (face->is_inner && face != own_face) {
            patch.corner_count =
                rp_polygon_clip(patch.corners, patch.corner_count, &face->plane, polygons[turn]);
            patch.corners = polygons[turn];
            turn = 1 - turn;
        }
    }
    rp_vec3 centre;
    float area = rp_polygon_measure(patch.corners, patch.corner_count, &centre);
    if (area > 0) {
        patch.corners =
            rp_arena_copy(self->arena, patch.corners, sizeof(rp_vec3) * patch.corner_count);
        *RP_LIST_PUSH(self->patches) = patch;
    }
    return area;
}

static void add_surface(cutter *self) {
    rp_box box = rp_box_grow(rp_convex_box(self->cell), weld_step);
    const rp_vec3 *points = self->shells->points;
    for (uint32_t index = 0; index < self->shell->triangle_count; index++) {
        const rp_shell_triangle *source = &self->shell->triangles[index];
        rp_vec3 corners[3] = {points[source->points[0]], points[source->points[1]],
                              points[source->points[2]]};
        if (rp_boxes_meet(box, rp_box_around(corners))) {
            add_clipped(self, (rp_patch){.corners = corners, .corner_count = 3, .source = source},
                        NULL);
        }
    }
}

// A face that is wholly inside the shell stays one patch.
static void add_cap(cutter *self, const rp_face *face) {
    rp_points section = rp_section_of(self->shells, self->shell, face->plane);
    uint32_t first = self->patches.count;
    float area = 0;
    for (uint32_t index = 0; index + 2 < section.count; index += 3) {
        area +=
            add_clipped(self, (rp_patch){section.items + index, 3, NULL, face->plane.normal}, face);
    }
    free(section.items);
    rp_patch whole = {self->cell->corners + face->first_corner, face->corner_count, NULL,
                      face->plane.normal};
    rp_vec3 centre;
    if (self->patches.count > first &&
        area > 0.999999F * rp_polygon_measure(whole.corners, whole.corner_count, &centre)) {
        self->patches.items[first] = whole;
        self->patches.count = first + 1;
    }
}

// Gives each patch the number of the first that it is connected with.
static uint32_t *connect(rp_arena *scratch, const patch_list *patches) {
    rp_points points = {0};
    RP_LIST(uint32_t) owners = {0};
    for (uint32_t patch = 0; patch < patches->count; patch++) {
        for (uint32_t corner = 0; corner < patches->items[patch].corner_count; corner++) {
            *RP_LIST_PUSH(points) = patches->items[patch].corners[corner];
            *RP_LIST_PUSH(owners) = patch;
        }
    }
    const uint32_t *welded = rp_weld(scratch, points.items, points.count, weld_step);
    uint32_t *sets = rp_sets_create(scratch, patches->count);
    for (uint32_t point = 0; point < owners.count; point++) {
        rp_sets_join(sets, owners.items[point], owners.items[welded[point]]);
    }
    for (uint32_t patch = 0; patch < patches->count; patch++) {
        sets[patch] = rp_set_of(sets, patch);
    }
    free(points.items);
    free(owners.items);
    return sets;
}

// Of some patches.
typedef struct {
    rp_box box;
    double volume;
    float area;
    rp_vec3 opening; // the sum of their areas along their normals, which is zero if they close
    rp_vec3 corner_sum;
    uint32_t corner_count;
    bool is_kept;
} tally;

static void count_patch(tally *sum, const rp_patch *patch, rp_vec3 origin) {
    const rp_vec3 *corners = patch->corners;
    for (uint32_t index = 0; index < patch->corner_count; index++) {
        sum->box = rp_box_join(sum->corner_count++ > 0 ? sum->box : RP_NO_BOX,
                               (rp_box){corners[index], corners[index]});
        sum->corner_sum = rp_vec3_add(sum->corner_sum, corners[index]);
    }
    for (uint32_t index = 2; index < patch->corner_count; index++) {
        rp_vec3 span = rp_vec3_cross(rp_vec3_subtract(corners[index - 1], corners[0]),
                                     rp_vec3_subtract(corners[index], corners[0]));
        sum->volume += rp_cone_volume(origin, corners[0], corners[index - 1], corners[index]);
        sum->area += rp_vec3_length(span) / 2;
        sum->opening = rp_vec3_along(sum->opening, span, 0.5F);
    }
}

static rp_vec3 middle_of(const tally *sum) {
    return rp_vec3_scale(sum->corner_sum, 1 / (float)sum->corner_count);
}

// The solid angles of its faces add up to a whole sphere from inside, and to nothing from outside.
bool rp_fragment_holds(const rp_fragment *fragment, rp_vec3 point) {
    float half_angle = 0;
    for (const rp_patch *patch = fragment->patches;
         patch < fragment->patches + fragment->patch_count; patch++) {
        rp_vec3 a = rp_vec3_normalize(rp_vec3_subtract(patch->corners[0], point));
        for (uint32_t index = 2; index < patch->corner_count; index++) {
            rp_vec3 b = rp_vec3_normalize(rp_vec3_subtract(patch->corners[index - 1], point));
            rp_vec3 c = rp_vec3_normalize(rp_vec3_subtract(patch->corners[index], point));
            half_angle += rp_atan2(rp_vec3_dot(a, rp_vec3_cross(b, c)),
                                   1 + rp_vec3_dot(a, b) + rp_vec3_dot(b, c) + rp_vec3_dot(c, a));
        }
    }
    return half_angle > RP_PI;
}

// The cell may also hold some of the whole's siblings. What a cell has of one triangle is convex,
// so it belongs to only one of them. A set without any triangle is convex itself.
static tally *weigh_sets(rp_arena *scratch, const cutter *self, const uint32_t *sets,
                         const rp_fragment *whole) {
    bool *is_own = RP_ARENA_NEW(scratch, bool, self->shell->triangle_count);
    for (uint32_t index = 0; index < whole->patch_count; index++) {
        if (whole->patches[index].source != NULL) {
            is_own[whole->patches[index].source - self->shell->triangles] = true;
        }
    }
    tally *sums = RP_ARENA_NEW(scratch, tally, self->patches.count);
    const rp_patch *patches = self->patches.items;
    for (uint32_t index = 0; index < self->patches.count; index++) {
        count_patch(&sums[sets[index]], &patches[index], patches[sets[index]].corners[0]);
        sums[sets[index]].is_kept |=
            patches[index].source != NULL && is_own[patches[index].source - self->shell->triangles];
    }
    for (uint32_t index = 0; index < self->patches.count; index++) {
        if (sets[index] == index && patches[index].source == NULL) {
            sums[index].is_kept = rp_fragment_holds(whole, middle_of(&sums[index]));
        }
    }
    return sums;
}

static bool is_solid(const tally *sum) {
    return sum->is_kept && sum->volume > least_volume &&
           rp_vec3_length(sum->opening) < widest_opening * sum->area;
}

// A cavity or a stray sliver goes with the nearest solid; or with the largest set, if the shell
// passes through itself so that none closes. Gives `count` if there is only dust.
static uint32_t find_host(const tally *sums, uint32_t count, uint32_t set) {
    uint32_t nearest = count;
    uint32_t largest = count;
    float least = FLT_MAX;
    for (uint32_t other = 0; other < count && !is_solid(&sums[set]); other++) {
        const tally *sum = &sums[other];
        if (sum->is_kept && sum->volume > (largest < count ? sums[largest].volume : least_volume)) {
            largest = other;
        }
        if (is_solid(sum) && rp_boxes_meet(rp_box_grow(sum->box, weld_step), sums[set].box) &&
            rp_vec3_distance(middle_of(sum), middle_of(&sums[set])) < least) {
            least = rp_vec3_distance(middle_of(sum), middle_of(&sums[set]));
            nearest = other;
        }
    }
    if (is_solid(&sums[set])) {
        return set;
    }
    return nearest < count ? nearest : largest;
}

static rp_fragment make_fragment(const cutter *self, const patch_list *patches) {
    tally sum = {0};
    for (uint32_t index = 0; index < patches->count; index++) {
        count_patch(&sum, &patches->items[index], patches->items->corners[0]);
    }
    return (rp_fragment){
        self->shell,
        *self->cell,
        rp_arena_copy(self->arena, patches->items, sizeof(rp_patch) * patches->count),
        patches->count,
        sum.box,
        sum.volume};
}

static rp_fragments sort_out(const cutter *self, const rp_fragment *whole) {
    rp_arena scratch = {0};
    uint32_t count = self->patches.count;
    const uint32_t *sets = connect(&scratch, &self->patches);
    const tally *sums = weigh_sets(&scratch, self, sets, whole);
    uint32_t *hosts = RP_ARENA_NEW(&scratch, uint32_t, count);
    patch_list *guests = RP_ARENA_NEW(&scratch, patch_list, count + 1);
    for (uint32_t index = 0; index < count; index++) {
        if (sets[index] == index) {
            hosts[index] = sums[index].is_kept ? find_host(sums, count, index) : count;
        }
        patch_list *list = &guests[hosts[sets[index]]];
        *RP_LIST_PUSH(*list) = self->patches.items[index];
    }
    rp_fragment *made = RP_ARENA_NEW(&scratch, rp_fragment, count);
    uint32_t made_count = 0;
    for (uint32_t host = 0; host <= count; host++) {
        if (host < count && guests[host].count > 0) {
            made[made_count] = make_fragment(self, &guests[host]);
            made_count += made[made_count].volume > least_volume;
        }
        free(guests[host].items);
    }
    rp_fragments fragments = {rp_arena_copy(self->arena, made, sizeof *made * made_count),
                              made_count};
    rp_arena_release(&scratch);
    return fragments;
}

rp_fragment rp_fragment_whole(rp_arena *arena, const rp_shells *shells, const rp_shell *shell) {
    rp_carving box;
    rp_carving_begin_box(&box, rp_box_grow(shell->box, 0.01F));
    rp_convex view = rp_carving_view(&box);
    rp_convex cell = rp_convex_copy(arena, &view);
    cutter self = {.arena = arena, .shells = shells, .shell = shell, .cell = &cell};
    add_surface(&self);
    rp_fragment whole = make_fragment(&self, &self.patches);
    free(self.patches.items);
    return whole;
}

rp_fragments rp_fragment_cut(rp_arena *arena, const rp_shells *shells, const rp_fragment *whole,
                             const rp_convex *cell) {
    rp_convex kept = rp_convex_copy(arena, cell);
    cutter self = {.arena = arena, .shells = shells, .shell = whole->shell, .cell = &kept};
    add_surface(&self);
    for (const rp_face *face = kept.faces; face < kept.faces + kept.face_count; face++) {
        if (face->is_inner) {
            add_cap(&self, face);
        }
    }
    rp_fragments fragments = sort_out(&self, whole);
    free(self.patches.items);
    return fragments;
}
