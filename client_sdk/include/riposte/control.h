// Possession, vehicles and interaction. Include riposte/client.h.
#ifndef RIPOSTE_CONTROL_H
#define RIPOSTE_CONTROL_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    rp_actor_id actor;
} rp_control_event;

#ifdef __cplusplus
}
#endif

#endif
