// Between Riposte's vectors and Jolt's. Jolt wants its first header before any other.
#ifndef RP_PHYSICS_JOLT_VECTORS_H
#define RP_PHYSICS_JOLT_VECTORS_H

#include "physics/foreign.h"

#include <Jolt/Jolt.h>

inline JPH::Vec3 to_jolt(rp_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(rp_quat turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

inline JPH::Mat44 to_jolt(const rp_matrix &matrix) {
    return {JPH::Vec4(to_jolt(matrix.x), 0), JPH::Vec4(to_jolt(matrix.y), 0),
            JPH::Vec4(to_jolt(matrix.z), 0), to_jolt(matrix.origin)};
}

inline rp_vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline rp_quat from_jolt(JPH::QuatArg turn) {
    return {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()};
}

#endif
