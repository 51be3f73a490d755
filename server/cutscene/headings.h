// The many ways in which people head the columns of a shot list.
#ifndef RP_CUTSCENE_HEADINGS_H
#define RP_CUTSCENE_HEADINGS_H

#include "cutscene/lists.h"

// For each kind of column, its headings between bars. The first are preferred.
extern const char *const rp_asset_headings[RP_ASSET_COLUMNS];
extern const char *const rp_cut_headings[RP_CUT_COLUMNS];

// Where the text stands among words between bars, from 1; or 0. Letter case, spaces, digits,
// punctuation and a remark in brackets are ignored.
uint32_t rp_word_rank(const char *words, const char *text);

// Sets the column of each kind, or RP_NO_NAME. Returns how much the row looks like a header.
uint32_t rp_find_columns(const rp_value *row, const char *const *headings, uint32_t kind_count,
                         uint32_t *columns);

#endif
