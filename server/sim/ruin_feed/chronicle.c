#include "sim/ruin_feed/chronicle.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 8 << 20, RESERVE_BYTES_FOR_PART = 512 };

// A change of velocity that a client's guess would miss, in metres a second.
static const float jolt_speed = 1;

void rp_chronicle_open(rp_chronicle *chronicle, const rp_ruin *ruin, const rp_wire *wire) {
    if (ruin == NULL) {
        return;
    }
    *chronicle = (rp_chronicle){.ruin = ruin, .wire = wire};
    rp_arena *arena = &chronicle->pool.arena;
    rp_arena_reserve(arena,
                     RESERVE_BYTES + (size_t)ruin->plan->part_count * RESERVE_BYTES_FOR_PART);
    chronicle->breaks = RP_ARENA_NEW(arena, rp_noted_break, RP_CHRONICLE_BREAKS);
    chronicle->by_site_and_leaf = RP_ARENA_NEW(arena, rp_noted_piece **, ruin->plan->site_count);
}

void rp_chronicle_release(rp_chronicle *chronicle) {
    rp_pool_release(&chronicle->pool);
}

void *rp_chronicle_grow(rp_chronicle *chronicle, void *block, size_t size) {
    size_t room = block != NULL ? rp_pool_block_size(block) : 0;
    if (block != NULL && size <= room) {
        return block;
    }
    uint8_t *larger = rp_pool_take(&chronicle->pool, size + room);
    memset(larger + room, 0, rp_pool_block_size(larger) - room);
    if (block != NULL) {
        memcpy(larger, block, room);
        rp_pool_give_back(&chronicle->pool, block);
    }
    return larger;
}

static void add_mover(rp_chronicle *self, rp_noted_piece *noted) {
    if (self->awake_count++ < self->mover_count) {
        noted->index = self->first_free;
        self->first_free = self->movers[noted->index].next_free;
    } else {
        noted->index = self->mover_count++;
        self->movers = rp_chronicle_grow(self, self->movers, sizeof(rp_mover) * self->mover_count);
        self->ranks = rp_chronicle_grow(self, self->ranks, self->mover_count);
    }
    noted->is_resting = false;
    self->movers[noted->index] = (rp_mover){.noted = noted,
                                            .site = noted->piece->site,
                                            .formed_after = noted->formed_after,
                                            .woke_at = self->number + 1,
                                            .velocity = noted->piece->velocity,
                                            .radius = rp_piece_radius(noted->piece)};
}

static void add_sleeper(rp_chronicle *self, rp_noted_piece *noted) {
    noted->is_resting = true;
    noted->index = self->sleeper_count++;
    self->sleepers =
        rp_chronicle_grow(self, self->sleepers, sizeof(rp_sleeper) * self->sleeper_count);
    self->sleepers[noted->index] =
        (rp_sleeper){noted, self->next_serial++, self->ruin->tick, noted->piece->rest};
}

static void unlist(rp_chronicle *self, const rp_noted_piece *noted) {
    if (noted->is_resting) {
        self->sleepers[noted->index].noted = NULL;
        return;
    }
    self->movers[noted->index].noted = NULL;
    self->movers[noted->index].next_free = self->first_free;
    self->first_free = noted->index;
    if (--self->awake_count == 0) {
        self->mover_count = 0;
    }
}

static void will_break(void *context, const rp_break *change) {
    rp_chronicle *self = context;
    self->breaks[self->break_count++ % RP_CHRONICLE_BREAKS] =
        (rp_noted_break){*change, self->ruin->tick};
    self->broken_site = change->site;
}

static void forget(rp_chronicle *self, rp_noted_piece **place) {
    unlist(self, *place);
    rp_pool_give_back(&self->pool, *place);
    *place = NULL;
}

// A piece may take the first leaf of a parent that has yet to end.
static void piece_formed(void *context, rp_piece *piece, const rp_piece *parent) {
    (void)parent;
    rp_chronicle *self = context;
    rp_noted_piece ***by_leaf = &self->by_site_and_leaf[piece->site];
    *by_leaf = rp_chronicle_grow(self, *by_leaf, sizeof(void *) * (piece->first_leaf + 1));
    rp_noted_piece **place = &(*by_leaf)[piece->first_leaf];
    if (*place != NULL) {
        forget(self, place);
    }
    *place = rp_pool_take(&self->pool, sizeof(rp_noted_piece));
    **place = (rp_noted_piece){.piece = piece, .formed_after = self->break_count};
    add_mover(self, *place);
}

static void piece_ended(void *context, rp_piece *piece) {
    rp_chronicle *self = context;
    rp_noted_piece **place = &self->by_site_and_leaf[piece->site][piece->first_leaf];
    if (*place != NULL && (*place)->piece == piece) {
        forget(self, place);
    }
}

// Only mending makes a site untouched again, and it mends them all.
static void ground_changed(void *context, rp_box box) {
    (void)box;
    rp_chronicle *self = context;
    self->has_ground_changed = true;
    if (self->break_count > 0 && self->ruin->wrecks[self->broken_site] == NULL) {
        self->era++;
        self->break_count = 0;
    }
}

rp_ruin_listener rp_chronicle_listener(rp_chronicle *chronicle) {
    return (rp_ruin_listener){.context = chronicle,
                              .will_break = will_break,
                              .piece_formed = piece_formed,
                              .piece_ended = piece_ended,
                              .ground_changed = ground_changed};
}

// One that has woken and come to rest elsewhere is a mover until review_movers finds it.
static void review_sleepers(rp_chronicle *self) {
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < self->sleeper_count; index++) {
        rp_sleeper sleeper = self->sleepers[index];
        if (sleeper.noted == NULL) {
            continue;
        }
        if (rp_piece_rests_at(sleeper.noted->piece, &sleeper.rest)) {
            sleeper.noted->index = kept_count;
            self->sleepers[kept_count++] = sleeper;
        } else {
            add_mover(self, sleeper.noted);
        }
    }
    self->sleeper_count = kept_count;
}

static void follow_mover(const rp_chronicle *self, rp_mover *mover, uint32_t number) {
    const rp_piece *piece = mover->noted->piece;
    float seconds = (float)self->wire->interval / (float)self->wire->tick_rate;
    rp_vec3 change = rp_vec3_subtract(piece->velocity, mover->velocity);
    float fall = -change.y / seconds;
    change.y += mover->fall * seconds;
    if (rp_vec3_length(change) > jolt_speed) {
        mover->jolted_at = number;
    }
    mover->fall = fall > 0 && fall <= RP_MAX_FALL ? fall : 0;
    mover->centre = rp_piece_centre(piece);
    mover->velocity = piece->velocity;
    float speed = rp_vec3_length(piece->velocity) + rp_vec3_length(piece->spin) * mover->radius;
    mover->weight = mover->radius * (1 + speed / 2);
    rp_writer writer = rp_writer_on(mover->bytes, sizeof mover->bytes);
    rp_motion_write(&writer, self->ruin->plan, piece, mover->fall);
    mover->bit_count = writer.bit_count;
}

static void review_movers(rp_chronicle *self, uint32_t number) {
    for (uint32_t index = 0; index < self->mover_count; index++) {
        rp_noted_piece *noted = self->movers[index].noted;
        if (noted != NULL && noted->piece->is_resting) {
            unlist(self, noted);
            add_sleeper(self, noted);
        } else if (noted != NULL) {
            follow_mover(self, &self->movers[index], number);
        }
    }
}

void rp_chronicle_review(rp_chronicle *chronicle, uint32_t number) {
    if (chronicle->has_ground_changed) {
        chronicle->has_ground_changed = false;
        review_sleepers(chronicle);
    }
    review_movers(chronicle, number);
    chronicle->number = number;
}
