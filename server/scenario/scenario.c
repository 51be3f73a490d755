#include "scenario/scenario.h"

#include "game/load.h"
#include "module/links.h"
#include "scenario/run.h"
#include "sim/minds/population.h"

#include <stdlib.h>

static void hear_world(void *context, const rp_notice *notice, const rp_vec3 *place) {
    (void)place;
    rp_run_hear(context, notice);
}

static void hear_news(void *context, const rp_news *news, rp_visibility audience) {
    (void)audience;
    rp_run_hear_news(context, news);
}

static void seat_players(rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        if (run->plan->roles[role].is_player) {
            run->cast[role].player = role + 1;
            run->world->pilots[rp_actor_slot(rp_run_first_body(run, (uint16_t)role)->id)] =
                role + 1;
        }
    }
}

static bool begin(rp_run *run) {
    const rp_plan *plan = run->plan;
    run->place = plan->place;
    run->cast = RP_ARENA_NEW(&run->arena, rp_cast_member, plan->role_count + 1);
    for (uint32_t index = 0; index < plan->role_count; index++) {
        run->cast[index].steering.yaw = plan->roles[index].yaw;
    }
    if (plan->has_link) {
        return rp_link_begin(run);
    }
    run->world = rp_world_create(&(rp_world_options){
        .game = run->game,
        .level = plan->level,
        .tick_rate = plan->tick_rate,
        .slot_count = rp_run_slot_count(run),
        .seed = plan->link.seed,
        .observer = {.context = run, .notice = hear_world, .news = hear_news},
    });
    rp_run_spawn(run);
    seat_players(run);
    rp_run_equip(run);
    return true;
}

static void finish(rp_run *run) {
    run->is_tracing = false;
    if (run->rehearsal != NULL) {
        rp_rehearsal_destroy(run->rehearsal);
    } else {
        rp_world_destroy(run->world);
    }
    for (uint32_t index = 0; index <= run->plan->role_count; index++) {
        free(run->cast[index].tallies.items);
        free((void *)run->cast[index].faults.items);
    }
    rp_arena_release(&run->arena);
}

static bool perform(rp_run *run) {
    if (begin(run)) {
        if (run->plan->is_populated) {
            rp_population_set_out(run->world);
        }
        for (uint32_t index = 0; index < run->plan->step_count; index++) {
            rp_run_step(run, &run->plan->steps[index]);
        }
    }
    finish(run);
    return !run->has_failed;
}

// A bare word is not looked for in the file's name, where it would often be found.
static bool has_error_with(rp_report *report, const char *text) {
    bool may_be_place = strpbrk(text, "./:") != NULL;
    for (uint32_t index = 0; index < report->findings.count; index++) {
        const rp_finding *finding = &report->findings.items[index];
        const char *said = may_be_place ? rp_report_describe(report, finding) : finding->message;
        if (!finding->is_warning && strstr(said, text) != NULL) {
            return true;
        }
    }
    return false;
}

static void print_errors(rp_report *report, FILE *out) {
    rp_report_tidy(report);
    for (uint32_t index = 0; index < report->findings.count; index++) {
        if (!report->findings.items[index].is_warning) {
            fprintf(out, "%s\n", rp_report_describe(report, &report->findings.items[index]));
        }
    }
}

static bool fails_as_expected(rp_report *report, const rp_value *expected) {
    if (has_error_with(report, expected->text)) {
        return true;
    }
    rp_report_error(report, expected->place, "expected an error that says \"%s\", got %s",
                    expected->text, report->error_count > 0 ? "only others" : "none");
    return false;
}

static bool play(const rp_theatre *theatre, rp_repertoire *repertoire, const rp_value *scenario,
                 rp_report *report) {
    rp_arena arena = {0};
    rp_plan plan = {0};
    const rp_value *expected_error = rp_value_member(scenario, "expect_error");
    if (repertoire->game != NULL && scenario != NULL) {
        plan = rp_plan_read(scenario, repertoire->game, &arena, report);
    }

    bool has_passed = false;
    if (rp_value_is(expected_error, RP_VALUE_TEXT)) {
        has_passed = fails_as_expected(report, expected_error);
    } else if (report->error_count == 0) {
        has_passed = perform(&(rp_run){.game = repertoire->game,
                                       .repertoire = repertoire,
                                       .coverage = theatre->coverage,
                                       .plan = &plan,
                                       .out = theatre->out,
                                       .is_tracing = theatre->is_tracing});
    }
    if (!has_passed) {
        print_errors(report, theatre->out);
    }
    rp_arena_release(&arena);
    return has_passed;
}

static void add_files(rp_files *files, const rp_file *items, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const rp_file *file = &items[index];
        rp_files_add(files, file->path, file->shown_path, file->bytes, file->size);
    }
}

// Loading the game reads the file too, and reports its syntax errors.
static bool play_with_own_game(const rp_theatre *theatre, const rp_file *file,
                               const rp_value *scenario) {
    rp_files files = {.modules = theatre->repertoire.files->modules};
    rp_report report = {0};
    add_files(&files, file, 1);
    add_files(&files, theatre->repertoire.files->list.items, theatre->repertoire.files->list.count);
    rp_game *game = rp_game_load(&files, &report);
    rp_repertoire repertoire = {.files = &files, .game = game};
    bool has_passed = play(theatre, &repertoire, scenario, &report);
    rp_repertoire_release(&repertoire);
    rp_game_destroy(game);
    rp_report_release(&report);
    rp_files_release(&files);
    return has_passed;
}

const char *rp_scenario_lacking_module(const rp_theatre *theatre, const rp_file *file) {
    const rp_game *game = theatre->repertoire.game;
    rp_report report = {0};
    const rp_value *scenario =
        rp_content_json(&(rp_content){.arena = &report.arena, .report = &report}, file);
    const rp_value *name = rp_value_member(scenario, "needs_module");
    const rp_module_link *link = game != NULL && rp_value_is(name, RP_VALUE_TEXT)
                                     ? rp_module_link_find(game, name->text)
                                     : NULL;
    rp_report_release(&report);
    return link != NULL && link->module == NULL ? link->name : NULL;
}

bool rp_scenario_run(rp_theatre *theatre, const rp_file *file) {
    rp_arena arena = {0};
    rp_report report = {0};
    const rp_value *scenario =
        rp_content_json(&(rp_content){.arena = &arena, .report = &report}, file);
    bool can_share = theatre->repertoire.game != NULL && report.error_count == 0 &&
                     rp_value_member(scenario, "define") == NULL;
    bool has_passed = can_share ? play(theatre, &theatre->repertoire, scenario, &report)
                                : play_with_own_game(theatre, file, scenario);
    rp_report_release(&report);
    rp_arena_release(&arena);
    return has_passed;
}
