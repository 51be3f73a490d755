#include "sim/veils.h"

#include "net/snapshot.h"

enum { ALL_REGARDS = (1 << RP_REGARD_COUNT) - 1 };

_Static_assert(RP_SNAPSHOT_RING <= 64 / RP_REGARD_COUNT, "a history is one word");

static uint32_t shift_of(uint32_t number) {
    return number % RP_SNAPSHOT_RING * RP_REGARD_COUNT;
}

static uint32_t withheld_in(uint64_t history, uint32_t number) {
    return history >> shift_of(number) & ALL_REGARDS;
}

// One word of the set of slots that the client has in view, with its own.
static uint64_t shown_slots(const rp_veil_view *view, uint32_t word) {
    uint32_t own = rp_actor_slot(view->body);
    uint64_t seen = word < view->interest->words ? view->interest->outlook[word].seen : 0;
    return seen | (uint64_t)(view->body != 0 && own / 64 == word) << own % 64;
}

static bool is_any_regard_hidden(const rp_gallery *gallery, const rp_veil_view *view) {
    uint64_t hidden = 0;
    for (uint32_t word = 0; word < rp_set_words(gallery->wire->slot_count); word++) {
        hidden |= gallery->regarded[word] & ~shown_slots(view, word);
    }
    return hidden != 0;
}

static uint32_t hidden_regards(const rp_portrait *portrait, const rp_veil_view *view) {
    uint32_t hidden = 0;
    for (uint32_t regard = 0; regard < RP_REGARD_COUNT; regard++) {
        uint32_t slot = portrait->regards[regard] - 1U;
        if (portrait->regards[regard] != 0 &&
            (shown_slots(view, slot / 64) >> slot % 64 & 1) == 0) {
            hidden |= 1U << regard;
        }
    }
    return hidden;
}

// Gives a reference to the facts as they would be without those regards.
static rp_facts *veil(rp_gallery *gallery, const rp_facts *facts, uint32_t withheld,
                      rp_facts *likely) {
    gallery->draft.count = 0;
    for (uint32_t index = 0; index < facts->count; index++) {
        rp_fact fact = facts->items[index];
        rp_fact_kind kind = rp_fact_kind_of(&fact);
        if (kind == RP_FACT_LINE && (withheld >> RP_REGARD_LISTENER & 1) != 0) {
            fact.values[2] = 0;
        }
        if (kind == RP_FACT_MANNER && (withheld >> RP_REGARD_GAZE & 1) != 0) {
            fact.values[1] = 0;
        }
        if (kind != RP_FACT_MANNER || (fact.values[0] | fact.values[1]) != 0) {
            *RP_LIST_PUSH(gallery->draft) = fact;
        }
    }
    return rp_facts_finish(gallery->pool, &gallery->draft, likely);
}

// Onto the tape, from the baselines as the client was told them.
static rp_entity_bill encode(rp_gallery *gallery, const rp_candidate *candidate, uint64_t history) {
    uint32_t number = gallery->number;
    const rp_portrait *portrait = &rp_gallery_row(gallery, number)[candidate->slot];
    rp_facts *facts = portrait->facts[candidate->audience];
    rp_entity entity = {portrait->id, portrait->placement,
                        veil(gallery, facts, withheld_in(history, number), facts)};
    rp_baselines baselines = {.age = candidate->age};
    rp_facts *told[RP_WINDOW_AGE];
    for (uint32_t back = candidate->age; back >= rp_least_age_for(candidate->age); back--) {
        const rp_portrait *old = &rp_gallery_row(gallery, number - back)[candidate->slot];
        if (old->id == entity.id) {
            told[baselines.count] = veil(gallery, old->facts[candidate->audience],
                                         withheld_in(history, number - back), entity.facts);
            baselines.facts[baselines.count] = told[baselines.count];
            baselines.placements[baselines.count++] = &old->placement;
        }
    }
    rp_fact_frame frame = {gallery->wire->game, number * gallery->wire->interval};
    rp_entity_bill bill = rp_entity_write(&gallery->tape, &frame, &baselines, &entity);
    for (uint32_t index = 0; index < baselines.count; index++) {
        rp_facts_drop(gallery->pool, told[index]);
    }
    rp_facts_drop(gallery->pool, entity.facts);
    return bill;
}

// A tape that has overrun takes no shared delta either, so the actor is then left out.
static void substitute(rp_gallery *gallery, const rp_candidate *candidate, uint64_t withheld,
                       rp_veiled_deltas *veiled) {
    if (veiled->by_slot == NULL) {
        veiled->by_slot =
            RP_ARENA_NEW(&gallery->pool->arena, rp_veiled_delta, gallery->wire->slot_count);
    }
    rp_veiled_delta *own = &veiled->by_slot[candidate->slot];
    if (own->tape_number != gallery->tape_number || own->age != candidate->age ||
        own->audience != candidate->audience || own->withheld != withheld) {
        *own = (rp_veiled_delta){.tape_number = gallery->tape_number,
                                 .age = candidate->age,
                                 .audience = candidate->audience,
                                 .withheld = withheld,
                                 .delta.start = gallery->tape.bit_count};
        own->bill = encode(gallery, candidate, withheld);
        own->delta.bit_count =
            gallery->tape.overran ? 0 : gallery->tape.bit_count - own->delta.start;
    }
    own->place = rp_gallery_deltas(gallery, candidate->age) + candidate->slot * RP_AUDIENCE_COUNT +
                 candidate->audience;
    own->shared = *own->place;
    *own->place = own->delta;
    *RP_LIST_PUSH(veiled->in_place) = candidate->slot;
}

// The part of a history that bears on a delta of that age.
static uint64_t bearing_on(uint64_t history, uint32_t number, uint32_t age) {
    uint64_t mask = (uint64_t)ALL_REGARDS << shift_of(number);
    for (uint32_t back = age; back >= rp_least_age_for(age); back--) {
        mask |= (uint64_t)ALL_REGARDS << shift_of(number - back);
    }
    return history & mask;
}

// Returns the slot's history.
static uint64_t record(rp_veils *veils, const rp_gallery *gallery, uint32_t slot, uint64_t hidden) {
    if (hidden != 0) {
        veils->last_drawn = gallery->number;
        if (veils->histories == NULL) {
            veils->histories =
                rp_pool_take_zeroed(gallery->pool, gallery->wire->slot_count * sizeof(uint64_t));
        }
    }
    if (veils->histories == NULL) {
        return 0;
    }
    uint32_t shift = shift_of(gallery->number);
    veils->histories[slot] &= ~((uint64_t)ALL_REGARDS << shift);
    veils->histories[slot] |= hidden << shift;
    return veils->histories[slot];
}

void rp_veils_draw(rp_veils *veils, rp_gallery *gallery, const rp_veil_view *view,
                   rp_veiled_deltas *veiled) {
    if (veils->histories != NULL && gallery->number - veils->last_drawn >= RP_SNAPSHOT_RING) {
        rp_veils_release(veils, gallery->pool);
    }
    if (veils->histories == NULL && !is_any_regard_hidden(gallery, view)) {
        return;
    }
    const rp_portrait *row = rp_gallery_row(gallery, gallery->number);
    for (uint32_t index = 0; index < view->shortlist->count; index++) {
        const rp_candidate *candidate = &view->shortlist->candidates[index];
        if (candidate->age == RP_AGE_GONE) {
            continue;
        }
        uint32_t hidden = hidden_regards(&row[candidate->slot], view);
        uint64_t history = record(veils, gallery, candidate->slot, hidden);
        uint64_t withheld = history != 0 ? bearing_on(history, gallery->number, candidate->age) : 0;
        if (withheld != 0) {
            substitute(gallery, candidate, withheld, veiled);
        }
    }
}

void rp_veils_lift(rp_gallery *gallery, rp_veiled_deltas *veiled) {
    while (veiled->in_place.count > 0) {
        const rp_veiled_delta *last =
            &veiled->by_slot[veiled->in_place.items[--veiled->in_place.count]];
        for (uint32_t kind = 0; kind < RP_COUNT_OF(last->bill.bits); kind++) {
            uint64_t bits = (uint64_t)last->place->uses * last->bill.bits[kind];
            gallery->ledger.bits[RP_FIRST_ENTITY_FIELD + kind] += bits;
            gallery->ledger.bits[RP_FIELD_RECORDS] -= bits;
        }
        *last->place = last->shared;
    }
}

void rp_veils_release(rp_veils *veils, rp_pool *pool) {
    rp_pool_give_back(pool, veils->histories);
    *veils = (rp_veils){0};
}
