#include "scene/palette.h"

#include <ctype.h>
#include <strings.h>

enum { SIDE_COLOURS = 12, GLOW_COLOURS = 8 };

static const struct {
    const char *name;
    uint32_t digits;
} sides[SIDE_COLOURS] = {{"red", 0xe5484d},    {"blue", 0x3b82f6},   {"green", 0x3fb950},
                         {"yellow", 0xf5c518}, {"purple", 0x9d5cf0}, {"orange", 0xf9802c},
                         {"cyan", 0x22c3dd},   {"pink", 0xf25fae},   {"lime", 0xa3d930},
                         {"indigo", 0x6366e8}, {"teal", 0x14b89a},   {"white", 0xe8edf2}};

uint32_t rp_palette_hash(const char *name) {
    uint32_t hash = 2166136261U;
    for (; *name != '\0'; name++) {
        hash = (hash ^ (uint32_t)tolower((unsigned char)*name)) * 16777619U;
    }
    return hash ^ hash >> 16;
}

rp_colour rp_palette_named(const char *name) {
    static const uint32_t glows[GLOW_COLOURS] = {0xff7a1a, 0x21c8ff, 0xffc21f, 0x3ee87c,
                                                 0xff4463, 0xb265ff, 0x4f8dff, 0xff5ad1};
    return rp_rgb(glows[rp_palette_hash(name) % GLOW_COLOURS]);
}

static size_t team_place(const rp_client *client, rp_id team) {
    for (size_t index = 0; index < SIDE_COLOURS; index++) {
        if (strcasecmp(rp_client_name(client, team), sides[index].name) == 0) {
            return index;
        }
    }
    rp_id teams[SIDE_COLOURS] = {0};
    rp_client_ids(client, RP_KIND_TEAM, teams, SIDE_COLOURS);
    for (size_t index = 0; index < SIDE_COLOURS; index++) {
        if (teams[index] == team) {
            return index;
        }
    }
    return team % SIDE_COLOURS;
}

rp_colour rp_palette_side(const rp_client *client, rp_id team, rp_player_id player) {
    return rp_rgb(sides[team != 0 ? team_place(client, team) : player % SIDE_COLOURS].digits);
}
