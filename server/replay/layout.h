// Tables that turn a struct into a record and back, so that the file depends on no struct's layout.
#ifndef RP_REPLAY_LAYOUT_H
#define RP_REPLAY_LAYOUT_H

#include "replay/record.h"
#include "replay/stage.h"

typedef enum {
    RP_FORM_PLAIN, // 1, 2 or 4 bytes; a float goes by its bits
    RP_FORM_SIGNED,
    RP_FORM_FLAG,
    RP_FORM_OR_NONE,  // a named thing, or RP_NONE
    RP_FORM_FROM_ONE, // a named thing plus 1, or 0
    RP_FORM_TEXT,     // an array, which goes to the record's bytes with its NUL
} rp_field_form;

typedef struct {
    uint16_t offset;
    uint16_t size;
    rp_field_form form;
    rp_named_kind names;
} rp_field;

#define RP_FIELD_OF(type, member, form, names) \
    { offsetof(type, member), sizeof(((type *)NULL)->member), form, names }

// Ends with one that has no size.
#define RP_FIELDS(...)   \
    (const rp_field[]) { \
        __VA_ARGS__, {   \
            0            \
        }                \
    }

// `bytes` are for a layout without texts, and may be NULL.
void rp_fields_write(rp_tape *tape, uint32_t kind, const rp_field *fields, const void *object,
                     const void *bytes, size_t size);

// False if the record names something that the legend's game lacks, or a text does not fit.
// `legend` may be NULL for fields that name nothing.
bool rp_fields_read(const rp_record *record, const rp_field *fields, const rp_legend *legend,
                    void *object);

#endif
