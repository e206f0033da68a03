// Turns the touches that an engine reports in every frame into those that have just begun.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "drivengine/handles.hpp"

namespace drivengine {

class ContactGatherer {
  public:
    // Bodies that scrape along each other part for a frame or two, and that is still one touch.
    static constexpr double seconds_to_part = 0.25;

    // The simulation has to outlive it.
    explicit ContactGatherer(const Simulation &simulation) : simulation_(simulation) {}

    // A car's body touches another car's, or else anything. Say it as often as you like, and from
    // either side. It makes no call to the library. `speed` is as in de_impact.
    void touch(std::int64_t car, std::optional<std::int64_t> other_car = std::nullopt,
               std::optional<double> speed = std::nullopt) {
        if (other_car && *other_car < car) {
            std::swap(car, *other_car);
        }
        for (Touch &known : touches_) {
            if (known.car == car && known.other_car == other_car) {
                known.seconds_apart = 0;
                known.is_renewed = true;
                known.speed = speed > known.speed ? speed : known.speed;
                return;
            }
        }
        touches_.push_back({car, other_car, speed});
    }

    // Forget every touch, as after a snapshot is restored.
    void clear() { touches_.clear(); }

    // Call this once a frame, before the Mirror's tick. It leaves out cars that have gone.
    Result write(double dt) {
        DRIVENGINE_TRY(detail::validate_dt(dt)); // or a touch might never end
        begun_.clear();
        measured_.clear();
        for (const Touch &known : touches_) {
            if (!known.is_written) {
                DRIVENGINE_TRY(add_row(known));
            }
        }
        if (!begun_.empty()) {
            DRIVENGINE_TRY(
                simulation_.call(&Api::de_sim_write_contacts, begun_.data(), begun_.size()));
        }
        if (!measured_.empty()) {
            DRIVENGINE_TRY(
                simulation_.call(&Api::de_sim_write_impacts, measured_.data(), measured_.size()));
        }
        for (Touch &known : touches_) {
            known.seconds_apart += known.is_renewed ? 0 : dt;
            known.is_renewed = false;
            known.is_written = true;
        }
        const auto is_over = [](const Touch &old) { return old.seconds_apart > seconds_to_part; };
        touches_.erase(std::remove_if(touches_.begin(), touches_.end(), is_over), touches_.end());
        return {};
    }

  private:
    struct Touch {
        std::int64_t car;
        std::optional<std::int64_t> other_car;
        std::optional<double> speed;
        double seconds_apart = 0;
        bool is_renewed = true; // since the last write
        bool is_written = false;
    };

    Result add_row(const Touch &known) {
        bool has_car = false, has_other = false;
        const std::int64_t other = known.other_car.value_or(known.car);
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_has_car, known.car, &has_car));
        DRIVENGINE_TRY(simulation_.call(&Api::de_sim_has_car, other, &has_other));
        if (has_car || has_other) {
            de_contact row{};
            row.car = has_car ? known.car : other;
            row.other_car = other;
            row.has_other_car = has_other && other != row.car;
            if (known.speed) {
                const double speed = std::isfinite(*known.speed) ? std::fmax(*known.speed, 0.0) : 0;
                measured_.push_back(de_impact{row.car, row.other_car, speed, row.has_other_car});
            } else {
                begun_.push_back(row);
            }
        }
        return {};
    }

    const Simulation &simulation_;
    std::vector<Touch> touches_;
    std::vector<de_contact> begun_;
    std::vector<de_impact> measured_; // those that have begun, and whose strength is known
};

} // namespace drivengine
