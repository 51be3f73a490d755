// Servers that are well formed, and ask too much.
#include "content/text.h"
#include "hostile/mock.h"
#include "src/bounds.h"

#include <stdio.h>

enum { MEBIBYTE = 1 << 20 };

static const char tiny_game[] = "'tags': {'Cue.Spark': 'A spark.'}";

static mock *open_playing(size_t memory_limit, rp_client_options options) {
    mock *self = mock_open(memory_limit, options);
    mock_welcome_to(self, tiny_game);
    assert_int_equal(rp_client_connection(self->client), RP_PLAYING);
    return self;
}

static void assert_met_limit(const mock *self, size_t limit) {
    assert_int_equal(self->reason, RP_DISCONNECT_OUT_OF_MEMORY);
    assert_contains(self->text, "memory_limit");
    assert_in_range(self->peak_bytes, 1, limit + 1024);
}

// An identity, and so many facts of that kind.
static void write_actor(mock *self, uint32_t slot, rp_placement placement, rp_fact_kind kind,
                        uint32_t count) {
    rp_pool pool = {0};
    rp_fact_draft draft = {0};
    *RP_LIST_PUSH(draft) = (rp_fact){.key = rp_fact_key(RP_FACT_IDENTITY, 0)};
    for (uint32_t id = 1; id <= count; id++) {
        *RP_LIST_PUSH(draft) = (rp_fact){.key = rp_fact_key(kind, id)};
    }
    rp_entity entity = {.id = rp_actor_id_of(slot, 1),
                        .placement = placement,
                        .facts = rp_facts_finish(&pool, &draft, NULL)};
    rp_write_run(&self->writer, &(rp_record_cursor){0}, slot, 1, 0);
    rp_entity_write(&self->writer, &(rp_fact_frame){mock_play(self)->wire.game, 0},
                    &(rp_baselines){0}, &entity);
    rp_free(draft.items);
    rp_pool_release(&pool);
}

static void send_actor(mock *self, uint32_t number, uint32_t slot, rp_fact_kind kind,
                       uint32_t count) {
    rp_write_flag(mock_begin_snapshot(self, number), false);
    write_actor(self, slot, (rp_placement){0}, kind, count);
    mock_send_snapshot(self, number);
}

TEST(a_game_that_unpacks_beyond_the_limit_ends_the_connection) {
    static uint8_t zeros[8 * MEBIBYTE];
    rp_files files = {0};
    rp_files_add(&files, "models/void.bin", NULL, zeros, sizeof zeros);
    mock *self = mock_open(4 * MEBIBYTE, (rp_client_options){0});
    mock_welcome(self, &files);
    assert_met_limit(self, 4 * MEBIBYTE);
    mock_close(self);
    rp_files_release(&files);
}

static void add_names(rp_text *json, const char *stem, const char *after) {
    for (uint32_t index = 0; index < 2000; index++) {
        char entry[64];
        snprintf(entry, sizeof entry, "%s'%s%u'%s", index > 0 ? ", " : "", stem, index, after);
        rp_text_add(json, entry);
    }
}

// Each mistake has every tag searched for the nearest, which takes time but no memory.
TEST(so_does_a_small_game_that_is_slow_to_compile) {
    rp_text define = {0};
    rp_text_add(&define, "'tags': {");
    add_names(&define, "Known", ": 'A tag.'");
    rp_text_add(&define, "}, 'abilities': {'a': {'ability_tags': [");
    add_names(&define, "Unknown", "");
    rp_text_add(&define, "]}}");
    mock *self = mock_open(4 * MEBIBYTE, (rp_client_options){0});
    mock_welcome_to(self, define.items);
    assert_met_limit(self, 4 * MEBIBYTE);
    assert_contains(self->text, "more work to compile");
    mock_close(self);
    rp_free(define.items);
}

TEST(so_do_actors_that_pile_up) {
    mock *self = open_playing(4 * MEBIBYTE, (rp_client_options){0});
    uint32_t slot = 0;
    for (; slot < MOCK_SLOTS && self->reason == 0; slot++) {
        send_actor(self, slot + 1, slot, RP_FACT_PART, 2000);
    }
    // Each list of facts takes 48 KiB, and a pool wastes less than as much again.
    assert_in_range(slot, 4096 / 96, 4096 / 48);
    assert_met_limit(self, 4 * MEBIBYTE);
    mock_close(self);
}

TEST(what_has_been_given_back_does_not_count) {
    mock *self = open_playing(4 * MEBIBYTE, (rp_client_options){0});
    rp_letter letter = {.kind = RP_LETTER_ANNOUNCEMENT, .message.size = RP_MAX_MESSAGE_BYTES};
    for (uint32_t sent = 0; sent < 8 * MEBIBYTE; sent += RP_MAX_MESSAGE_BYTES) {
        mock_send_letter(self, letter);
        if (sent % (MEBIBYTE / 8) == 0) {
            mock_update(self);
        }
    }
    assert_int_equal(self->reason, 0);
    mock_close(self);
}

TEST(the_default_limit_follows_the_number_of_clients) {
    rp_context *context = rp_context_create(NULL);
    const rp_client_options options = {.size = sizeof options, .context = context};
    rp_client *clients[] = {rp_client_create(&options), rp_client_create(&options)};
    const rp_allocator *allocator = rp_heap_allocator(rp_inner_client_of(clients[0])->object.heap);
    assert_int_equal(allocator->limit_bytes, (1024 + 2 * 16) * MEBIBYTE);
    rp_client_destroy(clients[1]);
    assert_int_equal(allocator->limit_bytes, (1024 + 16) * MEBIBYTE);
    rp_client_destroy(clients[0]);
    rp_context_destroy(context);
}

TEST(an_actor_has_no_more_facts_than_the_rules_allow) {
    static const struct {
        rp_fact_kind kind;
        uint32_t count;
        uint32_t reason;
    } cases[] = {{RP_FACT_CUE, 1024, 0},
                 {RP_FACT_CUE, 1025, RP_DISCONNECT_BAD_PACKET},
                 {RP_FACT_PART, 4096, RP_DISCONNECT_BAD_PACKET}};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        mock *self = open_playing(0, (rp_client_options){0});
        send_actor(self, 1, 0, cases[index].kind, cases[index].count);
        assert_int_equal(self->reason, cases[index].reason);
        mock_close(self);
    }
}

static void write_news(mock *self, rp_news news) {
    rp_write_flag(&self->writer, true);
    rp_news_write(&self->writer, &mock_play(self)->wire, RP_STREAM_OTHERS, &news);
}

TEST(no_place_is_far_beyond_any_level) {
    for (int is_news = 0; is_news <= 1; is_news++) {
        const rp_spot far = {.y = INT32_MAX};
        mock *self = open_playing(0, (rp_client_options){0});
        mock_begin_snapshot(self, 1);
        if (is_news) {
            write_news(self, (rp_news){.has_place = true, .place = far});
        }
        rp_write_flag(&self->writer, false);
        if (!is_news) {
            write_actor(self, 0, (rp_placement){.spot = far}, RP_FACT_CUE, 0);
        }
        mock_send_snapshot(self, 1);
        assert_int_equal(self->reason, RP_DISCONNECT_BAD_PACKET);
        mock_close(self);
    }
}

TEST(news_does_not_pile_up) {
    mock *self = open_playing(0, (rp_client_options){0});
    mock_begin_snapshot(self, 1);
    for (uint32_t count = 0; count <= RP_MAX_HELD_NEWS; count++) {
        write_news(self, (rp_news){.kind = RP_NEWS_CUE_EXECUTED, .level = 1});
    }
    rp_write_flag(&self->writer, false);
    mock_send_snapshot(self, 1);
    assert_int_equal(self->reason, RP_DISCONNECT_BAD_PACKET);
    mock_close(self);
}

// The actor is in no later snapshot, so its facts never put its cues right.
TEST(nor_do_lasting_cues) {
    mock *self = open_playing(0, (rp_client_options){0});
    send_actor(self, 1, 0, RP_FACT_CUE, 0);
    mock_begin_snapshot(self, 2);
    for (uint32_t onset = 1; onset <= 3000; onset++) {
        write_news(
            self,
            (rp_news){.kind = RP_NEWS_CUE_ADDED, .actor = rp_actor_id_of(0, 1), .onset = onset});
    }
    rp_write_flag(&self->writer, false);
    mock_send_snapshot(self, 2);
    for (int update = 0; update < MOCK_TICK_RATE; update++) {
        mock_update(self);
    }
    assert_int_equal(mock_play(self)->others.slots[0]->cues.count, RP_MAX_SHOWN_CUES);
    mock_close(self);
}

TEST(nor_players) {
    mock *self = open_playing(0, (rp_client_options){0});
    for (uint32_t id = 1; id <= 2 * (RP_MAX_PLAYERS + RP_MAX_SPECTATORS) + 1; id++) {
        mock_send_letter(
            self, (rp_letter){.kind = RP_LETTER_PLAYER, .player = {.id = id, .name = "ana"}});
    }
    mock_update(self);
    assert_int_equal(self->reason, RP_DISCONNECT_BAD_PACKET);
    mock_close(self);
}

TEST(nor_roles) {
    mock *self = open_playing(0, (rp_client_options){0});
    rp_show_news show = {.number = 1, .role_count = RP_MAX_CUTSCENE_ROLES, .name = "opening"};
    mock_send_letter(self, (rp_letter){.kind = RP_LETTER_CUTSCENE, .show = show});
    for (uint32_t index = 0; index <= RP_MAX_CUTSCENE_ROLES; index++) {
        assert_int_equal(self->reason, 0);
        mock_send_letter(self, (rp_letter){.kind = RP_LETTER_ROLE, .role.index = index});
        mock_update(self);
    }
    assert_int_equal(self->reason, RP_DISCONNECT_BAD_PACKET);
    mock_close(self);
}

TEST(a_flood_does_not_hold_an_update) {
    mock *self = open_playing(0, (rp_client_options){0});
    for (uint32_t count = 0; count < RP_MAX_ARRIVALS_IN_UPDATE + 7; count++) {
        mock_send_letter(self, (rp_letter){.kind = RP_LETTER_IDLE_WARNING});
    }
    mock_update(self);
    assert_int_equal(self->line.waiting.count - self->line.first, 7);
    mock_close(self);
}

static uint64_t ticks_run(const mock *self) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(self->client, &stats), RP_OK);
    return stats.ticks;
}

TEST(a_leap_in_time_is_not_caught_up_with) {
    for (int is_light = 0; is_light <= 1; is_light++) {
        mock *self = open_playing(0, (rp_client_options){.is_light = is_light});
        mock_send_empty_snapshot(self, 1);
        mock_send_empty_snapshot(self, 1000000);
        assert_int_equal(self->reason, 0);
        assert_in_range(ticks_run(self), 1, 2 * RP_MAX_LEAD_SECONDS * MOCK_TICK_RATE);
        mock_close(self);
    }
}

TEST(nor_is_a_leap_back_across_a_reload) {
    mock *self = open_playing(0, (rp_client_options){0});
    mock_send_empty_snapshot(self, 1000000);
    rp_offer offer = {.terms = self->terms};
    offer.terms.edition = 1;
    mock_send_letter(self, (rp_letter){.kind = RP_LETTER_NEW_GAME, .offer = offer});
    mock_update(self);
    mock_send_letter(self, (rp_letter){.kind = RP_LETTER_SWITCH, .changeover = {1, 1}});
    mock_send_letter(self, (rp_letter){.kind = RP_LETTER_SWITCHED, .changeover = {1, 1}});
    self->forces_rollback = true;
    mock_send_empty_snapshot(self, 1);
    assert_int_equal(mock_play(self)->edition, 1);
    assert_in_range(mock_play(self)->prediction.stage.tick, 2,
                    2 + RP_MAX_LEAD_SECONDS * MOCK_TICK_RATE);
    mock_close(self);
}

TEST(no_path_leads_out_of_its_folder) {
    static const char *const paths[] = {"/etc/a", "../a",        "models/../../a", "models\\..\\a",
                                        "C:a",    "\\\\host\\a", "models/.. /a",   "models/"};
    for (size_t index = 0; index < RP_COUNT_OF(paths); index++) {
        rp_files files = {0};
        rp_files_add(&files, paths[index], NULL, "", 0);
        mock *self = mock_open(0, (rp_client_options){0});
        mock_welcome(self, &files);
        assert_int_equal(self->reason, RP_DISCONNECT_BAD_GAME);
        assert_contains(self->text, "damaged");
        mock_close(self);
        rp_files_release(&files);
    }
}

TEST(the_reason_for_a_disconnection_is_plain_text) {
    mock *self = mock_open(0, (rp_client_options){0});
    rp_arrival closing = {.kind = RP_ARRIVAL_CLOSED,
                          .reason = RP_CLOSE_KICKED,
                          .detail = "\x1b[2J\nZo\xc3\xab \xc2\x9b\xff \xe2\x82"};
    rp_delay_line_put(&self->line, 0, &closing);
    mock_update(self);
    assert_string_equal(self->text, "the player was kicked: ?[2J?Zo\xc3\xab ??? ??");
    mock_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_unpacks_beyond_the_limit_ends_the_connection),
        cmocka_unit_test(so_does_a_small_game_that_is_slow_to_compile),
        cmocka_unit_test(so_do_actors_that_pile_up),
        cmocka_unit_test(what_has_been_given_back_does_not_count),
        cmocka_unit_test(the_default_limit_follows_the_number_of_clients),
        cmocka_unit_test(an_actor_has_no_more_facts_than_the_rules_allow),
        cmocka_unit_test(no_place_is_far_beyond_any_level),
        cmocka_unit_test(news_does_not_pile_up),
        cmocka_unit_test(nor_do_lasting_cues),
        cmocka_unit_test(nor_players),
        cmocka_unit_test(nor_roles),
        cmocka_unit_test(a_flood_does_not_hold_an_update),
        cmocka_unit_test(a_leap_in_time_is_not_caught_up_with),
        cmocka_unit_test(nor_is_a_leap_back_across_a_reload),
        cmocka_unit_test(no_path_leads_out_of_its_folder),
        cmocka_unit_test(the_reason_for_a_disconnection_is_plain_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
