#include "dashboard/wording.h"

const char *wording_of(test_field *field, cJSON *json) {
    char *text = (char *)rp_json_finish(&field->arena, json);
    for (char *quote = strchr(text, '"'); quote != NULL; quote = strchr(quote, '"')) {
        *quote = '`';
    }
    return text;
}

const char *portrait_part(test_field *field, const rp_actor *actor, const char *key) {
    rp_portrait portrait = rp_world_portray(field->world, actor->id, &field->arena);
    cJSON *json = rp_json_portrait(&portrait);
    cJSON *part = cJSON_DetachItemFromObjectCaseSensitive(json, key);
    cJSON_Delete(json);
    return wording_of(field, part);
}
