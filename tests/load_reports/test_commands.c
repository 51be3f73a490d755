// `riposte-bots report`, `compare` and `merge`, as real processes.
#include "load_reports/runs.h"
#include "programs/lab.h"
#include "report/commands.h"

static void save(test_lab *lab, const char *name, rp_load_record record) {
    assert_true(rp_load_record_save_json(&record,
                                         rp_arena_format(&lab->arena, "%s/%s", lab->folder, name)));
    rp_load_record_release(&record);
}

// Returns its output, or its errors if the status is that of a mistake.
static const char *run(test_lab *lab, int status, const char *const *words) {
    lab_process *process = lab_start(lab, words);
    lab_assert_exit(lab, process, status);
    return status == 2 ? lab_errors(lab, process) : lab_output(lab, process);
}

static rp_load_record run_with_join(uint32_t shard_count, double join_ms, const char *threshold) {
    rp_load_record record = begin_run(0, shard_count, THRESHOLDS(threshold));
    rp_load_record_sample(&record, RP_MEASURE_JOIN_MS, join_ms);
    rp_load_record_advance(&record, 1);
    return record;
}

TEST_IN_LAB(merged_files_are_judged_and_report_the_same_again) {
    save(lab, "0.json", whole_run(0, 2));
    save(lab, "1.json", whole_run(1, 2));
    const char *merged = run(lab, 1,
                             WORDS("riposte-bots", "merge", "1.json", "0.json", "--json",
                                   "all.json", "--html", "merged.html"));
    assert_contains(merged, "Merged from 2 shards.");
    assert_contains(merged, "failed   dropped <= 1                  2\n");
    assert_string_equal(
        run(lab, 1, WORDS("riposte-bots", "report", "all.json", "--html", "all.html")), merged);
    assert_string_equal(lab_read(lab, "all.html"), lab_read(lab, "merged.html"));
    assert_contains(run(lab, 2, WORDS("riposte-bots", "merge", "all.json", "1.json")),
                    "cannot merge 1.json with what comes before it: both have shard 1/2");
}

TEST_IN_LAB(a_merge_that_lacks_a_shard_cannot_pass) {
    save(lab, "part.json", run_with_join(2, 40, "dropped == 0"));
    save(lab, "whole.json", run_with_join(1, 40, "dropped == 0"));
    const char *output = run(lab, 3, WORDS("riposte-bots", "merge", "part.json"));
    assert_contains(output, "only 1 of the plan's 2 shards");
    assert_contains(output, "Inconclusive: ");
    assert_contains(run(lab, 0, WORDS("riposte-bots", "report", "part.json")), "Passed: 1 of 1");
    assert_contains(run(lab, 0, WORDS("riposte-bots", "merge", "whole.json")), "Passed: 1 of 1");
}

TEST_IN_LAB(a_comparison_judges_both_runs_by_the_thresholds_of_either) {
    save(lab, "a.json", run_with_join(1, 40, "dropped == 0"));
    save(lab, "b.json", run_with_join(1, 50, "join_ms.max < 45"));
    const char *output = run(lab, 0, WORDS("riposte-bots", "compare", "a.json", "b.json"));
    assert_contains(output, "B: b.json, of the plan \"made up\": failed.");
    assert_contains(output, "dropped == 0       0  passed    0  passed\n");
    assert_contains(output, "join_ms.max < 45  40  passed   50  failed\n");
    assert_contains(output, "Join time (ms)     40  50  +25.0%     40  50  +25.0%");
}

TEST_IN_LAB(mistakes_are_explained) {
    save(lab, "a.json", whole_run(0, 1));
    lab_write(lab, "flags.json", "{`count`: 1}");
    lab_write(lab, "empty.json", "");
    static const char *const cases[][6] = {
        {"too few files", "compare", "a.json"},
        {"too many files", "report", "a.json", "a.json"},
        {"report has no option --json", "report", "a.json", "--json", "b.json"},
        {"--html needs the name of a file", "report", "a.json", "--html"},
        {"cannot read absent.json: No such file", "merge", "a.json", "absent.json"},
        {"cannot read .: Is a directory", "report", "."},
        {"empty.json:1:1: the file ends too early", "report", "empty.json"},
        {"flags.json: this is not what", "compare", "a.json", "flags.json"},
        {"cannot write no/a.html: No such file", "report", "a.json", "--html", "no/a.html"},
        {"a.json is to be read", "report", "a.json", "--html", "./a.json"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        const char *const *words = cases[index];
        assert_contains(run(lab, 2, WORDS("riposte-bots", words[1], words[2], words[3], words[4])),
                        words[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(merged_files_are_judged_and_report_the_same_again),
        LAB_TEST(a_merge_that_lacks_a_shard_cannot_pass),
        LAB_TEST(a_comparison_judges_both_runs_by_the_thresholds_of_either),
        LAB_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
