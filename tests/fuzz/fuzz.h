// What the fuzz targets share. See docs/reliability.md.
#ifndef RP_TESTS_FUZZ_FUZZ_H
#define RP_TESTS_FUZZ_FUZZ_H

#include "content/content.h"

// Each target defines this. It returns whether the input got past the parser's checks.
bool fuzz(const rp_file *input);

// Ends the run with a finding.
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())

// An input of several files or packets has this before each, followed by a line with its name.
// Unlike a length, it is still right after bytes have been put in or taken out.
#define PART_MARK "\n@@ "

typedef struct {
    rp_arena arena;
    RP_LIST(rp_file) list;
} fuzz_parts;

// Each part's bytes are a block of their own, so that reading past their NUL is caught.
fuzz_parts parts_of(const rp_file *input);
void parts_release(fuzz_parts *parts);

// The parts of the file that FUZZ_BACKDROP names: what inputs refer to, and do not change.
const fuzz_parts *backdrop(void);

// These last until the target returns.
const rp_content *scratch_content(const rp_files *files);
bool has_no_errors(const rp_content *content);

// Has the sanitizer check that all of it can be read.
void read_all(const void *bytes, size_t size);

#endif
