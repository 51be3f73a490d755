// Where workers listen, and where clients are told to find them. Each has a port of its own, since
// the kernel would spread one port's datagrams by address and not by session.
#include "host/parts.h"

#include <stdlib.h>

// The kernel charges about 1 KiB for a small datagram, and a late tick finds several waiting.
enum { BUFFER_BYTES_FOR_PLAYER = 4096 };

static bool check_ports(const char *flag, uint32_t first, uint32_t count, char *error,
                        size_t error_size) {
    if (first + count - 1 > UINT16_MAX) {
        snprintf(error, error_size, "%s: %u workers need the ports %u to %u, and the last is 65535",
                 flag, count, first, first + count - 1);
        return false;
    }
    return true;
}

// The port is 0 if none is given.
static bool read_advertised(const char *text, rp_public_address *address, char *error,
                            size_t error_size) {
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    const char *digits = text + length + (text[length] == ':');
    bool has_port = text[length] != '\0';
    unsigned long port = strtoul(digits, NULL, 10);
    bool is_port = text[length] == ':' && digits[strspn(digits, "0123456789")] == '\0' &&
                   port >= 1 && port <= UINT16_MAX;
    if (length == 0 || length > RP_MAX_HOST_NAME_BYTES || (has_port && !is_port)) {
        snprintf(error, error_size,
                 "--advertise takes a name or an IPv4 address, alone or with \":PORT\"");
        return false;
    }
    snprintf(address->host, sizeof address->host, "%.*s", (int)length, text);
    address->port = (uint16_t)port;
    return true;
}

// Without a word from the operator, all that is known of "any address" is that loopback is one.
static rp_public_address public_address_of(const rp_worker *worker, rp_public_address advertised) {
    rp_address bound = rp_listener_address(worker->listener);
    if (advertised.host[0] == '\0') {
        bound.host = bound.host != 0 ? bound.host : RP_ADDRESS_LOOPBACK;
        rp_address_print(bound, advertised.host, sizeof advertised.host);
        advertised.host[strcspn(advertised.host, ":")] = '\0';
    }
    advertised.port =
        advertised.port != 0 ? (uint16_t)(advertised.port + worker->number) : bound.port;
    return advertised;
}

bool rp_host_listen(rp_host *host, char *error, size_t error_size) {
    const rp_host_options *options = &host->options;
    rp_address address;
    rp_public_address advertised = {0};
    if (!rp_address_resolve(options->listen, &address, error, error_size) ||
        (options->advertise != NULL &&
         !read_advertised(options->advertise, &advertised, error, error_size)) ||
        !rp_host_check_exposure(host, address, error, error_size) ||
        !check_ports("--listen", address.port, options->worker_count, error, error_size) ||
        !check_ports("--advertise", advertised.port, options->worker_count, error, error_size)) {
        return false;
    }
    for (uint32_t index = 0; index < options->worker_count; index++) {
        if (!rp_worker_open(&host->workers[index], address, error, error_size)) {
            return false;
        }
        host->addresses[index] = public_address_of(&host->workers[index], advertised);
        address.port = (uint16_t)(address.port != 0 ? address.port + 1 : 0);
    }
    // Only now is it certain that no earlier server still takes tokens for these ports.
    host->started_at_ms = rp_token_clock();
    host->started_at_ns = uv_hrtime();
    return true;
}

static void check_buffer(const rp_host *host, const rp_worker *worker) {
    uint32_t players = rp_max_u32(worker->rooms.count, 1) * host->options.terms.max_players;
    size_t wanted_bytes = (size_t)players * BUFFER_BYTES_FOR_PLAYER;
    if (rp_listener_buffer_bytes(worker->listener) < wanted_bytes) {
        rp_log_write(host->log, RP_LOG_WARNING, NULL,
                     "a socket's buffer may lose input from %u players; "
                     "raise the kernel's net.core.rmem_max to %zu",
                     players, wanted_bytes);
    }
}

void rp_host_announce(rp_host *host) {
    const rp_host_options *options = &host->options;
    uint32_t tick_rate =
        options->tick_rate != 0 ? options->tick_rate : host->edition->game->tick_rate;
    for (const rp_worker *worker = host->workers; worker < host->workers + options->worker_count;
         worker++) {
        char address[RP_ADDRESS_TEXT_BYTES];
        rp_address_print(rp_listener_address(worker->listener), address, sizeof address);
        rp_log_write(host->log, RP_LOG_INFO, NULL,
                     "listening on %s (%u session%s of up to %u players, %u ticks a second, "
                     "results in %s)",
                     address, worker->rooms.count, worker->rooms.count == 1 ? "" : "s",
                     options->terms.max_players, tick_rate, rp_store_path(host->store));
    }
    check_buffer(host, host->workers);
}

rp_public_address rp_host_address(rp_host *host, uint32_t worker) {
    uv_mutex_lock(&host->lock);
    rp_public_address address = host->addresses[worker];
    uv_mutex_unlock(&host->lock);
    return address;
}

void rp_host_advertise(rp_host *host, uint32_t worker, const rp_public_address *address) {
    uv_mutex_lock(&host->lock);
    host->addresses[worker] = *address;
    uv_mutex_unlock(&host->lock);
}
