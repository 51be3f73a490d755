#include "fracture/joining.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

typedef struct {
    int32_t steps[3];
} grid_cell;

static grid_cell cell_of(rp_vec3 point, float step) {
    return (grid_cell){
        {rp_round(point.x / step), rp_round(point.y / step), rp_round(point.z / step)}};
}

uint32_t *rp_weld(rp_arena *arena, const rp_vec3 *points, uint32_t count, float step) {
    uint32_t *firsts = RP_ARENA_NEW(arena, uint32_t, count);
    size_t slot_count = 2 * (size_t)count + 1;
    uint32_t *slots = rp_allocate(slot_count, sizeof *slots); // a point's number plus 1
    for (uint32_t point = 0; point < count; point++) {
        grid_cell cell = cell_of(points[point], step);
        size_t slot = rp_hash_bytes(0, &cell, sizeof cell) % slot_count;
        for (; slots[slot] != 0; slot = (slot + 1) % slot_count) {
            grid_cell other = cell_of(points[slots[slot] - 1], step);
            if (memcmp(&cell, &other, sizeof cell) == 0) {
                break;
            }
        }
        slots[slot] = slots[slot] != 0 ? slots[slot] : point + 1;
        firsts[point] = slots[slot] - 1;
    }
    free(slots);
    return firsts;
}

uint32_t *rp_sets_create(rp_arena *arena, uint32_t count) {
    uint32_t *sets = RP_ARENA_NEW(arena, uint32_t, count);
    for (uint32_t member = 0; member < count; member++) {
        sets[member] = member;
    }
    return sets;
}

uint32_t rp_set_of(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

void rp_sets_join(uint32_t *sets, uint32_t first, uint32_t second) {
    first = rp_set_of(sets, first);
    second = rp_set_of(sets, second);
    sets[rp_max_u32(first, second)] = rp_min_u32(first, second);
}

static int compare_arrows(const void *first, const void *second) {
    const rp_arrow *a = first;
    const rp_arrow *b = second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

// One that has not been taken, or else `count`.
static uint32_t find_leaving(const rp_arrow *sorted, const bool *is_taken, uint32_t count,
                             uint64_t place) {
    uint32_t first = 0;
    for (uint32_t end = count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (sorted[middle].from < place) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (first < count && sorted[first].from == place && is_taken[first]) {
        first++;
    }
    return first < count && sorted[first].from == place ? first : count;
}

void rp_arrows_chain(rp_arrow *arrows, uint32_t count) {
    if (count == 0) {
        return;
    }
    rp_arrow *sorted = memcpy(rp_allocate(count, sizeof *sorted), arrows, count * sizeof *sorted);
    bool *is_taken = rp_allocate(count, sizeof *is_taken);
    qsort(sorted, count, sizeof *sorted, compare_arrows);
    for (uint32_t start = 0; start < count; start++) {
        for (uint32_t next = is_taken[start] ? count : start; next < count; arrows++) {
            is_taken[next] = true;
            *arrows = sorted[next];
            next = arrows->to != sorted[start].from
                       ? find_leaving(sorted, is_taken, count, arrows->to)
                       : count;
            arrows->ends_loop = next == count;
        }
    }
    free(sorted);
    free(is_taken);
}
