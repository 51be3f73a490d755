#include "fracture/winding.h"

#include "fracture/joining.h"

#include <stdlib.h>

static int compare_numbers(uint32_t first, uint32_t second) {
    return (first > second) - (first < second);
}

static int compare_ends(const rp_shell_edge *first, const rp_shell_edge *second) {
    int order = compare_numbers(first->points[0], second->points[0]);
    return order != 0 ? order : compare_numbers(first->points[1], second->points[1]);
}

static int compare_edges(const void *first, const void *second) {
    const rp_shell_edge *a = first;
    const rp_shell_edge *b = second;
    int order = compare_ends(a, b);
    return order != 0 ? order : compare_numbers(a->triangle, b->triangle);
}

const rp_shell_edge *rp_edges_sort(rp_arena *arena, const rp_shell_triangle *triangles,
                                   uint32_t count) {
    rp_shell_edge *edges = RP_ARENA_NEW(arena, rp_shell_edge, 3 * (size_t)count);
    for (uint32_t edge = 0; edge < 3 * count; edge++) {
        uint32_t from = triangles[edge / 3].points[edge % 3];
        uint32_t to = triangles[edge / 3].points[(edge + 1) % 3];
        edges[edge] =
            (rp_shell_edge){{rp_min_u32(from, to), rp_max_u32(from, to)}, edge / 3, from > to};
    }
    qsort(edges, 3 * (size_t)count, sizeof *edges, compare_edges);
    return edges;
}

uint32_t rp_edges_skip_alike(const rp_shell_edge *edges, uint32_t count, uint32_t first) {
    uint32_t end = first + 1;
    while (end < count && compare_ends(&edges[first], &edges[end]) == 0) {
        end++;
    }
    return end;
}

void rp_triangle_turn(rp_shell_triangle *triangle) {
    uint32_t second = triangle->points[1];
    triangle->points[1] = triangle->points[2];
    triangle->points[2] = second;
    triangle->is_flipped = !triangle->is_flipped;
}

// A triangle's points from the lowest on, and then its number.
typedef struct {
    uint32_t points[3];
    uint32_t triangle;
} signature;

static int compare_signatures(const void *first, const void *second) {
    const signature *a = first;
    const signature *b = second;
    int order = memcmp(a->points, b->points, sizeof a->points);
    return order != 0 ? order : compare_numbers(a->triangle, b->triangle);
}

static const signature *sort_signatures(rp_arena *arena, const rp_shell_triangle *triangles,
                                        uint32_t count) {
    signature *signatures = RP_ARENA_NEW(arena, signature, count);
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t *points = triangles[index].points;
        uint32_t lowest = points[1] < points[0] ? 1 : 0;
        lowest = points[2] < points[lowest] ? 2 : lowest;
        signatures[index] = (signature){
            {points[lowest], points[(lowest + 1) % 3], points[(lowest + 2) % 3]}, index};
    }
    qsort(signatures, count, sizeof *signatures, compare_signatures);
    return signatures;
}

uint32_t rp_triangles_drop_doubles(rp_shell_triangle *triangles, uint32_t count) {
    rp_arena scratch = {0};
    const signature *sorted = sort_signatures(&scratch, triangles, count);
    bool *is_double = RP_ARENA_NEW(&scratch, bool, count);
    for (uint32_t index = 1; index < count; index++) {
        is_double[sorted[index].triangle] =
            memcmp(sorted[index].points, sorted[index - 1].points, sizeof sorted->points) == 0;
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (!is_double[index]) {
            triangles[kept++] = triangles[index];
        }
    }
    rp_arena_release(&scratch);
    return kept;
}

// Triangle t has the front 2 t and the back 2 t + 1. Each set is one side of a surface. An edge
// with more than two triangles says nothing about which of them belong together.
static uint32_t *join_sides(rp_arena *arena, const rp_shell_triangle *triangles, uint32_t count) {
    const rp_shell_edge *edges = rp_edges_sort(arena, triangles, count);
    uint32_t *sides = rp_sets_create(arena, 2 * count);
    for (uint32_t first = 0, end = 0; first < 3 * count; first = end) {
        end = rp_edges_skip_alike(edges, 3 * count, first);
        if (end - first == 2) {
            const rp_shell_edge *pair = edges + first;
            uint32_t clash = pair[0].leads_down == pair[1].leads_down;
            rp_sets_join(sides, 2 * pair[0].triangle, 2 * pair[1].triangle + clash);
            rp_sets_join(sides, 2 * pair[0].triangle + 1, 2 * pair[1].triangle + 1 - clash);
        }
    }
    return sides;
}

// A surface with only one side is left as it is.
uint32_t rp_triangles_agree(rp_shell_triangle *triangles, uint32_t count) {
    rp_arena scratch = {0};
    uint32_t *sides = join_sides(&scratch, triangles, count);
    uint32_t *fronts = RP_ARENA_NEW(&scratch, uint32_t, 2 * (size_t)count); // in each set
    for (uint32_t index = 0; index < count; index++) {
        fronts[rp_set_of(sides, 2 * index)]++;
    }
    uint32_t turned = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t front = rp_set_of(sides, 2 * index);
        uint32_t back = rp_set_of(sides, 2 * index + 1);
        if (fronts[back] > fronts[front] || (fronts[back] == fronts[front] && back < front)) {
            rp_triangle_turn(&triangles[index]);
            turned++;
        }
    }
    rp_arena_release(&scratch);
    return turned;
}
