#include "hud/font.h"

#include "hud/utf8.h"

#include <SDL.h>
#include <stb_truetype.h>

#include <stb_easy_font.h>

enum {
    MOST_FACES = 4,
    CELL_TEXELS = 48,
    CELLS_ACROSS = RP_ATLAS_TEXELS / CELL_TEXELS,
    CELLS = CELLS_ACROSS * CELLS_ACROSS,
    SLOTS = 4096,
    MARGIN_TEXELS = 4,
    ON_OUTLINE = 128,
    FALL_PER_TEXEL = ON_OUTLINE / MARGIN_TEXELS,
    MOST_STROKES = 32
};

_Static_assert(SLOTS > 2 * CELLS, "a search must soon reach an empty slot");

typedef struct {
    void *file;
    stbtt_fontinfo info;
} face;

typedef struct {
    uint32_t code; // 0 if it is empty
    rp_glyph glyph;
} slot;

// The corners of a rectangle, as stb_easy_font writes them.
typedef struct {
    struct {
        float x, y, z;
        uint32_t colour;
    } corners[4];
} stroke;

struct rp_font {
    face faces[MOST_FACES];
    int face_count;
    int cell_count;
    int cells_taken;
    slot slots[SLOTS];
    unsigned char atlas[RP_ATLAS_TEXELS][RP_ATLAS_TEXELS];
};

rp_font *rp_font_create(const char *const *paths) {
    rp_font *font = calloc(1, sizeof *font);
    for (; font != NULL && *paths != NULL && font->face_count < MOST_FACES; paths++) {
        face *next = &font->faces[font->face_count];
        size_t size = 0;
        next->file = SDL_LoadFile(*paths, &size);
        if (size > 12 && stbtt_GetFontOffsetForIndex(next->file, 0) == 0 &&
            stbtt_InitFont(&next->info, next->file, 0)) {
            font->face_count++;
        } else {
            SDL_free(next->file);
        }
    }
    return font;
}

void rp_font_destroy(rp_font *font) {
    for (int index = 0; font != NULL && index < font->face_count; index++) {
        SDL_free(font->faces[index].file);
    }
    free(font);
}

void rp_font_begin_frame(rp_font *font) {
    if (font->cell_count == CELLS) {
        font->cell_count = 0;
        font->cells_taken = 0;
        memset(font->slots, 0, sizeof font->slots);
        memset(font->atlas, 0, sizeof font->atlas);
    }
}

// A glyph too large for its cell is cropped, so no name can paint over the screen.
static void draw_outline(rp_font *font, const stbtt_fontinfo *info, int code, rp_glyph *glyph) {
    float scale = stbtt_ScaleForMappingEmToPixels(info, 0.86F * RP_FONT_LINE_TEXELS);
    int width = 0;
    int height = 0;
    unsigned char *field =
        stbtt_GetCodepointSDF(info, scale, code, MARGIN_TEXELS, ON_OUTLINE, FALL_PER_TEXEL, &width,
                              &height, &glyph->left, &glyph->top);
    glyph->width = SDL_min(width, CELL_TEXELS - 1);
    glyph->height = SDL_min(height, CELL_TEXELS - 1);
    for (int row = 0; field != NULL && row < glyph->height; row++) {
        memcpy(&font->atlas[glyph->atlas_y + row][glyph->atlas_x], field + row * width,
               (size_t)glyph->width);
    }
    stbtt_FreeSDF(field, NULL);
    int advance = 0;
    stbtt_GetCodepointHMetrics(info, code, &advance, NULL);
    glyph->advance = scale * (float)advance;
}

static float distance_to_strokes(const stroke *strokes, int count, float x, float y) {
    float nearest = INFINITY;
    for (const stroke *each = strokes; each < strokes + count; each++) {
        float beside = fmaxf(each->corners[0].x - x, x - each->corners[2].x);
        float above = fmaxf(each->corners[0].y - y, y - each->corners[2].y);
        nearest = fminf(nearest, fmaxf(beside, above));
    }
    return nearest;
}

static void draw_built_in(rp_font *font, uint32_t code, rp_glyph *glyph) {
    const float scale = 3;
    const float thickening = 0.5F;
    const int baseline = 21;
    char text[] = {(char)(code >= ' ' && code <= '~' ? code : '?'), '\0'};
    stroke strokes[MOST_STROKES];
    int count = stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes);
    glyph->advance = scale * (float)stb_easy_font_width(text);
    glyph->width = (int)glyph->advance + 2 * MARGIN_TEXELS;
    glyph->height = RP_FONT_LINE_TEXELS + 2 * MARGIN_TEXELS;
    glyph->left = -MARGIN_TEXELS;
    glyph->top = -MARGIN_TEXELS - baseline;
    for (int row = 0; row < glyph->height; row++) {
        for (int column = 0; column < glyph->width; column++) {
            float x = ((float)(column - MARGIN_TEXELS) + 0.5F) / scale;
            float y = ((float)(row - MARGIN_TEXELS) + 0.5F) / scale;
            float texels = scale * distance_to_strokes(strokes, count, x, y) - thickening;
            font->atlas[glyph->atlas_y + row][glyph->atlas_x + column] =
                (unsigned char)fmaxf(ON_OUTLINE - FALL_PER_TEXEL * texels, 0);
        }
    }
}

// NULL if none has it.
static const stbtt_fontinfo *face_with(const rp_font *font, uint32_t code) {
    for (int index = 0; index < font->face_count; index++) {
        if (stbtt_FindGlyphIndex(&font->faces[index].info, (int)code) != 0) {
            return &font->faces[index].info;
        }
    }
    return NULL;
}

bool rp_font_has_all(const rp_font *font, const char *text) {
    while (*text != '\0') {
        uint32_t code = rp_utf8_take_printable(&text);
        if (code > '~' && code != RP_REPLACEMENT_CHARACTER && face_with(font, code) == NULL) {
            return false;
        }
    }
    return true;
}

static void draw_glyph(rp_font *font, uint32_t code, rp_glyph *glyph) {
    const stbtt_fontinfo *info = face_with(font, code);
    if (info != NULL) {
        draw_outline(font, info, (int)code, glyph);
    } else if (font->face_count > 0) {
        draw_outline(font, &font->faces[0].info, RP_REPLACEMENT_CHARACTER, glyph);
    } else {
        draw_built_in(font, code, glyph);
    }
}

rp_glyph rp_font_glyph(rp_font *font, uint32_t code) {
    uint32_t place = code % SLOTS;
    while (font->slots[place].code != code && font->slots[place].code != 0) {
        place = (place + 1) % SLOTS;
    }
    slot *found = &font->slots[place];
    if (found->code != code && font->cell_count < CELLS) {
        found->code = code;
        found->glyph.atlas_x = font->cell_count % CELLS_ACROSS * CELL_TEXELS;
        found->glyph.atlas_y = font->cell_count / CELLS_ACROSS * CELL_TEXELS;
        font->cell_count++;
        draw_glyph(font, code, &found->glyph);
    }
    return found->glyph;
}

rp_atlas_rows rp_font_take_changes(rp_font *font) {
    if (font->cells_taken == font->cell_count) {
        return (rp_atlas_rows){0};
    }
    int first = font->cells_taken / CELLS_ACROSS * CELL_TEXELS;
    int end = (font->cell_count + CELLS_ACROSS - 1) / CELLS_ACROSS * CELL_TEXELS;
    font->cells_taken = font->cell_count;
    return (rp_atlas_rows){first, end - first, font->atlas[first]};
}
