// That a track can be shown by a version which numbers things otherwise, knows less than the one
// that wrote it, or is given nonsense; and that it follows a reload.
#include "base/hash.h"
#include "combat/strike.h"
#include "game/systems.h"
#include "reload/editing.h"
#include "replay/cinema.h"
#include "replay/scene.h"
#include "replay/studio.h"
#include "replay/verify.h"

#include <stdlib.h>

// Whoever faces a foe within 100 m kills it with two shots, and everyone is told of the hits.
static const table_options duel = {
    .define = "'attributes': {'Life': {'base': 20, 'min': 0}},"
              "'abilities': {'zap': {'input': 'a', 'cooldown': 0.5, 'steps': [{'strike':"
              "  {'damage': 10, 'sweep': {'reach': 100, 'arc': 120, 'max_targets': 1}}}]}},"
              "'pawns': {'player': {'health': 'Life', 'abilities': ['zap']}}",
    .settings = "'damage': {'reports': {'hits': 'all', 'show_amounts': true}},"
                "'match': {'score_limit': 3, 'respawn_seconds': 0.5, 'intermission_seconds': 1}",
    .max_spectators = 1};

static studio *begin_duel(void) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin(self, "duel", &duel);
    table_join_as(self->table, steady_link(0), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    studio_wait(self, 0.5);
    for (uint32_t count = 0; count < 3; count++) {
        studio_add_bot(self, "");
    }
    return self;
}

static const char *end_recording(studio *self) {
    studio_end(self);
    studio_close_archive(self);
    return studio_only_file(self);
}

static const guest *watch_to_end(cinema *house) {
    const guest *viewer = cinema_join(house, steady_link(0));
    while (!playback_of(viewer).has_ended) {
        cinema_step(house);
    }
    return viewer;
}

TEST(hits_deaths_and_one_match_after_another_are_shown) {
    studio *self = begin_duel();
    studio_wait(self, 25);
    const guest *live = self->table->guests;
    cinema *house = cinema_open(end_recording(self));
    const guest *viewer = watch_to_end(house);
    const rp_event_kind kinds[] = {RP_EVENT_HIT, RP_EVENT_DEATH, RP_EVENT_KILL, RP_EVENT_MATCH};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        assert_true(count_events(live, kinds[index]) >= 3);
        assert_int_equal(count_events(viewer, kinds[index]), count_events(live, kinds[index]));
    }
    assert_near(last_event(viewer, RP_EVENT_HIT)->hit.amount, 10, 0);

    cinema_go_to(house, viewer, 1e9);
    rp_player_info expected[3];
    rp_player_info shown[3];
    assert_int_equal(rp_client_players(live->client, expected, 3), 3);
    assert_int_equal(rp_client_players(viewer->client, shown, 3), 3);
    assert_true(expected[0].score > 0);
    for (size_t index = 0; index < RP_COUNT_OF(shown); index++) {
        assert_string_equal(shown[index].name, expected[index].name);
        assert_int_equal(shown[index].score, expected[index].score);
        assert_int_equal(shown[index].deaths, expected[index].deaths);
    }
    cinema_close(house);
    studio_close(self);
}

static bool has_pawn(const guest *viewer, const char *name) {
    return rp_client_find(viewer->client, RP_KIND_PAWN, name) != 0;
}

static void order_reload(studio *self, edition *draft, const char *pawn_file) {
    edition_write(draft, pawn_file, "{}");
    edition_compile(draft);
    studio_order(
        self, (rp_order){.kind = RP_ORDER_RELOAD, .game = draft->game, .bundle = &draft->bundle});
}

// The second edition is replaced before its turn, and the fourth is ordered while the third waits.
TEST(reloads_are_verified_and_shown) {
    studio *self = begin_duel();
    studio_wait(self, 3);
    order_reload(self, edition_draft(self->table), "pawns/second.json");
    order_reload(self, edition_draft(self->table), "pawns/third.json");
    while (self->table->session->editions.coming.switch_tick == 0) {
        studio_tick(self);
    }
    order_reload(self, edition_draft(self->table), "pawns/fourth.json");
    studio_wait(self, 5);
    const char *path = end_recording(self);
    assert_int_equal(rp_replay_verify(path, NULL).outcome, RP_REPLAY_SAME);

    cinema *house = cinema_open(path);
    const guest *viewer = watch_to_end(house);
    assert_int_equal(count_events(viewer, RP_EVENT_CONNECTED), 3);
    assert_true(has_pawn(viewer, "fourth"));
    assert_int_equal(rp_client_actors(viewer->client, NULL, 0), 3);
    cinema_go_to(house, viewer, 2);
    assert_false(has_pawn(viewer, "fourth") || has_pawn(viewer, "third"));
    assert_int_equal(rp_client_actors(viewer->client, NULL, 0), 3);
    cinema_close(house);
    self->tables.count = 0;
    editing_close(self->table);
    studio_close(self);
}

static void swap_game(void *context, rp_chunk_head *head, rp_bytes *body) {
    const rp_bundle *bundle = context;
    if (head->kind == RP_CHUNK_GAME) {
        body->count = 0;
        rp_bytes_add(body, bundle->bytes, bundle->size);
    }
}

// Everything that the viewer has been told, by name.
static uint64_t hash_of_names(const guest *viewer) {
    uint64_t hash = 0;
    for (const rp_event *event = viewer->events.items;
         event < viewer->events.items + viewer->events.count; event++) {
        rp_id id = event->kind == RP_EVENT_CUE ? event->cue.tag : 0;
        id = event->kind == RP_EVENT_TAG ? event->tag.tag : id;
        id = event->kind == RP_EVENT_ATTRIBUTE ? event->attribute.attribute : id;
        id = event->kind == RP_EVENT_NOTIFY ? event->notify.clip : id;
        const char *name = id != 0 ? rp_client_name(viewer->client, id) : "";
        hash += id != 0 ? rp_hash_bytes(event->kind, name, strlen(name)) : 0;
    }
    rp_actor_info actors[64];
    size_t count = rp_client_actors(viewer->client, actors, RP_COUNT_OF(actors));
    for (size_t index = 0; index < count && index < RP_COUNT_OF(actors); index++) {
        const char *name = rp_client_name(viewer->client, actors[index].pawn);
        hash += rp_hash_bytes(actors[index].id, name, strlen(name));
    }
    return hash;
}

// A game with one more of everything stands in for a loader that numbers things otherwise.
TEST(things_are_found_by_name_if_their_numbers_have_changed) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin(self, "arena", &(table_options){0});
    for (uint32_t count = 0; count < 4; count++) {
        studio_add_bot(self, "");
    }
    studio_wait(self, 6);
    const char *path = end_recording(self);
    edition *other = edition_draft(self->table);
    edition_renumber(other);
    edition_compile(other);
    const char *altered = studio_replace_text(
        self, studio_rewrite(self, path, swap_game, &other->bundle), RP_CHUNK_STAGE,
        rp_arena_format(&self->arena, "%016llx", (unsigned long long)self->table->bundle.hash),
        rp_arena_format(&self->arena, "%016llx", (unsigned long long)other->bundle.hash));

    cinema *houses[] = {cinema_open(path), cinema_open(altered)};
    const guest *viewers[] = {watch_to_end(houses[0]), watch_to_end(houses[1])};
    assert_true(count_events(viewers[0], RP_EVENT_CUE) > 0);
    assert_int_not_equal(id_of(viewers[0], RP_KIND_PAWN, "knight"),
                         id_of(viewers[1], RP_KIND_PAWN, "knight"));
    assert_int_equal(hash_of_names(viewers[0]), hash_of_names(viewers[1]));
    cinema_close(houses[0]);
    cinema_close(houses[1]);
    self->tables.count = 0;
    editing_close(self->table);
    studio_close(self);
}

static bool is_track(const rp_chunk_head *head) {
    return head->kind == RP_CHUNK_TRACK || head->kind == RP_CHUNK_KEY_FRAME;
}

// Each record gets another number, and is followed by one of a kind that is yet to be invented.
static void add_novelties(rp_tape *tape, rp_record *record, void *context) {
    const uint32_t unknown_kind = 1000;
    (void)context;
    record->numbers[RP_RECORD_NUMBERS - 1] = 1;
    rp_record_write(tape, record->kind, record->numbers, RP_RECORD_NUMBERS, record->bytes,
                    record->size);
    rp_record_write(tape, unknown_kind, record->numbers, 2, "new", 3);
}

static void make_newer(void *context, rp_chunk_head *head, rp_bytes *body) {
    if (is_track(head)) {
        rewrite_records(body, add_novelties, context);
    } else if (head->kind == RP_CHUNK_JOURNAL) {
        head->kind = RP_FOUR_LETTERS('N', 'E', 'W', '!');
    }
}

TEST(other_rules_and_what_is_unknown_do_not_keep_it_from_being_shown) {
    studio *self = begin_duel();
    studio_wait(self, 8);
    const char *path = studio_rewrite(self, end_recording(self), make_newer, NULL);
    path = studio_replace_text(self, path, RP_CHUNK_HEADING, "\"rules\":", "\"rules\":9");
    path = studio_replace_text(self, path, RP_CHUNK_HEADING, "\"protocol\":", "\"protocol\":9");
    cinema *house = cinema_open(path);
    const guest *viewer = watch_to_end(house);
    assert_int_equal(rp_client_actors(viewer->client, NULL, 0), 3);
    assert_int_equal(count_events(viewer, RP_EVENT_DEATH),
                     count_events(self->table->guests, RP_EVENT_DEATH));
    cinema_close(house);

    rp_replay_file file;
    path = studio_replace_text(self, path, RP_CHUNK_HEADING, "\"track\":", "\"track\":9");
    assert_true(rp_replay_open(&file, path));
    assert_null(rp_theatre_create(&(rp_theatre_options){.file = &file, .max_connections = 1}));
    assert_contains(file.error, "it has track 9");
    rp_replay_close(&file);
    studio_close(self);
}

TEST(all_that_a_system_publishes_has_a_record) {
    rp_spool spool;
    rp_spool_open(&spool, RP_BLOCK_BYTES);
    for (uint32_t system = 0; system < RP_SYSTEM_COUNT; system++) {
        rp_tape tape = {.spool = &spool};
        rp_track_write_fact(&tape,
                            &(rp_fact_change){.fact.key = rp_fact_key(RP_FACT_PART, system)});
        assert_int_equal(tape.first != NULL, rp_systems[system]->publish != NULL);
        rp_spool_give_back(&spool, tape.first);
    }
    rp_spool_close(&spool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_deaths_and_one_match_after_another_are_shown),
        cmocka_unit_test(reloads_are_verified_and_shown),
        cmocka_unit_test(things_are_found_by_name_if_their_numbers_have_changed),
        cmocka_unit_test(other_rules_and_what_is_unknown_do_not_keep_it_from_being_shown),
        cmocka_unit_test(all_that_a_system_publishes_has_a_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
