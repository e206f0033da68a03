// Bicycles that write down each call they get. script_player.py has the same, to the last bit.
#pragma once

#include <cmath>
#include <cstdio>
#include <vector>

#include "drivengine/host.hpp"

class ToyHost : public drivengine::Host<std::size_t> {
  public:
    struct Toy {
        de_vehicle_spec spec;
        de_transform transform;
        de_controls controls;
        double speed;
        bool is_placed;
        de_vec3 to_trailer{};
    };

    std::vector<Toy> toys;
    int refusals = 0; // of the next bodies that are asked for
    bool is_logging = false;

    template <class... Numbers>
    void log(const char *call, Numbers... numbers) const {
        if (is_logging) {
            std::fputs(call, stdout);
            (std::printf(" %.17g", static_cast<double>(numbers)), ...);
            std::puts("");
        }
    }

    std::optional<std::size_t> create_body(const de_vehicle_spec &spec) override {
        log("create_body", spec.vehicle_class, spec.length, spec.width, spec.wheelbase,
            spec.axle_offset, spec.steering_lock, spec.steering_exponent);
        if (refusals > 0) {
            --refusals;
            log("refused");
            return std::nullopt;
        }
        toys.push_back({spec, {}, {}, 0, false});
        return toys.size() - 1;
    }

    void place_body(const std::size_t &body, const de_transform &at) override {
        log("place_body", body, at.position.x, at.position.y, at.position.z, at.rotation.x,
            at.rotation.y, at.rotation.z, at.rotation.w, at.velocity.x, at.velocity.y, at.velocity.z,
            at.angular_velocity.x, at.angular_velocity.y, at.angular_velocity.z, at.grounded);
        const double speed = std::sqrt(at.velocity.x * at.velocity.x + at.velocity.y * at.velocity.y);
        toys.at(body) = {toys.at(body).spec, at, {}, speed, true};
    }

    void park_body(const std::size_t &body) override {
        log("park_body", body);
        toys.at(body).is_placed = false;
    }

    void read_transforms(drivengine::Rows<const std::size_t> bodies,
                         drivengine::Rows<de_car_transform> out) override {
        log("read_transforms", bodies.count, out.count);
        for (std::size_t row = 0; row < bodies.count; ++row) {
            log("-", bodies[row], out[row].car);
            out[row].transform = toys.at(bodies[row]).transform;
        }
    }

    bool has_trailers() const override { return true; }

    void place_trailer(const std::size_t &body, const de_transform &at) override {
        log("place_trailer", body, at.position.x, at.position.y, at.position.z, at.rotation.x,
            at.rotation.y, at.rotation.z, at.rotation.w);
        const de_vec3 &from = toys.at(body).transform.position;
        toys.at(body).to_trailer = {at.position.x - from.x, at.position.y - from.y, at.position.z - from.z};
    }

    void read_trailers(drivengine::Rows<const std::size_t> bodies,
                       drivengine::Rows<de_car_transform> out) override {
        read_transforms(bodies, out);
        for (std::size_t row = 0; row < bodies.count; ++row) {
            const de_vec3 at = out[row].transform.position, by = toys.at(bodies[row]).to_trailer;
            out[row].transform.position = {at.x + by.x, at.y + by.y, at.z + by.z};
        }
    }

    void apply_controls(drivengine::Rows<const std::size_t> bodies,
                        drivengine::Rows<const de_controls> controls) override {
        log("apply_controls", bodies.count, controls.count);
        for (std::size_t row = 0; row < bodies.count; ++row) {
            const de_controls &given = toys.at(bodies[row]).controls = controls[row];
            log("-", bodies[row], given.car, given.steering, given.throttle, given.brake);
        }
    }

    // Only arithmetic that rounds alike everywhere: no sines.
    void move(double dt) {
        for (Toy &toy : toys) {
            if (!toy.is_placed || !toy.transform.grounded) {
                continue;
            }
            de_transform &at = toy.transform;
            const double push = 300 * toy.controls.throttle - 900 * toy.controls.brake;
            toy.speed = std::fmax(toy.speed + push * dt, 0);
            const double turn = toy.speed * toy.controls.steering * toy.spec.steering_lock;
            at.angular_velocity = {0, 0, turn / toy.spec.wheelbase};
            const double half = at.angular_velocity.z * dt / 114.6;
            const double z = at.rotation.z + half * at.rotation.w;
            const double w = at.rotation.w - half * at.rotation.z;
            const double squared = z * z + w * w;
            at.rotation = {0, 0, z / std::sqrt(squared), w / std::sqrt(squared)};
            at.velocity = {toy.speed * (w * w - z * z) / squared, toy.speed * 2 * z * w / squared, 0};
            at.position.x += at.velocity.x * dt;
            at.position.y += at.velocity.y * dt;
        }
    }
};
