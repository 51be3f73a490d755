// The server tells of a zone again and again, so that nobody misses it. It is shown once.
#include "src/play.h"

enum { MAX_SHOWN = 2 * RP_MAX_ZONES };

static void update(const rp_play *play, rp_shown_zone *zone) {
    const rp_launch *launch = &zone->origin.launch;
    rp_strike_info *info = &zone->info;
    info->from = rp_vector_of(rp_vec3_add(rp_spot_position(launch->origin), zone->origin.error));
    info->to = info->from;
    info->seconds =
        rp_launch_seconds(launch, rp_shot_ticks(play, &zone->origin), play->wire.tick_rate);
    info->seconds_left = launch->strike->seconds - info->seconds;
}

static void end(rp_play *play, rp_shown_zone *zone, rp_strike_phase phase) {
    rp_strike_post(play, phase, &zone->info);
    // The player's own ends ahead of the server's, which may still tell of it.
    if (zone->origin.is_predicted && phase == RP_STRIKE_ENDED) {
        rp_echo_add(play, zone->origin.cause, rp_vec3_of(zone->info.from));
    }
    *zone = play->shots.zones.items[--play->shots.zones.count];
}

static rp_shown_zone *find_named(const rp_play *play, const rp_news *news) {
    for (uint32_t index = 0; index < play->shots.zones.count; index++) {
        if (rp_shot_is_named_by(&play->shots.zones.items[index].origin, news)) {
            return &play->shots.zones.items[index];
        }
    }
    return NULL;
}

static rp_shown_zone *find_unconfirmed(const rp_play *play, uint32_t cause) {
    for (uint32_t index = 0; index < play->shots.zones.count; index++) {
        rp_shown_zone *zone = &play->shots.zones.items[index];
        if (!zone->origin.has_number && zone->origin.cause == cause) {
            return zone;
        }
    }
    return NULL;
}

// One whose first news was lost for good is still unconfirmed.
static bool is_known(rp_play *play, const rp_news *news) {
    if (news->cause != 0) {
        rp_shown_zones_confirm(play, news);
    }
    return find_named(play, news) != NULL || rp_echo_find(play, news->cause) != NULL;
}

void rp_shown_zones_begin(rp_play *play, const rp_news *news, bool is_predicted) {
    if (play->shots.zones.count == MAX_SHOWN || (!is_predicted && is_known(play, news))) {
        return;
    }
    rp_shown_zone zone = {rp_shot_origin_of(news, is_predicted),
                          rp_strike_info_of(play, news->strike.volley.first.strike, RP_SHOWN_ZONE,
                                            rp_shown_id(play, news->actor))};
    update(play, &zone);
    bool is_stale = zone.info.seconds_left == 0 && zone.info.seconds > RP_STALL_SECONDS;
    if (!is_stale) {
        *RP_LIST_PUSH(play->shots.zones) = zone;
        rp_strike_post(play, RP_STRIKE_BEGAN, &zone.info);
    }
}

void rp_shown_zones_confirm(rp_play *play, const rp_news *news) {
    rp_shown_zone *zone = find_unconfirmed(play, news->cause);
    if (zone != NULL) {
        const rp_launch *launch = &news->strike.volley.first;
        zone->origin.launch = *launch;
        zone->origin.number = news->subject;
        zone->origin.has_number = true;
        zone->origin.error =
            rp_vec3_subtract(rp_vec3_of(zone->info.from), rp_spot_position(launch->origin));
    }
}

void rp_shown_zones_revoke(rp_play *play, uint32_t cause) {
    rp_shown_zone *zone = find_unconfirmed(play, cause);
    if (zone != NULL) {
        end(play, zone, RP_STRIKE_REVOKED);
    }
}

void rp_shown_zones_hear_end(rp_play *play, const rp_news *news) {
    rp_shown_zone *zone = find_named(play, news);
    if (zone != NULL) {
        end(play, zone, RP_STRIKE_ENDED);
    }
}

void rp_shown_zones_advance(rp_play *play) {
    for (uint32_t index = play->shots.zones.count; index-- > 0;) {
        rp_shown_zone *zone = &play->shots.zones.items[index];
        zone->origin.error = rp_shot_fade(play, zone->origin.error);
        update(play, zone);
        if (zone->info.seconds_left == 0 || rp_shot_has_outlived_match(play, &zone->origin)) {
            end(play, zone, RP_STRIKE_ENDED);
        }
    }
}

void rp_shown_zones_clear(rp_play *play) {
    while (play->shots.zones.count > 0) {
        end(play, play->shots.zones.items, RP_STRIKE_ENDED);
    }
}
