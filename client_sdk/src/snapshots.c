// Reads a snapshot, and hands each part to where it belongs.
#include "game/systems.h"
#include "net/bubble_news.h"
#include "net/state_delta.h"
#include "net/voice_news.h"
#include "pilots/riding.h"
#include "src/bounds.h"
#include "src/play.h"

enum { COMMAND_BITS = 8 };

static const float round_trip_smoothing = 0.1F;

static bool keeps_its_pawn(const rp_play *play, const rp_kept_state *told) {
    bool does = true;
    for (size_t index = 0; index < RP_COUNT_OF(play->prediction.actors); index++) {
        const rp_actor *known = &play->prediction.actors[index];
        does &= known->id != told->id ||
                rp_body_of(known->state)->pawn == rp_body_of(told->state)->pawn;
    }
    return does;
}

static void read_state(rp_play *play, rp_reader *reader, uint32_t number, uint32_t age,
                       rp_kept_state *kept) {
    uint32_t basis = (number - age) % RP_SNAPSHOT_RING;
    bool has_basis = age != 0 && number != age && play->received[basis].number == number - age;
    const rp_state *baseline =
        has_basis ? rp_state_pair_find(&play->received[basis].states, kept->id) : NULL;
    if (rp_require(reader, (age == 0 || baseline != NULL) &&
                               rp_actor_slot(kept->id) < play->wire.slot_count) &&
        rp_state_read(reader, &play->pool, baseline, &kept->state)) {
        rp_require(reader, rp_character_is_sound(kept->state, play->wire.game) &&
                               keeps_its_pawn(play, kept));
    }
}

static bool is_sound_pair(const rp_play *play, const rp_state_pair *pair) {
    return rp_companion_is_sound(
        play->wire.game, &(rp_actor){.id = pair->body.id, .state = pair->body.state},
        &(rp_actor){.id = pair->companion.id, .state = pair->companion.state});
}

static void read_voice(rp_play *play, rp_reader *reader, uint32_t number, rp_kept_state *body) {
    const rp_state_pair *newest = &play->received[play->newest % RP_SNAPSHOT_RING].states;
    rp_voice_read(reader, play->wire.game, number * play->wire.interval,
                  rp_state_pair_find(newest, body->id), body->state);
}

// Of no use if the reader has failed.
static const rp_state_pair *read_states(rp_play *play, rp_reader *reader, uint32_t number,
                                        const rp_snapshot_head *head) {
    uint32_t place = number % RP_SNAPSHOT_RING;
    rp_state_pair *pair = &play->received[place].states;
    play->received[place].number = 0;
    rp_state_pair_forget(&play->pool, pair);
    pair->body.id = head->body;
    pair->companion.id = head->companion;
    if (head->is_as_forecast) {
        if (rp_require(reader, rp_forecast_take(play, number, &pair->body)) && head->has_voice) {
            read_voice(play, reader, number, &pair->body);
        }
    } else if (head->body != 0) {
        read_state(play, reader, number, head->body_age, &pair->body);
    }
    rp_forecasts_forget_until(play, number);
    if (head->companion != 0) {
        read_state(play, reader, number, head->companion_age, &pair->companion);
        rp_require(reader, !reader->failed && is_sound_pair(play, pair));
    }
    play->received[place].number = reader->failed ? 0 : number;
    return pair;
}

static void read_bubbles(rp_play *play, rp_reader *reader, uint32_t number,
                         const rp_snapshot_head *head) {
    uint32_t tick = number * play->wire.interval;
    play->has_bubble_news = head->has_bubbles && rp_bubbles_read(reader, &play->told_bubbles, tick);
    rp_bubbles_forget(&play->told_bubbles, tick, play->wire.tick_rate);
    rp_bubbles_forget(&play->bubbles, tick, play->wire.tick_rate);
}

static void keep_news(rp_play *play, rp_reader *reader, rp_stream stream, uint32_t number,
                      const rp_news *news) {
    if (stream == RP_STREAM_OWN) {
        *RP_LIST_PUSH(play->own_news) = *news;
    } else if (rp_require(reader, play->others.news.count < RP_MAX_HELD_NEWS)) {
        *RP_LIST_PUSH(play->others.news) = (rp_held_news){number, *news};
    }
}

// Returns whether some news has been missed for good.
static bool read_news(rp_play *play, rp_reader *reader, uint32_t number, rp_stream stream) {
    uint32_t count = rp_read_number(reader, RP_NEWS_COUNT_ORDER);
    if (count == 0 || !rp_require(reader, count <= RP_MAX_WAITING_NEWS)) {
        return false;
    }
    uint32_t expected = play->next_news[stream];
    uint32_t first = rp_widen(rp_read_bits(reader, RP_NEWS_NUMBER_BITS), RP_NEWS_NUMBER_BITS,
                              expected + (1U << (RP_NEWS_NUMBER_BITS - 1)));
    for (uint32_t index = 0; index < count && !reader->failed; index++) {
        rp_news news = rp_news_read(reader, &play->wire, stream, number * play->wire.interval);
        if (!reader->failed && (int32_t)(first + index - expected) >= 0) {
            keep_news(play, reader, stream, number, &news);
            play->next_news[stream] = first + index + 1;
        }
    }
    return (int32_t)(first - expected) > 0;
}

static void read_fleeting_news(rp_play *play, rp_reader *reader, uint32_t number) {
    while (rp_read_flag(reader)) {
        rp_news news =
            rp_news_read(reader, &play->wire, RP_STREAM_OTHERS, number * play->wire.interval);
        if (!reader->failed) {
            keep_news(play, reader, RP_STREAM_OTHERS, number, &news);
        }
    }
}

// NULL if the client has none that will do.
static const rp_entity *find_baseline(const rp_other *other, uint32_t number, uint32_t age) {
    for (uint32_t back = age; back >= rp_least_age_for(age); back--) {
        const rp_sample *sample = &other->samples[(number - back) % RP_SNAPSHOT_RING];
        if (sample->number == number - back && sample->entity.id != 0) {
            return &sample->entity;
        }
    }
    return NULL;
}

static void read_entity(rp_play *play, rp_reader *reader, uint32_t number, uint32_t slot,
                        uint32_t age) {
    if (age == RP_AGE_GONE && play->others.slots[slot] == NULL) {
        return;
    }
    rp_other *other = rp_others_slot(play, slot);
    rp_sample sample = {.number = number};
    if (age != RP_AGE_GONE) {
        const rp_entity *baseline = find_baseline(other, number, age);
        if (!rp_require(reader, age == 0 || baseline != NULL)) {
            return;
        }
        rp_entity_room room = {
            {play->wire.game, number * play->wire.interval}, &play->pool, &play->draft};
        sample.entity = rp_entity_read(reader, &room, slot, baseline, age);
        sample.entity.id = sample.entity.facts != NULL ? sample.entity.id : 0;
        play->stats.actor_updates++;
    }
    rp_other_keep_sample(play, other, sample);
}

static void read_entities(rp_play *play, rp_reader *reader, uint32_t number, uint32_t usual_age) {
    rp_record_cursor cursor = {.usual_age = usual_age};
    for (uint32_t slot, age; rp_read_record(reader, &cursor, play->wire.slot_count, &slot, &age);) {
        read_entity(play, reader, number, slot, age);
    }
}

static void take_report(rp_play *play, const rp_snapshot_head *head, uint32_t tick) {
    const rp_past_tick *input = &play->prediction.history[head->newest_input % RP_HISTORY_TICKS];
    if (!head->has_report || input->tick != head->newest_input || input->kind != RP_TURN_GIVEN) {
        return;
    }
    // An input from before the clocks were set says nothing of the link as it is now.
    if (input->due < play->clocks.started_at - RP_STALL_SECONDS) {
        return;
    }
    rp_clocks_note_report(&play->clocks, play->now, head->reported_tick, input->tick, input->due);
    if (play->clocks.repeats == 0) {
        double held = (double)(tick - head->reported_tick) / play->wire.tick_rate;
        float *estimate = &play->stats.round_trip_seconds;
        double round_trip = play->now - input->due - held;
        *estimate += ((float)round_trip - *estimate) * round_trip_smoothing;
        rp_mailbox_post_sample(play->mailbox, RP_SAMPLE_ROUND_TRIP, fmax(round_trip, 0));
    }
}

// The clocks were set by a snapshot that had waited for the frontend, or its time has stood still.
// No tick would be due any more, and without input no report would come to steer by.
static bool has_overtaken_clock(const rp_play *play, uint32_t tick) {
    return tick > play->prediction.stage.tick &&
           rp_clocks_ahead(&play->clocks, play->now) < tick + 1;
}

// Just after a reload, that was one of the game before.
static uint32_t last_read_tick(const rp_play *play) {
    return (play->newest != 0 ? play->newest : play->newest_heard) * play->wire.interval;
}

// Prediction has stood still meanwhile, and the link may be another.
static bool ends_outage(const rp_play *play, uint32_t tick) {
    return tick - last_read_tick(play) >= RP_MAX_LEAD_SECONDS * play->wire.tick_rate;
}

static void keep_time(rp_play *play, const rp_snapshot_head *head, uint32_t number) {
    uint32_t tick = number * play->wire.interval;
    if (play->newest != 0) {
        play->stats.snapshots_lost += number - play->newest - 1;
    } else {
        // A second measurement, since the greeting or its answer may have been lost at first.
        play->stats.round_trip_seconds =
            rp_min(play->stats.round_trip_seconds, (float)(play->now - play->ready_at));
    }
    if (!play->has_predicted || has_overtaken_clock(play, tick) || ends_outage(play, tick)) {
        play->clocks =
            rp_clocks_start(play->wire.tick_rate, play->now, tick, play->stats.round_trip_seconds);
        return;
    }
    if (play->elapsed <= RP_STALL_SECONDS) {
        take_report(play, head, tick);
    }
}

static void note_arrival(rp_play *play, uint32_t number) {
    uint32_t interval = play->wire.interval;
    if (play->has_predicted && play->elapsed <= RP_STALL_SECONDS) {
        rp_clocks_note_snapshot(&play->clocks, play->now, play->newest_heard * interval,
                                number * interval);
    }
    if (play->newest_heard != 0 && number > play->newest_heard) {
        play->unheard_count += number - play->newest_heard - 1;
    }
    play->newest_heard = rp_max_u32(play->newest_heard, number);
}

// Where few are lost in a row, the server builds on snapshots that are still on their way.
static bool builds_on_lost_ones(const rp_play *play, const rp_snapshot_head *head,
                                uint32_t number) {
    for (uint32_t back = head->usual_age; back >= rp_least_age_for(head->usual_age); back--) {
        if (play->read_numbers[(number - back) % RP_SNAPSHOT_RING] == number - back) {
            return false;
        }
    }
    return head->usual_age != 0;
}

static void note_death(rp_play *play, rp_actor_id body, const rp_state *state) {
    if (state == NULL || !rp_body_of(state)->is_dead) {
        play->death_tick = 0;
    } else if (play->death_tick == 0 ||
               (body != play->prediction.server_body && body != play->returning_body)) {
        play->death_tick = rp_play_newest_tick(play);
    }
}

static void note_reading(rp_play *play) {
    uint64_t count = play->stats.snapshots++;
    if (count > 0) {
        double age = rp_clocks_age(&play->clocks, play->now, rp_play_newest_tick(play));
        rp_mailbox_post_sample(play->mailbox, RP_SAMPLE_SNAPSHOT_AGE, fmax(age, 0));
        rp_mailbox_post_sample(play->mailbox, RP_SAMPLE_SNAPSHOT_GAP,
                               play->now - play->read_at[(count - 1) % RP_SNAPSHOT_RING]);
    }
    play->read_at[count % RP_SNAPSHOT_RING] = play->now;
}

// Makes it the newest, and the one to acknowledge. False if the head makes no sense.
static bool admit(rp_play *play, const rp_snapshot_head *head, uint32_t number) {
    uint32_t run = rp_widen(head->last_command, COMMAND_BITS, play->hands.scheduled);
    if (run < play->hands.run || run > play->hands.scheduled) {
        return false;
    }
    keep_time(play, head, number);
    note_arrival(play, number);
    play->newest = number;
    play->read_numbers[number % RP_SNAPSHOT_RING] = number;
    rp_hands_confirm(play, run);
    note_reading(play);
    return true;
}

// No input is made for the ticks that the server has passed, however many those are.
static bool admit_lightly(rp_play *play, const rp_snapshot_head *head, uint32_t number) {
    rp_stage *stage = &play->prediction.stage;
    bool is_admitted = admit(play, head, number);
    play->prediction.server_body = head->body;
    stage->tick = rp_max_u32(stage->tick, rp_play_newest_tick(play));
    return is_admitted;
}

static bool read_snapshot(rp_play *play, rp_reader *reader, uint32_t number) {
    rp_snapshot_head head = rp_snapshot_read_head(reader, number * play->wire.interval);
    if (builds_on_lost_ones(play, &head, number)) {
        note_arrival(play, number);
        return !reader->failed;
    }
    if (play->is_light) {
        return !reader->failed && admit_lightly(play, &head, number);
    }
    // What is about to be overwritten must have been shown.
    rp_others_show_until(play, number - rp_min_u32(number, RP_SNAPSHOT_RING - 1));
    const rp_state_pair *told = read_states(play, reader, number, &head);
    read_bubbles(play, reader, number, &head);
    play->own_news.count = 0;
    bool has_missed_news = read_news(play, reader, number, RP_STREAM_OWN);
    read_news(play, reader, number, RP_STREAM_OTHERS);
    read_fleeting_news(play, reader, number);
    read_entities(play, reader, number, head.usual_age);
    rp_ruin_intake_read(play, reader, number);
    if (!rp_read_to_end(reader) || !admit(play, &head, number) ||
        !rp_ruin_intake_apply(play, told)) {
        return false;
    }
    note_death(play, head.body, rp_state_pair_find(told, head.body));
    rp_reconcile(play, told, has_missed_news);
    if (play->has_bubble_news) {
        rp_flights_review(play);
    }
    return true;
}

bool rp_snapshots_receive(rp_play *play, const uint8_t *bytes, size_t size) {
    uint32_t number;
    rp_reader reader;
    rp_piece_result result = rp_assembler_take(&play->assembler, bytes, size, &number, &reader);
    if (result == RP_PIECE_MALFORMED ||
        number >= (UINT32_MAX - RP_HISTORY_TICKS) / play->wire.interval) {
        return false;
    }
    return result == RP_PIECE_TAKEN || number <= play->newest ||
           read_snapshot(play, &reader, number);
}

float rp_snapshots_longest_gap(const rp_play *play) {
    const double recent_seconds = 0.1;
    uint64_t count = play->stats.snapshots;
    double longest = 0;
    double ended = play->now;
    for (uint64_t age = 1;
         age <= count && age <= RP_SNAPSHOT_RING && ended >= play->now - recent_seconds; age++) {
        double began = play->read_at[(count - age) % RP_SNAPSHOT_RING];
        longest = fmax(longest, ended - began);
        ended = began;
    }
    return (float)longest;
}
