// Fits a host with a gateway for WebSockets, and each of its workers with a dock.
#include "host/parts.h"
#include "http/listening.h"
#include "websocket/headers.h"

#include <sys/resource.h>

enum {
    FAULT_BYTES = 1024,
    // For the store, the admin API and the like, and for each worker's loop.
    SPARE_FILES = 256,
    FILES_FOR_WORKER = 8,
    // libwebsockets fills a table as long as the limit on open files, which may be in the millions.
    AMPLE_FILES = 65536,
};

static bool is_url(const char *text) {
    const char *rest = text + (strncmp(text, "wss", 3) == 0 ? 3 : 2);
    bool is_plain = strlen(text) <= RP_MAX_WEBSOCKET_URL_BYTES;
    for (const char *next = text; *next != '\0'; next++) {
        is_plain &= *next > ' ' && *next <= '~' && *next != '#';
    }
    return is_plain && strncmp(text, "ws", 2) == 0 && strncmp(rest, "://", 3) == 0 &&
           rest[3] != '\0';
}

static bool complain(char *error, size_t error_size, const char *flag, const char *fault) {
    snprintf(error, error_size, "%s: %s", flag, fault);
    return false;
}

static bool read_settings(const rp_websocket_settings *settings, rp_gateway_options *options,
                          char *error, size_t error_size) {
    char fault[FAULT_BYTES];
    if (!rp_http_resolve(settings->listen, &options->address, fault, sizeof fault)) {
        return complain(error, error_size, "--websocket", fault);
    }
    if (settings->proxies != NULL &&
        !rp_address_set_parse(settings->proxies, &options->proxies, fault, sizeof fault)) {
        return complain(error, error_size, "--websocket-proxy", fault);
    }
    if (!rp_origins_check(settings->origins, fault, sizeof fault)) {
        return complain(error, error_size, "--websocket-origins", fault);
    }
    if (settings->url != NULL && !is_url(settings->url)) {
        return complain(error, error_size, "--websocket-url",
                        "expected the likes of wss://play.example.com/eu1, of at most 400 bytes");
    }
    if ((settings->certificate_file == NULL) != (settings->key_file == NULL)) {
        return complain(error, error_size, "--websocket-certificate",
                        "it and --websocket-key go together");
    }
    options->certificate_file = settings->certificate_file;
    options->key_file = settings->key_file;
    options->origins = settings->origins;
    return true;
}

// Tokens and tickets travel whole here, so nothing but TLS keeps them from those on the way.
static bool settle_exposure(rp_host *host, rp_gateway_options *options, char *error,
                            size_t error_size) {
    const char *listen = host->options.websocket.listen;
    bool is_loopback = rp_address_is_loopback(options->address);
    bool has_proxy = options->proxies.count > 0;
    options->takes_only_proxies = !is_loopback && options->certificate_file == NULL;
    if (options->takes_only_proxies && !has_proxy) {
        snprintf(error, error_size,
                 "other machines can reach %s, so it needs TLS: give --websocket-certificate and "
                 "--websocket-key, or name the proxy that does it with --websocket-proxy",
                 listen);
        return false;
    }
    // Or any page that the machine's user opens could join.
    if (options->origins == NULL && rp_host_relies_on_loopback(host)) {
        options->origins = RP_LOCAL_ORIGINS;
    }
    return (is_loopback && !has_proxy) || rp_host_may_be_exposed(host, listen, error, error_size);
}

// Returns how many sockets may be open without starving the store and the replays of files.
static uint32_t claim_files(const rp_host *host) {
    const rp_host_options *options = &host->options;
    rlim_t kept = SPARE_FILES + FILES_FOR_WORKER * options->worker_count + options->max_sessions;
    rlim_t players = (rlim_t)options->worker_count * rp_worker_connection_count(options);
    rlim_t wanted = kept + players + RP_MAX_STRANGERS;
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t present = limit.rlim_cur < AMPLE_FILES ? limit.rlim_cur : AMPLE_FILES;
    limit.rlim_cur = present > wanted ? present : wanted;
    limit.rlim_cur = limit.rlim_cur < limit.rlim_max ? limit.rlim_cur : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    getrlimit(RLIMIT_NOFILE, &limit);
    uint32_t socket_count = limit.rlim_cur > kept ? (uint32_t)(limit.rlim_cur - kept) : 0;
    if (socket_count < players) {
        rp_log_write(host->log, RP_LOG_WARNING, NULL,
                     "there are files for only %u WebSockets; raise ulimit -Hn to %lu",
                     socket_count, (unsigned long)wanted);
    }
    return socket_count;
}

static void wake_worker(void *worker) {
    rp_loop_wake(((rp_worker *)worker)->loop);
}

static void open_docks(rp_host *host) {
    host->docks = rp_allocate(host->options.worker_count, sizeof(rp_dock *));
    for (uint32_t index = 0; index < host->options.worker_count; index++) {
        rp_worker *worker = &host->workers[index];
        worker->dock = rp_dock_create(
            &(rp_dock_options){.listener = worker->listener,
                               .first_connection = worker->first_websocket,
                               .connection_count = rp_worker_connection_count(&host->options),
                               .wake = wake_worker,
                               .context = worker});
        host->docks[index] = worker->dock;
    }
}

bool rp_host_open_gateway(rp_host *host, char *error, size_t error_size) {
    if (host->options.websocket.listen == NULL) {
        return true;
    }
    rp_gateway_options options = {.dock_count = host->options.worker_count};
    if (!read_settings(&host->options.websocket, &options, error, error_size) ||
        !settle_exposure(host, &options, error, error_size) ||
        !rp_host_read_exempt(host, &options.exempt, error, error_size)) {
        return false;
    }
    open_docks(host);
    options.docks = host->docks;
    options.max_sockets = claim_files(host);
    char fault[FAULT_BYTES];
    host->gateway = rp_gateway_create(&options, fault, sizeof fault);
    return host->gateway != NULL || complain(error, error_size, "--websocket", fault);
}

static const char *scheme_of(const rp_host *host) {
    return host->options.websocket.certificate_file != NULL ? "wss" : "ws";
}

bool rp_host_start_gateway(rp_host *host, char *error, size_t error_size) {
    if (host->gateway == NULL) {
        return true;
    }
    char address[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(rp_gateway_address(host->gateway), address, sizeof address);
    rp_log_write(host->log, RP_LOG_INFO, NULL, "listening for browsers on %s://%s/",
                 scheme_of(host), address);
    return rp_gateway_start(host->gateway) ||
           complain(error, error_size, "--websocket", "cannot start a thread");
}

// The listener's own address, unless that is "any" or another is advertised.
static void print_own_url(rp_host *host, char *text, size_t size) {
    rp_address bound = rp_gateway_address(host->gateway);
    if (bound.host != 0 && host->options.advertise == NULL) {
        char address[RP_ADDRESS_TEXT_BYTES];
        rp_address_print(bound, address, sizeof address);
        snprintf(text, size, "%s://%s/", scheme_of(host), address);
    } else {
        rp_public_address advertised = rp_host_address(host, 0);
        snprintf(text, size, "%s://%s:%u/", scheme_of(host), advertised.host, bound.port);
    }
}

rp_websocket_url rp_host_websocket_url(rp_host *host, uint32_t worker) {
    rp_websocket_url url = {0};
    if (host->gateway == NULL) {
        return url;
    }
    if (host->options.websocket.url != NULL) {
        snprintf(url.text, sizeof url.text, "%s", host->options.websocket.url);
    } else {
        print_own_url(host, url.text, sizeof url.text);
    }
    size_t length = strlen(url.text);
    if (worker > 0) {
        snprintf(url.text + length, sizeof url.text - length, "%cworker=%u",
                 strchr(url.text, '?') != NULL ? '&' : '?', worker + 1);
    }
    return url;
}

uint64_t rp_host_websocket_rejections(const rp_host *host) {
    return host->gateway != NULL ? rp_gateway_rejections(host->gateway) : 0;
}
