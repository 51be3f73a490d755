#include "render/panel_pass.h"

static bool is_before(const rp_panel *panel, const rp_lens *lens) {
    float radius = glms_vec3_norm(glms_vec3_add(panel->across, panel->along));
    return glms_vec3_dot(panel->facing, glms_vec3_sub(lens->eye, panel->centre)) > 0 &&
           rp_is_within(lens->planes, panel->centre, radius);
}

// It never waits for the answer.
static bool is_hidden(rp_panel_sight *sight) {
    GLuint is_answered = 0;
    if (sight->is_asked) {
        glGetQueryObjectuiv(sight->query, GL_QUERY_RESULT_AVAILABLE, &is_answered);
    }
    if (is_answered) {
        GLuint has_shown = 0;
        glGetQueryObjectuiv(sight->query, GL_QUERY_RESULT, &has_shown);
        sight->is_hidden = !has_shown;
        sight->is_asked = false;
    }
    return sight->is_hidden;
}

bool rp_panel_pass_shows(rp_panel_pass *pass, const rp_frame *frame, size_t feed) {
    const rp_stage_screens *screens = &frame->stage->screens;
    bool shows = false;
    for (size_t index = 0; index < screens->panel_count; index++) {
        const rp_panel *panel = &screens->panels[index];
        shows |= panel->feed == feed && !is_hidden(&pass->sights[index]) &&
                 is_before(panel, &frame->lens);
    }
    return shows;
}

static void draw_and_ask(rp_panel_sight *sight, rp_gpu *gpu) {
    if (sight->query == 0) {
        glGenQueries(1, &sight->query);
    }
    glBeginQuery(GL_ANY_SAMPLES_PASSED, sight->query);
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, 1);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    sight->is_asked = true;
}

// The picture is cropped to fill the panel.
static void set_picture(const rp_panel_pass *pass, rp_gpu *gpu, const rp_panel *panel,
                        float aspect) {
    bool has_feed = panel->feed != RP_NO_FEED;
    rp_use_variant(gpu, "panel.vert", "panel.frag", has_feed ? "" : "#define IS_TEST_CARD\n");
    bool is_on = !has_feed || pass->has_picture[panel->feed];
    rp_set_float(gpu, "brightness", is_on ? panel->brightness : 0);
    if (has_feed) {
        const rp_image *picture = &pass->pictures[panel->feed];
        float wideness =
            is_on ? aspect * (float)picture->size.height / (float)picture->size.width : 1;
        rp_set_texture(gpu, "picture", GL_TEXTURE_2D, picture->texture);
        rp_set_vec2(gpu, "crop", fminf(wideness, 1), fminf(1 / wideness, 1));
    }
}

static void set_panel(const rp_panel_pass *pass, rp_gpu *gpu, const rp_panel *panel) {
    float aspect = glms_vec3_norm(panel->across) / glms_vec3_norm(panel->along);
    set_picture(pass, gpu, panel, aspect);
    rp_set_vec3(gpu, "centre", panel->centre);
    rp_set_vec3(gpu, "across", panel->across);
    rp_set_vec3(gpu, "along", panel->along);
    rp_set_vec2(gpu, "leds", ceilf(panel->led_rows * aspect), panel->led_rows);
}

void rp_panel_pass_draw(rp_panel_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                        const rp_view *view, const rp_daylight_maps *daylight) {
    const rp_stage_screens *screens = &frame->stage->screens;
    for (size_t index = 0; index < screens->panel_count; index++) {
        if (!is_before(&screens->panels[index], &view->lens)) {
            continue;
        }
        rp_begin_pass(gpu, "screens");
        rp_image_begin(&view->light);
        set_panel(pass, gpu, &screens->panels[index]);
        rp_daylight_set(daylight, gpu);
        glBindVertexArray(gpu->empty_array);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(-1, -2);
        if (view == pass->players_view && !pass->sights[index].is_asked) {
            draw_and_ask(&pass->sights[index], gpu);
        } else {
            rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, 1);
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
    }
}
