// riposte-fbx. A child process converts, so that a crash or a hang in Assimp is only an error.
#include "command/arguments.h"
#include "command/output.h"
#include "fbx/conversion.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 30, USUAL_SECONDS = 60, MOST_SECONDS = 3600 };

static void read_source(rp_fbx_source *source) {
    struct stat status;
    FILE *stream = fopen(source->path, "rb");
    if (stream == NULL || fstat(fileno(stream), &status) != 0) {
        rp_fbx_refuse(source, "it cannot be read: %s", strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || status.st_size > MOST_BYTES) {
        rp_fbx_refuse(source, "it is no file of at most 1 GiB");
    }
    uint8_t *bytes = rp_arena_take(&source->arena, (size_t)status.st_size + 1);
    source->file =
        (rp_file){.bytes = bytes, .size = fread(bytes, 1, (size_t)status.st_size, stream)};
    fclose(stream);
}

static _Noreturn void convert(const char *input, const char *output, const char *draft) {
    rp_fbx_conversion conversion = {.fbx.source.path = input};
    read_source(&conversion.fbx.source);
    rp_file made = rp_fbx_convert(&conversion);
    FILE *stream = fopen(draft, "wb");
    if (stream == NULL || fwrite(made.bytes, 1, made.size, stream) != made.size ||
        fclose(stream) != 0 || rename(draft, output) != 0) {
        rp_fbx_refuse(&conversion.fbx.source, "%s cannot be written: %s", output, strerror(errno));
    }
    _exit(RP_EXIT_SUCCESS);
}

static int supervise(const char *input, const char *output, const char *draft, uint32_t seconds) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGALRM, SIG_DFL);
        alarm(seconds);
        convert(input, output, draft);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        rp_print_line(stderr, "%s: the conversion cannot be run: %s", input, strerror(errno));
        return RP_EXIT_FAILURE;
    }
    unlink(draft);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        rp_print_line(stderr,
                      "%s: the conversion took more than %u s, so the file may be damaged; export "
                      "it again, or raise --timeout",
                      input, seconds);
    } else if (WIFSIGNALED(status)) {
        rp_print_line(
            stderr, "%s: the conversion crashed (%s), so the file may be damaged; export it again",
            input, strsignal(WTERMSIG(status)));
    }
    return status == 0 ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int main(int count, char **words) {
    uint32_t seconds = USUAL_SECONDS;
    const rp_flag flags[] = {
        {"--timeout", "SECONDS", "Give up after this long (default: 60)", .whole = &seconds,
         .minimum = 1, .maximum = MOST_SECONDS},
        {0},
    };
    const rp_usage usage = {.command = "fbx",
                            .operands = "IN.fbx OUT.glb",
                            .about = "Converts the nodes, meshes, takes and cameras of an FBX file "
                                     "to glTF, in metres with y up.\n"
                                     "A file that would come out wrong is refused, with the cause "
                                     "and how to export instead.",
                            .fewest_operands = 2,
                            .most_operands = 2,
                            .flags = flags};
    rp_arguments arguments = {.words = words + 1, .count = (uint32_t)count - 1};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return rp_finish_output(arguments.status);
    }
    rp_arena arena = {0};
    const char *draft = rp_arena_format(&arena, "%s.%ld.part", arguments.words[1], (long)getpid());
    signal(SIGCHLD, SIG_DFL);
    int status = supervise(arguments.words[0], arguments.words[1], draft, seconds);
    rp_arena_release(&arena);
    return status;
}
