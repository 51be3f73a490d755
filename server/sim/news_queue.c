#include "sim/news_queue.h"

#include "net/snapshot.h"

#include <assert.h>
#include <stdlib.h>

rp_encoded_news rp_news_encode(const rp_wire *wire, rp_stream stream, const rp_news *news,
                               uint32_t tick) {
    rp_encoded_news encoded = {.tick = tick};
    rp_writer writer = rp_writer_on(encoded.bytes, sizeof encoded.bytes);
    rp_news_write(&writer, wire, stream, news);
    assert(!writer.overran);
    encoded.bit_count = writer.bit_count;
    return encoded;
}

rp_news_queue rp_news_queue_create(void) {
    return (rp_news_queue){.items = rp_allocate(RP_MAX_WAITING_NEWS, sizeof(rp_encoded_news))};
}

void rp_news_queue_release(rp_news_queue *queue) {
    free(queue->items);
}

static void drop(rp_news_queue *queue, uint32_t count) {
    if (count > 0) {
        queue->count -= count;
        queue->first_number += count;
        memmove(queue->items, queue->items + count, queue->count * sizeof(rp_encoded_news));
    }
}

void rp_news_queue_push(rp_news_queue *queue, const rp_encoded_news *news) {
    if (queue->count == RP_MAX_WAITING_NEWS) {
        drop(queue, RP_MAX_WAITING_NEWS / 2);
    }
    queue->items[queue->count++] = *news;
}

void rp_news_queue_drop_below(rp_news_queue *queue, uint32_t number) {
    uint32_t count = number - queue->first_number;
    drop(queue, count <= queue->count ? count : 0);
}

void rp_news_queue_expire(rp_news_queue *queue, uint32_t oldest_tick) {
    uint32_t count = 0;
    while (count < queue->count && queue->items[count].tick < oldest_tick) {
        count++;
    }
    drop(queue, count);
}

uint32_t rp_news_queue_write(const rp_news_queue *queue, rp_writer *writer, uint32_t budget_bits) {
    uint32_t count = 0;
    for (; count < queue->count && queue->items[count].bit_count <= budget_bits; count++) {
        budget_bits -= queue->items[count].bit_count;
    }
    rp_write_number(writer, count, RP_NEWS_COUNT_ORDER);
    if (count > 0) {
        rp_write_bits(writer, queue->first_number, RP_NEWS_NUMBER_BITS);
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_write_stream(writer, queue->items[index].bytes, queue->items[index].bit_count);
    }
    return queue->first_number + count;
}
