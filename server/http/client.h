// Asks HTTP servers, with libcurl. That is loaded when the first client is made, since it brings
// some thirty libraries along which a server without a webhook or Agones has no use for.
#ifndef RP_HTTP_CLIENT_H
#define RP_HTTP_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RP_HTTP_MAX_ANSWER_BYTES = 1 << 20, RP_HTTP_ERROR_BYTES = 256 };

// For one thread at a time. It keeps its connections open, and follows no redirection.
typedef struct rp_http_client rp_http_client;

typedef struct {
    const char *method;
    const char *url;            // http or https; loopback is never reached through a proxy
    const char *body;           // JSON, or NULL
    const char *const *headers; // each as "Name: value", and then NULL; may be NULL
    uint32_t timeout_ms;        // for all of it; not 0
} rp_http_request;

// Its texts last until the client's next request.
typedef struct {
    int status;        // 0 if no whole answer came
    const char *body;  // never NULL; only its first RP_HTTP_MAX_ANSWER_BYTES
    const char *error; // NULL for a status of 2xx, and otherwise the cause
} rp_http_answer;

// NULL if libcurl cannot be loaded.
rp_http_client *rp_http_client_create(char *error, size_t error_size);

// Accepts NULL.
void rp_http_client_destroy(rp_http_client *client);

// Whether a request could go there.
bool rp_http_is_url(const rp_http_client *client, const char *url);

// Blocks.
rp_http_answer rp_http_ask(rp_http_client *client, const rp_http_request *request);

// For any thread. The request under way fails within a second, and so does every later one.
void rp_http_client_cancel(rp_http_client *client);

#endif
