#include "host/log.h"

#include "base/arena.h"
#include "base/memory.h"
#include "host/console.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct rp_log {
    bool is_json;
    rp_console *output;
    rp_console *errors;
};

static const char dropped_text[] =
    " messages were dropped because this output was full or not read";

static rp_console *open_console(int descriptor, bool is_json) {
    rp_drop_notice text = {"riposte: ", dropped_text, ""};
    rp_drop_notice json = {"{\"level\":\"warning\",\"message\":\"", dropped_text, "\"}"};
    return rp_console_open(descriptor, is_json ? json : text);
}

rp_log *rp_log_open(bool is_json) {
    rp_log *log = rp_allocate(1, sizeof *log);
    *log = (rp_log){is_json, open_console(STDOUT_FILENO, is_json),
                    open_console(STDERR_FILENO, is_json)};
    if (log->output == NULL || log->errors == NULL) {
        rp_log_close(log);
        return NULL;
    }
    return log;
}

static const char *time_of_day(rp_arena *arena) {
    struct timespec now;
    struct tm parts;
    char seconds[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    return rp_arena_format(arena, "%s.%03ldZ", seconds, now.tv_nsec / 1000000);
}

static const char *json_line(rp_arena *arena, rp_log_level level, const char *session,
                             const char *message) {
    static const char *const level_names[] = {"info", "warning", "error"};
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "time", time_of_day(arena));
    cJSON_AddStringToObject(entry, "level", level_names[level]);
    if (session != NULL) {
        cJSON_AddStringToObject(entry, "session", session);
    }
    cJSON_AddStringToObject(entry, "message", message);
    char *printed = cJSON_PrintUnformatted(entry);
    const char *line = rp_arena_format(arena, "%s", printed != NULL ? printed : "{}");
    cJSON_free(printed);
    cJSON_Delete(entry);
    return line;
}

static const char *line_of(const rp_log *log, rp_arena *arena, rp_log_level level,
                           const char *session, const char *message) {
    const char *program = level == RP_LOG_INFO ? "" : "riposte: ";
    if (log->is_json) {
        return json_line(arena, level, session, message);
    }
    return session != NULL ? rp_arena_format(arena, "%s[%s] %s", program, session, message)
                           : rp_arena_format(arena, "%s%s", program, message);
}

void rp_log_write(rp_log *log, rp_log_level level, const char *session, const char *format, ...) {
    rp_arena arena = {0};
    va_list values;
    va_start(values, format);
    const char *message = rp_arena_format_list(&arena, format, values);
    va_end(values);
    rp_console_print(level == RP_LOG_INFO ? log->output : log->errors, "%s",
                     line_of(log, &arena, level, session, message));
    rp_arena_release(&arena);
}

void rp_log_insist(rp_log *log, const char *session, const char *message) {
    rp_arena arena = {0};
    rp_console_insist(log->errors, line_of(log, &arena, RP_LOG_ERROR, session, message));
    rp_arena_release(&arena);
}

void rp_log_close(rp_log *log) {
    if (log != NULL) {
        rp_console_close(log->output);
        rp_console_close(log->errors);
        free(log);
    }
}
