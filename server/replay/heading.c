#include "replay/heading.h"

#include "replay/format.h"
#include "replay/json.h"

#include <stdio.h>

typedef struct {
    const char *key;
    size_t offset;
} member;

#define MEMBER(name) \
    { #name, offsetof(rp_heading, name) }

static const member numbers[] = {MEMBER(format), MEMBER(track), MEMBER(rules), MEMBER(protocol),
                                 MEMBER(part)};
static const member texts[] = {MEMBER(riposte), MEMBER(physics), MEMBER(processor),
                               MEMBER(session), MEMBER(began),   MEMBER(previous)};

cJSON *rp_heading_to_json(const rp_heading *heading) {
    cJSON *object = cJSON_CreateObject();
    for (size_t index = 0; index < RP_COUNT_OF(numbers); index++) {
        const uint32_t *number = (const uint32_t *)((const char *)heading + numbers[index].offset);
        cJSON_AddNumberToObject(object, numbers[index].key, *number);
    }
    for (size_t index = 0; index < RP_COUNT_OF(texts); index++) {
        cJSON_AddStringToObject(object, texts[index].key,
                                (const char *)heading + texts[index].offset);
    }
    return object;
}

bool rp_heading_read(rp_heading *heading, const rp_bytes *body) {
    cJSON *object = rp_body_to_json(body);
    for (size_t index = 0; index < RP_COUNT_OF(numbers); index++) {
        uint32_t *number = (uint32_t *)((char *)heading + numbers[index].offset);
        *number = rp_member_whole(object, numbers[index].key);
    }
    for (size_t index = 0; index < RP_COUNT_OF(texts); index++) {
        const char *text = rp_member_text(object, texts[index].key);
        snprintf((char *)heading + texts[index].offset, RP_HEADING_TEXT_BYTES, "%s",
                 text != NULL ? text : "");
    }
    cJSON_Delete(object);
    return heading->format != 0 && heading->track != 0 && heading->part != 0;
}
