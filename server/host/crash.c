// All that the handler calls is safe in one.
#include "host/crash.h"

#include "base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STACK_BYTES = 256 << 10, LINE_BYTES = 256 };

static const struct {
    int number;
    const char *name;
} fatal_signals[] = {{SIGSEGV, "SIGSEGV"},
                     {SIGBUS, "SIGBUS"},
                     {SIGFPE, "SIGFPE"},
                     {SIGILL, "SIGILL"},
                     {SIGABRT, "SIGABRT"}};

// A signal handler has no context.
static struct sigaction former_actions[RP_COUNT_OF(fatal_signals)];
static bool writes_json;
static _Thread_local const char *volatile current_session;
static _Thread_local volatile uint32_t current_tick;

static char *append_number(char *end, uint32_t number) {
    uint32_t unit = 1;
    while (number / unit >= 10) {
        unit *= 10;
    }
    for (; unit > 0; unit /= 10) {
        *end++ = (char)('0' + number / unit % 10);
    }
    return end;
}

static void report(const char *signal_name) {
    char line[LINE_BYTES];
    char *end = stpcpy(line, writes_json ? "{\"level\":\"error\",\"message\":\"" : "riposte: ");
    end = stpcpy(stpcpy(end, "crashed with "), signal_name);
    if (current_session != NULL) {
        end = stpcpy(stpcpy(stpcpy(end, " in session "), current_session), " at tick ");
        end = append_number(end, current_tick);
    } else {
        end = stpcpy(end, " outside any session");
    }
    end = stpcpy(end, writes_json ? "\"}\n" : "\n");
    ssize_t written = write(STDERR_FILENO, line, (size_t)(end - line));
    (void)written;
}

// A fault recurs by itself on return, with its details. A signal that was sent is sent again.
static void on_fatal_signal(int number, siginfo_t *details, void *context) {
    (void)context;
    for (size_t index = 0; index < RP_COUNT_OF(fatal_signals); index++) {
        if (fatal_signals[index].number == number) {
            report(fatal_signals[index].name);
            sigaction(number, &former_actions[index], NULL);
        }
    }
    if (details->si_code <= 0) {
        raise(number);
    }
}

void rp_crash_watch(bool is_json) {
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};
    writes_json = is_json;
    for (size_t index = 0; index < RP_COUNT_OF(fatal_signals); index++) {
        sigaction(fatal_signals[index].number, &action, &former_actions[index]);
    }
}

// A sanitizer gives each thread a stack of its own, and expects to find it again.
void *rp_crash_enter_thread(void) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) {
        return NULL;
    }
    stack = (stack_t){.ss_sp = rp_allocate(STACK_BYTES, 1), .ss_size = STACK_BYTES};
    sigaltstack(&stack, NULL);
    return stack.ss_sp;
}

void rp_crash_leave_thread(void *stack) {
    if (stack != NULL) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
        free(stack);
    }
}

void rp_crash_note(const char *session, uint32_t tick) {
    current_session = session;
    current_tick = tick;
}
