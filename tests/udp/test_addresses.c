#include "base/memory.h"
#include "udp/rig.h"

TEST(numeric_addresses_print_as_they_were_given) {
    const char *texts[] = {"127.0.0.1:7777", "0.0.0.0:0", "255.255.255.255:65535"};
    for (size_t i = 0; i < RP_COUNT_OF(texts); i++) {
        rp_address address;
        char printed[RP_ADDRESS_TEXT_BYTES];
        assert_true(rp_address_parse(texts[i], &address));
        rp_address_print(address, printed, sizeof printed);
        assert_string_equal(printed, texts[i]);
    }
}

TEST(localhost_is_the_only_name_that_parses) {
    rp_address address;
    assert_true(rp_address_parse("localhost:80", &address));
    assert_int_equal(address.host, RP_ADDRESS_LOOPBACK);
    assert_int_equal(address.port, 80);
    assert_false(rp_address_parse("game.invalid:80", &address));
}

TEST(a_bad_address_says_what_is_wrong) {
    const char *cases[][2] = {
        {"", "HOST:PORT"},
        {"127.0.0.1", "HOST:PORT"},
        {":7777", "HOST:PORT"},
        {"127.0.0.1:", "port"},
        {"127.0.0.1:-1", "port"},
        {"127.0.0.1:65536", "port"},
        {"127.0.0.1:77x", "port"},
        {"127.0.0.1:99999999999999999999999", "port"},
        {"[::1]:7777", "IPv6"},
        {"127.1:7777", "four numbers"},
        {"127.0.0.256:7777", "four numbers"},
    };
    for (size_t i = 0; i < RP_COUNT_OF(cases); i++) {
        rp_address address;
        char error[256];
        assert_false(rp_address_parse(cases[i][0], &address));
        assert_false(rp_address_resolve(cases[i][0], &address, error, sizeof error));
        assert_contains(error, cases[i][0]);
        assert_contains(error, cases[i][1]);
    }
}

TEST(a_port_in_use_says_so) {
    udp_rig *rig = *state;
    rp_address taken = rp_listener_address(rig->listener);
    char text[RP_ADDRESS_TEXT_BYTES];
    char error[256];
    rp_address_print(taken, text, sizeof text);
    assert_int_not_equal(taken.port, 0);
    assert_null(rp_listener_create(taken, 1, &(rp_door_policy){0}, error, sizeof error));
    assert_contains(error, text);
    assert_contains(error, "in use");
}

// The address is one reserved for documentation, and binding sends nothing.
TEST(an_address_of_another_machine_says_so) {
    rp_address address;
    char error[256];
    assert_true(rp_address_parse("203.0.113.77:0", &address));
    rp_listener *listener =
        rp_listener_create(address, 1, &(rp_door_policy){0}, error, sizeof error);
    if (listener != NULL) {
        // The kernel can be set to allow it.
        rp_listener_destroy(listener);
        skip();
    }
    assert_contains(error, "not an address of this machine");
}

TEST(port_zero_cannot_be_dialled) {
    rp_transport transport;
    char error[256];
    assert_false(rp_udp_dial((rp_address){.host = RP_ADDRESS_LOOPBACK}, &(rp_pass){0}, &transport,
                             error, sizeof error));
    assert_contains(error, "port 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numeric_addresses_print_as_they_were_given),
        cmocka_unit_test(localhost_is_the_only_name_that_parses),
        cmocka_unit_test(a_bad_address_says_what_is_wrong),
        RIG_TEST(a_port_in_use_says_so),
        cmocka_unit_test(an_address_of_another_machine_says_so),
        cmocka_unit_test(port_zero_cannot_be_dialled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
