#include "cli/workspace.h"

static workspace *with_game(void **state) {
    workspace *space = *state;
    workspace_write(space, "game.json", "{`format`: 1, `name`: `<a & \\`b\\`>`}");
    workspace_write(space, "tags/all.json", "[`Attack.Kick`, `Busy.Rolling`, `Cooldown`]");
    workspace_write(space, "abilities/base.json",
                    "{`abstract`: true, `activation_blocked_tags`: [`Busy`],"
                    " `cooldown`: {`seconds`: `$rest`, `tags`: [`Cooldown`]}}");
    workspace_write(space, "abilities/kick.json",
                    "{`extends`: `base`, `params`: {`rest`: 3}, `ability_tags`: [`Attack.Kick`]}");
    workspace_write(space, "abilities/shout.json",
                    "{`extends`: `base`, `params`: {`rest`: 1},"
                    " `steps`: [{`cancel`: `roll`}, {`apply`: `awe`}]}");
    workspace_write(space, "abilities/roll.json",
                    "{`cancel_abilities_with_tag`: [`Attack`],"
                    " `activation_owned_tags`: [`Busy.Rolling`]}");
    workspace_write(space, "effects/awe.json",
                    "{`duration`: 1, `block_abilities_with_tag`: [`Attack`]}");
    workspace_write(space, "effects/idle.json", "{}");
    return space;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

TEST(an_ability_is_shown_resolved_with_its_relations) {
    const char *output = workspace_run(with_game(state), 0, "riposte explain . KICK | tr -s ' '");
    assert_contains(output, "kick (abilities/kick.json)\n extends base (abilities/base.json)\n");
    assert_contains(output, "\"seconds\": 3");
    assert_contains(output, "Cancels:\n nothing\n");
    assert_contains(output, "Blocks:\n shout the cooldown tag Cooldown\n\n");
    assert_contains(output, "Cancelled by:\n roll cancel_abilities_with_tag\n\n");
    assert_contains(output, "Blocked by:\n roll the tag Busy.Rolling\n shout the cooldown tag "
                            "Cooldown\n awe (effect) block_abilities_with_tag\n Busy (tag)");
    output = workspace_run(*state, 0, "riposte explain . shout | tr -s ' '");
    assert_contains(output, "Cancels:\n roll a cancel step\n");
    assert_contains(output, "kick on whoever gets the effect awe");
}

TEST(abstract_unknown_and_broken_abilities_are_told_apart) {
    workspace *space = with_game(state);
    assert_contains(workspace_run(space, 0, "riposte explain . base"), "$rest");
    assert_contains(workspace_run(space, 1, "riposte explain . kik"), "did you mean \"kick\"?");
    workspace_write(space, "abilities/roll.json", "{");
    assert_contains(workspace_run(space, 1, "riposte explain . kick"), "abilities/roll.json:1:");
}

TEST(a_weapon_is_shown_resolved_with_its_rate_and_carriers) {
    workspace *space = with_game(state);
    workspace_write(space, "weapons/gun.json",
                    "{`abstract`: true, `strike`: {`hitscan`: {`range`: 77}}}");
    workspace_write(space, "weapons/carbine.json",
                    "{`extends`: `gun`, `trigger`: `burst`, `interval`: 0.3,"
                    " `burst`: {`shots`: 3, `interval`: 0.1}}");
    workspace_write(space, "pawns/scout.json", "{`weapons`: {`left`: [`carbine`]}}");
    workspace_write(space, "pawns/monk.json", "{}");
    const char *output = workspace_run(space, 0, "riposte explain . carbine");
    assert_contains(output, "carbine (weapons/carbine.json)\n  extends gun (weapons/gun.json)\n");
    assert_contains(output, "\"range\": 77");
    assert_contains(output, "Shots a minute: 360\n\nSpawns with:\n  scout\n");
    assert_contains(workspace_run(space, 0, "riposte explain . gun"), "abstract");
    assert_contains(workspace_run(space, 1, "riposte explain . carbin"), "mean \"carbine\"?");
}

TEST(graphviz_gets_each_relation_once) {
    const char *output = workspace_run(with_game(state), 0, "riposte explain --graph .");
    assert_contains(output, "digraph \"<a & \\\"b\\\">\" {");
    assert_contains(output, "\"roll\" -> \"kick\" [label=\"cancels and blocks\"");
    assert_contains(output, "\"roll\" -> \"shout\" [label=\"blocks\"");
    assert_contains(output, "\"shout\" -> \"roll\" [label=\"cancels\"");
    assert_contains(output, "\"effects/awe\" -> \"kick\" [label=\"blocks\"");
    assert_int_equal(count_of(output, " -> "), 6);
    assert_int_equal(count_of(output, "idle"), 0);
    workspace_run(*state, 0, "riposte explain . --graph=all.DOT");
    assert_string_equal(workspace_read(*state, "all.DOT"), output);
    output = workspace_run(*state, 0, "riposte explain . --graph roll");
    assert_int_equal(count_of(output, " -> "), 3);
}

TEST(a_small_picture_has_an_arrow_for_each_relation) {
    const char *output = workspace_run(with_game(state), 0, "riposte explain . --graph svg");
    assert_contains(output, ">&#60;a &#38; \"b\"&#62;</text>");
    assert_contains(output, "<title>roll cancels and blocks kick</title>");
    assert_int_equal(count_of(output, "<title>"), 6);
    assert_int_equal(count_of(output, "<circle"), 4);
    assert_contains(workspace_run(*state, 1, "riposte explain . --graph no/g.svg"),
                    "cannot write no/g.svg");
}

TEST(a_large_picture_is_a_grid) {
    workspace *space = with_game(state);
    workspace_run(space, 0,
                  "for n in $(seq 100 299); do "
                  "echo '{\"ability_tags\": [\"Attack\"]}' >abilities/a$n.json; done");
    workspace_run(space, 0, "riposte explain . --graph g.svg");
    const char *picture = workspace_read(space, "g.svg");
    assert_contains(
        picture, "width=\"3200\" height=\"16\" fill=\"#d55e00\"><title>roll cancels a100 to a299");
    assert_int_equal(count_of(picture, ">a200</text>"), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(an_ability_is_shown_resolved_with_its_relations),
        WORKSPACE_TEST(abstract_unknown_and_broken_abilities_are_told_apart),
        WORKSPACE_TEST(a_weapon_is_shown_resolved_with_its_rate_and_carriers),
        WORKSPACE_TEST(graphviz_gets_each_relation_once),
        WORKSPACE_TEST(a_small_picture_has_an_arrow_for_each_relation),
        WORKSPACE_TEST(a_large_picture_is_a_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
