// A client builds structures and cuts shards for itself, so both must come out the same to the bit,
// whatever the compiler does. The hashes are pinned, so that every build is held to them.
#include "destruction/shatter.h"
#include "structures/yard.h"

static uint64_t hash_of(const rp_structure *structure) {
    uint64_t hash = rp_hash_bytes(0, structure->bonds, sizeof(rp_bond) * structure->bond_count);
    for (uint32_t part = 0; part < structure->part_count; part++) {
        const rp_convex *convex = &structure->parts[part].convex;
        hash = rp_hash_bytes(hash, convex->corners, sizeof(rp_vec3) * convex->corner_count);
    }
    return hash;
}

static uint64_t hash_shards(const yard *self, uint32_t seed) {
    rp_ruin *ruin =
        rp_ruin_create(self->game, rp_game_level(self->game, 0), (rp_ruin_listener){0}, 0);
    assert_true(rp_ruin_break(ruin, (rp_break){RP_BREAK_SHATTER, 0, seed}));
    uint64_t hash = hash_of(rp_ruin_structure(ruin, 0));
    rp_ruin_destroy(ruin);
    return hash;
}

TEST(a_seed_alone_decides_the_shards) {
    yard *self = *state;
    yard_build(self, "`shatter`: {}, `parts`: [{`size`: [2, 1.5, 0.02], `yaw`: 20}]");
    uint64_t first = hash_shards(self, 0x12345678);
    assert_int_not_equal(hash_shards(self, 0x12445678), first);
    yard_load(self);
    assert_int_equal(hash_shards(self, 0x12345678), first);
    assert_int_equal(first, 0x7bd925936087b4d5);
}

TEST(a_file_alone_decides_its_cells) {
    const rp_structure *thing =
        yard_build(*state, "`split`: [{`cells`: 4}, {`cells`: 3}], `parts`: [{`kind`: `arc`,"
                           " `radius`: 2, `thickness`: 0.4, `height`: 1, `ring`: {`count`: 7}}]");
    assert_int_equal(hash_of(thing), 0xa7a9bfae4c712991);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_seed_alone_decides_the_shards),
        YARD_TEST(a_file_alone_decides_its_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
