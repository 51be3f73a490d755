#include "sim/atlas.h"

#include <string.h>

static uint64_t scan_singly(const rp_atlas_page *page, rp_vec3 centre, float metres) {
    uint64_t found = 0;
    for (uint32_t index = 0; index < RP_PAGE_POINTS; index++) {
        rp_vec3 point = {page->x[index], page->y[index], page->z[index]};
        found |= (uint64_t)rp_is_within(point, centre, metres) << index;
    }
    return found;
}

typedef float quartet __attribute__((vector_size(16)));
typedef uint32_t quartet_bits __attribute__((vector_size(16)));

static inline quartet quartet_at(const float *numbers) {
    quartet loaded;
    memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
}

// With SSE2 or NEON. Each lane gathers its own bits of 32 points.
static uint64_t scan_by_fours(const rp_atlas_page *page, rp_vec3 centre, float metres) {
    uint64_t found = 0;
    for (uint32_t half = 0; half < RP_PAGE_POINTS; half += 32) {
        quartet_bits gathered = {0};
        quartet_bits bits = {1, 2, 4, 8};
        for (uint32_t index = half; index < half + 32; index += 4, bits <<= 4) {
            quartet x = quartet_at(page->x + index) - centre.x;
            quartet y = quartet_at(page->y + index) - centre.y;
            quartet z = quartet_at(page->z + index) - centre.z;
            gathered |= (quartet_bits)(x * x + y * y + z * z <= metres * metres) & bits;
        }
        found |= (uint64_t)(gathered[0] | gathered[1] | gathered[2] | gathered[3]) << half;
    }
    return found;
}

#if defined(__x86_64__)

#include <immintrin.h>

__attribute__((target("avx2"))) static uint64_t scan_by_eights(const rp_atlas_page *page,
                                                               rp_vec3 centre, float metres) {
    uint64_t found = 0;
#pragma GCC unroll 8
    for (uint32_t index = 0; index < RP_PAGE_POINTS; index += 8) {
        __m256 x = _mm256_loadu_ps(page->x + index) - centre.x;
        __m256 y = _mm256_loadu_ps(page->y + index) - centre.y;
        __m256 z = _mm256_loadu_ps(page->z + index) - centre.z;
        __m256 is_near = (__m256)(x * x + y * y + z * z <= metres * metres);
        found |= (uint64_t)_mm256_movemask_ps(is_near) << index;
    }
    return found;
}

static rp_page_scan *avx2_scan(void) {
    return __builtin_cpu_supports("avx2") ? scan_by_eights : NULL;
}

#else

static rp_page_scan *avx2_scan(void) {
    return NULL;
}

#endif

rp_page_scan *rp_page_scan_of(rp_scan_code code) {
    rp_page_scan *const choices[RP_SCAN_CODE_COUNT] = {scan_singly, scan_by_fours, avx2_scan()};
    return choices[code];
}

rp_page_scan *rp_fastest_page_scan(void) {
    rp_page_scan *widest = rp_page_scan_of(RP_SCAN_AVX2);
    return widest != NULL ? widest : rp_page_scan_of(RP_SCAN_VECTOR);
}
