#include "fuzz/ends.h"

#include "hostile/frontend.h"
#include "hostile/mock.h"
#include "soak/soak.h"
#include "src/context.h"

static const table *shared_game(void) {
    static table *game;
    if (game == NULL) {
        game = table_load(&(table_options){.add_files = soak_lay_over_sample});
        game->bundle = rp_files_pack(&game->files);
    }
    return game;
}

// It holds the game, so that no client has to fetch or compile it.
static rp_context *shared_context(void) {
    static rp_context *context;
    if (context == NULL) {
        char error[RP_ERROR_TEXT_BYTES];
        context = rp_context_create(NULL);
        rp_context_load_game(rp_inner_context_of(context), &shared_game()->bundle, error,
                             sizeof error);
    }
    return context;
}

// Within a client's call, the memory must not come from that client's heap.
static void keep_packet(rp_delay_line *line, rp_lane lane, const uint8_t *bytes, size_t size) {
    FUZZ_REQUIRE(size >= 1 && size <= RP_MAX_PACKET_BYTES);
    rp_guard *guard = rp_guard_suspend();
    rp_delay_line_put(
        line, 0,
        &(rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size});
    rp_guard_resume(guard);
}

static void server_sends(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    (void)connection;
    keep_packet(&((server_end *)context)->sent, lane, bytes, size);
}

static void server_closes(void *context, uint32_t connection, rp_close_reason reason) {
    (void)connection, (void)reason;
    ((server_end *)context)->has_closed = true;
}

void server_end_open(server_end *self, const char *level, const char *pawn) {
    *self = (server_end){0};
    self->session =
        rp_session_create(&(rp_session_options){.game = shared_game()->game,
                                                .bundle = &shared_game()->bundle,
                                                .level = level,
                                                .pawn = pawn,
                                                .max_players = 1,
                                                .max_connections = 2,
                                                .seed = 1,
                                                .outlet = {self, server_sends, server_closes}});
    rp_session_receive(self->session, &(rp_arrival){.kind = RP_ARRIVAL_OPENED,
                                                    .credentials = &(rp_credentials){.visit = 1}});
}

void server_end_close(server_end *self) {
    rp_session_destroy(self->session);
    rp_delay_line_release(&self->sent);
}

static bool client_receives(void *context, rp_link_message *message) {
    rp_arrival arrival;
    if (!rp_delay_line_take(&((client_end *)context)->received, 0, &arrival)) {
        return false;
    }
    *message = message_of(&arrival);
    return true;
}

static void client_sends(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    keep_packet(&((client_end *)context)->sent, (rp_lane)lane, bytes, size);
}

static void client_closes(void *context) {
    (void)context;
}

void client_end_open(client_end *self) {
    rp_client_options options = {.size = sizeof options, .context = shared_context()};
    *self = (client_end){.player = {.client = rp_client_create(&options), .generator = 1}};
    rp_link link = {.size = sizeof link,
                    .context = self,
                    .receive = client_receives,
                    .send = client_sends,
                    .close = client_closes};
    FUZZ_REQUIRE(rp_client_join_link(self->player.client, &link) == RP_OK);
    rp_delay_line_put(&self->received, 0, &(rp_arrival){.kind = RP_ARRIVAL_OPENED});
}

void client_end_close(client_end *self) {
    rp_client_destroy(self->player.client);
    rp_delay_line_release(&self->received);
    rp_delay_line_release(&self->sent);
}

void client_end_tick(client_end *self) {
    rp_client *client = self->player.client;
    self->now += 1.0 / MOCK_TICK_RATE;
    rp_client_update(client, self->now);
    for (rp_event event; rp_client_poll(client, &event);) {
        frontend_hear(client, &event);
    }
    for (int presses = 0; presses < 4 && rp_client_body(client) != 0; presses++) {
        play_at_random(&self->player);
    }
}

bool packet_of_part(const rp_file *part, rp_arrival *packet) {
    uint32_t lane = (uint32_t)(part->path[0] - '0');
    *packet = (rp_arrival){
        .kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = part->bytes, .size = part->size};
    return lane < RP_LANE_COUNT && part->size >= 1 && part->size <= RP_MAX_PACKET_BYTES;
}
