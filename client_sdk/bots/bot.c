#include "bot.h"

#include "clock.h"
#include "complaint.h"

#include <stdio.h>
#include <string.h>

static const double tally_seconds = 0.25;
static const double longest_join_seconds = 120;
static const double kilobits_in_byte = 8.0 / 1000;

static void set_phase(rp_bot *bot, rp_bot_phase phase) {
    bot->commons->in_phase[bot->phase]--;
    bot->commons->in_phase[phase]++;
    bot->phase = phase;
}

// The reason may be the server's, and is bound for a terminal.
static void note_trouble(const rp_bot *bot, rp_total total, const char *preface,
                         const char *reason) {
    rp_bot_commons *commons = bot->commons;
    char trouble[256];
    snprintf(trouble, sizeof trouble, "%s%s", preface, reason);
    rp_bots_make_printable(trouble);
    if (commons->troubles.count < RP_LOAD_MAX_TROUBLES ||
        rp_name_counts_has(&commons->troubles, trouble)) {
        rp_name_counts_add(&commons->troubles, trouble, 1);
    }
    rp_load_record_trouble(commons->record, trouble);
    rp_load_record_count(commons->record, total, 1);
}

static void vacate_seat(rp_bot *bot, double now) {
    rp_client_destroy(bot->client);
    bot->client = NULL;
    bot->replaced_at = now + bot->commons->plan->absence_seconds;
    set_phase(bot, RP_BOT_ABSENT);
}

void rp_bot_give_up(rp_bot *bot, const char *reason, double now) {
    if (bot->phase == RP_BOT_PLAYING) {
        bot->commons->dropped_count++;
        note_trouble(bot, RP_TOTAL_DROPPED, "dropped: ", reason);
    } else {
        bot->commons->failed_count++;
        note_trouble(bot, RP_TOTAL_FAILED, "failed to join: ", reason);
    }
    bot->has_tried = true;
    vacate_seat(bot, now);
}

static void note_silence(rp_bot_commons *commons, const char *reason) {
    if (commons->joined_count + commons->failed_count == 0) {
        snprintf(commons->why_nobody_answered, sizeof commons->why_nobody_answered, "%s", reason);
    }
}

static rp_dice dice_of(const rp_bot *bot) {
    uint64_t seed = bot->commons->plan->seed;
    return (rp_dice){(seed << 32 | bot->seat->number) + ((uint64_t)(bot->visit - 1) << 48)};
}

static bool dial(rp_bot *bot, const rp_bots_pass *pass) {
    const rp_bot_seat *seat = bot->seat;
    char name[32];
    snprintf(name, sizeof name, "bot %u", seat->number + 1);
    bot->client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options),
                                                        .name = name,
                                                        .context = bot->commons->context,
                                                        .is_light = seat->group->is_light,
                                                        .wants_samples = true});
    rp_dice dice = dice_of(bot);
    rp_impairment impairment = rp_seat_impairment(seat, rp_dice_roll(&dice));
    if (rp_seat_is_impaired(seat) && rp_client_impair(bot->client, &impairment) != RP_OK) {
        return false;
    }
    rp_join_options options = {.size = sizeof options, .address = pass->address};
    if (pass->token[0] != '\0') {
        options.token = pass->token;
    } else {
        options.session = seat->session;
        options.is_spectator = seat->group->behaviour == RP_BEHAVIOUR_SPECTATOR;
    }
    return rp_client_join(bot->client, &options) == RP_OK;
}

void rp_bot_take_pass(rp_bot *bot, const rp_bots_pass *pass, double now) {
    if (bot->phase != RP_BOT_AWAITING_PASS || pass->visit != bot->visit) {
        return;
    }
    set_phase(bot, RP_BOT_JOINING);
    if (pass->is_server_absent) {
        note_silence(bot->commons, pass->fault);
    }
    if (pass->fault[0] != '\0') {
        rp_bot_give_up(bot, pass->fault, now);
    } else if (!dial(bot, pass)) {
        rp_bot_give_up(bot, rp_client_error(bot->client), now);
    }
}

void rp_bot_join(rp_bot *bot, double now) {
    set_phase(bot, RP_BOT_AWAITING_PASS);
    bot->asked_at = now;
    bot->outage = (rp_outage){.changes_at = INFINITY};
    rp_bots_pass pass = {.bot = bot->index, .visit = ++bot->visit};
    if (rp_bots_entry_ask(bot->commons->entry, bot->seat, &pass)) {
        rp_bot_take_pass(bot, &pass, now);
    }
}

static void send_message(const rp_bot *bot, const rp_load_plan_message *message) {
    const char *text = message->texts.items[bot->seat->turn % message->texts.count];
    rp_id id = rp_client_find(bot->client, RP_KIND_MESSAGE, message->name);
    if (id == 0 || rp_client_send(bot->client, id, text, strlen(text)) != RP_OK) {
        note_trouble(bot, RP_TOTAL_FAILED,
                     "could not send the message: ", rp_client_error(bot->client));
    }
}

static void choose_duellist(const rp_bot *bot) {
    const char *name = rp_seat_duellist(bot->seat, bot->commons->plan);
    rp_match_info match = {0};
    rp_client_match(bot->client, &match);
    if (match.choose_pawn == 0 ||
        rp_client_send(bot->client, match.choose_pawn, name, strlen(name)) != RP_OK) {
        note_trouble(bot, RP_TOTAL_FAILED,
                     "could not choose a pawn: ", "The game has no message for that.");
    }
}

// A match counts only if the bot saw some of it.
static void follow_match(rp_bot *bot) {
    rp_match_info match = {0};
    rp_client_match(bot->client, &match);
    bot->ended_matches += bot->is_in_match && match.phase == RP_MATCH_ENDED;
    bot->is_in_match = match.phase == RP_MATCH_PLAYING;
    if (bot->ended_matches > bot->commons->ended_matches) {
        bot->commons->ended_matches = bot->ended_matches;
    }
    if (match.needs_ready && match.phase == RP_MATCH_LOBBY) {
        rp_client_set_ready(bot->client, true);
    }
}

static void note_joining(rp_bot *bot, double now) {
    rp_bot_commons *commons = bot->commons;
    set_phase(bot, RP_BOT_PLAYING);
    bot->has_tried = true;
    bot->is_in_match = false;
    bot->outage = rp_outage_schedule(bot->seat, dice_of(bot), now);
    commons->joined_count++;
    rp_load_record_count(commons->record, RP_TOTAL_JOINED, 1);
    rp_load_record_sample(commons->record, RP_MEASURE_JOIN_MS, 1000 * (now - bot->asked_at));
}

// A server of replays has its clients begin afresh after each seek.
static void begin_play(rp_bot *bot, double now) {
    rp_bot_commons *commons = bot->commons;
    const rp_load_plan_group *group = bot->seat->group;
    if (bot->phase != RP_BOT_PLAYING) {
        note_joining(bot, now);
    }
    bot->conduct = rp_conduct_begin(commons->plan, bot->seat, &commons->lore, dice_of(bot), now);
    if (!rp_conduct_fits(&bot->conduct, bot->client)) {
        note_trouble(bot, RP_TOTAL_FAILED,
                     "could not play the replay: ", rp_client_error(bot->client));
    }
    bot->tallied_at = now;
    bot->this_second = (rp_tally){0};
    rp_client_stats(bot->client, &bot->stats);
    commons->tick_rate = bot->stats.tick_rate;
    follow_match(bot);
    for (uint32_t index = 0; index < group->message_count; index++) {
        send_message(bot, &group->messages[index]);
    }
    if (commons->plan->duellists.count > 0) {
        choose_duellist(bot);
    }
}

// A planned outage says nothing of the server.
static void measure(const rp_bot *bot, rp_measure kind, double value) {
    if (bot->outage.phase == RP_OUTAGE_NONE) {
        rp_load_record_sample(bot->commons->record, kind, value);
    }
}

static void measure_second(rp_bot *bot) {
    const rp_tally *second = &bot->this_second;
    measure(bot, RP_MEASURE_DOWN_KBPS,
            kilobits_in_byte * rp_tally_mean(second, RP_TALLY_BYTES_DOWN));
    measure(bot, RP_MEASURE_UP_KBPS, kilobits_in_byte * rp_tally_mean(second, RP_TALLY_BYTES_UP));
    measure(bot, RP_MEASURE_ROUND_TRIP_MS, 1000 * (double)bot->stats.round_trip_seconds);
    bot->this_second = (rp_tally){0};
}

static void tally(rp_bot *bot, double now) {
    rp_tally stretch = {0};
    rp_tally_sample(&stretch, bot->client, &bot->stats, now - bot->tallied_at);
    bot->tallied_at = now;
    if (bot->seat->group->is_light) {
        stretch.of[RP_TALLY_TICKS] = 0; // it predicts none
    }
    if (bot->outage.phase != RP_OUTAGE_NONE) {
        stretch.of[RP_TALLY_SNAPSHOTS_LOST] = 0;
    }
    rp_tally_add(&bot->commons->tally, &stretch, 1);
    rp_tally_add(&bot->this_second, &stretch, 1);
    if (bot->this_second.of[RP_TALLY_SECONDS] >= 1) {
        measure_second(bot);
    }
}

static void take_sample(const rp_bot *bot, const rp_sample_event *sample) {
    switch (sample->kind) {
    case RP_SAMPLE_CONFIRMATION:
        measure(bot, RP_MEASURE_CONFIRMATION_MS, 1000 * sample->value);
        break;
    case RP_SAMPLE_SNAPSHOT_AGE:
        measure(bot, RP_MEASURE_SNAPSHOT_AGE_MS, 1000 * sample->value);
        break;
    case RP_SAMPLE_SNAPSHOT_GAP:
        measure(bot, RP_MEASURE_SNAPSHOT_GAP_MS, 1000 * sample->value);
        break;
    case RP_SAMPLE_CORRECTION:
        measure(bot, RP_MEASURE_CORRECTION_CM, 100 * sample->value);
        break;
    default:
        break;
    }
}

static void notice_play(rp_bot *bot, const rp_event *event, double now) {
    rp_bot_commons *commons = bot->commons;
    rp_tally_notice(&commons->tally, bot->client, event);
    if (!bot->seat->group->is_light) {
        rp_standings_note_use(&commons->standings, bot->client, event);
        rp_standings_note_kill(&commons->standings, bot->client, event);
    }
    rp_conduct_notice(&bot->conduct, event, now);
}

static void notice(rp_bot *bot, const rp_event *event, double now) {
    rp_bot_commons *commons = bot->commons;
    switch (event->kind) {
    case RP_EVENT_SAMPLE:
        take_sample(bot, &event->sample);
        break;
    case RP_EVENT_CONNECTED:
        // The update may have compiled the game, which takes long.
        bot->updated_at = rp_bots_now();
        begin_play(bot, bot->updated_at);
        break;
    case RP_EVENT_DISCONNECTED:
        if (event->disconnect.reason == RP_DISCONNECT_UNREACHABLE) {
            note_silence(commons, event->disconnect.text);
        }
        rp_bot_give_up(bot, event->disconnect.text, now);
        break;
    case RP_EVENT_INTERRUPTED:
        if (!rp_outage_note_interruption(&bot->outage, bot->client)) {
            rp_load_record_trouble(commons->record,
                                   "heard nothing for 2 seconds, and dialled again");
        }
        break;
    case RP_EVENT_RESUMED:
        rp_load_record_count(commons->record, RP_TOTAL_RECONNECTED,
                             rp_outage_note_resumption(&bot->outage, now));
        break;
    case RP_EVENT_MATCH:
        follow_match(bot);
        break;
    case RP_EVENT_CUTSCENE:
        if (!rp_client_is_spectator(bot->client)) {
            rp_client_abstain(bot->client);
        }
        break;
    case RP_EVENT_MESSAGE_REFUSED:
        note_trouble(bot, RP_TOTAL_FAILED, "had the message refused: ", event->message.bytes);
        break;
    default:
        if (bot->phase == RP_BOT_PLAYING) {
            notice_play(bot, event, now);
        }
    }
}

static void play(rp_bot *bot, double now) {
    rp_bots_cost *cost = &bot->commons->cost;
    rp_bots_cost_begin(cost);
    rp_conduct_play(&bot->conduct, bot->client, now);
    rp_bots_cost_lap(cost, &cost->thinking_seconds);
    rp_client_update(bot->client, now);
    rp_bots_cost_lap(cost, &cost->update_seconds);
}

void rp_bot_update(rp_bot *bot, double now, double period) {
    if (bot->client == NULL || !rp_outage_update(&bot->outage, bot->client, now)) {
        return;
    }
    if (bot->phase == RP_BOT_PLAYING) {
        measure(bot, RP_MEASURE_LATENESS_MS, 1000 * fmax(now - bot->updated_at - period, 0));
        play(bot, now);
    } else {
        rp_client_update(bot->client, now);
    }
    bot->updated_at = now;
    for (rp_event event; bot->client != NULL && rp_client_poll(bot->client, &event);) {
        notice(bot, &event, now);
    }
    if (bot->phase == RP_BOT_PLAYING && now >= bot->tallied_at + tally_seconds) {
        tally(bot, now);
    } else if (bot->phase == RP_BOT_JOINING && now >= bot->asked_at + longest_join_seconds) {
        rp_bot_give_up(bot, "Joining took more than two minutes.", now);
    }
}

void rp_bot_leave(rp_bot *bot, double now) {
    if (bot->phase == RP_BOT_PLAYING) {
        tally(bot, now);
    }
    vacate_seat(bot, now);
}
