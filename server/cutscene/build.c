#include "cutscene/plan.h"

const char *const rp_cut_file_names[RP_CUT_FILES] = {"cut.json", "characters.json", "effects.json",
                                                     "lighting.json"};

const rp_value *rp_generated(const rp_document *file, const char *key) {
    return rp_value_member(rp_value_member(file->root, "generated"), key);
}

const rp_value *rp_build_note(const rp_document *file, const char *key) {
    return rp_value_member(rp_generated(file, "sources"), key);
}

static bool is_written_by_hand(const rp_build_plan *plan) {
    return rp_transaction_has(plan->transaction, RP_MASTER_FILE) &&
           rp_build_note(&plan->master, "scene") == NULL &&
           rp_find_list(plan->transaction, "cuts") == NULL;
}

bool rp_cutscene_build(rp_transaction *transaction, const rp_build_options *options) {
    rp_report *report = transaction->report;
    rp_build_plan plan = {.transaction = transaction,
                          .arena = &transaction->arena,
                          .report = report,
                          .options = options};
    rp_document_open(&plan.master, transaction, RP_MASTER_FILE);
    if (is_written_by_hand(&plan)) {
        return rp_cutscene_write_rules(transaction);
    }
    if (!rp_shot_lists_read(&plan.lists, transaction)) {
        return false;
    }
    rp_deliveries_open(&plan.deliveries, transaction, rp_build_note(&plan.master, "converted"));
    rp_build_cache_load(&plan.deliveries.cache, options->cache_folder);
    plan.deliveries.reimported = options->reimported;
    rp_plan_gather(&plan);
    rp_plan_time(&plan);
    if (report->error_count == 0) {
        rp_plan_write(&plan);
    }
    rp_deliveries_close(&plan.deliveries, !options->leaves_no_trace);
    return report->error_count == 0 && rp_cutscene_write_rules(transaction);
}
