#include "host/host.h"

#include "host/batching.h"
#include "host/console.h"
#include "host/loop.h"
#include "host/schedule.h"
#include "store/store.h"
#include "store/table.h"
#include "udp/listener.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum {
    // For clients who are being refused, or whose goodbye is under way.
    SPARE_CONNECTIONS = 16,
    // The kernel charges about 1 KiB for a small datagram, and a late tick finds several waiting.
    BUFFER_BYTES_FOR_PLAYER = 4096,
    OVERRUN_REPORT_SECONDS = 10,
    FAREWELL_STEP_NS = 5000000,
    ERROR_BYTES = 8192,
};

typedef struct {
    const rp_host_options *options;
    rp_loop *loop;
    rp_console *output;
    rp_console *errors;
    rp_listener *listener;
    rp_store *store;
    rp_session *session;
    rp_schedule schedule;
    uint64_t reported_overruns;
    uint64_t next_report_at;
    uint32_t finished_matches;
    bool has_lost_result;
} game_host;

static double seconds_now(void) {
    return (double)uv_hrtime() / RP_NANOSECONDS_IN_SECOND;
}

// May block, so it is not for the tick. Unlike a console, it drops nothing.
static void print_error(void *context, const char *text) {
    (void)context;
    fprintf(stderr, "riposte: %s\n", text);
}

static void print_log_line(void *context, const char *line) {
    game_host *host = context;
    rp_console_print(host->output, "%s", line);
}

static void keep_result(void *context, const rp_match_result *result) {
    game_host *host = context;
    char *table = rp_result_table(result);
    rp_console_print(host->output, "%s", table);
    if (!rp_store_add(host->store, result)) {
        rp_console_print(host->errors, "too many results are waiting for %s; not saved: %s",
                         rp_store_path(host->store), table);
        host->has_lost_result = true;
    }
    free(table);
    host->finished_matches += result->is_finished;
}

// A standard descriptor that was left closed would go to the socket, which would then get the log.
static void prepare_process(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    fflush(stdout);
}

static uint32_t max_connections(const rp_host_options *options) {
    return options->max_players + SPARE_CONNECTIONS;
}

// The store comes last, so that a server that cannot start leaves no folder behind.
static bool open_parts(game_host *host, char *error, size_t error_size) {
    const rp_host_options *options = host->options;
    rp_address address;
    if (!rp_address_resolve(options->listen, &address, error, error_size)) {
        return false;
    }
    host->listener = rp_listener_create(address, max_connections(options), error, error_size);
    if (host->listener == NULL) {
        return false;
    }
    host->loop = rp_loop_create(error, error_size);
    if (host->loop == NULL) {
        return false;
    }
    host->output = rp_console_open(STDOUT_FILENO, "");
    host->errors = rp_console_open(STDERR_FILENO, "riposte: ");
    if (host->output == NULL || host->errors == NULL) {
        snprintf(error, error_size, "cannot start a thread for the log");
        return false;
    }
    rp_store_options store = {.folder = options->data_folder, .report = print_error};
    host->store = rp_store_open(&store, error, error_size);
    return host->store != NULL;
}

static rp_session *create_session(game_host *host) {
    const rp_host_options *options = host->options;
    return rp_session_create(&(rp_session_options){
        .game = options->game,
        .bundle = options->bundle,
        .tick_rate = options->tick_rate,
        .max_players = options->max_players,
        .max_connections = max_connections(options),
        .seed = options->seed,
        .outlet = rp_listener_outlet(host->listener),
        .context = host,
        .log = print_log_line,
        .match_ended = keep_result,
    });
}

static void announce(const game_host *host) {
    uint32_t max_players = host->options->max_players;
    char address[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(rp_listener_address(host->listener), address, sizeof address);
    rp_console_print(
        host->output, "listening on %s (%u ticks a second, up to %u players, results in %s)",
        address, rp_session_tick_rate(host->session), max_players, rp_store_path(host->store));

    size_t wanted_bytes = (size_t)max_players * BUFFER_BYTES_FOR_PLAYER;
    if (rp_listener_buffer_bytes(host->listener) < wanted_bytes) {
        rp_console_print(host->errors,
                         "the socket's buffer may lose input from %u players; "
                         "raise the kernel's net.core.rmem_max to %zu",
                         max_players, wanted_bytes);
    }
}

static void report_overruns(game_host *host) {
    const rp_schedule *schedule = &host->schedule;
    uint64_t overruns = schedule->late_ticks + schedule->skipped_ticks;
    if (overruns != host->reported_overruns) {
        host->reported_overruns = overruns;
        host->next_report_at =
            uv_hrtime() + (uint64_t)OVERRUN_REPORT_SECONDS * RP_NANOSECONDS_IN_SECOND;
        rp_console_print(host->errors,
                         "overruns so far: of %" PRIu64 " ticks, %" PRIu64 " ran late and %" PRIu64
                         " were skipped",
                         schedule->next_tick, schedule->late_ticks, schedule->skipped_ticks);
    }
}

// Input is only of use to a tick, so the socket is read here and never wakes the loop.
static void run_tick(game_host *host) {
    double now = seconds_now();
    for (rp_arrival arrival; rp_listener_poll(host->listener, now, &arrival);) {
        rp_session_receive(host->session, &arrival);
    }
    rp_session_tick(host->session);
    rp_listener_flush(host->listener);
    rp_batching_flush();
}

static bool has_played_enough(const game_host *host) {
    return host->options->match_limit != 0 && host->finished_matches >= host->options->match_limit;
}

static void play(game_host *host) {
    host->schedule =
        (rp_schedule){.start = uv_hrtime(), .tick_rate = rp_session_tick_rate(host->session)};
    while (!has_played_enough(host) &&
           rp_loop_wait(host->loop, rp_schedule_deadline(&host->schedule))) {
        uint64_t now = uv_hrtime();
        uint32_t due = rp_schedule_take(&host->schedule, now);
        for (uint32_t i = 0; i < due && !has_played_enough(host); i++) {
            run_tick(host);
        }
        if (now >= host->next_report_at) {
            report_overruns(host);
        }
    }
    report_overruns(host);
}

static void say_farewell(game_host *host) {
    rp_session_stop(host->session);
    rp_listener_stop(host->listener);
    rp_listener_flush(host->listener);
    rp_batching_flush();
    uint64_t deadline = uv_hrtime() + RP_NANOSECONDS_IN_SECOND;
    while (!rp_listener_is_empty(host->listener) && uv_hrtime() < deadline) {
        rp_loop_wait(host->loop, uv_hrtime() + FAREWELL_STEP_NS);
        // Nothing arrives any more, so one call is a whole round.
        rp_arrival arrival;
        rp_listener_poll(host->listener, seconds_now(), &arrival);
        rp_batching_flush();
    }
}

int rp_host_run(const rp_host_options *options) {
    prepare_process();
    game_host host = {.options = options};
    char error[ERROR_BYTES];
    bool has_started = open_parts(&host, error, sizeof error);
    if (has_started) {
        host.session = create_session(&host);
        announce(&host);
        play(&host);
        say_farewell(&host);
        rp_session_destroy(host.session);
    } else {
        print_error(NULL, error);
    }
    rp_listener_destroy(host.listener);
    rp_batching_flush();
    bool has_saved_all = has_started && rp_store_close(host.store) && !host.has_lost_result;
    rp_console_close(host.output);
    rp_console_close(host.errors);
    // Last, so that a second signal cannot end the process before the results are written.
    rp_loop_destroy(host.loop);
    return has_saved_all ? EXIT_SUCCESS : EXIT_FAILURE;
}
