#include "hands.h"

#include "choice.h"

enum { MAX_GRANTED = 256 };

static const double longest_pull_seconds = 3;
static const double landing_seconds = 0.5;
static const float wariness = 0.4F; // the share of attacks that it tries to guard or dodge

static rp_ability_lore *latest(const rp_hands *hands) {
    return rp_lore_of(hands->lore, hands->ability, hands->weapon);
}

static double holding_seconds(const rp_ability_lore *known, rp_dice *dice) {
    const rp_ability_traits *traits = &known->traits;
    if (traits->fires || known->purpose == RP_PURPOSE_FIRE) {
        return traits->is_held ? rp_dice_between(dice, 0.5F, 1.2F) : longest_pull_seconds;
    }
    if (rp_is_blow(traits)) {
        return rp_dice_roll(dice) % 2 == 0 ? 0 : rp_dice_between(dice, 0.4F, 1.3F);
    }
    return rp_is_defence(traits) ? rp_dice_between(dice, 0.3F, 0.7F)
                                 : rp_dice_between(dice, 0.5F, 1.5F);
}

// The new button goes down before the old one comes up, so that an attack can start from a sprint.
static void start(rp_hands *hands, const rp_senses *senses, const rp_ability_info *info) {
    rp_actor_id picked = rp_client_pick_target(senses->client, info->ability);
    if (hands->held_button == info->button) {
        rp_hands_let_go(hands, senses->client);
    }
    if (info->button != 0) {
        rp_client_press(senses->client, info->button);
    } else {
        rp_client_activate(senses->client, info->ability, picked != 0 ? picked : senses->foe.id);
    }
    rp_hands_let_go(hands, senses->client);
    float pause = senses->has_mark ? rp_dice_between(senses->dice, 0.1F, 0.5F)
                                   : rp_dice_between(senses->dice, 0.5F, 2);
    bool may_yet_land = hands->ability != 0 && !hands->has_hit &&
                        rp_is_blow(&latest(hands)->traits) &&
                        senses->now < hands->tried_at + landing_seconds;
    rp_track_record *unproven = may_yet_land ? &latest(hands)->records[hands->range] : NULL;
    *hands = (rp_hands){.lore = hands->lore,
                        .tried_at = senses->now,
                        .unproven = unproven,
                        .next_try_at = senses->now + pause,
                        .threat = hands->threat,
                        .ability = info->ability,
                        .weapon = senses->gear.held[RP_HAND_RIGHT].weapon,
                        .target = picked,
                        .range = rp_range_of(senses),
                        .gear = senses->gear,
                        .held_button = info->button};
    hands->let_go_at = senses->now + holding_seconds(latest(hands), senses->dice);
    latest(hands)->records[hands->range].tries++;
}

// Only the first moment counts, since a weapon may later reload by itself.
static void review(rp_hands *hands, const rp_senses *senses) {
    rp_ability_lore *known = latest(hands);
    if (known->purpose == RP_PURPOSE_UNKNOWN && !rp_is_blow(&known->traits) &&
        !rp_is_defence(&known->traits) && !known->traits.leaps && !known->traits.is_held) {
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
    return senses->now < hands->let_go_at && (known->traits.is_held || !rp_is_blow(&known->traits));
}

// It makes up its mind once for each of the foe's attacks.
static void watch_for_threats(rp_hands *hands, rp_senses *senses) {
    rp_id threat = rp_threat_of_foe(hands->lore, senses);
    if (threat != hands->threat) {
        hands->means_to_defend = threat != 0 && rp_dice_between(senses->dice, 0, 1) < wariness;
    }
    hands->threat = threat;
    senses->is_threatened = hands->means_to_defend;
}

// A blow may go on into a combo, and a sprint, a leap or a guard into a blow.
static bool find_intent(const rp_hands *hands, const rp_senses *senses, bool is_busy,
                        rp_intent *intent) {
    if (senses->is_threatened) {
        *intent = RP_INTENT_DEFEND;
        return true;
    }
    bool is_due = senses->now >= hands->next_try_at;
    if (hands->held_button == 0 && !is_busy && (senses->self.is_grounded || is_due)) {
        *intent = RP_INTENT_ANY;
        return is_due;
    }
    *intent = RP_INTENT_ATTACK;
    const rp_ability_traits *traits = &latest(hands)->traits;
    bool is_committed = hands->held_button != 0 && rp_is_blow(traits);
    return senses->sees_foe && !is_committed && (is_due || rp_is_blow(traits));
}

// A button stays down while its ability runs. So what is meant to be held is held, and what is
// meant to be tapped is tapped, without knowing which is which.
void rp_hands_act(rp_hands *hands, rp_senses *senses) {
    if (hands->ability != 0 && !hands->is_reviewed) {
        review(hands, senses);
    }
    if (hands->held_button == 0 && !senses->sees_foe && senses->now < hands->next_try_at) {
        return;
    }
    rp_ability_info granted[MAX_GRANTED];
    size_t count = rp_client_abilities(senses->client, granted, MAX_GRANTED);
    count = count < MAX_GRANTED ? count : MAX_GRANTED;
    bool runs = is_running(granted, count, hands->ability);
    if (hands->held_button != 0 && (!runs || !is_worth_holding(hands, senses))) {
        rp_hands_let_go(hands, senses->client);
    }
    watch_for_threats(hands, senses);
    rp_intent intent;
    if (!find_intent(hands, senses, runs && rp_is_blow(&latest(hands)->traits), &intent)) {
        return;
    }
    const rp_ability_info *chosen = rp_choose(hands->lore, senses, intent, granted, count);
    if (chosen != NULL) {
        start(hands, senses, chosen);
    } else if (intent == RP_INTENT_DEFEND && !runs) {
        hands->means_to_defend = false;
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
    if (hands->unproven != NULL) {
        hands->unproven->hits++;
    }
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
