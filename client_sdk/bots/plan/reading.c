#include "reading.h"

#include <string.h>

const rp_value *rp_load_plan_read_list(const rp_load_plan_reading *reading, const rp_value *object,
                                       const char *key, uint32_t most) {
    const rp_value *list = rp_expect_list(reading->report, rp_value_member(object, key));
    if (list != NULL && (list->count == 0 || list->count > most)) {
        rp_report_error(reading->report, list->place, "\"%s\" takes from 1 to %u entries, not %u",
                        key, most, list->count);
        return NULL;
    }
    return list;
}

double rp_load_plan_read_number(const rp_load_plan_reading *reading, const rp_value *object,
                                const char *key, float least, float most, double fallback) {
    const rp_value *value = rp_value_member(object, key);
    return rp_expect_number(reading->report, value, least, most, -1) >= 0 ? value->number
                                                                          : fallback;
}

rp_load_plan_texts rp_load_plan_read_texts(const rp_load_plan_reading *reading,
                                           const rp_value *value) {
    rp_load_plan_texts texts = {RP_ARENA_NEW(&reading->plan->arena, const char *, value->count + 1),
                                0};
    if (value->kind != RP_VALUE_LIST) {
        texts.items[texts.count++] = rp_expect_text(reading->report, value, "");
        return texts;
    }
    if (value->count == 0) {
        rp_report_error(reading->report, value->place, "\"%s\" is empty", value->key);
    }
    RP_EACH_VALUE (entry, value) {
        texts.items[texts.count++] = rp_expect_text(reading->report, entry, "");
    }
    return texts;
}

const char *rp_load_plan_read_path(const rp_load_plan_reading *reading, const rp_value *value) {
    const char *text = rp_expect_text(reading->report, value, NULL);
    const char *slash = strrchr(reading->path, '/');
    if (text == NULL || text[0] == '/' || slash == NULL) {
        return text;
    }
    return rp_arena_format(&reading->plan->arena, "%.*s/%s", (int)(slash - reading->path),
                           reading->path, text);
}

void rp_load_plan_forbid(const rp_load_plan_reading *reading, const rp_value *object,
                         const char *key, const char *owners) {
    const rp_value *member = rp_value_member(object, key);
    if (member != NULL) {
        rp_report_error(reading->report, member->key_place, "\"%s\" is only for %s", key, owners);
    }
}
