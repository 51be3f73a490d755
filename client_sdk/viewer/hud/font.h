// Glyphs as distance fields, made on first use and kept in one image, the atlas.
#ifndef RP_VIEWER_HUD_FONT_H
#define RP_VIEWER_HUD_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_ATLAS_TEXELS = 2048, RP_FONT_LINE_TEXELS = 32 };

typedef struct rp_font rp_font;

// In texels.
typedef struct {
    int atlas_x, atlas_y;
    int width, height;
    int left, top; // from the pen, on the baseline
    float advance;
} rp_glyph;

// A character comes from the first of these TrueType files that exists and has it. With no file,
// a built-in ASCII font is used. NULL ends the list. Gives NULL if memory is short.
rp_font *rp_font_create(const char *const *paths);
void rp_font_destroy(rp_font *font);

bool rp_font_has_all(const rp_font *font, const char *text);

// Empties an atlas that has filled up; until then, further glyphs are blank.
void rp_font_begin_frame(rp_font *font);
rp_glyph rp_font_glyph(rp_font *font, uint32_t code);

typedef struct {
    int first;
    int count;
    const unsigned char *texels;
} rp_atlas_rows;

// The rows that changed since the last call.
rp_atlas_rows rp_font_take_changes(rp_font *font);

#endif
