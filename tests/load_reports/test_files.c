// Report files: they read back whole, merge exactly, and are explained when they are wrong.
#include "load_reports/runs.h"
#include "report/file.h"
#include "report/merge.h"
#include "report/page.h"
#include "report/summary.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static rp_load_record read_back(const char *text) {
    rp_arena arena = {0};
    rp_load_record record;
    const char *fault = rp_load_record_read_json(&record, &arena, "run.json", text, strlen(text));
    if (fault != NULL) {
        fail_msg("%s", fault);
    }
    return record;
}

TEST(a_record_reads_back_whole) {
    rp_load_record record = whole_run(1, 3);
    rp_load_record_count(&record, RP_TOTAL_BYTES_UP, RP_LARGEST_TOTAL - 2);
    rp_load_record_sample(&record, RP_MEASURE_LATENESS_MS, 1e30);
    rp_load_record_step_done(&record, 4);
    rp_load_record_end(&record, true);
    char *text = json_of(&record);
    rp_load_record copy = read_back(text);
    char *again = json_of(&copy);
    assert_string_equal(again, text);
    assert_int_equal(copy.plan_digest, 0xfedcba9876543211);
    assert_int_equal(copy.stages.items[1].period.totals[RP_TOTAL_BYTES_UP], RP_LARGEST_TOTAL - 2);
    assert_int_equal(copy.stages.items[1].late_shards, 1);
    assert_int_equal(copy.steps.count, 1);
    assert_true(copy.shards.items[0].was_interrupted && copy.shards.items[0].was_late);
    free(text);
    free(again);
    rp_load_record_release(&record);
    rp_load_record_release(&copy);
}

static void merge_through_file(rp_load_record *record, rp_load_record other) {
    char *text = json_of(&other);
    rp_load_record copy = read_back(text);
    rp_arena arena = {0};
    assert_null(rp_load_record_mismatch(&arena, record, &copy));
    rp_load_record_merge(record, &copy);
    rp_load_record_release(&copy);
    rp_load_record_release(&other);
    free(text);
}

// All but what says how the work was divided.
static char *figures_of(const rp_load_record *record) {
    char *text = json_of(record);
    cJSON *json = cJSON_Parse(text);
    cJSON_DeleteItemFromObject(json, "shards");
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(json, "plan"), "shards");
    char *figures = cJSON_Print(json);
    cJSON_Delete(json);
    free(text);
    return figures;
}

TEST(shards_merge_to_the_run_of_one_machine_in_any_order_and_grouping) {
    static const uint32_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    rp_load_record alone = whole_run(0, 1);
    char *expected = figures_of(&alone);
    for (size_t index = 0; index < 2 * RP_COUNT_OF(orders); index++) {
        const uint32_t *order = orders[index / 2];
        rp_load_record first = whole_run(order[0], 3);
        rp_load_record last = whole_run(order[2], 3);
        merge_through_file(index % 2 == 0 ? &first : &last, whole_run(order[1], 3));
        merge_through_file(&first, last);
        char *merged = figures_of(&first);
        assert_string_equal(merged, expected);
        assert_int_equal(first.shards.items[2].index, 2);
        free(merged);
        rp_load_record_release(&first);
    }
    free(expected);
    rp_load_record_release(&alone);
}

static rp_run_verdict verdict_of(const rp_load_record *record, uint32_t threshold) {
    return rp_judge_threshold(record, &record->thresholds.items[threshold]).verdict;
}

TEST(thresholds_are_judged_again_after_a_merge) {
    rp_load_record record = whole_run(0, 2);
    assert_int_equal(verdict_of(&record, 0), RP_VERDICT_PASSED);
    assert_int_equal(verdict_of(&record, 1), RP_VERDICT_FAILED);
    merge_through_file(&record, whole_run(1, 2));
    assert_int_equal(verdict_of(&record, 0), RP_VERDICT_FAILED);
    assert_int_equal(verdict_of(&record, 1), RP_VERDICT_PASSED);
    rp_load_record_release(&record);
}

TEST(each_server_counts_once_by_its_fullest_account) {
    rp_load_record record = whole_run(0, 2);
    rp_load_record other = whole_run(1, 2);
    read_server(&other, "game-1", (server_state){.ticks = {200}});
    read_server(&other, "game-1", (server_state){.started_at = 5});
    read_server(&other, "game-1", (server_state){.started_at = 5, .ticks = {7}});
    merge_through_file(&record, other);
    rp_overview whole = rp_overview_of_run(&record);
    assert_int_equal(whole.period.measures[RP_MEASURE_SERVER_TICK_MS].count, 207);
    rp_period_release(&whole.period);
    rp_load_record_release(&record);
}

TEST(one_shard_that_was_late_or_cut_short_is_not_hidden_by_the_others) {
    rp_load_record record =
        begin_run(1, 2, THRESHOLDS("dropped <= 1", "players >= 12 in hold", "join_ms.max < 500"));
    rp_load_record_sample(&record, RP_MEASURE_LATENESS_MS, 50);
    rp_load_record_end(&record, true);
    record.shards.items[0].began_at += 9;
    rp_load_record punctual = whole_run(0, 2);
    for (uint32_t update = 0; update < 1000; update++) {
        rp_load_record_sample(&punctual, RP_MEASURE_LATENESS_MS, 1);
    }
    merge_through_file(&record, punctual);
    char *text = printout_of(&record);
    assert_contains(text, "was the limit in \"ramp\" (shard 1)");
    assert_contains(text, "The run was interrupted.");
    assert_contains(text, "began up to 9 s apart");
    assert_int_equal(record.stages.count, 2);
    free(text);
    rp_load_record_release(&record);
}

static const char *replaced(rp_arena *arena, const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    return rp_arena_format(arena, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

TEST(runs_that_do_not_belong_together_are_refused) {
    static const char *const cases[][3] = {
        {"\"index\":1", "\"index\":0", "both have shard 0/2"},
        {"\"shards\":2", "\"shards\":3", "one divides the plan by 2 and the other by 3"},
        {"made up", "other", "different plans, \"made up\" and \"other\""},
        {"fedcba", "000000", "different versions of the plan"},
        {"[\n\t\"dropped <= 1", "[\"dropped <= 2", "different versions of the plan"},
        {"{\"name\":\"hold\"", "{\"name\":\"spike\"", "different versions of the plan"},
        {"\"steps\": []", "\"steps\": [{\"players\":1,\"stage\":0}]", "a search"},
    };
    rp_arena arena = {0};
    rp_load_record first = whole_run(0, 2);
    rp_load_record second = whole_run(1, 2);
    char *text = json_of(&second);
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_load_record other = read_back(replaced(&arena, text, cases[index][0], cases[index][1]));
        assert_contains(rp_load_record_mismatch(&arena, &first, &other), cases[index][2]);
        rp_load_record_release(&other);
    }
    free(text);
    rp_load_record_release(&first);
    rp_load_record_release(&second);
    rp_arena_release(&arena);
}

// Written by hand from the manual. A later program must still read it.
static const char small_file[] =
    "{\"format\": \"riposte-load-report\", \"version\": 1, \"merged\": false,\n"
    "\"plan\": {\"name\": \"small\", \"digest\": \"0123456789abcdef\", \"shards\": 2},\n"
    "\"kinds\": {\"light\": 3}, \"behaviours\": {}, \"links\": {},\n"
    "\"thresholds\": [\"join_ms.p50 < 2\"],\n"
    "\"shards\": [{\"index\": 1, \"began_at\": 0, \"interrupted\": false, \"late\": false}],\n"
    "\"stages\": [{\"name\": \"hold\", \"start_ms\": 10, \"end_ms\": 900, \"late_shards\": 0,\n"
    "  \"counts\": {\"joined\": 3}, \"troubles\": {\"lost\": 1}, \"histograms\": {\"join_ms\":\n"
    "  {\"sum\": 3125, \"min\": 90, \"max\": 2005, \"buckets\": \"90:1 1024:1 2000:1\"}}}],\n"
    "\"steps\": [], \"timeline\": [{\"players\": 3}],\n"
    "\"servers\": [{\"name\": \"s\", \"started_at\": 5, \"shard\": 1, \"readings\":\n"
    "  [{\"at_ms\": 800, \"stage\": 0, \"counts\": {\"server_cpu_us\": 9}}]}]}";

TEST(a_file_made_from_the_manual_is_read) {
    rp_load_record record = read_back(small_file);
    rp_judgement judgement = rp_judge_threshold(&record, &record.thresholds.items[0]);
    assert_near(judgement.value, (1024 + 1039) / 2.0 / 1000, 1e-12);
    assert_int_equal(judgement.verdict, RP_VERDICT_PASSED);
    rp_load_record_release(&record);
}

TEST(a_fault_is_named_with_its_place) {
    static const char *const cases[][3] = {
        {"\"links\": {}", "\"links\": {,}", "run.json:3:"},
        {"}}]}]}", "}}]}", "run.json:11:64: the file ends too early"},
        {"riposte-load-report", "other", "run.json: this is not what `riposte-bots run --json`"},
        {"\"version\": 1", "\"version\": 2", "its version is 2, but this program reads only"},
        {"\"kinds\"", "\"kind\"", "run.json: .kind: this key does not belong here"},
        {"\"links\": {}", "\"links\": {}, \"links\": {}", ".links: this key is there twice"},
        {"\"steps\": [], ", "", ".steps: this key is missing"},
        {"cdef\"", "\"", ".plan.digest: expected 16 hexadecimal digits"},
        {"join_ms.p50", "jion_ms.p50", ".thresholds[0]: unknown figure \"jion_ms\"; did you mean"},
        {"\"index\": 1", "\"index\": 2", ".shards[0].index: expected a whole number from 0 to 1"},
        {"\"late\": false", "\"late\": 0", ".shards[0].late: expected true or false"},
        {"900", "9", ".stages[0].end_ms: expected a whole number from 10 to"},
        {"\"joined\": 3", "\"joined\": 2.5", ".stages[0].counts.joined: expected a whole number"},
        {"{\"join_ms\"", "{\"server_tick_ms\"", ".histograms.server_tick_ms: this key does not"},
        {"1024:1", "1025:1", ".join_ms.buckets: the value of bucket 2 is not the least"},
        {"1024:1", "4294968320:1", "the value of bucket 2 is not the least"},
        {"1024:1", "80:1", "bucket 2 is not above the one before"},
        {"1024:1", "1024:-1", "bucket 2 is not VALUE:COUNT"},
        {"2005", "3000", ".join_ms.max: expected a whole number from 2000 to 2015"},
        {"[{\"players\": 3}]", "[]", ".timeline: this list is empty"},
        {"[{\"players\": 3}]", "[7]", ".timeline[0]: expected an object"},
        {"800", "1000", ".servers[0].readings[0].at_ms: expected a whole number from 0 to 999"},
        {"\"stage\": 0", "\"stage\": 1", ".readings[0].stage: expected a whole number from 0 to 0"},
    };
    rp_arena arena = {0};
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        const char *text = replaced(&arena, small_file, cases[index][0], cases[index][1]);
        rp_load_record record;
        assert_contains(rp_load_record_read_json(&record, &arena, "run.json", text, strlen(text)),
                        cases[index][2]);
    }
    rp_arena_release(&arena);
}

static void check_page(const rp_load_record *record) {
    char *page = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&page, &size);
    rp_sheet sheet = rp_sheet_of_run(record);
    rp_load_page_write(&sheet, record, 1, file);
    fclose(file);
    assert_null(strstr(page, "nan "));
    assert_null(strstr(page, "nan%"));
    rp_sheet_release(&sheet);
    free(page);
}

TEST(a_file_with_any_byte_changed_is_refused_or_makes_a_page) {
    uint32_t read_count = 0;
    for (size_t at = 0; at < sizeof small_file - 1; at++) {
        for (const char *change = "09 "; *change != '\0'; change++) {
            rp_arena arena = {0};
            char *text = rp_arena_copy(&arena, small_file, sizeof small_file);
            text[at] = *change;
            rp_load_record record;
            if (rp_load_record_read_json(&record, &arena, "f", text, strlen(text)) == NULL) {
                check_page(&record);
                read_count++;
            }
            rp_load_record_release(&record);
            rp_arena_release(&arena);
        }
    }
    assert_in_range(read_count, 100, sizeof small_file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_reads_back_whole),
        cmocka_unit_test(shards_merge_to_the_run_of_one_machine_in_any_order_and_grouping),
        cmocka_unit_test(thresholds_are_judged_again_after_a_merge),
        cmocka_unit_test(each_server_counts_once_by_its_fullest_account),
        cmocka_unit_test(one_shard_that_was_late_or_cut_short_is_not_hidden_by_the_others),
        cmocka_unit_test(runs_that_do_not_belong_together_are_refused),
        cmocka_unit_test(a_file_made_from_the_manual_is_read),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(a_file_with_any_byte_changed_is_refused_or_makes_a_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
