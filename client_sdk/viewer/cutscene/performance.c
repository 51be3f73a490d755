#include "cutscene/performance.h"

#include "cutscene/film.h"
#include "hud/subtitles.h"
#include "sound/earshot.h"
#include "sound/recordings.h"

#include <stdio.h>

enum { MOST_SUBTITLES = 3, SUBTITLE_SIZE = 26 };

// They keep the ids of its voices apart from those of the session's.
enum { EFFECT_VOICES = 1 << 29, SPAN_VOICES = 1 << 30 };

static const double run_up_seconds = 2;
static const double run_up_step_seconds = 1.0 / 30;
static const float sound_reach_metres = 100;
static const float widest_cone_degrees = 160;

void rp_performance_begin(rp_performance *performance, const rp_cutscene *cutscene, rp_art *art,
                          rp_wardrobe *wardrobe, const rp_cue_book *book) {
    performance->cutscene = cutscene;
    performance->art = art;
    performance->wardrobe = wardrobe;
    performance->book = book;
    performance->time.size = sizeof performance->time;
    performance->time.is_jump = true;
    performance->loaded_cut_count = 0;
    memset(performance->actors, 0, sizeof performance->actors);
}

void rp_performance_end(rp_performance *performance) {
    rp_projector_stop(&performance->projector);
    performance->cutscene = NULL;
    performance->frame = (rp_cutscene_frame){0};
    rp_effect_tracks_clear(&performance->effects);
}

void rp_performance_release(rp_performance *performance) {
    rp_performance_end(performance);
    rp_roles_release(&performance->roles);
}

static const rp_role_actor *actor_of(const rp_performance *performance, uint32_t role) {
    static const rp_role_actor nobody = {0};
    return role < RP_BOUND_ROLES ? &performance->actors[role] : &nobody;
}

static bool evaluate(rp_performance *performance, double seconds, bool is_jump) {
    rp_cutscene_time *time = &performance->time;
    time->seconds = seconds;
    time->is_jump = is_jump;
    bool is_done = rp_cutscene_evaluate(performance->cutscene, time, &performance->frame) == RP_OK;
    time->is_jump = false;
    if (is_done) {
        rp_effect_tracks_follow(&performance->effects, performance->book, &performance->frame,
                                seconds);
    }
    return is_done;
}

static bool run_up(rp_performance *performance, double seconds) {
    const rp_cutscene *cutscene = performance->cutscene;
    double cut_seconds = cutscene->cuts[performance->frame.cut].first_frame / cutscene->rate;
    int steps = (int)(fmin(seconds - cut_seconds, run_up_seconds) / run_up_step_seconds);
    bool is_done = true;
    for (int step = steps; is_done && steps > 0 && step >= 0; step--) {
        is_done = evaluate(performance, fmax(seconds - step * run_up_step_seconds, cut_seconds),
                           step == steps);
    }
    return is_done;
}

// One cut in each frame, and every costume at the start, so that no later cut must wait.
static bool load_ahead(rp_performance *performance) {
    const rp_cutscene *cutscene = performance->cutscene;
    for (uint32_t role = 0; performance->loaded_cut_count == 0 && role < cutscene->role_count;
         role++) {
        rp_roles_dress(&performance->roles, performance->wardrobe, &cutscene->roles[role],
                       actor_of(performance, role));
    }
    return performance->loaded_cut_count == cutscene->cut_count ||
           rp_cutscene_load_cut(cutscene, performance->loaded_cut_count++, &performance->time) !=
               RP_ERROR_MEMORY;
}

bool rp_performance_seek(rp_performance *performance, double seconds) {
    seconds = fmax(fmin(seconds, performance->cutscene->seconds), 0);
    if (!load_ahead(performance) || !evaluate(performance, seconds, performance->time.is_jump)) {
        return false;
    }
    performance->follows_cut = performance->frame.has_cut;
    return !performance->frame.has_jumped || run_up(performance, seconds);
}

int32_t rp_performance_role_of(const rp_performance *performance, rp_actor_id actor) {
    for (uint32_t role = 0; actor != 0 && role < performance->cutscene->role_count; role++) {
        if (actor_of(performance, role)->id == actor) {
            return (int32_t)role;
        }
    }
    return RP_NO_ROLE;
}

rp_lens rp_performance_lens(const rp_performance *performance, float aspect, float shake) {
    rp_lens lens = rp_film_lens(&performance->frame.camera, aspect);
    rp_camera camera = {.shake = rp_cast_shake(&performance->effects.cast, lens.eye, shake)};
    rp_camera_take_lens(&camera, &lens);
    return rp_camera_lens(&camera, aspect);
}

void rp_performance_project(rp_performance *performance, rp_extent window, bool waits) {
    rp_projector_follow(&performance->projector, performance->art, performance->cutscene,
                        performance->frame.frame, window, waits);
}

void rp_performance_mask(const rp_performance *performance, rp_canvas *canvas) {
    if (performance->projector.still == NULL) {
        rp_film_mask(&performance->frame, canvas);
    }
}

static void add_light(const rp_cutscene_light *light, rp_picture *picture) {
    vec3s colour = glms_vec3_scale(rp_linear(rp_rgb(light->colour)), light->strength);
    vec3s direction = rp_from_sdk(light->direction);
    float cone = glm_clamp(light->cone, glm_rad(1), glm_rad(widest_cone_degrees));
    if (light->shape == RP_LIGHT_SUN) {
        picture->sun = (rp_drawn_sun){true, glms_vec3_negate(direction), colour};
    } else if (light->strength > 0 && light->range_metres > 0) {
        rp_picture_add_lamp(picture, (rp_lamp){.position = rp_from_sdk(light->position),
                                               .range = light->range_metres,
                                               .light = colour,
                                               .cone = light->shape == RP_LIGHT_SPOT ? cone / 2 : 0,
                                               .direction = direction,
                                               .softness = light->softness,
                                               .beam = light->beam});
    }
}

static void check_parameter(const rp_performance *performance,
                            const rp_cutscene_parameter *parameter) {
    rp_mesh_material trial = {0};
    if (!rp_material_set(&trial, parameter)) {
        char cause[256];
        snprintf(cause, sizeof cause,
                 "in cut \"%.64s\", a material track sets \"%.64s\", but the viewer's materials "
                 "have no such %s",
                 performance->cutscene->cuts[performance->frame.cut].name, parameter->name,
                 parameter->is_colour ? "colour" : "number");
        rp_art_complain_of_file(performance->art, performance->cutscene->folder, cause);
    }
}

void rp_performance_draw(rp_performance *performance, const rp_brush *with) {
    const rp_cutscene_frame *frame = &performance->frame;
    rp_picture *picture = with->picture;
    for (uint32_t role = 0; role < frame->pose_count; role++) {
        rp_roles_draw(&performance->roles, performance->wardrobe, performance->cutscene, role,
                      actor_of(performance, role), &frame->poses[role], picture);
    }
    picture->parameters = frame->parameters;
    picture->parameter_count = frame->parameter_count;
    for (uint32_t index = 0; performance->follows_cut && index < frame->parameter_count; index++) {
        check_parameter(performance, &frame->parameters[index]);
    }
    for (uint32_t index = 0; index < frame->light_count; index++) {
        add_light(&frame->lights[index], picture);
    }
    rp_cast_paint(&performance->effects.cast, &performance->effects.scene, with);
    picture->effects.stamps = &performance->book->media.stamps;
}

// NULL if the font has all that is to be read, or if that is English.
static const char *language_beyond(const rp_font *font, const rp_cutscene_frame *frame) {
    for (const rp_cutscene_span *span = frame->spans; span < frame->spans + frame->span_count;
         span++) {
        if (!rp_font_has_all(font, span->text) && strcmp(span->language, "en") != 0) {
            return span->language;
        }
    }
    return NULL;
}

const char *rp_performance_draw_subtitles(rp_performance *performance, rp_canvas *canvas,
                                          float bottom) {
    const rp_cutscene_frame *frame = &performance->frame;
    const char *unshown_language = language_beyond(canvas->font, frame);
    if (unshown_language != NULL) {
        performance->time.subtitle_language = "en";
        evaluate(performance, performance->time.seconds, false);
    }
    int count = 0;
    for (uint32_t index = frame->span_count; index-- > 0 && count < MOST_SUBTITLES;) {
        if (frame->spans[index].text[0] != '\0') {
            bottom = rp_subtitle_draw(canvas, frame->spans[index].text, SUBTITLE_SIZE, bottom);
            count++;
        }
    }
    return unshown_language;
}

// A line is as loud from any distance, as in a film.
static void add_voice(rp_chorus *chorus, const rp_cutscene_span *span, const rp_wave *wave,
                      const rp_lens *ears) {
    float length_seconds = (float)wave->count / (float)wave->rate;
    rp_voice voice = {.id = SPAN_VOICES | span->id,
                      .wave = wave,
                      .pitch = 1,
                      .skipped_seconds =
                          span->loops ? fmodf(span->seconds, length_seconds) : span->seconds,
                      .loops = span->loops,
                      .keeps_time = true};
    vec3s place = span->has_place ? rp_from_sdk(span->position) : ears->eye;
    float gain = span->kind == RP_SPAN_LINE ? 1 : rp_falloff(place, ears->eye, sound_reach_metres);
    if (voice.skipped_seconds < length_seconds) {
        rp_voice_place(&voice, place, ears, gain * span->volume);
        rp_chorus_add(chorus, voice);
    }
}

void rp_performance_sound(const rp_performance *performance, rp_chorus *chorus,
                          rp_wave_shelf *shelf, const rp_lens *ears) {
    const rp_cutscene_frame *frame = &performance->frame;
    for (const rp_cutscene_span *span = frame->spans; span < frame->spans + frame->span_count;
         span++) {
        const rp_wave *wave = rp_recording_of(shelf, performance->art, span->sound);
        if (wave != NULL) {
            add_voice(chorus, span, wave, ears);
        }
    }
    rp_chorus effects = rp_cast_chorus(&performance->effects.cast, ears, 1);
    for (size_t index = 0; index < effects.count; index++) {
        effects.voices[index].id |= EFFECT_VOICES;
        rp_chorus_add(chorus, effects.voices[index]);
    }
}
