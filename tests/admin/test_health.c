// What an orchestrator sees.
#include "admin/http.h"

TEST_IN_LAB(the_checks_need_no_token) {
    api_server server = api_serve(lab, WORDS("--workers", "2"));
    server.token = NULL;
    assert_string_equal(api_expect(&server, "GET /healthz", NULL, 200).body, "ok\n");
    assert_string_equal(api_expect(&server, "GET /readyz?verbose", NULL, 200).body, "ok\n");
    assert_string_equal(api_expect(&server, "HEAD /healthz", NULL, 200).body, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_checks_need_no_token),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
