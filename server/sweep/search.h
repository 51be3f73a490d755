// Finds a route to each ability. It first explores what each pawn can do, as a player would, and
// then guesses at what the server must do for the rest.
#ifndef RP_SWEEP_SEARCH_H
#define RP_SWEEP_SEARCH_H

#include "sweep/trial.h"

typedef struct {
    bool is_wanted;
    rp_progress progress;
    uint32_t explorers; // pawns that have had it, and have been explored
    rp_verdict verdict; // the latest obstacle
    rp_route route;
} rp_goal;

typedef RP_LIST(rp_route) rp_routes;

typedef struct {
    const rp_game *game;
    rp_grounds *grounds;
    rp_goal *goals;       // by ability
    rp_routes *libraries; // by pawn: a route to each ability that it has started
    uint16_t usual_pawn;
} rp_search;

// The caller says which goals are wanted.
rp_search rp_search_create(rp_grounds *grounds);
void rp_search_release(rp_search *search);

// Keeps the trial's route, if that is the best to its ability so far. Returns whether it started.
bool rp_search_judge(rp_search *search, rp_trial *trial);

// Whether a press of its button would start the ability now, and no other.
bool rp_press_would_start(const rp_trial *trial, uint16_t ability);

// One that starts nothing.
rp_route rp_search_empty_route(const rp_search *search, uint16_t pawn);

// explore.c
void rp_search_explore(rp_search *search, uint16_t pawn);

// guess.c
void rp_search_guess(rp_search *search, uint16_t ability);

// Guesses at a route without a partner, and with all its help in the first tick. False if none of
// those reaches the ability. The goal stays as it is.
bool rp_search_quiet_route(rp_search *search, uint16_t ability, rp_route *route);

#endif
