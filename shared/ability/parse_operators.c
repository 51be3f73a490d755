// Reads an expression's numbers, brackets and operators, with the precedence of C.
#include "ability/parser.h"

typedef struct {
    const char *symbol;
    uint32_t precedence;
    rp_operation_code code;
} binary_operator;

// A longer symbol stands before one that it begins with.
static const binary_operator binary_operators[] = {
    {"==", 1, RP_BINARY_EQUAL},
    {"!=", 1, RP_BINARY_UNEQUAL},
    {"<=", 2, RP_BINARY_LESS_OR_EQUAL},
    {">=", 2, RP_BINARY_GREATER_OR_EQUAL},
    {"<", 2, RP_BINARY_LESS},
    {">", 2, RP_BINARY_GREATER},
    {"+", 3, RP_BINARY_ADD},
    {"-", 3, RP_BINARY_SUBTRACT},
    {"*", 4, RP_BINARY_MULTIPLY},
    {"/", 4, RP_BINARY_DIVIDE},
};

enum { TIGHTEST_PRECEDENCE = 4 };

rp_place rp_parser_place(rp_parser *parser, const char *position) {
    for (; parser->counted < position; parser->counted++) {
        parser->counted_columns += (*parser->counted & 0xc0) != 0x80;
    }
    while (parser->counted > position) {
        parser->counted_columns -= (*--parser->counted & 0xc0) != 0x80;
    }
    rp_place place = parser->value->place;
    place.column += 1 + parser->counted_columns;
    return place;
}

void rp_parser_fail(rp_parser *parser, const char *expected) {
    if (!parser->has_syntax_error) {
        rp_report_error(parser->compiler->report, rp_parser_place(parser, parser->next),
                        "expected %s %s the expression \"%.200s\"", expected,
                        *parser->next == '\0' ? "at the end of" : "here, in", parser->value->text);
    }
    parser->has_syntax_error = true;
    parser->next += strlen(parser->next);
}

void rp_parser_skip_spaces(rp_parser *parser) {
    parser->next += strspn(parser->next, " \t\r\n");
}

bool rp_parser_accept(rp_parser *parser, const char *symbol) {
    rp_parser_skip_spaces(parser);
    size_t length = strlen(symbol);
    if (strncmp(parser->next, symbol, length) != 0) {
        return false;
    }
    parser->next += length;
    return true;
}

void rp_parser_expect(rp_parser *parser, const char *symbol) {
    if (!rp_parser_accept(parser, symbol)) {
        rp_parser_fail(parser, rp_arena_format(parser->compiler->arena, "\"%s\"", symbol));
    }
}

// A skip ends one arm of a choice, and the other arm pushes its own value in its place.
static int change_of_height(rp_operation_code code) {
    if (code <= RP_PUSH_RANDOM) {
        return 1;
    }
    if (code <= RP_UNARY_CURVE) {
        return 0;
    }
    return code == RP_TERNARY_CLAMP ? -2 : -1;
}

uint32_t rp_parser_emit(rp_parser *parser, rp_operation operation) {
    parser->height += (uint32_t)change_of_height(operation.code);
    if (parser->height > RP_MAX_EXPRESSION_DEPTH) {
        rp_parser_fail(parser, "at most 64 levels of nesting");
    }
    if (parser->operations.count == RP_MAX_OPERATIONS) {
        rp_parser_fail(parser, "at most 4096 terms and operators");
    }
    *RP_LIST_PUSH(parser->operations) = operation;
    return parser->operations.count - 1;
}

static uint32_t emit_code(rp_parser *parser, rp_operation_code code) {
    return rp_parser_emit(parser, (rp_operation){.code = (uint8_t)code});
}

static void emit_number(rp_parser *parser, float number) {
    rp_parser_emit(parser, (rp_operation){.code = RP_PUSH_NUMBER, .number = number});
}

static void land_here(rp_parser *parser, uint32_t skip) {
    parser->operations.items[skip].id = (uint16_t)parser->operations.count;
}

static void parse_nested(rp_parser *parser, void (*parse)(rp_parser *parser)) {
    if (++parser->nesting > RP_MAX_EXPRESSION_DEPTH) {
        rp_parser_fail(parser, "at most 64 levels of nesting");
    } else {
        parse(parser);
    }
    parser->nesting--;
}

static void parse_number(rp_parser *parser) {
    double number = 0;
    size_t length = rp_scan_number(parser->next, '.', &number);
    if (length == 0) {
        rp_parser_fail(parser, "a number, a name or \"(\"");
    } else if (!(number <= FLT_MAX)) {
        rp_parser_fail(parser, "a number that fits a 32-bit float");
    } else {
        parser->next += length;
        emit_number(parser, (float)number);
    }
}

static void parse_operand(rp_parser *parser) {
    if (rp_parser_accept(parser, "-")) {
        parse_nested(parser, parse_operand);
        emit_code(parser, RP_UNARY_NEGATE);
    } else if (rp_parser_accept(parser, "!")) {
        parse_nested(parser, parse_operand);
        emit_code(parser, RP_UNARY_NOT);
    } else if (rp_parser_accept(parser, "+")) {
        parse_nested(parser, parse_operand);
    } else if (rp_parser_accept(parser, "(")) {
        rp_parse_expression(parser);
        rp_parser_expect(parser, ")");
    } else if (rp_begins_word(*parser->next)) {
        rp_parse_term(parser);
    } else {
        parse_number(parser);
    }
}

static const binary_operator *accept_operator(rp_parser *parser, uint32_t precedence) {
    for (size_t index = 0; index < RP_COUNT_OF(binary_operators); index++) {
        const binary_operator *candidate = &binary_operators[index];
        if (candidate->precedence == precedence && rp_parser_accept(parser, candidate->symbol)) {
            return candidate;
        }
    }
    return NULL;
}

static void parse_binary(rp_parser *parser, uint32_t precedence) {
    if (precedence > TIGHTEST_PRECEDENCE) {
        parse_operand(parser);
        return;
    }
    parse_binary(parser, precedence + 1);
    for (const binary_operator *found; (found = accept_operator(parser, precedence)) != NULL;) {
        parse_binary(parser, precedence + 1);
        emit_code(parser, found->code);
    }
}

// As in C, the right side of && and || is computed only if it matters.
static void parse_conjunction(rp_parser *parser) {
    parse_binary(parser, 1);
    while (rp_parser_accept(parser, "&&")) {
        uint32_t if_false = emit_code(parser, RP_SKIP_UNLESS);
        parse_binary(parser, 1);
        emit_code(parser, RP_UNARY_TRUTH);
        uint32_t done = emit_code(parser, RP_SKIP);
        land_here(parser, if_false);
        emit_number(parser, 0);
        land_here(parser, done);
    }
}

static void parse_disjunction(rp_parser *parser) {
    parse_conjunction(parser);
    while (rp_parser_accept(parser, "||")) {
        uint32_t if_false = emit_code(parser, RP_SKIP_UNLESS);
        emit_number(parser, 1);
        uint32_t done = emit_code(parser, RP_SKIP);
        land_here(parser, if_false);
        parse_conjunction(parser);
        emit_code(parser, RP_UNARY_TRUTH);
        land_here(parser, done);
    }
}

static void parse_choice(rp_parser *parser) {
    parse_disjunction(parser);
    if (rp_parser_accept(parser, "?")) {
        uint32_t if_false = emit_code(parser, RP_SKIP_UNLESS);
        rp_parse_expression(parser);
        uint32_t done = emit_code(parser, RP_SKIP);
        rp_parser_expect(parser, ":");
        land_here(parser, if_false);
        rp_parse_expression(parser);
        land_here(parser, done);
    }
}

void rp_parse_expression(rp_parser *parser) {
    parse_nested(parser, parse_choice);
}

static rp_expression finish(const rp_parser *parser) {
    const rp_operation *operations = parser->operations.items;
    uint32_t count = parser->operations.count;
    bool is_negated = count == 2 && operations[1].code == RP_UNARY_NEGATE;
    if (operations[0].code == RP_PUSH_NUMBER && (count == 1 || is_negated)) {
        float number = operations[0].number;
        return (rp_expression){.is_given = true, .constant = is_negated ? 0 - number : number};
    }
    return (rp_expression){
        .operations =
            rp_arena_copy(parser->compiler->arena, operations, count * sizeof *operations),
        .operation_count = (uint16_t)count,
        .is_given = true,
        .reads_source = parser->reads_source,
    };
}

// What is wrong compiles to 1, which no check on a literal objects to.
static rp_expression parse(rp_compiler *compiler, const rp_value *value) {
    rp_parser parser = {
        .compiler = compiler, .value = value, .next = value->text, .counted = value->text};
    rp_parse_expression(&parser);
    rp_parser_skip_spaces(&parser);
    if (*parser.next != '\0') {
        rp_parser_fail(&parser, "an operator");
    }
    rp_expression expression = {.is_given = true, .constant = 1};
    if (!parser.has_syntax_error && !parser.has_wrong_name && parser.operations.count > 0) {
        expression = finish(&parser);
    }
    rp_free(parser.operations.items);
    return expression;
}

rp_expression rp_compile_expression(rp_compiler *compiler, const rp_value *value, float fallback) {
    if (value == NULL) {
        return (rp_expression){.constant = fallback};
    }
    switch (value->kind) {
    case RP_VALUE_TEXT:
        return parse(compiler, value);
    case RP_VALUE_NUMBER:
        return (rp_expression){.is_given = true, .constant = rp_finite((float)value->number)};
    case RP_VALUE_FLAG:
        return (rp_expression){.is_given = true, .constant = value->flag ? 1.0F : 0.0F};
    default:
        rp_report_error(compiler->report, value->place,
                        "\"%s\" must be a number, or a string with an expression",
                        value->key != NULL ? value->key : "this");
        return (rp_expression){.is_given = true, .constant = 1};
    }
}
