#include "src/art.h"

#include "base/display.h"
#include "base/limits.h"
#include "src/context.h"

#include <string.h>

rp_art *rp_art_create_with(const rp_allocator *allocator) {
    return RP_HAS_DISPLAY ? rp_object_create(RP_HANDLE_ART, allocator, sizeof(rp_inner_art)) : NULL;
}

rp_art *rp_art_create(rp_context *context) {
    if (context == NULL) {
        return rp_art_create_with(&(rp_allocator){.limit_bytes = RP_DEFAULT_MEMORY_LIMIT});
    }
    const rp_inner_context *inner = rp_inner_context_of(context);
    return rp_object_status(inner) == RP_OK
               ? rp_art_create_with(rp_heap_allocator(rp_context_heap(inner)))
               : NULL;
}

static void release(void *object) {
    rp_inner_art *art = object;
    if (RP_HAS_DISPLAY) {
        rp_art_release_cutscenes(art);
    }
    rp_files_release(&art->files);
    rp_arena_release(&art->arena);
    rp_report_release(&art->report);
    rp_names_release(&art->told);
    rp_names_release(&art->questions);
    rp_free((void *)art->answers.items);
}

void rp_art_destroy(rp_art *art) {
    rp_inner_art *inner = rp_object_close(RP_HANDLE_ART, art);
    if (inner != NULL) {
        rp_object_destroy(inner, release);
    }
}

rp_result rp_art_status(const rp_art *art) {
    return rp_object_status(rp_handle_find(RP_HANDLE_ART, art));
}

rp_result rp_inner_art_add(rp_inner_art *art, const char *path, const void *bytes, size_t size) {
    if (art == NULL || path == NULL || (bytes == NULL && size > 0)) {
        return RP_ERROR_ARGUMENT;
    }
    if (size > RP_MAX_FILE_BYTES) {
        rp_report_error(&art->report, (rp_place){path, 1, 1}, "this file is larger than %d MiB",
                        RP_MAX_FILE_BYTES >> 20);
        return RP_ERROR_ARGUMENT;
    }
    rp_files_remove(&art->files, path);
    rp_names_release(&art->questions);
    art->answers.count = 0;
    art->faces = NULL;
    art->edition++;
    rp_files_add(&art->files, path, NULL, size > 0 ? bytes : "", size);
    return RP_OK;
}

const void *rp_inner_art_file(const rp_inner_art *art, const char *path, size_t *size) {
    const rp_file *file = art != NULL && path != NULL ? rp_files_find(&art->files, path) : NULL;
    if (size != NULL) {
        *size = file != NULL ? file->size : 0;
    }
    return file != NULL ? file->bytes : NULL;
}

typedef struct {
    rp_report *to;
    const rp_report *from;
} handover;

static void copy_findings(void *subject) {
    const handover *reports = subject;
    for (uint32_t index = 0; index < reports->from->findings.count; index++) {
        const rp_finding *finding = &reports->from->findings.items[index];
        rp_report_error(reports->to, finding->place, "%s", finding->message);
    }
}

bool rp_art_take_problems(rp_inner_art *art, const rp_report *report) {
    return rp_heap_run(art->object.heap, copy_findings, &(handover){&art->report, report});
}

// A value that is read many times, as a material is for each model, gives one problem.
const char *rp_inner_art_next_problem(rp_inner_art *art) {
    while (art != NULL && art->told_count < art->report.findings.count) {
        const char *text =
            rp_report_describe(&art->report, &art->report.findings.items[art->told_count++]);
        uint32_t known_count = art->told.list.count;
        if (rp_names_add(&art->told, text) == known_count) {
            return text;
        }
    }
    return NULL;
}
