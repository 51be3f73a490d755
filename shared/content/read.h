// Typed reading of values. Each function takes NULL, for a key that is absent, without complaint.
// What is wrong is reported by its key and place, and gives the fallback, so that a load goes on
// and finds every error.
#ifndef RP_CONTENT_READ_H
#define RP_CONTENT_READ_H

#include "base/vector.h"
#include "content/names.h"
#include "content/value.h"

// The keys that one kind of object may have. The JSON Schemas are tested against these.
typedef struct {
    const char *name;        // as errors call it: "effect", "apply step"
    const char *const *keys; // ends with NULL
} rp_shape;

#define RP_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Whether the value is there and of this kind.
RP_COLD bool rp_expect_kind(rp_report *report, const rp_value *value, rp_value_kind kind);

// Whether it is an object. Reports each key that the shape lacks, with the nearest that it has.
// Every object may have "about".
RP_COLD bool rp_expect_shape(rp_report *report, const rp_value *value, const rp_shape *shape);

// The member, or NULL after reporting that the object needs it.
RP_COLD const rp_value *rp_expect_member(rp_report *report, const rp_value *object,
                                         const char *key);

// The value itself if it is of that kind, else NULL: for RP_EACH_VALUE.
RP_COLD const rp_value *rp_expect_list(rp_report *report, const rp_value *value);
RP_COLD const rp_value *rp_expect_object(rp_report *report, const rp_value *value);

RP_COLD bool rp_expect_flag(rp_report *report, const rp_value *value, bool fallback);
RP_COLD const char *rp_expect_text(rp_report *report, const rp_value *value, const char *fallback);

// The limits are inclusive.
RP_COLD float rp_expect_number(rp_report *report, const rp_value *value, float minimum,
                               float maximum, float fallback);
RP_COLD uint32_t rp_expect_whole(rp_report *report, const rp_value *value, uint32_t minimum,
                                 uint32_t maximum, uint32_t fallback);

// [x, y, z], each within RP_MAX_COORDINATE_METRES of 0.
RP_COLD rp_vec3 rp_expect_vector(rp_report *report, const rp_value *value, rp_vec3 fallback);

// "#rrggbb" gives 0xRRGGBB.
RP_COLD uint32_t rp_expect_colour(rp_report *report, const rp_value *value, uint32_t fallback);

// The index of the string among `words`, which end with NULL.
RP_COLD uint32_t rp_expect_choice(rp_report *report, const rp_value *value,
                                  const char *const *words, uint32_t fallback);

// The number of a name among `names`, or RP_NO_NAME. `noun` is what errors call one.
RP_COLD uint32_t rp_expect_name(rp_report *report, const rp_value *value, const rp_names *names,
                                const char *noun);

// Reads digits with an optional fraction and exponent, whatever the locale. Returns how many bytes
// that took, or 0 if the text does not start with a number.
size_t rp_scan_number(const char *text, char decimal_mark, double *number);

#endif
