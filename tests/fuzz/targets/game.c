// A game's folder, which is played if it loads.
#include "fuzz/playing.h"

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    bool has_loaded = play_game(&files);
    rp_files_release(&files);
    parts_release(&parts);
    return has_loaded;
}
