// Which abilities a bot starts, and what it learns from them.
#ifndef RP_BOTS_HANDS_H
#define RP_BOTS_HANDS_H

#include "senses.h"

// Ready when zeroed, but for the lore.
typedef struct {
    rp_lore *lore;
    double next_try_at;
    rp_id threat; // the foe's attack, or 0
    bool means_to_defend;

    // The latest try.
    rp_id ability;
    rp_id weapon;       // in the right hand then, or 0
    rp_actor_id target; // that the ability asked for, or 0
    rp_range range;
    rp_gear gear;     // before it
    bool is_reviewed; // for its purpose
    bool has_hit;
    double tried_at;
    rp_track_record *unproven; // of a blow just before it that may yet land; or NULL
    rp_id held_button;         // or 0
    double let_go_at;          // at the latest
} rp_hands;

// A few times a second, while the bot lives.
void rp_hands_act(rp_hands *hands, rp_senses *senses);
void rp_hands_let_go(rp_hands *hands, rp_client *client);

// Each is presumably the work of the latest try.
void rp_hands_note_hit(rp_hands *hands);
void rp_hands_note_launch(rp_hands *hands, const rp_projectile_info *projectile);
void rp_hands_note_move(rp_hands *hands);

// Of the latest try; 0 if that launches none.
float rp_hands_projectile_speed(const rp_hands *hands);

#endif
