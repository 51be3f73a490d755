// A step by Jolt. Its world has a body without a shape for each of the problem's, and they are
// given their state anew for every step.
#include "physics/jolt/constraints.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <stdio.h>

namespace {

// Jolt has one set of allocation hooks for the process, so each call says whose pool it is.
thread_local rp_pool *current_pool;

// The pool's own address of a block is kept just before the aligned one.
void *take_aligned(size_t size, size_t alignment) {
    size_t room = size + alignment;
    void **block = static_cast<void **>(rp_pool_take(current_pool, sizeof(void *) + room));
    void *aligned = block + 1;
    std::align(alignment, size, aligned, room);
    static_cast<void **>(aligned)[-1] = block;
    return aligned;
}

void *take(size_t size) {
    return take_aligned(size, JPH_VECTOR_ALIGNMENT);
}

void give_back(void *block) {
    if (block != nullptr) {
        rp_pool_give_back(current_pool, static_cast<void **>(block)[-1]);
    }
}

void *resize(void *block, size_t old_size, size_t size) {
    void *resized = take(size);
    if (block != nullptr) {
        memcpy(resized, block, std::min(old_size, size));
    }
    give_back(block);
    return resized;
}

bool set_hooks() {
    JPH::Allocate = take;
    JPH::AlignedAllocate = take_aligned;
    JPH::Reallocate = resize;
    JPH::Free = give_back;
    JPH::AlignedFree = give_back;
    return true;
}

// Jolt is to find no pairs of its own.
struct lonely_layers final : JPH::BroadPhaseLayerInterface,
                             JPH::ObjectVsBroadPhaseLayerFilter,
                             JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override {
        return 1;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }

    bool ShouldCollide(JPH::ObjectLayer, JPH::BroadPhaseLayer) const override {
        return false;
    }

    bool ShouldCollide(JPH::ObjectLayer, JPH::ObjectLayer) const override {
        return false;
    }
};

// One thread has about twenty at once.
constexpr JPH::uint max_jobs = 128;

// For the tables of Jolt's own pairs and contacts, which stay empty.
constexpr JPH::uint unused_table_size = 16;

} // namespace

// It owns nothing outside the pool, so it is never destroyed.
struct rp_back_end {
    rp_pool *pool = current_pool;
    lonely_layers layers;
    JPH::EmptyShape no_shape;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs{max_jobs};
    JPH::PhysicsSystem world;
    JPH::Array<JPH::Body *> bodies;
    JPH::Array<JPH::Constraint *> constraints;
};

namespace {

JPH::Body *create_body(rp_back_end *back_end, const rp_dynamics &given) {
    JPH::BodyCreationSettings settings(&back_end->no_shape, to_jolt(given.centre),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, 0);
    settings.mAllowSleeping = false;
    settings.mApplyGyroscopicForce = true;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    JPH::BodyInterface &bodies = back_end->world.GetBodyInterfaceNoLock();
    JPH::Body *body = bodies.CreateBody(settings);
    bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
    return body;
}

void drop_bodies_beyond(rp_back_end *back_end, uint32_t count) {
    JPH::BodyInterface &bodies = back_end->world.GetBodyInterfaceNoLock();
    for (; back_end->bodies.size() > count; back_end->bodies.pop_back()) {
        bodies.RemoveBody(back_end->bodies.back()->GetID());
        bodies.DestroyBody(back_end->bodies.back()->GetID());
    }
}

// The broad phase need not be told of the move, since it is never asked.
void write_body(JPH::Body &body, const rp_dynamics &given) {
    JPH::MotionProperties *motion = body.GetMotionProperties();
    body.SetPositionAndRotationInternal(to_jolt(given.centre), to_jolt(given.rotation).Normalized(),
                                        false);
    motion->SetLinearVelocity(to_jolt(given.velocity));
    motion->SetAngularVelocity(to_jolt(given.spin));
    motion->SetInverseMass(1 / given.kilograms);
    motion->SetInverseInertia(to_jolt(given.inertia).Reciprocal(), JPH::Quat::sIdentity());
    motion->SetGravityFactor(given.gravity);
}

void read_body(const JPH::Body &body, rp_dynamics *result) {
    result->centre = from_jolt(body.GetCenterOfMassPosition());
    result->rotation = from_jolt(body.GetRotation());
    result->velocity = from_jolt(body.GetLinearVelocity());
    result->spin = from_jolt(body.GetAngularVelocity());
}

void write_bodies(rp_back_end *back_end, const rp_problem *problem) {
    drop_bodies_beyond(back_end, problem->body_count);
    for (uint32_t index = 0; index < problem->body_count; index++) {
        if (index == back_end->bodies.size()) {
            // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): the shape is embedded.
            back_end->bodies.push_back(create_body(back_end, *problem->bodies[index]));
        }
        problem->bodies[index]->number = index;
        write_body(*back_end->bodies[index], *problem->bodies[index]);
    }
}

JPH::Body &body_of(const rp_back_end *back_end, const rp_dynamics *dynamics) {
    return dynamics != nullptr ? *back_end->bodies[dynamics->number] : JPH::Body::sFixedToWorld;
}

// Returns their block. None of them owns anything, so none is destroyed.
template <typename Constraint, typename Given>
Constraint *list_constraints(rp_back_end *back_end, Given **givens, uint32_t count) {
    auto *block = static_cast<Constraint *>(take(sizeof(Constraint) * count));
    for (uint32_t index = 0; index < count; index++) {
        Given *given = givens[index];
        back_end->constraints.push_back(::new (block + index) Constraint(
            body_of(back_end, given->bodies[0]), body_of(back_end, given->bodies[1]), given));
    }
    return block;
}

void run_world(rp_back_end *back_end, float seconds) {
    int count = static_cast<int>(back_end->constraints.size());
    back_end->world.AddConstraints(back_end->constraints.data(), count);
    back_end->world.Update(seconds, 1, &back_end->scratch, &back_end->jobs);
    back_end->world.RemoveConstraints(back_end->constraints.data(), count);
    back_end->constraints.clear();
}

} // namespace

rp_back_end *rp_back_end_create(rp_pool *pool) {
    [[maybe_unused]] static const bool is_hooked = set_hooks();
    current_pool = pool;
    auto *back_end = ::new (take_aligned(sizeof(rp_back_end), alignof(rp_back_end))) rp_back_end;
    back_end->no_shape.SetEmbedded();
    back_end->world.Init(RP_MAX_SOLVED_BODIES, 1, unused_table_size, unused_table_size,
                         back_end->layers, back_end->layers, back_end->layers);
    back_end->world.SetGravity(-JPH::Vec3::sAxisY());
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = RP_TOUCH_ITERATIONS;
    settings.mMaxInFlightBodyPairs = unused_table_size;
    // It would solve the constraints in another order than they are given in.
    settings.mUseLargeIslandSplitter = false;
    back_end->world.SetPhysicsSettings(settings);
    return back_end;
}

void rp_back_end_step(rp_back_end *back_end, const rp_problem *problem, float seconds) {
    current_pool = back_end->pool;
    write_bodies(back_end, problem);
    auto *linkages =
        list_constraints<linkage_constraint>(back_end, problem->linkages, problem->linkage_count);
    auto *touches =
        list_constraints<touch_constraint>(back_end, problem->touches, problem->touch_count);
    run_world(back_end, seconds);
    for (uint32_t index = 0; index < problem->touch_count; index++) {
        touches[index].report();
    }
    give_back(touches);
    give_back(linkages);
    for (uint32_t index = 0; index < problem->body_count; index++) {
        read_body(*back_end->bodies[index], problem->bodies[index]);
    }
}

void rp_back_end_name(char *name, size_t size) {
    snprintf(name, size, "Jolt %d.%d.%d", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH);
}
