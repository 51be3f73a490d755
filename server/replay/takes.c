#include "replay/takes.h"

#include "net/inputs.h"
#include "net/letters.h"
#include "replay/journal.h"

#include <stdlib.h>

typedef struct {
    uint32_t connection;
    char player[RP_MAX_PLAYER_NAME_BYTES + 1];
    uint32_t first_tick;
    uint32_t last_tick;
    uint32_t last_sequence;
    RP_LIST(rp_take_move) moves;
    RP_LIST(rp_take_command) commands;
} open_take;

typedef struct {
    const char *player;
    rp_arena *arena;
    rp_takes *takes;
    rp_wire wire;
    RP_LIST(open_take) open;
} cutter;

static bool is_wanted(const cutter *self, const open_take *take) {
    return self->takes->count < RP_MAX_TAKES &&
           (self->player == NULL || strcmp(self->player, take->player) == 0);
}

static float seconds_at(const cutter *self, const open_take *take, uint32_t tick) {
    return (float)(int32_t)(tick - take->first_tick) / (float)self->wire.tick_rate;
}

static const void *keep(const cutter *self, const void *items, size_t size) {
    return size > 0 ? rp_arena_copy(self->arena, items, size) : NULL;
}

static void close_take(cutter *self, open_take *take) {
    float seconds = seconds_at(self, take, take->last_tick);
    if (is_wanted(self, take) && seconds >= 1) {
        self->takes->items[self->takes->count++] = (rp_take){
            .player = rp_arena_format(self->arena, "%s", take->player),
            .seconds = seconds,
            .moves = keep(self, take->moves.items, take->moves.count * sizeof(rp_take_move)),
            .move_count = take->moves.count,
            .commands =
                keep(self, take->commands.items, take->commands.count * sizeof(rp_take_command)),
            .command_count = take->commands.count};
    }
    free(take->moves.items);
    free(take->commands.items);
    *take = (open_take){.connection = take->connection};
}

// NULL if there are more connections than any session has.
static open_take *take_of(cutter *self, uint32_t connection) {
    const uint32_t most_connections = 4096;
    for (uint32_t index = 0; index < self->open.count; index++) {
        if (self->open.items[index].connection == connection) {
            return &self->open.items[index];
        }
    }
    if (self->open.count == most_connections) {
        return NULL;
    }
    *RP_LIST_PUSH(self->open) = (open_take){.connection = connection};
    return &self->open.items[self->open.count - 1];
}

static void add_moves(const cutter *self, open_take *take, const rp_input_packet *packet) {
    for (uint32_t age = packet->control_count; age-- > 0;) {
        uint32_t tick = packet->newest_tick - age;
        if (take->moves.count == 0) {
            take->first_tick = tick;
        } else if (tick <= take->last_tick) {
            continue;
        }
        take->last_tick = tick;
        *RP_LIST_PUSH(take->moves) =
            (rp_take_move){seconds_at(self, take, tick), packet->controls[age].steering};
    }
}

static const char *name_subject(const cutter *self, const rp_command *command) {
    const rp_rules *rules = &self->wire.game->rules;
    const rp_names *names = &rules->button_names;
    if (command->kind == RP_COMMAND_ACTIVATE) {
        names = &rules->ability_names;
    } else if (command->kind == RP_COMMAND_ACTIVATE_TAG) {
        names = &rules->tag_names;
    }
    return rp_arena_format(self->arena, "%s", names->list.items[command->subject].text);
}

static void add_commands(const cutter *self, open_take *take, const rp_input_packet *packet) {
    for (uint32_t index = 0; index < packet->command_count; index++) {
        const rp_command *command = &packet->commands[index];
        if (command->sequence > take->last_sequence && command->kind != RP_COMMAND_NOTHING) {
            take->last_sequence = command->sequence;
            *RP_LIST_PUSH(take->commands) = (rp_take_command){
                seconds_at(self, take, command->tick), command->kind, name_subject(self, command)};
        }
    }
}

static void note_inputs(const cutter *self, open_take *take, const rp_arrival *arrival) {
    rp_input_packet packet;
    if (!is_wanted(self, take) ||
        !rp_inputs_read(&self->wire, &packet, arrival->bytes, arrival->size)) {
        return;
    }
    if (take->moves.count == 0 ||
        packet.newest_tick - take->first_tick <= RP_MAX_TAKE_SECONDS * self->wire.tick_rate) {
        add_moves(self, take, &packet);
        add_commands(self, take, &packet);
    }
}

// A token's name stands above the client's.
static void note_letter(open_take *take, const rp_arrival *arrival) {
    rp_letter letter;
    if (take->player[0] == '\0' && rp_letter_read(&letter, arrival->bytes, arrival->size) &&
        letter.kind == RP_LETTER_HELLO && rp_hello_is_current(&letter.hello)) {
        memcpy(take->player, letter.hello.name, sizeof take->player);
    }
}

static void note_record(cutter *self, const rp_record *record) {
    rp_journal_arrival read = {0};
    bool is_arrival = record->kind >= RP_JOURNAL_OPENED && record->kind <= RP_JOURNAL_CLOSED;
    open_take *take = is_arrival && rp_journal_read_arrival(record, &read)
                          ? take_of(self, read.arrival.connection)
                          : NULL;
    if (take == NULL) {
        return;
    }
    if (record->kind != RP_JOURNAL_PACKET) {
        close_take(self, take);
        memcpy(take->player, read.credentials.name, sizeof take->player);
    } else if (read.arrival.lane == RP_LANE_STATE) {
        note_inputs(self, take, &read.arrival);
    } else if (read.arrival.lane == RP_LANE_MESSAGES) {
        note_letter(take, &read.arrival);
    }
}

static bool read_journal(cutter *self, rp_replay_file *file, uint32_t stage) {
    uint32_t end = rp_replay_find(file, RP_CHUNK_STAGE, stage + 1);
    rp_bytes body = {0};
    bool is_read = true;
    for (uint32_t index = rp_replay_find(file, RP_CHUNK_JOURNAL, 0); is_read && index < end;
         index = rp_replay_find(file, RP_CHUNK_JOURNAL, index + 1)) {
        is_read = rp_replay_load(file, index, &body);
        rp_record_reader reader = rp_records_in(&body);
        for (rp_record record; is_read && rp_record_read(&reader, &record);) {
            note_record(self, &record);
        }
    }
    for (uint32_t index = 0; index < self->open.count; index++) {
        close_take(self, &self->open.items[index]);
    }
    free(self->open.items);
    free(body.items);
    return is_read;
}

bool rp_replay_read_takes(rp_replay_file *file, const char *player, rp_arena *arena,
                          rp_takes *takes) {
    *takes = (rp_takes){RP_ARENA_NEW(arena, rp_take, RP_MAX_TAKES), 0};
    if (file->heading.protocol != RP_PROTOCOL_VERSION) {
        return rp_replay_fail(file, "its inputs are in protocol %u, but this program has %d",
                              file->heading.protocol, RP_PROTOCOL_VERSION);
    }
    uint32_t stage = rp_replay_find(file, RP_CHUNK_STAGE, 0);
    rp_legend legend = {0};
    rp_replay_games games = {0};
    const rp_replay_game *found = rp_replay_load_legend(file, stage, &legend)
                                      ? rp_replay_find_game(file, &games, legend.terms.game_hash)
                                      : NULL;
    bool is_read = found != NULL;
    if (is_read) {
        cutter self = {
            .player = player,
            .arena = arena,
            .takes = takes,
            .wire = rp_wire_of(found->game, legend.terms.slot_count, legend.terms.tick_rate)};
        is_read = read_journal(&self, file, stage);
    }
    rp_replay_games_release(&games);
    rp_legend_release(&legend);
    return is_read;
}
