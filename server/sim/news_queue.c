#include "sim/news_queue.h"

#include "net/snapshot.h"

#include <assert.h>

rp_encoded_news rp_news_encode(const rp_wire *wire, rp_stream stream, const rp_news *news,
                               uint32_t tick) {
    rp_encoded_news encoded = {.tick = (uint16_t)tick};
    rp_writer writer = rp_writer_on(encoded.bytes, sizeof encoded.bytes);
    rp_news_write(&writer, wire, stream, news);
    assert(!writer.overran);
    encoded.label = (uint16_t)((uint32_t)news->kind << RP_NEWS_SIZE_BITS | writer.bit_count);
    return encoded;
}

static const rp_encoded_news *item_at(const rp_news_queue *queue, uint32_t word) {
    return (const rp_encoded_news *)(queue->words + word);
}

static uint32_t words_of(const rp_encoded_news *news) {
    return 1 + (rp_news_bit_count(news) + 31) / 32;
}

static void drop(rp_news_queue *queue, uint32_t count) {
    if (count == 0) {
        return;
    }
    uint32_t words = count == queue->count ? queue->word_count : 0;
    for (uint32_t index = 0; index < count && count != queue->count; index++) {
        words += words_of(item_at(queue, words));
    }
    queue->count -= count;
    queue->first_number += count;
    queue->word_count -= words;
    memmove(queue->words, queue->words + words, queue->word_count * sizeof(uint32_t));
}

// There is always room for a whole item at the end, so each is copied, and read, in full words.
static void make_room(rp_news_queue *queue, rp_pool *pool) {
    size_t used = queue->word_count * sizeof(uint32_t);
    if (used + sizeof(rp_encoded_news) <= queue->capacity_bytes) {
        return;
    }
    uint32_t *larger = rp_pool_take(pool, 2 * (used + sizeof(rp_encoded_news)));
    if (used > 0) {
        memcpy(larger, queue->words, used);
    }
    rp_pool_give_back(pool, queue->words);
    queue->words = larger;
    queue->capacity_bytes = (uint32_t)rp_pool_block_size(larger);
}

void rp_news_queue_push(rp_news_queue *queue, rp_pool *pool, const rp_encoded_news *news) {
    if (queue->count == RP_MAX_WAITING_NEWS) {
        drop(queue, RP_MAX_WAITING_NEWS / 2);
    }
    make_room(queue, pool);
    memcpy(queue->words + queue->word_count, news, sizeof *news);
    queue->word_count += words_of(news);
    queue->count++;
}

void rp_news_queue_drop_below(rp_news_queue *queue, uint32_t number) {
    uint32_t count = number - queue->first_number;
    drop(queue, count <= queue->count ? count : 0);
}

void rp_news_queue_expire(rp_news_queue *queue, uint32_t tick, uint32_t max_age) {
    uint32_t count = 0;
    for (uint32_t word = 0;
         count < queue->count && (uint16_t)(tick - item_at(queue, word)->tick) > max_age; count++) {
        word += words_of(item_at(queue, word));
    }
    drop(queue, count);
}

uint32_t rp_news_queue_write(const rp_news_queue *queue, rp_writer *writer, uint32_t from,
                             uint32_t budget_bits, rp_field_totals *ledger) {
    uint32_t skipped = from - queue->first_number <= queue->count ? from - queue->first_number : 0;
    uint32_t start = 0;
    for (uint32_t index = 0; index < skipped; index++) {
        start += words_of(item_at(queue, start));
    }
    uint32_t count = 0;
    uint32_t end = start;
    for (; skipped + count < queue->count && rp_news_bit_count(item_at(queue, end)) <= budget_bits;
         count++) {
        budget_bits -= rp_news_bit_count(item_at(queue, end));
        end += words_of(item_at(queue, end));
    }
    rp_write_number(writer, count, RP_NEWS_COUNT_ORDER);
    if (count > 0) {
        rp_write_bits(writer, queue->first_number + skipped, RP_NEWS_NUMBER_BITS);
    }
    // Copies whose addresses do not escape stay in registers.
    rp_writer own_writer = *writer;
    const rp_news_queue own_queue = *queue;
    for (uint32_t word = start; word < end; word += words_of(item_at(&own_queue, word))) {
        rp_news_append(item_at(&own_queue, word), &own_writer, ledger);
    }
    *writer = own_writer;
    return queue->first_number + skipped + count;
}
