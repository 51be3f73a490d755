#include "hands.h"

#include "choice.h"

enum { MAX_GRANTED = 256 };

static const double longest_pull_seconds = 3;

static rp_ability_lore *latest(const rp_hands *hands) {
    return rp_lore_of(hands->lore, hands->ability, hands->weapon);
}

static void start(rp_hands *hands, const rp_senses *senses, const rp_ability_info *info) {
    rp_actor_id picked = rp_client_pick_target(senses->client, info->ability);
    if (info->button != 0) {
        rp_client_press(senses->client, info->button);
    } else {
        rp_client_activate(senses->client, info->ability, picked != 0 ? picked : senses->foe.id);
    }
    // Some pauses are short enough for a combo.
    float pause = rp_dice_between(senses->dice, 0.3F, 1.5F);
    *hands = (rp_hands){.lore = hands->lore,
                        .next_try_at = senses->now + pause,
                        .ability = info->ability,
                        .weapon = senses->gear.held[RP_HAND_RIGHT].weapon,
                        .target = picked,
                        .range = rp_range_of(senses),
                        .gear = senses->gear,
                        .held_button = info->button,
                        .let_go_at = senses->now + 0.8F * pause};
    latest(hands)->records[hands->range].tries++;
    if (latest(hands)->purpose == RP_PURPOSE_FIRE) {
        hands->next_try_at = senses->now + pause / 3;
        hands->let_go_at = senses->now + longest_pull_seconds;
    }
}

// Only the first moment counts, since a weapon may later reload by itself.
static void review(rp_hands *hands, const rp_senses *senses) {
    rp_ability_lore *known = latest(hands);
    if (known->purpose == RP_PURPOSE_UNKNOWN) {
        known->purpose = rp_gear_purpose(&hands->gear, &senses->gear, &known->hand);
    }
    hands->is_reviewed = true;
    hands->target = 0;
}

static bool is_running(const rp_ability_info *granted, size_t count, rp_id ability) {
    for (size_t index = 0; index < count; index++) {
        if (granted[index].ability == ability) {
            return granted[index].is_running;
        }
    }
    return false;
}

static bool is_worth_holding(const rp_hands *hands, const rp_senses *senses) {
    rp_control_info control;
    if (rp_client_control(senses->client, senses->self.id, &control) == RP_OK &&
        control.held != 0) {
        return true;
    }
    const rp_ability_lore *known = latest(hands);
    const rp_weapon_info *weapon = &senses->gear.held[known->hand];
    bool is_charged = weapon->is_charging && weapon->charge >= 1;
    if (known->purpose == RP_PURPOSE_FIRE && (!senses->has_mark || is_charged)) {
        return false;
    }
    return senses->now < hands->let_go_at;
}

// A button stays down while its ability runs. So what is meant to be held is held, and what is
// meant to be tapped is tapped, without knowing which is which.
void rp_hands_act(rp_hands *hands, const rp_senses *senses) {
    if (hands->ability != 0 && !hands->is_reviewed) {
        review(hands, senses);
    }
    if (hands->held_button == 0 && senses->now < hands->next_try_at) {
        return;
    }
    rp_ability_info granted[MAX_GRANTED];
    size_t count = rp_client_abilities(senses->client, granted, MAX_GRANTED);
    count = count < MAX_GRANTED ? count : MAX_GRANTED;
    if (hands->held_button != 0) {
        if (!is_running(granted, count, hands->ability) || !is_worth_holding(hands, senses)) {
            rp_hands_let_go(hands, senses->client);
        }
        return;
    }
    const rp_ability_info *chosen = rp_choose(hands->lore, senses, granted, count);
    if (chosen != NULL) {
        start(hands, senses, chosen);
    }
}

void rp_hands_let_go(rp_hands *hands, rp_client *client) {
    if (hands->held_button != 0 && rp_client_release(client, hands->held_button) != RP_ERROR_BUSY) {
        hands->held_button = 0;
    }
    hands->is_reviewed = true;
}

void rp_hands_note_hit(rp_hands *hands) {
    if (hands->ability == 0 || hands->has_hit) {
        return;
    }
    hands->has_hit = true;
    latest(hands)->records[hands->range].hits++;
}

// A weapon's projectile has no ability.
void rp_hands_note_launch(rp_hands *hands, const rp_projectile_info *projectile) {
    rp_id ability = projectile->ability != 0 ? projectile->ability : hands->ability;
    rp_vector velocity = projectile->velocity;
    rp_lore_of(hands->lore, ability, hands->weapon)->projectile_speed =
        sqrtf(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
}

void rp_hands_note_move(rp_hands *hands) {
    if (hands->ability != 0 && latest(hands)->purpose == RP_PURPOSE_UNKNOWN) {
        latest(hands)->purpose = RP_PURPOSE_MOVE;
    }
}

float rp_hands_projectile_speed(const rp_hands *hands) {
    return hands->ability != 0 ? latest(hands)->projectile_speed : 0;
}
