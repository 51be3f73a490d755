// A cutscene's master and the files of its cuts, which are played if they open.
#include "fuzz/playing.h"

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    bool is_sound = play_cutscene(&files);
    rp_files_release(&files);
    parts_release(&parts);
    return is_sound;
}
