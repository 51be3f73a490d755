// Materials and props. The eye is at (0, 2, -6), so +x is to the left.
#include "models/draft.h"
#include "render/studio.h"

#include <stb_image_write.h>

enum { RED = 0, GREEN = 120, BLUE = 240, MAGENTA = 300 };

#define FRONT_SUN "`sun`: {`yaw`: 180, `pitch`: 10}"
#define RED_SUN "`sun`: {`yaw`: 180, `pitch`: 10, `colour`: `#ff0000`, `strength`: 3}"
#define LEFT_SUN "`sun`: {`yaw`: 90, `pitch`: 10}"

// A ball of radius 1, and a square of side 2 that faces the eye, both about (0, 2, 0).
#define BALL(material) \
    "{`shape`: `ball`, `at`: [0, 2, 0], `size`: [2, 2, 2], `material`: {" material "}}"
#define SHEET(depth, material)               \
    "{`shape`: `quad`, `at`: [0, 2, " #depth \
    "], `yaw`: 180, `size`: [2, 2, 1], `material`: {" material "}}"
#define TOON "`shading`: `toon`, `colour`: `#80b080`"
#define UNLIT "`lighting`: 0, `outline`: 0"

static test_studio *set_up(void **state) {
    test_studio *studio = studio_reset(state);
    studio_look(studio, rp_xyz(0, 2, -6), rp_xyz(0, 2, 0));
    return studio;
}

static void show(test_studio *studio, const char *sun, const char *props) {
    char stage[2048];
    snprintf(stage, sizeof stage, "{%s, `props`: [%s]}", sun, props);
    studio_dress(studio, stage);
    studio_photograph(studio);
}

static void show_well(test_studio *studio, const char *sun, const char *props) {
    show(studio, sun, props);
    const char *problem = rp_art_next_problem(studio->art);
    assert_string_equal(problem != NULL ? problem : "", "");
}

static rp_colour on_sheet(const test_studio *studio, float right, float up) {
    return studio_colour_at(studio, rp_xyz(-right, 2 + up, 0));
}

static rp_colour on_ball(const test_studio *studio, float right, float up) {
    return studio_colour_at(studio, rp_xyz(-right, 2 + up, -sqrtf(1 - right * right - up * up)));
}

static rp_colour middle_of(test_studio *studio, const char *sun, const char *props) {
    show_well(studio, sun, props);
    return on_sheet(studio, 0, 0);
}

static float brightness_with(test_studio *studio, const char *sun, const char *props) {
    return brightness_of(middle_of(studio, sun, props));
}

#define assert_hue(colour, hue) assert_near(hue_distance(hue_of(colour), hue), 0, 12)

static void append(void *text, void *bytes, int size) {
    rp_text_add_bytes(text, bytes, (size_t)size);
}

// The pixels are 0xRRGGBBAA, top row first.
static void write_png(test_studio *studio, const char *path, int width, int height,
                      const uint32_t *pixels) {
    unsigned char bytes[256];
    for (int index = 0; index < 4 * width * height; index++) {
        bytes[index] = (unsigned char)(pixels[index / 4] >> (24 - 8 * (index % 4)));
    }
    rp_text file = {0};
    stbi_flip_vertically_on_write(0); // which a screenshot sets
    assert_true(stbi_write_png_to_func(append, &file, width, height, 4, bytes, 0));
    assert_int_equal(rp_art_add(studio->art, path, file.items, file.count), RP_OK);
    free(file.items);
}

#define WRITE_PNG(studio, path, width, height, ...) \
    write_png(studio, path, width, height, (const uint32_t[]){__VA_ARGS__})

// A square of side 2 about the origin that faces +z, as accessors 0 to 2. Accessor 3 moves it up by
// 2, accessors 4 and 5 are keys from 0 to 1 over 4 seconds, accessor 6 has its left side's alpha at
// 0, and 7 is keys that slide it right by 8.
static void write_square(test_studio *studio, const char *attributes, const char *members) {
    draft *file = NULL;
    draft_set_up((void **)&file);
    DRAFT_FLOATS(file, 3, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0);
    DRAFT_FLOATS(file, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    DRAFT_FLOATS(file, 2, 0, 0, 0, 1, 1, 0, 1, 1);
    DRAFT_FLOATS(file, 3, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0);
    DRAFT_FLOATS(file, 1, 0, 4);
    DRAFT_FLOATS(file, 1, 0, 1);
    DRAFT_FLOATS(file, 4, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    DRAFT_FLOATS(file, 3, 0, 0, 0, 8, 0, 0);
    draft_add_glb(
        file, "art/square.glb",
        rp_arena_format(&file->arena,
                        "`nodes`:[{`mesh`:0}],`meshes`:[{`extras`:{`targetNames`:[`rise`]},"
                        "`primitives`:[{`mode`:5,`material`:0,`targets`:[{`POSITION`:3}],"
                        "`attributes`:{`POSITION`:0,`NORMAL`:1,`TEXCOORD_0`:2%s}}]}],%s",
                        attributes, members));
    const rp_file *made = file->files.list.items;
    assert_int_equal(rp_art_add(studio->art, made->path, made->bytes, made->size), RP_OK);
    draft_tear_down((void **)&file);
}

#define SQUARE(more) "{`model`: `art/square.glb`, `at`: [0, 2, 0], `yaw`: 180" more "}"
#define RED_UNLIT                                                           \
    "`materials`:[{`name`:`paint`,`extensions`:{`KHR_materials_unlit`:{}}," \
    "`pbrMetallicRoughness`:{`baseColorFactor`:[1,0,0,1]}}]"

static bool is_red(rp_colour colour) {
    return colour.red > 0.7F && colour.green < 0.3F;
}

TEST(under_a_red_sun_toon_keeps_its_hue_and_hybrid_has_a_red_highlight_and_pbr_turns_red) {
    test_studio *studio = set_up(state);
    show_well(studio, RED_SUN, BALL(TOON ", `highlight`: 1"));
    assert_hue(on_ball(studio, 0.5F, 0), GREEN);
    assert_hue(on_ball(studio, 0, 0.087F), GREEN);
    show_well(studio, RED_SUN, BALL("`shading`: `hybrid`, `colour`: `#80b080`, `roughness`: 0.3"));
    assert_hue(on_ball(studio, 0.6F, 0), GREEN);
    assert_true(on_ball(studio, 0, 0.087F).red > on_ball(studio, 0, 0.087F).green + 0.1F);
    show_well(studio, RED_SUN, BALL("`colour`: `#80b080`"));
    assert_true(hue_distance(hue_of(on_ball(studio, 0.5F, 0)), GREEN) > 90);
}

TEST(a_face_is_not_darkened_by_a_caster_and_a_body_is) {
    test_studio *studio = set_up(state);
    float face =
        brightness_with(studio, FRONT_SUN, SHEET(0, "`preset`: `face`, `colour`: `#c0c0c0`"));
    float body =
        brightness_with(studio, FRONT_SUN, SHEET(0, "`preset`: `body`, `colour`: `#c0c0c0`"));
    studio_add_block(studio, rp_xyz(0, 3.4F, -8), rp_xyz(4, 4, 0.2F), 0xffffff);
    assert_near(
        brightness_with(studio, FRONT_SUN, SHEET(0, "`preset`: `face`, `colour`: `#c0c0c0`")), face,
        0.01);
    assert_true(brightness_with(studio, FRONT_SUN,
                                SHEET(0, "`preset`: `body`, `colour`: `#c0c0c0`")) < body - 0.08F);
}

TEST(the_side_away_from_the_sun_has_the_shadow_colour_and_subsurface_warms_its_edge) {
    test_studio *studio = set_up(state);
    show_well(studio, LEFT_SUN, BALL("`shading`: `toon`, `shadow_colour`: `#2020c0`"));
    assert_true(brightness_of(on_ball(studio, -0.5F, 0)) > 0.85F);
    assert_hue(on_ball(studio, 0.12F, 0), BLUE);
    show_well(studio, LEFT_SUN,
              BALL("`shading`: `toon`, `shadow_colour`: `#2020c0`, `subsurface`: 1"));
    assert_true(on_ball(studio, 0.12F, 0).red > on_ball(studio, 0.12F, 0).blue);
    assert_hue(on_ball(studio, 0.7F, 0), BLUE);
    WRITE_PNG(studio, "art/red.png", 1, 1, 0xc02020ff);
    show_well(
        studio, LEFT_SUN,
        BALL("`shading`: `toon`, `shadow_colour`: `#ffffff`, `shadow_texture`: `art/red.png`"));
    assert_hue(on_ball(studio, 0.5F, 0), RED);
}

TEST(a_fixed_shadow_stays_in_the_sun_from_a_number_a_map_or_the_vertices) {
    test_studio *studio = set_up(state);
    float lit = brightness_with(studio, FRONT_SUN, SHEET(0, TOON));
    float shaded = brightness_with(studio, FRONT_SUN, SHEET(0, TOON ", `fixed_shadow`: 1"));
    assert_true(shaded < 0.8F * lit);
    WRITE_PNG(studio, "art/left.png", 2, 1, 0x000000ff, 0xffffffff);
    write_square(studio, ",`COLOR_0`:6", "`materials`:[{`name`:`paint`}]");
    const char *const halved[] = {
        SHEET(0, TOON ", `fixed_shadow_map`: `art/left.png`"),
        SQUARE(", `materials`: {`paint`: {" TOON ", `vertex_shadow`: true}}")};
    for (size_t index = 0; index < RP_COUNT_OF(halved); index++) {
        show_well(studio, FRONT_SUN, halved[index]);
        assert_near(brightness_of(on_sheet(studio, -0.5F, 0)), shaded, 0.02);
        assert_near(brightness_of(on_sheet(studio, 0.7F, 0)), lit, 0.02);
    }
}

TEST(highlight_lighting_and_glow_each_brighten) {
    test_studio *studio = set_up(state);
    float lit = brightness_with(studio, FRONT_SUN, SHEET(0, TOON));
    assert_true(brightness_with(studio, FRONT_SUN, SHEET(0, TOON ", `highlight`: 1")) > lit + 0.1F);
    assert_true(brightness_with(studio, FRONT_SUN, SHEET(0, TOON ", `glow`: 1")) > lit + 0.1F);
    assert_near(
        brightness_with(studio, FRONT_SUN, SHEET(0, TOON ", `fixed_shadow`: 1, `lighting`: 0")),
        lit, 0.01);
    WRITE_PNG(studio, "art/left.png", 2, 1, 0x000000ff, 0xffffffff);
    show_well(studio, LEFT_SUN,
              SHEET(0, "`colour`: `#000000`, `glow`: 1, `glow_colour`: `#ff0000`, `glow_map`: "
                       "`art/left.png`"));
    assert_true(is_red(on_sheet(studio, 0.5F, 0)));
    assert_true(on_sheet(studio, -0.5F, 0).red < 0.3F);
}

TEST(a_brow_shows_through_hair_that_is_near_it_and_not_through_what_is_further) {
    test_studio *studio = set_up(state);
#define HAIR SHEET(0, "`preset`: `hair`, `colour`: `#00c000`") ","
    assert_hue(
        middle_of(studio, LEFT_SUN, HAIR SHEET(0.03, "`preset`: `brow`, `colour`: `#c00000`")),
        RED);
    assert_hue(
        middle_of(studio, LEFT_SUN, HAIR SHEET(0.06, "`preset`: `brow`, `colour`: `#c00000`")),
        GREEN);
    assert_hue(
        middle_of(studio, LEFT_SUN, HAIR SHEET(0.03, "`preset`: `face`, `colour`: `#c00000`")),
        GREEN);
}

static int count_across(const test_studio *studio, int down, bool (*counts)(rp_colour)) {
    int count = 0;
    for (int across = 0; across < STUDIO_WIDTH; across++) {
        count += counts(studio_pixel(studio, across, down));
    }
    return count;
}

static bool is_ink(rp_colour colour) {
    return brightness_of(colour) < 0.5F;
}

TEST(an_outline_is_one_line_on_each_side_also_of_a_steep_face) {
    test_studio *studio = set_up(state);
    enum { ROW = STUDIO_HEIGHT / 2 - 10 };
    studio_look(studio, rp_xyz(0, 2, -3), rp_xyz(0, 2, 0));
    show_well(studio, FRONT_SUN, BALL("`shading`: `toon`, `colour`: `#c0c0c0`, " UNLIT));
    assert_int_equal(count_across(studio, ROW, is_ink), 0);
    show_well(studio, FRONT_SUN, BALL("`shading`: `toon`, `colour`: `#c0c0c0`, `lighting`: 0"));
    assert_in_range(count_across(studio, ROW, is_ink), 2, 4);
    show_well(studio, FRONT_SUN,
              "{`shape`: `quad`, `at`: [0, 2, 0], `yaw`: 100, `size`: [2, 2, 1], "
              "`material`: {`shading`: `toon`, `colour`: `#c0c0c0`, `lighting`: 0}}");
    assert_int_equal(count_across(studio, ROW, is_ink), 2);
}

TEST(a_texture_is_upright_and_a_mask_cuts_it_and_its_shadow) {
    test_studio *studio = set_up(state);
    WRITE_PNG(studio, "art/corners.png", 2, 2, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xff00ff00);
    show_well(studio, FRONT_SUN, SHEET(0, UNLIT ", `texture`: `art/corners.png`"));
    assert_hue(on_sheet(studio, -0.5F, 0.5F), RED);
    assert_hue(on_sheet(studio, 0.5F, 0.5F), GREEN);
    assert_hue(on_sheet(studio, -0.5F, -0.5F), BLUE);
    assert_hue(on_sheet(studio, 0.5F, -0.5F), MAGENTA);
    show_well(studio, "`sun`: {`yaw`: 180, `pitch`: 45}",
              SHEET(0, UNLIT ", `texture`: `art/corners.png`, `blend`: `mask`"));
    assert_true(on_sheet(studio, 0.5F, -0.5F).green > 0.3F);
    assert_true(brightness_of(studio_colour_at(studio, rp_xyz(-0.5F, 0, 1.5F))) >
                brightness_of(studio_colour_at(studio, rp_xyz(0.5F, 0, 1.5F))) + 0.1F);
}

TEST(a_models_texture_follows_its_transform_and_its_sampler) {
    test_studio *studio = set_up(state);
    WRITE_PNG(studio, "art/halves.png", 2, 1, 0xff0000ff, 0x0000ffff);
    write_square(studio, "",
                 "`images`:[{`uri`:`halves.png`}],`samplers`:[{`wrapS`:33648,`magFilter`:9728}],"
                 "`textures`:[{`source`:0,`sampler`:0}],`materials`:[{`extensions`:{`KHR_materials_"
                 "unlit`:{}},"
                 "`pbrMetallicRoughness`:{`baseColorTexture`:{`index`:0,`extensions`:"
                 "{`KHR_texture_transform`:{`scale`:[2,1]}}}}}]");
    show_well(studio, FRONT_SUN, SQUARE(""));
    assert_hue(on_sheet(studio, -0.6F, 0), RED);
    assert_hue(on_sheet(studio, -0.4F, 0), BLUE);
    assert_hue(on_sheet(studio, 0.4F, 0), BLUE);
    assert_hue(on_sheet(studio, 0.6F, 0), RED);
}

TEST(a_normal_map_turns_the_surface_right_with_red_and_up_with_green) {
    test_studio *studio = set_up(state);
    WRITE_PNG(studio, "art/slopes.png", 2, 2, 0x2680daff, 0xda80daff, 0x80dadaff, 0x8026daff);
    show_well(studio, "`sun`: {`yaw`: 110, `pitch`: 5}",
              SHEET(0, TOON ", `normal_map`: `art/slopes.png`"));
    assert_true(brightness_of(on_sheet(studio, -0.5F, 0.5F)) >
                brightness_of(on_sheet(studio, 0.5F, 0.5F)) + 0.1F);
    show_well(studio, "`sun`: {`yaw`: 180, `pitch`: 70}",
              SHEET(0, TOON ", `normal_map`: `art/slopes.png`"));
    assert_true(brightness_of(on_sheet(studio, -0.5F, -0.5F)) >
                brightness_of(on_sheet(studio, 0.5F, -0.5F)) + 0.1F);
}

static int reddest_column(const test_studio *studio) {
    int reddest = STUDIO_WIDTH / 2;
    for (int across = STUDIO_WIDTH / 2 - 24; across < STUDIO_WIDTH / 2 + 24; across++) {
        if (studio_pixel(studio, across, STUDIO_HEIGHT / 2).red >
            studio_pixel(studio, reddest, STUDIO_HEIGHT / 2).red) {
            reddest = across;
        }
    }
    return reddest;
}

// In 0.4 of a cycle it drifts by 0.4 of the strength, which is 0.2 of the sheet's 55 pixels.
TEST(a_flow_map_carries_the_texture_along) {
    test_studio *studio = set_up(state);
    WRITE_PNG(studio, "art/stripe.png", 9, 1, 0xff, 0xff, 0xff, 0xff, 0xc00000ff, 0xff, 0xff, 0xff,
              0xff);
    WRITE_PNG(studio, "art/right.png", 1, 1, 0xff8000ff);
    studio->frame.seconds = 0.3F;
    show_well(studio, FRONT_SUN,
              SHEET(0, UNLIT ", `texture`: `art/stripe.png`, `flow_map`: `art/right.png`, "
                             "`flow_strength`: 0.5, `flow_speed`: 1"));
    int start = reddest_column(studio);
    studio->frame.seconds = 0.7F;
    studio_photograph(studio);
    assert_near(reddest_column(studio) - start, 11, 1.5);
}

TEST(dithered_cloth_covers_its_share_of_pixels_and_translucent_cloth_blends_from_back_to_front) {
    test_studio *studio = set_up(state);
#define SHEER(preset, colour, opacity) \
    "`preset`: `" preset "_cloth`, `colour`: `" colour "`, `opacity`: " #opacity ", " UNLIT
    show_well(studio, FRONT_SUN,
              SHEET(0, SHEER("dithered", "#ff0000", 0.75)) "," SHEET(
                  0.01, "`colour`: `#00ff00`, " UNLIT));
    float red = 0;
    for (int cell = 0; cell < 16; cell++) {
        rp_colour colour =
            studio_pixel(studio, STUDIO_WIDTH / 2 + cell % 4, STUDIO_HEIGHT / 2 + cell / 4);
        red += colour.red / (colour.red + colour.green) / 16;
    }
    assert_near(red, 0.75, 0.1);

    rp_colour mixed = middle_of(
        studio, FRONT_SUN,
        SHEET(0, SHEER("translucent", "#ff0000", 0.5)) "," SHEET(
            1, SHEER("translucent", "#00ff00", 0.5)) "," SHEET(2, "`colour`: `#000000`, " UNLIT));
    assert_near(mixed.red * mixed.red / (mixed.green * mixed.green), 2, 0.3);
}

TEST(a_morph_moves_vertices_by_its_weight_and_a_clip_plays_morphs_and_nodes) {
    test_studio *studio = set_up(state);
    write_square(studio, "",
                 RED_UNLIT ",`animations`:["
                           "{`name`:`lift`,`samplers`:[{`input`:4,`output`:5}],`channels`:[{`"
                           "sampler`:0,`target`:{`node`:0,`path`:`weights`}}]},"
                           "{`name`:`slide`,`samplers`:[{`input`:4,`output`:7}],`channels`:[{`"
                           "sampler`:0,`target`:{`node`:0,`path`:`translation`}}]}]");
    studio->frame.seconds = 5;
    const char *const raised[] = {SQUARE(", `morphs`: {`rise`: 0.25}"), SQUARE(", `clip`: `lift`")};
    for (size_t index = 0; index < RP_COUNT_OF(raised); index++) {
        show_well(studio, FRONT_SUN, raised[index]);
        assert_true(is_red(on_sheet(studio, 0, 1.4F)) && is_red(on_sheet(studio, 0, -0.4F)));
        assert_false(is_red(on_sheet(studio, 0, 1.6F)) || is_red(on_sheet(studio, 0, -0.6F)));
    }
    show_well(studio, FRONT_SUN, SQUARE(", `clip`: `slide`"));
    assert_true(is_red(on_sheet(studio, 1.1F, 0)) && !is_red(on_sheet(studio, 0.9F, 0)));
}

TEST(the_sheet_changes_a_material_by_name_and_a_prop_changes_that_and_backs_are_culled) {
    test_studio *studio = set_up(state);
    write_square(studio, "", RED_UNLIT);
    studio_write(studio, "art/materials.json", "{`paint`: {`colour`: `#00ff00`}}");
    assert_hue(middle_of(studio, FRONT_SUN, SQUARE("")), GREEN);
    assert_true(is_red(
        middle_of(studio, FRONT_SUN, SQUARE(", `materials`: {`paint`: {`colour`: `#ff0000`}}"))));
    assert_true(middle_of(studio, FRONT_SUN, SQUARE(", `pitch`: 180")).red > 0.3F);
    assert_true(middle_of(studio, FRONT_SUN,
                          SQUARE(", `pitch`: 180, `materials`: {`paint`: {`double_sided`: true}}"))
                    .red < 0.3F);
}

TEST(a_character_has_its_teams_colour_near_and_far_where_its_texture_is_baked_and_can_fade) {
    test_studio *studio = set_up(state);
    WRITE_PNG(studio, "art/yellow.png", 1, 1, 0xffff00ff);
    studio_write(studio, "art/materials.json",
                 "{`paint`: {`team`: true, `texture`: `art/yellow.png`}}");
    write_square(studio, "", "`materials`:[{`name`:`paint`}]");
    rp_meshes *meshes = rp_allocate(1, sizeof *meshes);
    assert_true(rp_meshes_open(meshes, studio->art));
    size_t mesh = rp_meshes_add(
        meshes, &(rp_mesh_recipe){.model = rp_art_open_model(studio->art, "art/square.glb", NULL),
                                  .is_look = true});
    rp_picture *picture = &studio->picture;
    rp_drawn_model *character = picture->characters;
    picture->meshes = meshes;
    picture->character_count = 1;
    picture->joint_count = 1;
    for (int size = 1; size <= 8; size *= 8) {
        *character = (rp_drawn_model){.mesh = mesh, .colour = rp_rgb(0x00ffff)};
        mat4s placement = glms_rotate_y(glms_translate_make(rp_xyz(0, 2, 0)), GLM_PIf);
        picture->joints[0] = rp_joint_of(glms_scale(placement, glms_vec3_fill((float)size)));
        rp_mesh_bound(meshes->items[mesh], picture->joints, character);
        studio_photograph(studio);
        assert_hue(on_sheet(studio, 0, 0.5F), GREEN);
        character->fade = 1;
        studio_photograph(studio);
        assert_true(on_sheet(studio, 0, 0.5F).blue > 0.5F);
    }
    rp_meshes_release(meshes);
    free(meshes);
}

static bool is_magenta(rp_colour colour) {
    return hue_distance(hue_of(colour), MAGENTA) < 15 && colour.red > colour.green + 0.4F;
}

TEST(what_is_missing_or_broken_is_a_checker_with_a_warning) {
    test_studio *studio = set_up(state);
    studio_write(studio, "art/broken.png", "\x89PNG and no more");
    studio_write(studio, "art/broken.glb", "glTF");
    write_square(studio, "",
                 "`images`:[{`uri`:`data:,text`}],`textures`:[{`source`:0}],`materials`:[{`"
                 "normalTexture`:{`index`:0}}]");
    static const char *const cases[][2] = {
        {SHEET(0, "`texture`: `art/absent.png`"),
         "cannot use \"art/absent.png\": there is no such file"},
        {SHEET(0, "`flow_map`: `art/broken.png`"), "cannot use \"art/broken.png\": it is damaged"},
        {SQUARE(""),
         "art/square.glb: images[0]:1:1: cannot use this texture: it is neither PNG nor JPEG"},
        {"{`model`: `art/absent.glb`, `at`: [0, 1.7, 0]}",
         "the model \"art/absent.glb\" is missing"},
        {"{`model`: `art/broken.glb`, `at`: [0, 1.7, 0]}",
         "art/broken.glb:1:1: the file is truncated"},
        {"{`shape`: `box`, `at`: [0, 2, 0], `material`: `silk`}",
         "there is no material or preset \"silk\""}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        show(studio, FRONT_SUN, cases[index][0]);
        assert_contains(rp_art_next_problem(studio->art), cases[index][1]);
        assert_null(rp_art_next_problem(studio->art));
        assert_in_range(count_across(studio, STUDIO_HEIGHT / 2 - 3, is_magenta), 8, 32);
    }
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            under_a_red_sun_toon_keeps_its_hue_and_hybrid_has_a_red_highlight_and_pbr_turns_red),
        cmocka_unit_test(a_face_is_not_darkened_by_a_caster_and_a_body_is),
        cmocka_unit_test(
            the_side_away_from_the_sun_has_the_shadow_colour_and_subsurface_warms_its_edge),
        cmocka_unit_test(a_fixed_shadow_stays_in_the_sun_from_a_number_a_map_or_the_vertices),
        cmocka_unit_test(highlight_lighting_and_glow_each_brighten),
        cmocka_unit_test(a_brow_shows_through_hair_that_is_near_it_and_not_through_what_is_further),
        cmocka_unit_test(an_outline_is_one_line_on_each_side_also_of_a_steep_face),
        cmocka_unit_test(a_texture_is_upright_and_a_mask_cuts_it_and_its_shadow),
        cmocka_unit_test(a_models_texture_follows_its_transform_and_its_sampler),
        cmocka_unit_test(a_normal_map_turns_the_surface_right_with_red_and_up_with_green),
        cmocka_unit_test(a_flow_map_carries_the_texture_along),
        cmocka_unit_test(
            dithered_cloth_covers_its_share_of_pixels_and_translucent_cloth_blends_from_back_to_front),
        cmocka_unit_test(a_morph_moves_vertices_by_its_weight_and_a_clip_plays_morphs_and_nodes),
        cmocka_unit_test(
            the_sheet_changes_a_material_by_name_and_a_prop_changes_that_and_backs_are_culled),
        cmocka_unit_test(
            a_character_has_its_teams_colour_near_and_far_where_its_texture_is_baked_and_can_fade),
        cmocka_unit_test(what_is_missing_or_broken_is_a_checker_with_a_warning),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
