// What faces and secondary motion add to posing the sample game's people.
#ifndef RP_CLI_BENCH_FACES_H
#define RP_CLI_BENCH_FACES_H

#include <stdbool.h>
#include <stdint.h>

// Times are for one character in one frame.
typedef struct {
    double characters;
    double speaking; // the share of them
    double saccades; // for one in a second

    double pose_seconds; // with neither
    double face_seconds;
    double secondary_seconds;
    double both_seconds;
} rp_face_figures;

// False if the sample game or its art does not load. `haste` divides the length of the match.
bool rp_bench_faces(uint32_t haste, rp_face_figures *figures);

#endif
