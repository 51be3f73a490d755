#include "base/scalar.h"

#include <stdbool.h>

static const double half_turn = 3.14159265358979323846;
static const double log_of_two = 0.69314718055994530942;

// Folds the angle into a quarter turn either side of 0, where the Taylor series is short. Its
// terms are summed in pairs, which do not wait for one another.
static double sine(double angle) {
    // A sum of this size has no fraction left, and its lowest bit tells odd from even.
    const double rounder = 0x1.8p52;
    double rounded = angle / half_turn + rounder;
    double half_turns = rounded - rounder;
    double folded = angle - half_turns * half_turn;
    double square = folded * folded;
    double fourth = square * square;
    double low = (1 - square * (1.0 / 6)) + fourth * (1.0 / 120 - square * (1.0 / 5040));
    double high = (1.0 / 362880 - square * (1.0 / 39916800)) + fourth * (1.0 / 6227020800);
    double series = low + fourth * fourth * high;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    double sign = 1 - 2 * (int)(bits & 1);
    return sign * folded * series;
}

float rp_sin(float angle) {
    return (float)sine(angle);
}

float rp_cos(float angle) {
    return (float)sine((double)angle + half_turn / 2);
}

// Takes the exponent from the bits, and the logarithm of the rest from the series of artanh.
static double binary_logarithm(double positive) {
    uint64_t bits;
    memcpy(&bits, &positive, sizeof bits);
    int exponent = (int)(bits >> 52) - 1023;
    bits = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1023) << 52;
    double mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int power = 31; power > 0; power -= 2) {
        series = series * ratio * ratio + 1.0 / power;
    }
    return exponent + 2 * ratio * series / log_of_two;
}

static double power_of_two(double exponent) {
    if (exponent < -160) {
        return 0;
    }
    if (exponent >= 128) {
        return FLT_MAX;
    }
    double whole = floor(exponent);
    double rest = (exponent - whole) * log_of_two;
    double series = 1;
    for (int term = 16; term > 0; term--) {
        series = 1 + rest / term * series;
    }
    uint64_t bits = (uint64_t)((int)whole + 1023) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return series * scale < FLT_MAX ? series * scale : FLT_MAX;
}

float rp_pow(float base, float exponent) {
    if (exponent == 0) {
        return 1;
    }
    bool is_whole = exponent == floorf(exponent);
    if (base == 0 || (base < 0 && !is_whole) || !isfinite(base) || !isfinite(exponent)) {
        return 0;
    }
    float magnitude = (float)power_of_two(binary_logarithm(fabsf(base)) * exponent);
    bool is_odd = exponent != 2 * floorf(exponent / 2);
    return base < 0 && is_odd ? -magnitude : magnitude;
}

// For a ratio from 0 to 1. Halving the angle twice leaves a series that is soon done.
static double arc_tangent(double ratio) {
    for (int halving = 0; halving < 2; halving++) {
        ratio /= 1 + sqrt(1 + ratio * ratio);
    }
    double square = ratio * ratio;
    double sum = 1.0 / 9 - square / 11;
    for (int divisor = 7; divisor >= 1; divisor -= 2) {
        sum = 1.0 / divisor - square * sum;
    }
    return 4 * ratio * sum;
}

float rp_atan2(float y, float x) {
    double rise = fabs((double)y);
    double run = fabs((double)x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle = rise <= run ? arc_tangent(rise / run) : half_turn / 2 - arc_tangent(run / rise);
    angle = x < 0 ? half_turn - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}
