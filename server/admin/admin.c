// Starts and stops the HTTP server. Each connection has a thread, so that a request that waits for
// a worker or the store holds up no other.
#include "admin/parts.h"
#include "http/listening.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ERROR_BYTES = 8192,
    SILENCE_SECONDS = 10,
    HEADER_BYTES = 16384,
    STACK_BYTES = 8 << 20, // a reload compiles a game on it
    FAREWELL_MS = 2000,
    FAREWELL_STEP_MS = 2,
};

static bool resolve(rp_admin *admin, char *error, size_t error_size) {
    const char *text = admin->options.listen != NULL ? admin->options.listen : "7780";
    return rp_http_resolve(text, &admin->address, error, error_size);
}

static void note_connection(void *context, struct MHD_Connection *connection, void **caller,
                            enum MHD_ConnectionNotificationCode event) {
    rp_admin *admin = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        const union MHD_ConnectionInfo *info =
            admin->http.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
        *caller = rp_callers_add(&admin->callers, info->connect_fd);
    } else {
        rp_callers_move(&admin->callers, *caller, RP_CALLER_ABSENT);
    }
}

// rp_url_decode does it, once the path has been split.
static size_t leave_encoded(void *context, struct MHD_Connection *connection,
                            char *text) { // NOLINT(readability-non-const-parameter)
    (void)context;
    (void)connection;
    return strlen(text);
}

static bool start_daemon(rp_admin *admin, char *error, size_t error_size) {
    int listener = rp_http_listen(&admin->address, error, error_size);
    if (listener < 0) {
        return false;
    }
    // clang-format off
    admin->daemon = admin->http.start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        rp_exchange_continue, admin,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)RP_CALLER_SLOTS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, note_connection, admin,
        MHD_OPTION_NOTIFY_COMPLETED, rp_exchange_end, admin,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_encoded, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (admin->daemon == NULL) {
        snprintf(error, error_size, "libmicrohttpd cannot start");
    }
    return admin->daemon != NULL;
}

static void announce(const rp_admin *admin) {
    rp_log *log = rp_host_log(admin->host);
    char address[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(admin->address, address, sizeof address);
    rp_log_write(log, RP_LOG_INFO, NULL,
                 "admin API at http://%s (also the dashboard; the token is in %s)", address,
                 admin->bearer.file != NULL ? admin->bearer.file : "the settings");
    if (admin->address.host >> 24 != IN_LOOPBACKNET) {
        rp_log_write(log, RP_LOG_WARNING, NULL,
                     "the admin API is plain HTTP: keep %s to a private network", address);
    }
}

rp_admin *rp_admin_start(const rp_admin_options *options, rp_host *host) {
    rp_admin *admin = rp_allocate(1, sizeof *admin);
    admin->options = *options;
    admin->host = host;
    admin->start_time = time(NULL);
    admin->started_at = uv_hrtime();
    rp_callers_open(&admin->callers);
    char error[ERROR_BYTES];
    if (!resolve(admin, error, sizeof error) ||
        !rp_microhttpd_load(&admin->http, error, sizeof error) ||
        !rp_bearer_load(&admin->bearer, options, rp_host_options_of(host)->data_folder,
                        &admin->arena, error, sizeof error) ||
        !start_daemon(admin, error, sizeof error)) {
        rp_log_write(rp_host_log(host), RP_LOG_ERROR, NULL, "--admin: %s", error);
        rp_admin_stop(admin);
        return NULL;
    }
    announce(admin);
    return admin;
}

void rp_admin_stop(rp_admin *admin) {
    if (admin == NULL) {
        return;
    }
    for (int waited_ms = 0; waited_ms < FAREWELL_MS && rp_callers_are_busy(&admin->callers);
         waited_ms += FAREWELL_STEP_MS) {
        uv_sleep(FAREWELL_STEP_MS);
    }
    if (admin->daemon != NULL) {
        admin->http.stop_daemon(admin->daemon);
    }
    rp_callers_release(&admin->callers);
    rp_arena_release(&admin->arena);
    free(admin);
}
