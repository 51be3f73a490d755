// The search against a plain flood fill of the leaves, which keeps its own record of the breaks.
#include "base/hash.h"
#include "ruin/plot.h"

enum { MOST_PARTS = 2000, MOST_BONDS = 6000, MOST_BREAKS = 4000, WORLD = MOST_PARTS };

typedef struct {
    const rp_structure *structure;
    bool is_gone[MOST_PARTS + 1];
    bool is_cut[MOST_BONDS];
    uint32_t groups[MOST_PARTS + 1]; // the lowest leaf of each group, or WORLD
    rp_break breaks[MOST_BREAKS];
    uint32_t break_count;
} record;

// Blocks in a grid with holes, so that some hang from others and some float.
static const char *random_structure(rp_arena *arena, uint32_t *seed) {
    const char *parts = "";
    for (uint32_t cell = 0; cell < 4 * 5 * 2; cell++) {
        if (cell == 0 || rp_random_below(seed, 4) != 0) {
            uint32_t width = 1 + rp_random_below(seed, 3);
            parts = rp_arena_format(
                arena, "%s{`size`: [1, 1, 1], `at`: [%u, %u, %u], `split`: [[%u, 2, 1]%s]},", parts,
                cell % 4, cell / 8, cell / 4 % 2, width,
                rp_random_below(seed, 2) != 0 ? ", [1, 2, 2]" : "");
        }
    }
    return rp_arena_format(arena, "{`material`: `stone`, `parts`: [%s]}", parts);
}

static void break_at_random(rp_ruin *ruin, record *known, uint32_t *seed) {
    const rp_structure *structure = known->structure;
    uint32_t choice = rp_random_below(seed, 40);
    rp_break change = {RP_BREAK_BOND, 0, rp_random_below(seed, structure->bond_count)};
    if (choice < 5) {
        change = (rp_break){choice == 0 ? RP_BREAK_CRUMBLE : RP_BREAK_PART, 0,
                            rp_random_below(seed, structure->part_count)};
        bool takes_all = choice == 0 || rp_is_leaf(structure, change.subject);
        for (uint32_t part = change.subject; part < structure->parts[change.subject].end; part++) {
            known->is_gone[part] |= takes_all;
        }
    } else {
        known->is_cut[change.subject] = true;
    }
    known->breaks[known->break_count++] = change;
    rp_ruin_break(ruin, change);
}

static bool flood_once(record *known) {
    bool has_changed = false;
    for (uint32_t bond = 0; bond < known->structure->bond_count; bond++) {
        uint32_t first = known->structure->bonds[bond].leaves[0];
        uint32_t second = rp_min_u32(known->structure->bonds[bond].leaves[1], WORLD);
        uint32_t *groups = known->groups;
        if (!known->is_cut[bond] && !known->is_gone[first] && !known->is_gone[second] &&
            groups[first] != groups[second]) {
            bool is_held = groups[first] == WORLD || groups[second] == WORLD;
            groups[first] = is_held ? WORLD : rp_min_u32(groups[first], groups[second]);
            groups[second] = groups[first];
            has_changed = true;
        }
    }
    return has_changed;
}

static void assert_same_islands(const rp_ruin *ruin, record *known) {
    for (uint32_t part = 0; part <= WORLD; part++) {
        known->groups[part] = part;
    }
    while (flood_once(known)) {
    }
    uint32_t piece_count = 0;
    for (uint32_t leaf = 0; leaf < known->structure->part_count; leaf++) {
        if (!rp_is_leaf(known->structure, leaf)) {
            continue;
        }
        assert_int_equal(rp_part_is_broken(ruin->wrecks[0], leaf), known->is_gone[leaf]);
        const rp_piece *piece = rp_ruin_piece_of(ruin, 0, leaf);
        if (!known->is_gone[leaf]) {
            assert_int_equal(piece != NULL ? piece->first_leaf : WORLD, known->groups[leaf]);
            piece_count += known->groups[leaf] == leaf;
        }
    }
    assert_int_equal(ruin->piece_count, piece_count);
}

static void run_trial(uint32_t seed) {
    static record known;
    rp_arena arena = {0};
    rp_ruin *ruin = plot_open(random_structure(&arena, &seed), "");
    known = (record){.structure = rp_ruin_structure(ruin, 0)};
    assert_in_range(known.structure->part_count, 1, MOST_PARTS);
    assert_in_range(known.structure->bond_count, 1, MOST_BONDS);
    while (known.break_count < known.structure->bond_count) {
        for (uint32_t count = 1 + rp_random_below(&seed, 20); count > 0; count--) {
            break_at_random(ruin, &known, &seed);
        }
        rp_ruin_sort_out(ruin);
        assert_same_islands(ruin, &known);
    }
    assert_true(ruin->piece_count > 5);

    // As a late joiner does it: all at once, and not in the order in which it happened.
    rp_ruin_mend(ruin);
    assert_int_equal(ruin->piece_count, 0);
    while (known.break_count > 0) {
        rp_ruin_break(ruin, known.breaks[--known.break_count]);
    }
    rp_ruin_sort_out(ruin);
    assert_same_islands(ruin, &known);
    plot_close(ruin);
    rp_arena_release(&arena);
}

TEST(islands_are_those_of_a_flood_fill_after_every_break) {
    for (uint32_t seed = 1; seed <= 25; seed++) {
        run_trial(seed);
    }
}

TEST(a_grid_has_a_bond_for_each_shared_face_and_an_anchor_for_each_on_the_ground) {
    rp_ruin *ruin = plot_open(
        "{`material`: `stone`, `parts`: [{`size`: [3, 2, 1], `split`: [[3, 4, 2]]}]}", "");
    const rp_structure *structure = rp_ruin_structure(ruin, 0);
    float area = 0;
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        area += structure->bonds[bond].area;
    }
    assert_int_equal(structure->bond_count, 2 * 4 * 2 + 3 * 3 * 2 + 3 * 4 * 1 + 3 * 2);
    assert_near(area, 2 * (2 * 1) + 3 * (3 * 1) + 1 * (3 * 2) + 3 * 1, 1e-4);
    plot_close(ruin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_are_those_of_a_flood_fill_after_every_break),
        cmocka_unit_test(
            a_grid_has_a_bond_for_each_shared_face_and_an_anchor_for_each_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
