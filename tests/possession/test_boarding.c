// Boarding a vehicle and getting out of it are predicted, and a wrong prediction is taken back.
#include "base/hash.h"
#include "possession/garage.h"
#include "src/client.h"

#include <stdio.h>

static const char buggy_aside[] = "{'pawn': 'buggy', 'at': [2.5, 0, 0]}";

static rp_vec3 place_of(const guest *player, rp_actor_id actor) {
    return rp_vec3_of(shown_actor(player, actor).position);
}

static rp_vec3 anchor_of(const guest *player) {
    rp_vector anchor;
    assert_int_equal(rp_client_camera_anchor(player->client, &anchor), RP_OK);
    return rp_vec3_of(anchor);
}

// Lets the client predict one more tick.
static void predict_tick(table *self, const guest *player) {
    for (uint32_t tick = stats_of(player).tick; stats_of(player).tick == tick;) {
        table_tick(self);
    }
}

static uint32_t count_beginnings(const guest *player, const char *cue) {
    return count_cues(player, cue, RP_CUE_ADDED) + count_cues(player, cue, RP_CUE_PRESENT);
}

static void assert_each_event_came_once(const guest *player) {
    own_moves moves = moves_of(player);
    assert_true(moves.predicted == 2 && moves.revoked == 0 && moves.told == 0);
    assert_int_equal(count_control_events(player, RP_CONTROL_MOVED), 2);
    assert_int_equal(count_cues(player, "Cue.Door", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_cues(player, "Cue.Horn", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_cues(player, "Cue.Shot", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_flights(player, RP_FLIGHT_LAUNCHED), 1);
    assert_int_equal(count_cues(player, "Cue.Engine", RP_CUE_ADDED), 1);
    const char *const lasting[] = {"Cue.Engine", "Cue.Belt", "Cue.Lamp"};
    for (size_t index = 0; index < RP_COUNT_OF(lasting); index++) {
        assert_int_equal(count_beginnings(player, lasting[index]), 1);
        assert_int_equal(count_cues(player, lasting[index], RP_CUE_REMOVED), index < 2);
        assert_int_equal(count_cues(player, lasting[index], RP_CUE_REVOKED), 0);
    }
    assert_int_equal(count_activations(player, RP_ACTIVATION_REJECTED), 0);
    assert_int_equal(count_activations(player, RP_ACTIVATION_STARTED), 0);
    assert_int_equal(count_events(player, RP_EVENT_ACTOR_LEFT), 0);
}

static void take_a_ride(const char *pawn, const char *population, double seconds) {
    table *self = garage_open(population);
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    uint64_t corrections = stats_of(ana).corrections;
    rp_actor_id hero = rp_client_body(ana->client);
    rp_actor_id vehicle = find_body(self, pawn)->id;
    tap(ana, "ride");
    predict_tick(self, ana);
    assert_int_equal(rp_client_body(ana->client), vehicle);
    assert_int_equal(control_of(ana, vehicle).rider, hero);
    assert_true(shown_actor(ana, hero).is_stowed);
    assert_near(shown_attribute(ana, vehicle, "Essence"), 30, 0);

    steer(ana, 1, 0);
    tap(ana, "fire");
    predict_tick(self, ana);
    assert_true(shown_actor(ana, vehicle).velocity.z > 0);
    assert_int_equal(count_flights(ana, RP_FLIGHT_LAUNCHED), 1);
    assert_int_equal(self->world->pilots[rp_actor_slot(vehicle)], 0);

    table_wait(self, seconds);
    tap(ana, "ride");
    predict_tick(self, ana);
    assert_int_equal(rp_client_body(ana->client), hero);
    assert_int_equal(control_of(ana, vehicle).rider, 0);
    assert_false(shown_actor(ana, hero).is_stowed);
    float exit_z = place_of(ana, hero).z;
    table_wait(self, 2);
    steer(ana, 0, 0);
    table_wait(self, 2);
    assert_true(place_of(ana, hero).z > exit_z + 9);
    assert_int_equal(server_starts(self, "shoot"), 1);
    assert_int_equal(stats_of(ana).corrections, corrections);
    assert_each_event_came_once(ana);
    assert_agrees(self, ana);
    table_close(self);
}

TEST(a_player_boards_drives_fires_and_leaves_at_once_and_without_a_correction) {
    take_a_ride("buggy", buggy_aside, 2);
    take_a_ride("panzer", "{'pawn': 'panzer', 'at': [2.5, 0, 0]}", 2);
}

TEST(it_can_get_out_before_the_server_has_seen_it_board) {
    for (int ticks = 1; ticks < 20; ticks += 3) {
        take_a_ride("buggy", buggy_aside, ticks / 60.0);
    }
}

TEST(a_runner_boards_as_soon_as_it_is_in_range) {
    table *self = garage_open("{'pawn': 'buggy', 'at': [0, 0, 20]}");
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    uint64_t corrections = stats_of(ana).corrections;
    assert_int_equal(companion_of(ana), 0);
    steer(ana, 1, 0);
    while (rp_client_prospects(ana->client, NULL, 0) < 2) {
        table_tick(self);
    }
    tap(ana, "ride");
    predict_tick(self, ana);
    assert_int_equal(rp_client_body(ana->client), find_body(self, "buggy")->id);
    table_wait(self, 1);
    assert_true(is_in(self, ana, "buggy"));
    assert_int_equal(stats_of(ana).corrections, corrections);
    table_close(self);
}

TEST(a_boarding_that_takes_time_shows_in_its_last_tick) {
    table *self = garage_open(buggy_aside);
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    uint64_t corrections = stats_of(ana).corrections;
    rp_actor_id hero = rp_client_body(ana->client);
    tap(ana, "climb");
    predict_tick(self, ana);
    uint32_t due = stats_of(ana).tick + self->rate / 2;
    while (stats_of(ana).tick < due) {
        assert_int_equal(rp_client_body(ana->client), hero);
        table_tick(self);
    }
    assert_int_equal(rp_client_body(ana->client), find_body(self, "buggy")->id);
    table_wait(self, 1);
    assert_int_equal(stats_of(ana).corrections, corrections);
    assert_agrees(self, ana);
    table_close(self);
}

// The longest step between two frames of the anchor and of two bodies.
static float longest_step_of(table *self, const guest *player, rp_actor_id first,
                             rp_actor_id second) {
    float longest = 0;
    for (uint32_t frame = 0; frame < 3 * self->rate / 2; frame++) {
        rp_vec3 before[] = {anchor_of(player), place_of(player, first), place_of(player, second)};
        table_tick(self);
        rp_vec3 after[] = {anchor_of(player), place_of(player, first), place_of(player, second)};
        for (size_t index = 0; index < RP_COUNT_OF(before); index++) {
            longest = rp_max(longest, rp_vec3_distance(before[index], after[index]));
        }
        assert_actors_are_paired(player);
    }
    return longest;
}

// A glide spreads its jump over 0.4 s, at no more than 1.5 times the mean speed.
static float allowed_step(float speed, float jump) {
    return (speed + 1.5F * jump / 0.4F) / 60;
}

TEST(the_loser_of_a_race_is_put_back_smoothly_and_told) {
    table *self = garage_open(buggy_aside);
    guest *bob = garage_join(self, steady_link(0.2), (rp_vec3){4.5F, 0, 0});
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    rp_actor_id hero = rp_client_body(ana->client);
    rp_actor_id buggy = find_body(self, "buggy")->id;
    tap(bob, "ride");
    table_wait(self, 0.05);
    tap(ana, "ride");
    predict_tick(self, ana);
    assert_int_equal(rp_client_body(ana->client), buggy);
    steer(ana, 1, 0);
    tap(ana, "fire");
    float longest = longest_step_of(self, ana, hero, buggy);
    printf("longest step of a loser: %.3f m\n", (double)longest);
    // The seat is 2.6 m from where it stood, and the buggy has gone at most 10 m/s for 0.3 s.
    assert_true(longest <= allowed_step(5, 2.6F + 3));
    steer(ana, 0, 0);
    table_wait(self, 1);

    assert_true(is_in(self, bob, "buggy") && is_in(self, ana, "driver"));
    own_moves moves = moves_of(ana);
    assert_true(moves.predicted == 1 && moves.revoked == 1 && moves.told == 0);
    assert_int_equal(only_denial_of(ana), RP_DENIED_TAKEN);
    assert_near(shown_attribute(ana, hero, "Refusal"), RP_DENIED_TAKEN, 0);
    assert_int_equal(count_cues(ana, "Cue.Shot", RP_CUE_REVOKED), 1);
    assert_int_equal(server_starts(self, "shoot"), 0);
    assert_int_equal(rp_client_projectiles(ana->client, NULL, 0), 0);
    assert_int_equal(companion_of(ana), 0);
    assert_int_equal(moves_of(bob).revoked, 0);
    assert_agrees(self, ana);
    assert_agrees(self, bob);
    table_close(self);
}

// Such cues go by one stream before the handover and by the other after it. The wait decides
// whether that falls in the tick of a snapshot.
TEST(the_servers_cues_on_a_vehicle_come_once_as_a_player_gets_in_and_out) {
    enum { TICKS = 120 };
    for (uint32_t wait = 0; wait < 2; wait++) {
        table *self = garage_open(buggy_aside);
        guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
        rp_notice cue = {.kind = RP_NOTICE_CUE_EXECUTED,
                         .actor = find_body(self, "buggy")->id,
                         .subject =
                             (uint16_t)rp_names_find(&self->game->rules.tag_names, "Cue.Shot")};
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            if (tick % (TICKS / 2) == 10 + wait) {
                tap(ana, "ride");
            }
            cue.cause++;
            self->world->observer.notice(self->world->observer.context, &cue, NULL);
            table_tick(self);
        }
        table_wait(self, 1);
        assert_int_equal(count_control_events(ana, RP_CONTROL_MOVED), 2);
        assert_int_equal(count_cues(ana, "Cue.Shot", RP_CUE_EXECUTED), TICKS);
        table_close(self);
    }
}

TEST(a_blocked_exit_is_foreseen) {
    table *self = garage_open(buggy_aside);
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    tap_and_wait(self, ana, "ride");
    rp_actor *buggy = find_body(self, "buggy");
    server_place(self, buggy, (rp_vec3){-60, 0, 0});
    table_wait(self, 1);
    uint64_t corrections = stats_of(ana).corrections;
    tap_and_wait(self, ana, "ride");
    assert_int_equal(count_control_events(ana, RP_CONTROL_MOVED), 1);
    assert_int_equal(only_denial_of(ana), RP_DENIED_NO_ROOM);
    assert_int_equal(stats_of(ana).corrections, corrections);
    assert_agrees(self, ana);
    table_close(self);
}

TEST(an_exit_that_is_blocked_meanwhile_is_taken_back) {
    table *self = garage_open(buggy_aside);
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    tap_and_wait(self, ana, "ride");
    tap(ana, "ride");
    predict_tick(self, ana);
    server_place(self, find_body(self, "buggy"), (rp_vec3){-60, 0, 0});
    table_wait(self, 1.5);
    own_moves moves = moves_of(ana);
    assert_true(moves.predicted == 2 && moves.revoked == 1 && moves.told == 0);
    assert_int_equal(only_denial_of(ana), RP_DENIED_NO_ROOM);
    assert_true(is_in(self, ana, "buggy"));
    assert_agrees(self, ana);
    table_close(self);
}

TEST(a_bystander_at_the_door_is_foreseen) {
    table *self = garage_open("{'pawn': 'buggy', 'at': [2.5, 0, 0]},"
                              "{'pawn': 'statue', 'at': [4.2, 0, 0]}");
    guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
    uint64_t corrections = stats_of(ana).corrections;
    tap_and_wait(self, ana, "ride");
    tap_and_wait(self, ana, "ride");
    assert_near(place_of(ana, rp_client_body(ana->client)).x, 2.5 - 1.55, 0.02);
    assert_int_equal(stats_of(ana).corrections, corrections);
    table_close(self);
}

// Before the press arrives, or after: the player is then either refused or thrown out.
TEST(a_vehicle_that_is_destroyed_meanwhile_leaves_the_player_on_foot) {
    for (int is_removed = 0; is_removed < 2; is_removed++) {
        for (int ticks = 0; ticks < 16; ticks += 3) {
            table *self = garage_open(buggy_aside);
            guest *ana = garage_join(self, steady_link(0.2), (rp_vec3){0});
            rp_actor *buggy = find_body(self, "buggy");
            tap(ana, "ride");
            predict_tick(self, ana);
            assert_int_equal(rp_client_body(ana->client), buggy->id);
            table_wait(self, ticks / 60.0);
            bool was_aboard = self->world->pilots[rp_actor_slot(buggy->id)] != 0;
            if (is_removed) {
                rp_world_remove(self->world, buggy);
            } else {
                server_apply(self, buggy, "slay");
            }
            table_wait(self, 1.5);
            own_moves moves = moves_of(ana);
            assert_true(moves.predicted == 1 && moves.revoked + moves.told == 1);
            assert_true(!was_aboard || count_control_events(ana, RP_CONTROL_DENIED) == 0);
            assert_true(is_in(self, ana, "driver"));
            assert_int_equal(count_cues(ana, "Cue.Engine", RP_CUE_REMOVED),
                             count_beginnings(ana, "Cue.Engine"));
            assert_agrees(self, ana);
            table_close(self);
        }
    }
}

TEST(on_a_bad_link_rivals_who_hop_in_and_out_come_to_agree) {
    for (uint32_t seed = 1; seed <= 6; seed++) {
        table *self = garage_open("{'pawn': 'buggy', 'at': [2.5, 0, 0]},"
                                  "{'pawn': 'panzer', 'at': [2.5, 0, 3]}");
        guest *rivals[] = {garage_join(self, bad_link(seed), (rp_vec3){4.5F, 0, 1}),
                           garage_join(self, bad_link(seed + 100), (rp_vec3){0, 0, 1})};
        uint32_t generator = seed;
        for (uint32_t tick = 0; tick < 20 * self->rate; tick++) {
            uint32_t roll = rp_random_bits(&generator) % 60;
            if (roll < 4) {
                tap(rivals[roll % 2], "ride");
            } else if (roll < 6) {
                tap(rivals[roll % 2], "fire");
            } else if (roll < 8) {
                steer(rivals[roll % 2], tick % 3 == 0 ? 0.05F : 0, (float)(tick % 6));
            }
            table_tick(self);
        }
        steer(rivals[0], 0, 0);
        steer(rivals[1], 0, 0);
        table_wait(self, 3);
        assert_true(moves_of(rivals[0]).predicted + moves_of(rivals[1]).predicted > 10);
        assert_agrees(self, rivals[0]);
        assert_agrees(self, rivals[1]);
        table_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_boards_drives_fires_and_leaves_at_once_and_without_a_correction),
        cmocka_unit_test(it_can_get_out_before_the_server_has_seen_it_board),
        cmocka_unit_test(a_runner_boards_as_soon_as_it_is_in_range),
        cmocka_unit_test(a_boarding_that_takes_time_shows_in_its_last_tick),
        cmocka_unit_test(the_loser_of_a_race_is_put_back_smoothly_and_told),
        cmocka_unit_test(the_servers_cues_on_a_vehicle_come_once_as_a_player_gets_in_and_out),
        cmocka_unit_test(a_blocked_exit_is_foreseen),
        cmocka_unit_test(an_exit_that_is_blocked_meanwhile_is_taken_back),
        cmocka_unit_test(a_bystander_at_the_door_is_foreseen),
        cmocka_unit_test(a_vehicle_that_is_destroyed_meanwhile_leaves_the_player_on_foot),
        cmocka_unit_test(on_a_bad_link_rivals_who_hop_in_and_out_come_to_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
