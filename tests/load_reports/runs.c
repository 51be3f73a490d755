#include "load_reports/runs.h"

#include "report/commands.h"
#include "report/file.h"

rp_load_record begin_run(uint32_t shard, uint32_t shard_count, const char *const *thresholds) {
    rp_load_record record;
    rp_load_record_begin(&record, &(rp_load_record_options){.plan_name = "made up",
                                                            .plan_digest = 0xfedcba9876543211,
                                                            .shard_index = shard,
                                                            .shard_count = shard_count,
                                                            .began_at = 1800000000});
    rp_report report = {0};
    for (; *thresholds != NULL; thresholds++) {
        assert_true(
            rp_load_record_add_threshold(&record, *thresholds, (rp_place){"plan", 1, 1}, &report));
    }
    rp_load_record_begin_stage(&record, "ramp");
    return record;
}

void read_server(rp_load_record *record, const char *name, server_state server) {
    char text[1024];
    snprintf(text, sizeof text,
             "# HELP process_resident_memory_bytes Resident memory.\n"
             "riposte_tick_duration_seconds_bucket{le=\"0.001\"} %u\n"
             "riposte_tick_duration_seconds_bucket{le=\"0.008\"} %u\n"
             "riposte_tick_duration_seconds_bucket{le=\"+Inf\"} %u\n"
             "riposte_tick_duration_seconds_sum %g\n"
             "riposte_tick_delay_seconds_bucket{le=\"0.001\"} 999\n"
             "riposte_ticks_late_total %u\n"
             "process_cpu_seconds_total %g\n"
             "process_resident_memory_bytes %ue+06\n"
             "process_start_time_seconds %u\n",
             server.ticks[0], server.ticks[0] + server.ticks[1],
             server.ticks[0] + server.ticks[1] + server.ticks[2], server.tick_seconds,
             server.late_ticks, server.cpu_seconds, server.megabytes, server.started_at);
    assert_true(rp_load_record_metrics(record, name, text));
}

static void play_second(rp_load_record *record, uint32_t bot, uint32_t second) {
    if (second == 0) {
        rp_load_record_mix(record, RP_MIX_KINDS, bot < 4 ? "full" : "light", 1);
        rp_load_record_mix(record, RP_MIX_BEHAVIOURS, bot % 2 == 0 ? "idler" : "fighter", 1);
        rp_load_record_mix(record, RP_MIX_LINKS, "wifi", 1);
        rp_load_record_count(record, RP_TOTAL_JOINED, 1);
        rp_load_record_sample(record, RP_MEASURE_JOIN_MS, 10 * (bot + 1));
    }
    if (second == 3 && bot < 2) {
        rp_load_record_count(record, RP_TOTAL_DROPPED, 1);
        rp_load_record_trouble(record, bot == 0 ? "timed out" : "was \"kicked\"");
    }
    for (uint32_t snapshot = 0; snapshot < 30; snapshot++) {
        rp_load_record_sample(record, RP_MEASURE_SNAPSHOT_GAP_MS,
                              20 + (bot * 7919 + second * 104729 + snapshot * snapshot) % 30000 /
                                       1e3);
    }
    rp_load_record_sample(record, RP_MEASURE_LATENESS_MS, 0.5);
    rp_load_record_count(record, RP_TOTAL_BYTES_DOWN, 1000 + bot);
}

rp_load_record whole_run(uint32_t shard, uint32_t shard_count) {
    rp_load_record record =
        begin_run(shard, shard_count,
                  THRESHOLDS("dropped <= 1", "players >= 12 in hold", "join_ms.max < 500"));
    for (uint32_t second = 0; second < 4; second++) {
        rp_load_record_advance(&record, second);
        if (second == 2) {
            rp_load_record_begin_stage(&record, "hold");
        }
        for (uint32_t bot = shard; bot < 12; bot += shard_count) {
            play_second(&record, bot, second);
        }
        rp_load_record_players(&record, 12 / shard_count);
        read_server(&record, "game-1",
                    (server_state){.ticks = {60 * second}, .cpu_seconds = second, .megabytes = 40});
    }
    rp_load_record_advance(&record, 3.999);
    rp_load_record_end(&record, false);
    return record;
}

static char *capture(const rp_load_record *record, void write(const rp_load_record *, FILE *)) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    write(record, file);
    fclose(file);
    return text;
}

char *json_of(const rp_load_record *record) {
    return capture(record, rp_load_record_write_json);
}

char *printout_of(const rp_load_record *record) {
    return capture(record, rp_load_record_print);
}
