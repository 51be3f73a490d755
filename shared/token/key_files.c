// Only servers keep keys in files, so this needs POSIX and is left out on Windows.
#include "content/decode.h"
#include "token/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Returns what is wrong, or NULL. A pipe that nobody writes to must not hold up its reader.
static const char *read_text(const char *path, char text[RP_MAX_KEY_FILE_BYTES + 1]) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return strerror(errno);
    }
    ssize_t size = read(file, text, RP_MAX_KEY_FILE_BYTES + 1);
    int cause = errno;
    close(file);
    if (size < 0) {
        return strerror(cause);
    }
    const char *complaint = rp_mark_complaint(text, (size_t)size);
    if (complaint != NULL) {
        return complaint;
    }
    if (size > RP_MAX_KEY_FILE_BYTES || memchr(text, '\0', (size_t)size) != NULL) {
        return "a key file is text of at most 4096 bytes";
    }
    text[size] = '\0';
    return NULL;
}

bool rp_keys_load(const char *path, rp_key_ring *ring, char *error, size_t error_size) {
    *ring = (rp_key_ring){0};
    if (path == NULL) {
        const char *text = getenv(RP_KEYS_VARIABLE);
        return text == NULL || text[0] == '\0' ||
               rp_keys_parse(text, RP_KEYS_VARIABLE, ring, error, error_size);
    }
    char text[RP_MAX_KEY_FILE_BYTES + 1] = "";
    const char *fault = read_text(path, text);
    if (fault != NULL) {
        snprintf(error, error_size, "cannot read the keys in %s: %s", path, fault);
    }
    bool is_read = fault == NULL && rp_keys_parse(text, path, ring, error, error_size);
    sodium_memzero(text, sizeof text);
    return is_read;
}

bool rp_key_file_is_exposed(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & (S_IROTH | S_IWOTH)) != 0;
}

static bool write_key(int file, const rp_key *key) {
    char line[RP_KEY_DIGITS + 1];
    sodium_bin2hex(line, sizeof line, key->bytes, RP_KEY_BYTES);
    line[RP_KEY_DIGITS] = '\n';
    errno = ENOSPC; // the cause of a short write
    return write(file, line, sizeof line) == (ssize_t)sizeof line;
}

// Closes the file. `former` may be NULL.
static bool fill_with_new_key(int file, const rp_key *former) {
    rp_key key;
    rp_crypto_prepare();
    randombytes_buf(&key, sizeof key);
    bool is_written =
        write_key(file, &key) && (former == NULL || write_key(file, former)) && fsync(file) == 0;
    return close(file) == 0 && is_written;
}

// `unfinished` is a file to remove, or NULL.
static bool fail_to_write(const char *path, const char *unfinished, char *error,
                          size_t error_size) {
    snprintf(error, error_size, "cannot write a key to %s: %s", path, strerror(errno));
    if (unfinished != NULL) {
        unlink(unfinished);
    }
    return false;
}

bool rp_key_file_create(const char *path, char *error, size_t error_size) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return fail_to_write(path, NULL, error, error_size);
    }
    return fill_with_new_key(file, NULL) || fail_to_write(path, path, error, error_size);
}

// A server that runs as another user must still be able to read it.
static bool copy_access(const char *from, const char *to) {
    struct stat status;
    return stat(from, &status) == 0 && chown(to, status.st_uid, status.st_gid) == 0 &&
           chmod(to, status.st_mode & (S_IRWXU | S_IRWXG)) == 0;
}

bool rp_key_file_rotate(const char *path, char *error, size_t error_size) {
    rp_key_ring ring;
    if (!rp_keys_load(path, &ring, error, error_size)) {
        return false;
    }
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0) {
        return fail_to_write(path, NULL, error, error_size);
    }
    bool is_replaced = fill_with_new_key(file, &ring.keys[0]) && copy_access(path, draft) &&
                       rename(draft, path) == 0;
    return is_replaced || fail_to_write(path, draft, error, error_size);
}
