#include "voice/best_path.h"

#include "base/memory.h"

#include <float.h>

// The best path that ends in each choice.
typedef struct {
    double worth[RP_MAX_PATH_CHOICES];
    uint8_t previous[RP_MAX_PATH_CHOICES];
} path_ends;

uint8_t *rp_best_path(uint32_t step_count, uint32_t choice_count, rp_step_worth *worth,
                      const void *context) {
    path_ends *ends = rp_allocate((size_t)step_count + 1, sizeof *ends);
    for (uint32_t step = 0; step < step_count; step++) {
        path_ends *next = &ends[step + 1];
        for (uint32_t to = 0; to < choice_count; to++) {
            next->worth[to] = -DBL_MAX;
            for (uint32_t from = 0; from < (step == 0 ? 1 : choice_count); from++) {
                double total = ends[step].worth[from] + worth(context, step, from, to);
                if (total > next->worth[to]) {
                    next->worth[to] = total;
                    next->previous[to] = (uint8_t)from;
                }
            }
        }
    }
    uint32_t choice = 0;
    for (uint32_t other = 1; other < choice_count; other++) {
        choice = ends[step_count].worth[other] > ends[step_count].worth[choice] ? other : choice;
    }
    uint8_t *path = rp_allocate(step_count, 1);
    for (uint32_t step = step_count; step > 0; step--) {
        path[step - 1] = (uint8_t)choice;
        choice = ends[step].previous[choice];
    }
    rp_free(ends);
    return path;
}
