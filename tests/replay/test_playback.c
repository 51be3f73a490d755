// A match in the outpost is recorded while a spectator watches it live. What a client of the replay
// is told is then compared with what that spectator was.
#include "base/hash.h"
#include "replay/cinema.h"
#include "replay/studio.h"
#include "src/client.h"

#include <stdlib.h>

enum {
    RATE = 60,
    INTERVAL = 2,
    SECONDS = OUTPOST_SECONDS,
    SNAPSHOTS = (SECONDS + 1) * RATE / INTERVAL,
    SLOTS = 256,
};

// A hash is 0 where the snapshot said nothing.
typedef struct {
    uint64_t actors[SLOTS];
    uint64_t ruin;
} sight;

static studio *recording;
static const guest *live;
static sight live_sights[SNAPSHOTS];

static sight sight_of(const rp_play *play) {
    sight seen = {.ruin = play->intake.is_catching_up ? 0 : rp_ruin_hash(play->ruin)};
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        const rp_sample *sample = other ? &other->samples[play->newest % RP_SNAPSHOT_RING] : NULL;
        if (sample != NULL && sample->number == play->newest && sample->entity.id != 0) {
            const rp_entity *entity = &sample->entity;
            uint64_t hash = rp_hash_bytes(entity->id, &entity->placement, sizeof(rp_placement));
            seen.actors[slot] =
                rp_hash_bytes(hash, entity->facts->items, entity->facts->count * sizeof(rp_fact));
        }
    }
    return seen;
}

static void watch_live(double seconds) {
    for (uint32_t tick = 0; tick < seconds * RATE; tick++) {
        studio_tick(recording);
        const rp_play *play = rp_inner_client_of(live->client)->play;
        assert_true(play->wire.slot_count <= SLOTS);
        live_sights[play->newest] = sight_of(play);
    }
}

static int record(void **state) {
    (void)state;
    recording = studio_open();
    studio_open_archive(recording, (rp_archive_options){0});
    studio_begin_outpost(recording);
    live = recording->table->guests;
    rp_client_ruin(live->client, &(rp_ruin_info){0});
    watch_live(2);
    const guest *speaker = &recording->table->guests[1];
    rp_client_send(speaker->client, id_of(speaker, RP_KIND_MESSAGE, "say"), "hello", 5);
    studio_order(
        recording,
        (rp_order){.kind = RP_ORDER_ANNOUNCE, .bytes = (const uint8_t *)"hear", .size = 4});
    watch_live(SECONDS - 2.5);
    studio_end(recording);
    studio_close_archive(recording);
    return 0;
}

static int forget(void **state) {
    (void)state;
    studio_close(recording);
    return 0;
}

// Returns how many actors both were told of in the viewer's newest snapshot.
static uint32_t compare_actors(const guest *viewer) {
    const rp_play *play = rp_inner_client_of(viewer->client)->play;
    sight seen = sight_of(play);
    const sight *expected = &live_sights[play->newest];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        if (seen.actors[slot] != 0 && expected->actors[slot] != 0) {
            assert_int_equal(seen.actors[slot], expected->actors[slot]);
            count++;
        }
    }
    return count;
}

static void assert_shows_snapshot(const guest *viewer, double seconds) {
    const rp_play *play = rp_inner_client_of(viewer->client)->play;
    assert_int_equal(rp_client_connection(viewer->client), RP_PLAYING);
    assert_int_equal(rp_play_newest_tick(play), seconds * RATE);
    assert_true(compare_actors(viewer) >= 6);
    assert_int_equal(sight_of(play).ruin, live_sights[play->newest].ruin);
}

TEST(a_viewer_is_told_all_that_a_live_spectator_was) {
    cinema *self = cinema_open(studio_only_file(recording));
    const guest *viewer = cinema_join(self, steady_link(0));
    rp_client_ruin(viewer->client, &(rp_ruin_info){0});
    uint32_t compared = 0;
    uint32_t same_ruins = 0;
    for (uint32_t newest = 0; !playback_of(viewer).has_ended; cinema_step(self)) {
        const rp_play *play = rp_inner_client_of(viewer->client)->play;
        if (play->newest != newest) {
            newest = play->newest;
            compared += compare_actors(viewer);
            same_ruins += sight_of(play).ruin == live_sights[newest].ruin;
        }
    }
    assert_true(compared > 6 * (SECONDS - 2) * RATE / INTERVAL);
    assert_true(same_ruins > (SECONDS - 1) * RATE / INTERVAL);
    assert_true(rp_inner_client_of(viewer->client)->play->ruin->piece_count > 0);

    const rp_event_kind kinds[] = {RP_EVENT_PLAYER_JOINED, RP_EVENT_MATCH,       RP_EVENT_CUE,
                                   RP_EVENT_PROJECTILE,    RP_EVENT_STRIKE,      RP_EVENT_RUIN,
                                   RP_EVENT_ATTRIBUTE,     RP_EVENT_TAG,         RP_EVENT_NOTIFY,
                                   RP_EVENT_MESSAGE,       RP_EVENT_ANNOUNCEMENT};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        // The two stop at moments that are a snapshot or two apart.
        uint32_t expected = count_events(live, kinds[index]);
        assert_true(expected > 0);
        assert_near(count_events(viewer, kinds[index]), expected, 0.03 * expected);
    }
    assert_string_equal(last_event(viewer, RP_EVENT_MESSAGE)->message.bytes, "hello");
    assert_string_equal(last_event(viewer, RP_EVENT_ANNOUNCEMENT)->message.bytes, "hear");
    cinema_close(self);
}

TEST(seeking_either_way_shows_that_moment_even_over_a_bad_link) {
    cinema *self = cinema_open(studio_only_file(recording));
    rp_impairment link = steady_link(0.08);
    link.jitter_seconds = 0.02;
    link.loss_up = 0.1;
    const guest *viewer = cinema_join(self, link);
    const double moments[] = {SECONDS - 1, 3, 10, 11, 14};
    for (size_t index = 0; index < RP_COUNT_OF(moments); index++) {
        cinema_go_to(self, viewer, moments[index]);
        assert_near(playback_of(viewer).seconds, moments[index], 0);
        assert_shows_snapshot(viewer, moments[index]);
        assert_int_equal(count_events(viewer, RP_EVENT_CONNECTED), 2 + index);
    }
    cinema_go_to(self, viewer, 1e9);
    assert_true(playback_of(viewer).has_ended);
    assert_near(playback_of(viewer).length_seconds, SECONDS, 0);
    assert_int_equal(rp_client_players(viewer->client, NULL, 0), 8);
    cinema_close(self);
}

TEST(a_pause_holds_still_for_as_long_as_it_likes_and_a_newcomer_sees_it) {
    cinema *self = cinema_open(studio_only_file(recording));
    const guest *first = cinema_join(self, steady_link(0.05));
    cinema_wait(self, 5);
    assert_int_equal(rp_client_playback_pause(first->client, true), RP_OK);
    cinema_wait(self, 0.5);
    double tick = shown_tick(first);
    uint32_t event_count = first->events.count;
    cinema_wait(self, 3 * RP_SILENCE_SECONDS);
    assert_true(playback_of(first).is_paused);
    assert_near(shown_tick(first), tick, 0);
    assert_int_equal(first->events.count, event_count);

    const guest *second = cinema_join(self, steady_link(0.05));
    cinema_wait(self, 2);
    assert_near(shown_tick(second), tick, 0.1 * RATE);
    assert_true(compare_actors(second) >= 6);
    assert_int_equal(rp_client_playback_pause(second->client, false), RP_OK);
    cinema_wait(self, 2);
    assert_near(shown_tick(first), tick + 2 * RATE, 0.2 * RATE);
    cinema_close(self);
}

// What is shown moves on in every frame, and never by much more than its share.
static void assert_runs_at(cinema *self, const guest *viewer, float speed) {
    assert_int_equal(rp_client_playback_speed(viewer->client, speed), RP_OK);
    cinema_wait(self, 0.25);
    assert_near(playback_of(viewer).speed, speed, 0);
    double start = shown_tick(viewer);
    double share = (double)speed * RATE / CINEMA_STEPS_IN_SECOND;
    for (uint32_t step = 0; step < CINEMA_STEPS_IN_SECOND; step++) {
        double before = shown_tick(viewer);
        cinema_step(self);
        assert_near(shown_tick(viewer) - before, share, share / 4);
    }
    assert_near(shown_tick(viewer) - start, speed * RATE, 0.06 * speed * RATE);
    assert_true(compare_actors(viewer) >= 6);
}

TEST(time_passes_smoothly_at_any_speed) {
    cinema *self = cinema_open(studio_only_file(recording));
    const guest *viewer = cinema_join(self, steady_link(0.02));
    cinema_wait(self, 2);
    const float speeds[] = {0.25F, 2, 0.0625F, 1, 8};
    for (size_t index = 0; index < RP_COUNT_OF(speeds); index++) {
        assert_runs_at(self, viewer, speeds[index]);
    }
    assert_int_equal(rp_client_playback_speed(viewer->client, 9), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_playback_speed(viewer->client, NAN), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_playback_seek(viewer->client, NAN), RP_ERROR_ARGUMENT);
    assert_false(rp_client_playback(live->client, &(rp_playback_info){0}));
    assert_int_equal(rp_client_playback_pause(live->client, true), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(live->client), "watches no replay");
    cinema_close(self);
}

TEST(seeks_in_quick_succession_drop_nobody) {
    cinema *self = cinema_open(studio_only_file(recording));
    const guest *steerer = cinema_join(self, steady_link(0));
    const guest *distant = cinema_join(self, bad_link(3));
    uint32_t generator = 1;
    for (uint32_t count = 0; count < 20; count++) {
        rp_client_playback_seek(steerer->client, rp_random_below(&generator, SECONDS));
        cinema_wait(self, 0.6 * rp_random_fraction(&generator));
    }
    cinema_go_to(self, steerer, 12);
    assert_shows_snapshot(steerer, 12);
    assert_int_equal(rp_client_connection(distant->client), RP_PLAYING);
    assert_near(shown_tick(distant), 12 * RATE, 0.4 * RATE);
    cinema_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_viewer_is_told_all_that_a_live_spectator_was),
        cmocka_unit_test(seeking_either_way_shows_that_moment_even_over_a_bad_link),
        cmocka_unit_test(a_pause_holds_still_for_as_long_as_it_likes_and_a_newcomer_sees_it),
        cmocka_unit_test(time_passes_smoothly_at_any_speed),
        cmocka_unit_test(seeks_in_quick_succession_drop_nobody),
    };
    return cmocka_run_group_tests(tests, record, forget);
}
