// A game whose only pawn is a puppet of a few bones, with clips simple enough to work out by hand.
#ifndef RP_TESTS_POSES_PUPPET_H
#define RP_TESTS_POSES_PUPPET_H

#include "anim/poser.h"
#include "link/table.h"

enum { PUPPET_BONES = 11, PUPPET_RATE = 60 };

// Each of its actions, such as "sweep", is a clip, an ability and a button. `control` is the list
// of its control rig's nodes, with ' for "; or NULL. The session is not started.
table *puppet_load(const char *control);

// With a session, in which that many players have joined on that link.
table *puppet_open(const char *control, uint32_t players, rp_impairment link);

uint32_t bone_named(const table *self, const char *name);

// The caller's to keep until the table closes.
char *with_quotes(table *self, const char *text);

// From now on the player's client is updated only by next_frame, which also runs the server's
// ticks as they fall due.
typedef struct {
    table *table;
    const guest *player;
    double seconds; // between frames
    double start;
    uint32_t frames;
    uint32_t ticks;
} screen;

screen screen_of(table *self, const guest *player, double frames_in_second);
void next_frame(screen *shown);

// With every actor at the full rate.
void pose_all(const guest *player);

// An rp_parallel_for. Its context is a uint32_t, which counts the calls.
void on_two_threads(void *context, uint32_t count, rp_task *task, void *work);

// Where the last rp_client_pose has put a bone: in actor space, and in the world.
rp_vec3 posed_place(const guest *player, rp_actor_id actor, uint32_t bone);
rp_vec3 world_place(const guest *player, rp_actor_id actor, uint32_t bone);

#endif
