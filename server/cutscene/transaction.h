// Changes to the files of a folder, gathered in memory and then made all together or not at all.
// A path is within the folder, or absolute. Reading sees the changes gathered so far.
#ifndef RP_CUTSCENE_TRANSACTION_H
#define RP_CUTSCENE_TRANSACTION_H

#include "content/files.h"
#include "content/names.h"
#include "disk/walk.h"

#include <stdio.h>

// One path that has been read or changed.
typedef struct rp_change {
    const char *path;
    const char *stamp;                  // as it was first met; NULL if it was not there
    const rp_file *before;              // NULL until it is read
    const rp_file *after;               // NULL unless it is written
    const struct rp_change *moved_from; // or NULL
    bool is_removed;
    bool is_listed;
} rp_change;

typedef struct {
    const char *folder; // as it was given
    rp_report *report;
    rp_arena arena; // for callers too: it lasts until the transaction is closed
    rp_files files;
    RP_LIST(rp_change *) changes;
    int lock;
} rp_transaction;

// Waits for any other transaction on the folder, and undoes one that was killed. The folder need
// not exist. False after reporting why not. It must be closed either way.
bool rp_transaction_open(rp_transaction *transaction, const char *folder, rp_report *report);
void rp_transaction_close(rp_transaction *transaction);

// The path as errors show it and as the system finds it.
const char *rp_transaction_on_disk(rp_transaction *transaction, const char *path);

// What stands for the whole file in a report.
rp_place rp_transaction_place(rp_transaction *transaction, const char *path);

bool rp_transaction_has(rp_transaction *transaction, const char *path);

// NULL if there is no such file, which is no error; or after reporting that it cannot be read.
const rp_file *rp_transaction_read(rp_transaction *transaction, const char *path);

// Adds the path of every file under the folder, sorted, without hidden ones.
void rp_transaction_list(rp_transaction *transaction, rp_paths *paths);

// A text that differs whenever the file on disk does. NULL if the file is not there, or if what
// the transaction holds for it is not what is on disk.
const char *rp_transaction_stamp(rp_transaction *transaction, const char *path);

// These copy what they are given. A file that ends up as it was is not touched. Folders are made
// as needed, and one that loses its last file goes. Renaming onto a file is reported as an error.
void rp_transaction_write(rp_transaction *transaction, const char *path, const void *bytes,
                          size_t size);
void rp_transaction_remove(rp_transaction *transaction, const char *path);
void rp_transaction_rename(rp_transaction *transaction, const char *from, const char *to);

// False if either is NULL.
bool rp_file_has_same_bytes(const rp_file *first, const rp_file *second);

// Whether committing would touch this path.
bool rp_change_is_real(const rp_change *change);

// A line for each file that changes, and with `shows_lines` the lines of text that differ. Returns
// how many files that is.
uint32_t rp_transaction_print(rp_transaction *transaction, FILE *stream, bool shows_lines);

// Changes nothing, and returns false, if the report holds an error or gets one.
bool rp_transaction_commit(rp_transaction *transaction);

#endif
