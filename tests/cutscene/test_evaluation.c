// What a frontend is given. Expected values are worked out by hand, or from optics.
#include "cutscene/film.h"

#define WALK "{`kind`:`animation`,`target`:`hero`,`motion`:`walk.glb`}"
#define STAND "{`kind`:`transform`,`target`:`hero`}"

static rp_vector column(const rp_matrix4 *matrix, size_t index) {
    const float *numbers = (const float *)matrix + 4 * index;
    return (rp_vector){numbers[0], numbers[1], numbers[2]};
}

static void open_with(film *set, uint32_t frames, const char *tracks) {
    film_lay_out(set, 24, 1, frames, "");
    film_add_tracks(set, 0, tracks);
    film_open(set);
}

// A 50 mm lens on 36 by 24 mm film sees 26.99 degrees. At f/2.8, with a circle of 43.27 / 1500 mm,
// its hyperfocal distance H is 30.95 m; the textbook's limits are s H / (H +- (s - f)).
TEST(the_lens_gives_the_angle_and_the_depth_of_field_of_a_real_one) {
    film *set = *state;
    open_with(set, 30,
              "{`kind`:`camera`,`focal_length`:{`keys`:[[10,50],[20,12]]},"
              "`aperture`:{`keys`:[[20,2.8,`step`],[25,0]]},`focus_distance`:4}");
    rp_cutscene_camera camera = film_at(set, 0).camera;
    assert_near(camera.field_of_view, 26.9915 * DEGREES, 1e-5);
    assert_near(camera.aspect, 1.5, 0);
    assert_near(camera.sharp_from_metres, 4 * 30.954 / (30.954 + 3.95), 1e-3);
    assert_near(camera.sharp_to_metres, 4 * 30.954 / (30.954 - 3.95), 1e-3);
    // The pupil is 17.857 mm wide, and the magnification 50 / 3950.
    assert_near(camera.blur, 17.857 * 50 / 3950 / 24, 1e-6);
    camera = film_at(set, 20).camera;
    assert_near(camera.field_of_view, 90 * DEGREES, 1e-5);
    assert_near(camera.sharp_to_metres, 1e6, 0);
    camera = film_at(set, 25).camera;
    assert_near(camera.blur, 0, 0);
    assert_near(camera.sharp_from_metres, 0, 0);
}

TEST(a_camera_is_turned_in_three_ways_and_goes_with_the_origin) {
    static const struct {
        const char *turn;
        double yaw, pitch, roll;
    } cases[] = {{"`rotation`:[0,0.70710678,0,0.70710678]", -70, 0, 0},
                 {"`rotation`:[0.25881905,0,0,0.96592583]", -160, 30, 0},
                 {"`rotation`:[0,0,0.25881905,0.96592583]", -160, 0, -30},
                 {"`angles`:[10,-40,25]", 30, -40, 25},
                 {"`towards`:[1,1,2]", 110, 45, 0}};
    film *set = *state;
    set->time.origin = (rp_vector){100, 5, 0};
    set->time.yaw = (float)(20 * DEGREES);
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        open_with(set, 10,
                  rp_arena_format(&set->files.arena, "{`kind`:`camera`,%s}", cases[index].turn));
        rp_cutscene_camera camera = film_at(set, 2).camera;
        assert_vector(camera.eye, 100 + 2 * sin(20 * DEGREES), 5, 2 * cos(20 * DEGREES));
        assert_near(camera.yaw, cases[index].yaw * DEGREES, 1e-4);
        assert_near(camera.pitch, cases[index].pitch * DEGREES, 1e-4);
        assert_near(camera.roll, cases[index].roll * DEGREES, 1e-4);
    }
}

// Rates are fractions, so that whole numbers say which frame a moment is in. Each cut's camera is
// at x = its number and has a key beyond its end, and the master has a curve that changes at each
// cut.
static void play_through(film *set, const uint64_t rate[2], const uint64_t display[2]) {
    uint64_t last_cut = UINT64_MAX;
    for (uint64_t step = 0;; step++) {
        uint64_t expected = step * display[1] * rate[0] / (display[0] * rate[1]);
        if (expected >= 21) {
            return;
        }
        rp_cutscene_frame frame =
            film_at_seconds(set, (float)((double)(step * display[1]) / (double)display[0]));
        assert_int_equal(frame.frame, expected);
        assert_int_equal(frame.cut, expected / 7);
        assert_int_equal(frame.cut_frame, expected % 7);
        assert_near(frame.camera.eye.x, frame.cut, 0);
        assert_in_range(floorf(frame.camera.eye.z + 1e-4F), frame.cut_frame, frame.cut_frame);
        assert_true(frame.camera.eye.z <= 6.00001F);
        assert_near(frame.post.exposure, frame.cut, 0);
        assert_int_equal(frame.has_cut, frame.cut != last_cut);
        assert_int_equal(frame.has_jumped, step == 0);
        last_cut = frame.cut;
    }
}

TEST(nothing_is_interpolated_across_a_cut_at_any_rate) {
    static const uint64_t rates[][2] = {{24, 1}, {25, 1}, {30000, 1001},
                                        {30, 1}, {60, 1}, {240, 1}};
    static const double written[] = {24, 25, 29.97, 30, 60, 240};
    film *set = *state;
    for (size_t rate = 0; rate < RP_COUNT_OF(rates); rate++) {
        film_lay_out(set, written[rate], 3, 7,
                     "`tracks`:[{`kind`:`post`,`exposure`:{`keys`:[[6,0],[7,1],[13,1],[14,2]]}}]");
        film_open(set);
        assert_near(set->cutscene->rate, (double)rates[rate][0] / (double)rates[rate][1], 1e-12);
        for (size_t display = 0; display < RP_COUNT_OF(rates); display++) {
            play_through(set, rates[rate], rates[display]);
        }
    }
}

TEST(a_frames_own_time_is_in_it_however_that_was_rounded) {
    film *set = *state;
    film_lay_out(set, 29.97, 40, 1001, "");
    film_open(set);
    for (uint32_t cut = 1; cut < 40; cut++) {
        double seconds = cut * 1001.0 * 1001 / 30000;
        assert_int_equal(film_at_seconds(set, nextafter(seconds, 0)).cut, cut);
        assert_int_equal(film_at_seconds(set, seconds - 1e-5).cut, cut);
        assert_int_equal(film_at_seconds(set, seconds - 1e-4).cut, cut - 1);
    }
    assert_int_equal(film_at_seconds(set, -5).frame, 0);
    assert_false(film_at(set, 40039.9).has_ended);
    rp_cutscene_frame end = film_at_seconds(set, INFINITY);
    assert_true(end.has_ended);
    assert_int_equal(end.frame, 40039);
}

TEST(keys_step_or_go_straight_or_ease_without_overshooting) {
    film *set = *state;
    open_with(
        set, 50,
        "{`kind`:`post`,`fade`:{`keys`:[[4,0.2,`step`],[8,0.4],[12,1]]},"
        "`exposure`:{`keys`:[[0,0],[8,1]],`interpolation`:`smooth`},"
        "`bloom`:{`keys`:[[0,0],[10,10],[20,20],[30,30],[31,99],[40,99]],`interpolation`:`smooth`},"
        "`tint`:{`keys`:[[0,`#ff0010`],[4,`#00ff30`]]},`bars`:0.1,`vignette_colour`:`#102030`},"
        "{`kind`:`camera`,`rotation`:{`keys`:[[0,[0,1,0,0]],[4,[0,-0.5,0,0.8660254]]]}}");
    assert_near(film_at(set, 0).post.fade, 0.2, 1e-6);
    assert_near(film_at(set, 7.9).post.fade, 0.2, 1e-6);
    assert_near(film_at(set, 9).post.fade, 0.55, 1e-6);
    assert_near(film_at(set, 30).post.fade, 1, 0);
    assert_near(film_at(set, 2).post.exposure, 3 / 16.0 - 2 / 64.0, 1e-6);
    assert_near(film_at(set, 12.5).post.bloom, 12.5, 1e-5);
    for (int quarter = 1; quarter < 160; quarter++) {
        float earlier = film_at(set, (quarter - 1) / 4.0).post.bloom;
        float later = film_at(set, quarter / 4.0).post.bloom;
        assert_true(earlier <= later && later <= 99);
    }
    rp_cutscene_frame frame = film_at(set, 1);
    assert_int_equal(frame.post.tint, 0xbf4018);
    assert_int_equal(frame.post.vignette_colour, 0x102030);
    assert_near(frame.post.bars, 0.1, 1e-6);
    assert_near(frame.post.saturation, 1, 0);
    // From 180 degrees to -60 the short way is 120 more, at an even pace.
    assert_near(frame.camera.yaw, 30 * DEGREES, 1e-4);
}

TEST(a_motion_starts_at_the_cameras_first_key_and_moves_bones_and_morphs_by_name) {
    film *set = *state;
    film_lay_out(set, 24, 2, 25, "");
    film_add_tracks(set, 1,
                    WALK ",{`kind`:`transform`,`target`:`hero`,`position`:[5,0,0],"
                         "`angles`:[90,0,0],`scale`:2}");
    film_open(set);
    assert_false(film_at(set, 24).poses[0].is_visible);
    rp_cutscene_frame frame = film_at(set, 25 + 12);
    const rp_cutscene_pose *hero = frame.poses;
    assert_true(hero->is_visible);
    assert_false(frame.poses[1].is_visible);
    assert_int_equal(hero->joint_count, PUPPET_JOINTS);
    assert_vector(column(&hero->bones[HEAD], 3), 0, 1.6, 1);
    assert_vector(column(&hero->bones[TAIL_TIP], 3), -0.7 * sqrt(0.5), 1, 1 - 0.7 * sqrt(0.5));
    assert_vector(column(&hero->skinning[HEAD], 3), 0, 0, 1);
    assert_vector(column(&hero->skinning[HEAD], 2), sqrt(0.5), 0, sqrt(0.5));
    assert_vector(column(&hero->placement, 2), 2, 0, 0);
    assert_vector(hero->position, 7, 0, 0);
    assert_near(hero->yaw, 135 * DEGREES, 1e-4);
    assert_near(hero->morph_weights[SMILE], 0.5, 1e-4);
    assert_near(hero->morph_weights[JAW_OPEN], 0, 0);
    assert_string_equal(film_problems(set), "");
}

TEST(a_named_clip_plays_from_its_own_start_and_a_nodes_place_counts_as_a_key) {
    film *set = *state;
    DRAFT_FLOATS(&set->files, 1, 0, 1);
    draft_add_glb(
        &set->files, "film/pack.glb",
        "`nodes`:[{`name`:`hips`,`translation`:[3,1.5,0],`children`:[1]},{`name`:`head`}],"
        "`animations`:[{`name`:`other`},{`name`:`turn`,`samplers`:[{`input`:8,`output`:6}],"
        "`channels`:[{`sampler`:0,`target`:{`node`:1,`path`:`rotation`}}]}]");
    open_with(set, 50,
              "{`kind`:`animation`,`target`:`hero`,`motion`:`pack.glb`,`clip`:`turn`,"
              "`speed`:2,`loop`:true}");
    const rp_cutscene_pose *hero = film_at(set, 16).poses;
    assert_vector(column(&hero->bones[HEAD], 2), 0.5, 0, sqrt(0.75));
    assert_vector(column(&hero->bones[HEAD], 3), 3, 2.1, 0);
    assert_vector(hero->position, 3, 0.5, 0);
}

// The hips sink by 0.4 m while the foot stays down, steps aside and turns.
TEST(a_role_stands_under_its_root_and_a_crouch_does_not_sink_it) {
    film *set = *state;
    draft_add_glb(&set->files, "film/crouch.glb",
                  "`nodes`:[{`name`:`hips`,`translation`:[2,0.6,0],`children`:[1]},"
                  "{`name`:`foot`,`translation`:[0.5,-0.6,0]}],"
                  "`animations`:[{`samplers`:[{`input`:4,`output`:6}],`channels`:["
                  "{`sampler`:0,`target`:{`node`:1,`path`:`rotation`}}]}]");
    film_lay_out(set, 24, 1, 25, "`roles`:{`extra`:{`root`:`foot`}}");
    film_add_tracks(set, 0,
                    "{`kind`:`animation`,`target`:`hero`,`motion`:`crouch.glb`},"
                    "{`kind`:`animation`,`target`:`extra`,`motion`:`crouch.glb`}");
    film_open(set);
    const rp_cutscene_pose *poses = film_at(set, 24).poses;
    assert_vector(poses[0].position, 2, 0, 0);
    assert_near(poses[0].yaw, 0, 1e-4);
    assert_vector(poses[1].position, 2.5, 0, 0);
    assert_near(poses[1].yaw, 90 * DEGREES, 1e-4);
}

TEST(keys_show_a_role_and_take_the_place_of_its_motions_weights) {
    film *set = *state;
    open_with(
        set, 25,
        WALK
        ",{`kind`:`visibility`,`target`:`hero`,`visible`:{`keys`:[[0,false],[6,true]]}},"
        "{`kind`:`morph`,`target`:`hero`,`weights`:{`smile`:0.1,`blink`:{`keys`:[[0,0],[24,1]]}}}");
    assert_false(film_at(set, 5.9).poses[0].is_visible);
    assert_int_equal(film_at(set, 5.9).poses[0].joint_count, 0);
    const float *weights = film_at(set, 6).poses[0].morph_weights;
    assert_near(weights[SMILE], 0.1, 1e-6);
    assert_near(weights[BLINK], 0.25, 1e-6);
}

TEST(baked_vertices_pass_through_their_targets_in_turn) {
    static const float expected[][4] = {
        {0, 1, 0, 0}, {3, 0.75F, 0.25F, 0}, {8, 0, 0.5F, 0.5F}, {13, 0, 0, 1}};
    film *set = *state;
    open_with(set, 25,
              "{`kind`:`vertices`,`target`:`hero`,`node`:`body`,`frame`:2,`step`:4},"
              "{`kind`:`vertices`,`target`:`extra`,`step`:4,`loop`:true}");
    for (size_t index = 0; index < RP_COUNT_OF(expected); index++) {
        const float *weights = film_at(set, expected[index][0]).poses[0].morph_weights;
        for (size_t morph = 0; morph < 3; morph++) {
            assert_near(weights[morph], expected[index][1 + morph], 1e-6);
        }
    }
    const float *looped = film_at(set, 11).poses[1].morph_weights;
    assert_near(looped[0], 0.75, 1e-6);
    assert_near(looped[2], 0.25, 1e-6);
}

TEST(lights_and_other_roles_ride_on_a_role_or_its_bone) {
    film *set = *state;
    open_with(
        set, 25,
        "{`kind`:`animation`,`target`:`extra`,`motion`:`walk.glb`},"
        "{`kind`:`transform`,`target`:`hero`,`role`:`extra`,`bone`:`head`,`position`:[0,0,1]},"
        "{`kind`:`light`,`target`:`torch`,`shape`:`spot`,`role`:`extra`,`position`:[0,3,0],"
        "`towards`:[0,0,4],`cone`:60},"
        "{`kind`:`material`,`target`:`extra`,`parameters`:{`blood`:{`keys`:[[0,`#800000`]]}}}");
    rp_cutscene_frame frame = film_at(set, 24);
    assert_vector(frame.poses[0].position, 1, 1.6, 2);
    assert_int_equal(frame.lights[0].shape, RP_LIGHT_SPOT);
    assert_vector(frame.lights[0].position, 0, 3, 2);
    assert_vector(frame.lights[0].direction, 0.8, -0.6, 0);
    assert_near(frame.lights[0].cone, 60 * DEGREES, 1e-6);
    assert_int_equal(frame.parameters[0].role, 1);
    assert_true(frame.parameters[0].is_colour);
    assert_int_equal(frame.parameters[0].colour, 0x800000);
}

TEST(a_span_is_new_once_and_says_how_far_it_has_got_to_one_who_comes_late) {
    film *set = *state;
    film_write(set, "film/bell.wav", "RIFF");
    film_lay_out(set, 10, 2, 10, "`tracks`:[{`kind`:`effect`,`cue`:`Rain`,`frame`:8,`frames`:6}]");
    film_add_tracks(
        set, 0,
        "{`kind`:`effect`,`cue`:`Dust`,`frame`:4,`position`:[1,2,3],`colour`:`#00ff00`},"
        "{`kind`:`sound`,`file`:`bell.wav`,`frame`:6,`volume`:{`keys`:[[10,1],[14,0]]}}");
    film_open(set);
    assert_int_equal(film_at(set, 3.9).span_count, 0);
    rp_cutscene_span dust = film_at(set, 4.5).spans[0];
    assert_true(dust.is_new && dust.has_colour && dust.kind == RP_SPAN_EFFECT);
    assert_near(dust.seconds, 0.05, 1e-6);
    assert_near(dust.length_seconds, 0, 0);
    assert_vector(dust.position, 1, 2, 3);
    rp_cutscene_frame frame = film_at(set, 7);
    assert_true(frame.spans[0].id == dust.id && !frame.spans[0].is_new && frame.spans[1].is_new);

    // The cut takes its effect with it, but not its sound, nor the master's effect.
    frame = film_at(set, 11);
    assert_int_equal(frame.span_count, 2);
    assert_string_equal(frame.spans[0].name, "Rain");
    assert_near(frame.spans[0].length_seconds, 0.6, 1e-6);
    assert_string_equal(frame.spans[1].sound, "film/bell.wav");
    assert_false(frame.spans[1].is_new || frame.spans[1].has_place);
    assert_near(frame.spans[1].volume, 0.75, 1e-6);
    assert_false(film_at(set, 11).has_cut);
    assert_int_equal(film_at(set, 14).span_count, 1);

    frame = film_at(set, 13);
    assert_true(frame.has_jumped && frame.has_cut && frame.spans[1].is_new);
    assert_near(frame.spans[1].seconds, 0.7, 1e-6);
    assert_true(film_at(set, 19).has_jumped);
    set->time.is_jump = true;
    assert_true(film_at(set, 19).spans[0].is_new);
}

static void write_voices(film *set) {
    const char *loud = "";
    for (int entry = 0; entry < 50; entry++) {
        loud = rp_arena_format(&set->files.arena, "%s100,", loud);
    }
    film_write(set, "art/voices/en/hi.voice.json",
               "{`version`:1,`seconds`:1,`text`:`Ah, "
               "mm.`,`shapes`:[[0,`aa`],[0.5,`pbm`]],`loudness`:[%s]}",
               loud);
    film_write(set, "art/voices/de/hi.voice.json",
               "{`version`:1,`seconds`:1,`text`:`Mm, "
               "ah.`,`shapes`:[[0,`pbm`],[0.5,`aa`]],`loudness`:[%s]}",
               loud);
    film_write(set, "art/voices/de/hi.ogg", "OggS");
}

#define SAY \
    "{`kind`:`line`,`role`:`hero`,`line`:`hi`,`frame`:12,`frames`:24,`text`:{`fr`:`Salut.`}}"

TEST(a_line_moves_the_lips_and_has_subtitles_in_the_chosen_languages) {
    film *set = *state;
    write_voices(set);
    open_with(set, 72,
              STAND "," SAY
                    ",{`kind`:`subtitle`,`frame`:40,`frames`:5,`text`:{`ja`:`J`,`en`:`E`}}");
    assert_near(film_at(set, 2).poses[0].morph_weights[JAW_OPEN], 0, 0.01);
    assert_false(film_at(set, 2).poses[0].is_speaking);
    rp_cutscene_frame frame = film_at(set, 18);
    assert_true(frame.poses[0].is_speaking && frame.poses[0].morph_weights[JAW_OPEN] > 0.3F);
    assert_string_equal(frame.spans[0].text, "Ah, mm.");
    assert_near(film_at(set, 30).poses[0].morph_weights[JAW_OPEN], 0, 0.05);

    set->time.voice_language = "de";
    frame = film_at(set, 30);
    assert_true(frame.poses[0].morph_weights[JAW_OPEN] > 0.3F);
    assert_string_equal(frame.spans[0].sound, "art/voices/de/hi.ogg");
    assert_string_equal(frame.spans[0].text, "Mm, ah.");
    assert_string_equal(film_at(set, 44).spans[0].text, "E");
    set->time.subtitle_language = "fr";
    assert_string_equal(film_at(set, 30).spans[0].text, "Salut.");
    set->time.subtitle_language = "ja";
    assert_string_equal(film_at(set, 44).spans[0].language, "ja");
    assert_int_equal(film_at(set, 45).span_count, 0);
    assert_string_equal(film_problems(set), "");
}

// Eyes wander and blink, so this takes their mean.
TEST(eyes_turn_to_another_roles_eyes_and_blink) {
    film *set = *state;
    film_write(set, "film/face.json",
               "{`version`:1,`eyes`:{`left`:`left_eye`,`right`:`right_eye`}}");
    film_lay_out(set, 24, 1, 480, "`roles`:{`hero`:{`face`:`face.json`}}");
    film_add_tracks(set, 0,
                    STAND ",{`kind`:`face`,`target`:`hero`,`role`:`extra`},"
                          "{`kind`:`transform`,`target`:`extra`,`position`:[1,0,4]}");
    set->time.yaw = 2;
    film_open(set);
    double sum = 0;
    float most_shut = 0;
    for (int frame = 0; frame < 480; frame++) {
        const rp_cutscene_pose *hero = film_at(set, frame).poses;
        sum += column(&hero->bones[LEFT_EYE], 2).x + column(&hero->bones[RIGHT_EYE], 2).x;
        most_shut = fmaxf(most_shut, hero->morph_weights[BLINK]);
    }
    assert_near(sum / 960, 1 / sqrt(17), 0.03);
    assert_true(most_shut > 0.8F);
}

static void write_tail(film *set, uint32_t cut_count, const char *more) {
    film_write(set, "film/tail.json",
               "{`version`:1,`physics`:[{`type`:`chain`,`bones`:[`tail`],`stiffness`:0}]}");
    film_lay_out(
        set, 24, cut_count, 24,
        rp_arena_format(&set->files.arena, "`roles`:{`hero`:{`secondary`:`tail.json`}},%s", more));
}

static rp_vector tip_at(film *set, int frame) {
    return column(&film_at(set, frame).poses[0].bones[TAIL_TIP], 3);
}

TEST(cloth_hangs_is_switched_off_and_starts_afresh_at_a_cut_unless_told_not_to) {
    film *set = *state;
    write_tail(set, 4, "`tracks`:[" STAND "]");
    film_add_tracks(set, 2, "{`kind`:`cloth`,`target`:`hero`,`reset`:false}");
    film_add_tracks(set, 3, "{`kind`:`cloth`,`target`:`hero`,`on`:{`keys`:[[0,false],[6,true]]}}");
    film_open(set);
    rp_vector tips[96];
    for (int frame = 0; frame < 96; frame++) {
        tips[frame] = tip_at(set, frame);
    }
    assert_true(tips[0].y < 0.9F && tips[23].y < 0.9F && tips[95].y < 0.9F);
    assert_memory_equal(tips, tips + 24, sizeof *tips);
    assert_true(fabsf(tips[48].z - tips[0].z) > 1e-3F);
    assert_vector(tips[75], 0, 1, -0.7);

    // Whatever has been shown before, frames in order from the start of a cut come out the same.
    tip_at(set, 60);
    for (int frame = 24; frame < 96; frame++) {
        rp_vector again = tip_at(set, frame);
        assert_memory_equal(&again, &tips[frame], sizeof again);
    }
}

TEST(cloth_blows_with_the_wind) {
    film *set = *state;
    write_tail(set, 1, "`wind`:[20,0,0],`tracks`:[" STAND "]");
    film_open(set);
    assert_true(tip_at(set, 0).x > 0.1F);
}

TEST(only_the_cloth_of_the_nodes_that_are_named_moves) {
    film *set = *state;
    film_write(set, "film/tail.json",
               "{`version`:1,`physics`:[{`type`:`chain`,`bones`:[`tail`],`nodes`:[`body`],`"
               "stiffness`:0}]}");
    film_lay_out(set, 24, 1, 5,
                 "`roles`:{`hero`:{`secondary`:`tail.json`,`nodes`:[`head`]},"
                 "`extra`:{`secondary`:`tail.json`,`nodes`:[`body`]}}");
    film_add_tracks(set, 0, STAND ",{`kind`:`transform`,`target`:`extra`}");
    film_open(set);
    assert_vector(tip_at(set, 0), 0, 1, -0.7);
    assert_true(column(&film_at(set, 0).poses[1].bones[TAIL_TIP], 3).y < 0.9F);
}

static void write_busy_film(film *set, uint32_t cut_count) {
    write_voices(set);
    write_tail(set, cut_count, "`tracks`:[{`kind`:`light`,`target`:`sun`}]");
    for (uint32_t cut = 0; cut < cut_count; cut++) {
        film_add_tracks(set, cut, WALK "," SAY);
    }
}

TEST(a_loaded_cut_allocates_nothing_and_only_a_few_stay_loaded) {
    film *set = *state;
    write_busy_film(set, 30);
    film_open(set);
    size_t early_bytes = 0;
    for (uint32_t cut = 0; cut < 30; cut++) {
        assert_int_equal(rp_cutscene_load_cut(set->cutscene, cut, &set->time), RP_OK);
        assert_int_equal(rp_cutscene_load_cut(set->cutscene, (cut + 1) % 30, &set->time), RP_OK);
        size_t count = set->allocation_count;
        for (uint32_t frame = 0; frame < 24; frame++) {
            assert_near(film_at(set, cut * 24 + frame).poses[0].position.z, frame / 12.0, 1e-4);
        }
        assert_int_equal(set->allocation_count, count);
        early_bytes = cut == 5 ? set->held_bytes : early_bytes;
    }
    assert_int_equal(set->held_bytes, early_bytes);
}

TEST(a_wrong_argument_or_a_lack_of_memory_is_an_error_with_an_empty_frame) {
    film *set = *state;
    write_busy_film(set, 1);
    film_open(set);
    rp_cutscene_frame frame;
    const size_t size = sizeof(rp_cutscene_time);
    const rp_cutscene_time wrong[] = {{0},
                                      {size, .seconds = NAN},
                                      {size, .yaw = INFINITY},
                                      {size, .origin.y = NAN},
                                      {size, .voice_language = "e n"}};
    for (size_t index = 0; index < RP_COUNT_OF(wrong); index++) {
        assert_int_equal(rp_cutscene_evaluate(set->cutscene, &wrong[index], &frame),
                         RP_ERROR_ARGUMENT);
    }
    assert_int_equal(rp_cutscene_evaluate(NULL, &set->time, &frame), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_cutscene_load_cut(set->cutscene, 1, &set->time), RP_ERROR_ARGUMENT);
    rp_result result = RP_ERROR_MEMORY;
    for (size_t allowed = 0; result == RP_ERROR_MEMORY; allowed++) {
        film_open(set);
        set->refused_from = set->allocation_count + allowed;
        result = rp_cutscene_evaluate(set->cutscene, &set->time, &frame);
        set->refused_from = 0;
        assert_int_equal(frame.pose_count, result == RP_OK ? 2 : 0);
        assert_true(allowed > 0 || result == RP_ERROR_MEMORY);
    }
    assert_int_equal(result, RP_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILM_TEST(the_lens_gives_the_angle_and_the_depth_of_field_of_a_real_one),
        FILM_TEST(a_camera_is_turned_in_three_ways_and_goes_with_the_origin),
        FILM_TEST(nothing_is_interpolated_across_a_cut_at_any_rate),
        FILM_TEST(a_frames_own_time_is_in_it_however_that_was_rounded),
        FILM_TEST(keys_step_or_go_straight_or_ease_without_overshooting),
        FILM_TEST(a_motion_starts_at_the_cameras_first_key_and_moves_bones_and_morphs_by_name),
        FILM_TEST(a_named_clip_plays_from_its_own_start_and_a_nodes_place_counts_as_a_key),
        FILM_TEST(a_role_stands_under_its_root_and_a_crouch_does_not_sink_it),
        FILM_TEST(keys_show_a_role_and_take_the_place_of_its_motions_weights),
        FILM_TEST(baked_vertices_pass_through_their_targets_in_turn),
        FILM_TEST(lights_and_other_roles_ride_on_a_role_or_its_bone),
        FILM_TEST(a_span_is_new_once_and_says_how_far_it_has_got_to_one_who_comes_late),
        FILM_TEST(a_line_moves_the_lips_and_has_subtitles_in_the_chosen_languages),
        FILM_TEST(eyes_turn_to_another_roles_eyes_and_blink),
        FILM_TEST(cloth_hangs_is_switched_off_and_starts_afresh_at_a_cut_unless_told_not_to),
        FILM_TEST(cloth_blows_with_the_wind),
        FILM_TEST(only_the_cloth_of_the_nodes_that_are_named_moves),
        FILM_TEST(a_loaded_cut_allocates_nothing_and_only_a_few_stay_loaded),
        FILM_TEST(a_wrong_argument_or_a_lack_of_memory_is_an_error_with_an_empty_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
