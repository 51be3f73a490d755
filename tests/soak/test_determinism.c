// A fight with every system, from the seed to the last bit of the world.
#include "soak/soak.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash_of_fight(uint32_t seed) {
    soak_coverage coverage = {0};
    soak *self = soak_open(seed, 60, &coverage);
    uint64_t hash = 0;
    // A new match forgets the last, so the world is hashed all along.
    for (int second = 0; second < 10; second++) {
        soak_play(self, 1);
        hash = rp_scramble(hash + rp_world_hash(self->table->world));
    }
    soak_close(self);
    return hash;
}

// CI compares the line that this prints between its builds.
TEST(the_same_seed_gives_the_same_world) {
    uint64_t hash = hash_of_fight(1);
    printf("state hash %016" PRIx64 "\n", hash);
    assert_int_equal(hash_of_fight(1), hash);
    assert_int_not_equal(hash_of_fight(2), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_gives_the_same_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
