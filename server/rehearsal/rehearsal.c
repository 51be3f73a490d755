// The pipes here take no time. Each client's own impairment is the network.
#include "rehearsal/rehearsal.h"

#include "net/delay_line.h"
#include "src/client.h"
#include "src/context.h"

#include <stdlib.h>

enum {
    UPDATES_IN_TICK = 3,
    SPARE_CONNECTIONS = 16,
    JOINING_SECONDS = 120,
    // Long enough for a client to shed the caution that it starts with.
    STEERING_SECONDS = 5,
};

typedef struct {
    rp_rehearsal *rehearsal;
    rp_client *client;
    rp_credentials credentials;
    uint32_t connection;
    bool is_open; // at the server's end
    bool is_dialing;
    bool is_cut;
    bool is_stalled;
    double drift;        // the seconds that its clock gains in each
    double drift_offset; // which keeps that clock from jumping
    rp_delay_line down;
    rp_traffic traffic;
} pipe_end;

struct rp_rehearsal {
    rp_session *session;
    rp_context *context;
    uint32_t max_connections;
    uint64_t updates;
    RP_LIST(pipe_end *) pipes;
    pipe_end **connections;
    pipe_end dead_end; // of each connection that only the server still believes in
    rp_delay_line up;
    rp_session_options options;
    void (*tap)(void *context, const rp_arrival *arrival);
    void *tap_context;
};

static void server_sends(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    pipe_end *pipe = ((rp_rehearsal *)context)->connections[connection];
    if (pipe != NULL && pipe->is_open) {
        pipe->traffic.bytes_received += size;
        rp_delay_line_put(
            &pipe->down, 0,
            &(rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size});
    }
}

static void server_closes(void *context, uint32_t connection, rp_close_reason reason) {
    rp_rehearsal *rehearsal = context;
    pipe_end *pipe = rehearsal->connections[connection];
    rehearsal->connections[connection] = NULL;
    if (pipe != NULL && pipe->is_open) {
        pipe->is_open = false;
        rp_delay_line_put(&pipe->down, 0,
                          &(rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = reason});
    }
}

// Within a client's call, the memory must not come from that client's heap.
static void put(rp_delay_line *line, const rp_arrival *arrival) {
    rp_guard *guard = rp_guard_suspend();
    rp_delay_line_put(line, 0, arrival);
    rp_guard_resume(guard);
}

static void tell_server(pipe_end *pipe, rp_arrival arrival) {
    if (pipe->is_open) {
        arrival.connection = pipe->connection;
        put(&pipe->rehearsal->up, &arrival);
    }
}

static void open_pipe(pipe_end *pipe) {
    rp_rehearsal *rehearsal = pipe->rehearsal;
    pipe->is_dialing = false;
    for (uint32_t connection = 0; connection < rehearsal->max_connections; connection++) {
        if (rehearsal->connections[connection] == NULL) {
            rehearsal->connections[connection] = pipe;
            pipe->connection = connection;
            pipe->is_open = true;
            tell_server(pipe,
                        (rp_arrival){.kind = RP_ARRIVAL_OPENED, .credentials = &pipe->credentials});
            put(&pipe->down, &(rp_arrival){.kind = RP_ARRIVAL_OPENED});
            return;
        }
    }
    put(&pipe->down, &(rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_SERVER_FULL});
}

static void sever(pipe_end *pipe) {
    if (pipe->is_open) {
        pipe->rehearsal->connections[pipe->connection] = &pipe->rehearsal->dead_end;
        pipe->is_open = false;
    }
    for (rp_arrival lost; rp_delay_line_take(&pipe->down, 0, &lost);) {
    }
}

static bool client_redials(void *context, double now) {
    (void)now;
    pipe_end *pipe = context;
    sever(pipe);
    pipe->credentials.is_resuming = true;
    pipe->is_dialing = true;
    return true;
}

static bool client_polls(void *context, double now, rp_arrival *arrival) {
    (void)now;
    pipe_end *pipe = context;
    if (pipe->is_dialing && !pipe->is_cut) {
        open_pipe(pipe);
    }
    return rp_delay_line_take(&pipe->down, 0, arrival);
}

static void client_sends(void *context, double now, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    (void)now;
    pipe_end *pipe = context;
    pipe->traffic.bytes_sent += size;
    tell_server(
        pipe, (rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size});
}

static void client_flushes(void *context, double now) {
    (void)context;
    (void)now;
}

static rp_traffic client_measures(void *context) {
    return ((pipe_end *)context)->traffic;
}

static void client_leaves(void *context) {
    pipe_end *pipe = context;
    tell_server(pipe, (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_LEFT});
    if (pipe->is_open) {
        pipe->rehearsal->connections[pipe->connection] = NULL;
    }
    pipe->is_open = false;
}

uint32_t rp_rehearsal_connections(const rp_session_options *options) {
    return options->max_players + options->max_spectators + SPARE_CONNECTIONS;
}

rp_rehearsal *rp_rehearsal_create(const rp_session_options *options) {
    rp_context *context = rp_context_create(NULL);
    rp_rehearsal *rehearsal = rp_rehearsal_create_sharing(options, context);
    rp_context_destroy(context);
    return rehearsal;
}

rp_rehearsal *rp_rehearsal_create_sharing(const rp_session_options *options, rp_context *context) {
    rp_rehearsal *rehearsal = rp_allocate(1, sizeof *rehearsal);
    rp_session_options own = *options;
    own.max_connections = rp_rehearsal_connections(options);
    own.outlet = (rp_outlet){rehearsal, server_sends, server_closes};
    rehearsal->options = own;
    rehearsal->session = rp_session_create(&own);
    rehearsal->context = rp_context_share(rp_inner_context_of(context));
    rehearsal->max_connections = own.max_connections;
    rehearsal->connections = rp_allocate(own.max_connections, sizeof(pipe_end *));
    return rehearsal;
}

void rp_rehearsal_destroy(rp_rehearsal *rehearsal) {
    if (rehearsal == NULL) {
        return;
    }
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        pipe_end *pipe = rehearsal->pipes.items[index];
        rp_client_destroy(pipe->client);
        rp_delay_line_release(&pipe->down);
        free(pipe);
    }
    rp_session_destroy(rehearsal->session);
    rp_context_destroy(rehearsal->context);
    rp_delay_line_release(&rehearsal->up);
    free(rehearsal->pipes.items);
    free(rehearsal->connections);
    free(rehearsal);
}

rp_session *rp_rehearsal_session(const rp_rehearsal *rehearsal) {
    return rehearsal->session;
}

const rp_session_options *rp_rehearsal_options(const rp_rehearsal *rehearsal) {
    return &rehearsal->options;
}

void rp_rehearsal_tap(rp_rehearsal *rehearsal,
                      void (*tap)(void *context, const rp_arrival *arrival), void *context) {
    rehearsal->tap = tap;
    rehearsal->tap_context = context;
}

rp_client *rp_rehearsal_join(rp_rehearsal *rehearsal, const char *name,
                             const rp_impairment *impairment) {
    return rp_rehearsal_join_as(rehearsal, name, impairment, &(rp_credentials){0});
}

rp_client *rp_rehearsal_join_as(rp_rehearsal *rehearsal, const char *name,
                                const rp_impairment *impairment,
                                const rp_credentials *credentials) {
    return rp_rehearsal_join_with(rehearsal, (rp_client_options){.name = name}, impairment,
                                  credentials);
}

rp_client *rp_rehearsal_join_with(rp_rehearsal *rehearsal, rp_client_options options,
                                  const rp_impairment *impairment,
                                  const rp_credentials *credentials) {
    pipe_end *pipe = rp_allocate(1, sizeof *pipe);
    *RP_LIST_PUSH(rehearsal->pipes) = pipe;
    pipe->rehearsal = rehearsal;
    pipe->credentials = *credentials;
    pipe->credentials.visit = rehearsal->pipes.count;
    options.size = sizeof options;
    options.context = rehearsal->context;
    pipe->client = rp_client_create(&options);
    if (impairment != NULL) {
        rp_client_impair(pipe->client, impairment);
    }
    open_pipe(pipe);
    rp_client_connect_through(pipe->client,
                              (rp_transport){pipe, client_polls, client_sends, client_flushes,
                                             client_measures, client_leaves, client_redials});
    return pipe->client;
}

void rp_rehearsal_dismiss(rp_rehearsal *rehearsal, rp_client *client) {
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        pipe_end *pipe = rehearsal->pipes.items[index];
        if (pipe->client == client) {
            pipe->client = NULL;
            pipe->is_stalled = true;
        }
    }
    rp_client_destroy(client);
}

void rp_rehearsal_cut(rp_rehearsal *rehearsal, const rp_client *client, bool is_cut) {
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        pipe_end *pipe = rehearsal->pipes.items[index];
        if (pipe->client == client && is_cut) {
            sever(pipe);
        }
        pipe->is_cut = pipe->client == client ? is_cut : pipe->is_cut;
    }
}

void rp_rehearsal_stall(rp_rehearsal *rehearsal, const rp_client *client, bool is_stalled) {
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        if (rehearsal->pipes.items[index]->client == client) {
            rehearsal->pipes.items[index]->is_stalled = is_stalled;
        }
    }
}

static double present_time(const rp_rehearsal *rehearsal) {
    return (double)rehearsal->updates /
           (UPDATES_IN_TICK * rp_session_tick_rate(rehearsal->session));
}

void rp_rehearsal_drift(rp_rehearsal *rehearsal, const rp_client *client, double pace) {
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        pipe_end *pipe = rehearsal->pipes.items[index];
        if (pipe->client == client) {
            pipe->drift_offset += (pipe->drift - (pace - 1)) * present_time(rehearsal);
            pipe->drift = pace - 1;
        }
    }
}

void rp_rehearsal_tick_clients(rp_rehearsal *rehearsal, uint32_t updates) {
    rehearsal->updates += UPDATES_IN_TICK - updates;
    for (uint32_t update = 0; update < updates; update++) {
        rehearsal->updates++;
        double now = present_time(rehearsal);
        for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
            const pipe_end *pipe = rehearsal->pipes.items[index];
            if (!pipe->is_stalled) {
                rp_client_update(pipe->client, now + now * pipe->drift + pipe->drift_offset);
            }
        }
    }
}

void rp_rehearsal_tick_server(rp_rehearsal *rehearsal) {
    for (rp_arrival arrival; rp_delay_line_take(&rehearsal->up, 0, &arrival);) {
        if (rehearsal->tap != NULL) {
            rehearsal->tap(rehearsal->tap_context, &arrival);
        }
        rp_session_receive(rehearsal->session, &arrival);
    }
    rp_session_tick(rehearsal->session);
}

void rp_rehearsal_tick(rp_rehearsal *rehearsal) {
    rp_rehearsal_tick_clients(rehearsal, UPDATES_IN_TICK);
    rp_rehearsal_tick_server(rehearsal);
}

static uint32_t count_in(const rp_rehearsal *rehearsal, rp_connection connection) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        count += rp_client_connection(rehearsal->pipes.items[index]->client) == connection;
    }
    return count;
}

static bool is_anyone_joining(const rp_rehearsal *rehearsal) {
    for (uint32_t index = 0; index < rehearsal->pipes.count; index++) {
        const rp_client *client = rehearsal->pipes.items[index]->client;
        if (rp_client_connection(client) != RP_DISCONNECTED &&
            (rp_inner_client_of(client)->play == NULL ||
             rp_inner_client_of(client)->play->newest == 0)) {
            return true;
        }
    }
    return false;
}

bool rp_rehearsal_settle(rp_rehearsal *rehearsal) {
    uint32_t rate = rp_session_tick_rate(rehearsal->session);
    uint32_t staying = rehearsal->pipes.count - count_in(rehearsal, RP_DISCONNECTED);
    for (uint32_t tick = 0; tick < JOINING_SECONDS * rate && is_anyone_joining(rehearsal); tick++) {
        rp_rehearsal_tick(rehearsal);
    }
    for (uint32_t tick = 0; tick < STEERING_SECONDS * rate; tick++) {
        rp_rehearsal_tick(rehearsal);
    }
    return count_in(rehearsal, RP_PLAYING) == staying;
}
