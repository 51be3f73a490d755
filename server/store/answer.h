// What the store says to an operator.
#ifndef RP_STORE_ANSWER_H
#define RP_STORE_ANSWER_H

#include <cjson/cJSON.h>

typedef enum {
    RP_STORE_DONE,
    RP_STORE_NOT_FOUND,
    RP_STORE_BAD_REQUEST,
    RP_STORE_UNAVAILABLE // the disk is full, locked or broken
} rp_store_outcome;

typedef struct {
    rp_store_outcome outcome;
    cJSON *json;     // when done, for cJSON_Delete, in the form that docs/store.md gives
    char error[256]; // otherwise
} rp_store_answer;

rp_store_answer rp_store_refusal(rp_store_outcome outcome, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
