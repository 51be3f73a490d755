// Small deliveries whose right outcome can be worked out by hand.
#ifndef RP_TESTS_CUTSCENE_TOOL_DELIVERY_H
#define RP_TESTS_CUTSCENE_TOOL_DELIVERY_H

#include "cli/workspace.h"

#include <stdbool.h>

#define SCENE "game/art/cutscenes/opening"
#define BUILD "riposte cutscene build " SCENE
#define NEW_GAME "riposte new game && cp game/pawns/hero.json game/pawns/knight.json"
#define LENS "`type`:`perspective`,`perspective`:{`yfov`:0.5,`aspectRatio`:1.5,`znear`:0.1}"
#define MOVES_NODE "`node`:0,`path`:`translation`"

typedef struct {
    double first; // frames, with a key on each unless it `has_two_keys`
    uint32_t frames;
    double rate;
    bool has_two_keys;
    const char *rest;   // the file's other members
    const char *target; // of the one channel
    uint32_t width;
    float from[3];
    float to[3];
} delivery;

void deliver(workspace *space, const char *stem, delivery what);
void deliver_camera(workspace *space, const char *stem, double first, uint32_t frames);

// Two cuts of 48 and 24 frames, in a game.
void deliver_scene(workspace *space);

// The way is keys and indices between slashes.
const char *json_at(workspace *space, const char *path, const char *way);

#define assert_json(path, way, expected) assert_string_equal(json_at(*state, path, way), expected)

#endif
