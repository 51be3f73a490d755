// A bot's play: it roams, picks a fight or a structure to shoot at, and roams again.
#ifndef RP_BOTS_MIND_H
#define RP_BOTS_MIND_H

#include "hands.h"
#include "legs.h"
#include "wrecking.h"

typedef enum {
    RP_TEMPER_FIGHTS,
    RP_TEMPER_WANDERS,   // and starts no ability
    RP_TEMPER_DEMOLISHES // and fights only while it has no weapon, or finds no structure
} rp_temper;

// Ready when zeroed, but for the dice and the hands' lore.
typedef struct {
    rp_temper temper;
    bool is_duelling; // it never leaves its foe, and seeks one that it cannot see
    rp_dice dice;
    rp_legs legs;
    rp_hands hands;
    rp_wrecking wrecking;
    rp_actor_id body;
    rp_actor_id foe; // or 0
    float foe_health;
    bool aims_high;
    bool sees_foe;
    rp_vector mark_offset; // from the foe's feet to where it aims
    double foe_seen_at;
    double change_at; // when it leaves its foe, or looks for one
    double next_thought_at;
    double steered_at;
} rp_mind;

// Sets the client's input. Call it before each update.
void rp_mind_play(rp_mind *mind, rp_client *client, double now);

// In place of that: it stands still, and faces that way.
void rp_mind_rest(rp_mind *mind, rp_client *client, float yaw, double now);

void rp_mind_notice(rp_mind *mind, const rp_event *event);

#endif
