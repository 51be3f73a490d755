// Fits a host to the GameServer that it finds itself in.
#include "agones/parts.h"

// Agones prefers the node's public name or address, which may be one of IPv6.
static const char *advertise(rp_agones *agones, uint32_t worker, int64_t port) {
    rp_public_address address = rp_host_address(agones->host, worker);
    const char *node = rp_sidecar_text(agones->status, "address");
    if (port < 1 || port > UINT16_MAX) {
        return "one of the GameServer's ports has no number";
    }
    if (rp_host_options_of(agones->host)->advertise == NULL) {
        if (strchr(node, ':') != NULL || strlen(node) > RP_MAX_HOST_NAME_BYTES) {
            return "the GameServer's address is no name or IPv4 address: give one with --advertise";
        }
        snprintf(address.host, sizeof address.host, "%s", node);
    }
    address.port = (uint16_t)port;
    rp_host_advertise(agones->host, worker, &address);
    rp_log_write(rp_host_log(agones->host), RP_LOG_INFO, NULL,
                 "Agones: clients reach worker %u at %s:%u", worker + 1, address.host,
                 address.port);
    return NULL;
}

const char *rp_agones_fit(rp_agones *agones) {
    const rp_host_options *options = rp_host_options_of(agones->host);
    const rp_value *ports = rp_value_member(agones->status, "ports");
    if (rp_value_count(ports) < options->worker_count) {
        return rp_arena_format(&agones->sidecar.arena,
                               "each of the %u workers needs a port, but the GameServer has %u",
                               options->worker_count, rp_value_count(ports));
    }
    const rp_value *list = rp_value_member(rp_value_member(agones->status, "lists"), "sessions");
    uint32_t capacity = (uint32_t)rp_sidecar_number(list, "capacity");
    if (capacity > options->max_sessions) {
        return rp_arena_format(&agones->sidecar.arena,
                               "the list \"sessions\" holds %u, but --max-sessions is only %u",
                               capacity, options->max_sessions);
    }
    const char *error = NULL;
    const rp_value *port = rp_value_first(ports);
    for (uint32_t worker = 0; worker < options->worker_count && error == NULL; worker++) {
        error = advertise(agones, worker, rp_sidecar_number(port, "port"));
        port = port->next;
    }
    return error;
}
