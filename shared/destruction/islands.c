// Finds what breaks have cut off. The graph's nodes are the solid parts, so a block that is whole
// costs one visit, however many leaves it has.
#include "destruction/ruin_parts.h"

typedef struct {
    rp_ruin *ruin;
    rp_wreck *wreck;
    uint32_t first_mark; // a part with this mark or a later one has been placed in this sorting
} sorting;

// Fills the ruin's `found` with what is bonded to a solid part, and returns how many that is. It
// gives 0 at once on meeting the world, or a part that an earlier search found to be held by it.
static uint32_t find_island(const sorting *self, uint32_t start) {
    rp_ruin *ruin = self->ruin;
    rp_wreck *wreck = self->wreck;
    uint32_t mark = ++ruin->last_mark;
    uint32_t found_count = 0;
    wreck->parts[start].mark = mark;
    ruin->waiting[0] = start;
    for (uint32_t waiting_count = 1; waiting_count > 0;) {
        uint32_t part = ruin->waiting[--waiting_count];
        ruin->found[found_count++] = part;
        RP_EACH_LINK (link, wreck->structure, part) {
            if (!rp_bond_holds(wreck, *link)) {
                continue;
            }
            uint32_t leaf = rp_far_leaf(wreck->structure, part, *link);
            if (leaf == RP_NO_PART) {
                return 0;
            }
            uint32_t neighbour = rp_solid_around(wreck, leaf);
            if (wreck->parts[neighbour].mark < self->first_mark) {
                wreck->parts[neighbour].mark = mark;
                ruin->waiting[waiting_count++] = neighbour;
            } else if (wreck->parts[neighbour].mark != mark) {
                return 0;
            }
        }
    }
    return found_count;
}

static void sift_down(uint32_t *heap, uint32_t count, uint32_t place) {
    uint32_t number = heap[place];
    for (uint32_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= number) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = number;
}

// A heap sort, since qsort may allocate.
static void sort_numbers(uint32_t *numbers, uint32_t count) {
    for (uint32_t place = count / 2; place-- > 0;) {
        sift_down(numbers, count, place);
    }
    while (count > 1) {
        uint32_t largest = numbers[0];
        numbers[0] = numbers[--count];
        numbers[count] = largest;
        sift_down(numbers, count, 0);
    }
}

static void follow_up(const sorting *self, uint32_t solid, const rp_piece *parent) {
    if (self->wreck->parts[solid].mark >= self->first_mark) {
        return;
    }
    uint32_t count = find_island(self, solid);
    if (count > 0) {
        sort_numbers(self->ruin->found, count);
        rp_piece_form(self->ruin, self->wreck, self->ruin->found, count, parent);
    }
}

static void split_piece(const sorting *self, rp_piece *piece) {
    const rp_part *parts = self->wreck->structure->parts;
    rp_piece_unlist(self->wreck, piece);
    for (uint32_t index = 0; index < piece->part_count; index++) {
        for (uint32_t part = piece->parts[index]; part < parts[piece->parts[index]].end;) {
            if (rp_part_is_broken(self->wreck, part)) {
                part++;
            } else {
                follow_up(self, part, piece);
                part = parts[part].end;
            }
        }
    }
    rp_piece_end(self->ruin, piece);
}

static void sort_out_wreck(rp_ruin *ruin, rp_wreck *wreck) {
    size_t room = sizeof(uint32_t) * wreck->structure->part_count;
    ruin->found = rp_ruin_grow(ruin, ruin->found, room);
    ruin->waiting = rp_ruin_grow(ruin, ruin->waiting, room);
    sorting self = {ruin, wreck, ruin->last_mark + 1};
    // A piece's children are listed at its place or after it.
    for (uint32_t index = 0; index < wreck->pieces.count;) {
        rp_piece *piece = wreck->pieces.items[index];
        if (piece->is_cracked) {
            split_piece(&self, piece);
        } else {
            index++;
        }
    }
    for (uint32_t index = 0; index < wreck->suspect_count; index++) {
        if (!rp_part_is_broken(wreck, wreck->suspects[index])) {
            follow_up(&self, rp_solid_around(wreck, wreck->suspects[index]), NULL);
        }
    }
    wreck->suspect_count = 0;
    wreck->is_unsorted = false;
}

void rp_ruin_sort_out(rp_ruin *ruin) {
    for (uint32_t index = 0; index < ruin->unsorted.count; index++) {
        sort_out_wreck(ruin, ruin->unsorted.items[index]);
    }
    ruin->unsorted.count = 0;
}
