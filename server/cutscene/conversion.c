#include "cutscene/conversion.h"

#include "base/hash.h"
#include "command/sibling.h"
#include "cutscene/journal.h"
#include "disk/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { BLOCK_BYTES = 1 << 16 };

// NULL after an error. An FBX file may be larger than any file of a game.
static FILE *open_stream(rp_transaction *transaction, const char *path) {
    const rp_file *staged = rp_transaction_stamp(transaction, path) == NULL
                                ? rp_transaction_read(transaction, path)
                                : NULL;
    FILE *stream = staged != NULL ? fmemopen((void *)staged->bytes, staged->size, "rb")
                                  : fopen(rp_transaction_on_disk(transaction, path), "rbe");
    if (stream == NULL) {
        const char *cause = strerror(errno);
        rp_report_error(transaction->report, rp_transaction_place(transaction, path),
                        "cannot read this file: %s", cause);
    }
    return stream;
}

const char *rp_fbx_digest(rp_build_cache *cache, const char *path) {
    const rp_value *noted = rp_build_cache_find(cache, path);
    if (rp_value_is(noted, RP_VALUE_TEXT)) {
        return noted->text;
    }
    FILE *stream = open_stream(cache->transaction, path);
    if (stream == NULL) {
        return NULL;
    }
    rp_file file = {.path = path};
    uint64_t hash = 0;
    uint8_t block[BLOCK_BYTES];
    while (!feof(stream) && !ferror(stream)) {
        size_t size = fread(block, 1, sizeof block, stream);
        hash = rp_hash_bytes(hash, block, size);
        file.size += size;
    }
    fclose(stream);
    rp_arena *arena = &cache->transaction->arena;
    const char *digest = rp_arena_format(arena, "%016" PRIx64, hash);
    rp_build_cache_note(cache, &file, 1, rp_add_text(arena, NULL, NULL, digest));
    return digest;
}

// Returns NULL, or why it failed.
static const char *run_converter(rp_arena *arena, const char *input, const char *output,
                                 const char *log) {
    const char *folder = rp_program_folder(arena);
    char *words[] = {rp_arena_format(arena, "%s/riposte-fbx", folder != NULL ? folder : "/usr/bin"),
                     rp_arena_format(arena, "%s%s", input[0] == '-' ? "./" : "", input),
                     rp_arena_format(arena, "%s", output), NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    int failure = posix_spawn(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        return failure == ENOENT
                   ? "that needs the program riposte-fbx beside riposte: " RP_SIBLING_REMEDY
                   : strerror(failure);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0 ? NULL : "riposte-fbx failed";
}

// Returns how many lines it has. The file that they are about is named by their place.
static uint32_t pass_on_log(rp_report *report, rp_place place, const char *input, const char *log,
                            bool has_failed) {
    rp_files files = {0};
    uint32_t count = 0;
    bool is_read = access(log, F_OK) == 0 && rp_disk_read_file(&files, "", log, report);
    for (const char *at = is_read ? (const char *)files.list.items->bytes : ""; *at != '\0';
         count++) {
        size_t length = strcspn(at, "\n");
        const char *line = rp_arena_copy(&files.arena, at, length);
        for (const char *const *start =
                 RP_WORDS("riposte-fbx: ", "riposte: ", input, ":1:1", ": ", "warning: ");
             *start != NULL; start++) {
            line += rp_name_begins_with(line, *start) ? strlen(*start) : 0;
        }
        (has_failed ? rp_report_error : rp_report_warning)(report, place, "%s", line);
        at += length + (at[length] != '\0');
    }
    rp_files_release(&files);
    return count;
}

static bool convert_in(const char *scratch, rp_transaction *transaction, const char *from,
                       const char *to) {
    rp_arena *arena = &transaction->arena;
    rp_place place = rp_transaction_place(transaction, from);
    const char *copy = rp_path_join(arena, scratch, rp_last_name(from));
    const char *output = rp_path_join(arena, scratch, "converted.glb");
    const char *log = rp_path_join(arena, scratch, "log");
    const rp_file *staged = rp_transaction_stamp(transaction, from) == NULL
                                ? rp_transaction_read(transaction, from)
                                : NULL;
    const char *input = staged != NULL ? copy : place.file;
    const char *failure = staged == NULL || rp_disk_write(copy, staged->bytes, staged->size, false)
                              ? run_converter(arena, input, output, log)
                              : strerror(errno);
    if (pass_on_log(transaction->report, place, input, log, failure != NULL) == 0 &&
        failure != NULL) {
        rp_report_error(transaction->report, place, "cannot convert this file: %s", failure);
    }
    rp_files files = {0};
    bool is_converted =
        failure == NULL && rp_disk_read_file(&files, to, output, transaction->report);
    if (is_converted) {
        rp_transaction_write(transaction, to, files.list.items->bytes, files.list.items->size);
    }
    rp_files_release(&files);
    unlink(copy);
    unlink(output);
    unlink(log);
    return is_converted;
}

bool rp_fbx_convert_within(rp_transaction *transaction, const char *from, const char *to) {
    char *scratch = rp_make_scratch_folder(&transaction->arena);
    if (scratch == NULL) {
        const char *cause = strerror(errno);
        rp_report_error(transaction->report, rp_transaction_place(transaction, from),
                        "cannot make a temporary folder to convert this file in: %s", cause);
        return false;
    }
    bool is_converted = convert_in(scratch, transaction, from, to);
    rmdir(scratch);
    return is_converted;
}
