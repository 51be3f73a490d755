// The best sequence of choices, one for each step, when a change has a cost: Viterbi's algorithm.
#ifndef RP_VOICE_BEST_PATH_H
#define RP_VOICE_BEST_PATH_H

#include <stdint.h>

enum { RP_MAX_PATH_CHOICES = 8 };

// What it is worth to take `to` at a step after `from` at the one before. At step 0, `from` is 0.
typedef float rp_step_worth(const void *context, uint32_t step, uint32_t from, uint32_t to);

// Gives the choice at each step, for rp_free().
uint8_t *rp_best_path(uint32_t step_count, uint32_t choice_count, rp_step_worth *worth,
                      const void *context);

#endif
