// One request, from its headers to its answer.
#include "admin/parts.h"
#include "content/text.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    rp_request request;
    struct MHD_Connection *connection;
    rp_caller *caller;
    const rp_endpoint *endpoint;
    rp_text body;
} exchange;

// No other site may frame, embed or read an answer, and a page may load only from this server.
static const char *const usual_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
};

static const char *header_of(const exchange *self, const char *name) {
    return self->request.admin->http.lookup_connection_value(self->connection, MHD_HEADER_KIND,
                                                             name);
}

static exchange *create(rp_admin *admin, struct MHD_Connection *connection) {
    exchange *self = rp_allocate(1, sizeof *self);
    self->request = (rp_request){.host = admin->host, .admin = admin};
    self->connection = connection;
    self->caller = admin->http.get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
                       ->socket_context;
    struct sockaddr_in peer;
    memcpy(&peer,
           admin->http.get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
               ->client_addr,
           sizeof peer);
    char *text = rp_arena_take(&self->request.arena, INET_ADDRSTRLEN);
    self->request.caller = inet_ntop(AF_INET, &peer.sin_addr, text, INET_ADDRSTRLEN);
    return self;
}

// A web page can have its own name resolve to loopback, and then read what needs no token. The
// browser still sends that name.
static bool check_host(exchange *self) {
    const rp_admin *admin = self->request.admin;
    const char *host = header_of(self, "Host");
    if (host == NULL || host[0] == '[' || admin->address.host >> 24 != IN_LOOPBACKNET) {
        return true;
    }
    const char *name = rp_arena_copy(&self->request.arena, host, strcspn(host, ":"));
    struct in_addr numeric;
    return inet_pton(AF_INET, name, &numeric) == 1 || strcasecmp(name, "localhost") == 0 ||
           (admin->options.name != NULL && strcasecmp(name, admin->options.name) == 0) ||
           rp_request_fail(&self->request, RP_FAULT_WRONG_HOST, NULL,
                           "on loopback, the Host must be localhost, an address or --admin-name");
}

static bool check_bearer(exchange *self) {
    const char *authorization = header_of(self, "Authorization");
    return self->endpoint->is_public ||
           rp_bearer_admits(&self->request.admin->bearer, authorization) ||
           rp_request_fail(&self->request, RP_FAULT_UNAUTHORIZED, NULL, "%s",
                           authorization == NULL
                               ? "this needs the header \"Authorization: Bearer TOKEN\""
                               : "that is not this server's bearer token");
}

static bool check_body_size(exchange *self, uint64_t size) {
    return size <= RP_MAX_BODY_BYTES ||
           rp_request_fail(&self->request, RP_FAULT_TOO_LARGE, NULL,
                           "a body may have at most %d bytes", RP_MAX_BODY_BYTES);
}

static bool check_headers(exchange *self, const char *method, const char *path) {
    if (!check_host(self)) {
        return false;
    }
    self->endpoint = rp_endpoint_find(&self->request, method, path);
    const char *length = header_of(self, "Content-Length");
    return self->endpoint != NULL && check_bearer(self) &&
           check_body_size(self, length != NULL ? strtoull(length, NULL, 10) : 0);
}

static void read_fields(exchange *self) {
    rp_request *request = &self->request;
    rp_intake_query(request, self->connection);
    if (self->endpoint->method[0] == 'P') {
        rp_intake_body(request, self->body.items, self->body.count);
    } else if (self->body.count > 0) {
        rp_request_fail(request, RP_FAULT_BAD_REQUEST, NULL, "a %s request takes no body",
                        self->endpoint->method);
    }
    rp_intake_check_keys(request, self->endpoint);
}

static void run_endpoint(exchange *self) {
    rp_request *request = &self->request;
    if (!self->endpoint->is_public) {
        read_fields(self);
        if (!rp_callers_move(&request->admin->callers, self->caller, RP_CALLER_WORKING)) {
            rp_request_fail(request, RP_FAULT_UNAVAILABLE, NULL,
                            "%d requests are already being answered", RP_MAX_WORKING_CALLERS);
        }
    }
    if (!rp_request_is_answered(request)) {
        self->endpoint->answer(request);
    }
}

static void add_headers(const rp_microhttpd *http, struct MHD_Response *response,
                        const rp_reply *answer) {
    for (size_t index = 0; index < RP_COUNT_OF(usual_headers); index++) {
        http->add_response_header(response, usual_headers[index][0], usual_headers[index][1]);
    }
    http->add_response_header(response, "Content-Type", answer->content_type);
    if (answer->allowed_methods != NULL) {
        http->add_response_header(response, "Allow", answer->allowed_methods);
    }
    if (answer->status == MHD_HTTP_UNAUTHORIZED) {
        http->add_response_header(response, "WWW-Authenticate", "Bearer");
    }
}

static enum MHD_Result send_answer(exchange *self) {
    rp_admin *admin = self->request.admin;
    const rp_reply *answer = &self->request.answer;
    rp_callers_move(&admin->callers, self->caller, RP_CALLER_SENDING);
    admin->answer_counts[answer->status / 100]++;
    struct MHD_Response *response = admin->http.create_response_from_buffer(
        answer->size, (void *)answer->bytes, MHD_RESPMEM_MUST_COPY);
    if (response == NULL) {
        return MHD_NO;
    }
    add_headers(&admin->http, response, answer);
    enum MHD_Result result = admin->http.queue_response(self->connection, answer->status, response);
    admin->http.destroy_response(response);
    return result;
}

// An answer cannot be sent in the middle of a body, so the rest of one that is too long is dropped.
static void take_upload(exchange *self, const char *upload, size_t size) {
    if (!rp_request_is_answered(&self->request) && check_body_size(self, self->body.count + size)) {
        rp_text_add_bytes(&self->body, upload, size);
    }
}

enum MHD_Result rp_exchange_continue(void *context, struct MHD_Connection *connection,
                                     const char *path, const char *method, const char *version,
                                     const char *upload, size_t *upload_size, void **state) {
    (void)version;
    if (*state == NULL) {
        *state = create(context, connection);
        return check_headers(*state, method, path) ? MHD_YES : send_answer(*state);
    }
    exchange *self = *state;
    if (*upload_size > 0) {
        take_upload(self, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    run_endpoint(self);
    return send_answer(self);
}

void rp_exchange_end(void *context, struct MHD_Connection *connection, void **state,
                     enum MHD_RequestTerminationCode cause) {
    (void)connection;
    (void)cause;
    rp_admin *admin = context;
    exchange *self = *state;
    if (self != NULL) {
        rp_callers_move(&admin->callers, self->caller, RP_CALLER_AWAITED);
        rp_arena_release(&self->request.arena);
        free(self->body.items);
        free(self);
        *state = NULL;
    }
}
