// A frontend must not have to ship what only the server uses.
#include "structures/yard.h"

#define LIBRARY "'" PROGRAM_FOLDER "/../lib/libriposte"

TEST(the_sdk_has_no_physics_or_fracture_library) {
    static const char *const unwanted[] = {
        "Bullet", "Jolt", "LinearMath",    "GLU",          " gluTess",
        "stdc++", " _Z",  " rp_back_end_", " rp_physics_", " rp_fracture"};
    yard *self = *state;
    const char *contents = workspace_run(
        self->space, 0, "readelf --dynamic " LIBRARY ".so' | grep NEEDED && nm " LIBRARY ".a'");
    assert_contains(contents, "libenet");
    assert_contains(contents, " rp_shards_make");
    for (size_t index = 0; index < RP_COUNT_OF(unwanted); index++) {
        if (strstr(contents, unwanted[index]) != NULL) {
            fail_msg("the SDK has \"%s\"", unwanted[index]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(the_sdk_has_no_physics_or_fracture_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
