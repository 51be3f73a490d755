// The words after a subcommand's name: flags, as "--name VALUE" or "--name=VALUE", and operands.
#ifndef RP_COMMAND_ARGUMENTS_H
#define RP_COMMAND_ARGUMENTS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { RP_MAX_FLAGS = 128 };

enum { RP_EXIT_SUCCESS, RP_EXIT_FAILURE, RP_EXIT_USAGE };

// A flag takes a value if it has `text` or `whole`. What is not given is left as it was.
typedef struct {
    const char *name;       // "--seed"
    const char *value_name; // "N"
    const char *help;
    bool *is_given;
    const char **text;
    uint32_t *whole;
    uint32_t minimum;
    uint32_t maximum;
    // For a value that may be left out: whether the next word is one.
    bool (*is_value)(const char *word);
} rp_flag;

typedef struct {
    const char *command;  // "check"
    const char *operands; // "GAME [NAME]"
    const char *about;
    uint32_t fewest_operands;
    uint32_t most_operands;
    const rp_flag *flags; // ends with one that has no name; may be NULL

    // If not NULL, a flag that is not given is looked for in the environment, and then in the file
    // that "--config" names. This keeps that file's texts. See command/settings.h.
    rp_arena *settings;
} rp_usage;

typedef struct {
    char **words;
    uint32_t count;
    int status; // to exit with, once parsing has said to stop
} rp_arguments;

// Sets the flags and leaves only the operands in `arguments`. False after printing the help or a
// mistake.
bool rp_arguments_parse(rp_arguments *arguments, const rp_usage *usage);

// `origin` is what a mistake is said to be in, and `value` may be NULL. False after printing one.
bool rp_flag_set(const rp_usage *usage, const rp_flag *flag, const char *origin, const char *value);

static inline bool rp_flag_takes_value(const rp_flag *flag) {
    return flag->text != NULL || flag->whole != NULL;
}

// Prints a mistake in the use of a command, and where to find help. Returns RP_EXIT_USAGE.
int rp_usage_error(const char *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
