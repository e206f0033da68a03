// One car on btRaycastVehicle, in centimetres and kilograms. X is forward, Y right and Z up.
//
// Bullet's arithmetic has no handedness, so the numbers of a left-handed world go in as they are.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "drivengine.h"

namespace native_host {

inline btVector3 to_bullet(const de_vec3 &vector) { return {vector.x, vector.y, vector.z}; }

// The physical side of a vehicle, which the driver is never told.
struct Chassis {
    double mass;
    double height;        // of the roof
    double centre_height; // of the centre of mass
    double wheel_radius;
    double drive;  // cm/s² at full throttle
    double brakes; // cm/s² at full pedal
};

// The rigid part. It is a base of Vehicle, because btRaycastVehicle has to be given a made body.
struct Hull {
    explicit Hull(const de_vehicle_spec &spec);

    const Chassis chassis;
    btBoxShape box;
    btCompoundShape shape;
    btRigidBody body;
};

class Vehicle : private Hull, public btRaycastVehicle {
  public:
    Vehicle(const de_vehicle_spec &spec, btVehicleRaycaster &ground);

    // At ride height and already moving, with the pedals released.
    void place(const de_transform &transform);
    de_transform transform() const;
    const de_vehicle_spec &spec() const { return spec_; }
    void set_controls(const de_controls &controls) { controls_ = controls; }

    // Bullet calls these in each of its steps.
    void updateVehicle(btScalar dt) override;
    void updateFriction(btScalar dt) override;

  private:
    void add_wheel(double ahead, double right, bool is_front);
    bool is_grounded() const;

    const de_vehicle_spec spec_;
    de_controls controls_{};
};

} // namespace native_host
