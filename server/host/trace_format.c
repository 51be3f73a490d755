// A tree of cJSON's would take ten times the memory of the text.
#include "host/trace_format.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { NANOSECONDS_IN_MICROSECOND = 1000 };

typedef struct {
    rp_text *text;
    uint64_t origin;
    uint32_t worker; // from 1, as in the log
} trace_writer;

// For the program's own short texts.
__attribute__((format(printf, 2, 3))) static void add(const trace_writer *writer,
                                                      const char *format, ...) {
    char part[128];
    va_list values;
    va_start(values, format);
    vsnprintf(part, sizeof part, format, values);
    va_end(values);
    rp_text_add(writer->text, part);
}

static void add_microseconds(const trace_writer *writer, const char *key, uint64_t nanoseconds) {
    add(writer, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, nanoseconds / NANOSECONDS_IN_MICROSECOND,
        nanoseconds % NANOSECONDS_IN_MICROSECOND);
}

// The format has counters only for a process, so each worker is shown as one, with one thread.
static void open_event(const trace_writer *writer, char type, const char *name) {
    add(writer, "{\"ph\":\"%c\",\"name\":\"%s\",\"pid\":%u,\"tid\":%u", type, name, writer->worker,
        writer->worker);
}

static void open_later_event(const trace_writer *writer, char type, const char *name, uint64_t at) {
    add(writer, ",\n");
    open_event(writer, type, name);
    add_microseconds(writer, "ts", at - writer->origin);
}

static void add_names(const trace_writer *writer) {
    open_event(writer, 'M', "process_name");
    add(writer, ",\"args\":{\"name\":\"worker\"}},\n");
    open_event(writer, 'M', "thread_name");
    add(writer, ",\"args\":{\"name\":\"worker %u\"}}", writer->worker);
}

static void add_tick(const trace_writer *writer, const rp_traced_tick *tick) {
    open_later_event(writer, 'X', "tick", tick->began_at);
    add_microseconds(writer, "dur", tick->ended_at - tick->began_at);
    add(writer, ",\"args\":{\"session\":\"");
    rp_text_add_escaped(writer->text, tick->session, "\"\\");
    add(writer, "\",\"tick\":%u", tick->number);
    add_microseconds(writer, "delay_us", tick->began_at - tick->due_at);
    add(writer, "}}");
}

static void add_phase(const trace_writer *writer, const rp_traced_phase *phase) {
    open_later_event(writer, 'X', rp_work_phase_names[phase->phase], phase->began_at);
    add_microseconds(writer, "dur", phase->ended_at - phase->began_at);
    add(writer, "}");
}

static void add_value(const trace_writer *writer, const rp_traced_value *value) {
    open_later_event(writer, 'C', rp_counter_name(value->counter), value->at);
    add(writer, ",\"args\":{\"count\":%" PRIu64 "}}", value->value);
}

// A tick begins with its first phase, and must come before that in the file to contain it.
static void add_timeline(const trace_writer *writer, const rp_timeline *timeline) {
    add_names(writer);
    for (uint32_t index = 0; index < timeline->tick_count; index++) {
        add_tick(writer, &timeline->ticks[index]);
    }
    for (uint32_t index = 0; index < timeline->phase_count; index++) {
        add_phase(writer, &timeline->phases[index]);
    }
    for (uint32_t index = 0; index < timeline->value_count; index++) {
        add_value(writer, &timeline->values[index]);
    }
    if (timeline->filled_at != 0) {
        open_later_event(writer, 'i', "the trace is full", timeline->filled_at);
        add(writer, ",\"s\":\"t\"}");
    }
}

void rp_trace_format(rp_text *text, const rp_timeline *timelines, uint32_t count, uint64_t origin) {
    rp_text_add(text, "{\"traceEvents\":[\n");
    for (uint32_t index = 0; index < count; index++) {
        add_timeline(&(trace_writer){text, origin, index + 1}, &timelines[index]);
        rp_text_add(text, index + 1 < count ? ",\n" : "\n");
    }
    rp_text_add(text, "],\"displayTimeUnit\":\"ns\"}\n");
}
