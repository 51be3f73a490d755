// Tags, attributes and curves, as CSV and INI.
#include "fuzz/playing.h"

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_files files = files_over_backdrop(&parts);
    const rp_content *content = scratch_content(&files);
    const rp_value *redirects = NULL;
    uint32_t count = rp_value_count(rp_content_tags(content, &redirects));
    count += rp_value_count(rp_content_attributes(content));
    count += rp_value_count(rp_content_curves(content));
    rp_files_release(&files);
    parts_release(&parts);
    return count > 0 && has_no_errors(content);
}
