#include "mind.h"

#include "eyes.h"

static const double patience_seconds = 1; // with a foe that is out of sight
static const float wrecking_seconds = 3;

// Bots that only ever chased the nearest enemy would end up in one heap. Those that shoot
// keep their distance anyway.
static void walk_away(rp_mind *mind, rp_senses *senses) {
    senses->foe = (rp_actor_info){0};
    mind->wrecking.has_mark = false;
    float haste = rp_gear_is_armed(&senses->gear) ? 8 : 1;
    mind->change_at = senses->now + rp_dice_between(&mind->dice, 2, 5) / haste;
    mind->change_at = mind->is_duelling ? senses->now : mind->change_at;
    rp_legs_set_out(&mind->legs, senses);
}

// Not every time, since the straight way may end in a corner.
static void head_for_goal(rp_mind *mind, const rp_senses *senses) {
    rp_actor_info goal = rp_nearest_goal(senses, mind->is_duelling);
    if (goal.id != 0 && rp_dice_roll(&mind->dice) % 4 != 0) {
        rp_legs_head_for(&mind->legs, senses, goal.position);
    }
}

static void look_for_fight(rp_mind *mind, rp_senses *senses) {
    senses->foe = rp_nearest_enemy(senses);
    if (senses->foe.id == 0) {
        head_for_goal(mind, senses);
    }
    mind->foe_seen_at = senses->now;
    mind->aims_high = rp_dice_roll(&mind->dice) % 3 == 0;
    mind->wrecking.has_mark = false;
    if (senses->foe.id == 0 && !mind->is_duelling && rp_gear_is_armed(&senses->gear)) {
        rp_wrecking_begin(&mind->wrecking, senses);
    }
    float seconds = mind->wrecking.has_mark ? wrecking_seconds : 1;
    mind->change_at =
        senses->now + (senses->foe.id != 0 ? rp_dice_between(&mind->dice, 4, 8) : seconds);
}

static bool look_for_structure(rp_mind *mind, const rp_senses *senses) {
    if (mind->temper != RP_TEMPER_DEMOLISHES || !rp_gear_is_armed(&senses->gear)) {
        return false;
    }
    rp_wrecking_begin(&mind->wrecking, senses);
    mind->change_at = senses->now + wrecking_seconds;
    return mind->wrecking.has_mark;
}

static void wander(rp_mind *mind, rp_senses *senses) {
    if (senses->now >= mind->change_at) {
        walk_away(mind, senses);
    }
    rp_legs_decide(&mind->legs, senses);
}

// Where there is a place to hold, it fights only those who are near that.
static void keep_to_marker(rp_mind *mind, rp_senses *senses) {
    const float near_metres = 6;
    rp_actor_info marker = rp_nearest_marker(senses);
    if (marker.id != 0 &&
        (senses->foe.id == 0 ||
         rp_level_distance(senses->foe.position, marker.position) > near_metres)) {
        senses->foe = (rp_actor_info){0};
        mind->change_at = fmin(mind->change_at, senses->now + patience_seconds);
        rp_legs_head_for(&mind->legs, senses, marker.position);
    }
}

static void follow_foe(rp_mind *mind, rp_senses *senses) {
    bool is_in_view = rp_client_actor(senses->client, mind->foe, &senses->foe) == RP_OK;
    if (is_in_view && senses->foe.health < mind->foe_health &&
        !mind->hands.lore->are_hits_reported) {
        rp_hands_note_hit(&mind->hands);
    }
    if (!is_in_view || senses->foe.is_dead ||
        (!mind->is_duelling && senses->now >= mind->change_at) ||
        senses->now >= mind->foe_seen_at + patience_seconds) {
        walk_away(mind, senses);
    }
}

// It leads a projectile as if the foe kept its shown velocity.
static void watch_foe(rp_mind *mind, rp_senses *senses) {
    const rp_actor_info *foe = &senses->foe;
    rp_vector mark;
    senses->sees_foe = foe->id != 0 && rp_find_mark(senses, mind->aims_high, &mark);
    mind->sees_foe = senses->sees_foe;
    if (!senses->sees_foe) {
        return;
    }
    float speed = rp_hands_projectile_speed(&mind->hands);
    float distance = rp_level_distance(senses->self.position, mark);
    float lead_seconds = speed > 0 ? fminf(distance / speed, 1) : 0;
    mind->mark_offset = (rp_vector){mark.x - foe->position.x + foe->velocity.x * lead_seconds,
                                    mark.y - foe->position.y,
                                    mark.z - foe->position.z + foe->velocity.z * lead_seconds};
    mind->foe_seen_at = senses->now;
}

// Shooting at its cover is reason enough to stay with a foe.
static void watch_structures(rp_mind *mind, rp_senses *senses) {
    if (senses->sees_foe || !rp_gear_is_armed(&senses->gear)) {
        mind->wrecking.has_mark = false;
    } else if (senses->foe.id != 0) {
        rp_wrecking_aim_at_cover(&mind->wrecking, senses);
        mind->foe_seen_at = mind->wrecking.has_mark ? senses->now : mind->foe_seen_at;
    } else if (mind->wrecking.has_mark) {
        rp_wrecking_go_on(&mind->wrecking, senses);
    }
    senses->has_mark = senses->sees_foe || mind->wrecking.has_mark;
}

static void take_body(rp_mind *mind, const rp_senses *senses) {
    rp_hands_let_go(&mind->hands, senses->client);
    mind->body = senses->self.id;
    mind->legs = rp_legs_start(&senses->self);
    mind->foe = 0;
    mind->change_at = senses->now + (mind->is_duelling ? 0 : rp_dice_between(&mind->dice, 0, 2));
}

static void think(rp_mind *mind, rp_client *client, double now) {
    rp_senses senses = {.client = client, .dice = &mind->dice, .now = now};
    rp_actor_id body = rp_client_body(client);
    if (body == 0 || rp_client_actor(client, body, &senses.self) != RP_OK || senses.self.is_dead) {
        rp_hands_let_go(&mind->hands, client);
        mind->sees_foe = false;
        mind->wrecking.has_mark = false;
        return;
    }
    senses.gear = rp_gear_of(client);
    if (body != mind->body) {
        take_body(mind, &senses);
    }
    if (mind->temper == RP_TEMPER_WANDERS) {
        wander(mind, &senses);
        return;
    }
    if (mind->foe != 0) {
        follow_foe(mind, &senses);
    } else if (now >= mind->change_at && !look_for_structure(mind, &senses)) {
        look_for_fight(mind, &senses);
    }
    keep_to_marker(mind, &senses);
    mind->foe = senses.foe.id;
    mind->foe_health = senses.foe.health;
    watch_foe(mind, &senses);
    watch_structures(mind, &senses);
    rp_hands_act(&mind->hands, &senses);
    rp_legs_decide(&mind->legs, &senses);
}

// Between thoughts the aim moves with the foe, which is cheaper than posing it again.
static void track_mark(rp_mind *mind, const rp_client *client) {
    rp_actor_info foe;
    if (mind->sees_foe && rp_client_actor(client, mind->foe, &foe) == RP_OK) {
        rp_vector offset = mind->mark_offset;
        rp_vector mark = {foe.position.x + offset.x, foe.position.y + offset.y,
                          foe.position.z + offset.z};
        rp_client_aim_at(client, mark, &mind->legs.wanted_yaw, &mind->legs.wanted_pitch);
    } else if (mind->wrecking.has_mark) {
        rp_client_aim_at(client, mind->wrecking.mark, &mind->legs.wanted_yaw,
                         &mind->legs.wanted_pitch);
    }
}

void rp_mind_play(rp_mind *mind, rp_client *client, double now) {
    if (now >= mind->next_thought_at) {
        // Uneven, so that the bots do not all think in one frame.
        mind->next_thought_at = now + rp_dice_between(&mind->dice, 0.06F, 0.12F);
        think(mind, client, now);
    }
    track_mark(mind, client);
    rp_input input = rp_legs_steer(&mind->legs, (float)(now - mind->steered_at));
    input.target = mind->hands.target != 0 ? mind->hands.target : mind->foe;
    rp_client_set_input(client, &input);
    mind->steered_at = now;
}

void rp_mind_rest(rp_mind *mind, rp_client *client, float yaw, double now) {
    rp_hands_let_go(&mind->hands, client);
    rp_client_set_input(client, &(rp_input){.yaw = yaw});
    mind->steered_at = now;
}

// Strikes without `damage` are not reported, and a game may hide others' health.
static bool hints_at_hit(const rp_mind *mind, const rp_event *event) {
    if (event->kind == RP_EVENT_PROJECTILE) {
        return event->projectile.info.owner == mind->body && event->projectile.victim != 0 &&
               event->projectile.info.ability == mind->hands.ability;
    }
    return event->kind == RP_EVENT_CUE && event->cue.phase == RP_CUE_EXECUTED &&
           event->cue.source == mind->body && event->cue.target == mind->foe;
}

void rp_mind_notice(rp_mind *mind, const rp_event *event) {
    if (rp_is_hit_by(event, mind->body)) {
        mind->hands.lore->are_hits_reported = true;
        rp_hands_note_hit(&mind->hands);
    } else if (hints_at_hit(mind, event)) {
        rp_hands_note_hit(&mind->hands);
    } else if (event->kind == RP_EVENT_PROJECTILE &&
               event->projectile.phase == RP_FLIGHT_LAUNCHED &&
               event->projectile.info.owner == mind->body) {
        rp_hands_note_launch(&mind->hands, &event->projectile.info);
    } else if (event->kind == RP_EVENT_CONTROL && event->control.kind == RP_CONTROL_MOVED &&
               event->control.is_own) {
        rp_hands_note_move(&mind->hands);
    }
}
