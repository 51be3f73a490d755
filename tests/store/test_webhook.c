// Results reach a backend, however often it or the server fails.
#include "store/backend.h"
#include "store/scratch.h"
#include "store/signature.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const char secret[] = "0123456789abcdef";

static mock_backend connect_backend(store_scratch *scratch, uint32_t first_retry_ms) {
    mock_backend backend = backend_open(&scratch->arena);
    scratch->options.webhook = (rp_webhook_options){
        .url = backend.url, .secret = secret, .first_retry_ms = first_retry_ms};
    return backend;
}

static rp_store *open_with_sample(store_scratch *scratch) {
    rp_store *store = scratch_open_store(scratch, 1);
    assert_non_null(store);
    rp_match_result result = scratch_sample();
    rp_store_add(store, "one", &result);
    return store;
}

// The expected one is from Python's hmac module.
TEST(a_signature_is_the_hmac_of_id_timestamp_and_body) {
    const char *const spellings[] = {secret, "whsec_MDEyMzQ1Njc4OWFiY2RlZg=="};
    for (size_t index = 0; index < RP_COUNT_OF(spellings); index++) {
        rp_webhook_key key;
        char signature[RP_SIGNATURE_BYTES];
        assert_true(rp_webhook_key_read(&key, spellings[index]));
        rp_webhook_sign(&key, "id", 1700000000, "{}", signature);
        assert_string_equal(signature, "v1,fLI62rljyaBYPPtwvQ1d42+e6CI0W1i/3Gy3IUFQo+k=");
    }
}

TEST(a_result_is_posted_signed_until_it_is_taken) {
    store_scratch *scratch = *state;
    mock_backend backend = connect_backend(scratch, 1);
    rp_store *store = open_with_sample(scratch);
    mock_request first = backend_serve(&backend, 500);
    close(backend_receive(&backend).connection);
    backend_serve(&backend, 302);
    mock_request last = backend_serve(&backend, 204);
    scratch_await_report(scratch, "the webhook took match 1");
    assert_int_equal(rp_store_measure(store).failed_webhooks, 3);
    assert_int_equal(rp_store_measure(store).sent_webhooks, 1);
    assert_true(rp_store_close(store));

    assert_contains(last.head, "POST /results HTTP/1.1\r\n");
    assert_contains(last.head, "Content-Type: application/json\r\n");
    assert_contains(last.body, "{\"type\":\"match.ended\",\"timestamp\":\"2");
    assert_contains(last.body, "\"account\":\"id-1\",\"name\":\"ana\"");
    assert_string_equal(first.id, last.id);
    assert_contains(scratch_query(scratch, "SELECT uuid FROM matches"), last.id);
    int64_t timestamp = strtoll(last.timestamp, NULL, 10);
    assert_near(timestamp, time(NULL), 100);
    rp_webhook_key key;
    char signature[RP_SIGNATURE_BYTES];
    rp_webhook_key_read(&key, secret);
    rp_webhook_sign(&key, last.id, timestamp, last.body, signature);
    assert_string_equal(last.signature, signature);
    assert_int_equal(count_occurrences(scratch_reports(scratch), "trouble"), 1);
    assert_contains(scratch_reports(scratch), "status 500");
    assert_string_equal(scratch_query(scratch, "SELECT * FROM outbox"), "");
    close(backend.socket);
}

static void await_attempts(store_scratch *scratch, const char *attempts) {
    for (int poll = 0; strcmp(scratch_query(scratch, "SELECT attempts FROM outbox"), attempts) != 0;
         poll++) {
        assert_true(poll < 4000);
        usleep(5000);
    }
}

static double seconds_until_due(store_scratch *scratch) {
    return strtod(scratch_query(scratch, "SELECT due_at_ms / 1000 - unixepoch() FROM outbox"),
                  NULL);
}

static void *fail_once_and_take(void *backend) {
    backend_serve(backend, 503);
    backend_serve(backend, 200);
    return NULL;
}

TEST(the_wait_doubles_across_restarts_and_an_erased_player_is_not_sent) {
    store_scratch *scratch = *state;
    mock_backend backend = connect_backend(scratch, 100000);
    rp_store *store = open_with_sample(scratch);
    mock_request first = backend_serve(&backend, 503);
    await_attempts(scratch, "1\n");
    assert_near(seconds_until_due(scratch), 100, 30);
    scratch_json(scratch, rp_store_erase_player(store, "op", "id-1"));
    assert_int_equal(rp_store_measure(store).waiting_webhooks, 1);
    close(backend.socket);
    assert_true(rp_store_close(store));
    assert_contains(scratch_reports(scratch), "loss [] not sent: {\"type\"");

    scratch_query(scratch, "UPDATE outbox SET attempts = 1, due_at_ms = 0");
    backend = connect_backend(scratch, 100000);
    scratch->options.webhook.flush_seconds = 30;
    store = scratch_open_store(scratch, 0);
    mock_request second = backend_serve(&backend, 503);
    await_attempts(scratch, "2\n");
    assert_near(seconds_until_due(scratch), 200, 30);
    assert_string_equal(second.id, first.id);
    assert_null(strstr(second.body, "ana"));
    assert_null(strstr(second.body, "id-1"));

    // Finishing does not wait for what is due.
    pthread_t server;
    assert_int_equal(pthread_create(&server, NULL, fail_once_and_take, &backend), 0);
    assert_true(rp_store_close(store));
    pthread_join(server, NULL);
    assert_string_equal(scratch_query(scratch, "SELECT * FROM outbox"), "");
    close(backend.socket);
}

TEST(a_backend_that_hangs_holds_up_neither_results_nor_the_end) {
    store_scratch *scratch = *state;
    mock_backend backend = connect_backend(scratch, 0);
    rp_store *store = open_with_sample(scratch);
    mock_request hanging = backend_receive(&backend);
    rp_match_result result = scratch_sample();
    rp_store_add(store, "two", &result);
    scratch_await_report(scratch, "saved the result as match 2");
    assert_true(rp_store_close(store));
    assert_contains(scratch_reports(scratch), "abort");
    assert_int_equal(count_occurrences(scratch_reports(scratch), "not sent: "), 2);
    close(hanging.connection);
    close(backend.socket);
}

TEST(a_result_and_its_place_in_the_outbox_stand_or_fall_together) {
    store_scratch *scratch = *state;
    scratch_store_sample(scratch);
    scratch_query(
        scratch,
        "CREATE TRIGGER fault BEFORE INSERT ON outbox BEGIN SELECT raise(FAIL, 'no room'); END");
    mock_backend backend = connect_backend(scratch, 0);
    assert_false(rp_store_close(open_with_sample(scratch)));
    assert_string_equal(scratch_query(scratch, "SELECT count(*) FROM matches"), "1\n");
    close(backend.socket);
}

static void assert_unfit(store_scratch *scratch, rp_webhook_options webhook, const char *cause) {
    scratch->options.webhook = webhook;
    assert_null(scratch_open_store(scratch, 0));
    assert_contains(scratch->error, cause);
    assert_int_equal(access(scratch->folder, F_OK), -1);
}

TEST(a_bad_address_or_secret_is_refused_at_the_start) {
    store_scratch *scratch = *state;
    mock_backend backend = backend_open(&scratch->arena);
    assert_unfit(scratch, (rp_webhook_options){.url = backend.url}, "needs a secret");
    assert_unfit(scratch, (rp_webhook_options){.url = backend.url, .secret = secret + 1},
                 "16 to 256");
    assert_unfit(
        scratch,
        (rp_webhook_options){.url = backend.url, .secret = "whsec_!!!!!!!!!!!!!!!!!!!!!!!!"},
        "base64");
    assert_unfit(scratch,
                 (rp_webhook_options){.url = backend.url + strlen("http://"), .secret = secret},
                 "a URL");
    assert_unfit(scratch, (rp_webhook_options){.url = "http://", .secret = secret}, "a URL");
    close(backend.socket);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signature_is_the_hmac_of_id_timestamp_and_body),
        SCRATCH_TEST(a_result_is_posted_signed_until_it_is_taken),
        SCRATCH_TEST(the_wait_doubles_across_restarts_and_an_erased_player_is_not_sent),
        SCRATCH_TEST(a_backend_that_hangs_holds_up_neither_results_nor_the_end),
        SCRATCH_TEST(a_result_and_its_place_in_the_outbox_stand_or_fall_together),
        SCRATCH_TEST(a_bad_address_or_secret_is_refused_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
