// Which car has which body. It is the Mirror's bookkeeping.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "drivengine/body_pool.hpp"
#include "drivengine/handles.hpp"
#include "drivengine/host.hpp"

namespace drivengine::detail {

inline constexpr de_vehicle_class last_vehicle_class = DE_VEHICLE_CLASS_ARTICULATED;

template <class Body>
class Fleet {
  public:
    Fleet(const Simulation &simulation, Host<Body> &host) : simulation_(simulation), host_(host) {}

    const std::map<std::int64_t, Body> &bodies() const { return bodies_; }

    std::optional<Body> body_of(std::int64_t car) const {
        const auto found = bodies_.find(car);
        return found == bodies_.end() ? std::nullopt : std::optional<Body>(found->second);
    }

    Result warm_up() {
        for (de_vehicle_class kind = 0; kind <= last_vehicle_class; ++kind) {
            auto spec = sized<de_vehicle_spec>();
            std::int64_t wanted = 0;
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_standard_spec, kind, &spec));
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_pool_size, kind, &wanted));
            stock(spec, wanted);
        }
        Rows<const de_pool_size> sizes;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_pool_sizes, &sizes.data, &sizes.count));
        // A copy, as the host may make the same call while it makes a body.
        for (const de_pool_size &size : std::vector<de_pool_size>(sizes.begin(), sizes.end())) {
            auto spec = sized<de_vehicle_spec>();
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_type_spec, size.vehicle_type, &spec));
            stock(spec, size.bodies);
        }
        return {};
    }

    void adopt(std::int64_t car, const Body &body) { hand_over(car, body); }

    // Answer BODY_WANTED, with a body or with a refusal, or give a restored car its body.
    // `own_body` is a parked one of the host's, which never joins the pool.
    Result give_body(std::int64_t car, const std::optional<Body> &own_body = std::nullopt) {
        auto spec = sized<de_vehicle_spec>();
        de_transform transform{};
        bool is_wanted = false;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_spec_of, car, &spec));
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_transform_of, car, &transform));
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_wants_body, car, &is_wanted));
        std::optional<de_transform> trailer;
        DRIVENGINE_TRY(find_trailer(car, trailer));
        const SpecKey key = key_of(spec);
        std::optional<Body> body = own_body ? own_body : pool_.take(key);
        if (!body) {
            body = host_.create_body(spec);
        }
        if (!body) {
            return is_wanted ? simulation_.call(&Api::de_sim_refuse_body, car) : make_kinematic(car);
        }
        place(*body, transform, trailer);
        hand_over(car, *body);
        if (!own_body) {
            specs_.emplace(car, key);
        }
        Result confirmed = is_wanted ? simulation_.call(&Api::de_sim_confirm_body, car) : Result{};
        if (!confirmed) { // the host has removed the car meanwhile
            take_body(car);
        }
        return confirmed;
    }

    // Park every body. Returns those that had been adopted, by car.
    std::map<std::int64_t, Body> take_all_bodies() {
        std::map<std::int64_t, Body> adopted;
        for (const std::int64_t car : std::vector<std::int64_t>(arrivals_)) {
            if (specs_.count(car) == 0) {
                adopted.emplace(car, *body_of(car));
            }
            take_body(car);
        }
        return adopted;
    }

    // Answer RECOVERY_WANTED.
    Result move_body(std::int64_t car) {
        bool is_wanted = false;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_wants_body, car, &is_wanted));
        const std::optional<Body> body = body_of(car);
        if (!is_wanted || !body) {
            return {};
        }
        de_transform transform{};
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_transform_of, car, &transform));
        std::optional<de_transform> trailer;
        DRIVENGINE_TRY(find_trailer(car, trailer));
        host_.park_body(*body);
        place(*body, transform, trailer);
        return simulation_.call(&Api::de_sim_confirm_body, car);
    }

    // Answer BODY_RELEASED. Returns whether the car had a body.
    bool take_body(std::int64_t car) {
        const std::optional<Body> body = body_of(car);
        if (!body) {
            return false;
        }
        host_.park_body(*body);
        drop(car);
        if (const auto spec = specs_.extract(car)) {
            pool_.put(spec.mapped(), *body);
        }
        return true;
    }

    std::optional<std::int64_t> car_of(const Body &body) const {
        for (const auto &entry : bodies_) {
            if (entry.second == body) {
                return entry.first;
            }
        }
        return std::nullopt;
    }

    void forget(const Body &body) {
        pool_.forget(body);
        if (const std::optional<std::int64_t> car = car_of(body)) {
            drop(*car);
            specs_.erase(*car);
        }
    }

    // Where the body of a car's trailer belongs, if the host has one for it.
    Result find_trailer(std::int64_t car, std::optional<de_transform> &trailer) const {
        auto spec = sized<de_vehicle_spec>();
        if (host_.has_trailers()) {
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_spec_of, car, &spec));
        }
        if (spec.vehicle_class != DE_VEHICLE_CLASS_ARTICULATED) {
            return {};
        }
        return simulation_.call(&Api::de_sim_trailer_transform_of, car, &trailer.emplace());
    }

  private:
    void place(const Body &body, const de_transform &transform,
               const std::optional<de_transform> &trailer) {
        host_.place_body(body, transform);
        if (trailer) {
            host_.place_trailer(body, *trailer);
        }
    }

    // Those in use count too.
    void stock(const de_vehicle_spec &spec, std::int64_t wanted) {
        const SpecKey key = key_of(spec);
        wanted -= std::count_if(specs_.begin(), specs_.end(),
                                [&key](const auto &entry) { return entry.second == key; });
        while (static_cast<std::int64_t>(pool_.count(key)) < wanted) {
            const std::optional<Body> body = host_.create_body(spec);
            if (!body) {
                return;
            }
            pool_.put(key, *body);
        }
    }

    void hand_over(std::int64_t car, const Body &body) {
        if (bodies_.emplace(car, body).second) {
            arrivals_.push_back(car);
        }
    }

    void drop(std::int64_t car) {
        bodies_.erase(car);
        arrivals_.erase(std::remove(arrivals_.begin(), arrivals_.end(), car), arrivals_.end());
    }

    Result make_kinematic(std::int64_t car) {
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_set_command_source, car, DE_COMMAND_SOURCE_AI));
        return simulation_.call(&Api::de_sim_set_physical, car, DE_PHYSICAL_NEVER);
    }

    const Simulation &simulation_;
    Host<Body> &host_;
    std::map<std::int64_t, Body> bodies_;
    std::vector<std::int64_t> arrivals_; // the same cars, in the order in which they got them
    std::map<std::int64_t, SpecKey> specs_; // of the cars whose bodies go back to the pool
    BodyPool<Body> pool_;
};

} // namespace drivengine::detail
