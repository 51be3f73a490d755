// A fight of 16 on a bad link, from the seed to the last bit of the world.
#include "link/table.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash_of_fight(uint32_t seed) {
    table *self = table_open(&(table_options){.max_players = 16, .seed = seed});
    self->forgets_events = true;
    for (uint32_t index = 0; index < 16; index++) {
        table_join(self, bad_link(index));
    }
    for (uint32_t tick = 0; tick < 20 * self->rate; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
    }
    uint64_t hash = rp_world_hash(self->world);
    table_close(self);
    return hash;
}

// CI compares the line that this prints between its builds.
TEST(the_same_seed_and_inputs_give_the_same_world) {
    uint64_t hash = hash_of_fight(1);
    printf("state hash %016" PRIx64 "\n", hash);
    assert_int_equal(hash_of_fight(1), hash);
    assert_int_not_equal(hash_of_fight(2), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_and_inputs_give_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
