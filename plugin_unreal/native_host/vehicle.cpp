#include "vehicle.hpp"

#include <cmath>

namespace native_host {
namespace {

constexpr double gravity = 981;
constexpr double ground_clearance = 28; // under the box, which is more than a kerb
constexpr double spring_length = 30;
constexpr double spring_stiffness = 30; // 1/s² for each wheel, as Bullet multiplies it by the mass
constexpr double spring_damping = 3;    // 1/s, likewise
constexpr double sticking_speed = 10;   // cm/s, below which locked wheels do not slide at all

Chassis chassis_of(de_vehicle_class kind) {
    switch (kind) {
    case DE_VEHICLE_CLASS_VAN:
        return {2400, 220, 68, 36, 380, 850};
    case DE_VEHICLE_CLASS_BUS:
        return {13000, 310, 95, 50, 320, 750};
    case DE_VEHICLE_CLASS_TRUCK:
    case DE_VEHICLE_CLASS_ARTICULATED:
        return {11000, 340, 100, 50, 320, 750};
    default:
        return {1400, 145, 52, 33, 440, 900};
    }
}

de_vec3 from_bullet(const btVector3 &vector) { return {vector.x(), vector.y(), vector.z()}; }

} // namespace

Hull::Hull(const de_vehicle_spec &spec)
    : chassis(chassis_of(spec.vehicle_class)),
      box(btVector3(spec.length, spec.width, chassis.height - ground_clearance) / 2), shape(false),
      body(chassis.mass, nullptr, &shape) {
    box.setMargin(4); // Bullet's own 0.04 is meant as metres
    const double middle = (chassis.height + ground_clearance) / 2 - chassis.centre_height;
    shape.addChildShape(btTransform(btQuaternion::getIdentity(), {0, 0, middle}), &box);
    btVector3 inertia;
    box.calculateLocalInertia(chassis.mass, inertia);
    body.setMassProps(chassis.mass, inertia);
    body.setActivationState(DISABLE_DEACTIVATION); // a wheel's force would not wake it
}

Vehicle::Vehicle(const de_vehicle_spec &spec, btVehicleRaycaster &ground)
    : Hull(spec), btRaycastVehicle({}, &body, &ground), spec_(spec) {
    btRaycastVehicle::setCoordinateSystem(1, 2, 0); // right, up, forward
    const double half_track = spec.width / 2 - 13;
    for (const double right : {-half_track, half_track}) {
        add_wheel(spec.axle_offset + spec.wheelbase / 2, right, true);
        add_wheel(spec.axle_offset - spec.wheelbase / 2, right, false);
    }
}

void Vehicle::add_wheel(double ahead, double right, bool is_front) {
    btVehicleTuning tuning;
    tuning.m_suspensionStiffness = spring_stiffness;
    tuning.m_suspensionCompression = tuning.m_suspensionDamping = spring_damping;
    tuning.m_maxSuspensionTravelCm = 100 * spring_length; // Bullet divides it by 100
    tuning.m_maxSuspensionForce = 2 * chassis.mass * gravity;
    tuning.m_frictionSlip = 1.1;
    // The spring is mounted so that, loaded, it holds the centre of mass at its height.
    const double sag = gravity / (4 * spring_stiffness);
    const double mount = chassis.wheel_radius + spring_length - sag - chassis.centre_height;
    const btVector3 down(0, 0, -1), axle(0, -1, 0); // a wheel rolls along up x axle
    addWheel({ahead, right, mount}, down, axle, spring_length, chassis.wheel_radius, tuning,
             is_front);
}

void Vehicle::place(const de_transform &transform) {
    const de_quat &turn = transform.rotation;
    const btQuaternion rotation(turn.x, turn.y, turn.z, turn.w);
    const btVector3 arm = quatRotate(rotation, {0, 0, chassis.centre_height});
    const btVector3 spin = to_bullet(transform.angular_velocity) * SIMD_RADS_PER_DEG;
    body.setLinearVelocity(to_bullet(transform.velocity) + spin.cross(arm));
    body.setAngularVelocity(spin);
    body.setCenterOfMassTransform(btTransform(rotation, to_bullet(transform.position) + arm));
    controls_ = {};
    for (int wheel = 0; wheel < getNumWheels(); ++wheel) {
        rayCast(getWheelInfo(wheel));
    }
}

de_transform Vehicle::transform() const {
    const btQuaternion rotation = body.getOrientation();
    const btVector3 arm = quatRotate(rotation, {0, 0, -chassis.centre_height});
    de_transform result{};
    result.position = from_bullet(body.getCenterOfMassPosition() + arm);
    result.rotation = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
    result.velocity = from_bullet(body.getVelocityInLocalPoint(arm));
    result.angular_velocity = from_bullet(body.getAngularVelocity() * SIMD_DEGS_PER_RAD);
    result.grounded = is_grounded();
    return result;
}

bool Vehicle::is_grounded() const {
    for (int wheel = 0; wheel < getNumWheels(); ++wheel) {
        if (getWheelInfo(wheel).m_raycastInfo.m_isInContact) {
            return true;
        }
    }
    return false;
}

// The controls go straight to the wheels. Bullet ignores a brake under engine force, but
// DrivEngine never asks for both.
void Vehicle::updateVehicle(btScalar dt) {
    const double share = std::pow(std::abs(controls_.steering), spec_.steering_exponent);
    const double degrees = std::copysign(share, controls_.steering) * spec_.steering_lock;
    const double mass = chassis.mass / getNumWheels();
    for (int wheel = 0; wheel < getNumWheels(); ++wheel) {
        setSteeringValue(getWheelInfo(wheel).m_bIsFrontWheel ? btRadians(degrees) : 0, wheel);
        applyEngineForce(controls_.throttle * chassis.drive * mass, wheel);
        setBrake(controls_.brake * chassis.brakes * mass * dt, wheel); // an impulse
    }
    btRaycastVehicle::updateVehicle(dt);
}

// Gravity acts here, between the springs and the tyres. As the world's, it would come after both:
// a standing car would then report that it rises at 16 cm/s, and would creep down any slope.
void Vehicle::updateFriction(btScalar dt) {
    body.applyCentralImpulse({0, 0, -gravity * chassis.mass * dt});
    btRaycastVehicle::updateFriction(dt);
    // Bullet's tyres only damp sliding, so this is their static friction.
    const btVector3 velocity = body.getLinearVelocity();
    const bool is_slow = std::hypot(velocity.x(), velocity.y()) < sticking_speed;
    if (controls_.brake == 1 && is_slow && is_grounded()) {
        body.setLinearVelocity({0, 0, velocity.z()});
    }
}

} // namespace native_host
