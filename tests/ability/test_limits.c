// Games and actors as large as they may be, and one larger.
#include "content/text.h"
#include "game/load.h"
#include "sim/world.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t tags;
    uint32_t attributes;
    uint32_t assets; // effects, and as many abilities
} sizes;

// Each # in the pattern becomes the number, and each backtick a double quote.
static void add_numbered(rp_text *text, const char *pattern, uint32_t count) {
    for (uint32_t number = 0; number < count; number++) {
        char digits[16];
        snprintf(digits, sizeof digits, "%05u", number);
        for (const char *letter = pattern; *letter != '\0'; letter++) {
            if (*letter == '#') {
                rp_text_add(text, digits);
            } else {
                rp_text_add_bytes(text, *letter == '`' ? "\"" : letter, 1);
            }
        }
    }
}

static rp_game *load(sizes wanted, rp_report *report) {
    rp_text text = {0};
    add_numbered(&text, "{`define`: {`tags`: [", 1);
    add_numbered(&text, "`T#`,", wanted.tags);
    add_numbered(&text, "], `attributes`: {", 1);
    add_numbered(&text, "`A#`: {`base`: 1},", wanted.attributes);
    add_numbered(&text, "}, `effects`: {", 1);
    add_numbered(&text,
                 "`e#`: {`duration`: 1, `granted_tags`: [`T#`], `granted_abilities`: [`a#`],"
                 " `modifiers`: [{`attribute`: `A00127`, `value`: 2}]},",
                 wanted.assets);
    add_numbered(&text, "}, `abilities`: {", 1);
    add_numbered(&text, "`a#`: {`activation_required_tags`: [`T#`]},", wanted.assets);
    add_numbered(&text, "}}}", 1);
    rp_files files = {0};
    rp_files_add(&files, RP_SCENARIO_FILE, NULL, text.items, text.count);
    rp_game *game = rp_game_load(&files, report);
    rp_files_release(&files);
    free(text.items);
    return game;
}

static rp_world *world_of(sizes wanted) {
    rp_report report = {0};
    rp_game *game = load(wanted, &report);
    rp_report_release(&report);
    assert_non_null(game);
    rp_world *world = rp_world_create(
        &(rp_world_options){.game = game, .level = RP_NONE, .tick_rate = 60, .slot_count = 1});
    rp_world_spawn(world, &(rp_arrangement){0});
    return world;
}

static void destroy(rp_world *world) {
    rp_game *game = (rp_game *)world->surroundings.game;
    rp_world_destroy(world);
    rp_game_destroy(game);
}

static bool apply(rp_world *world, uint16_t effect) {
    rp_actor *actor = world->stage.actors;
    rp_application application = {.effect = effect, .source = actor->id, .level = 1};
    return rp_effect_apply(&world->stage, actor, &application).was_applied;
}

TEST(the_last_of_everything_in_a_large_game_works_and_costs_an_actor_no_more) {
    rp_world *large = world_of((sizes){4096, 128, 2048});
    rp_world *small = world_of((sizes){1, 128, 1});
    rp_actor *actor = large->stage.actors;
    assert_true(apply(large, 2047));
    assert_true(apply(small, 0));
    assert_int_equal(actor->state->starts[RP_SECTION_COUNT],
                     small->stage.actors->state->starts[RP_SECTION_COUNT]);
    assert_int_equal(rp_ability_activate(&large->stage, actor, 2047, 0, 0).answer,
                     RP_ANSWER_ACTIVATED);
    assert_near(rp_state_attribute(actor->state, large->stage.rules, 127)->current, 3, 0);
    rp_actor_add_tag(&large->stage, actor, 4095);
    assert_true(rp_state_has_tag(actor->state, large->stage.rules, 4095));
    assert_false(rp_state_has_tag(actor->state, large->stage.rules, 4094));
    destroy(small);
    destroy(large);
}

TEST(the_257th_ability_is_refused_and_counted_and_leaves_nothing) {
    rp_world *world = world_of((sizes){300, 128, 300});
    rp_stage *stage = &world->stage;
    for (uint16_t ability = 0; ability < 256; ability++) {
        assert_true(rp_ability_grant(stage, stage->actors, ability, 1, 0));
    }
    uint64_t full = rp_state_hash(0, stage->actors->state);
    assert_false(rp_ability_grant(stage, stage->actors, 256, 1, 0));
    assert_int_equal(rp_ability_grant_once(stage, stage->actors, 256, 1, 0, 0).answer,
                     RP_ANSWER_TOO_MANY);
    assert_false(apply(world, 256));
    assert_int_equal(stage->fault_count, 3);
    assert_int_equal(rp_state_hash(0, stage->actors->state), full);
    assert_true(apply(world, 255));
    destroy(world);
}

static void assert_refused(sizes wanted, const char *message) {
    rp_report report = {0};
    assert_null(load(wanted, &report));
    assert_int_equal(report.error_count, 1);
    assert_contains(report.findings.items[0].message, message);
    rp_report_release(&report);
}

TEST(a_game_past_a_limit_is_one_error_that_states_it) {
    assert_refused((sizes){1, 129, 1}, "too many attributes: a game may have at most 128");
    assert_refused((sizes){32769, 128, 1}, "too many tags: a game may have at most 32768");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_of_everything_in_a_large_game_works_and_costs_an_actor_no_more),
        cmocka_unit_test(the_257th_ability_is_refused_and_counted_and_leaves_nothing),
        cmocka_unit_test(a_game_past_a_limit_is_one_error_that_states_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
