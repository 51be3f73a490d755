// The server's log, as text or as JSON lines. Any thread may write to it, and none ever waits.
#ifndef RP_HOST_LOG_H
#define RP_HOST_LOG_H

#include <stdbool.h>

typedef struct rp_log rp_log;

// The first goes to standard output, and the others to standard error.
typedef enum { RP_LOG_INFO, RP_LOG_WARNING, RP_LOG_ERROR } rp_log_level;

// NULL if its threads cannot start.
rp_log *rp_log_open(bool is_json);

// `session` is the name of the one that it concerns, or NULL.
void rp_log_write(rp_log *log, rp_log_level level, const char *session, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// An error that must not be dropped. This alone waits, for as long as the log is being read.
void rp_log_insist(rp_log *log, const char *session, const char *message);

// Accepts NULL.
void rp_log_close(rp_log *log);

#endif
