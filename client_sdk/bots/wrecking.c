#include "wrecking.h"

enum { MOST_SITES_CONSIDERED = 256, MOST_SITES_TRIED = 8, TRIES_ON_SITE = 4 };

static const float farthest_metres = 40;
static const float nearest_metres = 3; // for the sake of what explodes or falls
static const float mark_depth_metres = 0.01F;

static void aim_towards(rp_wrecking *wrecking, const rp_senses *senses, rp_vector point) {
    rp_vector eye = senses->self.aim_origin;
    rp_part_hit hit;
    wrecking->has_mark = rp_client_trace_part(senses->client, eye, point, 0, &hit) == RP_OK &&
                         hit.has_part && rp_level_distance(eye, hit.point) >= nearest_metres;
    if (wrecking->has_mark) {
        wrecking->site = hit.site;
        wrecking->mark = (rp_vector){hit.point.x - hit.normal.x * mark_depth_metres,
                                     hit.point.y - hit.normal.y * mark_depth_metres,
                                     hit.point.z - hit.normal.z * mark_depth_metres};
    }
}

// Mostly low, where a hole does most harm.
static rp_vector point_within(const rp_site_info *site, rp_dice *dice) {
    rp_vector point;
    float top = rp_dice_between(dice, site->lowest.y, site->highest.y);
    point.x = rp_dice_between(dice, site->lowest.x, site->highest.x);
    point.y = rp_dice_between(dice, site->lowest.y, top);
    point.z = rp_dice_between(dice, site->lowest.z, site->highest.z);
    return point;
}

// Returns whether the site was near enough to try.
static bool aim_at_site(rp_wrecking *wrecking, const rp_senses *senses, uint32_t number) {
    rp_site_info site;
    if (rp_client_site(senses->client, number, &site) != RP_OK ||
        rp_level_distance(senses->self.position, point_within(&site, senses->dice)) >
            farthest_metres) {
        return false;
    }
    for (int tries = 0; tries < TRIES_ON_SITE && !wrecking->has_mark; tries++) {
        aim_towards(wrecking, senses, point_within(&site, senses->dice));
    }
    return true;
}

void rp_wrecking_begin(rp_wrecking *wrecking, const rp_senses *senses) {
    rp_ruin_info ruin;
    wrecking->has_mark = false;
    if (rp_client_ruin(senses->client, &ruin) != RP_OK || ruin.site_count == 0) {
        return;
    }
    uint32_t tried_count = 0;
    for (int turn = 0;
         turn < MOST_SITES_CONSIDERED && tried_count < MOST_SITES_TRIED && !wrecking->has_mark;
         turn++) {
        tried_count += aim_at_site(wrecking, senses, rp_dice_roll(senses->dice) % ruin.site_count);
    }
}

void rp_wrecking_aim_at_cover(rp_wrecking *wrecking, const rp_senses *senses) {
    aim_towards(wrecking, senses, senses->foe.aim_origin);
}

void rp_wrecking_go_on(rp_wrecking *wrecking, const rp_senses *senses) {
    aim_towards(wrecking, senses, wrecking->mark);
    if (!wrecking->has_mark) {
        aim_at_site(wrecking, senses, wrecking->site);
    }
}
