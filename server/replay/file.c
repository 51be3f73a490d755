#include "replay/file.h"

#include "base/hash.h"
#include "game/load.h"
#include "replay/json.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

bool rp_replay_fail(rp_replay_file *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(file->error, sizeof file->error, format, arguments);
    va_end(arguments);
    return false;
}

static bool read_at(const rp_replay_file *file, uint64_t offset, void *bytes, size_t size) {
    return pread(file->descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool read_stored(const rp_replay_file *file, const rp_chunk_place *chunk, rp_bytes *stored) {
    RP_LIST_RESERVE(*stored, (size_t)chunk->head.stored_size + 1);
    stored->count = chunk->head.stored_size;
    return read_at(file, chunk->offset, stored->items, stored->count) &&
           rp_checksum(stored->items, stored->count) == chunk->head.stored_checksum;
}

static bool expand(const rp_bytes *stored, uint32_t size, rp_bytes *body) {
    if (ZSTD_getFrameContentSize(stored->items, stored->count) != size) {
        return false;
    }
    RP_LIST_RESERVE(*body, size);
    body->count = size;
    return ZSTD_decompress(body->items, size, stored->items, stored->count) == size;
}

bool rp_replay_load(rp_replay_file *file, uint32_t index, rp_bytes *body) {
    const rp_chunk_place *chunk = &file->chunks.items[index];
    bool is_sound = chunk->head.stored_size == chunk->head.plain_size
                        ? read_stored(file, chunk, body)
                        : read_stored(file, chunk, &file->stored) &&
                              expand(&file->stored, chunk->head.plain_size, body);
    return is_sound || rp_replay_fail(file, "the chunk at byte %" PRIu64 " is damaged",
                                      chunk->offset - sizeof chunk->head);
}

static bool is_sound_head(const rp_replay_file *file, const rp_chunk_head *head) {
    return head->head_checksum == rp_head_checksum(head) && head->stored_size <= head->plain_size &&
           head->plain_size <= RP_MAX_CHUNK_BYTES && head->tick >= file->last_tick;
}

// Returns how the file ends if no end chunk says otherwise.
static rp_file_ending list_chunks(rp_replay_file *file) {
    for (;;) {
        rp_chunk_place chunk = {.offset = file->sound_size + sizeof chunk.head};
        if (!read_at(file, file->sound_size, &chunk.head, sizeof chunk.head)) {
            return RP_FILE_CUT_SHORT;
        }
        if (!is_sound_head(file, &chunk.head)) {
            return RP_FILE_DAMAGED;
        }
        if (chunk.offset + chunk.head.stored_size > file->size) {
            return RP_FILE_CUT_SHORT;
        }
        if (!read_stored(file, &chunk, &file->stored)) {
            return RP_FILE_DAMAGED;
        }
        *RP_LIST_PUSH(file->chunks) = chunk;
        file->sound_size = chunk.offset + chunk.head.stored_size;
        file->last_tick = chunk.head.tick;
    }
}

uint32_t rp_replay_find(const rp_replay_file *file, rp_chunk_kind kind, uint32_t from) {
    while (from < file->chunks.count && file->chunks.items[from].head.kind != (uint32_t)kind) {
        from++;
    }
    return from;
}

static bool fail_for_lack(rp_replay_file *file) {
    return rp_replay_fail(file, "it is %s at byte %" PRIu64 ", before anything was recorded",
                          file->ending == RP_FILE_DAMAGED ? "damaged" : "cut short",
                          file->sound_size);
}

static bool read_heading(rp_replay_file *file, rp_bytes *body) {
    if (file->chunks.count == 0) {
        return fail_for_lack(file);
    }
    if (!rp_replay_load(file, 0, body) || !rp_heading_read(&file->heading, body)) {
        return rp_replay_fail(file, "its heading is malformed");
    }
    return file->heading.format <= RP_REPLAY_VERSION ||
           rp_replay_fail(file, "it has format %u, from Riposte %s; this program reads up to %d",
                          file->heading.format, file->heading.riposte, RP_REPLAY_VERSION);
}

static bool read_bounds(rp_replay_file *file, rp_bytes *body) {
    uint32_t key_frame = rp_replay_find(file, RP_CHUNK_KEY_FRAME, 0);
    if (key_frame == file->chunks.count || rp_replay_find(file, RP_CHUNK_STAGE, 0) > key_frame) {
        return fail_for_lack(file);
    }
    file->first_tick = file->chunks.items[key_frame].head.tick;
    uint32_t end = rp_replay_find(file, RP_CHUNK_END, 0);
    if (end < file->chunks.count && rp_replay_load(file, end, body)) {
        cJSON *object = rp_body_to_json(body);
        bool goes_on = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(object, "goes_on"));
        file->ending = goes_on ? RP_FILE_GOES_ON : RP_FILE_COMPLETE;
        cJSON_Delete(object);
    }
    return true;
}

bool rp_replay_open(rp_replay_file *file, const char *path) {
    *file = (rp_replay_file){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK),
                             .sound_size = RP_SIGNATURE_BYTES};
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0) {
        return rp_replay_fail(file, "%s", strerror(errno));
    }
    char signature[RP_SIGNATURE_BYTES];
    if (!S_ISREG(status.st_mode) || !read_at(file, 0, signature, sizeof signature) ||
        memcmp(signature, RP_REPLAY_SIGNATURE, sizeof signature) != 0) {
        return rp_replay_fail(file, "it is not a replay");
    }
    file->size = (uint64_t)status.st_size;
    file->ending = list_chunks(file);
    rp_bytes body = {0};
    bool is_of_use = read_heading(file, &body) && read_bounds(file, &body);
    free(body.items);
    return is_of_use;
}

void rp_replay_close(rp_replay_file *file) {
    if (file->descriptor >= 0) {
        close(file->descriptor);
    }
    free(file->chunks.items);
    free(file->stored.items);
}

bool rp_replay_load_legend(rp_replay_file *file, uint32_t index, rp_legend *legend) {
    rp_bytes body = {0};
    bool is_sound = rp_replay_load(file, index, &body) && rp_legend_read(legend, &body);
    free(body.items);
    return is_sound || rp_replay_fail(file, "its stage at tick %u is malformed",
                                      file->chunks.items[index].head.tick);
}

static bool load_bundle(rp_replay_file *file, uint64_t hash, rp_bytes *body) {
    for (uint32_t index = rp_replay_find(file, RP_CHUNK_GAME, 0); index < file->chunks.count;
         index = rp_replay_find(file, RP_CHUNK_GAME, index + 1)) {
        if (rp_replay_load(file, index, body) &&
            rp_hash_bytes(0, body->items, body->count) == hash) {
            return true;
        }
    }
    return rp_replay_fail(file, "it lacks the game with the hash %016" PRIx64, hash);
}

bool rp_replay_load_files(rp_replay_file *file, uint64_t hash, rp_files *files) {
    rp_bytes body = {0};
    bool is_read = load_bundle(file, hash, &body) && rp_files_unpack(files, body.items, body.count);
    free(body.items);
    return is_read;
}

static rp_game *compile(rp_replay_file *file, const rp_bytes *bundle) {
    rp_files files = {.modules = file->modules};
    rp_report report = {0};
    rp_replay_fail(file, "its game's files are damaged");
    rp_game *game = rp_files_unpack(&files, bundle->items, bundle->count)
                        ? rp_game_load(&files, &report)
                        : NULL;
    for (uint32_t index = report.findings.count; index-- > 0;) {
        if (!report.findings.items[index].is_warning) {
            rp_replay_fail(file, "its game does not load: %s",
                           rp_report_describe(&report, &report.findings.items[index]));
        }
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return game;
}

const rp_replay_game *rp_replay_find_game(rp_replay_file *file, rp_replay_games *games,
                                          uint64_t hash) {
    for (uint32_t index = 0; index < games->count; index++) {
        if (games->items[index]->bundle.hash == hash) {
            return games->items[index];
        }
    }
    rp_bytes body = {0};
    rp_game *game = load_bundle(file, hash, &body) ? compile(file, &body) : NULL;
    if (game == NULL) {
        free(body.items);
        return NULL;
    }
    rp_replay_game *loaded = rp_allocate(1, sizeof *loaded);
    *loaded = (rp_replay_game){game, {body.items, body.count, hash}};
    *RP_LIST_PUSH(*games) = loaded;
    return loaded;
}

void rp_replay_games_release(rp_replay_games *games) {
    for (uint32_t index = 0; index < games->count; index++) {
        rp_game_destroy(games->items[index]->game);
        free(games->items[index]->bundle.bytes);
        free(games->items[index]);
    }
    free(games->items);
}
