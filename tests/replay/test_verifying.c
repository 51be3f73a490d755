// Recorded sessions are run again, as they are and after someone has altered them.
#include "net/inputs.h"
#include "replay/journal.h"
#include "replay/studio.h"
#include "replay/summary.h"
#include "replay/track.h"
#include "replay/verify.h"

#include <stdlib.h>

enum { RATE = 60, PLAIN_SECONDS = 12, ALTERED_TICK = 437 };

static studio *plain;
static const char *plain_path;

static int record_plain(void **state) {
    (void)state;
    plain = studio_open();
    studio_open_archive(plain, (rp_archive_options){0});
    studio_record_plain(plain, "plain", PLAIN_SECONDS);
    studio_close_archive(plain);
    plain_path = studio_only_file(plain);
    return 0;
}

static int forget_plain(void **state) {
    (void)state;
    studio_close(plain);
    return 0;
}

static void assert_same(const char *path, uint32_t ticks) {
    rp_verification result = rp_replay_verify(path, NULL);
    assert_contains(result.text, "ticks are the same");
    assert_int_equal(result.outcome, RP_REPLAY_SAME);
    assert_int_equal(result.tick, ticks);
}

TEST(a_match_in_which_the_outpost_breaks_verifies) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin_outpost(self);
    studio_wait(self, OUTPOST_SECONDS);
    const rp_world *world = self->table->world;
    uint32_t ticks = world->stage.tick;
    assert_true(world->ruin->piece_count > 0);
    studio_end(self);
    studio_close_archive(self);
    assert_same(studio_only_file(self), ticks);
    studio_close(self);
}

TEST(credentials_orders_and_a_resumed_connection_are_recorded) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin(self, "finals",
                 &(table_options){.define = PLAIN_GAME,
                                  .max_spectators = 1,
                                  .grace_seconds = 20,
                                  .idle_seconds = 3,
                                  .tick_rate = 30,
                                  .seed = 9});
    const guest *dropped = studio_add_bot(self, "ana");
    const guest *kicked = studio_add_bot(self, "bo");
    const guest *idler = table_join(self->table, steady_link(0));
    table_join_as(self->table, bad_link(1),
                  (rp_credentials){.account = "cy", .name = "Cyd", .role = RP_ROLE_SPECTATOR});
    studio_wait(self, 2);
    rp_rehearsal_cut(self->table->rehearsal, dropped->client, true);
    studio_wait(self, 3);
    assert_true(rp_client_is_resuming(dropped->client));
    rp_rehearsal_cut(self->table->rehearsal, dropped->client, false);
    studio_order(self, (rp_order){.kind = RP_ORDER_KICK,
                                  .subject = rp_client_player(kicked->client),
                                  .reason = RP_CLOSE_KICKED});
    studio_order(self,
                 (rp_order){.kind = RP_ORDER_ANNOUNCE, .bytes = (const uint8_t *)"hi", .size = 2});
    studio_wait(self, 7);
    assert_int_equal(last_event(idler, RP_EVENT_DISCONNECTED)->disconnect.reason,
                     RP_DISCONNECT_IDLE);
    studio_end(self);
    studio_close_archive(self);
    assert_same(studio_only_file(self), 12 * 30);

    rp_replay_file file;
    rp_replay_summary summary = {0};
    assert_true(rp_replay_open(&file, studio_only_file(self)));
    assert_true(rp_replay_summarize(&file, &summary));
    assert_string_equal(file.heading.session, "finals");
    assert_near(summary.seconds, 12, 0);
    assert_int_equal(summary.order_count, 3);
    assert_int_equal(summary.players.count, 4);
    assert_int_equal(summary.accounts.count, 3);
    rp_replay_summary_release(&summary);
    rp_replay_close(&file);
    studio_close(self);
}

typedef struct {
    rp_chunk_kind kind;
    uint32_t tick; // that the next record leads up to
    // It may change the record, and gives false to drop it.
    bool (*alter)(rp_record *record, uint32_t tick);
} forgery;

static void forge_record(rp_tape *tape, rp_record *record, void *context) {
    forgery *self = context;
    if (self->alter(record, self->tick)) {
        rp_record_write(tape, record->kind, record->numbers, record->count, record->bytes,
                        record->size);
    }
    if (self->kind == RP_CHUNK_JOURNAL) {
        self->tick += record->kind == RP_JOURNAL_TICK;
    } else if (record->kind == RP_TRACK_FRAME) {
        self->tick = record->numbers[0] + RATE / RP_SNAPSHOTS_IN_SECOND;
    }
}

static void forge(void *context, rp_chunk_head *head, rp_bytes *body) {
    if (head->kind == (uint32_t)((forgery *)context)->kind) {
        rewrite_records(body, forge_record, context);
    }
}

static rp_verification verify_forged(rp_chunk_kind kind,
                                     bool (*alter)(rp_record *record, uint32_t tick)) {
    rp_verification result = rp_replay_verify(
        studio_rewrite(plain, plain_path, forge, &(forgery){kind, 1, alter}), NULL);
    assert_int_equal(result.outcome, RP_REPLAY_DIFFERS);
    return result;
}

// Every packet that has the first player's input for that tick now has it look the other way.
static bool turn_round(rp_record *record, uint32_t tick) {
    static uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    const rp_wire *wire = &plain->table->session->wire;
    rp_input_packet inputs;
    (void)tick;
    if (record->kind == RP_JOURNAL_PACKET && record->numbers[0] == 0 &&
        record->numbers[1] == RP_LANE_STATE &&
        rp_inputs_read(wire, &inputs, record->bytes, record->size) &&
        inputs.newest_tick - ALTERED_TICK < inputs.control_count) {
        inputs.controls[inputs.newest_tick - ALTERED_TICK].steering.yaw ^= RP_FULL_TURN / 2;
        record->size = (uint32_t)rp_inputs_write(wire, &inputs, buffer);
        record->bytes = buffer;
    }
    return true;
}

TEST(an_altered_input_names_the_very_tick_that_it_was_for) {
    assert_same(plain_path, PLAIN_SECONDS * RATE);
    rp_verification result = verify_forged(RP_CHUNK_JOURNAL, turn_round);
    assert_int_equal(result.tick, ALTERED_TICK);
    assert_int_equal(result.agreed_tick, ALTERED_TICK - 1);
    assert_string_equal(result.text, "tick 437 differs, in the state of the bodies");
}

static bool alter_hash(rp_record *record, uint32_t tick) {
    record->numbers[0] ^= record->kind == RP_JOURNAL_HASH && tick > ALTERED_TICK;
    return true;
}

TEST(a_difference_that_only_the_whole_hash_shows_is_placed_within_a_second) {
    rp_verification result = verify_forged(RP_CHUNK_JOURNAL, alter_hash);
    assert_int_equal(result.difference, RP_DIFFERS_IN_WORLD);
    assert_int_equal(result.tick, 8 * RATE);
    assert_contains(result.text, "last compared at tick 420");
}

static bool nudge_actors(rp_record *record, uint32_t tick) {
    record->numbers[1] ^= record->kind == RP_TRACK_MOVE && tick == ALTERED_TICK + 1;
    return true;
}

TEST(a_track_that_shows_what_never_happened_is_found_out) {
    rp_verification result = verify_forged(RP_CHUNK_TRACK, nudge_actors);
    assert_int_equal(result.difference, RP_DIFFERS_IN_TRACK);
    assert_int_equal(result.tick, ALTERED_TICK + 1);
}

static bool drop_the_rest(rp_record *record, uint32_t tick) {
    (void)record;
    return tick <= ALTERED_TICK;
}

TEST(a_track_that_outlasts_its_journal_is_found_out) {
    assert_int_equal(verify_forged(RP_CHUNK_JOURNAL, drop_the_rest).tick, ALTERED_TICK);
}

TEST(other_rules_or_another_protocol_are_said_to_be_so) {
    const char *const keys[] = {"\"rules\":", "\"protocol\":"};
    for (size_t index = 0; index < RP_COUNT_OF(keys); index++) {
        const char *later = rp_arena_format(&plain->arena, "%s70", keys[index]);
        rp_verification result = rp_replay_verify(
            studio_replace_text(plain, plain_path, RP_CHUNK_HEADING, keys[index], later), NULL);
        assert_int_equal(result.outcome, RP_REPLAY_OTHER_VERSION);
        assert_contains(result.text, index == 0 ? "with rules 70" : "and protocol 70");
        assert_contains(result.text, "can still show it");
    }
}

TEST(a_difference_names_another_kind_of_machine_or_another_release) {
    const char *path =
        studio_rewrite(plain, plain_path, forge, &(forgery){RP_CHUNK_JOURNAL, 1, alter_hash});
    path = studio_replace_text(plain, path, RP_CHUNK_HEADING, rp_heading_of_now("").processor,
                               "abacus");
    assert_contains(rp_replay_verify(path, NULL).text, " on abacus, and this is ");
    path =
        studio_replace_text(plain, path, RP_CHUNK_HEADING, rp_heading_of_now("").riposte, "0.0.9");
    assert_contains(rp_replay_verify(path, NULL).text, "Riposte 0.0.9 recorded it");
}

TEST(another_physics_library_is_refused_but_not_another_version_of_the_same) {
    rp_heading own = rp_heading_of_now("");
    rp_verification result = rp_replay_verify(
        studio_replace_text(plain, plain_path, RP_CHUNK_HEADING, own.physics, "Pellet 1"), NULL);
    assert_int_equal(result.outcome, RP_REPLAY_OTHER_PHYSICS);
    assert_contains(result.text, "recorded with Pellet 1 for physics");
    assert_contains(result.text, own.physics);

    const char *later = rp_arena_format(&plain->arena, "%s.1", own.physics);
    result = rp_replay_verify(
        studio_replace_text(plain, plain_path, RP_CHUNK_HEADING, own.physics, later), NULL);
    assert_int_equal(result.outcome, RP_REPLAY_SAME);
}

// The file is cut or has a bit flipped at places all over it.
TEST(a_cut_or_damaged_file_is_read_as_far_as_it_is_sound) {
    const uint32_t places = 24;
    rp_replay_file file;
    assert_true(rp_replay_open(&file, plain_path));
    rp_bytes bytes = read_whole_file(plain_path);
    const char *copy = rp_arena_format(&plain->arena, "%s-copy", plain->folder);
    for (uint32_t place = 1; place < places; place++) {
        uint32_t offset = (uint32_t)((uint64_t)bytes.count * place * place / places / places);
        uint32_t ticks = 0;
        bool has_key_frame = false;
        for (const rp_chunk_place *chunk = file.chunks.items;
             chunk->offset + chunk->head.stored_size <= offset; chunk++) {
            ticks = chunk->head.kind == RP_CHUNK_JOURNAL ? chunk->head.tick : ticks;
            has_key_frame |= chunk->head.kind == RP_CHUNK_KEY_FRAME;
        }
        write_whole_file(copy, bytes.items, offset);
        rp_verification cut = rp_replay_verify(copy, NULL);
        bytes.items[offset] ^= 4;
        write_whole_file(copy, bytes.items, bytes.count);
        bytes.items[offset] ^= 4;
        rp_verification damaged = rp_replay_verify(copy, NULL);
        assert_int_equal(cut.outcome, has_key_frame ? RP_REPLAY_SAME : RP_REPLAY_UNREADABLE);
        assert_int_equal(damaged.outcome, has_key_frame ? RP_REPLAY_DAMAGED : RP_REPLAY_UNREADABLE);
        assert_contains(cut.text, "cut short");
        assert_contains(damaged.text, "damaged");
        assert_int_equal(cut.tick, ticks);
        assert_int_equal(damaged.tick, ticks);
    }
    free(bytes.items);
    rp_replay_close(&file);
}

TEST(what_is_no_replay_or_of_a_later_format_is_refused) {
    assert_contains(rp_replay_verify(SOURCE_FOLDER "/LICENSE", NULL).text, "it is not a replay");
    assert_contains(rp_replay_verify(SOURCE_FOLDER, NULL).text, "it is not a replay");
    assert_contains(rp_replay_verify(SOURCE_FOLDER "/none.replay", NULL).text, "No such file");
    const char *later =
        studio_replace_text(plain, plain_path, RP_CHUNK_HEADING, "\"format\":1", "\"format\":99");
    assert_contains(rp_replay_verify(later, NULL).text, "it has format 99");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_in_which_the_outpost_breaks_verifies),
        cmocka_unit_test(credentials_orders_and_a_resumed_connection_are_recorded),
        cmocka_unit_test(an_altered_input_names_the_very_tick_that_it_was_for),
        cmocka_unit_test(a_difference_that_only_the_whole_hash_shows_is_placed_within_a_second),
        cmocka_unit_test(a_track_that_shows_what_never_happened_is_found_out),
        cmocka_unit_test(a_track_that_outlasts_its_journal_is_found_out),
        cmocka_unit_test(other_rules_or_another_protocol_are_said_to_be_so),
        cmocka_unit_test(a_difference_names_another_kind_of_machine_or_another_release),
        cmocka_unit_test(another_physics_library_is_refused_but_not_another_version_of_the_same),
        cmocka_unit_test(a_cut_or_damaged_file_is_read_as_far_as_it_is_sound),
        cmocka_unit_test(what_is_no_replay_or_of_a_later_format_is_refused),
    };
    return cmocka_run_group_tests(tests, record_plain, forget_plain);
}
