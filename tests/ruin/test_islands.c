// The search against a plain flood fill of the leaves, which keeps its own record of the breaks.
#include "base/hash.h"
#include "ruin/plot.h"

enum { MOST_PARTS = 2000, MOST_BONDS = 6000, MOST_BREAKS = 4000, WORLD = MOST_PARTS };
enum { GRAPH_LEAVES = 150, GRAPH_PARENTS = 20 };

typedef struct {
    const rp_structure *structure;
    bool is_gone[MOST_PARTS + 1];
    bool is_open[MOST_PARTS]; // it no longer holds its leaves together
    bool is_cut[MOST_BONDS];
    uint32_t groups[MOST_PARTS + 1]; // the lowest leaf of each group, or WORLD
    rp_break breaks[MOST_BREAKS];
    uint32_t break_count;
} record;

// Blocks in a grid with holes, so that some hang from others and some float.
static rp_ruin *open_random_blocks(rp_arena *arena, uint32_t *seed) {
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
    return plot_open(rp_arena_format(arena, "{`material`: `stone`, `parts`: [%s]}", parts), "");
}

static const char *const tetrahedron_members =
    "`asset`: {`version`: `2.0`}, `buffers`: [{`byteLength`: 60, `uri`: `data:;base64,"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAIBAAEDAAMCAQID`}],"
    "`bufferViews`: [{`buffer`: 0, `byteLength`: 60}], `accessors`: ["
    "{`bufferView`: 0, `componentType`: 5126, `count`: 4, `type`: `VEC3`},"
    "{`bufferView`: 0, `byteOffset`: 48, `componentType`: 5121, `count`: 12, `type`: `SCALAR`}],"
    "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0}, `indices`: 1}]}]";

// The leaves are the nodes from GRAPH_PARENTS on.
static const char *random_leaf(rp_arena *arena, uint32_t leaf, uint32_t most_bonds,
                               uint32_t *seed) {
    const char *bonds = "";
    for (uint32_t left = rp_random_below(seed, most_bonds + 1); left > 0; left--) {
        uint32_t other = (leaf + 1 + rp_random_below(seed, GRAPH_LEAVES - 1)) % GRAPH_LEAVES;
        bonds = rp_arena_format(arena, "%s%u%s", bonds, GRAPH_PARENTS + other, left > 1 ? "," : "");
    }
    return rp_arena_format(arena, ", {`mesh`: 0, `extras`: {`anchor`: %d, `bonds`: [%s]}}",
                           leaf == 0 || rp_random_below(seed, 30) == 0, bonds);
}

// Any leaf may be bonded to any other, and the leaves of a part need not be joined within it.
static rp_ruin *open_random_graph(rp_arena *arena, uint32_t *seed) {
    const char *roots = "";
    const char *nodes = "";
    for (uint32_t parent = 0; parent < GRAPH_PARENTS; parent++) {
        const char *comma = parent > 0 ? "," : "";
        uint32_t first = GRAPH_PARENTS + 3 * parent;
        roots = rp_arena_format(arena, "%s%s%u", roots, comma, parent);
        nodes = rp_arena_format(arena, "%s%s{`mesh`: 0, `children`: [%u, %u, %u]}", nodes, comma,
                                first, first + 1, first + 2);
    }
    uint32_t most_bonds = 2 + rp_random_below(seed, 5);
    for (uint32_t leaf = 0; leaf < GRAPH_LEAVES; leaf++) {
        if (leaf >= 3 * GRAPH_PARENTS) {
            roots = rp_arena_format(arena, "%s, %u", roots, GRAPH_PARENTS + leaf);
        }
        nodes = rp_arena_format(arena, "%s%s", nodes, random_leaf(arena, leaf, most_bonds, seed));
    }
    return plot_open_with_model(
        "{`material`: `stone`, `parts`: [{`kind`: `model`, `model`: `models/thing.gltf`}]}", "",
        rp_arena_format(arena, "{%s, `scenes`: [{`nodes`: [%s]}], `nodes`: [%s]}",
                        tetrahedron_members, roots, nodes));
}

static void open_parts_around(record *known, uint32_t first, uint32_t second) {
    for (uint32_t part = 0; part < known->structure->part_count; part++) {
        known->is_open[part] |= rp_part_holds(known->structure, part, first) &&
                                rp_part_holds(known->structure, part, second);
    }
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
            known->is_open[part] |= takes_all;
        }
        open_parts_around(known, change.subject, change.subject);
    } else {
        const uint32_t *leaves = structure->bonds[change.subject].leaves;
        open_parts_around(known, leaves[0], leaves[1]);
        known->is_cut[change.subject] = true;
    }
    known->breaks[known->break_count++] = change;
    rp_ruin_break(ruin, change);
}

static bool join(record *known, uint32_t first, uint32_t second) {
    uint32_t *groups = known->groups;
    if (known->is_gone[first] || known->is_gone[second] || groups[first] == groups[second]) {
        return false;
    }
    bool is_held = groups[first] == WORLD || groups[second] == WORLD;
    groups[first] = is_held ? WORLD : rp_min_u32(groups[first], groups[second]);
    groups[second] = groups[first];
    return true;
}

static bool flood_once(record *known) {
    const rp_structure *structure = known->structure;
    bool has_changed = false;
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        const uint32_t *leaves = structure->bonds[bond].leaves;
        has_changed |= !known->is_cut[bond] && join(known, leaves[0], rp_min_u32(leaves[1], WORLD));
    }
    for (uint32_t part = 0; part < structure->part_count; part++) {
        uint32_t parent = structure->parts[part].parent;
        if (parent != RP_NO_PART && !known->is_open[parent]) {
            has_changed |=
                join(known, rp_first_leaf(structure, parent), rp_first_leaf(structure, part));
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

static void run_trial(rp_ruin *open_ruin(rp_arena *, uint32_t *), uint32_t seed) {
    static record known;
    rp_arena arena = {0};
    rp_ruin *ruin = open_ruin(&arena, &seed);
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
        run_trial(open_random_blocks, seed);
    }
}

TEST(so_are_those_of_a_graph_with_no_geometry) {
    for (uint32_t seed = 1; seed <= 50; seed++) {
        run_trial(open_random_graph, seed);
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
        cmocka_unit_test(so_are_those_of_a_graph_with_no_geometry),
        cmocka_unit_test(
            a_grid_has_a_bond_for_each_shared_face_and_an_anchor_for_each_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
