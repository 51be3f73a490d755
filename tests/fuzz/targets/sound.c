// A WAV file as the viewer reads it, and the length of a WAV or Ogg file as `riposte check` does.
#include "fuzz/fuzz.h"
#include "link/table.h"
#include "review/recordings.h"
#include "sound/wave.h"

#include <stdlib.h>

bool fuzz(const rp_file *input) {
    static const char *const paths[] = {"en/hello.wav", "en/hello.ogg"};
    static const table *silent;
    if (silent == NULL) {
        silent = table_load(&(table_options){.define = ""});
    }
    for (size_t index = 0; index < RP_COUNT_OF(paths); index++) {
        rp_file file = {paths[index], paths[index], input->bytes, input->size};
        rp_review_recording(silent->game, &file, scratch_content(NULL)->report);
    }
    rp_wave wave = {0};
    if (rp_wave_read(&wave, input->bytes, input->size) != NULL) {
        return false;
    }
    FUZZ_REQUIRE(wave.rate >= RP_WAVE_LEAST_RATE && wave.rate <= RP_WAVE_MOST_RATE);
    read_all(wave.samples, wave.count * sizeof *wave.samples);
    free(wave.samples);
    return true;
}
