// The state of reading one expression, shared by its operators and its terms.
#ifndef RP_ABILITY_PARSER_H
#define RP_ABILITY_PARSER_H

#include "ability/passes.h"

typedef struct {
    rp_compiler *compiler;
    const rp_value *value;
    const char *next;
    const char *counted; // the text before this has `counted_columns` characters
    uint32_t counted_columns;
    RP_LIST(rp_operation) operations;
    uint32_t nesting;
    uint32_t height; // of the stack, after the operations so far
    bool reads_source;
    bool has_syntax_error;
    bool has_wrong_name;
} rp_parser;

// Only the first syntax error of an expression is reported.
void rp_parser_fail(rp_parser *parser, const char *expected);
rp_place rp_parser_place(rp_parser *parser, const char *position);

// Both skip spaces first.
bool rp_parser_accept(rp_parser *parser, const char *symbol);
void rp_parser_expect(rp_parser *parser, const char *symbol);
void rp_parser_skip_spaces(rp_parser *parser);

// Returns the operation's index.
uint32_t rp_parser_emit(rp_parser *parser, rp_operation operation);

void rp_parse_expression(rp_parser *parser);

// Whatever begins with a word.
bool rp_begins_word(char letter);
void rp_parse_term(rp_parser *parser);

#endif
