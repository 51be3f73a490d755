// `riposte replay serve`: plays a replay to clients, and takes commands from the terminal.
#include "cli/commands.h"
#include "cli/serve_settings.h"
#include "command/output.h"
#include "host/screening.h"
#include "replay/file.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { LINE_BYTES = 256, LOOK_MS = 100, SECONDS_IN_MINUTE = 60 };

// As 75, 1:15 or 1:15.5.
static bool read_seconds(const char *text, double *seconds) {
    char *end = NULL;
    *seconds = text[0] >= '0' && text[0] <= '9' ? strtod(text, &end) : 0;
    if (end != NULL && end[0] == ':' && end[1] >= '0' && end[1] <= '9') {
        *seconds = *seconds * SECONDS_IN_MINUTE + strtod(end + 1, &end);
    }
    return end != NULL && *end == '\0';
}

static bool read_speed(const char *text, rp_playback_wish *wish) {
    char *end = NULL;
    double steps = strtod(text, &end) * RP_NORMAL_SPEED;
    bool is_sound = *end == '\0' && steps >= RP_SLOWEST_SPEED && steps <= RP_FASTEST_SPEED;
    *wish = (rp_playback_wish){RP_WISH_SPEED, is_sound ? (uint32_t)(steps + 0.5) : 0};
    return is_sound;
}

// With a sign, it is from where the playback is.
static bool read_seek(rp_host *host, const char *text, rp_playback_wish *wish) {
    bool has_sign = text[0] == '+' || text[0] == '-';
    double seconds;
    if (!read_seconds(text + has_sign, &seconds)) {
        return false;
    }
    rp_screening_report report = rp_host_steer_replay(host, NULL);
    double from = has_sign ? report.state.tick : report.state.first_tick;
    double tick = from + (text[0] == '-' ? -seconds : seconds) * report.tick_rate + 0.5;
    *wish = (rp_playback_wish){RP_WISH_SEEK, (uint32_t)fmin(fmax(tick, 0), UINT32_MAX)};
    return true;
}

static void steer_and_tell(rp_host *host, const rp_playback_wish *wish) {
    rp_screening_report report = rp_host_steer_replay(host, wish);
    const rp_playback_state *state = &report.state;
    double rate = report.tick_rate;
    if (rate > 0) {
        rp_log_write(
            rp_host_log(host), RP_LOG_INFO, NULL, "%s at %.1f s of %.1f (tick %u), speed %g",
            state->is_paused ? "paused" : "playing", (state->tick - state->first_tick) / rate,
            (state->last_tick - state->first_tick) / rate, state->tick,
            (double)state->speed / RP_NORMAL_SPEED);
    }
}

static void obey_line(rp_host *host, char *line) {
    char *rest = NULL;
    const char *verb = strtok_r(line, " \t\r", &rest);
    const char *value = verb != NULL ? strtok_r(NULL, " \t\r", &rest) : NULL;
    rp_playback_wish wish;
    if (verb == NULL) {
        steer_and_tell(host, NULL);
    } else if (strcmp(verb, "quit") == 0) {
        rp_host_advance(host, RP_HOST_STOPPING);
    } else if (strcmp(verb, "pause") == 0 || strcmp(verb, "play") == 0) {
        steer_and_tell(host, &(rp_playback_wish){RP_WISH_PAUSE, strcmp(verb, "pause") == 0});
    } else if (value != NULL && ((strcmp(verb, "speed") == 0 && read_speed(value, &wish)) ||
                                 (strcmp(verb, "seek") == 0 && read_seek(host, value, &wish)))) {
        steer_and_tell(host, &wish);
    } else {
        rp_log_write(rp_host_log(host), RP_LOG_WARNING, NULL,
                     "the commands are pause, play, speed X (0.0625 to 8), seek [+|-]SECONDS and "
                     "quit; an empty line tells where the playback is");
    }
}

// The end of the input ends only this thread.
static void *read_commands(void *context) {
    rp_host *host = context;
    char line[LINE_BYTES];
    size_t length = 0;
    while (rp_host_phase_of(host) == RP_HOST_SERVING) {
        char letter;
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, LOOK_MS) <= 0) {
            continue;
        }
        if (read(STDIN_FILENO, &letter, 1) != 1) {
            break;
        }
        if (letter == '\n') {
            line[length] = '\0';
            length = 0;
            obey_line(host, line);
        } else if (length + 1 < sizeof line) {
            line[length++] = letter;
        }
    }
    return NULL;
}

static void obey_flags(rp_host *host, const rp_screening_settings *settings) {
    rp_playback_wish wish;
    if (settings->is_paused) {
        rp_host_steer_replay(host, &(rp_playback_wish){RP_WISH_PAUSE, true});
    }
    if (read_speed(settings->speed, &wish)) {
        rp_host_steer_replay(host, &wish);
    }
    steer_and_tell(host, read_seek(host, settings->from, &wish) ? &wish : NULL);
}

// A job in the background that reads its terminal would be stopped.
static int screen(const rp_screening_settings *settings) {
    rp_host *host = rp_host_start(&settings->host, NULL);
    if (host == NULL) {
        return RP_EXIT_FAILURE;
    }
    rp_host_give_art(host, &(rp_files){0});
    obey_flags(host, settings);
    signal(SIGTTIN, SIG_IGN);
    pthread_t reader;
    bool has_reader = pthread_create(&reader, NULL, read_commands, host) == 0;
    rp_host_wait(host);
    if (has_reader) {
        pthread_join(reader, NULL);
    }
    return rp_host_close(host) ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int rp_run_replay_serve(rp_arguments arguments) {
    rp_screening_settings settings;
    if (!rp_screening_settings_read(&settings, &arguments)) {
        return arguments.status;
    }
    if (!read_speed(settings.speed, &(rp_playback_wish){0})) {
        return rp_usage_error("replay serve", "--speed is from 0.0625 to 8, not \"%s\"",
                              settings.speed);
    }
    if (!read_seconds(settings.from, &(double){0})) {
        return rp_usage_error("replay serve", "--from needs a time, such as 75 or 1:15, not \"%s\"",
                              settings.from);
    }
    rp_fill_standard_descriptors();
    rp_replay_file file;
    settings.host.replay = &file;
    int status = RP_EXIT_FAILURE;
    if (!rp_replay_open(&file, arguments.words[0])) {
        rp_complain("%s: %s", arguments.words[0], file.error);
    } else {
        if (file.ending == RP_FILE_DAMAGED) {
            rp_complain("%s is damaged after tick %u, and ends there", arguments.words[0],
                        file.last_tick);
        }
        status = screen(&settings);
    }
    rp_replay_close(&file);
    return status;
}
