// Shows the movie of a pre-rendered cutscene in the place of its picture.
#ifndef RP_VIEWER_MOVIE_PROJECTOR_H
#define RP_VIEWER_MOVIE_PROJECTOR_H

#include "movie/decoder.h"
#include "riposte/cutscenes.h"

// It is ready when zeroed.
typedef struct {
    rp_decoder *decoder;
    const rp_still *still; // NULL if the cutscene is to be drawn
    bool was_tried;
} rp_projector;

// Sets `still`. Only one that `waits` is sure of that very frame. If the movie cannot be played,
// that is a problem of the art, once.
void rp_projector_follow(rp_projector *projector, rp_art *art, const rp_cutscene *cutscene,
                         uint32_t frame, rp_extent window, bool waits);

// It is then ready for another cutscene.
void rp_projector_stop(rp_projector *projector);

#endif
