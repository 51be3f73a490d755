#include "stage/troupe.h"

#include <string.h>

uint32_t rp_troupe_clip(rp_troupe *troupe, rp_art *art, const rp_datum *name) {
    const char *text = rp_art_text(art, name, NULL);
    if (text == NULL) {
        return 0;
    }
    for (uint32_t index = 0; index < troupe->clip_count; index++) {
        if (strcmp(rp_art_text(art, troupe->clips[index], ""), text) == 0) {
            return index;
        }
    }
    if (!rp_art_has_room(art, name, troupe->clip_count, RP_TROUPE_CLIPS, "clips in a crowd")) {
        return 0;
    }
    troupe->clips[troupe->clip_count] = name;
    return (uint32_t)troupe->clip_count++;
}
