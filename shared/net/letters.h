// The reliable messages of RP_LANE_MESSAGES.
#ifndef RP_NET_LETTERS_H
#define RP_NET_LETTERS_H

#include "base/transport.h"
#include "game/cutscene_news.h"
#include "game/mode_progress.h"
#include "net/wire.h"

// The first two, and where their versions stand, are the same in every version of the protocol.
typedef enum {
    RP_LETTER_HELLO,
    RP_LETTER_WRONG_VERSION,
    RP_LETTER_WELCOME,
    RP_LETTER_WANT_FILES,
    RP_LETTER_READY,
    RP_LETTER_PLAYER,
    RP_LETTER_PLAYER_LEFT,
    RP_LETTER_DEATH,
    RP_LETTER_MATCH,
    RP_LETTER_MESSAGE,
    RP_LETTER_MESSAGE_REFUSED,
    RP_LETTER_KILL,
    RP_LETTER_VIEW,
    RP_LETTER_READINESS,
    RP_LETTER_ANNOUNCEMENT,
    RP_LETTER_IDLE_WARNING,
    RP_LETTER_RESUMED,
    RP_LETTER_PLAYBACK,
    RP_LETTER_PLAYBACK_WISH,
    RP_LETTER_NEW_GAME,
    RP_LETTER_SWITCH,
    RP_LETTER_SWITCHED,
    RP_LETTER_CAREER,
    RP_LETTER_PROGRESS,
    RP_LETTER_CUTSCENE,
    RP_LETTER_ROLE,
    RP_LETTER_VOTE,
    RP_LETTER_KIND_COUNT
} rp_letter_kind;

typedef struct {
    uint32_t protocol;
    uint32_t rules;
    char name[RP_MAX_PLAYER_NAME_BYTES + 1]; // only in a hello of this version
} rp_hello;

typedef struct {
    uint32_t player;
    uint32_t tick_rate;
    uint32_t slot_count;
    uint32_t level;
    uint32_t bundle_size;
    uint32_t bundle_hash[2];
    uint32_t role;          // an rp_visitor_role
    uint32_t grace_seconds; // 0: the connection cannot be resumed
    uint32_t edition;       // of the game; 0 until the session has reloaded it
} rp_welcome;

// Another edition of the game, to be fetched during play.
typedef struct {
    rp_welcome terms;       // without player, role and grace
    uint32_t earlier_bytes; // how many of this connection's chunks belong to earlier downloads
} rp_offer;

typedef struct {
    uint32_t edition;
    uint32_t tick; // the last of the edition before
} rp_changeover;

enum { RP_ROSTER_SPECTATOR = 1, RP_ROSTER_READY = 2, RP_ROSTER_AWAY = 4 };

typedef struct {
    uint32_t id;
    uint32_t team;
    uint32_t score;
    uint32_t deaths;
    uint32_t flags; // RP_ROSTER_
    char name[RP_MAX_PLAYER_NAME_BYTES + 1];
} rp_roster_entry;

typedef struct {
    uint32_t player;
    uint32_t reason;
} rp_departure;

// How a death changes the scores. Its victim is 0 if no player was in that body.
typedef struct {
    uint32_t victim;
    uint32_t killer;
    uint32_t victim_deaths;
    uint32_t killer_score;
} rp_death;

typedef struct {
    rp_actor_id victim;
    rp_actor_id killer;
    uint32_t victim_player;
    uint32_t killer_player;
    uint32_t assists[4];
    uint32_t zone; // each is a tag plus 1, or 0
    uint32_t element;
} rp_kill;

typedef enum {
    RP_PHASE_WAITING,
    RP_PHASE_PLAYING,
    RP_PHASE_ENDED,
    RP_PHASE_LOBBY,
    RP_PHASE_COUNTDOWN,
    RP_PHASE_WARM_UP,
    RP_PHASE_COUNT
} rp_phase;

// Every score is 0 when any phase but RP_PHASE_ENDED begins, and nobody is ready when that does.
typedef struct {
    uint32_t phase;
    uint32_t number;
    uint32_t ends_tick; // 0 in the lobby
    uint32_t winner;
    uint32_t winning_team;
    uint32_t began_tick; // of the phase
} rp_match_state;

typedef enum { RP_VIEW_WHOLE, RP_VIEW_FOLLOWING, RP_VIEW_ROAMING, RP_VIEW_KIND_COUNT } rp_view_kind;

// What a spectator is shown.
typedef struct {
    uint32_t kind;
    uint32_t player;   // whom it follows
    uint32_t place[3]; // where it roams: whole metres, plus RP_MAX_COORDINATE_METRES
} rp_view;

typedef struct {
    uint32_t message;
    uint32_t sender; // from a client: the edition whose number `message` is
    uint32_t size;
    char bytes[RP_MAX_MESSAGE_BYTES + 1]; // followed by a NUL
} rp_game_message;

enum {
    RP_NORMAL_SPEED = 256,
    RP_SLOWEST_SPEED = RP_NORMAL_SPEED / 16,
    RP_FASTEST_SPEED = RP_NORMAL_SPEED * 8
};

// Of a replay that is being served.
typedef struct {
    uint32_t tick;
    uint32_t first_tick;
    uint32_t last_tick;
    uint32_t speed;
    uint32_t is_paused;
    uint32_t pace; // the speed at which snapshots come just now; 0 while none does
} rp_playback_state;

typedef enum { RP_WISH_PAUSE, RP_WISH_SPEED, RP_WISH_SEEK } rp_playback_action;

typedef struct {
    uint32_t action;
    uint32_t value; // whether to pause, a speed, or a tick
} rp_playback_wish;

// Of the player who gets it.
typedef struct {
    uint32_t points;
    uint32_t last_earned;
    uint32_t is_kept;
    char loadout[RP_MAX_LOADOUT_NAME_BYTES + 1];
} rp_career_news;

typedef struct {
    rp_letter_kind kind;
    union {
        rp_hello hello; // also for RP_LETTER_WRONG_VERSION, with the server's versions
        rp_welcome welcome;
        rp_offer offer;
        rp_changeover changeover;
        uint32_t wanted_bytes; // of the bundle, from its start
        rp_roster_entry player;
        rp_departure departure;
        rp_death death;
        rp_kill kill;
        rp_match_state match;
        rp_game_message message; // an announcement has only its size and bytes
        rp_career_news career;
        rp_mode_progress progress;
        rp_view view;
        rp_show_news show;
        rp_role_news role;
        rp_vote vote;
        rp_playback_state playback;
        rp_playback_wish playback_wish;
        uint32_t is_ready;
        uint32_t seconds_left; // until an idle player is dropped
    };
} rp_letter;

// The buffer has RP_PACKET_BUFFER_BYTES. Returns the size.
size_t rp_letter_write(const rp_letter *letter, uint8_t *buffer);

// Checks the form. Whether its numbers make sense is for the caller to say.
bool rp_letter_read(rp_letter *letter, const uint8_t *bytes, size_t size);

// A server's packet may hold several, each padded to a byte. Returns the size of the first, or 0.
size_t rp_letter_read_first(rp_letter *letter, const uint8_t *bytes, size_t size);

bool rp_show_news_is_sound(const rp_show_news *news);

// Whether two states differ at most in when their phase ends, which a cutscene puts off.
static inline bool rp_is_same_phase(const rp_match_state *first, const rp_match_state *second) {
    return first->phase == second->phase && first->number == second->number &&
           first->began_tick == second->began_tick;
}

static inline bool rp_hello_is_current(const rp_hello *hello) {
    return hello->protocol == RP_PROTOCOL_VERSION && hello->rules == RP_RULES_VERSION;
}

// 1 to RP_MAX_PLAYER_NAME_BYTES of UTF-8 without control characters.
bool rp_is_player_name(const char *name);

// 1 to `most` bytes of UTF-8 without control characters. A NUL must follow them.
bool rp_is_plain_text(const char *text, size_t size, size_t most);

// As in "ana left: it timed out".
const char *rp_close_reason_text(rp_close_reason reason);

#endif
