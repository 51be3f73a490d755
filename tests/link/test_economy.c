// What snapshots cost, and what a loss costs on a link that had none.
#include "link/table.h"
#include "net/facts.h"

#include <stdlib.h>

enum { CROWD = 16 };

static table *open_brawl(double first_round_trip, double second_round_trip) {
    table *self = table_open(&(table_options){.max_players = CROWD + 2});
    table_join(self, steady_link(first_round_trip));
    table_join(self, steady_link(second_round_trip));
    for (int count = 0; count < CROWD; count++) {
        table_join(self, steady_link(0.02));
    }
    table_settle(self);
    return self;
}

static void brawl(table *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        for (uint32_t index = 2; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
    }
}

static void lose_snapshots(table *self, guest *player, double round_trip, uint32_t count) {
    rp_impairment link = steady_link(round_trip);
    link.loss_down = 1;
    rp_client_impair(player->client, &link);
    brawl(self, count / 30.0);
    link.loss_down = 0;
    rp_client_impair(player->client, &link);
}

static uint64_t loss_from(table *self, guest *player, uint32_t count) {
    uint64_t before = stats_of(player).snapshots_lost;
    lose_snapshots(self, player, 0.3, count);
    brawl(self, 0.9);
    return stats_of(player).snapshots_lost - before;
}

TEST(on_a_clean_link_a_longer_round_trip_costs_no_more_bytes) {
    table *self = open_brawl(0.1, 0.4);
    brawl(self, 3);
    uint64_t near = stats_of(&self->guests[0]).bytes_received;
    uint64_t far = stats_of(&self->guests[1]).bytes_received;
    brawl(self, 5);
    near = stats_of(&self->guests[0]).bytes_received - near;
    far = stats_of(&self->guests[1]).bytes_received - far;
    assert_in_range(far, near * 8 / 10, near * 12 / 10);
    table_close(self);
}

TEST(a_single_loss_costs_only_itself) {
    table *self = open_brawl(0.3, 0.3);
    brawl(self, 3);
    assert_int_equal(loss_from(self, self->guests, 1), 1);
    table_close(self);
}

// A round trip of 0.3 s is nine snapshots, and the server notices within three more.
TEST(a_burst_on_a_clean_link_loses_no_news_and_adds_no_lasting_delay) {
    table *self = open_brawl(0.3, 0.3);
    guest *unlucky = &self->guests[0];
    guest *lucky = &self->guests[1];
    brawl(self, 3);
    assert_in_range(loss_from(self, unlucky, 2), 9, 15);
    assert_int_equal(loss_from(self, unlucky, 2), 2);
    brawl(self, 2);
    assert_true(stats_of(unlucky).interpolation_seconds <
                stats_of(lucky).interpolation_seconds + 0.1F);
    for (uint32_t index = 2; index < self->guest_count; index++) {
        stop_playing(&self->guests[index]);
    }
    table_wait(self, 2);
    uint32_t launches = count_flights(lucky, RP_FLIGHT_LAUNCHED);
    assert_true(launches > 0);
    assert_int_equal(count_flights(unlucky, RP_FLIGHT_LAUNCHED), launches);
    assert_cues_are_paired(unlucky, true);
    table_close(self);
}

// What the animation of an actor has added to its facts since `*last`, which it replaces.
static uint32_t animation_bits(table *self, const rp_actor *actor, rp_fact_draft *draft,
                               rp_facts **last) {
    rp_facts_gather(draft, &self->world->stage, actor->state, 0, RP_SEEN_BY_ALL);
    while (rp_fact_kind_of(&draft->items[draft->count - 1]) > RP_FACT_SEGMENT) {
        draft->count--;
    }
    rp_facts *facts = rp_facts_finish(&self->world->pool, draft, *last);
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    rp_writer writer = rp_writer_on(buffer, sizeof buffer);
    if (facts != *last) {
        rp_facts_write(&writer, &(rp_fact_frame){self->game, self->world->stage.tick},
                       &(rp_fact_baselines){1, {*last}}, facts, &(rp_entity_bill){0});
    }
    rp_facts_drop(&self->world->pool, *last);
    *last = facts;
    return writer.bit_count;
}

TEST(animation_adds_at_most_a_byte_for_an_actor_to_a_snapshot) {
    enum { SNAPSHOTS = 900 };
    table *self = open_brawl(0.02, 0.02);
    rp_fact_draft draft = {0};
    rp_facts *last[CROWD] = {0};
    rp_actor_id bodies[CROWD] = {0};
    double bits = 0;
    for (int snapshot = 0; snapshot < SNAPSHOTS; snapshot++) {
        brawl(self, 1 / 30.0);
        for (uint32_t index = 0; index < CROWD; index++) {
            const rp_actor *body = server_body(self, &self->guests[2 + index]);
            if (body->id != bodies[index]) {
                rp_facts_drop(&self->world->pool, last[index]);
                last[index] = NULL;
                bodies[index] = body->id;
            }
            bits += animation_bits(self, body, &draft, &last[index]);
        }
    }
    double bytes = bits / 8 / SNAPSHOTS / CROWD;
    print_message("%.2f bytes of animation for an actor in a snapshot\n", bytes);
    assert_true(bytes > 0 && bytes <= 1);
    free(draft.items);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_clean_link_a_longer_round_trip_costs_no_more_bytes),
        cmocka_unit_test(a_single_loss_costs_only_itself),
        cmocka_unit_test(a_burst_on_a_clean_link_loses_no_news_and_adds_no_lasting_delay),
        cmocka_unit_test(animation_adds_at_most_a_byte_for_an_actor_to_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
