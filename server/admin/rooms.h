// Reaches the session that a request's path names first.
#ifndef RP_ADMIN_ROOMS_H
#define RP_ADMIN_ROOMS_H

#include "admin/request.h"
#include "host/room.h"

// As rp_host_visit. False after answering that there is no such session.
bool rp_request_visit(rp_request *request, void (*visit)(void *context, rp_room *room),
                      void *context);

// A copy that lasts as long as the request. NULL stays NULL.
const char *rp_request_keep(rp_request *request, const char *text);

#endif
