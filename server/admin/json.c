#include "admin/json.h"

#include "content/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *rp_json_text(const char *text) {
    if (text == NULL) {
        return cJSON_CreateNull();
    }
    rp_arena arena = {0};
    cJSON *string = cJSON_CreateString(rp_text_mend(&arena, text));
    rp_arena_release(&arena);
    return string;
}

void rp_json_add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, rp_json_text(text));
}

void rp_json_add_text_or_null(cJSON *object, const char *key, const char *text) {
    rp_json_add_text(object, key, text != NULL && text[0] != '\0' ? text : NULL);
}

void rp_json_add_count(cJSON *object, const char *key, uint64_t count) {
    cJSON_AddNumberToObject(object, key, (double)count);
}

void rp_json_add_rounded(cJSON *object, const char *key, double number) {
    cJSON_AddNumberToObject(object, key, round(number * 1000) / 1000);
}

cJSON *rp_json_append_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

cJSON *rp_json_wrap(const char *key, cJSON *value) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, key, value);
    return object;
}

const char *rp_json_finish(rp_arena *arena, cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    if (printed == NULL) {
        abort(); // out of memory, as in rp_allocate
    }
    const char *text = rp_arena_copy(arena, printed, strlen(printed));
    cJSON_free(printed);
    cJSON_Delete(json);
    return text;
}
