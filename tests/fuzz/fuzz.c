// libFuzzer's entries.
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The linker gives these two around libFuzzer's counts of the edges that an input has reached.
extern uint8_t __start___sancov_cntrs[];
extern uint8_t __stop___sancov_cntrs[];

static bool forgets_refused;
static size_t accepted_count;
static int log_descriptor; // libFuzzer may silence stderr
static rp_arena scratch;
static rp_report report;
static fuzz_parts backdrop_parts;

static rp_file copy_file(const char *path, const uint8_t *bytes, size_t size) {
    return (rp_file){path, path, memcpy(rp_allocate(size + 1, 1), bytes, size), size};
}

fuzz_parts parts_of(const rp_file *input) {
    const size_t mark_size = strlen(PART_MARK);
    const uint8_t *end = input->bytes + input->size;
    fuzz_parts parts = {0};
    for (const uint8_t *mark = memmem(input->bytes, input->size, PART_MARK, mark_size);
         mark != NULL;) {
        const uint8_t *name = mark + mark_size;
        const uint8_t *name_end = memchr(name, '\n', (size_t)(end - name));
        if (name_end == NULL) {
            break;
        }
        const uint8_t *start = name_end + 1;
        mark = memmem(start, (size_t)(end - start), PART_MARK, mark_size);
        *RP_LIST_PUSH(parts.list) =
            copy_file(rp_arena_copy(&parts.arena, name, (size_t)(name_end - name)), start,
                      (size_t)((mark != NULL ? mark : end) - start));
    }
    return parts;
}

void parts_release(fuzz_parts *parts) {
    for (uint32_t index = 0; index < parts->list.count; index++) {
        free((void *)parts->list.items[index].bytes);
    }
    free(parts->list.items);
    rp_arena_release(&parts->arena);
}

const fuzz_parts *backdrop(void) {
    return &backdrop_parts;
}

static void read_backdrop(const char *path) {
    FILE *stream = fopen(path, "rb");
    FUZZ_REQUIRE(stream != NULL && fseek(stream, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(stream);
    uint8_t *bytes = rp_allocate(size + 1, 1);
    rewind(stream);
    backdrop_parts = parts_of(&(rp_file){.bytes = bytes, .size = fread(bytes, 1, size, stream)});
    free(bytes);
    fclose(stream);
}

const rp_content *scratch_content(const rp_files *files) {
    static const rp_files none;
    rp_content *content = RP_ARENA_NEW(&scratch, rp_content, 1);
    *content =
        (rp_content){.files = files != NULL ? files : &none, .arena = &scratch, .report = &report};
    return content;
}

bool has_no_errors(const rp_content *content) {
    return content->report->error_count == 0;
}

void read_all(const void *bytes, size_t size) {
    static void *(*volatile const copy)(void *, const void *, size_t) = memcpy;
    if (size > 0) {
        free(copy(rp_allocate_untouched(size, 1), bytes, size));
    }
}

static void print_accepted(void) {
    dprintf(log_descriptor, "stat::accepted_units: %zu\n", accepted_count);
}

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count, (void)words;
    const char *path = getenv("FUZZ_BACKDROP");
    if (path != NULL) {
        read_backdrop(path);
    }
    forgets_refused = getenv("FUZZ_SOUND_ONLY") != NULL;
    log_descriptor = dup(STDERR_FILENO);
    return atexit(print_accepted);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    rp_file input = copy_file("input", bytes, size);
    bool is_accepted = fuzz(&input);
    accepted_count += is_accepted;
    for (uint32_t index = 0; index < report.findings.count; index++) {
        FUZZ_REQUIRE(report.findings.items[index].message[0] != '\0');
        rp_report_describe(&report, &report.findings.items[index]);
    }
    rp_report_release(&report);
    rp_arena_release(&scratch);
    free((void *)input.bytes);
    if (forgets_refused && !is_accepted) {
        memset(__start___sancov_cntrs, 0,
               (uintptr_t)__stop___sancov_cntrs - (uintptr_t)__start___sancov_cntrs);
    }
    return 0;
}
