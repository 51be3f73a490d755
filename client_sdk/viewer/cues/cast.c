#include "cues/cast.h"

#include "cues/ribbons.h"
#include "cues/senses.h"
#include "scene/palette.h"

#include <stdlib.h>

static const float decal_drop_metres = 1.5F;
static const float most_shake_radians = 0.06F;

// No body or projectile moves so far in a frame, unless it was put there.
static const float jump_metres = 30;

static void free_slot(rp_live_element *playing) {
    playing->element = NULL;
    playing->serial = 0;
}

// NULL if there is no room. A decal takes the place of the oldest, once there are enough.
static rp_live_element *take_slot(rp_cast *cast, rp_element_kind kind) {
    rp_live_element *vacant = NULL;
    rp_live_element *oldest = NULL;
    size_t decals = 0;
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (each->element == NULL && kind != RP_ELEMENT_DECAL) {
            return each;
        }
        if (each->element == NULL) {
            vacant = vacant != NULL ? vacant : each;
        } else if (each->element->kind == RP_ELEMENT_DECAL) {
            oldest = oldest == NULL || each->serial < oldest->serial ? each : oldest;
            decals++;
        }
    }
    if (kind == RP_ELEMENT_DECAL && decals >= RP_PICTURE_DECALS) {
        return oldest;
    }
    return vacant != NULL || cast->count == RP_MOST_PLAYING ? vacant
                                                            : &cast->playing[cast->count++];
}

static bool is_for_player(const rp_element *element, const rp_incident *incident,
                          const rp_scene *scene) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    body = body != NULL ? body : rp_scene_followed_body(scene);
    rp_actor_id meant =
        element->shown_to == RP_SHOWN_TO_TARGET ? incident->target : incident->source;
    return element->shown_to == RP_SHOWN_TO_ALL || (body != NULL && body->id == meant);
}

static bool has_contact(const rp_element *element, const rp_incident *incident) {
    return element->on == RP_ON_ANY || element->on == incident->contact;
}

static rp_colour colour_of(const rp_style *style, const rp_incident *incident,
                           const rp_scene *scene) {
    const rp_actor_info *actor =
        rp_scene_actor(scene, incident->source != 0 ? incident->source : incident->target);
    if (style->tinting == RP_TINT_BY_TEAM && actor != NULL) {
        return rp_palette_side(scene->client, actor->team, actor->player);
    }
    return style->tinting == RP_TINT_GIVEN
               ? style->colour
               : rp_palette_named(rp_client_name(scene->client, incident->tag));
}

// A decal keeps the normal of its surface as its second point.
static bool find_surface(rp_live_element *decal, const rp_scene *scene) {
    const rp_incident *incident = &decal->incident;
    vec3s *points = decal->now.points;
    points[1] = incident->direction;
    if (!incident->has_normal || decal->element->at != RP_AT_PLACE) {
        return rp_find_ground(scene, fmaxf(incident->radius, decal_drop_metres), &points[0],
                              &points[1]);
    }
    if (incident->subject == RP_INCIDENT_PROJECTILE) {
        points[0] = rp_moved(points[0], points[1], -incident->radius / 2);
    }
    return true;
}

static bool locate(rp_live_element *playing, const rp_scene *scene) {
    return has_contact(playing->element, &playing->incident) &&
           rp_incident_locate(&playing->incident, playing->element, scene, playing->now.points) &&
           (playing->element->kind != RP_ELEMENT_DECAL || find_surface(playing, scene));
}

static void start_element(rp_cast *cast, const rp_scene *scene, const rp_style *style,
                          const rp_incident *incident, const rp_element *element) {
    rp_live_element playing = {.element = element,
                               .incident = *incident,
                               .serial = ++cast->serial,
                               .seed = cast->serial * 104729,
                               .colour = colour_of(style, incident, scene),
                               .scale = style->scale * (element->fits ? incident->radius : 1),
                               .start_seconds =
                                   rp_scene_slowed_seconds(scene) + (double)element->delay_seconds,
                               .end_seconds = (double)INFINITY,
                               .now.seconds = rp_scene_slowed_seconds(scene)};
    playing.is_located = locate(&playing, scene);
    if (element->when != RP_WHEN_LASTING) {
        float seconds =
            element->kind == RP_ELEMENT_SOUND ? rp_sound_seconds(&playing) : element->seconds;
        playing.end_seconds = playing.start_seconds + (double)seconds;
    }
    bool may_show = playing.is_located || element->when == RP_WHEN_LASTING || element->has_edge;
    rp_live_element *slot = may_show ? take_slot(cast, element->kind) : NULL;
    if (slot != NULL) {
        *slot = playing;
    }
}

void rp_cast_start(rp_cast *cast, const rp_scene *scene, const rp_style *style,
                   const rp_incident *incident, rp_cue_moment moment) {
    for (size_t index = 0; style != NULL && index < style->element_count; index++) {
        const rp_element *element = &style->elements[index];
        if (element->when == moment && is_for_player(element, incident, scene)) {
            start_element(cast, scene, style, incident, element);
        }
    }
}

static bool belongs_to(const rp_live_element *playing, const rp_incident *incident) {
    return playing->element != NULL && playing->incident.subject == incident->subject &&
           playing->incident.key == incident->key;
}

void rp_cast_end(rp_cast *cast, const rp_scene *scene, const rp_incident *incident) {
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (belongs_to(each, incident) && isinf(each->end_seconds)) {
            each->end_seconds = rp_scene_slowed_seconds(scene);
            if (incident->subject == RP_INCIDENT_PROJECTILE) {
                each->incident.place = incident->place;
                each->incident.velocity = glms_vec3_zero();
            }
        }
    }
}

void rp_cast_revoke(rp_cast *cast, const rp_incident *incident) {
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (belongs_to(each, incident)) {
            free_slot(each);
        }
    }
}

void rp_cast_clear(rp_cast *cast) {
    cast->count = 0;
    cast->motes.count = 0;
}

static float lingering_seconds(const rp_element *element) {
    if (element->kind == RP_ELEMENT_PARTICLES || element->kind == RP_ELEMENT_TRAIL) {
        return element->life_seconds.most;
    }
    return element->when == RP_WHEN_LASTING ? RP_FADE_SECONDS : 0;
}

static void move(rp_live_element *playing, const rp_scene *scene, vec3s eye) {
    const rp_element *element = playing->element;
    bool lasts = element->when == RP_WHEN_LASTING;
    bool is_mounted = element->at >= RP_AT_FEET || element->mounts[0].bone[0] != '\0';
    playing->before = playing->now;
    playing->now.seconds = rp_scene_slowed_seconds(scene);
    if (!lasts && (!is_mounted || element->kind == RP_ELEMENT_DECAL)) {
        return;
    }
    if (playing->incident.subject == RP_INCIDENT_AMBIENCE) {
        playing->incident.place = eye;
    }
    bool was_located = playing->is_located;
    bool is_followed = !lasts || rp_incident_follow(&playing->incident, scene) ||
                       (was_located && !isinf(playing->end_seconds));
    playing->is_located = is_followed && locate(playing, scene);
    if (!was_located ||
        glms_vec3_distance(playing->before.points[0], playing->now.points[0]) > jump_metres) {
        playing->before.points[0] = playing->now.points[0];
        playing->before.points[1] = playing->now.points[1];
        playing->first_sample = playing->made;
    }
}

void rp_cast_advance(rp_cast *cast, const rp_scene *scene, vec3s eye) {
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (each->element != NULL &&
            rp_scene_slowed_seconds(scene) >=
                each->end_seconds + (double)lingering_seconds(each->element)) {
            free_slot(each);
        }
    }
    rp_motes_sweep(&cast->motes, rp_scene_slowed_seconds(scene));
    while (cast->count > 0 && cast->playing[cast->count - 1].element == NULL) {
        cast->count--;
    }
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (each->element == NULL) {
            continue;
        }
        move(each, scene, eye);
        if (each->element->kind == RP_ELEMENT_PARTICLES) {
            rp_motes_emit(&cast->motes, each);
        } else if (each->element->kind == RP_ELEMENT_TRAIL) {
            rp_trail_sample(each);
        }
    }
}

static int compare_ages(const void *first, const void *second) {
    uint32_t left = (*(const rp_live_element *const *)first)->serial;
    uint32_t right = (*(const rp_live_element *const *)second)->serial;
    return (left > right) - (left < right);
}

void rp_cast_paint(const rp_cast *cast, const rp_scene *scene, const rp_brush *with) {
    static void (*const painters[RP_ELEMENT_KINDS])(const rp_brush *, const rp_live_element *) = {
        [RP_ELEMENT_SPRITE] = rp_paint_sprite,
        [RP_ELEMENT_TRAIL] = rp_paint_trail,
        [RP_ELEMENT_LINE] = rp_paint_line,
        [RP_ELEMENT_DECAL] = rp_paint_decal,
        [RP_ELEMENT_LIGHT] = rp_paint_light};
    const rp_live_element *painted[RP_MOST_PLAYING];
    size_t count = 0;
    for (const rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        if (each->element != NULL && painters[each->element->kind] != NULL) {
            painted[count++] = each;
        }
    }
    qsort((void *)painted, count, sizeof(const rp_live_element *), compare_ages);
    for (size_t index = 0; index < count; index++) {
        painters[painted[index]->element->kind](with, painted[index]);
    }
    rp_motes_paint(&cast->motes, with, rp_scene_slowed_seconds(scene));
}

static bool is_of_kind(const rp_live_element *playing, rp_element_kind kind) {
    return playing->element != NULL && playing->element->kind == kind;
}

vec3s rp_cast_shake(const rp_cast *cast, vec3s eye, float setting) {
    vec3s angles = glms_vec3_zero();
    for (size_t index = 0; index < cast->count; index++) {
        if (is_of_kind(&cast->playing[index], RP_ELEMENT_SHAKE)) {
            angles = glms_vec3_add(angles, rp_shake_of(&cast->playing[index], eye));
        }
    }
    return glms_vec3_scale(glms_vec3_clamp(angles, -most_shake_radians, most_shake_radians),
                           setting);
}

rp_chorus rp_cast_chorus(const rp_cast *cast, const rp_lens *ears, float excitement) {
    rp_chorus chorus = {0};
    for (size_t index = 0; index < cast->count; index++) {
        if (is_of_kind(&cast->playing[index], RP_ELEMENT_SOUND)) {
            rp_sound_add(&chorus, &cast->playing[index], ears, excitement);
        }
    }
    return chorus;
}
