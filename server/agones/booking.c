// A value of the list of sessions, such as "final-7 level=outpost max_players=8".
#include "agones/parts.h"

#include <stdlib.h>

const char *rp_booking_name(rp_arena *arena, const char *booking) {
    return rp_arena_copy(arena, booking, strcspn(booking, " "));
}

static const char *read_count(rp_arena *arena, const char *key, const char *text, uint32_t *count) {
    size_t digits = strspn(text, "0123456789");
    *count = (uint32_t)strtoul(text, NULL, 10);
    bool is_count = digits <= 9 && text[digits] == '\0' && *count > 0;
    return is_count ? NULL : rp_arena_format(arena, "%s: expected a whole number from 1", key);
}

static const char *read_term(rp_arena *arena, char *key, rp_session_terms *terms) {
    char *value = strchr(key, '=');
    if (value == NULL) {
        return "expected KEY=VALUE after the name";
    }
    *value++ = '\0';
    if (strcmp(key, "mode") == 0) {
        terms->mode = value;
        return NULL;
    }
    if (strcmp(key, "difficulty") == 0) {
        terms->difficulty = value;
        return NULL;
    }
    if (strcmp(key, "level") == 0) {
        terms->level = value;
        return NULL;
    }
    if (strcmp(key, "pawn") == 0) {
        terms->pawn = value;
        return NULL;
    }
    if (strcmp(key, "max_players") == 0) {
        return read_count(arena, key, value, &terms->max_players);
    }
    if (strcmp(key, "max_spectators") == 0) {
        return read_count(arena, key, value, &terms->max_spectators);
    }
    if (strcmp(key, "match_limit") == 0) {
        return read_count(arena, key, value, &terms->match_limit);
    }
    return rp_arena_format(arena,
                           "%s: the keys are mode, difficulty, level, pawn, max_players, "
                           "max_spectators and match_limit",
                           key);
}

const char *rp_booking_read(rp_arena *arena, const char *booking, rp_session_terms *terms) {
    *terms = (rp_session_terms){.name = rp_booking_name(arena, booking), .match_limit = 1};
    const char *rest = booking + strlen(terms->name);
    char *position = NULL;
    char *word = strtok_r(rp_arena_copy(arena, rest, strlen(rest)), " ", &position);
    for (; word != NULL; word = strtok_r(NULL, " ", &position)) {
        const char *error = read_term(arena, word, terms);
        if (error != NULL) {
            return error;
        }
    }
    return NULL;
}
