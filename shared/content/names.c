#include "content/names.h"

#include "base/effort.h"
#include "base/hash.h"
#include "base/scalar.h"

enum { FIRST_BUCKET_COUNT = 32, MASK_BITS = 64, MOST_SUGGESTIONS = 100, MOST_COMPARED_BYTES = 256 };

static uint8_t fold(char character) {
    return (uint8_t)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

int rp_name_compare(const char *first, const char *second) {
    while (*first != '\0' && fold(*first) == fold(*second)) {
        first++;
        second++;
    }
    return fold(*first) - fold(*second);
}

bool rp_name_begins_with(const char *name, const char *start) {
    while (*start != '\0' && fold(*name) == fold(*start)) {
        name++;
        start++;
    }
    return *start == '\0';
}

static uint32_t hash_name(const char *text) {
    uint64_t hash = 0;
    rp_effort_spend(strlen(text));
    for (; *text != '\0'; text++) {
        hash = (hash ^ fold(*text)) * 0x100000001b3U;
    }
    return (uint32_t)rp_scramble(hash);
}

// A bucket holds a name's number plus one, or 0 if it is empty.
static uint32_t *bucket_for(const rp_names *names, rp_name wanted) {
    for (uint32_t position = wanted.hash;; position++) {
        uint32_t *bucket = &names->buckets[position & (names->bucket_count - 1)];
        if (*bucket == 0) {
            return bucket;
        }
        rp_effort_spend(RP_EFFORT_OF_COMPARISON);
        const rp_name *name = &names->list.items[*bucket - 1];
        if (name->hash == wanted.hash && rp_name_compare(name->text, wanted.text) == 0) {
            return bucket;
        }
    }
}

static void grow_buckets(rp_names *names) {
    rp_free(names->buckets);
    names->bucket_count = rp_max_u32(names->bucket_count * 2, FIRST_BUCKET_COUNT);
    names->buckets = rp_allocate(names->bucket_count, sizeof *names->buckets);
    for (uint32_t index = 0; index < names->list.count; index++) {
        *bucket_for(names, names->list.items[index]) = index + 1;
    }
}

uint32_t rp_names_add(rp_names *names, const char *text) {
    if (names->list.count * 2 >= names->bucket_count) {
        grow_buckets(names);
    }
    rp_name name = {text, hash_name(text)};
    uint32_t *bucket = bucket_for(names, name);
    if (*bucket == 0) {
        *RP_LIST_PUSH(names->list) = name;
        *bucket = names->list.count;
    }
    return *bucket - 1;
}

uint32_t rp_names_find(const rp_names *names, const char *text) {
    if (names->bucket_count == 0) {
        return RP_NO_NAME;
    }
    uint32_t bucket = *bucket_for(names, (rp_name){text, hash_name(text)});
    return bucket != 0 ? bucket - 1 : RP_NO_NAME;
}

// Insertions, deletions, replacements and swaps of neighbours, by the method of Myers and Hyyrö:
// a column of the usual table is kept as bits that say where it rises and where it falls.
// `positions` has, for each character, a bit wherever the pattern has that character.
static size_t count_edits(const uint64_t *positions, size_t pattern_length, const char *text,
                          size_t length) {
    uint64_t last_row = UINT64_C(1) << (pattern_length - 1);
    uint64_t rises = UINT64_MAX;
    uint64_t falls = 0;
    uint64_t level = 0;
    uint64_t earlier_matches = 0;
    size_t edits = pattern_length;
    for (size_t index = 0; index < length; index++) {
        uint64_t matches = positions[fold(text[index])];
        uint64_t swaps = (~level & matches) << 1 & earlier_matches;
        level = (((matches & rises) + rises) ^ rises) | matches | falls | swaps;
        uint64_t gains = falls | ~(level | rises);
        uint64_t losses = level & rises;
        edits += (gains & last_row) != 0;
        edits -= (losses & last_row) != 0;
        gains = gains << 1 | 1;
        rises = losses << 1 | ~(level | gains);
        falls = gains & level;
        earlier_matches = matches;
    }
    return edits;
}

// Exact unless the two differ over more than MASK_BITS characters. Leaves `positions` zeroed.
static size_t distance(uint64_t *positions, const char *first, const char *second) {
    rp_effort_spend(2 * (RP_EFFORT_OF_COMPARISON + strlen(first) + strlen(second)));
    while (*first != '\0' && fold(*first) == fold(*second)) {
        first++;
        second++;
    }
    size_t first_length = strlen(first);
    size_t second_length = strlen(second);
    while (first_length > 0 && second_length > 0 &&
           fold(first[first_length - 1]) == fold(second[second_length - 1])) {
        first_length--;
        second_length--;
    }
    if (first_length == 0) {
        return second_length;
    }
    size_t pattern_length = first_length < MASK_BITS ? first_length : MASK_BITS;
    for (size_t index = 0; index < pattern_length; index++) {
        positions[fold(first[index])] |= UINT64_C(1) << index;
    }
    size_t edits = count_edits(positions, pattern_length, second, second_length);
    for (size_t index = 0; index < pattern_length; index++) {
        positions[fold(first[index])] = 0;
    }
    return edits + first_length - pattern_length;
}

size_t rp_name_distance(const char *first, const char *second) {
    uint64_t positions[UINT8_MAX + 1] = {0};
    return distance(positions, first, second);
}

const char *rp_names_nearest(const rp_names *names, const char *text) {
    uint64_t positions[UINT8_MAX + 1] = {0};
    char start[MOST_COMPARED_BYTES + 1] = "";
    strncat(start, text, MOST_COMPARED_BYTES);
    const char *nearest = NULL;
    size_t fewest = SIZE_MAX;
    for (uint32_t index = 0; index < names->list.count; index++) {
        size_t edits = distance(positions, start, names->list.items[index].text);
        if (edits < fewest) {
            fewest = edits;
            nearest = names->list.items[index].text;
        }
    }
    return nearest;
}

bool rp_report_wants_suggestions(const rp_report *report) {
    return report->findings.count < MOST_SUGGESTIONS;
}

uint32_t rp_names_resolve(const rp_names *names, const char *text, const char *noun, rp_place place,
                          rp_report *report) {
    uint32_t number = rp_names_find(names, text);
    if (number != RP_NO_NAME) {
        return number;
    }
    const char *nearest =
        rp_report_wants_suggestions(report) ? rp_names_nearest(names, text) : NULL;
    if (nearest == NULL) {
        rp_report_error(report, place, "unknown %s \"%s\"", noun, text);
    } else {
        rp_report_error(report, place, "unknown %s \"%s\"; did you mean \"%s\"?", noun, text,
                        nearest);
    }
    return RP_NO_NAME;
}

void rp_names_release(rp_names *names) {
    rp_free(names->list.items);
    rp_free(names->buckets);
    *names = (rp_names){0};
}
