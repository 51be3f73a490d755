// Reaches the session that a request's path names first, or all of them.
#ifndef RP_ADMIN_ROOMS_H
#define RP_ADMIN_ROOMS_H

#include "admin/request.h"
#include "host/room.h"

// Answers that a worker is stuck, and returns false.
bool rp_request_fail_for_worker(rp_request *request);

// As rp_host_try_visit. False after answering that there is no such session, or none in reach.
bool rp_request_visit(rp_request *request, void (*visit)(void *context, rp_room *room),
                      void *context);

// Answers with an error if some are out of reach, since a list without them would mislead.
void rp_request_visit_all(rp_request *request, void (*visit)(void *context, rp_room *room),
                          void *context);

// A copy that lasts as long as the request. NULL stays NULL.
const char *rp_request_keep(rp_request *request, const char *text);

#endif
