#include "rubble/yard.h"

void yard_add(test_field *field, const char *name, const char *material, const char *parts) {
    field_add(field, rp_arena_format(&field->arena, "structures/%s.json", name),
              rp_arena_format(&field->arena, "{`material`: `%s`, `anchors`: [`-y`], `parts`: [%s]}",
                              material, parts));
}

void yard_start(test_field *field, const char *sites) {
    field_add(field, "materials/stone.json", "{`density`: 2000}");
    field_add(field, "materials/rubber.json", "{`extends`: `steel`, `bounce`: 0.6}");
    field_add(field, "materials/ice.json", "{`extends`: `steel`, `friction`: 0}");
    field_add(field, "materials/glass.json", "{`density`: 2500, `strength`: 1}");
    field_add(field, "materials/steel.json",
              "{`density`: 2000, `strength`: 1e9, `bonds`: {`compression`: 1e6, `tension`: 1e6}}");
    field_add(field, "attributes/all.json",
              "{`Health`: {`base`: 100}, `Speed`: {`base`: 5}, `Power`: {`base`: 1}}");
    field_add(field, "pawns/walker.json",
              "{`radius`: 0.4, `height`: 1.8, `gravity`: 20, `weight`: 80, `speed`: `Speed`,"
              " `health`: `Health`}");
    field_add(field, "levels/yard.json",
              rp_arena_format(&field->arena,
                              "{`spawns`: [{`at`: [50, 0, 50]}], `structures`: [%s],"
                              " `shapes`: [{`kind`: `floor`, `size`: [200, 200]}]}",
                              sites));
    field_start(field, YARD_RATE);
}

void yard_cut(test_field *field, rp_break change) {
    rp_breaking_break(field->world, change, (rp_culprit){0});
    rp_ruin_sort_out(field->world->ruin);
}

rp_piece *yard_loosen(test_field *field, uint32_t site, rp_culprit culprit) {
    const rp_structure *structure = rp_ruin_structure(field->world->ruin, site);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] == RP_NO_PART) {
            rp_breaking_break(field->world, (rp_break){RP_BREAK_BOND, site, bond}, culprit);
        }
    }
    rp_ruin_sort_out(field->world->ruin);
    return yard_piece(field, site, 0);
}

uint32_t yard_piece_count(const test_field *field, uint32_t site) {
    const rp_wreck *wreck = field->world->ruin->wrecks[site];
    return wreck != NULL ? wreck->pieces.count : 0;
}

rp_piece *yard_piece(const test_field *field, uint32_t site, uint32_t index) {
    assert_true(index < yard_piece_count(field, site));
    return field->world->ruin->wrecks[site]->pieces.items[index];
}

float yard_settle(test_field *field, float most_seconds) {
    rp_world *world = field->world;
    uint32_t ticks = 0;
    do {
        rp_world_tick(world);
        assert_true((float)++ticks <= most_seconds * YARD_RATE);
    } while (!rp_rubble_is_idle(world) || !rp_breaking_is_idle(world));
    return (float)ticks / YARD_RATE;
}
