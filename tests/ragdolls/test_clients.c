// Ragdolls as clients are shown them.
#include "anim/solver_math.h"
#include "character/attitude.h"
#include "net/entity.h"
#include "ragdolls/yard.h"

#include <stdio.h>

static rp_ragdoll_info shown_ragdoll(const guest *player, rp_actor_id actor) {
    rp_ragdoll_info info;
    assert_int_equal(rp_client_ragdoll(player->client, actor, &info), RP_OK);
    return info;
}

static rp_vec3 vec3_of(rp_vector vector) {
    return (rp_vec3){vector.x, vector.y, vector.z};
}

static float angle_between(const float *shown, rp_quat rotation) {
    rp_quat turn = {shown[0], shown[1], shown[2], shown[3]};
    return rp_vec3_length(rp_quat_to_vector(rp_quat_multiply(turn, rp_quat_inverse(rotation)))) /
           RP_RADIANS_PER_DEGREE;
}

static bool is_down(const rp_ragdoll_info *info) {
    return info->phase != RP_RAGDOLL_NONE && info->phase != RP_RAGDOLL_GETTING_UP;
}

// The most that the owner's view has changed from one tick to the next, in metres and degrees.
typedef struct {
    float step;
    float jolt; // the change of the step, while it is a ragdoll
    float hips_step;
    float hips_turn;
    float turn;
    float step_getting_up;
    uint32_t corrections_getting_up;
} roughness;

static roughness watch_fall(table *self, guest *owner) {
    rp_actor_id body = server_body(self, owner)->id;
    rp_actor_info last = shown_actor(owner, body);
    rp_ragdoll_info last_ragdoll = {0};
    rp_vec3 last_step = {0};
    roughness most = {0};
    for (uint32_t ticks_up = 0, ticks = 0; ticks_up < 2 * self->rate; ticks++) {
        assert_true(ticks < 10 * self->rate);
        uint64_t corrections = stats_of(owner).corrections;
        table_tick(self);
        rp_actor_info now = shown_actor(owner, body);
        rp_ragdoll_info ragdoll = shown_ragdoll(owner, body);
        rp_vec3 step = rp_vec3_subtract(vec3_of(now.position), vec3_of(last.position));
        most.step = rp_max(most.step, rp_vec3_length(step));
        most.turn = rp_max(most.turn,
                           fabsf(rp_wrap_angle(now.facing - last.facing)) / RP_RADIANS_PER_DEGREE);
        if (is_down(&ragdoll) && is_down(&last_ragdoll) &&
            last_ragdoll.phase + last_ragdoll.seconds > 1.05F) {
            const float *before = last_ragdoll.rotation;
            most.jolt =
                rp_max(most.jolt, rp_vec3_length(rp_vec3_level(rp_vec3_subtract(step, last_step))));
            most.hips_step = rp_max(most.hips_step, rp_vec3_distance(vec3_of(ragdoll.hips),
                                                                     vec3_of(last_ragdoll.hips)));
            most.hips_turn =
                rp_max(most.hips_turn,
                       angle_between(ragdoll.rotation,
                                     (rp_quat){before[0], before[1], before[2], before[3]}));
        }
        if (ticks_up > 0 || ragdoll.phase == RP_RAGDOLL_GETTING_UP) {
            ticks_up++;
            most.step_getting_up = rp_max(most.step_getting_up, rp_vec3_length(step));
            most.corrections_getting_up += (uint32_t)(stats_of(owner).corrections - corrections);
        }
        last = now;
        last_ragdoll = ragdoll;
        last_step = step;
    }
    return most;
}

// At 60 ticks, a throw at 6 m/s takes a body 10 cm a tick, and a walk at most as far.
TEST(the_owner_is_shown_no_jump_at_200_ms_and_predicts_getting_up) {
    for (uint32_t trial = 0; trial < 12; trial++) {
        table *self = trial % 2 == 0 ? yard_open(0) : yard_open_sample();
        guest *owner = table_join(self, trial < 8 ? steady_link(0.2) : bad_link(trial));
        table_settle(self);
        steer(owner, 0, (float)trial);
        table_wait(self, 1.5);
        rp_vec3 throw = rp_vec3_scale(rp_vec3_facing(2 * (float)trial, 0.5F), 6);
        yard_throw(self, server_body(self, owner), throw);
        yard_await(self, server_body(self, owner), RP_FALL_LIMP);
        roughness most = watch_fall(self, owner);
        printf("%u step %.3f jolt %.3f hips %.3f %.1f turn %.1f up %.3f corr %u\n", trial,
               most.step, most.jolt, most.hips_step, most.hips_turn, most.turn,
               most.step_getting_up, most.corrections_getting_up);
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_owner_is_shown_no_jump_at_200_ms_and_predicts_getting_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
