#include "ability/random_game.h"

#include "base/hash.h"
#include "content/text.h"
#include "game/load.h"
#include "support/check.h"

#include <stdlib.h>

enum { EFFECTS = 14, ABILITIES = 12, DEEPEST_NESTING = 7 };

// "<name>" stands for one of that rule's choices, and "<name?>" for one or, more often, nothing.
// Deep in the nesting the first choice is taken, so that must lead to an end.
typedef struct {
    const char *name;
    const char *const *choices;
} rule;

static const rule grammar[] = {
    {"state", RP_WORDS("S.A", "S.A.X", "S.A.Y", "S.B", "S.C")},
    {"kind", RP_WORDS("K.A", "K.A.X", "K.B", "K.C")},
    {"event", RP_WORDS("E.A", "E.A.X", "E.B", "E.C")},
    {"cue", RP_WORDS("C.A", "C.B", "C.C")},
    {"attribute", RP_WORDS("Max", "Life", "Power", "Mana", "Pace", "Gauge")},
    {"flag", RP_WORDS("true", "false")},
    {"side", RP_WORDS("source", "target")},
    {"who", RP_WORDS("`self`", "`target`")},
    {"time", RP_WORDS("0.3", "0.01", "0.07", "0.5", "1", "`0.1 + random() / 2`", "`level / 4`")},
    {"sum", RP_WORDS("2", "-7", "0.5", "25", "0", "level", "<side>.<attribute> / 10", "random()",
                     "<side>.base.<attribute> / 20", "curve(Ramp, <sum>)", "(<sum> - <sum>)",
                     "min(<sum>, <sum>)", "(<test> ? <sum> : <sum>)", "pow(<sum>, 2)")},
    {"test", RP_WORDS("<side>.has(<state>)", "!source.has(<state>)", "<side>.<attribute> > 50",
                      "source.stacks(<effect>) > 0", "random() < 0.1", "(<test> && <test>)")},
    {"query", RP_WORDS("[`<state>`]", "{`none`: [`<state>`]}", "{`none`: [`<state>`, `<state>`]}",
                       "{`any`: [`<state>`, <query>]}")},
    {"filter",
     RP_WORDS("[`<kind>`]", "[`<kind>`, `<state>`]", "{`all`: [`K`], `none`: [`<kind>`]}")},
    {"op", RP_WORDS("add", "add", "multiply", "divide", "compound", "add_final", "override")},
    {"modifier",
     RP_WORDS("{`attribute`: `<attribute>`, `value`: `<sum>`},",
              "{`attribute`: `<attribute>`, `op`: `<op>`, `value`: `<sum>`},",
              "{`attribute`: `Harm`, `value`: `<sum>`},",
              "{`attribute`: `Max`, `value`: `source.Power + target.has(<state>)`, `live`: true},",
              "{`attribute`: `Pace`, `op`: `<op>`, `value`: `<side>.Life / 50`, `live`: true},")},
    {"lifetime", RP_WORDS("", "`duration`: <time>,", "`duration`: `infinite`,", "`duration`: 2,",
                          "`duration`: 1, `period`: <time>, `execute_on_apply`: <flag>,")},
    {"stacking",
     RP_WORDS("`stacking`: {},", "`stacking`: {`by`: `source`, `limit`: 3, `scale`: <flag>},",
              "`stacking`: {`on_expiry`: `remove_one`, `refresh_duration`: <flag>},",
              "`stacking`: {`on_expiry`: `refresh`, `reset_period`: <flag>},",
              "`stacking`: {`limit`: 2, `overflow`: [`<later_effect>`], <denial?>},")},
    {"denial", RP_WORDS("`deny_overflow`: true, `clear_on_overflow`: <flag>,")},
    {"condition", RP_WORDS("`active_while`: <query>,", "`remove_when`: <query>,",
                           "`apply_if`: `<test>`,", "`chance`: 0.5,")},
    {"policing", RP_WORDS("`remove_effects_with_tags`: <filter>,", "`immune_to`: <filter>,")},
    {"interfering",
     RP_WORDS("`cancel_abilities_with_tag`: <filter>,", "`block_abilities_with_tag`: <filter>,")},
    {"sequel", RP_WORDS("`on_apply`: [`<later_effect>`],", "`on_expire`: [`<later_effect>`],",
                        "`on_remove`: [`<later_effect>`, `<later_effect>`],")},
    {"tagging",
     RP_WORDS("`granted_tags`: [`<state>`],", "`granted_tags`: [`<state>`, `<state>`],")},
    {"lending", RP_WORDS("`granted_abilities`: [`<ability>`, `<ability>`],")},
    {"telling", RP_WORDS("`events`: [{`tag`: `<event>`, `to`: `<side>`, `magnitude`: `<sum>`}],")},
    {"showing", RP_WORDS("`cues`: [`<cue>`],", "`cues`: [`<cue>`, `<cue>`],")},
    {"an_effect",
     RP_WORDS("{<lifetime> `asset_tags`: [`<kind>`], `modifiers`: [<modifier> <modifier?>],"
              " <stacking?> <condition?> <policing?> <interfering?> <sequel?> <tagging?> <lending?>"
              " <telling?> <showing?>}")},
    {"action", RP_WORDS("{`apply`: `<effect>`, `to`: <who>},", "{`apply`: `<effect>`, `level`: 2},",
                        "{`apply`: `<effect>`},", "{`remove`: `<effect>`, `from`: <who>},",
                        "{`remove_with_tags`: <filter>, `stacks`: 1},", "{`cue`: `<cue>`},",
                        "{`send`: `<event>`, `to`: <who>, `magnitude`: `<sum>`},",
                        "{`activate`: `<later_ability>`},", "{`cancel`: `<ability>`},",
                        "{`let`: {`kept`: `kept + event.magnitude + <sum>`}},", "<rare_action>",
                        "{`if`: `<test> || timed_out`, `then`: [<action>], `else`: [<action>]},")},
    {"rare_action", RP_WORDS("{`grant`: `<ability>`},", "{`revoke`: `<ability>`},",
                             "{`grant`: `<later_ability>`, `once`: true},", "{`end`: true},",
                             "{`cooldown`: `<ability>`, `add`: -0.1},", "{`commit`: true},",
                             "{`time_scale`: `0.1 + 2 * random()`, `seconds`: <time>},",
                             "{`dash`: {`speed`: 9, `seconds`: 0.2, `while_active`: <flag>}},")},
    {"step", RP_WORDS("{`wait`: <time>},", "<action>", "<action>", "<action>", "<waiting>",
                      "{`apply`: `<effect>`, `to`: <who>, `while_active`: true}, <waiting>",
                      "{`on_event`: `<event>`, `do`: [{`cue`: `<cue>`}, {`remove`: `<effect>`}]},",
                      "{`race`: [[<step> <step>], [<waiting> <step>]]},",
                      "{`all`: [[<step>], [<step> <step>]]},", "<looping>")},
    {"waiting", RP_WORDS("{`wait`: <time>},", "{`wait_event`: `<event>`, `timeout`: <time>},",
                         "{`wait_input`: `press`},", "{`wait_input`: `release`},",
                         "{`wait_until`: `<test>`},", "{`wait_until`: `elapsed > 0.4`},")},
    {"looping", RP_WORDS("{`repeat`: 2, `do`: [<step> <step>]},",
                         "{`repeat`: `forever`, `do`: [<step> {`wait`: 0.2}]},")},
    {"trigger", RP_WORDS("{`event`: `<event>`}", "{`event`: `<event>`}", "`granted`",
                         "{`tag_added`: `<state>`}", "{`tag_removed`: `<state>`}",
                         "{`tag_present`: `<state>`}", "{`when`: `<test>`}")},
    {"cooldown", RP_WORDS("`cooldown`: 0.4,", "`cooldown`: {`seconds`: <time>, `charges`: 2},",
                          "`cooldown`: {`seconds`: 0.3, `tags`: [`<state>`]},")},
    {"start", RP_WORDS("`input`: `left`, <cooldown?>", "`input`: `right`, `priority`: 1,",
                       "`input`: `right`, `retry`: true, <cooldown>", "",
                       "`triggers`: [<trigger>], `retry`: <flag>, <cooldown>",
                       "`triggers`: [<trigger>, <trigger>], `requestable`: true, <cooldown>")},
    {"owning", RP_WORDS("`activation_owned_tags`: [`<state>`],")},
    {"demand", RP_WORDS("`activation_blocked_tags`: [`<state>`],", "`activate_if`: `<test>`,",
                        "`activation_required_tags`: [`<state>`],", "`cost`: {`Mana`: `<sum>`},")},
    {"ending", RP_WORDS("`on_end`: [<action> <action>],")},
    {"an_ability", RP_WORDS("{<start> <net> `ability_tags`: [`<kind>`], `retrigger`: <flag>,"
                            " <owning?> <demand?> <interfering?> <ending?>"
                            " `steps`: [{`let`: {`kept`: 0}}, <step> <step> <step>]}")},
};

// The last effect and the last ability lead to no others, so most chains end by themselves.
static const char preamble[] =
    "{`define`: {`tags`: [`S.A.X`, `S.A.Y`, `S.B`, `S.C`, `K.A.X`, `K.B`, `K.C`, `E.A.X`, `E.B`,"
    " `E.C`, `C.A`, `C.B`, `C.C`], `curves`: {`Ramp`: [[0, 1], [5, 9]]},\n"
    "`attributes`: {`Max`: {`base`: 100, `min`: 10, `max`: 500}, `Power`: {`base`: 10},"
    " `Life`: {`base`: 80, `min`: 0, `max`: `Max`}, `Mana`: {`base`: 100, `min`: 0},"
    " `Gauge`: {`base`: 60, `max`: `Max`, `on_max_change`: `keep_ratio`},"
    " `Pace`: {`base`: 5, `negatives`: `strongest`}, `Harm`: {`meta`: true, `on_change`: "
    "[`harm`]}},"
    "\n`effects`: {`harm`: {`modifiers`: [{`attribute`: `Life`, `value`: `-caller.amount`}]},\n";

typedef struct {
    rp_text text;
    uint32_t generator;
    game_kind kind;
    uint32_t effect; // the one being written
    uint32_t ability;
} writer;

static void expand(writer *out, const char *pattern, uint32_t depth);

static void add_name(writer *out, char letter, uint32_t first, uint32_t last) {
    rp_text_add_bytes(&out->text, &letter, 1);
    rp_text_add_number(&out->text, first + rp_random_below(&out->generator, last - first + 1));
}

static void expand_choice(writer *out, const char *name, uint32_t depth) {
    const rule *found = grammar;
    while (strcmp(found->name, name) != 0) {
        found++;
    }
    uint32_t count = 0;
    while (found->choices[count] != NULL) {
        count++;
    }
    uint32_t choice = depth < DEEPEST_NESTING ? rp_random_below(&out->generator, count) : 0;
    expand(out, found->choices[choice], depth + 1);
}

static void expand_rule(writer *out, const char *name, uint32_t depth) {
    if (strcmp(name, "effect") == 0) {
        add_name(out, 'e', 0, EFFECTS);
    } else if (strcmp(name, "later_effect") == 0) {
        add_name(out, 'e', out->effect + 1, EFFECTS);
    } else if (strcmp(name, "ability") == 0) {
        add_name(out, 'a', 0, ABILITIES);
    } else if (strcmp(name, "later_ability") == 0) {
        add_name(out, 'a', out->ability + 1, ABILITIES);
    } else if (strcmp(name, "net") == 0) {
        bool is_servers =
            out->kind == GAME_WITH_SERVER_ABILITIES && rp_random_below(&out->generator, 4) == 0;
        expand(out, is_servers ? "`net`: `server`," : "", depth);
    } else {
        expand_choice(out, name, depth);
    }
}

// A backtick stands for a double quote.
static void expand(writer *out, const char *pattern, uint32_t depth) {
    for (; *pattern != '\0'; pattern++) {
        if (*pattern != '<' || pattern[1] == ' ') {
            rp_text_add_bytes(&out->text, *pattern == '`' ? "\"" : pattern, 1);
            continue;
        }
        char name[32] = {0};
        size_t length = strcspn(pattern + 1, "?>");
        memcpy(name, pattern + 1, length);
        if (pattern[length + 1] != '?' || rp_random_below(&out->generator, 5) < 2) {
            expand_rule(out, name, depth);
        }
        pattern = strchr(pattern, '>');
    }
}

static void add_asset(writer *out, char letter, uint32_t number, const char *pattern) {
    expand(out, "`", 0);
    add_name(out, letter, number, number);
    expand(out, "`: ", 0);
    expand(out, pattern, 0);
    expand(out, ",\n", 0);
}

void random_game_write(rp_files *files, uint32_t seed, game_kind kind) {
    writer out = {.generator = rp_hash_pair(seed, kind), .kind = kind};
    expand(&out, preamble, 0);
    for (; out.effect < EFFECTS; out.effect++) {
        add_asset(&out, 'e', out.effect, "<an_effect>");
    }
    add_asset(&out, 'e', EFFECTS, "{<lifetime> <tagging> <showing>}");
    expand(&out, "}, `abilities`: {\n", 0);
    for (; out.ability < ABILITIES; out.ability++) {
        add_asset(&out, 'a', out.ability, "<an_ability>");
    }
    add_asset(&out, 'a', ABILITIES, "{`input`: `left`, <owning> `steps`: [<waiting>]}");
    expand(&out, "}}}", 0);
    rp_files_add(files, RP_SCENARIO_FILE, NULL, out.text.items, out.text.count);
    free(out.text.items);
}

rp_game *game_of_files(const rp_files *files) {
    rp_report report = {0};
    rp_game *game = rp_game_load(files, &report);
    for (uint32_t index = 0; index < report.findings.count; index++) {
        print_error("%s\n", rp_report_describe(&report, &report.findings.items[index]));
    }
    rp_report_release(&report);
    assert_non_null(game);
    return game;
}

rp_game *random_game(uint32_t seed, game_kind kind) {
    rp_files files = {0};
    random_game_write(&files, seed, kind);
    rp_game *game = game_of_files(&files);
    rp_files_release(&files);
    return game;
}

void random_game_equip(rp_stage *stage, rp_actor *actor) {
    for (uint32_t ability = 0; ability < stage->rules->ability_count; ability++) {
        if (ability % 3 != 2) {
            rp_ability_grant(stage, actor, (uint16_t)ability, 1, rp_stage_new_cause(stage));
        }
    }
}

// There are lulls, in which an actor can fall asleep.
rp_turn random_turn(const rp_rules *rules, uint32_t seed, uint32_t tick, rp_actor_id target) {
    rp_turn turn = {.kind = RP_TURN_GUESSED};
    uint32_t generator = rp_hash_pair(seed, tick);
    bool is_lull = rp_hash_pair(tick / 40, seed) % 3 == 0;
    while (!is_lull && turn.command_count < 2 && rp_random_below(&generator, 5) == 0) {
        rp_command command = {.sequence = 2 * tick + turn.command_count, .tick = tick};
        command.kind = rp_random_below(&generator, RP_COMMAND_NOTHING);
        const uint32_t counts[] = {rules->button_names.list.count, rules->button_names.list.count,
                                   rules->ability_count, rules->tag_count};
        command.subject = (uint16_t)rp_random_below(&generator, counts[command.kind]);
        command.target = rp_random_below(&generator, 2) == 0 ? target : 0;
        turn.commands[turn.command_count++] = command;
    }
    return turn;
}

uint32_t random_game_count(uint32_t usual) {
    const char *wanted = getenv("RIPOSTE_TEST_GAMES");
    return rp_max_u32(usual, wanted != NULL ? (uint32_t)strtoul(wanted, NULL, 10) : 0);
}
