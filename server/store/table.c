#include "store/table.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { LABEL_BYTES = 128, LINE_BYTES = 640 };

typedef struct {
    char bytes[LABEL_BYTES];
    int columns;
} label;

typedef RP_LIST(char) text;

static label label_of(const char *name) {
    label shown = {0};
    unsigned char previous = 0;
    for (size_t i = 0; i + 1 < LABEL_BYTES && name[i] != '\0'; i++) {
        unsigned char byte = (unsigned char)name[i];
        bool is_control = byte < 0x20 || byte == 0x7f || (previous == 0xc2 && byte < 0xa0);
        shown.bytes[i] = name[i];
        if (is_control) {
            shown.bytes[i] = '?';
        }
        shown.columns += (byte & 0xc0) != 0x80;
        previous = byte;
    }
    return shown;
}

static void append(text *table, const char *line) {
    size_t size = strlen(line);
    RP_LIST_RESERVE(*table, table->count + size + 1);
    memcpy(table->items + table->count, line, size + 1);
    table->count += (uint32_t)size;
}

static void append_headline(text *table, const rp_match_result *result) {
    label game = label_of(result->game);
    label winner = label_of(result->is_finished ? result->winner : "");
    const char *outcome = winner.bytes[0] != '\0' ? "won by " : "a draw";
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "match of %s ended after %.0f s: %s%s", game.bytes, result->seconds,
             result->is_finished ? outcome : "unfinished", winner.bytes);
    append(table, line);
}

typedef struct {
    int name_columns;
    bool has_teams;
    bool has_accounts;
} layout;

static void append_row(text *table, const rp_standing *standing, uint32_t place, layout form) {
    label name = label_of(standing->name);
    char team[16] = "";
    if (form.has_teams) {
        snprintf(team, sizeof team, "  %4u", standing->team);
    }
    char career[2 * LABEL_BYTES] = "";
    if (standing->account[0] != '\0') {
        snprintf(career, sizeof career, "  %6u  %s", standing->points,
                 label_of(standing->account).bytes);
    }
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "\n  %5u  %s%*s%s  %5u  %6u%s%s", place, name.bytes,
             form.name_columns - name.columns, "", team, standing->score, standing->deaths, career,
             standing->has_left ? "  left" : "");
    append(table, line);
}

static layout layout_of(const rp_match_result *result) {
    layout form = {.name_columns = label_of("player").columns};
    for (uint32_t i = 0; i < result->standing_count; i++) {
        int columns = label_of(result->standings[i].name).columns;
        form.name_columns = columns > form.name_columns ? columns : form.name_columns;
        form.has_teams |= result->standings[i].team != 0;
        form.has_accounts |= result->standings[i].account[0] != '\0';
    }
    return form;
}

char *rp_result_table(const rp_match_result *result) {
    layout form = layout_of(result);
    text table = {0};
    append_headline(&table, result);
    char heading[LINE_BYTES];
    snprintf(heading, sizeof heading, "\n  place  %-*s%s  score  deaths%s", form.name_columns,
             "player", form.has_teams ? "  team" : "",
             form.has_accounts ? "  points  account" : "");
    append(&table, heading);
    for (uint32_t i = 0; i < result->standing_count; i++) {
        append_row(&table, &result->standings[i], i + 1, form);
    }
    return table.items;
}
