#include "cutscene/transaction.h"

#include "cutscene/journal.h"
#include "disk/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

bool rp_transaction_lock(rp_transaction *transaction) {
    transaction->lock = open(transaction->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (transaction->lock < 0 || flock(transaction->lock, LOCK_EX) != 0) {
        rp_report_error(transaction->report, (rp_place){transaction->folder, 1, 1},
                        "cannot open this folder: %s", strerror(errno));
        return false;
    }
    return rp_journal_settle(transaction);
}

bool rp_transaction_open(rp_transaction *transaction, const char *folder, rp_report *report) {
    *transaction = (rp_transaction){.folder = folder, .report = report, .lock = -1};
    return (access(folder, F_OK) != 0 && errno == ENOENT) || rp_transaction_lock(transaction);
}

void rp_transaction_close(rp_transaction *transaction) {
    if (transaction->lock >= 0) {
        close(transaction->lock);
    }
    rp_free((void *)transaction->changes.items);
    rp_files_release(&transaction->files);
    rp_arena_release(&transaction->arena);
}

// An absolute path as seen from the working directory, if that is shorter.
static const char *shortened(rp_arena *arena, const char *path) {
    char current[PATH_MAX];
    const char *way_up = "";
    const char *folder = getcwd(current, sizeof current);
    for (; folder != NULL && strcmp(folder, "/") != 0; folder = rp_folder_of(arena, folder)) {
        size_t length = strlen(folder);
        if (strncmp(path, folder, length) == 0 && path[length] == '/') {
            const char *relative = rp_arena_format(arena, "%s%s", way_up, path + length + 1);
            return strlen(relative) < strlen(path) ? relative : path;
        }
        way_up = rp_arena_format(arena, "../%s", way_up);
    }
    return path;
}

const char *rp_transaction_on_disk(rp_transaction *transaction, const char *path) {
    if (path[0] == '/' && transaction->folder[0] != '/') {
        return shortened(&transaction->arena, path);
    }
    return rp_path_from(&transaction->arena, transaction->folder, path);
}

rp_place rp_transaction_place(rp_transaction *transaction, const char *path) {
    return (rp_place){rp_transaction_on_disk(transaction, path), 1, 1};
}

// The changes are kept in order of path.
static rp_change *change_of(rp_transaction *transaction, const char *path) {
    uint32_t low = 0;
    for (uint32_t high = transaction->changes.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(transaction->changes.items[middle]->path, path);
        if (order == 0) {
            return transaction->changes.items[middle];
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    rp_change *change = RP_ARENA_NEW(&transaction->arena, rp_change, 1);
    change->path = rp_arena_copy(&transaction->arena, path, strlen(path));
    change->stamp = rp_disk_stamp(&transaction->arena, rp_transaction_on_disk(transaction, path));
    rp_change **last = RP_LIST_PUSH(transaction->changes);
    rp_change **slot = transaction->changes.items + low;
    memmove((void *)(slot + 1), (void *)slot, (size_t)(last - slot) * sizeof(rp_change *));
    *slot = change;
    return change;
}

static bool is_there(const rp_change *change) {
    return change->after != NULL || (change->stamp != NULL && !change->is_removed);
}

bool rp_transaction_has(rp_transaction *transaction, const char *path) {
    return is_there(change_of(transaction, path));
}

static const rp_file *last_file(rp_transaction *transaction) {
    const rp_files *files = &transaction->files;
    return rp_arena_copy(&transaction->arena, &files->list.items[files->list.count - 1],
                         sizeof(rp_file));
}

static const rp_file *read_before(rp_transaction *transaction, rp_change *change) {
    if (change->before == NULL && change->stamp != NULL &&
        rp_disk_read_file(&transaction->files, change->path,
                          rp_transaction_on_disk(transaction, change->path), transaction->report)) {
        change->before = last_file(transaction);
    }
    return change->before;
}

const rp_file *rp_transaction_read(rp_transaction *transaction, const char *path) {
    rp_change *change = change_of(transaction, path);
    if (change->after != NULL || change->is_removed) {
        return change->after;
    }
    return read_before(transaction, change);
}

const char *rp_transaction_stamp(rp_transaction *transaction, const char *path) {
    const rp_change *change = change_of(transaction, path);
    return rp_change_is_real(change) ? NULL : change->stamp;
}

void rp_transaction_list(rp_transaction *transaction, rp_paths *paths) {
    rp_paths found = {0};
    if (transaction->lock >= 0) {
        rp_disk_walk(&transaction->arena, transaction->folder, &found, transaction->report);
    }
    for (uint32_t index = 0; index < found.count; index++) {
        change_of(transaction, found.items[index])->is_listed = true;
    }
    rp_free((void *)found.items);
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        if (is_there(change) && change->path[0] != '/' &&
            (change->is_listed || change->after != NULL)) {
            *RP_LIST_PUSH(*paths) = change->path;
        }
    }
}

void rp_transaction_write(rp_transaction *transaction, const char *path, const void *bytes,
                          size_t size) {
    rp_change *change = change_of(transaction, path);
    read_before(transaction, change);
    rp_files_add(&transaction->files, path, rp_transaction_on_disk(transaction, path), bytes, size);
    change->after = last_file(transaction);
    change->is_removed = false;
}

void rp_transaction_remove(rp_transaction *transaction, const char *path) {
    rp_change *change = change_of(transaction, path);
    change->after = NULL;
    change->moved_from = NULL;
    change->is_removed = true;
}

void rp_transaction_rename(rp_transaction *transaction, const char *from, const char *to) {
    const rp_change *source = change_of(transaction, from);
    rp_change *target = change_of(transaction, to);
    if (source == target) {
        return;
    }
    if (!is_there(source) || is_there(target)) {
        rp_report_error(transaction->report, rp_transaction_place(transaction, from),
                        "cannot rename this file to \"%s\": %s", to,
                        is_there(source) ? "that is there already" : "it is not there");
        return;
    }
    const rp_file *file = rp_transaction_read(transaction, from);
    if (file != NULL) {
        rp_transaction_write(transaction, to, file->bytes, file->size);
        target->moved_from =
            source->moved_from != NULL || source->stamp == NULL ? source->moved_from : source;
        rp_transaction_remove(transaction, from);
    }
}

bool rp_file_has_same_bytes(const rp_file *first, const rp_file *second) {
    return first != NULL && second != NULL && first->size == second->size &&
           memcmp(first->bytes, second->bytes, first->size) == 0;
}

bool rp_change_is_real(const rp_change *change) {
    if (change->after == NULL) {
        return change->is_removed && change->stamp != NULL;
    }
    return !rp_file_has_same_bytes(change->before, change->after);
}
