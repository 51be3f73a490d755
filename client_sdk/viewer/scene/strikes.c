#include "scene/strikes.h"

#include "scene/palette.h"

enum { MOST_MOTES = 40 };

// A weapon's line that starts at its bearer's aim is drawn from the muzzle.
static vec3s start_of(const rp_scene *scene, const rp_strike_info *strike) {
    const rp_actor_info *owner = rp_scene_actor(scene, strike->owner);
    vec3s from = rp_from_sdk(strike->from);
    if (owner == NULL || strike->ability != 0 ||
        glms_vec3_distance(from, rp_from_sdk(owner->aim_origin)) > owner->radius) {
        return from;
    }
    rp_vector muzzle;
    bool has_muzzle = rp_client_muzzle(scene->client, owner->id, RP_HAND_RIGHT, &muzzle) == RP_OK ||
                      rp_client_muzzle(scene->client, owner->id, RP_HAND_LEFT, &muzzle) == RP_OK;
    return has_muzzle ? rp_from_sdk(muzzle) : from;
}

static void paint_line(const rp_scene *scene, const rp_brush *with, const rp_strike_info *strike,
                       float width, rp_colour colour) {
    vec3s from = start_of(scene, strike);
    vec3s to = rp_from_sdk(strike->to);
    rp_paint_ray(with, from, to, width, colour);
    rp_paint_glow(with, from, 0.1F + width, colour);
    if (strike->ending != RP_ENDS_IN_AIR) {
        vec3s back = glms_vec3_normalize(glms_vec3_sub(from, to));
        rp_paint_glow(with, rp_moved(to, back, 0.2F), 0.2F + 2 * width, colour);
    }
}

// A zone is a ball, so its rim goes on the ground if that is within it.
static void paint_zone(const rp_scene *scene, const rp_brush *with, const rp_strike_info *zone,
                       rp_colour colour) {
    vec3s centre = rp_raised(rp_from_sdk(zone->from), 0.05F);
    float share = rp_client_trace(scene->client, rp_to_sdk(centre),
                                  rp_to_sdk(rp_raised(centre, -zone->radius)), 0);
    float drop = share < 1 ? share * zone->radius : 0;
    float radius = sqrtf(zone->radius * zone->radius - drop * drop);
    vec3s base = rp_raised(centre, 0.08F - drop);
    rp_paint_circle(with, base, radius, colour);
    rp_paint_ring(with, base, radius, rp_faded(colour, 0.35F));
    int motes = (int)fminf(8 + 6 * radius, MOST_MOTES);
    for (int mote = 0; mote < motes; mote++) {
        float rise = fmodf(0.7F * zone->seconds + 0.381F * (float)mote, 1);
        vec3s root = rp_moved(base, rp_heading(2.39996F * (float)mote, 0),
                              radius * sqrtf(((float)mote + 0.5F) / (float)motes));
        rp_paint_glow(with, rp_raised(root, 0.2F + 1.3F * rise), 0.32F - 0.2F * rise,
                      rp_faded(colour, 2 * (1 - rise)));
    }
}

static void paint_strike(const rp_scene *scene, const rp_brush *with,
                         const rp_strike_info *strike) {
    rp_colour colour = rp_palette_named(rp_client_name(scene->client, strike->look));
    if (strike->form == RP_SHOWN_TRACER) {
        paint_line(scene, with, strike, 0.025F, rp_faded(colour, 5 * strike->seconds_left));
    } else if (strike->form == RP_SHOWN_BEAM) {
        float throb = 1 + 0.2F * sinf(30 * strike->seconds);
        paint_line(scene, with, strike, throb * fmaxf(strike->radius, 0.08F), colour);
    } else if (strike->form == RP_SHOWN_ZONE) {
        paint_zone(scene, with, strike, rp_faded(colour, 0.2F + 2 * strike->seconds_left));
    }
}

static void paint_point(const rp_brush *with, const rp_targeting_info *targeting) {
    rp_colour colour = rp_rgb(0xffb300);
    vec3s point = rp_raised(rp_from_sdk(targeting->point), 0.03F);
    rp_paint_circle(with, point, fmaxf(targeting->radius, 0.6F), colour);
    rp_paint_ring(with, point, 0.4F, colour);
    rp_paint_ray(with, point, rp_raised(point, 2), 0.05F, colour);
}

void rp_strikes_draw(const rp_scene *scene, const rp_brush *with) {
    for (size_t index = 0; index < scene->strike_count; index++) {
        paint_strike(scene, with, &scene->strikes[index]);
    }
    if (scene->targeting.choosing != 0 && scene->targeting.has_point) {
        paint_point(with, &scene->targeting);
    }
}
