#include "hands.h"

enum { MAX_GRANTED = 256 };

static const float close_gap = 2;

static rp_range range_of(const rp_senses *senses) {
    if (senses->foe.id == 0) {
        return RP_RANGE_NONE;
    }
    return rp_gap_to_foe(senses) < close_gap ? RP_RANGE_CLOSE : RP_RANGE_FAR;
}

static bool can_start(const rp_client *client, const rp_ability_info *info) {
    return (info->button != 0 || info->is_requestable) &&
           rp_client_obstacle(client, info->ability).reason == RP_REASON_NONE;
}

// Each takes the place of those before it with the chance of its share so far. NULL if none can.
static const rp_ability_info *choose(const rp_hands *hands, const rp_senses *senses,
                                     const rp_ability_info *granted, size_t count) {
    const rp_ability_info *chosen = NULL;
    float total = 0;
    for (size_t index = 0; index < count; index++) {
        if (can_start(senses->client, &granted[index])) {
            float appeal =
                rp_lore_appeal(rp_lore_of(hands->lore, granted[index].ability), range_of(senses));
            total += appeal;
            chosen = rp_dice_between(senses->dice, 0, total) <= appeal ? &granted[index] : chosen;
        }
    }
    return chosen;
}

static void start(rp_hands *hands, const rp_senses *senses, const rp_ability_info *info) {
    if (info->button != 0) {
        rp_client_press(senses->client, info->button);
    } else {
        rp_client_activate(senses->client, info->ability, senses->foe.id);
    }
    // Some pauses are short enough for a combo.
    float pause = rp_dice_between(senses->dice, 0.3F, 1.5F);
    *hands = (rp_hands){.lore = hands->lore,
                        .next_try_at = senses->now + pause,
                        .ability = info->ability,
                        .range = range_of(senses),
                        .held_button = info->button,
                        .let_go_at = senses->now + 0.8F * pause};
    rp_lore_of(hands->lore, hands->ability)->records[hands->range].tries++;
}

static const rp_ability_info *find(const rp_ability_info *granted, size_t count, rp_id ability) {
    for (size_t index = 0; index < count; index++) {
        if (granted[index].ability == ability) {
            return &granted[index];
        }
    }
    return NULL;
}

// A button stays down while its ability runs. So what is meant to be held is held, and what is
// meant to be tapped is tapped, without knowing which is which.
void rp_hands_act(rp_hands *hands, const rp_senses *senses) {
    if (hands->held_button == 0 && senses->now < hands->next_try_at) {
        return;
    }
    rp_ability_info granted[MAX_GRANTED];
    size_t count = rp_client_abilities(senses->client, granted, MAX_GRANTED);
    count = count < MAX_GRANTED ? count : MAX_GRANTED;
    if (hands->held_button != 0) {
        const rp_ability_info *held = find(granted, count, hands->ability);
        if (held == NULL || !held->is_running || senses->now >= hands->let_go_at) {
            rp_hands_let_go(hands, senses->client);
        }
        return;
    }
    const rp_ability_info *chosen = choose(hands, senses, granted, count);
    if (chosen != NULL) {
        start(hands, senses, chosen);
    }
}

void rp_hands_let_go(rp_hands *hands, rp_client *client) {
    if (hands->held_button != 0 && rp_client_release(client, hands->held_button) != RP_ERROR_BUSY) {
        hands->held_button = 0;
    }
}

void rp_hands_note_hit(rp_hands *hands) {
    if (hands->ability == 0 || hands->has_hit) {
        return;
    }
    hands->has_hit = true;
    rp_lore_of(hands->lore, hands->ability)->records[hands->range].hits++;
}

float rp_hands_projectile_speed(const rp_hands *hands) {
    return hands->ability != 0 ? rp_lore_of(hands->lore, hands->ability)->projectile_speed : 0;
}
