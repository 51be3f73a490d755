// An FBX file, binary or text, as its tree of records. It is read in a process of its own, which
// ends at the first fault and never gives memory back.
#ifndef RP_FBX_RECORDS_H
#define RP_FBX_RECORDS_H

#include "content/files.h"

enum { RP_FBX_MAX_DEPTH = 256 };

typedef struct {
    double number;
    int64_t whole;
    const char *text; // "" if it is none
} rp_fbx_field;

typedef struct rp_fbx_record {
    const char *name;
    RP_LIST(rp_fbx_field) fields;
    const uint8_t *packed; // a binary array from its type letter on, or NULL
    struct rp_fbx_record *first;
    struct rp_fbx_record *next;
} rp_fbx_record;

typedef struct {
    const char *path;
    rp_file file;
    rp_arena arena;
    bool is_binary;
    rp_fbx_record root;
} rp_fbx_source;

typedef struct {
    const double *items;
    uint32_t count;
} rp_fbx_array;

#define RP_EACH_RECORD(child, record)                                          \
    for (const rp_fbx_record *(child) = rp_fbx_first(record); (child) != NULL; \
         (child) = (child)->next)

static inline const rp_fbx_record *rp_fbx_first(const rp_fbx_record *record) {
    return record != NULL ? record->first : NULL;
}

// Prints the cause, and ends the process with RP_EXIT_FAILURE.
_Noreturn void rp_fbx_refuse(rp_fbx_source *source, const char *format, ...) RP_PRINTF(2, 3);
_Noreturn void rp_fbx_refuse_damage(rp_fbx_source *source, const char *damage);
void rp_fbx_warn(rp_fbx_source *source, const char *format, ...) RP_PRINTF(2, 3);

// These fill in `root`.
void rp_fbx_read_binary(rp_fbx_source *source);
void rp_fbx_read_text(rp_fbx_source *source);

// `record` may be NULL. What is absent is NULL, zero or empty.
const rp_fbx_record *rp_fbx_child(const rp_fbx_record *record, const char *name);
rp_fbx_field rp_fbx_field_at(const rp_fbx_record *record, uint32_t index);
rp_fbx_array rp_fbx_child_array(rp_fbx_source *source, const rp_fbx_record *record,
                                const char *name);

rp_fbx_array rp_fbx_unpack(rp_fbx_source *source, const uint8_t *packed);

#endif
