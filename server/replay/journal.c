#include "replay/journal.h"

#include "base/hash.h"
#include "replay/layout.h"

#include <stdio.h>

_Static_assert(sizeof(void *) != 8 ||
                   (sizeof(rp_session_options) == 200 && sizeof(rp_credentials) == 192),
               "add any member that can change a session to the tables below, and then its size");

// Fletcher's two sums, over several words at once.
typedef uint64_t lanes __attribute__((vector_size(16)));

typedef struct {
    lanes sum;
    lanes weighted;
} running_sums;

static void add_lanes(running_sums *sums, lanes words) {
    sums->sum += words;
    sums->weighted += sums->sum;
}

static running_sums add_words(running_sums sums, const uint32_t *next, const uint32_t *end) {
    const ptrdiff_t width = sizeof(lanes) / sizeof *next;
#pragma GCC unroll 4
    for (lanes words; end - next >= width; next += width) {
        memcpy(&words, next, sizeof words);
        add_lanes(&sums, words);
    }
    for (; next != end; next++) {
        add_lanes(&sums, (lanes){*next, 0});
    }
    return sums;
}

// The grants are half of a state and seldom change, so they are left to each second's full hash.
static uint64_t digest_of(const rp_state *state) {
    running_sums sums = add_words((running_sums){0}, (const uint32_t *)state,
                                  rp_section_start(state, RP_SECTION_GRANTS));
    sums = add_words(sums, rp_section_end(state, RP_SECTION_GRANTS),
                     rp_section_start(state, RP_SECTION_COUNT));
    return rp_scramble(sums.sum[0] + rp_scramble(sums.weighted[0])) +
           rp_scramble(sums.weighted[1] - rp_scramble(sums.sum[1]));
}

uint32_t rp_world_digest(const rp_world *world) {
    const rp_stage *stage = &world->stage;
    uint64_t digest = rp_scramble((uint64_t)stage->server_events << 32 | stage->generator);
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_actor *actor = &stage->actors[slot];
        if (actor->state != NULL) {
            digest += rp_scramble(digest_of(actor->state) + actor->id);
        }
    }
    return (uint32_t)rp_scramble(digest);
}

#define OPTION(member) RP_FIELD_OF(rp_journal_options, options.member, RP_FORM_PLAIN, RP_UNNAMED)
#define OPTION_TEXT(member) RP_FIELD_OF(rp_journal_options, member, RP_FORM_TEXT, RP_UNNAMED)

static const rp_field *const option_fields =
    RP_FIELDS(OPTION(seed), OPTION(tick_rate), OPTION(max_players), OPTION(max_connections),
              OPTION(max_spectators), OPTION(idle_seconds), OPTION(grace_seconds),
              OPTION_TEXT(level), OPTION_TEXT(pawn), OPTION_TEXT(mode), OPTION_TEXT(difficulty));

void rp_journal_write_options(rp_tape *tape, const rp_session_options *options) {
    rp_journal_options own = {.options = *options};
    snprintf(own.level, sizeof own.level, "%s", options->level != NULL ? options->level : "");
    snprintf(own.pawn, sizeof own.pawn, "%s", options->pawn != NULL ? options->pawn : "");
    snprintf(own.mode, sizeof own.mode, "%s", options->mode != NULL ? options->mode : "");
    snprintf(own.difficulty, sizeof own.difficulty, "%s",
             options->difficulty != NULL ? options->difficulty : "");
    rp_fields_write(tape, RP_JOURNAL_OPTIONS, option_fields, &own, NULL, 0);
}

bool rp_journal_read_options(const rp_record *record, rp_journal_options *read) {
    *read = (rp_journal_options){0};
    rp_session_options *options = &read->options;
    bool is_whole = rp_fields_read(record, option_fields, NULL, read);
    options->level = read->level[0] != '\0' ? read->level : NULL;
    options->pawn = read->pawn[0] != '\0' ? read->pawn : NULL;
    options->mode = read->mode[0] != '\0' ? read->mode : NULL;
    options->difficulty = read->difficulty[0] != '\0' ? read->difficulty : NULL;
    bool has_sound_rate = options->tick_rate == 0 || (options->tick_rate >= RP_MIN_TICK_RATE &&
                                                      options->tick_rate <= RP_MAX_TICK_RATE);
    return is_whole && has_sound_rate && options->max_players > 0 &&
           options->max_players <= RP_MAX_PLAYERS && options->max_connections <= UINT16_MAX &&
           options->max_spectators <= RP_MAX_SPECTATORS;
}

#define OPENING(member, form) RP_FIELD_OF(rp_journal_arrival, member, form, RP_UNNAMED)
#define HALF_OF_VISIT(half)                                                          \
    {                                                                                \
        offsetof(rp_journal_arrival, credentials.visit) + (half) * sizeof(uint32_t), \
            sizeof(uint32_t), RP_FORM_PLAIN, RP_UNNAMED                              \
    }

static const rp_field *const opening_fields =
    RP_FIELDS(OPENING(arrival.connection, RP_FORM_PLAIN), OPENING(has_credentials, RP_FORM_FLAG),
              OPENING(credentials.role, RP_FORM_PLAIN), OPENING(credentials.team, RP_FORM_PLAIN),
              HALF_OF_VISIT(0), HALF_OF_VISIT(1), OPENING(credentials.is_resuming, RP_FORM_FLAG),
              OPENING(credentials.account, RP_FORM_TEXT), OPENING(credentials.name, RP_FORM_TEXT),
              OPENING(credentials.session, RP_FORM_TEXT));

static void write_opening(rp_tape *tape, const rp_arrival *arrival) {
    rp_journal_arrival own = {.arrival = *arrival, .has_credentials = arrival->credentials != NULL};
    if (own.has_credentials) {
        own.credentials = *arrival->credentials;
    }
    rp_fields_write(tape, RP_JOURNAL_OPENED, opening_fields, &own, NULL, 0);
}

void rp_journal_write_arrival(rp_tape *tape, const rp_arrival *arrival) {
    if (arrival->kind == RP_ARRIVAL_PACKET) {
        const uint32_t numbers[] = {arrival->connection, arrival->lane};
        rp_record_write(tape, RP_JOURNAL_PACKET, numbers, RP_COUNT_OF(numbers), arrival->bytes,
                        arrival->size);
    } else if (arrival->kind == RP_ARRIVAL_CLOSED) {
        RP_WRITE_NUMBERS(tape, RP_JOURNAL_CLOSED, arrival->connection, arrival->reason);
    } else {
        write_opening(tape, arrival);
    }
}

bool rp_journal_read_arrival(const rp_record *record, rp_journal_arrival *read) {
    const uint32_t *numbers = record->numbers;
    if (record->kind == RP_JOURNAL_PACKET) {
        read->arrival = (rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                     .connection = numbers[0],
                                     .lane = (rp_lane)numbers[1],
                                     .bytes = record->bytes,
                                     .size = record->size};
        return numbers[1] < RP_LANE_COUNT;
    }
    if (record->kind == RP_JOURNAL_CLOSED) {
        read->arrival = (rp_arrival){.kind = RP_ARRIVAL_CLOSED,
                                     .connection = numbers[0],
                                     .reason = (rp_close_reason)numbers[1]};
        return true;
    }
    *read = (rp_journal_arrival){.arrival.kind = RP_ARRIVAL_OPENED};
    bool is_whole = rp_fields_read(record, opening_fields, NULL, read);
    read->arrival.credentials = read->has_credentials ? &read->credentials : NULL;
    return is_whole && read->credentials.role < RP_ROLE_COUNT;
}

void rp_journal_write_order(rp_tape *tape, const rp_order *order) {
    const rp_bundle *game = order->bundle;
    if (game != NULL) {
        RP_WRITE_NUMBERS(tape, RP_JOURNAL_GAME_ORDER, order->kind, order->subject, order->reason,
                         (uint32_t)game->hash, (uint32_t)(game->hash >> 32));
        return;
    }
    const uint32_t numbers[] = {order->kind, order->subject, order->reason};
    rp_record_write(tape, RP_JOURNAL_ORDER, numbers, RP_COUNT_OF(numbers), order->bytes,
                    order->size);
}

rp_order rp_journal_read_order(const rp_record *record, uint64_t *game_hash) {
    *game_hash = rp_join_halves(record->numbers + 3);
    return (rp_order){.kind = (rp_order_kind)record->numbers[0],
                      .subject = record->numbers[1],
                      .reason = record->numbers[2],
                      .bytes = record->bytes,
                      .size = record->size};
}
