// Records the eyes as a laboratory would, and compares what it finds with the figures for people.
#include "face/face.h"
#include "riposte/client.h"
#include "support/check.h"

#define DEGREES RP_RADIANS_PER_DEGREE

enum { TARGET = 7, SAMPLES_IN_SECOND = 2000 };

// A head at the origin, which may turn, and a target that may go round it.
typedef struct {
    uint32_t target;
    rp_talk talk;
    float metres;
    rp_eye_angles target_start;
    float target_speed;
    float target_hop; // aside in every second second
    float head_speed;
    bool has_mood_and_dies; // joy from 1 s on, and death at 5 s
    uint32_t seed;

    rp_arena arena;
    rp_face_description description;
    rp_face_memory memory;
} subject;

static float target_yaw(const subject *self, double seconds) {
    return self->target_start.yaw + self->target_speed * (float)seconds +
           self->target_hop * (float)((int64_t)floor(seconds / 2) & 1);
}

static rp_face_situation recall(const void *context, double seconds) {
    const subject *self = context;
    return (rp_face_situation){
        .eyes = {.heading.yaw = self->head_speed * (float)seconds,
                 .lead.yaw = self->head_speed * 0.15F,
                 .target = self->target,
                 .focus = {{target_yaw(self, seconds), self->target_start.pitch},
                           1 / rp_max(self->metres, 0.1F)},
                 .talk = self->talk},
        .mood.valence = self->has_mood_and_dies && seconds >= 1 ? 0.8F : 0,
        .is_dead = self->has_mood_and_dies && seconds >= 5};
}

static rp_visage face_at(subject *self, double seconds) {
    if (self->description.morphs == NULL) {
        self->description = rp_face_description_read(&self->arena, &(rp_report){0}, NULL);
    }
    rp_face_world world = {self, recall};
    rp_face_recall(&self->memory, &world, self->seed, seconds);
    rp_visage face = {.expression =
                          rp_face_express(&self->description, &self->memory,
                                          &(rp_face_speech){.seconds_since_change = 1}, seconds)};
    float yaw = self->head_speed * (float)seconds;
    rp_head_axes head = {rp_vec3_facing(yaw + RP_PI / 2, 0), {0, 1, 0}, rp_vec3_facing(yaw, 0)};
    rp_face_look(&face, &self->description, &self->memory, &head, seconds);
    return face;
}

static double degrees_between(rp_eye_angles first, rp_eye_angles second) {
    return hypotf(rp_wrap_angle(first.yaw - second.yaw), first.pitch - second.pitch) / DEGREES;
}

typedef struct {
    double began;
    double seconds;
    double degrees;
    double peak_speed;
} saccade;

// The next stretch in which the gaze moves. Between two it must stand quite still.
static saccade next_saccade(subject *self, uint32_t *sample) {
    const double gap = 1.0 / SAMPLES_IN_SECOND;
    rp_eye_angles start = face_at(self, *sample * gap).glance.focus.bearing;
    rp_eye_angles last = start;
    saccade found = {0};
    for (;;) {
        rp_eye_angles gaze = face_at(self, ++*sample * gap).glance.focus.bearing;
        double speed = degrees_between(last, gaze) / gap;
        if (speed < 0.05 && found.seconds > 0) {
            found.degrees = degrees_between(start, gaze);
            return found;
        }
        found.began = found.seconds == 0 ? *sample * gap : found.began;
        found.seconds += speed < 0.05 ? 0 : gap;
        found.peak_speed = fmax(found.peak_speed, speed);
        last = gaze;
    }
}

// People take 21 ms and 2.2 ms a degree. They peak near 400 degrees a second in a saccade of 10
// degrees, and at 500 to 700 in the largest.
TEST(saccades_follow_the_main_sequence) {
    static const struct {
        float degrees;
        double least_peak;
        double most_peak;
    } sizes[] = {{5, 180, 300}, {10, 300, 450}, {20, 420, 600}, {40, 500, 700}};
    for (size_t index = 0; index < RP_COUNT_OF(sizes); index++) {
        subject self = {
            .target = TARGET, .metres = 100, .target_hop = sizes[index].degrees * DEGREES};
        uint32_t count = 0;
        for (uint32_t sample = SAMPLES_IN_SECOND; sample < 21 * SAMPLES_IN_SECOND;) {
            saccade made = next_saccade(&self, &sample);
            if (made.degrees > sizes[index].degrees - 1) {
                count += fabs(made.seconds - (0.021 + 0.0022 * made.degrees)) < 0.004;
                assert_true(made.peak_speed > sizes[index].least_peak);
                assert_true(made.peak_speed < sizes[index].most_peak);
            }
        }
        // Of the ten, one that lasts over 100 ms may run into the next saccade.
        assert_in_range(count, sizes[index].degrees < 36 ? 10 : 8, 10);
        rp_arena_release(&self.arena);
    }
}

// People make two or three saccades a second, counting one or two that are under a degree. Nearly
// all are under 15 degrees, and fewer go up or down than aside.
TEST(idle_eyes_look_about) {
    enum { SECONDS = 120 };
    subject self = {.seed = 5};
    uint32_t counts[3] = {0};
    double ended = -1;
    for (uint32_t sample = 0; sample < SECONDS * SAMPLES_IN_SECOND;) {
        saccade made = next_saccade(&self, &sample);
        counts[(made.degrees > 1) + (made.degrees > 15)]++;
        assert_true(ended < 0 || (made.began - ended > 0.04 && made.began - ended < 1));
        ended = made.began + made.seconds;
    }
    uint32_t total = counts[0] + counts[1] + counts[2];
    assert_in_range(total, 2 * SECONDS, 7 * SECONDS / 2);
    assert_in_range(counts[0], SECONDS, 2 * SECONDS);
    assert_in_range(counts[2], 1, total / 10);
    rp_arena_release(&self.arena);
}

// People blink 10 to 20 times a minute, for 100 to 400 ms, and shut their eyes faster than they
// open them.
TEST(blinks_come_every_2_to_10_seconds_and_shut_by_half_or_more) {
    enum { RATE = 100, SECONDS = 1800 };
    subject self = {.target = TARGET, .metres = 5, .seed = 9};
    uint32_t count = 0;
    double gaps[2] = {100, 0};
    float depths[2] = {1, 0};
    int32_t began = -1;
    int32_t deepest_at = 0;
    float depth = 0;
    for (int32_t sample = 0; sample < SECONDS * RATE; sample++) {
        float blink = face_at(&self, (double)sample / RATE).blink;
        if (blink > 0 && depth == 0) {
            gaps[0] = began > 0 ? fmin(gaps[0], (double)(sample - began) / RATE) : gaps[0];
            gaps[1] = fmax(gaps[1], (double)(sample - began) / RATE);
            began = sample;
        }
        deepest_at = blink > depth ? sample : deepest_at;
        if (blink == 0 && depth > 0 && began > 0) {
            count++;
            assert_in_range(sample - began, RATE / 10, 4 * RATE / 10);
            assert_true(2 * (deepest_at - began) < sample - deepest_at);
            depths[0] = rp_min(depths[0], depth);
            depths[1] = rp_max(depths[1], depth);
        }
        depth = blink > 0 ? rp_max(depth, blink) : 0;
    }
    assert_in_range(count, 10 * SECONDS / 60, 20 * SECONDS / 60);
    assert_true(gaps[0] >= 1.99 && gaps[0] < 2.2);
    assert_true(gaps[1] <= 10.01 && gaps[1] > 9);
    assert_true(depths[0] >= 0.5F && depths[0] < 0.55F);
    assert_true(depths[1] <= 1 && depths[1] > 0.99F);
    rp_arena_release(&self.arena);
}

// Of 100 hops of the target, how many the lids go down after.
static uint32_t count_reflexes(float degrees) {
    subject self = {.target = TARGET, .metres = 100, .target_hop = degrees * DEGREES};
    uint32_t count = 0;
    for (uint32_t hop = 1; hop <= 100; hop++) {
        float deepest = 0;
        for (uint32_t step = 0; step < 6; step++) {
            deepest = rp_max(deepest, face_at(&self, 2.0 * hop + 0.03 + 0.04 * step).blink);
        }
        count += deepest >= 0.45F;
    }
    rp_arena_release(&self.arena);
    return count;
}

TEST(a_large_shift_of_gaze_sets_off_a_blink) {
    assert_in_range(count_reflexes(10), 0, 20);
    assert_in_range(count_reflexes(30), 35, 75);
    assert_in_range(count_reflexes(50), 97, 100);
}

// Outside saccades, people's eyes move at 0.9 or more of a slow target's speed.
TEST(the_eyes_pursue_smoothly_and_catch_up_with_what_is_fast) {
    static const struct {
        float speed;
        double least_gain;
        double most_gain;
        double furthest_behind;
    } cases[] = {{10, 0.9, 1, 2}, {30, 0.9, 1, 3.5}, {100, 0.5, 0.7, 11}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        float speed = cases[index].speed * DEGREES;
        subject self = {.target = TARGET, .metres = 20, .target_speed = speed, .head_speed = speed};
        uint32_t smooth_samples = 0;
        rp_glance last = face_at(&self, 1).glance;
        for (uint32_t sample = 201; sample <= 1000; sample++) {
            double seconds = sample / 200.0;
            rp_glance glance = face_at(&self, seconds).glance;
            rp_eye_angles target = {target_yaw(&self, seconds), 0};
            assert_true(degrees_between(glance.focus.bearing, target) <
                        cases[index].furthest_behind);
            if (!last.is_in_saccade && !glance.is_in_saccade) {
                double gain = degrees_between(last.focus.bearing, glance.focus.bearing) * 200 /
                              cases[index].speed;
                assert_true(gain > cases[index].least_gain && gain < cases[index].most_gain);
                smooth_samples++;
            }
            last = glance;
        }
        assert_true(smooth_samples > 500);
        rp_arena_release(&self.arena);
    }
}

TEST(while_the_head_turns_the_eyes_hold_still_in_the_world_and_jump_ahead) {
    subject self = {.head_speed = 60 * DEGREES};
    double ahead = 0;
    uint32_t held = 0;
    rp_visage last = face_at(&self, 0);
    for (uint32_t sample = 1; sample <= 1000; sample++) {
        rp_visage face = face_at(&self, sample / 200.0);
        if (!last.glance.is_in_saccade && !face.glance.is_in_saccade) {
            assert_near(face.eyes[0].yaw - last.eyes[0].yaw, -self.head_speed / 200, 1e-4);
            held++;
        }
        ahead += (face.eyes[0].yaw + face.eyes[1].yaw) / 2 / DEGREES / 1000;
        last = face;
    }
    assert_true(held > 600);
    assert_true(ahead > 1);
    rp_arena_release(&self.arena);
}

static double share_of_eye_contact(rp_talk talk) {
    enum { SAMPLES = 12000 };
    subject self = {.target = TARGET, .talk = talk, .metres = 2, .seed = 3};
    uint32_t count = 0;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        rp_eye_angles gaze = face_at(&self, sample / 10.0).glance.focus.bearing;
        count += degrees_between(gaze, (rp_eye_angles){0}) < 5;
    }
    rp_arena_release(&self.arena);
    return (double)count / SAMPLES;
}

// In conversation people look at the other for 75% of the time that they listen, and for 41% of the
// time that they speak.
TEST(a_speaker_looks_away_more_than_a_listener) {
    assert_near(share_of_eye_contact(RP_TALK_NONE), 1, 0);
    assert_near(share_of_eye_contact(RP_TALK_LISTENING), 0.75, 0.03);
    assert_near(share_of_eye_contact(RP_TALK_SPEAKING), 0.41, 0.03);
}

TEST(the_eyes_converge_keep_their_limits_and_take_the_lids_along) {
    subject near = {.target = TARGET, .metres = 0.3F};
    rp_visage face = face_at(&near, 3);
    assert_near(face.eyes[1].yaw - face.eyes[0].yaw, 2 * atan(0.032 / 0.3), 1e-4);

    // It looks where the head faces, and not at what is behind it.
    subject aside = {.target = TARGET, .metres = 100, .target_start.yaw = 80 * DEGREES};
    assert_near(face_at(&aside, 3).eyes[0].yaw, 35 * DEGREES, 0.005);
    aside.target_start.yaw = 150 * DEGREES;
    assert_near(face_at(&aside, 6).glance.focus.bearing.yaw, 0, 16 * DEGREES);

    subject low = {.target = TARGET, .metres = 100, .target_start.pitch = -21 * DEGREES};
    face = face_at(&low, 3);
    assert_near(face.blink, 0, 0);
    assert_near(face.expression.channels[RP_CHANNEL_BLINK], 0.3, 0.02);
    assert_near(face.expression.channels[RP_CHANNEL_LOOK_DOWN], 0.7, 0.03);
    low.target_start.pitch = 60 * DEGREES;
    face = face_at(&low, 13.01);
    assert_near(face.eyes[0].pitch, 25 * DEGREES, 0.005);
    assert_near(face.expression.channels[RP_CHANNEL_EYE_WIDE], 0.5 * (1 - face.blink), 0.01);
    rp_arena_release(&near.arena);
    rp_arena_release(&aside.arena);
    rp_arena_release(&low.arena);
}

TEST(a_mood_blends_in_and_the_dead_are_still) {
    subject self = {.has_mood_and_dies = true};
    assert_near(face_at(&self, 1).expression.feeling.valence, 0, 0);
    assert_near(face_at(&self, 1.25).expression.feeling.valence, 0.4, 1e-4);
    assert_near(face_at(&self, 1.5).expression.feeling.valence, 0.8, 1e-4);
    for (uint32_t sample = 110; sample < 600; sample++) {
        rp_visage face = face_at(&self, sample / 20.0);
        assert_true(face.blink == 0 && face.eyes[0].yaw == 0 && face.eyes[1].pitch == 0);
        assert_true(face.expression.channels[RP_CHANNEL_SMILE] == 0);
        assert_near(face.expression.channels[RP_CHANNEL_BLINK], 0.7, 1e-6);
    }
    rp_arena_release(&self.arena);
}

TEST(a_face_is_the_same_however_it_came_to_a_moment) {
    subject steady = {.target = TARGET,
                      .talk = RP_TALK_SPEAKING,
                      .metres = 3,
                      .target_speed = 0.4F,
                      .target_hop = 0.6F,
                      .head_speed = 0.3F,
                      .seed = 11};
    face_at(&steady, 0);
    for (uint32_t sample = 1; sample < 3000; sample++) {
        rp_visage face = face_at(&steady, sample / 47.0);
        subject fresh = steady;
        fresh.memory = (rp_face_memory){0};
        rp_visage again = face_at(&fresh, sample / 47.0);
        assert_memory_equal(face.eyes, again.eyes, sizeof face.eyes);
        assert_memory_equal(&face.expression, &again.expression, sizeof face.expression);
    }
    rp_arena_release(&steady.arena);
}

static void add_text(rp_art *art, const char *path, const char *text) {
    assert_int_equal(rp_art_add(art, path, text, strlen(text)), RP_OK);
}

TEST(a_cutscene_directs_a_face_with_no_client) {
    rp_art *art = rp_art_create(NULL);
    add_text(art, "ah.voice.json",
             "{\"version\": 1, \"seconds\": 1, \"shapes\": [[0, \"pbm\"], [0.5, \"aa\"]]}");
    add_text(art, "face.json",
             "{\"version\": 1, \"eyes\": {\"yaw\": 20}, \"morphs\": {\"Shut\": {\"mouth_pbm\": 1},"
             "\"Grin\": {\"smile\": 2e-1, \"frown\": -1}}}");
    rp_face_direction direction = {.size = sizeof direction,
                                   .face = "face.json",
                                   .track = "ah.voice.json",
                                   .seconds = 0.25,
                                   .gaze = {10, 0, 10}};
    rp_face_info info;
    assert_int_equal(rp_art_face(art, &direction, &info), RP_OK);
    assert_null(rp_art_next_problem(art));
    assert_near(info.gaze.yaw, 45 * DEGREES, DEGREES);
    assert_near(info.left_eye.yaw, 20 * DEGREES, DEGREES);
    assert_string_equal(rp_face_channel_name(RP_CHANNEL_SMILE), "smile");
    assert_null(rp_face_channel_name(RP_CHANNEL_COUNT));

    info.channels[RP_CHANNEL_SMILE] = 1;
    info.channels[RP_CHANNEL_FROWN] = 0.05F;
    rp_morph_weight morphs[2];
    assert_int_equal(rp_art_face_morphs(art, "face.json", &info, morphs, 2), 2);
    assert_string_equal(morphs[0].name, "Shut");
    assert_near(morphs[0].weight, 1, 0.05);
    assert_near(morphs[1].weight, 0.15, 1e-6);
    assert_int_equal(rp_art_face_morphs(art, NULL, &info, NULL, 0), RP_CHANNEL_COUNT);

    direction.track = "absent.voice.json";
    assert_int_equal(rp_art_face(art, &direction, &info), RP_OK);
    assert_string_equal(rp_art_next_problem(art), "absent.voice.json:1:1: there is no such file");
    assert_near(info.channels[RP_CHANNEL_MOUTH_PBM], 0, 0);
    direction.seconds = NAN;
    assert_int_equal(rp_art_face(art, &direction, &info), RP_ERROR_ARGUMENT);
    rp_art_destroy(art);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saccades_follow_the_main_sequence),
        cmocka_unit_test(idle_eyes_look_about),
        cmocka_unit_test(blinks_come_every_2_to_10_seconds_and_shut_by_half_or_more),
        cmocka_unit_test(a_large_shift_of_gaze_sets_off_a_blink),
        cmocka_unit_test(the_eyes_pursue_smoothly_and_catch_up_with_what_is_fast),
        cmocka_unit_test(while_the_head_turns_the_eyes_hold_still_in_the_world_and_jump_ahead),
        cmocka_unit_test(a_speaker_looks_away_more_than_a_listener),
        cmocka_unit_test(the_eyes_converge_keep_their_limits_and_take_the_lids_along),
        cmocka_unit_test(a_mood_blends_in_and_the_dead_are_still),
        cmocka_unit_test(a_face_is_the_same_however_it_came_to_a_moment),
        cmocka_unit_test(a_cutscene_directs_a_face_with_no_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
