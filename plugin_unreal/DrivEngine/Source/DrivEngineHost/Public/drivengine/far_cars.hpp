// The cars that have no body, for a host to draw as instanced meshes.
#pragma once

#include <vector>

#include "drivengine/handles.hpp"
#include "drivengine/rows.hpp"

namespace drivengine {

class FarCars {
  public:
    // The simulation has to outlive it.
    explicit FarCars(const Simulation &simulation) : simulation_(simulation) {}

    // Call this once a frame, after the Mirror's tick. The rows last until the next call.
    Result update() {
        std::size_t count = 0;
        Result result = read_cars(count);
        if (result.status == DE_SHORT_BUFFER) {
            auto capacities = sized<de_capacities>();
            DRIVENGINE_TRY(simulation_.call(&Api::de_sim_capacities, &capacities));
            cars_.resize(capacities.cars);
            result = read_cars(count);
        }
        DRIVENGINE_TRY(result);
        count_ = count;
        for (std::vector<de_car_state> &group : by_class_) {
            group.clear();
        }
        for (const de_car_state &car : all_cars()) {
            if (car.vehicle_class >= by_class_.size()) {
                by_class_.resize(car.vehicle_class + std::size_t{1});
            }
            // A pending car gets its body only in the next frame, and would flicker.
            if (car.body != DE_BODY_PHYSICAL) {
                by_class_[car.vehicle_class].push_back(car);
            }
        }
        return {};
    }

    Rows<const de_car_state> of_class(de_vehicle_class kind) const {
        return kind < by_class_.size() ? rows_of(by_class_[kind]) : Rows<const de_car_state>{};
    }

    // The physical ones too: for indicators and brake lights.
    Rows<const de_car_state> all_cars() const { return {cars_.data(), count_}; }

  private:
    Result read_cars(std::size_t &count) {
        return simulation_.call(&Api::de_sim_read_cars, cars_.data(), cars_.size(), &count);
    }

    const Simulation &simulation_;
    std::vector<de_car_state> cars_;
    std::size_t count_ = 0;
    std::vector<std::vector<de_car_state>> by_class_;
};

} // namespace drivengine
