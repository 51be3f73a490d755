#include "content/read.h"

#include "base/limits.h"
#include "content/build.h"
#include "content/names.h"
#include "content/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCANNED_DIGITS = 96, LARGEST_EXPONENT = 1 << 26 };

// Adds what was found to the text, which says what was expected, and releases it.
static void report_mismatch(rp_report *report, const rp_value *value, rp_text *expected) {
    rp_text_add(expected, ", not ");
    if (value->kind == RP_VALUE_NUMBER) {
        rp_text_add_number(expected, value->number);
    } else if (value->kind == RP_VALUE_FLAG) {
        rp_text_add(expected, value->flag ? "true" : "false");
    } else if (value->kind == RP_VALUE_TEXT) {
        rp_text_add(expected, "the string \"");
        rp_text_add(expected, value->text);
        rp_text_add(expected, "\"");
    } else {
        rp_text_add(expected, rp_value_kind_name(value->kind));
    }
    if (value->key != NULL) {
        rp_report_error(report, value->place, "\"%s\" must be %s", value->key, expected->items);
    } else {
        rp_report_error(report, value->place, "an entry must be %s", expected->items);
    }
    rp_free(expected->items);
}

bool rp_expect_kind(rp_report *report, const rp_value *value, rp_value_kind kind) {
    if (value != NULL && value->kind != kind) {
        rp_text expected = {0};
        rp_text_add(&expected, rp_value_kind_name(kind));
        report_mismatch(report, value, &expected);
    }
    return rp_value_is(value, kind);
}

static uint32_t find_word(const char *const *words, const char *text) {
    for (uint32_t index = 0; words[index] != NULL; index++) {
        if (strcmp(words[index], text) == 0) {
            return index;
        }
    }
    return RP_NO_NAME;
}

static void report_unknown_key(rp_report *report, const rp_value *member, const rp_shape *shape) {
    rp_names keys = {0};
    for (const char *const *key = shape->keys; *key != NULL; key++) {
        rp_names_add(&keys, *key);
    }
    rp_names_add(&keys, "about");
    rp_report_error(report, member->key_place, "unknown key \"%s\" in %s %s; did you mean \"%s\"?",
                    member->key, strspn(shape->name, "aeiou") > 0 ? "an" : "a", shape->name,
                    rp_names_nearest(&keys, member->key));
    rp_names_release(&keys);
}

bool rp_expect_shape(rp_report *report, const rp_value *value, const rp_shape *shape) {
    if (!rp_expect_kind(report, value, RP_VALUE_OBJECT)) {
        return false;
    }
    RP_EACH_VALUE (member, value) {
        if (find_word(shape->keys, member->key) == RP_NO_NAME &&
            strcmp(member->key, "about") != 0) {
            report_unknown_key(report, member, shape);
        }
    }
    return true;
}

const rp_value *rp_expect_member(rp_report *report, const rp_value *object, const char *key) {
    const rp_value *member = rp_value_member(object, key);
    if (member == NULL && object != NULL) {
        rp_report_error(report, object->place, "the key \"%s\" is missing", key);
    }
    return member;
}

const rp_value *rp_expect_list(rp_report *report, const rp_value *value) {
    return rp_expect_kind(report, value, RP_VALUE_LIST) ? value : NULL;
}

const rp_value *rp_expect_object(rp_report *report, const rp_value *value) {
    return rp_expect_kind(report, value, RP_VALUE_OBJECT) ? value : NULL;
}

bool rp_expect_flag(rp_report *report, const rp_value *value, bool fallback) {
    return rp_expect_kind(report, value, RP_VALUE_FLAG) ? value->flag : fallback;
}

const char *rp_expect_text(rp_report *report, const rp_value *value, const char *fallback) {
    return rp_expect_kind(report, value, RP_VALUE_TEXT) ? value->text : fallback;
}

// Shows 0.1F as 0.1, and not as the double that it widens to.
static double shorten(float limit) {
    char printed[32];
    snprintf(printed, sizeof printed, "%.7g", (double)limit);
    return strtod(printed, NULL);
}

static void report_range(rp_report *report, const rp_value *value, const char *noun, double minimum,
                         double maximum) {
    rp_text expected = {0};
    rp_text_add(&expected, noun);
    bool has_minimum = minimum > -1e38;
    if (has_minimum) {
        rp_text_add(&expected, maximum < 1e38 ? " from " : " of at least ");
        rp_text_add_number(&expected, minimum);
    }
    if (maximum < 1e38) {
        rp_text_add(&expected, has_minimum ? " to " : " of at most ");
        rp_text_add_number(&expected, maximum);
    }
    report_mismatch(report, value, &expected);
}

float rp_expect_number(rp_report *report, const rp_value *value, float minimum, float maximum,
                       float fallback) {
    if (value == NULL) {
        return fallback;
    }
    float number = (float)value->number;
    if (value->kind == RP_VALUE_NUMBER && number >= minimum && number <= maximum) {
        return number;
    }
    report_range(report, value, "a number", shorten(minimum), shorten(maximum));
    return fallback;
}

uint32_t rp_expect_whole(rp_report *report, const rp_value *value, uint32_t minimum,
                         uint32_t maximum, uint32_t fallback) {
    if (value == NULL) {
        return fallback;
    }
    double number = value->number;
    if (value->kind == RP_VALUE_NUMBER && number >= minimum && number <= maximum &&
        number == floor(number)) {
        return (uint32_t)number;
    }
    report_range(report, value, "a whole number", minimum, maximum);
    return fallback;
}

rp_vec3 rp_expect_vector(rp_report *report, const rp_value *value, rp_vec3 fallback) {
    if (value == NULL) {
        return fallback;
    }
    if (value->kind != RP_VALUE_LIST || value->count != 3) {
        rp_text expected = {0};
        rp_text_add(&expected, "[x, y, z]");
        report_mismatch(report, value, &expected);
        return fallback;
    }
    const float reach = RP_MAX_COORDINATE_METRES;
    uint32_t earlier_errors = report->error_count;
    rp_vec3 vector;
    vector.x = rp_expect_number(report, value->first, -reach, reach, 0);
    vector.y = rp_expect_number(report, value->first->next, -reach, reach, 0);
    vector.z = rp_expect_number(report, value->last, -reach, reach, 0);
    return report->error_count == earlier_errors ? vector : fallback;
}

uint32_t rp_expect_colour(rp_report *report, const rp_value *value, uint32_t fallback) {
    const char *text = rp_expect_text(report, value, NULL);
    if (text == NULL) {
        return fallback;
    }
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0') {
        rp_report_error(report, value->place, "a colour must look like \"#rrggbb\", not \"%s\"",
                        text);
        return fallback;
    }
    return (uint32_t)strtoul(text + 1, NULL, 16);
}

uint32_t rp_expect_choice(rp_report *report, const rp_value *value, const char *const *words,
                          uint32_t fallback) {
    if (value == NULL) {
        return fallback;
    }
    uint32_t choice = value->kind == RP_VALUE_TEXT ? find_word(words, value->text) : RP_NO_NAME;
    if (choice != RP_NO_NAME) {
        return choice;
    }
    rp_text expected = {0};
    for (uint32_t index = 0; words[index] != NULL; index++) {
        if (index > 0) {
            rp_text_add(&expected, words[index + 1] != NULL ? ", " : " or ");
        }
        rp_text_add(&expected, "\"");
        rp_text_add(&expected, words[index]);
        rp_text_add(&expected, "\"");
    }
    report_mismatch(report, value, &expected);
    return fallback;
}

static size_t scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return 0;
    }
    size_t first_digit = text[1] == '+' || text[1] == '-' ? 2 : 1;
    size_t length = first_digit;
    long magnitude = 0;
    for (; rp_is_digit(text[length]); length++) {
        if (magnitude < LARGEST_EXPONENT) {
            magnitude = magnitude * 10 + (text[length] - '0');
        }
    }
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return length > first_digit ? length : 0;
}

// strtod rounds correctly, and without a decimal mark the locale has no hold on it.
size_t rp_scan_number(const char *text, char decimal_mark, double *number) {
    char digits[MAX_SCANNED_DIGITS + 32] = "0";
    size_t count = 1;
    size_t length = 0;
    long exponent = 0;
    for (bool is_fraction = false;; length++) {
        if (!is_fraction && text[length] == decimal_mark && rp_is_digit(text[length + 1])) {
            is_fraction = true;
            continue;
        }
        if (!rp_is_digit(text[length])) {
            break;
        }
        exponent -= is_fraction ? 1 : 0;
        if (count == MAX_SCANNED_DIGITS) {
            exponent++;
        } else if (count > 1 || text[length] != '0') {
            digits[count++] = text[length];
        }
    }
    if (length == 0) {
        return 0;
    }
    length += scan_exponent(text + length, &exponent);
    snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    *number = strtod(digits, NULL);
    return length;
}

uint32_t rp_expect_name(rp_report *report, const rp_value *value, const rp_names *names,
                        const char *noun) {
    const char *text = rp_expect_text(report, value, NULL);
    return text != NULL ? rp_names_resolve(names, text, noun, value->place, report) : RP_NO_NAME;
}
