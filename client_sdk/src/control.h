// What a client keeps of who controls what.
#ifndef RP_SRC_CONTROL_H
#define RP_SRC_CONTROL_H

#include "riposte/client.h"

typedef struct {
    rp_actor_id last_body;
} rp_control_view;

#endif
