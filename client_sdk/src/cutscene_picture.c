// What a frame of a cutscene has besides its roles: the camera, lights, materials and spans.
#include "src/cutscene.h"

static const float furthest_metres = 1e6F;
static const float discs_in_diagonal = 1500; // of the largest that still looks sharp

static uint32_t packed(rp_curve_value colour) {
    return (uint32_t)(rp_round(colour.parts[0]) << 16 | rp_round(colour.parts[1]) << 8 |
                      rp_round(colour.parts[2]));
}

static uint32_t colour_of(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                          rp_setting_key key) {
    return packed(rp_track_at(track, key, moment->held_frame));
}

static int32_t shown_role(uint32_t role) {
    return role != RP_NO_NAME ? (int32_t)role : RP_NO_ROLE;
}

// A thin lens images a far point as a disc of f * f / (N * (s - f)).
static void find_focus(rp_cutscene_camera *camera, float factor) {
    float focal = camera->focal_length_mm;
    float focus = camera->focus_metres;
    float beyond_mm = rp_max(focus * 1000 - focal, 1);
    float disc_mm = camera->aperture > 0
                        ? factor * focal * focal / (rp_max(camera->aperture, 0.1F) * beyond_mm)
                        : 0;
    float sharp_mm = rp_vec3_length((rp_vec3){camera->film_width_mm, camera->film_height_mm, 0}) /
                     discs_in_diagonal;
    camera->blur = disc_mm / camera->film_height_mm;
    camera->sharp_from_metres = focus * disc_mm / (disc_mm + sharp_mm);
    camera->sharp_to_metres = disc_mm > sharp_mm
                                  ? rp_min(focus * disc_mm / (disc_mm - sharp_mm), furthest_metres)
                                  : furthest_metres;
}

static rp_cutscene_camera camera_of(const rp_cutscene_moment *moment,
                                    const rp_cutscene_track *track) {
    rp_matrix place = rp_moment_place(moment, track);
    rp_eye_angles way = rp_eye_angles_of(place.z);
    rp_vec3 level_left = {rp_cos(way.yaw), 0, -rp_sin(way.yaw)};
    rp_vec3 film = track->settings[RP_SET_FILM_BACK] != NULL
                       ? rp_moment_vector(moment, track, RP_SET_FILM_BACK)
                       : (rp_vec3){36, 20.25F, 0};
    float focal = rp_moment_number(moment, track, RP_SET_FOCAL_LENGTH);
    return (rp_cutscene_camera){
        .eye = rp_vector_of(place.origin),
        .yaw = way.yaw,
        .pitch = way.pitch,
        .roll = rp_atan2(-rp_vec3_dot(place.y, level_left), rp_vec3_dot(place.x, level_left)),
        .field_of_view = 2 * rp_atan2(film.y, 2 * focal),
        .aspect = film.x / film.y,
        .film_width_mm = film.x,
        .film_height_mm = film.y,
        .focal_length_mm = focal,
        .focus_metres = rp_moment_number(moment, track, RP_SET_FOCUS_DISTANCE),
        .aperture = rp_moment_number(moment, track, RP_SET_APERTURE)};
}

static rp_cutscene_post post_of(const rp_cutscene_moment *moment, const rp_cutscene_track *track) {
    return (rp_cutscene_post){.exposure = rp_moment_number(moment, track, RP_SET_EXPOSURE),
                              .bloom = rp_moment_number(moment, track, RP_SET_BLOOM),
                              .saturation = rp_moment_number(moment, track, RP_SET_SATURATION),
                              .tint = colour_of(moment, track, RP_SET_TINT),
                              .vignette = rp_moment_number(moment, track, RP_SET_VIGNETTE),
                              .vignette_colour = colour_of(moment, track, RP_SET_VIGNETTE_COLOUR),
                              .fade = rp_moment_number(moment, track, RP_SET_FADE),
                              .fade_colour = colour_of(moment, track, RP_SET_FADE_COLOUR),
                              .bars = rp_moment_number(moment, track, RP_SET_BARS)};
}

static rp_cutscene_light light_of(const rp_cutscene_moment *moment,
                                  const rp_cutscene_track *track) {
    rp_matrix place = rp_moment_place(moment, track);
    return (rp_cutscene_light){.name = track->target,
                               .shape = (rp_light_shape)rp_track_constant(track, RP_SET_SHAPE),
                               .position = rp_vector_of(place.origin),
                               .direction = rp_vector_of(place.z),
                               .colour = colour_of(moment, track, RP_SET_COLOUR),
                               .strength = rp_moment_number(moment, track, RP_SET_STRENGTH),
                               .range_metres = rp_moment_number(moment, track, RP_SET_RANGE),
                               .cone = rp_moment_number(moment, track, RP_SET_CONE) *
                                       RP_RADIANS_PER_DEGREE,
                               .softness = rp_moment_number(moment, track, RP_SET_SOFTNESS),
                               .beam = rp_moment_number(moment, track, RP_SET_BEAM)};
}

static void list_parameters(const rp_cutscene_moment *moment, const rp_cutscene_track *track) {
    const rp_track_setting *parameters = track->settings[RP_SET_PARAMETERS];
    for (uint32_t index = 0; parameters != NULL && index < parameters->member_count; index++) {
        const rp_track_setting *parameter = parameters->members[index];
        rp_curve_value value = rp_setting_at(parameter, moment->held_frame);
        bool is_colour = parameter->curve.form == RP_CURVE_OF_COLOURS;
        moment->cutscene->parameters[moment->shown->parameter_count++] =
            (rp_cutscene_parameter){.material = rp_track_text(track, RP_SET_MATERIAL),
                                    .name = parameter->name,
                                    .role = shown_role(track->role),
                                    .number = is_colour ? 0 : value.parts[0],
                                    .colour = is_colour ? packed(value) : 0,
                                    .is_colour = is_colour};
    }
}

void rp_moment_show_picture(const rp_cutscene_moment *moment) {
    const rp_screenplay_cut *cut = moment->loaded->cut;
    rp_cutscene_frame *shown = moment->shown;
    const rp_cutscene_track *post = rp_cut_track(cut, RP_TRACK_POST, RP_NO_NAME);
    shown->camera = camera_of(moment, rp_cut_track(cut, RP_TRACK_CAMERA, RP_NO_NAME));
    find_focus(&shown->camera, rp_moment_number(moment, post, RP_SET_BLUR));
    shown->post = post_of(moment, post);
    shown->lights = moment->cutscene->lights;
    shown->parameters = moment->cutscene->parameters;
    for (uint32_t index = 0; index < cut->track_count; index++) {
        const rp_cutscene_track *track = cut->tracks[index];
        if (track->kind == RP_TRACK_LIGHT) {
            moment->cutscene->lights[shown->light_count++] = light_of(moment, track);
        }
        list_parameters(moment, track);
    }
}

// A track's own text goes before the art's, and the chosen language before the fallback.
static void add_words(const rp_cutscene_moment *moment, const rp_cutscene_track *track,
                      rp_cutscene_span *span) {
    const rp_languages *languages = &moment->languages;
    const rp_track_setting *texts = track->settings[RP_SET_TEXT];
    rp_line_art art = rp_track_line_art(moment->cutscene->art, track, languages);
    const rp_track_setting *text = rp_setting_member(texts, languages->subtitles);
    if (text == NULL && strcmp(art.subtitle_language, languages->subtitles) != 0) {
        text = rp_setting_member(texts, languages->fallback);
    }
    if (text == NULL && art.subtitle[0] == '\0' && texts != NULL && texts->member_count > 0) {
        text = texts->members[0];
    }
    span->text = text != NULL ? text->text : art.subtitle;
    span->language = text != NULL ? text->name : art.subtitle_language;
    span->sound = track->kind == RP_TRACK_SOUND ? rp_track_text(track, RP_SET_FILE) : art.sound;
}

static rp_cutscene_span span_of(const rp_cutscene_moment *moment, const rp_screenplay_span *span) {
    const rp_cutscene_track *track = span->track;
    double rate = moment->cutscene->screenplay->rate;
    rp_matrix place = rp_moment_place(moment, track);
    uint32_t role = rp_track_named_role(track);
    bool loops = rp_track_constant(track, RP_SET_LOOP) != 0;
    bool has_length = loops || track->settings[RP_SET_FRAMES] != NULL;
    rp_cutscene_span shown = {
        .name = rp_track_text(track, track->kind == RP_TRACK_EFFECT ? RP_SET_CUE : RP_SET_LINE),
        .kind = (rp_span_kind)(track->kind - RP_TRACK_EFFECT),
        .role = shown_role(role),
        .seconds = (float)((moment->frame - span->frame) / rate),
        .length_seconds = has_length ? (float)((span->end_frame - span->frame) / rate) : 0,
        .position = rp_vector_of(place.origin),
        .direction = rp_vector_of(place.z),
        .scale = rp_moment_number(moment, track, RP_SET_SCALE),
        .colour = colour_of(moment, track, RP_SET_COLOUR),
        .volume = rp_moment_number(moment, track, RP_SET_VOLUME),
        .has_place = track->kind == RP_TRACK_EFFECT || role != RP_NO_NAME ||
                     track->settings[RP_SET_POSITION] != NULL,
        .has_colour = track->settings[RP_SET_COLOUR] != NULL,
        .loops = loops};
    add_words(moment, track, &shown);
    return shown;
}

void rp_moment_show_spans(const rp_cutscene_moment *moment) {
    rp_opened_cutscene *cutscene = moment->cutscene;
    rp_cutscene_frame *shown = moment->shown;
    shown->spans = cutscene->spans;
    for (uint32_t index = 0; index < cutscene->screenplay->span_count; index++) {
        const rp_screenplay_span *span = &cutscene->screenplay->spans[index];
        if (moment->frame < span->frame || moment->frame >= span->end_frame) {
            continue;
        }
        rp_cutscene_span *listed = &cutscene->spans[shown->span_count++];
        *listed = span_of(moment, span);
        listed->id = index + 1;
        listed->is_new =
            shown->has_jumped || cutscene->listed_at[index] + 1 != cutscene->evaluation_count;
        cutscene->listed_at[index] = cutscene->evaluation_count;
        if (listed->kind == RP_SPAN_LINE && listed->role != RP_NO_ROLE) {
            cutscene->poses[listed->role].is_speaking = true;
        }
    }
}
