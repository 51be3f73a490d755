// A player who goes for whatever it sees, and presses whatever there is.
#include "soak/soak.h"

static float swing(soak *self) {
    return 2 * rp_random_fraction(&self->generator) - 1;
}

static void choose_quarry(soak *self, soak_seat *seat) {
    rp_actor_info actors[SOAK_MAX_BODIES];
    size_t count = rp_client_actors(seat->player->client, actors, SOAK_MAX_BODIES);
    seat->quarry = actors[rp_random_below(&self->generator, (uint32_t)count)].id;
    seat->player->input.forward = swing(self) + 1;
    seat->player->input.right = swing(self) / 2;
    seat->player->input.flags = swing(self) > 0.5F ? RP_INPUT_WANTS_HIT_TESTS : 0;
}

static void go_for_quarry(const soak_seat *seat) {
    rp_client *client = seat->player->client;
    rp_input *input = &seat->player->input;
    rp_actor_info quarry;
    if (rp_client_actor(client, seat->quarry, &quarry) == RP_OK) {
        rp_client_aim_at(client, quarry.aim_origin, &input->yaw, &input->pitch);
    }
    input->target = seat->quarry;
    assert_int_equal(rp_client_set_input(client, input), RP_OK);
}

static void hold(guest *player, rp_id button, bool is_held) {
    rp_id buttons[RP_MAX_BUTTONS];
    size_t count = rp_client_ids(player->client, RP_KIND_BUTTON, buttons, RP_MAX_BUTTONS);
    for (size_t index = 0; index < count; index++) {
        uint64_t bit = UINT64_C(1) << index;
        if (buttons[index] != button) {
            continue;
        }
        if (is_held && rp_client_press(player->client, button) == RP_OK) {
            player->held |= bit;
        } else if (!is_held && rp_client_release(player->client, button) == RP_OK) {
            player->held &= ~bit;
        }
    }
}

// It asks by name now and then, with a target that may be anything.
static void use_an_ability(soak *self, const soak_seat *seat) {
    rp_ability_info abilities[64];
    size_t count = rp_client_abilities(seat->player->client, abilities, RP_COUNT_OF(abilities));
    if (count == 0) {
        return;
    }
    const rp_ability_info *chosen = &abilities[rp_random_below(&self->generator, (uint32_t)count)];
    if (swing(self) > 0.7F) {
        rp_client_activate(seat->player->client, chosen->ability, seat->quarry);
    } else {
        hold(seat->player, chosen->button, true);
    }
}

static void take_a_prospect(soak *self, const soak_seat *seat) {
    rp_prospect_info prospects[2 * SOAK_MAX_BODIES];
    size_t count = rp_client_prospects(seat->player->client, prospects, RP_COUNT_OF(prospects));
    for (size_t index = 0; index < count; index++) {
        bool is_rare = prospects[index].kind != RP_PROSPECT_POSSESS;
        if (prospects[index].is_chosen && (is_rare || swing(self) > 0.8F)) {
            hold(seat->player, prospects[index].button, true);
        }
    }
}

static void let_go(guest *player) {
    rp_id buttons[RP_MAX_BUTTONS];
    size_t count = rp_client_ids(player->client, RP_KIND_BUTTON, buttons, RP_MAX_BUTTONS);
    for (size_t index = 0; index < count; index++) {
        if ((player->held >> index & 1) != 0) {
            hold(player, buttons[index], false);
        }
    }
}

static void send_choice(soak *self, const guest *player) {
    static const char *const choices[][2] = {{"choose_hero", "veteran"},
                                             {"choose_hero", "jet_trooper"},
                                             {"choose_hero", "mage"},
                                             {"choose_team", "red"},
                                             {"choose_team", "blue"}};
    const char *const *choice = choices[rp_random_below(&self->generator, RP_COUNT_OF(choices))];
    rp_client_send(player->client, id_of(player, RP_KIND_MESSAGE, choice[0]), choice[1],
                   strlen(choice[1]));
}

void soak_play_at_random(soak *self, soak_seat *seat) {
    if (soak_once_in(self, 1.5F)) {
        choose_quarry(self, seat);
    }
    go_for_quarry(seat);
    if (soak_once_in(self, 0.7F)) {
        let_go(seat->player);
    }
    if (soak_once_in(self, 0.2F)) {
        use_an_ability(self, seat);
    }
    if (soak_once_in(self, 0.5F)) {
        take_a_prospect(self, seat);
    }
    if (soak_once_in(self, 20)) {
        send_choice(self, seat->player);
    }
}
