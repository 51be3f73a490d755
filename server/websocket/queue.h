// Messages that wait their turn.
#ifndef RP_WEBSOCKET_QUEUE_H
#define RP_WEBSOCKET_QUEUE_H

#include "websocket/framing.h"

// Empty when zeroed.
typedef struct {
    RP_LIST(uint8_t) bytes; // each message after its size
    uint32_t start;
    uint32_t count;
} rp_web_queue;

void rp_web_queue_put(rp_web_queue *queue, const rp_web_message *message);
bool rp_web_queue_take(rp_web_queue *queue, rp_web_message *message);

// What counts against a backlog's limit.
size_t rp_web_queue_weight(const rp_web_queue *queue);

// The first keeps a little memory for what comes next.
void rp_web_queue_clear(rp_web_queue *queue);
void rp_web_queue_release(rp_web_queue *queue);

#endif
