// Modules: their loading, their keys, their prediction, their modes and their replays.
#include "cli/workspace.h"
#include "game/load.h"
#include "module/modules.h"
#include "modules/probe.h"
#include "reload/editing.h"
#include "replay/studio.h"
#include "replay/verify.h"
#include "src/client.h"
#include "src/context.h"

#define LIBRARIES PROGRAM_FOLDER "/../lib"

#define PROBE_SETTINGS                                                                     \
    "'modules': {'probe': {'version': 1, 'optional': true}}, "                             \
    "'damage': {'stages': [{'module': 'probe.soak', 'with': {'tag': 'Hard', 'attribute': " \
    "'Armour'}}]}"

static const char probe_game[] =
    "'tags': {'Hard': '', 'Hopped': '', 'Puff': ''},"
    "'attributes': {'Health': {'base': 100}, 'Armour': {'base': 4}, 'Heard': {}},"
    "'effects': {'harden': {'duration': 5, 'granted_tags': ['Hard']},"
    "            'hear': {'modifiers': [{'attribute': 'Heard', 'value': 'caller.loudness'}]},"
    "            'doom': {'modifiers': [{'attribute': 'Health', 'value': -500}]}},"
    "'abilities': {"
    "  'hop': {'input': 'hop', 'steps': [{'module': 'probe.hop', 'with': {"
    "     'speed': 'source.Armour + 2', 'effect': 'harden', 'event': 'Hopped', 'cue': 'Puff'}}]},"
    "  'listen': {'triggers': [{'event': 'Hopped'}],"
    "             'steps': [{'apply': 'hear', 'caller': {'loudness': 'event.magnitude'}}]},"
    "  'bleed': {'input': 'bleed', 'steps': [{'damage': {'amount': 10}}]}},"
    "'pawns': {'hero': {'health': 'Health', 'abilities': ['hop', 'listen', 'bleed']},"
    "          'orb': {'playable': false, 'solid': false, 'movement': 'float'}},"
    "'modes': {'duel': {'module': 'probe.duel', 'with': {'pawn': 'orb', 'points': 5,"
    "  'places': [[1, 2, 3], [4, 5, 6]], 'sudden': true, 'motto': 'onward'}}}";

static const rp_modules *only(rp_module_entry *entry, rp_modules *modules) {
    char error[RP_MODULE_ERROR_BYTES];
    *modules = (rp_modules){0};
    assert_true(rp_modules_add(modules, entry, error));
    return modules;
}

static void attach_probe(rp_files *files) {
    static rp_modules modules;
    rp_modules_attach(only(probe_module, &modules), files);
}

TEST(the_operator_is_told_why_a_library_cannot_be_used) {
    static const char *const cases[][2] = {
        {"none.so", "cannot load a module: ./none.so"},
        {LIBRARIES "/libriposte.so", "exports no function riposte_module"},
        {LIBRARIES "/future.so", "built for module API 2, but this is API 1"},
        {LIBRARIES "/hill.so," LIBRARIES "/hill.so", "the module \"hill\" is given twice"},
    };
    workspace *space = *state;
    workspace_write(space, "game.json", "{`format`: 1, `modules`: {`hill`: {`version`: 1}}}");
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        const char *command =
            rp_arena_format(&space->arena, "riposte check . --module %s", cases[index][0]);
        assert_contains(workspace_run(space, 1, command), cases[index][1]);
    }
    assert_contains(workspace_run(space, 1, "riposte check ."),
                    "game.json:1:27: the game needs the module \"hill\"");
    workspace_run(space, 0, "riposte check . --module " LIBRARIES "/hill.so");
    workspace_write(space, "game.json",
                    "{`format`: 1, `modules`: {`hill`: {`version`: 1, `optional`: true}}}");
    workspace_write(space, "modes/king.json", "{`module`: `hill.moving_hill`}");
    assert_contains(
        workspace_run(space, 1, "riposte serve . --mode king --listen 127.0.0.1:0 --data data"),
        "\"king\" needs the module \"hill\"");
}

static void assert_mistake(const char *modules, const char *path, const char *text,
                           const char *expected) {
    rp_files files = {0};
    rp_report report = {0};
    char *settings = rp_arena_format(&files.arena, "{'format': 1, 'modules': {%s}}", modules);
    rp_files_add(&files, RP_GAME_FILE, NULL, with_double_quotes(settings), strlen(settings));
    rp_files_add(&files, path, NULL, with_double_quotes(rp_arena_format(&files.arena, "%s", text)),
                 strlen(text));
    attach_probe(&files);
    assert_null(rp_game_load(&files, &report));
    assert_int_equal(report.error_count, 1);
    assert_contains(rp_report_describe(&report, report.findings.items), expected);
    rp_report_release(&report);
    rp_files_release(&files);
}

TEST(a_mistake_in_the_use_of_a_module_has_its_place_and_cause) {
    static const char *const steps[][2] = {
        {"'probe.hip'", "a.json:1:23: unknown step \"probe.hip\"; did you mean \"probe.hop\"?"},
        {"'other.hop'", "a.json:1:23: the module \"other\" is not among"},
        {"'hop'", "a.json:1:23: \"hop\" is not a part of a module"},
        {"'probe.hop'", "a.json:1:23: the key \"speed\" is missing"},
        {"'probe.hop', 'with': {'speed': 1, 'efect': 'x'}", "did you mean \"effect\"?"},
        {"'probe.hop', 'with': {'speed': 1, 'effect': 'x'}", "a.json:1:67: unknown effect \"x\""},
    };
    const char *probe = "'probe': {'version': 1}";
    for (size_t index = 0; index < RP_COUNT_OF(steps); index++) {
        char text[256];
        snprintf(text, sizeof text, "{'steps': [{'module': %s}]}", steps[index][0]);
        assert_mistake(probe, "abilities/a.json", text, steps[index][1]);
    }
    assert_mistake(probe, "modes/m.json", "{'module': 'probe.duel', 'with': {'points': 10}}",
                   "m.json:1:45: ");
    assert_mistake(probe, "modes/m.json",
                   "{'module': 'probe.duel', 'with': {'places': [[0, 0, 0]]}}",
                   "m.json:1:45: one place is too few");
    assert_mistake("'probe': {'version': 3}", "modes/m.json", "{}",
                   "needs version 3 of the module \"probe\", but was given version 1");
    assert_mistake("'../probe.so': {'version': 1}", "modes/m.json", "{}", "never a path");
}

static const rp_module *careless_module(uint32_t api) {
    static const rp_module_key keys[] = {{.name = "sum", .kind = RP_KEY_VALUE}, {0}};
    static const rp_module_mode mode = {.size = sizeof mode, .name = "sums", .keys = keys};
    static const rp_module_mode *const modes[] = {&mode, NULL};
    static const rp_module careless = {sizeof careless, 1, "careless", 1, .modes = modes};
    (void)api;
    return &careless;
}

TEST(the_sdk_checks_a_module_as_the_server_does) {
    char error[256];
    rp_context *context = rp_context_create(NULL);
    assert_int_equal(rp_context_add_module(context, careless_module, error, sizeof error),
                     RP_ERROR_ARGUMENT);
    assert_contains(error, "the key \"sum\" of the mode \"careless.sums\" is an expression");
    assert_int_equal(rp_context_add_module(context, NULL, NULL, 0), RP_ERROR_ARGUMENT);
    rp_context_destroy(context);
}

// Returns the client's corrections. `entry` may be NULL.
static uint64_t hop_and_bleed(bool is_on_server, rp_module_entry *entry) {
    table *self = table_open(&(table_options){.define = probe_game,
                                              .settings = PROBE_SETTINGS,
                                              .add_files = is_on_server ? attach_probe : NULL});
    guest *ana = table_join(self, steady_link(0.15));
    if (entry != NULL) {
        rp_context *context = rp_context_share(rp_inner_client_of(ana->client)->context);
        assert_int_equal(rp_context_add_module(context, entry, NULL, 0), RP_OK);
        rp_context_destroy(context);
    }
    table_settle(self);
    uint64_t earlier = stats_of(ana).corrections;
    tap(ana, "hop");
    float fastest = 0;
    for (uint32_t tick = 0; tick < self->rate; tick++) {
        table_tick(self);
        fastest = rp_max(fastest, rp_body_of(server_body(self, ana)->state)->motion.velocity.y);
    }
    tap(ana, "bleed");
    table_wait(self, 1);
    rp_actor_id body = rp_client_body(ana->client);
    assert_near(fastest, is_on_server ? 6 : 0, 0.5);
    assert_near(shown_attribute(ana, body, "Heard"), is_on_server ? 3 : 0, 0);
    assert_near(shown_attribute(ana, body, "Health"), is_on_server ? 100 - (10 - 4) : 90, 0);
    assert_int_equal(count_cues(ana, "Puff", RP_CUE_EXECUTED), is_on_server);
    uint64_t corrections = stats_of(ana).corrections - earlier;
    table_close(self);
    return corrections;
}

TEST(a_client_with_the_same_module_predicts_its_step_and_stage) {
    assert_int_equal(hop_and_bleed(true, probe_module), 0);
}

TEST(a_client_without_it_plays_and_is_corrected) {
    assert_true(hop_and_bleed(true, NULL) > 0);
    assert_true(hop_and_bleed(true, later_probe_module) > 0);
}

TEST(a_client_leaves_its_module_aside_if_the_server_lacks_it) {
    assert_int_equal(hop_and_bleed(false, probe_module), 0);
}

static probe_state *state_of(const table *self) {
    return (probe_state *)rp_session_world(self->session)->surroundings.module_state;
}

static const table_options duel = {
    .define = probe_game, .settings = PROBE_SETTINGS, .mode = "duel", .add_files = attach_probe};

TEST(a_mode_hears_the_match_and_decides_it) {
    table *self = table_open(&duel);
    table *other = table_open(&duel);
    table_join(self, steady_link(0));
    guest *bo = table_join(self, steady_link(0));
    table_settle(self);
    const probe_state *seen = state_of(self);
    assert_true(seen->has_read_keys);
    assert_int_equal(seen->begin_count, 1);
    assert_int_equal(seen->spawn_count, 2);
    assert_int_equal(seen->body_count, 3);
    assert_near(seen->free_part, 0.25, 0.01);
    assert_true(seen->drawn > 0 && seen->drawn < 1);
    assert_near(shown_actor(bo, seen->ball).position.z, 6, 0.02);
    assert_int_equal(state_of(other)->begin_count, 0);

    server_apply(self, server_body(self, bo), "doom");
    table_wait(self, 0.1);
    assert_int_equal(self->results.count, 1);
    assert_int_equal(self->results.items[0].standings[0].score, 5);
    assert_int_equal(self->session->match.state.winner, rp_client_player(bo->client));
    assert_int_equal(seen->dead_player, rp_client_player(bo->client));
    assert_false(seen->has_overstepped);
    table_close(other);
    table_close(self);
}

TEST(the_state_is_hashed_and_outlasts_a_reload) {
    table *self = table_open(&duel);
    table_join(self, steady_link(0));
    table_settle(self);
    uint64_t hash = rp_world_hash(self->world);
    uint32_t ticks = ++state_of(self)->tick_count;
    assert_true(rp_world_hash(self->world) != hash);
    edition *draft = edition_draft(self);
    draft->files.modules = self->files.modules;
    edition_write(draft, "tags/more.json", "{'Added': ''}");
    reload_with(self, draft);
    assert_true(state_of(self)->tick_count > ticks);
    assert_int_equal(state_of(self)->begin_count, 1);
    assert_int_equal(state_of(self)->body_count, 2);
    editing_close(self);
}

static void attach_hill(rp_files *files) {
    static rp_modules modules;
    rp_modules_attach(only(riposte_module, &modules), files);
}

// The hill lies too far from where they begin for bots to reach it by chance.
TEST(bots_win_the_hill_and_its_replay_needs_the_module) {
    studio *self = studio_open();
    studio_open_archive(self, (rp_archive_options){0});
    studio_begin(
        self, "hill",
        &(table_options){
            .define = "'pawns': {'hero': {}, 'flag': {'playable': false, 'solid': false}},"
                      "'modes': {'hill': {'score_limit': 3, 'module': 'hill.moving_hill', 'with': {"
                      "  'places': [[40, 0, 0], [0, 0, 40]], 'marker': 'flag', 'seconds': 60}}}",
            .settings = "'modules': {'hill': {'version': 1}}",
            .mode = "hill",
            .add_files = attach_hill});
    studio_add_bot(self, "ana");
    for (int second = 0; second < 40 && self->table->results.count == 0; second++) {
        studio_wait(self, 1);
    }
    assert_int_equal(self->table->results.count, 1);
    assert_int_equal(self->table->results.items[0].standings[0].score, 3);
    studio_end(self);
    studio_close_archive(self);

    const char *path = studio_only_file(self);
    assert_int_equal(rp_replay_verify(path, self->table->files.modules).outcome, RP_REPLAY_SAME);
    assert_contains(rp_replay_verify(path, NULL).text, "version 1 of the module \"hill\"");
    workspace_run(*state, 0,
                  rp_arena_format(&self->arena,
                                  "riposte replay verify %s --module " LIBRARIES "/hill.so", path));
    assert_contains(
        workspace_run(*state, 0,
                      rp_arena_format(&self->arena, "riposte replay info %s --json", path)),
        "\"modules\":[\"hill 1\"]");
    studio_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(the_operator_is_told_why_a_library_cannot_be_used),
        cmocka_unit_test(a_mistake_in_the_use_of_a_module_has_its_place_and_cause),
        cmocka_unit_test(the_sdk_checks_a_module_as_the_server_does),
        cmocka_unit_test(a_client_with_the_same_module_predicts_its_step_and_stage),
        cmocka_unit_test(a_client_without_it_plays_and_is_corrected),
        cmocka_unit_test(a_client_leaves_its_module_aside_if_the_server_lacks_it),
        cmocka_unit_test(a_mode_hears_the_match_and_decides_it),
        cmocka_unit_test(the_state_is_hashed_and_outlasts_a_reload),
        WORKSPACE_TEST(bots_win_the_hill_and_its_replay_needs_the_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
