#include "mimic.h"

#include "base/quantize.h"
#include "replay/takes.h"

rp_mimic rp_mimic_begin(const rp_take *take, double fraction, double now) {
    double seconds = fraction * take->seconds;
    rp_mimic mimic = {.take = take, .began_at = now - seconds};
    while (mimic.next_command < take->command_count &&
           take->commands[mimic.next_command].seconds < seconds) {
        mimic.next_command++;
    }
    return mimic;
}

static rp_id find_subject(const rp_client *client, const rp_take_command *command) {
    static const rp_kind kinds[RP_COMMAND_KIND_COUNT] = {[RP_COMMAND_PRESS] = RP_KIND_BUTTON,
                                                         [RP_COMMAND_RELEASE] = RP_KIND_BUTTON,
                                                         [RP_COMMAND_ACTIVATE] = RP_KIND_ABILITY,
                                                         [RP_COMMAND_ACTIVATE_TAG] = RP_KIND_TAG};
    return rp_client_find(client, kinds[command->kind], command->subject);
}

bool rp_mimic_fits(const rp_mimic *mimic, const rp_client *client) {
    for (uint32_t index = 0; index < mimic->take->command_count; index++) {
        if (find_subject(client, &mimic->take->commands[index]) == 0) {
            return false;
        }
    }
    return true;
}

static void issue(rp_client *client, const rp_take_command *command) {
    rp_id subject = find_subject(client, command);
    if (command->kind == RP_COMMAND_PRESS) {
        rp_client_press(client, subject);
    } else if (command->kind == RP_COMMAND_RELEASE) {
        rp_client_release(client, subject);
    } else {
        rp_client_activate(client, subject, 0);
    }
}

static void steer(rp_mimic *mimic, rp_client *client, double seconds) {
    const rp_take *take = mimic->take;
    while (mimic->move + 1 < take->move_count && take->moves[mimic->move + 1].seconds <= seconds) {
        mimic->move++;
    }
    rp_steering steering = take->moves[mimic->move].steering;
    rp_client_set_input(client, &(rp_input){.forward = (float)steering.forward / RP_FULL_TILT,
                                            .right = (float)steering.right / RP_FULL_TILT,
                                            .yaw = rp_angle_radians(steering.yaw),
                                            .pitch = rp_angle_radians(steering.pitch)});
}

void rp_mimic_play(rp_mimic *mimic, rp_client *client, double now) {
    const rp_take *take = mimic->take;
    double seconds = now - mimic->began_at;
    steer(mimic, client, seconds);
    while (mimic->next_command < take->command_count &&
           take->commands[mimic->next_command].seconds <= seconds) {
        issue(client, &take->commands[mimic->next_command++]);
    }
    if (seconds > take->seconds) {
        *mimic = (rp_mimic){.take = take, .began_at = now};
    }
}
