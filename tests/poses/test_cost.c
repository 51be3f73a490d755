// Update rates, the budget and threads. The puppets stand 10 m apart, and the first one's player
// watches.
#include "link/heap_watch.h"
#include "poses/puppet.h"
#include "ragdoll/falling.h"
#include "src/stagecraft.h"

#include <fenv.h>
#include <pthread.h>

enum { PUPPETS = 12, FRAMES = 240 };

static rp_actor_id body_of(const table *self, uint32_t index) {
    return rp_client_body(self->guests[index].client);
}

static double last_posed(const table *self, uint32_t index) {
    const rp_posed_actor *posed =
        rp_posed_actor_find(rp_inner_client_of(self->guests[0].client)->play, body_of(self, index));
    return posed != NULL ? posed->last.time : 0;
}

static rp_posing_stats pose_and_count(table *self, const rp_posing_options *options,
                                      uint32_t *counts) {
    double before[PUPPETS];
    for (uint32_t index = 0; index < PUPPETS; index++) {
        before[index] = last_posed(self, index);
    }
    rp_posing_stats stats;
    assert_int_equal(rp_client_pose(self->guests[0].client, options, &stats), RP_OK);
    assert_int_equal(stats.posed + stats.interpolated + stats.put_off, PUPPETS);
    for (uint32_t index = 0; index < PUPPETS; index++) {
        counts[index] += last_posed(self, index) != before[index];
    }
    return stats;
}

TEST(the_rate_falls_with_distance_and_rises_with_significance) {
    table *self = puppet_open(NULL, PUPPETS, steady_link(0.05));
    rp_client_set_significance(self->guests[0].client, body_of(self, 11), 5);
    rp_client_set_significance(self->guests[0].client, body_of(self, 1), 0);
    screen shown = screen_of(self, &self->guests[0], 240);
    uint32_t counts[PUPPETS] = {0};
    while (shown.frames < FRAMES) {
        next_frame(&shown);
        pose_and_count(self, &(rp_posing_options){.size = sizeof(rp_posing_options)}, counts);
    }
    assert_int_equal(counts[0], FRAMES);
    assert_int_equal(counts[2], FRAMES);
    assert_int_equal(counts[11], FRAMES);

    // 30 a second at 25 m, in inverse proportion beyond, and never under 8.
    assert_near(counts[3], 25, 2);
    assert_near(counts[5], 15, 2);
    assert_near(counts[10], 8, 2);
    assert_near(counts[1], 8, 2);
    table_close(self);
}

// The sweep turns the hand at 1.26 m/s and lifts it at 0.2, which is 2.1 cm in a frame.
TEST(a_far_actor_moves_in_every_frame_and_does_not_lag) {
    table *self = puppet_open(NULL, 2, steady_link(0.05));
    const guest *watcher = &self->guests[0];
    rp_actor_id actor = body_of(self, 1);
    uint32_t hand = bone_named(self, "hand");
    screen shown = screen_of(self, watcher, 60);
    tap(&self->guests[1], "sweep");
    rp_vec3 before = {0};
    uint32_t measured = 0;
    while (shown.frames < 90) {
        next_frame(&shown);
        rp_client_pose(
            watcher->client,
            &(rp_posing_options){.size = sizeof(rp_posing_options), .camera = {0, 0, 200}}, NULL);
        rp_clip_info clip;
        rp_client_clips(watcher->client, actor, &clip, 1);
        rp_vec3 place = posed_place(watcher, actor, hand);
        if (strcmp(clip.animation, "sweep") == 0 && clip.seconds > 0.45F && clip.seconds < 0.85F) {
            assert_near(rp_vec3_distance(place, before), 0.021, 0.004);
            assert_near(atan2f(place.x, place.z) - atan2f(0.2F, 0.6F), 2 * clip.seconds - 1, 0.01);
            measured++;
        }
        before = place;
    }
    assert_true(measured > 20);
    table_close(self);
}

// The SDK reads the clock once for each actor that it poses.
static double costly_clock(void *context) {
    return *(double *)context += 0.001;
}

TEST(the_budget_holds_and_favours_the_near_but_starves_nobody) {
    table *self = puppet_open(NULL, PUPPETS, steady_link(0.05));
    rp_client_set_significance(self->guests[0].client, body_of(self, 11), 0);
    double clock = 0;
    rp_posing_options options = {.size = sizeof options,
                                 .full_rate_metres = INFINITY,
                                 .budget_seconds = 0.0045F,
                                 .clock = costly_clock,
                                 .context = &clock};
    screen shown = screen_of(self, &self->guests[0], 60);
    uint32_t counts[PUPPETS] = {0};
    while (shown.frames < FRAMES) {
        next_frame(&shown);
        rp_posing_stats stats = pose_and_count(self, &options, counts);
        assert_true(stats.posed <= (shown.frames < 10 ? 4 : 3));
    }
    assert_int_equal(counts[0], FRAMES);
    assert_true(counts[1] > 2 * counts[10]);
    assert_true(counts[10] > counts[11]);
    assert_true(counts[11] >= 4);
    table_close(self);
}

TEST(with_no_time_at_all_everyone_still_gets_a_turn) {
    table *self = puppet_open(NULL, PUPPETS, steady_link(0.05));
    double clock = 0;
    rp_posing_options options = {
        .size = sizeof options, .budget_seconds = 1e-9F, .clock = costly_clock, .context = &clock};
    screen shown = screen_of(self, &self->guests[0], 60);
    uint32_t counts[PUPPETS] = {0};
    while (shown.frames < FRAMES) {
        next_frame(&shown);
        assert_true(pose_and_count(self, &options, counts).posed <= 2);
    }
    for (uint32_t index = 0; index < PUPPETS; index++) {
        assert_true(counts[index] >= 8);
    }
    table_close(self);
}

typedef struct {
    uint64_t hash;
    uint32_t notifies;
    uint64_t corrections;
    bool has_stagecraft;
} outcome;

static outcome play_with(const rp_posing_options *options) {
    table *self = puppet_open("{'type': 'foot_ik'}, {'type': 'foot_lock'}", 4, bad_link(7));
    guest *watcher = &self->guests[0];
    for (int tick = 0; tick < 900; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
        if (options != NULL) {
            assert_int_equal(rp_client_pose(watcher->client, options, NULL), RP_OK);
        }
    }
    outcome result = {rp_world_hash(self->world), count_events(watcher, RP_EVENT_NOTIFY),
                      stats_of(watcher).corrections,
                      rp_inner_client_of(watcher->client)->play->stagecraft != NULL};
    table_close(self);
    return result;
}

TEST(posing_changes_no_state_and_drops_no_notify) {
    double clock = 0;
    const rp_posing_options ways[] = {
        {.size = sizeof(rp_posing_options), .full_rate_metres = INFINITY},
        {.size = sizeof(rp_posing_options),
         .full_rate_metres = 1,
         .budget_seconds = 1e-9F,
         .clock = costly_clock,
         .context = &clock}};
    outcome plain = play_with(NULL);
    assert_false(plain.has_stagecraft);
    assert_true(plain.notifies > 20);
    for (size_t index = 0; index < RP_COUNT_OF(ways); index++) {
        outcome posed = play_with(&ways[index]);
        assert_int_equal(posed.hash, plain.hash);
        assert_int_equal(posed.notifies, plain.notifies);
        assert_int_equal(posed.corrections, plain.corrections);
    }
}

typedef struct {
    rp_task *task;
    void *work;
    uint32_t index;
    bool has_kept_mode;
} errand;

static void *run_errand(void *context) {
    errand *mine = context;
    fesetround(FE_UPWARD);
    mine->task(mine->work, mine->index);
    mine->has_kept_mode = fegetround() == FE_UPWARD;
    return NULL;
}

// Its threads round otherwise than the SDK does. The context is that of costly_clock, which each
// call adds a millisecond to.
static void on_new_threads(void *context, uint32_t count, rp_task *task, void *work) {
    pthread_t threads[RP_MAX_POSING_THREADS];
    errand errands[RP_MAX_POSING_THREADS];
    assert_in_range(count, 2, 3);
    for (uint32_t index = 0; index < count; index++) {
        errands[index] = (errand){.task = task, .work = work, .index = index};
        assert_int_equal(pthread_create(&threads[index], NULL, run_errand, &errands[index]), 0);
    }
    for (uint32_t index = 0; index < count; index++) {
        pthread_join(threads[index], NULL);
        assert_true(errands[index].has_kept_mode);
    }
    costly_clock(context);
}

static uint64_t hash_poses(const table *self, uint64_t hash) {
    for (uint32_t index = 0; index < self->guest_count; index++) {
        rp_matrix4 bones[128];
        size_t count = rp_client_model_pose(self->guests[0].client, body_of(self, index), bones,
                                            RP_COUNT_OF(bones));
        assert_in_range(count, 0, RP_COUNT_OF(bones));
        const uint8_t *bytes = (const uint8_t *)bones;
        for (size_t byte = 0; byte < count * sizeof bones[0]; byte++) {
            hash = hash * 1099511628211U + bytes[byte];
        }
    }
    return hash;
}

// The sample's troopers in the arena. Every other one is knocked down.
static uint64_t hash_of_brawl(const rp_posing_options *options) {
    table *self =
        table_open(&(table_options){.settings = "'match': {'level': 'arena', 'pawn': 'trooper'}"});
    while (self->guest_count < 6) {
        table_join(self, bad_link(self->guest_count));
    }
    table_settle(self);
    uint64_t hash = 0;
    for (uint32_t tick = 0; tick < 200; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
            if (tick == 20 && index % 2 == 0) {
                rp_fall_begin(&self->world->stage, server_body(self, &self->guests[index]),
                              (rp_power){.clip = RP_NONE});
            }
        }
        table_tick(self);
        assert_int_equal(rp_client_pose(self->guests[0].client, options, NULL), RP_OK);
        hash = hash_poses(self, hash);
    }
    assert_non_null(
        rp_posed_actor_find(rp_inner_client_of(self->guests[0].client)->play, body_of(self, 2))
            ->collapse);
    table_close(self);
    return hash;
}

TEST(threads_change_no_bit_of_any_pose) {
    double clock = 0;
    rp_posing_options options = {
        .size = sizeof options, .full_rate_metres = INFINITY, .context = &clock, .threads = 3};
    uint64_t alone = hash_of_brawl(&options);
    options.parallel_for = on_new_threads;
    assert_int_equal(hash_of_brawl(&options), alone);
    assert_near(clock, 0.2, 1e-6);
}

// At no significance, they are all interpolated in the same frames.
static uint64_t hash_of_far_puppets(const rp_posing_options *options, uint32_t *allocations) {
    table *self = puppet_open("{'type': 'foot_ik'}, {'type': 'foot_lock'}", 26, steady_link(0.05));
    for (uint32_t index = 1; index < self->guest_count; index++) {
        rp_client_set_significance(self->guests[0].client, body_of(self, index), 0);
        tap(&self->guests[index], "sweep");
    }
    uint64_t hash = 0;
    for (int tick = 0; tick < 60; tick++) {
        table_tick(self);
        uint32_t before = allocations_elsewhere;
        rp_client_pose(self->guests[0].client, options, NULL);
        *allocations += tick >= 30 ? allocations_elsewhere - before : 0;
        hash = hash_poses(self, hash);
    }
    table_close(self);
    return hash;
}

TEST(threads_interpolate_too_and_take_nothing_from_the_heap_once_warm) {
    double clock = 0;
    uint32_t allocations = 0;
    rp_posing_options options = {.size = sizeof options, .context = &clock, .threads = 3};
    uint64_t alone = hash_of_far_puppets(&options, &allocations);
    options.parallel_for = on_new_threads;
    assert_int_equal(hash_of_far_puppets(&options, &allocations), alone);
    assert_near(clock, 0.06, 1e-6);
    assert_int_equal(allocations, 0);
}

// Each actor that has been posed for this moment adds a third of a millisecond.
static double clock_of_three_threads(void *context) {
    const rp_play *play = rp_inner_client_of(context)->play;
    double seconds = 0;
    for (uint32_t slot = 0; slot < play->stagecraft->slot_count; slot++) {
        const rp_posed_actor *posed = play->stagecraft->slots[slot];
        bool is_fresh = posed != NULL && posed->pose != NULL &&
                        (posed->is_ahead ? posed->origin_at == play->stagecraft->frame_at
                                         : posed->goal_at == play->now);
        seconds += is_fresh ? 0.001 / 3 : 0;
    }
    return seconds;
}

static void one_by_one(void *context, uint32_t count, rp_task *task, void *work) {
    (void)context;
    while (count-- > 0) {
        task(work, count);
    }
}

TEST(threads_are_given_as_many_actors_as_the_budget_holds) {
    table *self = puppet_open(NULL, PUPPETS, steady_link(0.05));
    rp_posing_options options = {.size = sizeof options,
                                 .full_rate_metres = INFINITY,
                                 .budget_seconds = 0.0028F,
                                 .clock = clock_of_three_threads,
                                 .context = self->guests[0].client,
                                 .parallel_for = one_by_one,
                                 .threads = 3};
    screen shown = screen_of(self, &self->guests[0], 60);
    uint32_t counts[PUPPETS] = {0};
    while (shown.frames < 60) {
        next_frame(&shown);
        rp_posing_stats stats = pose_and_count(self, &options, counts);
        assert_true(stats.posed == 8 || (stats.posed < 8 && stats.put_off == 0));
    }
    for (uint32_t index = 0; index < PUPPETS; index++) {
        assert_true(counts[index] >= 10);
    }
    options.threads = RP_MAX_POSING_THREADS + 1;
    assert_int_equal(rp_client_pose(self->guests[0].client, &options, NULL), RP_ERROR_ARGUMENT);
    assert_non_null(
        strstr(rp_client_error(self->guests[0].client), "threads must be from 1 to 32"));
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_falls_with_distance_and_rises_with_significance),
        cmocka_unit_test(a_far_actor_moves_in_every_frame_and_does_not_lag),
        cmocka_unit_test(the_budget_holds_and_favours_the_near_but_starves_nobody),
        cmocka_unit_test(with_no_time_at_all_everyone_still_gets_a_turn),
        cmocka_unit_test(posing_changes_no_state_and_drops_no_notify),
        cmocka_unit_test(threads_change_no_bit_of_any_pose),
        cmocka_unit_test(threads_interpolate_too_and_take_nothing_from_the_heap_once_warm),
        cmocka_unit_test(threads_are_given_as_many_actors_as_the_budget_holds)};
#ifdef __SANITIZE_THREAD__
    // The others start no threads, and are slow in this build.
    cmocka_set_test_filter("threads_*");
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
