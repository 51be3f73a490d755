// Numbered points, kept so that vector instructions can test many at once for being near a place.
// Each gives the same answers as the scalar code.
#ifndef RP_SIM_ATLAS_H
#define RP_SIM_ATLAS_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

// As many as a word of a set has bits.
enum { RP_PAGE_POINTS = 64 };

// An atlas is an array of these.
typedef struct {
    float x[RP_PAGE_POINTS];
    float y[RP_PAGE_POINTS];
    float z[RP_PAGE_POINTS];
} rp_atlas_page;

static inline void rp_atlas_put(rp_atlas_page *atlas, uint32_t number, rp_vec3 point) {
    rp_atlas_page *page = &atlas[number / RP_PAGE_POINTS];
    page->x[number % RP_PAGE_POINTS] = point.x;
    page->y[number % RP_PAGE_POINTS] = point.y;
    page->z[number % RP_PAGE_POINTS] = point.z;
}

static inline bool rp_is_within(rp_vec3 point, rp_vec3 centre, float metres) {
    rp_vec3 offset = rp_vec3_subtract(point, centre);
    return rp_vec3_dot(offset, offset) <= metres * metres;
}

// Gives a bit for each point of the page that rp_is_within accepts.
typedef uint64_t rp_page_scan(const rp_atlas_page *page, rp_vec3 centre, float metres);

typedef enum { RP_SCAN_SCALAR, RP_SCAN_VECTOR, RP_SCAN_AVX2, RP_SCAN_CODE_COUNT } rp_scan_code;

// NULL if this processor lacks the instructions.
rp_page_scan *rp_page_scan_of(rp_scan_code code);
rp_page_scan *rp_fastest_page_scan(void);

#endif
