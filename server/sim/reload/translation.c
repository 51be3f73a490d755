// A client goes on in the former edition until the first snapshot of the present one reaches it.
#include "game/renumbering.h"
#include "sim/parts.h"

static rp_renumbering from_former(const rp_session *session) {
    return (rp_renumbering){session->editions.former.game, session->wire.game};
}

static void renumber_inputs(const rp_renumbering *games, rp_input_packet *inputs) {
    inputs->has_forecast = false;
    for (uint32_t index = 0; index < inputs->control_count; index++) {
        inputs->controls[index].held = rp_renumber_buttons(games, inputs->controls[index].held);
    }
    for (uint32_t index = 0; index < inputs->command_count; index++) {
        rp_renumber_command(games, &inputs->commands[index]);
    }
}

static bool covers(const rp_staging *staging, uint64_t tick) {
    return staging->game != NULL && (staging->number == 0 || tick > staging->switch_tick);
}

// A packet is in the edition of the snapshot that it acknowledges.
rp_sent_form rp_reload_read_inputs(const rp_session *session, const rp_arrival *packet,
                                   rp_input_packet *inputs) {
    const rp_succession *editions = &session->editions;
    rp_wire wire = session->wire;
    uint64_t tick =
        editions->present.number == 0
            ? 0
            : (uint64_t)rp_inputs_acknowledged(&wire, packet->bytes, packet->size) * wire.interval;
    bool is_former = !covers(&editions->present, tick);
    if (is_former && !covers(&editions->former, tick)) {
        return RP_SENT_OUTDATED;
    }
    wire.game = is_former ? editions->former.game : wire.game;
    const rp_inbox *inbox = &session->seats[packet->connection].player->inbox;
    if (!rp_inputs_read_after(&wire, inputs, packet->bytes, packet->size,
                              rp_inbox_known_tick(inbox, rp_session_now(session)))) {
        return RP_SENT_MALFORMED;
    }
    if (is_former) {
        rp_renumbering games = from_former(session);
        renumber_inputs(&games, inputs);
    }
    return RP_SENT_READABLE;
}

rp_sent_form rp_reload_read_message(const rp_session *session, rp_game_message *message) {
    const rp_succession *editions = &session->editions;
    uint32_t edition = message->sender;
    if (editions->present.number == 0 || edition == editions->present.number) {
        return message->message < session->wire.game->message_names.list.count ? RP_SENT_READABLE
                                                                               : RP_SENT_MALFORMED;
    }
    if (editions->former.game == NULL || edition != editions->former.number) {
        return RP_SENT_OUTDATED;
    }
    rp_renumbering games = from_former(session);
    message->message = RP_RENUMBER(&games, message_names, message->message);
    return message->message != RP_NONE ? RP_SENT_READABLE : RP_SENT_OUTDATED;
}
