// Runs a program such as ffmpeg, with no shell, and keeps what it complains of.
#ifndef RP_VIEWER_MOVIE_PROCESS_H
#define RP_VIEWER_MOVIE_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { RP_PROCESS_FAULT_BYTES = 512, RP_FIRST_FURTHER_FILE = 3 };

// None runs when it is zeroed.
typedef struct {
    pid_t id;
    char name[16];
    int complaints;
    char fault[RP_PROCESS_FAULT_BYTES]; // why a call gave false
} rp_process;

// `files` become its input, its output, and then its descriptors from RP_FIRST_FURTHER_FILE on.
bool rp_process_start(rp_process *process, const char *const *words, const int *files, int count);

// Waits for its end. A complaint is a failure too, since ffmpeg may lose data and still give 0.
bool rp_process_finish(rp_process *process);

void rp_process_stop(rp_process *process);

// A pipe that no program inherits unasked. On failure errno says why.
bool rp_pipe_open(int ends[2]);

// Likewise a file in memory, or -1.
int rp_memory_file(const void *bytes, size_t size);

#endif
