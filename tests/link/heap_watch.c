// The linker sends the session's tick, its outlet and the heap through the functions here.
#include "link/heap_watch.h"

#include "net/delay_line.h"
#include "sim/session.h"

void __real_rp_session_tick(rp_session *session);
void __wrap_rp_session_tick(rp_session *session);
void __real_rp_delay_line_put(rp_delay_line *line, double due, const rp_arrival *arrival);
void __wrap_rp_delay_line_put(rp_delay_line *line, double due, const rp_arrival *arrival);
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);

static bool is_simulating;
_Atomic uint32_t allocations_in_ticks;
_Atomic uint32_t allocations_elsewhere;

static void count_allocation(void) {
    allocations_in_ticks += is_simulating;
    allocations_elsewhere += !is_simulating;
}

void __wrap_rp_session_tick(rp_session *session) {
    is_simulating = true;
    __real_rp_session_tick(session);
    is_simulating = false;
}

void __wrap_rp_delay_line_put(rp_delay_line *line, double due, const rp_arrival *arrival) {
    bool was_simulating = is_simulating;
    is_simulating = false;
    __real_rp_delay_line_put(line, due, arrival);
    is_simulating = was_simulating;
}

void *__wrap_malloc(size_t size) {
    count_allocation();
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    count_allocation();
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    count_allocation();
    return __real_realloc(memory, size);
}
