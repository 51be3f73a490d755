#include "cutscene/transport.h"

#include "scene/say.h"

#include <ctype.h>

// Of a frame: so that rounding never gives the one before.
static const double nudge = 1e-4;

uint32_t rp_transport_frame(const rp_transport *transport, const rp_cutscene *cutscene) {
    return (uint32_t)fmin(transport->seconds * cutscene->rate, cutscene->frame_count - 1);
}

void rp_transport_go_to(rp_transport *transport, const rp_cutscene *cutscene, int64_t frame) {
    transport->seconds =
        ((double)SDL_clamp(frame, 0, (int64_t)cutscene->frame_count - 1) + nudge) / cutscene->rate;
}

const rp_cutscene_cut *rp_cut_named(const rp_cutscene *cutscene, const char *name, size_t length) {
    for (const rp_cutscene_cut *cut = cutscene->cuts; cut < cutscene->cuts + cutscene->cut_count;
         cut++) {
        if (strlen(cut->name) == length && strncmp(cut->name, name, length) == 0) {
            return cut;
        }
    }
    return NULL;
}

// Digits alone are a frame, even where cuts are named by numbers.
bool rp_transport_go_to_named(rp_transport *transport, const rp_cutscene *cutscene,
                              const char *text) {
    const rp_cutscene_cut whole = {.name = "the cutscene", .frame_count = cutscene->frame_count};
    bool is_number = text[strspn(text, "0123456789")] == '\0';
    size_t length = strcspn(text, ":");
    const rp_cutscene_cut *cut = is_number ? &whole : rp_cut_named(cutscene, text, length);
    if (cut == NULL) {
        return rp_say_failure("--frame %s: there is no cut \"%.*s\"; they run from %s to %s", text,
                              (int)length, text, cutscene->cuts[0].name,
                              cutscene->cuts[cutscene->cut_count - 1].name);
    }
    const char *digits = is_number ? text : text[length] == ':' ? text + length + 1 : "0";
    char *end;
    unsigned long frame = strtoul(digits, &end, 10);
    if (!isdigit((unsigned char)*digits) || *end != '\0' || frame >= cut->frame_count) {
        return rp_say_failure("--frame %s: %s has frames 0 to %u", text, cut->name,
                              cut->frame_count - 1);
    }
    rp_transport_go_to(transport, cutscene, cut->first_frame + (int64_t)frame);
    return true;
}

void rp_transport_advance(rp_transport *transport, const rp_cutscene *cutscene, double seconds) {
    transport->seconds += transport->is_playing && !transport->is_dragged ? seconds : 0;
    if (transport->seconds >= cutscene->seconds) {
        transport->is_playing &= transport->loops;
        rp_transport_go_to(transport, cutscene, transport->is_playing ? 0 : cutscene->frame_count);
    }
}

// The start of the next cut; or backwards, of this one, and from its start of the one before.
static int64_t cut_beside(const rp_cutscene *cutscene, int64_t frame, bool is_next) {
    int64_t found = is_next ? cutscene->frame_count : 0;
    for (uint32_t index = 0; index < cutscene->cut_count; index++) {
        int64_t first = cutscene->cuts[index].first_frame;
        found = is_next ? (first > frame ? SDL_min(found, first) : found)
                        : (first < frame ? first : found);
    }
    return found;
}

static void stand_at(rp_transport *transport, const rp_cutscene *cutscene, int64_t frame) {
    transport->is_playing = false;
    rp_transport_go_to(transport, cutscene, frame);
}

static void toggle(rp_transport *transport, const rp_cutscene *cutscene, SDL_Scancode key) {
    transport->loops ^= key == SDL_SCANCODE_L;
    transport->hides_time_line ^= key == SDL_SCANCODE_H;
    transport->is_playing ^= key == SDL_SCANCODE_SPACE;
    bool is_at_end = rp_transport_frame(transport, cutscene) + 1 == cutscene->frame_count;
    if (key == SDL_SCANCODE_SPACE && transport->is_playing && is_at_end) {
        rp_transport_go_to(transport, cutscene, 0);
    }
}

static void press(rp_transport *transport, const rp_cutscene *cutscene,
                  const SDL_KeyboardEvent *event) {
    enum { STRIDE = 10 };
    int64_t frame = rp_transport_frame(transport, cutscene);
    int64_t step = (event->keysym.mod & KMOD_SHIFT) != 0 ? STRIDE : 1;
    SDL_Scancode key = event->keysym.scancode;
    if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT) {
        stand_at(transport, cutscene, key == SDL_SCANCODE_LEFT ? frame - step : frame + step);
    } else if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        stand_at(transport, cutscene, cut_beside(cutscene, frame, key == SDL_SCANCODE_DOWN));
    } else if (key == SDL_SCANCODE_HOME || key == SDL_SCANCODE_END) {
        stand_at(transport, cutscene, key == SDL_SCANCODE_HOME ? 0 : cutscene->frame_count);
    } else if (event->repeat == 0) {
        toggle(transport, cutscene, key);
    }
}

static void drag(rp_transport *transport, const rp_cutscene *cutscene, int x, rp_rectangle track) {
    if (transport->is_dragged) {
        double share = ((double)x + 0.5 - (double)track.x) / (double)track.width;
        rp_transport_go_to(transport, cutscene, (int64_t)(share * cutscene->frame_count));
    }
}

void rp_transport_hear(rp_transport *transport, const rp_cutscene *cutscene, const SDL_Event *event,
                       rp_rectangle track) {
    if (event->type == SDL_KEYDOWN) {
        press(transport, cutscene, &event->key);
    } else if (event->type == SDL_MOUSEWHEEL) {
        stand_at(transport, cutscene,
                 (int64_t)rp_transport_frame(transport, cutscene) - event->wheel.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        float below_top = (float)event->button.y - track.y;
        transport->is_dragged =
            !transport->hides_time_line && fabsf(below_top - track.height / 2) <= track.height;
        drag(transport, cutscene, event->button.x, track);
    } else if (event->type == SDL_MOUSEMOTION) {
        drag(transport, cutscene, event->motion.x, track);
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        transport->is_dragged = false;
    }
}
