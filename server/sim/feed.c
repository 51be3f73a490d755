#include "sim/feed.h"

#include "net/bubble_news.h"
#include "net/state_delta.h"
#include "sim/pace.h"
#include "sim/strikes/hits.h"

#include <stdlib.h>

enum {
    // Neither of these is starved by what comes before it, even if that takes several packets.
    LEAST_OTHERS_NEWS_BITS = RP_SNAPSHOT_BUDGET_BITS / 8,
    LEAST_ENTITY_BITS = RP_SNAPSHOT_BUDGET_BITS / 4,
    OTHERS_NEWS_BITS = RP_SNAPSHOT_BUDGET_BITS / 2,
    NEWS_HEAD_BITS = 64, // at least those of a stream's count and first number
    FLEETING_NEWS_BITS = RP_SNAPSHOT_BUDGET_BITS / 6,
    PIECES_WITHOUT_PAUSE = 4,
};

void rp_feed_create(rp_feed *feed, const rp_press *press) {
    *feed = (rp_feed){.interest = rp_interest_create(&press->gallery)};
}

// So that the pool hands out the same few blocks again, while they are still in the cache.
static void forget_own_states(rp_feed *feed, rp_press *press, uint32_t from, uint32_t count) {
    for (uint32_t number = from; number != from + count; number++) {
        rp_state_pair_forget(press->gallery.pool, &feed->own[number % RP_SNAPSHOT_RING]);
    }
}

void rp_feed_release(rp_feed *feed, rp_press *press) {
    forget_own_states(feed, press, 0, RP_SNAPSHOT_RING);
    rp_ruin_feed_release(&feed->ruin, &press->chronicle);
    rp_veils_release(&feed->veils, press->gallery.pool);
    rp_interest_release(&feed->interest, press->gallery.pool);
    for (rp_stream stream = 0; stream < RP_STREAM_COUNT; stream++) {
        rp_pool_give_back(press->gallery.pool, feed->news[stream].words);
    }
}

void rp_feed_note_forecast(rp_feed *feed, const rp_wire *wire, const rp_input_packet *packet) {
    if (packet->has_forecast) {
        uint32_t number = packet->newest_tick / wire->interval;
        feed->forecasts[number % RP_FORECAST_RING].number = number;
        feed->forecasts[number % RP_FORECAST_RING].fingerprint = packet->forecast;
    }
}

static bool has_forecast(const rp_feed *feed, uint32_t number) {
    return feed->forecasts[number % RP_FORECAST_RING].number == number;
}

static bool is_as_forecast(const rp_feed *feed, uint32_t number, const rp_kept_state *body) {
    return feed->forecasts[number % RP_FORECAST_RING].fingerprint ==
           rp_state_fingerprint(body->state, body->id);
}

// A client that has yet to hear of a line goes on forecasting the voice that it had before.
static void judge_forecast(rp_feed *feed, const rp_gallery *gallery, rp_snapshot_head *head) {
    const rp_kept_state *body = &feed->own[gallery->number % RP_SNAPSHOT_RING].body;
    if (body->id == 0 || !has_forecast(feed, gallery->number)) {
        return;
    }
    head->is_as_forecast = is_as_forecast(feed, gallery->number, body);
    rp_voice *voice = rp_voice_of(gallery->wire->game, body->state);
    if (voice == NULL || rp_voices_equal(voice, &feed->forecast_voice)) {
        return;
    }
    if (head->is_as_forecast) {
        feed->forecast_voice = *voice;
        return;
    }
    rp_voice real = *voice;
    *voice = feed->forecast_voice;
    head->has_voice = is_as_forecast(feed, gallery->number, body);
    head->is_as_forecast = head->has_voice;
    *voice = real;
}

void rp_feed_prefetch(const rp_feed *feed, const rp_press *press) {
    uint32_t number = press->gallery.number;
    rp_interest_prefetch(&feed->interest, number - feed->acknowledged);
    if (!has_forecast(feed, number)) {
        rp_prefetch(feed->own[feed->acknowledged % RP_SNAPSHOT_RING].body.state,
                    RP_USUAL_STATE_BYTES);
    }
    rp_news_queue_prefetch(&feed->news[RP_STREAM_OWN]);
    rp_news_queue_prefetch(&feed->news[RP_STREAM_OTHERS]);
    rp_prefetch(&feed->receipts[(number - RP_WINDOW_AGE) % RP_RECEIPT_RING], 1);
    rp_prefetch(&feed->receipts[number % RP_RECEIPT_RING], 1);
}

static void measure_link(rp_feed *feed, const rp_press *press, uint32_t number) {
    uint32_t since = rp_max_u32(feed->acknowledged, number - rp_min_u32(number, RP_RECEIPT_RING));
    uint32_t missed = 0;
    for (uint32_t earlier = since + 1; earlier < number && feed->acknowledged != 0; earlier++) {
        missed += feed->receipts[earlier % RP_RECEIPT_RING].number == earlier;
    }
    uint32_t sent_tick = number * press->gallery.wire->interval;
    uint32_t lost = rp_link_meter_lost_of(&feed->meter, missed);
    rp_link_meter_note(&feed->meter, press->world->stage.tick - sent_tick, lost);
    rp_trust_acknowledge(&feed->trust, missed + 1, lost, press->gallery.number);
}

void rp_feed_acknowledge(rp_feed *feed, rp_press *press, uint32_t number, bool lacks_basis) {
    uint32_t receipt = number % RP_RECEIPT_RING;
    if (number <= feed->acknowledged || feed->receipts[receipt].number != number) {
        return;
    }
    for (rp_stream stream = 0; stream < RP_STREAM_COUNT; stream++) {
        rp_news_queue_drop_below(&feed->news[stream], feed->receipts[receipt].news_ends[stream]);
    }
    uint32_t age = press->gallery.number - number;
    if (age < RP_MAX_BASELINE_AGE) {
        uint32_t outdated = rp_min_u32(number - feed->acknowledged, RP_MAX_BASELINE_AGE - age);
        forget_own_states(feed, press, number - outdated, outdated);
        rp_interest_acknowledge(&feed->interest, number);
    }
    rp_ruin_feed_acknowledge(&feed->ruin, number, lacks_basis);
    measure_link(feed, press, number);
    feed->acknowledged = number;
}

static void take_bulletin(rp_feed *feed, const rp_press *press, const rp_bulletin *bulletin) {
    if (!bulletin->is_fleeting) {
        rp_news_queue_push(&feed->news[RP_STREAM_OTHERS], press->gallery.pool, &bulletin->encoded);
    }
}

typedef struct {
    rp_feed *feed;
    const rp_press *press;
    const rp_viewpoint *viewpoint;
} joiner;

// A joiner needs no history: its first snapshot has the state, and the strikes under way.
static void tell_joiner(void *context, const rp_news *news) {
    const joiner *self = context;
    rp_bulletin bulletin = rp_press_bulletin(self->press, news, 0);
    if (rp_bulletin_concerns(&bulletin, &self->feed->interest, self->viewpoint)) {
        take_bulletin(self->feed, self->press, &bulletin);
    }
}

static void gather_news(rp_feed *feed, const rp_press *press, const rp_viewpoint *viewpoint) {
    const rp_stage *stage = &press->world->stage;
    rp_news_queue_expire(&feed->news[RP_STREAM_OTHERS], stage->tick, stage->tick_rate);
    if (!feed->has_begun) {
        rp_hits_retell(press->world, tell_joiner, &(joiner){feed, press, viewpoint});
        feed->has_begun = true;
        return;
    }
    for (uint32_t index = 0; index < press->board.selected_count; index++) {
        take_bulletin(feed, press, rp_board_selected(&press->board, index));
    }
}

// The client is taken to have that snapshot or a later one, though it has not said so yet; or 0.
static uint32_t choose_assumed(const rp_feed *feed, uint32_t number) {
    uint32_t window = rp_trust_window(&feed->trust, number);
    if (window == 0 || number <= feed->acknowledged + window) {
        return 0;
    }
    for (uint32_t earlier = number - window; earlier < number; earlier++) {
        if (feed->receipts[earlier % RP_RECEIPT_RING].number != earlier) {
            return 0;
        }
    }
    return number - window;
}

// 0 if there is no such snapshot, or it is too old to build on.
static uint32_t age_of(uint32_t basis, uint32_t number) {
    return basis != 0 && number - basis <= RP_MAX_BASELINE_AGE ? number - basis : 0;
}

// Moves what was written from `start` on in the ledger, from the head to that kind.
static void charge(rp_press *press, rp_field_kind kind, const rp_writer *writer, uint32_t start) {
    press->gallery.ledger.bits[kind] += writer->bit_count - start;
    press->gallery.ledger.bits[RP_FIELD_HEAD] -= writer->bit_count - start;
}

// The client's newest snapshot is no older than the usual age. If all since then had this voice,
// it need not be sent again.
static void write_voice(const rp_feed *feed, const rp_press *press, const rp_actor *body,
                        uint32_t usual_age, rp_writer *writer) {
    const rp_game *game = press->gallery.wire->game;
    const rp_voice *voice = rp_voice_of(game, body->state);
    bool is_known = usual_age != 0;
    for (uint32_t age = 1; is_known && age <= usual_age; age++) {
        const rp_kept_state *sent =
            &feed->own[(press->gallery.number - age) % RP_SNAPSHOT_RING].body;
        is_known = sent->id == body->id && rp_voices_equal(rp_voice_of(game, sent->state), voice);
    }
    rp_voice_write(writer, game, press->world->stage.tick, is_known ? NULL : voice);
}

// Either state builds on that of the same actor, so boarding and getting out cost only a delta.
static void write_head_and_states(rp_feed *feed, rp_press *press, rp_snapshot_head *head,
                                  rp_writer *writer) {
    static const rp_state_pair nothing;
    const rp_actor *body = rp_stage_find(&press->world->stage, head->body);
    const rp_actor *companion = rp_stage_find(&press->world->stage, head->companion);
    uint32_t number = press->gallery.number;
    uint32_t age = age_of(feed->acknowledged, number);
    const rp_state_pair *known =
        age != 0 ? &feed->own[feed->acknowledged % RP_SNAPSHOT_RING] : &nothing;
    const rp_state *body_baseline = rp_state_pair_find(known, head->body);
    const rp_state *companion_baseline = rp_state_pair_find(known, head->companion);
    head->body_age = body_baseline != NULL ? age : 0;
    head->companion_age = companion_baseline != NULL ? age : 0;
    rp_state_pair *sent = &feed->own[number % RP_SNAPSHOT_RING];
    rp_state_keep(press->gallery.pool, &sent->body, body);
    rp_state_keep(press->gallery.pool, &sent->companion, companion);
    judge_forecast(feed, &press->gallery, head);
    rp_snapshot_write_head(writer, head, press->world->stage.tick);
    uint32_t start = writer->bit_count;
    if (body != NULL && head->has_voice) {
        write_voice(feed, press, body, head->usual_age, writer);
    } else if (body != NULL && !head->is_as_forecast) {
        rp_state_write(writer, body_baseline, body->state);
    }
    if (companion != NULL) {
        rp_state_write(writer, companion_baseline, companion->state);
    }
    charge(press, RP_FIELD_OWN_STATE, writer, start);
}

// All that the client predicts from. It builds on what is acknowledged, even within a window.
static void write_predicted(rp_feed *feed, rp_press *press, rp_snapshot_head *head,
                            rp_writer *writer) {
    const rp_bubbles *bubbles = press->world->surroundings.bubbles;
    uint32_t known_tick = feed->acknowledged * press->gallery.wire->interval;
    head->has_bubbles = rp_bubbles_have_news(bubbles, known_tick);
    write_head_and_states(feed, press, head, writer);
    if (head->has_bubbles) {
        uint32_t start = writer->bit_count;
        rp_bubbles_write(writer, bubbles, known_tick, press->world->stage.tick);
        charge(press, RP_FIELD_BUBBLES, writer, start);
    }
}

// What is left of the packet, but no less than `least`.
static uint32_t room_left(const rp_writer *writer, uint32_t least) {
    uint32_t used = writer->bit_count + RP_END_OF_RECORDS_BITS;
    return used + least < RP_SNAPSHOT_BUDGET_BITS ? RP_SNAPSHOT_BUDGET_BITS - used : least;
}

// The number of the first of the others' news that the client may lack.
static uint32_t first_untold(const rp_feed *feed, uint32_t number, uint32_t assumed) {
    if (assumed == 0) {
        return feed->news[RP_STREAM_OTHERS].first_number;
    }
    uint32_t first = feed->receipts[assumed % RP_RECEIPT_RING].news_ends[RP_STREAM_OTHERS];
    for (uint32_t later = assumed + 1; later < number; later++) {
        uint32_t end = feed->receipts[later % RP_RECEIPT_RING].news_ends[RP_STREAM_OTHERS];
        first = (int32_t)(end - first) < 0 ? end : first;
    }
    return first;
}

// The own stream always goes whole: its client takes a prediction that is not in it for wrong.
static void write_news(rp_feed *feed, rp_gallery *gallery, uint32_t assumed, rp_writer *writer) {
    uint32_t number = gallery->number;
    const rp_news_queue *own = &feed->news[RP_STREAM_OWN];
    const rp_news_queue *others = &feed->news[RP_STREAM_OTHERS];
    uint32_t from = first_untold(feed, number, assumed);
    uint32_t *ends = feed->receipts[number % RP_RECEIPT_RING].news_ends;
    feed->receipts[number % RP_RECEIPT_RING].number = number;
    ends[RP_STREAM_OWN] =
        rp_news_queue_write(own, writer, own->first_number, UINT32_MAX, &gallery->ledger);
    uint32_t spare =
        room_left(writer, LEAST_ENTITY_BITS + LEAST_OTHERS_NEWS_BITS) - LEAST_ENTITY_BITS;
    ends[RP_STREAM_OTHERS] =
        rp_news_queue_write(others, writer, from,
                            rp_min_u32(spare - NEWS_HEAD_BITS, OTHERS_NEWS_BITS), &gallery->ledger);
}

static void write_fleeting_news(rp_press *press, rp_writer *writer) {
    uint32_t room =
        rp_min_u32(room_left(writer, LEAST_ENTITY_BITS) - LEAST_ENTITY_BITS, FLEETING_NEWS_BITS);
    for (uint32_t index = 0; index < press->board.selected_count; index++) {
        const rp_bulletin *bulletin = rp_board_selected(&press->board, index);
        if (bulletin->is_fleeting && rp_news_bit_count(&bulletin->encoded) + 1 < room) {
            rp_write_flag(writer, true);
            rp_news_append(&bulletin->encoded, writer, &press->gallery.ledger);
            room -= rp_news_bit_count(&bulletin->encoded) + 1;
        }
    }
    rp_write_flag(writer, false);
}

// A parcel comes last, and has what the entities leave.
static void write_entities_and_parcel(rp_feed *feed, rp_press *press, rp_shortlist *shortlist,
                                      rp_writer *writer) {
    rp_chronicle *chronicle = &press->chronicle;
    bool has_parcel = rp_ruin_feed_has_news(&feed->ruin, chronicle);
    uint32_t withheld = RP_SNAPSHOT_BUDGET_BITS - rp_paced_budget_bits(press->gallery.wire) +
                        (has_parcel ? rp_ruin_feed_claim_bits(&feed->ruin, chronicle) : 0);
    shortlist->budget_bits = room_left(writer, LEAST_ENTITY_BITS + withheld) - withheld;
    uint32_t start = writer->bit_count;
    rp_interest_write(&feed->interest, &press->gallery, shortlist, writer);
    charge(press, RP_FIELD_RECORDS, writer, start);
    if (has_parcel) {
        start = writer->bit_count;
        rp_ruin_feed_write(&feed->ruin, chronicle, feed->position, writer);
        charge(press, RP_FIELD_RUIN, writer, start);
    }
}

size_t rp_feed_write(rp_feed *feed, rp_press *press, rp_snapshot_head head, uint32_t team) {
    rp_gallery *gallery = &press->gallery;
    const rp_actor *body = rp_stage_find(&press->world->stage, head.body);
    head.body = body != NULL ? head.body : 0;
    if (body != NULL) {
        feed->position = gallery->landmarks[rp_actor_slot(body->id)].position;
    }
    uint32_t assumed = choose_assumed(feed, gallery->number);
    float reach = feed->sees_all ? RP_EVERYWHERE_METRES : gallery->view_distance;
    uint32_t pilot = head.body != 0 ? press->world->pilots[rp_actor_slot(head.body)] : 0;
    rp_viewpoint viewpoint = {feed->position, reach, head.body, team, assumed, pilot};
    rp_shortlist shortlist = {
        .candidates = press->candidates, .order = press->order, .position = feed->position};
    shortlist.count = rp_interest_survey(&feed->interest, gallery, &viewpoint, press->candidates);
    rp_board_select(&press->board, &feed->interest, &viewpoint);
    gather_news(feed, press, &viewpoint);
    if (gallery->number < feed->resumes_at) {
        return 0;
    }
    rp_writer writer = rp_writer_on(press->buffer, RP_MAX_SNAPSHOT_BYTES);
    head.usual_age = age_of(assumed != 0 ? assumed : feed->acknowledged, gallery->number);
    write_predicted(feed, press, &head, &writer);
    write_news(feed, gallery, assumed, &writer);
    write_fleeting_news(press, &writer);
    shortlist.usual_age = head.usual_age;
    if (rp_veils_may_matter(&feed->veils, gallery)) {
        rp_veil_view view = {&feed->interest, &shortlist, head.body};
        rp_veils_draw(&feed->veils, gallery, &view, &press->veiled);
    }
    write_entities_and_parcel(feed, press, &shortlist, &writer);
    rp_veils_lift(gallery, &press->veiled);

    size_t size = rp_writer_size(&writer);
    feed->resumes_at =
        gallery->number + 1 + (rp_snapshot_piece_count(size) - 1) / PIECES_WITHOUT_PAUSE;
    if (writer.overran) {
        feed->receipts[gallery->number % RP_RECEIPT_RING].number = 0;
        return 0;
    }
    return size;
}
