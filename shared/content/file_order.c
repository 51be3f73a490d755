#include "content/file_order.h"

#include <stdlib.h>
#include <string.h>

static int compare_paths(const void *first, const void *second) {
    return strcmp(((const rp_file *)first)->path, ((const rp_file *)second)->path);
}

void rp_files_sort_by_path(rp_file *files, uint32_t count) {
    if (count > 0) {
        qsort(files, count, sizeof *files, compare_paths);
    }
}
