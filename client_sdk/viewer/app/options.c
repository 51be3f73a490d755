#include "app/options.h"

#include "app/say.h"

#include <ctype.h>
#include <getopt.h>

enum { LEAST_PIXELS = 64, MOST_PIXELS = 8192, NAME_BYTES = 32, SCREENSHOT_FRAMES = 30 };

const char rp_view_usage[] =
    "Usage: riposte-view HOST:PORT [OPTION]...\n"
    "       riposte-view --token TOKEN [OPTION]...\n"
    "Joins a Riposte server and plays its game in a window.\n"
    "\n"
    "  --name NAME            your name, at most 32 bytes (player)\n"
    "  --pawn NAME            the pawn to play, as F2 chooses (the game's default)\n"
    "  --token TOKEN          join with this connect token, which names the server\n"
    "  --session NAME         the session to join (the server chooses)\n"
    "  --spectate             watch instead of playing\n"
    "  --size WxH             the window's size (1280x720)\n"
    "  --quality PRESET       low, medium or high (low on a software driver, else high)\n"
    "  --art FOLDER           take art/ and models/ from this game folder\n"
    "  --bind BUTTON=KEY      such as dodge=Alt or heal=MMB; may be repeated\n"
    "  --skeletons            draw skeletons over the characters, as F3 does\n"
    "  --hit-boxes            draw hit boxes, and those that the server tested, as F4 does\n"
    "  --control FILE         use this control rig, and reload it whenever it changes\n"
    "  --rtt MS               add this much to the round trip\n"
    "  --jitter MS            make each packet early or late by up to this much\n"
    "  --loss PERCENT         lose this share of the packets, each way\n"
    "  --frames N             leave after N frames with your body in the game\n"
    "  --screenshot FILE.png  save the last of those frames (30 of them by default)\n"
    "  --help, --version\n"
    "\n"
    "WASD moves, Ctrl walks, the mouse aims, Tab shows the scores and Esc frees the mouse.\n"
    "The bar at the bottom shows the game's own keys.\n";

// What getopt_long gives for a word that is no option, when its list starts with '-'.
enum { PLAIN_WORD = 1 };

static const struct option flags[] = {
    {"name", required_argument, NULL, 'n'},    {"size", required_argument, NULL, 's'},
    {"quality", required_argument, NULL, 'q'}, {"art", required_argument, NULL, 'a'},
    {"bind", required_argument, NULL, 'b'},    {"rtt", required_argument, NULL, 'r'},
    {"jitter", required_argument, NULL, 'j'},  {"loss", required_argument, NULL, 'l'},
    {"frames", required_argument, NULL, 'f'},  {"screenshot", required_argument, NULL, 'p'},
    {"help", no_argument, NULL, 'h'},          {"skeletons", no_argument, NULL, 'k'},
    {"control", required_argument, NULL, 'c'}, {"hit-boxes", no_argument, NULL, 'x'},
    {"pawn", required_argument, NULL, 'w'},    {"version", no_argument, NULL, 'v'},
    {"token", required_argument, NULL, 'T'},   {"session", required_argument, NULL, 'S'},
    {"spectate", no_argument, NULL, 'W'},      {0}};

static bool parse_amount(const char *flag, const char *text, double most, double unit,
                         double *amount) {
    char *end;
    double number = strtod(text, &end);
    *amount = number * unit;
    return (end != text && *end == '\0' && number >= 0 && number <= most) ||
           rp_say_failure("%s needs a number from 0 to %g, not \"%s\"", flag, most, text);
}

// Reads digits that `terminator` follows, and moves past both.
static bool take_whole(const char **text, char terminator, int least, int most, int *whole) {
    char *end;
    long number = strtol(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || *end != terminator || number < least || number > most) {
        return false;
    }
    *whole = (int)number;
    *text = end + 1;
    return true;
}

static bool parse_size(const char *text, rp_extent *size) {
    const char *rest = text;
    return (take_whole(&rest, 'x', LEAST_PIXELS, MOST_PIXELS, &size->width) &&
            take_whole(&rest, '\0', LEAST_PIXELS, MOST_PIXELS, &size->height)) ||
           rp_say_failure("--size needs WIDTHxHEIGHT, each from %d to %d, not \"%s\"", LEAST_PIXELS,
                          MOST_PIXELS, text);
}

static bool parse_frames(const char *text, int *frames) {
    const char *rest = text;
    return take_whole(&rest, '\0', 1, SDL_MAX_SINT32, frames) ||
           rp_say_failure("--frames needs a whole number from 1 to %d, not \"%s\"", SDL_MAX_SINT32,
                          text);
}

static bool parse_quality(const char *text, rp_view_options *options) {
    for (rp_quality quality = 0; quality < RP_QUALITIES; quality++) {
        if (strcmp(text, rp_quality_names[quality]) == 0) {
            options->has_quality = true;
            options->quality = quality;
            return true;
        }
    }
    return rp_say_failure("--quality needs low, medium or high, not \"%s\"", text);
}

static bool add_wish(rp_view_options *options, const rp_binding_wish *wish, const char *text) {
    for (size_t index = 0; index < options->wish_count; index++) {
        const rp_binding_wish *earlier = &options->wishes[index];
        if (earlier->key == wish->key || SDL_strcasecmp(earlier->button, wish->button) == 0) {
            return rp_say_failure("--bind %s clashes with the earlier one for \"%s\"", text,
                                  earlier->button);
        }
    }
    if (options->wish_count == RP_MOST_BINDINGS) {
        return rp_say_failure("--bind may be given at most %d times", RP_MOST_BINDINGS);
    }
    options->wishes[options->wish_count++] = *wish;
    return true;
}

static bool parse_wish(const char *text, rp_view_options *options) {
    size_t length = strcspn(text, "=");
    if (text[length] != '=' || length == 0 || length >= RP_BUTTON_NAME_BYTES) {
        return rp_say_failure("--bind needs BUTTON=KEY, not \"%s\"", text);
    }
    rp_binding_wish wish = {.key = rp_key_named(text + length + 1)};
    memcpy(wish.button, text, length);
    if (wish.key == RP_KEY_NONE) {
        return rp_say_failure("--bind %s: no such key; try Q, 1, F1, Space, Alt or MMB", text);
    }
    if (rp_key_is_reserved(wish.key)) {
        return rp_say_failure(
            "--bind %s: the viewer keeps WASD, Ctrl, Tab, Enter, F1 to F4 and Esc", text);
    }
    return add_wish(options, &wish, text);
}

static bool take_address(rp_view_options *options, const char *text) {
    if (options->address != NULL) {
        return rp_say_failure("one address is enough, but \"%s\" follows \"%s\"", text,
                              options->address);
    }
    options->address = text;
    return true;
}

static bool take_flag(rp_view_options *options, int flag, const char *value, const char *word) {
    rp_impairment *impairment = &options->impairment;
    switch (flag) {
    case PLAIN_WORD:
        return take_address(options, value);
    case 'n':
        options->name = value;
        return (*value != '\0' && strlen(value) <= NAME_BYTES) ||
               rp_say_failure("--name needs 1 to %d bytes", NAME_BYTES);
    case 'T':
        options->token = value;
        return true;
    case 'S':
        options->session = value;
        return true;
    case 'W':
        options->is_spectator = true;
        return true;
    case 's':
        return parse_size(value, &options->size);
    case 'q':
        return parse_quality(value, options);
    case 'a':
        options->art = value;
        return true;
    case 'b':
        return parse_wish(value, options);
    case 'k':
        options->wants_skeletons = true;
        return true;
    case 'x':
        options->wants_hit_boxes = true;
        return true;
    case 'w':
        options->pawn = value;
        return *value != '\0' || rp_say_failure("--pawn needs a pawn's name");
    case 'c':
        options->control = value;
        return *value != '\0' || rp_say_failure("--control needs a file's name");
    case 'r':
        return parse_amount("--rtt", value, 5000, 0.001, &impairment->round_trip_seconds);
    case 'j':
        return parse_amount("--jitter", value, 1000, 0.001, &impairment->jitter_seconds);
    case 'l':
        return parse_amount("--loss", value, 100, 0.01, &impairment->loss_up);
    case 'f':
        return parse_frames(value, &options->frames);
    case 'p':
        options->screenshot = value;
        return *value != '\0' || rp_say_failure("--screenshot needs a file's name");
    case 'h':
        options->wants_help = true;
        return true;
    case 'v':
        options->wants_version = true;
        return true;
    case ':':
        return rp_say_failure("%s needs a value", word);
    default:
        return rp_say_failure("unknown option \"%s\"; see --help", word);
    }
}

bool rp_view_options_parse(rp_view_options *options, int count, char **arguments) {
    *options = (rp_view_options){.size = {1280, 720}, .impairment.size = sizeof(rp_impairment)};
    while (optind < count) {
        const char *word = arguments[optind];
        int flag = getopt_long(count, arguments, "-:h", flags, NULL);
        if (!take_flag(options, flag, optarg, word)) {
            return false;
        }
    }
    options->impairment.loss_down = options->impairment.loss_up;
    if (options->screenshot != NULL && options->frames == 0) {
        options->frames = SCREENSHOT_FRAMES;
    }
    return options->address != NULL || options->token != NULL || options->wants_help ||
           options->wants_version || rp_say_failure("give the server's HOST:PORT; see --help");
}
