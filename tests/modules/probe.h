// A module that uses every kind of key and every function of the engine.
#ifndef RP_TESTS_MODULES_PROBE_H
#define RP_TESTS_MODULES_PROBE_H

#include "riposte/module.h"

// What its mode has seen in a session.
typedef struct {
    uint32_t begin_count;
    uint32_t tick_count;
    uint32_t spawn_count;
    uint32_t body_count;
    uint32_t ball;
    uint32_t dead_player;
    float free_part; // of the way from 1 m above the floor to 3 m below
    float drawn;
    bool has_read_keys;
    bool has_overstepped; // the engine did what it should have refused
} probe_state;

rp_module_entry probe_module;

// The same, but for its version, which is 2.
rp_module_entry later_probe_module;

#endif
