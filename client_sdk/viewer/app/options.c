#include "app/options.h"

#include "app/bench.h"
#include "app/pacer.h"
#include "scene/say.h"

#include <ctype.h>
#include <getopt.h>
#include <stddef.h>

enum { LEAST_PIXELS = 64, MOST_PIXELS = 8192, NAME_BYTES = 32, SCREENSHOT_FRAMES = 30 };
enum { LANGUAGE_BYTES = 15 };

typedef struct flag flag;

// Sets `field` from `text`, which is NULL for a flag without a value. Prints why it fails.
typedef bool flag_reader(const flag *entry, const char *text, void *field);

struct flag {
    const char *name;
    const char *value; // as the help shows it; NULL if it takes none
    const char *help;
    flag_reader *read;
    size_t offset;    // of its field in rp_view_options
    const char *noun; // for read_text: what it needs
    double most;      // for read_amount, and if it is not 0 for read_count
    double least;     // for read_amount
    double unit;
    rp_view_setting setting; // for read_setting
};

static bool read_switch(const flag *entry, const char *text, void *field) {
    (void)entry;
    (void)text;
    *(bool *)field = true;
    return true;
}

static bool read_text(const flag *entry, const char *text, void *field) {
    *(const char **)field = text;
    return *text != '\0' || entry->noun == NULL ||
           rp_say_failure("--%s needs %s", entry->name, entry->noun);
}

static bool read_name(const flag *entry, const char *text, void *field) {
    *(const char **)field = text;
    return (*text != '\0' && strlen(text) <= NAME_BYTES) ||
           rp_say_failure("--%s needs 1 to %d bytes", entry->name, NAME_BYTES);
}

static bool read_amount(const flag *entry, const char *text, void *field) {
    char *end;
    double number = strtod(text, &end);
    *(double *)field = number * entry->unit;
    return (end != text && *end == '\0' && number >= entry->least && number <= entry->most) ||
           rp_say_failure("--%s needs a number from %g to %g, not \"%s\"", entry->name,
                          entry->least, entry->most, text);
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

static bool read_camera(const flag *entry, const char *text, void *field) {
    (void)entry;
    return rp_tripod_parse(field, text);
}

static bool read_close_up(const flag *entry, const char *text, void *field) {
    bool is_body = strcmp(text, "body") == 0;
    *(rp_close_up *)field = is_body ? RP_CLOSE_UP_BODY : RP_CLOSE_UP_SPEAKER;
    return is_body || strcmp(text, "speaker") == 0 ||
           rp_say_failure("--%s needs body or speaker, not \"%s\"", entry->name, text);
}

static bool read_language(const flag *entry, const char *text, void *field) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '-' || text[length] == '_') {
        length++;
    }
    *(const char **)field = text;
    return (text[length] == '\0' && length > 0 && length <= LANGUAGE_BYTES) ||
           rp_say_failure("--%s needs a language such as en or pt-BR, not \"%s\"", entry->name,
                          text);
}

static bool read_subtitles(const flag *entry, const char *text, void *field) {
    rp_view_options *options = field;
    options->hides_subtitles = strcmp(text, "off") == 0;
    options->subtitles = NULL;
    return options->hides_subtitles || read_language(entry, text, (void *)&options->subtitles);
}

static bool read_size(const flag *entry, const char *text, void *field) {
    rp_extent *size = field;
    const char *rest = text;
    return (take_whole(&rest, 'x', LEAST_PIXELS, MOST_PIXELS, &size->width) &&
            take_whole(&rest, '\0', LEAST_PIXELS, MOST_PIXELS, &size->height)) ||
           rp_say_failure("--%s needs WIDTHxHEIGHT, each from %d to %d, not \"%s\"", entry->name,
                          LEAST_PIXELS, MOST_PIXELS, text);
}

static bool read_count(const flag *entry, const char *text, void *field) {
    const char *rest = text;
    int most = entry->most > 0 ? (int)entry->most : SDL_MAX_SINT32;
    return take_whole(&rest, '\0', 1, most, field) ||
           rp_say_failure("--%s needs a whole number from 1 to %d, not \"%s\"", entry->name, most,
                          text);
}

static bool read_debug(const flag *entry, const char *text, void *field) {
    (void)entry;
    return rp_debug_choice_parse(field, text);
}

static bool read_quality(const flag *entry, const char *text, void *field) {
    rp_view_options *options = field;
    for (rp_quality quality = 0; quality < RP_QUALITIES; quality++) {
        if (strcmp(text, rp_quality_names[quality]) == 0) {
            options->has_setting[RP_SETTING_QUALITY] = true;
            options->settings.values[RP_SETTING_QUALITY] = (float)quality + 1;
            return true;
        }
    }
    return rp_say_failure("--%s needs low, medium or high, not \"%s\"", entry->name, text);
}

// A flag without a value turns its setting on.
static bool read_setting(const flag *entry, const char *text, void *field) {
    rp_view_options *options = field;
    const rp_setting_info *info = &rp_setting_infos[entry->setting];
    char *end = NULL;
    float value = text != NULL ? strtof(text, &end) : 1;
    options->has_setting[entry->setting] = true;
    options->settings.values[entry->setting] = value;
    return text == NULL ||
           (end != text && *end == '\0' && value >= info->least && value <= info->most) ||
           rp_say_failure("--%s needs a number from %g to %g, not \"%s\"", entry->name, info->least,
                          info->most, text);
}

static bool read_wish(const flag *entry, const char *text, void *field) {
    rp_key_wishes *wishes = field;
    size_t length = strcspn(text, "=");
    if (text[length] != '=' || length == 0 || length >= RP_ACTION_NAME_BYTES) {
        return rp_say_failure("--%s needs %s, not \"%s\"", entry->name, entry->value, text);
    }
    char action[RP_ACTION_NAME_BYTES] = "";
    memcpy(action, text, length);
    const char *key = text + length + 1;
    rp_key_wish wish;
    const char *mistake = rp_wish_make(&wish, action, rp_key_device(rp_key_named(key)), key);
    if (mistake != NULL) {
        return rp_say_failure("--bind %s: %s", text, mistake);
    }
    const rp_key_wish *earlier = rp_wishes_clash(wishes, &wish);
    if (earlier != NULL) {
        return rp_say_failure("--bind %s clashes with the earlier one for \"%s\"", text,
                              earlier->action);
    }
    if (wishes->count == RP_MOST_WISHES) {
        return rp_say_failure("--bind may be given at most %d times", RP_MOST_WISHES);
    }
    rp_wishes_add(wishes, &wish);
    return true;
}

static bool read_post(const flag *entry, const char *text, void *field) {
    return rp_post_options_take(field, entry->name, text);
}

#define INTO(field) .offset = offsetof(rp_view_options, field)

// In the order of the help. A reader of several fields has no INTO, and is given all the options.
// clang-format off
static const flag flags[] = {
    {"name", "NAME", "your name, at most 32 bytes (player)", read_name, INTO(name)},
    {"pawn", "NAME", "the pawn to play, as F2 chooses (the game's default)",
     read_text, INTO(pawn), .noun = "a pawn's name"},
    {"token", "TOKEN", "join with this connect token, which names the server",
     read_text, INTO(token)},
    {"session", "NAME", "the session to join (the server chooses)", read_text, INTO(session)},
    {"spectate", NULL, "watch instead of playing", read_switch, INTO(is_spectator)},
    {"cutscene", "FOLDER", "preview this cutscene, with no server",
     read_text, INTO(cutscene), .noun = "a cutscene's folder"},
    {"frame", "FRAME", "stand at this frame of it: N, CUT or CUT:N",
     read_text, INTO(frame), .noun = "a frame's number or a cut's name"},
    {"render", "PATH", "render it to NAME.mp4, or else to a folder of numbered images",
     read_text, INTO(render), .noun = "a movie's or a folder's name"},
    {"cut", "CUT", "render only this cut; or choose with --frame and --frames",
     read_text, INTO(cut), .noun = "a cut's name"},
    {"rate", "N", "render N frames for each second (the cutscene's rate)",
     read_amount, INTO(render_rate), .least = 1, .most = 240, .unit = 1},
    {"burn-subtitles", NULL, "render the subtitles into the pictures",
     read_switch, INTO(burns_subtitles)},
    {"size", "WxH", "the window's size (1280x720)", read_size, INTO(size)},
    {"quality", "PRESET", "low, medium or high (low on a software driver, else high)",
     .read = read_quality},
    {"target-fps", "N", "draw the world smaller when that is needed to hold this rate",
     read_post, INTO(post)},
    {"anti-aliasing", "KIND", "auto, off, fast or fine", read_post, INTO(post)},
    {"supersample", "N", "draw N by N pixels for each, up to 4, for photos", read_post, INTO(post)},
    {"tone", "MAPPER", "plain or aces", read_post, INTO(post)},
    {"exposure", "FACTOR", "multiply the light by this", read_post, INTO(post)},
    {"bloom", "STRENGTH", "from 0 for none to 4", read_post, INTO(post)},
    {"sharp", "RANGE", "FROM:TO in metres, follow:FROM:TO around your body, or all",
     read_post, INTO(post)},
    {"blur", "PERCENT", "the radius outside that range, of the image's height, up to 3",
     read_post, INTO(post)},
    {"art", "FOLDER", "use this game folder's art in place of the server's", read_text, INTO(art)},
    {"stage", "NAME", "use art/stages/NAME.json (that of the level)", read_text, INTO(stage)},
    {"fov", "DEGREES", "the field of view, from the bottom to the top (56)",
     read_setting, .setting = RP_SETTING_FIELD_OF_VIEW},
    {"volume", "PERCENT", "how loud it is (80)", read_setting, .setting = RP_SETTING_VOLUME},
    {"language", "LANGUAGE", "hear lines in this language, such as ja (en)",
     read_language, INTO(language)},
    {"subtitles", "LANGUAGE", "read them in this one, or off (the one that you hear)",
     .read = read_subtitles},
    {"shake", "PERCENT", "how much the camera shakes (100)",
     read_setting, .setting = RP_SETTING_SHAKE},
    {"full-screen", NULL, "fill the screen", read_setting, .setting = RP_SETTING_FULL_SCREEN},
    {"bind", "ACTION=KEY", "such as dodge=Alt, heal=LayerY or move.back=Down; may be repeated",
     read_wish, INTO(settings.wishes)},
    {"settings", "FILE", "keep the menu's settings here (~/.config/riposte/viewer.json)",
     read_text, INTO(settings_path), .noun = "a file's name"},
    {"save-settings", NULL, "keep this run's keys and settings there too",
     read_switch, INTO(saves_settings)},
    {"skeletons", NULL, "draw skeletons over the characters, as F3 does",
     read_switch, INTO(debug.skeletons)},
    {"hit-boxes", NULL, "draw hit boxes, and those that the server tested, as F4 does",
     read_switch, INTO(debug.hit_boxes)},
    {"debug", "LIST", "views, as on F3 to F9, such as net,ghosts,state,passes,link,gbuffer",
     read_debug, INTO(debug)},
    {"fps", "N", "begin N frames a second, without vsync (the display's rate, with it)",
     read_count, INTO(frames_in_second), .most = RP_MOST_FRAMES_IN_SECOND},
    {"vsync", NULL, "wait for the display even with --fps", read_switch, INTO(wants_vsync)},
    {"threads", "N", "pose on this many threads (one for each core, up to 4)",
     read_count, INTO(threads), .most = RP_MAX_POSING_THREADS},
    {"control", "FILE", "use this control rig, and reload it whenever it changes",
     read_text, INTO(control), .noun = "a file's name"},
    {"rtt", "MS", "add this much to the round trip",
     read_amount, INTO(impairment.round_trip_seconds), .most = 5000, .unit = 0.001},
    {"jitter", "MS", "make each packet early or late by up to this much",
     read_amount, INTO(impairment.jitter_seconds), .most = 1000, .unit = 0.001},
    {"loss", "PERCENT", "lose this share of the packets, each way",
     read_amount, INTO(impairment.loss_up), .most = 100, .unit = 0.01},
    {"frames", "N", "leave after N frames with your body in the game", read_count, INTO(frames)},
    {"screenshot", "FILE.png", "save the last of those frames (30 of them by default)",
     read_text, INTO(screenshot), .noun = "a file's name"},
    {"traced", NULL, "find shadows and reflections by rays; slow, and meant for photos",
     read_switch, INTO(is_traced)},
    {"camera", "EYE:TARGET", "look from X,Y,Z at X,Y,Z; after body: they count from your body",
     read_camera, INTO(tripod)},
    {"close-up", "WHO", "look at the face of your body, or of the nearest speaker, as Home does",
     read_close_up, INTO(close_up)},
    {"no-hud", NULL, "draw no panels, menus or text", read_switch, INTO(hides_hud)},
    {"bench", NULL, "time frames; without an address, of the sample game with 28 bots",
     read_switch, INTO(is_bench)},
    {"help", NULL, "show this", read_switch, INTO(wants_help)},
    {"version", NULL, "show the version", read_switch, INTO(wants_version)},
};
// clang-format on

// What getopt_long gives: for a word that is no option, and for the first of the flags.
enum { PLAIN_WORD = 1, FIRST_FLAG = 256, FLAGS = SDL_arraysize(flags) };

void rp_view_print_usage(void) {
    puts("Usage: riposte-view HOST:PORT [OPTION]...\n"
         "       riposte-view --token TOKEN [OPTION]...\n"
         "       riposte-view --cutscene FOLDER [OPTION]...\n"
         "Joins a Riposte server and plays its game in a window, or previews a cutscene.\n");
    for (const flag *entry = flags; entry < flags + FLAGS; entry++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", entry->name,
                 entry->value != NULL ? entry->value : "");
        printf("  %-22s %s\n", form, entry->help);
    }
    puts("\nWASD moves, Ctrl walks, the mouse aims, Tab shows the scores and Esc opens the menu.\n"
         "The bar at the bottom shows the game's own keys.");
}

static bool take_address(rp_view_options *options, const char *text) {
    if (options->address != NULL) {
        return rp_say_failure("one address is enough, but \"%s\" follows \"%s\"", text,
                              options->address);
    }
    options->address = text;
    return true;
}

static bool take_word(rp_view_options *options, int kind, const char *value, const char *word) {
    if (kind >= FIRST_FLAG) {
        const flag *entry = &flags[kind - FIRST_FLAG];
        return entry->read(entry, value, (char *)options + entry->offset);
    }
    switch (kind) {
    case PLAIN_WORD:
        return take_address(options, value);
    case 'h':
        options->wants_help = true;
        return true;
    case ':':
        return rp_say_failure("%s needs a value", word);
    default:
        return rp_say_failure("unknown option \"%s\"; see --help", word);
    }
}

static bool take_words(rp_view_options *options, int count, char **arguments) {
    struct option known[FLAGS + 1] = {0};
    for (int index = 0; index < FLAGS; index++) {
        int value = flags[index].value != NULL ? required_argument : no_argument;
        known[index] = (struct option){flags[index].name, value, NULL, FIRST_FLAG + index};
    }
    while (optind < count) {
        const char *word = arguments[optind];
        int kind = getopt_long(count, arguments, "-:h", known, NULL);
        if (!take_word(options, kind, optarg, word)) {
            return false;
        }
    }
    return true;
}

bool rp_names_movie(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending != NULL && SDL_strcasecmp(ending, ".mp4") == 0;
}

// So that a movie of another kind is not taken for a folder.
static bool check_render_path(const char *path, rp_extent size) {
    if (rp_names_movie(path)) {
        return (size.width % 2 == 0 && size.height % 2 == 0) ||
               rp_say_failure("a movie needs an even --size, not %dx%d", size.width, size.height);
    }
    const char *ending = strrchr(path, '.');
    return ending == NULL || !isalpha((unsigned char)ending[1]) || strchr(ending, '/') != NULL ||
           rp_say_failure(
               "--render makes no \"%s\" files: give NAME.mp4, or end a folder's name with /",
               ending);
}

static bool check_rendering(const rp_view_options *options) {
    if (options->render == NULL) {
        return (options->cut == NULL && options->render_rate == 0 && !options->burns_subtitles) ||
               rp_say_failure("--cut, --rate and --burn-subtitles need --render");
    }
    if (options->cutscene == NULL || options->screenshot != NULL) {
        return rp_say_failure("--render needs --cutscene, and goes with no --screenshot");
    }
    if (options->cut != NULL && options->frame != NULL) {
        return rp_say_failure("give --cut or --frame, but not both");
    }
    if (options->burns_subtitles && (options->hides_subtitles || options->hides_hud)) {
        return rp_say_failure("--burn-subtitles goes with neither --subtitles off nor --no-hud");
    }
    return check_render_path(options->render, options->size);
}

static bool check_purpose(const rp_view_options *options) {
    bool joins = options->address != NULL || options->token != NULL || options->is_bench;
    if (options->cutscene != NULL) {
        return !joins ||
               rp_say_failure(
                   "--cutscene uses no server, so it goes with no address, --token or --bench");
    }
    if (options->frame != NULL) {
        return rp_say_failure("--frame needs --cutscene; --frames counts the frames of a session");
    }
    return joins || rp_say_failure("give the server's HOST:PORT; see --help");
}

bool rp_view_options_parse(rp_view_options *options, int count, char **arguments) {
    *options = (rp_view_options){.impairment.size = sizeof(rp_impairment)};
    if (!take_words(options, count, arguments)) {
        return false;
    }
    if (options->size.width == 0) {
        options->size = options->is_bench ? (rp_extent){RP_BENCH_WIDTH, RP_BENCH_HEIGHT}
                                          : (rp_extent){1280, 720};
    }
    if (options->is_bench) {
        options->frames = RP_BENCH_FRAMES;
        options->frames_in_second = RP_MOST_FRAMES_IN_SECOND;
    }
    options->impairment.loss_down = options->impairment.loss_up;
    options->post.target_rate = options->screenshot == NULL ? options->post.target_rate : 0;
    if (options->screenshot != NULL && options->frames == 0) {
        options->frames = options->cutscene != NULL ? 1 : SCREENSHOT_FRAMES;
    }
    return options->wants_help || options->wants_version ||
           (check_rendering(options) && check_purpose(options));
}
