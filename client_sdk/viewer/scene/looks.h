// The file art/looks.json: what each pawn wears.
#ifndef RP_VIEWER_SCENE_LOOKS_H
#define RP_VIEWER_SCENE_LOOKS_H

#include "scene/mesh.h"

enum { RP_LOOKS = 255, RP_NO_LOOK = RP_LOOKS, RP_LOOK_CHOICES = 64, RP_LOOK_TAGS = 8 };
enum { RP_DRESSED_PAWNS = 256 };

// The looks among which an actor has one, if it is this pawn or has this tag.
typedef struct {
    rp_id subject;
    uint8_t count;
    uint8_t looks[RP_LOOK_CHOICES];
} rp_look_choice;

typedef struct {
    size_t layer_count;
    const rp_datum *layers[RP_RECIPE_LAYERS]; // what it extends, and last itself
    bool is_armed;                            // its mesh has the guns that its pawn holds
    bool is_hidden;                           // nothing is drawn but its cues
    size_t disguise_count;
    rp_look_choice disguises[RP_LOOK_TAGS]; // of "tag_looks"
} rp_look;

typedef struct {
    size_t count;
    size_t pawn_count;
    const rp_datum *file;
    rp_look looks[RP_LOOKS];
    rp_look_choice pawns[RP_DRESSED_PAWNS];
} rp_looks;

// They use the art, whose problems their mistakes are. Without a client no actor has a look.
void rp_looks_read(rp_looks *looks, rp_art *art, const rp_client *client);

// RP_NO_LOOK if its pawn has none.
size_t rp_looks_choose(const rp_looks *looks, const rp_client *client, const rp_actor_info *actor);

// RP_NO_LOOK if there is no name, or after a problem.
size_t rp_looks_find(const rp_looks *looks, rp_art *art, const rp_datum *name);

// The name of the first look that a pawn may have, or NULL.
const rp_datum *rp_looks_first_of(const rp_looks *looks, const char *pawn);

// From the last of its layers that has the key; or NULL.
const rp_datum *rp_look_member(const rp_look *look, const char *key);

// An object by names of tags, or NULL.
const rp_datum *rp_look_by_tags(const rp_look *look, rp_art *art, const char *key);

// What the key of a member names in the game. 0 after a problem.
rp_id rp_look_subject(rp_art *art, const rp_client *client, rp_kind kind, const rp_datum *member);

// Spreads neighbouring ids over all numbers.
static inline uint32_t rp_actor_hash(rp_actor_id actor) {
    uint32_t hash = actor * 0x9e3779b1U;
    return (hash ^ hash >> 15) * 0x85ebca6bU >> 8;
}

#endif
