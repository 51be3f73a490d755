// What an ability is for, as far as its steps tell without running them.
#include "combat/damage_rules.h"
#include "combat/targeting.h"
#include "src/client.h"

static const float blade_metres = 1.5F;

typedef struct {
    const rp_game *game;
    uint16_t health; // of the player's body, or RP_NONE
    rp_ability_traits traits;
    float lunge;
    float strike_reach;
} reading;

static float number_in(const rp_value *object, const char *key, float otherwise) {
    const rp_value *value = rp_value_member(object, key);
    return rp_value_is(value, RP_VALUE_NUMBER) ? (float)value->number : otherwise;
}

static uint32_t name_in(const rp_names *names, const rp_value *value) {
    return rp_value_is(value, RP_VALUE_TEXT) ? rp_names_find(names, value->text) : RP_NO_NAME;
}

static bool matches(const reading *self, uint16_t tag, uint16_t wanted) {
    return wanted != RP_NONE && rp_tag_matches(&self->game->rules, tag, wanted);
}

static void read_tag(reading *self, uint16_t tag) {
    const rp_damage_rules *damage = self->game->damage;
    if (damage != NULL) {
        self->traits.dodges |= matches(self, tag, damage->dodge);
        self->traits.guards |=
            matches(self, tag, damage->guard.tag) || matches(self, tag, damage->parry.tag);
    }
}

static void read_tags(reading *self, rp_ids tags) {
    for (uint32_t index = 0; index < tags.count; index++) {
        read_tag(self, tags.items[index]);
    }
}

static void read_effect(reading *self, const rp_effect *effect) {
    const rp_damage_rules *damage = self->game->damage;
    read_tags(self, effect->granted_tags);
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        const rp_modifier *modifier = &effect->modifiers[index];
        self->traits.heals |= (modifier->attribute == self->health && modifier->op == RP_OP_ADD &&
                               modifier->value.constant > 0) ||
                              (damage != NULL && modifier->attribute == damage->healing_attribute);
    }
}

static void read_play(reading *self, const rp_value *play) {
    uint32_t id = name_in(&self->game->clip_names, rp_value_member(play, "clip"));
    for (uint32_t index = 0; id != RP_NO_NAME && index < self->game->clips[id].window_count;
         index++) {
        read_tag(self, self->game->clips[id].windows[index].tag);
    }
    const rp_value *warp = rp_value_member(play, "warp");
    if (rp_value_says(rp_value_member(warp, "to"), "target")) {
        self->lunge = rp_max(self->lunge, number_in(warp, "max_distance", 0) / 2);
    }
}

static float reach_of_form(const rp_value *form) {
    if (strcmp(form->key, "projectile") == 0) {
        return number_in(form, "speed", 0) * rp_min(number_in(form, "seconds", 1), 1);
    }
    if (strcmp(form->key, "blade") == 0) {
        return blade_metres;
    }
    return number_in(form, "range", 0) + number_in(form, "reach", 0) + number_in(form, "radius", 0);
}

static bool touches_its_victim(const rp_value *strike) {
    static const char *const keys[] = {"damage", "effects", "victim_event",
                                       "event",  "by_zone", "then"};
    for (size_t index = 0; index < RP_COUNT_OF(keys); index++) {
        if (rp_value_member(strike, keys[index]) != NULL) {
            return true;
        }
    }
    return false;
}

static void read_strike(reading *self, const rp_value *strike) {
    if (!touches_its_victim(strike)) {
        return;
    }
    RP_EACH_VALUE (member, strike) {
        if (member->kind == RP_VALUE_OBJECT) {
            self->strike_reach = rp_max(self->strike_reach, reach_of_form(member));
        }
    }
}

static void read_own_step(reading *self, const rp_value *step) {
    const rp_rules *rules = &self->game->rules;
    const rp_value *dash = rp_value_member(step, "dash");
    const rp_value *launch = rp_value_member(step, "launch");
    uint32_t effect = name_in(&rules->effect_names, rp_value_member(step, "apply"));
    if (effect != RP_NO_NAME) {
        read_effect(self, &rules->effects[effect]);
    }
    if (self->strike_reach == 0 && !rp_value_says(rp_value_member(dash, "direction"), "backward")) {
        self->lunge += number_in(dash, "speed", 0) * number_in(dash, "seconds", 0);
    }
    read_play(self, rp_value_member(step, "play"));
    read_strike(self, rp_value_member(step, "strike"));
    self->traits.leaps |= number_in(launch, "up", 0) > 0 && rp_value_member(launch, "to") == NULL;
    self->traits.heals |= rp_value_member(step, "heal") != NULL;
    self->traits.fires |= rp_value_member(step, "fire") != NULL;
    self->traits.is_held |= rp_value_says(rp_value_member(step, "wait_input"), "release");
}

// What it does only on hearing an event is not what it is started for.
static void read_steps(reading *self, const rp_value *steps) {
    if (rp_value_member(steps, "on_event") != NULL ||
        rp_value_says(rp_value_member(steps, "to"), "target")) {
        return;
    }
    if (rp_value_is(steps, RP_VALUE_OBJECT)) {
        read_own_step(self, steps);
    }
    RP_EACH_VALUE (entry, steps) {
        if (entry->kind == RP_VALUE_LIST || entry->key == NULL) {
            read_steps(self, entry);
        }
    }
}

static void read_targeting(reading *self, const rp_ability *ability) {
    const rp_targeting *targeting = self->game->targeting;
    float point_range = 0;
    for (uint32_t index = 0; targeting != NULL && index < targeting->rules.count; index++) {
        const rp_target_rule *rule = targeting->rules.items[index];
        if (rule->ability != ability) {
            continue;
        }
        self->traits.needs_target |= rule->cancels_if_none && rule->form != RP_TARGET_POINT;
        self->traits.is_held |= rule->confirms_on_release;
        if (rule->form == RP_TARGET_POINT) {
            point_range = rule->range;
        } else if (rule->form != RP_TARGET_LOCK_ON && rule->side != RP_SIDE_ALLIES) {
            self->traits.reach = rp_max(self->traits.reach, rule->range);
        }
    }
    // A point at which nothing is done to anybody is only somewhere to go.
    self->traits.reach = self->traits.reach > 0 ? rp_max(self->traits.reach, point_range) : 0;
}

static rp_ability_traits traits_of(const rp_game *game, const rp_state *body, uint32_t number) {
    const rp_ability *ability = &game->rules.abilities[number];
    reading self = {.game = game,
                    .health = body != NULL ? rp_pawn_of(game, body)->health : RP_NONE};
    read_tags(&self, ability->owned_tags);
    read_steps(&self, rp_value_member(ability->resolved, "steps"));
    self.traits.reach = self.strike_reach > 0 ? self.strike_reach + self.lunge : 0;
    read_targeting(&self, ability);
    self.traits.cooldown_seconds = ability->cooldown.constant;
    return self.traits;
}

rp_result rp_inner_client_ability_traits(const rp_inner_client *client, rp_id ability,
                                         rp_ability_traits *traits) {
    rp_result result = rp_client_check_pointer(client, traits);
    if (result == RP_OK) {
        result = rp_client_check_id(client, ability, RP_KIND_ABILITY);
    }
    if (result == RP_OK) {
        const rp_play *play = client->play;
        *traits =
            traits_of(play->wire.game, play->prediction.actor.state, rp_id_number(play, ability));
    }
    return result;
}
