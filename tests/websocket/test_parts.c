// The queues between the gateway and a worker, and the reading of headers.
#include "support/check.h"
#include "websocket/headers.h"
#include "websocket/line.h"

static rp_web_message packet_of(rp_lane lane, uint8_t mark, size_t size) {
    uint8_t bytes[RP_MAX_PACKET_BYTES] = {mark};
    return rp_web_message_of_packet(lane, bytes, size);
}

static uint32_t send_mark(rp_line *line, rp_lane lane, uint8_t mark, uint64_t round) {
    rp_web_message message = packet_of(lane, mark, 1000);
    return rp_line_send(line, lane, &message, round);
}

// The marks of all that the gateway is given, and "." for the end.
static void assert_output(rp_line *line, bool wants_snapshots, const char *expected) {
    char marks[32] = {0};
    size_t count = 0;
    rp_web_message message;
    rp_ending ending;
    rp_line_news news;
    while ((news = rp_line_take_output(line, wants_snapshots, &message, &ending)) ==
           RP_LINE_MESSAGE) {
        assert_true(count + 2 < sizeof marks);
        marks[count++] = (char)message.bytes[1];
    }
    marks[count] = news == RP_LINE_ENDED ? '.' : '\0';
    assert_string_equal(marks, expected);
}

static void destroy(rp_line *line) {
    rp_line_let_go(line);
    rp_line_let_go(line);
}

TEST(only_the_newest_snapshot_waits_and_no_download_holds_it_up) {
    rp_line *line = rp_line_create();
    send_mark(line, RP_LANE_ART, 'a', 1);
    send_mark(line, RP_LANE_FILES, 'f', 1);
    assert_int_equal(send_mark(line, RP_LANE_STATE, '1', 1), 0);
    assert_int_equal(send_mark(line, RP_LANE_STATE, '2', 1), 0);
    send_mark(line, RP_LANE_MESSAGES, 'm', 1);
    assert_int_equal(send_mark(line, RP_LANE_STATE, '3', 2), 2);
    assert_int_equal(send_mark(line, RP_LANE_STATE, '4', 2), 0);
    send_mark(line, RP_LANE_MESSAGES, 'n', 2);
    assert_output(line, true, "mn34fa");

    send_mark(line, RP_LANE_STATE, '5', 3);
    assert_false(rp_line_has_output(line, false));
    send_mark(line, RP_LANE_MESSAGES, 'o', 3);
    rp_line_close(line, &(rp_ending){.reason = RP_CLOSE_KICKED});
    send_mark(line, RP_LANE_MESSAGES, 'p', 3);
    assert_output(line, false, "o.");
    destroy(line);
}

// 512 KiB, with a lane's byte and 64 more for each packet.
enum { FITTING_COUNT = (512 << 10) / (1000 + 1 + 64) };

TEST(a_backlog_of_reliable_packets_is_bounded) {
    rp_line *line = rp_line_create();
    for (uint32_t count = 0; count < FITTING_COUNT; count++) {
        send_mark(line, RP_LANE_MESSAGES + count % 3, 'x', count);
    }
    assert_int_equal(rp_line_reason(line), 0);
    send_mark(line, RP_LANE_ART, 'x', 0);
    assert_int_equal(rp_line_reason(line), RP_CLOSE_TOO_SLOW);
    assert_output(line, true, ".");
    destroy(line);
}

// Returns how many of them a worker then gets, which must be the first ones and in order.
static uint32_t count_kept(rp_line *line, rp_lane lane, uint32_t sent_count) {
    for (uint32_t count = 0; count < sent_count; count++) {
        rp_web_message message = packet_of(lane, (uint8_t)count, 1000);
        rp_line_receive(line, &message);
    }
    uint32_t count = 0;
    for (rp_web_message message; rp_line_take_input(line, &message) == RP_LINE_MESSAGE; count++) {
        assert_int_equal(message.bytes[1], (uint8_t)count);
    }
    return count;
}

TEST(what_waits_for_a_busy_worker_is_bounded) {
    rp_line *line = rp_line_create();
    assert_int_equal(count_kept(line, RP_LANE_STATE, 1000), (64 << 10) / 1065 + 1);
    assert_int_equal(rp_line_reason(line), 0);
    assert_int_equal(count_kept(line, RP_LANE_MESSAGES, 1000), FITTING_COUNT + 1);
    assert_int_equal(rp_line_reason(line), RP_CLOSE_FLOODING);
    destroy(line);
}

static uint32_t forwarded(const char *header) {
    rp_address_set proxies;
    char error[128];
    assert_true(rp_address_set_parse("10.0.0.0/8", &proxies, error, sizeof error));
    uint32_t host;
    return rp_forwarded_host(header, &proxies, &host) ? host : 0;
}

TEST(the_client_is_the_last_address_that_no_proxy_has) {
    assert_int_equal(forwarded("1.2.3.4"), 0x01020304);
    assert_int_equal(forwarded("junk, 9.9.9.9,1.2.3.4 , 10.0.0.2"), 0x01020304);
    assert_int_equal(forwarded("10.0.0.1, 10.0.0.2"), 0x0a000001);
    assert_int_equal(forwarded("::ffff:1.2.3.4"), 0x01020304);
    assert_int_equal(forwarded("1.2.3.4, junk"), 0);
    assert_int_equal(forwarded(" , "), 0);

    // From sha256sum of the network's eight bytes.
    assert_int_equal(forwarded("2001:db8:0:1::7"), 0xf224e2d9);
    assert_int_equal(forwarded("2001:db8:0:1:ffff::8"), 0xf224e2d9);
    assert_int_not_equal(forwarded("2001:db8:0:2::7"), 0xf224e2d9);
}

TEST(an_origin_must_match_whole) {
    const char *list = "https://a.example,local";
    assert_true(rp_origins_have(list, "https://A.example"));
    assert_true(rp_origins_have(list, "http://127.0.0.1:8000"));
    assert_true(rp_origins_have(list, "https://localhost"));
    assert_false(rp_origins_have(list, "http://a.example"));
    assert_false(rp_origins_have(list, "https://a.example:8443"));
    assert_false(rp_origins_have(list, "https://a.example.org"));
    assert_false(rp_origins_have(list, "http://localhost.example"));
    assert_false(rp_origins_have(list, "local"));
    assert_false(rp_origins_have(list, ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_newest_snapshot_waits_and_no_download_holds_it_up),
        cmocka_unit_test(a_backlog_of_reliable_packets_is_bounded),
        cmocka_unit_test(what_waits_for_a_busy_worker_is_bounded),
        cmocka_unit_test(the_client_is_the_last_address_that_no_proxy_has),
        cmocka_unit_test(an_origin_must_match_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
