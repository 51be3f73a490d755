// All that the SDK's code asks of a compiler beyond C11. Without GNU's extensions, as under MSVC or
// with RP_PLAIN_C defined, plain C stands in and gives the same bits.
#ifndef RP_BASE_COMPILER_H
#define RP_BASE_COMPILER_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Streams are moved a word at a time, which needs a little-endian processor"
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT) || FLT_EVAL_METHOD == 2
#error "Prediction needs exact IEEE 754 arithmetic: no fast math, no contraction and no x87"
#endif

#if defined(__GNUC__) && !defined(RP_PLAIN_C)
#define RP_HAS_GNU_C 1
#else
#define RP_HAS_GNU_C 0
#endif

#if RP_HAS_GNU_C

// To GCC on MinGW, "printf" means Microsoft's oldest, which the build does not use.
#if defined(__MINGW32__) && !defined(__clang__)
#define RP_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define RP_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

#define RP_NEVER_NULL __attribute__((returns_nonnull))

// The paths that lead to a call of such a function are compiled for size.
#define RP_COLD __attribute__((cold))

#define RP_ALWAYS_INLINE inline __attribute__((always_inline))
#define RP_PREFETCH(address) __builtin_prefetch(address)

#ifdef __OPTIMIZE_SIZE__
#define RP_INLINES_ALL
#define RP_UNROLL_THRICE
#else
#define RP_INLINES_ALL __attribute__((flatten))
#define RP_UNROLL_THRICE _Pragma("GCC unroll 3")
#endif

// Only under RP_HAS_GNU_C. See also base/floats.h.
#define RP_VECTOR_OF(bytes) __attribute__((vector_size(bytes)))

// The place of the lowest bit that is set. There must be one.
static inline uint32_t rp_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

// The place of the highest bit that is set. There must be one.
static inline uint32_t rp_highest_bit(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}

static inline uint32_t rp_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

#else

#define RP_PRINTF(text, first)
#define RP_NEVER_NULL
#define RP_COLD
#define RP_ALWAYS_INLINE inline
#define RP_INLINES_ALL
#define RP_UNROLL_THRICE
#define RP_PREFETCH(address) ((void)(address))

// Adds up pairs, then fours, then bytes.
static inline uint32_t rp_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return (uint32_t)(bits * 0x0101010101010101U >> 56);
}

static inline uint32_t rp_lowest_bit(uint64_t bits) {
    return rp_count_bits(~bits & (bits - 1));
}

static inline uint32_t rp_highest_bit(uint64_t bits) {
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return rp_count_bits(bits) - 1;
}

#endif

// That of malloc. MSVC has no max_align_t in C.
#ifdef _MSC_VER
#define RP_MOST_ALIGNMENT (2 * sizeof(void *))
#else
#define RP_MOST_ALIGNMENT _Alignof(max_align_t)
#endif

#endif
