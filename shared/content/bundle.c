// A bundle is a version byte, the size of the archive, and the archive as one zlib stream. The
// archive has for each file, in order of path: the size of its bytes, its path, a NUL, its bytes.
// Sizes take four bytes, lowest first.
#include "base/hash.h"
#include "base/heap.h"
#include "base/limits.h"
#include "content/file_order.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    BUNDLE_VERSION = 1,
    SIZE_BYTES = 4,
    HEADER_BYTES = 1 + SIZE_BYTES,
    MAX_ARCHIVE_BYTES = RP_MAX_GAME_BYTES + RP_MAX_FILES * (SIZE_BYTES + RP_MAX_PATH_BYTES + 1),
    BEST_DEFLATE_RATIO = 1032,
};

static void store_size(uint8_t *bytes, size_t size) {
    for (int index = 0; index < SIZE_BYTES; index++) {
        bytes[index] = (uint8_t)(size >> (8 * index));
    }
}

static size_t load_size(const uint8_t *bytes) {
    size_t size = 0;
    for (int index = 0; index < SIZE_BYTES; index++) {
        size |= (size_t)bytes[index] << (8 * index);
    }
    return size;
}

static uint8_t *make_archive(const rp_files *files, size_t *size) {
    rp_file *sorted = rp_allocate(files->list.count, sizeof *sorted);
    *size = 0;
    for (uint32_t index = 0; index < files->list.count; index++) {
        sorted[index] = files->list.items[index];
        *size += SIZE_BYTES + strlen(sorted[index].path) + 1 + sorted[index].size;
    }
    rp_files_sort_by_path(sorted, files->list.count);
    uint8_t *archive = rp_allocate(*size, 1);
    uint8_t *at = archive;
    for (uint32_t index = 0; index < files->list.count; index++) {
        const rp_file *file = &sorted[index];
        size_t path_size = strlen(file->path) + 1;
        store_size(at, file->size);
        memcpy(at + SIZE_BYTES, file->path, path_size);
        memcpy(at + SIZE_BYTES + path_size, file->bytes, file->size);
        at += SIZE_BYTES + path_size + file->size;
    }
    rp_free(sorted);
    return archive;
}

rp_bundle rp_files_pack(const rp_files *files) {
    size_t archive_size;
    uint8_t *archive = make_archive(files, &archive_size);
    uLongf packed_size = compressBound((uLong)archive_size);
    uint8_t *bytes = rp_allocate_untouched(HEADER_BYTES + packed_size, 1);
    bytes[0] = BUNDLE_VERSION;
    store_size(bytes + 1, archive_size);
    // With room for the worst case, only a lack of memory can stop zlib.
    if (compress(bytes + HEADER_BYTES, &packed_size, archive, (uLong)archive_size) != Z_OK) {
        rp_out_of_memory();
    }
    rp_free(archive);
    uint32_t size = (uint32_t)(HEADER_BYTES + packed_size);
    bytes = rp_heap_resize(bytes, size);
    return (rp_bundle){bytes, size, rp_hash_bytes(0, bytes, size)};
}

// Riposte never makes a file of such a path, but a frontend might, on any system.
static bool stays_in_folder(const char *path) {
    if (path[0] == '\0' || path[1] == ':') {
        return false;
    }
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/\\");
        if (strspn(part, ". ") >= length) {
            return false;
        }
        part += length;
        if (*part == '\0') {
            return true;
        }
    }
}

// Only checks the archive if `files` is NULL.
static bool read_archive(rp_files *files, const uint8_t *at, size_t size) {
    const uint8_t *end = at + size;
    const char *earlier_path = "";
    size_t game_bytes = 0;
    for (uint32_t count = 0; at < end; count++) {
        if (count == RP_MAX_FILES || end - at <= SIZE_BYTES) {
            return false;
        }
        size_t file_size = load_size(at);
        const char *path = (const char *)at + SIZE_BYTES;
        const uint8_t *path_end = memchr(path, '\0', (size_t)(end - at) - SIZE_BYTES);
        if (path_end == NULL || strlen(path) > RP_MAX_PATH_BYTES ||
            strcmp(earlier_path, path) >= 0 || !stays_in_folder(path)) {
            return false;
        }
        at = path_end + 1;
        game_bytes += file_size;
        if (file_size > (size_t)(end - at) || file_size > RP_MAX_FILE_BYTES ||
            game_bytes > RP_MAX_GAME_BYTES) {
            return false;
        }
        if (files != NULL) {
            rp_files_add(files, path, NULL, at, file_size);
        }
        at += file_size;
        earlier_path = path;
    }
    return true;
}

bool rp_files_unpack(rp_files *files, const uint8_t *bytes, size_t size) {
    if (size <= HEADER_BYTES || bytes[0] != BUNDLE_VERSION) {
        return false;
    }
    size_t archive_size = load_size(bytes + 1);
    if (archive_size > MAX_ARCHIVE_BYTES || archive_size / BEST_DEFLATE_RATIO > size) {
        return false;
    }
    // One spare byte, so that a stream longer than it claims shows as such even if it claims 0.
    uLongf unpacked_size = (uLongf)archive_size + 1;
    uLong packed_size = (uLong)(size - HEADER_BYTES);
    uint8_t *archive = rp_allocate(unpacked_size, 1);
    bool is_sound =
        uncompress2(archive, &unpacked_size, bytes + HEADER_BYTES, &packed_size) == Z_OK &&
        unpacked_size == archive_size && packed_size == size - HEADER_BYTES &&
        read_archive(NULL, archive, archive_size);
    if (is_sound) {
        read_archive(files, archive, archive_size);
        files->were_sent = true;
    }
    rp_free(archive);
    return is_sound;
}
