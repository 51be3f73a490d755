// What can be hit. Include riposte/client.h.
#ifndef RIPOSTE_HIT_BOXES_H
#define RIPOSTE_HIT_BOXES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    rp_actor_id actor;
} rp_hit_test_event;

#ifdef __cplusplus
}
#endif

#endif
