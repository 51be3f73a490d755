#include "udp/spent.h"

#include "base/memory.h"

enum { LEAST_CAPACITY = 64, MAX_CAPACITY = 2 * RP_MAX_SPENT, REBUILD_INTERVAL_MS = 5000 };

void rp_spent_release(rp_spent *spent) {
    rp_free(spent->entries);
}

// The mark's entry, or the free one where it belongs.
static rp_spent_entry *place_of(const rp_spent *spent, uint64_t mark) {
    for (uint64_t index = mark;; index++) {
        rp_spent_entry *entry = &spent->entries[index & (spent->capacity - 1)];
        if (entry->until == 0 || entry->mark == mark) {
            return entry;
        }
    }
}

bool rp_spent_has(const rp_spent *spent, uint64_t mark) {
    return spent->count > 0 && place_of(spent, mark)->until != 0;
}

void rp_spent_add(rp_spent *spent, uint64_t mark, uint64_t until) {
    *place_of(spent, mark) = (rp_spent_entry){mark, until};
    spent->count++;
}

static uint32_t capacity_for_living(const rp_spent *spent, uint64_t now) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < spent->capacity; index++) {
        count += spent->entries[index].until > now;
    }
    uint32_t capacity = LEAST_CAPACITY;
    while (capacity < 4 * count && capacity < MAX_CAPACITY) {
        capacity *= 2;
    }
    return capacity;
}

static void rebuild(rp_spent *spent, uint64_t now) {
    rp_spent former = *spent;
    spent->capacity = capacity_for_living(&former, now);
    spent->entries = rp_allocate(spent->capacity, sizeof *spent->entries);
    spent->count = 0;
    for (uint32_t index = 0; index < former.capacity; index++) {
        rp_spent_entry entry = former.entries[index];
        if (entry.until > now) {
            rp_spent_add(spent, entry.mark, entry.until);
        } else if (entry.until > spent->forgotten_until) {
            spent->forgotten_until = entry.until;
        }
    }
    rp_spent_release(&former);
}

// Rebuilding the largest table takes milliseconds, and may free next to nothing.
static bool is_worth_rebuilding(const rp_spent *spent, uint64_t now) {
    return spent->capacity < MAX_CAPACITY || now >= spent->next_rebuild_at;
}

bool rp_spent_make_room(rp_spent *spent, uint64_t now) {
    if (2 * spent->count >= spent->capacity && is_worth_rebuilding(spent, now)) {
        rebuild(spent, now);
        spent->next_rebuild_at = now + REBUILD_INTERVAL_MS;
    }
    return 2 * spent->count < spent->capacity;
}
