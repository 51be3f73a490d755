// Particles, trails, decals and broken structures, as pixels. Cues are played by a real player of
// cues, from events that the test makes up.
#include "cues/cues.h"
#include "render/studio.h"

#include <stb_image_write.h>
#include <string.h>

typedef struct {
    test_studio *studio;
    rp_cues cues;
    rp_scene scene;
} show;

static const vec3s middle = {{0, 1, 0}};

static void read_art(show *at) {
    rp_cues_read(&at->cues, at->studio->art, ++at->studio->stage.revision, &at->scene);
}

// The style is one of the defaults. With no client, the floor cannot be traced.
static show *show_open(test_studio *studio, const char *chapter, const char *style) {
    show *at = calloc(1, sizeof *at);
    assert_non_null(at);
    at->studio = studio;
    char text[2048];
    snprintf(text, sizeof text, "{`defaults`: {`%s`: {%s}}}", chapter, style);
    studio_write(studio, "art/cues.json", text);
    read_art(at);
    return at;
}

static void show_close(show *at) {
    rp_cues_release(&at->cues);
    rp_picture_clear(&at->studio->picture);
    free(at);
}

static void tell(show *at, rp_event event) {
    rp_cues_hear(&at->cues, &at->scene, &event);
}

static void give_cue(show *at, rp_cue_phase phase, vec3s place) {
    tell(at,
         (rp_event){RP_EVENT_CUE, .cue = {.phase = phase, .key = 1, .place = rp_to_sdk(place)}});
}

static void advance(show *at, double seconds) {
    const rp_lens *lens = &at->studio->frame.lens;
    rp_camera camera = {
        .eye = lens->eye, .ahead = lens->ahead, .right = lens->right, .up = lens->up};
    at->scene.now_seconds += seconds;
    rp_effects_clear(&at->studio->picture.effects);
    rp_cues_draw(&at->cues, &at->scene, &(rp_brush){&at->studio->picture, &camera});
}

static rp_colour seen_after(show *at, double seconds, vec3s point) {
    advance(at, seconds);
    studio_photograph(at->studio);
    return studio_colour_at(at->studio, point);
}

static float redness_of(rp_colour colour) {
    return colour.red - fmaxf(colour.green, colour.blue);
}

static void assert_alike(rp_colour first, rp_colour second) {
    assert_near(first.red, second.red, 0.02);
    assert_near(first.green, second.green, 0.02);
    assert_near(first.blue, second.blue, 0.02);
}

TEST(a_particle_falls_changes_colour_and_is_gone_when_revoked) {
    show *at =
        show_open(studio_reset(state), "surface",
                  "`particles`: {`ball`: {`count`: 1, `life`: 1, `gravity`: 2, `size`: 0.5,"
                  "`shape`: `disc`, `cover`: 1, `opacity`: 1, `colour`: [`#ff0000`, `#0000ff`]}}");
    vec3s start = rp_xyz(0, 2, 0);
    vec3s end = rp_raised(start, -0.9F * 0.9F);
    rp_colour background = seen_after(at, 0, end);
    give_cue(at, RP_CUE_EXECUTED, start);
    assert_true(redness_of(seen_after(at, 0, start)) > 0.7F);
    assert_alike(studio_colour_at(at->studio, end), background);
    assert_true(hue_distance(hue_of(seen_after(at, 0.9, end)), 240) < 15);
    give_cue(at, RP_CUE_REVOKED, start);
    assert_alike(seen_after(at, 0, end), background);
    show_close(at);
}

static void add_disc(test_studio *studio, vec3s centre, vec3s light, float cover,
                     float soft_metres) {
    rp_effects_add_particle(&studio->picture.effects,
                            &(rp_particle){.centre = centre,
                                           .stamp = RP_SHAPE_DISC,
                                           .across = rp_xyz(0.8F, 0, 0),
                                           .cover = cover,
                                           .along = rp_xyz(0, 0.8F, 0),
                                           .soft_metres = soft_metres,
                                           .colours = {glms_vec4(light, 1), glms_vec4(light, 1)},
                                           .rows = {0, 1}});
}

static rp_colour photographed(test_studio *studio, vec3s point) {
    studio_photograph(studio);
    return studio_colour_at(studio, point);
}

TEST(the_nearer_particle_covers_the_further_unless_it_only_adds) {
    test_studio *studio = studio_reset(state);
    add_disc(studio, middle, rp_xyz(0.6F, 0, 0), 1, 0);
    add_disc(studio, rp_xyz(0, 1, 1), rp_xyz(0, 0.6F, 0), 1, 0);
    assert_true(hue_distance(hue_of(photographed(studio, middle)), 0) < 10);
    studio->picture.effects.particles[0].cover = 0;
    assert_true(hue_distance(hue_of(photographed(studio, middle)), 60) < 10);
}

TEST(a_particle_fades_into_a_wall_and_is_hidden_behind_it) {
    test_studio *studio = studio_reset(state);
    studio_add_block(studio, rp_xyz(0, 1, 0.5F), rp_xyz(8, 2, 1), 0x808080);
    const vec3s places[] = {{{2, 1, -1}}, {{0, 1, -0.1F}}, {{-2, 1, 0.2F}}};
    for (size_t index = 0; index < 3; index++) {
        add_disc(studio, places[index], rp_xyz(1, 0, 0), 1, 0.5F);
    }
    assert_true(redness_of(photographed(studio, places[0])) > 0.7F);
    assert_near(redness_of(studio_colour_at(studio, places[1])), 0.25, 0.15);
    assert_true(redness_of(studio_colour_at(studio, places[2])) < 0.05F);
}

TEST(lit_dust_takes_the_colour_of_the_sun) {
    test_studio *studio = studio_reset(state);
    studio_dress(studio, "{`sun`: {`colour`: `#ff2000`, `strength`: 3, `pitch`: 50, `yaw`: 180}}");
    add_disc(studio, middle, rp_xyz(0.4F, 0.4F, 0.4F), 1, 0);
    assert_near(redness_of(photographed(studio, middle)), 0, 0.04);
    studio->picture.effects.particles[0].lit = 1;
    assert_true(redness_of(photographed(studio, middle)) > 0.2F);
}

static void keep_file(void *art, void *bytes, int size) {
    assert_int_equal(rp_art_add(art, "art/flag.png", bytes, (size_t)size), RP_OK);
}

TEST(a_texture_stands_upright_and_a_missing_one_is_chequered_in_magenta) {
    static const unsigned char red_over_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
    show *at = show_open(studio_reset(state), "surface",
                         "`sprites`: {`flag`: {`texture`: `art/flag.png`, `facing`: `upright`,"
                         "`size`: 1.2, `cover`: 1, `opacity`: 1, `colour`: `#ffffff`}}");
    vec3s upper = rp_xyz(0.15F, 1.45F, 0);
    give_cue(at, RP_CUE_EXECUTED, middle);
    assert_non_null(strstr(rp_art_next_problem(at->studio->art), "there is no such file"));
    rp_colour one = seen_after(at, 0, upper);
    rp_colour other = studio_colour_at(at->studio, rp_xyz(-0.15F, 1.45F, 0));
    assert_true(hue_distance(hue_of(one.red > other.red ? one : other), 300) < 10);
    assert_true(fabsf(one.red - other.red) > 0.5F);

    stbi_flip_vertically_on_write(0);
    stbi_write_png_to_func(keep_file, at->studio->art, 1, 2, 4, red_over_green, 4);
    read_art(at);
    give_cue(at, RP_CUE_EXECUTED, middle);
    assert_true(hue_distance(hue_of(seen_after(at, 0, upper)), 0) < 10);
    assert_true(hue_distance(hue_of(studio_colour_at(at->studio, rp_xyz(0, 0.7F, 0))), 120) < 10);
    show_close(at);
}

TEST(a_trail_lies_where_its_projectile_has_lately_been) {
    show *at = show_open(studio_reset(state), "projectile",
                         "`trails`: {`wake`: {`when`: `lasting`, `life`: 0.5, `size`: 0.4,"
                         "`cover`: 1, `opacity`: 1, `colour`: `#ff0000`}}");
    rp_projectile_info *flying = at->scene.projectiles;
    *flying = (rp_projectile_info){.id = 4, .position = {-3, 1, 0}, .velocity = {5, 0, 0}};
    at->scene.projectile_count = 1;
    tell(at, (rp_event){RP_EVENT_PROJECTILE,
                        .projectile = {.phase = RP_FLIGHT_LAUNCHED, .info = *flying}});
    for (int frame = 0; frame < 10; frame++) {
        flying->position.x += 0.5F;
        advance(at, 0.1);
    }
    assert_true(redness_of(seen_after(at, 0, rp_xyz(1.8F, 1, 0))) > 0.6F);
    assert_true(redness_of(studio_colour_at(at->studio, rp_xyz(-0.3F, 1, 0))) > 0.6F);
    const vec3s outside[] = {{{2.3F, 1, 0}}, {{-0.9F, 1, 0}}, {{1, 1.35F, 0}}};
    for (size_t index = 0; index < 3; index++) {
        assert_true(redness_of(studio_colour_at(at->studio, outside[index])) < 0.1F);
    }
    show_close(at);
}

TEST(a_decal_marks_the_floor_but_not_who_stands_on_it_and_fades) {
    show *at = show_open(studio_reset(state), "tracer",
                         "`decals`: {`mark`: {`seconds`: 10, `size`: 4, `shape`: `disc`,"
                         "`colour`: `#ff0000`, `opacity`: [1, 0]}}");
    test_studio *studio = at->studio;
    studio_look(studio, rp_xyz(0, 4, -4), glms_vec3_zero());
    studio_add_block(studio, rp_xyz(1, 0.1F, 0), rp_xyz(0.8F, 0.2F, 0.8F), 0x808080);
    vec3s marked = rp_xyz(-1, 0, 0);
    vec3s shoe = rp_xyz(1, 0.2F, 0);
    rp_colour floor = seen_after(at, 0, marked);
    rp_colour shoe_colour = studio_colour_at(studio, shoe);
    rp_strike_info shot = {.from = {0, 5, 0}, .ending = RP_ENDS_AT_LEVEL, .normal = {0, 1, 0}};
    tell(at, (rp_event){RP_EVENT_STRIKE, .strike = {.phase = RP_STRIKE_BEGAN, .info = shot}});
    float fresh = redness_of(seen_after(at, 0, marked));
    assert_true(fresh > 0.6F);
    assert_alike(studio_colour_at(studio, shoe), shoe_colour);
    assert_true(redness_of(studio_colour_at(studio, rp_xyz(-2.3F, 0, 0))) < 0.1F);
    assert_near(redness_of(seen_after(at, 5, marked)), fresh / 2, 0.15);
    assert_alike(seen_after(at, 5.1, marked), floor);
    show_close(at);
}

enum { PANELS = 40 };

// Squares of 2 m that face -z, as the pieces of a ruin. They lie out of sight until they are
// placed.
typedef struct {
    rp_part_mesh meshes[1 + PANELS];
    rp_part_corner corners[PANELS][6];
} panels;

static panels *panels_open(test_studio *studio) {
    panels *made = calloc(1, sizeof *made);
    assert_non_null(made);
    studio->ruins.meshes = made->meshes;
    studio->ruins.site_count = 1;
    studio->ruins.slot_count = PANELS;
    return made;
}

static void place_panel(panels *all, size_t index, rp_part_layer layer, vec3s colour, float inner,
                        rp_ruin_pose pose) {
    static const float square[6][2] = {{-1, -1}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    for (size_t corner = 0; corner < 6; corner++) {
        all->corners[index][corner] =
            (rp_part_corner){rp_xyz(square[corner][0], square[corner][1], 0),
                             rp_xyz(0, 0, -1),
                             colour,
                             rp_xyz(9, 9, 9),
                             (float)index + 1,
                             inner};
    }
    rp_part_mesh *mesh = &all->meshes[index + 1];
    mesh->layers[layer] = (rp_corner_list){all->corners[index], 6, 6};
    mesh->radius = 1.5F;
    mesh->revision++;
    rp_part_mesh_place(mesh, &pose);
}

static rp_ruin_pose pose_at(float x, float z, float yaw) {
    return (rp_ruin_pose){{x, 1, z}, {0, sinf(yaw / 2), 0, cosf(yaw / 2)}};
}

static void panels_close(test_studio *studio, panels *all) {
    rp_ruin_pass_clear(&studio->renderer.world.solids.ruins);
    memset(&studio->ruins, 0, sizeof studio->ruins);
    free(all);
}

static float contrast_around(const test_studio *studio, float x) {
    float darkest = 1;
    float brightest = 0;
    for (int step = 0; step < 40; step++) {
        float share = (float)step / 40;
        float seen = brightness_of(
            studio_colour_at(studio, rp_xyz(x - 0.6F + 1.2F * share, 1 + share / 2, -2)));
        darkest = fminf(darkest, seen);
        brightest = fmaxf(brightest, seen);
    }
    return brightest - darkest;
}

TEST(a_broken_face_is_rough_and_an_outer_one_smooth) {
    test_studio *studio = studio_reset(state);
    panels *all = panels_open(studio);
    place_panel(all, 0, RP_LAYER_OPAQUE, rp_xyz(0.7F, 0.4F, 0.3F), 0, pose_at(-1.1F, -2, 0));
    place_panel(all, 1, RP_LAYER_OPAQUE, rp_xyz(0.7F, 0.4F, 0.3F), 1, pose_at(1.1F, -2, 0));
    studio_photograph(studio);
    assert_true(contrast_around(studio, -1.1F) < 0.02F);
    assert_true(contrast_around(studio, 1.1F) > 0.06F);
    panels_close(studio, all);
}

TEST(forty_pieces_take_no_more_draw_calls_than_one) {
    test_studio *studio = studio_reset(state);
    panels *all = panels_open(studio);
    place_panel(all, 0, RP_LAYER_OPAQUE, rp_xyz(1, 0, 0), 0, pose_at(2, 0, 0));
    studio_photograph(studio);
    studio_photograph(studio);
    uint32_t calls = studio->renderer.gpu.draw_calls;
    for (size_t index = 1; index < PANELS; index++) {
        place_panel(all, index, RP_LAYER_OPAQUE, rp_xyz(0, 1, 0), 0,
                    pose_at(-2, (float)index / 20, 0));
    }
    assert_true(hue_distance(hue_of(photographed(studio, rp_xyz(2, 1, 0))), 0) < 20);
    assert_true(hue_distance(hue_of(studio_colour_at(studio, rp_xyz(-2, 1, 0))), 120) < 20);
    assert_int_equal(studio->renderer.gpu.draw_calls, calls);
    panels_close(studio, all);
}

TEST(glass_is_sorted_and_shines_at_a_slant) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 1, -6), middle);
    studio_add_block(studio, rp_xyz(0, 1, 4), rp_xyz(8, 4, 1), 0x000000);
    panels *all = panels_open(studio);
    rp_colour seen[2];
    for (size_t nearer = 0; nearer < 2; nearer++) {
        place_panel(all, nearer, RP_LAYER_CLEAR, rp_xyz(1, 0, 0), 0, pose_at(0, 0, 0));
        place_panel(all, 1 - nearer, RP_LAYER_CLEAR, rp_xyz(0, 0, 1), 0, pose_at(0, 1, 0));
        seen[nearer] = photographed(studio, middle);
    }
    assert_alike(seen[0], seen[1]);

    place_panel(all, 0, RP_LAYER_CLEAR, glms_vec3_zero(), 0, pose_at(50, 0, 0));
    place_panel(all, 1, RP_LAYER_CLEAR, glms_vec3_zero(), 0, pose_at(0, 0, 0));
    float head_on = brightness_of(photographed(studio, middle));
    place_panel(all, 1, RP_LAYER_CLEAR, glms_vec3_zero(), 0, pose_at(0, 0, glm_rad(80)));
    assert_true(brightness_of(photographed(studio, middle)) > head_on + 0.2F);
    panels_close(studio, all);
}

TEST(a_chip_is_solid_and_faceted) {
    test_studio *studio = studio_reset(state);
    rp_effects_add_chip(&studio->picture.effects,
                        (rp_drawn_chip){.centre = rp_xyz(0, 1.25F, -2),
                                        .seed = 0.3F,
                                        .axes = {{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}},
                                        .colour = rp_rgb(0xc02020)});
    assert_true(redness_of(photographed(studio, rp_xyz(0, 1.25F, -2))) > 0.15F);
    assert_true(contrast_around(studio, 0) > 0.02F);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_falls_changes_colour_and_is_gone_when_revoked),
        cmocka_unit_test(the_nearer_particle_covers_the_further_unless_it_only_adds),
        cmocka_unit_test(a_particle_fades_into_a_wall_and_is_hidden_behind_it),
        cmocka_unit_test(lit_dust_takes_the_colour_of_the_sun),
        cmocka_unit_test(a_texture_stands_upright_and_a_missing_one_is_chequered_in_magenta),
        cmocka_unit_test(a_trail_lies_where_its_projectile_has_lately_been),
        cmocka_unit_test(a_decal_marks_the_floor_but_not_who_stands_on_it_and_fades),
        cmocka_unit_test(a_broken_face_is_rough_and_an_outer_one_smooth),
        cmocka_unit_test(forty_pieces_take_no_more_draw_calls_than_one),
        cmocka_unit_test(glass_is_sorted_and_shines_at_a_slant),
        cmocka_unit_test(a_chip_is_solid_and_faceted)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
