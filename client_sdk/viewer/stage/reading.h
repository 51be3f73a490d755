// Shorthands for reading the members of objects in art files.
#ifndef RP_VIEWER_STAGE_READING_H
#define RP_VIEWER_STAGE_READING_H

#include "scene/space.h"

#define RP_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define RP_EACH_DATUM(entry, container)                                        \
    for (const rp_datum *(entry) = rp_datum_first(container); (entry) != NULL; \
         (entry) = rp_datum_next(entry))

// An object that is being read. It may be NULL, and then every member is absent.
typedef struct {
    rp_art *art;
    const rp_datum *object;
} rp_view_form;

rp_view_form rp_view_form_open(rp_art *art, const rp_datum *datum, const char *noun,
                               const char *const *keys);

// A member that is an object, and is named by its key.
rp_view_form rp_view_form_member(rp_view_form form, const char *key, const char *const *keys);

// Each gives the fallback for what is absent or wrong.
bool rp_view_form_flag(rp_view_form form, const char *key, bool fallback);
float rp_view_form_number(rp_view_form form, const char *key, float minimum, float maximum,
                          float fallback);
uint32_t rp_view_form_whole(rp_view_form form, const char *key, uint32_t minimum, uint32_t maximum,
                            uint32_t fallback);
uint32_t rp_view_form_choice(rp_view_form form, const char *key, const char *const *words,
                             uint32_t fallback);
const char *rp_view_form_text(rp_view_form form, const char *key, const char *fallback);
vec3s rp_view_form_vector(rp_view_form form, const char *key, vec3s fallback);
rp_colour rp_view_form_colour(rp_view_form form, const char *key, uint32_t fallback);

// The file and the fallback are in degrees, and the result in radians.
float rp_view_form_angle(rp_view_form form, const char *key, float minimum, float maximum,
                         float fallback);

// The list, for RP_EACH_DATUM.
const rp_datum *rp_view_form_list(rp_view_form form, const char *key);

// Whether a table that holds `count` has room for the entry. Complains if not.
bool rp_art_has_room(rp_art *art, const rp_datum *entry, size_t count, size_t limit,
                     const char *nouns);

// The list or the object, or NULL after a complaint if it has more entries than the limit.
const rp_datum *rp_art_at_most(rp_art *art, const rp_datum *container, size_t limit,
                               const char *nouns);

// The cause is followed by the name, in quotes.
void rp_art_complain_of_name(rp_art *art, const rp_datum *datum, const char *cause,
                             const char *name);

#endif
