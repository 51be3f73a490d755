#include "base/hash.h"
#include "link/table.h"

#include <stdlib.h>

rp_id id_of(const guest *player, rp_kind kind, const char *name) {
    rp_id id = rp_client_find(player->client, kind, name);
    if (id == 0) {
        fail_msg("%s", rp_client_error(player->client));
    }
    return id;
}

rp_actor_info shown_actor(const guest *player, rp_actor_id actor) {
    rp_actor_info info;
    assert_int_equal(rp_client_actor(player->client, actor, &info), RP_OK);
    return info;
}

float shown_attribute(const guest *player, rp_actor_id actor, const char *name) {
    rp_attribute_info info;
    rp_id attribute = id_of(player, RP_KIND_ATTRIBUTE, name);
    assert_int_equal(rp_client_attribute(player->client, actor, attribute, &info), RP_OK);
    return info.current;
}

rp_link_stats stats_of(const guest *player) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(player->client, &stats), RP_OK);
    return stats;
}

uint32_t count_events(const guest *player, rp_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        count += player->events.items[index].kind == kind;
    }
    return count;
}

uint32_t count_cues(const guest *player, const char *tag, rp_cue_phase phase) {
    rp_id wanted = tag != NULL ? id_of(player, RP_KIND_TAG, tag) : 0;
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_CUE && event->cue.phase == phase &&
                 (wanted == 0 || event->cue.tag == wanted);
    }
    return count;
}

uint32_t count_activations(const guest *player, rp_activation_phase phase) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_ACTIVATION && event->activation.phase == phase;
    }
    return count;
}

uint32_t count_flights(const guest *player, rp_flight_phase phase) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_PROJECTILE && event->projectile.phase == phase;
    }
    return count;
}

const rp_event *last_event(const guest *player, rp_event_kind kind) {
    static const rp_event none = {0};
    for (uint32_t index = player->events.count; index-- > 0;) {
        if (player->events.items[index].kind == kind) {
            return &player->events.items[index];
        }
    }
    fail_msg("there is no event of kind %d", kind);
    return &none;
}

void assert_cues_are_paired(const guest *player, bool may_be_playing) {
    RP_LIST(uint32_t) playing = {0};
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        if (event->kind != RP_EVENT_CUE || event->cue.phase == RP_CUE_EXECUTED) {
            continue;
        }
        uint32_t place = 0;
        while (place < playing.count && playing.items[place] != event->cue.key) {
            place++;
        }
        assert_int_equal(place < playing.count, event->cue.phase == RP_CUE_REMOVED);
        if (place < playing.count) {
            playing.items[place] = playing.items[--playing.count];
        } else if (event->cue.phase != RP_CUE_REVOKED) {
            *RP_LIST_PUSH(playing) = event->cue.key;
        }
    }
    assert_true(may_be_playing || playing.count == 0);
    free(playing.items);
}

void press(const guest *player, const char *button) {
    assert_int_equal(rp_client_press(player->client, id_of(player, RP_KIND_BUTTON, button)), RP_OK);
}

void release(const guest *player, const char *button) {
    assert_int_equal(rp_client_release(player->client, id_of(player, RP_KIND_BUTTON, button)),
                     RP_OK);
}

void tap(const guest *player, const char *button) {
    press(player, button);
    release(player, button);
}

void steer(guest *player, float forward, float yaw) {
    player->input = (rp_input){.forward = forward, .yaw = yaw};
    assert_int_equal(rp_client_set_input(player->client, &player->input), RP_OK);
}

static float swing(guest *player) {
    return 2 * rp_random_fraction(&player->generator) - 1;
}

static void toggle(guest *player, uint32_t index) {
    rp_id buttons[RP_MAX_BUTTONS];
    rp_client_ids(player->client, RP_KIND_BUTTON, buttons, RP_MAX_BUTTONS);
    player->held ^= UINT64_C(1) << index;
    if ((player->held >> index & 1) != 0) {
        rp_client_press(player->client, buttons[index]);
    } else {
        rp_client_release(player->client, buttons[index]);
    }
}

void play_at_random(guest *player) {
    uint32_t button_count = (uint32_t)rp_client_ids(player->client, RP_KIND_BUTTON, NULL, 0);
    rp_input *input = &player->input;
    input->yaw += 0.06F * swing(player);
    input->pitch = rp_clamp(input->pitch + 0.01F * swing(player), -0.2F, 0.2F);
    if (rp_random_below(&player->generator, 40) == 0) {
        input->forward = swing(player) + 0.5F;
        input->right = swing(player);
        input->yaw += swing(player);
    }
    rp_client_set_input(player->client, input);
    if (player->held != 0 && rp_random_below(&player->generator, 15) == 0) {
        toggle(player, (uint32_t)__builtin_ctzll(player->held));
    }
    if (button_count > 0 && rp_random_below(&player->generator, 25) == 0) {
        toggle(player, rp_random_below(&player->generator, button_count));
    }
}

void stop_playing(guest *player) {
    steer(player, 0, player->input.yaw);
    while (player->held != 0) {
        toggle(player, (uint32_t)__builtin_ctzll(player->held));
    }
}
