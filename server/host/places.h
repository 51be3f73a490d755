// How many more a room can take, with the places that tokens have reserved. For its worker.
#ifndef RP_HOST_PLACES_H
#define RP_HOST_PLACES_H

#include "host/room.h"

enum { RP_MAX_RESERVATION_SECONDS = 60 };

// A reserved place is free only for the account and the role that it is kept for.
typedef struct {
    uint32_t free;
    uint32_t reserved_for_others;
} rp_vacancy;

rp_vacancy rp_room_vacancy(const rp_room *room, const rp_credentials *credentials);

// How well the room suits one who has named none; 0 if it has no place. Best is where the account
// is, next where it has a reservation, and then the fullest, so that players find one another.
uint32_t rp_room_merit(const rp_room *room, const rp_credentials *credentials);

// That of a room in which the account is.
#define RP_MERIT_OF_PRESENCE UINT32_MAX

// In place of any that the account has there. False if there is no place, unless it has one
// already.
bool rp_room_reserve(rp_room *room, const rp_credentials *credentials, uint32_t seconds);
void rp_room_cancel_reservation(rp_room *room, const char *account);

#endif
