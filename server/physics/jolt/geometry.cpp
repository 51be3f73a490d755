// The questions of back_end.h that need no world, answered by Jolt.
#include "physics/jolt/vectors.h"

#include <Jolt/Geometry/EPAPenetrationDepth.h>
#include <Jolt/Physics/Body/MassProperties.h>

namespace {

constexpr float tolerance_metres = 1e-4F;

// Of the depth of an overlap.
constexpr float tolerated_share = 1e-4F;

struct cloud_shape {
    const rp_cloud *cloud;
    JPH::Mat44 frame;

    JPH::Vec3 GetSupport(JPH::Vec3Arg towards) const {
        rp_vec3 direction = from_jolt(frame.Multiply3x3Transposed(towards));
        return frame * to_jolt(rp_cloud_furthest(cloud, direction));
    }
};

// Far from the origin, a float is too coarse for the tolerance.
cloud_shape seen_from(JPH::Vec3Arg origin, const rp_cloud *cloud) {
    return {cloud, to_jolt(*cloud->placement).PostTranslated(-origin)};
}

} // namespace

bool rp_back_end_nearest(const rp_cloud *first, const rp_cloud *second, rp_nearest *nearest) {
    JPH::Vec3 origin = to_jolt(first->placement->origin);
    const cloud_shape one = seen_from(origin, first);
    const cloud_shape other = seen_from(origin, second);
    JPH::Vec3 towards_other = -JPH::Vec3::sAxisY();
    JPH::Vec3 places[2];
    float gap = sqrtf(JPH::GJKClosestPoint().GetClosestPoints(one, other, tolerance_metres, FLT_MAX,
                                                              towards_other, places[0], places[1]));
    if (gap == 0) {
        towards_other = -JPH::Vec3::sAxisY();
        if (!JPH::EPAPenetrationDepth().GetPenetrationDepth(one, one, 0, other, other, 0,
                                                            tolerance_metres, tolerated_share,
                                                            towards_other, places[0], places[1])) {
            return false;
        }
        gap = -(places[1] - places[0]).Length();
    }
    if (!(towards_other.LengthSq() > FLT_MIN)) {
        return false;
    }
    *nearest = {from_jolt(origin + places[0]), from_jolt(-towards_other.Normalized()), gap};
    return true;
}

rp_quat rp_back_end_principal_axes(const rp_matrix *tensor, rp_vec3 *moments) {
    JPH::MassProperties mass;
    mass.mInertia = to_jolt(*tensor);
    JPH::Mat44 axes;
    JPH::Vec3 diagonal;
    if (!mass.DecomposePrincipalMomentsOfInertia(axes, diagonal)) {
        axes = JPH::Mat44::sIdentity();
        diagonal = mass.mInertia.GetDiagonal3();
    }
    *moments = from_jolt(diagonal);
    return from_jolt(axes.GetQuaternion().Normalized());
}
