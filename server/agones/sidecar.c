#include "agones/sidecar.h"

#include "content/json.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_PORT = 9358, TIMEOUT_MS = 2000 };

bool rp_sidecar_open(rp_sidecar *sidecar, char *error, size_t error_size) {
    const char *given = getenv("AGONES_SDK_HTTP_PORT");
    char *end = NULL;
    long port = given != NULL ? strtol(given, &end, 10) : USUAL_PORT;
    if (port < 1 || port > UINT16_MAX || (end != NULL && *end != '\0')) {
        snprintf(error, error_size, "AGONES_SDK_HTTP_PORT is not a port, 1 to 65535");
        return false;
    }
    *sidecar =
        (rp_sidecar){.client = rp_http_client_create(error, error_size), .port = (uint16_t)port};
    return sidecar->client != NULL;
}

void rp_sidecar_close(rp_sidecar *sidecar) {
    rp_http_client_destroy(sidecar->client);
    rp_arena_release(&sidecar->arena);
}

void rp_sidecar_begin_round(rp_sidecar *sidecar) {
    rp_arena_release(&sidecar->arena);
    sidecar->error = NULL;
    sidecar->is_silent = false;
}

static const rp_value *read_object(rp_arena *arena, const char *text) {
    rp_report report = {0};
    rp_file file = {"answer", "answer", (const uint8_t *)text, strlen(text)};
    const rp_value *value =
        rp_content_json(&(rp_content){.arena = arena, .report = &report}, &file);
    rp_report_release(&report);
    return rp_value_is(value, RP_VALUE_OBJECT) ? value : NULL;
}

static const rp_value *ask(rp_sidecar *sidecar, const char *method, const char *path,
                           const char *body) {
    if (sidecar->is_silent) {
        return NULL;
    }
    rp_arena *arena = &sidecar->arena;
    rp_http_request request = {
        .method = method,
        .url = rp_arena_format(arena, "http://localhost:%u/%s", sidecar->port, path),
        .body = body,
        .timeout_ms = TIMEOUT_MS};
    rp_http_answer answer = rp_http_ask(sidecar->client, &request);
    const rp_value *object = answer.error == NULL ? read_object(arena, answer.body) : NULL;
    sidecar->is_silent = answer.status == 0;
    if (object == NULL && sidecar->error == NULL) {
        sidecar->error =
            rp_arena_format(arena, "%s %s: %s", method, request.url,
                            answer.error != NULL ? answer.error : "the answer is no JSON object");
    }
    return object;
}

// `key` may be NULL.
static const char *print_pair(rp_sidecar *sidecar, const char *key, const char *value) {
    cJSON *pair = cJSON_CreateObject();
    if (key != NULL) {
        cJSON_AddStringToObject(pair, "key", key);
    }
    cJSON_AddStringToObject(pair, "value", value);
    char *printed = cJSON_PrintUnformatted(pair);
    const char *text = rp_arena_format(&sidecar->arena, "%s", printed != NULL ? printed : "");
    cJSON_free(printed);
    cJSON_Delete(pair);
    return text;
}

bool rp_sidecar_tell(rp_sidecar *sidecar, const char *what) {
    return ask(sidecar, "POST", what, "{}") != NULL;
}

bool rp_sidecar_label(rp_sidecar *sidecar, const char *key, const char *value) {
    return ask(sidecar, "PUT", "metadata/label", print_pair(sidecar, key, value)) != NULL;
}

const rp_value *rp_sidecar_game_server(rp_sidecar *sidecar) {
    return ask(sidecar, "GET", "gameserver", NULL);
}

static const char *list_path(rp_sidecar *sidecar, const char *name, const char *verb) {
    return rp_arena_format(&sidecar->arena, "v1beta1/lists/%s%s", name, verb);
}

static const char *counter_path(rp_sidecar *sidecar, const char *name) {
    return rp_arena_format(&sidecar->arena, "v1beta1/counters/%s", name);
}

const rp_value *rp_sidecar_list(rp_sidecar *sidecar, const char *name) {
    return ask(sidecar, "GET", list_path(sidecar, name, ""), NULL);
}

const rp_value *rp_sidecar_counter(rp_sidecar *sidecar, const char *name) {
    return ask(sidecar, "GET", counter_path(sidecar, name), NULL);
}

bool rp_sidecar_add_value(rp_sidecar *sidecar, const char *list, const char *value) {
    const char *path = list_path(sidecar, list, ":addValue");
    return ask(sidecar, "POST", path, print_pair(sidecar, NULL, value)) != NULL;
}

bool rp_sidecar_remove_value(rp_sidecar *sidecar, const char *list, const char *value) {
    const char *path = list_path(sidecar, list, ":removeValue");
    return ask(sidecar, "POST", path, print_pair(sidecar, NULL, value)) != NULL;
}

bool rp_sidecar_add_count(rp_sidecar *sidecar, const char *counter, int64_t difference) {
    const char *body =
        rp_arena_format(&sidecar->arena, "{\"countDiff\":\"%" PRId64 "\"}", difference);
    return ask(sidecar, "PATCH", counter_path(sidecar, counter), body) != NULL;
}

const char *rp_sidecar_text(const rp_value *object, const char *key) {
    const rp_value *member = rp_value_member(object, key);
    return rp_value_is(member, RP_VALUE_TEXT) ? member->text : "";
}

// One of 64 bits comes as a string. None that matters here is negative, or needs more than 31.
int64_t rp_sidecar_number(const rp_value *object, const char *key) {
    const rp_value *member = rp_value_member(object, key);
    double number = rp_value_is(member, RP_VALUE_NUMBER)
                        ? member->number
                        : (double)strtoll(rp_sidecar_text(object, key), NULL, 10);
    if (number < 0) {
        return 0;
    }
    return number < INT32_MAX ? (int64_t)number : INT32_MAX;
}

bool rp_sidecar_list_has(const rp_value *list, const char *value) {
    RP_EACH_VALUE (entry, rp_value_member(list, "values")) {
        if (rp_value_says(entry, value)) {
            return true;
        }
    }
    return false;
}
