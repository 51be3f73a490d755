#include "base/transport.h"

rp_arrival rp_arrival_copy(rp_arena *arena, const rp_arrival *arrival) {
    rp_arrival copy = *arrival;
    if (arrival->kind == RP_ARRIVAL_PACKET) {
        copy.bytes = rp_arena_copy(arena, arrival->bytes, arrival->size);
    }
    if (arrival->credentials != NULL) {
        copy.credentials = rp_arena_copy(arena, arrival->credentials, sizeof *arrival->credentials);
    }
    return copy;
}
