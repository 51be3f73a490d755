#include "websocket/queue.h"

#include "udp/ration.h"

#include <string.h>

enum { SIZE_BYTES = sizeof(uint16_t), KEPT_BYTES = 4096 };

// Only once more has been taken than is left, so that no byte is moved often.
static void close_gap(rp_web_queue *queue) {
    uint32_t left = queue->bytes.count - queue->start;
    if (queue->start > left) {
        memmove(queue->bytes.items, queue->bytes.items + queue->start, left);
        queue->bytes.count = left;
        queue->start = 0;
    }
}

void rp_web_queue_put(rp_web_queue *queue, const rp_web_message *message) {
    close_gap(queue);
    uint16_t size = (uint16_t)message->size;
    RP_LIST_RESERVE(queue->bytes, (size_t)queue->bytes.count + SIZE_BYTES + size);
    uint8_t *end = queue->bytes.items + queue->bytes.count;
    memcpy(end, &size, SIZE_BYTES);
    memcpy(end + SIZE_BYTES, message->bytes, size);
    queue->bytes.count += SIZE_BYTES + size;
    queue->count++;
}

bool rp_web_queue_take(rp_web_queue *queue, rp_web_message *message) {
    if (queue->count == 0) {
        return false;
    }
    const uint8_t *first = queue->bytes.items + queue->start;
    uint16_t size;
    memcpy(&size, first, SIZE_BYTES);
    memcpy(message->bytes, first + SIZE_BYTES, size);
    message->size = size;
    queue->start += SIZE_BYTES + size;
    queue->count--;
    if (queue->count == 0) {
        rp_web_queue_clear(queue);
    }
    return true;
}

size_t rp_web_queue_weight(const rp_web_queue *queue) {
    return queue->bytes.count - queue->start +
           (size_t)queue->count * (RP_BACKLOG_OVERHEAD_BYTES - SIZE_BYTES);
}

void rp_web_queue_clear(rp_web_queue *queue) {
    if (queue->bytes.capacity > KEPT_BYTES) {
        rp_web_queue_release(queue);
    }
    queue->bytes.count = 0;
    queue->start = 0;
    queue->count = 0;
}

void rp_web_queue_release(rp_web_queue *queue) {
    rp_free(queue->bytes.items);
    *queue = (rp_web_queue){0};
}
