// Minds get out of the way of large falling pieces, and of nothing else. Stone weighs 2,000 kg a
// cubic metre, and what hangs at 9 m takes over a second to come down.
#include "minds/yard.h"
#include "sim/rubble/rubble.h"

static const char game_format[] =
    "'materials': {'stone': {'density': 2000, 'strength': 1e6, 'debris_size': 0.05}},"
    "'structures': {'load': {'material': 'stone', 'anchors': [{'at': [0, 0.1, 0], 'normal': [0, 1, "
    "0]}], 'parts': [{'size': %s}]}},"
    "'minds': {'idler': {}, 'dolt': {'dodges_debris': false},"
    "  'hunter': {'senses': {'awareness': 100}, 'moves': [{'do': 'chase', 'distance': 0.3}]}},"
    "'pawns': {'hero': {'team': 1}, 'idler': {'team': 2, 'mind': 'idler'},"
    "  'dolt': {'team': 2, 'mind': 'dolt'}, 'hound': {'team': 2, 'mind': 'hunter'}},"
    "'levels': {'yard': {'spawns': [{}], 'structures': [{'structure': 'load', 'at': [0, 9, 0]}],"
    "  'shapes': [{'kind': 'box', 'at': [0, -2, 0], 'size': [60, 2, 60]}, %s]}}";

#define SLAB "[3, 1, 3]"

static table *open_yard(const char *size, const char *shapes) {
    rp_arena arena = {0};
    table *self =
        table_open(&(table_options){.define = rp_arena_format(&arena, game_format, size, shapes),
                                    .settings = "'match': {'pawn': 'hero'}",
                                    .max_players = 64});
    rp_arena_release(&arena);
    return self;
}

static const rp_piece *cut_loose(const table *self) {
    rp_ruin *ruin = self->world->ruin;
    for (uint32_t bond = 0; bond < rp_ruin_structure(ruin, 0)->bond_count; bond++) {
        rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, 0, bond});
    }
    rp_ruin_sort_out(ruin);
    return rp_ruin_piece_of(ruin, 0, 0);
}

// Until it is just above the heads.
static void let_fall(table *self) {
    const rp_piece *piece = cut_loose(self);
    for (uint32_t tick = 0; piece->box.lowest.y > 2.2F; tick++) {
        assert_true(tick < 2 * self->rate);
        table_tick(self);
    }
}

static bool is_under_slab(const rp_actor *body) {
    return rp_max(fabsf(feet_of(body).x), fabsf(feet_of(body).z)) < 1.5F + 0.4F;
}

TEST(a_mind_takes_the_short_way_from_under_a_falling_slab) {
    table *self = open_yard(SLAB, "");
    const rp_actor *idler = admit(self, "idler", (rp_vec3){0.5F, 0, 0});
    const rp_actor *bystander = admit(self, "idler", (rp_vec3){-3, 0, 0});
    table_wait(self, 1);
    assert_true(is_under_slab(idler));
    let_fall(self);
    assert_near(feet_of(idler).x, 2.9, 1);
    assert_near(feet_of(bystander).x, -3, 0.01);
    table_close(self);
}

TEST(it_takes_a_longer_way_if_a_wall_closes_the_short_one) {
    table *self = open_yard(SLAB, "{'kind': 'box', 'at': [1.8, 0, 0], 'size': [0.2, 3, 20]}");
    const rp_actor *idler = admit(self, "idler", (rp_vec3){1, 0, 0});
    let_fall(self);
    assert_false(is_under_slab(idler));
    table_close(self);
}

TEST(it_does_not_dodge_into_the_void) {
    table *self = open_yard(SLAB, "{'kind': 'box', 'at': [-4, 0, 0], 'size': [11, 2, 2]}");
    const rp_actor *idler = admit(self, "idler", (rp_vec3){0.5F, 2, 0});
    cut_loose(self);
    table_wait(self, 1);
    assert_false(is_under_slab(idler));
    assert_near(feet_of(idler).y, 2, 0.05);
    table_close(self);
}

// The cubes weigh 16 and 54 kg.
TEST(only_what_is_heavy_is_dodged) {
    const char *sizes[] = {"[0.2, 0.2, 0.2]", "[0.3, 0.3, 0.3]"};
    for (size_t index = 0; index < RP_COUNT_OF(sizes); index++) {
        table *self = open_yard(sizes[index], "");
        const rp_actor *idler = admit(self, "idler", (rp_vec3){0});
        let_fall(self);
        assert_int_equal(rp_vec3_length(feet_of(idler)) > 0.5F, index == 1);
        table_close(self);
    }
}

TEST(a_mind_can_be_made_heedless) {
    table *self = open_yard(SLAB, "");
    const rp_actor *dolt = admit(self, "dolt", (rp_vec3){0});
    let_fall(self);
    assert_near(rp_vec3_length(feet_of(dolt)), 0, 0.02);
    table_close(self);
}

// At 5 m/s, it would be right under the slab as that lands.
TEST(a_runner_waits_for_a_piece_to_land_and_then_goes_around_it) {
    table *self = open_yard(SLAB, "");
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 6});
    let_fall(self);
    assert_near(feet_of(hound).z, -2.7, 0.7);
    assert_true(seconds_until_near(self, hound, hero, 5) > 0);
    table_close(self);
}

TEST(settled_rubble_hides_and_is_walked_around) {
    table *self = open_yard("[12, 2.5, 3]", "");
    const rp_piece *piece = cut_loose(self);
    table_wait(self, 5);
    assert_true(piece->is_resting);
    const rp_actor *hound = admit(self, "hound", (rp_vec3){0, 0, -5});
    const rp_actor *hero = admit(self, "hero", (rp_vec3){0, 0, 5});
    table_wait(self, 0.25);
    assert_false(memory_of(self, hound)->is_in_sight);
    assert_near(seconds_until_near(self, hound, hero, 9), (2 * hypot(6.4, 3.1) + 3.8 - 1.2) / 5,
                0.4);
    table_close(self);
}

// The heap is of 40 uneven stones. The way past it is from 17 m straight to 28 m around.
TEST(minds_get_past_a_heap_from_every_side) {
    table *self = open_yard("[5, 2, 5], 'split': [{'cells': 40}], 'tilt': [25, 15]", "");
    cut_loose(self);
    table_wait(self, 10);
    assert_true(self->world->ruin->piece_count >= 30);
    assert_true(rp_rubble_is_idle(self->world));
    for (int side = 0; side < 24; side++) {
        rp_vec3 direction = rp_vec3_facing(2 * RP_PI * (float)side / 24, 0);
        rp_actor *hound = admit(self, "hound", rp_vec3_scale(direction, 9));
        rp_actor *hero = admit(self, "hero", rp_vec3_scale(direction, -9));
        assert_near(seconds_until_near(self, hound, hero, 20), 4.5, 1.5);
        rp_world_remove(self->world, hound);
        rp_world_remove(self->world, hero);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mind_takes_the_short_way_from_under_a_falling_slab),
        cmocka_unit_test(it_takes_a_longer_way_if_a_wall_closes_the_short_one),
        cmocka_unit_test(it_does_not_dodge_into_the_void),
        cmocka_unit_test(only_what_is_heavy_is_dodged),
        cmocka_unit_test(a_mind_can_be_made_heedless),
        cmocka_unit_test(a_runner_waits_for_a_piece_to_land_and_then_goes_around_it),
        cmocka_unit_test(settled_rubble_hides_and_is_walked_around),
        cmocka_unit_test(minds_get_past_a_heap_from_every_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
