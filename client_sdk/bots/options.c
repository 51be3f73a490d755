#include "options.h"

#include "arguments.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DUELLISTS = 100, MAX_SECONDS = 10000000, MAX_MATCHES = 1000000 };

// The parts of the plan that the flags fill in.
typedef struct {
    rp_bots_options *options;
    rp_load_plan *plan;
    rp_load_plan_server *server;
    rp_load_plan_group *group;
    rp_load_plan_link *link;
    rp_load_plan_stage stay;
    const char *key_file;
    const char *token_file;
} draft;

static const char usage[] =
    "Usage: riposte-bots HOST:PORT [OPTION...]\n"
    "Joins a Riposte server with bots that play whatever game it runs.\n"
    "\n"
    "  --count N             how many bots (default 1)\n"
    "  --light               bots that predict nothing and play blind; far cheaper\n"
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
    "Exit status: 0, or 1 if a bot failed to join or was dropped, or 2 for a bad argument.\n"
    "\n"
    "For load tests, each with its own --help:\n"
    "  riposte-bots run PLAN.json   runs a plan of stages, and judges its thresholds\n"
    "  riposte-bots report          shows a run's record again\n"
    "  riposte-bots compare         shows two runs side by side\n"
    "  riposte-bots merge           joins the records of a run's shards\n";

static const struct option flags[] = {
    {"count", required_argument, NULL, 'c'},     {"seconds", required_argument, NULL, 's'},
    {"matches", required_argument, NULL, 'm'},   {"rtt", required_argument, NULL, 't'},
    {"jitter", required_argument, NULL, 'j'},    {"loss", required_argument, NULL, 'l'},
    {"duplicate", required_argument, NULL, 'd'}, {"reorder", required_argument, NULL, 'r'},
    {"seed", required_argument, NULL, 'e'},      {"send", required_argument, NULL, 'n'},
    {"json", required_argument, NULL, 'o'},      {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},         {"session", required_argument, NULL, 'S'},
    {"sessions", required_argument, NULL, 'N'},  {"ports", required_argument, NULL, 'P'},
    {"spectate", no_argument, NULL, 'W'},        {"key-file", required_argument, NULL, 'K'},
    {"tokens", required_argument, NULL, 'T'},    {"duel", required_argument, NULL, 'D'},
    {"light", no_argument, NULL, 'L'},           {0},
};

static void read_round_trips(rp_load_plan_link *link, const char *text) {
    const char *rest =
        rp_bots_scan_number(text, 0, RP_PLAN_MAX_DELAY_MS, &link->least_round_trip_ms);
    link->most_round_trip_ms = link->least_round_trip_ms;
    if (rest != NULL && *rest == '-') {
        rest = rp_bots_scan_number(rest + 1, link->least_round_trip_ms, RP_PLAN_MAX_DELAY_MS,
                                   &link->most_round_trip_ms);
    }
    if (rest == NULL || *rest != '\0') {
        rp_bots_refuse("--rtt takes milliseconds from 0 to %d, or a rising range such as 20-200, "
                       "not \"%s\"",
                       RP_PLAN_MAX_DELAY_MS, text);
    }
}

static rp_load_plan_texts split_at_commas(rp_arena *arena, const char *list) {
    rp_load_plan_texts texts = {RP_ARENA_NEW(arena, const char *, strlen(list) + 1), 0};
    for (char *rest = rp_arena_copy(arena, list, strlen(list)); rest != NULL;) {
        texts.items[texts.count++] = strsep(&rest, ",");
    }
    return texts;
}

static void read_message(draft *self, const char *text) {
    rp_arena *arena = &self->plan->arena;
    const char *sign = strchr(text, '=');
    if (sign == NULL || sign == text) {
        rp_bots_refuse("--send takes NAME=TEXT, not \"%s\"", text);
    }
    if (self->group->message_count > 0) {
        rp_bots_refuse("--send can be given only once");
    }
    self->group->messages = RP_ARENA_NEW(arena, rp_load_plan_message, 1);
    self->group->messages[self->group->message_count++] = (rp_load_plan_message){
        rp_arena_copy(arena, text, (size_t)(sign - text)), split_at_commas(arena, sign + 1)};
}

static void read_server(rp_load_plan_server *server, const char *text) {
    if (server->address != NULL) {
        rp_bots_refuse("expected one server, but got \"%s\" and \"%s\"", server->address, text);
    }
    server->address = text;
}

static bool read_entry_flag(draft *self, int flag, const char *value) {
    switch (flag) {
    case 'S':
        self->server->sessions = split_at_commas(&self->plan->arena, value);
        return true;
    case 'N':
        self->server->sessions = rp_load_plan_number_sessions(
            self->plan, rp_bots_read_whole("--sessions", value, 1, RP_PLAN_MAX_SESSIONS));
        return true;
    case 'P':
        self->server->port_count = rp_bots_read_whole("--ports", value, 1, RP_PLAN_MAX_PORTS);
        return true;
    case 'D':
        self->plan->duellists = split_at_commas(&self->plan->arena, value);
        return true;
    case 'W':
        self->group->behaviour = RP_BEHAVIOUR_SPECTATOR;
        return true;
    case 'K':
        self->key_file = value;
        return true;
    case 'T':
        self->token_file = value;
        return true;
    default:
        return false;
    }
}

static bool read_link_flag(rp_load_plan_link *link, int flag, const char *value) {
    switch (flag) {
    case 't':
        read_round_trips(link, value);
        return true;
    case 'j':
        link->jitter_ms = rp_bots_read_number("--jitter", value, 0, RP_PLAN_MAX_DELAY_MS);
        return true;
    case 'l':
        link->loss_percent = rp_bots_read_number("--loss", value, 0, 100);
        return true;
    case 'd':
        link->duplicate_percent = rp_bots_read_number("--duplicate", value, 0, 100);
        return true;
    case 'r':
        link->reorder_percent = rp_bots_read_number("--reorder", value, 0, 100);
        return true;
    default:
        return false;
    }
}

static void read_flag(void *context, int flag, const char *value) {
    draft *self = context;
    if (read_entry_flag(self, flag, value) || read_link_flag(self->link, flag, value)) {
        return;
    }
    switch (flag) {
    case 'c':
        self->stay.players = rp_bots_read_whole("--count", value, 1, RP_PLAN_MAX_BOTS);
        break;
    case 'L':
        self->group->is_light = true;
        break;
    case 's':
        self->stay.seconds = rp_bots_read_number("--seconds", value, 0.01, MAX_SECONDS);
        break;
    case 'm':
        self->stay.matches = rp_bots_read_whole("--matches", value, 1, MAX_MATCHES);
        break;
    case 'e':
        self->plan->seed = rp_bots_read_whole("--seed", value, 0, UINT32_MAX);
        break;
    case 'n':
        read_message(self, value);
        break;
    case 'o':
        self->options->json_path = value;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case 'v':
        puts("riposte-bots " RP_VERSION);
        exit(EXIT_SUCCESS);
    default:
        read_server(self->server, value);
    }
}

static bool says_how_to_join(const draft *self) {
    return self->server->sessions.count > 0 || self->group->behaviour == RP_BEHAVIOUR_SPECTATOR;
}

static void arrange_duels(draft *self) {
    uint32_t pawns = self->plan->duellists.count;
    if (pawns < 2 || pawns > MAX_DUELLISTS) {
        rp_bots_refuse("--duel takes from 2 to %d pawns, with commas between them", MAX_DUELLISTS);
    }
    if (self->stay.players != 1 || says_how_to_join(self) || self->token_file != NULL) {
        rp_bots_refuse("--duel decides how many bots join, and where");
    }
    if (self->group->is_light) {
        rp_bots_refuse("light bots are blind, and cannot duel");
    }
    self->stay.players = pawns * (pawns - 1);
    self->server->sessions = rp_load_plan_number_sessions(self->plan, self->stay.players / 2);
}

static void arrange_tokens(draft *self) {
    if (self->token_file != NULL) {
        if (self->key_file != NULL || says_how_to_join(self) || self->server->port_count > 1) {
            rp_bots_refuse("with --tokens, each token says where and how its bot joins");
        }
        self->plan->token_source = RP_TOKENS_FROM_FILE;
        self->plan->token_path = self->token_file;
    } else if (self->server->address == NULL) {
        rp_bots_refuse("name a server, such as 127.0.0.1:7777");
    } else if (self->key_file != NULL) {
        self->plan->token_source = RP_TOKENS_FROM_KEY;
        self->plan->token_path = self->key_file;
    }
}

void rp_bots_options_read(int count, char **arguments, rp_bots_options *options) {
    *options = (rp_bots_options){.plan = rp_load_plan_blank()};
    rp_load_plan *plan = &options->plan;
    plan->name = "flags";
    plan->absence_seconds = INFINITY;
    *RP_LIST_PUSH(plan->servers) = (rp_load_plan_server){.port_count = 1};
    *RP_LIST_PUSH(plan->groups) = (rp_load_plan_group){.share = 1};
    *RP_LIST_PUSH(plan->links) = (rp_load_plan_link){.name = "custom", .share = 1};
    draft self = {
        .options = options,
        .plan = plan,
        .server = plan->servers.items,
        .group = plan->groups.items,
        .link = plan->links.items,
        .stay = {.name = "hold", .kind = RP_STAGE_HOLD, .players = 1, .seconds = INFINITY}};
    rp_bots_read_flags(count, arguments, flags, read_flag, &self);
    if (plan->duellists.count > 0) {
        arrange_duels(&self);
    }
    arrange_tokens(&self);
    *RP_LIST_PUSH(plan->stages) =
        (rp_load_plan_stage){.name = "ramp", .players = self.stay.players};
    *RP_LIST_PUSH(plan->stages) = self.stay;
}
