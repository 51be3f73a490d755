// One request to the API, as the function that answers it sees it. That function runs on the
// connection's own thread, so it may wait for a worker or the store, and others run beside it.
#ifndef RP_ADMIN_REQUEST_H
#define RP_ADMIN_REQUEST_H

#include "content/read.h"
#include "host/host.h"

#include <cJSON.h>

enum { RP_MAX_PATH_VALUES = 3 };

// Each has its status and its code in request.c.
typedef enum {
    RP_FAULT_BAD_REQUEST,
    RP_FAULT_BAD_FIELD,
    RP_FAULT_UNAUTHORIZED,
    RP_FAULT_WRONG_HOST,
    RP_FAULT_NOT_FOUND,
    RP_FAULT_WRONG_METHOD,
    RP_FAULT_CONFLICT,
    RP_FAULT_TOO_LARGE,
    RP_FAULT_BAD_GAME,
    RP_FAULT_UNAVAILABLE,
    RP_FAULT_COUNT
} rp_fault;

typedef struct {
    uint32_t status; // 0 until there is an answer
    const char *content_type;
    const char *bytes;
    size_t size;
    const char *allowed_methods; // after RP_FAULT_WRONG_METHOD
} rp_reply;

typedef struct {
    rp_host *host;
    struct rp_admin *admin;
    rp_arena arena;     // lasts until the answer has been copied
    const char *caller; // the address that it came from

    // What stands in the path for each "{name}", decoded.
    const char *path_values[RP_MAX_PATH_VALUES];
    // An object: the query of a GET or a DELETE, and the JSON body of any other request.
    const rp_value *fields;
    bool has_query;

    rp_reply answer;
} rp_request;

// The first answer stands, so a function may read all its fields and then ask this once.
static inline bool rp_request_is_answered(const rp_request *request) {
    return request->answer.status != 0;
}

// Takes over the JSON.
void rp_request_answer(rp_request *request, uint32_t status, cJSON *json);

// The bytes must last as long as the request's arena.
void rp_request_answer_bytes(rp_request *request, uint32_t status, const char *content_type,
                             const void *bytes, size_t size);

// Answers with an error, and returns false. `field` is the one at fault, or NULL.
bool rp_request_fail(rp_request *request, rp_fault fault, const char *field, const char *format,
                     ...) __attribute__((format(printf, 4, 5)));

// The same, for an error that says more: takes over the list.
void rp_request_fail_with_details(rp_request *request, rp_fault fault, const char *message,
                                  cJSON *details);

// fields.c: each gives the fallback for a field that is absent or null, and also after answering
// with what is wrong with it.
bool rp_request_require(rp_request *request, const char *key);
const rp_value *rp_request_field(const rp_request *request, const char *key);
uint32_t rp_request_whole(rp_request *request, const char *key, uint32_t minimum, uint32_t maximum,
                          uint32_t fallback);
uint32_t rp_request_choice(rp_request *request, const char *key, const char *const *words,
                           uint32_t fallback);

// Of 1 to `most_bytes`, without control characters.
const char *rp_request_text(rp_request *request, const char *key, size_t most_bytes,
                            const char *fallback);

// The same check, for a value from the path or from within a field.
bool rp_request_check_text(rp_request *request, const char *key, const char *text,
                           size_t most_bytes);

// A value from the path, as a number.
bool rp_request_path_whole(rp_request *request, uint32_t index, const char *key, uint32_t *whole);

#endif
