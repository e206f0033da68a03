// A drivengine::Host on Bullet. Once placed, a car is moved only by the physics.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/host.hpp"
#include "vehicle.hpp"

namespace native_host {

class BulletHost : public drivengine::Host<Vehicle *>, private btVehicleRaycaster {
  public:
    struct Touch {
        Vehicle *vehicle;
        Vehicle *other; // null for the road
        double speed;   // m/s by which this step has stopped them closing
    };

    BulletHost();

    // These two suit a BatchKeeper.
    drivengine::Result build_ground(const drivengine::Network &network, std::int64_t batch);
    void discard_ground(std::int64_t batch);

    std::optional<Vehicle *> create_body(const de_vehicle_spec &spec) override;
    void place_body(Vehicle *const &vehicle, const de_transform &transform) override;
    void park_body(Vehicle *const &vehicle) override;
    void read_transforms(drivengine::Rows<Vehicle *const> vehicles,
                         drivengine::Rows<de_car_transform> out) override;
    void apply_controls(drivengine::Rows<Vehicle *const> vehicles,
                        drivengine::Rows<const de_controls> controls) override;

    // Advance the physics. Returns all that touches, for however long it has.
    const std::vector<Touch> &step(double dt);

  private:
    struct Ground {
        btTriangleMesh triangles;
        std::optional<btBvhTriangleMeshShape> shape;
        btCollisionObject object;
    };

    void *castRay(const btVector3 &from, const btVector3 &to,
                  btVehicleRaycasterResult &result) override;

    // The world comes after all that it points to, and so goes first.
    std::map<std::int64_t, Ground> ground_;
    std::vector<std::unique_ptr<Vehicle>> vehicles_;
    std::vector<Touch> touches_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

} // namespace native_host
