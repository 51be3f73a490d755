#include "voice/values.h"

#include "content/content.h"
#include "content/text.h"
#include "disk/reader.h"

#include <math.h>
#include <string.h>

const rp_value *rp_json_from_disk(rp_arena *arena, rp_report *report, const char *path) {
    rp_files files = {0};
    const rp_value *root = NULL;
    if (rp_disk_read_file(&files, "", path, report)) {
        root = rp_content_json(&(rp_content){.arena = arena, .report = report}, files.list.items);
    }
    rp_files_release(&files);
    return root;
}

rp_value *rp_new_object(rp_arena *arena) {
    return rp_value_new(arena, RP_VALUE_OBJECT, (rp_place){0});
}

rp_value *rp_new_flag(rp_arena *arena, bool flag) {
    rp_value *value = rp_value_new(arena, RP_VALUE_FLAG, (rp_place){0});
    value->flag = flag;
    return value;
}

rp_value *rp_new_list(rp_arena *arena, rp_value *const *entries) {
    rp_value *list = rp_value_new(arena, RP_VALUE_LIST, (rp_place){0});
    for (; *entries != NULL; entries++) {
        rp_value_append(list, *entries);
    }
    return list;
}

rp_value *rp_new_number(rp_arena *arena, float number) {
    return rp_value_new_number(arena, round((double)number * 1000) / 1000, (rp_place){0});
}

rp_value *rp_new_text(rp_arena *arena, const char *text) {
    const char *mended = rp_text_mend(arena, text);
    return rp_value_new_text(arena, mended, strlen(mended), (rp_place){0});
}

void rp_put(rp_value *object, const char *key, rp_value *member) {
    rp_value_put(object, key, (rp_place){0}, member);
}

const char *rp_text_in(const rp_value *object, const char *key) {
    const rp_value *member = rp_value_member(object, key);
    return rp_value_is(member, RP_VALUE_TEXT) ? member->text : NULL;
}
