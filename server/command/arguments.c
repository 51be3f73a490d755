#include "command/arguments.h"

#include "command/output.h"
#include "command/settings.h"
#include "content/names.h"
#include "content/text.h"

#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 24 };

int rp_usage_error(const char *command, const char *format, ...) {
    rp_arena arena = {0};
    va_list values;
    va_start(values, format);
    rp_complain("%s", rp_arena_format_list(&arena, format, values));
    va_end(values);
    rp_arena_release(&arena);
    fprintf(stderr, "Try \"riposte %s%s--help\".\n", command, command[0] != '\0' ? " " : "");
    return RP_EXIT_USAGE;
}

static void print_help(const rp_usage *usage) {
    printf("Usage: riposte %s %s%s\n\n%s\n", usage->command, usage->operands,
           usage->flags != NULL ? " [OPTIONS]" : "", usage->about);
    if (usage->flags == NULL) {
        return;
    }
    printf("\nOptions:\n");
    for (const rp_flag *flag = usage->flags; flag->name != NULL; flag++) {
        int width = printf("  %s %s", flag->name, flag->value_name != NULL ? flag->value_name : "");
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
    }
}

// NULL after printing the nearest.
static const rp_flag *find_flag(const rp_usage *usage, const char *name) {
    const char *nearest = "--help";
    for (const rp_flag *flag = usage->flags; flag != NULL && flag->name != NULL; flag++) {
        if (strcmp(flag->name, name) == 0) {
            return flag;
        }
        if (rp_name_distance(name, flag->name) <= rp_name_distance(name, nearest)) {
            nearest = flag->name;
        }
    }
    rp_usage_error(usage->command, "unknown option \"%s\"; did you mean \"%s\"?", name, nearest);
    return NULL;
}

static bool set_whole(const rp_usage *usage, const rp_flag *flag, const char *origin,
                      const char *value) {
    char *end = NULL;
    unsigned long long number = strtoull(value, &end, 10);
    if (!rp_is_digit(value[0]) || *end != '\0' || number < flag->minimum ||
        number > flag->maximum) {
        rp_usage_error(usage->command, "%s takes a whole number from %u to %u, not \"%s\"", origin,
                       flag->minimum, flag->maximum, value);
        return false;
    }
    *flag->whole = (uint32_t)number;
    return true;
}

bool rp_flag_set(const rp_usage *usage, const rp_flag *flag, const char *origin,
                 const char *value) {
    if (flag->is_given != NULL) {
        *flag->is_given = true;
    }
    if (value == NULL && (!rp_flag_takes_value(flag) || flag->is_value != NULL)) {
        return true;
    }
    if (!rp_flag_takes_value(flag)) {
        rp_usage_error(usage->command, "%s takes no value", origin);
        return false;
    }
    if (value == NULL || value[0] == '\0') {
        rp_usage_error(usage->command, "%s needs a value: %s%s", origin, flag->value_name,
                       value != NULL ? ", which cannot be empty" : "");
        return false;
    }
    if (flag->whole != NULL) {
        return set_whole(usage, flag, origin, value);
    }
    *flag->text = value;
    return true;
}

// Returns how many words the flag took; 0 after a mistake. `next` may be NULL.
static uint32_t read_flag(const rp_usage *usage, const char *word, const char *next, bool *given) {
    rp_arena arena = {0};
    size_t length = strcspn(word, "=");
    const rp_flag *flag = find_flag(usage, rp_arena_copy(&arena, word, length));
    rp_arena_release(&arena);
    if (flag == NULL) {
        return 0;
    }
    given[flag - usage->flags] = true;
    if (word[length] == '=') {
        return rp_flag_set(usage, flag, flag->name, word + length + 1) ? 1 : 0;
    }
    bool takes_next = rp_flag_takes_value(flag) && next != NULL && strncmp(next, "--", 2) != 0 &&
                      (flag->is_value == NULL || flag->is_value(next));
    if (!rp_flag_set(usage, flag, flag->name, takes_next ? next : NULL)) {
        return 0;
    }
    return takes_next ? 2 : 1;
}

static bool check_operands(const rp_arguments *arguments, const rp_usage *usage) {
    if (arguments->count < usage->fewest_operands) {
        rp_usage_error(usage->command, "%s needs %s", usage->command, usage->operands);
        return false;
    }
    if (arguments->count > usage->most_operands) {
        rp_usage_error(usage->command, "unexpected argument \"%s\"",
                       arguments->words[usage->most_operands]);
        return false;
    }
    for (uint32_t index = 0; index < arguments->count; index++) {
        if (arguments->words[index][0] == '\0') {
            rp_usage_error(usage->command, "an argument is empty");
            return false;
        }
    }
    return true;
}

bool rp_arguments_parse(rp_arguments *arguments, const rp_usage *usage) {
    char **words = arguments->words;
    uint32_t total = arguments->count;
    bool has_flags = true;
    bool given[RP_MAX_FLAGS] = {0};
    arguments->count = 0;
    arguments->status = RP_EXIT_USAGE;
    for (uint32_t index = 0, taken = 0; index < total; index += taken) {
        char *word = words[index];
        taken = 1;
        if (!has_flags || word[0] != '-' || word[1] == '\0') {
            words[arguments->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            has_flags = false;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(usage);
            arguments->status = RP_EXIT_SUCCESS;
            return false;
        } else {
            taken = read_flag(usage, word, index + 1 < total ? words[index + 1] : NULL, given);
        }
        if (taken == 0) {
            return false;
        }
    }
    return check_operands(arguments, usage) &&
           (usage->settings == NULL || rp_settings_fill(usage, given));
}
