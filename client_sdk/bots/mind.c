#include "mind.h"

enum { MAX_CONSIDERED = 1024 };

static bool is_enemy(const rp_actor_info *self, const rp_actor_info *other) {
    return !other->is_own && !other->is_dead && (self->team == 0 || self->team != other->team);
}

static bool is_in_sight(const rp_senses *senses, const rp_actor_info *other) {
    return rp_client_trace(senses->client,
                           rp_raised(senses->self.position, senses->self.aim_height),
                           rp_raised(other->position, other->aim_height), 0) == 1;
}

// Its id is 0 if there is none in sight.
static rp_actor_info nearest_enemy(const rp_senses *senses) {
    rp_actor_info actors[MAX_CONSIDERED];
    size_t count = rp_client_actors(senses->client, actors, MAX_CONSIDERED);
    rp_actor_info nearest = {0};
    float least_distance = INFINITY;
    for (size_t index = 0; index < count && index < MAX_CONSIDERED; index++) {
        const rp_actor_info *other = &actors[index];
        float distance = rp_level_distance(senses->self.position, other->position);
        if (distance < least_distance && is_enemy(&senses->self, other) &&
            is_in_sight(senses, other)) {
            nearest = *other;
            least_distance = distance;
        }
    }
    return nearest;
}

// Bots that only ever chased the nearest enemy would end up in one heap.
static void walk_away(rp_mind *mind, rp_senses *senses) {
    senses->foe = (rp_actor_info){0};
    mind->change_at = senses->now + rp_dice_between(&mind->dice, 2, 5);
    rp_legs_set_out(&mind->legs, senses);
}

static void look_for_fight(rp_mind *mind, rp_senses *senses) {
    senses->foe = nearest_enemy(senses);
    mind->change_at = senses->now + (senses->foe.id != 0 ? rp_dice_between(&mind->dice, 4, 8) : 1);
}

static void follow_foe(rp_mind *mind, rp_senses *senses) {
    bool is_in_view = rp_client_actor(senses->client, mind->foe, &senses->foe) == RP_OK;
    if (is_in_view && senses->foe.health < mind->foe_health) {
        rp_hands_note_hit(&mind->hands);
    }
    if (!is_in_view || senses->foe.is_dead || senses->now >= mind->change_at) {
        walk_away(mind, senses);
    }
}

static void take_body(rp_mind *mind, const rp_senses *senses) {
    mind->body = senses->self.id;
    mind->legs = rp_legs_start(&senses->self);
    mind->foe = 0;
    mind->change_at = senses->now + rp_dice_between(&mind->dice, 0, 2);
}

static void think(rp_mind *mind, rp_client *client, double now) {
    rp_senses senses = {.client = client, .dice = &mind->dice, .now = now};
    rp_actor_id body = rp_client_body(client);
    if (body == 0 || rp_client_actor(client, body, &senses.self) != RP_OK || senses.self.is_dead) {
        rp_hands_let_go(&mind->hands, client);
        return;
    }
    if (body != mind->body) {
        take_body(mind, &senses);
    }
    if (mind->foe != 0) {
        follow_foe(mind, &senses);
    } else if (now >= mind->change_at) {
        look_for_fight(mind, &senses);
    }
    mind->foe = senses.foe.id;
    mind->foe_health = senses.foe.health;
    rp_hands_act(&mind->hands, &senses);
    rp_legs_plan(&mind->legs, &senses, rp_hands_projectile_speed(&mind->hands));
}

void rp_mind_play(rp_mind *mind, rp_client *client, double now) {
    if (now >= mind->next_thought_at) {
        // Uneven, so that the bots do not all think in one frame.
        mind->next_thought_at = now + rp_dice_between(&mind->dice, 0.06F, 0.12F);
        think(mind, client, now);
    }
    rp_input input = rp_legs_steer(&mind->legs, (float)(now - mind->steered_at));
    input.target = mind->foe;
    rp_client_set_input(client, &input);
    mind->steered_at = now;
}

static void notice_projectile(rp_mind *mind, const rp_projectile_event *event) {
    rp_vector velocity = event->info.velocity;
    if (event->phase == RP_FLIGHT_LAUNCHED) {
        rp_lore_of(mind->hands.lore, event->info.ability)->projectile_speed =
            sqrtf(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    } else if (event->victim != 0 && event->info.ability == mind->hands.ability) {
        rp_hands_note_hit(&mind->hands);
    }
}

// A game may hide others' health, so a cue from the bot on its foe also counts as a hit.
void rp_mind_notice(rp_mind *mind, const rp_event *event) {
    if (event->kind == RP_EVENT_PROJECTILE && event->projectile.info.owner == mind->body) {
        notice_projectile(mind, &event->projectile);
    } else if (event->kind == RP_EVENT_CUE && event->cue.phase == RP_CUE_EXECUTED &&
               event->cue.source == mind->body && event->cue.target == mind->foe) {
        rp_hands_note_hit(&mind->hands);
    }
}
