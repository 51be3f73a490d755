// An expression, as the value of an effect that a body has from its start.
#include "fuzz/playing.h"

#include <string.h>

bool fuzz(const rp_file *input) {
    rp_arena *arena = scratch_content(NULL)->arena;
    const char *text = rp_value_print(
        arena, &(rp_value){.kind = RP_VALUE_TEXT, .text = (const char *)input->bytes});
    const char *effect =
        rp_arena_format(arena,
                        "{\"duration\": \"infinite\", \"period\": 0.1,"
                        " \"modifiers\": [{\"attribute\": \"Stamina\", \"value\": %s}]}",
                        text);
    rp_files files = files_over_part("effects/recovery.json", effect, strlen(effect));
    bool has_loaded = play_game(&files);
    rp_files_release(&files);
    return has_loaded;
}
