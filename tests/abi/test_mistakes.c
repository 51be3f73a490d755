// Every public function, called with handles and in states that are wrong.
#include "abi/calls.h"
#include "abi/ledger.h"

#include <stdio.h>

static _Alignas(max_align_t) uint8_t scratch[1 << 14];

static uint32_t make(const public_call *call, call_arguments given) {
    memset(scratch, 0, sizeof scratch);
    return call->call(&given);
}

static bool is_named(const public_call *call, const char *part) {
    return strstr(call->name, part) != NULL;
}

// These are there to be called after a mistake, take NULL for a default, or say no with a value.
static bool answers_anyway(const public_call *call) {
    return is_named(call, "rp_client_error") || is_named(call, "rp_art_create") ||
           is_named(call, "rp_client_obstacle");
}

// Of all the functions that take such a handle first; of any, for NULL.
static void assert_refused(call_arguments given, const char *handle, rp_result expected) {
    int count = 0;
    for (const public_call *call = public_calls; call->name != NULL; call++) {
        bool is_meant = handle != NULL ? strcmp(call->handle, handle) == 0 : *call->handle != '\0';
        if (!is_meant || (expected == RP_ERROR_MEMORY && is_named(call, "_destroy"))) {
            continue;
        }
        uint32_t answer = make(call, given);
        if (!answers_anyway(call) && answer != (call->gives_result ? expected : 0)) {
            fail_msg("%s gave %u", call->name, answer);
        }
        count++;
    }
    assert_true(count > 0);
}

static call_arguments open_all(venue *place, const rp_context_options *options) {
    *place = venue_open(STARTER_GAME);
    call_arguments live = {.context = rp_context_create(options), .server = place->server};
    live.client = client_in(live.context);
    live.art = rp_art_create(live.context);
    live.director = rp_director_create(live.client, live.art, "cameras.json");
    live.server_game = rp_server_game_load(
        &(rp_server_game_options){.size = sizeof(rp_server_game_options), .folder = STARTER_GAME},
        NULL);
    assert_non_null(live.director);
    return live;
}

static void destroy_all(call_arguments live) {
    for (const public_call *call = public_calls; call->name != NULL; call++) {
        if (is_named(call, "_destroy")) {
            make(call, live);
        }
    }
}

TEST(null_is_refused) {
    assert_refused((call_arguments){0}, NULL, RP_ERROR_HANDLE);
    assert_refused((call_arguments){.pointer = scratch, .size = 1}, NULL, RP_ERROR_HANDLE);
    assert_int_equal(rp_client_error_code(NULL), RP_ERROR_HANDLE);
}

TEST(a_stale_handle_is_refused_although_its_memory_has_a_new_owner) {
    venue place;
    call_arguments stale = open_all(&place, NULL);
    destroy_all(stale);
    call_arguments live = open_all(&place, NULL);
    stale.pointer = scratch;
    assert_refused(stale, NULL, RP_ERROR_HANDLE);
    assert_null(client_in(stale.context));
    assert_null(rp_art_create(stale.context));
    assert_null(rp_director_create(live.client, stale.art, ""));
    rp_server_error error;
    rp_server_options options = {.size = sizeof options, .game = stale.server_game};
    assert_null(rp_server_create(&options, &error));
    assert_int_equal(error.code, RP_ERROR_HANDLE);

    assert_int_equal(venue_join(&place, live.client), RP_OK);
    rp_client_destroy(live.client);
    rp_director_view view = {.field_of_view = 1};
    assert_int_equal(rp_director_update(live.director, 0, 0, &view, &view), RP_ERROR_HANDLE);
    destroy_all(live);
}

TEST(a_handle_of_another_type_is_refused) {
    venue place;
    call_arguments live = open_all(&place, NULL);
    assert_refused((call_arguments){.context = (void *)live.client,
                                    .client = (void *)live.art,
                                    .art = (void *)live.director,
                                    .director = (void *)live.context,
                                    .server_game = (void *)live.server,
                                    .server = (void *)scratch},
                   NULL, RP_ERROR_HANDLE);
    destroy_all(live);
}

static void call_wildly(call_arguments given) {
    const uint32_t wholes[] = {0, 1, rp_client_body(given.client), INT32_MAX, UINT32_MAX};
    const float reals[] = {0, -1, NAN, INFINITY, 1e30F};
    for (size_t turn = 0; turn < 100; turn++) {
        given.pointer = turn % 2 == 0 ? NULL : scratch;
        given.size = turn / 2 % 2;
        given.whole = wholes[turn / 4 % 5];
        given.real = reals[turn / 20];
        for (const public_call *call = public_calls; call->name != NULL; call++) {
            bool comes_or_goes = is_named(call, "_destroy") || is_named(call, "_disconnect") ||
                                 is_named(call, "_create") || is_named(call, "rp_client_art");
            if (!comes_or_goes && !is_named(call, "_update")) {
                make(call, given);
            }
        }
    }
}

TEST(wild_arguments_do_no_harm_in_any_state) {
    venue place;
    call_arguments live = open_all(&place, NULL);
    call_wildly(live);
    assert_int_equal(venue_join(&place, live.client), RP_OK);
    while (rp_client_body(live.client) == 0) {
        call_wildly(live);
        assert_int_equal(venue_frame(&place, live.client), RP_OK);
        assert_true(place.now < 5);
    }
    call_wildly(live);
    assert_int_equal(rp_client_connection(live.client), RP_PLAYING);
    rp_client_disconnect(live.client);
    call_wildly(live);
    assert_int_equal(rp_client_find(live.client, RP_KIND_TAG, "No.Such"), 0);
    assert_int_equal(rp_client_error_code(live.client), RP_ERROR_UNKNOWN_ID);
    destroy_all(live);
}

TEST(once_memory_has_run_out_every_call_says_so) {
    ledger book = {0};
    rp_context_options options = ledger_options(&book);
    venue place;
    call_arguments live = open_all(&place, &options);
    book.fails_at = book.asked_count + 1;
    assert_int_equal(venue_join(&place, live.client), RP_ERROR_MEMORY);
    book.fails_at = book.asked_count + 1;
    assert_int_equal(rp_art_add(live.art, "a", "b", 1), RP_ERROR_MEMORY);
    assert_refused(live, "client", RP_ERROR_MEMORY);
    assert_refused(live, "context", RP_ERROR_MEMORY);
    assert_refused(live, "art", RP_ERROR_MEMORY);
    assert_refused(live, "director", RP_ERROR_MEMORY);
    destroy_all(live);
    assert_int_equal(book.blocks_out, 0);
}

typedef struct {
    call_arguments live;
    char lines[512];
} diary;

static void meddle(void *context, rp_severity severity, const char *line) {
    diary *self = context;
    size_t used = strlen(self->lines);
    snprintf(self->lines + used, sizeof self->lines - used, "%u %s\n", severity, line);
    assert_refused(self->live, "client", RP_ERROR_IN_CALLBACK);
    assert_refused(self->live, "context", RP_ERROR_IN_CALLBACK);
}

TEST(the_log_hears_of_the_visit_and_cannot_call_back) {
    diary notes = {0};
    venue place;
    notes.live =
        open_all(&place, &(rp_context_options){
                             .size = sizeof(rp_context_options), .context = &notes, .log = meddle});
    rp_client_press(notes.live.client, 1);
    venue_join(&place, notes.live.client);
    venue_wait_for_body(&place, notes.live.client);
    rp_server_destroy(place.server);
    venue_frame(&place, notes.live.client);
    assert_contains(notes.lines, "3 rp_client_press: the client has not joined a game\n"
                                 "1 connecting\n1 connected\n2 the server ");
    destroy_all(notes.live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_refused),
        cmocka_unit_test(a_stale_handle_is_refused_although_its_memory_has_a_new_owner),
        cmocka_unit_test(a_handle_of_another_type_is_refused),
        cmocka_unit_test(wild_arguments_do_no_harm_in_any_state),
        cmocka_unit_test(once_memory_has_run_out_every_call_says_so),
        cmocka_unit_test(the_log_hears_of_the_visit_and_cannot_call_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
