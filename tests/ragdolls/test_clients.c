// Ragdolls as clients are shown them.
#include "anim/solver_math.h"
#include "character/animator.h"
#include "character/attitude.h"
#include "net/entity.h"
#include "ragdolls/yard.h"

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
    float sunk; // how far the hips were below the floor
    float step_getting_up;
    uint32_t corrections_getting_up;
} roughness;

static roughness watch_fall(table *self, guest *owner) {
    rp_actor_id body = server_body(self, owner)->id;
    rp_actor_info last = shown_actor(owner, body);
    rp_ragdoll_info last_ragdoll = {0};
    rp_vec3 last_step = {0};
    roughness most = {0};
    uint32_t ticks_down = 0;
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
        if (is_down(&ragdoll) && is_down(&last_ragdoll) && ticks_down++ > 2) {
            most.sunk = rp_max(most.sunk, -ragdoll.hips.y);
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

// A throw at 6 m/s takes a body 10 cm a tick, and the owner, who hears of it late, must catch up.
// Half a turn in the 15 ticks of a transition of least jerk is at most 1.875 times as fast as even.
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
        assert_near(most.step, 0, 0.22);
        assert_near(most.hips_step, 0, 0.22);
        assert_near(most.jolt, 0, 0.04);
        assert_near(most.hips_turn, 0, 20);
        assert_near(most.turn, 0, 180 * 1.875 / 15);
        assert_near(most.step_getting_up, 0, 0.02);
        assert_near(most.sunk, 0, 0.001);
        assert_int_equal(most.corrections_getting_up, 0);
        table_close(self);
    }
}

TEST(an_owner_who_holds_forward_walks_off_without_a_snap) {
    for (uint32_t trial = 0; trial < 4; trial++) {
        table *self = trial % 2 == 0 ? yard_open(0) : yard_open_sample();
        guest *owner = table_join(self, trial < 2 ? steady_link(0.2) : bad_link(trial));
        table_settle(self);
        table_wait(self, 1.5);
        rp_actor *actor = server_body(self, owner);
        yard_throw(self, actor, (rp_vec3){0, 3, 4});
        steer(owner, 1, RP_PI);
        yard_await(self, actor, RP_FALL_LYING);
        rp_vec3 lay = feet_of(actor);
        roughness most = watch_fall(self, owner);
        float speed = rp_vec3_length(rp_body_of(actor->state)->motion.velocity);
        assert_near(most.step_getting_up, 0, 1.1F * speed / (float)self->rate);
        assert_int_equal(most.corrections_getting_up, 0);
        assert_true(feet_of(actor).z < lay.z - 1);
        table_close(self);
    }
}

TEST(another_client_sees_each_phase_and_the_hips_where_the_server_has_them) {
    table *self = yard_open(0);
    guest *watcher = table_join(self, bad_link(3));
    table_settle(self);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){7, 0, 3});
    rp_actor_add_tag(&self->world->stage, actor,
                     rp_rules_find_tag(&self->game->rules, "State.Pinned"));
    yard_throw(self, actor, (rp_vec3){7, 4, 0});
    table_wait(self, 0.6);
    assert_int_equal(shown_ragdoll(watcher, actor->id).phase, RP_RAGDOLL_LIMP);
    yard_await(self, actor, RP_FALL_LYING);
    table_wait(self, 1);

    guest *latecomer = table_join(self, steady_link(0.1));
    table_settle(self);
    table_wait(self, 0.5);
    for (const guest *player = watcher; player <= latecomer; player++) {
        rp_ragdoll_info info = shown_ragdoll(player, actor->id);
        assert_int_equal(info.phase, RP_RAGDOLL_LYING);
        assert_near(rp_vec3_distance(vec3_of(info.hips), hips_of(self, actor)), 0, 0.018);
        assert_near(angle_between(info.rotation, fall_of(self, actor)->hips.rotation), 0, 0.5);
        assert_near(shown_actor(player, actor->id).position.x, info.hips.x, 0.001);
        assert_near(shown_actor(player, actor->id).position.y, 0, 0.018);
        rp_hit_box_info box;
        assert_int_equal(rp_client_hit_boxes(player->client, actor->id, &box, 1), 1);
        assert_near(rp_vec3_distance(vec3_of(box.centre), hips_of(self, actor)), 0.1, 0.03);
    }

    rp_actor_remove_tag(&self->world->stage, actor,
                        rp_rules_find_tag(&self->game->rules, "State.Pinned"));
    table_wait(self, 1);
    assert_int_equal(shown_ragdoll(latecomer, actor->id).phase, RP_RAGDOLL_GETTING_UP);
    assert_near(shown_ragdoll(latecomer, actor->id).strength, 1, 0);
    table_wait(self, 1);
    assert_int_equal(shown_ragdoll(watcher, actor->id).phase, RP_RAGDOLL_NONE);
    table_close(self);
}

// The shot arrives 1.7 m up, where the dummy's head is. Its strength fades in 1.5 s.
TEST(a_powered_death_tells_of_its_wound_and_its_fading_strength) {
    table *self = yard_open(0);
    guest *watcher = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *victim = yard_spawn(self, "dummy", (rp_vec3){5, 0, 5});
    rp_actor *shooter = yard_spawn(self, "dummy", (rp_vec3){5, 0, 0});
    table_wait(self, 0.5);
    float rise = 1.7F - rp_pawn_of(self->game, shooter->state)->aim_height;
    rp_body_of(shooter->state)->steering.pitch = (int16_t)rp_angle_of(rp_atan2(rise, 5));
    uint16_t shoot = (uint16_t)rp_names_find(&self->game->rules.ability_names, "shoot");
    for (uint32_t shot = 1; shot <= 10; shot++) {
        rp_ability_activate(&self->world->stage, shooter, shoot, 0, shot);
        table_tick(self);
    }
    table_wait(self, 1);
    rp_ragdoll_info info = shown_ragdoll(watcher, victim->id);
    const rp_skeleton *skeleton = &self->game->rigs->model->skeleton;
    assert_int_equal(info.phase, RP_RAGDOLL_POWERED);
    assert_near(info.seconds, 0.85, 0.1);
    assert_near(info.strength, 1 - info.seconds / 1.5F, 0.001);
    assert_true(info.has_wound);
    assert_string_equal(skeleton->bones[info.wound_bone].name, "head");
    table_close(self);
}

static uint32_t bits_between(const rp_placement *before, const rp_placement *after) {
    uint8_t bytes[RP_MAX_PACKET_BYTES];
    rp_facts facts = {0};
    rp_writer writer = rp_writer_on(bytes, sizeof bytes);
    rp_entity_write(&writer, NULL, &(rp_baselines){3, 1, {before}, {&facts}},
                    &(rp_entity){1, *after, &facts});
    return writer.bit_count;
}

// Each is sent against a baseline of three snapshots before, as at a round trip of 100 ms.
TEST(the_hips_take_under_ten_bytes_a_snapshot_and_nothing_at_rest) {
    table *self = yard_open(0);
    table_join(self, steady_link(0.02));
    table_settle(self);
    rp_actor *actor = yard_spawn(self, "dummy", (rp_vec3){3, 0, 0});
    yard_throw(self, actor, (rp_vec3){0, 4, -8});
    uint32_t bits = 0;
    uint32_t count = 0;
    for (; fall_of(self, actor)->phase == RP_FALL_LIMP; count++) {
        rp_placement before = rp_placement_of(self->game, actor->state);
        table_wait(self, 0.1);
        rp_placement after = rp_placement_of(self->game, actor->state);
        bits += bits_between(&before, &after);
    }
    assert_in_range(bits, 1, 80 * count);
    rp_body_of(actor->state)->is_dead = true;
    table_wait(self, 0.4);
    rp_placement before = rp_placement_of(self->game, actor->state);
    table_wait(self, 1);
    rp_placement after = rp_placement_of(self->game, actor->state);
    assert_memory_equal(&before, &after, sizeof after);
    table_close(self);
}

// While the body's clock stands, a clip that has just begun cannot give way,
// so the owner is sent one that waits.
TEST(a_fall_during_a_hit_stop_keeps_the_owner_connected) {
    table *self = yard_open_sample();
    guest *owner = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_actor *body = server_body(self, owner);
    rp_performer performer = rp_performer_of(&self->world->stage, body);
    rp_request idle =
        rp_request_of(0, RP_STATE_IDLE, rp_playing(rp_animator_of(body->state), 0)->clip);
    rp_actor_scale_time(&self->world->stage, body, 0, self->rate);
    for (uint32_t clips = 0; clips < 2 && rp_track_can_begin(&performer, 0); clips++) {
        rp_track_begin(&performer, &idle);
    }
    yard_throw(self, body, (rp_vec3){0});
    table_wait(self, 0.25);
    assert_int_equal(rp_client_connection(owner->client), RP_PLAYING);
    assert_int_equal(rp_animator_of(body->state)->request_count, 1);
    assert_int_not_equal(shown_ragdoll(owner, body->id).phase, RP_RAGDOLL_NONE);
    table_close(self);
}

TEST(wrong_arguments_are_refused) {
    table *self = yard_open(0);
    guest *player = table_join(self, steady_link(0.02));
    rp_ragdoll_info info;
    assert_int_equal(rp_client_ragdoll(player->client, 1, &info), RP_ERROR_NOT_PLAYING);
    table_settle(self);
    assert_int_equal(rp_client_ragdoll(NULL, 1, &info), RP_ERROR_HANDLE);
    assert_int_equal(rp_client_ragdoll(player->client, 1, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_ragdoll(player->client, 0, &info), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_ragdoll(player->client, 77777, &info), RP_ERROR_NO_SUCH_ACTOR);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_owner_is_shown_no_jump_at_200_ms_and_predicts_getting_up),
        cmocka_unit_test(an_owner_who_holds_forward_walks_off_without_a_snap),
        cmocka_unit_test(another_client_sees_each_phase_and_the_hips_where_the_server_has_them),
        cmocka_unit_test(a_powered_death_tells_of_its_wound_and_its_fading_strength),
        cmocka_unit_test(the_hips_take_under_ten_bytes_a_snapshot_and_nothing_at_rest),
        cmocka_unit_test(a_fall_during_a_hit_stop_keeps_the_owner_connected),
        cmocka_unit_test(wrong_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
