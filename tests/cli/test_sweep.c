// `riposte sweep` and `riposte duel`, on small games whose faults are known.
#include "base/memory.h"
#include "cli/workspace.h"

#include <cJSON.h>

#define SKIRMISH "'" SOURCE_FOLDER "/tests/games/skirmish'"

typedef struct {
    const char *name;
    const char *keys;
    const char *finding; // or NULL for a sound one
} specimen;

static void write_game(workspace *space, const specimen *specimens, size_t count) {
    const char *names = "";
    workspace_write(space, "game.json",
                    "{`format`: 1, `tick_rate`: 30, `damage`: {`reactions`: {`stagger`: "
                    "{`from`: 50, `seconds`: 60, `tag`: `Dazed`}, `knock_back`: false, "
                    "`knock_down`: false, `launch`: false}}}");
    workspace_write(space, "tags/all.json", "[`Air`, `Dazed`, `Swinging`, `Signal.A`, `Signal.B`]");
    workspace_write(space, "attributes/all.json",
                    "{`Health`: {`base`: 100, `min`: 0, `max`: 100}, `Rage`: {`max`: 50},"
                    " `Secret`: {`base`: 1}, `Mood`: {}}");
    workspace_write(space, "effects/endless.json", "{`duration`: `infinite`}");
    workspace_write(space, "effects/stance.json", "{`duration`: `infinite`, `stays`: true}");
    workspace_write(space, "effects/brief.json", "{`duration`: 99, `granted_tags`: [`Signal`]}");
    workspace_write(space, "effects/fuse.json", "{`duration`: 1, `on_expire`: [`endless`]}");
    workspace_write(space, "effects/needy.json", "{`duration`: `caller.seconds`}");
    workspace_write(space, "abilities/gift.json", "{}");
    for (const specimen *one = specimens; one < specimens + count; one++) {
        workspace_write(space, rp_arena_format(&space->arena, "abilities/%s.json", one->name),
                        rp_arena_format(&space->arena, "{`input`: `%s`, %s}",
                                        strstr(one->keys, "triggers") == NULL ? one->name : "",
                                        one->keys));
        names = rp_arena_format(&space->arena, "%s`%s`,", names, one->name);
    }
    workspace_write(space, "pawns/hero.json",
                    rp_arena_format(&space->arena,
                                    "{`health`: `Health`, `airborne_tag`: `Air`, `attributes`: "
                                    "{`Secret`: 2}, `abilities`: [%s]}",
                                    names));
}

static const char *sweep(workspace *space, const specimen *specimens, size_t count) {
    size_t faulty = 0;
    for (size_t index = 0; index < count; index++) {
        faulty += specimens[index].finding != NULL;
    }
    write_game(space, specimens, count);
    const char *output = workspace_run(space, faulty > 0, "riposte sweep . --routes");
    for (const specimen *one = specimens; one < specimens + count; one++) {
        if (one->finding != NULL) {
            const char *line = rp_arena_format(&space->arena, "`%s` %s", one->name, one->finding);
            assert_contains(output, workspace_quoted(space, line));
        }
    }
    assert_contains(output, rp_arena_format(&space->arena, "%zu passed, %zu failed",
                                            count + 1 - faulty, faulty));
    return output;
}

TEST(each_kind_of_leftover_is_found) {
    static const specimen specimens[] = {
        {"effect", "`steps`: [{`apply`: `endless`}]",
         "leaves the effect `endless` when it is left to end"},
        {"later", "`steps`: [{`apply`: `fuse`}]", "leaves the effect `endless`"},
        {"fragile", "`steps`: [{`apply`: `endless`}, {`wait`: 0.2}, {`remove`: `endless`}]",
         "leaves the effect `endless` when it is cancelled before tick 2"},
        {"one_tick",
         "`steps`: [{`wait`: 1}], `on_end`: [{`if`: `abs(elapsed - 0.5) < 0.01`,"
         " `then`: [{`apply`: `endless`}]}]",
         "leaves the effect `endless` when it is cancelled before tick 17"},
        {"tapped",
         "`steps`: [{`wait_input`: `release`}, "
         "{`if`: `elapsed < 0.5 && elapsed > 0.04`, `then`: [{`apply`: `endless`}]}]",
         "leaves the effect `endless` when it is left to end (hero: press tapped at 1, release "
         "tapped at 3)"},
        {"curse", "`steps`: [{`strike`: {`sweep`: {`reach`: 2}, `effects`: [`endless`]}}]",
         "leaves the effect `endless` on its target"},
        {"tag", "`steps`: [{`strike`: {`sweep`: {`reach`: 2}, `damage`: {`force`: 60}}}]",
         "leaves the tag `Dazed` on its target"},
        {"listener",
         "`triggers`: [`granted`], `steps`: [{`on_event`: `Signal.A`, `do`: [{`apply`: "
         "`endless`}]},"
         " {`wait`: `infinite`}]",
         "leaves the effect `endless`"},
        {"lock", "`steps`: [{`lock_on`: {`range`: 9}}]", "leaves a lock"},
        {"grant", "`steps`: [{`grant`: `gift`}]", "leaves a grant of `gift`"},
        {"dash", "`steps`: [{`dash`: {`speed`: 1, `seconds`: 9}}]", "leaves a dash"},
        {"slow", "`steps`: [{`time_scale`: 0.5, `seconds`: 9}]", "leaves a time scale"},
        {"stuck", "`steps`: [{`wait`: `infinite`}]", "leaves the ability `stuck` running"},
        {"fault", "`steps`: [{`apply`: `needy`}]", "causes a fault"},
    };
    sweep(*state, specimens, RP_COUNT_OF(specimens));
    workspace_run(*state, 0, "riposte sweep . one_tick --quick");
    workspace_run(*state, 1, "riposte sweep . fragile --quick");
    assert_contains(workspace_run(*state, 1, "riposte sweep . dahs"), "did you mean \"dash\"");
}

TEST(a_clip_that_plays_on_is_found) {
    workspace_run(*state, 0, "cp -r '" SOURCE_FOLDER "/tests/games/skirmish/'* .");
    workspace_write(*state, "abilities/dawdle.json",
                    "{`steps`: [{`play`: {`clip`: `slash`, `rate`: 0.05}}, {`wait`: 0.1}]}");
    assert_contains(workspace_run(*state, 1, "riposte sweep . dawdle"),
                    "\"dawdle\" leaves the clip \"slash\"");
}

TEST(what_expires_or_is_declared_is_no_leftover) {
    static const specimen specimens[] = {
        {"timed", "`steps`: [{`apply`: `brief`}, {`dash`: {`speed`: 1, `seconds`: 1}}]", NULL},
        {"held", "`steps`: [{`apply`: `endless`, `while_active`: true}, {`wait_input`: `release`}]",
         NULL},
        {"toggle", "`steps`: [{`wait_input`: `press`}]", NULL},
        {"pose", "`steps`: [{`apply`: `stance`}]", NULL},
        {"lock", "`stays`: true, `steps`: [{`lock_on`: {`range`: 9}}]", NULL},
        {"aura", "`triggers`: [`granted`], `steps`: [{`wait`: `infinite`}]", NULL},
    };
    sweep(*state, specimens, RP_COUNT_OF(specimens));
}

TEST(mispredictions_are_found) {
    static const specimen specimens[] = {
        {"asker", "`steps`: [{`activate`: `remote`}]", "is mispredicted when alone"},
        {"remote", "`net`: `server`, `steps`: [{`launch`: {`up`: 3}}]", NULL},
        {"spy",
         "`steps`: [{`target_cone`: {`range`: 5}}, {`if`: `targeting.found && target.Secret > 1`,"
         " `then`: [{`apply`: `brief`}]}]",
         "is mispredicted with a target"},
    };
    sweep(*state, specimens, RP_COUNT_OF(specimens));
}

TEST(each_excuse_is_counted_and_help_is_given_beforehand) {
    static const specimen specimens[] = {
        {"plain", "`steps`: [{`apply`: `brief`}]", NULL},
        {"moody", "`activate_if`: `source.Mood > 700`, `steps`: [{`launch`: {`up`: 3}}]", NULL},
        {"alert", "`triggers`: [{`event`: `Signal.A`}], `steps`: [{`wait`: 1}]", NULL},
        {"eager", "`steps`: [{`wait_event`: `Signal.B`, `timeout`: 1}, {`apply`: `brief`}]", NULL},
        {"reckless",
         "`steps`: [{`strike`: {`area`: {`radius`: 2}, `hits_owner`: true, `damage`: 5}}]", NULL},
    };
    write_game(*state, specimens, RP_COUNT_OF(specimens));
    const char *output =
        workspace_run(*state, 0, "riposte sweep . plain moody alert eager reckless --excuses");
    assert_contains(output, "eager is excused in another run for the sweep's help\n"
                            "reckless is excused in its plainest run for a hit that it took\n"
                            "Over the link:\n"
                            "    3 ran with no correction\n"
                            "    1 ran with none once the server had started them\n"
                            "    1 needed an excuse even in their plainest run\n"
                            "          1 for a hit that it took\n"
                            "    1 of all these had one in another run\n"
                            "          1 for the sweep's help\n"
                            "5 passed, 0 failed");
}

TEST(a_vehicle_is_given_a_rider_and_a_single_shot_is_a_whole_run) {
    const char *output =
        workspace_run(*state, 0, "riposte sweep " SKIRMISH " alight fire_left --routes");
    assert_contains(output, " with a rider: press ");
    assert_contains(output, "2 ran with no correction");
    assert_null(strstr(output, "warning"));
}

TEST(every_correction_in_a_match_of_bots_has_a_cause) {
    const char *output =
        workspace_run(*state, 0, "riposte sweep " SKIRMISH " --match 6 --seconds 12");
    assert_contains(output, "a hit that it took");
    assert_contains(output, "no known cause                         0 ");
    assert_contains(workspace_run(*state, 1, "riposte sweep " SKIRMISH " tank --match 2"),
                    "\"tank\" is not playable");
}

TEST(conditions_are_met_and_one_that_cannot_be_is_a_failure) {
    static const specimen specimens[] = {
        {"jump", "`steps`: [{`launch`: {`up`: 5}}]", NULL},
        {"swing",
         "`activation_required_tags`: [`Air`], `activation_owned_tags`: [`Swinging`],"
         " `steps`: [{`wait`: 0.3}]",
         NULL},
        {"link", "`activation_required_tags`: [`Swinging`], `cost`: {`Rage`: 50}", NULL},
        {"moody", "`activate_if`: `source.Mood > 700 && source.stacks(brief) >= 2`", NULL},
        {"alert", "`triggers`: [{`event`: `Signal`}], `activate_if`: `event.is(Signal.B)`", NULL},
        {"picky",
         "`steps`: [{`if`: `source.Mood < 300`, `then`: [{`end`: true}]}, {`wait`: 0.1}, "
         "{`apply`: `endless`}]",
         "leaves the effect `endless`"},
        {"never", "`activate_if`: `source.Health < 0`",
         "could not be started; the last obstacle: activate_if"},
    };
    assert_contains(sweep(*state, specimens, RP_COUNT_OF(specimens)),
                    "link (hero: press jump at 1, press swing at 3, press link at 5)");
}

static void write_duellists(workspace *space) {
    workspace_write(
        space, "game.json",
        "{`format`: 1, `tick_rate`: 30, `damage`: {`stages`: [{`guard`: {`tag`: `Guard`}}]}}");
    workspace_write(space, "tags/all.json", "[`Guard`, `Open`, `Busy`]");
    workspace_write(space, "attributes/all.json", "{`Health`: {`base`: 50}, `Might`: {`base`: 4}}");
    workspace_write(space, "abilities/a.json",
                    "{`input`: `x`, `activation_owned_tags`: [`Open`], `steps`: [{`wait`: 0.4},"
                    " {`strike`: {`sweep`: {`reach`: 2, `arc`: 90}, `damage`: `source.Might`}}]}");
    workspace_write(space, "abilities/b.json",
                    "{`extends`: `a`, `priority`: 1, `activation_required_tags`: [`Open`],"
                    " `activation_owned_tags`: [`Busy`]}");
    workspace_write(space, "abilities/c.json",
                    "{`input`: `y`, `activation_owned_tags`: [`Guard`],"
                    " `steps`: [{`wait_input`: `release`}]}");
    workspace_write(space, "pawns/weak.json", "{`health`: `Health`, `abilities`: [`a`, `b`, `c`]}");
    workspace_write(space, "pawns/strong.json", "{`extends`: `weak`, `attributes`: {`Might`: 25}}");
}

static double figure(const cJSON *results, const char *pawn, const char *group, const char *name) {
    const cJSON *record = cJSON_GetObjectItem(cJSON_GetObjectItem(results, "heroes"), pawn);
    const cJSON *number = cJSON_GetObjectItem(cJSON_GetObjectItem(record, group), name);
    return number != NULL ? number->valuedouble : 0;
}

TEST(the_stronger_wins_its_duels_and_bots_combine_and_guard) {
    write_duellists(*state);
    const char *output = workspace_run(*state, 0, "riposte duel . --rounds 8 --json");
    cJSON *results = cJSON_Parse(output);
    assert_true(figure(results, "strong", "beat", "weak") == 8);
    assert_true(figure(results, "weak", "abilities", "b") >= 8);
    assert_true(figure(results, "weak", "abilities", "c") >= 2);
    cJSON_Delete(results);
    assert_string_equal(workspace_run(*state, 0, "riposte duel . --rounds 8 --json"), output);
    assert_contains(workspace_run(*state, 1, "riposte duel . --rounds 2 --strict"),
                    "\"weak\" wins 0% of its duels");
    assert_contains(workspace_run(*state, 1, "riposte duel . weak"), "at least two pawns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(each_kind_of_leftover_is_found),
        WORKSPACE_TEST(a_clip_that_plays_on_is_found),
        WORKSPACE_TEST(what_expires_or_is_declared_is_no_leftover),
        WORKSPACE_TEST(mispredictions_are_found),
        WORKSPACE_TEST(each_excuse_is_counted_and_help_is_given_beforehand),
        WORKSPACE_TEST(a_vehicle_is_given_a_rider_and_a_single_shot_is_a_whole_run),
        WORKSPACE_TEST(every_correction_in_a_match_of_bots_has_a_cause),
        WORKSPACE_TEST(conditions_are_met_and_one_that_cannot_be_is_a_failure),
        WORKSPACE_TEST(the_stronger_wins_its_duels_and_bots_combine_and_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
