#include "hostile/forger.h"

#include "game/systems.h"
#include "net/bubble_news.h"
#include "net/state_delta.h"
#include "net/voice_news.h"

enum { TRIES = 12, PART_ODDS = 8, NOISE_WORDS = 12, MAX_FORGED_RUN = 28 };

static uint32_t below(forger *self, uint32_t count) {
    return rp_random_below(&self->generator, count);
}

uint32_t forge_word(forger *self, uint32_t word) {
    static const float floats[] = {NAN,   INFINITY, -INFINITY, 3e38F, -3e38F, 1e10F,
                                   -1e5F, 7999,     1e-40F,    1e-9F, -1,     0.5F};
    static const uint32_t edges[] = {0, 1, 255, 0x7fff, 0xffff, INT32_MAX, 1U << 31, UINT32_MAX};
    uint32_t shift = 8 * below(self, 4);
    switch (below(self, 7)) {
    case 0:
    case 1:
        return rp_float_to_bits(floats[below(self, RP_COUNT_OF(floats))]);
    case 2:
        return edges[below(self, RP_COUNT_OF(edges))];
    case 3:
        return word + below(self, 9) - 4;
    case 4:
        return word ^ 1U << below(self, 32);
    case 5:
        return (word & ~(0xffU << shift)) | below(self, one_in(self, 2) ? 8 : 256) << shift;
    default:
        return rp_random_bits(&self->generator) >> below(self, 32);
    }
}

size_t forge_bytes(forger *self, uint8_t *packet, size_t size) {
    self->forgeries++;
    packet[below(self, (uint32_t)size)] ^= (uint8_t)(1U << below(self, 8));
    return one_in(self, 8) ? 1 + below(self, (uint32_t)size) : size;
}

void forger_read_letters(forger *self, const uint8_t *packet, size_t size) {
    rp_letter letter;
    for (size_t read = 0, length;
         (length = rp_letter_read_first(&letter, packet + read, size - read)) != 0;
         read += length) {
        self->letters[letter.kind] = letter;
    }
}

size_t forge_letter(forger *self, uint8_t *packet) {
    enum { NUMBERS = 11 };
    rp_letter_kind kind = (rp_letter_kind)below(self, RP_LETTER_KIND_COUNT);
    rp_letter letter = self->letters[kind];
    letter.kind = kind;
    uint8_t real[RP_PACKET_BUFFER_BYTES];
    rp_reader reader = rp_reader_on(real, rp_letter_write(&letter, real));
    rp_writer writer = rp_writer_on(packet, RP_PACKET_BUFFER_BYTES);
    rp_write_bits(&writer, rp_read_bits(&reader, 8), 8);
    for (uint32_t index = 0; index < NUMBERS && reader.size_bits - reader.position >= 8; index++) {
        rp_reader ahead = reader;
        uint32_t number = rp_read_number(&ahead, 7);
        if (!ahead.failed) {
            rp_write_number(&writer, one_in(self, 4) ? forge_word(self, number) : number, 7);
            reader = ahead;
        }
    }
    while (reader.position < reader.size_bits) {
        rp_write_flag(&writer, rp_read_flag(&reader));
    }
    self->forgeries++;
    size_t length = rp_letter_read_first(&letter, packet, rp_writer_size(&writer));
    return length != 0 ? length : rp_writer_size(&writer);
}

void forger_release(forger *self) {
    rp_pool_release(&self->pool);
    rp_free(self->draft.items);
    rp_free(self->parcel.news.items);
}

// A snapshot on its way from the reader to the writer.
typedef struct {
    forger *by;
    const rp_play *play;
    uint32_t number;
    uint32_t tick;
    rp_reader reader;
    rp_writer writer;
    rp_stream stream; // these three of the part at hand
    uint32_t slot;
    uint32_t age;
} copying;

// Reads one part of a snapshot, and keeps nothing of it.
typedef void part_reader(copying *work, rp_reader *reader);

static void copy_bits(rp_writer *writer, rp_reader *reader, uint32_t end) {
    while (reader->position < end && !reader->failed) {
        uint32_t count = rp_min_u32(end - reader->position, 32);
        rp_write_bits(writer, rp_read_bits(reader, count), count);
    }
}

// Zeros, a one and as many bits again make a large number of a small one.
static void write_damage(forger *self, rp_writer *writer, rp_reader *real) {
    if (one_in(self, 2)) {
        rp_write_flag(writer, !rp_read_flag(real));
        return;
    }
    uint32_t run = 1 + below(self, MAX_FORGED_RUN);
    rp_write_bits(writer, 0, run);
    rp_write_flag(writer, rp_read_flag(real));
    rp_write_bits(writer, rp_random_bits(&self->generator), run);
}

// Writes a part that begins as the real one does, if what comes of the damage can be read.
static bool write_variant(copying *work, part_reader *read, rp_reader real, uint32_t end) {
    forger *self = work->by;
    uint8_t bytes[2 * RP_PACKET_BUFFER_BYTES];
    rp_writer draft = rp_writer_on(bytes, sizeof bytes);
    copy_bits(&draft, &real, real.position + below(self, end - real.position + 1));
    write_damage(self, &draft, &real);
    copy_bits(&draft, &real, end);
    for (uint32_t index = 0; index < NOISE_WORDS; index++) {
        rp_write_bits(&draft, rp_random_bits(&self->generator), 32);
    }
    rp_reader variant = rp_reader_on(bytes, rp_writer_size(&draft));
    read(work, &variant);
    if (!variant.failed) {
        rp_write_stream(&work->writer, bytes, variant.position);
        self->forgeries++;
    }
    return !variant.failed;
}

static void pass_part(copying *work, part_reader *read, uint32_t odds) {
    rp_reader real = work->reader;
    read(work, &work->reader);
    uint32_t tries = !work->reader.failed && one_in(work->by, odds) ? TRIES : 0;
    while (tries-- > 0) {
        if (write_variant(work, read, real, work->reader.position)) {
            return;
        }
    }
    copy_bits(&work->writer, &real, work->reader.position);
}

static void read_bubbles(copying *work, rp_reader *reader) {
    rp_bubbles bubbles = work->play->told_bubbles;
    rp_bubbles_read(reader, &bubbles, work->tick);
}

static void read_news(copying *work, rp_reader *reader) {
    rp_news_read(reader, &work->play->wire, work->stream, work->tick);
}

static void read_parcel(copying *work, rp_reader *reader) {
    rp_parcel_read(reader, work->play->ruin->plan, work->tick, &work->by->parcel);
}

static const rp_entity *baseline_of(const copying *work) {
    const rp_other *other = work->play->others.slots[work->slot];
    for (uint32_t back = work->age; other != NULL && back >= rp_least_age_for(work->age); back--) {
        const rp_sample *sample = &other->samples[(work->number - back) % RP_SNAPSHOT_RING];
        if (sample->number == work->number - back && sample->entity.id != 0) {
            return &sample->entity;
        }
    }
    return NULL;
}

// Its facts are in the draft afterwards.
static rp_entity take_entity(copying *work, rp_reader *reader) {
    forger *self = work->by;
    const rp_entity *baseline = baseline_of(work);
    if (!rp_require(reader, work->age == 0 || baseline != NULL)) {
        return (rp_entity){0};
    }
    rp_entity_room room = {{work->play->wire.game, work->tick}, &self->pool, &self->draft};
    rp_entity entity = rp_entity_read(reader, &room, work->slot, baseline, work->age);
    self->draft.count = 0;
    for (uint32_t index = 0; entity.facts != NULL && index < entity.facts->count; index++) {
        *RP_LIST_PUSH(self->draft) = entity.facts->items[index];
    }
    rp_facts_drop(&self->pool, entity.facts);
    return entity;
}

static void read_entity(copying *work, rp_reader *reader) {
    take_entity(work, reader);
}

// A real delta seldom has the identity or the clock in it, so this tells everything anew.
static void retell_entity(copying *work) {
    forger *self = work->by;
    rp_entity entity = take_entity(work, &work->reader);
    if (work->reader.failed) {
        return;
    }
    if (one_in(self, PART_ODDS)) {
        self->draft.items[0].values[0] = below(self, work->play->wire.game->pawn_names.list.count);
    }
    entity.facts = rp_facts_finish(&self->pool, &self->draft, NULL);
    uint8_t bytes[RP_PACKET_BUFFER_BYTES];
    rp_writer whole = rp_writer_on(bytes, sizeof bytes);
    rp_entity_write(&whole, &(rp_fact_frame){work->play->wire.game, work->tick}, &(rp_baselines){0},
                    &entity);
    rp_facts_drop(&self->pool, entity.facts);
    rp_reader rest = work->reader;
    work->reader = rp_reader_on(bytes, rp_writer_size(&whole));
    work->age = 0;
    pass_part(work, read_entity, 1);
    work->reader = rest;
}

static void pass_entities(copying *work, uint32_t usual_age) {
    rp_record_cursor read = {.usual_age = usual_age};
    rp_record_cursor written = read;
    while (rp_read_record(&work->reader, &read, work->play->wire.slot_count, &work->slot,
                          &work->age)) {
        bool is_retold = work->age != RP_AGE_GONE && one_in(work->by, PART_ODDS);
        rp_write_run(&work->writer, &written, work->slot, 1, is_retold ? 0 : work->age);
        if (is_retold) {
            retell_entity(work);
        } else if (work->age != RP_AGE_GONE) {
            pass_part(work, read_entity, 4 * PART_ODDS);
        }
    }
    rp_write_end_of_records(&work->writer);
}

// The news is numbered anew, so that what is altered is not taken for a repeat.
static void pass_stream(copying *work, rp_stream stream) {
    uint32_t count = rp_read_number(&work->reader, RP_NEWS_COUNT_ORDER);
    rp_write_number(&work->writer, count, RP_NEWS_COUNT_ORDER);
    if (count != 0) {
        rp_read_bits(&work->reader, RP_NEWS_NUMBER_BITS);
        rp_write_bits(&work->writer, work->play->next_news[stream], RP_NEWS_NUMBER_BITS);
    }
    work->stream = stream;
    while (count-- > 0 && !work->reader.failed) {
        pass_part(work, read_news, 2);
    }
}

// Noise is often news of some kind.
static void invent_news(copying *work) {
    rp_writer before = work->writer;
    rp_write_flag(&work->writer, true);
    if (!write_variant(work, read_news, work->reader, work->reader.position)) {
        work->writer = before;
    }
}

static void pass_news(copying *work) {
    pass_stream(work, RP_STREAM_OWN);
    pass_stream(work, RP_STREAM_OTHERS);
    invent_news(work);
    while (rp_write_flag(&work->writer, rp_read_flag(&work->reader))) {
        pass_part(work, read_news, 2);
    }
}

// NULL if the client lacks what it builds on.
static rp_state *take_state(copying *work, rp_actor_id actor, uint32_t age, bool is_forecast) {
    const rp_play *play = work->play;
    uint32_t place = (work->number - age) % RP_SNAPSHOT_RING;
    const rp_state *known = is_forecast ? play->forecasts[place].body.state
                                        : rp_state_pair_find(&play->received[place].states, actor);
    rp_state *state = NULL;
    if (!is_forecast) {
        rp_state_read(&work->reader, &work->by->pool, age != 0 ? known : NULL, &state);
    } else if (rp_require(&work->reader, known != NULL)) {
        rp_state_copy(&work->by->pool, &state, known);
    }
    return state;
}

static void pass_state(copying *work, rp_state *state) {
    forger *self = work->by;
    uint32_t count = work->reader.failed ? 0 : state->starts[RP_SHARED_SECTIONS];
    for (uint32_t tries = count != 0 ? below(self, 2 * TRIES) : 0; tries > 0; tries--) {
        uint32_t *word = &state->words[below(self, count)];
        uint32_t real = *word;
        *word = forge_word(self, real);
        if (rp_character_is_sound(state, work->play->wire.game)) {
            self->forgeries++;
        } else {
            *word = real;
        }
    }
    if (count != 0) {
        rp_state_write(&work->writer, NULL, state);
    }
    rp_pool_give_back(&self->pool, state);
}

// Returns the usual age. Both states are told whole.
static uint32_t pass_head_and_states(copying *work) {
    rp_snapshot_head real = rp_snapshot_read_head(&work->reader, work->tick);
    rp_snapshot_head head = real;
    head.is_as_forecast = false;
    head.has_voice = false;
    head.body_age = head.companion_age = 0;
    if (one_in(work->by, PART_ODDS)) {
        head.reported_tick = work->tick - forge_word(work->by, 0) / 2;
    }
    rp_snapshot_write_head(&work->writer, &head, work->tick);
    if (real.body != 0) {
        rp_state *state = take_state(work, real.body, real.body_age, real.is_as_forecast);
        if (real.has_voice && state != NULL) {
            const rp_play *play = work->play;
            const rp_state_pair *newest = &play->received[play->newest % RP_SNAPSHOT_RING].states;
            rp_voice_read(&work->reader, play->wire.game, work->tick,
                          rp_state_pair_find(newest, real.body), state);
        }
        pass_state(work, state);
    }
    if (real.companion != 0) {
        pass_state(work, take_state(work, real.companion, real.companion_age, false));
    }
    if (real.has_bubbles) {
        pass_part(work, read_bubbles, 2);
    }
    return real.usual_age;
}

size_t forge_snapshot(forger *self, const rp_play *play, uint8_t *packet, size_t size) {
    static uint8_t forged[4 * RP_PACKET_BUFFER_BYTES];
    copying work = {.by = self,
                    .play = play,
                    .number = rp_snapshot_number(packet, size),
                    .reader = rp_reader_on(packet, size),
                    .writer = rp_writer_on(forged, sizeof forged)};
    if (rp_read_bits(&work.reader, 32) != work.number || play->is_light) {
        return forge_bytes(self, packet, size);
    }
    work.tick = work.number * play->wire.interval;
    uint32_t usual_age = pass_head_and_states(&work);
    pass_news(&work);
    pass_entities(&work, usual_age);
    if (play->ruin != NULL && (rp_peek_bits(&work.reader) & 1) != 0) {
        pass_part(&work, read_parcel, 2);
    }
    if (work.reader.failed || work.writer.bit_count > RP_SNAPSHOT_BUDGET_BITS) {
        return size;
    }
    uint32_t number = one_in(self, 200) ? forge_word(self, work.number) & INT32_MAX : work.number;
    return rp_snapshot_piece(number, forged, rp_writer_size(&work.writer), 0, packet);
}
