#include "http/client.h"

#include "base/memory.h"
#include "http/symbols.h"

#include <curl/curl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CURL_FUNCTIONS(X) \
    X(easy_init)          \
    X(easy_reset)         \
    X(easy_setopt)        \
    X(easy_perform)       \
    X(easy_getinfo)       \
    X(easy_strerror)      \
    X(easy_cleanup)       \
    X(slist_append)       \
    X(slist_free_all)     \
    X(url)                \
    X(url_set)            \
    X(url_cleanup)

#define DECLARE_FUNCTION(name) __typeof__(curl_##name) *(name);
#define FIND_FUNCTION(name) &&rp_find_function(library, "curl_" #name, (void *)&curl->name)

typedef struct {
    CURL_FUNCTIONS(DECLARE_FUNCTION)
} curl_functions;

struct rp_http_client {
    curl_functions curl;
    CURL *handle;
    atomic_bool is_cancelled;
    RP_LIST(char) body;
    char error[RP_HTTP_ERROR_BYTES];
};

_Static_assert(RP_HTTP_ERROR_BYTES >= CURL_ERROR_SIZE, "libcurl writes its errors there");

// The library stays loaded: those that it brings do not survive being unloaded.
static bool load(curl_functions *curl) {
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    return library != NULL CURL_FUNCTIONS(FIND_FUNCTION);
}

rp_http_client *rp_http_client_create(char *error, size_t error_size) {
    rp_http_client *client = rp_allocate(1, sizeof *client);
    bool is_loaded = load(&client->curl);
    client->handle = is_loaded ? client->curl.easy_init() : NULL;
    if (client->handle == NULL) {
        snprintf(error, error_size, "cannot load libcurl: %s",
                 is_loaded ? "it does not start" : dlerror());
        free(client);
        return NULL;
    }
    return client;
}

void rp_http_client_destroy(rp_http_client *client) {
    if (client != NULL) {
        client->curl.easy_cleanup(client->handle);
        free(client->body.items);
        free(client);
    }
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool rp_http_is_url(const rp_http_client *client, const char *url) {
    CURLU *parsed = client->curl.url();
    bool is_well_formed = client->curl.url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    client->curl.url_cleanup(parsed);
    return is_well_formed && (starts_with(url, "http://") || starts_with(url, "https://"));
}

static bool is_loopback(const char *url) {
    static const char *const starts[] = {"://localhost:", "://localhost/",
                                         "://127.0.0.1:", "://127.0.0.1/"};
    const char *rest = url + strcspn(url, ":");
    bool is_found = false;
    for (size_t index = 0; index < RP_COUNT_OF(starts); index++) {
        is_found |= starts_with(rest, starts[index]);
    }
    return is_found;
}

static size_t keep_body(char *bytes, size_t size, size_t count, void *context) {
    rp_http_client *client = context;
    size_t room = RP_HTTP_MAX_ANSWER_BYTES - client->body.count;
    size_t kept = size * count < room ? size * count : room;
    RP_LIST_RESERVE(client->body, client->body.count + kept + 1);
    memcpy(client->body.items + client->body.count, bytes, kept);
    client->body.count += (uint32_t)kept;
    client->body.items[client->body.count] = '\0';
    return size * count;
}

static int heed_cancelling(void *context, curl_off_t to_receive, curl_off_t received,
                           curl_off_t to_send, curl_off_t sent) {
    (void)to_receive;
    (void)received;
    (void)to_send;
    (void)sent;
    const rp_http_client *client = context;
    return client->is_cancelled;
}

static struct curl_slist *list_headers(const curl_functions *curl, const rp_http_request *request) {
    struct curl_slist *list = curl->slist_append(NULL, "Expect:");
    if (request->body != NULL) {
        list = curl->slist_append(list, "Content-Type: application/json");
    }
    for (const char *const *header = request->headers; header != NULL && *header != NULL;
         header++) {
        list = curl->slist_append(list, *header);
    }
    return list;
}

static void prepare(rp_http_client *client, const rp_http_request *request,
                    struct curl_slist *headers) {
    const curl_functions *curl = &client->curl;
    CURL *handle = client->handle;
    curl->easy_reset(handle);
    curl->easy_setopt(handle, CURLOPT_URL, request->url);
    curl->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    curl->easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl->easy_setopt(handle, CURLOPT_USERAGENT, "riposte");
    curl->easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl->easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(handle, CURLOPT_ERRORBUFFER, client->error);
    curl->easy_setopt(handle, CURLOPT_WRITEFUNCTION, keep_body);
    curl->easy_setopt(handle, CURLOPT_WRITEDATA, client);
    curl->easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, heed_cancelling);
    curl->easy_setopt(handle, CURLOPT_XFERINFODATA, client);
    curl->easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    if (request->body != NULL) {
        curl->easy_setopt(handle, CURLOPT_POSTFIELDS, request->body);
    }
    if (is_loopback(request->url)) {
        curl->easy_setopt(handle, CURLOPT_PROXY, "");
    }
}

static rp_http_answer answer_of(rp_http_client *client, CURLcode code) {
    if (code != CURLE_OK) {
        bool is_explained = client->error[0] != '\0';
        return (rp_http_answer){
            .body = "", .error = is_explained ? client->error : client->curl.easy_strerror(code)};
    }
    long status = 0;
    client->curl.easy_getinfo(client->handle, CURLINFO_RESPONSE_CODE, &status);
    snprintf(client->error, sizeof client->error, "the answer has status %ld", status);
    return (rp_http_answer){.status = (int)status,
                            .body = client->body.count > 0 ? client->body.items : "",
                            .error = status / 100 == 2 ? NULL : client->error};
}

rp_http_answer rp_http_ask(rp_http_client *client, const rp_http_request *request) {
    client->body.count = 0;
    client->error[0] = '\0';
    if (!rp_http_is_url(client, request->url)) {
        return answer_of(client, CURLE_URL_MALFORMAT);
    }
    if (client->is_cancelled) {
        return answer_of(client, CURLE_ABORTED_BY_CALLBACK);
    }
    struct curl_slist *headers = list_headers(&client->curl, request);
    prepare(client, request, headers);
    CURLcode code = client->curl.easy_perform(client->handle);
    client->curl.slist_free_all(headers);
    return answer_of(client, code);
}

void rp_http_client_cancel(rp_http_client *client) {
    client->is_cancelled = true;
}
