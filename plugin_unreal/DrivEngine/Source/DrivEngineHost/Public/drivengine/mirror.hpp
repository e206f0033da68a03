// Keeps a host's bodies in step with a simulation's physical cars.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drivengine/fleet.hpp"

namespace drivengine {

// Maps car ids to pooled bodies, and runs gather, step and scatter over them.
//
// Every physical car of the simulation has to come through it, and it reads all the events. The
// simulation and the host have to outlive it. After a failure, the next call carries on.
template <class Body>
class Mirror {
  public:
    Mirror(const Simulation &simulation, Host<Body> &host)
        : simulation_(simulation), host_(host), fleet_(simulation, host) {}
    Mirror(const Mirror &) = delete;
    Mirror &operator=(const Mirror &) = delete;

    // Make the bodies that the budget of de_sim_populate may need, so that none is made in play.
    Result warm_up() {
        return alone([this] { return fleet_.warm_up(); });
    }

    std::optional<Body> body_of(std::int64_t car) const { return fleet_.body_of(car); }
    // It searches all the bodies.
    std::optional<std::int64_t> car_of(const Body &body) const { return fleet_.car_of(body); }
    // Each physical car with its body.
    const std::map<std::int64_t, Body> &bodies() const { return fleet_.bodies(); }

    // Drive one of the host's own bodies. When its car ends, it is parked but not reused.
    // `spec` may be null: a standard car.
    Result adopt(const Body &body, const de_vehicle_spec *spec, std::int64_t &car) {
        if (const std::optional<std::int64_t> owner = car_of(body)) {
            return {DE_BAD_ARGUMENT, "this body already belongs to car " + std::to_string(*owner)};
        }
        de_car_transform row{};
        host_.read_transforms({&body, 1}, {&row, 1});
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_adopt, &row.transform, spec, &car));
        fleet_.adopt(car, body);
        is_stale_ = true;
        return {};
    }

    // The host has destroyed a body, parked or not: remove its car, and never name it again.
    Result forget(const Body &body) {
        return alone([this, &body]() -> Result {
            bool has_car = false;
            const std::optional<std::int64_t> car = car_of(body);
            if (car) {
                DRIVENGINE_TRY(simulation_.call(&Api::de_sim_has_car, *car, &has_car));
            }
            if (has_car) {
                DRIVENGINE_TRY(simulation_.call(&Api::de_sim_remove, *car));
            }
            fleet_.forget(body);
            is_stale_ = true;
            return {};
        });
    }

    // Restore the simulation, and put a body where each of its physical cars is. A car keeps a body
    // that was adopted for it, or gets the parked one that `adopted` has.
    Result restore(de_bytes snapshot, const std::map<std::int64_t, Body> &adopted = {}) {
        return alone([&]() -> Result {
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_restore, snapshot.data, snapshot.length));
            std::map<std::int64_t, Body> own = adopted;
            for (const auto &kept : fleet_.take_all_bodies()) {
                const auto is_it = [&kept](const auto &given) { return given.second == kept.second; };
                if (std::none_of(adopted.begin(), adopted.end(), is_it)) {
                    own.insert(kept);
                }
            }
            unreported_.clear();
            wanting_.clear();
            handled_ = 0;
            is_stale_ = true;
            DRIVENGINE_TRY(embody_all(own));
            return answer_events();
        });
    }

    // Run one frame of traffic, before the host's physics.
    Result tick(double dt) {
        return alone([this, dt] { return run_frame(dt); });
    }

    // Those of the last tick, with any that came before it. They last until the next tick.
    Rows<const de_event> events() const { return rows_of(reported_); }

    // Give and take bodies as the events so far ask. `tick` does this by itself.
    Result sync() {
        return alone([this] { return answer_events(); });
    }

  private:
    // An engine's callbacks run a game's scripts, which might otherwise change what is being read.
    template <class Work>
    Result alone(Work work) {
        if (is_busy_) {
            return {DE_BUSY, "the mirror was called from one of its own calls to the host"};
        }
        is_busy_ = true;
        Result result = work();
        is_busy_ = false;
        return result;
    }

    Result run_frame(double dt) {
        reported_.clear();
        DRIVENGINE_TRY(detail::validate_dt(dt)); // before the transforms change anything
        DRIVENGINE_TRY(answer_events());
        host_.read_transforms(rows_of(gathered_), {transforms_.data(), transforms_.size()});
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_write_transforms, transforms_.data(),
                                        transforms_.size()));
        if (!tractors_.empty()) {
            host_.read_trailers(rows_of(tractors_), {trailers_.data(), trailers_.size()});
            DRIVENGINE_TRY(
                simulation_.call(&Api::de_sim_write_trailers, trailers_.data(), trailers_.size()));
        }
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_step, dt));
        DRIVENGINE_TRY(follow_events());
        DRIVENGINE_TRY(read_controls());
        host_.apply_controls(rows_of(driven_), {controls_.data(), driven_.size()});
        reported_.swap(unreported_);
        handled_ = 0;
        return {};
    }

    Result embody_all(const std::map<std::int64_t, Body> &own) {
        auto stats = sized<de_stats>();
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_stats, &stats));
        std::vector<de_car_state> cars(static_cast<std::size_t>(stats.cars));
        std::size_t count = 0;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_read_cars, cars.data(), cars.size(), &count));
        for (const de_car_state &state : Rows<const de_car_state>{cars.data(), count}) {
            if (state.body != DE_BODY_KINEMATIC) {
                const auto found = own.find(state.car);
                DRIVENGINE_TRY(found == own.end() ? fleet_.give_body(state.car)
                                                  : fleet_.give_body(state.car, found->second));
            }
        }
        return {};
    }

    Result answer_events() {
        DRIVENGINE_TRY(follow_events());
        while (!wanting_.empty()) {
            DRIVENGINE_TRY(give_body(wanting_.front()));
            wanting_.erase(wanting_.begin());
        }
        return follow_events();
    }

    Result follow_events() {
        for (;;) {
            for (; handled_ < unreported_.size(); ++handled_) {
                DRIVENGINE_TRY(handle(unreported_[handled_]));
            }
            std::size_t count = 0;
            DRIVENGINE_TRY(
                simulation_.call(&Api::de_sim_read_events, fetched_.data(), fetched_.size(), &count));
            if (count == 0) {
                return is_stale_ ? line_up() : Result{};
            }
            unreported_.insert(unreported_.end(), fetched_.data(), fetched_.data() + count);
        }
    }

    Result handle(const de_event &event) {
        if (event.kind == DE_EVENT_KIND_BODY_RELEASED) {
            is_stale_ |= fleet_.take_body(event.car);
        } else if (event.kind == DE_EVENT_KIND_RECOVERY_WANTED) {
            return fleet_.move_body(event.car);
        } else if (event.kind == DE_EVENT_KIND_BODY_WANTED) {
            wanting_.push_back(event.car);
        } else if (event.kind == DE_EVENT_KIND_CAR_ADDED) {
            std::optional<de_body> kind;
            DRIVENGINE_TRY(kind_of_body(event.car, kind));
            is_stale_ |= kind == DE_BODY_PHYSICAL; // lining up asks where its body came from
        }
        return {};
    }

    // Later calls may have overtaken an event.
    Result kind_of_body(std::int64_t car, std::optional<de_body> &kind) const {
        bool has_car = false;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_has_car, car, &has_car));
        if (has_car) {
            de_car_state state{};
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_state_of, car, &state));
            kind = state.body;
        }
        return {};
    }

    Result give_body(std::int64_t car) {
        std::optional<de_body> kind;
        DRIVENGINE_TRY(kind_of_body(car, kind));
        if (kind == DE_BODY_PENDING && !body_of(car)) {
            DRIVENGINE_TRY(fleet_.give_body(car));
            is_stale_ |= body_of(car).has_value();
        }
        is_stale_ |= kind == DE_BODY_PHYSICAL;
        return {};
    }

    // It looks the bodies up only when the cars are others than before.
    Result read_controls() {
        std::size_t count = 0;
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_read_controls, controls_.data(),
                                        controls_.size(), &count));
        const auto is_of = [](std::int64_t car, const de_controls &row) { return car == row.car; };
        if (std::equal(driven_cars_.begin(), driven_cars_.end(), controls_.data(),
                       controls_.data() + count, is_of)) {
            return {};
        }
        driven_cars_.clear();
        driven_.clear();
        for (const de_controls &row : Rows<const de_controls>{controls_.data(), count}) {
            const std::optional<Body> body = body_of(row.car);
            if (!body) {
                return {DE_BAD_ARGUMENT, "car " + std::to_string(row.car) +
                                             " got its body past the mirror; use Mirror::adopt"};
            }
            driven_cars_.push_back(row.car);
            driven_.push_back(*body);
        }
        return {};
    }

    Result line_up() {
        auto stats = sized<de_stats>();
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_stats, &stats));
        controls_.resize(static_cast<std::size_t>(stats.physical_cars));
        driven_cars_.clear();
        driven_.clear();
        DRIVENGINE_TRY(read_controls());
        std::vector<std::int64_t> cars = driven_cars_;
        gathered_ = driven_;
        for (const auto &entry : bodies()) { // the players' come last
            if (std::find(cars.begin(), cars.end(), entry.first) == cars.end()) {
                cars.push_back(entry.first);
                gathered_.push_back(entry.second);
            }
        }
        transforms_.assign(cars.size(), de_car_transform{});
        tractors_.clear();
        trailers_.clear();
        for (std::size_t row = 0; row < cars.size(); ++row) {
            transforms_[row].car = cars[row];
            std::optional<de_transform> trailer;
            DRIVENGINE_TRY(fleet_.find_trailer(cars[row], trailer));
            if (trailer) {
                tractors_.push_back(gathered_[row]);
                trailers_.push_back({cars[row], *trailer});
            }
        }
        is_stale_ = false;
        return {};
    }

    const Simulation &simulation_;
    Host<Body> &host_;
    detail::Fleet<Body> fleet_;
    std::array<de_event, 256> fetched_{};
    std::vector<de_event> unreported_, reported_;
    std::size_t handled_ = 0; // of `unreported_`
    // After a step a car is a frame ahead of the physics, so it gets its body before the next.
    std::vector<std::int64_t> wanting_;
    // These are lined up anew only when a body comes or goes, or a player takes a wheel.
    std::vector<de_car_transform> transforms_;
    std::vector<Body> gathered_; // one for each row of `transforms_`
    std::vector<de_car_transform> trailers_;
    std::vector<Body> tractors_; // one for each row of `trailers_`
    std::vector<de_controls> controls_;
    std::vector<Body> driven_; // one for each row of `controls_` that is in use
    std::vector<std::int64_t> driven_cars_;
    bool is_stale_ = false, is_busy_ = false;
};

} // namespace drivengine
