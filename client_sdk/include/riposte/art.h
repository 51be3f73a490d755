// Art: the files that say how a game looks and sounds, and a reader for those that are JSON. The
// rules never depend on them. Include riposte/client.h.
#ifndef RIPOSTE_ART_H
#define RIPOSTE_ART_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// A set of files, by their paths in a game's folder. It does not depend on a client, and belongs to
// one thread at a time. All that it gives lasts until it is destroyed.
typedef struct rp_art rp_art;

// It has the hooks of the context, which may be NULL, and may outlast it. NULL without memory.
RP_API rp_art *rp_art_create(rp_context *context);

// Frees the set, and all that it has given.
RP_API void rp_art_destroy(rp_art *art);

// From now on the client fetches the game's art/ folder whenever it plays, and again when the
// server's changes. Play does not wait. rp_link_stats has the progress, and RP_EVENT_ART ends it.
RP_API rp_result rp_client_fetch_art(rp_client *client);

// A new set with the game's models/ if the client's options say `keeps_models`, and its art/ if
// that has all come.
RP_API rp_art *rp_client_art(const rp_client *client);

// Copies a file in, in the place of one with the same path.
RP_API rp_result rp_art_add(rp_art *art, const char *path, const void *bytes, size_t size);

// NULL if there is no such file. A NUL follows the bytes.
RP_API const void *rp_art_file(const rp_art *art, const char *path, size_t *size);

// RP_ERROR_MEMORY once its allocator has failed, RP_ERROR_HANDLE, or else RP_OK.
RP_API rp_result rp_art_status(const rp_art *art);

// Mistakes in files are collected. This gives each once, as "file:line:column: cause"; then NULL.
RP_API const char *rp_art_next_problem(rp_art *art);

// A value in a JSON file. Every function takes NULL for one that is absent.
typedef struct rp_datum rp_datum;

typedef uint32_t rp_datum_kind;
enum {
    RP_DATUM_NONE = 0, // absent, or null
    RP_DATUM_FLAG = 1,
    RP_DATUM_NUMBER = 2,
    RP_DATUM_TEXT = 3,
    RP_DATUM_LIST = 4,
    RP_DATUM_OBJECT = 5
};

// Reads a file as those of the rules are read: UTF-8 or UTF-16, with comments and trailing commas.
// NULL if there is no such file, or after a problem with its syntax.
RP_API const rp_datum *rp_art_json(rp_art *art, const char *path);

// RP_DATUM_NONE for NULL.
RP_API rp_datum_kind rp_datum_kind_of(const rp_datum *datum);

// NULL if the object lacks that key, or is no object.
RP_API const rp_datum *rp_datum_member(const rp_datum *object, const char *key);

// These two visit the entries of a list or an object, in order, and then give NULL.
RP_API const rp_datum *rp_datum_first(const rp_datum *container);
RP_API const rp_datum *rp_datum_next(const rp_datum *entry);
RP_API const char *rp_datum_key(const rp_datum *member); // "" outside an object

// Typed reading. What is absent gives the fallback. So does what is wrong, with a problem.

// These two give the value if it is of that kind, else NULL. `keys` ends with NULL and lists those
// that the object may have, besides "about"; if it is NULL, any will do. `noun` names the object.
RP_API const rp_datum *rp_art_list(rp_art *art, const rp_datum *datum);
RP_API const rp_datum *rp_art_object(rp_art *art, const rp_datum *datum, const char *noun,
                                     const char *const *keys);

// As rp_datum_member, with a problem if the object lacks it.
RP_API const rp_datum *rp_art_require(rp_art *art, const rp_datum *object, const char *key);

// Each of these five reads a value of its type. A number must be within the range, inclusive.
RP_API bool rp_art_flag(rp_art *art, const rp_datum *datum, bool fallback);
RP_API const char *rp_art_text(rp_art *art, const rp_datum *datum, const char *fallback);
RP_API float rp_art_number(rp_art *art, const rp_datum *datum, float minimum, float maximum,
                           float fallback);
RP_API uint32_t rp_art_whole(rp_art *art, const rp_datum *datum, uint32_t minimum, uint32_t maximum,
                             uint32_t fallback);
RP_API rp_vector rp_art_vector(rp_art *art, const rp_datum *datum, rp_vector fallback);

// "#rrggbb" gives 0xRRGGBB.
RP_API uint32_t rp_art_colour(rp_art *art, const rp_datum *datum, uint32_t fallback);

// The index of the string among `words`, which end with NULL.
RP_API uint32_t rp_art_choice(rp_art *art, const rp_datum *datum, const char *const *words,
                              uint32_t fallback);

// Adds a problem of the frontend's own, at the place of a value.
RP_API void rp_art_complain(rp_art *art, const rp_datum *datum, const char *cause);

// The same, of a whole file.
RP_API void rp_art_complain_of_file(rp_art *art, const char *path, const char *cause);

#ifdef __cplusplus
}
#endif

#endif
