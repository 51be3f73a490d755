// From Riposte's units and axes to an engine's, and back. Include riposte/client.h.
//
// Riposte has metres and radians, in a right-handed space with y up, as glTF does. A yaw of 0 faces
// +z, a positive yaw turns left, towards +x, and a positive pitch looks up.
//
// These functions are pure, and any thread may call them. Unknown axes count as Riposte's.
#ifndef RIPOSTE_AXES_H
#define RIPOSTE_AXES_H

#include "riposte/poses.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each comment gives what Riposte's (x, y, z) becomes, and what a yaw and a pitch do.
typedef uint32_t rp_axes;
enum {
    RP_AXES_RIPOSTE = 0,
    RP_AXES_UNITY = 1,  // (-x, y, z); degrees, for Quaternion.Euler(pitch, yaw, 0)
    RP_AXES_UNREAL = 2, // (z, -x, y) in centimetres; degrees, for FRotator(pitch, yaw, 0)
    RP_AXES_GODOT =
        3 // (x, y, z); radians, for the rotation (pitch, yaw, 0) of a node that faces -z
};

// For places, offsets and velocities.
RP_API rp_vector rp_position_to_engine(rp_axes axes, rp_vector position);
RP_API rp_vector rp_position_from_engine(rp_axes axes, rp_vector position);

// These keep the length. Where the handedness differs, also reverse the corners of triangles.
RP_API rp_vector rp_direction_to_engine(rp_axes axes, rp_vector direction);
RP_API rp_vector rp_direction_from_engine(rp_axes axes, rp_vector direction);

// Quaternions, as x, y, z, w, for a model that has been converted likewise. The two may be the
// same.
RP_API rp_result rp_rotation_to_engine(rp_axes axes, const float rotation[4], float converted[4]);
RP_API rp_result rp_rotation_from_engine(rp_axes axes, const float rotation[4], float converted[4]);

// For poses. It is still by columns, and takes the engine's positions to the engine's.
RP_API rp_result rp_matrix_to_engine(rp_axes axes, const rp_matrix4 *matrix, rp_matrix4 *converted);

// The angles at which a camera looks the same way. A yaw comes out within half a turn of 0.
RP_API float rp_yaw_to_engine(rp_axes axes, float yaw);
RP_API float rp_yaw_from_engine(rp_axes axes, float yaw);
RP_API float rp_pitch_to_engine(rp_axes axes, float pitch);
RP_API float rp_pitch_from_engine(rp_axes axes, float pitch);

#ifdef __cplusplus
}
#endif

#endif
