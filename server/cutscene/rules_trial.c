#include "cutscene/rules_trial.h"

#include "cutscene/build.h"
#include "cutscene/lists.h"
#include "disk/reader.h"
#include "game/load.h"

static bool is_before(rp_place first, rp_place second) {
    return first.line != second.line ? first.line < second.line : first.column < second.column;
}

// The last entry that begins at or before the place, or NULL.
static const rp_value *entry_at(const rp_value *container, rp_place place, uint32_t *index) {
    const rp_value *found = NULL;
    uint32_t count = 0;
    RP_EACH_VALUE (entry, container) {
        if (!is_before(place, entry->key != NULL ? entry->key_place : entry->place)) {
            found = entry;
            *index = count;
        }
        count++;
    }
    return found;
}

static rp_place place_of_pawn(rp_transaction *transaction, const rp_screenplay_role *role) {
    rp_shot_lists lists;
    uint32_t asset =
        rp_find_list(transaction, "cuts") != NULL && rp_shot_lists_read(&lists, transaction)
            ? rp_listed_asset_find(&lists, role->name)
            : RP_NO_NAME;
    const rp_value *cell = asset != RP_NO_NAME ? lists.assets[asset].cells[RP_COLUMN_PAWN] : NULL;
    return cell != NULL && rp_value_says(cell, role->pawn) ? cell->place : role->place;
}

static rp_place source_of(const rp_document *rules, const rp_screenplay *screenplay,
                          rp_place place) {
    uint32_t index = 0;
    uint32_t unused = 0;
    const rp_value *generated = rp_value_member(rules->root, "generated");
    const rp_value *part = entry_at(rules->root, place, &unused) == generated
                               ? entry_at(generated, place, &unused)
                               : NULL;
    const rp_value *entry = entry_at(part, place, &index);
    if (entry != NULL && part == rp_value_member(generated, "events")) {
        const rp_value *action = screenplay->events[index].action;
        const rp_value *member = entry_at(entry, place, &unused);
        const rp_value *source = member != NULL ? rp_value_member(action, member->key) : NULL;
        return source != NULL ? source->key_place : action->place;
    }
    for (uint32_t role = 0; entry != NULL && entry->key != NULL && role < screenplay->role_count;
         role++) {
        if (strcmp(screenplay->roles[role].name, entry->key) == 0) {
            return place_of_pawn(rules->transaction, &screenplay->roles[role]);
        }
    }
    return place;
}

void rp_try_rules(const rp_document *rules, const rp_screenplay *screenplay) {
    rp_transaction *transaction = rules->transaction;
    const char *path = rp_path_join(&transaction->arena, "cutscenes", rp_last_name(rules->path));
    const char *shown = rp_transaction_on_disk(transaction, rules->path);
    rp_files files = {0};
    rp_report found = {0};
    rp_disk_read_game(&files, rp_cutscene_game(transaction), &found);
    rp_files_remove(&files, path);
    rp_files_add(&files, path, shown, rules->text, strlen(rules->text));
    rp_game_destroy(rp_game_load(&files, &found));
    for (uint32_t index = 0; index < found.findings.count; index++) {
        const rp_finding *finding = &found.findings.items[index];
        if (!finding->is_warning && strcmp(finding->place.file, shown) == 0) {
            rp_report_error(transaction->report, source_of(rules, screenplay, finding->place),
                            "the game would refuse this: %s", finding->message);
        }
    }
    rp_report_release(&found);
    rp_files_release(&files);
}
