#include "admin/bearer.h"

#include "content/decode.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GENERATED_BYTES = 32 };

static void hash_text(rp_bearer *bearer, const char *text, size_t size) {
    crypto_generichash(bearer->hash, sizeof bearer->hash, (const uint8_t *)text, size, NULL, 0);
}

static bool adopt(rp_bearer *bearer, const char *text, size_t size, char *error,
                  size_t error_size) {
    bool is_sound = size >= RP_MIN_BEARER_BYTES && size <= RP_MAX_BEARER_BYTES;
    for (size_t index = 0; index < size; index++) {
        is_sound &= text[index] > ' ' && text[index] <= '~';
    }
    if (!is_sound) {
        snprintf(error, error_size,
                 "the token in %s must be %d to %d printable ASCII characters, without spaces",
                 bearer->file != NULL ? bearer->file : "--admin-token", RP_MIN_BEARER_BYTES,
                 RP_MAX_BEARER_BYTES);
        return false;
    }
    hash_text(bearer, text, size);
    return true;
}

static bool read_file(rp_bearer *bearer, char *error, size_t error_size) {
    char text[RP_MAX_BEARER_BYTES + sizeof "\r\n"];
    FILE *file = fopen(bearer->file, "re");
    size_t size = file != NULL ? fread(text, 1, sizeof text, file) : 0;
    const char *fault =
        file == NULL || ferror(file) != 0 ? strerror(errno) : rp_mark_complaint(text, size);
    if (fault != NULL) {
        snprintf(error, error_size, "cannot read the token in %s: %s", bearer->file, fault);
    }
    if (file != NULL) {
        fclose(file);
    }
    while (size > 0 && (text[size - 1] == '\n' || text[size - 1] == '\r')) {
        size--;
    }
    return fault == NULL && adopt(bearer, text, size, error, error_size);
}

// It gets its name only when it is whole, so a crash leaves no empty token to refuse the next
// start.
static bool generate_file(const char *path, rp_arena *arena, char *error, size_t error_size) {
    uint8_t secret[GENERATED_BYTES];
    char text[2 * GENERATED_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(text, sizeof text, secret, sizeof secret);
    text[sizeof text - 1] = '\n';
    char *draft = rp_arena_format(arena, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    bool is_written = file >= 0 && write(file, text, sizeof text) == sizeof text &&
                      fsync(file) == 0 && rename(draft, path) == 0;
    if (!is_written) {
        snprintf(error, error_size, "cannot write a token to %s: %s", path, strerror(errno));
        unlink(draft);
    }
    if (file >= 0) {
        close(file);
    }
    return is_written;
}

// A file that the operator names may be a mounted secret, whose mode is not theirs to choose.
static bool provide_own_file(const char *path, rp_arena *arena, char *error, size_t error_size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return generate_file(path, arena, error, error_size);
    }
    if ((status.st_mode & S_IRWXO) != 0) {
        snprintf(error, error_size, "%s is open to every user: delete it to get a new token", path);
        return false;
    }
    return true;
}

bool rp_bearer_load(rp_bearer *bearer, const rp_admin_options *options, const char *data_folder,
                    rp_arena *arena, char *error, size_t error_size) {
    if (sodium_init() < 0) {
        snprintf(error, error_size, "libsodium cannot start");
        return false;
    }
    if (options->token != NULL && options->token_file != NULL) {
        snprintf(error, error_size, "give --admin-token or --admin-token-file, not both");
        return false;
    }
    if (options->token != NULL) {
        return adopt(bearer, options->token, strlen(options->token), error, error_size);
    }
    if (options->token_file != NULL) {
        bearer->file = options->token_file;
        return read_file(bearer, error, error_size);
    }
    bearer->file = rp_arena_format(arena, "%s/admin.token", data_folder);
    return provide_own_file(bearer->file, arena, error, error_size) &&
           read_file(bearer, error, error_size);
}

bool rp_bearer_admits(const rp_bearer *bearer, const char *authorization) {
    static const char scheme[] = "Bearer ";
    if (authorization == NULL || strncasecmp(authorization, scheme, strlen(scheme)) != 0) {
        return false;
    }
    const char *text = authorization + strlen(scheme);
    text += strspn(text, " ");
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    rp_bearer shown;
    hash_text(&shown, text, size);
    return sodium_memcmp(shown.hash, bearer->hash, sizeof shown.hash) == 0;
}
