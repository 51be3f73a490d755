// Opens sessions and reaches them from other threads. Each worker alone knows its own.
#include "game/mode.h"
#include "host/parts.h"

typedef struct {
    const char *name;
    void (*visit)(void *context, rp_room *room);
    void *context;
    rp_visits visits;
} round_of_visits;

static void visit_rooms(void *context, rp_worker *worker) {
    round_of_visits *self = context;
    for (uint32_t index = 0; index < worker->rooms.count;) {
        rp_room *room = worker->rooms.items[index];
        uint32_t count_before = worker->rooms.count;
        if (self->name == NULL || strcmp(self->name, room->terms.name) == 0) {
            self->visits.count++;
            self->visit(self->context, room);
        }
        index += worker->rooms.count == count_before;
    }
}

static rp_visits go_round(rp_host *host, round_of_visits round, rp_worker_test is_hopeless) {
    for (uint32_t index = 0; index < host->options.worker_count; index++) {
        round.visits.has_missed_worker |=
            rp_errands_call(&host->workers[index].errands, visit_rooms, &round, is_hopeless) ==
            RP_ERRAND_WITHDRAWN;
        if (round.name != NULL && round.visits.count > 0) {
            return (rp_visits){.count = round.visits.count};
        }
    }
    return round.visits;
}

uint32_t rp_host_visit(rp_host *host, const char *name, void (*visit)(void *context, rp_room *room),
                       void *context) {
    return go_round(host, (round_of_visits){name, visit, context, {0}}, NULL).count;
}

rp_visits rp_host_try_visit(rp_host *host, const char *name,
                            void (*visit)(void *context, rp_room *room), void *context) {
    return go_round(host, (round_of_visits){name, visit, context, {0}}, rp_worker_is_stuck);
}

static void only_count(void *context, rp_room *room) {
    (void)context;
    (void)room;
}

bool rp_host_is_answering(rp_host *host) {
    return !rp_host_try_visit(host, NULL, only_count, NULL).has_missed_worker;
}

static bool refuse(rp_opening *opening, rp_opening_outcome outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static bool refuse(rp_opening *opening, rp_opening_outcome outcome, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(opening->error, sizeof opening->error, format, values);
    va_end(values);
    opening->outcome = outcome;
    return false;
}

bool rp_session_terms_fit(const rp_game *game, const rp_session_terms *terms, char *error,
                          size_t size) {
    rp_mode_wish wish = {terms->mode, terms->difficulty, terms->level, terms->pawn};
    return rp_mode_wish_check(game, &wish, error, size);
}

static bool check_terms(rp_host *host, const rp_session_terms *terms, rp_opening *opening) {
    if (terms->name != NULL && !rp_is_session_name(terms->name)) {
        return refuse(opening, RP_OPENING_BAD_TERMS,
                      "name: expected 1 to %d ASCII letters, digits, hyphens, underscores and "
                      "dots, without a dot first",
                      RP_MAX_SESSION_NAME_BYTES);
    }
    if (terms->max_players > host->options.terms.max_players) {
        return refuse(opening, RP_OPENING_BAD_TERMS,
                      "max_players: this server allows at most %u (--max-players)",
                      host->options.terms.max_players);
    }
    if (terms->max_spectators > host->options.terms.max_spectators) {
        return refuse(opening, RP_OPENING_BAD_TERMS,
                      "max_spectators: this server allows at most %u (--max-spectators)",
                      host->options.terms.max_spectators);
    }
    rp_edition *edition = rp_host_edition(host);
    rp_session_terms asked = *terms;
    asked.mode = terms->mode != NULL ? terms->mode : host->options.terms.mode;
    char error[sizeof opening->error];
    bool is_sound = rp_session_terms_fit(edition->game, &asked, error, sizeof error);
    rp_edition_let_go(edition);
    return is_sound || refuse(opening, RP_OPENING_BAD_TERMS, "%s", error);
}

// The host's difficulty and level go with the host's mode, and its pawn with its level.
static rp_session_terms with_defaults(const rp_session_terms *usual, rp_session_terms terms) {
    if (terms.mode == NULL) {
        terms.mode = usual->mode;
        terms.difficulty = terms.difficulty != NULL ? terms.difficulty : usual->difficulty;
        terms.pawn = terms.pawn == NULL && terms.level == NULL ? usual->pawn : terms.pawn;
        terms.level = terms.level != NULL ? terms.level : usual->level;
    }
    terms.max_players = terms.max_players != 0 ? terms.max_players : usual->max_players;
    terms.max_spectators = terms.max_spectators != 0 ? terms.max_spectators : usual->max_spectators;
    terms.match_limit = terms.match_limit != 0 ? terms.match_limit : usual->match_limit;
    return terms;
}

// A stuck worker may have a session of any name.
static bool choose_name(rp_host *host, const char *wanted, rp_opening *opening) {
    rp_visits namesakes;
    do {
        if (wanted != NULL) {
            snprintf(opening->name, sizeof opening->name, "%s", wanted);
        } else {
            snprintf(opening->name, sizeof opening->name, "%u", ++host->last_number);
        }
        namesakes = rp_host_try_visit(host, opening->name, only_count, NULL);
    } while (wanted == NULL && namesakes.count > 0);
    if (namesakes.has_missed_worker) {
        return refuse(opening, RP_OPENING_WORKER_STUCK, RP_STUCK_TEXT);
    }
    return namesakes.count == 0 ||
           refuse(opening, RP_OPENING_NAME_TAKEN, "a session is already called %s", wanted);
}

// NULL if there is no room for another session.
static rp_worker *least_busy_worker(const rp_host *host) {
    rp_worker *least = host->workers;
    uint64_t total = 0;
    for (rp_worker *next = least; next < host->workers + host->options.worker_count; next++) {
        uint64_t count = rp_figure_get(&next->figures.sessions);
        least = count < rp_figure_get(&least->figures.sessions) ? next : least;
        total += count;
    }
    return total < host->options.max_sessions ? least : NULL;
}

typedef struct {
    rp_session_terms terms;
    uint32_t seed;
    bool is_open;
} room_request;

static void open_room(void *context, rp_worker *worker) {
    room_request *request = context;
    request->is_open = rp_host_phase_of(worker->host) == RP_HOST_SERVING;
    if (request->is_open) {
        rp_room_open(worker, &request->terms, request->seed);
    }
}

// The first session has the host's own seed.
static uint32_t next_seed(rp_host *host) {
    const uint32_t golden_step = 0x9e3779b9;
    return host->options.seed + golden_step * host->opened_count++;
}

static void open_named(rp_host *host, const rp_session_terms *terms, rp_opening *opening) {
    rp_worker *worker = least_busy_worker(host);
    if (worker == NULL) {
        refuse(opening, RP_OPENING_NO_ROOM,
               "this server allows at most %u sessions (--max-sessions)",
               host->options.max_sessions);
        return;
    }
    room_request request = {with_defaults(&host->options.terms, *terms), next_seed(host), false};
    request.terms.name = opening->name;
    if (rp_errands_call(&worker->errands, open_room, &request, rp_worker_is_stuck) ==
        RP_ERRAND_WITHDRAWN) {
        refuse(opening, RP_OPENING_WORKER_STUCK, RP_STUCK_TEXT);
    } else if (!request.is_open) {
        refuse(opening, RP_OPENING_NO_ROOM, "the server is about to stop");
    }
}

rp_opening rp_host_open_session(rp_host *host, const rp_session_terms *terms) {
    rp_opening opening = {RP_OPENING_DONE, "", ""};
    uv_mutex_lock(&host->opening_lock);
    if (check_terms(host, terms, &opening) && choose_name(host, terms->name, &opening)) {
        open_named(host, terms, &opening);
    }
    uv_mutex_unlock(&host->opening_lock);
    return opening;
}

void rp_host_open_first_sessions(rp_host *host) {
    char name[RP_MAX_SESSION_NAME_BYTES + 1];
    rp_session_terms terms = host->options.terms;
    terms.name = name;
    while (host->last_number < host->options.session_count) {
        rp_worker *worker = &host->workers[host->last_number % host->options.worker_count];
        snprintf(name, sizeof name, "%u", ++host->last_number);
        rp_room_open(worker, &terms, next_seed(host));
    }
}
