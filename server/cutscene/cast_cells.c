#include "cutscene/cast_cells.h"

#include "content/read.h"
#include "cutscene/headings.h"

#include <string.h>

#define NOBODY_WORDS "|none|nobody|na|なし"

// How many bytes of the text are a mark between names.
static size_t mark_size(const char *text) {
    for (const char *const *mark = RP_WORDS("、", "，", "　", "\xc2\xa0"); *mark != NULL; mark++) {
        if (strncmp(text, *mark, strlen(*mark)) == 0) {
            return strlen(*mark);
        }
    }
    return *text != '\0' && strchr(" ,;|/+&\t\n", *text) != NULL;
}

// Where the word ends that `at` is in.
static const char *end_of_word(const char *at) {
    while (*at != '\0' && mark_size(at) == 0) {
        at++;
    }
    return at;
}

// A name may hold spaces, so the longest that is listed is taken.
bool rp_cast_next(const rp_shot_lists *lists, rp_arena *arena, rp_cast_member *member) {
    const char *start = member->end;
    while (mark_size(start) > 0) {
        start += mark_size(start);
    }
    *member = (rp_cast_member){start, end_of_word(start), RP_NO_NAME};
    for (const char *end = member->end;; end = end_of_word(end + 1)) {
        uint32_t found =
            rp_listed_asset_find(lists, rp_arena_copy(arena, start, (size_t)(end - start)));
        if (found != RP_NO_NAME) {
            *member = (rp_cast_member){start, end, found};
        }
        if (*end != ' ' || end - start >= RP_MOST_LISTED_NAME_BYTES) {
            return *start != '\0';
        }
    }
}

const char *rp_cast_without(const rp_shot_lists *lists, rp_arena *arena, const char *text,
                            uint32_t asset) {
    const char *kept = "";
    rp_cast_member member = {.end = text};
    for (const char *mark = text; rp_cast_next(lists, arena, &member); mark = member.end) {
        const char *from = kept[0] != '\0' ? mark : member.start;
        if (member.asset != asset) {
            kept = rp_arena_format(arena, "%s%.*s", kept, (int)(member.end - from), from);
        }
    }
    return kept;
}

bool rp_cast_is_nobody(const rp_shot_lists *lists, const char *text) {
    return rp_word_rank(NOBODY_WORDS, text) > 0 && strpbrk(text, "0123456789") == NULL &&
           rp_listed_asset_find(lists, text) == RP_NO_NAME;
}
