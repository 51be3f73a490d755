#include "link/heap_watch.h"
#include "link/table.h"

TEST(no_tick_of_a_full_match_takes_from_the_heap) {
    table *self = table_open(&(table_options){
        .max_players = 64,
        .settings = "'match': {'pawn': 'knight', 'seconds': 25, 'intermission_seconds': 1}"});
    self->forgets_events = true;
    // The fixture's own copy of the result is made within a tick.
    RP_LIST_RESERVE(self->results, 4);
    for (uint32_t index = 0; index < 64; index++) {
        table_join(self, bad_link(index));
    }
    rp_arena_reserve(&self->texts, 1 << 16);
    for (uint32_t tick = 0; tick < 30 * self->rate; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
    }
    assert_int_equal(self->results.count, 1);
    assert_true(allocations_elsewhere > 0);
    assert_int_equal(allocations_in_ticks, 0);
    table_close(self);
}

TEST(no_tick_of_players_who_contend_for_vehicles_takes_from_the_heap) {
    table *self = table_open(&(table_options){
        .define = "'abilities': {'in': {'input': 'ride', 'steps': [{'board': {'range': 50}}]},"
                  "  'out': {'input': 'ride', 'steps': [{'leave': 'vehicle'}]}},"
                  "'pawns': {'walker': {'abilities': ['in']},"
                  "  'cart': {'abilities': ['out'], 'possession': {'seat': [0, 1, 0]}}},"
                  "'levels': {'lot': {'spawns': [{'at': [0, 0, 0]}],"
                  "  'shapes': [{'kind': 'floor', 'size': [400, 400]}], 'population': ["
                  "  {'pawn': 'cart', 'at': [3, 0, 0]}, {'pawn': 'cart', 'at': [-3, 0, 0]}]}}",
        .settings = "'match': {'pawn': 'walker', 'level': 'lot'}"});
    for (uint32_t index = 0; index < 4; index++) {
        table_join(self, bad_link(index));
    }
    table_settle(self);
    RP_LIST_RESERVE(self->notices, 4096);
    allocations_in_ticks = 0;
    for (uint32_t tick = 0; tick < 10 * self->rate; tick++) {
        if (tick % 7 == 0) {
            tap(&self->guests[tick % self->guest_count], "ride");
        }
        table_tick(self);
    }
    assert_true(server_starts(self, "out") > 10);
    assert_int_equal(allocations_in_ticks, 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tick_of_a_full_match_takes_from_the_heap),
        cmocka_unit_test(no_tick_of_players_who_contend_for_vehicles_takes_from_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
