#include "cli/check_cutscenes.h"

#include "character/game.h"
#include "content/names.h"
#include "disk/walk.h"
#include "src/art.h"

#define CUTSCENES RP_ART_FOLDER "/cutscenes"

static void add_files(rp_art *art, const rp_files *files) {
    for (uint32_t index = 0; index < files->list.count; index++) {
        const rp_file *file = &files->list.items[index];
        rp_art_add(art, file->path, file->bytes, file->size);
    }
}

static bool lacks_movie(const rp_art *art, const rp_cutscene *cutscene, rp_arena *arena) {
    const char *movie = cutscene != NULL ? cutscene->movie : "";
    size_t size = 0;
    return movie[0] != '\0' && rp_art_file(art, movie, &size) == NULL &&
           rp_art_file(art, rp_path_join(arena, cutscene->folder, movie), &size) == NULL;
}

static void load_all(const rp_cutscene *cutscene) {
    for (uint32_t cut = 0; cutscene != NULL && cut < cutscene->cut_count; cut++) {
        rp_cutscene_load_cut(cutscene, cut, &(rp_cutscene_time){.size = sizeof(rp_cutscene_time)});
    }
}

// The art names its files by their paths in the game, and the report by those on disk.
static void take_findings(rp_art *art, const char *game_folder, rp_arena *arena,
                          rp_report *report) {
    if (rp_art_status(art) != RP_OK) {
        rp_report_error(report, (rp_place){rp_path_join(arena, game_folder, CUTSCENES), 1, 1},
                        "the cutscenes need more memory than a client allows by default");
        return;
    }
    const rp_report *found = &((const rp_inner_art *)rp_handle_find(RP_HANDLE_ART, art))->report;
    for (uint32_t index = 0; index < found->findings.count; index++) {
        rp_finding finding = found->findings.items[index];
        finding.place.file = rp_path_join(arena, game_folder, finding.place.file);
        (finding.is_warning ? rp_report_warning : rp_report_error)(report, finding.place, "%s",
                                                                   finding.message);
    }
}

void rp_check_cutscenes(const char *game_folder, const rp_files *rules, const rp_files *files,
                        rp_report *report) {
    rp_arena arena = {0};
    if (rp_path_is_folder(rp_path_join(&arena, game_folder, CUTSCENES))) {
        rp_art *art = rp_art_create(NULL);
        add_files(art, rules);
        add_files(art, files);
        for (uint32_t index = 0; index < files->list.count; index++) {
            const char *path = files->list.items[index].path;
            if (rp_name_begins_with(path, CUTSCENES "/") &&
                strcmp(strrchr(path, '/'), "/master.json") == 0) {
                const rp_cutscene *cutscene = rp_art_open_cutscene(art, rp_folder_of(&arena, path));
                load_all(cutscene);
                if (lacks_movie(art, cutscene, &arena)) {
                    rp_report_warning(report,
                                      (rp_place){rp_path_join(&arena, game_folder, path), 1, 1},
                                      "players are not sent the movie \"%.256s\": it is missing, "
                                      "too large or no .mp4 file",
                                      cutscene->movie);
                }
            }
        }
        take_findings(art, game_folder, &arena, report);
        rp_art_destroy(art);
    }
    rp_arena_release(&arena);
}
