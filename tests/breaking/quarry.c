#include "breaking/quarry.h"

rp_ruin *quarry_start(test_field *field, const char *material, const char *structure,
                      const char *sites) {
    field_add(field, "materials/stone.json", material);
    field_add(field, "structures/thing.json", structure);
    field_add(field, "levels/yard.json",
              rp_arena_format(&field->arena,
                              "{`spawns`: [{}], `shapes`: [{`kind`: `floor`, `size`: [900, 900]}],"
                              " `structures`: [%s]}",
                              sites != NULL ? sites : "{`structure`: `thing`}"));
    field_start(field, TICK_RATE);
    return field->world->ruin;
}

typedef struct {
    rp_solid_part solid;
    float distance;
} nearest;

static void keep_nearest(void *context, const rp_solid_part *solid, rp_probe *probe) {
    nearest *best = context;
    float distance = rp_part_distance(&solid->structure->parts[solid->part], probe->centre);
    if (distance < best->distance) {
        *best = (nearest){*solid, distance};
    }
}

static nearest find_solid(const test_field *field, rp_vec3 place) {
    nearest best = {.distance = 0.001F};
    rp_level level = rp_ruin_level_at(field->world->ruin, RP_PRESENT);
    rp_solids_visit(&level.obstacles, rp_probe_of_box((rp_box){place, place}), keep_nearest, &best);
    return best;
}

bool quarry_is_solid_at(const test_field *field, rp_vec3 place) {
    return find_solid(field, place).solid.structure != NULL;
}

rp_solid_part quarry_solid_at(const test_field *field, rp_vec3 place) {
    assert_true(quarry_is_solid_at(field, place));
    return find_solid(field, place).solid;
}

void quarry_hit(test_field *field, rp_vec3 place, float amount) {
    rp_solid_part solid = quarry_solid_at(field, place);
    rp_breaking_hit(field->world, &solid, place, (rp_vec3){0, 0, 1},
                    &(rp_battering){.amount = amount, .element = RP_NONE});
}

void quarry_blast(test_field *field, rp_vec3 centre, float radius, float amount) {
    rp_breaking_blast(field->world, &(rp_blast){centre, radius, {.share = 1}, .cover = 1},
                      &(rp_battering){.amount = amount, .element = RP_NONE});
}

uint32_t quarry_finish(test_field *field) {
    const uint32_t most_ticks = 20 * TICK_RATE;
    uint32_t ticks = 0;
    do {
        field_run(field, 1);
        assert_true(++ticks < most_ticks);
    } while (!rp_breaking_is_idle(field->world));
    return ticks;
}

uint32_t broken_count(const rp_ruin *ruin, uint32_t site) {
    const rp_wreck *wreck = ruin->wrecks[site];
    uint32_t count = 0;
    for (uint32_t part = 0; wreck != NULL && part < wreck->structure->part_count; part++) {
        count += rp_part_is_broken(wreck, part);
    }
    return count;
}

uint32_t standing_leaves(const rp_ruin *ruin, uint32_t site) {
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    const rp_wreck *wreck = ruin->wrecks[site];
    uint32_t count = 0;
    for (uint32_t part = 0; part < structure->part_count; part++) {
        bool is_gone = wreck != NULL && (rp_part_is_broken(wreck, part) ||
                                         rp_ruin_piece_of(ruin, site, part) != NULL);
        count += rp_is_leaf(structure, part) && !is_gone;
    }
    return count;
}
