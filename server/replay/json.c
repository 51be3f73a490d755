#include "replay/json.h"

void rp_body_from_json(cJSON *object, rp_bytes *body) {
    char *text = cJSON_PrintUnformatted(object);
    rp_bytes_add(body, text, text != NULL ? strlen(text) : 0);
    cJSON_free(text);
    cJSON_Delete(object);
}

cJSON *rp_body_to_json(const rp_bytes *body) {
    const uint32_t most_bytes = 16 << 20;
    return body->count <= most_bytes ? cJSON_ParseWithLength((const char *)body->items, body->count)
                                     : NULL;
}

uint32_t rp_member_whole(const cJSON *object, const char *key) {
    double number = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

const char *rp_member_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}
