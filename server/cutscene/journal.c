#include "cutscene/journal.h"

#include "base/hash.h"
#include "content/text.h"
#include "disk/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPEN_JOURNAL ".riposte-journal"
#define SEALED_JOURNAL ".riposte-journal-done"

// An entry is its action, its hash in hexadecimal, its path and a NUL.
enum { HASH_DIGITS = 16, PATH_OFFSET = 1 + HASH_DIGITS + 1 };

bool rp_disk_write(const char *on_disk, const void *bytes, size_t size, bool must_reach_disk) {
    unlink(on_disk);
    int descriptor = open(on_disk, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    bool is_written = true;
    for (size_t done = 0; is_written && done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        is_written = count > 0;
        done += (size_t)count;
    }
    is_written = is_written && (!must_reach_disk || fsync(descriptor) == 0);
    return close(descriptor) == 0 && is_written;
}

const char *rp_journal_twin(rp_transaction *transaction, const char *path, const char *age) {
    const char *folder =
        rp_folder_of(&transaction->arena, rp_transaction_on_disk(transaction, path));
    return rp_arena_format(&transaction->arena, "%s/.riposte-%016" PRIx64 "-%s", folder,
                           rp_hash_bytes(0, path, strlen(path)), age);
}

bool rp_journal_write(rp_transaction *transaction, const rp_journal *journal) {
    rp_text text = {0};
    for (uint32_t index = 0; index < journal->count; index++) {
        const rp_journal_entry *entry = &journal->items[index];
        const char *line = rp_arena_format(&transaction->arena, "%c%016" PRIx64 " %s",
                                           entry->action, entry->hash, entry->path);
        rp_text_add_bytes(&text, line, strlen(line) + 1);
    }
    bool is_written = rp_disk_write(rp_transaction_on_disk(transaction, OPEN_JOURNAL), text.items,
                                    text.count, true);
    rp_free(text.items);
    return is_written;
}

bool rp_journal_seal(rp_transaction *transaction) {
    return rename(rp_transaction_on_disk(transaction, OPEN_JOURNAL),
                  rp_transaction_on_disk(transaction, SEALED_JOURNAL)) == 0;
}

// An entry that was cut short is left out: nothing had been done by then.
static bool read_journal(rp_transaction *transaction, const char *on_disk, rp_journal *journal) {
    rp_files *files = &transaction->files;
    if (!rp_disk_read_file(files, "", on_disk, transaction->report)) {
        return false;
    }
    const rp_file *file = &files->list.items[files->list.count - 1];
    const char *end = (const char *)file->bytes + file->size;
    for (const char *at = (const char *)file->bytes;
         at < end && at + strlen(at) < end && strlen(at) > PATH_OFFSET; at += strlen(at) + 1) {
        *RP_LIST_PUSH(*journal) = (rp_journal_entry){(rp_journal_action)at[0], at + PATH_OFFSET,
                                                     strtoull(at + 1, NULL, 16)};
    }
    return true;
}

static bool holds_new_contents(const char *on_disk, const rp_journal_entry *entry) {
    rp_files files = {0};
    rp_report ignored = {0};
    bool holds = rp_disk_read_file(&files, "", on_disk, &ignored) &&
                 rp_hash_bytes(0, files.list.items->bytes, files.list.items->size) == entry->hash;
    rp_report_release(&ignored);
    rp_files_release(&files);
    return holds;
}

// A file that somebody has saved since the commit was killed is theirs, and stays.
static bool undo(rp_transaction *transaction, const rp_journal_entry *entry) {
    const char *on_disk = rp_transaction_on_disk(transaction, entry->path);
    const char *old = rp_journal_twin(transaction, entry->path, "old");
    if (entry->action == RP_JOURNAL_FOLDER) {
        rmdir(on_disk);
        return true;
    }
    unlink(rp_journal_twin(transaction, entry->path, "new"));
    bool is_ours = access(on_disk, F_OK) != 0 || holds_new_contents(on_disk, entry);
    if (is_ours) {
        int result = entry->action == RP_JOURNAL_CREATE ? unlink(on_disk) : rename(old, on_disk);
        if (result != 0 && errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG) {
            rp_report_error(transaction->report, rp_transaction_place(transaction, entry->path),
                            "cannot put this file back as it was: %s", strerror(errno));
            return false;
        }
    }
    unlink(old);
    return true;
}

static bool clear_up(rp_transaction *transaction, const rp_journal_entry *entry) {
    unlink(rp_journal_twin(transaction, entry->path, "old"));
    const char *folder = entry->path;
    while (entry->action == RP_JOURNAL_REMOVE && folder[0] != '/' && strchr(folder, '/') != NULL) {
        folder = rp_folder_of(&transaction->arena, folder);
        rmdir(rp_transaction_on_disk(transaction, folder));
    }
    return true;
}

static bool settle(rp_transaction *transaction, const char *name,
                   bool (*settle_entry)(rp_transaction *, const rp_journal_entry *)) {
    const char *on_disk = rp_transaction_on_disk(transaction, name);
    if (access(on_disk, F_OK) != 0) {
        return true;
    }
    rp_journal journal = {0};
    bool is_settled = read_journal(transaction, on_disk, &journal);
    for (uint32_t index = journal.count; index-- > 0;) {
        is_settled = settle_entry(transaction, &journal.items[index]) && is_settled;
    }
    if (is_settled) {
        unlink(on_disk);
    }
    rp_free(journal.items);
    return is_settled;
}

bool rp_journal_settle(rp_transaction *transaction) {
    return settle(transaction, SEALED_JOURNAL, clear_up) && settle(transaction, OPEN_JOURNAL, undo);
}
