// A real server, run as the records on standard input ask.
// Usage: host GAME_FOLDER
#include "records.h"

#include <riposte/server.h>

typedef struct {
    rp_server_game *game;
    rp_server *server;
    rp_link link; // zeroed if the server listens
    uint32_t frame;
} host;

static void end_session(host *self) {
    if (self->link.close != NULL) {
        self->link.close(self->link.context);
    }
    rp_server_destroy(self->server);
    *self = (host){.game = self->game};
}

static void begin_session(host *self, char *mode) {
    end_session(self);
    char *space = strchr(mode, ' ');
    require(space != NULL, "a session is asked for as MODE LEVEL");
    *space = '\0';
    rp_server_options options = {
        .size = sizeof options, .game = self->game, .mode = mode, .level = space + 1, .seed = 1};
    rp_server_error error;
    self->server = rp_server_create(&options, &error);
    require(self->server != NULL, error.text);
}

static void open_link(host *self) {
    rp_server_error error;
    self->link.size = sizeof self->link;
    require(rp_server_open_link(self->server, &self->link, &error), error.text);
}

static void listen_and_tell(const host *self) {
    rp_server_listen_options options = {.size = sizeof options, .address = "127.0.0.1:0"};
    rp_server_error error;
    require(rp_server_listen(self->server, &options, &error), error.text);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", rp_server_describe(self->server).port);
    write_record(RECORD_BEGIN_LISTENING, 0, address, strlen(address));
}

static void run_frame(host *self) {
    const rp_link *link = &self->link;
    if (link->flush != NULL) {
        link->flush(link->context);
    }
    rp_server_update(self->server, (double)self->frame++ / FRAME_RATE);
    rp_link_message message = {0};
    while (link->receive != NULL && link->receive(link->context, &message)) {
        write_record(message.kind, message.lane, message.bytes, message.size);
        message = (rp_link_message){0};
    }
    write_record(RECORD_FRAME, 0, NULL, 0);
}

static void obey(host *self, record *asked) {
    if (asked->kind == RP_LINK_PACKET) {
        self->link.send(self->link.context, asked->lane, asked->bytes, asked->size);
    } else if (asked->kind == RECORD_FRAME) {
        run_frame(self);
    } else {
        begin_session(self, (char *)asked->bytes);
        if (asked->kind == RECORD_BEGIN_LINKED) {
            open_link(self);
        } else {
            listen_and_tell(self);
        }
    }
}

int main(int count, char **arguments) {
    require(count == 2, "usage: host GAME_FOLDER");
    rp_server_game_options options = {.size = sizeof options, .folder = arguments[1]};
    rp_server_error error;
    host self = {.game = rp_server_game_load(&options, &error)};
    require(self.game != NULL, error.text);
    for (record asked; read_record(&asked); fflush(stdout)) {
        obey(&self, &asked);
    }
    end_session(&self);
    rp_server_game_destroy(self.game);
    return 0;
}
