#include "cutscene/staleness.h"

#include "cutscene/build.h"
#include "cutscene/lists.h"

#include <string.h>

static void warn_of_changes(rp_transaction *transaction, rp_report *report) {
    bool has_warned = false;
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        bool is_rules = change->path[0] == '/';
        if (!rp_change_is_real(change) || (has_warned && !is_rules)) {
            continue;
        }
        rp_place place = rp_transaction_place(transaction, change->path);
        has_warned = has_warned || !is_rules;
        rp_report_warning(report, place, "this file is %s; run \"riposte cutscene build %s\"",
                          change->stamp != NULL ? "out of date" : "missing", transaction->folder);
    }
}

// The game's own checks read the built files too.
static bool is_known(const rp_report *report, const rp_finding *finding) {
    for (uint32_t index = 0; index < report->findings.count; index++) {
        const rp_finding *known = &report->findings.items[index];
        if (strcmp(known->place.file, finding->place.file) == 0 &&
            known->place.line == finding->place.line &&
            strcmp(known->message, finding->message) == 0) {
            return true;
        }
    }
    return false;
}

static void review_folder(const char *folder, rp_report *report) {
    rp_report found = {0};
    rp_transaction transaction;
    if (rp_transaction_open(&transaction, folder, &found) &&
        (rp_find_list(&transaction, "cuts") != NULL ||
         rp_transaction_has(&transaction, RP_MASTER_FILE)) &&
        rp_cutscene_build(&transaction, &(rp_build_options){.leaves_no_trace = true})) {
        warn_of_changes(&transaction, report);
    }
    for (uint32_t index = 0; index < found.findings.count; index++) {
        const rp_finding *finding = &found.findings.items[index];
        if (!is_known(report, finding)) {
            rp_report_warning(report, finding->place, "%s", finding->message);
        }
    }
    rp_transaction_close(&transaction);
    rp_report_release(&found);
}

void rp_review_cutscene_builds(const char *game_folder, rp_report *report) {
    rp_arena arena = {0};
    rp_paths names = {0};
    const char *parent = rp_path_join(&arena, game_folder, RP_ART_FOLDER "/cutscenes");
    if (rp_path_is_folder(parent)) {
        rp_disk_list(&arena, parent, &names, report);
    }
    for (uint32_t index = 0; index < names.count; index++) {
        const char *folder = rp_path_join(&arena, parent, names.items[index]);
        if (rp_path_is_folder(folder)) {
            review_folder(folder, report);
        }
    }
    rp_free((void *)names.items);
    rp_arena_release(&arena);
}
