// One stream of news that waits for a client to acknowledge it.
#ifndef RP_SIM_NEWS_QUEUE_H
#define RP_SIM_NEWS_QUEUE_H

#include "net/field_kinds.h"
#include "net/news.h"
#include "sim/splice.h"

typedef struct {
    uint16_t tick;  // its low bits
    uint16_t label; // its kind, above its count of bits
    uint8_t bytes[RP_MAX_NEWS_BYTES + RP_WRITER_SLACK_BYTES];
} rp_encoded_news;

enum { RP_NEWS_SIZE_BITS = 12 };

static inline uint32_t rp_news_bit_count(const rp_encoded_news *news) {
    return news->label % (1U << RP_NEWS_SIZE_BITS);
}

// Appends it, and moves its bits in the ledger from the head to its own kind.
static inline void rp_news_append(const rp_encoded_news *news, rp_writer *writer,
                                  rp_field_totals *ledger) {
    uint32_t bit_count = rp_news_bit_count(news);
    rp_splice(writer, 0, 0, (rp_bit_span){news->bytes, 0, bit_count});
    ledger->bits[RP_FIRST_NEWS_FIELD + (news->label >> RP_NEWS_SIZE_BITS)] += bit_count;
    ledger->bits[RP_FIELD_HEAD] -= bit_count;
}

// Each item takes only the words that it fills, so a queue is usually within a cache line or two.
// It is ready when zeroed, and its words go back to the pool.
typedef struct {
    uint32_t *words; // oldest first
    uint32_t capacity_bytes;
    uint32_t word_count;
    uint32_t count;
    uint32_t first_number;
} rp_news_queue;

rp_encoded_news rp_news_encode(const rp_wire *wire, rp_stream stream, const rp_news *news,
                               uint32_t tick);

// With the room for the next few items.
static inline void rp_news_queue_prefetch(const rp_news_queue *queue) {
    const uint32_t most_words = 256;
    rp_prefetch(queue->words, rp_min_u32(queue->word_count, most_words) * sizeof(uint32_t) +
                                  sizeof(rp_encoded_news));
}

// A full queue drops its older half. The client sees the gap in the numbers.
void rp_news_queue_push(rp_news_queue *queue, rp_pool *pool, const rp_encoded_news *news);
void rp_news_queue_drop_below(rp_news_queue *queue, uint32_t number);
void rp_news_queue_expire(rp_news_queue *queue, uint32_t tick, uint32_t max_age);

// Writes those that fit, from the one with that number, or else from the oldest. Returns the number
// that follows the last of them.
uint32_t rp_news_queue_write(const rp_news_queue *queue, rp_writer *writer, uint32_t from,
                             uint32_t budget_bits, rp_field_totals *ledger);

#endif
