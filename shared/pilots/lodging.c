#include "pilots/lodging.h"

#include "character/movement_model.h"

void rp_tell_body(rp_stage *stage, rp_actor_id body, uint16_t tag, rp_actor_id sender,
                  float magnitude) {
    if (tag != RP_NONE) {
        rp_event_send(stage, body,
                      &(rp_game_event){.tag = tag,
                                       .only_ability = RP_NONE,
                                       .sender = sender,
                                       .magnitude = magnitude,
                                       .cause = rp_stage_new_cause(stage)});
    }
}

void rp_take_back_effects(rp_stage *stage, rp_actor *body, rp_ids effects) {
    for (uint32_t index = 0; index < effects.count; index++) {
        rp_effect_remove(stage, body, effects.items[index], 1);
    }
}

// False for a body to which a pilot makes no difference.
static bool can_lodge(const rp_stage *stage, const rp_actor *body) {
    return rp_part_of(rp_stage_game(stage), body->state, RP_SYSTEM_POSSESSION) != NULL;
}

static rp_possession_part *part_of(const rp_stage *stage, const rp_actor *body) {
    uint32_t start =
        rp_pawn_of(rp_stage_game(stage), body->state)->part_starts[RP_SYSTEM_POSSESSION];
    return (rp_possession_part *)((uint32_t *)rp_body_of(body->state) + start);
}

static rp_ids pilot_effects_of(const rp_stage *stage, const rp_actor *body) {
    const rp_vessel *vessel = rp_pawn_of(rp_stage_game(stage), body->state)->vessel;
    return vessel != NULL ? vessel->effects : (rp_ids){0};
}

static void enlist(const rp_stage *stage, rp_actor *body, uint8_t team) {
    if (can_lodge(stage, body)) {
        part_of(stage, body)->own_team = rp_body_of(body->state)->team;
    }
    rp_body_of(body->state)->team = team;
}

static void lodge(rp_stage *stage, rp_actor *body, const rp_baggage *baggage) {
    const rp_possession_rules *rules = rp_stage_game(stage)->possession;
    if (!can_lodge(stage, body)) {
        return;
    }
    rp_baggage own = rp_baggage_pack(stage, body);
    memcpy(part_of(stage, body)->own_bases, own.bases, rules->attributes.count * sizeof(float));
    part_of(stage, body)->is_lodged = true;
    if (baggage != NULL) {
        rp_baggage_unpack(stage, body, baggage);
    }
    rp_pawn_apply(stage, body, pilot_effects_of(stage, body), body->id);
    rp_ability_grant_each(stage, body, rules->abilities);
    rp_actor_wake(body);
}

void rp_lodge_first(rp_stage *stage, rp_actor *body, const rp_baggage *baggage) {
    if (can_lodge(stage, body) && !part_of(stage, body)->is_lodged) {
        enlist(stage, body, rp_body_of(body->state)->team);
        lodge(stage, body, baggage);
    }
}

// What the player's abilities do as they end is still the player's, so the packing comes after.
static rp_baggage unlodge(rp_stage *stage, rp_actor *body) {
    const rp_possession_rules *rules = rp_stage_game(stage)->possession;
    if (!part_of(stage, body)->is_lodged) {
        return rp_baggage_pack(stage, body);
    }
    part_of(stage, body)->is_lodged = false;
    for (uint32_t index = 0; index < rules->abilities.count; index++) {
        rp_ability_revoke(stage, body, rules->abilities.items[index]);
    }
    rp_baggage baggage = rp_baggage_pack(stage, body);
    rp_baggage own = {.is_packed = true, .packed_tick = stage->tick};
    memcpy(own.bases, part_of(stage, body)->own_bases, rules->attributes.count * sizeof(float));
    rp_take_back_effects(stage, body, pilot_effects_of(stage, body));
    rp_baggage_unpack(stage, body, &own);
    rp_body_of(body->state)->team = (uint8_t)part_of(stage, body)->own_team;
    return baggage;
}

// Buttons are let go first, while what that sets off is still the player's doing.
rp_baggage rp_vacate(rp_stage *stage, rp_actor *body) {
    rp_buttons_let_go(stage, body);
    rp_baggage baggage = can_lodge(stage, body) ? unlodge(stage, body) : (rp_baggage){0};
    rp_body_of(body->state)->steering.forward = 0;
    rp_body_of(body->state)->steering.right = 0;
    rp_actor_wake(body);
    return baggage;
}

rp_passage rp_passage_begin(rp_stage *stage, rp_actor *from, rp_actor *to) {
    uint8_t team = rp_body_of(from->state)->team;
    rp_passage passage = {.from = from,
                          .to = to,
                          .steering = rp_body_of(from->state)->steering,
                          .held = rp_state_buttons(from->state)};
    passage.baggage = rp_vacate(stage, from);
    rp_buttons_let_go(stage, to);
    enlist(stage, to, team);
    return passage;
}

// A turret gets to the player's aim at its own pace.
static void take_steering(const rp_game *game, const rp_actor *body, rp_steering steering) {
    rp_steering *own = &rp_body_of(body->state)->steering;
    if (rp_pawn_has_hull(rp_pawn_of(game, body->state))) {
        steering.yaw = own->yaw;
        steering.pitch = own->pitch;
    }
    *own = steering;
}

void rp_passage_end(rp_stage *stage, const rp_passage *passage) {
    const rp_game *game = rp_stage_game(stage);
    rp_actor *to = passage->to;
    take_steering(game, to, passage->steering);
    lodge(stage, to, &passage->baggage);
    rp_buttons_hold(stage, to, passage->held);
    rp_tell_body(stage, passage->from->id, game->possession->left_event, to->id, 0);
    rp_tell_body(stage, to->id, game->possession->entered_event, passage->from->id, 0);
}
