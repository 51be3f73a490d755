// Everything that needs room on the disk is done first, under hidden names. Only renames follow.
#include "cutscene/journal.h"

#include "base/hash.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static bool fail(rp_transaction *transaction, const char *path) {
    const char *cause = strerror(errno);
    rp_report_error(transaction->report, rp_transaction_place(transaction, path),
                    "cannot write here: %s", cause);
    return false;
}

static bool is_free_to_change(rp_transaction *transaction, const rp_change *change) {
    const char *on_disk = rp_transaction_on_disk(transaction, change->path);
    const char *stamp = rp_disk_stamp(&transaction->arena, on_disk);
    if (strcmp(stamp != NULL ? stamp : "", change->stamp != NULL ? change->stamp : "") != 0) {
        rp_report_error(transaction->report, rp_transaction_place(transaction, change->path),
                        "this file changed while the command ran; run it again");
        return false;
    }
    return stamp == NULL || access(on_disk, W_OK) == 0 || fail(transaction, change->path);
}

// Adds those of the folder and its parents that are missing, outermost first.
static void plan_folders(rp_arena *arena, const char *root, const char *folder,
                         rp_journal *journal) {
    if (strcmp(folder, ".") == 0 || access(rp_path_from(arena, root, folder), F_OK) == 0) {
        return;
    }
    for (uint32_t index = journal->count; index-- > 0;) {
        if (strcmp(journal->items[index].path, folder) == 0) {
            return;
        }
    }
    plan_folders(arena, root, rp_folder_of(arena, folder), journal);
    *RP_LIST_PUSH(*journal) = (rp_journal_entry){.action = RP_JOURNAL_FOLDER, .path = folder};
}

static bool plan(rp_transaction *transaction, const rp_change *change, rp_journal *journal) {
    rp_arena *arena = &transaction->arena;
    rp_journal_entry entry = {.action = RP_JOURNAL_REMOVE, .path = change->path};
    if (change->after != NULL) {
        plan_folders(arena, transaction->folder, rp_folder_of(arena, change->path), journal);
        entry.action = change->stamp != NULL ? RP_JOURNAL_REPLACE : RP_JOURNAL_CREATE;
        entry.hash = rp_hash_bytes(0, change->after->bytes, change->after->size);
    }
    *RP_LIST_PUSH(*journal) = entry;
    return is_free_to_change(transaction, change);
}

static bool write_new_twin(rp_transaction *transaction, const rp_change *change) {
    const rp_change *source = change->moved_from != NULL ? change->moved_from : change;
    const char *original = rp_transaction_on_disk(transaction, source->path);
    const char *twin = rp_journal_twin(transaction, change->path, "new");
    if (source->is_removed && rp_file_has_same_bytes(source->before, change->after) &&
        link(original, twin) == 0) {
        return true;
    }
    // What takes the place of a file may hold somebody's work, so it must outlast a power cut.
    struct stat status;
    bool has_original = stat(original, &status) == 0;
    if (!rp_disk_write(twin, change->after->bytes, change->after->size, has_original)) {
        return false;
    }
    if (has_original) {
        chmod(twin, status.st_mode & 0777);
    }
    return true;
}

static bool prepare(rp_transaction *transaction, const rp_change *change) {
    return change->after == NULL || write_new_twin(transaction, change);
}

// Where the disk has hard links, a file that is replaced is never missing.
static bool swap(rp_transaction *transaction, const rp_change *change) {
    const char *on_disk = rp_transaction_on_disk(transaction, change->path);
    const char *old = rp_journal_twin(transaction, change->path, "old");
    if (change->after == NULL) {
        return rename(on_disk, old) == 0;
    }
    return (change->stamp == NULL || link(on_disk, old) == 0 || rename(on_disk, old) == 0) &&
           rename(rp_journal_twin(transaction, change->path, "new"), on_disk) == 0;
}

static bool do_to_each(rp_transaction *transaction,
                       bool (*step)(rp_transaction *, const rp_change *)) {
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        if (rp_change_is_real(change) && !step(transaction, change)) {
            return fail(transaction, change->path);
        }
    }
    return true;
}

static bool make_folders(rp_transaction *transaction, const char *root, const rp_journal *journal) {
    for (uint32_t index = 0; index < journal->count; index++) {
        const rp_journal_entry *entry = &journal->items[index];
        const char *on_disk = rp_path_from(&transaction->arena, root, entry->path);
        if (entry->action == RP_JOURNAL_FOLDER && mkdir(on_disk, 0777) != 0 && errno != EEXIST) {
            rp_report_error(transaction->report, (rp_place){on_disk, 1, 1},
                            "cannot make this folder: %s", strerror(errno));
            return false;
        }
    }
    return true;
}

static bool is_told_to_stop(rp_transaction *transaction) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t index = 0; index < RP_COUNT_OF(stopping_signals); index++) {
        if (sigismember(&pending, stopping_signals[index])) {
            rp_report_error(transaction->report, (rp_place){transaction->folder, 1, 1},
                            "the command was interrupted");
            return true;
        }
    }
    return false;
}

static bool carry_out(rp_transaction *transaction) {
    rp_journal journal = {0};
    bool is_done = true;
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        is_done = (!rp_change_is_real(change) || plan(transaction, change, &journal)) && is_done;
    }
    if (is_done && journal.count > 0) {
        is_done = (rp_journal_write(transaction, &journal) || fail(transaction, ".")) &&
                  make_folders(transaction, transaction->folder, &journal) &&
                  do_to_each(transaction, prepare) && do_to_each(transaction, swap) &&
                  !is_told_to_stop(transaction) &&
                  (rp_journal_seal(transaction) || fail(transaction, "."));
        rp_journal_settle(transaction);
    }
    rp_free(journal.items);
    return is_done;
}

static bool carry_out_in_new_folder(rp_transaction *transaction) {
    rp_journal made = {0};
    plan_folders(&transaction->arena, ".", transaction->folder, &made);
    bool is_done = make_folders(transaction, ".", &made) && rp_transaction_lock(transaction) &&
                   carry_out(transaction);
    for (uint32_t index = made.count; !is_done && index-- > 0;) {
        rmdir(made.items[index].path);
    }
    rp_free(made.items);
    return is_done;
}

bool rp_transaction_commit(rp_transaction *transaction) {
    if (transaction->report->error_count > 0) {
        return false;
    }
    sigset_t held;
    sigset_t earlier;
    sigemptyset(&held);
    for (size_t index = 0; index < RP_COUNT_OF(stopping_signals); index++) {
        sigaddset(&held, stopping_signals[index]);
    }
    sigprocmask(SIG_BLOCK, &held, &earlier);
    void (*on_file_too_large)(int) = signal(SIGXFSZ, SIG_IGN);
    bool is_done =
        transaction->lock >= 0 ? carry_out(transaction) : carry_out_in_new_folder(transaction);
    signal(SIGXFSZ, on_file_too_large);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return is_done;
}
