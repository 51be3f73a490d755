#include "cues/book.h"

#include "stage/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char file_path[] = "art/cues.json";

static const char *const chapters[] = {"templates", "cues", "hits", "defaults", "ambience", NULL};

// In the order of rp_hit_outcome.
static const char *const outcomes[] = {"hurt",   "guarded", "guard_broken", "parried", "dodged",
                                       "immune", "healed",  "downed",       "revived", NULL};

static const char *const *const chapter_keys[RP_CHAPTERS] = {
    [RP_CHAPTER_HITS] = outcomes,
    [RP_CHAPTER_DEFAULTS] =
        RP_KEYS("cue", "surface", "projectile", "tracer", "beam", "explosion", "zone")};

// The latest of that name, other than `skipped`; or else the count.
static size_t index_of(const rp_cue_book *book, rp_chapter chapter, const char *name, size_t length,
                       const rp_style *skipped) {
    for (size_t index = book->count; index-- > 0;) {
        const rp_style *style = &book->styles[index];
        if (style->chapter == chapter && style != skipped &&
            strncasecmp(style->name, name, length) == 0 && style->name[length] == '\0') {
            return index;
        }
    }
    return book->count;
}

// A name is a template's or a cue's, or is "CHAPTER/NAME".
static rp_style *find_parent(rp_cue_book *book, const rp_style *child, const char *name) {
    size_t index = book->count;
    for (rp_chapter chapter = 0; chapter < RP_CHAPTERS && index == book->count; chapter++) {
        size_t length = strlen(chapters[chapter]);
        if (strncmp(name, chapters[chapter], length) == 0 && name[length] == '/') {
            index = index_of(book, chapter, name + length + 1, strlen(name + length + 1), child);
        } else if (chapter <= RP_CHAPTER_CUES) {
            index = index_of(book, chapter, name, strlen(name), child);
        }
    }
    return index < book->count ? &book->styles[index] : NULL;
}

static rp_element *find_element(rp_style *style, rp_element_kind kind, const char *name) {
    for (size_t index = 0; index < style->element_count; index++) {
        if (style->elements[index].kind == kind && strcmp(style->elements[index].name, name) == 0) {
            return &style->elements[index];
        }
    }
    return NULL;
}

// NULL after a problem.
static rp_element *place_element(rp_style *style, rp_art *art, const rp_datum *cause,
                                 rp_element_kind kind, const char *name) {
    rp_element *element = find_element(style, kind, name);
    size_t length = strlen(name);
    if (element != NULL ||
        !rp_art_has_room(art, cause, style->element_count, RP_STYLE_ELEMENTS, "elements") ||
        !rp_art_has_room(art, cause, length - (length > 0), RP_CUE_NAME_BYTES - 1,
                         "bytes in a name")) {
        return element;
    }
    element = realloc(style->elements, (style->element_count + 1) * sizeof *element);
    if (element == NULL) {
        rp_art_complain(art, cause, "there is no memory for this");
        return NULL;
    }
    style->elements = element;
    element += style->element_count++;
    *element = rp_element_default(kind);
    memcpy(element->name, name, length + 1);
    return element;
}

static void drop_element(rp_style *style, rp_art *art, const rp_datum *entry,
                         rp_element_kind kind) {
    rp_element *element = find_element(style, kind, rp_datum_key(entry));
    if (element == NULL) {
        rp_art_complain(art, entry, "it inherits nothing of this name to leave out");
    } else {
        *element = style->elements[--style->element_count];
    }
}

static void read_elements(rp_cue_book *book, rp_style *style, rp_view_form form,
                          rp_element_kind kind) {
    const rp_datum *section = rp_datum_member(form.object, rp_element_sections[kind]);
    RP_EACH_DATUM(entry, rp_art_object(form.art, section, NULL, NULL)) {
        if (rp_datum_kind_of(entry) == RP_DATUM_NONE) {
            drop_element(style, form.art, entry, kind);
        } else if (rp_art_object(form.art, entry, NULL, NULL) != NULL) {
            rp_element *element = place_element(style, form.art, entry, kind, rp_datum_key(entry));
            if (element != NULL) {
                rp_element_read(element, form.art, entry, &book->media);
            }
        }
    }
}

static void inherit(rp_style *style, const rp_style *parent, rp_art *art, const rp_datum *cause) {
    if (parent->tinting != RP_TINT_BY_NAME) {
        style->tinting = parent->tinting;
        style->colour = parent->colour;
    }
    style->scale = parent->scale != 1 ? parent->scale : style->scale;
    style->ancestors =
        style->ancestors > parent->ancestors ? style->ancestors : parent->ancestors + 1;
    for (size_t index = 0; index < parent->element_count; index++) {
        const rp_element *inherited = &parent->elements[index];
        rp_element *element = place_element(style, art, cause, inherited->kind, inherited->name);
        if (element != NULL) {
            *element = *inherited;
        }
    }
}

static void read_style(rp_cue_book *book, rp_style *style, rp_art *art, uint32_t depth);

static void extend(rp_cue_book *book, rp_style *style, rp_art *art, const rp_datum *name,
                   uint32_t depth) {
    const char *text = rp_art_text(art, name, NULL);
    rp_style *parent = text != NULL ? find_parent(book, style, text) : NULL;
    if (parent == NULL && text != NULL) {
        char cause[256];
        snprintf(cause, sizeof cause, "there is no style \"%.200s\" to extend", text);
        rp_art_complain(art, name, cause);
    } else if (parent != NULL && parent->progress == RP_STYLE_OPEN) {
        rp_art_complain(art, name, "these styles extend one another in a circle");
    } else if (parent != NULL && rp_art_has_room(art, name, depth + parent->ancestors,
                                                 RP_STYLE_ANCESTORS, "levels of \"extends\"")) {
        read_style(book, parent, art, depth + 1);
        inherit(style, parent, art, name);
    }
}

static void read_tint(rp_style *style, rp_view_form form) {
    const char *colour = rp_view_form_text(form, "colour", NULL);
    if (colour != NULL && strcmp(colour, "team") == 0) {
        style->tinting = RP_TINT_BY_TEAM;
    } else if (colour != NULL) {
        style->tinting = RP_TINT_GIVEN;
        style->colour = rp_view_form_colour(form, "colour", 0xff00ff);
    }
}

static void read_style(rp_cue_book *book, rp_style *style, rp_art *art, uint32_t depth) {
    if (style->progress != RP_STYLE_UNREAD) {
        return;
    }
    style->progress = RP_STYLE_OPEN;
    rp_view_form form =
        rp_view_form_open(art, style->source, "style",
                          RP_KEYS("extends", "colour", "scale", "particles", "sprites", "trails",
                                  "lines", "decals", "lights", "shakes", "sounds"));
    const rp_datum *parents = rp_datum_member(form.object, "extends");
    if (rp_datum_kind_of(parents) == RP_DATUM_LIST) {
        size_t count = 0;
        RP_EACH_DATUM(name, parents) {
            if (!rp_art_has_room(art, name, count++, RP_STYLE_ELEMENTS, "parents")) {
                break;
            }
            extend(book, style, art, name, depth);
        }
    } else {
        extend(book, style, art, parents, depth);
    }
    read_tint(style, form);
    style->scale = rp_view_form_number(form, "scale", 0.01F, 10, style->scale);
    for (rp_element_kind kind = 0; kind < RP_ELEMENT_KINDS; kind++) {
        read_elements(book, style, form, kind);
    }
    style->progress = RP_STYLE_READ;
    style->source = NULL;
}

static void list_chapter(rp_cue_book *book, rp_view_form file, rp_chapter chapter,
                         const rp_client *client) {
    const rp_datum *object =
        rp_art_object(file.art, rp_datum_member(file.object, chapters[chapter]), chapters[chapter],
                      chapter_keys[chapter]);
    RP_EACH_DATUM(entry, object) {
        const char *key = rp_datum_key(entry);
        if (strcmp(key, "about") == 0) {
            continue;
        }
        if (!rp_art_has_room(file.art, entry, book->count, RP_MOST_STYLES, "styles")) {
            break;
        }
        if (chapter == RP_CHAPTER_CUES && client != NULL &&
            rp_client_connection(client) == RP_PLAYING &&
            rp_client_find(client, RP_KIND_TAG, key) == 0) {
            rp_art_complain(file.art, entry, rp_client_error(client));
        }
        book->styles[book->count] =
            (rp_style){.name = strdup(key), .chapter = chapter, .scale = 1, .source = entry};
        book->count += book->styles[book->count].name != NULL ? 1 : 0;
    }
}

static void read_file(rp_cue_book *book, rp_art *art, const rp_client *client) {
    rp_view_form file = rp_view_form_open(art, rp_art_json(art, file_path), "cue file", chapters);
    size_t first = book->count;
    for (rp_chapter chapter = 0; chapter < RP_CHAPTERS; chapter++) {
        list_chapter(book, file, chapter, client);
    }
    for (size_t index = first; index < book->count; index++) {
        read_style(book, &book->styles[index], art, 0);
    }
}

void rp_cue_book_read(rp_cue_book *book, rp_art *art, const rp_client *client) {
    rp_art *built_in = rp_art_create(NULL);
    rp_art_add(built_in, file_path, rp_built_in_cues, strlen(rp_built_in_cues));
    read_file(book, built_in, NULL);
    rp_art_destroy(built_in);
    read_file(book, art, client);
}

void rp_cue_book_release(rp_cue_book *book) {
    for (size_t index = 0; index < book->count; index++) {
        free(book->styles[index].name);
        free(book->styles[index].elements);
    }
    book->count = 0;
    rp_cue_media_release(&book->media);
}

const rp_style *rp_cue_book_find(const rp_cue_book *book, rp_chapter chapter, const char *name) {
    size_t index = index_of(book, chapter, name, strlen(name), NULL);
    return index < book->count ? &book->styles[index] : NULL;
}

const rp_style *rp_cue_book_for_hit(const rp_cue_book *book, rp_hit_outcome outcome) {
    return outcome <= RP_HIT_REVIVED ? rp_cue_book_find(book, RP_CHAPTER_HITS, outcomes[outcome])
                                     : NULL;
}

const rp_style *rp_cue_book_for_tag(const rp_cue_book *book, const char *tag,
                                    const char *fallback) {
    for (size_t length = strlen(tag); length > 0; length--) {
        size_t index = tag[length] == '\0' || tag[length] == '.'
                           ? index_of(book, RP_CHAPTER_CUES, tag, length, NULL)
                           : book->count;
        if (index < book->count) {
            return &book->styles[index];
        }
    }
    return fallback != NULL ? rp_cue_book_find(book, RP_CHAPTER_DEFAULTS, fallback) : NULL;
}
