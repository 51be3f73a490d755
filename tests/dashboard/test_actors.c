// What is shown of one actor. The expected values follow from the game's files and 60 ticks a
// second.
#include "dashboard/wording.h"

static void try_ability(test_field *field, rp_actor *actor, const char *name) {
    rp_stage *stage = &field->world->stage;
    uint16_t ability = (uint16_t)rp_names_find(&field->game->rules.ability_names, name);
    rp_ability_activate(stage, actor, ability, 0, rp_stage_new_cause(stage));
}

TEST_ON_FIELD(an_effect_shows_in_tags_attributes_and_effects) {
    field_add(field, "attributes/all.json",
              "{`Health`: {`base`: 80, `max`: `Speed`}, `Speed`: {`base`: 100, `max`: 500},"
              " `Power`: {`base`: 1}, `Harm`: {`meta`: true}}");
    field_add(field, "effects/haste.json",
              "{`duration`: 3, `stacking`: {`limit`: 5}, `granted_tags`: [`Event.Hit`],"
              " `modifiers`: [{`attribute`: `Speed`, `value`: 10}]}");
    field_add(field, "effects/wings.json", "{`duration`: `infinite`, `active_while`: [`Cue.Hit`]}");
    field_start(field, TICK_RATE);
    field_spawn(field, 5, 5);
    rp_actor *actor = field_spawn(field, 0, 0);
    field_apply(field, actor, "haste");
    field_apply(field, actor, "haste");
    field_apply(field, actor, "wings");
    field_run(field, 30);
    assert_string_equal(portrait_part(field, actor, "tags"), "[{`name`:`Event.Hit`,`count`:1}]");
    assert_string_equal(portrait_part(field, actor, "attributes"),
                        "[{`name`:`Health`,`base`:80,`current`:80,`maximum`:120},"
                        "{`name`:`Power`,`base`:1,`current`:1,`maximum`:null},"
                        "{`name`:`Speed`,`base`:100,`current`:120,`maximum`:500}]");
    assert_string_equal(
        portrait_part(field, actor, "effects"),
        "[{`name`:`haste`,`stacks`:2,`level`:1,`is_paused`:false,`seconds_left`:2.5,`source`:2},"
        "{`name`:`wings`,`stacks`:1,`level`:1,`is_paused`:true,`seconds_left`:null,`source`:2}]");
}

TEST_ON_FIELD(runs_and_cooldowns_go_by_the_actors_own_clock) {
    field_add(field, "abilities/act.json",
              "{`cooldown`: {`seconds`: 4, `charges`: 3}, `steps`: [{`wait`: 9}]}");
    field_add(field, "abilities/plot.json", "{`net`: `server`, `steps`: [{`wait`: 9}]}");
    field_start(field, TICK_RATE);
    rp_actor *actor = field_spawn(field, 0, 0);
    try_ability(field, actor, "act");
    try_ability(field, actor, "plot");
    rp_actor_scale_time(&field->world->stage, actor, 0.5F, 1000);
    field_run(field, TICK_RATE);
    assert_string_equal(portrait_part(field, actor, "time_scale"), "0.5");
    assert_string_equal(portrait_part(field, actor, "running"),
                        "[{`name`:`act`,`level`:1,`seconds`:0.5,`target`:null},"
                        "{`name`:`plot`,`level`:1,`seconds`:0.5,`target`:null}]");
    assert_string_equal(portrait_part(field, actor, "cooldowns"),
                        "[{`name`:`act`,`charges`:3,`charges_left`:2,`seconds_left`:3.5}]");
}

TEST_ON_FIELD(a_line_and_a_mood_show_while_they_last) {
    field_add(field, "lines/greet.json", "{`seconds`: 1}");
    field_add(
        field, "abilities/wave.json",
        "{`mood`: {`emotion`: `calm`, `level`: 10}, `steps`: [{`say`: `greet`}, {`wait`: 1}]}");
    field_start(field, TICK_RATE);
    rp_actor *actor = field_spawn(field, 0, 0);
    try_ability(field, actor, "wave");
    field_run(field, 30);
    assert_string_equal(
        portrait_part(field, actor, "speech"),
        "{`line`:`greet`,`seconds`:0.5,`mood`:`calm`,`mood_level`:10,`looks_at`:null}");
    field_run(field, 30);
    assert_string_equal(portrait_part(field, actor, "speech"),
                        "{`line`:null,`seconds`:null,`mood`:null,`mood_level`:0,`looks_at`:null}");
}

TEST_ON_FIELD(a_repeated_refusal_is_counted_and_moves_to_the_front) {
    field_add(field, "abilities/dear.json", "{`cost`: {`Power`: 2}}");
    field_add(field, "abilities/fly.json", "{`activation_required_tags`: [`Cue.Hit`]}");
    field_add(field, "abilities/free.json", "{}");
    field_start(field, TICK_RATE);
    rp_actor *bystander = field_spawn(field, 5, 5);
    rp_actor *actor = field_spawn(field, 0, 0);
    try_ability(field, actor, "dear");
    try_ability(field, actor, "fly");
    try_ability(field, actor, "free");
    field_run(field, 30);
    try_ability(field, actor, "dear");
    field_run(field, 15);
    assert_string_equal(portrait_part(field, actor, "refusals"),
                        "[{`ability`:`dear`,`reason`:`cannot_afford`,`culprit_kind`:`attribute`,"
                        "`culprit`:`Power`,`count`:2,`seconds_ago`:0.25},"
                        "{`ability`:`fly`,`reason`:`missing_tag`,`culprit_kind`:`tag`,"
                        "`culprit`:`Cue.Hit`,`count`:1,`seconds_ago`:0.75}]");
    assert_string_equal(portrait_part(field, bystander, "refusals"), "[]");
}

TEST_ON_FIELD(the_oldest_refusals_give_way_and_a_new_body_has_none) {
    enum { COUNT = RP_KEPT_REFUSALS + 3 };
    for (uint32_t index = 0; index < COUNT; index++) {
        field_add(field, rp_arena_format(&field->arena, "abilities/a%02u.json", index),
                  "{`cost`: {`Power`: 2}}");
    }
    field_start(field, TICK_RATE);
    rp_actor *actor = field_spawn(field, 0, 0);
    rp_actor_id id = actor->id;
    for (uint32_t index = 0; index < COUNT; index++) {
        try_ability(field, actor, rp_arena_format(&field->arena, "a%02u", index));
    }
    rp_refusals refusals = rp_world_portray(field->world, id, &field->arena).refusals;
    assert_int_equal(refusals.count, RP_KEPT_REFUSALS);
    for (uint32_t index = 0; index < RP_KEPT_REFUSALS; index++) {
        assert_int_equal(refusals.records[index].ability, COUNT - 1 - index);
    }
    rp_world_remove(field->world, actor);
    assert_string_equal(portrait_part(field, field_spawn(field, 0, 0), "refusals"), "[]");
    assert_null(rp_world_portray(field->world, id, &field->arena).state);
    assert_null(rp_world_portray(field->world, 0, &field->arena).state);
    assert_null(rp_world_portray(field->world, UINT32_MAX, &field->arena).state);
}

TEST_ON_FIELD(a_sketch_has_each_body_with_its_place_and_aim) {
    field_start(field, TICK_RATE);
    rp_actor *gone = field_spawn(field, 0, 0);
    rp_world_spawn(field->world, &(rp_arrangement){.position = {3, 1, -4.5F}, .yaw = RP_PI / 2});
    field->world->pilots[1] = 7;
    rp_world_remove(field->world, gone);
    rp_sketch sketch = rp_world_sketch(field->world, &field->arena);
    assert_int_equal(sketch.actor_count, 1);
    assert_string_equal(
        wording_of(field, rp_json_sketched_actor(field->game, sketch.actors)),
        "{`id`:2,`pawn`:`walker`,`team`:0,`team_name`:null,`player`:7,`x`:3,`y`:1,`z`:-4.5,"
        "`yaw`:1.571,`radius`:0.4,`is_dead`:false,`is_stowed`:false}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIELD_TEST(an_effect_shows_in_tags_attributes_and_effects),
        FIELD_TEST(runs_and_cooldowns_go_by_the_actors_own_clock),
        FIELD_TEST(a_line_and_a_mood_show_while_they_last),
        FIELD_TEST(a_repeated_refusal_is_counted_and_moves_to_the_front),
        FIELD_TEST(the_oldest_refusals_give_way_and_a_new_body_has_none),
        FIELD_TEST(a_sketch_has_each_body_with_its_place_and_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
