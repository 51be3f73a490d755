// first.replay has format 1 and track 1: twelve seconds of eight bots in the outpost, without the
// journal. The figures here are the server's and a live spectator's as it was recorded.
//
// Never record it again. If a change fails this test, it has broken every replay that exists. A new
// version of the track gets a file of its own beside it.
#include "base/hash.h"
#include "replay/cinema.h"
#include "replay/projector.h"
#include "replay/studio.h"
#include "src/client.h"

#define FIRST_REPLAY SOURCE_FOLDER "/tests/replay/first.replay"

TEST(its_events_are_those_that_a_spectator_had) {
    cinema *self = cinema_open(FIRST_REPLAY);
    const guest *viewer = cinema_join(self, steady_link(0));
    rp_client_ruin(viewer->client, &(rp_ruin_info){0});
    assert_near(playback_of(viewer).length_seconds, 12, 0);
    while (!playback_of(viewer).has_ended) {
        cinema_step(self);
    }
    assert_int_equal(count_events(viewer, RP_EVENT_PLAYER_JOINED), 9);
    assert_int_equal(count_events(viewer, RP_EVENT_CONTROL), 27);
    assert_int_equal(count_cues(viewer, "Cue.Break.Glass", RP_CUE_EXECUTED), 2);
    assert_int_equal(count_cues(viewer, "Cue.Break.Stone", RP_CUE_EXECUTED), 26);
    assert_int_equal(count_cues(viewer, "Cue.Death", RP_CUE_EXECUTED), 1);
    assert_near(count_events(viewer, RP_EVENT_PROJECTILE), 21, 1);
    assert_near(count_events(viewer, RP_EVENT_STRIKE), 143, 5);
    assert_near(count_events(viewer, RP_EVENT_NOTIFY), 475, 15);
    assert_string_equal(last_event(viewer, RP_EVENT_MESSAGE)->message.bytes, "hello");
    cinema_close(self);
}

static uint32_t count_broken_parts(const rp_ruin *ruin) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        const rp_wreck *wreck = ruin->touched.items[index];
        for (uint32_t part = 0; part < wreck->structure->part_count; part++) {
            count += rp_part_is_broken(wreck, part);
        }
    }
    return count;
}

// What is shown is a little behind the newest snapshot, in which a runner goes up to half a metre.
TEST(at_eleven_seconds_it_shows_the_world_that_the_server_had) {
    const struct {
        rp_actor_id id;
        const char *pawn;
        rp_vec3 position;
        float health;
    } bodies[] = {{31, "mech", {-11.58F, 0.35F, 5.55F}, 400},
                  {45, "tank", {9.02F, 2.18F, 15.77F}, 594},
                  {35, "civilian", {-5.89F, 0, -5.47F}, 40},
                  {53, "trooper", {-7.18F, 0.18F, -6.19F}, 92},
                  {56, "trooper", {16.56F, 0, -14.05F}, 94}};
    cinema *self = cinema_open(FIRST_REPLAY);
    const guest *viewer = cinema_join(self, steady_link(0));
    cinema_go_to(self, viewer, 11);
    for (size_t index = 0; index < RP_COUNT_OF(bodies); index++) {
        rp_actor_info shown = shown_actor(viewer, bodies[index].id);
        assert_string_equal(rp_client_name(viewer->client, shown.pawn), bodies[index].pawn);
        assert_near(rp_vec3_distance(rp_vec3_of(shown.position), bodies[index].position), 0, 0.5);
        assert_near(shown_attribute(viewer, shown.id, "Health"), bodies[index].health, 0.5);
    }
    const rp_ruin *ruin = rp_inner_client_of(viewer->client)->play->ruin;
    assert_int_equal(ruin->piece_count, 9);
    assert_int_equal(count_broken_parts(ruin), 129);
    assert_true(ruin->wrecks[13]->is_shattered);
    cinema_close(self);
}

static void garble_record(rp_tape *tape, rp_record *record, void *context) {
    const uint32_t highest_kind = 90;
    uint32_t *generator = context;
    bool is_frame = record->kind == RP_TRACK_FRAME;
    uint32_t choice = is_frame ? UINT32_MAX : rp_random_below(generator, 12);
    if (choice == 0) {
        record->kind = 2 + rp_random_below(generator, highest_kind);
    } else if (choice <= 2) {
        uint32_t place = rp_random_below(generator, record->count + 1);
        uint32_t shift = rp_random_below(generator, 32);
        record->numbers[place] = rp_random_bits(generator) >> shift;
        record->count++;
    }
    rp_record_write(tape, record->kind, record->numbers, record->count, record->bytes,
                    record->size);
}

static void garble(void *context, rp_chunk_head *head, rp_bytes *body) {
    if (head->kind == RP_CHUNK_TRACK || head->kind == RP_CHUNK_KEY_FRAME) {
        rewrite_records(body, garble_record, context);
    }
}

static void ignore_letter(void *context, const rp_letter *letter) {
    (void)context, (void)letter;
}

// Returns for how many frames it wrote a snapshot.
static uint32_t wind_through(rp_projector *projector) {
    assert_true(rp_projector_jump(projector, 0));
    rp_scene *scene = projector->scene;
    scene->tell = ignore_letter;
    rp_feed feed;
    rp_scene_begin_feed(scene, &feed);
    uint32_t count = 0;
    while (rp_projector_advance(projector) == RP_STEP_FRAME && rp_scene_show(scene)) {
        count += rp_feed_write(&feed, &scene->press, (rp_snapshot_head){0}, 0) > 0;
        rp_feed_acknowledge(&feed, &scene->press, scene->press.gallery.number, false);
        rp_board_clear(&scene->press.board);
    }
    return count;
}

// The checksums are right, as if the file came from a program with a fault.
TEST(a_track_full_of_nonsense_is_played_to_its_end) {
    studio *folder = studio_open();
    for (uint32_t seed = 1; seed <= 4; seed++) {
        rp_replay_file file;
        assert_true(
            rp_replay_open(&file, studio_rewrite(folder, FIRST_REPLAY, garble, &(uint32_t){seed})));
        rp_projector projector = {.file = &file};
        assert_int_equal(wind_through(&projector), 12 * RP_SNAPSHOTS_IN_SECOND);
        rp_projector_release(&projector);
        rp_replay_close(&file);
    }
    studio_close(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_events_are_those_that_a_spectator_had),
        cmocka_unit_test(at_eleven_seconds_it_shows_the_world_that_the_server_had),
        cmocka_unit_test(a_track_full_of_nonsense_is_played_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
