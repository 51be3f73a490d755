// What Prometheus sees.
#include "admin/guest.h"
#include "net/field_kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double sample(const api_server *server, const char *metrics, const char *series) {
    const char *start = rp_arena_format(&server->lab->arena, "\n%s ", series);
    assert_contains(metrics, start);
    return strtod(strstr(metrics, start) + strlen(start), NULL);
}

static const char *scrape(const api_server *server) {
    return api_expect(server, "GET /metrics", NULL, 200).body;
}

static double mean(const api_server *server, const char *before, const char *after,
                   const char *histogram) {
    const char *sum = rp_arena_format(&server->lab->arena, "%s_sum", histogram);
    const char *count = rp_arena_format(&server->lab->arena, "%s_count", histogram);
    return (sample(server, after, sum) - sample(server, before, sum)) /
           (sample(server, after, count) - sample(server, before, count));
}

static double sent_of_kind(const api_server *server, const char *metrics, rp_field_kind kind) {
    return sample(server, metrics,
                  rp_arena_format(&server->lab->arena,
                                  "riposte_sent_field_bytes_total{kind=\"%s\"}",
                                  rp_field_kind_name(kind)));
}

// Goodbyes may still be going out, and a scrape may catch one half counted.
static void assert_kinds_add_up(const api_server *server) {
    double missing = 1;
    for (int attempt = 0; attempt < 3 && missing != 0; attempt++) {
        const char *metrics = scrape(server);
        missing = sample(server, metrics, "riposte_network_sent_bytes_total");
        for (rp_field_kind kind = 0; kind < RP_FIELD_KIND_COUNT; kind++) {
            missing -= sent_of_kind(server, metrics, kind);
        }
    }
    assert_near(missing, 0, 0);
}

static double session_sent(const api_server *server, api_answer session, rp_field_kind kind) {
    return api_number(session, rp_arena_format(&server->lab->arena, "totals.bytes_sent_by_kind.%s",
                                               rp_field_kind_name(kind)));
}

// ENet may send a letter or a chunk twice, but a snapshot goes once.
static void assert_sessions_add_up(const api_server *server, const char *metrics, api_answer first,
                                   api_answer second) {
    double total = 0;
    for (rp_field_kind kind = RP_FIELD_LETTERS; kind < RP_FIELD_KIND_COUNT; kind++) {
        double bytes = session_sent(server, first, kind) + session_sent(server, second, kind);
        total += bytes;
        if (kind >= RP_FIRST_SNAPSHOT_FIELD) {
            assert_near(sent_of_kind(server, metrics, kind), bytes, 0);
        } else {
            assert_true(bytes > 0 && sent_of_kind(server, metrics, kind) >= bytes / 2);
        }
    }
    assert_near(
        total, api_number(first, "totals.bytes_sent") + api_number(second, "totals.bytes_sent"), 0);
}

TEST_IN_LAB(the_figures_of_all_workers_are_added_up) {
    time_t began = time(NULL);
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, ""), "--workers", "2",
                                             "--sessions", "3", "--max-players", "1"));
    rp_client *guests[] = {
        guest_join(&server, "{`account`: `ana`, `session`: `1`}"),
        guest_join(&server, "{`account`: `bo`, `session`: `2`}"),
        guest_join(&server, "{`account`: `cy`, `session`: `2`, `role`: `spectator`}")};
    const char *token = guest_token(&server, "{`account`: `di`, `session`: `1`}");
    guest_expect_parting(guest_dial(token), RP_DISCONNECT_SERVER_FULL);
    guest_expect_parting(guest_dial(token), RP_DISCONNECT_TOKEN_USED);
    api_await(&server, "GET /metrics", "\nriposte_players 2\n");
    const char *metrics = api_await(&server, "GET /metrics", "\nriposte_spectators 1\n").body;
    assert_near(sample(&server, metrics, "riposte_sessions"), 3, 0);
    assert_near(sample(&server, metrics, "riposte_sessions_active"), 2, 0);
    assert_near(sample(&server, metrics, "riposte_connections"), 3, 0);
    assert_near(sample(&server, metrics, "riposte_rejections_total{reason=\"server_full\"}"), 1, 0);
    assert_true(sample(&server, metrics, "riposte_rejections_total{reason=\"token_used\"}") >= 1);
    assert_in_range(sample(&server, metrics, "process_start_time_seconds"), began, time(NULL));
    assert_true(sample(&server, metrics, "process_resident_memory_bytes") > 1e6);
    assert_true(sample(&server, metrics, "process_cpu_seconds_total") > 0);

    api_answer first = api_expect(&server, "DELETE /v1/sessions/1", NULL, 200);
    api_answer second = api_expect(&server, "DELETE /v1/sessions/2", NULL, 200);
    metrics = scrape(&server);
    double ticks = api_number(first, "totals.ticks") + api_number(second, "totals.ticks");
    assert_near(sample(&server, metrics, "riposte_tick_duration_seconds_count"), ticks, 0);
    assert_near(sample(&server, metrics, "riposte_tick_delay_seconds_bucket{le=\"+Inf\"}"), ticks,
                0);
    assert_near(
        sample(&server, metrics, "riposte_tick_duration_seconds_sum"),
        api_number(first, "totals.tick_seconds") + api_number(second, "totals.tick_seconds"), 1e-9);
    assert_true(sample(&server, metrics, "riposte_network_sent_bytes_total") >
                api_number(first, "totals.bytes_sent") + api_number(second, "totals.bytes_sent"));
    assert_kinds_add_up(&server);
    assert_sessions_add_up(&server, scrape(&server), first, second);
    assert_near(sample(&server, metrics, "riposte_disconnections_total{reason=\"session_ended\"}"),
                3, 0);
    for (size_t index = 0; index < RP_COUNT_OF(guests); index++) {
        rp_client_destroy(guests[index]);
    }
}

static const char *await_samples(const api_server *server, double count) {
    const char *metrics = scrape(server);
    for (int poll = 0; poll < 600; poll++) {
        if (sample(server, metrics, "riposte_round_trip_seconds_count") >= count) {
            break;
        }
        usleep(100000);
        metrics = scrape(server);
    }
    return metrics;
}

// A busy machine can only make a link look worse, so the upper bounds are loose.
TEST_IN_LAB(a_bad_link_shows_in_round_trip_and_loss) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    lab_start_bots(lab, WORDS("--count", "4", "--rtt", "100", "--loss", "10"));
    const char *before = await_samples(&server, 4);
    const char *after =
        await_samples(&server, sample(&server, before, "riposte_round_trip_seconds_count") + 4);
    double round_trip = mean(&server, before, after, "riposte_round_trip_seconds");
    double loss = mean(&server, before, after, "riposte_packet_loss_ratio");
    assert_true(round_trip > 0.09 && round_trip < 0.9);
    assert_true(loss > 0.01 && loss < 0.9);
    assert_near(sample(&server, after, "riposte_round_trip_seconds_bucket{le=\"0.08\"}"), 0, 0);
}

TEST_IN_LAB(promtool_finds_no_fault) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    rp_client_destroy(guest_join(&server, "{`account`: `ana`}"));
    FILE *file = fopen("metrics.txt", "w");
    fputs(scrape(&server), file);
    fclose(file);
    api_check_with_tool("command -v promtool", "promtool check metrics < metrics.txt");
}

TEST_IN_LAB(the_manual_names_every_metric) {
    api_server server = api_serve(lab, WORDS(guest_write_game(lab, "")));
    const char *manual = lab_read(lab, SOURCE_FOLDER "/docs/admin.md");
    for (const char *line = scrape(&server); (line = strstr(line, "# TYPE ")) != NULL;) {
        line += strlen("# TYPE ");
        assert_contains(manual,
                        rp_arena_format(&lab->arena, "`%.*s", (int)strcspn(line, " "), line));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        API_TEST(the_figures_of_all_workers_are_added_up),
        API_TEST(a_bad_link_shows_in_round_trip_and_loss),
        API_TEST(promtool_finds_no_fault),
        API_TEST(the_manual_names_every_metric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
