// Tokens and keys as text, and riposte token.
#include "base/memory.h"
#include "programs/lab.h"
#include "token/token.h"
#include "udp/address.h"

#include <stdio.h>
#include <sys/stat.h>

#define KEY_DIGITS "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

static const rp_token_terms usual_terms = {.address = "a:1", .account = "ana"};

static const char *block_of_manual(test_lab *lab, const char *opening) {
    const char *start = strstr(lab_read(lab, SOURCE_FOLDER "/docs/tokens.md"), opening);
    assert_non_null(start);
    start += strlen(opening);
    return rp_arena_copy(&lab->arena, start, strcspn(start, "`"));
}

TEST_IN_LAB(the_manuals_python_its_vector_and_the_server_agree) {
    const char *vector = block_of_manual(lab, "```text\n");
    lab_write(lab, "issue.py", block_of_manual(lab, "```python\n"));
    char printed[RP_TOKEN_TEXT_BYTES] = "";
    FILE *python = popen("python3 issue.py", "r"); // NOLINT(cert-env33-c)
    assert_non_null(fgets(printed, sizeof printed, python));
    assert_int_equal(pclose(python), 0);
    assert_string_equal(printed, vector);

    rp_key_ring ring;
    assert_true(rp_keys_parse(KEY_DIGITS, "", &ring, NULL, 0));
    rp_claims claims = {
        .issued_at_ms = 1767225600000,
        .seconds = 60,
        .address = "eu1.example.com:7777",
        .credentials = {"steam:76561197960287930", "Zoë", "final", RP_ROLE_PLAYER, .team = 2}};
    for (size_t index = 0; index < sizeof claims.id; index++) {
        claims.id[index] = (uint8_t)(0xa0 + index);
    }
    char written[RP_TOKEN_TEXT_BYTES];
    rp_token_write(&ring.keys[0], &claims, written);
    assert_string_equal(rp_arena_format(&lab->arena, "%s\n", written), vector);
}

static const char *repeated(test_lab *lab, int count) {
    return rp_arena_format(&lab->arena, "%0*d", count, 0);
}

TEST_IN_LAB(the_longest_token_is_read_back_and_no_part_of_it_is) {
    rp_token_terms terms = {rp_arena_format(&lab->arena, "%s:1", repeated(lab, 253)),
                            repeated(lab, 64),
                            repeated(lab, 32),
                            repeated(lab, 64),
                            RP_ROLE_SPECTATOR,
                            16,
                            3600};
    char text[RP_TOKEN_TEXT_BYTES];
    assert_null(rp_token_issue(&(rp_key){0}, &terms, text));
    rp_token token;
    rp_claims claims;
    assert_null(rp_token_parse(rp_arena_format(&lab->arena, " %s==\r\n", text), &token, &claims));
    assert_string_equal(claims.address, terms.address);
    assert_int_equal(token.claims_size, RP_MAX_CLAIMS_BYTES);
    assert_non_null(rp_token_parse(rp_arena_format(&lab->arena, "%sAAAA", text), &token, &claims));
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        assert_non_null(rp_token_parse(text, &token, &claims));
    }
}

// A backend's own code may sign anything.
TEST(claims_with_any_byte_at_any_value_are_refused_or_within_bounds) {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_token sound;
    rp_claims claims;
    assert_null(rp_token_issue(&(rp_key){0}, &usual_terms, text));
    assert_null(rp_token_parse(text, &sound, &claims));
    for (size_t index = 0; index < 256 * sound.claims_size; index++) {
        rp_token token = sound;
        token.claims[index / 256] = (uint8_t)index;
        if (rp_claims_read(token.claims, token.claims_size, &claims) == NULL) {
            assert_in_range(claims.seconds, 1, 3600);
            assert_true(claims.credentials.role <= 1 && claims.credentials.team <= 16);
            assert_int_equal(strlen(claims.credentials.account), 3);
        }
    }
}

TEST_IN_LAB(terms_that_no_token_can_hold_say_which) {
    const struct {
        rp_token_terms terms;
        const char *word;
    } cases[] = {
        {{.account = "a"}, "address"},
        {{"a:0", .account = "a"}, "address"},
        {{"a:65536", .account = "a"}, "address"},
        {{.address = "a:1"}, "account"},
        {{"a:1", .account = "a b"}, "account"},
        {{"a:1", .account = repeated(lab, 65)}, "account"},
        {{"a:1", "a", .name = "\xff"}, "name"},
        {{"a:1", "a", .name = repeated(lab, 33)}, "name"},
        {{"a:1", "a", .session = "../x"}, "session"},
        {{"a:1", "a", .role = RP_ROLE_COUNT}, "role"},
        {{"a:1", "a", .team = 17}, "team"},
        {{"a:1", "a", .seconds = 3601}, "seconds"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        const char *fault = rp_claims_from_terms(&cases[index].terms, &(rp_claims){0});
        assert_non_null(fault);
        assert_contains(fault, cases[index].word);
    }
}

TEST(a_mistake_among_keys_has_its_line_and_quotes_nothing) {
    rp_key_ring ring;
    char error[128];
    assert_true(rp_keys_parse("# new, old\n" KEY_DIGITS "," KEY_DIGITS " # x\r\n", "k", &ring,
                              error, sizeof error));
    assert_true(ring.count == 2 && ring.keys[1].bytes[31] == 31);
    assert_false(
        rp_keys_parse("#\n" KEY_DIGITS "\n" KEY_DIGITS "0", "k", &ring, error, sizeof error));
    assert_string_equal(error, "k:3: a key is 64 hexadecimal digits");
    assert_false(rp_keys_parse("# none", "k", &ring, error, sizeof error));
#define THREE_KEYS KEY_DIGITS " " KEY_DIGITS " " KEY_DIGITS " "
    assert_false(rp_keys_parse(THREE_KEYS THREE_KEYS THREE_KEYS, "k", &ring, error, sizeof error));
    assert_contains(error, "at most 8");
}

TEST(ranges_of_addresses_have_their_ends_and_no_more) {
    rp_address_set set;
    char error[128];
    assert_true(rp_address_set_parse("10.1.2.3/16,192.0.2.7", &set, error, sizeof error));
    assert_true(rp_address_set_has(&set, 0x0a010000) && rp_address_set_has(&set, 0x0a01ffff));
    assert_false(rp_address_set_has(&set, 0x0a020000) || rp_address_set_has(&set, 0xc0000206));
    assert_true(rp_address_set_has(&set, 0xc0000207));
    assert_true(rp_address_set_parse("0.0.0.0/0", &set, error, sizeof error));
    assert_true(rp_address_set_has(&set, UINT32_MAX));
    static const char *const mistakes[] = {"10.0.0.0/33", "10.0.0.0/", "10.0/8", "example.com"};
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        assert_false(rp_address_set_parse(mistakes[index], &set, error, sizeof error));
        assert_contains(error, mistakes[index]);
    }
}

static lab_process *run(test_lab *lab, int status, const char *const *words) {
    lab_process *process = lab_start(lab, words);
    lab_assert_exit(lab, process, status);
    return process;
}

static void assert_private(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST_IN_LAB(a_key_file_is_private_never_overwritten_and_keeps_one_former_key) {
    run(lab, 0, WORDS("riposte", "token", "--new-key", "key"));
    assert_private("key");
    const char *first = lab_read(lab, "key");
    assert_int_equal(strlen(first), 65);
    assert_contains(lab_errors(lab, run(lab, 1, WORDS("riposte", "token", "--new-key", "key"))),
                    "exists");
    run(lab, 0, WORDS("riposte", "token", "--rotate-key", "key"));
    assert_string_equal(lab_read(lab, "key") + 65, first);
    run(lab, 0, WORDS("riposte", "token", "--rotate-key", "key"));
    assert_int_equal(strlen(lab_read(lab, "key")), 130);
    assert_null(strstr(lab_read(lab, "key"), first));
    assert_private("key");
}

TEST_IN_LAB(riposte_token_issues_what_it_is_asked_for) {
    assert_contains(lab_errors(lab, run(lab, 2, WORDS("riposte", "token", "--account", "a"))),
                    "--new-key");
    lab_write(lab, "key", KEY_DIGITS);
    const char *token = lab_output(
        lab, run(lab, 0,
                 WORDS("riposte", "token", "--key-file", "key", "--account", "a7", "--name", "Zoë",
                       "--session", "final", "--role", "spectator", "--team", "3", "--seconds", "9",
                       "--address", "eu1.example.com:7778")));
    const char *shown = lab_output(lab, run(lab, 0, WORDS("riposte", "token", "--show", token)));
    assert_contains(shown, "address  eu1.example.com:7778\naccount  a7\nname     Zoë\n"
                           "session  final\nrole     spectator\nteam     3\n");
    assert_contains(shown, "seconds  9\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_manuals_python_its_vector_and_the_server_agree),
        LAB_TEST(the_longest_token_is_read_back_and_no_part_of_it_is),
        cmocka_unit_test(claims_with_any_byte_at_any_value_are_refused_or_within_bounds),
        LAB_TEST(terms_that_no_token_can_hold_say_which),
        cmocka_unit_test(a_mistake_among_keys_has_its_line_and_quotes_nothing),
        cmocka_unit_test(ranges_of_addresses_have_their_ends_and_no_more),
        LAB_TEST(a_key_file_is_private_never_overwritten_and_keeps_one_former_key),
        LAB_TEST(riposte_token_issues_what_it_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
