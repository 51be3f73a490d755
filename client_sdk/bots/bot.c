#include "bot.h"

#include <stdio.h>

static const double tally_seconds = 0.25;
static const double longest_join_seconds = 120;

// The reason may be the server's, and is bound for a terminal.
static void note_trouble(rp_bot *bot, const char *preface, const char *reason) {
    snprintf(bot->trouble, sizeof bot->trouble, "%s%s", preface, reason);
    for (char *at = bot->trouble; *at != '\0'; at++) {
        if (*at < ' ' || *at > '~') {
            *at = '?';
        }
    }
}

static void hang_up(rp_bot *bot) {
    rp_client_destroy(bot->client);
    bot->client = NULL;
}

void rp_bot_give_up(rp_bot *bot, const char *reason) {
    bool was_playing = bot->phase == RP_BOT_PLAYING;
    note_trouble(bot, was_playing ? "dropped: " : "failed to join: ", reason);
    bot->phase = was_playing ? RP_BOT_DROPPED : RP_BOT_FAILED;
    hang_up(bot);
}

void rp_bot_join(rp_bot *bot, double now) {
    rp_bot_commons *commons = bot->commons;
    char name[32];
    snprintf(name, sizeof name, "bot %u", bot->number + 1);
    bot->client = rp_client_create(&(rp_client_options){
        .size = sizeof(rp_client_options), .name = name, .context = commons->context});
    bot->mind = (rp_mind){.dice = {(uint64_t)commons->options->seed << 32 | bot->number},
                          .is_duelling = commons->options->duellists != NULL,
                          .hands.lore = &commons->lore};
    bot->phase = RP_BOT_JOINING;
    bot->dialled_at = now;
    rp_impairment impairment = rp_bots_impairment(commons->options, bot->number);
    const char *fault = rp_bots_are_impaired(commons->options) &&
                                rp_client_impair(bot->client, &impairment) != RP_OK
                            ? rp_client_error(bot->client)
                            : rp_bots_entry_join(commons->entry, bot->number, bot->client);
    if (fault != NULL) {
        rp_bot_give_up(bot, fault);
    }
}

static void send_message(rp_bot *bot) {
    const rp_bots_options *options = bot->commons->options;
    size_t size = 0;
    const char *text = rp_bots_text(options, bot->number, &size);
    rp_id message = rp_client_find(bot->client, RP_KIND_MESSAGE, options->message);
    if (message == 0 || rp_client_send(bot->client, message, text, size) != RP_OK) {
        note_trouble(bot, "could not send the message: ", rp_client_error(bot->client));
    }
}

static void choose_duellist(rp_bot *bot) {
    size_t size = 0;
    const char *name = rp_bots_duellist(bot->commons->options, bot->number, &size);
    rp_match_info match = {0};
    rp_client_match(bot->client, &match);
    if (match.choose_pawn == 0 ||
        rp_client_send(bot->client, match.choose_pawn, name, size) != RP_OK) {
        note_trouble(bot, "could not choose a pawn: ", "The game has no message for that.");
    }
}

// A match counts only if the bot saw some of it.
static void follow_match(rp_bot *bot) {
    rp_match_info match = {0};
    rp_client_match(bot->client, &match);
    bot->ended_matches += bot->is_in_match && match.phase == RP_MATCH_ENDED;
    bot->is_in_match = match.phase == RP_MATCH_PLAYING;
    if (match.needs_ready && match.phase == RP_MATCH_LOBBY) {
        rp_client_set_ready(bot->client, true);
    }
}

static void begin_play(rp_bot *bot, double now) {
    bot->phase = RP_BOT_PLAYING;
    bot->tallied_at = now;
    rp_client_stats(bot->client, &bot->stats);
    follow_match(bot);
    if (bot->commons->options->message != NULL) {
        send_message(bot);
    }
    if (bot->commons->options->duellists != NULL) {
        choose_duellist(bot);
    }
}

static void tally(rp_bot *bot, double now) {
    rp_tally_sample(&bot->commons->tally, bot->client, &bot->stats, now - bot->tallied_at);
    bot->tallied_at = now;
}

static void notice(rp_bot *bot, const rp_event *event, double now) {
    switch (event->kind) {
    case RP_EVENT_CONNECTED:
        begin_play(bot, now);
        break;
    case RP_EVENT_DISCONNECTED:
        bot->is_server_absent = event->disconnect.reason == RP_DISCONNECT_UNREACHABLE;
        rp_bot_give_up(bot, event->disconnect.text);
        break;
    case RP_EVENT_MATCH:
        follow_match(bot);
        break;
    case RP_EVENT_MESSAGE_REFUSED:
        note_trouble(bot, "had the message refused: ", event->message.bytes);
        break;
    default:
        rp_tally_notice(&bot->commons->tally, bot->client, event);
        rp_standings_note_use(&bot->commons->standings, bot->client, event);
        rp_standings_note_kill(&bot->commons->standings, bot->client, event);
        rp_mind_notice(&bot->mind, event);
    }
}

void rp_bot_update(rp_bot *bot, double now) {
    if (bot->client == NULL) {
        return;
    }
    if (bot->phase == RP_BOT_PLAYING) {
        rp_mind_play(&bot->mind, bot->client, now);
    }
    rp_client_update(bot->client, now);
    for (rp_event event; bot->client != NULL && rp_client_poll(bot->client, &event);) {
        notice(bot, &event, now);
    }
    if (bot->phase == RP_BOT_PLAYING && now >= bot->tallied_at + tally_seconds) {
        tally(bot, now);
    } else if (bot->phase == RP_BOT_JOINING && now >= bot->dialled_at + longest_join_seconds) {
        rp_bot_give_up(bot, "Joining took more than two minutes.");
    }
}

void rp_bot_leave(rp_bot *bot, double now) {
    if (bot->phase == RP_BOT_PLAYING) {
        tally(bot, now);
    }
    hang_up(bot);
}
