#include "simulation/monkey.h"

#include "ability/stage.h"
#include "base/hash.h"
#include "base/scalar.h"

enum { MAX_CHOICES = 256 };

bool rp_once_in(uint32_t *generator, uint32_t tick_rate, float seconds) {
    return rp_random_below(generator, rp_ticks_of(seconds, tick_rate)) == 0;
}

static bool once_in(rp_monkey *self, float seconds) {
    return rp_once_in(&self->generator, self->tick_rate, seconds);
}

static float swing(rp_monkey *self) {
    return 2 * rp_random_fraction(&self->generator) - 1;
}

static uint32_t pick(rp_monkey *self, size_t count) {
    return rp_random_below(&self->generator, rp_min_u32((uint32_t)count, MAX_CHOICES));
}

static void choose_quarry(rp_monkey *self) {
    rp_actor_info actors[MAX_CHOICES];
    size_t count = rp_client_actors(self->client, actors, MAX_CHOICES);
    self->input.target = count > 0 ? actors[pick(self, count)].id : 0;
    self->input.forward = swing(self) + 1;
    self->input.right = swing(self) / 2;
    self->input.flags = swing(self) > 0.5F ? RP_INPUT_WANTS_HIT_TESTS : 0;
}

static void go_for_quarry(rp_monkey *self) {
    rp_actor_info quarry;
    if (rp_client_actor(self->client, self->input.target, &quarry) == RP_OK) {
        rp_client_aim_at(self->client, quarry.aim_origin, &self->input.yaw, &self->input.pitch);
    }
    rp_client_set_input(self->client, &self->input);
}

static void hold(rp_monkey *self, rp_id button) {
    if (self->held_count < RP_COUNT_OF(self->held) &&
        rp_client_press(self->client, button) == RP_OK) {
        self->held[self->held_count++] = button;
    }
}

static void let_go(rp_monkey *self) {
    while (self->held_count > 0 &&
           rp_client_release(self->client, self->held[self->held_count - 1]) != RP_ERROR_BUSY) {
        self->held_count--;
    }
}

// It asks by name now and then, with a target that may be anything.
static void use_an_ability(rp_monkey *self) {
    rp_ability_info abilities[MAX_CHOICES];
    size_t count = rp_client_abilities(self->client, abilities, MAX_CHOICES);
    const rp_ability_info *chosen = &abilities[pick(self, count)];
    if (count == 0 || chosen->ability == self->shunned) {
        return;
    }
    if (chosen->button == 0 || swing(self) > 0.7F) {
        rp_client_activate(self->client, chosen->ability, self->input.target);
    } else {
        hold(self, chosen->button);
    }
}

static void take_a_prospect(rp_monkey *self) {
    rp_prospect_info prospects[MAX_CHOICES];
    size_t count = rp_client_prospects(self->client, prospects, MAX_CHOICES);
    for (size_t index = 0; index < count && index < MAX_CHOICES; index++) {
        bool is_rare = prospects[index].kind != RP_PROSPECT_POSSESS;
        if (prospects[index].is_chosen && (is_rare || swing(self) > 0.8F)) {
            hold(self, prospects[index].button);
        }
    }
}

static void send_choice(rp_monkey *self) {
    rp_match_info match = {0};
    rp_id ids[MAX_CHOICES];
    bool is_team = swing(self) > 0.3F;
    rp_client_match(self->client, &match);
    size_t count =
        rp_client_ids(self->client, is_team ? RP_KIND_TEAM : RP_KIND_PAWN, ids, MAX_CHOICES);
    if (count > 0) {
        const char *name = rp_client_name(self->client, ids[pick(self, count)]);
        rp_client_send(self->client, is_team ? match.choose_team : match.choose_pawn, name,
                       strlen(name));
    }
}

void rp_monkey_play(rp_monkey *monkey) {
    if (once_in(monkey, 1.5F)) {
        choose_quarry(monkey);
    }
    go_for_quarry(monkey);
    if (once_in(monkey, 0.7F)) {
        let_go(monkey);
    }
    if (once_in(monkey, 0.15F)) {
        use_an_ability(monkey);
    }
    if (once_in(monkey, 0.5F)) {
        take_a_prospect(monkey);
    }
    if (once_in(monkey, 10)) {
        send_choice(monkey);
    }
}

void rp_monkey_rest(rp_monkey *monkey) {
    monkey->input = (rp_input){.yaw = monkey->input.yaw, .pitch = monkey->input.pitch};
    rp_client_set_input(monkey->client, &monkey->input);
    let_go(monkey);
}
