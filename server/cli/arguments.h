// The words after a subcommand's name: flags, as "--name VALUE" or "--name=VALUE", and operands.
#ifndef RP_CLI_ARGUMENTS_H
#define RP_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>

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
} rp_usage;

typedef struct {
    char **words;
    uint32_t count;
    int status; // to exit with, once parsing has said to stop
} rp_arguments;

// Sets the flags and leaves only the operands in `arguments`. False after printing the help or a
// mistake.
bool rp_arguments_parse(rp_arguments *arguments, const rp_usage *usage);

// Prints a mistake in the use of a command, and where to find help. Returns RP_EXIT_USAGE.
int rp_usage_error(const char *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
