// A frontend that asks for everything in each frame, and believes none of it.
#ifndef RP_TESTS_HOSTILE_FRONTEND_H
#define RP_TESTS_HOSTILE_FRONTEND_H

#include "riposte/client.h"

// Returns how many actors it has drawn.
uint32_t frontend_draw(rp_client *client, uint32_t *generator);

// Every text in it must be readable to its end.
void frontend_hear(rp_client *client, const rp_event *event);

#endif
