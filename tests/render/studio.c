#include "render/studio.h"

#include "app/screenshot.h"

#include <string.h>

int studio_open(void **state) {
    test_studio *studio = calloc(1, sizeof *studio);
    *state = studio;
    if (studio == NULL ||
        !rp_window_open(&studio->window, (rp_extent){STUDIO_WIDTH, STUDIO_HEIGHT})) {
        return -1;
    }
    rp_renderer_create(&studio->renderer, RP_QUALITY_LOW);
    return 0;
}

int studio_close(void **state) {
    test_studio *studio = *state;
    rp_renderer_release(&studio->renderer);
    rp_window_close(&studio->window);
    rp_art_destroy(studio->art);
    free(studio);
    return 0;
}

test_studio *studio_reset(void **state) {
    static const rp_triangle floor[] = {
        {.corners = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}}, .colour = 0xa0a0a0},
        {.corners = {{-30, 0, -30}, {30, 0, 30}, {30, 0, -30}}, .colour = 0xa0a0a0}};
    test_studio *studio = *state;
    rp_art_destroy(studio->art);
    studio->art = rp_art_create(NULL);
    studio->renderer.gpu.quality = RP_QUALITY_LOW;
    studio->frame = (rp_frame){.size = {STUDIO_WIDTH, STUDIO_HEIGHT},
                               .stage = &studio->stage,
                               .picture = &studio->picture,
                               .ruins = &studio->ruins};
    rp_picture_clear(&studio->picture);
    assert_true(rp_level_pass_load(&studio->renderer.world.solids.level, floor, 2));
    studio_dress(studio, "{}");
    studio_look(studio, rp_xyz(0, 2, -6), rp_xyz(0, 1, 0));
    return studio;
}

void studio_write(test_studio *studio, const char *path, const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = copy; (quote = strchr(quote, '`')) != NULL;) {
        *quote = '"';
    }
    assert_int_equal(rp_art_add(studio->art, path, copy, strlen(copy)), RP_OK);
    free(copy);
}

void studio_dress(test_studio *studio, const char *stage) {
    studio_write(studio, "art/stages/studio.json", stage);
    rp_view_stage_read(&studio->stage, studio->art, "studio");
    const char *problem = rp_art_next_problem(studio->art);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
}

void studio_look(test_studio *studio, vec3s eye, vec3s target) {
    studio->frame.lens = rp_lens_at(eye, glms_vec3_sub(target, eye), rp_xyz(0, 1, 0), 0.9F,
                                    (float)STUDIO_WIDTH / STUDIO_HEIGHT);
}

void studio_add_block(test_studio *studio, vec3s centre, vec3s size, uint32_t colour) {
    rp_drawn_block block = {
        .centre = centre,
        .axes = {rp_xyz(size.x / 2, 0, 0), rp_xyz(0, size.y / 2, 0), rp_xyz(0, 0, size.z / 2)},
        .colour = rp_rgb(colour)};
    rp_picture_add_block(&studio->picture, block);
}

void studio_add_ball(test_studio *studio, vec3s centre, float radius, uint32_t colour) {
    rp_drawn_capsule ball = {
        .start = centre, .radius = radius, .end = centre, .colour = rp_rgb(colour)};
    rp_picture_add_capsule(&studio->picture, ball);
}

void studio_photograph(test_studio *studio) {
    assert_true(rp_renderer_draw(&studio->renderer, &studio->frame));
    rp_image_read(&studio->renderer.finished, &studio->pixels[0][0][0]);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const char *folder = getenv("STUDIO_PHOTOS");
    if (folder != NULL) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%02d.png", folder, studio->photo_count++);
        assert_true(rp_screenshot_save(path, &studio->renderer.finished));
    }
}

rp_colour studio_pixel(const test_studio *studio, int across, int down) {
    assert_in_range(across, 0, STUDIO_WIDTH - 1);
    assert_in_range(down, 0, STUDIO_HEIGHT - 1);
    const unsigned char *pixel = studio->pixels[STUDIO_HEIGHT - 1 - down][across];
    return rp_rgb((uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2]);
}

rp_colour studio_colour_at(const test_studio *studio, vec3s point) {
    vec4s clip = glms_mat4_mulv(studio->frame.lens.world_to_clip, glms_vec4(point, 1));
    assert_true(clip.w > 0);
    return studio_pixel(studio, (int)((1 + clip.x / clip.w) / 2 * STUDIO_WIDTH),
                        (int)((1 - clip.y / clip.w) / 2 * STUDIO_HEIGHT));
}

float brightness_of(rp_colour colour) {
    return (colour.red + colour.green + colour.blue) / 3;
}

float hue_of(rp_colour colour) {
    float degrees = glm_deg(atan2f(sqrtf(3) * (colour.green - colour.blue),
                                   2 * colour.red - colour.green - colour.blue));
    return degrees < 0 ? degrees + 360 : degrees;
}

float hue_distance(float first, float second) {
    return fabsf(remainderf(first - second, 360));
}
