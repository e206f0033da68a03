// What an engine has to supply.
#pragma once

#include <optional>

#include "drivengine.h"
#include "drivengine/rows.hpp"

namespace drivengine {

// A physics engine, as the Mirror uses it. A Body is whatever is cheap to copy and has `==`,
// such as a pointer. The bodies themselves stay the host's to destroy.
template <class Body>
class Host {
  public:
    virtual ~Host() = default;

    // Make a parked body, or return nothing to leave the car kinematic.
    virtual std::optional<Body> create_body(const de_vehicle_spec &spec) = 0;
    // Bring a parked body into the world, at ride height and already moving.
    virtual void place_body(const Body &body, const de_transform &transform) = 0;
    // Take a body out of the world, and keep it for later.
    virtual void park_body(const Body &body) = 0;
    // Fill one row's `transform` for each body.
    virtual void read_transforms(Rows<const Body> bodies, Rows<de_car_transform> out) = 0;
    // Set each body's steering, throttle and brake from its row.
    virtual void apply_controls(Rows<const Body> bodies, Rows<const de_controls> controls) = 0;

    // These three are for a host whose lorries have physical trailers, each made and parked with
    // its tractor. With any other, a trailer is drawn along kinematically.
    virtual bool has_trailers() const { return false; }
    // Bring in the trailer of a body that has just been placed.
    virtual void place_trailer(const Body &, const de_transform &) {}
    // Fill one row's `transform` for the trailer of each body.
    virtual void read_trailers(Rows<const Body>, Rows<de_car_transform>) {}
};

} // namespace drivengine
