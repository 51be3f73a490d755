#include "cues/live.h"

#include "scene/noise.h"

float rp_chance(uint32_t seed, uint32_t draw) {
    return rp_noise_at(seed * 2654435761U + draw);
}

float rp_chance_in(rp_range range, uint32_t seed, uint32_t draw) {
    return glm_lerp(range.least, range.most, rp_chance(seed, draw));
}

float rp_live_progress(const rp_live_element *playing) {
    double turns =
        (playing->now.seconds - playing->start_seconds) / (double)playing->element->seconds;
    return (float)(playing->element->when == RP_WHEN_LASTING ? turns - floor(turns) : turns);
}

float rp_live_presence(const rp_live_element *playing) {
    float age = (float)(playing->now.seconds - playing->start_seconds);
    float left = (float)(playing->end_seconds - playing->now.seconds);
    if (!playing->is_located || age < 0) {
        return 0;
    }
    if (playing->element->when != RP_WHEN_LASTING) {
        return left > 0 ? 1 : 0;
    }

    // A projectile or a beam must be seen at once.
    bool is_sudden = playing->incident.subject == RP_INCIDENT_PROJECTILE ||
                     playing->element->kind == RP_ELEMENT_LINE;
    float arrival = is_sudden ? 1 : glm_clamp_zo(age / RP_FADE_SECONDS);
    return arrival * glm_clamp_zo(1 + left / RP_FADE_SECONDS);
}

rp_fix rp_live_fix_at(const rp_live_element *playing, double seconds) {
    const rp_fix *before = &playing->before;
    const rp_fix *now = &playing->now;
    double span = now->seconds - before->seconds;
    float share = span > 0 ? glm_clamp_zo((float)((seconds - before->seconds) / span)) : 1;
    vec3s first = glms_vec3_lerp(before->points[0], now->points[0], share);
    vec3s from = glms_vec3_sub(before->points[1], before->points[0]);
    vec3s to = glms_vec3_sub(now->points[1], now->points[0]);
    vec3s edge = glms_vec3_scale_as(glms_vec3_lerp(from, to, share),
                                    glm_lerp(glms_vec3_norm(from), glms_vec3_norm(to), share));
    return (rp_fix){seconds, {first, glms_vec3_add(first, edge)}};
}

vec3s rp_square_to(vec3s direction) {
    vec3s other = fabsf(direction.y) < 0.9F ? rp_xyz(0, 1, 0) : rp_xyz(1, 0, 0);
    return glms_vec3_normalize(glms_vec3_cross(direction, other));
}
