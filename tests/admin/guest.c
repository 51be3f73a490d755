#include "admin/guest.h"

#include <time.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 5000, POLLS = 12000 };

const char *guest_write_game(test_lab *lab, const char *match) {
    lab_write(lab, "yard/game.json",
              rp_arena_format(&lab->arena,
                              "{`format`: 1, `name`: `yard`, `match`: {%s `seconds`: 3600}}",
                              match));
    return "yard";
}

const char *guest_token(const api_server *server, const char *terms) {
    return api_text(api_expect(server, "POST /v1/tokens", terms, 201), "token");
}

rp_client *guest_dial(const char *token) {
    rp_client *guest = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    const rp_join_options options = {.size = sizeof options, .token = token};
    assert_int_equal(rp_client_join(guest, &options), RP_OK);
    return guest;
}

rp_client *guest_join(const api_server *server, const char *terms) {
    rp_client *guest = guest_dial(guest_token(server, terms));
    guest_await(guest, RP_EVENT_CONNECTED);
    return guest;
}

void guest_update(rp_client *guest) {
    struct timespec now;
    usleep(POLL_MICROSECONDS);
    clock_gettime(CLOCK_MONOTONIC, &now);
    rp_client_update(guest, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
}

rp_event guest_await(rp_client *guest, rp_event_kind kind) {
    rp_event event = {0};
    for (int poll = 0; poll < POLLS; poll++) {
        while (rp_client_poll(guest, &event)) {
            if (event.kind == kind) {
                return event;
            }
            if (event.kind == RP_EVENT_DISCONNECTED) {
                fail_msg("the guest was disconnected: %s", event.disconnect.text);
            }
        }
        guest_update(guest);
    }
    fail_msg("the event %d never came", kind);
    return event;
}

void guest_expect_parting(rp_client *guest, rp_disconnect_reason reason) {
    assert_int_equal(guest_await(guest, RP_EVENT_DISCONNECTED).disconnect.reason, reason);
    rp_client_destroy(guest);
}
