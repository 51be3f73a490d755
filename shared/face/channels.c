#include "face/channels.h"

#include <stddef.h>

const char *const rp_channel_names[] = {
    "mouth_pbm",        "mouth_fv",  "mouth_th",   "mouth_td", "mouth_kg",   "mouth_ss",
    "mouth_sh",         "mouth_aa",  "mouth_eh",   "mouth_ee", "mouth_oh",   "mouth_oo",
    "jaw_open",         "smile",     "frown",      "sneer",    "brow_raise", "brow_lower",
    "brow_inner_raise", "eye_wide",  "eye_squint", "blink",    "look_left",  "look_right",
    "look_up",          "look_down", NULL};

const char *const rp_mouth_shape_names[] = {"pbm", "fv", "th", "td", "kg", "ss",   "sh",
                                            "aa",  "eh", "ee", "oh", "oo", "rest", NULL};
