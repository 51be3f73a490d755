#include "app/loading.h"

#include "app/art_folder.h"
#include "app/speaking.h"
#include "scene/say.h"

static bool load_level(rp_renderer *renderer, const rp_client *client) {
    size_t count = rp_client_level(client, NULL, 0);
    rp_triangle *triangles = calloc(count + 1, sizeof *triangles);
    if (triangles == NULL) {
        return rp_say_failure("no memory for a level of %zu triangles", count);
    }
    rp_client_level(client, triangles, count);
    bool is_loaded = rp_level_pass_load(&renderer->world.solids.level, triangles, count);
    free(triangles);
    return is_loaded;
}

static const char *stage_name(const rp_viewer *view) {
    const char *wanted = view->options->stage;
    if (wanted != NULL && view->has_art && !rp_view_stage_exists(view->art, wanted)) {
        rp_say_failure("warning: the game has no art/stages/%s.json", wanted);
    }
    return wanted != NULL ? wanted : rp_client_level_name(view->connection.client);
}

static rp_art *gather_art(rp_viewer *view) {
    rp_link_stats stats = {0};
    rp_client_stats(view->connection.client, &stats);
    const rp_client *client = view->connection.client;
    rp_art *art = client != NULL ? rp_client_art(client) : rp_art_create(NULL);
    if (view->options->art != NULL) {
        rp_art_folder_read(art, view->options->art, "art");
    }
    view->has_art = view->options->art != NULL || stats.art_fraction == 1;
    return art;
}

static void load_wardrobe(rp_viewer *view) {
    if (!rp_wardrobe_load(&view->figures.characters.wardrobe, view->connection.client, view->art)) {
        rp_say_failure("no memory for the game's models");
        view->progress = RP_VIEWER_FAILED;
    }
}

void rp_viewer_load_art(rp_viewer *view) {
    rp_view_stage_read(&view->stage, view->art, stage_name(view));
    rp_cues_read(&view->cues, view->art, view->stage.revision, &view->scene);
    rp_viewer_load_voices(view);
    if (rp_client_connection(view->connection.client) == RP_PLAYING) {
        rp_client_set_wind(view->connection.client, &view->stage.wind);
        rp_hud_style_read(&view->hud.style, view->art, view->connection.client);
        rp_directing_load(&view->directing, view->connection.client, view->art);
        load_wardrobe(view);
    }
}

void rp_viewer_renew_art(rp_viewer *view) {
    rp_performance_release(&view->performance);
    rp_wardrobe_release(&view->figures.characters.wardrobe);
    rp_art *former_art = view->art;
    view->art = gather_art(view);
    rp_viewer_load_art(view);
    rp_art_destroy(former_art);
}

void rp_viewer_warn_of_art(rp_viewer *view) {
    for (const char *problem; (problem = rp_art_next_problem(view->art)) != NULL;) {
        rp_say_failure("warning: %s", problem);
        rp_problems_add(&view->preview.problems, problem);
    }
}

// The settings file may name the buttons of other games, but --bind must name this one's.
static bool bind_keys(rp_viewer *view, const rp_client *client) {
    const rp_key_wishes *wishes = &view->options->settings.wishes;
    for (const rp_key_wish *wish = wishes->items; wish < wishes->items + wishes->count; wish++) {
        if (rp_command_named(wish->action) == RP_COMMANDS &&
            rp_client_find(client, RP_KIND_BUTTON, wish->action) == 0) {
            return rp_say_failure("--bind: %s", rp_client_error(client));
        }
    }
    rp_controls_bind(&view->controls, &view->scene);
    return true;
}

// The connection may have ended again since this event; the next one says why.
void rp_viewer_load_game(rp_viewer *view, const char *wanted_pawn) {
    rp_client *client = view->connection.client;
    rp_viewer_forget_game(view);
    rp_viewer_renew_art(view);
    if (rp_client_connection(client) == RP_PLAYING &&
        !(load_level(&view->renderer, client) && bind_keys(view, client) &&
          (wanted_pawn == NULL || rp_choices_ask_for_pawn(client, wanted_pawn)))) {
        view->progress = RP_VIEWER_FAILED;
    }
}

// --control's file is read again for no rig.
void rp_viewer_forget_game(rp_viewer *view) {
    rp_performance_release(&view->performance);
    rp_wardrobe_release(&view->figures.characters.wardrobe);
    rp_ruin_pass_clear(&view->renderer.world.solids.ruins);
    rp_ruins_release(&view->ruins);
    view->control_watch.rig = 0;
}
