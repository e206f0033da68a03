#include "bullet_host.hpp"

#include <utility>

namespace native_host {

using drivengine::Api;
using drivengine::Result;
using drivengine::Rows;

namespace {

// The impulse has changed the speed of both bodies, and the sum is what they met at.
double closing_speed(const btPersistentManifold &manifold) {
    double impulse = 0, inverse_mass = 0;
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
        impulse += manifold.getContactPoint(index).getAppliedImpulse();
    }
    for (const btCollisionObject *object : {manifold.getBody0(), manifold.getBody1()}) {
        const btRigidBody *const body = btRigidBody::upcast(object);
        inverse_mass += body != nullptr ? body->getInvMass() : 0;
    }
    return impulse * inverse_mass;
}

// Bullet also keeps points that are only close.
bool is_touching(const btPersistentManifold &manifold) {
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
        const btManifoldPoint &point = manifold.getContactPoint(index);
        if (point.getDistance() <= 0 || point.getAppliedImpulse() > 0) {
            return true;
        }
    }
    return false;
}

} // namespace

BulletHost::BulletHost() {
    world_.setGravity({0, 0, 0}); // see Vehicle::updateFriction
    world_.setForceUpdateAllAabbs(false);
    world_.getSolverInfo().m_splitImpulsePenetrationThreshold *= 100; // it is meant as metres
}

Result BulletHost::build_ground(const drivengine::Network &network, std::int64_t batch) {
    Rows<const de_triangle> surface;
    DRIVENGINE_TRY(network.call(&Api::de_network_surface, &batch, &surface.data, &surface.count));
    if (surface.count == 0) {
        return {};
    }
    Ground &ground = ground_[batch];
    for (const de_triangle &triangle : surface) {
        const auto &[first, second, third] = triangle.corners;
        ground.triangles.addTriangle(to_bullet(first), to_bullet(second), to_bullet(third));
    }
    ground.object.setCollisionShape(&ground.shape.emplace(&ground.triangles, true));
    ground.object.setActivationState(ISLAND_SLEEPING);
    world_.addCollisionObject(&ground.object);
    return {};
}

void BulletHost::discard_ground(std::int64_t batch) {
    if (const auto found = ground_.find(batch); found != ground_.end()) {
        world_.removeCollisionObject(&found->second.object);
        ground_.erase(found);
    }
}

std::optional<Vehicle *> BulletHost::create_body(const de_vehicle_spec &spec) {
    btVehicleRaycaster &rays = *this;
    Vehicle *const vehicle = vehicles_.emplace_back(std::make_unique<Vehicle>(spec, rays)).get();
    vehicle->getRigidBody()->setUserPointer(vehicle);
    return vehicle;
}

void BulletHost::place_body(Vehicle *const &vehicle, const de_transform &transform) {
    vehicle->place(transform);
    world_.addRigidBody(vehicle->getRigidBody());
    world_.addAction(vehicle);
}

void BulletHost::park_body(Vehicle *const &vehicle) {
    world_.removeAction(vehicle);
    world_.removeRigidBody(vehicle->getRigidBody());
}

void BulletHost::read_transforms(Rows<Vehicle *const> vehicles, Rows<de_car_transform> out) {
    for (std::size_t row = 0; row < vehicles.count; ++row) {
        out[row].transform = vehicles[row]->transform();
    }
}

void BulletHost::apply_controls(Rows<Vehicle *const> vehicles, Rows<const de_controls> controls) {
    for (std::size_t row = 0; row < vehicles.count; ++row) {
        vehicles[row]->set_controls(controls[row]);
    }
}

const std::vector<BulletHost::Touch> &BulletHost::step(double dt) {
    world_.stepSimulation(dt, 0); // one step of just this length
    touches_.clear();
    for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
        const btPersistentManifold &manifold = *dispatcher_.getManifoldByIndexInternal(index);
        if (is_touching(manifold)) {
            auto *const one = static_cast<Vehicle *>(manifold.getBody0()->getUserPointer());
            auto *const other = static_cast<Vehicle *>(manifold.getBody1()->getUserPointer());
            const double speed = closing_speed(manifold);
            touches_.push_back(one ? Touch{one, other, speed} : Touch{other, nullptr, speed});
        }
    }
    return touches_;
}

// Wheels stand on the ground only, and never on a car.
void *BulletHost::castRay(const btVector3 &from, const btVector3 &to,
                          btVehicleRaycasterResult &result) {
    btCollisionWorld::ClosestRayResultCallback hit(from, to);
    hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    world_.rayTest(from, to, hit);
    if (!hit.hasHit()) {
        return nullptr;
    }
    result.m_hitPointInWorld = hit.m_hitPointWorld;
    result.m_hitNormalInWorld = hit.m_hitNormalWorld.normalized();
    result.m_distFraction = hit.m_closestHitFraction;
    return this; // btRaycastVehicle only asks whether it is null
}

} // namespace native_host
