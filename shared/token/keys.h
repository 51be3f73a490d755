// The secrets that a backend shares with its servers, and the files that hold them.
#ifndef RP_TOKEN_KEYS_H
#define RP_TOKEN_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RP_KEY_BYTES = 32, RP_MAX_KEYS = 8, RP_MAX_KEY_FILE_BYTES = 4096 };
enum { RP_KEY_DIGITS = 2 * RP_KEY_BYTES };

#define RP_KEYS_VARIABLE "RIPOSTE_KEYS"

typedef struct {
    uint8_t bytes[RP_KEY_BYTES];
} rp_key;

// The first signs, and any of them is believed.
typedef struct {
    rp_key keys[RP_MAX_KEYS];
    uint32_t count;
} rp_key_ring;

// Before any other use of libsodium. Any thread may call it, any number of times.
void rp_crypto_prepare(void);

// Keys of 64 hexadecimal digits, between white space or commas. "#" comments out the rest of a
// line. `origin` names the text in an error, which never quotes it.
bool rp_keys_parse(const char *text, const char *origin, rp_key_ring *ring, char *error,
                   size_t error_size);

// From the file, or if `path` is NULL from the environment. With neither, the ring is empty.
bool rp_keys_load(const char *path, rp_key_ring *ring, char *error, size_t error_size);

// Whether every user of the machine may read or write the file.
bool rp_key_file_is_exposed(const char *path);

// Makes a file with one new key, for its owner alone. It must not exist.
bool rp_key_file_create(const char *path, char *error, size_t error_size);

// Replaces the file, all at once, by one with a new key and then the one that was first.
bool rp_key_file_rotate(const char *path, char *error, size_t error_size);

#endif
