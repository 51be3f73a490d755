// What changes in a session of many players: how it finds who is near, and how it tells everyone.
#include "base/hash.h"
#include "sessions/hall.h"
#include "sim/parts.h"

#include <stdlib.h>

static rp_vec3 point_within(uint32_t *generator, float metres) {
    float x = rp_random_fraction(generator) - 0.5F;
    float y = rp_random_fraction(generator) - 0.5F;
    float z = rp_random_fraction(generator) - 0.5F;
    return rp_vec3_scale((rp_vec3){x, y, z}, 2 * metres);
}

// Every point lies within a rounding error of the edge, where another order of sums would show.
TEST(every_scan_draws_the_edge_as_the_scalar_one_does) {
    uint32_t generator = 1;
    uint32_t inside = 0;
    for (int round = 0; round < 200; round++) {
        rp_atlas_page page;
        rp_vec3 centre = point_within(&generator, 100);
        for (uint32_t index = 0; index < RP_PAGE_POINTS; index++) {
            rp_vec3 way = rp_vec3_normalize(point_within(&generator, 1));
            rp_atlas_put(&page, index, rp_vec3_along(centre, way, 70));
        }
        uint64_t expected = rp_page_scan_of(RP_SCAN_SCALAR)(&page, centre, 70);
        inside += (uint32_t)__builtin_popcountll(expected);
        for (rp_scan_code code = 0; code < RP_SCAN_CODE_COUNT; code++) {
            rp_page_scan *scan = rp_page_scan_of(code);
            assert_true(scan == NULL || scan(&page, centre, 70) == expected);
            assert_true(scan == NULL || scan(&page, centre, 70.01F) == UINT64_MAX);
            assert_true(scan == NULL || scan(&page, centre, 69.99F) == 0);
        }
    }
    assert_in_range(inside, 200 * 16, 200 * 48);
}

TEST(a_splice_writes_what_single_bits_would) {
    enum { BYTES = 4096 };
    uint32_t generator = 5;
    uint8_t source[128];
    uint8_t buffers[2][BYTES];
    for (size_t index = 0; index < sizeof source; index++) {
        source[index] = (uint8_t)rp_random_bits(&generator);
    }
    for (int round = 0; round < 100; round++) {
        rp_writer spliced = rp_writer_on(buffers[0], BYTES);
        rp_writer expected = rp_writer_on(buffers[1], BYTES);
        rp_record_cursor cursors[2] = {{.usual_age = 2}, {.usual_age = 2}};
        for (int record = 0; record < 50; record++) {
            uint32_t slot = cursors[0].next_slot + rp_random_below(&generator, 1U << record % 15);
            rp_bit_span stretch = {source, rp_random_below(&generator, 64),
                                   rp_random_below(&generator, 400)};
            rp_short_code head = rp_code_lone_run(&cursors[0], slot);
            rp_splice(&spliced, head.bits, head.count, stretch);
            rp_write_run(&expected, &cursors[1], slot, 1, 2);
            for (uint32_t bit = stretch.start; bit < stretch.start + stretch.count; bit++) {
                rp_write_flag(&expected, source[bit / 8] >> bit % 8 & 1);
            }
        }
        rp_write_end_of_records(&spliced);
        rp_write_end_of_records(&expected);
        assert_int_equal(spliced.bit_count, expected.bit_count);
        assert_memory_equal(buffers[0], buffers[1], rp_writer_size(&expected));
    }
}

static table *open_hall(uint32_t max_players) {
    return hall_open("'score_limit': 2, 'respawn_seconds': 0.5",
                     (table_options){.max_players = max_players, .tick_rate = 30});
}

static void fill(table *self, uint32_t count) {
    while (self->guest_count < count) {
        table_join(self, steady_link(0.02));
    }
    table_wait(self, 1.5);
}

static void scatter(table *self, uint32_t *generator, float metres) {
    for (uint32_t index = 0; index < self->guest_count; index++) {
        rp_vec3 place = point_within(generator, metres);
        server_place(self, server_body(self, &self->guests[index]), (rp_vec3){place.x, 0, place.z});
    }
}

static rp_vec3 place_of(const table *self, const guest *player) {
    return rp_body_of(server_body(self, player)->state)->motion.position;
}

// The hall's view reaches 50 m, and a twentieth more for those who are in it.
static void assert_views(const table *self) {
    const guest *end = self->guests + self->guest_count;
    for (const guest *viewer = self->guests; viewer != end; viewer++) {
        for (const guest *other = self->guests; other != end; other++) {
            rp_actor_info shown;
            bool is_shown =
                rp_client_actor(viewer->client, rp_client_body(other->client), &shown) == RP_OK;
            float distance = rp_vec3_distance(place_of(self, viewer), place_of(self, other));
            assert_true(is_shown ? distance < 52.6F : distance > 49.9F);
        }
    }
}

// The first players' sets have room for 64 slots, and must grow while they play.
static uint64_t play_with(rp_page_scan *scan) {
    table *self = open_hall(70);
    uint32_t generator = 7;
    self->session->press.gallery.scan = scan;
    self->session->press.gallery.usual_slot_count = 1;
    fill(self, 4);
    fill(self, 70);
    for (int round = 0; round < 2; round++) {
        scatter(self, &generator, 100);
        table_wait(self, 0.6);
        assert_views(self);
    }
    for (uint32_t index = 0; index + 1 < self->guest_count; index += 2) {
        const guest *killer = &self->guests[index];
        rp_client_activate(killer->client, id_of(killer, RP_KIND_ABILITY, "slay"),
                           rp_client_body(killer[1].client));
    }
    table_wait(self, 0.3);
    uint64_t hash = rp_world_hash(self->world);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        hash = rp_scramble(hash + stats_of(&self->guests[index]).bytes_received);
    }
    table_close(self);
    return hash;
}

TEST(each_sees_those_who_are_near_and_every_scan_gives_the_same_match) {
    uint64_t expected = play_with(rp_page_scan_of(RP_SCAN_SCALAR));
    for (rp_scan_code code = RP_SCAN_VECTOR; code < RP_SCAN_CODE_COUNT; code++) {
        assert_true(rp_page_scan_of(code) == NULL || play_with(rp_page_scan_of(code)) == expected);
    }
}

static uint32_t count_who_know_score(const table *self, const guest *player, uint32_t score) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < self->guest_count; index++) {
        count += entry_of(&self->guests[index], player).score == score;
    }
    return count;
}

static void strike_down(table *self, const guest *killer, const guest *victim) {
    server_place(self, server_body(self, victim), place_of(self, killer));
    table_wait(self, 0.1);
    rp_client_activate(killer->client, id_of(killer, RP_KIND_ABILITY, "slay"),
                       rp_client_body(victim->client));
    while (!rp_body_of(server_body(self, victim)->state)->is_dead) {
        table_tick(self);
    }
    table_wait(self, 0.1);
}

TEST(a_large_session_tells_of_a_death_within_half_a_second_and_in_order) {
    const uint32_t count = RP_MOST_TOLD_AT_ONCE + 7;
    table *self = open_hall(count);
    const guest *killer = &self->guests[0];
    fill(self, count);
    scatter(self, &(uint32_t){3}, 500);
    for (uint32_t index = 0; index < count; index++) {
        assert_int_equal(count_events(&self->guests[index], RP_EVENT_PLAYER_JOINED), count);
    }

    strike_down(self, killer, &self->guests[1]);
    assert_int_equal(entry_of(killer, killer).score, 1);
    assert_int_equal(entry_of(&self->guests[1], killer).score, 1);
    assert_true(count_who_know_score(self, killer, 1) < count / 2);
    table_wait(self, 0.5);
    assert_int_equal(count_who_know_score(self, killer, 1), count);

    // The end of the match goes at once, and does not overtake the death that caused it.
    strike_down(self, killer, &self->guests[2]);
    assert_int_equal(count_who_know_score(self, killer, 2), count);
    for (const guest *player = self->guests; player != self->guests + count; player++) {
        assert_int_equal(count_events(player, RP_EVENT_DEATH), 2);
        assert_int_equal(match_of(player).phase, RP_MATCH_ENDED);
        assert_true(last_event(player, RP_EVENT_DEATH) < last_event(player, RP_EVENT_MATCH));
    }
    table_close(self);
}

typedef struct {
    uint32_t packets;
    RP_LIST(uint8_t) bytes;
} doormat;

static void receive(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                    size_t size) {
    doormat *mat = (doormat *)context + connection;
    assert_int_equal(lane, RP_LANE_MESSAGES);
    assert_in_range(size, 1, RP_MAX_PACKET_BYTES);
    mat->packets++;
    for (size_t index = 0; index < size; index++) {
        *RP_LIST_PUSH(mat->bytes) = bytes[index];
    }
}

TEST(a_mailbag_that_overflows_loses_nothing_and_fills_its_packets) {
    enum { LETTERS = 1000, LETTER_BYTES = 100 };
    doormat mats[2] = {0};
    rp_outlet outlet = {.context = mats, .send = receive};
    rp_mailbag *mailbag = rp_mailbag_create(&outlet, 200);
    rp_mailbag_subscribe(mailbag, 0);
    rp_mailbag_subscribe(mailbag, 1);
    rp_mailbag_unsubscribe(mailbag, 1);
    for (uint32_t number = 0; number < LETTERS; number++) {
        uint8_t letter[LETTER_BYTES];
        memset(letter, (int)number, sizeof letter);
        rp_mailbag_post(mailbag, letter, sizeof letter);
    }
    rp_mailbag_deliver(mailbag, 0);
    assert_int_equal(mats[0].bytes.count, LETTERS * LETTER_BYTES);
    for (uint32_t index = 0; index < mats[0].bytes.count; index++) {
        assert_int_equal(mats[0].bytes.items[index], index / LETTER_BYTES % 256);
    }
    assert_true(mats[0].packets < LETTERS / 10);
    assert_int_equal(mats[1].packets, 0);
    rp_mailbag_destroy(mailbag);
    free(mats[0].bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scan_draws_the_edge_as_the_scalar_one_does),
        cmocka_unit_test(a_splice_writes_what_single_bits_would),
        cmocka_unit_test(each_sees_those_who_are_near_and_every_scan_gives_the_same_match),
        cmocka_unit_test(a_large_session_tells_of_a_death_within_half_a_second_and_in_order),
        cmocka_unit_test(a_mailbag_that_overflows_loses_nothing_and_fills_its_packets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
