// Chains and sheets against what mechanics says of them.
#include "anim/solver_math.h"
#include "secondary/mannequin.h"
#include "secondary/wind.h"

#define ROPE(keys) "{'version': 1, 'physics': [{'type': 'chain', 'bones': ['rope0'], " keys "}]}"
#define FREE "'damping': 0, 'drag': 0"
#define COAT(keys)                                                                          \
    "{'version': 1, 'colliders': {'leg': {'bone': 'thigh', 'to': 'shin', 'radius': 0.07}}," \
    "'physics': [{'type': 'sheet', 'bones': ['coat0_0', 'coat1_0', 'coat2_0', 'coat3_0',"   \
    "'coat4_0', 'coat5_0', 'coat6_0', 'coat7_0'], 'colliders': ['leg'], " keys "}]}"

static const float gravity = 9.8F;
static const rp_vec3 down = {0, -1, 0};

static mannequin *open_rope(const char *file, uint32_t bones, rp_vec3 step) {
    return mannequin_open(
        &(mannequin_options){.file = file, .rope_bones = bones, .rope_step = step});
}

static mannequin *open_coat(const char *file) {
    return mannequin_open(&(mannequin_options){.file = file});
}

static rp_vec3 bone_of(const mannequin *self, uint32_t bone) {
    return rp_vec3_subtract(rope_place(self, bone + 1), rope_place(self, bone));
}

// The hips bob and turn, the leg kicks, and the actor speeds up and slows down.
static void dance(mannequin *self, float time) {
    mannequin_shift(self, "hips", (rp_vec3){0.1F * sinf(5 * time), 0.05F * sinf(11 * time), 0});
    mannequin_turn(self, "thigh", degrees_about(RP_LEFT, 50 * sinf(7 * time)));
    self->frame.rotation = degrees_about(RP_UP, 60 * sinf(3 * time));
    self->frame.velocity = (rp_vec3){0, 0, 3 - 3 * cosf(2.5F * time)};
}

// Bones only turn, so their lengths would hold whatever the solver did. Its own particles are
// measured too.
static void assert_lengths(const mannequin *self, uint32_t bones, float length) {
    const rp_vec3_row *places = self->wearer->swing->places;
    for (uint32_t bone = 0; bone < bones; bone++) {
        assert_near(rp_vec3_length(bone_of(self, bone)), length, length / 100);
        assert_near(
            rp_vec3_distance(rp_slot_get(&places[bone], 0), rp_slot_get(&places[bone + 1], 0)),
            length, length / 100);
    }
}

TEST(a_chain_keeps_its_length_and_comes_to_rest) {
    const struct {
        uint32_t bones;
        float length;
        bool is_coarse;
    } cases[] = {{1, 0.3F, false}, {4, 0.1F, false},  {12, 0.05F, false}, {32, 0.02F, false},
                 {4, 0.1F, true},  {12, 0.05F, true}, {32, 0.02F, true}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        uint32_t bones = cases[index].bones;
        mannequin *self =
            open_rope(ROPE("'damping': 2"), bones, (rp_vec3){cases[index].length, 0, 0});
        self->frame.is_coarse = cases[index].is_coarse;
        for (uint32_t frame = 0; frame < 180; frame++) {
            dance(self, (float)frame / 60);
            mannequin_frame(self, 1.0F / 60);
            assert_lengths(self, bones, cases[index].length);
        }
        self->frame.velocity = (rp_vec3){0};
        mannequin_wait(self, 10);
        rp_vec3 tip = rope_place(self, bones);
        rp_vec3 plumb =
            rp_vec3_along(rope_place(self, 0), down, (float)bones * cases[index].length);
        assert_near(rp_vec3_distance(tip, plumb), 0, 0.001);
        mannequin_wait(self, 1);
        assert_near(rp_vec3_distance(rope_place(self, bones), tip), 0, 0);
        mannequin_close(self);
    }
}

// The mean time between the tip's passes in one direction.
static float period_of(mannequin *self, uint32_t tip, float frame_seconds) {
    float first = 0;
    float last = 0;
    uint32_t passes = 0;
    for (uint32_t frame = 0; passes < 9; frame++) {
        assert_true((float)frame * frame_seconds < 30);
        float before = rope_place(self, tip).x;
        mannequin_frame(self, frame_seconds);
        float after = rope_place(self, tip).x;
        if (before > 0 && after <= 0) {
            last = ((float)frame + before / (before - after)) * frame_seconds;
            first = passes++ == 0 ? last : first;
        }
    }
    mannequin_close(self);
    return (last - first) / 8;
}

static rp_vec3 tilted(float length) {
    return rp_quat_rotate(degrees_about(RP_FORWARD, 4), (rp_vec3){0, -length, 0});
}

TEST(a_pendulum_has_its_period_at_any_frame_rate) {
    const float rates[] = {24, 60, 144, 240};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        assert_near(period_of(open_rope(ROPE(FREE), 1, tilted(0.5F)), 1, 1 / rates[index]),
                    2 * RP_PI * sqrtf(0.5F / gravity), 0.005);
    }
    assert_near(period_of(open_rope(ROPE(FREE ", 'gravity': 1.6"), 1, tilted(0.1F)), 1, 0.01F),
                2 * RP_PI * sqrtf(0.1F / 1.6F), 0.005);
}

// Two equal masses have a slow mode of (2 - sqrt 2) g / l. A long chain nears the first root of the
// Bessel function J0, with each mass standing for the half bones on both its sides.
TEST(the_bones_of_a_chain_pull_on_each_other) {
    assert_near(period_of(open_rope(ROPE(FREE), 2, tilted(0.3F)), 2, 0.01F),
                2 * RP_PI * sqrtf(0.3F / gravity / (2 - sqrtf(2))), 0.01);
    assert_near(period_of(open_rope(ROPE(FREE), 10, tilted(0.1F)), 10, 0.01F),
                4 * RP_PI / 2.4048F * sqrtf(1.05F / gravity), 0.02);
}

// The steps themselves damp a bone by its tension: at g / l times their length.
TEST(damping_takes_a_swing_down_at_half_its_rate) {
    mannequin *self = open_rope(ROPE("'damping': 1, 'drag': 0"), 1, tilted(0.5F));
    float period = 2 * RP_PI / sqrtf(gravity / 0.5F - 0.25F);
    for (uint32_t frame = 0; frame < 200; frame++) {
        mannequin_frame(self, period / 100);
    }
    assert_near(degrees_between(bone_of(self, 0), down),
                4 * expf(-(1 + gravity / 0.5F / 120) * period), 0.02);
    mannequin_close(self);
}

static float settled_degrees(mannequin *self, rp_vec3 from) {
    mannequin_wait(self, 6);
    float degrees = degrees_between(bone_of(self, 0), from);
    mannequin_close(self);
    return degrees;
}

static float degrees_of_slope(float slope) {
    return atanf(slope) / RP_RADIANS_PER_DEGREE;
}

TEST(stiffness_holds_a_level_bone_up_against_its_weight) {
    mannequin *self = open_rope(ROPE("'stiffness': 100"), 1, (rp_vec3){0.2F, 0, 0});
    assert_near(settled_degrees(self, RP_LEFT), degrees_of_slope(gravity / (100 * 0.2F)), 0.1);
}

TEST(wind_and_travel_both_blow_a_bone_out_by_its_drag) {
    for (int is_wind = 0; is_wind < 2; is_wind++) {
        mannequin *self = open_rope(ROPE("'drag': 2"), 1, (rp_vec3){0, -0.3F, 0});
        mannequin_wait(self, 2); // it is asleep by now
        self->frame.rotation = degrees_about(RP_UP, 90);
        self->frame.wind.x = is_wind ? -3 : 0;
        self->frame.velocity.x = is_wind ? 0 : 3;
        assert_near(settled_degrees(self, (rp_vec3){0, -gravity, -2 * 3}), 0, 0.1);
    }
}

TEST(an_actor_that_speeds_up_leaves_a_bone_behind_by_its_inertia) {
    mannequin *self = open_rope(ROPE("'drag': 0, 'inertia': 0.5"), 1, (rp_vec3){0, -0.3F, 0});
    for (uint32_t frame = 0; frame < 300; frame++) {
        self->frame.velocity.z += 6.0F / 60;
        mannequin_frame(self, 1.0F / 60);
    }
    assert_near(degrees_between(bone_of(self, 0), (rp_vec3){0, -gravity, -3}), 0, 0.1);
    mannequin_close(self);
}

TEST(cones_hold_in_every_frame) {
    mannequin *self = open_rope(ROPE("'cone': [10, 40]"), 4, (rp_vec3){0.1F, 0, 0});
    float widest[4] = {0};
    for (uint32_t frame = 0; frame < 300; frame++) {
        dance(self, (float)frame / 100);
        mannequin_frame(self, 0.01F);
        for (uint32_t bone = 0; bone < 4; bone++) {
            widest[bone] = fmaxf(widest[bone], degrees_between(bone_of(self, bone), RP_LEFT));
        }
    }
    for (uint32_t bone = 0; bone < 4; bone++) {
        assert_near(widest[bone], 10 + 10 * bone, 0.05);
    }
    mannequin_close(self);
}

TEST(a_bend_limit_keeps_a_chain_from_kinking) {
    mannequin *self = open_rope(ROPE("'bend': 20"), 4, (rp_vec3){0.1F, 0, 0});
    float sharpest = 0;
    for (uint32_t frame = 0; frame < 300; frame++) {
        dance(self, (float)frame / 100);
        mannequin_frame(self, 0.01F);
        for (uint32_t bone = 1; bone < 4; bone++) {
            sharpest =
                fmaxf(sharpest, degrees_between(bone_of(self, bone - 1), bone_of(self, bone)));
        }
    }
    assert_near(sharpest, 20, 0.05);
    self->frame.velocity = (rp_vec3){0};
    assert_near(settled_degrees(self, down), 0, 0.1);
}

TEST(a_bone_comes_to_lie_on_a_sphere_or_on_the_ground) {
    mannequin *self = open_rope(
        "{'version': 1, 'colliders': {'ball': {'bone': 'hook', 'offset': [0, -0.4, 0], 'radius': "
        "0.35}}, 'physics': [{'type': 'chain', 'bones': ['rope0'], 'radius': 0.05, 'colliders': "
        "['ball']}]}",
        1, (rp_vec3){0.4F, 0, 0});
    assert_near(settled_degrees(self, down), 60, 0.1); // an equilateral triangle

    self = open_rope(ROPE("'radius': 0.05"), 1, (rp_vec3){0.4F, 0, 0});
    self->frame.ground = 2.75F;
    assert_near(settled_degrees(self, down), 60, 0.1);
    self = open_rope(ROPE("'ground': false"), 1, (rp_vec3){0.4F, 0, 0});
    self->frame.ground = 2.75F;
    assert_near(settled_degrees(self, down), 0, 0.1);
}

// The hook turns slowly, and its cone drags the bone through a thin bar.
TEST(a_bone_that_slips_round_a_collider_is_not_flung) {
    mannequin *self = open_rope(
        "{'version': 1, 'colliders': {'bar': {'bone': 'thigh', 'offset': [0.05, 1.84, -1], "
        "'to_offset': [0.05, 1.84, 1], "
        "'radius': 0.05}},"
        "'physics': [{'type': 'chain', 'bones': ['rope0'], 'radius': 0, 'cone': 25, "
        "'gravity': 0, 'stiffness': 20, 'colliders': ['bar']}]}",
        1, (rp_vec3){0, -0.3F, 0});
    uint32_t fast_frames = 0;
    for (uint32_t frame = 0; frame < 600; frame++) {
        rp_vec3 before = rope_place(self, 1);
        rp_wearer_turn(self->wearer, rp_outfit_find_bone(self->outfit, "hook"),
                       degrees_about(RP_FORWARD, (float)frame / 8));
        mannequin_frame(self, 1.0F / 120);
        fast_frames += rp_vec3_distance(rope_place(self, 1), before) * 120 > 1;
    }
    assert_int_equal(fast_frames, 1);
    mannequin_close(self);
}

static float distance_from_leg(const mannequin *self, rp_vec3 place) {
    rp_vec3 hip = place_of(self, "thigh");
    rp_vec3 leg = rp_vec3_subtract(place_of(self, "shin"), hip);
    float part = rp_vec3_dot(rp_vec3_subtract(place, hip), leg) / rp_vec3_dot(leg, leg);
    return rp_vec3_distance(place, rp_vec3_along(hip, leg, rp_clamp(part, 0, 1)));
}

TEST(a_kicking_leg_stays_inside_a_coat) {
    const float rates[] = {24, 100, 240};
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        mannequin *self = open_coat(COAT("'closed': true, 'radius': 0.03, 'stiffness': 10"));
        float nearest = 1;
        for (uint32_t frame = 0; (float)frame < 4 * rates[index]; frame++) {
            dance(self, (float)frame / rates[index]);
            mannequin_frame(self, 1 / rates[index]);
            for (uint32_t point = 0; point < 24; point++) {
                nearest = fminf(
                    nearest, distance_from_leg(self, coat_place(self, point / 3, 1 + point % 3)));
            }
        }
        assert_near(nearest, 0.1, 0.001);
        mannequin_close(self);
    }
}

// The thigh rises between two chains, whose points it could miss.
TEST(a_leg_does_not_slip_between_the_chains_of_a_sheet) {
    mannequin *self = open_coat(COAT("'closed': true, 'radius': 0, 'links': [0.8, 1.5]"));
    for (uint32_t frame = 0; frame < 300; frame++) {
        mannequin_turn(self, "thigh", degrees_about(RP_LEFT, -fminf((float)frame, 45)));
        mannequin_frame(self, 1.0F / 60);
    }
    rp_vec3 middle = rp_vec3_blend(coat_place(self, 0, 2), coat_place(self, 1, 2), 0.5F);
    assert_true(distance_from_leg(self, middle) > 0.065F);
    assert_true(middle.z > 0.25F);
    mannequin_close(self);
}

TEST(a_stiff_coat_that_is_pressed_on_the_ground_lies_still) {
    mannequin *self = open_coat(COAT("'closed': true, 'stiffness': 170, 'bend': 20"));
    self->frame.ground = 0.55F;
    for (uint32_t frame = 0; frame < 90; frame++) {
        dance(self, (float)frame / 60);
        mannequin_frame(self, 1.0F / 60);
    }
    mannequin_wait(self, 10);
    for (uint32_t chain = 0; chain < 8; chain++) {
        rp_vec3 hem = coat_place(self, chain, 3);
        mannequin_frame(self, 1.0F / 60);
        assert_near(hem.y, 0.57, 0.001);
        assert_near(rp_vec3_distance(coat_place(self, chain, 3), hem) * 60, 0, 0.05);
    }
    mannequin_close(self);
}

// They are solved side by side, whatever their lengths and settings.
TEST(a_chain_moves_the_same_beside_others) {
    rp_vec3 step = {0.1F, 0, 0};
    mannequin *alone = open_rope(ROPE("'stiffness': 5"), 2, step);
    mannequin *among = open_rope(
        "{'version': 1, 'colliders': {'all': {'bone': 'hook', 'radius': 0.5}}, 'physics': ["
        "{'type': 'chain', 'bones': ['coat0_0'], 'gravity': 1, 'cone': 5, 'colliders': ['all']},"
        "{'type': 'chain', 'bones': ['rope0'], 'stiffness': 5}, {'type': 'chain', 'bones': "
        "['pouch'], 'strength': 0}]}",
        2, step);
    for (uint32_t frame = 0; frame < 120; frame++) {
        dance(alone, (float)frame / 60);
        dance(among, (float)frame / 60);
        mannequin_frame(alone, 1.0F / 60);
        mannequin_frame(among, 1.0F / 60);
        assert_near(rp_vec3_distance(rope_place(alone, 2), rope_place(among, 2)), 0, 1e-4);
    }
    mannequin_close(alone);
    mannequin_close(among);
}

// A spin flings the hem out until the links are taut.
static mannequin *spin(const char *file) {
    mannequin *self = open_coat(file);
    for (uint32_t frame = 0; frame < 600; frame++) {
        self->frame.rotation = rp_quat_about(RP_UP, (float)frame * 5 / 120);
        mannequin_frame(self, 1.0F / 120);
    }
    return self;
}

static float hem_stretch(const mannequin *self, uint32_t chain) {
    float at_rest = 2 * 0.2F * sinf(RP_PI / 8);
    return rp_vec3_distance(coat_place(self, chain, 3), coat_place(self, chain + 1, 3)) / at_rest;
}

TEST(links_hold_a_sheet_together_and_an_open_one_parts_at_its_ends) {
    mannequin *closed = spin(COAT("'closed': true, 'links': [0.5, 1.3]"));
    mannequin *open = spin(COAT("'links': [0.5, 1.3]"));
    for (uint32_t chain = 0; chain < 8; chain++) {
        assert_near(hem_stretch(closed, chain), 1.3, 0.05);
        assert_true(chain < 7 ? hem_stretch(open, chain) < 1.35F : hem_stretch(open, chain) > 2);
    }
    mannequin_close(closed);
    mannequin_close(open);
}

TEST(motion_is_alike_at_24_and_240_frames_a_second) {
    const char *file = ROPE("'stiffness': 10, 'cone': 100");
    mannequin *slow = open_rope(file, 4, (rp_vec3){0, -0.1F, -0.1F});
    mannequin *fast = open_rope(file, 4, (rp_vec3){0, -0.1F, -0.1F});
    rp_vec3 start = rope_place(fast, 4);
    float furthest = 0;
    for (uint32_t frame = 1; frame <= 1200; frame++) {
        dance(fast, (float)frame / 240);
        mannequin_frame(fast, 1.0F / 240);
        if (frame % 10 == 0) {
            dance(slow, (float)frame / 240);
            mannequin_frame(slow, 1.0F / 24);
            assert_near(rp_vec3_distance(rope_place(slow, 4), rope_place(fast, 4)), 0, 0.01);
            furthest = fmaxf(furthest, rp_vec3_distance(rope_place(fast, 4), start));
        }
    }
    assert_true(furthest > 0.4F);
    mannequin_close(slow);
    mannequin_close(fast);
}

// Each step is spread over ten frames, in which the bob must not stand and then jump.
TEST(slow_motion_is_smooth_and_a_hit_stop_changes_nothing) {
    mannequin *self = open_rope(ROPE(FREE), 1, (rp_vec3){0.5F, 0, 0});
    mannequin *plain = open_rope(ROPE(FREE), 1, (rp_vec3){0.5F, 0, 0});
    mannequin_wait(self, 0.25F);
    for (uint32_t frame = 0; frame < 200; frame++) {
        rp_vec3 before = rope_place(self, 1);
        mannequin_frame(self, 0);
        assert_near(rp_vec3_distance(rope_place(self, 1), before), 0, 0);
        mannequin_frame(self, 1.0F / 1200);
        float speed = sqrtf(2 * gravity * (3 - before.y));
        assert_near(rp_vec3_distance(rope_place(self, 1), before) * 1200, speed, speed / 3);
    }
    mannequin_wait(plain, 0.25F + 200.0F / 1200);
    assert_near(rp_vec3_distance(rope_place(self, 1), rope_place(plain, 1)), 0, 1e-4);
    mannequin_close(self);
    mannequin_close(plain);
}

static void assert_hangs_still(mannequin *self) {
    for (uint32_t frame = 0; frame < 30; frame++) {
        mannequin_frame(self, 1.0F / 60);
        for (uint32_t chain = 0; chain < 8; chain++) {
            rp_vec3 way = rp_vec3_subtract(coat_place(self, chain, 3), coat_place(self, chain, 0));
            assert_near(degrees_between(way, down), 0, 0.1);
        }
    }
}

TEST(cuts_leaps_and_long_frames_fling_nothing) {
    mannequin *self = open_coat(COAT("'closed': true, 'drag': 0"));
    assert_hangs_still(self);
    self->frame.rotation = degrees_about(RP_UP, 170);
    assert_hangs_still(self);
    mannequin_shift(self, "hips", (rp_vec3){1, 0, 0});
    assert_hangs_still(self);
    self->frame.velocity.x = 30;
    self->frame.is_cut = true;
    mannequin_frame(self, 1.0F / 60);
    self->frame.is_cut = false;
    assert_hangs_still(self);
    self->frame.velocity.x = 0;
    mannequin_frame(self, 1e9F);
    assert_hangs_still(self);
    mannequin_close(self);
}

TEST(numbers_that_are_none_are_outlived) {
    const float poisons[] = {NAN, INFINITY, -INFINITY, 1e30F};
    for (size_t index = 0; index < RP_COUNT_OF(poisons); index++) {
        float poison = poisons[index];
        rp_vec3 vector = {poison, poison, poison};
        mannequin *self = open_coat(COAT("'closed': true"));
        rp_swing_frame sound = self->frame;
        self->frame = (rp_swing_frame){
            .rotation = {poison, 0, 0, 1}, .velocity = vector, .wind = vector, .ground = poison};
        mannequin_frame(self, poison);
        mannequin_frame(self, 1.0F / 60);
        assert_true(rp_vec3_is_finite(coat_place(self, 0, 3)));
        self->frame = sound;
        mannequin_shift(self, "hips", vector);
        mannequin_frame(self, 1.0F / 60);
        mannequin_shift(self, "hips", (rp_vec3){0});
        mannequin_frame(self, 1.0F / 60);
        assert_true(rp_vec3_is_finite(coat_place(self, 0, 3)));
        mannequin_wait(self, 6);
        assert_hangs_still(self);
        mannequin_close(self);
    }
}

TEST(a_sleeping_chain_takes_no_steps_and_wakes_when_it_is_moved) {
    mannequin *self = open_rope(ROPE("'drag': 0"), 1, (rp_vec3){0, -0.3F, 0});
    mannequin_wait(self, 1);
    float calm_seconds = self->wearer->swing->calm_seconds;
    mannequin_wait(self, 1);
    assert_near(self->wearer->swing->calm_seconds, calm_seconds, 0);
    mannequin_shift(self, "hips", (rp_vec3){0.03F, 0, 0});
    mannequin_frame(self, 1.0F / 60);
    assert_near(bone_of(self, 0).x, -0.03, 0.003);
    mannequin_close(self);
}

TEST(a_bone_of_the_rig_can_swing_and_a_last_bone_swings_by_its_tip) {
    mannequin *self = open_coat("{'version': 1, 'physics': [{'type': 'chain', 'bones': ['pouch']},"
                                "{'type': 'chain', 'bones': ['wrist'], 'tip': 0.1},"
                                "{'type': 'chain', 'bones': ['tasset'], 'tip': [0, 0, 0.1]}]}");
    mannequin_turn(self, "pouch", degrees_about(RP_LEFT, 80));
    mannequin_wait(self, 6);
    assert_near(rp_vec3_distance(place_of(self, "pouch_end"), (rp_vec3){-0.2F, 0.8F, 0}), 0, 0.001);
    assert_near(degrees_between(matrix_of(self, "wrist").x, down), 0, 0.1);
    assert_near(degrees_between(matrix_of(self, "tasset").z, down), 0, 0.1);
    mannequin_close(self);
}

TEST(gusts_keep_to_their_bounds_and_travel_with_the_wind) {
    const rp_weather weather = {{5, 0, 0}, 0.5F, 2};
    float sum = 0;
    float least = INFINITY;
    float most = 0;
    for (uint32_t sample = 0; sample < 4000; sample++) {
        double seconds = 1e6 + sample * 0.05;
        rp_vec3 wind = rp_wind_at(&weather, (rp_vec3){0}, seconds);
        rp_vec3 downwind = rp_wind_at(&weather, (rp_vec3){10, 0, 7}, seconds + 2);
        assert_near(rp_vec3_distance(wind, downwind), 0, 1e-3);
        sum += wind.x;
        least = fminf(least, wind.x);
        most = fmaxf(most, wind.x);
    }
    assert_near(sum / 4000, 5, 0.05);
    assert_near(least, 2.6, 0.1);
    assert_near(most, 7.4, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_keeps_its_length_and_comes_to_rest),
        cmocka_unit_test(a_pendulum_has_its_period_at_any_frame_rate),
        cmocka_unit_test(the_bones_of_a_chain_pull_on_each_other),
        cmocka_unit_test(damping_takes_a_swing_down_at_half_its_rate),
        cmocka_unit_test(stiffness_holds_a_level_bone_up_against_its_weight),
        cmocka_unit_test(wind_and_travel_both_blow_a_bone_out_by_its_drag),
        cmocka_unit_test(an_actor_that_speeds_up_leaves_a_bone_behind_by_its_inertia),
        cmocka_unit_test(cones_hold_in_every_frame),
        cmocka_unit_test(a_bend_limit_keeps_a_chain_from_kinking),
        cmocka_unit_test(a_bone_comes_to_lie_on_a_sphere_or_on_the_ground),
        cmocka_unit_test(a_bone_that_slips_round_a_collider_is_not_flung),
        cmocka_unit_test(a_kicking_leg_stays_inside_a_coat),
        cmocka_unit_test(a_leg_does_not_slip_between_the_chains_of_a_sheet),
        cmocka_unit_test(a_stiff_coat_that_is_pressed_on_the_ground_lies_still),
        cmocka_unit_test(a_chain_moves_the_same_beside_others),
        cmocka_unit_test(links_hold_a_sheet_together_and_an_open_one_parts_at_its_ends),
        cmocka_unit_test(motion_is_alike_at_24_and_240_frames_a_second),
        cmocka_unit_test(slow_motion_is_smooth_and_a_hit_stop_changes_nothing),
        cmocka_unit_test(cuts_leaps_and_long_frames_fling_nothing),
        cmocka_unit_test(numbers_that_are_none_are_outlived),
        cmocka_unit_test(a_sleeping_chain_takes_no_steps_and_wakes_when_it_is_moved),
        cmocka_unit_test(a_bone_of_the_rig_can_swing_and_a_last_bone_swings_by_its_tip),
        cmocka_unit_test(gusts_keep_to_their_bounds_and_travel_with_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
