#include "render/feeds.h"

#include "render/post_passes.h"

#define WIDEST_ASPECT 4.0F
#define CAMERA_ASPECT (16.0F / 9)
#define AIMING_SECONDS 0.15F

static const struct {
    size_t rows;
    float camera_rate;
    float copy_rate;
} limits[RP_QUALITIES] = {{90, 2, 10}, {270, 20, 30}, {720, 60, 60}};

static rp_extent size_of(const rp_screen_feed *feed, const rp_gpu *gpu, float aspect) {
    int rows = (int)rp_at_most(feed->rows, limits[gpu->quality].rows);
    return (rp_extent){(int)ceilf((float)rows * fminf(aspect, WIDEST_ASPECT)), rows};
}

static bool is_due(const rp_feeds *feeds, rp_panel_pass *panels, const rp_frame *frame,
                   size_t index) {
    return rp_panel_pass_shows(panels, frame, index) &&
           (!panels->has_picture[index] || frame->seconds >= feeds->states[index].due_seconds);
}

// Pictures fall due on a grid of time, so that their rate does not depend on that of the frames.
static void note_taken(rp_feed_state *state, float seconds, float rate) {
    state->taken_seconds = seconds;
    state->due_seconds = (floorf(seconds * rate) + 1) / rate;
}

static void copy(rp_image *picture, rp_gpu *gpu, const rp_frame *frame, rp_extent size,
                 const rp_image *source, const rp_image *light) {
    rp_begin_pass(gpu, "screens");
    rp_image_fit(picture, gpu, size, GL_RGBA16F);
    rp_use_variant(gpu, "screen.vert", "feed.frag", source != light ? "#define IS_TONED\n" : "");
    rp_set_texture(gpu, "light_image", GL_TEXTURE_2D, light->texture);
    rp_set_float(gpu, "exposure", rp_frame_post(frame).exposure);
    rp_image_filter(picture, gpu, source);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

// It pans after one subject, and cuts to another.
static rp_lens aim_camera(rp_feed_state *state, const rp_screen_feed *feed, const rp_frame *frame) {
    const rp_subject *subject = &frame->subjects[feed->follows];
    bool follows = subject->actor != 0;
    bool pans = follows && subject->actor == state->subject;
    float lag = pans ? expf(fminf(state->taken_seconds - frame->seconds, 0) / AIMING_SECONDS) : 0;
    state->subject = subject->actor;
    state->aim = glms_vec3_lerp(follows ? subject->middle : feed->target, state->aim, lag);

    vec3s ahead = glms_vec3_sub(state->aim, feed->eye);
    float framed = 2 * atan2f(feed->framing_metres / 2, glms_vec3_norm(ahead));
    if (hypotf(ahead.x, ahead.z) < 1e-3F) {
        ahead.z = 1e-3F;
    }
    return rp_lens_at(feed->eye, ahead, rp_xyz(0, 1, 0),
                      follows ? fminf(framed, feed->field_of_view) : feed->field_of_view,
                      CAMERA_ASPECT);
}

static size_t next_camera(const rp_feeds *feeds, rp_panel_pass *panels, const rp_frame *frame) {
    const rp_stage_screens *screens = &frame->stage->screens;
    size_t next = RP_NO_FEED;
    for (size_t index = 0; index < screens->feed_count; index++) {
        bool is_older = next == RP_NO_FEED ||
                        feeds->states[index].taken_seconds < feeds->states[next].taken_seconds;
        if (screens->feeds[index].source == RP_FEED_CAMERA && is_due(feeds, panels, frame, index) &&
            is_older) {
            next = index;
        }
    }
    return next;
}

static void start_afresh(rp_feeds *feeds, rp_panel_pass *panels, uint32_t revision) {
    feeds->revision = revision;
    for (size_t index = 0; index < RP_MOST_FEEDS; index++) {
        feeds->states[index].subject = 0;
        feeds->states[index].taken_seconds = -1;
        panels->has_picture[index] = false;
    }
    for (size_t index = 0; index < RP_MOST_PANELS; index++) {
        panels->sights[index] = (rp_panel_sight){.query = panels->sights[index].query};
    }
}

// A screen that shows the frame is dark for one. A camera's picture is only due again, since the
// time may have gone back.
static void forget_last_cut(rp_feeds *feeds, rp_panel_pass *panels,
                            const rp_stage_screens *screens) {
    for (size_t index = 0; index < screens->feed_count; index++) {
        feeds->states[index].due_seconds = 0;
        feeds->states[index].subject = 0;
        panels->has_picture[index] &= screens->feeds[index].source == RP_FEED_CAMERA;
    }
}

void rp_feeds_film(rp_feeds *feeds, rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame) {
    rp_panel_pass *panels = &world->panels;
    if (feeds->revision != frame->stage->revision) {
        start_afresh(feeds, panels, frame->stage->revision);
    }
    if (frame->follows_cut) {
        forget_last_cut(feeds, panels, &frame->stage->screens);
    }
    size_t index = next_camera(feeds, panels, frame);
    if (index == RP_NO_FEED) {
        return;
    }
    const rp_screen_feed *feed = &frame->stage->screens.feeds[index];
    rp_feed_state *state = &feeds->states[index];
    rp_lens lens = aim_camera(state, feed, frame);
    rp_extent size = size_of(feed, gpu, CAMERA_ASPECT);
    rp_world_draw_opaque(world, gpu, frame, &state->view, &lens, size);
    rp_world_draw_translucent(world, gpu, frame, &state->view);
    copy(&panels->pictures[index], gpu, frame, size, &state->view.light, &state->view.light);
    panels->has_picture[index] = true;
    note_taken(state, frame->seconds, fminf(feed->rate, limits[gpu->quality].camera_rate));
}

void rp_feeds_copy(rp_feeds *feeds, rp_panel_pass *panels, rp_gpu *gpu, const rp_frame *frame,
                   const rp_image *finished) {
    const rp_stage_screens *screens = &frame->stage->screens;
    const rp_image *light = &panels->players_view->light;
    for (size_t index = 0; index < screens->feed_count; index++) {
        const rp_screen_feed *feed = &screens->feeds[index];
        if (feed->source != RP_FEED_CAMERA && is_due(feeds, panels, frame, index)) {
            copy(&panels->pictures[index], gpu, frame, size_of(feed, gpu, frame->lens.aspect),
                 feed->source == RP_FEED_FRAME ? finished : light, light);
            panels->has_picture[index] = true;
            note_taken(&feeds->states[index], frame->seconds,
                       fminf(feed->rate, limits[gpu->quality].copy_rate));
        }
    }
    rp_image_begin(finished);
}
