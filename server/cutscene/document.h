// A JSON file that is changed in place, so that the rest keeps its comments, spacing and line ends.
#ifndef RP_CUTSCENE_DOCUMENT_H
#define RP_CUTSCENE_DOCUMENT_H

#include "content/build.h"
#include "content/content.h"
#include "cutscene/transaction.h"

typedef struct {
    rp_transaction *transaction;
    const char *path;
    const char *text;
    const rp_value *root; // an object
} rp_document;

// A file that is not there reads as an empty object. False after reporting why it cannot be read.
bool rp_document_open(rp_document *document, rp_transaction *transaction, const char *path);

// Each of these writes the file to the transaction and reads `root` anew. `old`, `object` and
// `list` are values of the present root: look them up again after every change. Setting a value to
// what it says already changes nothing.
void rp_document_replace(rp_document *document, const rp_value *old, const rp_value *value);
void rp_document_set(rp_document *document, const rp_value *object, const char *key,
                     const rp_value *value);
void rp_document_append(rp_document *document, const rp_value *list, const rp_value *value);
void rp_document_remove(rp_document *document, const rp_value *old);

typedef struct {
    const rp_value *old;
    const rp_value *value;
} rp_replacement;

typedef RP_LIST(rp_replacement) rp_replacements;

// Makes them all at once, and releases the list. No old value may hold another.
void rp_document_replace_all(rp_document *document, rp_replacements *replacements);

// Where a place is in the text of its file.
const char *rp_locate(const char *text, rp_place place);

// 0 if it is absent, or no number.
double rp_member_number(const rp_value *object, const char *key);

// To so many decimal places, and never -0, so that a file says no more than it means.
double rp_round_to(double number, int places);

// New values, added to a list if `key` is NULL, else to an object, or to nothing if that is NULL.
rp_value *rp_add_value(rp_arena *arena, rp_value *container, const char *key, rp_value_kind kind);
rp_value *rp_add_text(rp_arena *arena, rp_value *container, const char *key, const char *text);
rp_value *rp_add_number(rp_arena *arena, rp_value *container, const char *key, double number);
rp_value *rp_add_triple(rp_arena *arena, rp_value *container, const char *key,
                        const double *numbers);
rp_value *rp_add_flag(rp_arena *arena, rp_value *container, const char *key, bool flag);
rp_value *rp_add_copy(rp_arena *arena, rp_value *container, const char *key, const rp_value *value);

#endif
