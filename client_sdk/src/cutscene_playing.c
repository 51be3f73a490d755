// The public functions that evaluate a cutscene, and its clock.
#include "base/display.h"
#include "src/cutscene.h"

// A time that is this close to a frame's start, in frames, is meant to be on it.
// Other rates come within 1/1001 of a frame of television's, so it is less than that.
static const double rounding_frames = 0.0005;

// A step that is further back or ahead than these is a jump. A session's clock may give a little.
static const double jump_back_seconds = 0.001;
static const double jump_ahead_seconds = 0.5;

typedef struct {
    rp_cutscene_moment moment;
    const rp_cutscene_time *time;
    uint32_t cut; // to load
} request;

static double frame_at(const rp_cutscene *cutscene, double seconds) {
    double frame = fmin(fmax(seconds * cutscene->rate, 0), cutscene->frame_count);
    double nearest = floor(frame + 0.5);
    return fabs(frame - nearest) < rounding_frames ? nearest : frame;
}

static void keep_time(rp_cutscene_moment *moment, const rp_cutscene_time *time) {
    rp_opened_cutscene *cutscene = moment->cutscene;
    const rp_screenplay *screenplay = cutscene->screenplay;
    rp_cutscene_frame *shown = moment->shown;
    moment->frame = frame_at(&cutscene->shown, time->seconds);
    shown->has_ended = moment->frame == screenplay->frame_count;
    shown->frame = rp_min_u32((uint32_t)moment->frame, screenplay->frame_count - 1);
    shown->cut = rp_screenplay_cut_at(screenplay, shown->frame);
    const rp_screenplay_cut *cut = &screenplay->cuts[shown->cut];
    shown->cut_frame = shown->frame - cut->first_frame;
    moment->held_frame = fmin(moment->frame, cut->first_frame + cut->frame_count - 1);

    double seconds = moment->frame / screenplay->rate;
    double passed = seconds - cutscene->last_seconds;
    shown->has_jumped = time->is_jump || cutscene->evaluation_count == 0 ||
                        passed < -jump_back_seconds || passed > jump_ahead_seconds;
    shown->has_cut = shown->has_jumped || shown->cut != cutscene->last_cut;
    moment->passed_seconds = (float)passed;
    cutscene->last_seconds = seconds;
    cutscene->last_cut = shown->cut;
    cutscene->evaluation_count++;
}

static void load_cut(void *subject) {
    request *work = subject;
    rp_cutscene_moment *moment = &work->moment;
    moment->loaded = rp_cutscene_loaded(moment->cutscene, work->cut);
    rp_cut_read_lines(moment->cutscene, moment->loaded->cut, &moment->languages);
}

static void evaluate(void *subject) {
    request *work = subject;
    rp_cutscene_moment *moment = &work->moment;
    rp_opened_cutscene *cutscene = moment->cutscene;
    keep_time(moment, work->time);
    work->cut = moment->shown->cut;
    load_cut(work);
    moment->origin = rp_matrix_of(&(rp_transform){
        rp_vec3_of(work->time->origin), rp_quat_about(RP_UP, work->time->yaw), {1, 1, 1}});
    uint32_t role_count = cutscene->screenplay->role_count;
    for (uint32_t role = 0; role < role_count; role++) {
        cutscene->performers[role].is_placed = false;
    }
    for (uint32_t role = 0; role < role_count; role++) {
        cutscene->poses[role] = rp_moment_pose(moment, role);
    }
    moment->shown->poses = cutscene->poses;
    moment->shown->pose_count = role_count;
    rp_moment_show_picture(moment);
    rp_moment_show_spans(moment);
}

static bool is_sound(const rp_cutscene_time *time, rp_languages *languages) {
    return time != NULL && time->size >= sizeof *time && !isnan(time->seconds) &&
           fabsf(time->yaw) <= 1e4F && rp_vec3_length(rp_vec3_of(time->origin)) <= 1e6F &&
           rp_languages_complete(&(rp_languages){sizeof(rp_languages), time->voice_language,
                                                 time->subtitle_language, time->fallback_language},
                                 languages);
}

static rp_result run(const rp_cutscene *cutscene, void (*function)(void *), request *work) {
    if (cutscene == NULL || !is_sound(work->time, &work->moment.languages) ||
        work->cut >= cutscene->cut_count) {
        return RP_ERROR_ARGUMENT;
    }
    rp_inner_art *art = ((const rp_opened_cutscene *)cutscene)->art;
    work->moment.cutscene = (rp_opened_cutscene *)cutscene;
    if (rp_object_status(art) == RP_OK) {
        rp_heap_run(art->object.heap, function, work);
    }
    return rp_object_status(art);
}

rp_result rp_cutscene_evaluate(const rp_cutscene *cutscene, const rp_cutscene_time *time,
                               rp_cutscene_frame *frame) {
    if (!RP_HAS_DISPLAY) {
        return RP_ERROR_UNSUPPORTED;
    }
    if (frame == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    rp_cutscene_frame shown = {0};
    rp_result result = run(cutscene, evaluate, &(request){.moment.shown = &shown, .time = time});
    *frame = result == RP_OK ? shown : (rp_cutscene_frame){0};
    return result;
}

rp_result rp_cutscene_load_cut(const rp_cutscene *cutscene, uint32_t cut,
                               const rp_cutscene_time *time) {
    return RP_HAS_DISPLAY ? run(cutscene, load_cut, &(request){.time = time, .cut = cut})
                          : RP_ERROR_UNSUPPORTED;
}
