#include "sim/ruin_feed/ruin_feed.h"

#include "sim/pace.h"

enum {
    LEAST_PARCEL_BITS = 2 * RP_MAX_RUIN_NEWS_BITS,
    FOOT_BITS = 5,
    RECEIPT_RING = 256,

    // Estimates, for sharing a packet.
    USUAL_BREAK_BITS = 20,
    USUAL_PIECE_BITS = 128,
    // So little is repeated in every snapshot until it is acknowledged.
    MOST_REPEATED_BITS = 1200,
    // How many may be on their way to a client that is catching up, after it has lost one.
    PARCELS_AFTER_LOSS = 2,
    STREAK_FOR_ONE_MORE = 4,

    MOST_SURVEYED_PLACES = 1 << 16, // for one parcel
    RANKS = 128,
};

// A piece of 1 m radius that lies still 50 m off has this much after one snapshot.
static const float least_priority = 0.02F;
static const float nearest_metres = 2;
static const float jolt_factor = 6;

struct rp_parcel_receipt {
    uint32_t number;
    rp_bookmark end;
};

// A parcel that is being written.
typedef struct {
    rp_ruin_feed *feed;
    rp_chronicle *chronicle;
    rp_writer *writer;
    rp_parcel_coder coder;
    rp_bookmark mark;
    uint32_t end_bit;
} packing;

void rp_ruin_feed_release(rp_ruin_feed *feed, rp_chronicle *chronicle) {
    rp_pool_give_back(&chronicle->pool, feed->receipts);
    rp_pool_give_back(&chronicle->pool, feed->motions_sent_at);
}

void rp_ruin_feed_acknowledge(rp_ruin_feed *feed, uint32_t number, bool lacks_basis) {
    if (feed->receipts == NULL || feed->receipts[number % RECEIPT_RING].number != number) {
        return;
    }
    if (!lacks_basis) {
        const rp_bookmark *end = &feed->receipts[number % RECEIPT_RING].end;
        feed->streak += end->parcel_count > feed->known.parcel_count;
        feed->known = *end;
    } else if (number >= feed->chain_start) {
        feed->sent_at = 0;
        feed->has_lost_basis = true;
        feed->streak = 0;
    }
}

// A joiner is told no history, and neither is a client whose next break has been forgotten.
static rp_bookmark brought_to_era(rp_bookmark mark, const rp_chronicle *chronicle) {
    if (mark.era != chronicle->era) {
        mark = (rp_bookmark){
            .era = chronicle->era, .serial = mark.serial, .has_begun = mark.has_begun};
    }
    bool is_far_behind = chronicle->break_count - mark.break_count > RP_CHRONICLE_BREAKS;
    if (!mark.has_begun || (is_far_behind && !mark.is_surveying)) {
        mark = (rp_bookmark){.era = chronicle->era,
                             .break_count = chronicle->break_count,
                             .serial = mark.serial,
                             .caught_up_serial = chronicle->next_serial,
                             .is_surveying = chronicle->break_count > 0,
                             .has_begun = true};
    }
    return mark;
}

static uint64_t backlog_bits(const rp_bookmark *mark, const rp_chronicle *chronicle) {
    uint32_t sleepers = rp_min_u32(chronicle->next_serial - mark->serial, chronicle->sleeper_count);
    return (uint64_t)(chronicle->break_count - mark->break_count) * USUAL_BREAK_BITS +
           (uint64_t)sleepers * USUAL_PIECE_BITS +
           (mark->is_surveying ? RP_SNAPSHOT_BUDGET_BITS : 0);
}

uint32_t rp_ruin_feed_claim_bits(const rp_ruin_feed *feed, const rp_chronicle *chronicle) {
    rp_bookmark known = brought_to_era(feed->known, chronicle);
    uint64_t wanted =
        backlog_bits(&known, chronicle) + (uint64_t)chronicle->awake_count * USUAL_PIECE_BITS;
    uint32_t most = rp_paced_budget_bits(chronicle->wire) / 3 - LEAST_PARCEL_BITS;
    return LEAST_PARCEL_BITS + (wanted < most ? (uint32_t)wanted : most);
}

static bool has_room(const packing *self) {
    return self->writer->bit_count + RP_MAX_RUIN_NEWS_BITS <= self->end_bit;
}

// Goes on with one wreck, and returns how many places it has looked at.
static uint32_t survey_wreck(packing *self, const rp_wreck *wreck, uint32_t most_places) {
    uint32_t first = wreck->site == self->mark.survey_site ? self->mark.survey_place : 0;
    uint32_t end = rp_min_u32(rp_survey_length(wreck), first + most_places);
    uint32_t place = first;
    rp_parcel_begin_site(self->writer, &self->coder, wreck);
    for (; place < end && has_room(self); place++) {
        if (rp_survey_lists(wreck, place)) {
            rp_parcel_write_place(self->writer, &self->coder, place);
        }
    }
    rp_parcel_end_site(self->writer, &self->coder);
    bool is_done = place >= rp_survey_length(wreck);
    self->mark.survey_site = wreck->site + is_done;
    self->mark.survey_place = is_done ? 0 : place;
    return place - first;
}

// It shows each place as it is now. What breaks behind it is among the breaks that follow.
static void write_survey(packing *self) {
    const rp_pointers *wrecks = &self->chronicle->ruin->touched;
    uint32_t places_left = MOST_SURVEYED_PLACES;
    for (uint32_t index = 0; index < wrecks->count;) {
        const rp_wreck *wreck = wrecks->items[index];
        if (wreck->site < self->mark.survey_site) {
            index++;
        } else if (places_left > 0 && has_room(self)) {
            places_left -= survey_wreck(self, wreck, places_left);
        } else {
            return;
        }
    }
    self->mark.is_surveying = false;
    self->mark.survey_break_count = self->chronicle->break_count;
}

static void write_breaks(packing *self) {
    const rp_chronicle *chronicle = self->chronicle;
    rp_bookmark *mark = &self->mark;
    if (mark->is_surveying || chronicle->break_count - mark->break_count > RP_CHRONICLE_BREAKS) {
        return;
    }
    while (mark->break_count != chronicle->break_count && has_room(self)) {
        const rp_noted_break *noted = &chronicle->breaks[mark->break_count++ % RP_CHRONICLE_BREAKS];
        rp_parcel_write_break(self->writer, &self->coder, &noted->change, noted->tick);
    }
}

// A survey leaves out what a later break implies, so it is whole only with the breaks of its time.
static bool has_piece(const rp_bookmark *mark, uint32_t formed_after) {
    return !mark->is_surveying &&
           rp_max_u32(formed_after, mark->survey_break_count) <= mark->break_count;
}

static uint32_t first_sleeper_from(const rp_chronicle *chronicle, uint32_t serial) {
    uint32_t first = 0;
    for (uint32_t end = chronicle->sleeper_count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (chronicle->sleepers[middle].serial < serial) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static void write_rests(packing *self) {
    const rp_chronicle *chronicle = self->chronicle;
    rp_bookmark *mark = &self->mark;
    for (uint32_t index = first_sleeper_from(chronicle, mark->serial);
         index < chronicle->sleeper_count; index++) {
        const rp_sleeper *sleeper = &chronicle->sleepers[index];
        if (!has_piece(mark, sleeper->noted->formed_after) || !has_room(self)) {
            mark->serial = sleeper->serial;
            return;
        }
        rp_parcel_write_rest(self->writer, &self->coder, sleeper->noted->piece,
                             sleeper->serial < mark->caught_up_serial ? RP_LONG_AGO
                                                                      : sleeper->tick);
    }
    mark->serial = chronicle->next_serial;
}

// Four ranks for each doubling of its priority; 0 if it is not to be sent.
static uint8_t rank_of(const packing *self, uint32_t index, rp_vec3 position) {
    const rp_mover *mover = &self->chronicle->movers[index];
    if (mover->noted == NULL || !has_piece(&self->mark, mover->formed_after)) {
        return 0;
    }
    uint32_t sent_at = self->feed->motions_sent_at[index];
    uint32_t waited = self->chronicle->number - rp_max_u32(sent_at, mover->woke_at - 1);
    bool is_surprise = sent_at < rp_max_u32(mover->woke_at, mover->jolted_at);
    float distance = rp_max(rp_vec3_distance(mover->centre, position) - mover->radius, 0);
    float priority = (float)waited * mover->weight * (is_surprise ? jolt_factor : 1) /
                     (distance + nearest_metres);
    if (!(priority >= least_priority)) {
        return 0;
    }
    uint32_t steps = (rp_float_to_bits(priority) - rp_float_to_bits(least_priority)) >> 21;
    return (uint8_t)rp_min_u32(1 + steps, RANKS - 1);
}

// At most.
static uint32_t motion_bits(const packing *self, const rp_mover *mover) {
    return 4 + rp_bits_for(self->coder.plan->site_count) + mover->bit_count;
}

static void write_motions(packing *self, rp_vec3 position) {
    const rp_chronicle *chronicle = self->chronicle;
    uint32_t bits_by_rank[RANKS] = {0};
    for (uint32_t index = 0; index < chronicle->mover_count; index++) {
        chronicle->ranks[index] = rank_of(self, index, position);
        bits_by_rank[chronicle->ranks[index]] += motion_bits(self, &chronicle->movers[index]);
    }
    uint32_t spare_bits = self->end_bit - rp_min_u32(self->writer->bit_count, self->end_bit);
    uint32_t last_rank = RANKS - 1;
    for (; last_rank > 1 && bits_by_rank[last_rank] <= spare_bits; last_rank--) {
        spare_bits -= bits_by_rank[last_rank];
    }
    const rp_bookmark *known = &self->feed->known;
    for (uint32_t index = 0; index < chronicle->mover_count; index++) {
        const rp_mover *mover = &chronicle->movers[index];
        uint32_t bits = chronicle->ranks[index] == last_rank ? motion_bits(self, mover) : 0;
        if (chronicle->ranks[index] < last_rank || bits > spare_bits) {
            continue;
        }
        spare_bits -= bits;
        bool is_known = known->era == chronicle->era && has_piece(known, mover->formed_after);
        rp_parcel_begin_motion(self->writer, &self->coder, mover->site, !is_known);
        rp_write_stream(self->writer, mover->bytes, mover->bit_count);
        self->feed->motions_sent_at[index] = chronicle->number;
    }
}

// Sets where the parcel begins, and returns the age of its basis. A large backlog goes on from the
// last parcel without waiting, until the client says that it lacks one.
static uint32_t choose_start(packing *self) {
    rp_ruin_feed *feed = self->feed;
    const rp_chronicle *chronicle = self->chronicle;
    uint32_t age = chronicle->number - feed->sent_at;
    self->mark = brought_to_era(feed->known, chronicle);
    if (feed->sent_at == 0 || age > RP_MAX_BASELINE_AGE || feed->sent.era != chronicle->era ||
        backlog_bits(&self->mark, chronicle) <= MOST_REPEATED_BITS) {
        feed->chain_start = chronicle->number;
        return 0;
    }
    self->mark = brought_to_era(feed->sent, chronicle);
    return age;
}

static bool is_catching_up(const rp_bookmark *mark) {
    return mark->is_surveying || mark->serial < mark->caught_up_serial;
}

// A loss wastes every parcel that is on its way behind it.
static bool must_wait(const packing *self) {
    const rp_ruin_feed *feed = self->feed;
    uint32_t allowed = PARCELS_AFTER_LOSS + feed->streak / STREAK_FOR_ONE_MORE;
    return feed->has_lost_basis && is_catching_up(&self->mark) &&
           self->mark.parcel_count >= feed->known.parcel_count + allowed;
}

static void write_state(packing *self) {
    if (self->mark.is_surveying) {
        write_survey(self);
    }
    rp_parcel_end_list(self->writer);
    write_breaks(self);
    rp_parcel_end_list(self->writer);
    write_rests(self);
    rp_parcel_end_list(self->writer);
}

void rp_ruin_feed_write(rp_ruin_feed *feed, rp_chronicle *chronicle, rp_vec3 position,
                        rp_writer *writer) {
    uint32_t number = chronicle->number;
    feed->receipts =
        rp_chronicle_grow(chronicle, feed->receipts, sizeof *feed->receipts * RECEIPT_RING);
    feed->motions_sent_at = rp_chronicle_grow(chronicle, feed->motions_sent_at,
                                              sizeof(uint32_t) * (chronicle->mover_count + 1));
    packing self = {.feed = feed, .chronicle = chronicle, .writer = writer};
    self.coder = rp_parcel_coder_of(chronicle->ruin->plan, number * chronicle->wire->interval);
    uint32_t end_bit =
        rp_max_u32(rp_paced_budget_bits(chronicle->wire), writer->bit_count + LEAST_PARCEL_BITS) -
        FOOT_BITS;
    rp_parcel_write_head(writer, chronicle->era, choose_start(&self));

    bool leaves_room = chronicle->awake_count > 0 && !self.mark.is_surveying;
    self.end_bit = end_bit - (leaves_room ? (end_bit - writer->bit_count) / 4 : 0);
    bool is_waiting = must_wait(&self);
    self.end_bit = is_waiting ? 0 : self.end_bit;
    write_state(&self);
    self.end_bit = end_bit;
    write_motions(&self, position);
    rp_parcel_end_list(writer);
    rp_parcel_write_foot(writer, is_catching_up(&self.mark));

    if (!is_waiting) {
        self.mark.parcel_count++;
        feed->sent = self.mark;
        feed->sent_at = number;
    }
    feed->receipts[number % RECEIPT_RING] = (struct rp_parcel_receipt){number, self.mark};
}
