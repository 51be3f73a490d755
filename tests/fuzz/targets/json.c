// JSON in any encoding. What is read can be printed and read again.
#include "fuzz/fuzz.h"

#include <string.h>

bool fuzz(const rp_file *input) {
    const rp_content *content = scratch_content(NULL);
    const rp_value *value = rp_content_json(content, input);
    if (value == NULL || !has_no_errors(content)) {
        return false;
    }
    const char *text = rp_value_print(content->arena, value);
    const rp_value *again =
        rp_content_json(content, &(rp_file){"again", "again", (const void *)text, strlen(text)});
    FUZZ_REQUIRE(again != NULL && again->kind == value->kind && again->count == value->count);
    return true;
}
