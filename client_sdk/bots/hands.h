// Which abilities a bot starts, and what it learns from them.
#ifndef RP_BOTS_HANDS_H
#define RP_BOTS_HANDS_H

#include "lore.h"
#include "senses.h"

// Ready when zeroed, but for the lore.
typedef struct {
    rp_lore *lore;
    double next_try_at;

    // The latest try.
    rp_id ability;
    rp_range range;
    bool has_hit;
    rp_id held_button; // or 0
    double let_go_at;  // at the latest
} rp_hands;

// A few times a second, while the bot lives.
void rp_hands_act(rp_hands *hands, const rp_senses *senses);
void rp_hands_let_go(rp_hands *hands, rp_client *client);

// Somebody was hurt, presumably by the latest try.
void rp_hands_note_hit(rp_hands *hands);

// Of the latest try; 0 if that launches none.
float rp_hands_projectile_speed(const rp_hands *hands);

#endif
