// Tests the sites that have lost something for whether they still carry themselves, one at a time.
#include "sim/breaking/works.h"

void rp_loads_suspect(rp_world *world, uint32_t site) {
    rp_record *record = rp_record_of(world, site);
    if (!record->awaits_load_test) {
        record->awaits_load_test = true;
        RP_BACKLOG_ADD(world->breaking, load_tests, uint32_t) = site;
    }
}

static void begin_test(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    uint32_t site = RP_BACKLOG_TAKE(breaking, load_tests, uint32_t);
    const rp_wreck *wreck = world->ruin->wrecks[site];
    breaking->records[site]->awaits_load_test = false;
    breaking->tested_site = site;
    breaking->is_testing = true;
    breaking->is_test_stale = false;
    rp_load_test_begin(
        &breaking->load_test,
        &(rp_load_case){.structure = wreck->structure,
                        .wreck = wreck,
                        .materials = world->ruin->game->destruction->materials,
                        .down = rp_direction_into((rp_vec3){0, -1, 0},
                                                  &world->ruin->plan->sites[site].placement)},
        &breaking->pool);
}

static void give_way(rp_world *world, uint32_t site, const rp_overload *overload) {
    const rp_bond *bond = &rp_ruin_structure(world->ruin, site)->bonds[overload->bond];
    bool is_crushed = overload->crushed != RP_NO_PART;
    const rp_material *material =
        rp_material_of(world->ruin, site, is_crushed ? overload->crushed : bond->leaves[0]);
    rp_vec3 place = rp_matrix_point(&world->ruin->plan->sites[site].placement, bond->centre);
    if (is_crushed && material->explosion.strike == NULL) {
        rp_breaking_cue(
            world, material, RP_MATERIAL_BREAK, place,
            rp_ruin_structure(world->ruin, site)->parts[overload->crushed].mass.kilograms);
        rp_ruin_break(
            world->ruin,
            (rp_break){.kind = RP_BREAK_PART, .site = site, .subject = overload->crushed});
    } else {
        rp_ruin_break(world->ruin,
                      (rp_break){.kind = RP_BREAK_BOND, .site = site, .subject = overload->bond});
    }
}

static void stop_testing(rp_breaking *breaking) {
    rp_load_test_end(&breaking->load_test, &breaking->pool);
    breaking->is_testing = false;
}

// Whatever makes a test stale, or gives way, asks for another.
static void finish_test(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    const rp_load_verdict *verdict = &breaking->load_test.verdict;
    for (uint32_t index = 0; !breaking->is_test_stale && index < verdict->count; index++) {
        give_way(world, breaking->tested_site, &verdict->overloads[index]);
    }
    stop_testing(breaking);
    rp_ruin_sort_out(world->ruin);
}

void rp_loads_test(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    uint32_t steps_left = RP_MAX_LOAD_STEPS;
    // Shattering gives a site another structure.
    if (breaking->is_testing && breaking->load_test.subject.structure !=
                                    rp_ruin_structure(world->ruin, breaking->tested_site)) {
        stop_testing(breaking);
    }
    while (steps_left > 0 &&
           (breaking->is_testing || !rp_backlog_is_empty(&breaking->load_tests))) {
        if (!breaking->is_testing) {
            begin_test(world);
        }
        if (rp_load_test_advance(&breaking->load_test, &steps_left)) {
            finish_test(world);
        }
    }
}

void rp_loads_clear(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    breaking->load_tests.first = breaking->load_tests.end;
    if (breaking->is_testing) {
        stop_testing(breaking);
    }
}
