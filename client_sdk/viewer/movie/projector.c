#include "movie/projector.h"

#include <limits.h>
#include <stdio.h>

enum { BRIEF_MILLISECONDS = 5, MOST_PIXELS = 1920 * 1080 };

static void give_up(rp_projector *projector, rp_art *art, const rp_cutscene *cutscene,
                    const char *cause) {
    char problem[1024];
    snprintf(problem, sizeof problem,
             "the movie \"%.128s\" cannot be played, so the cutscene is drawn: %s", cutscene->movie,
             cause);
    rp_art_complain_of_file(art, cutscene->folder, problem);
    rp_projector_stop(projector);
    projector->was_tried = true;
}

static void load(rp_projector *projector, rp_art *art, const rp_cutscene *cutscene) {
    char path[PATH_MAX];
    size_t size = 0;
    snprintf(path, sizeof path, "%s/%s", cutscene->folder, cutscene->movie);
    const void *bytes = rp_art_file(art, path, &size);
    bytes = bytes != NULL ? bytes : rp_art_file(art, cutscene->movie, &size);
    projector->was_tried = true;
    projector->decoder = bytes != NULL ? rp_decoder_open(bytes, size, cutscene->rate) : NULL;
    if (projector->decoder == NULL) {
        give_up(projector, art, cutscene,
                bytes == NULL ? "the art has no such file" : "there is no memory for it");
    }
}

void rp_projector_follow(rp_projector *projector, rp_art *art, const rp_cutscene *cutscene,
                         uint32_t frame, rp_extent window, bool waits) {
    if (!projector->was_tried && cutscene->movie[0] != '\0') {
        load(projector, art, cutscene);
    }
    if (projector->decoder == NULL) {
        return;
    }
    float share = sqrtf(MOST_PIXELS / ((float)window.width * (float)window.height));
    rp_extent size = rp_extent_scaled(window, fminf(share, 1));
    projector->still =
        rp_decoder_take(projector->decoder, frame, size, waits ? INT32_MAX : BRIEF_MILLISECONDS);
    if (projector->still == NULL) {
        give_up(projector, art, cutscene, rp_decoder_fault(projector->decoder));
    }
}

void rp_projector_stop(rp_projector *projector) {
    rp_decoder_close(projector->decoder);
    *projector = (rp_projector){0};
}
