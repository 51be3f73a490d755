// The public functions that give input.
#include "src/client.h"

rp_result rp_client_check_playing(const rp_inner_client *client, rp_result earlier) {
    if (earlier != RP_OK || rp_inner_client_connection(client) == RP_PLAYING) {
        return earlier;
    }
    return rp_client_fail(client, RP_ERROR_NOT_PLAYING, "the client is disconnected");
}

static int8_t tilt_of(float value) {
    return (int8_t)rp_round(rp_clamp(value, -1, 1) * RP_FULL_TILT);
}

rp_result rp_inner_client_set_input(rp_inner_client *client, const rp_input *input) {
    rp_result result = rp_client_check_playing(client, rp_client_check_pointer(client, input));
    if (result != RP_OK) {
        return result;
    }
    if (isnan(input->forward) || isnan(input->right) || isnan(input->pitch) ||
        !isfinite(input->yaw)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a value is NaN, or the yaw is infinite");
    }
    rp_sight_note(&client->play->sight, RP_SEEN_WHEN_STEERING, client->play->others.tick);
    client->play->sight.wants_hit_tests = (input->flags & RP_INPUT_WANTS_HIT_TESTS) != 0;
    client->play->sight.holds_moment = (input->flags & RP_INPUT_HOLDS_MOMENT) != 0;
    client->play->sight.steered_tick = client->play->others.tick;
    client->play->hands.target = input->target;
    client->play->hands.steering = (rp_steering){
        .yaw = rp_angle_of(input->yaw),
        .pitch = (int16_t)rp_angle_of(rp_clamp(input->pitch, -RP_PI / 2, RP_PI / 2)),
        .forward = tilt_of(input->forward),
        .right = tilt_of(input->right),
    };
    return RP_OK;
}

static rp_result issue(rp_inner_client *client, rp_id id, rp_kind kind, rp_command command) {
    rp_result result = rp_client_check_playing(client, rp_client_check_id(client, id, kind));
    if (result != RP_OK || client == NULL || client->play == NULL) {
        return result;
    }
    command.subject = rp_id_number(client->play, id);
    if (!rp_hands_issue(&client->play->hands, command)) {
        return rp_client_fail(client, RP_ERROR_BUSY, "%d commands are waiting already",
                              RP_MAX_PENDING_COMMANDS);
    }
    rp_sight_note(&client->play->sight, RP_SEEN_WHEN_PRESSING, client->play->others.tick);
    return RP_OK;
}

rp_result rp_inner_client_press(rp_inner_client *client, rp_id button) {
    return issue(client, button, RP_KIND_BUTTON, (rp_command){.kind = RP_COMMAND_PRESS});
}

// A release that finds no room still lets go, with the next input.
rp_result rp_inner_client_release(rp_inner_client *client, rp_id button) {
    rp_result result =
        issue(client, button, RP_KIND_BUTTON, (rp_command){.kind = RP_COMMAND_RELEASE});
    if (result == RP_ERROR_BUSY) {
        client->play->hands.held &= ~(UINT64_C(1) << rp_id_number(client->play, button));
        client->play->hands.owed_releases |= UINT64_C(1) << rp_id_number(client->play, button);
    }
    return result;
}

rp_result rp_inner_client_activate(rp_inner_client *client, rp_id what, rp_actor_id target) {
    const rp_play *play = client != NULL ? client->play : NULL;
    if (play != NULL && target != 0 && rp_shown_facts(play, target) == NULL) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the target %u is not in view",
                              target);
    }
    bool is_tag = rp_id_kind(what) == RP_KIND_TAG;
    rp_command command = {.kind = is_tag ? RP_COMMAND_ACTIVATE_TAG : RP_COMMAND_ACTIVATE,
                          .target = target};
    return issue(client, what, is_tag ? RP_KIND_TAG : RP_KIND_ABILITY, command);
}

rp_result rp_inner_client_send(rp_inner_client *client, rp_id message, const void *bytes,
                               size_t size) {
    rp_result result =
        rp_client_check_playing(client, rp_client_check_id(client, message, RP_KIND_MESSAGE));
    if (result != RP_OK) {
        return result;
    }
    if (size > RP_MAX_MESSAGE_BYTES || (bytes == NULL && size > 0)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the bytes are NULL, or there are more than %d",
                              RP_MAX_MESSAGE_BYTES);
    }
    if (client->resumption.is_under_way) {
        return rp_client_fail(client, RP_ERROR_BUSY, "the connection is being resumed");
    }
    rp_letter letter = {.kind = RP_LETTER_MESSAGE,
                        .message = {.message = rp_id_number(client->play, message),
                                    .sender = client->play->edition,
                                    .size = (uint32_t)size}};
    if (size > 0) {
        memcpy(letter.message.bytes, bytes, size);
    }
    rp_client_send_letter(client, &letter);
    return RP_OK;
}
