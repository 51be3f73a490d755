// Reads the parts of an expression that are names: attributes, functions, events and locals.
#include "ability/parser.h"

typedef enum {
    WORD_SOURCE,
    WORD_TARGET,
    WORD_CALLER,
    WORD_EVENT,
    WORD_LEVEL,
    WORD_ELAPSED,
    WORD_TIMED_OUT,
    WORD_CANCELLED,
    WORD_INTERRUPTED,
    WORD_TRUE,
    WORD_FALSE,
    WORD_RANDOM,
    WORD_CURVE,
    WORD_MIN,
    WORD_MAX,
    WORD_CLAMP,
    WORD_ABS,
    WORD_FLOOR,
    WORD_POW,
    WORD_COUNT,
    FIRST_FUNCTION = WORD_RANDOM
} known_word;

static const char *const known_words[WORD_COUNT] = {
    "source",    "target",      "caller", "event", "level",  "elapsed", "timed_out",
    "cancelled", "interrupted", "true",   "false", "random", "curve",   "min",
    "max",       "clamp",       "abs",    "floor", "pow",
};

bool rp_begins_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           (letter & 0x80) != 0;
}

static bool continues_word(char letter) {
    return rp_begins_word(letter) || (letter >= '0' && letter <= '9');
}

static known_word look_up(const char *text) {
    known_word word = 0;
    while (word < WORD_COUNT && rp_name_compare(known_words[word], text) != 0) {
        word++;
    }
    return word;
}

static rp_value text_between(rp_parser *parser, const char *start, const char *end) {
    return (rp_value){.kind = RP_VALUE_TEXT,
                      .text = rp_arena_copy(parser->compiler->arena, start, (size_t)(end - start)),
                      .place = rp_parser_place(parser, start)};
}

static rp_value read_word(rp_parser *parser, bool may_have_dots) {
    rp_parser_skip_spaces(parser);
    const char *start = parser->next;
    while (continues_word(*parser->next) || (may_have_dots && *parser->next == '.')) {
        parser->next++;
    }
    rp_value word = text_between(parser, start, parser->next);
    if (parser->next == start) {
        rp_parser_fail(parser, "a name");
    }
    return word;
}

// A tag or an asset may have any name, and one from a parameter comes in brackets.
static rp_value read_argument_name(rp_parser *parser) {
    uint32_t brackets = 0;
    while (rp_parser_accept(parser, "(")) {
        brackets++;
    }
    const char *start = parser->next;
    const char *end = start + strcspn(start, ",()");
    parser->next = end;
    while (end > start && end[-1] == ' ') {
        end--;
    }
    rp_value name = text_between(parser, start, end);
    if (end == start) {
        rp_parser_fail(parser, "a name");
    }
    for (; brackets > 0; brackets--) {
        rp_parser_expect(parser, ")");
    }
    return name;
}

// After a syntax error there is no name worth looking up.
static const rp_value *if_sound(const rp_parser *parser, const rp_value *name) {
    return parser->has_syntax_error ? NULL : name;
}

static void emit(rp_parser *parser, rp_operation_code code, uint16_t id, bool is_of_source) {
    parser->has_wrong_name |= id == RP_NONE;
    rp_parser_emit(parser,
                   (rp_operation){.code = (uint8_t)code, .id = id, .is_of_source = is_of_source});
}

static uint16_t read_tag_argument(rp_parser *parser, rp_mention_kind use) {
    rp_value name = read_argument_name(parser);
    rp_parser_expect(parser, ")");
    return rp_compile_tag(parser->compiler, if_sound(parser, &name), use);
}

static void parse_of_actor(rp_parser *parser, bool is_source) {
    rp_compiler *compiler = parser->compiler;
    parser->reads_source |= is_source;
    if (!is_source && compiler->ability != NULL) {
        compiler->ability->uses_target = true;
    }
    rp_parser_expect(parser, ".");
    rp_value name = read_word(parser, false);
    if (rp_name_compare(name.text, "has") == 0 && rp_parser_accept(parser, "(")) {
        emit(parser, RP_PUSH_HAS_TAG, read_tag_argument(parser, RP_MENTION_TAG_TESTED), is_source);
        return;
    }
    if (rp_name_compare(name.text, "stacks") == 0 && rp_parser_accept(parser, "(")) {
        name = read_argument_name(parser);
        rp_parser_expect(parser, ")");
        emit(parser, RP_PUSH_STACKS,
             rp_compile_effect_name(compiler, if_sound(parser, &name), RP_MENTION_EFFECT_NAMED),
             is_source);
        return;
    }
    bool is_base = rp_name_compare(name.text, "base") == 0 && rp_parser_accept(parser, ".");
    if (is_base) {
        name = read_word(parser, false);
    }
    emit(parser, is_base ? RP_PUSH_BASE : RP_PUSH_CURRENT,
         rp_compile_attribute_name(compiler, if_sound(parser, &name)), is_source);
}

static void parse_of_event(rp_parser *parser) {
    rp_parser_expect(parser, ".");
    const char *start = parser->next;
    rp_value name = read_word(parser, false);
    if (rp_name_compare(name.text, "magnitude") == 0) {
        emit(parser, RP_PUSH_EVENT_MAGNITUDE, 0, false);
    } else if (rp_name_compare(name.text, "is") == 0 && rp_parser_accept(parser, "(")) {
        emit(parser, RP_PUSH_EVENT_IS, read_tag_argument(parser, RP_MENTION_EVENT_HEARD), false);
    } else {
        parser->next = start;
        rp_parser_fail(parser, "\"magnitude\" or \"is(Tag)\"");
    }
}

static void parse_of_caller(rp_parser *parser) {
    rp_parser_expect(parser, ".");
    rp_value name = read_word(parser, true);
    emit(parser, RP_PUSH_CALLER, rp_declare_caller(parser->compiler, name.text, name.place), false);
}

static void parse_curve(rp_parser *parser) {
    rp_value name = read_argument_name(parser);
    uint16_t curve = RP_NONE;
    if (!parser->has_syntax_error) {
        curve = (uint16_t)rp_names_resolve(&parser->compiler->rules->curve_names, name.text,
                                           "curve", name.place, parser->compiler->report);
    }
    rp_parser_expect(parser, ",");
    rp_parse_expression(parser);
    emit(parser, RP_UNARY_CURVE, curve, false);
}

static void parse_arguments(rp_parser *parser, uint32_t count, rp_operation_code code) {
    rp_parse_expression(parser);
    for (uint32_t index = 1; index < count; index++) {
        rp_parser_expect(parser, ",");
        rp_parse_expression(parser);
    }
    emit(parser, code, 0, false);
    while ((code == RP_BINARY_MIN || code == RP_BINARY_MAX) && rp_parser_accept(parser, ",")) {
        rp_parse_expression(parser);
        emit(parser, code, 0, false);
    }
}

static void parse_call(rp_parser *parser, known_word function) {
    static const struct {
        uint32_t argument_count;
        rp_operation_code code;
    } calls[WORD_COUNT] = {
        [WORD_MIN] = {2, RP_BINARY_MIN},      [WORD_MAX] = {2, RP_BINARY_MAX},
        [WORD_CLAMP] = {3, RP_TERNARY_CLAMP}, [WORD_ABS] = {1, RP_UNARY_ABS},
        [WORD_FLOOR] = {1, RP_UNARY_FLOOR},   [WORD_POW] = {2, RP_BINARY_POW},
    };
    rp_parser_expect(parser, "(");
    if (function == WORD_RANDOM) {
        emit(parser, RP_PUSH_RANDOM, 0, false);
    } else if (function == WORD_CURVE) {
        parse_curve(parser);
    } else {
        parse_arguments(parser, calls[function].argument_count, calls[function].code);
    }
    rp_parser_expect(parser, ")");
}

static const char *why_misplaced(known_word word, rp_setting setting) {
    bool is_in_effect = setting == RP_IN_EFFECT || setting == RP_IN_LIVE_MODIFIER;
    switch (word) {
    case WORD_CALLER:
        return is_in_effect ? NULL : "only an effect has a caller";
    case WORD_EVENT:
    case WORD_ELAPSED:
    case WORD_TIMED_OUT:
    case WORD_INTERRUPTED:
        return is_in_effect ? "it belongs to an ability; hand it over as a caller value" : NULL;
    case WORD_CANCELLED:
        return setting == RP_IN_ON_END ? NULL : "it belongs to \"on_end\"";
    case WORD_RANDOM:
        return setting == RP_IN_LIVE_MODIFIER
                   ? "a live value would never settle; draw it in \"let\""
                   : NULL;
    default:
        return NULL;
    }
}

static void report_unknown_word(rp_parser *parser, const rp_value *word) {
    rp_compiler *compiler = parser->compiler;
    if (rp_names_find(&compiler->rules->attribute_names, word->text) != RP_NO_NAME) {
        rp_report_error(compiler->report, word->place,
                        "whose \"%s\"? Write \"source.%s\" or \"target.%s\"", word->text,
                        word->text, word->text);
    } else {
        rp_names candidates = {0};
        for (uint32_t index = 0; index < compiler->locals.list.count; index++) {
            rp_names_add(&candidates, compiler->locals.list.items[index].text);
        }
        for (uint32_t index = 0; index < WORD_COUNT; index++) {
            rp_names_add(&candidates, known_words[index]);
        }
        rp_names_resolve(&candidates, word->text, "name", word->place, compiler->report);
        rp_names_release(&candidates);
    }
    emit(parser, RP_PUSH_LOCAL, RP_NONE, false);
    // What follows may have been a call or a member, and would only give a second error.
    if (*parser->next == '(' || *parser->next == '.') {
        parser->has_syntax_error = true;
    }
}

static void parse_known_word(rp_parser *parser, known_word word) {
    static const rp_operation plain[WORD_COUNT] = {
        [WORD_LEVEL] = {.code = RP_PUSH_LEVEL},
        [WORD_ELAPSED] = {.code = RP_PUSH_ELAPSED},
        [WORD_TIMED_OUT] = {.code = RP_PUSH_TIMED_OUT},
        [WORD_CANCELLED] = {.code = RP_PUSH_CANCELLED},
        [WORD_INTERRUPTED] = {.code = RP_PUSH_INTERRUPTED},
        [WORD_TRUE] = {.code = RP_PUSH_NUMBER, .number = 1},
        [WORD_FALSE] = {.code = RP_PUSH_NUMBER, .number = 0},
    };
    if (word == WORD_SOURCE || word == WORD_TARGET) {
        parse_of_actor(parser, word == WORD_SOURCE);
    } else if (word == WORD_CALLER) {
        parse_of_caller(parser);
    } else if (word == WORD_EVENT) {
        parse_of_event(parser);
    } else if (word >= FIRST_FUNCTION) {
        parse_call(parser, word);
    } else {
        rp_parser_emit(parser, plain[word]);
    }
}

// False, with nothing read, if no added term begins with that word.
static bool parse_added_term(rp_parser *parser, const rp_value *word) {
    rp_compiler *compiler = parser->compiler;
    rp_names names = {0};
    size_t length = strlen(word->text);
    bool is_known = false;
    for (const rp_term *term = compiler->rules->terms; term != NULL && term->name != NULL; term++) {
        rp_names_add(&names, term->name);
        is_known |= rp_name_begins_with(term->name, word->text) && term->name[length] == '.';
    }
    if (is_known) {
        rp_parser_expect(parser, ".");
        const char *name =
            rp_arena_format(compiler->arena, "%s.%s", word->text, read_word(parser, false).text);
        const char *reason = why_misplaced(WORD_ELAPSED, compiler->setting);
        if (reason != NULL) {
            rp_report_error(compiler->report, word->place, "\"%s\" cannot be used here: %s", name,
                            reason);
        }
        emit(parser, RP_PUSH_TERM,
             (uint16_t)rp_names_resolve(&names, name, "term", word->place, compiler->report),
             false);
    }
    rp_names_release(&names);
    return is_known;
}

void rp_parse_term(rp_parser *parser) {
    rp_value text = read_word(parser, false);
    rp_parser_skip_spaces(parser);
    uint32_t local = rp_names_find(&parser->compiler->locals, text.text);
    known_word word = look_up(text.text);
    if (local != RP_NO_NAME && (word == WORD_COUNT || *parser->next != '(')) {
        emit(parser, RP_PUSH_LOCAL, (uint16_t)local, false);
        return;
    }
    if (word == WORD_COUNT) {
        if (!parse_added_term(parser, &text)) {
            report_unknown_word(parser, &text);
        }
        return;
    }
    const char *reason = why_misplaced(word, parser->compiler->setting);
    if (reason != NULL) {
        rp_report_error(parser->compiler->report, text.place, "\"%s\" cannot be used here: %s",
                        text.text, reason);
        parser->has_wrong_name = true;
    }
    parse_known_word(parser, word);
}

uint16_t rp_declare_local(rp_compiler *compiler, const rp_value *member) {
    const char *end = member->key;
    while (continues_word(*end)) {
        end++;
    }
    if (!rp_begins_word(member->key[0]) || *end != '\0' || look_up(member->key) < FIRST_FUNCTION) {
        rp_report_error(
            compiler->report, member->key_place,
            "\"%s\" cannot be a name in \"let\": use letters, digits and _, and no word "
            "that expressions already have",
            member->key);
        return 0;
    }
    uint32_t slot = rp_names_add(&compiler->locals, member->key);
    if (slot >= RP_MAX_LOCALS) {
        rp_report_error(compiler->report, member->key_place,
                        "too many names in \"let\": the limit is %d", RP_MAX_LOCALS);
    }
    return (uint16_t)slot;
}
