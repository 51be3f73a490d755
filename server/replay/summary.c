#include "replay/summary.h"

#include "module/modules.h"
#include "replay/journal.h"
#include "replay/track.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *keep(rp_replay_summary *summary, const char *text) {
    return text != NULL ? rp_arena_copy(&summary->arena, text, strlen(text)) : "";
}

static void note_name(rp_replay_summary *summary, rp_name_list *names, const char *name) {
    for (uint32_t index = 0; index < names->count; index++) {
        if (strcmp(names->items[index], name) == 0) {
            return;
        }
    }
    if (name[0] != '\0') {
        *RP_LIST_PUSH(*names) = keep(summary, name);
    }
}

static void note_modules(rp_replay_file *file, uint64_t game_hash, rp_replay_summary *summary) {
    rp_files files = {0};
    if (rp_replay_load_files(file, game_hash, &files)) {
        RP_EACH_VALUE (module, rp_modules_recorded(&files, &files.arena)) {
            note_name(summary, &summary->modules,
                      rp_arena_format(&files.arena, "%s %.0f", module->key, module->number));
        }
    }
    rp_files_release(&files);
}

static bool note_stage(rp_replay_file *file, uint32_t index, rp_replay_summary *summary) {
    rp_legend legend = {0};
    bool is_read = rp_replay_load_legend(file, index, &legend);
    if (is_read) {
        *RP_LIST_PUSH(summary->stages) = (rp_summarized_stage){
            .tick = file->chunks.items[index].head.tick,
            .tick_rate = legend.terms.tick_rate,
            .game = keep(summary, legend.game_name),
            .game_hash = rp_arena_format(&summary->arena, "%016" PRIx64, legend.terms.game_hash),
            .level = keep(summary, legend.level_name),
            .mode = keep(summary, legend.terms.mode),
            .difficulty = keep(summary, legend.terms.difficulty)};
        summary->seconds = (double)(file->last_tick - file->first_tick) / legend.terms.tick_rate;
        note_modules(file, legend.terms.game_hash, summary);
    }
    rp_legend_release(&legend);
    return is_read;
}

static void note_journal_record(rp_replay_summary *summary, const rp_record *record) {
    rp_journal_arrival read;
    summary->order_count +=
        record->kind == RP_JOURNAL_ORDER || record->kind == RP_JOURNAL_GAME_ORDER;
    if (record->kind == RP_JOURNAL_OPENED && rp_journal_read_arrival(record, &read)) {
        note_name(summary, &summary->accounts, read.credentials.account);
    }
}

static void note_track_record(rp_replay_summary *summary, const rp_record *record) {
    static const rp_legend no_names;
    rp_letter letter;
    if (record->kind == RP_TRACK_ACCOUNT) {
        note_name(summary, &summary->accounts,
                  rp_arena_copy(&summary->arena, record->bytes, record->size));
    } else if (rp_track_read_letter(record, &no_names, &letter) &&
               letter.kind == RP_LETTER_PLAYER) {
        note_name(summary, &summary->players, letter.player.name);
    }
}

bool rp_replay_summarize(rp_replay_file *file, rp_replay_summary *summary) {
    rp_bytes body = {0};
    bool is_read = true;
    for (uint32_t index = 0; is_read && index < file->chunks.count; index++) {
        uint32_t kind = file->chunks.items[index].head.kind;
        if (kind == RP_CHUNK_STAGE) {
            is_read = note_stage(file, index, summary);
        } else if (kind == RP_CHUNK_JOURNAL || kind == RP_CHUNK_TRACK ||
                   kind == RP_CHUNK_KEY_FRAME) {
            is_read = rp_replay_load(file, index, &body);
            rp_record_reader reader = rp_records_in(&body);
            for (rp_record record; is_read && rp_record_read(&reader, &record);) {
                (kind == RP_CHUNK_JOURNAL ? note_journal_record : note_track_record)(summary,
                                                                                     &record);
            }
        }
    }
    free(body.items);
    return is_read;
}

void rp_replay_summary_release(rp_replay_summary *summary) {
    free(summary->stages.items);
    free(summary->players.items);
    free(summary->accounts.items);
    free(summary->modules.items);
    rp_arena_release(&summary->arena);
}
