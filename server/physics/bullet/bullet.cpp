#include "physics/foreign.h"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <new>
#include <stdio.h>

namespace {

// Bullet has one pair of allocation hooks for the process, so each call says whose pool it is.
thread_local rp_pool *current_pool;

void *take(size_t size) {
    return rp_pool_take(current_pool, size);
}

void give_back(void *block) {
    rp_pool_give_back(current_pool, block);
}

btVector3 to_bullet(rp_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

btMatrix3x3 to_bullet(const rp_matrix &matrix) {
    return btMatrix3x3(to_bullet(matrix.x), to_bullet(matrix.y), to_bullet(matrix.z)).transpose();
}

rp_vec3 from_bullet(const btVector3 &vector) {
    return {vector.x(), vector.y(), vector.z()};
}

rp_quat from_bullet(const btMatrix3x3 &basis) {
    btQuaternion rotation;
    basis.getRotation(rotation);
    rotation.normalize();
    return {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
}

class cloud_shape final : public btConvexInternalShape {
  public:
    explicit cloud_shape(const rp_cloud *points) : cloud(points) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &towards) const override {
        return to_bullet(rp_cloud_furthest(cloud, from_bullet(towards)));
    }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions,
                                                           btVector3 *points,
                                                           int count) const override {
        for (int index = 0; index < count; index++) {
            points[index] = localGetSupportingVertexWithoutMargin(directions[index]);
        }
    }

    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }

    const char *getName() const override {
        return "cloud";
    }

  private:
    const rp_cloud *cloud;
};

class row_constraint final : public btTypedConstraint {
  public:
    row_constraint(btRigidBody &first, btRigidBody &second, const rp_joint_row *given)
        : btTypedConstraint(D6_CONSTRAINT_TYPE, first, second), rows(given) {
        setOverrideNumSolverIterations(RP_JOINT_ITERATIONS);
    }

    void getInfo1(btConstraintInfo1 *info) override {
        info->m_numConstraintRows = RP_JOINT_ROWS;
        info->nub = 0;
    }

    void getInfo2(btConstraintInfo2 *info) override {
        for (int index = 0; index < RP_JOINT_ROWS; index++) {
            const rp_joint_row &row = rows[index];
            int at = index * info->rowskip;
            put(info->m_J1linearAxis + at, rp_vec3_scale(row.linear, -1));
            put(info->m_J2linearAxis + at, row.linear);
            put(info->m_J1angularAxis + at, row.angular[0]);
            put(info->m_J2angularAxis + at, row.angular[1]);
            info->m_constraintError[at] = row.speed;
            info->m_lowerLimit[at] = row.least;
            info->m_upperLimit[at] = row.most;
        }
    }

    void setParam(int, btScalar, int) override {
    }

    btScalar getParam(int, int) const override {
        return 0;
    }

  private:
    static void put(btScalar *place, rp_vec3 vector) {
        memcpy(place, &vector, sizeof vector);
    }

    const rp_joint_row *rows;
};

// Objects that last for one step, with the list of their addresses that the solver wants. None of
// them owns anything, so none is destroyed.
template <typename Item, typename Base> class batch {
  public:
    explicit batch(uint32_t capacity)
        : items(static_cast<Item *>(btAlignedAlloc(sizeof(Item) * capacity + 1, 16))),
          addresses(static_cast<Base **>(take(sizeof(void *) * capacity))) {
    }

    batch(const batch &) = delete;
    batch &operator=(const batch &) = delete;

    ~batch() {
        give_back(addresses);
        btAlignedFree(items);
    }

    template <typename... Arguments> Item &add(Arguments &&...arguments) {
        addresses[count] = ::new (items + count) Item(arguments...);
        return items[count++];
    }

    Item *items;
    Base **addresses;
    int count = 0;
};

using body_batch = batch<btRigidBody, btCollisionObject>;

void add_body(body_batch &bodies, const rp_dynamics &given) {
    btRigidBody &body = bodies.add(given.kilograms, nullptr, nullptr, to_bullet(given.inertia));
    rp_quat turn = given.rotation;
    body.setCenterOfMassTransform(
        btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(given.centre)));
    body.setLinearVelocity(to_bullet(given.velocity));
    body.setAngularVelocity(to_bullet(given.spin));
    body.applyCentralForce({0, -given.gravity * given.kilograms, 0});
}

void move_body(btRigidBody &body, rp_dynamics *result, float seconds) {
    btTransform moved;
    body.predictIntegratedTransform(seconds, moved);
    result->centre = from_bullet(moved.getOrigin());
    result->rotation = from_bullet(moved.getBasis());
    result->velocity = from_bullet(body.getLinearVelocity());
    result->spin = from_bullet(body.getAngularVelocity());
}

void fill_manifold(btPersistentManifold &manifold, const rp_touch &touch) {
    btVector3 normal = to_bullet(touch.normal);
    manifold.setNumContacts(static_cast<int>(touch.count));
    for (int index = 0; index < manifold.getNumContacts(); index++) {
        const rp_touch_point &given = touch.points[index];
        btVector3 place = to_bullet(given.place);
        btManifoldPoint &point = manifold.getContactPoint(index);
        point = btManifoldPoint(place, place, normal, given.gap);
        point.m_positionWorldOnA = place;
        point.m_positionWorldOnB = place - normal * given.gap;
        point.m_combinedFriction = touch.friction;
        point.m_appliedImpulse = given.impulse;
    }
}

btContactSolverInfo settings_for(float seconds) {
    btContactSolverInfo settings;
    settings.m_timeStep = seconds;
    settings.m_numIterations = RP_TOUCH_ITERATIONS;
    settings.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    settings.m_warmstartingFactor = 1;
    // An overlap is undone by moving the bodies, and never becomes speed.
    settings.m_splitImpulsePenetrationThreshold = 0;
    return settings;
}

} // namespace

struct rp_back_end {
    rp_pool *pool = current_pool;
    btSequentialImpulseConstraintSolver solver;
    btCollisionObject scenery;
};

rp_back_end *rp_back_end_create(rp_pool *pool) {
    [[maybe_unused]] static const bool is_hooked = (btAlignedAllocSetCustom(take, give_back), true);
    current_pool = pool;
    return ::new (btAlignedAlloc(sizeof(rp_back_end), 16)) rp_back_end;
}

void rp_back_end_step(rp_back_end *back_end, const rp_problem *problem, float seconds) {
    current_pool = back_end->pool;
    body_batch bodies(problem->body_count);
    batch<btPersistentManifold, btPersistentManifold> manifolds(problem->touch_count);
    batch<row_constraint, btTypedConstraint> joints(problem->linkage_count);
    for (uint32_t index = 0; index < problem->body_count; index++) {
        problem->bodies[index]->number = index;
        add_body(bodies, *problem->bodies[index]);
    }
    for (uint32_t index = 0; index < problem->touch_count; index++) {
        const rp_touch &touch = *problem->touches[index];
        const btCollisionObject *second = touch.bodies[1] != nullptr
                                              ? bodies.addresses[touch.bodies[1]->number]
                                              : &back_end->scenery;
        const btCollisionObject *first = bodies.addresses[touch.bodies[0]->number];
        fill_manifold(manifolds.add(first, second, 0, FLT_MAX, FLT_MAX), touch);
    }
    for (uint32_t index = 0; index < problem->linkage_count; index++) {
        const rp_linkage &linkage = *problem->linkages[index];
        joints.add(bodies.items[linkage.bodies[0]->number], bodies.items[linkage.bodies[1]->number],
                   linkage.rows);
    }

    back_end->solver.solveGroup(bodies.addresses, bodies.count, manifolds.addresses,
                                manifolds.count, joints.addresses, joints.count,
                                settings_for(seconds), nullptr, nullptr);

    for (int index = 0; index < bodies.count; index++) {
        move_body(bodies.items[index], problem->bodies[index], seconds);
    }
    for (int index = 0; index < manifolds.count; index++) {
        const btPersistentManifold &manifold = manifolds.items[index];
        for (int point = 0; point < manifold.getNumContacts(); point++) {
            problem->touches[index]->points[point].impulse =
                manifold.getContactPoint(point).m_appliedImpulse;
        }
    }
}

bool rp_back_end_nearest(const rp_cloud *first, const rp_cloud *second, rp_nearest *nearest) {
    const cloud_shape shapes[2] = {cloud_shape(first), cloud_shape(second)};
    const btTransform frames[2] = {
        btTransform(to_bullet(*first->placement), to_bullet(first->placement->origin)),
        btTransform(to_bullet(*second->placement), to_bullet(second->placement->origin))};
    const btVector3 guess(0, 1, 0);
    btGjkEpaSolver2::sResults found;
    if (!btGjkEpaSolver2::Distance(&shapes[0], frames[0], &shapes[1], frames[1], guess, found) &&
        !btGjkEpaSolver2::Penetration(&shapes[0], frames[0], &shapes[1], frames[1], guess, found,
                                      false)) {
        return false;
    }
    if (!(found.normal.length2() > 0.5F)) {
        return false;
    }
    btVector3 normal = frames[0].getBasis() * found.normal.normalized();
    *nearest = {from_bullet(found.witnesses[0]), from_bullet(normal), found.distance};
    return true;
}

rp_quat rp_back_end_principal_axes(const rp_matrix *tensor, rp_vec3 *moments) {
    btMatrix3x3 diagonal = to_bullet(*tensor);
    btMatrix3x3 axes;
    diagonal.diagonalize(axes, 1e-6F, 20);
    *moments = {diagonal[0][0], diagonal[1][1], diagonal[2][2]};
    return from_bullet(axes);
}

void rp_back_end_name(char *name, size_t size) {
    snprintf(name, size, "Bullet %d.%02d", btGetVersion() / 100, btGetVersion() % 100);
}
