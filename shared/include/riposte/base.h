// What the client's library and the server's have in common. docs/abi.md has the rules in full.
//
// Growth. No field ever moves, and zero in a new one means what was meant without it. Its room is
// the end of a struct that begins with `size`, and else the `reserved` words of one whose size
// never changes. So zero every struct that you fill in, and set any `size` to its sizeof. A struct
// with neither is a plain value, such as a vector, and is final.
//
// Types. An enumeration is a uint32_t, followed by its values; later versions add some. A bool is
// one byte. Text is UTF-8 and ends with a NUL. Functions and callbacks use C's calling convention.
#ifndef RIPOSTE_BASE_H
#define RIPOSTE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// On Windows the same declarations suit the static library and the DLL. A user of the DLL may
// define RP_DLL, which saves a jump in each call.
#if defined(_WIN32) && defined(RP_DLL)
#define RP_API __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define RP_API __attribute__((visibility("default")))
#else
#define RP_API
#endif

// Marks a union without a name, which every compiler of C99 takes but only C11 defines.
#ifdef __GNUC__
#define RP_NAMELESS __extension__
#else
#define RP_NAMELESS
#endif

// Of these headers. rp_version gives those of the library that was loaded.
#define RP_VERSION_MAJOR 0
#define RP_VERSION_MINOR 1
#define RP_VERSION_PATCH 0
#define RP_ABI_VERSION 0

typedef uint32_t rp_feature;
enum {
    RP_FEATURE_UDP = 1,    // without it, a client joins only by rp_client_join_link
    RP_FEATURE_DISPLAY = 2 // poses, faces, outfits, art, debris and the director
};

typedef struct {
    uint32_t major;
    uint32_t minor;
    uint32_t patch;
    uint32_t abi;      // must equal RP_ABI_VERSION
    uint32_t protocol; // a client joins only a server that has the same of these two
    uint32_t rules;
    uint32_t features; // a sum of rp_feature
    uint32_t reserved[9];
} rp_version_info;

typedef uint32_t rp_result;
enum {
    RP_OK = 0,
    RP_ERROR_ARGUMENT = 1,
    RP_ERROR_NOT_PLAYING = 2,
    RP_ERROR_ALREADY_CONNECTED = 3,
    RP_ERROR_ADDRESS = 4,
    RP_ERROR_NETWORK = 5,
    RP_ERROR_UNKNOWN_ID = 6,
    RP_ERROR_NO_SUCH_ACTOR = 7,
    RP_ERROR_HIDDEN = 8,
    RP_ERROR_BUSY = 9,
    RP_ERROR_HANDLE = 10, // it is NULL, has been destroyed, or is of another type
    RP_ERROR_MEMORY = 11, // the allocator failed, now or before: the handle can only be destroyed
    RP_ERROR_UNSUPPORTED = 12, // by this build: see rp_feature
    RP_ERROR_IN_CALLBACK = 13, // a hook has called back into the SDK
    RP_ERROR_GAME = 14,        // its files have a mistake
    RP_ERROR_SYSTEM = 15       // the operating system refused something else
};

#endif
