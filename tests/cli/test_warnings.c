#include "cli/workspace.h"

// A game whose files may be left out, and all that `riposte check` must warn of in it.
typedef struct {
    const char *tags;
    const char *a; // two abilities
    const char *b;
    const char *e; // two effects
    const char *f;
    const char *path; // and any other file
    const char *text;
    const char *warnings[4];
} sample;

static void write_if_given(workspace *space, const char *path, const char *text) {
    if (text != NULL) {
        workspace_write(space, path, text);
    }
}

static void check(workspace *space, sample game) {
    workspace_run(space, 0, "rm -rf ./*");
    workspace_write(space, "game.json", "{`format`: 1}");
    workspace_write(space, "attributes/all.json",
                    "{`Mana`: {`max`: 50}, `Armour`: {}, `Damage`: {`meta`: true}}");
    write_if_given(space, "tags/all.json", game.tags);
    write_if_given(space, "abilities/a.json", game.a);
    write_if_given(space, "abilities/b.json", game.b);
    write_if_given(space, "effects/e.json", game.e);
    write_if_given(space, "effects/f.json", game.f);
    write_if_given(space, game.path, game.text);
    const char *output = workspace_run(space, 0, "riposte check .");
    size_t count = 0;
    for (; game.warnings[count] != NULL; count++) {
        assert_contains(output, workspace_quoted(space, game.warnings[count]));
    }
    assert_contains(output,
                    count == 0 ? ".: ok" : rp_arena_format(&space->arena, ", %zu warning", count));
}

#define CHECK(...) check(*state, (sample){__VA_ARGS__})

TEST(a_child_tag_meets_a_requirement_but_a_parent_does_not) {
    CHECK(.tags = "[`T.U`]", .a = "{`activation_required_tags`: [`T`]}",
          .b = "{`activation_owned_tags`: [`T.U`]}");
    CHECK(.tags = "[`T.U`]", .a = "{`activation_required_tags`: [`T.U`]}",
          .b = "{`activation_owned_tags`: [`T`]}",
          .warnings = {"a.json:1:31: warning: the tag `T.U` is required here, but nothing grants",
                       "`a` can never start"});
}

TEST(only_what_a_query_cannot_do_without_is_required) {
    CHECK(.tags = "[`T`, `U`]", .a = "{`steps`: [{`apply`: `e`}]}",
          .e = "{`apply_if`: {`all`: [`T`], `none`: [`U`]}}", .warnings = {"`T` is required"});
}

TEST(an_event_needs_a_sender_of_it_or_of_a_child) {
    CHECK(.tags = "[`T.U`]", .a = "{`triggers`: [{`event`: `T`}]}",
          .b = "{`steps`: [{`send`: `T.U`}]}");
    CHECK(.tags = "[`T.U`]", .a = "{`triggers`: [{`event`: `T.U`}]}",
          .b = "{`steps`: [{`send`: `T`}]}",
          .warnings = {"nothing sends the event `T.U`", "none of its triggers can fire"});
    CHECK(.tags = "[`T`]", .a = "{`triggers`: [{`event`: `T`}]}", .path = "game.json",
          .text = "{`format`: 1, `messages`: {`m`: {`does`: `send_event`, `event`: `T`}}}");
}

TEST(an_ability_needs_a_grant_once_there_are_pawns) {
    const char *pawn = "{`abilities`: [`a`]}";
    CHECK(.a = "{}", .b = "{`input`: `b`}");
    CHECK(.a = "{}", .b = "{`input`: `b`}", .path = "pawns/p.json", .text = pawn,
          .warnings = {"`b` can never start: no pawn has it"});
    CHECK(.a = "{`steps`: [{`apply`: `e`}]}", .b = "{}", .e = "{`on_apply`: [`f`]}",
          .f = "{`duration`: 1, `granted_abilities`: [`b`]}", .path = "pawns/p.json", .text = pawn);
}

TEST(an_ability_needs_something_to_try_it) {
    const char *hidden = "{`requestable`: false, `ability_tags`: [`T.U`]}";
    CHECK(.tags = "[`T.U`]", .a = hidden, .warnings = {"`a` can never start: it has no input"});
    CHECK(.tags = "[`T.U`]", .a = hidden, .b = "{`steps`: [{`activate`: `a`}]}");
    CHECK(.tags = "[`T.U`]", .a = hidden, .b = "{`steps`: [{`activate_tag`: `T`}]}");
    CHECK(.tags = "[`T.U`, `T.V`]", .a = hidden, .b = "{`steps`: [{`activate_tag`: `T.V`}]}",
          .warnings = {"`a` can never start", "so this activates nothing"});
}

TEST(an_ability_may_stand_in_its_own_way) {
    CHECK(.tags = "[`T.U`]",
          .a = "{`activation_required_tags`: [`T.U`], `activation_blocked_tags`: [`T`]}",
          .b = "{`activation_owned_tags`: [`T.U`]}", .warnings = {"both requires and is blocked"});
    CHECK(.tags = "[`T`, `U`]",
          .a = "{`activation_required_tags`: [`T`], `activation_owned_tags`: [`U`]}",
          .b = "{`activation_required_tags`: [`U`], `activation_owned_tags`: [`T`]}",
          .warnings = {"`a` can never start", "`b` can never start"});
    CHECK(.a = "{`cost`: {`Mana`: 51}}", .b = "{`cost`: {`Mana`: 50}, `input`: `b`}",
          .warnings = {"`a` can never start: it costs more than the maximum of `Mana`"});
    CHECK(.a = "{`activate_if`: 0}", .warnings = {"is always false"});
}

TEST(unused_tags_and_effects_are_named) {
    CHECK(.tags = "[`Cue.A`, `Cue.B.C`]", .a = "{`steps`: [{`cue`: `cue.a`}, {`remove`: `e`}]}",
          .e = "{}", .f = "{`abstract`: true}",
          .warnings = {"all.json:1:11: warning: the tag `Cue.B.C` is unused", "`e` is unused"});
    CHECK(.tags = "[`New`]", .a = "{`steps`: [{`cue`: `Old`}]}", .path = "tags/moved.ini",
          .text = "+GameplayTagRedirects=(OldTagName=`Old`,NewTagName=`New`)");
    CHECK(.tags = "[`T`]", .a = "{`cancel_abilities_with_tag`: [`T`]}",
          .warnings = {"so it picks nothing"});
    CHECK(.tags = "[`Cue.A`, `Cue.B`]", .path = "art/cutscenes/s/cuts/c/effects.json",
          .text = "{`version`: 1, `tracks`: [{`kind`: `effect`, `cue`: `Cue.A`}]}",
          .warnings = {"`Cue.B` is unused"});
}

TEST(what_scenarios_do_counts_as_use) {
    CHECK(.tags = "[`T`, `U`, `V`, `W`]",
          .a = "{`activation_required_tags`: [`T`], `triggers`: [{`event`: `U`}]}", .e = "{}",
          .path = "scenarios/deep/s.json",
          .text = "{`define`: {`effects`: {`x`: {`apply_if`: `target.has(W)`}}},"
                  " `actors`: {`p`: {`tags`: [`T`]}}, `steps`: [{`send`: `U`, `to`: `p`},"
                  " {`apply`: `e`, `to`: `p`}, {`expect`: `p`, `cues`: {`V`: {}}}]}");
}

TEST(a_lasting_modifier_must_suit_its_attribute) {
    const char *both = "{`steps`: [{`apply`: `e`}, {`apply`: `f`}]}";
    const char *buff = "{`duration`: 1, `modifiers`: [{`attribute`: `Mana`, `value`: 5}]}";
    const char *raise = "{`modifiers`: [{`attribute`: `Mana`, `value`: `level * 2`}]}";
    CHECK(.a = both, .e = buff, .f = raise);
    CHECK(.a = both, .b = "{`cost`: {`Mana`: 1}}", .e = buff, .f = raise,
          .warnings = {"e.json:1:31: warning: a lasting modifier on `Mana`"});
    CHECK(.a = both, .e = buff,
          .f = "{`duration`: 1, `period`: 1,"
               " `modifiers`: [{`attribute`: `Mana`, `value`: `-caller.x`}]}",
          .warnings = {"buff its maximum instead"});
    CHECK(.a = both, .f = raise,
          .e = "{`duration`: 1, `modifiers`: [{`attribute`: `Damage`, `value`: 5}]}",
          .warnings = {"the meta attribute `Damage` is ignored"});
}

TEST(abilities_must_differ_in_more_than_damage_cost_and_cooldown) {
    CHECK(.tags = "[`T`, `C`]",
          .a = "{`about`: `x`, `input`: `b`, `cost`: {`Mana`: 5}, `ability_tags`: [`T`],"
               " `steps`: [{`cue`: `C`}, {`damage`: {`amount`: 3, `force`: 1}}, {`wait`: 1}]}",
          .b = "{`steps`: [{`damage`: {`force`: 1, `amount`: `2 * level`}}, {`wait`: 1}],"
               " `cooldown`: 2, `input`: `b`}",
          .warnings = {"b.json:1:1: warning: the ability `b` plays like `a`"});
    CHECK(.a = "{`steps`: [{`damage`: {`amount`: 3, `force`: 1}}]}",
          .b = "{`steps`: [{`damage`: {`amount`: 3, `force`: 2}}]}");
    CHECK(.a = "{`steps`: [{`wait`: 1}, {`damage`: 3}]}",
          .b = "{`steps`: [{`damage`: 3}, {`wait`: 1}]}");
    CHECK(.a = "{`steps`: [{`apply`: `e`}]}", .b = "{`steps`: [{`apply`: `f`}]}",
          .e = "{`modifiers`: [{`attribute`: `Damage`, `value`: 5}]}",
          .f = "{`modifiers`: [{`attribute`: `Damage`, `value`: 6}]}",
          .warnings = {"`b` plays like `a`"});
    CHECK(.a = "{`steps`: [{`apply`: `e`}]}", .b = "{`steps`: [{`apply`: `f`}]}",
          .e = "{`modifiers`: [{`attribute`: `Armour`, `value`: 5}]}",
          .f = "{`modifiers`: [{`attribute`: `Armour`, `value`: 6}]}");
}

TEST(a_scenario_cannot_stand_in_for_a_pawn) {
    CHECK(.a = "{}", .path = "pawns/hero.json", .text = "{}", .warnings = {"no pawn has it"});
    workspace_write(*state, "scenarios/s.json", "{`actors`: {`x`: {`abilities`: [`a`]}}}");
    assert_contains(workspace_run(*state, 1, "riposte check . --strict"),
                    "no pawn can get the ability \"a\": only scenarios grant it");
}

TEST(families_are_counted_by_first_labels) {
    CHECK(.tags = "[`T.U`, `T.V`]", .a = "{`ability_tags`: [`T.V`, `T.U`], `input`: `a`}",
          .b = "{`ability_tags`: [`T`], `input`: `b`}", .path = "abilities/c.json", .text = "{}");
    assert_string_equal(workspace_run(*state, 0, "riposte check . --families"),
                        "    2  T\n    1    T.V\n    1  without a label\n    3  in all\n.: ok\n");
    assert_contains(workspace_run(*state, 0, "riposte check . --families --json"), "\"T.V\":\t1");
}

static void write_beam(workspace *space, int metres) {
    workspace_write(space, "structures/beam.json",
                    rp_arena_format(&space->arena,
                                    "{`material`: `stone`, `anchors`: [`-x`],\n"
                                    "`parts`: [{`size`: [%d, 1, 1], `split`: [[4, 1, 1]]}]}",
                                    metres));
}

TEST(a_structure_must_carry_itself) {
    // The root of a beam is under 3 * 2000 * 9.81 * length² / depth pascals.
    workspace *space = *state;
    workspace_write(space, "game.json", "{`format`: 1}");
    workspace_write(space, "materials/stone.json", "{}");
    write_beam(space, 5);
    workspace_run(space, 0, "riposte check . --strict");
    write_beam(space, 6);
    const char *output = workspace_run(space, 1, "riposte check . --strict");
    assert_contains(output, "beam.json:2:11: warning: \"beam\" cannot carry itself");
    assert_contains(output, "at [-3, 0.5, 0] is under 2.12 MPa of tension, and bears 2");
}

TEST(a_bone_of_a_face_must_be_in_some_model) {
    workspace_write(*state, "game.json", "{`format`: 1}");
    workspace_write(*state, "art/hood.gltf", "{`nodes`: [{`name`: `left_eye`}, {`name`: `jaw`}]}");
    workspace_write(
        *state, "art/faces/man.json",
        "{`version`: 1, `in_outfit`: true, `eyes`: {`left`: `left_eye`},\n`jaw`: {`bone`: `jwa`}}");
    const char *output = workspace_run(*state, 0, "riposte check .");
    assert_contains(output, "man.json:2:17: warning: no model has a bone \"jwa\"");
    assert_contains(output, ", 1 warning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(a_child_tag_meets_a_requirement_but_a_parent_does_not),
        WORKSPACE_TEST(only_what_a_query_cannot_do_without_is_required),
        WORKSPACE_TEST(an_event_needs_a_sender_of_it_or_of_a_child),
        WORKSPACE_TEST(an_ability_needs_a_grant_once_there_are_pawns),
        WORKSPACE_TEST(an_ability_needs_something_to_try_it),
        WORKSPACE_TEST(an_ability_may_stand_in_its_own_way),
        WORKSPACE_TEST(unused_tags_and_effects_are_named),
        WORKSPACE_TEST(what_scenarios_do_counts_as_use),
        WORKSPACE_TEST(a_lasting_modifier_must_suit_its_attribute),
        WORKSPACE_TEST(abilities_must_differ_in_more_than_damage_cost_and_cooldown),
        WORKSPACE_TEST(a_scenario_cannot_stand_in_for_a_pawn),
        WORKSPACE_TEST(families_are_counted_by_first_labels),
        WORKSPACE_TEST(a_structure_must_carry_itself),
        WORKSPACE_TEST(a_bone_of_a_face_must_be_in_some_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
