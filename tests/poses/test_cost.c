// Update rates and the budget. The puppets stand 10 m apart, and the first one's player watches.
#include "poses/puppet.h"
#include "src/stagecraft.h"

enum { PUPPETS = 12, FRAMES = 240 };

static rp_actor_id body_of(const table *self, uint32_t index) {
    return rp_client_body(self->guests[index].client);
}

static double last_posed(const table *self, uint32_t index) {
    const rp_posed_actor *posed =
        rp_posed_actor_find(self->guests[0].client->play, body_of(self, index));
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
                      stats_of(watcher).corrections, watcher->client->play->stagecraft != NULL};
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_falls_with_distance_and_rises_with_significance),
        cmocka_unit_test(a_far_actor_moves_in_every_frame_and_does_not_lag),
        cmocka_unit_test(the_budget_holds_and_favours_the_near_but_starves_nobody),
        cmocka_unit_test(with_no_time_at_all_everyone_still_gets_a_turn),
        cmocka_unit_test(posing_changes_no_state_and_drops_no_notify)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
