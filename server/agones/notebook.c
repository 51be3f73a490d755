#include "agones/parts.h"

#include <stdlib.h>

rp_notebook_entry *rp_notebook_find(const rp_notebook *notebook, const char *text) {
    for (uint32_t index = 0; index < notebook->count; index++) {
        if (strcmp(notebook->items[index].text, text) == 0) {
            return &notebook->items[index];
        }
    }
    return NULL;
}

rp_notebook_entry *rp_notebook_sight(rp_notebook *notebook, const char *text, uint64_t now) {
    rp_notebook_entry *entry = rp_notebook_find(notebook, text);
    if (entry == NULL) {
        size_t size = strlen(text) + 1;
        entry = RP_LIST_PUSH(*notebook);
        *entry =
            (rp_notebook_entry){.text = memcpy(rp_allocate(size, 1), text, size), .since = now};
    }
    entry->was_sighted = true;
    return entry;
}

void rp_notebook_sweep(rp_notebook *notebook) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < notebook->count; index++) {
        rp_notebook_entry entry = notebook->items[index];
        if (entry.was_sighted) {
            entry.was_sighted = false;
            notebook->items[kept++] = entry;
        } else {
            free(entry.text);
        }
    }
    notebook->count = kept;
}

void rp_notebook_release(rp_notebook *notebook) {
    for (uint32_t index = 0; index < notebook->count; index++) {
        free(notebook->items[index].text);
    }
    free(notebook->items);
}
