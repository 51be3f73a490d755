// The events that wait for the frontend. A mailbox is ready when zeroed.
#ifndef RP_SDK_MAILBOX_H
#define RP_SDK_MAILBOX_H

#include "base/arena.h"
#include "base/memory.h"
#include "riposte/client.h"

typedef struct {
    RP_LIST(rp_event) events;
    uint32_t first;
    rp_arena texts;
    uint64_t lost_count;
    bool wants_samples;
} rp_mailbox;

// Copies the text that the event points to.
void rp_mailbox_post(rp_mailbox *mailbox, const rp_event *event);
void rp_mailbox_post_sample(rp_mailbox *mailbox, rp_sample_kind kind, double value);
bool rp_mailbox_take(rp_mailbox *mailbox, rp_event *event);

// Frees what the events already taken were using.
void rp_mailbox_tidy(rp_mailbox *mailbox);
void rp_mailbox_release(rp_mailbox *mailbox);

#endif
