// The list of what a commit is about to do, kept on disk while it runs, so that the next run can
// undo a commit that was killed. Beside each file stand hidden twins: its new and its old contents.
#ifndef RP_CUTSCENE_JOURNAL_H
#define RP_CUTSCENE_JOURNAL_H

#include "cutscene/transaction.h"

typedef enum {
    RP_JOURNAL_FOLDER = 'F', // is made
    RP_JOURNAL_CREATE = 'C',
    RP_JOURNAL_REPLACE = 'R',
    RP_JOURNAL_REMOVE = 'X',
} rp_journal_action;

typedef struct {
    rp_journal_action action;
    const char *path;
    uint64_t hash; // of the new contents
} rp_journal_entry;

typedef RP_LIST(rp_journal_entry) rp_journal;

// The path on disk of an entry's twin; `age` is "new" or "old".
const char *rp_journal_twin(rp_transaction *transaction, const char *path, const char *age);

// These two give false with errno set. Once sealed, the commit has happened.
bool rp_journal_write(rp_transaction *transaction, const rp_journal *journal);
bool rp_journal_seal(rp_transaction *transaction);

// Undoes the journal on disk, or clears up after it if it is sealed. False after reporting why not.
bool rp_journal_settle(rp_transaction *transaction);

// Takes the folder for this transaction alone, and settles it. False after reporting why not.
bool rp_transaction_lock(rp_transaction *transaction);

// Makes the file anew. False with errno set.
bool rp_disk_write(const char *on_disk, const void *bytes, size_t size, bool must_reach_disk);

#endif
