#define _GNU_SOURCE // for memfd_create
#include "voice/text_programs.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

// The standard streams are files in memory, which unlike pipes cannot fill and block. Returns 0 or
// an errno.
static int run(const char *const *words, const int *streams, const char *input, int *status) {
    if (streams[STREAM_COUNT - 1] < 0 ||
        pwrite(streams[STDIN_FILENO], input, strlen(input), 0) < 0) {
        return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    pid_t process;
    int error = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (error == 0 && waitpid(process, status, 0) < 0) {
        error = errno == EINTR ? 0 : errno;
    }
    return error;
}

static char *read_stream(rp_arena *arena, int stream) {
    off_t end = lseek(stream, 0, SEEK_END);
    size_t size = end > 0 ? (size_t)end : 0;
    char *text = rp_arena_take(arena, size + 1);
    if (pread(stream, text, size, 0) < 0) {
        text[0] = '\0';
    }
    return text;
}

static char *filter(rp_arena *arena, const char *const *words, const char *packages,
                    const char *input, const char **problem) {
    int streams[STREAM_COUNT];
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        streams[stream] = memfd_create(words[0], MFD_CLOEXEC);
    }
    int status = 0;
    int error = run(words, streams, input, &status);
    char *output = read_stream(arena, streams[STDOUT_FILENO]);
    const char *complaint =
        error != 0 ? strerror(error) : read_stream(arena, streams[STDERR_FILENO]);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        close(streams[stream]);
    }
    if (error == 0 && status == 0) {
        return output;
    }
    *problem = rp_arena_format(arena, "cannot run %s to pronounce the text: %.*s; install %s",
                               words[0], (int)strcspn(complaint, "\n"), complaint, packages);
    return NULL;
}

// It makes the sound even when it is quiet, and fast speech is less to make.
char *rp_espeak_to_ipa(rp_arena *arena, const char *voice, const char *text, const char **problem) {
    const char *const words[] = {"espeak-ng", "-q",      "-b1", "-s440", "--ipa",
                                 "--sep=_",   "--stdin", "-v",  voice,   NULL};
    return filter(arena, words, "espeak-ng", rp_arena_format(arena, "%s\n", text), problem);
}

char *rp_mecab_to_readings(rp_arena *arena, const char *text, const char **problem) {
    const char *const words[] = {"mecab",      "-b65536", "-F%m\\t%f[8]\\n",
                                 "-U%m\\t\\n", "-E\\n",   NULL};
    return filter(arena, words, "mecab and mecab-ipadic-utf8", text, problem);
}
