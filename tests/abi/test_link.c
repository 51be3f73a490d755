// The transport hook, with a link that stands between the client and a server's own.
#include "abi/ledger.h"

typedef struct {
    venue place;
    rp_client *client;
    rp_link inner;
    rp_link_message forged; // comes next, if it has a kind
    uint32_t flush_count;
    uint32_t close_count;
} relay;

static bool receive(void *context, rp_link_message *message) {
    relay *self = context;
    if (self->forged.kind != 0) {
        *message = self->forged;
        self->forged.kind = 0;
        return true;
    }
    return self->inner.receive(self->inner.context, message);
}

static void send_on(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    const relay *self = context;
    assert_in_range(size, 1, RP_LINK_MAX_PACKET_BYTES);
    self->inner.send(self->inner.context, lane, bytes, size);
}

static void flush(void *context) {
    ((relay *)context)->flush_count++;
}

static void close_relay(void *context) {
    relay *self = context;
    self->close_count++;
    self->inner.close(self->inner.context);
}

static rp_result join(relay *self, rp_client *client) {
    self->inner.size = sizeof self->inner;
    assert_true(rp_server_open_link(self->place.server, &self->inner, NULL));
    return rp_client_join_link(client, &(rp_link){.size = sizeof(rp_link),
                                                  .context = self,
                                                  .receive = receive,
                                                  .send = send_on,
                                                  .close = close_relay,
                                                  .flush = flush});
}

static rp_disconnect_event farewell_after(relay *self, rp_link_message forged) {
    assert_int_equal(join(self, self->client), RP_OK);
    venue_wait_for_body(&self->place, self->client);
    self->forged = forged;
    venue_frame(&self->place, self->client);
    rp_event event = {0};
    while (event.kind != RP_EVENT_DISCONNECTED) {
        assert_true(rp_client_poll(self->client, &event));
    }
    return event.disconnect;
}

TEST(a_link_is_closed_once_however_it_ends) {
    relay self = {.place = venue_open(STARTER_GAME), .client = client_in(NULL)};
    rp_disconnect_event farewell = farewell_after(
        &self, (rp_link_message){
                   .kind = RP_LINK_CLOSED, .reason = RP_DISCONNECT_BANNED, .detail = "rude"});
    assert_int_equal(farewell.reason, RP_DISCONNECT_BANNED);
    assert_contains(farewell.text, ": rude");
    assert_true(self.flush_count > 0);

    static const uint8_t bytes[RP_LINK_MAX_PACKET_BYTES + 1];
    const rp_link_message wrong[] = {
        {.kind = 9},
        {.kind = RP_LINK_PACKET, .size = 1},
        {.kind = RP_LINK_PACKET, .bytes = bytes},
        {.kind = RP_LINK_PACKET, .bytes = bytes, .size = sizeof bytes},
        {.kind = RP_LINK_PACKET, .bytes = bytes, .size = 1, .lane = 4}};
    for (size_t index = 0; index < 5; index++) {
        assert_int_equal(farewell_after(&self, wrong[index]).reason, RP_DISCONNECT_BAD_PACKET);
    }
    // It has no `redial`.
    rp_link_message outage = {.kind = RP_LINK_CLOSED, .reason = RP_DISCONNECT_TIMED_OUT};
    assert_int_equal(farewell_after(&self, outage).reason, RP_DISCONNECT_TIMED_OUT);

    rp_client_destroy(self.client);
    assert_int_equal(join(&self, self.client), RP_ERROR_HANDLE);
    assert_int_equal(self.close_count, 8);
    rp_server_destroy(self.place.server);
}

TEST(both_libraries_have_the_version_of_the_headers) {
    rp_version_info client;
    rp_version_info server;
    assert_int_equal(rp_version(&client), RP_OK);
    assert_int_equal(rp_server_version(&server), RP_OK);
    assert_memory_equal(&client, &server, offsetof(rp_version_info, features));
    assert_int_equal(client.features, RP_FEATURE_UDP | RP_FEATURE_DISPLAY);
    assert_int_equal(server.features, RP_FEATURE_UDP);
    assert_int_equal(client.minor, RP_VERSION_MINOR);
    assert_int_equal(client.abi, RP_ABI_VERSION);
    assert_true(client.protocol > 0 && client.rules > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_is_closed_once_however_it_ends),
        cmocka_unit_test(both_libraries_have_the_version_of_the_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
