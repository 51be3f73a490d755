#include "app/local_match.h"

#include "scene/say.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MS = 20, MOST_PAUSES = 500, LOG_BYTES = 4096, NICENESS = 19 };

// Its output goes to the log, and it does not outlive the viewer. It would not be on a player's
// machine, so it gives way to the viewer.
static pid_t start_program(const char *const *words, FILE *log) {
    char path[PATH_MAX];
    char *folder = SDL_GetBasePath();
    snprintf(path, sizeof path, "%s%s", folder != NULL ? folder : "", words[0]);
    SDL_free(folder);
    if (access(path, X_OK) != 0) {
        rp_say_failure("%s is missing; give the address of a server instead", path);
        return -1;
    }
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpriority(PRIO_PROCESS, 0, NICENESS);
        dup2(fileno(log), STDOUT_FILENO);
        dup2(fileno(log), STDERR_FILENO);
        execv(path, (char *const *)words);
        _exit(EXIT_FAILURE);
    }
    return process;
}

static bool await_address(rp_local_match *match) {
    char text[LOG_BYTES] = "";
    for (int pauses = 0; pauses < MOST_PAUSES; pauses++) {
        SDL_Delay(PAUSE_MS);
        const char *address = pread(fileno(match->log), text, sizeof text - 1, 0) > 0
                                  ? strstr(text, "127.0.0.1:")
                                  : NULL;
        if (address != NULL) {
            snprintf(match->address, sizeof match->address, "%.*s",
                     (int)strspn(address, "0123456789.:"), address);
            return true;
        }
    }
    return rp_say_failure("the server did not start: %s", text);
}

bool rp_local_match_start(rp_local_match *match, int bot_count) {
    const char *temporary = getenv("TMPDIR") != NULL ? getenv("TMPDIR") : P_tmpdir;
    snprintf(match->folder, sizeof match->folder, "%s/riposte-view-XXXXXX", temporary);
    match->log = tmpfile();
    if (match->log == NULL || mkdtemp(match->folder) == NULL) {
        match->folder[0] = '\0';
        return rp_say_failure("cannot write in %s: %s", temporary, strerror(errno));
    }
    match->server =
        start_program((const char *const[]){"riposte", "serve", "--listen", "127.0.0.1:0", "--data",
                                            match->folder, "--no-replays", NULL},
                      match->log);
    if (match->server <= 0 || !await_address(match)) {
        return false;
    }
    char count[16];
    snprintf(count, sizeof count, "%d", bot_count);
    match->bots = start_program(
        (const char *const[]){"riposte-bots", match->address, "--count", count, NULL}, match->log);
    return match->bots > 0;
}

static void stop_program(pid_t process) {
    if (process > 0) {
        kill(process, SIGKILL);
        waitpid(process, NULL, 0);
    }
}

static void remove_data(const char *folder) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
    rmdir(folder);
}

void rp_local_match_stop(rp_local_match *match) {
    stop_program(match->bots);
    stop_program(match->server);
    remove_data(match->folder);
    if (match->log != NULL) {
        fclose(match->log);
    }
}
