// The players, the match and the game's messages, as the server's letters tell of them.
#include "src/play.h"

// Beside the RP_ROSTER_ flags: known from before an outage, and not yet spoken of since.
enum { IN_DOUBT = 1 << 30 };

// The roster is in the order of ids. This is where one is, or would be.
static uint32_t place_of(const rp_play *play, uint32_t id) {
    uint32_t low = 0;
    for (uint32_t high = play->roster.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (play->roster.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

rp_roster_entry *rp_roster_find(const rp_play *play, uint32_t id) {
    uint32_t place = place_of(play, id);
    bool is_there = place < play->roster.count && play->roster.items[place].id == id;
    return is_there ? &play->roster.items[place] : NULL;
}

static void enrol(rp_play *play, const rp_roster_entry *entry) {
    uint32_t place = place_of(play, entry->id);
    rp_roster_entry *last = RP_LIST_PUSH(play->roster);
    rp_roster_entry *room = &play->roster.items[place];
    memmove(room + 1, room, (size_t)(last - room) * sizeof *room);
    *room = *entry;
}

rp_player_info rp_roster_info(const rp_play *play, const rp_roster_entry *entry) {
    bool has_team = entry->team <= play->wire.game->team_names.list.count;
    rp_player_info info = {.id = entry->id,
                           .team = has_team ? rp_team_id(play, entry->team) : 0,
                           .score = entry->score,
                           .deaths = entry->deaths,
                           .is_spectator = (entry->flags & RP_ROSTER_SPECTATOR) != 0,
                           .is_ready = (entry->flags & RP_ROSTER_READY) != 0,
                           .is_away = (entry->flags & RP_ROSTER_AWAY) != 0};
    memcpy(info.name, entry->name, sizeof entry->name);
    return info;
}

static void post_player(rp_play *play, rp_event_kind kind, const rp_roster_entry *entry) {
    rp_mailbox_post(play->mailbox,
                    &(rp_event){.kind = kind, .player.info = rp_roster_info(play, entry)});
}

static bool take_player(rp_play *play, const rp_roster_entry *entry) {
    rp_roster_entry *known = rp_roster_find(play, entry->id);
    if (entry->id == play->player) {
        play->wishes.is_shown_ready = (entry->flags & RP_ROSTER_READY) != 0;
    }
    if (known == NULL) {
        play->wishes.is_ready |= entry->id == play->player && play->wishes.is_shown_ready;
        enrol(play, entry);
        post_player(play, RP_EVENT_PLAYER_JOINED, entry);
        return play->roster.count <= 2 * (RP_MAX_PLAYERS + RP_MAX_SPECTATORS);
    }
    if (known->team != entry->team || (known->flags & ~(uint32_t)IN_DOUBT) != entry->flags) {
        post_player(play, RP_EVENT_PLAYER_CHANGED, entry);
    }
    *known = *entry;
    return true;
}

static bool take_departure(rp_play *play, const rp_departure *departure) {
    rp_roster_entry *entry = rp_roster_find(play, departure->player);
    if (entry == NULL) {
        return false;
    }
    rp_player_event left = {.info = rp_roster_info(play, entry),
                            .reason = (rp_disconnect_reason)departure->reason};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_PLAYER_LEFT, .player = left});
    const rp_roster_entry *last = &play->roster.items[--play->roster.count];
    memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
    return true;
}

static bool take_death(rp_play *play, const rp_death *death) {
    rp_roster_entry *victim = rp_roster_find(play, death->victim);
    rp_roster_entry *killer = rp_roster_find(play, death->killer);
    if (killer != NULL) {
        killer->score = death->killer_score;
    }
    if (victim == NULL) {
        return death->victim == 0;
    }
    victim->deaths = death->victim_deaths;
    rp_mailbox_post(play->mailbox,
                    &(rp_event){.kind = RP_EVENT_DEATH,
                                .death = {.victim = death->victim, .killer = death->killer}});
    return true;
}

static bool take_kill(rp_play *play, const rp_kill *kill) {
    uint32_t tag_count = rp_play_rules(play)->tag_count;
    if (kill->zone > tag_count || kill->element > tag_count) {
        return false;
    }
    rp_kill_event event = {.victim = kill->victim,
                           .killer = kill->killer,
                           .victim_player = kill->victim_player,
                           .killer_player = kill->killer_player,
                           .zone = rp_id_of(play, RP_KIND_TAG, (uint16_t)(kill->zone - 1)),
                           .element = rp_id_of(play, RP_KIND_TAG, (uint16_t)(kill->element - 1))};
    _Static_assert(sizeof event.assists == sizeof kill->assists, "an event holds them all");
    memcpy(event.assists, kill->assists, sizeof event.assists);
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_KILL, .kill = event});
    return true;
}

void rp_roster_doubt(rp_play *play) {
    for (uint32_t index = 0; index < play->roster.count; index++) {
        play->roster.items[index].flags |= IN_DOUBT;
    }
}

void rp_roster_settle(rp_play *play) {
    for (uint32_t index = play->roster.count; index-- > 0;) {
        if ((play->roster.items[index].flags & IN_DOUBT) != 0) {
            take_departure(play, &(rp_departure){play->roster.items[index].id, RP_CLOSE_LEFT});
        }
    }
}

static void begin_phase(rp_play *play, const rp_match_state *match) {
    bool has_ended = match->phase == RP_PHASE_ENDED;
    for (uint32_t index = 0; index < play->roster.count; index++) {
        rp_roster_entry *entry = &play->roster.items[index];
        if (has_ended) {
            entry->flags &= ~(uint32_t)RP_ROSTER_READY;
        } else {
            entry->score = 0;
            entry->deaths = 0;
        }
    }
    // One who was away may have missed the result.
    bool has_missed_end = play->match.number != 0 && match->number != play->match.number &&
                          play->match.phase != RP_PHASE_ENDED;
    if (has_ended || has_missed_end) {
        play->wishes.is_ready = false;
        play->wishes.is_shown_ready = false;
    }
    play->shots.restart_tick = match->began_tick;
}

static bool take_match(rp_play *play, const rp_match_state *match) {
    if (!rp_is_same_phase(match, &play->match)) {
        begin_phase(play, match);
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_MATCH});
    }
    play->match = *match;
    if (match->phase == RP_PHASE_ENDED) {
        play->shots.restart_tick = match->ends_tick;
    }
    return match->phase < RP_PHASE_COUNT && match->winning_team <= RP_MAX_TEAMS;
}

static bool take_message(rp_play *play, rp_event_kind kind, const rp_game_message *message) {
    if (message->message >= play->wire.game->message_names.list.count) {
        return false;
    }
    rp_message_event event = {.message = rp_id_of(play, RP_KIND_MESSAGE, message->message),
                              .sender = message->sender,
                              .bytes = message->bytes,
                              .size = message->size};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = kind, .message = event});
    return true;
}

static bool take_announcement(rp_play *play, const rp_game_message *message) {
    rp_message_event event = {.bytes = message->bytes, .size = message->size};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_ANNOUNCEMENT, .message = event});
    return true;
}

bool rp_roster_receive(rp_play *play, const rp_letter *letter) {
    switch (letter->kind) {
    case RP_LETTER_PLAYER:
        return take_player(play, &letter->player);
    case RP_LETTER_PLAYER_LEFT:
        return take_departure(play, &letter->departure);
    case RP_LETTER_DEATH:
        return take_death(play, &letter->death);
    case RP_LETTER_KILL:
        return take_kill(play, &letter->kill);
    case RP_LETTER_MATCH:
        return take_match(play, &letter->match);
    case RP_LETTER_ANNOUNCEMENT:
        return take_announcement(play, &letter->message);
    case RP_LETTER_IDLE_WARNING:
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_IDLE_WARNING,
                                                   .seconds_left = (float)letter->seconds_left});
        return true;
    case RP_LETTER_CAREER:
        play->career = letter->career;
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_PROFILE});
        return true;
    case RP_LETTER_PROGRESS:
        rp_play_take_progress(play, &letter->progress);
        rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_MODE});
        return letter->progress.outcome < RP_OUTCOME_COUNT;
    case RP_LETTER_CUTSCENE:
        return rp_show_view_take_news(play, &letter->show);
    case RP_LETTER_ROLE:
        return rp_show_view_take_role(play, &letter->role);
    case RP_LETTER_MESSAGE:
        return take_message(play, RP_EVENT_MESSAGE, &letter->message);
    case RP_LETTER_MESSAGE_REFUSED:
        return take_message(play, RP_EVENT_MESSAGE_REFUSED, &letter->message);
    default:
        return false;
    }
}
