#include "scene/looks.h"

#include "stage/reading.h"

enum { MOST_KEYS = 32 };

typedef struct {
    rp_art *art;
    const rp_client *client;
    const rp_datum *all; // the file's "looks"
} look_reader;

const rp_datum *rp_look_member(const rp_look *look, const char *key) {
    const rp_datum *member = NULL;
    for (size_t layer = look->layer_count; layer-- > 0 && member == NULL;) {
        member = rp_datum_member(look->layers[layer], key);
    }
    return member;
}

const rp_datum *rp_look_by_tags(const rp_look *look, rp_art *art, const char *key) {
    return rp_art_at_most(art, rp_art_object(art, rp_look_member(look, key), NULL, NULL),
                          RP_LOOK_TAGS, "tags");
}

rp_id rp_look_subject(rp_art *art, const rp_client *client, rp_kind kind, const rp_datum *member) {
    rp_id subject = rp_client_find(client, kind, rp_datum_key(member));
    if (subject == 0 && client != NULL) {
        rp_art_complain_of_name(
            art, member, kind == RP_KIND_TAG ? "the game has no tag" : "the game has no pawn",
            rp_datum_key(member));
    }
    return subject;
}

// Gives its number too. NULL if there is no name, or after a problem.
static const rp_datum *find_look(const look_reader *reader, const rp_datum *name, uint8_t *number) {
    const char *text = rp_art_text(reader->art, name, NULL);
    if (text == NULL) {
        return NULL;
    }
    *number = 0;
    RP_EACH_DATUM(entry, reader->all) {
        if (strcmp(rp_datum_key(entry), text) == 0) {
            return entry;
        }
        ++*number;
    }
    rp_art_complain_of_name(reader->art, name, "there is no look", text);
    return NULL;
}

static void add_choice(const look_reader *reader, const rp_datum *name, rp_look_choice *choice) {
    if (find_look(reader, name, &choice->looks[choice->count]) != NULL) {
        choice->count++;
    }
}

static bool read_choice(const look_reader *reader, rp_kind kind, const rp_datum *member,
                        rp_look_choice *choice) {
    *choice =
        (rp_look_choice){.subject = rp_look_subject(reader->art, reader->client, kind, member)};
    if (rp_datum_kind_of(member) != RP_DATUM_LIST) {
        add_choice(reader, member, choice);
    } else if (rp_art_at_most(reader->art, member, RP_LOOK_CHOICES, "looks in a list") != NULL) {
        RP_EACH_DATUM(name, member) {
            add_choice(reader, name, choice);
        }
    }
    return choice->subject != 0 && choice->count > 0;
}

static const rp_datum *checked(rp_art *art, const rp_datum *look) {
    return rp_art_object(art, rp_art_at_most(art, look, MOST_KEYS, "keys"), "look",
                         RP_KEYS("extends", "model", "nodes", "without", "materials", "morphs",
                                 "blink", "hurt", "dead", "tag_morphs", "tag_looks", "armed",
                                 "hidden", "secondary"));
}

static void read_look(const look_reader *reader, const rp_datum *entry, rp_look *look) {
    *look = (rp_look){0};
    for (const rp_datum *layer = checked(reader->art, entry); layer != NULL;) {
        if (look->layer_count == RP_RECIPE_LAYERS) {
            rp_art_complain(reader->art, entry, "this extends itself, or more than 7 other looks");
            break;
        }
        for (size_t index = look->layer_count++; index > 0; index--) {
            look->layers[index] = look->layers[index - 1];
        }
        look->layers[0] = layer;
        uint8_t number = 0;
        layer = checked(reader->art, find_look(reader, rp_datum_member(layer, "extends"), &number));
    }
    look->is_armed = rp_art_flag(reader->art, rp_look_member(look, "armed"), false);
    look->is_hidden = rp_art_flag(reader->art, rp_look_member(look, "hidden"), false);
    RP_EACH_DATUM(member, rp_look_by_tags(look, reader->art, "tag_looks")) {
        look->disguise_count +=
            read_choice(reader, RP_KIND_TAG, member, &look->disguises[look->disguise_count]);
    }
}

static const rp_datum *table_in(rp_view_form file, const char *key, size_t limit) {
    const rp_datum *table = rp_art_object(file.art, rp_datum_member(file.object, key), NULL, NULL);
    return rp_art_at_most(file.art, table, limit, key);
}

void rp_looks_read(rp_looks *looks, rp_art *art, const rp_client *client) {
    rp_view_form file = rp_view_form_open(art, rp_art_json(art, "art/looks.json"), "file of looks",
                                          RP_KEYS("looks", "pawns"));
    look_reader reader = {art, client, table_in(file, "looks", RP_LOOKS)};
    looks->file = file.object;
    looks->count = 0;
    looks->pawn_count = 0;
    RP_EACH_DATUM(entry, reader.all) {
        read_look(&reader, entry, &looks->looks[looks->count++]);
    }
    RP_EACH_DATUM(member, table_in(file, "pawns", RP_DRESSED_PAWNS)) {
        looks->pawn_count +=
            read_choice(&reader, RP_KIND_PAWN, member, &looks->pawns[looks->pawn_count]);
    }
}

size_t rp_looks_find(const rp_looks *looks, rp_art *art, const rp_datum *name) {
    look_reader reader = {art, NULL,
                          looks->count > 0 ? rp_datum_member(looks->file, "looks") : NULL};
    uint8_t number = 0;
    return find_look(&reader, name, &number) != NULL ? number : RP_NO_LOOK;
}

const rp_datum *rp_looks_first_of(const rp_looks *looks, const char *pawn) {
    const rp_datum *choice = rp_datum_member(rp_datum_member(looks->file, "pawns"), pawn);
    return rp_datum_kind_of(choice) == RP_DATUM_LIST ? rp_datum_first(choice) : choice;
}

static size_t chosen(const rp_look_choice *choice, const rp_actor_info *actor) {
    return choice->looks[rp_actor_hash(actor->id) % choice->count];
}

size_t rp_looks_choose(const rp_looks *looks, const rp_client *client, const rp_actor_info *actor) {
    size_t pawn = 0;
    while (pawn < looks->pawn_count && looks->pawns[pawn].subject != actor->pawn) {
        pawn++;
    }
    if (pawn == looks->pawn_count) {
        return RP_NO_LOOK;
    }
    size_t own = chosen(&looks->pawns[pawn], actor);
    const rp_look *look = &looks->looks[own];
    for (size_t index = 0; index < look->disguise_count; index++) {
        if (rp_client_has_tag(client, actor->id, look->disguises[index].subject)) {
            return chosen(&look->disguises[index], actor);
        }
    }
    return own;
}
