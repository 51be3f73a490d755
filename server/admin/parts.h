// What the files that serve HTTP share.
#ifndef RP_ADMIN_PARTS_H
#define RP_ADMIN_PARTS_H

#include "admin/bearer.h"
#include "admin/callers.h"
#include "admin/endpoints.h"
#include "admin/microhttpd.h"

enum { RP_MAX_BODY_BYTES = 65536 };

struct rp_admin {
    rp_admin_options options;
    rp_host *host;
    rp_arena arena;
    rp_address address;
    rp_bearer bearer;
    rp_callers callers;
    rp_microhttpd http;
    struct MHD_Daemon *daemon;

    time_t start_time;
    uint64_t started_at;               // on the clock of uv_hrtime
    _Atomic uint64_t answer_counts[6]; // since then, by the first digit of the status
};

// exchange.c: libmicrohttpd's callbacks for a request. `context` is the admin.
enum MHD_Result rp_exchange_continue(void *context, struct MHD_Connection *connection,
                                     const char *path, const char *method, const char *version,
                                     const char *upload, size_t *upload_size, void **state);
void rp_exchange_end(void *context, struct MHD_Connection *connection, void **state,
                     enum MHD_RequestTerminationCode cause);

// intake.c: each fills in the request's fields, or answers with what is wrong.
void rp_intake_query(rp_request *request, struct MHD_Connection *connection);
void rp_intake_body(rp_request *request, const char *body, size_t size);
void rp_intake_check_keys(rp_request *request, const rp_endpoint *endpoint);

#endif
