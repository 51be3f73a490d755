// The track's records of the roster, the match and what is said. A table here may only grow at its
// end.
#include "replay/track.h"

_Static_assert(RP_PHASE_PLAYING == 1 && RP_PHASE_WARM_UP == 5 && RP_ROSTER_AWAY == 4,
               "tracks hold these numbers: convert them here, on writing and on reading");

#define FIELD(member, form, names) RP_FIELD_OF(rp_letter, member, form, names)
#define PLAIN(member) FIELD(member, RP_FORM_PLAIN, RP_UNNAMED)
#define TEXT(member) FIELD(member, RP_FORM_TEXT, RP_UNNAMED)

typedef struct {
    uint32_t record_kind;
    rp_letter_kind kind;
    const rp_field *fields;
} layout;

static const layout layouts[] = {
    {80, RP_LETTER_PLAYER,
     RP_FIELDS(PLAIN(player.id), PLAIN(player.team), PLAIN(player.score), PLAIN(player.deaths),
               PLAIN(player.flags), TEXT(player.name))},
    {81, RP_LETTER_PLAYER_LEFT, RP_FIELDS(PLAIN(departure.player), PLAIN(departure.reason))},
    {82, RP_LETTER_DEATH,
     RP_FIELDS(PLAIN(death.victim), PLAIN(death.killer), PLAIN(death.victim_deaths),
               PLAIN(death.killer_score))},
    {83, RP_LETTER_KILL,
     RP_FIELDS(PLAIN(kill.victim), PLAIN(kill.killer), PLAIN(kill.victim_player),
               PLAIN(kill.killer_player), FIELD(kill.zone, RP_FORM_FROM_ONE, RP_NAMED_TAG),
               FIELD(kill.element, RP_FORM_FROM_ONE, RP_NAMED_TAG), PLAIN(kill.assists[0]),
               PLAIN(kill.assists[1]), PLAIN(kill.assists[2]), PLAIN(kill.assists[3]))},
    {84, RP_LETTER_MATCH,
     RP_FIELDS(PLAIN(match.phase), PLAIN(match.number), PLAIN(match.ends_tick), PLAIN(match.winner),
               PLAIN(match.winning_team), PLAIN(match.began_tick))},
    {85, RP_LETTER_MESSAGE,
     RP_FIELDS(FIELD(message.message, RP_FORM_PLAIN, RP_NAMED_MESSAGE), PLAIN(message.sender))},
    {86, RP_LETTER_ANNOUNCEMENT, RP_FIELDS(PLAIN(message.sender))},
    {87, RP_LETTER_PROGRESS,
     RP_FIELDS(PLAIN(progress.wave), PLAIN(progress.wave_tick), PLAIN(progress.enemies_left),
               PLAIN(progress.spare_lives), PLAIN(progress.losses), PLAIN(progress.done),
               PLAIN(progress.goal), PLAIN(progress.outcome), TEXT(progress.mode),
               TEXT(progress.difficulty))},
    {88, RP_LETTER_CUTSCENE,
     RP_FIELDS(PLAIN(show.number), PLAIN(show.status), PLAIN(show.start_tick), PLAIN(show.ticks),
               PLAIN(show.holds), PLAIN(show.origin[0]), PLAIN(show.origin[1]),
               PLAIN(show.origin[2]), PLAIN(show.origin[3]), PLAIN(show.role_count),
               PLAIN(show.votes), PLAIN(show.votes_needed), TEXT(show.name))},
    {89, RP_LETTER_ROLE,
     RP_FIELDS(PLAIN(role.index), PLAIN(role.actor), TEXT(role.name), TEXT(role.pawn))},
};

static bool has_bytes(rp_letter_kind kind) {
    return kind == RP_LETTER_MESSAGE || kind == RP_LETTER_ANNOUNCEMENT;
}

void rp_track_write_letter(rp_tape *tape, const rp_letter *letter) {
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->kind == letter->kind) {
            rp_fields_write(tape, row->record_kind, row->fields, letter, letter->message.bytes,
                            has_bytes(letter->kind) ? letter->message.size : 0);
        }
    }
}

static bool read_message_bytes(const rp_record *record, rp_game_message *message) {
    if (record->size > RP_MAX_MESSAGE_BYTES) {
        return false;
    }
    message->size = record->size;
    memcpy(message->bytes, record->bytes, record->size);
    return true;
}

bool rp_track_read_letter(const rp_record *record, const rp_legend *legend, rp_letter *letter) {
    for (const layout *row = layouts; row < layouts + RP_COUNT_OF(layouts); row++) {
        if (row->record_kind == record->kind) {
            memset(letter, 0, sizeof *letter);
            letter->kind = row->kind;
            return rp_fields_read(record, row->fields, legend, letter) &&
                   (!has_bytes(row->kind) || read_message_bytes(record, &letter->message));
        }
    }
    return false;
}
