#include "cli/serve_settings.h"

#include "host/a2s.h"
#include "host/trace.h"
#include "net/letters.h"

#include <uv.h>

enum { USUAL_MAX_SESSIONS = 16, LONGEST_DRAIN_SECONDS = 86400 };

// Each subject adds its own flags.
typedef struct {
    rp_flag flags[RP_MAX_FLAGS];
    uint32_t count;
} flag_list;

static void add_flags(flag_list *list, const rp_flag *flags) {
    for (; flags->name != NULL && list->count + 1 < RP_MAX_FLAGS; flags++) {
        list->flags[list->count++] = *flags;
    }
}

static void add_network_flags(flag_list *list, rp_host_options *host) {
    const rp_flag flags[] = {
        {"--listen", "HOST:PORT", "Where the first worker listens (127.0.0.1:7777)",
         .text = &host->listen},
        {"--advertise", "HOST[:PORT]", "Where clients reach that, behind NAT or in a container",
         .text = &host->advertise},
        {"--workers", "N", "Threads that run sessions, each on the next port (1)",
         .whole = &host->worker_count, .minimum = 1, .maximum = RP_MAX_WORKERS},
        {0},
    };
    add_flags(list, flags);
}

static void add_door_flags(flag_list *list, rp_door_settings *door) {
    const rp_flag flags[] = {
        {"--key-file", "FILE", "The keys of connect tokens (or RIPOSTE_KEYS has them)",
         .text = &door->key_file},
        {"--open", NULL, "Let in clients without a token, from anywhere",
         .is_given = &door->is_open},
        {"--joins-per-minute", "N", "Tries to join from one IP address (60; 0: any number)",
         .whole = &door->joins_a_minute, .maximum = UINT32_MAX},
        {"--connections-per-address", "N", "From one IP address at once (32; 0: any number)",
         .whole = &door->connections_an_address, .maximum = UINT32_MAX},
        {"--exempt", "RANGES", "Addresses without those two limits, or none (127.0.0.0/8)",
         .text = &door->exempt},
        {0},
    };
    add_flags(list, flags);
}

static void add_websocket_flags(flag_list *list, rp_websocket_settings *websocket) {
    const rp_flag flags[] = {
        {"--websocket", "[HOST:]PORT", "Listen there for browsers too; a port alone is on loopback",
         .text = &websocket->listen},
        {"--websocket-url", "URL", "Where browsers reach that, as the API tells them",
         .text = &websocket->url},
        {"--websocket-certificate", "FILE", "Serve wss:// with this chain of certificates, as PEM",
         .text = &websocket->certificate_file},
        {"--websocket-key", "FILE", "Its private key, as PEM", .text = &websocket->key_file},
        {"--websocket-proxy", "RANGES", "Proxies that do TLS, whose X-Forwarded-For is believed",
         .text = &websocket->proxies},
        {"--websocket-origins", "LIST", "The sites whose pages may connect, or local",
         .text = &websocket->origins},
        {0},
    };
    add_flags(list, flags);
}

static bool check_websocket(const char *command, const rp_websocket_settings *websocket) {
    bool has_details = websocket->url != NULL || websocket->certificate_file != NULL ||
                       websocket->key_file != NULL || websocket->proxies != NULL ||
                       websocket->origins != NULL;
    if (has_details && websocket->listen == NULL) {
        rp_usage_error(command, "the other --websocket options need --websocket [HOST:]PORT");
        return false;
    }
    return true;
}

static void add_session_flags(flag_list *list, rp_host_options *host) {
    const rp_flag flags[] = {
        {"--sessions", "N", "Sessions to open at the start (1)", .whole = &host->session_count,
         .maximum = RP_MAX_SESSIONS},
        {"--max-sessions", "N", "The most sessions at once (16, or --sessions if that is more)",
         .whole = &host->max_sessions, .minimum = 1, .maximum = RP_MAX_SESSIONS},
        {"--max-players", "N", "The most players in a session, 1 to 1024 (64)",
         .whole = &host->terms.max_players, .minimum = 1, .maximum = RP_MAX_PLAYERS},
        {"--mode", "NAME", "The mode to play (the game's)", .text = &host->terms.mode},
        {"--difficulty", "NAME", "One of the mode's difficulties (the mode's)",
         .text = &host->terms.difficulty},
        {"--level", "NAME", "The level to play (the game's)", .text = &host->terms.level},
        {"--pawn", "NAME", "The pawn of a player who has chosen none (the game's)",
         .text = &host->terms.pawn},
        {"--tick-rate", "N", "Ticks a second, 20 to 128 (the game's)", .whole = &host->tick_rate,
         .minimum = RP_MIN_TICK_RATE, .maximum = RP_MAX_TICK_RATE},
        {"--seed", "N", "The seed of chance (another each time)", .whole = &host->seed,
         .maximum = UINT32_MAX},
        {0},
    };
    add_flags(list, flags);
}

static void add_seat_flags(flag_list *list, rp_host_options *host) {
    const uint32_t day_seconds = 86400;
    const rp_flag flags[] = {
        {"--max-spectators", "N", "The most spectators in a session, 0 to 256 (8)",
         .whole = &host->terms.max_spectators, .maximum = RP_MAX_SPECTATORS},
        {"--idle-seconds", "N", "Drop a player who does nothing for so long (300; 0: never)",
         .whole = &host->idle_seconds, .maximum = day_seconds},
        {"--grace-seconds", "N", "How long a dropped player may take to resume, 0 to 600 (30)",
         .whole = &host->grace_seconds, .maximum = RP_MAX_GRACE_SECONDS},
        {0},
    };
    add_flags(list, flags);
}

static void add_life_flags(flag_list *list, rp_host_options *host) {
    const rp_flag flags[] = {
        {"--matches", "N", "Stop after N finished matches in all (0: never)",
         .whole = &host->match_limit, .maximum = UINT32_MAX},
        {"--drain-seconds", "N", "How long matches may go on after SIGTERM (600)",
         .whole = &host->drain_seconds, .maximum = LONGEST_DRAIN_SECONDS},
        {"--log-json", NULL, "Write the log as JSON lines", .is_given = &host->logs_json},
        {0},
    };
    add_flags(list, flags);
}

static void add_store_flags(flag_list *list, rp_host_options *host) {
    const rp_flag flags[] = {
        {"--data", "DIR", "Where to keep players and results (riposte-data)",
         .text = &host->data_folder},
        {"--webhook", "URL", "Where to post each result", .text = &host->webhook.url},
        {"--webhook-secret", "TEXT", "What signs those; better given in the environment",
         .text = &host->webhook.secret},
        {"--webhook-seconds", "N", "How long to go on posting when the server stops (10)",
         .whole = &host->webhook.flush_seconds, .maximum = LONGEST_DRAIN_SECONDS},
        {0},
    };
    add_flags(list, flags);
}

static bool is_address_or_port(const char *word) {
    return strchr(word, ':') != NULL || word[strspn(word, "0123456789")] == '\0';
}

static void add_admin_flags(flag_list *list, rp_admin_options *admin) {
    const rp_flag flags[] = {
        {"--admin", "[[HOST:]PORT]", "Serve the HTTP API and metrics (127.0.0.1:7780)",
         .is_given = &admin->is_wanted, .text = &admin->listen, .is_value = is_address_or_port},
        {"--admin-token-file", "FILE", "Its bearer token (admin.token in the data folder)",
         .text = &admin->token_file},
        {"--admin-token", "TEXT", "That token itself; better given as RIPOSTE_ADMIN_TOKEN",
         .text = &admin->token},
        {"--admin-name", "NAME", "The name by which a proxy asks for it on loopback",
         .text = &admin->name},
        {0},
    };
    add_flags(list, flags);
}

static void add_browser_flags(flag_list *list, rp_host_options *host) {
    const rp_flag flags[] = {
        {"--server-name", "TEXT", "What server browsers show (the game's name)",
         .text = &host->server_name},
        {"--no-a2s", NULL, "Do not answer their A2S_INFO query", .is_given = &host->ignores_a2s},
        {0},
    };
    add_flags(list, flags);
}

static bool check_server_name(const char *name) {
    if (name != NULL && !rp_is_plain_text(name, strlen(name), RP_MAX_A2S_TEXT_BYTES)) {
        rp_usage_error("serve",
                       "--server-name takes 1 to %d bytes of UTF-8, without control characters",
                       RP_MAX_A2S_TEXT_BYTES);
        return false;
    }
    return true;
}

static void add_agones_flags(flag_list *list, rp_agones_options *agones) {
    const rp_flag flags[] = {
        {"--agones", NULL, "Be a GameServer of Agones, with sessions only while allocated",
         .is_given = &agones->is_wanted},
        {"--agones-reuse", NULL, "Return to the pool after the last session, and do not shut down",
         .is_given = &agones->is_reused},
        {"--agones-wait-seconds", "N", "How long a session may be empty there (60)",
         .whole = &agones->wait_seconds, .minimum = 1, .maximum = LONGEST_DRAIN_SECONDS},
        {0},
    };
    add_flags(list, flags);
}

static void add_replay_flags(flag_list *list, rp_replay_settings *replays) {
    const rp_flag flags[] = {
        {"--no-replays", NULL, "Do not record sessions in DIR/replays",
         .is_given = &replays->is_off},
        {"--replay-megabytes", "N", "The most that replays take; the oldest go first (1024)",
         .whole = &replays->megabytes, .minimum = 1, .maximum = UINT32_MAX},
        {"--replay-days", "N", "Delete a replay after N days (0: only to make room)",
         .whole = &replays->days, .maximum = UINT16_MAX},
        {0},
    };
    add_flags(list, flags);
}

static void add_trace_flags(flag_list *list, rp_serve_settings *settings) {
    const rp_flag flags[] = {
        {"--trace", "FILE", "Write a trace for Perfetto, from when a session first runs",
         .text = &settings->trace_file},
        {"--trace-seconds", "N", "How long that is, 1 to 60 (5)", .whole = &settings->trace_seconds,
         .minimum = 1, .maximum = RP_MAX_TRACE_SECONDS},
        {0},
    };
    add_flags(list, flags);
}

static void leave_sessions_to_agones(rp_serve_settings *settings) {
    settings->agones.session_count = settings->host.session_count;
    settings->host.session_count = 0;
}

static bool settle_session_count(rp_host_options *host) {
    if (host->max_sessions == 0) {
        host->max_sessions = rp_max_u32(host->session_count, USUAL_MAX_SESSIONS);
    }
    if (host->session_count > host->max_sessions) {
        rp_usage_error("serve", "--sessions is %u, but --max-sessions only %u", host->session_count,
                       host->max_sessions);
        return false;
    }
    return true;
}

static const rp_door_settings usual_door = {
    .joins_a_minute = 60, .connections_an_address = 32, .exempt = "127.0.0.0/8"};

static rp_serve_settings usual_settings(void) {
    return (rp_serve_settings){.host = {.listen = "127.0.0.1:7777",
                                        .data_folder = "riposte-data",
                                        .webhook.flush_seconds = 10,
                                        .worker_count = 1,
                                        .replays.megabytes = 1024,
                                        .session_count = 1,
                                        .door = usual_door,
                                        .terms.max_players = 64,
                                        .terms.max_spectators = 8,
                                        .idle_seconds = 300,
                                        .grace_seconds = 30,
                                        .seed = (uint32_t)uv_hrtime(),
                                        .drain_seconds = 600},
                               .trace_seconds = RP_USUAL_TRACE_SECONDS,
                               .agones.wait_seconds = 60};
}

bool rp_serve_settings_read(rp_serve_settings *settings, rp_arguments *arguments) {
    *settings = usual_settings();
    const char *config = NULL;
    flag_list list = {
        .flags = {{"--config", "FILE", "A JSON file of these settings", .text = &config},
                  {"--game", "DIR", "The same as GAME", .text = &settings->game_folder},
                  {"--watch", NULL, "Reload the game whenever its files change",
                   .is_given = &settings->watches},
                  rp_module_flag(&settings->libraries)},
        .count = 4};
    add_network_flags(&list, &settings->host);
    add_door_flags(&list, &settings->host.door);
    add_websocket_flags(&list, &settings->host.websocket);
    add_session_flags(&list, &settings->host);
    add_admin_flags(&list, &settings->admin);
    add_seat_flags(&list, &settings->host);
    add_life_flags(&list, &settings->host);
    add_store_flags(&list, &settings->host);
    add_replay_flags(&list, &settings->host.replays);
    add_trace_flags(&list, settings);
    add_browser_flags(&list, &settings->host);
    add_agones_flags(&list, &settings->agones);
    const rp_usage usage = {
        .command = "serve",
        .operands = "[GAME]",
        .about = "Hosts matches of the game in the folder GAME, or of the sample game, until "
                 "interrupted.\nAn option that is not given, such as --max-players, comes from the "
                 "environment\n(RIPOSTE_MAX_PLAYERS), or else from the --config file "
                 "(\"max_players\").",
        .most_operands = 1,
        .flags = list.flags,
        .settings = &settings->arena};
    if (!rp_arguments_parse(arguments, &usage)) {
        return false;
    }
    settings->game_folder = arguments->count > 0 ? arguments->words[0] : settings->game_folder;
    settings->host.game_folder = settings->game_folder;
    settings->host.modules = &settings->modules;
    if (settings->watches && settings->game_folder == NULL) {
        rp_usage_error("serve", "--watch needs a GAME folder; `riposte new` makes one");
        return false;
    }
    if (!settle_session_count(&settings->host) || !check_server_name(settings->host.server_name) ||
        !check_websocket("serve", &settings->host.websocket)) {
        return false;
    }
    if (settings->agones.is_wanted) {
        leave_sessions_to_agones(settings);
    }
    return true;
}

bool rp_screening_settings_read(rp_screening_settings *settings, rp_arguments *arguments) {
    *settings = (rp_screening_settings){.host = usual_settings().host, .from = "0", .speed = "1"};
    rp_host_options *host = &settings->host;
    host->data_folder = NULL;
    host->max_sessions = 1;
    const rp_flag flags[] = {
        {"--from", "TIME", "Begin there, as 75 or 1:15 (0)", .text = &settings->from},
        {"--speed", "X", "From 0.0625 to 8 (1)", .text = &settings->speed},
        {"--paused", NULL, "Begin at a standstill", .is_given = &settings->is_paused},
        {"--listen", "HOST:PORT", "Where to listen (127.0.0.1:7777)", .text = &host->listen},
        {"--advertise", "HOST[:PORT]", "Where clients reach that", .text = &host->advertise},
        {"--data", "DIR", "A server's data folder, whose bans are to hold (none)",
         .text = &host->data_folder},
        {0},
    };
    flag_list list = {0};
    add_flags(&list, flags);
    add_door_flags(&list, &host->door);
    add_websocket_flags(&list, &host->websocket);
    const rp_usage usage = {
        .command = "replay serve",
        .operands = "FILE",
        .about =
            "Plays a replay to clients, until interrupted. They can steer it, and so can lines "
            "on\nstandard input: pause, play, speed X, seek [+|-]TIME and quit.",
        .fewest_operands = 1,
        .most_operands = 1,
        .flags = list.flags};
    return rp_arguments_parse(arguments, &usage) &&
           check_websocket(usage.command, &host->websocket);
}
