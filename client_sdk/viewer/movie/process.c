#define _GNU_SOURCE // for memfd_create and pipe2
#include "movie/process.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The files are first copied above all of their places, so that placing one overwrites no other.
static int spawn(rp_process *process, const char *const *words, const int *files, int count) {
    int spare = SDL_max(process->complaints, count) + 1;
    for (int index = 0; index < count; index++) {
        spare = SDL_max(spare, files[index] + 1);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int index = 0; index < count; index++) {
        posix_spawn_file_actions_adddup2(&actions, files[index], spare + index);
    }
    posix_spawn_file_actions_adddup2(&actions, process->complaints, STDERR_FILENO);
    for (int index = 0; index < count; index++) {
        int place = index < STDERR_FILENO ? index : index + 1;
        posix_spawn_file_actions_adddup2(&actions, spare + index, place);
        posix_spawn_file_actions_addclose(&actions, spare + index);
    }
    int error = posix_spawnp(&process->id, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool rp_process_start(rp_process *process, const char *const *words, const int *files, int count) {
    *process = (rp_process){.complaints = rp_memory_file("", 0)};
    SDL_strlcpy(process->name, words[0], sizeof process->name);
    int error = process->complaints < 0 ? errno : spawn(process, words, files, count);
    if (error != 0) {
        close(process->complaints);
        process->id = 0;
        snprintf(process->fault, sizeof process->fault, "cannot run %s: %s", words[0],
                 error == ENOENT ? "it is not installed, or not on the PATH" : strerror(error));
    }
    return error == 0;
}

bool rp_process_finish(rp_process *process) {
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    process->id = 0;
    char complaint[RP_PROCESS_FAULT_BYTES / 2] = "";
    bool has_complained = pread(process->complaints, complaint, sizeof complaint - 1, 0) > 0;
    close(process->complaints);
    complaint[strcspn(complaint, "\n")] = '\0';
    if (WIFSIGNALED(status)) {
        snprintf(complaint, sizeof complaint, "%s", strsignal(WTERMSIG(status)));
    } else if (!has_complained) {
        snprintf(complaint, sizeof complaint, "exit status %d", WEXITSTATUS(status));
    }
    snprintf(process->fault, sizeof process->fault, "%s failed: %s", process->name, complaint);
    return status == 0 && !has_complained;
}

void rp_process_stop(rp_process *process) {
    if (process->id != 0) {
        kill(process->id, SIGKILL);
        rp_process_finish(process);
    }
}

bool rp_pipe_open(int ends[2]) {
    enum { ROOM_BYTES = 1 << 20 };
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETPIPE_SZ, ROOM_BYTES);
    return true;
}

int rp_memory_file(const void *bytes, size_t size) {
    int file = memfd_create("movie", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, bytes, size, 0) != (ssize_t)size) {
        close(file);
        return -1;
    }
    return file;
}
