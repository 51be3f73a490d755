// A theatre with SDK clients on a simulated link, in virtual time.
#ifndef RP_TESTS_REPLAY_CINEMA_H
#define RP_TESTS_REPLAY_CINEMA_H

#include "link/table.h"
#include "net/delay_line.h"
#include "replay/theatre.h"

enum { CINEMA_SEATS = 4, CINEMA_STEPS_IN_SECOND = 120 };

typedef struct cinema cinema;

typedef struct {
    cinema *house;
    guest viewer;
    rp_delay_line down;
} cinema_seat;

struct cinema {
    rp_replay_file file;
    rp_theatre *theatre;
    rp_context *context;
    rp_arena texts;
    rp_delay_line up;
    cinema_seat seats[CINEMA_SEATS];
    uint32_t seat_count;
    uint32_t steps;
};

cinema *cinema_open(const char *path);
void cinema_close(cinema *self);

// Waits until the client knows that it watches a replay.
guest *cinema_join(cinema *self, rp_impairment link);

void cinema_step(cinema *self);
void cinema_wait(cinema *self, double seconds);

// Pauses there, and waits until the client shows that moment.
void cinema_go_to(cinema *self, const guest *viewer, double seconds);

rp_playback_info playback_of(const guest *viewer);

// Of the recorded session.
double shown_tick(const guest *viewer);

#endif
