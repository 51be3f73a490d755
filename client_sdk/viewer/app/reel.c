#include "app/reel.h"

#include "cutscene/transport.h"
#include "scene/say.h"

// Of a frame: so that rounding never gives its neighbour.
static const double nudge = 1e-4;

// 29.97 stands for 30000/1001, and so on.
static double exact_rate(double rate) {
    double slowed = round(rate) * 1000 / 1001;
    return rate != round(rate) && fabs(rate - slowed) < 0.005 ? slowed : rate;
}

static int64_t first_from(const rp_reel *reel, const rp_cutscene *cutscene, uint32_t frame) {
    return (int64_t)ceil(frame * reel->rate / cutscene->rate - nudge);
}

bool rp_reel_choose(rp_reel *reel, const rp_cutscene *cutscene, const rp_view_options *options) {
    rp_cutscene_cut part = {.frame_count = cutscene->frame_count};
    rp_transport start = {0};
    if (options->frame != NULL && !rp_transport_go_to_named(&start, cutscene, options->frame)) {
        return false;
    }
    if (options->cut != NULL) {
        const rp_cutscene_cut *cut = rp_cut_named(cutscene, options->cut, strlen(options->cut));
        if (cut == NULL) {
            return rp_say_failure("--cut: there is no cut \"%s\"; they run from %s to %s",
                                  options->cut, cutscene->cuts[0].name,
                                  cutscene->cuts[cutscene->cut_count - 1].name);
        }
        part = *cut;
    }
    reel->rate = options->render_rate > 0 ? exact_rate(options->render_rate) : cutscene->rate;
    reel->first =
        first_from(reel, cutscene, part.first_frame + rp_transport_frame(&start, cutscene));
    reel->count = first_from(reel, cutscene, part.first_frame + part.frame_count) - reel->first;
    reel->count = options->frames > 0 ? SDL_min(reel->count, options->frames) : reel->count;
    return reel->count > 0 ||
           rp_say_failure("at %g frames a second, no frame begins in that part", reel->rate);
}

double rp_reel_seconds(const rp_reel *reel, int64_t index) {
    return ((double)(reel->first + index) + nudge) / reel->rate;
}
