// Summaries of a list of measurements.
#ifndef RP_VOICE_STATISTICS_H
#define RP_VOICE_STATISTICS_H

#include "base/memory.h"

// Empty when zeroed, and released with rp_free(measurements.items).
typedef RP_LIST(float) rp_measurements;

// Sorts them, and gives the value below which that share of them lies, or 0 if there is none.
float rp_quantile(rp_measurements *measurements, float share);

#endif
