// Mistakes in a structure's file, each of which must be given its line and its cause.
#include "structures/yard.h"

typedef struct {
    const char *text;
    const char *cause;
} fault;

static void assert_refused(yard *self, const char *members, const char *cause) {
    const char *error = yard_refusal(self, members);
    assert_contains(error, "structures/thing.json:2:");
    assert_contains(error, cause);
}

TEST(a_bad_part_is_named) {
    static const fault faults[] = {
        {"", "needs at least one part"},
        {"3", "must be an object"},
        {"{}", "\"size\""},
        {"{`size`: [1, 1]}", "a list of 3 numbers"},
        {"{`size`: [1, 0, 1]}", "0.001"},
        {"{`kind`: `pilar`}", "not the string \"pilar\""},
        {"{`size`: [1, 1, 1], `radius`: 1}", "\"radius\""},
        {"{`size`: [1, 1, 1], `material`: `wod`}", "did you mean \"wood\"?"},
        {"{`size`: [1, 1, 1], `colour`: `red`}", "#"},
        {"{`size`: [1, 1, 1], `tilt`: [1]}", "\"tilt\" must be"},
        {"{`size`: [1, 1, 1], `at`: [512, 0, 0]}", "more than 512 metres"},
        {"{`kind`: `pillar`, `radius`: 1, `height`: 1, `sides`: 65}", "64"},
        {"{`kind`: `arc`, `radius`: 1, `height`: 1, `thickness`: 0.1}", "an arc needs \"degrees\""},
        {"{`kind`: `hull`, `points`: [[0, 0, 0]]}", "from 4 to 4096 points"},
        {"{`kind`: `hull`, `points`: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}", "one plane"},
        {"{`kind`: `model`, `model`: `models/none.glb`}", "unknown model"},
        {"{`size`: [1, 1, 1], `split`: [], `children`: [{`size`: [1, 1, 1]}]}", "either"},
        {"{`size`: [1, 1, 1], `split`: [[1.5, 1, 1]]}", "whole numbers"},
        {"{`size`: [1, 1, 1], `split`: [[1025, 1, 1]]}", "1024"},
        {"{`size`: [1, 1, 1], `split`: [{`cells`: 257}]}", "256"},
        {"{`size`: [1, 1, 1], `split`: [2, 2, 2]}", "a level of \"split\" is"},
        {"{`size`: [1, 1, 1], `split`: [[1,1,1], [1,1,1], [1,1,1], [1,1,1], [1,1,1], [1,1,1]]}",
         "only 6 levels deep"},
    };
    yard *self = *state;
    for (const fault *own = faults; own < faults + RP_COUNT_OF(faults); own++) {
        assert_refused(self, rp_arena_format(&self->space->arena, "`parts`: [%s]", own->text),
                       own->cause);
    }
}

TEST(bad_anchors_and_shattering_are_named) {
    static const fault faults[] = {
        {"`anchors`: [`grond`]", "\"ground\""},
        {"`anchors`: [{`at`: [0, 0, 0]}]", "either \"normal\""},
        {"`anchors`: [{`normal`: [0, 0, 0]}]", "must not be all zeros"},
        {"`anchored`: 3", "true or false"},
        {"`shatter`: {`shards`: 7}", "64"},
        {"`shatter`: {`pattern`: `star`}", "radial"},
        {"`shatter`: {}, `split`: [[2, 1, 1]]", "must be one part"},
    };
    yard *self = *state;
    for (const fault *own = faults; own < faults + RP_COUNT_OF(faults); own++) {
        assert_refused(
            self,
            rp_arena_format(&self->space->arena, "`parts`: [{`size`: [1, 1, 1]}], %s", own->text),
            own->cause);
    }
    assert_refused(self,
                   "`shatter`: {}, `parts`: [{`kind`: `pillar`, `radius`: 1, `height`: 0.1, "
                   "`sides`: 31}]",
                   "may have 32 faces, but this has 33");
}

TEST(a_billion_parts_are_refused_before_they_are_built) {
    assert_refused(*state, "`parts`: [{`size`: [100, 100, 100], `split`: [[1024, 1024, 1024]]}]",
                   "limit of 131072 parts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_bad_part_is_named),
        YARD_TEST(bad_anchors_and_shattering_are_named),
        YARD_TEST(a_billion_parts_are_refused_before_they_are_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
