#include "cutscene/effect_tracks.h"

#include "scene/palette.h"

// Of the figure that an effect is on.
static const float figure_height = 1.8F;
static const float figure_radius = 0.4F;

// The seeds of elements come from their serial numbers, so each track and moment has its own.
enum { MOMENTS = 4, SERIALS_OF_TRACK = MOMENTS * RP_STYLE_ELEMENTS };

void rp_effect_tracks_clear(rp_effect_tracks *effects) {
    rp_cast_clear(&effects->cast);
    effects->scene.actor_count = 0;
}

static void place(rp_effect_tracks *effects, size_t index, const rp_cutscene_frame *frame,
                  const rp_cutscene_span *span) {
    rp_incident *incident = &effects->tracks[index].incident;
    *incident = (rp_incident){.subject = RP_INCIDENT_TRACK,
                              .key = span->id,
                              .target = span->id,
                              .contact = span->role != RP_NO_ROLE ? RP_ON_BODY : RP_ON_LEVEL,
                              .place = rp_from_sdk(span->position),
                              .start = rp_from_sdk(span->position),
                              .direction = rp_from_sdk(span->direction),
                              .radius = figure_radius};
    const rp_cutscene_pose *pose = span->role != RP_NO_ROLE ? &frame->poses[span->role] : NULL;
    float yaw = pose != NULL ? pose->yaw : atan2f(span->direction.x, span->direction.z);
    effects->scene.actors[index] =
        (rp_actor_info){.id = span->id,
                        .position = pose != NULL ? pose->position : span->position,
                        .rotation = {0, sinf(yaw / 2), 0, cosf(yaw / 2)},
                        .height = figure_height * span->scale,
                        .radius = figure_radius * span->scale};
    rp_cast *cast = &effects->cast;
    for (rp_live_element *each = cast->playing; each < cast->playing + cast->count; each++) {
        each->incident = each->incident.key == span->id ? *incident : each->incident;
    }
}

// Tells whether the style has anything for that moment.
static bool play(rp_effect_tracks *effects, const rp_effect_track *track, rp_cue_moment moment) {
    uint32_t serial = track->incident.key * SERIALS_OF_TRACK + (uint32_t)moment * RP_STYLE_ELEMENTS;
    effects->cast.serial = serial;
    rp_cast_start(&effects->cast, &effects->scene, &track->style, &track->incident, moment);
    return effects->cast.serial != serial;
}

static rp_style style_of(const rp_cue_book *book, const rp_cutscene_span *span) {
    const rp_style *found =
        rp_cue_book_for_tag(book, span->name, span->role != RP_NO_ROLE ? "cue" : "surface");
    rp_style style = found != NULL ? *found : (rp_style){0};
    if (span->has_colour || style.tinting != RP_TINT_GIVEN) {
        style.colour = span->has_colour ? rp_rgb(span->colour) : rp_palette_named(span->name);
    }
    style.tinting = RP_TINT_GIVEN;
    style.scale *= span->scale;
    return style;
}

// A style that was made for the other kind of cue shows what it has.
static void begin(rp_effect_tracks *effects, rp_effect_track *track, const rp_cue_book *book,
                  const rp_cutscene_span *span) {
    double now_seconds = effects->scene.now_seconds;
    track->style = style_of(book, span);
    track->lasts = span->length_seconds > 0;
    effects->scene.now_seconds -= (double)span->seconds;
    bool has_played = play(effects, track, track->lasts ? RP_WHEN_LASTING : RP_WHEN_EXECUTED);
    if (track->lasts || !has_played) {
        has_played |= play(effects, track, RP_WHEN_ADDED);
    }
    if (track->lasts && !has_played) {
        play(effects, track, RP_WHEN_EXECUTED);
    }
    effects->scene.now_seconds = now_seconds;
}

static void follow_span(rp_effect_tracks *effects, const rp_cue_book *book,
                        const rp_cutscene_frame *frame, const rp_cutscene_span *span) {
    size_t *count = &effects->scene.actor_count;
    size_t index = 0;
    while (index < *count && effects->tracks[index].incident.key != span->id) {
        index++;
    }
    if (index == RP_EFFECT_TRACKS) {
        return;
    }
    place(effects, index, frame, span);
    effects->tracks[index].is_listed = true;
    if (index == *count) {
        ++*count;
        begin(effects, &effects->tracks[index], book, span);
    }
}

// One that has ended keeps its actor until the next cut, for what lingers on it.
static void end_unlisted(rp_effect_tracks *effects) {
    for (rp_effect_track *track = effects->tracks;
         track < effects->tracks + effects->scene.actor_count; track++) {
        if (track->lasts && !track->is_listed) {
            track->lasts = false;
            rp_cast_end(&effects->cast, &effects->scene, &track->incident);
            play(effects, track, RP_WHEN_REMOVED);
        }
        track->is_listed = false;
    }
}

void rp_effect_tracks_follow(rp_effect_tracks *effects, const rp_cue_book *book,
                             const rp_cutscene_frame *frame, double seconds) {
    if (frame->has_cut) {
        rp_effect_tracks_clear(effects);
    }
    effects->scene.now_seconds = seconds;
    for (const rp_cutscene_span *span = frame->spans; span < frame->spans + frame->span_count;
         span++) {
        if (span->kind == RP_SPAN_EFFECT) {
            follow_span(effects, book, frame, span);
        }
    }
    end_unlisted(effects);
    rp_cast_advance(&effects->cast, &effects->scene, rp_from_sdk(frame->camera.eye));
}
