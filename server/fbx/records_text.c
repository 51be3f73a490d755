#include "fbx/records.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rp_fbx_source *source;
    const char *at;
} reader;

static _Noreturn void fail(const reader *self, const char *expected) {
    uint32_t line = 1;
    for (const char *at = (const char *)self->source->file.bytes; at < self->at; at++) {
        line += *at == '\n';
    }
    rp_fbx_refuse_damage(self->source,
                         rp_arena_format(&self->source->arena, "line %u lacks %s", line, expected));
}

static void skip_space(reader *self) {
    self->at += strspn(self->at, " \t\r\n,");
    while (*self->at == ';') {
        self->at += strcspn(self->at, "\n");
        self->at += strspn(self->at, " \t\r\n,");
    }
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\r\n,;:{}\"");
}

static const char *read_quoted(reader *self) {
    size_t length = strcspn(++self->at, "\"");
    if (self->at[length] == '\0') {
        fail(self, "a closing quote");
    }
    const char *text = rp_arena_copy(&self->source->arena, self->at, length);
    self->at += length + 1;
    return text;
}

static void read_fields(reader *self, rp_fbx_record *record) {
    for (;;) {
        skip_space(self);
        rp_fbx_field field = {.text = ""};
        size_t length = word_length(self->at);
        if (*self->at == '"') {
            field.text = read_quoted(self);
        } else if (length > 0 && self->at[length] != ':') {
            field.number =
                memchr(self->at, '#', length) == NULL ? strtod(self->at, NULL) : (double)NAN;
            field.whole = strtoll(self->at, NULL, 10);
            self->at += length;
        } else {
            return;
        }
        *RP_LIST_PUSH(record->fields) = field;
    }
}

static void read_children(reader *self, rp_fbx_record *parent, uint32_t depth) {
    char closer = depth > 0 ? '}' : '\0';
    rp_fbx_record **link = &parent->first;
    for (skip_space(self); *self->at != closer; skip_space(self)) {
        size_t length = word_length(self->at);
        if (!isalnum((unsigned char)*self->at) || self->at[length] != ':' ||
            depth > RP_FBX_MAX_DEPTH) {
            fail(self, depth > 0 ? "a record's name or a closing brace" : "a record's name");
        }
        rp_fbx_record *record = RP_ARENA_NEW(&self->source->arena, rp_fbx_record, 1);
        *link = record;
        record->name = rp_arena_copy(&self->source->arena, self->at, length);
        self->at += length + 1;
        read_fields(self, record);
        if (*self->at == '{') {
            self->at++;
            read_children(self, record, depth + 1);
            self->at++;
        }
        link = &record->next;
    }
}

void rp_fbx_read_text(rp_fbx_source *source) {
    reader self = {source, (const char *)source->file.bytes};
    self.at += strncmp(self.at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    read_children(&self, &source->root, 0);
}
