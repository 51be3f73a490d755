#include "cues/ribbons.h"

#include <string.h>

enum { LINE_STEPS = 8 };

// Anything thinner would flicker between the pixels.
static const float thinnest_radians = 0.004F;

// A cut across a ribbon.
typedef struct {
    vec3s middle;
    vec3s half;
    float progress;
    float row;
} rib;

static double step_seconds(const rp_live_element *trail) {
    return (double)trail->element->life_seconds.most / RP_TRAIL_STEPS;
}

static double head_seconds(const rp_live_element *trail) {
    return fmin(trail->now.seconds, trail->end_seconds);
}

// The slot after the latest sample holds the head.
void rp_trail_sample(rp_live_element *trail) {
    double age = head_seconds(trail) - trail->start_seconds;
    if (age < 0 || (trail->made > 0 && trail->before.seconds >= trail->end_seconds)) {
        return;
    }
    uint32_t due = 1 + (uint32_t)fmin(age / step_seconds(trail), INT32_MAX);
    uint32_t number = due - trail->made > RP_TRAIL_SAMPLES ? due - RP_TRAIL_SAMPLES : trail->made;
    for (; number <= due; number++) {
        double seconds = trail->start_seconds + fmin(number * step_seconds(trail), age);
        rp_fix fix = rp_live_fix_at(trail, seconds);
        memcpy(trail->samples[number % RP_TRAIL_SAMPLES], fix.points, sizeof fix.points);
    }
    trail->made = due;
    trail->first_sample = trail->is_located ? trail->first_sample : due + 1;
}

// Where it has to be widened to be seen, it faces the camera all the same.
static vec3s half_width(const rp_brush *with, const rp_live_element *playing, const rib *at,
                        vec3s along) {
    vec3s sight = glms_vec3_sub(at->middle, with->camera->eye);
    float width = fmaxf(rp_ramp_at(&playing->element->size, at->progress) * playing->scale,
                        thinnest_radians * glms_vec3_norm(sight));
    return glms_vec3_scale_as(glms_vec3_cross(along, sight), width / 2);
}

static void paint_ribs(const rp_brush *with, const rp_live_element *playing, const rib *ribs,
                       size_t count, float opacity) {
    for (const rib *from = ribs, *to = ribs + 1; to < ribs + count; from++, to++) {
        rp_particle patch = rp_paint_patch(playing, from->progress, opacity);
        patch.colours[1] = rp_paint_patch(playing, to->progress, opacity).colours[0];
        patch.centre = glms_vec3_center(from->middle, to->middle);
        patch.along = glms_vec3_sub(to->middle, patch.centre);
        patch.across = glms_vec3_center(from->half, to->half);
        patch.twist = glms_vec3_sub(to->half, patch.across);
        patch.rows[0] = from->row;
        patch.rows[1] = to->row;
        patch.is_ribbon = 1;
        if (patch.colours[0].w + patch.colours[1].w > 0) {
            rp_effects_add_particle(&with->picture->effects, &patch);
        }
    }
}

// From the head back, to the first that is too old to show.
static size_t list_ribs(const rp_live_element *trail, rib ribs[RP_TRAIL_SAMPLES]) {
    size_t count = 0;
    for (uint32_t number = trail->made + 1; number-- > trail->first_sample;) {
        const vec3s *points = trail->samples[number % RP_TRAIL_SAMPLES];
        double seconds =
            fmin(trail->start_seconds + number * step_seconds(trail), head_seconds(trail));
        float progress = (float)(trail->now.seconds - seconds) / trail->element->life_seconds.most;
        vec3s middle = glms_vec3_center(points[0], points[1]);
        ribs[count++] = (rib){middle, glms_vec3_sub(points[1], middle), progress, 1 - progress};
        if (progress >= 1 || count == RP_TRAIL_SAMPLES) {
            break;
        }
    }
    return count;
}

void rp_paint_trail(const rp_brush *with, const rp_live_element *trail) {
    rib ribs[RP_TRAIL_SAMPLES];
    size_t count = trail->made > 0 ? list_ribs(trail, ribs) : 0;
    for (size_t index = 0; index < count && !trail->element->has_edge; index++) {
        vec3s along = glms_vec3_sub(ribs[rp_at_most(index + 1, count - 1)].middle,
                                    ribs[index > 0 ? index - 1 : 0].middle);
        ribs[index].half = half_width(with, trail, &ribs[index], along);
    }
    paint_ribs(with, trail, ribs, count, 1);
}

void rp_paint_line(const rp_brush *with, const rp_live_element *line) {
    const rp_incident *incident = &line->incident;
    vec3s along = glms_vec3_sub(incident->place, incident->start);
    rib ribs[LINE_STEPS + 1];
    for (size_t index = 0; index <= LINE_STEPS; index++) {
        float share = (float)(index * index) / (LINE_STEPS * LINE_STEPS);
        ribs[index] = (rib){.middle = rp_moved(incident->start, along, share),
                            .progress = rp_live_progress(line),
                            .row = share};
        ribs[index].half = half_width(with, line, &ribs[index], along);
    }
    paint_ribs(with, line, ribs, LINE_STEPS + 1, rp_live_presence(line));
}
