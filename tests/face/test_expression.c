// Tracks written by hand, and what a face must make of them.
#include "content/content.h"
#include "face/expression.h"
#include "support/check.h"

#include <stdlib.h>

#define NO_MOOD ((rp_feeling){0})
#define K_BEFORE(vowel) "`shapes`: [[0, `rest`], [0.4, `kg`], [0.48, `" vowel "`], [0.8, `rest`]]"
#define PAPA \
    "`shapes`: [[0, `rest`], [0.3, `aa`], [0.6, `pbm`], [0.63, `aa`], [0.9, `rest`], [1.2, `aa`]]"

typedef struct {
    rp_arena arena;
    rp_report report;
    rp_face_poses poses;
} studio;

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static int set_up(void **state) {
    studio *self = calloc(1, sizeof *self);
    self->poses = rp_face_poses_read(&self->arena, &self->report, NULL);
    *state = self;
    return (int)self->report.error_count;
}

static int tear_down(void **state) {
    studio *self = *state;
    rp_report_release(&self->report);
    rp_arena_release(&self->arena);
    free(self);
    return 0;
}

// A backtick stands for a double quote.
static const rp_value *json(studio *self, const char *text) {
    char *copy = rp_arena_format(&self->arena, "%s", text);
    for (char *mark = strchr(copy, '`'); mark != NULL; mark = strchr(mark, '`')) {
        *mark = '"';
    }
    const rp_file file = {"file", "file", (const uint8_t *)copy, strlen(copy)};
    return rp_content_json(&(rp_content){.arena = &self->arena, .report = &self->report}, &file);
}

// Two seconds at one loudness.
static const rp_voice_track *track_of(studio *self, int loudness, const char *members) {
    const char *entries = "";
    for (int index = 0; index < 2 * RP_TRACK_LOUDNESS_HZ; index++) {
        entries = rp_arena_format(&self->arena, "%s%d,", entries, loudness);
    }
    const char *text = rp_arena_format(
        &self->arena, "{`version`: 1, `seconds`: 2, `loudness`: [%s], %s}", entries, members);
    rp_voice_track *track = RP_ARENA_NEW(&self->arena, rp_voice_track, 1);
    assert_true(rp_voice_track_read(track, &self->arena, &self->report, json(self, text)));
    return track;
}

static rp_face_expression face_at(const studio *self, const rp_voice_track *track, float seconds) {
    return rp_express(self->poses, track, seconds, NO_MOOD);
}

static float channel_at(const studio *self, const rp_voice_track *track, float seconds,
                        rp_face_channel channel) {
    return face_at(self, track, seconds).channels[channel];
}

static rp_face_expression mood_face(const studio *self, float valence, float arousal) {
    return rp_express(self->poses, NULL, 0, (rp_feeling){valence, arousal});
}

static const char *last_error(studio *self) {
    assert_true(self->report.findings.count > 0);
    return rp_report_describe(&self->report,
                              &self->report.findings.items[self->report.findings.count - 1]);
}

TEST(lips_touch_for_a_whole_frame_even_in_a_pose_that_drops_the_jaw) {
    studio *self = *state;
    self->poses = rp_face_poses_read(&self->arena, &self->report,
                                     json(self, "{`joy`: {`pose`: {`jaw_open`: 0.4}}}"));
    const rp_voice_track *track = track_of(self, 100, PAPA ", `emotions`: [[0, `joy`, 10]]");
    for (int millisecond = 594; millisecond <= 636; millisecond++) {
        rp_face_expression face = face_at(self, track, (float)millisecond / 1000);
        assert_near(face.channels[RP_CHANNEL_JAW_OPEN], 0, 1e-6);
        assert_near(face.channels[RP_CHANNEL_MOUTH_PBM], 1, 1e-6);
    }
    assert_true(channel_at(self, track, 0.45F, RP_CHANNEL_JAW_OPEN) > 0.8F);
}

TEST(the_mouth_is_shut_in_pauses_and_around_the_line_however_loud_they_are) {
    const rp_voice_track *track = track_of(*state, 100, PAPA);
    const float times[] = {-1e9F, -0.1F, 0, 0.25F, 0.95F, 1.05F, 1.15F, 2.05F, 1e9F, NAN};
    for (size_t index = 0; index < RP_COUNT_OF(times); index++) {
        for (rp_face_channel channel = 0; channel <= RP_CHANNEL_JAW_OPEN; channel++) {
            assert_near(channel_at(*state, track, times[index], channel), 0, 1e-6);
        }
    }
}

TEST(a_consonant_takes_on_the_lips_of_the_vowel_that_follows) {
    const rp_voice_track *coo = track_of(*state, 100, K_BEFORE("oo"));
    const rp_voice_track *key = track_of(*state, 100, K_BEFORE("ee"));
    assert_true(channel_at(*state, coo, 0.45F, RP_CHANNEL_MOUTH_OO) > 0.5F);
    assert_true(channel_at(*state, key, 0.45F, RP_CHANNEL_MOUTH_EE) > 0.3F);
    assert_near(channel_at(*state, coo, 0.6F, RP_CHANNEL_MOUTH_OO), 1, 1e-6);
}

TEST(loudness_and_emotion_set_the_opening_and_change_the_shapes) {
    const rp_voice_track *loud = track_of(*state, 100, PAPA);
    const rp_voice_track *soft = track_of(*state, 40, PAPA);
    const rp_voice_track *sad = track_of(*state, 100, PAPA ", `emotions`: [[0, `sadness`, 10]]");
    float opening = channel_at(*state, loud, 1.6F, RP_CHANNEL_JAW_OPEN);
    assert_near(channel_at(*state, soft, 1.6F, RP_CHANNEL_JAW_OPEN) / opening, 0.58, 1e-4);
    assert_near(channel_at(*state, track_of(*state, 0, PAPA), 1.6F, RP_CHANNEL_JAW_OPEN), 0, 0);
    assert_near(channel_at(*state, sad, 1.6F, RP_CHANNEL_JAW_OPEN) / opening, 0.6, 1e-4);
    assert_near(channel_at(*state, sad, 1.6F, RP_CHANNEL_MOUTH_AA), 0.7, 1e-4);
}

TEST(a_stress_moves_brows_head_and_chest_and_then_lets_go) {
    const rp_voice_track *track = track_of(*state, 0, "`stresses`: [[0.6, 1]]");
    rp_face_expression stressed = face_at(*state, track, 0.64F);
    assert_near(stressed.head_pitch, 4 * M_PI / 180, 1e-5);
    assert_true(stressed.channels[RP_CHANNEL_BROW_RAISE] > 0.3F);
    assert_true(stressed.chest_pitch > 0 && stressed.head_yaw != 0 && stressed.head_roll != 0);
    rp_face_expression later = face_at(*state, track, 1.4F);
    assert_near(fabsf(later.head_pitch) + fabsf(later.head_yaw) + later.chest_pitch, 0, 0);

    rp_face_expression loud = face_at(*state, track_of(*state, 100, PAPA), 1);
    assert_near(loud.head_pitch, -3 * M_PI / 180, 1e-5);
    assert_near(loud.chest_pitch, 2 * M_PI / 180, 1e-5);
}

TEST(nothing_jumps_from_before_a_line_until_after_it) {
    const rp_voice_track *track = track_of(
        *state, 100,
        PAPA ", `stresses`: [[0.05, 1], [1.95, 1]], `emotions`: [[0, `anger`, 9], [1, `joy`, 9]]");
    rp_face_expression before = face_at(*state, track, -1);
    for (int millisecond = -1000; millisecond < 3000; millisecond++) {
        rp_face_expression face = face_at(*state, track, (float)millisecond / 1000);
        for (rp_face_channel channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
            assert_near(face.channels[channel], before.channels[channel], 0.05);
        }
        assert_near(face.head_pitch, before.head_pitch, 0.002);
        assert_near(face.head_yaw, before.head_yaw, 0.002);
        before = face;
    }
}

TEST(emotion_changes_within_a_line_unless_a_designer_has_set_it) {
    const char *heard = "`emotions`: [[0, `anger`, 10], [1, `joy`, 5]]";
    const rp_voice_track *track = track_of(*state, 0, heard);
    assert_near(channel_at(*state, track, 0.5F, RP_CHANNEL_BROW_LOWER), 1, 1e-4);
    assert_near(channel_at(*state, track, 1.5F, RP_CHANNEL_BROW_LOWER), 0, 1e-4);
    assert_near(channel_at(*state, track, 1.5F, RP_CHANNEL_SMILE), 0.45, 1e-4);

    track = track_of(*state, 0,
                     rp_arena_format(&((studio *)*state)->arena, "%s, %s", heard,
                                     "`override`: {`emotion`: `sadness`}"));
    assert_near(face_at(*state, track, 0.5F).feeling.valence, -0.4, 1e-6);
    assert_near(face_at(*state, track, 1.5F).feeling.arousal, -0.3, 1e-6);
}

TEST(a_mood_shows_alone_and_counts_by_its_strength_against_a_voice) {
    studio *self = *state;
    const rp_voice_track *track = track_of(self, 0, "`emotions`: [[0, `sadness`, 2]]");
    const rp_feeling mood = {0.6F, 0};
    // The voice is (-0.16, -0.12), a third as strong as the mood.
    rp_feeling mixed = rp_express(self->poses, track, 1, mood).feeling;
    assert_near(mixed.valence, 0.75 * 0.6 - 0.25 * 0.16, 1e-6);
    assert_near(mixed.arousal, -0.25 * 0.12, 1e-6);
    assert_near(rp_express(self->poses, track, 3, mood).feeling.valence, 0.6, 1e-6);
}

TEST(a_game_s_poses_blend_by_angle_and_distance) {
    studio *self = *state;
    self->poses = rp_face_poses_read(
        &self->arena, &self->report,
        json(self, "{`fear`: {`valence`: 0, `arousal`: 1, `pose`: {`eye_wide`: 1}},"
                   " `anger`: {`valence`: -1, `arousal`: 0, `pose`: {`sneer`: 1}}}"));
    assert_int_equal(self->report.error_count, 0);
    assert_near(mood_face(self, 0, 0.5F).channels[RP_CHANNEL_EYE_WIDE], 0.5, 1e-4);
    assert_near(mood_face(self, -1, 0).channels[RP_CHANNEL_SNEER], 1, 1e-4);
    assert_near(mood_face(self, -1, 0).channels[RP_CHANNEL_BROW_LOWER], 0, 1e-4);
    assert_near(mood_face(self, -1, 1).channels[RP_CHANNEL_SNEER], 0.5, 1e-4);
    assert_near(mood_face(self, -1, 1).channels[RP_CHANNEL_EYE_WIDE], 0.5, 1e-4);
    assert_near(mood_face(self, 0.9F, 0.4F).channels[RP_CHANNEL_SMILE], 0.9, 1e-4);
}

TEST(mistakes_are_named_with_their_places) {
    studio *self = *state;
    static const char *const tracks[][2] = {
        {"{`version`: 2}", "file:1:13: only version 1"},
        {"{`version`: 1}", "seconds"},
        {"{`version`: 1, `seconds`: 1, `shapes`: [[0]]}", "file:1:41: each of \"shapes\""},
        {"{`version`: 1, `seconds`: 1, `shapes`: [[0, `ah`]]}", "file:1:45: "},
        {"{`version`: 1, `seconds`: 1, `stresses`: [[1, 1], [0, 1]]}", "file:1:52: "},
        {"{`version`: 1, `seconds`: 1, `override`: {`emotion`: `joy`, `level`: 11}}", "level"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(tracks); index++) {
        rp_voice_track track;
        assert_false(
            rp_voice_track_read(&track, &self->arena, &self->report, json(self, tracks[index][0])));
        assert_contains(last_error(self), tracks[index][1]);
    }
    static const char *const poses[][2] = {
        {"{`fear`: {}}", "\"fear\" needs a \"valence\""},
        {"{`joy`: {`pose`: {`grin`: 1}}}", "file:1:19: "},
        {"{`joy`: {`shapes`: {`rest`: {}}}}", "at rest is given by \"pose\""},
    };
    for (size_t index = 0; index < RP_COUNT_OF(poses); index++) {
        rp_face_poses_read(&self->arena, &self->report, json(self, poses[index][0]));
        assert_contains(last_error(self), poses[index][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(lips_touch_for_a_whole_frame_even_in_a_pose_that_drops_the_jaw),
        STUDIO_TEST(the_mouth_is_shut_in_pauses_and_around_the_line_however_loud_they_are),
        STUDIO_TEST(a_consonant_takes_on_the_lips_of_the_vowel_that_follows),
        STUDIO_TEST(loudness_and_emotion_set_the_opening_and_change_the_shapes),
        STUDIO_TEST(a_stress_moves_brows_head_and_chest_and_then_lets_go),
        STUDIO_TEST(nothing_jumps_from_before_a_line_until_after_it),
        STUDIO_TEST(emotion_changes_within_a_line_unless_a_designer_has_set_it),
        STUDIO_TEST(a_mood_shows_alone_and_counts_by_its_strength_against_a_voice),
        STUDIO_TEST(a_game_s_poses_blend_by_angle_and_distance),
        STUDIO_TEST(mistakes_are_named_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
