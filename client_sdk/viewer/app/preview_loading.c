#include "app/preview_loading.h"

#include "app/speaking.h"
#include "scene/say.h"

static void complain(rp_preview *preview, const char *problem) {
    rp_say_failure("%s", problem);
    rp_problems_add(&preview->problems, problem);
}

// Reading a game takes a while, so the level is kept if it can be.
static rp_level_file *level_for(rp_viewer *view, const rp_cutscene *cutscene, bool has_changed) {
    rp_preview *preview = &view->preview;
    const rp_cutscene *former = view->performance.cutscene;
    if (!has_changed && preview->location.file != NULL &&
        strcmp(former->level, cutscene->level) == 0) {
        return preview->location.file;
    }
    char error[RP_PROBLEM_BYTES] = "";
    rp_level_file *file = preview->is_in_game ? rp_level_file_open(preview->root, cutscene->level,
                                                                   error, sizeof error)
                                              : NULL;
    if (error[0] != '\0') {
        complain(preview, error);
    }
    return file;
}

static const char *stage_name(const rp_viewer *view, const rp_cutscene *cutscene) {
    const char *wanted = view->options->stage != NULL ? view->options->stage : cutscene->stage;
    const rp_level_file *level = view->preview.location.file;
    if (wanted[0] != '\0' && view->preview.is_in_game && !rp_view_stage_exists(view->art, wanted)) {
        char path[RP_PROBLEM_BYTES];
        snprintf(path, sizeof path, "art/stages/%s.json", wanted);
        rp_art_complain_of_file(view->art, path, "there is no such stage");
    }
    return wanted[0] != '\0' || level == NULL ? wanted : rp_level_file_name(level);
}

static bool dress(rp_viewer *view, const rp_cutscene *cutscene) {
    rp_preview *preview = &view->preview;
    rp_performance *performance = &view->performance;
    rp_wardrobe *wardrobe = &view->figures.characters.wardrobe;
    rp_view_stage_read(&view->stage, view->art, stage_name(view, cutscene));
    rp_cues_read(&view->cues, view->art, view->stage.revision, &view->scene);
    rp_cast_clear(&view->cues.cast);
    rp_viewer_load_voices(view);
    rp_marks_read(&preview->marks, view->art, cutscene,
                  preview->is_in_game ? rp_art_json(view->art, preview->rules) : NULL);
    rp_performance_begin(performance, cutscene, view->art, wardrobe, &view->cues.book);
    performance->time.origin = rp_to_sdk(preview->marks.origin);
    performance->time.yaw = preview->marks.yaw;
    performance->time.voice_language = view->options->language;
    performance->time.subtitle_language = view->options->subtitles;
    return rp_wardrobe_load(wardrobe, NULL, view->art);
}

bool rp_viewer_load_preview(rp_viewer *view) {
    rp_preview *preview = &view->preview;
    rp_preview_stamps stamps = rp_preview_stamp(preview);
    bool has_level_changed = preview->is_stale || stamps.level != preview->loaded.level;
    preview->loaded = stamps;
    preview->problems.count = 0;
    rp_art *art = rp_preview_read(preview);
    if (art == NULL) {
        return false;
    }
    const rp_cutscene *cutscene = rp_art_open_cutscene(art, preview->folder);
    preview->is_stale = cutscene == NULL;
    if (cutscene == NULL) {
        for (const char *problem; (problem = rp_art_next_problem(art)) != NULL;) {
            complain(preview, problem);
        }
        rp_art_destroy(art);
        return true;
    }
    rp_level_file *level = level_for(view, cutscene, has_level_changed);
    rp_art *former_art = view->art;
    rp_performance_release(&view->performance);
    view->art = art;
    bool is_set =
        rp_location_set(&preview->location, level, &view->renderer.world.solids, &view->ruins);
    bool is_dressed = dress(view, cutscene);
    rp_art_destroy(former_art);
    return is_set && is_dressed;
}
