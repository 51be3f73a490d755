// Random damage to every kind of structure at once, with the physics running.
#include "base/hash.h"
#include "breaking/quarry.h"
#include "destruction/load.h"

static rp_ruin *start_village(test_field *field) {
    field_add(field, "materials/fuel.json",
              "{`strength`: 20, `explosion`: {`fuse`: 0.1, `strike`: {`area`: {`radius`: 2},"
              " `damage`: {`amount`: 60, `force`: 5},"
              " `then`: {`zone`: {`radius`: 1, `seconds`: 0.5, `period`: 0.1}, `damage`: 5}}}}");
    field_add(field, "structures/barrel.json",
              "{`material`: `fuel`, `anchored`: false,"
              " `parts`: [{`size`: [0.5, 1, 0.5], `split`: [[1, 2, 1]]}]}");
    field_add(field, "structures/pane.json",
              "{`material`: `stone`, `shatter`: {}, `parts`: [{`size`: [2, 3, 0.05]}]}");
    return quarry_start(field, "{`strength`: 40, `bonds`: {`compression`: 1, `tension`: 0.1}}",
                        "{`material`: `stone`, `split`: [{`cells`: 4}], `parts`: [{`kind`: `arc`,"
                        " `radius`: 2, `thickness`: 0.4, `height`: 1, `ring`: {`count`: 8},"
                        " `row`: {`count`: 5, `step`: [0, 1, 0]}}]}",
                        "{`structure`: `thing`},"
                        "{`structure`: `barrel`, `at`: [0, 5, 1.7]},"
                        "{`structure`: `barrel`, `at`: [0, 0, 3], `ring`: {`count`: 3}},"
                        "{`structure`: `pane`, `at`: [0, 0, 4], `ring`: {`count`: 4}}");
}

static float draw(uint32_t *counter, float least, float most) {
    return least + (most - least) * (float)(rp_hash_pair(++*counter, 0) % 1000) / 1000;
}

static void fire(test_field *field, uint32_t *counter) {
    rp_vec3 place = {.x = draw(counter, -4, 4)};
    place.y = draw(counter, 0, 3);
    place.z = draw(counter, -4, 4);
    rp_battering battering = {.amount = draw(counter, 5, 80), .impulse = 200, .element = RP_NONE};
    rp_level level = rp_ruin_level_at(field->world->ruin, RP_PRESENT);
    rp_vec3 from = {0, 1, 0};
    rp_vec3 move = rp_vec3_scale(rp_vec3_subtract(place, from), 5);
    rp_hit hit = {.fraction = 1};
    rp_solid_part solid;
    if (draw(counter, 0, 1) < 0.2F) {
        rp_breaking_blast(field->world, &(rp_blast){place, 1, {0, 1, 0}, 0}, &battering);
    } else if (rp_solids_trace(&level.obstacles, &(rp_pill){.base = from}, move, &hit, &solid)) {
        rp_breaking_hit(field->world, &solid, rp_vec3_along(from, move, hit.fraction),
                        rp_vec3_normalize(move), &battering);
    }
}

static void assert_carries_itself(const rp_ruin *ruin, const rp_wreck *wreck) {
    rp_load_case subject = {
        wreck->structure, wreck, ruin->game->destruction->materials, {0, -1, 0}};
    assert_true(rp_load_judge(&subject).worst.ratio <= 1.001F);
}

TEST_ON_FIELD(whatever_is_left_standing_carries_itself) {
    uint32_t counter = 0;
    rp_ruin *ruin = start_village(field);
    for (uint32_t match = 0; match < 4; match++) {
        rp_world_begin_match(field->world);
        for (uint32_t volley = 0; volley < 12; volley++) {
            for (uint32_t shot = 0; shot < 10; shot++) {
                fire(field, &counter);
                field_run(field, shot % 2);
            }
            quarry_finish(field);
            for (uint32_t index = 0; index < ruin->touched.count; index++) {
                assert_carries_itself(ruin, ruin->touched.items[index]);
            }
        }
        assert_true(standing_leaves(ruin, 0) < 140);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(whatever_is_left_standing_carries_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
