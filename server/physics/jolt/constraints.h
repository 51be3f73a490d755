// Touches and linkages, as constraints of Jolt's that last for one step. Its own contacts would not
// do: they need all the scenery as bodies, and do not tell their impulses.
#ifndef RP_PHYSICS_JOLT_CONSTRAINTS_H
#define RP_PHYSICS_JOLT_CONSTRAINTS_H

#include "physics/jolt/vectors.h"

#include <Jolt/Physics/Constraints/ConstraintPart/AngleConstraintPart.h>
#include <Jolt/Physics/Constraints/ConstraintPart/AxisConstraintPart.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

// Jolt asks every constraint for these, which mean nothing to one that is never saved or drawn.
class passing_constraint : public JPH::TwoBodyConstraint {
  public:
    passing_constraint(JPH::Body &first, JPH::Body &second)
        : TwoBodyConstraint(first, second, no_settings()) {
        SetEmbedded();
    }

    JPH::EConstraintSubType GetSubType() const final {
        return JPH::EConstraintSubType::User1;
    }

    void NotifyShapeChanged(const JPH::BodyID &, JPH::Vec3Arg) final {
    }

    void ResetWarmStart() final {
    }

    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const final {
        return nullptr;
    }

    JPH::Mat44 GetConstraintToBody1Matrix() const final {
        return JPH::Mat44::sIdentity();
    }

    JPH::Mat44 GetConstraintToBody2Matrix() const final {
        return JPH::Mat44::sIdentity();
    }

  private:
    struct no_settings final : JPH::TwoBodyConstraintSettings {
        TwoBodyConstraint *Create(JPH::Body &, JPH::Body &) const override {
            return nullptr;
        }
    };
};

// Jolt's normals point to its second body, so that is the touch's first.
class touch_constraint final : public passing_constraint {
  public:
    touch_constraint(JPH::Body &pushed, JPH::Body &other, rp_touch *given)
        : passing_constraint(other, pushed), touch(given), normal(to_jolt(given->normal)) {
        tangents[0] = normal.GetNormalizedPerpendicular();
        tangents[1] = normal.Cross(tangents[0]);
    }

    void SetupVelocityConstraint(float seconds) override {
        for (uint32_t index = 0; index < touch->count; index++) {
            set_up(points[index], touch->points[index], seconds);
        }
    }

    void WarmStartVelocityConstraint(float) override {
        for (uint32_t index = 0; index < touch->count; index++) {
            points[index].push.WarmStart(*mBody1, *mBody2, normal, 1);
            for (int side = 0; side < 2; side++) {
                points[index].rubs[side].WarmStart(*mBody1, *mBody2, tangents[side], 1);
            }
        }
    }

    bool SolveVelocityConstraint(float) override {
        if (mBody1->IsDynamic()) {
            solve<JPH::EMotionType::Dynamic>(mBody1->GetMotionProperties()->GetInverseMass());
        } else {
            solve<JPH::EMotionType::Static>(0);
        }
        return true;
    }

    // An overlap is undone by moving the bodies, and never becomes speed.
    bool SolvePositionConstraint(float, float share) override {
        bool has_moved = false;
        for (uint32_t index = 0; index < touch->count; index++) {
            has_moved |= separate(points[index], touch->points[index].gap, share);
        }
        return has_moved;
    }

    void report() const {
        for (uint32_t index = 0; index < touch->count; index++) {
            const point &own = points[index];
            touch->points[index].impulse = own.push.GetTotalLambda();
            touch->points[index].rub = from_jolt(tangents[0] * own.rubs[0].GetTotalLambda() +
                                                 tangents[1] * own.rubs[1].GetTotalLambda());
        }
    }

  private:
    // An overlap that is left alone. Without it, a stack never stops swaying.
    static constexpr float slack_metres = 0.002F;

    struct point {
        JPH::Vec3 anchors[2]; // in each body's own frame
        JPH::AxisConstraintPart push;
        JPH::AxisConstraintPart rubs[2];
    };

    void set_up(point &own, const rp_touch_point &given, float seconds) {
        JPH::Vec3 first_arm = to_jolt(given.place) - mBody1->GetCenterOfMassPosition();
        JPH::Vec3 second_arm = to_jolt(given.place) - mBody2->GetCenterOfMassPosition();
        own.anchors[0] = mBody1->GetRotation().InverseRotate(first_arm);
        own.anchors[1] = mBody2->GetRotation().InverseRotate(second_arm);
        own.push.CalculateConstraintProperties(*mBody1, first_arm, *mBody2, second_arm, normal,
                                               rp_max(given.gap, 0) / seconds);
        own.push.SetTotalLambda(given.impulse);
        for (int side = 0; side < 2; side++) {
            own.rubs[side].CalculateConstraintProperties(*mBody1, first_arm, *mBody2, second_arm,
                                                         tangents[side]);
            own.rubs[side].SetTotalLambda(to_jolt(given.rub).Dot(tangents[side]));
        }
    }

    template <JPH::EMotionType Other> void solve(float first_lightness) {
        JPH::MotionProperties *first = mBody1->GetMotionPropertiesUnchecked();
        JPH::MotionProperties *second = mBody2->GetMotionProperties();
        auto solve_part = [&](JPH::AxisConstraintPart &part, JPH::Vec3Arg axis, float least,
                              float most) {
            part.TemplatedSolveVelocityConstraint<Other, JPH::EMotionType::Dynamic>(
                first, first_lightness, second, second->GetInverseMass(), axis, least, most);
        };
        for (uint32_t index = 0; index < touch->count; index++) {
            solve_part(points[index].push, normal, 0, FLT_MAX);
        }
        for (point *own = points; own < points + touch->count; own++) {
            float most = touch->friction * own->push.GetTotalLambda();
            for (int side = 0; side < 2; side++) {
                if (most > 0 || own->rubs[side].GetTotalLambda() != 0) {
                    solve_part(own->rubs[side], tangents[side], -most, most);
                }
            }
        }
    }

    bool separate(point &own, float first_gap, float share) {
        JPH::Vec3 first_arm = mBody1->GetRotation() * own.anchors[0];
        JPH::Vec3 second_arm = mBody2->GetRotation() * own.anchors[1];
        JPH::Vec3 apart = mBody2->GetCenterOfMassPosition() - mBody1->GetCenterOfMassPosition();
        float gap = slack_metres + first_gap + normal.Dot(apart + second_arm - first_arm);
        if (gap >= 0) {
            return false;
        }
        own.push.CalculateConstraintProperties(*mBody1, first_arm, *mBody2, second_arm, normal);
        return own.push.SolvePositionConstraint(*mBody1, *mBody2, normal, gap, share);
    }

    rp_touch *touch;
    JPH::Vec3 normal;
    JPH::Vec3 tangents[2];
    point points[RP_TOUCH_POINTS];
};

class linkage_constraint final : public passing_constraint {
  public:
    linkage_constraint(JPH::Body &first, JPH::Body &second, const rp_linkage *given)
        : passing_constraint(first, second), rows(given->rows) {
        SetNumVelocityStepsOverride(RP_JOINT_ITERATIONS);
    }

    void SetupVelocityConstraint(float) override {
        for (int index = 0; index < RP_TURNING_ROWS; index++) {
            turns[index].CalculateConstraintProperties(
                *mBody1, *mBody2, to_jolt(rows[index].angular[1]), -rows[index].speed);
        }
        for (int index = 0; index < holding_rows; index++) {
            const rp_joint_row &row = rows[RP_TURNING_ROWS + index];
            JPH::Vec3 axis = to_jolt(row.linear);
            // Of each arm, the part that is across the axis, which is all that counts.
            holds[index].CalculateConstraintProperties(*mBody1, to_jolt(row.angular[0]).Cross(axis),
                                                       *mBody2, axis.Cross(to_jolt(row.angular[1])),
                                                       axis, -row.speed);
        }
    }

    // The rows begin without an impulse, and their speeds already take back any error.
    void WarmStartVelocityConstraint(float) override {
    }

    bool SolvePositionConstraint(float, float) override {
        return false;
    }

    bool SolveVelocityConstraint(float) override {
        for (int index = 0; index < RP_TURNING_ROWS; index++) {
            const rp_joint_row &row = rows[index];
            turns[index].SolveVelocityConstraint(*mBody1, *mBody2, to_jolt(row.angular[1]),
                                                 row.least, row.most);
        }
        for (int index = 0; index < holding_rows; index++) {
            const rp_joint_row &row = rows[RP_TURNING_ROWS + index];
            holds[index].SolveVelocityConstraint(*mBody1, *mBody2, to_jolt(row.linear), row.least,
                                                 row.most);
        }
        return true;
    }

  private:
    static constexpr int holding_rows = RP_JOINT_ROWS - RP_TURNING_ROWS;

    const rp_joint_row *rows;
    JPH::AngleConstraintPart turns[RP_TURNING_ROWS];
    JPH::AxisConstraintPart holds[holding_rows];
};

#endif
