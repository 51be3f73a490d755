// What a preview knows of a cutscene's rules: where it is set, and its gameplay events.
#ifndef RP_VIEWER_CUTSCENE_MARKS_H
#define RP_VIEWER_CUTSCENE_MARKS_H

#include "cutscene/level_file.h"
#include "riposte/cutscenes.h"
#include "scene/space.h"

enum { RP_MOST_MARKS = 2048 };

typedef struct {
    uint32_t frame;
    char label[96]; // such as "effect afraid hero"
} rp_mark;

typedef struct {
    vec3s origin;
    float yaw;
    size_t count;
    size_t breach_count;
    rp_mark items[RP_MOST_MARKS];
    rp_breach breaches[RP_MOST_MARKS]; // of the events that break, in the world, the earliest first
    uint32_t breach_frames[RP_MOST_MARKS];
} rp_marks;

// `rules` is the game's file for the cutscene, or NULL.
void rp_marks_read(rp_marks *marks, rp_art *art, const rp_cutscene *cutscene,
                   const rp_datum *rules);

// How many have happened by that frame.
size_t rp_marks_count_breaches(const rp_marks *marks, uint32_t frame);

#endif
