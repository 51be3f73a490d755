// The styles of art/cues.json, over the built-in ones of cues/built_in.json.
#ifndef RP_VIEWER_CUES_BOOK_H
#define RP_VIEWER_CUES_BOOK_H

#include "cues/element.h"

enum { RP_MOST_STYLES = 2048, RP_STYLE_ELEMENTS = 16, RP_STYLE_ANCESTORS = 16 };

typedef enum {
    RP_CHAPTER_TEMPLATES,
    RP_CHAPTER_CUES,
    RP_CHAPTER_HITS,
    RP_CHAPTER_DEFAULTS,
    RP_CHAPTER_AMBIENCE,
    RP_CHAPTERS
} rp_chapter;

typedef enum { RP_TINT_BY_NAME, RP_TINT_BY_TEAM, RP_TINT_GIVEN } rp_tinting;

typedef struct {
    char *name;
    rp_chapter chapter;
    rp_tinting tinting;
    rp_colour colour;
    float scale;
    size_t element_count;
    rp_element *elements;

    // These serve only while the book is read.
    const rp_datum *source;
    enum { RP_STYLE_UNREAD, RP_STYLE_OPEN, RP_STYLE_READ } progress;
    uint32_t ancestors;
} rp_style;

// It is empty when zeroed. It keeps nothing of the art that it was read from.
typedef struct {
    rp_cue_media media;
    size_t count;
    rp_style styles[RP_MOST_STYLES]; // of two with one name, the later counts
} rp_cue_book;

extern const char rp_built_in_cues[];

// The book must be empty. Mistakes are problems of `art`, and with a client that is playing, so is
// a cue that is no tag of its game.
void rp_cue_book_read(rp_cue_book *book, rp_art *art, const rp_client *client);
void rp_cue_book_release(rp_cue_book *book);

// These give NULL if there is none. Letter case does not matter.
const rp_style *rp_cue_book_find(const rp_cue_book *book, rp_chapter chapter, const char *name);
const rp_style *rp_cue_book_for_hit(const rp_cue_book *book, rp_hit_outcome outcome);

// The tag's own, or its nearest ancestor's, or else that one of "defaults", which may be NULL.
const rp_style *rp_cue_book_for_tag(const rp_cue_book *book, const char *tag, const char *fallback);

#endif
