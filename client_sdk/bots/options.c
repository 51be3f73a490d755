#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BOTS = 10000,
    MAX_DUELLISTS = 100,
    MAX_DELAY_MS = 5000,
    MAX_SECONDS = 10000000,
    MAX_MATCHES = 1000000,
    MAX_PORTS = 256
};

static const char usage[] =
    "Usage: riposte-bots HOST:PORT [OPTION...]\n"
    "Joins a Riposte server with bots that play whatever game it runs.\n"
    "\n"
    "  --count N             how many bots (default 1)\n"
    "  --seconds S           leave this long after the last has joined\n"
    "  --matches N           leave when this many matches have ended\n"
    "  --rtt MS[-MS]         add to the round trip; a range is spread over the bots\n"
    "  --jitter MS           make each packet early or late by up to this much\n"
    "  --loss PERCENT        lose packets, each way\n"
    "  --duplicate PERCENT   deliver packets twice\n"
    "  --reorder PERCENT     deliver packets out of order\n"
    "  --seed N              for the bots' choices and the impairments (default 1)\n"
    "  --send NAME=TEXT,...  send one of the game's messages on joining; the bots\n"
    "                        take the texts in turn\n"
    "  --duel PAWN,...       every pair of these fights in a session of its own\n"
    "  --session NAME,...    join these sessions; the bots take them in turn\n"
    "  --sessions N          the same for the sessions named 1 to N\n"
    "  --ports N             the server has N workers, on PORT and the next ones\n"
    "  --spectate            watch instead of playing\n"
    "  --key-file FILE       issue each bot a connect token with this key\n"
    "  --tokens FILE         use these tokens, one a line; HOST:PORT may be left out\n"
    "  --json FILE           also write the summary as JSON\n"
    "  --help, --version\n"
    "\n"
    "Without --seconds or --matches, the bots play until Ctrl-C.\n"
    "Exit status: 0, or 1 if a bot failed to join or was dropped, or 2 for a bad argument.\n";

static const struct option flags[] = {
    {"count", required_argument, NULL, 'c'},
    {"seconds", required_argument, NULL, 's'},
    {"matches", required_argument, NULL, 'm'},
    {"rtt", required_argument, NULL, 't'},
    {"jitter", required_argument, NULL, 'j'},
    {"loss", required_argument, NULL, 'l'},
    {"duplicate", required_argument, NULL, 'd'},
    {"reorder", required_argument, NULL, 'r'},
    {"seed", required_argument, NULL, 'e'},
    {"send", required_argument, NULL, 'n'},
    {"json", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {"session", required_argument, NULL, 'S'},
    {"sessions", required_argument, NULL, 'N'},
    {"ports", required_argument, NULL, 'P'},
    {"spectate", no_argument, NULL, 'W'},
    {"key-file", required_argument, NULL, 'K'},
    {"tokens", required_argument, NULL, 'T'},
    {"duel", required_argument, NULL, 'D'},
    {0},
};

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("riposte-bots: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nTry riposte-bots --help.\n", stderr);
    va_end(arguments);
    exit(RP_BOTS_EXIT_USAGE);
}

// Returns the text after the number, or NULL if it does not begin with one in the range.
static const char *scan_number(const char *text, double least, double most, double *number) {
    char *rest = NULL;
    *number = strtod(text, &rest);
    return rest != text && *number >= least && *number <= most ? rest : NULL;
}

static bool is_end(const char *rest) {
    return rest != NULL && *rest == '\0';
}

static double read_number(const char *flag, const char *text, double least, double most) {
    double number = 0;
    if (!is_end(scan_number(text, least, most, &number))) {
        refuse("%s takes a number from %.10g to %.10g, not \"%s\"", flag, least, most, text);
    }
    return number;
}

static uint32_t read_whole(const char *flag, const char *text, uint32_t least, uint32_t most) {
    double number = 0;
    if (!is_end(scan_number(text, least, most, &number)) || number != floor(number)) {
        refuse("%s takes a whole number from %u to %u, not \"%s\"", flag, least, most, text);
    }
    return (uint32_t)number;
}

static void read_round_trips(rp_bots_options *options, const char *text) {
    const char *rest = scan_number(text, 0, MAX_DELAY_MS, &options->least_round_trip_ms);
    options->most_round_trip_ms = options->least_round_trip_ms;
    if (rest != NULL && *rest == '-') {
        rest = scan_number(rest + 1, options->least_round_trip_ms, MAX_DELAY_MS,
                           &options->most_round_trip_ms);
    }
    if (!is_end(rest)) {
        refuse("--rtt takes milliseconds from 0 to %d, or a rising range such as 20-200, "
               "not \"%s\"",
               MAX_DELAY_MS, text);
    }
}

static void read_message(rp_bots_options *options, char *text) {
    char *sign = strchr(text, '=');
    if (sign == NULL || sign == text) {
        refuse("--send takes NAME=TEXT, not \"%s\"", text);
    }
    if (options->message != NULL) {
        refuse("--send can be given only once");
    }
    *sign = '\0';
    options->message = text;
    options->texts = sign + 1;
}

static void read_server(rp_bots_options *options, const char *text) {
    if (options->server != NULL) {
        refuse("expected one server, but got \"%s\" and \"%s\"", options->server, text);
    }
    options->server = text;
}

static uint32_t count_items(const char *list) {
    uint32_t count = 1;
    for (; *list != '\0'; list++) {
        count += *list == ',';
    }
    return count;
}

static void read_session_names(rp_bots_options *options, const char *text) {
    options->sessions = text;
    options->session_count = count_items(text);
}

static void arrange_duels(rp_bots_options *options) {
    uint32_t pawns = count_items(options->duellists);
    if (pawns < 2 || pawns > MAX_DUELLISTS) {
        refuse("--duel takes from 2 to %d pawns, with commas between them", MAX_DUELLISTS);
    }
    if (options->count != 1 || options->session_count > 0 || options->token_file != NULL ||
        options->are_spectators) {
        refuse("--duel decides how many bots join, and where");
    }
    options->count = pawns * (pawns - 1);
    options->session_count = options->count / 2;
}

static bool read_entry_flag(rp_bots_options *options, int flag, const char *value) {
    switch (flag) {
    case 'S':
        read_session_names(options, value);
        return true;
    case 'N':
        options->sessions = NULL;
        options->session_count = read_whole("--sessions", value, 1, MAX_BOTS);
        return true;
    case 'P':
        options->port_count = read_whole("--ports", value, 1, MAX_PORTS);
        return true;
    case 'D':
        options->duellists = value;
        return true;
    case 'W':
        options->are_spectators = true;
        return true;
    case 'K':
        options->key_file = value;
        return true;
    case 'T':
        options->token_file = value;
        return true;
    default:
        return false;
    }
}

static void read_flag(rp_bots_options *options, int flag, char *value, const char *word) {
    switch (flag) {
    case 'c':
        options->count = read_whole("--count", value, 1, MAX_BOTS);
        break;
    case 's':
        options->seconds = read_number("--seconds", value, 0.01, MAX_SECONDS);
        break;
    case 'm':
        options->matches = read_whole("--matches", value, 1, MAX_MATCHES);
        break;
    case 't':
        read_round_trips(options, value);
        break;
    case 'j':
        options->jitter_ms = read_number("--jitter", value, 0, MAX_DELAY_MS);
        break;
    case 'l':
        options->loss_percent = read_number("--loss", value, 0, 100);
        break;
    case 'd':
        options->duplicate_percent = read_number("--duplicate", value, 0, 100);
        break;
    case 'r':
        options->reorder_percent = read_number("--reorder", value, 0, 100);
        break;
    case 'e':
        options->seed = read_whole("--seed", value, 0, UINT32_MAX);
        break;
    case 'n':
        read_message(options, value);
        break;
    case 'o':
        options->json_path = value;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case 'v':
        puts("riposte-bots " RP_VERSION);
        exit(EXIT_SUCCESS);
    case ':':
        refuse("%s needs a value", word);
    case '?':
        refuse("unknown option \"%s\"", word);
    default:
        read_server(options, value);
    }
}

rp_bots_options rp_bots_options_read(int count, char **arguments) {
    rp_bots_options options = {.count = 1, .port_count = 1, .seed = 1};
    // The leading dash keeps the arguments in order, so the word at fault is the next one.
    for (int next = optind, flag; (flag = getopt_long(count, arguments, "-:h", flags, NULL)) != -1;
         next = optind) {
        if (!read_entry_flag(&options, flag, optarg)) {
            read_flag(&options, flag, optarg, arguments[next]);
        }
    }
    for (int index = optind; index < count; index++) {
        read_server(&options, arguments[index]);
    }
    if (options.duellists != NULL) {
        arrange_duels(&options);
    }
    if (options.token_file != NULL && (options.key_file != NULL || options.session_count > 0 ||
                                       options.port_count > 1 || options.are_spectators)) {
        refuse("with --tokens, each token says where and how its bot joins");
    }
    if (options.server == NULL && options.token_file == NULL) {
        refuse("name a server, such as 127.0.0.1:7777");
    }
    return options;
}

bool rp_bots_are_impaired(const rp_bots_options *options) {
    return options->most_round_trip_ms > 0 || options->jitter_ms > 0 || options->loss_percent > 0 ||
           options->duplicate_percent > 0 || options->reorder_percent > 0;
}

rp_impairment rp_bots_impairment(const rp_bots_options *options, uint32_t number) {
    double place = options->count > 1 ? (double)number / (options->count - 1) : 0.5;
    double spread_ms = options->most_round_trip_ms - options->least_round_trip_ms;
    return (rp_impairment){
        .size = sizeof(rp_impairment),
        .round_trip_seconds = (options->least_round_trip_ms + place * spread_ms) / 1000,
        .jitter_seconds = options->jitter_ms / 1000,
        .loss_up = options->loss_percent / 100,
        .loss_down = options->loss_percent / 100,
        .duplication = options->duplicate_percent / 100,
        .reordering = options->reorder_percent / 100,
        .seed = options->seed * MAX_BOTS + number,
    };
}

// The list starts again after its last item.
static const char *take_in_turn(const char *list, uint32_t number, size_t *size) {
    const char *text = list;
    for (uint32_t turn = 0; turn < number; turn++) {
        const char *comma = strchr(text, ',');
        text = comma != NULL ? comma + 1 : list;
    }
    *size = strcspn(text, ",");
    return text;
}

// A server deals its first sessions out to its workers in turn.
uint32_t rp_bots_port_offset(const rp_bots_options *options, uint32_t number) {
    uint32_t place = options->session_count > 0 ? number % options->session_count : number;
    return place % options->port_count;
}

bool rp_bots_session(const rp_bots_options *options, uint32_t number, char *name, size_t size) {
    if (options->sessions != NULL) {
        size_t length = 0;
        const char *text = take_in_turn(options->sessions, number, &length);
        snprintf(name, size, "%.*s", (int)length, text);
    } else if (options->session_count > 0) {
        snprintf(name, size, "%u", number % options->session_count + 1);
    }
    return options->session_count > 0;
}

// The first half of the bots are the first of each session's pair.
const char *rp_bots_duellist(const rp_bots_options *options, uint32_t number, size_t *size) {
    uint32_t later_pawns = count_items(options->duellists) - 1;
    uint32_t pair = number % options->session_count;
    uint32_t first = 0;
    for (; pair >= later_pawns; later_pawns--) {
        pair -= later_pawns;
        first++;
    }
    return take_in_turn(options->duellists,
                        number < options->session_count ? first : first + 1 + pair, size);
}

const char *rp_bots_text(const rp_bots_options *options, uint32_t number, size_t *size) {
    return take_in_turn(options->texts, number, size);
}
