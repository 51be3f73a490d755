#include "gear.h"

enum { MAX_CARRIED = 32 };

rp_gear rp_gear_of(const rp_client *client) {
    rp_gear gear = {0};
    rp_targeting_info targeting;
    if (rp_client_targeting(client, &targeting) == RP_OK) {
        gear.lock = targeting.lock;
    }
    rp_weapon_info carried[MAX_CARRIED];
    size_t count = rp_client_weapons(client, carried, MAX_CARRIED);
    for (size_t index = 0; index < count && index < MAX_CARRIED; index++) {
        if (carried[index].is_held) {
            gear.held[carried[index].hand] = carried[index];
        }
    }
    return gear;
}

static rp_ability_purpose purpose_in_hand(const rp_weapon_info *before,
                                          const rp_weapon_info *after) {
    if (before->weapon != after->weapon) {
        return RP_PURPOSE_SWITCH;
    }
    bool has_recoiled =
        after->ready_seconds_left > before->ready_seconds_left && !after->is_reloading;
    if (after->ammo < before->ammo || (after->is_charging && !before->is_charging) ||
        has_recoiled) {
        return RP_PURPOSE_FIRE;
    }
    return after->is_reloading && !before->is_reloading ? RP_PURPOSE_RELOAD : RP_PURPOSE_UNKNOWN;
}

rp_ability_purpose rp_gear_purpose(const rp_gear *before, const rp_gear *after, rp_hand *hand) {
    if (before->lock == 0 && after->lock != 0) {
        return RP_PURPOSE_LOCK;
    }
    for (int index = 0; index < RP_GEAR_HANDS; index++) {
        rp_ability_purpose purpose = purpose_in_hand(&before->held[index], &after->held[index]);
        if (purpose != RP_PURPOSE_UNKNOWN) {
            *hand = (rp_hand)index;
            return purpose;
        }
    }
    return RP_PURPOSE_UNKNOWN;
}
