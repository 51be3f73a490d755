#include "menu/settings.h"

static const char *const switches[] = {"off", "on", NULL};
static const char *const qualities[] = {"automatic", "low", "medium", "high", NULL};

// In the order of rp_view_setting.
const rp_setting_info rp_setting_infos[RP_SETTINGS] = {
    {"mouse_speed", "Mouse sensitivity", RP_SETTING_IS_NUMBER, 100, 10, 400, 10, "%", NULL},
    {"stick_speed", "Stick sensitivity", RP_SETTING_IS_NUMBER, 100, 10, 300, 10, "%", NULL},
    {"dead_zone", "Stick dead zone", RP_SETTING_IS_NUMBER, 18, 0, 50, 2, "%", NULL},
    {"invert", "Invert up and down", RP_SETTING_IS_FLAG, 0, 0, 1, 1, NULL, switches},
    {"rumble", "Rumble", RP_SETTING_IS_NUMBER, 100, 0, 100, 10, "%", NULL},
    {"field_of_view", "Field of view", RP_SETTING_IS_NUMBER, 56, 40, 100, 2, "°", NULL},
    {"shake", "Camera shake", RP_SETTING_IS_NUMBER, 100, 0, 100, 10, "%", NULL},
    {"volume", "Volume", RP_SETTING_IS_NUMBER, 80, 0, 100, 5, "%", NULL},
    {"quality", "Quality", RP_SETTING_IS_WORD, 0, 0, 3, 1, NULL, qualities},
    {"full_screen", "Full screen", RP_SETTING_IS_FLAG, 0, 0, 1, 1, NULL, switches}};

void rp_settings_reset(rp_settings *settings) {
    settings->wishes.count = 0;
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        settings->values[setting] = rp_setting_infos[setting].usual;
    }
}
