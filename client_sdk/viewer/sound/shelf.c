#include "sound/shelf.h"

#include "sound/ogg.h"

#include <stdlib.h>
#include <string.h>

bool rp_wave_shelf_is_full(const rp_wave_shelf *shelf) {
    return shelf->count == RP_MOST_WAVES || shelf->sample_count >= RP_MOST_SAMPLES;
}

const rp_shelved_wave *rp_wave_shelf_take(rp_wave_shelf *shelf, const void *bytes, size_t size) {
    for (size_t index = 0; index < shelf->count; index++) {
        if (shelf->items[index].file == bytes) {
            return &shelf->items[index];
        }
    }
    if (rp_wave_shelf_is_full(shelf)) {
        return NULL;
    }
    rp_shelved_wave *item = &shelf->items[shelf->count++];
    bool is_ogg = size >= 4 && memcmp(bytes, "OggS", 4) == 0;
    item->file = bytes;
    item->fault =
        is_ogg ? rp_ogg_read(&item->wave, bytes, size) : rp_wave_read(&item->wave, bytes, size);
    shelf->sample_count += item->wave.count;
    return item;
}

void rp_wave_shelf_release(rp_wave_shelf *shelf) {
    for (size_t index = 0; index < shelf->count; index++) {
        free(shelf->items[index].wave.samples);
    }
    memset(shelf, 0, sizeof *shelf);
}
