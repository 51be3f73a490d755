#include "voice/statistics.h"

#include "base/scalar.h"

#include <stdlib.h>

static int compare_floats(const void *first, const void *second) {
    float difference = *(const float *)first - *(const float *)second;
    return (difference > 0) - (difference < 0);
}

float rp_quantile(rp_measurements *measurements, float share) {
    if (measurements->count == 0) {
        return 0;
    }
    qsort(measurements->items, measurements->count, sizeof(float), compare_floats);
    return measurements->items[rp_round(share * (float)(measurements->count - 1))];
}
