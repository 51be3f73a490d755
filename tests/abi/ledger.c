#include "abi/ledger.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void branch(ledger *self) {
    pid_t copy = fork();
    if (copy == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        self->branches = false;
        self->fails_at = self->asked_count + 1;
        return;
    }
    int status = 0;
    assert_int_equal(waitpid(copy, &status, 0), copy);
    if (status != 0) {
        fail_msg("the failure of allocation %u was not survived", self->asked_count + 1);
    }
}

static void *allocate(void *context, size_t size) {
    ledger *self = context;
    if (self->branches) {
        branch(self);
    }
    if (++self->asked_count == self->fails_at) {
        return NULL;
    }
    self->bytes_out += size;
    self->blocks_out++;
    return memset(aligned_alloc(16, (size + 15) / 16 * 16), 0xa5, size);
}

static void release(void *context, void *memory, size_t size) {
    ledger *self = context;
    self->bytes_out -= size;
    self->blocks_out--;
    free(memory);
}

rp_context_options ledger_options(ledger *self) {
    return (rp_context_options){.size = sizeof(rp_context_options),
                                .context = self,
                                .allocate = allocate,
                                .release = release};
}

venue venue_open(const char *folder) {
    rp_server_error error = {0};
    rp_server_game *game = rp_server_game_load(
        &(rp_server_game_options){
            .size = sizeof(rp_server_game_options), .folder = folder, .sends_art = true},
        &error);
    assert_string_equal(error.text, "");
    venue self = {.server = rp_server_create(
                      &(rp_server_options){.size = sizeof(rp_server_options), .game = game}, NULL)};
    rp_server_game_destroy(game);
    assert_non_null(self.server);
    return self;
}

rp_result venue_join(const venue *self, rp_client *client) {
    rp_link link = {.size = sizeof link};
    assert_true(rp_server_open_link(self->server, &link, NULL));
    return rp_client_join_link(client, &link);
}

rp_result venue_frame(venue *self, rp_client *client) {
    self->now += 1.0 / 30;
    rp_server_update(self->server, self->now);
    return rp_client_update(client, self->now);
}

void venue_wait_for_body(venue *self, rp_client *client) {
    for (int frame = 0; rp_client_body(client) == 0; frame++) {
        assert_in_range(frame, 0, 300);
        assert_int_equal(venue_frame(self, client), RP_OK);
    }
}

rp_client *client_in(rp_context *context) {
    return rp_client_create(
        &(rp_client_options){.size = sizeof(rp_client_options), .context = context});
}
