#include "cli/commands.h"
#include "cli/opened_game.h"
#include "cli/serve_settings.h"
#include "command/output.h"
#include "host/trace.h"
#include "host/watch.h"

static bool check_terms(const rp_game *game, const rp_session_terms *terms) {
    if ((terms->level != NULL &&
         rp_find_or_complain(&game->level_names, terms->level, "level") == RP_NO_NAME) ||
        (terms->pawn != NULL &&
         rp_find_or_complain(&game->pawn_names, terms->pawn, "pawn") == RP_NO_NAME)) {
        return false;
    }
    char error[256];
    bool fits = rp_session_terms_fit(game, terms, error, sizeof error);
    if (!fits) {
        rp_complain("--%s", error);
    }
    return fits;
}

// NULL after printing why not.
static rp_host *start_host(const rp_serve_settings *settings) {
    rp_opened_game opened = rp_open_game(settings->game_folder, &settings->modules);
    rp_print_findings(stderr, &opened.report);
    rp_edition *edition = NULL;
    if (opened.game != NULL && check_terms(opened.game, &settings->host.terms)) {
        edition = rp_edition_create(opened.game, &opened.files);
        opened.game = NULL;
    }
    rp_close_game(&opened);
    rp_host *host = edition != NULL ? rp_host_start(&settings->host, edition) : NULL;
    rp_edition_let_go(edition);
    return host;
}

// The workers already run, so that packing it holds nobody up.
static void give_art(rp_host *host) {
    const char *folder = rp_host_options_of(host)->game_folder;
    if (folder != NULL) {
        rp_host_read_art(host, folder);
        return;
    }
    rp_files files = {0};
    rp_add_sample_art(&files);
    rp_page_out_sample();
    rp_host_give_art(host, &files);
    rp_files_release(&files);
}

// False if the game's folder cannot be watched.
static bool run(rp_host *host, bool watches) {
    give_art(host);
    rp_watch_thread *watch = watches ? rp_watch_start(host) : NULL;
    if (watches && watch == NULL) {
        return false;
    }
    rp_host_wait(host);
    rp_watch_stop(watch);
    return true;
}

// False also if the trace cannot be written.
static bool run_with_trace(rp_host *host, const rp_serve_settings *settings) {
    const char *file = settings->trace_file;
    rp_trace_job *job =
        file != NULL ? rp_trace_job_start(host, file, settings->trace_seconds) : NULL;
    bool has_run = (file == NULL || job != NULL) && run(host, settings->watches);
    rp_host_advance(host, RP_HOST_STOPPING);
    return rp_trace_job_finish(job) && has_run;
}

static int serve(rp_serve_settings *settings) {
    if (!rp_load_libraries(&settings->modules, settings->libraries)) {
        return RP_EXIT_FAILURE;
    }
    rp_host *host = start_host(settings);
    if (host == NULL) {
        return RP_EXIT_FAILURE;
    }
    rp_admin *admin = settings->admin.is_wanted ? rp_admin_start(&settings->admin, host) : NULL;
    if (settings->admin.is_wanted && admin == NULL) {
        rp_host_close(host);
        return RP_EXIT_FAILURE;
    }
    rp_agones *agones =
        settings->agones.is_wanted ? rp_agones_start(&settings->agones, host) : NULL;
    bool has_started = !settings->agones.is_wanted || agones != NULL;
    has_started = has_started && run_with_trace(host, settings);
    bool was_fit = rp_agones_stop(agones);
    rp_admin_stop(admin);
    bool has_saved_all = rp_host_close(host);
    rp_agones_shut_down(agones);
    return has_started && was_fit && has_saved_all ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int rp_run_serve(rp_arguments arguments) {
    rp_serve_settings settings;
    int status =
        rp_serve_settings_read(&settings, &arguments) ? serve(&settings) : arguments.status;
    rp_arena_release(&settings.arena);
    return status;
}
