// What the player can set, as one table for the menu, the file and the flags.
#ifndef RP_VIEWER_MENU_SETTINGS_H
#define RP_VIEWER_MENU_SETTINGS_H

#include "input/wishes.h"

typedef enum {
    RP_SETTING_MOUSE_SPEED,
    RP_SETTING_STICK_SPEED,
    RP_SETTING_DEAD_ZONE,
    RP_SETTING_INVERT,
    RP_SETTING_RUMBLE,
    RP_SETTING_FIELD_OF_VIEW,
    RP_SETTING_SHAKE,
    RP_SETTING_VOLUME,
    RP_SETTING_QUALITY, // 0 suits the driver; else an rp_quality plus 1
    RP_SETTING_FULL_SCREEN,
    RP_SETTINGS
} rp_view_setting;

typedef enum { RP_SETTING_IS_NUMBER, RP_SETTING_IS_FLAG, RP_SETTING_IS_WORD } rp_setting_kind;

typedef struct {
    const char *key;
    const char *title;
    rp_setting_kind kind;
    float usual, least, most, step;
    const char *unit;         // of a number
    const char *const *words; // of the other kinds, by value; they end with NULL
} rp_setting_info;

extern const rp_setting_info rp_setting_infos[RP_SETTINGS];

typedef struct {
    float values[RP_SETTINGS];
    rp_key_wishes wishes;
} rp_settings;

void rp_settings_reset(rp_settings *settings);

#endif
