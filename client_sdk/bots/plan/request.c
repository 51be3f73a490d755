#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): strptime

#include "request.h"

#include "arguments.h"
#include "clock.h"
#include "complaint.h"
#include "reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t count;
    const char *items[RP_PLAN_MAX_SERVERS];
} repeated_flag;

// Each text is NULL if it was not given.
typedef struct {
    rp_load_plan_request *request;
    const char *path;
    repeated_flag addresses;
    repeated_flag admins;
    const char *tokens;
    const char *key_file;
    const char *admin_token_file;
    const char *seed;
} given_flags;

static const char usage[] =
    "Usage: riposte-bots run PLAN.json [OPTION...]\n"
    "Runs a load test, and judges it by the plan's thresholds.\n"
    "\n"
    "  --server HOST:PORT       in place of the plan's servers; once for each\n"
    "  --admin URL              their admin APIs, in the same order\n"
    "  --tokens none|admin|key  where the bots get connect tokens\n"
    "  --admin-token-file FILE  the API's bearer token; or set RIPOSTE_ADMIN_TOKEN\n"
    "  --key-file FILE          sign tokens with this key\n"
    "  --seed N                 in place of the plan's\n"
    "  --find-capacity          search for the most players that keep the thresholds\n"
    "  --shard I/N              run one of N parts of the plan, numbered from 0\n"
    "  --start-at TIME          seconds since 1970, or 2026-12-31T08:00:00Z\n"
    "  --json FILE              write the record, for compare and merge\n"
    "  --html FILE              write a page with plots\n"
    "  --check                  only read the plan, and print who would join when\n"
    "\n"
    "Ctrl-C ends the run with a report.\n"
    "Exit status: 0 if the thresholds were kept, 1 if not, 2 for a mistake in the plan or\n"
    "the arguments, or 3 if the run was interrupted or this program was the limit.\n";

static const struct option flags[] = {
    {"server", required_argument, NULL, 's'},   {"admin", required_argument, NULL, 'a'},
    {"tokens", required_argument, NULL, 't'},   {"admin-token-file", required_argument, NULL, 'b'},
    {"key-file", required_argument, NULL, 'k'}, {"seed", required_argument, NULL, 'e'},
    {"find-capacity", no_argument, NULL, 'f'},  {"shard", required_argument, NULL, 'p'},
    {"start-at", required_argument, NULL, 'w'}, {"json", required_argument, NULL, 'j'},
    {"html", required_argument, NULL, 'm'},     {"check", no_argument, NULL, 'c'},
    {"help", no_argument, NULL, 'h'},           {0},
};

static void repeat(repeated_flag *flag, const char *value) {
    if (flag->count == RP_PLAN_MAX_SERVERS) {
        rp_bots_refuse("a plan has at most %d servers", RP_PLAN_MAX_SERVERS);
    }
    flag->items[flag->count++] = value;
}

static void read_shard(rp_load_plan *plan, const char *text) {
    double index = 0;
    double count = 0;
    const char *rest = rp_bots_scan_number(text, 0, RP_PLAN_MAX_SHARDS, &index);
    rest = rest != NULL && *rest == '/'
               ? rp_bots_scan_number(rest + 1, index + 1, RP_PLAN_MAX_SHARDS, &count)
               : NULL;
    if (rest == NULL || *rest != '\0' || index != floor(index) || count != floor(count)) {
        rp_bots_refuse("--shard takes I/N, where I is from 0 to N - 1 and N at most %d, not \"%s\"",
                       RP_PLAN_MAX_SHARDS, text);
    }
    plan->shard = (uint32_t)index;
    plan->shard_count = (uint32_t)count;
}

static double read_start(const char *text) {
    const double latest_seconds = 1e10;
    struct tm date = {0};
    double seconds = 0;
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S%z", &date);
    if (rest != NULL) {
        long offset = date.tm_gmtoff;
        seconds = (double)(timegm(&date) - offset);
    } else {
        rest = rp_bots_scan_number(text, 1, latest_seconds, &seconds);
    }
    if (rest == NULL || *rest != '\0' || seconds < 1) {
        rp_bots_refuse("--start-at takes seconds since 1970, or a time such as "
                       "2026-12-31T08:00:00Z, not \"%s\"",
                       text);
    }
    return seconds;
}

static bool read_override(given_flags *given, int flag, const char *value) {
    switch (flag) {
    case 's':
        repeat(&given->addresses, value);
        return true;
    case 'a':
        repeat(&given->admins, value);
        return true;
    case 't':
        given->tokens = value;
        return true;
    case 'b':
        given->admin_token_file = value;
        return true;
    case 'k':
        given->key_file = value;
        return true;
    case 'e':
        given->seed = value;
        return true;
    default:
        return false;
    }
}

static void read_flag(void *context, int flag, const char *value) {
    given_flags *given = context;
    rp_load_plan_request *request = given->request;
    if (read_override(given, flag, value)) {
        return;
    }
    switch (flag) {
    case 'f':
        request->finds_capacity = true;
        break;
    case 'p':
        read_shard(&request->plan, value);
        break;
    case 'w':
        request->start = read_start(value);
        break;
    case 'j':
        request->json_path = value;
        break;
    case 'm':
        request->html_path = value;
        break;
    case 'c':
        request->only_checks = true;
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    default:
        if (given->path != NULL) {
            rp_bots_refuse(
                "expected one plan, but got \"%s\" and \"%s\"; name a server with --server",
                given->path, value);
        }
        given->path = value;
    }
}

static bool read_plan(rp_load_plan *plan, const char *path) {
    rp_report report = {0};
    rp_load_plan_read(plan, path, &report);
    for (uint32_t index = 0; index < report.findings.count; index++) {
        fprintf(stderr, "%s\n", rp_report_describe(&report, &report.findings.items[index]));
    }
    bool is_sound = report.error_count == 0;
    rp_report_release(&report);
    return is_sound;
}

// Each takes the sessions and ports of the plan's servers in turn. A new address never keeps the
// plan's admin, which is another server's.
static bool override_servers(rp_load_plan *plan, const repeated_flag *addresses,
                             const repeated_flag *admins) {
    uint32_t count = addresses->count > 0 ? addresses->count : admins->count;
    if (admins->count > 0 && admins->count != count) {
        return rp_bots_complain("give --admin once for each --server, or not at all");
    }
    uint32_t planned_count = plan->servers.count;
    for (uint32_t index = planned_count; index < count; index++) {
        rp_load_plan_server like = plan->servers.items[index % planned_count];
        like.address = NULL;
        *RP_LIST_PUSH(plan->servers) = like;
    }
    plan->servers.count = count > 0 ? count : planned_count;
    for (uint32_t index = 0; index < count; index++) {
        rp_load_plan_server *server = &plan->servers.items[index];
        server->address = addresses->count > 0 ? addresses->items[index] : server->address;
        server->admin =
            admins->count > 0 ? rp_load_plan_admin_url(plan, admins->items[index]) : NULL;
        if (admins->count > 0 && server->admin == NULL) {
            return rp_bots_complain("--admin takes a URL such as http://127.0.0.1:7780, not \"%s\"",
                                    admins->items[index]);
        }
    }
    return true;
}

static rp_token_source read_token_source(const char *text) {
    for (rp_token_source source = 0; rp_token_source_names[source] != NULL; source++) {
        if (strcmp(text, rp_token_source_names[source]) == 0) {
            return source;
        }
    }
    rp_bots_refuse("--tokens takes none, admin or key, not \"%s\"", text);
}

static void override_tokens(rp_load_plan *plan, const given_flags *given) {
    if (given->admin_token_file != NULL) {
        plan->admin_token_path = given->admin_token_file;
        plan->token_source = RP_TOKENS_FROM_ADMIN;
    }
    if (given->key_file != NULL) {
        plan->token_path = given->key_file;
        plan->token_source = RP_TOKENS_FROM_KEY;
    }
    if (given->tokens != NULL) {
        plan->token_source = read_token_source(given->tokens);
    }
}

static bool check_way_in(const rp_load_plan *plan) {
    bool asks_admin = plan->token_source == RP_TOKENS_FROM_ADMIN;
    for (uint32_t index = 0; index < plan->servers.count; index++) {
        const rp_load_plan_server *server = &plan->servers.items[index];
        if (asks_admin && server->admin == NULL) {
            return rp_bots_complain(
                "tokens come from the admin API, so server %u needs \"admin\" or --admin",
                index + 1);
        }
        if (!asks_admin && server->address == NULL) {
            return rp_bots_complain("server %u needs \"address\" or --server", index + 1);
        }
    }
    return plan->token_source != RP_TOKENS_FROM_KEY || plan->token_path != NULL ||
           rp_bots_complain("signing tokens needs \"key_file\" or --key-file");
}

static bool is_of_server(const rp_threshold *threshold) {
    switch (threshold->statistic) {
    case RP_STATISTIC_PLAYERS:
        return false;
    case RP_STATISTIC_TOTAL:
    case RP_STATISTIC_RATIO:
        return threshold->total >= RP_TOTAL_SERVER_TICKS_LATE;
    default:
        return threshold->measure >= RP_MEASURE_SERVER_TICK_MS;
    }
}

// What nothing will measure is better said now than after half an hour.
static bool check_measurable(const rp_load_plan_request *request) {
    const rp_load_plan *plan = &request->plan;
    bool has_admin = false;
    for (uint32_t index = 0; index < plan->servers.count; index++) {
        has_admin |= plan->servers.items[index].admin != NULL;
    }
    for (uint32_t index = 0; index < plan->thresholds.count; index++) {
        const rp_threshold *threshold = &plan->thresholds.items[index];
        if (!has_admin && is_of_server(threshold)) {
            return rp_bots_complain("\"%s\" needs the server's metrics: give \"admin\" or --admin",
                                    threshold->text);
        }
        if (request->finds_capacity && plan->capacity.leaves_per_minute == 0 &&
            threshold->statistic >= RP_STATISTIC_PERCENTILE &&
            threshold->measure == RP_MEASURE_JOIN_MS) {
            return rp_bots_complain(
                "\"%s\" needs joins during each try: give \"capacity\" some \"leaves_per_minute\"",
                threshold->text);
        }
    }
    return true;
}

static bool check_size(const rp_load_plan_request *request, const char *path) {
    const rp_load_plan *plan = &request->plan;
    if (request->finds_capacity && plan->capacity.least_players == 0) {
        return rp_bots_complain(
            "--find-capacity needs a \"capacity\" in %s, such as {\"from\": 8, \"to\": 500}", path);
    }
    if (request->finds_capacity && plan->shard_count > 1) {
        return rp_bots_complain("--find-capacity runs in one process, so it takes no --shard");
    }
    if (!request->finds_capacity && plan->stages.count == 0 && !request->only_checks) {
        return rp_bots_complain("%s has no stages; did you mean --find-capacity?", path);
    }
    uint32_t players = rp_load_plan_request_players(request);
    uint32_t least_shards = (players + RP_PLAN_MAX_BOTS - 1) / RP_PLAN_MAX_BOTS;
    return plan->shard_count >= least_shards || request->only_checks ||
           rp_bots_complain(
               "a process runs at most %d bots, so %u players need --shard with %u parts or more",
               RP_PLAN_MAX_BOTS, players, least_shards);
}

static bool check_start(const rp_load_plan_request *request) {
    double late_seconds = rp_clock_seconds(CLOCK_REALTIME) - request->start;
    if (request->start == 0 || fabs(late_seconds) < 1) {
        return true;
    }
    if (late_seconds < 0) {
        fprintf(stderr, "Starting in %.0f s.\n", -late_seconds);
        return true;
    }
    if (request->finds_capacity || late_seconds >= rp_load_plan_seconds(&request->plan)) {
        return rp_bots_complain("--start-at was %.0f s ago, which is too late", late_seconds);
    }
    fprintf(stderr, "--start-at was %.0f s ago, so that much of the plan is left out.\n",
            late_seconds);
    return true;
}

bool rp_load_plan_request_read(int count, char **arguments, rp_load_plan_request *request) {
    *request = (rp_load_plan_request){.plan = rp_load_plan_blank()};
    rp_load_plan *plan = &request->plan;
    given_flags given = {.request = request};
    rp_bots_read_flags(count, arguments, flags, read_flag, &given);
    if (given.path == NULL) {
        rp_bots_refuse("name a plan: riposte-bots run PLAN.json");
    }
    if (!read_plan(plan, given.path) || !override_servers(plan, &given.addresses, &given.admins)) {
        return false;
    }
    override_tokens(plan, &given);
    if (given.seed != NULL) {
        plan->seed = rp_bots_read_whole("--seed", given.seed, 0, UINT32_MAX);
    }
    return check_size(request, given.path) &&
           (request->only_checks ||
            (check_way_in(plan) && check_measurable(request) && check_start(request)));
}

uint32_t rp_load_plan_request_players(const rp_load_plan_request *request) {
    const rp_load_plan *plan = &request->plan;
    return request->finds_capacity || plan->stages.count == 0 ? plan->capacity.most_players
                                                              : rp_load_plan_peak(plan);
}
