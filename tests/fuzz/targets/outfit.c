// A description of hair, cloth and helper bones, which a role in a cutscene wears.
#include "fuzz/playing.h"

bool fuzz(const rp_file *input) {
    rp_files files = files_over_part("art/secondary/wardrobe.json", input->bytes, input->size);
    bool is_sound = play_cutscene(&files);
    rp_files_release(&files);
    return is_sound;
}
