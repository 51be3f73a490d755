#include "debug/choice.h"

#include "scene/say.h"

typedef struct {
    const char *name;
    SDL_Scancode key;
    int step;
} named_view;

static const named_view views[] = {{"skeletons", SDL_SCANCODE_F3, 1},
                                   {"hit-boxes", SDL_SCANCODE_F4, 1},
                                   {"ghosts", SDL_SCANCODE_F5, 1},
                                   {"state", SDL_SCANCODE_F6, 1},
                                   {"gbuffer", SDL_SCANCODE_F7, RP_SHOWS_ALL_CHANNELS},
                                   {"passes", SDL_SCANCODE_F8, RP_TIMING_QUERIES},
                                   {"exact-passes", SDL_SCANCODE_F8, RP_TIMING_EXACT},
                                   {"net", SDL_SCANCODE_F9, RP_NET_GRAPH},
                                   {"link", SDL_SCANCODE_F9, RP_NET_GRAPH_AND_SLIDERS}};

enum { VIEWS = SDL_arraysize(views), NAMES = VIEWS + RP_CHANNELS };

static named_view view_at(int index) {
    int channel = index - VIEWS;
    return index < VIEWS ? views[index]
                         : (named_view){rp_surface_channel_names[channel], SDL_SCANCODE_F7,
                                        RP_SHOWS_FIRST_CHANNEL + channel};
}

static int cycled(int step, int by, int steps) {
    return (step + by + steps) % steps;
}

// Moves the key's view on by so many steps: from where it is, or from hidden.
static bool turn(rp_debug_choice *choice, const rp_debug_choice *from, SDL_Scancode key, int by) {
    switch (key) {
    case SDL_SCANCODE_F3:
        choice->skeletons = !from->skeletons;
        return true;
    case SDL_SCANCODE_F4:
        choice->hit_boxes = !from->hit_boxes;
        return true;
    case SDL_SCANCODE_F5:
        choice->ghosts = !from->ghosts;
        return true;
    case SDL_SCANCODE_F6:
        choice->state = !from->state;
        return true;
    case SDL_SCANCODE_F7:
        choice->channels = cycled(from->channels, by, RP_SHOWS_FIRST_CHANNEL + RP_CHANNELS);
        return true;
    case SDL_SCANCODE_F8:
        choice->passes = (rp_timing_mode)cycled((int)from->passes, by, RP_TIMING_EXACT + 1);
        return true;
    case SDL_SCANCODE_F9:
        choice->net = (rp_net_view)cycled((int)from->net, by, RP_NET_GRAPH_AND_SLIDERS + 1);
        return true;
    default:
        return false;
    }
}

static bool refuse(const char *name, size_t length) {
    char known[512] = "";
    for (int index = 0; index < NAMES; index++) {
        SDL_strlcat(known, index > 0 ? ", " : "", sizeof known);
        SDL_strlcat(known, view_at(index).name, sizeof known);
    }
    return rp_say_failure("--debug has no view \"%.*s\"; it has %s", (int)SDL_min(length, 40), name,
                          known);
}

static bool add_view(rp_debug_choice *choice, const char *name, size_t length) {
    for (int index = 0; index < NAMES; index++) {
        named_view view = view_at(index);
        if (strlen(view.name) == length && strncmp(view.name, name, length) == 0) {
            return turn(choice, &(rp_debug_choice){0}, view.key, view.step);
        }
    }
    return refuse(name, length);
}

bool rp_debug_choice_parse(rp_debug_choice *choice, const char *list) {
    do {
        size_t length = strcspn(list, ",");
        if (!add_view(choice, list, length)) {
            return false;
        }
        list += length;
    } while (*list++ == ',');
    return true;
}

bool rp_debug_choice_press(rp_debug_choice *choice, SDL_Keysym key) {
    return turn(choice, choice, key.scancode, (key.mod & KMOD_SHIFT) != 0 ? -1 : 1);
}
