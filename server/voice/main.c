#include "cli/arguments.h"

int main(int count, char **words) {
    const rp_usage usage = {.command = "voice",
                            .operands = "RECORDING",
                            .about = "Makes the track that moves a speaker's face.",
                            .fewest_operands = 1,
                            .most_operands = 1};
    rp_arguments arguments = {.words = words + 1, .count = (uint32_t)count - 1};
    return rp_arguments_parse(&arguments, &usage) ? RP_EXIT_FAILURE : arguments.status;
}
