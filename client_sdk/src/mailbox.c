#include "src/mailbox.h"

#include <string.h>

enum { MAX_WAITING_EVENTS = 65536, USUAL_EVENTS = 128 };

static void keep_text(rp_arena *texts, rp_event *event) {
    if (event->kind == RP_EVENT_DISCONNECTED) {
        const char *text = event->disconnect.text;
        event->disconnect.text = rp_arena_copy(texts, text, strlen(text));
    } else if (event->kind == RP_EVENT_MESSAGE || event->kind == RP_EVENT_MESSAGE_REFUSED ||
               event->kind == RP_EVENT_ANNOUNCEMENT) {
        event->message.bytes = rp_arena_copy(texts, event->message.bytes, event->message.size);
    } else if (event->kind == RP_EVENT_CUTSCENE) {
        const char *name = event->cutscene.name;
        event->cutscene.name = rp_arena_copy(texts, name, strlen(name));
    }
}

void rp_mailbox_post(rp_mailbox *mailbox, const rp_event *event) {
    bool is_full = mailbox->events.count - mailbox->first >= MAX_WAITING_EVENTS;
    if (is_full && event->kind != RP_EVENT_DISCONNECTED) {
        mailbox->lost_count++;
        return;
    }
    rp_event *kept = RP_LIST_PUSH(mailbox->events);
    *kept = *event;
    keep_text(&mailbox->texts, kept);
}

void rp_mailbox_post_sample(rp_mailbox *mailbox, rp_sample_kind kind, double value) {
    if (mailbox->wants_samples) {
        rp_mailbox_post(mailbox, &(rp_event){.kind = RP_EVENT_SAMPLE,
                                             .sample = {.kind = kind, .value = value}});
    }
}

bool rp_mailbox_take(rp_mailbox *mailbox, rp_event *event) {
    if (mailbox->first == mailbox->events.count) {
        return false;
    }
    *event = mailbox->events.items[mailbox->first++];
    return true;
}

// Joining a full session brings an event for every player at once.
static void give_back_room(rp_mailbox *mailbox) {
    if (mailbox->events.count == 0 && mailbox->events.capacity > USUAL_EVENTS) {
        rp_free(mailbox->events.items);
        memset(&mailbox->events, 0, sizeof mailbox->events);
    }
}

void rp_mailbox_tidy(rp_mailbox *mailbox) {
    if (mailbox->first <= mailbox->events.count / 2) {
        return;
    }
    rp_arena texts = {0};
    mailbox->events.count -= mailbox->first;
    for (uint32_t index = 0; index < mailbox->events.count; index++) {
        mailbox->events.items[index] = mailbox->events.items[mailbox->first + index];
        keep_text(&texts, &mailbox->events.items[index]);
    }
    mailbox->first = 0;
    rp_arena_release(&mailbox->texts);
    mailbox->texts = texts;
    give_back_room(mailbox);
}

void rp_mailbox_release(rp_mailbox *mailbox) {
    rp_free(mailbox->events.items);
    rp_arena_release(&mailbox->texts);
}
