// Time by phase, and traces, of a real server.
#include "admin/guest.h"
#include "host/figures.h"

#include <math.h>
#include <signal.h>

static int64_t nanoseconds(const rp_value *event, const char *key) {
    return llround(rp_value_member(event, key)->number * 1000);
}

static bool is_named(const rp_value *event, const char *name) {
    return rp_value_says(rp_value_member(event, "name"), name);
}

// The names of the phases that lie in it, which must fill it without a gap.
static const char *phases_of(test_lab *lab, const rp_value *events, const rp_value *tick) {
    int64_t reached = nanoseconds(tick, "ts");
    int64_t end = reached + nanoseconds(tick, "dur");
    const char *names = "";
    RP_EACH_VALUE (event, events) {
        if (rp_value_member(event, "dur") != NULL && !is_named(event, "tick") &&
            nanoseconds(event, "tid") == nanoseconds(tick, "tid") &&
            nanoseconds(event, "ts") == reached && reached < end) {
            reached += nanoseconds(event, "dur");
            names =
                rp_arena_format(&lab->arena, "%s %s", names, rp_value_member(event, "name")->text);
        }
    }
    assert_int_equal(reached, end);
    return names;
}

static uint32_t check_ticks(test_lab *lab, const rp_value *trace, const char *session) {
    const rp_value *events = rp_value_member(trace, "traceEvents");
    uint32_t count = 0;
    RP_EACH_VALUE (event, events) {
        if (is_named(event, "tick")) {
            assert_string_equal(api_descend(event, "args.session", '.')->text, session);
            const char *phases = phases_of(lab, events, event);
            assert_contains(phases, " abilities movement ");
            assert_ptr_equal(strstr(phases, " inputs "), phases);
            assert_string_equal(strrchr(phases, ' '), " replay");
            count++;
        }
    }
    return count;
}

static double seconds_in(test_lab *lab, api_answer timing, rp_work_phase phase) {
    return api_number(
        timing, rp_arena_format(&lab->arena, "seconds_by_phase.%s", rp_work_phase_names[phase]));
}

static void check_totals(const api_server *server, api_answer session) {
    api_answer timing = api_expect(server, "GET /v1/timing", NULL, 200);
    const char *metrics = api_expect(server, "GET /metrics", NULL, 200).body;
    const char *manual = lab_read(server->lab, SOURCE_FOLDER "/docs/profiling.md");
    rp_arena *arena = &server->lab->arena;
    double in_ticks = 0;
    for (rp_work_phase phase = 0; phase < RP_WORK_PHASE_COUNT; phase++) {
        const char *name = rp_work_phase_names[phase];
        assert_true(seconds_in(server->lab, timing, phase) > 0);
        in_ticks += phase <= RP_WORK_REPLAY ? seconds_in(server->lab, timing, phase) : 0;
        assert_contains(metrics, rp_arena_format(arena, "_seconds_total{phase=\"%s\"} ", name));
        assert_contains(manual, rp_arena_format(arena, "| `%s` |", name));
    }
    assert_near(api_number(timing, "ticks"), api_number(session, "totals.ticks"), 0);
    assert_near(in_ticks, api_number(session, "totals.tick_seconds"), 1e-9);
}

TEST_IN_LAB(the_phases_fill_each_tick_of_a_trace_and_add_up_to_all_ticks) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2"));
    api_expect(&server, "POST /v1/sessions", "{`name`: `finals`}", 201);
    rp_client *guest = guest_join(&server, "{`account`: `ana`, `session`: `finals`}");
    api_answer trace = api_expect(&server, "GET /v1/trace?seconds=1", NULL, 200);
    assert_true(check_ticks(lab, trace.json, "finals") > 0);
    assert_contains(trace.body, "{\"name\":\"worker 2\"}");
    assert_contains(trace.body, "{\"ph\":\"C\",\"name\":\"bytes sent\",\"pid\":2,");
    check_totals(&server, api_expect(&server, "DELETE /v1/sessions/finals", NULL, 200));
    api_expect_error(&server, "GET /v1/trace?seconds=61", NULL, 400, "seconds", "1 to 60");
    rp_client_destroy(guest);
}

TEST_IN_LAB(the_flag_takes_the_only_trace_and_stopping_writes_it) {
    api_server server = api_serve(
        lab, WORDS(guest_write_game(lab, ""), "--trace", "trace.json", "--trace-seconds", "60"));
    rp_client *guest = guest_join(&server, "{`account`: `ana`}");
    api_await(&server, "GET /v1/trace?seconds=1", "another trace is being taken");
    kill(server.process->id, SIGINT);
    lab_assert_exit(lab, server.process, 0);
    assert_contains(lab_output(lab, server.process), "the trace is in trace.json");
    const char *text = lab_read(lab, "trace.json");
    check_ticks(lab, api_parse(lab, text), "1");
    assert_contains(text, "{\"name\":\"worker 1\"}");
    rp_client_destroy(guest);
}

TEST_IN_LAB(a_file_that_cannot_be_written_stops_the_start) {
    lab_process *server =
        lab_start(lab, WORDS("riposte", "serve", guest_write_game(lab, ""), "--listen",
                             "127.0.0.1:0", "--data", "data", "--trace", "nowhere/trace.json"));
    lab_assert_exit(lab, server, 1);
    assert_contains(lab_errors(lab, server), "trace to nowhere/trace.json: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(the_phases_fill_each_tick_of_a_trace_and_add_up_to_all_ticks),
        API_TEST(the_flag_takes_the_only_trace_and_stopping_writes_it),
        LAB_TEST(a_file_that_cannot_be_written_stops_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
